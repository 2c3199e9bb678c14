/* The screen on which a room's race is driven or watched. */
#include "online/lobby_parts.h"

#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/screens/driving_screen.h"
#include "driftty/screens/race_screen.h"

/* A driver who is back has this long to find the car before the autopilot lets go. */
#define TAKE_OVER_S 2.0
#define FINISH_SHOWN_S 2.5

enum menu_button { RESUME, CHAT, SETTINGS, ROOM, LEAVE };

/* Its first letter says each, unless that key is bound to something else. Digits would not do,
 * since those of the keypad steer. */
static const char *const phrases[] = {"Hello!", "You're fast!", "I'm sorry!", "Keep up!"};
#define PHRASE_KEYS \
    "\n\nIn the race, H, Y, I and K say:\nHello!  You're fast!  I'm sorry!  Keep up!"

struct shared_race_screen {
    struct driving_screen driving;
    struct membership *membership;
    struct room_race *race;
    bool caught_up;
    double takes_over_at; /* the autopilot drives until then, or until a driving key */
    double watches_at;    /* 0 while the own car is racing */
};

static bool is_racing(const struct world *world, int car)
{
    if (modes[world->rules.mode].has_hunters)
        return car < world->rules.players && world->pursuit.players[car].lives > 0;
    return world->progress[car].car_state == CAR_RACING;
}

static bool is_driving(const struct shared_race_screen *self)
{
    return self->race->car != NO_CAR &&
           is_racing(&self->race->session.race->world, self->race->car);
}

/* The best placed of the players who are still racing; failing that, `otherwise`. */
static int car_to_watch(const struct world *world, int otherwise)
{
    int best = NO_CAR;
    for (int car = 0; car < world->rules.players; car++)
        if (is_racing(world, car) &&
            (best == NO_CAR || world->progress[car].place < world->progress[best].place))
            best = car;
    return best == NO_CAR ? otherwise : best;
}

/* A moment after the car in the picture has finished, the camera moves on to one that has not. */
static void move_camera_on(const struct app *app, struct shared_race_screen *self)
{
    const struct world *world = &self->race->session.race->world;
    const int followed = self->driving.live.watching ? self->driving.live.watched : self->race->car;
    if (is_racing(world, followed)) {
        self->watches_at = 0;
    } else if (self->watches_at == 0) {
        self->watches_at = app->now + FINISH_SHOWN_S;
    } else if (app->now >= self->watches_at) {
        self->driving.live.watched = car_to_watch(world, followed);
        self->driving.live.watching = true;
    }
}

static void watch_next(struct shared_race_screen *self, int direction)
{
    struct live_race *live = &self->driving.live;
    live->watched = int_wrap(live->watched + direction, self->race->shown.rules.cars);
    self->watches_at = TERM_FOREVER;
}

static bool step(struct app *app, void *state)
{
    struct shared_race_screen *self = state;
    struct room_client *client = self->membership->client;
    struct live_race *live = &self->driving.live;
    struct room_race *race = self->race;
    if (!room_client_step_is_due(client, app->now))
        return false;
    const bool autopilot = app->config.settings.game.autopilot || app->now < self->takes_over_at;
    struct command commands[MAX_SEATS] = {{0}};
    live_race_read_controls(live, &race->predicted, commands);
    room_client_step(client, autopilot ? NULL : commands, app->now);
    live_race_observe(live, &race->events);
    if (race->predicted.tick % TELEMETRY_TICKS == 0)
        driving_screen_write_telemetry(app, &race->predicted,
                                       race->car == NO_CAR ? live->watched : race->car, false);
    return true;
}

/* The room's clock decides which steps are due, so this race is never behind its own. */
static double run(struct app *app, struct shared_race_screen *self)
{
    if (!self->caught_up && self->race->session.race->world.tick > COUNTDOWN_TICKS)
        self->takes_over_at = TERM_FOREVER; /* back from a new login */
    self->caught_up = !self->race->catching_up;
    live_race_resume(&self->driving.live, app->now);
    const double wake = driving_screen_update(app, self);
    room_connection_flush(self->membership->connection);
    move_camera_on(app, self);
    return real_min(wake, room_client_deadline(self->membership->client));
}

static double update(struct app *app, void *state)
{
    struct shared_race_screen *self = state;
    self->membership->away = self->membership->autopilot_drives = false;
    if (app->terminal->stalled || live_race_fell_behind(&self->driving.live, app->now))
        self->takes_over_at = app->now + TAKE_OVER_S;
    else if (app->now < self->takes_over_at && controls_awaits_throttle(app->controls, 0))
        self->takes_over_at = TERM_FOREVER; /* the car would only roll to a stop */
    return run(app, self);
}

static double update_covered(struct app *app, void *state)
{
    struct shared_race_screen *self = state;
    self->membership->away = true;
    self->membership->autopilot_drives = is_driving(self);
    self->takes_over_at = app->now + TAKE_OVER_S;
    return run(app, self);
}

/* Only a key says that the focus is back. The updates see the end of any other interruption. */
static void interrupt(struct app *app, void *state)
{
    (void)app;
    struct shared_race_screen *self = state;
    self->takes_over_at = TERM_FOREVER;
}

static void menu_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)text;
    struct shared_race_screen *self = owner;
    if (button == CHAT)
        membership_open_chat(app, self->membership);
    else if (button == SETTINGS)
        settings_screen_open(app, NULL, NULL);
    else if (button == ROOM)
        room_menu_open(app, self->membership);
    else if (button == LEAVE)
        membership_leave(app, self->membership);
}

static void open_menu(struct app *app, void *state)
{
    struct shared_race_screen *self = state;
    controls_release(app->controls);
    dialog_open(app, &(struct dialog){
                         .title = "The race goes on",
                         .message = is_driving(self)
                                        ? "The autopilot has your car until you resume." PHRASE_KEYS
                                        : "A shared race never pauses." PHRASE_KEYS,
                         .buttons = {"Resume", "Chat", "Settings", "Votes", "Leave room"},
                         .answered = menu_answered,
                         .owner = self,
                     });
}

static void note_action(struct shared_race_screen *self, enum action action)
{
    if (is_driving(self) && action != ACTION_NONE && action < DRIVING_ACTIONS)
        self->takes_over_at = 0;
    else if (!is_driving(self) && self->driving.live.watching &&
             (action == ACTION_LEFT || action == ACTION_RIGHT || action == ACTION_CAMERA))
        watch_next(self, action == ACTION_LEFT ? -1 : 1);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct shared_race_screen *self = state;
    const enum action action = app_key_action(app, event);
    if (event->action == KEY_PRESS || (event->action == KEY_REPEAT && is_driving(self)))
        note_action(self, action);
    const uint32_t shortcut = menu_key_shortcut(event);
    const bool is_free = action == ACTION_NONE;
    for (int i = 0; i < COUNT_OF(phrases) && is_free; i++)
        if (shortcut == (uint32_t)text_lower(phrases[i][0]))
            room_client_say(self->membership->client, phrases[i]);
    if (is_free && shortcut == 't' && self->driving.live.watching)
        membership_open_chat(app, self->membership);
    else if (shortcut == 'x' && self->driving.live.watching &&
             (is_free || action < DRIVING_ACTIONS))
        membership_toggle_vote(self->membership, VOTE_END_RACE, 1);
    else
        driving_screen_key(app, self, event);
}

static bool pad(struct app *app, void *state, int index)
{
    struct shared_race_screen *self = state;
    for (int button = 0; button < PAD_BUTTONS; button++)
        if (app->pads[index].pressed >> button & 1)
            note_action(self, bindings_find_button(&app->config.settings.input.bindings, index,
                                                   PAD_CODE(button)));
    return driving_screen_pad(app, self, index);
}

/* Who has the car, or whose car is shown, and how long the race has left. */
static void describe_state(const struct app *app, const struct shared_race_screen *self,
                           struct buffer *out)
{
    const struct room_race *race = self->race;
    const int ticks_left = race->ends_at - race->session.race->world.tick;
    if (room_client_is_stalled(self->membership->client, app->now)) {
        buffer_printf(out, "The room is not answering.%s",
                      is_driving(self) ? " The autopilot has your car." : "");
        return;
    }
    const struct live_race *live = &self->driving.live;
    const bool waiting = race->car == NO_CAR && !self->membership->room->self->watching;
    if (live->watching && live->watched != race->car)
        buffer_printf(out, "Watching %s.%s", race->session.race->roster.names[live->watched],
                      waiting ? " You are in the next race." : "");
    else if (is_driving(self) && app->config.settings.game.autopilot)
        buffer_add_text(out, "Autopilot driving.");
    else if (is_driving(self) && app->now < self->takes_over_at)
        buffer_add_text(out, "Autopilot driving: steer to take over.");
    else if (race->shown.tick < COUNTDOWN_TICKS && race->session.race->plan.rules.players > 1)
        buffer_add_text(out, "H: Hello!  Y: You're fast!  K: Keep up!");
    if (race->ends_at > 0 && !race_players_done(race->session.race))
        buffer_printf(out, "%s%sThe race ends in %d s.", out->size ? " " : "",
                      race->has_winner ? "" : "No progress. ",
                      (ticks_left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct shared_race_screen *self = state;
    const struct race_session *session = &self->race->session;
    if (self->race->catching_up) {
        const struct rect area = canvas_page(canvas, "Race online", "Esc menu", APP_MIN_WIDTH, 1);
        grid_text_centred(&canvas->grid, area.y, pens[ROLE_STRONG], "Catching up with the race");
        return;
    }
    const struct race_caption caption = race_setup_caption(&session->setup, &session->track);
    const char *hints = self->membership->room->self->watching
                            ? "Left/Right other car  T chat  Esc menu"
                            : "Left/Right other car  T chat  X vote to end  Esc menu";
    struct view_scene scene = {.caption = caption.text,
                               .hints = self->driving.live.watching ? hints : NULL};
    if (self->race->car != NO_CAR)
        scene.splits[self->race->car] = &session->splits[0];
    driving_screen_draw(app, &self->driving, &canvas->grid, scene);
    if (self->membership->away)
        return;
    if (is_driving(self) && app->now >= self->takes_over_at)
        driving_screen_draw_prompts(app, &self->driving.live, canvas);
    struct buffer text = {0};
    describe_state(app, self, &text);
    driving_screen_draw_banner(&self->driving.live, canvas, buffer_text(&text));
    buffer_free(&text);
}

static bool has_progress(const void *state)
{
    (void)state;
    return true;
}

static void destroy(struct app *app, void *state)
{
    struct shared_race_screen *self = state;
    self->membership->away = self->membership->autopilot_drives = false;
    driving_screen_destroy(app, self);
}

void shared_race_screen_open(struct app *app, struct membership *membership)
{
    static const struct driving_kind kind = {
        .screen = {.key = key,
                   .draw = draw,
                   .update = update,
                   .wait = update_covered,
                   .pad = pad,
                   .interrupt = interrupt,
                   .destroy = destroy,
                   .has_progress = has_progress},
        .pause = open_menu,
        .step = step,
    };
    struct shared_race_screen *self = MEMORY_NEW(struct shared_race_screen, 1);
    struct room_race *race = self->race = room_client_race(membership->client);
    const struct world *world = &race->session.race->world;
    self->membership = membership;
    driving_screen_open(app, &kind, &self->driving);
    race_session_load_ghost(&race->session, &app->profile.storage, NULL); /* for its best splits */
    live_race_show(&self->driving.live, &race->session, &race->shown, app->now);
    self->driving.live.watching = race->car == NO_CAR;
    if (race->car != NO_CAR)
        race_screen_offer_drifter(app, world->rules.models[race->car],
                                  "Pick the drifter in the lobby");
    self->driving.live.watched = car_to_watch(world, 0);
    if (membership->room->self->choices.presence != PRESENCE_HERE)
        self->takes_over_at = TERM_FOREVER;
}
