#include "online/race_screens.h"

#include <stdio.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/screens/driving_screen.h"
#include "driftty/track/track.h"

struct practice_screen {
    struct driving_screen driving;
    const struct membership *membership;
};

static void leave(struct app *app, void *state)
{
    driving_screen_stop(state);
    app_pop(app);
}

static bool step(struct app *app, void *state)
{
    const struct practice_screen *self = state;
    if (!race_players_done(self->driving.live.session.race))
        return driving_screen_step(app, state);
    leave(app, state);
    return false;
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct practice_screen *self = state;
    const struct lobby *lobby = room_client_lobby(self->membership->client);
    const struct key_help_text hints =
        driving_screen_hints(app, &self->driving.live, canvas->grid.width);
    race_view_draw(app, &self->driving.live, &canvas->grid,
                   (struct view_scene){.hud = true, .caption = "practice", .hints = hints.text});
    driving_screen_draw_prompts(app, &self->driving.live, canvas);
    const int drivers = lobby_drivers(lobby);
    char text[64];
    if (lobby->starts_in > 0)
        snprintf(text, sizeof text, "The race starts in %d s. Esc: lobby", lobby->starts_in);
    else
        snprintf(text, sizeof text, "%d driver%s in the room. Esc: lobby", drivers,
                 drivers == 1 ? "" : "s");
    driving_screen_draw_banner(&self->driving.live, canvas, text);
}

void practice_screen_open(struct app *app, const struct membership *membership, int choice)
{
    static const struct driving_kind kind = {.screen.draw = draw, .pause = leave, .step = step};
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
    driving_screen_open(app, &kind, &self->driving);
    live_race_start(&self->driving.live, &setup, &track, app->now);
}
