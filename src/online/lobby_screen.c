#include "driftty/online/screens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/screens/driving_screen.h"
#include "driftty/screens/race_screen.h"
#include "driftty/screens/screens.h"
#include "driftty/track/track.h"
#include "driftty/widgets/menu.h"
#include "online/lobby_parts.h"

enum { PAGE_WIDTH = 120, PAGE_HEIGHT = 36, MENU_WIDTH = 22, LABEL_WIDTH = 6, TABLE_WIDTH = 52 };
enum { MOST_TRACK_ROWS = 16, CHAT_ROWS = 6 };

/* A spectator has only those from DRIVE on, and a driver all but that. */
enum choice { READY, VOTE, CAR, PROPOSE, DRIVE, PRACTISE, CHAT, ROOM, SETTINGS, LEAVE, CHOICES };

struct lobby_screen {
    struct membership membership;
    struct list menu;
    struct rect tracks_area;  /* as last drawn */
    struct buffer invitation; /* the command that brings a friend */
    bool needs_login;         /* that friend does, to this machine */
    bool chatting;            /* the line of chat is all that covers it */
};

/* Laps alone on one of the lobby's tracks, until the room's race starts. */
struct practice_screen {
    struct driving_screen driving;
    const struct membership *membership;
};

static void leave_practice(struct app *app, void *state)
{
    driving_screen_stop(state);
    app_pop(app);
}

static bool step_practice(struct app *app, void *state)
{
    const struct practice_screen *self = state;
    if (!race_players_done(self->driving.live.session.race))
        return driving_screen_step(app, state);
    leave_practice(app, state);
    return false;
}

static void draw_practice(struct app *app, void *state, const struct canvas *canvas)
{
    struct practice_screen *self = state;
    const struct lobby *lobby = room_client_lobby(self->membership->client);
    driving_screen_draw(app, &self->driving, &canvas->grid,
                        (struct view_scene){.caption = "practice"});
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

static void open_practice(struct app *app, const struct membership *membership, int choice)
{
    static const struct driving_kind kind = {
        .screen.draw = draw_practice, .pause = leave_practice, .step = step_practice};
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
    setup.plan.rules.looks[0] = race_screen_look(&app->profile, app->career);
    live_race_start(&self->driving.live, &setup, &track, app->now);
}

static const struct lobby *lobby_of(const struct lobby_screen *self)
{
    return room_client_lobby(self->membership.client);
}

static struct member_choices choices_of(const struct lobby_screen *self)
{
    return room_client_self(self->membership.client)->choices;
}

static enum choice choice_at(const struct lobby_screen *self, int index)
{
    const bool watching = self->menu.count == CHOICES - DRIVE;
    return (enum choice)(watching ? DRIVE + index : index + (index >= DRIVE));
}

static const char *ready_label(const struct lobby_screen *self)
{
    const struct lobby *lobby = lobby_of(self);
    const bool alone = lobby_drivers(lobby) == 1 && (lobby->start_at == 0 || lobby->races > 0);
    return choices_of(self).ready ? "Cancel ready" : alone ? "Race now" : "Ready";
}

static void describe(const void *owner, int index, struct row *row)
{
    static const char *const labels[CHOICES] = {
        [PROPOSE] = "Propose a race", [DRIVE] = "Drive next race",
        [PRACTISE] = "Practise",      [CHAT] = "Chat",
        [ROOM] = "Players and votes", [SETTINGS] = "Settings",
        [LEAVE] = "Leave room"};
    const struct lobby_screen *self = owner;
    const struct member_choices choices = choices_of(self);
    const enum choice choice = choice_at(self, index);
    if (choice == VOTE) {
        row_set(row, ROW_CHOICE, "Vote", lobby_of(self)->choice_count > 1 ? "none" : "in a cup");
        row->dim = choices.vote == ROOM_NO_VOTE;
        if (!row->dim)
            snprintf(row->value, sizeof row->value, "race %d", choices.vote + 1);
    } else if (choice == CAR) {
        row_set(row, ROW_CHOICE, "Car", car_models[choices.car].label);
    } else {
        row_set(row, ROW_ACTION, choice == READY ? ready_label(self) : labels[choice], "");
    }
}

static void vote(struct lobby_screen *self, int track)
{
    struct member_choices choices = choices_of(self);
    choices.vote = lobby_of(self)->choice_count > 1 ? track : ROOM_NO_VOTE;
    room_client_choose(self->membership.client, choices);
}

static void change_car(struct app *app, struct lobby_screen *self, int direction)
{
    struct member_choices choices = choices_of(self);
    struct settings wanted = app->config.settings;
    choices.car = (enum car_kind)int_wrap((int)choices.car + direction, CAR_MODELS);
    wanted.game.car = choices.car;
    room_client_choose(self->membership.client, choices);
    app_change_settings(app, &wanted);
}

/* Enter is a step of 1. */
static void choose(struct app *app, struct lobby_screen *self, enum choice choice, int direction)
{
    struct member_choices choices = choices_of(self);
    const struct lobby *lobby = lobby_of(self);
    if (choice == READY) {
        choices.ready = !choices.ready;
        room_client_choose(self->membership.client, choices);
    } else if (choice == VOTE) {
        vote(self, int_wrap(choices.vote + 1 + direction, lobby->choice_count + 1) - 1);
    } else if (choice == CAR) {
        change_car(app, self, direction);
    } else if (choice == PRACTISE) {
        open_practice(app, &self->membership, lobby_leading_choice(lobby));
    } else if (choice == CHAT) {
        self->chatting = true;
        membership_open_chat(app, &self->membership);
    } else if (choice == SETTINGS) {
        settings_screen_open(app, NULL, NULL);
    } else if (choice == PROPOSE) {
        self->membership.options.open_proposal(app, self->membership.client);
    } else if (choice == DRIVE) {
        room_client_request(self->membership.client,
                            (struct member_request){.kind = REQUEST_WATCH});
    } else if (choice == ROOM) {
        room_menu_open(app, &self->membership);
    } else if (self->membership.races_ended > 1 && lobby->standing_count > 0 &&
               !self->membership.options.scripted) {
        podium_screen_open(app, lobby->standings, lobby->standing_count, &self->membership);
    } else {
        membership_leave(app, &self->membership);
    }
}

/* The track that a digit or a click picks, or ROOM_NO_VOTE. */
static int track_picked(const struct lobby_screen *self, const struct key_event *event)
{
    const struct lobby *lobby = lobby_of(self);
    for (int track = 0; track < lobby->choice_count; track++)
        if (menu_key_shortcut(event) == (uint32_t)('1' + track) ||
            (menu_key_is_click(event) &&
             rect_contains(lobby_track_area(self->membership.client, self->tracks_area, track),
                           event->x, event->y)))
            return track;
    return ROOM_NO_VOTE;
}

static void use_menu(struct app *app, struct lobby_screen *self, const struct key_event *event)
{
    const enum list_result result = list_key(&self->menu, event);
    const enum choice choice = choice_at(self, self->menu.cursor);
    const bool steps = choice == VOTE || choice == CAR;
    if (result == LIST_CHOSEN || (steps && (result == LIST_LESS || result == LIST_MORE)))
        choose(app, self, choice, result == LIST_LESS ? -1 : 1);
}

static void open_help(struct app *app, const struct lobby_screen *self)
{
    const int choice = lobby_leading_choice(lobby_of(self));
    const struct rules *rules = &room_client_setup(self->membership.client, choice)->plan.rules;
    help_screen_open_for(app, rules->mode, choices_of(self).car, rules->items);
}

/* Esc also closes the screens above, so one too many must not leave the room. */
static void key(struct app *app, void *state, const struct key_event *event)
{
    struct lobby_screen *self = state;
    const uint32_t shortcut = menu_key_shortcut(event);
    const int last = self->menu.count - 1;
    if (track_picked(self, event) != ROOM_NO_VOTE)
        vote(self, track_picked(self, event));
    else if (shortcut == 'r' || shortcut == 'p' || shortcut == 't')
        choose(app, self, shortcut == 'r' ? READY : shortcut == 'p' ? PRACTISE : CHAT, 1);
    else if (shortcut == 'n' && !room_client_self(self->membership.client)->watching)
        choose(app, self, PROPOSE, 1);
    else if (shortcut == '?')
        open_help(app, self);
    else if (menu_key_of(event) == MENU_KEY_BACK && (shortcut == 'q' || self->menu.cursor == last))
        choose(app, self, LEAVE, 1);
    else if (menu_key_of(event) == MENU_KEY_BACK)
        self->menu.cursor = last;
    else if (!app_global_key(app, event))
        use_menu(app, self, event);
}

/* At the right of the title bar: the next race, and who else is there. */
static void draw_terms(const struct lobby_screen *self, const struct canvas *canvas, int from)
{
    const struct lobby *lobby = lobby_of(self);
    struct buffer text = {0};
    if (lobby->member_count > lobby_drivers(lobby))
        buffer_printf(&text, "%d watching | ", lobby->member_count - lobby_drivers(lobby));
    lobby_describe_terms(self->membership.client, lobby_leading_choice(lobby), &text);
    buffer_add_char(&text, ' ');
    const int x = int_max(canvas->grid.width - text_width(text.data), from);
    canvas_label(canvas, x, 0, canvas->grid.width - x, pens[ROLE_BAR], text.data);
    buffer_free(&text);
}

static void draw_status(const struct app *app, const struct lobby_screen *self,
                        const struct canvas *canvas, struct rect area)
{
    const struct grid line = grid_window(&canvas->grid, area);
    const struct lobby *lobby = lobby_of(self);
    struct room_status status = membership_status(app, &self->membership);
    if (!status.urgent && choice_at(self, self->menu.cursor) == CAR)
        text_copy(status.text, sizeof status.text, car_models[choices_of(self).car].about);
    else if (!status.urgent && lobby->cup_round == CUP_ROUNDS && lobby->standing_count > 0)
        snprintf(status.text, sizeof status.text, "The cup goes to %s!", lobby->standings[0].name);
    const struct pen pen = pens[status.urgent ? ROLE_SELECTED : ROLE_STRONG];
    grid_clear(&line, pen);
    grid_text_centred(&line, 0, pen, status.text);
}

/* Someone who is alone has nobody to chat with, and is shown how to change that. */
static void draw_chat(const struct lobby_screen *self, const struct canvas *canvas,
                      struct rect area)
{
    const struct chat *chat = room_client_chat(self->membership.client);
    const bool alone = lobby_of(self)->member_count == 1;
    if (area.height > 2)
        area = canvas_box(canvas, area, alone ? "A friend joins you with" : "Chat");
    if (alone)
        rect_cut_top(&area, canvas_paragraph(canvas, area, pens[ROLE_GOOD], self->invitation.data));
    if (chat->count == 0 && (!alone || self->needs_login))
        canvas_paragraph(
            canvas, area, pens[ROLE_DIM],
            alone ? "They need a login here. For friends with none, run \"driftty host\"."
                  : "Press T to say something.");
    lobby_draw_chat(chat, canvas, area);
}

static void draw_hints(const struct lobby_screen *self, const struct canvas *canvas)
{
    const int races = lobby_of(self)->choice_count;
    char vote[32] = "", hints[96];
    if (races > 1)
        snprintf(vote, sizeof vote, "1-%d vote  ", races);
    snprintf(hints, sizeof hints, "R ready  %sN new race  T chat  P practise  Q leave", vote);
    canvas_hints(canvas, room_client_self(self->membership.client)->watching
                             ? "Enter choose  T chat  P practise  Q leave"
                             : hints);
}

/* Rows go first to the menu, the drivers and the chat, and then to the maps and the rest of the
 * table. The room's latest notice has the line above the hints. */
static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct lobby_screen *self = state;
    const struct room_client *client = self->membership.client;
    const struct lobby *lobby = lobby_of(self);
    char title[ROOM_NAME_SIZE + 8];
    snprintf(title, sizeof title, "Room %s", lobby->name);
    struct rect area = canvas_page(canvas, title, "", PAGE_WIDTH, PAGE_HEIGHT);
    draw_hints(self, canvas);
    draw_terms(self, canvas, text_width(" driftty /   ") + text_width(title));
    area.y--;
    area.height = int_min(area.height + 1, canvas->grid.height - 2 - area.y);
    canvas_label(canvas, area.x, area.y + area.height, area.width, pens[ROLE_ACCENT],
                 chat_latest(room_client_notices(client))->text);
    draw_status(app, self, canvas, rect_cut_top(&area, 1));

    const int drivers = lobby_table_height(lobby, false);
    const int least = int_max(CHOICES - 1, drivers + CHAT_ROWS);
    const int spare = area.height - least;
    const int maps = int_clamp(spare, 1, int_clamp(area.height * 4 / 9, 1, MOST_TRACK_ROWS));
    self->tracks_area = rect_cut_top(&area, maps < LOBBY_TRACK_MIN_ROWS ? int_min(maps, 4) : maps);
    lobby_draw_tracks(app, client, canvas, self->tracks_area);
    self->menu.unfocused = self->chatting;
    list_draw(&self->menu, canvas, rect_cut_left(&area, MENU_WIDTH));
    rect_cut_left(&area, 2);
    const int wanted = int_min(lobby_table_height(lobby, true), area.height - CHAT_ROWS - 1);
    struct rect table = rect_cut_top(&area, int_min(int_max(wanted, drivers), area.height - 1));
    table.width = int_min(table.width, TABLE_WIDTH);
    lobby_draw_table(client, canvas, table);
    draw_chat(self, canvas, area);
}

static void fit_menu(struct lobby_screen *self)
{
    const int count = CHOICES - (room_client_self(self->membership.client)->watching ? DRIVE : 1);
    if (self->menu.count != count)
        self->menu.cursor = 0;
    self->menu.count = count;
}

static double follow_room(struct app *app, struct lobby_screen *self, bool covered)
{
    struct membership *membership = &self->membership;
    if (!membership_update(app, membership, covered && !self->chatting))
        return app->now;
    const struct room_race *race = membership_take_new_race(membership);
    if (race) {
        /* The screens above may be showing the last race, which the client has freed. */
        app_pop_above(app, self);
        self->chatting = false;
        if (app_is_typing(app))
            app_notice(app, "The race has started");
        if (!race->session.finished)
            shared_race_screen_open(app, membership);
    }
    membership_end_race(app, membership);
    membership_ask(app, membership);
    fit_menu(self);
    const struct lobby *lobby = lobby_of(self);
    if (membership->resets != lobby->resets && lobby->phase != ROOM_RACING) {
        app_pop_above(app, self);
        podium_screen_open(app, lobby->podium, ROOM_PODIUM, NULL);
    }
    membership->resets = lobby->resets;
    return room_client_deadline(membership->client);
}

static double update(struct app *app, void *state)
{
    return follow_room(app, state, false);
}

static double update_covered(struct app *app, void *state)
{
    return follow_room(app, state, true);
}

static void uncover(struct app *app, void *state)
{
    (void)app;
    struct lobby_screen *self = state;
    if (!self->chatting)
        self->menu.cursor = 0;
    self->chatting = false;
}

static void destroy(struct app *app, void *state)
{
    struct lobby_screen *self = state;
    membership_free(app, &self->membership);
    buffer_free(&self->invitation);
    free(self);
}

void lobby_screen_fill_request(struct join_request *request, const struct settings *settings)
{
    text_copy(request->name, sizeof request->name, settings->game.names[0]);
    request->car = request->setup.from_menu ? settings->game.car : race_setup_car(settings, false);
    request->always_ready = settings->game.autopilot;
}

void lobby_screen_open(struct app *app, const struct net_address *address,
                       struct room_connection *connection, struct membership_options options)
{
    static const struct screen_kind kind = {.key = key,
                                            .draw = draw,
                                            .update = update,
                                            .wait = update_covered,
                                            .uncover = uncover,
                                            .destroy = destroy};
    struct lobby_screen *self = MEMORY_NEW(struct lobby_screen, 1);
    struct room_client *client = room_connection_client(connection);
    self->membership = (struct membership){
        .connection = connection, .client = client, .options = options, .screen = self};
    self->membership.resets = lobby_of(self)->resets;
    self->menu = (struct list){.describe = describe, .owner = self, .label_width = LABEL_WIDTH};
    fit_menu(self);
    self->needs_login = !address->via && !address->visit && !address->arcade_port;
    room_invitation(address, lobby_of(self)->name, &self->invitation);
    app_push(app, &kind, self);
}

void lobby_screen_join(struct app *app, const struct net_address *address,
                       const struct join_request *request, struct membership_options options)
{
    struct error error;
    struct room_connection *connection = room_connection_open(address, request, &error);
    if (connection) {
        lobby_screen_open(app, address, connection, options);
        return;
    }
    /* A visitor is told of a full room, but of nothing that names a path. */
    dialog_message(app, "No room",
                   strchr(error.text, '/') ? app_log_error(app, &error) : error.text);
}
