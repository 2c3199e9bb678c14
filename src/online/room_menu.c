/* "Players and votes": all that a member can ask of a room, apart from the next race. */
#include "online/lobby_parts.h"

#include "driftty/app/dialog.h"
#include "driftty/os/file.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"

enum { PAGE_WIDTH = 58, PAGE_HEIGHT = 20 };

enum entry_kind { END_RACE, RESET, WATCH, RENAME, MEMBER, KEEP, ENTRY_KINDS };

static const char *const help[ENTRY_KINDS] = {
    [END_RACE] = "Most drivers must agree. After five minutes, most of those who wait are enough.",
    [RESET] = "If most drivers agree, everyone sees the podium and the standings start again.",
    [WATCH] = "A spectator can chat, but does not race or vote.",
    [RENAME] = "The new name lasts for this login. You keep your points.",
    [MEMBER] = "Mute their chat, or vote to remove them for ten minutes.",
    [KEEP] = "Save it among your own tracks.",
};

struct entry {
    enum entry_kind kind;
    const struct lobby_member *member;
    const struct track *track; /* to keep */
};

struct room_menu {
    struct membership *membership;
    struct entry entries[ENTRY_KINDS + ROOM_MEMBERS + ROOM_MOST_CHOICES];
    struct list list;
    int picked_id; /* of the member whom the dialog is about */
};

/* The room changes under the menu, so call this before each use of the entries. */
static void list_entries(const struct app *app, struct room_menu *self)
{
    const struct room_state *room = self->membership->room;
    const struct room_race *last = room_client_race(self->membership->client);
    struct entry *next = self->entries;
    if (!room->self->watching)
        *next++ = (struct entry){.kind = room->lobby.phase == ROOM_RACING ? END_RACE : RESET};
    *next++ = (struct entry){.kind = WATCH};
    *next++ = (struct entry){.kind = RENAME};
    for (int i = 0; i < room->lobby.member_count; i++)
        if (room->lobby.members[i].id != room->self->id)
            *next++ = (struct entry){MEMBER, .member = &room->lobby.members[i]};
    if (last && app->profile.may_edit_tracks)
        *next++ = (struct entry){KEEP, .track = &last->session.track};
    for (int i = 0; i < room->lobby.choice_count && app->profile.may_edit_tracks; i++)
        *next++ = (struct entry){KEEP, .track = &room->ballot[i].track};
    self->list.count = (int)(next - self->entries);
    self->list.cursor = int_min(self->list.cursor, self->list.count - 1);
}

static void describe(const void *owner, int index, struct row *row)
{
    const struct room_menu *self = owner;
    const struct lobby_member *own = self->membership->room->self;
    const struct entry entry = self->entries[index];
    if (entry.kind == END_RACE)
        row_set(row, ROW_ACTION, "Vote to end the race", own->votes[VOTE_END_RACE] ? "voted" : "");
    else if (entry.kind == RESET)
        row_set(row, ROW_ACTION, "Vote to end the evening", own->votes[VOTE_RESET] ? "voted" : "");
    else if (entry.kind == WATCH)
        row_set(row, ROW_ACTION, own->watching ? "Drive next race" : "Only watch", "");
    else if (entry.kind == RENAME)
        row_set(row, ROW_ACTION, "Change your name", own->name);
    else if (entry.kind == KEEP)
        row_set(row, ROW_ACTION, "Keep the track", entry.track->source.title);
    else
        row_set(row, ROW_ACTION, text_format("Mute or remove %s", entry.member->name).text,
                text_format("%s%s%s",
                            room_client_is_muted(self->membership->client, entry.member->id)
                                ? "muted, "
                                : "",
                            own->votes[VOTE_REMOVE] == entry.member->id ? "voted, " : "",
                            entry.member->watching ? "spectator" : "driver")
                    .text);
}

/* Someone else wrote the title, so only its ASCII letters and digits go into the file's name. It
 * replaces no track, shipped or the player's own. */
static void keep_track(struct app *app, const struct track *track)
{
    char stem[SOURCE_NAME_SIZE] = "";
    size_t length = 0;
    for (const char *c = track->source.title; *c; c++)
        if ((text_lower(*c) >= 'a' && text_lower(*c) <= 'z') || (*c >= '0' && *c <= '9'))
            stem[length++] = text_lower(*c);
    struct formatted_text name;
    int number = 0;
    do
        name = text_format("%s-%d", length ? stem : "room", ++number);
    while (file_exists(catalog_own_path(name.text).text));
    struct buffer text = {0};
    struct error error;
    track_file_write(&track->source, &text);
    if (file_save_with_folders(catalog_own_path(name.text).text, text.data, text.size, &error))
        app_notice(app, "Kept among your tracks as %s", name.text);
    else
        app_warn(app, "The track was not kept", &error);
    buffer_free(&text);
}

static void member_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)app, (void)text;
    const struct room_menu *self = owner;
    struct room_client *client = self->membership->client;
    if (button == 0)
        room_client_mute(client, self->picked_id, !room_client_is_muted(client, self->picked_id));
    else if (button == 1)
        membership_toggle_vote(self->membership, VOTE_REMOVE, self->picked_id);
}

static void open_member(struct app *app, struct room_menu *self, const struct lobby_member *member)
{
    const struct room_client *client = self->membership->client;
    const bool voted = self->membership->room->self->votes[VOTE_REMOVE] == member->id;
    const struct formatted_text message = text_format(
        "Muting hides %s's chat from you only. Removing them needs a majority of the drivers.",
        member->name);
    self->picked_id = member->id;
    dialog_open(app, &(struct dialog){
                         .title = "Mute or remove",
                         .message = message.text,
                         .buttons = {room_client_is_muted(client, member->id) ? "Unmute" : "Mute",
                                     voted ? "Withdraw vote" : "Vote to remove", "Cancel"},
                         .answered = member_answered,
                         .owner = self});
}

static void choose(struct app *app, struct room_menu *self, struct entry entry)
{
    struct room_client *client = self->membership->client;
    const bool watching = self->membership->room->self->watching;
    if (entry.kind == END_RACE || entry.kind == RESET)
        membership_toggle_vote(self->membership, entry.kind == RESET ? VOTE_RESET : VOTE_END_RACE,
                               1);
    else if (entry.kind == WATCH)
        room_client_request(client, (struct member_request){REQUEST_WATCH, .value = !watching});
    else if (entry.kind == RENAME)
        membership_open_rename(app, self->membership);
    else if (entry.kind == KEEP)
        keep_track(app, entry.track);
    else
        open_member(app, self, entry.member);
    if (entry.kind == WATCH)
        app_pop(app);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct room_menu *self = state;
    list_entries(app, self);
    if (!app_back_or_global_key(app, event) && list_key(&self->list, event) == LIST_CHOSEN)
        choose(app, self, self->entries[self->list.cursor]);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct room_menu *self = state;
    list_entries(app, self);
    struct rect area = canvas_page(canvas, "Players and votes",
                                   "Up/Down move  Enter choose  Esc back", PAGE_WIDTH, PAGE_HEIGHT);
    list_draw(&self->list, canvas, rect_cut_top(&area, int_min(self->list.count, area.height - 4)));
    canvas_rule(canvas, area.x, rect_cut_top(&area, 1).y, area.width);
    canvas_paragraph(canvas, area, pens[ROLE_DIM], help[self->entries[self->list.cursor].kind]);
}

void room_menu_open(struct app *app, struct membership *membership)
{
    static const struct screen_kind kind = {.key = key, .draw = draw};
    struct room_menu *self = app_open(app, &kind, sizeof *self);
    self->membership = membership;
    self->list = (struct list){.describe = describe, .owner = self};
}
