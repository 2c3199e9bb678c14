#include "driftty/screens/driving_screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STUCK_PROMPT_S 1.0

enum { CARD_ROWS = 5, CARD_MIN_HEIGHT = 22, BENDS_TO_LEARN = 3, BENDS_TO_RELEARN = 12 };

static struct key_help key_help_of(const struct app *app, const struct live_race *live, int seat)
{
    return race_view_key_help(app, &live->shown->race->plan.rules, &live->shown->seating, seat);
}

/* The card has the driving keys, down to the handbrake or the boost. */
static int card_rows(const struct key_help *help, struct key_help_row rows[KEY_HELP_MAX_ROWS])
{
    return int_min(key_help_rows(help, rows), CARD_ROWS + key_help_has_boost(help));
}

static uint64_t card_digest(const struct key_help *help)
{
    struct key_help_row rows[KEY_HELP_MAX_ROWS];
    const int count = card_rows(help, rows);
    uint64_t digest = HASH_START;
    for (int i = 0; i < count; i++) {
        hash_bytes(&digest, rows[i].keys.text, strlen(rows[i].keys.text) + 1);
        hash_bytes(&digest, rows[i].meaning, strlen(rows[i].meaning) + 1);
    }
    return digest;
}

static enum action action_for(const struct bend_arrow *arrow)
{
    return arrow->bend.side < 0 ? ACTION_LEFT : ACTION_RIGHT;
}

static bool is_driven(const struct live_race *live, int seat)
{
    return !live->shown->race->autopilot[live->shown->seating.cars[seat]];
}

static bool takes_bend_prompts(const struct driving_screen *self, int seat)
{
    return !self->kind.has_own_cues && is_driven(&self->live, seat);
}

static bool is_stuck(const struct app *app, int seat)
{
    return controls_stuck_time(app->controls, seat) > STUCK_PROMPT_S;
}

/* A player seems to have got the idea once they have pressed the right key for a few bends in a
 * row. One who then misses a bend was only following the prompt, and needs it for longer: their
 * count starts below zero. */
static int count_after_bend(int count, bool pressed)
{
    if (pressed)
        return int_min(count + 1, BENDS_TO_LEARN);
    return count < BENDS_TO_LEARN ? int_min(count, 0) : BENDS_TO_LEARN - BENDS_TO_RELEARN;
}

static void count_pressed_bends(struct app *app, struct driving_screen *self, int seat)
{
    struct bend_prompt *prompt = &self->bend_prompts[seat];
    const struct bend_arrow before = prompt->arrow;
    bend_arrow_update(&prompt->arrow, self->live.world, self->live.shown->seating.cars[seat]);
    if (prompt->arrow.until != before.until) {
        if (before.state == BEND_ARROW_LIT)
            app->bends_pressed[seat] = count_after_bend(app->bends_pressed[seat], prompt->pressed);
        prompt->pressed = false;
    }
    prompt->pressed |=
        prompt->arrow.state != BEND_ARROW_HIDDEN &&
        controls_display(app->controls, seat, app->now).lit[action_for(&prompt->arrow)];
    prompt->pressed &= !is_stuck(app, seat); /* the bend needs a new press after the rescue */
}

/* Only a player who steers with a key for each side is. */
static bool is_shown_bend_keys(const struct app *app, const struct key_help *help)
{
    return app->bends_pressed[help->seat] < BENDS_TO_LEARN && !help->pad && !help->arena &&
           (help->steering == STEERING_HOLD || help->steering == STEERING_GUIDED);
}

/* Empty once the key has been pressed, unless it is to be held. */
static struct key_help_text bend_prompt_text(const struct app *app,
                                             const struct driving_screen *self, int seat)
{
    const struct bend_prompt *prompt = &self->bend_prompts[seat];
    const struct key_help help = key_help_of(app, &self->live, seat);
    const bool holds = help.steering == STEERING_HOLD;
    struct key_help_text text = {""};
    if (takes_bend_prompts(self, seat) && is_shown_bend_keys(app, &help) && !is_stuck(app, seat) &&
        (holds || !prompt->pressed))
        snprintf(text.text, sizeof text.text, "%s %.40s", holds ? "Hold" : "Press",
                 key_help_key(&help, action_for(&prompt->arrow)).text);
    return text;
}

void driving_screen_stop(struct driving_screen *self)
{
    live_race_pause(&self->live);
    self->running = false;
}

static void handle_action(struct app *app, struct driving_screen *self, enum action action)
{
    struct live_race *live = &self->live;
    if (action == ACTION_PAUSE) {
        self->kind.pause(app, self);
    } else if (action == ACTION_HELP) {
        driving_screen_stop(self);
        help_screen_open(app, live->shown->seating.count > 0 ? live : NULL);
    } else if (action == ACTION_CAMERA) {
        live->camera = (live->camera + 1) % live->shown->race->world.car_count;
    } else if (action == ACTION_RESTART && self->kind.restart) {
        self->kind.restart(app, self);
    } else if (action == ACTION_OVERLAY) {
        live->overlay = !live->overlay;
    } else {
        app_global_action(app, action);
    }
}

void driving_screen_key(struct app *app, void *state, const struct key_event *event)
{
    struct driving_screen *self = state;
    if (event->kind == KEY_KIND_MOUSE) {
        self->live.pointer_seen = true;
        self->live.pointer = (struct cell_index){event->x, event->y};
    }
    if (event->action != KEY_RELEASE) /* the app gives every release to the controls */
        handle_action(app, self, controls_key(app->controls, event, app->now));
}

bool driving_screen_pad(struct app *app, void *state, int index)
{
    handle_action(app, state, controls_pad(app->controls, index, &app->pads[index], app->now));
    return true;
}

bool driving_screen_step(struct app *app, void *state)
{
    struct driving_screen *self = state;
    const struct race_session *session = &self->live.session;
    for (int seat = 0; seat < session->seating.count; seat++)
        session->race->autopilot[session->seating.cars[seat]] = app->config.settings.game.autopilot;
    return live_race_step(&self->live, app->now);
}

double driving_screen_update(struct app *app, void *state)
{
    struct driving_screen *self = state;
    if (!self->running)
        live_race_resume(&self->live, app->now);
    self->running = true;
    if (live_race_fell_behind(&self->live, app->now) && self->kind.screen.interrupt)
        self->kind.screen.interrupt(app, self);
    while (self->running && self->kind.step(app, self))
        continue;
    if (!self->running)
        return app->now;
    for (int seat = 0; seat < self->live.shown->seating.count; seat++) {
        const struct key_help help = key_help_of(app, &self->live, seat);
        /* Whoever has driven past a countdown needs the card again only when it says something new.
         */
        if (self->live.shown->race->world.tick >= COUNTDOWN_TICKS && is_driven(&self->live, seat))
            app->known_keys[seat] = card_digest(&help);
        if (takes_bend_prompts(self, seat))
            count_pressed_bends(app, self, seat);
    }
    return race_view_keep_running(app, &self->live);
}

void driving_screen_destroy(struct app *app, void *state)
{
    (void)app;
    struct driving_screen *self = state;
    live_race_pause(&self->live);
    live_race_free(&self->live);
    free(self);
}

void driving_screen_open(struct app *app, const struct driving_kind *kind,
                         struct driving_screen *self)
{
    /* Someone with records of their own has had a first race. A second player may not have. */
    if (!app->profile.shares_records && file_exists(app->profile.storage.records.text))
        app->bends_pressed[0] = BENDS_TO_LEARN;
    self->live.io = (struct live_race_io){&app->config.settings, app->controls, app->audio};
    self->kind = *kind;
    struct screen_kind *screen = &self->kind.screen;
    screen->key = screen->key ? screen->key : driving_screen_key;
    screen->pad = screen->pad ? screen->pad : driving_screen_pad;
    screen->update = screen->update ? screen->update : driving_screen_update;
    screen->destroy = screen->destroy ? screen->destroy : driving_screen_destroy;
    screen->takes_driving_keys = true;
    app_push(app, screen, self);
}

void driving_screen_write_telemetry(const struct app *app, const struct world *world, int car,
                                    bool paused)
{
    if (app->options.telemetry)
        telemetry_write(app->options.telemetry, world, car, paused,
                        steering_names[controls_steering(app->controls, 0)]);
}

struct key_help_text driving_screen_hints(const struct app *app, const struct live_race *live,
                                          int width)
{
    const struct key_help first = key_help_of(app, live, 0);
    if (first.seats == 1)
        return key_help_line(&first, width - 2);
    const struct key_help second = key_help_of(app, live, 1);
    struct key_help_text both;
    snprintf(both.text, sizeof both.text, "%.70s  |  %.70s",
             key_help_line(&first, width / 2 - 3).text, key_help_line(&second, width / 2 - 3).text);
    return both;
}

void driving_screen_draw(const struct app *app, struct driving_screen *self,
                         const struct grid *grid, struct view_scene scene)
{
    const struct key_help_text hints = driving_screen_hints(app, &self->live, grid->width);
    struct key_help_text prompts[MAX_SEATS];
    for (int seat = 0; seat < self->live.shown->seating.count; seat++) {
        prompts[seat] = bend_prompt_text(app, self, seat);
        scene.bend_prompts[seat] = prompts[seat].text[0] ? prompts[seat].text : NULL;
    }
    scene.hud = true;
    scene.hints = scene.hints ? scene.hints : hints.text;
    race_view_draw(app, &self->live, grid, scene);
}

static void draw_card(const struct key_help *help, const struct grid *pane)
{
    struct key_help_row rows[KEY_HELP_MAX_ROWS];
    const int count = card_rows(help, rows);
    int keys = 0, meanings = 0;
    for (int i = 0; i < count; i++) {
        keys = int_max(keys, text_width(rows[i].keys.text));
        meanings = int_max(meanings, text_width(rows[i].meaning));
    }
    const int margin = keys + meanings + 4 <= pane->width;
    const int width = int_min(keys + meanings + 1 + 3 * margin, pane->width);
    const struct rect card = {(pane->width - width) / 2, pane->height - count, width, count};
    const struct grid grid = grid_window(pane, card);
    grid_clear(&grid, pens[ROLE_TEXT]);
    for (int i = 0; i < count; i++) {
        grid_text_right(&grid, margin + keys, i, pens[ROLE_ACCENT], rows[i].keys.text);
        grid_text(&grid, keys + 1 + 2 * margin, i, pens[ROLE_TEXT], rows[i].meaning);
    }
}

static void draw_prompt(const struct key_help *help, const struct grid *pane, enum action action,
                        const char *purpose)
{
    const struct key_help_text key = key_help_key(help, action);
    if (key.text[0])
        grid_text_centred(pane, pane->height - 3, pens[ROLE_SELECTED],
                          text_format(" Press %s %s ", key.text, purpose).text);
}

void driving_screen_draw_prompts(const struct app *app, const struct live_race *live,
                                 const struct canvas *canvas)
{
    const struct world *world = &live->shown->race->world;
    for (int seat = 0; seat < live->shown->seating.count; seat++) {
        const struct progress *progress = &world->progress[live->shown->seating.cars[seat]];
        const struct key_help help = key_help_of(app, live, seat);
        struct grid pane = grid_window(&canvas->grid, view_pane(live->view, seat));
        if (app->config.settings.view.kind == VIEW_CHASE) /* the car is in the rest */
            pane.height = pane.height * 3 / 5;
        if (!is_driven(live, seat) || progress->car_state != CAR_RACING)
            continue;
        const bool counts_down = world->tick < COUNTDOWN_TICKS;
        if (counts_down && is_shown_bend_keys(app, &help) && app->config.settings.view.bend_arrow) {
            grid_text_centred(&pane, pane.height - 1, pens[ROLE_SELECTED],
                              " Turn when the arrow lights up ");
            pane.height--;
        }
        if (counts_down && canvas->grid.height >= CARD_MIN_HEIGHT &&
            card_digest(&help) != app->known_keys[seat])
            draw_card(&help, &pane);
        else if (controls_awaits_throttle(app->controls, seat))
            draw_prompt(&help, &pane, ACTION_THROTTLE, "to go");
        else if (!help.arena && (is_stuck(app, seat) || laps_wrong_way(progress)))
            draw_prompt(&help, &pane, ACTION_RESCUE, "for a rescue");
    }
}

void driving_screen_draw_banner(const struct live_race *live, const struct canvas *canvas,
                                const char *text)
{
    struct rect pane = view_pane(live->view, 0);
    const int width = int_min(text_width(text), pane.width - 2);
    if (width <= 0)
        return;
    const struct pen pen = pens[ROLE_BAR_KEY];
    const int rows = canvas_paragraph_rows(width, text);
    const struct rect area = {pane.x + (pane.width - width) / 2, rect_cut_bottom(&pane, rows).y,
                              width, rows};
    grid_fill(&canvas->grid, (struct rect){area.x - 1, area.y, width + 2, rows}, ' ', pen);
    canvas_paragraph(canvas, area, pen, text);
}
