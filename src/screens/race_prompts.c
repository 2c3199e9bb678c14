#include "driftty/screens/race_prompts.h"

#include <stdio.h>

#include "driftty/base/text.h"

enum { CARD_ROWS = 5, CARD_MIN_HEIGHT = 22, STUCK_TICKS = TICKS_PER_SECOND };

struct key_help race_prompts_topic(const struct app *app, const struct rules *rules, int seats,
                                   int seat)
{
    return (struct key_help){
        .bindings = &app->config.settings.input.bindings,
        .steering = controls_steering(app->controls, seat),
        .seat = seat,
        .seats = seats,
        .arena = modes[rules->mode].in_arena,
        .items = rules->items,
        .pad = app->pads[seat].connected,
    };
}

struct help_text race_prompts_hints(const struct app *app, const struct live_race *live, int width)
{
    const struct rules *rules = &live->session.race->plan.rules;
    const int seats = live->session.seating.count;
    const struct key_help first = race_prompts_topic(app, rules, seats, 0);
    if (seats == 1)
        return key_help_line(&first, width - 2);
    const struct key_help second = race_prompts_topic(app, rules, seats, 1);
    struct help_text both;
    snprintf(both.text, sizeof both.text, "%.70s  |  %.70s",
             key_help_line(&first, width / 2 - 3).text, key_help_line(&second, width / 2 - 3).text);
    return both;
}

static void draw_card(const struct key_help *help, const struct canvas *canvas, struct rect pane)
{
    struct help_row rows[HELP_MAX_ROWS];
    const int count = int_min(key_help_rows(help, rows), CARD_ROWS);
    int keys = 0;
    int meanings = 0;
    for (int i = 0; i < count; i++) {
        keys = int_max(keys, text_width(rows[i].keys.text));
        meanings = int_max(meanings, text_width(rows[i].meaning));
    }
    const int margin = keys + meanings + 4 <= pane.width;
    const int width = int_min(keys + meanings + 1 + 3 * margin, pane.width);
    const struct rect card = {pane.x + (pane.width - width) / 2, pane.y + pane.height - count,
                              width, count};
    const struct grid grid = grid_window(&canvas->grid, card);
    grid_clear(&grid, pens[ROLE_TEXT]);
    for (int i = 0; i < count; i++) {
        grid_text_right(&grid, margin + keys, i, pens[ROLE_ACCENT], rows[i].keys.text);
        grid_text(&grid, keys + 1 + 2 * margin, i, pens[ROLE_TEXT], rows[i].meaning);
    }
}

static void draw_prompt(const struct key_help *help, const struct canvas *canvas, struct rect pane,
                        enum action action, const char *purpose)
{
    const struct help_text key = key_help_key(help, action);
    char text[sizeof key.text + 64];
    snprintf(text, sizeof text, " Press %s %s ", key.text, purpose);
    const struct grid grid = grid_window(&canvas->grid, pane);
    if (key.text[0])
        grid_text_centred(&grid, pane.height - 3, pens[ROLE_SELECTED], text);
}

void race_prompts_draw(const struct app *app, const struct live_race *live,
                       const struct canvas *canvas)
{
    const struct race *race = live->session.race;
    const struct seating *seating = &live->session.seating;
    for (int seat = 0; seat < seating->count; seat++) {
        const int car = seating->cars[seat];
        const struct key_help help =
            race_prompts_topic(app, &race->plan.rules, seating->count, seat);
        const struct rect pane = view_pane(live->view, seat);
        if (race->autopilot[car] || race->world.progress[car].car_state != CAR_RACING)
            continue;
        if (race->world.tick < COUNTDOWN_TICKS && canvas->grid.height >= CARD_MIN_HEIGHT)
            draw_card(&help, canvas, pane);
        else if (controls_awaits_throttle(app->controls, seat))
            draw_prompt(&help, canvas, pane, ACTION_THROTTLE, "to go");
        else if (!help.arena && (live->stuck_ticks[seat] > STUCK_TICKS ||
                                 progress_wrong_way(&race->world.progress[car])))
            draw_prompt(&help, canvas, pane, ACTION_RESCUE, "for a rescue");
    }
}
