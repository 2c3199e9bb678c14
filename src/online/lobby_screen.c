#include "driftty/online/screens.h"

#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/screens/driving_screen.h"
#include "driftty/screens/race_screen.h"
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
    const struct lobby *lobby;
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
    driving_screen_draw(app, &self->driving, &canvas->grid,
                        (struct view_scene){.caption = "practice"});
    driving_screen_draw_prompts(app, &self->driving.live, canvas);
    const int drivers = lobby_drivers(self->lobby);
    const struct formatted_text banner =
        self->lobby->starts_in > 0
            ? text_format("The race starts in %d s. Esc: lobby", self->lobby->starts_in)
            : text_format("%d driver%s in the room. Esc: lobby", drivers, drivers == 1 ? "" : "s");
    driving_screen_draw_banner(&self->driving.live, canvas, banner.text);
}

static void open_practice(struct app *app, const struct room_state *room)
{
    static const struct driving_kind kind = {
        .screen.draw = draw_practice, .pause = leave_practice, .step = step_practice};
    const struct ballot_race *leader = &room->ballot[lobby_leading_choice(&room->lobby)];
    struct track track;
    if (!track_build(&track, &leader->track.source, NULL))
        return;
    struct race_setup setup = leader->setup;
    struct rules *rules = &setup.plan.rules;
    rules->cars = 1;
    rules->laps = RULES_MAX_LAPS;
    rules->looks[0] = race_screen_look(&app->profile, app->career);
    setup.fixed_laps = true;
    rules_set_car(rules, room->self->choices.car);
    text_copy(setup.plan.names[0], NAME_SIZE, room->self->name);

    struct practice_screen *self = MEMORY_NEW(struct practice_screen, 1);
    self->lobby = &room->lobby;
    driving_screen_open(app, &kind, &self->driving);
    live_race_start(&self->driving.live, &setup, &track, app->now);
}

static enum choice choice_at(const struct lobby_screen *self, int index)
{
    const bool watching = self->menu.count == CHOICES - DRIVE;
    return (enum choice)(watching ? DRIVE + index : index + (index >= DRIVE));
}

static void describe(const void *owner, int index, struct row *row)
{
    static const char *const labels[CHOICES] = {
        [PROPOSE] = "Propose a race", [DRIVE] = "Drive next race",
        [PRACTISE] = "Practise",      [CHAT] = "Chat",
        [ROOM] = "Players and votes", [SETTINGS] = "Settings",
        [LEAVE] = "Leave room"};
    const struct lobby_screen *self = owner;
    const struct lobby *lobby = &self->membership.room->lobby;
    const struct member_choices *own = &self->membership.room->self->choices;
    const enum choice choice = choice_at(self, index);
    if (choice == READY) {
        const bool alone = lobby_drivers(lobby) == 1 && (lobby->start_at == 0 || lobby->races > 0);
        row_set(row, ROW_ACTION, own->ready ? "Cancel ready" : alone ? "Race now" : "Ready", "");
    } else if (choice == VOTE && own->vote != ROOM_NO_VOTE) {
        row_set(row, ROW_CHOICE, "Vote", text_format("race %d", own->vote + 1).text);
    } else if (choice == VOTE) {
        row_set(row, ROW_CHOICE, "Vote", lobby->choice_count > 1 ? "none" : "in a cup");
        row->dim = true;
    } else if (choice == CAR) {
        row_set(row, ROW_CHOICE, "Car", car_models[own->car].label);
    } else {
        row_set(row, ROW_ACTION, labels[choice], "");
    }
}

static void vote(const struct membership *membership, int track)
{
    struct member_choices choices = membership->room->self->choices;
    choices.vote = membership->room->lobby.choice_count > 1 ? track : ROOM_NO_VOTE;
    room_client_choose(membership->client, choices);
}

/* Enter is a step of 1. */
static void choose(struct app *app, struct lobby_screen *self, enum choice choice, int direction)
{
    struct membership *membership = &self->membership;
    struct member_choices choices = membership->room->self->choices;
    const struct lobby *lobby = &membership->room->lobby;
    if (choice == READY) {
        choices.ready = !choices.ready;
        room_client_choose(membership->client, choices);
    } else if (choice == VOTE) {
        vote(membership, int_wrap(choices.vote + 1 + direction, lobby->choice_count + 1) - 1);
    } else if (choice == CAR) {
        struct settings wanted = app->config.settings;
        wanted.game.car = choices.car =
            (enum car_kind)int_wrap((int)choices.car + direction, CAR_MODELS);
        room_client_choose(membership->client, choices);
        app_change_settings(app, &wanted);
    } else if (choice == PRACTISE) {
        open_practice(app, membership->room);
    } else if (choice == CHAT) {
        self->chatting = true;
        membership_open_chat(app, membership);
    } else if (choice == SETTINGS) {
        settings_screen_open(app, NULL, NULL);
    } else if (choice == PROPOSE) {
        membership->options.open_proposal(app, membership->client);
    } else if (choice == DRIVE) {
        room_client_request(membership->client, (struct member_request){.kind = REQUEST_WATCH});
    } else if (choice == ROOM) {
        room_menu_open(app, membership);
    } else if (membership->races_ended > 1 && lobby->standing_count > 0 &&
               !membership->options.scripted) {
        podium_screen_open(app, lobby->standings, lobby->standing_count, membership);
    } else {
        membership_leave(app, membership);
    }
}

/* The track that a digit or a click picks, or ROOM_NO_VOTE. */
static int track_picked(const struct lobby_screen *self, const struct key_event *event)
{
    const struct room_state *room = self->membership.room;
    for (int track = 0; track < room->lobby.choice_count; track++)
        if (menu_key_shortcut(event) == (uint32_t)('1' + track) ||
            (menu_key_is_click(event) &&
             rect_contains(lobby_track_area(room, self->tracks_area, track), event->x, event->y)))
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

/* Esc also closes the screens above, so one too many must not leave the room. */
static void key(struct app *app, void *state, const struct key_event *event)
{
    struct lobby_screen *self = state;
    const struct room_state *room = self->membership.room;
    const struct rules *next = &room->ballot[lobby_leading_choice(&room->lobby)].setup.plan.rules;
    const uint32_t shortcut = menu_key_shortcut(event);
    const int last = self->menu.count - 1;
    if (track_picked(self, event) != ROOM_NO_VOTE)
        vote(&self->membership, track_picked(self, event));
    else if (shortcut == 'r' || shortcut == 'p' || shortcut == 't')
        choose(app, self, shortcut == 'r' ? READY : shortcut == 'p' ? PRACTISE : CHAT, 1);
    else if (shortcut == 'n' && !room->self->watching)
        choose(app, self, PROPOSE, 1);
    else if (shortcut == '?')
        help_screen_open_for(app, next->mode, room->self->choices.car, next->items);
    else if (menu_key_of(event) == MENU_KEY_BACK && (shortcut == 'q' || self->menu.cursor == last))
        choose(app, self, LEAVE, 1);
    else if (menu_key_of(event) == MENU_KEY_BACK)
        self->menu.cursor = last;
    else if (!app_global_key(app, event))
        use_menu(app, self, event);
}

/* At the right of the title bar: the next race, and who else is there. */
static void draw_terms(const struct room_state *room, const struct canvas *canvas, int from)
{
    const struct lobby *lobby = &room->lobby;
    const int watching = lobby->member_count - lobby_drivers(lobby);
    const struct formatted_text text =
        text_format("%s%s ", watching ? text_format("%d watching | ", watching).text : "",
                    lobby_describe_terms(&room->ballot[lobby_leading_choice(lobby)]).text);
    const int x = int_max(canvas->grid.width - text_width(text.text), from);
    canvas_label(canvas, x, 0, canvas->grid.width - x, pens[ROLE_BAR], text.text);
}

/* What the room is waiting for, or else news, in one line of at most 56 cells. */
static struct formatted_text status_of(const struct lobby_screen *self, bool stalled)
{
    const struct lobby *lobby = &self->membership.room->lobby;
    const struct lobby_member *own = self->membership.room->self;
    const int drivers = lobby_drivers(lobby);
    int ready, awaited;
    lobby_count_ready(lobby, &ready, &awaited);
    if (stalled)
        return text_format("The room is not answering");
    if (lobby->starts_in > 0)
        return text_format("The race starts in %d s, or when all are ready", lobby->starts_in);
    if (choice_at(self, self->menu.cursor) == CAR)
        return text_format("%s", car_models[own->choices.car].about);
    if (lobby->cup_round == CUP_ROUNDS && lobby->standing_count > 0)
        return text_format("The cup goes to %s!", lobby->standings[0].name);
    if (lobby->races == 0 && lobby->start_at > 0)
        return text_format("The race starts when %d drivers are in; %d so far", lobby->start_at,
                           drivers);
    if (own->watching)
        return text_format("You are watching. Waiting for %s",
                           drivers ? "the drivers" : "a driver");
    if (ready > 0 && ready < awaited)
        return text_format("%d of %d ready. The countdown starts when half are", ready,
                           ready + awaited);
    if (own->choices.ready)
        return text_format("The race is about to start");
    if (drivers == 1)
        return text_format("Only you so far: race now, or wait for friends");
    return text_format("%d drivers are here. Get ready to start the race", drivers);
}

static void draw_status(const struct app *app, const struct lobby_screen *self,
                        const struct canvas *canvas, struct rect area)
{
    const struct grid line = grid_window(&canvas->grid, area);
    const bool stalled = room_client_is_stalled(self->membership.client, app->now);
    const bool urgent = stalled || self->membership.room->lobby.starts_in > 0;
    const struct pen pen = pens[urgent ? ROLE_SELECTED : ROLE_STRONG];
    grid_clear(&line, pen);
    grid_text_centred(&line, 0, pen, status_of(self, stalled).text);
}

/* Someone who is alone has nobody to chat with, and is shown how to change that. */
static void draw_chat(const struct lobby_screen *self, const struct canvas *canvas,
                      struct rect area)
{
    const struct chat *chat = &self->membership.room->chat;
    const bool alone = self->membership.room->lobby.member_count == 1;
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

static struct formatted_text hints_of(const struct room_state *room)
{
    const int races = room->lobby.choice_count;
    if (room->self->watching)
        return text_format("Enter choose  T chat  P practise  Q leave");
    return text_format("R ready  %sN new race  T chat  P practise  Q leave",
                       races > 1 ? text_format("1-%d vote  ", races).text : "");
}

/* Rows go first to the menu, the drivers and the chat, and then to the maps and the rest of the
 * table. The room's latest notice has the line above the hints. */
static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct lobby_screen *self = state;
    const struct room_state *room = self->membership.room;
    const struct formatted_text title = text_format("Room %s", room->lobby.name);
    struct rect area =
        canvas_page(canvas, title.text, hints_of(room).text, PAGE_WIDTH, PAGE_HEIGHT);
    draw_terms(room, canvas, text_width(" driftty /   ") + text_width(title.text));
    area.y--;
    area.height = int_min(area.height + 1, canvas->grid.height - 2 - area.y);
    canvas_label(canvas, area.x, area.y + area.height, area.width, pens[ROLE_ACCENT],
                 chat_latest(&room->notices)->text);
    draw_status(app, self, canvas, rect_cut_top(&area, 1));

    const int drivers = lobby_table_height(&room->lobby, false);
    const int least = int_max(CHOICES - 1, drivers + CHAT_ROWS);
    const int spare = area.height - least;
    const int maps = int_clamp(spare, 1, int_clamp(area.height * 4 / 9, 1, MOST_TRACK_ROWS));
    self->tracks_area = rect_cut_top(&area, maps < LOBBY_TRACK_MIN_ROWS ? int_min(maps, 4) : maps);
    lobby_draw_tracks(app, room, canvas, self->tracks_area);
    self->menu.unfocused = self->chatting;
    list_draw(&self->menu, canvas, rect_cut_left(&area, MENU_WIDTH));
    rect_cut_left(&area, 2);
    const int wanted = int_min(lobby_table_height(&room->lobby, true), area.height - CHAT_ROWS - 1);
    struct rect table = rect_cut_top(&area, int_min(int_max(wanted, drivers), area.height - 1));
    table.width = int_min(table.width, TABLE_WIDTH);
    lobby_draw_table(room, canvas, table);
    draw_chat(self, canvas, area);
}

static void fit_menu(struct lobby_screen *self)
{
    const int count = CHOICES - (self->membership.room->self->watching ? DRIVE : 1);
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
    const struct lobby *lobby = &membership->room->lobby;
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
    struct lobby_screen *self = app_open(app, &kind, sizeof *self);
    struct room_client *client = room_connection_client(connection);
    const struct room_state *room = room_client_state(client);
    self->membership =
        (struct membership){connection, client, room, options, self, .resets = room->lobby.resets};
    self->menu = (struct list){.describe = describe, .owner = self, .label_width = LABEL_WIDTH};
    fit_menu(self);
    self->needs_login = !address->via && !address->visit && !address->arcade_port;
    room_invitation(address, room->lobby.name, &self->invitation);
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
