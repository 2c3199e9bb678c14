#include "driftty/ui/results_screen.h"

#include <stdio.h>

#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/store/replay_folder.h"
#include "driftty/ui/intent.h"
#include "driftty/ui/preferences.h"
#include "driftty/ui/replay_viewer.h"
#include "driftty/ui/results_table.h"
#include "driftty/ui/tabs.h"
#include "driftty/ui/track_card.h"

enum button { STANDINGS, NEXT, AGAIN, WATCH, SAVE, LEAVE, BUTTONS };
enum { WIDTH = 76, WIDEST = 140, NOTE_ROWS = 2 };

struct results_screen {
    const struct outing *outing;
    enum race_request *request;
    struct results_table table;
    enum button buttons[BUTTONS];
    const char *labels[BUTTONS];
    struct tabs tabs;
    bool saved;
};

struct phrase {
    char text[200];
};

static const struct race *race_of(const struct results_screen *self)
{
    return self->outing->stage.race;
}

static void offer(struct results_screen *self, enum button button, const char *label)
{
    self->buttons[self->tabs.count] = button;
    self->labels[self->tabs.count++] = label;
}

static void lay_buttons(const struct app *app, struct results_screen *self)
{
    const struct outing *outing = self->outing;
    self->tabs = (struct tabs){.names = self->labels};
    if (race_of(self)->plan.rules.mode != MODE_CUP) {
        offer(self, AGAIN, "Again");
        if (!outing->meeting.track[0])
            offer(self, NEXT, "New track");
    } else if (self->table.standings) {
        offer(self, NEXT, outing->cup.rounds < CUP_ROUNDS ? "Next race" : "New cup");
    } else {
        offer(self, STANDINGS, "Standings");
    }
    offer(self, WATCH, "Watch");
    if (!app->options.kiosk)
        offer(self, SAVE, "Save replay");
    offer(self, LEAVE, "Leave");
}

static void save_replay(struct app *app, struct results_screen *self)
{
    char name[REPLAY_NAME_SIZE];
    struct error error;
    if (self->saved)
        app_notice(app, "It is saved already");
    else if ((self->saved = replay_folder_save(self->outing->replay, name, &error)))
        app_notice(app, "Saved as %s", name);
    else
        app_notice(app, "Not saved: %s", app_report(app, &error));
}

static void press(struct app *app, struct results_screen *self, enum button button)
{
    if (button == STANDINGS) {
        self->table.standings = true;
        lay_buttons(app, self);
    } else if (button == WATCH) {
        replay_viewer_open(app, self->outing->replay);
    } else if (button == SAVE) {
        save_replay(app, self);
    } else {
        *self->request = button == NEXT ? RACE_NEXT : button == AGAIN ? RACE_AGAIN : RACE_LEAVE;
        app_pop(app);
    }
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct results_screen *self = state;
    const enum intent intent = intent_of(event);
    if (intent == INTENT_BACK)
        press(app, self, LEAVE);
    else if ((tabs_key(&self->tabs, event) && intent_is_click(event)) || intent == INTENT_ACCEPT)
        press(app, self, self->buttons[self->tabs.current]);
    else if (intent == INTENT_LEFT || intent == INTENT_RIGHT)
        tabs_step(&self->tabs, intent == INTENT_LEFT ? -1 : 1);
    else if (intent == INTENT_UP || intent == INTENT_DOWN)
        self->table.first_lap += intent == INTENT_UP ? -1 : 1;
    else
        preferences_key(app, event);
}

static struct phrase cup_headline(const struct results_screen *self)
{
    const struct cup *cup = &self->outing->cup;
    const char *leader = race_of(self)->roster.names[cup_car_in_place(cup, 1)];
    struct phrase phrase;
    if (cup->rounds < CUP_ROUNDS)
        snprintf(phrase.text, sizeof phrase.text, "STANDINGS AFTER RACE %d OF %d", cup->rounds,
                 CUP_ROUNDS);
    else
        snprintf(phrase.text, sizeof phrase.text, "THE CUP GOES TO %s", leader);
    return phrase;
}

static struct phrase headline(const struct results_screen *self)
{
    const struct race *race = race_of(self);
    const struct progress *own = &race->world.progress[0];
    struct phrase phrase;
    char *text = phrase.text;
    if (self->table.standings)
        return cup_headline(self);
    if (race->plan.rules.mode == MODE_PURSUIT)
        snprintf(text, sizeof phrase, "%s IN WAVE %d",
                 race->world.pursuit.fighters[0].lives ? "TIME UP" : "CAUGHT",
                 race->world.pursuit.wave);
    else if (race->plan.rules.players > 1)
        snprintf(text, sizeof phrase, "WINNER: %s", race->roster.names[race_car_in_place(race, 1)]);
    else if (race->plan.rules.cars == 1)
        snprintf(text, sizeof phrase, "BEST LAP %s",
                 own->laps ? number_time(progress_best_lap(own)).text : "-");
    else if (own->place == 1)
        snprintf(text, sizeof phrase, "YOU WIN!");
    else
        snprintf(text, sizeof phrase, "YOU CAME %s OF %d", number_ordinal(own->place).text,
                 race->plan.rules.cars);
    return phrase;
}

static bool list_records(const struct results_screen *self, struct buffer *out)
{
    static const char *const kinds[RECORD_KINDS] = {"lap", "race time", "drift score", "score"};
    const struct race *race = race_of(self);
    for (int player = 0; player < race->plan.rules.players; player++) {
        for (int kind = 0; kind < RECORD_KINDS; kind++) {
            if (self->outing->outcomes[player].ranks[kind] != 1)
                continue;
            buffer_printf(out, "%s%s", out->size ? ", " : "New record: ", kinds[kind]);
            if (race->plan.rules.players > 1)
                buffer_printf(out, " (%s)", race->roster.names[player]);
        }
    }
    return out->size > 0;
}

static void draw_notes(const struct results_screen *self, const struct canvas *canvas,
                       struct rect area)
{
    const struct race *race = race_of(self);
    if (race->plan.rules.mode == MODE_TRIAL)
        track_card_draw_medals(&self->outing->medals, progress_best_lap(&race->world.progress[0]),
                               canvas, rect_cut_top(&area, 1));
    struct buffer text = {0};
    if (race->assisted)
        canvas_prose(canvas, area, inks[INK_DIM], "The autopilot drove, so this sets no record.");
    else if (list_records(self, &text))
        canvas_prose(canvas, area, inks[INK_GOOD], buffer_text(&text));
    buffer_free(&text);
}

static void draw_command(const struct results_screen *self, const struct canvas *canvas,
                         struct rect *area)
{
    struct buffer command = {0};
    meeting_command(&self->outing->meeting, race_of(self), &command);
    const int rows =
        canvas_prose(canvas, (struct rect){.width = area->width}, inks[INK_DIM], command.data);
    canvas_prose(canvas, rect_cut_bottom(area, int_min(rows, 3)), inks[INK_TEXT], command.data);
    canvas_prose(canvas, rect_cut_bottom(area, 1), inks[INK_DIM],
                 "To race it again, or to share it:");
    buffer_free(&command);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct results_screen *self = state;
    const struct outing *outing = self->outing;
    const int table_rows = results_table_height(&self->table);
    const int width = int_clamp(48 + 8 * race_of(self)->plan.rules.laps, WIDTH, WIDEST);
    struct rect area = canvas_page(canvas, "Results", "", width, table_rows + 12);
    const int gap = area.height >= table_rows + 11;

    const struct rect top = rect_cut_top(&area, 2 + gap);
    grid_text_right(&canvas->grid, top.x + top.width, top.y, inks[INK_DIM],
                    meeting_caption(&outing->meeting, &outing->stage.track).text);
    grid_printf(&canvas->grid, top.x, top.y, inks[INK_SELECTED], "  %s  ", headline(self).text);
    canvas_rule(canvas, top.x, top.y + 1, top.width);
    const struct rect bottom = rect_cut_bottom(&area, 2);
    tabs_draw(&self->tabs, canvas, bottom.x + (bottom.width - tabs_width(&self->tabs)) / 2,
              bottom.y + 1);
    draw_command(self, canvas, &area);

    self->table.palette = app->config.settings.view.palette;
    results_table_draw(&self->table, canvas,
                       rect_cut_top(&area, int_min(table_rows, area.height - 1)));
    rect_cut_top(&area, area.height > NOTE_ROWS);
    draw_notes(self, canvas, area);
    canvas_hints(canvas,
                 self->table.more_laps
                     ? "[Left/Right] choose  [Enter] confirm  [Up/Down] more laps  [Esc] leave"
                     : "[Left/Right] choose  [Enter] confirm  [Esc] leave");
}

void results_screen_open(struct app *app, const struct outing *outing, enum race_request *request)
{
    static const struct screen screen = {.key = key, .draw = draw, .destroy = app_free_state};
    struct results_screen *self = MEMORY_NEW(struct results_screen, 1);
    self->outing = self->table.outing = outing;
    self->request = request;
    lay_buttons(app, self);
    struct buffer records = {0};
    if (list_records(self, &records))
        audio_cue(app->audio, AUDIO_CUE_RECORD);
    buffer_free(&records);
    app_push(app, &screen, self);
}
