#include "driftty/online/screens.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/screens/race_screen.h"
#include "driftty/widgets/menu.h"

#define REFRESH_S 1.0
#define SUMMARY_REFRESH_S 3.0

enum { PAGE_WIDTH = 66, PAGE_HEIGHT = 15, DETAIL_ROWS = 5, LABEL_WIDTH = 16 };

/* The rows that follow the rooms. */
enum extra { NEW_ROOM, MODE, NAME, EXTRAS };

struct rooms_screen {
    const struct settings *settings;
    struct room_list fetched;
    const struct lobby *rooms[ROOMS_PER_FOLDER + 1]; /* first the default one, or null for it */
    int room_count;
    struct error error; /* of the last fetch */
    double refresh_at;
    enum mode mode; /* of a room that the player makes */
    struct list list;
    struct membership_options options;
};

static struct net_address address_of(const struct app *app)
{
    return (struct net_address){.folder = app->config.settings.online_folder,
                                .visit = app->profile.visit,
                                .program = app->options.program,
                                .arcade_port = app->options.arcade_port};
}

double online_summary_update(struct app *app, struct online_summary *summary)
{
    if (app->now < summary->due_at)
        return summary->due_at;
    const struct net_address address = address_of(app);
    struct room_list *list = MEMORY_NEW(struct room_list, 1);
    room_list_fetch(list, &address, NULL);
    const char *names[2] = {"", ""};
    int count = 0;
    for (const struct lobby *room = list->rooms; room < list->rooms + list->count; room++)
        for (int i = 0; i < room->member_count; i++)
            if (!room->members[i].watching && count++ < COUNT_OF(names))
                names[count - 1] = room->members[i].name;
    /* An arcade's title has another line for all who are online. */
    const char *label = app->profile.visit ? "In rooms" : "Online";
    const struct formatted_text fresh =
        count == 0  ? (struct formatted_text){""}
        : count > 2 ? text_format("%s: %s and %d more", label, names[0], count - 1)
                    : text_format("%s: %s%s%s", label, names[0], count == 2 ? ", " : "", names[1]);
    free(list);
    app->stale |= strcmp(fresh.text, summary->text) != 0;
    text_copy(summary->text, sizeof summary->text, fresh.text);
    summary->due_at = app->now + SUMMARY_REFRESH_S;
    return summary->due_at;
}

static const char *name_at(const struct rooms_screen *self, int index)
{
    return self->rooms[index] ? self->rooms[index]->name : ROOM_DEFAULT_NAME;
}

/* The cursor stays on its row as rooms come and go. */
static void refresh(struct app *app, void *state)
{
    struct rooms_screen *self = state;
    const int extra = self->list.cursor - self->room_count;
    char chosen[ROOM_NAME_SIZE];
    text_copy(chosen, sizeof chosen, extra < 0 ? name_at(self, self->list.cursor) : "");
    const struct net_address address = address_of(app);
    const bool had_rooms = self->fetched.count + self->fetched.warnings.count > 0;
    self->error.text[0] = '\0';
    room_list_fetch(&self->fetched, &address, &self->error);
    self->rooms[0] = NULL;
    self->room_count = 1;
    for (int i = 0; i < self->fetched.count; i++) {
        const struct lobby *room = &self->fetched.rooms[i];
        self->rooms[text_same_name(room->name, ROOM_DEFAULT_NAME) ? 0 : self->room_count++] = room;
    }
    self->list.count = self->room_count + EXTRAS;
    self->list.cursor = extra < 0 ? 0 : self->room_count + extra;
    for (int i = 0; i < self->room_count; i++)
        if (text_same_name(name_at(self, i), chosen))
            self->list.cursor = i;
    self->refresh_at = app->now + REFRESH_S;
    app->stale |= had_rooms || self->fetched.count + self->fetched.warnings.count > 0;
}

static double update(struct app *app, void *state)
{
    struct rooms_screen *self = state;
    if (app->now >= self->refresh_at)
        refresh(app, self);
    return self->refresh_at;
}

static void describe(const void *owner, int index, struct row *row)
{
    const struct rooms_screen *self = owner;
    const char *name = self->settings->game.names[0];
    const int extra = index - self->room_count;
    if (extra == NEW_ROOM)
        row_set(row, ROW_ACTION, "Make a room", "");
    else if (extra == MODE)
        row_set(row, ROW_CHOICE, "Its mode", modes[self->mode].label);
    else if (extra == NAME)
        row_set(row, ROW_TEXT, "Your name", name[0] ? name : "none yet");
    else
        row_set(row, ROW_ACTION, text_format("Room %s", name_at(self, index)).text,
                self->rooms[index] ? lobby_list_drivers(self->rooms[index]).text : "nobody yet");
}

static void join(struct app *app, const struct rooms_screen *self, const char *room, bool watching)
{
    const struct net_address address = address_of(app);
    struct join_request request = {.watching = watching,
                                   .setup = race_setup_make_for_menu(self->settings, 1)};
    request.setup.plan.rules.mode = self->mode;
    request.host_terms = app->options.host_terms && text_same_name(room, ROOM_DEFAULT_NAME);
    if (request.host_terms)
        request.setup = *app->options.host_terms;
    request.look = race_screen_look(&app->profile, app->career);
    lobby_screen_fill_request(&request, self->settings);
    struct error error;
    if (room_name_parse(request.room, room, &error))
        lobby_screen_join(app, &address, &request, self->options);
    else
        dialog_message(app, "No room", error.text);
}

static void room_named(struct app *app, void *owner, int button, const char *text)
{
    if (button != DIALOG_CANCELLED && text[0])
        join(app, owner, text, false);
}

/* An empty name is saved too, so that it is asked for once. */
static void player_named(struct app *app, void *owner, int button, const char *text)
{
    (void)owner;
    struct settings wanted = app->config.settings;
    text_clean_name(wanted.game.names[0], NAME_SIZE, text, NAME_WIDTH);
    if (button == DIALOG_CANCELLED)
        return;
    config_keep(&app->config, "game.name");
    app_change_settings(app, &wanted);
}

static void ask_name(struct app *app)
{
    dialog_open(app, &(struct dialog){.title = "Your name",
                                      .message = "The others will know you by it.",
                                      .entry = app->config.settings.game.names[0],
                                      .entry_width = NAME_WIDTH,
                                      .answered = player_named});
}

/* A time trial is driven alone. */
static void step_mode(struct rooms_screen *self, int direction)
{
    do
        self->mode = (enum mode)int_wrap((int)self->mode + direction, MODES);
    while (modes[self->mode].has_ghost);
}

static void use_list(struct app *app, struct rooms_screen *self, const struct key_event *event)
{
    const enum list_result result = list_key(&self->list, event);
    const int extra = self->list.cursor - self->room_count;
    if (extra == MODE && (result == LIST_CHOSEN || result == LIST_LESS || result == LIST_MORE))
        step_mode(self, result == LIST_LESS ? -1 : 1);
    else if (result == LIST_CHOSEN && extra == NAME)
        ask_name(app);
    else if (result == LIST_CHOSEN && extra == NEW_ROOM)
        dialog_open(app, &(struct dialog){.title = "Make a room",
                                          .message = "Type a name for it.",
                                          .entry = "",
                                          .entry_width = ROOM_NAME_WIDTH,
                                          .answered = room_named,
                                          .owner = self});
    else if (result == LIST_CHOSEN)
        join(app, self, name_at(self, self->list.cursor), false);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct rooms_screen *self = state;
    if (menu_key_of(event) == MENU_KEY_NEXT_TAB && self->list.cursor < self->room_count)
        join(app, self, name_at(self, self->list.cursor), true);
    else if (!app_back_or_global_key(app, event))
        use_list(app, self, event);
}

static struct formatted_text describe_room(const struct lobby *room)
{
    const int watching = room->member_count - lobby_drivers(room);
    const bool racing = room->phase == ROOM_RACING;
    return text_format("%s: %s.%s%s", racing ? "Racing" : "In the lobby",
                       lobby_list_drivers(room).text,
                       watching ? text_format(" %d watching.", watching).text : "",
                       racing ? "\nJoin to watch this race, and be in the next." : "");
}

static struct formatted_text describe_choice(const struct rooms_screen *self)
{
    const int extra = self->list.cursor - self->room_count;
    if (extra == NAME)
        return text_format("What the others see in the lobby, the race and the chat.");
    if (extra == NEW_ROOM)
        return text_format(
            "A room for you and your friends, with the laps, rivals and items of your settings.");
    if (extra == MODE)
        return text_format("%s%s", modes[self->mode].goal,
                           modes[self->mode].has_hunters ? " For two drivers." : "");
    if (self->rooms[self->list.cursor])
        return describe_room(self->rooms[self->list.cursor]);
    return text_format(
        "Be the first. Anyone who logs in here can join you. Until then, you can race the rivals.");
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct rooms_screen *self = state;
    const bool on_room = self->list.cursor < self->room_count;
    struct rect area = canvas_page(canvas, "Race online",
                                   on_room ? "Up/Down move  Enter join  Tab watch  Esc back"
                                           : "Up/Down move  Enter choose  Esc back",
                                   PAGE_WIDTH, PAGE_HEIGHT);
    list_draw(&self->list, canvas,
              rect_cut_top(&area, int_min(self->list.count, area.height - DETAIL_ROWS - 1)));
    rect_cut_top(&area, 1);
    canvas_rule(canvas, area.x, rect_cut_top(&area, 1).y, area.width);
    rect_cut_left(&area, 2);
    if (self->fetched.warnings.count > 0) {
        const char *warning = self->fetched.warnings.kept[0].text;
        rect_cut_top(&area, canvas_paragraph(canvas, area, pens[ROLE_BAD], warning));
    }
    if (self->error.text[0])
        canvas_paragraph(canvas, area, pens[ROLE_BAD],
                         app->profile.may_see_host ? self->error.text : "The rooms are closed.");
    else
        canvas_paragraph(canvas, area, pens[ROLE_TEXT], describe_choice(self).text);
}

void rooms_screen_open(struct app *app,
                       void (*open_proposal)(struct app *app, struct room_client *client))
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .update = update, .uncover = refresh};
    struct rooms_screen *self = app_open(app, &kind, sizeof *self);
    self->settings = &app->config.settings;
    self->options.open_proposal = open_proposal;
    self->room_count = 1;
    self->list = (struct list){.describe = describe, .owner = self, .label_width = LABEL_WIDTH};
    refresh(app, self);
    if (!self->settings->game.names[0][0] && !config_chosen(&app->config, "game.name"))
        ask_name(app);
}
