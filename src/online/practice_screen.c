#include "online/practice_screen.h"

#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/screens/help_screen.h"
#include "driftty/track/build.h"

struct practice_screen {
    const struct membership *membership;
    struct live_race live;
};

static void handle_action(struct app *app, struct practice_screen *self, enum action action)
{
    if (action == ACTION_PAUSE) {
        app_pop(app);
    } else if (action == ACTION_HELP) {
        live_race_pause(&self->live);
        help_screen_open(app, &self->live);
    }
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct practice_screen *self = state;
    handle_action(app, self, race_view_key(app, &self->live, event));
}

static bool pad(struct app *app, void *state, int index)
{
    struct practice_screen *self = state;
    handle_action(app, self, race_view_pad(app, &self->live, index));
    return true;
}

static double update(struct app *app, void *state)
{
    struct practice_screen *self = state;
    struct race *race = self->live.session.race;
    race->autopilot[0] = app->config.settings.game.autopilot;
    while (live_race_step(&self->live, app->now))
        continue;
    if (race_players_done(race))
        app_pop(app);
    return race_view_keep_running(app, &self->live);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct practice_screen *self = state;
    const struct lobby *lobby = room_client_lobby(self->membership->client);
    const struct key_help_text hints = race_view_hints(app, &self->live, canvas->grid.width);
    race_view_draw(app, &self->live, &canvas->grid,
                   (struct view_scene){.hud = true, .caption = "practice", .hints = hints.text});
    race_view_draw_prompts(app, &self->live, canvas);
    const int drivers = lobby_drivers(lobby);
    char text[64];
    if (lobby->starts_in > 0)
        snprintf(text, sizeof text, "The race starts in %d s. Esc: lobby", lobby->starts_in);
    else
        snprintf(text, sizeof text, "%d driver%s in the room. Esc: lobby", drivers,
                 drivers == 1 ? "" : "s");
    race_view_draw_banner(&self->live, canvas, text);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct practice_screen *self = state;
    live_race_pause(&self->live);
    live_race_free(&self->live);
    free(self);
}

void practice_screen_open(struct app *app, const struct membership *membership, int choice)
{
    static const struct screen_kind kind = {.key = key,
                                            .draw = draw,
                                            .update = update,
                                            .pad = pad,
                                            .destroy = destroy,
                                            .takes_driving_keys = true};
    const struct lobby_member *member = room_client_self(membership->client);
    struct track track;
    if (!track_build(&track, &room_client_track(membership->client, choice)->source, NULL))
        return;
    struct race_setup setup = *room_client_setup(membership->client, choice);
    struct rules *rules = &setup.plan.rules;
    rules->cars = 1;
    rules->laps = RULES_MAX_LAPS;
    setup.fixed_laps = true;
    rules_set_car(rules, member->choices.car);
    text_copy(setup.plan.names[0], NAME_SIZE, member->name);

    struct practice_screen *self = MEMORY_NEW(struct practice_screen, 1);
    self->membership = membership;
    self->live.io = race_view_io(app);
    live_race_start(&self->live, &setup, &track, app->now);
    app_push(app, &kind, self);
}
