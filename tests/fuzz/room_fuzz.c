/* A real room and two real clients, of which the second's bytes are tampered with in both
 * directions. Nothing may crash, the first must not notice, and what the second shows is harmless.
 *
 * The input is a list of edits, each of a byte that says what to do, a byte of length, and that
 * many bytes. Edits to real messages reach far deeper than random bytes would.
 *
 * Building tracks would take most of each run, so they are cached. That hides a track's use after
 * it is freed, so a few runs go without the cache. */
#include <string.h>

#include "driftty/room/server.h"
#include "driftty/store/track_file.h"
#include "fuzz/fuzz.h"
#include "room/protocol.h"

/* The run script compiles the game's NAME as real_NAME, so that its callers get the one below. */
#define WRAP(name) __typeof__(name) real_##name

WRAP(ballot_draw);
WRAP(track_file_load_bytes);
WRAP(track_free);

enum edit_kind { EDIT_WAIT, EDIT_FLIP, EDIT_MESSAGE, EDIT_REPLACE, EDIT_KINDS };
enum { EDIT_DOWNWARD = EDIT_KINDS, MOST_ROUNDS = 60 };
enum { CACHE_ENTRIES = 256, UNCACHED_EVERY = 101, DRAWN_EVERY = 4 };

struct edit {
    enum edit_kind kind;
    bool downward; /* from the room to the client */
    int number;
    const uint8_t *bytes;
    size_t size;
};

struct player {
    struct room_client *client;
    struct room_peer *peer;
    bool lost;
};

/* A track by its text, or else a ballot by all that it was drawn from. */
struct cache_entry {
    struct buffer key;
    struct track track;
    struct ballot ballot;
    struct rng rng; /* after the draw */
};

static struct cache_entry cache[CACHE_ENTRIES];
static int cache_count;
static bool caching;

/* A new entry has no key yet. Null if this run has no cache, or it is full. */
static struct cache_entry *find_entry(const struct buffer *key)
{
    for (int i = 0; caching && i < cache_count; i++)
        if (fuzz_same(&cache[i].key, key))
            return &cache[i];
    return caching && cache_count < CACHE_ENTRIES ? &cache[cache_count] : NULL;
}

static void keep_entry(const struct buffer *key)
{
    buffer_add(&cache[cache_count++].key, key->data, key->size);
}

static void clear_cache(void)
{
    while (cache_count > 0) {
        struct cache_entry *entry = &cache[--cache_count];
        buffer_free(&entry->key);
        real_track_free(&entry->track);
        ballot_free(&entry->ballot);
    }
}

bool track_file_load_bytes(const char *file, const void *bytes, size_t size, struct track *track,
                           struct warnings *warnings, struct error *error)
{
    const struct buffer key = {.data = (char *)bytes, .size = size};
    struct cache_entry *entry = find_entry(&key);
    if (entry && entry->key.data) {
        *track = entry->track;
        return true;
    }
    const bool loaded = real_track_file_load_bytes(file, bytes, size, track, warnings, error);
    if (entry && loaded) {
        entry->track = *track;
        keep_entry(&key);
    }
    return loaded;
}

void track_free(struct track *track)
{
    for (int i = 0; i < cache_count; i++)
        if (track->walls && track->walls == cache[i].track.walls)
            *track = (struct track){0};
    real_track_free(track);
}

void ballot_draw(struct ballot *ballot, const struct offer *terms, bool again, struct rng *rng)
{
    struct buffer key = {0};
    struct offer written = *terms;
    wire_proposal(MESSAGE_TO(&key), &written);
    buffer_add_char(&key, (char)again);
    buffer_add(&key, rng, sizeof *rng);
    struct cache_entry *entry = find_entry(&key);
    if (!entry) {
        real_ballot_draw(ballot, terms, again, rng);
    } else {
        if (!entry->key.data) {
            keep_entry(&key);
            entry->rng = *rng;
            real_ballot_draw(&entry->ballot, terms, again, &entry->rng);
        }
        *rng = entry->rng;
        ballot->count = entry->ballot.count;
        for (int i = 0; i < ballot->count; i++) {
            const struct offer *offer = &entry->ballot.offers[i];
            ballot->offers[i].setup = offer->setup;
            buffer_add(&ballot->offers[i].text, offer->text.data, offer->text.size);
        }
    }
    buffer_free(&key);
}

static void tamper(struct buffer *bytes, const struct edit *edit)
{
    if (edit->kind == EDIT_REPLACE) {
        buffer_clear(bytes);
        buffer_add(bytes, edit->bytes, edit->size);
    } else if (edit->kind == EDIT_MESSAGE) {
        struct message *message = MESSAGE_TO(bytes);
        message_begin(message, (enum message_kind)(edit->number % MESSAGE_KINDS));
        buffer_add(bytes, edit->bytes, edit->size);
        message_end(message);
    }
    for (size_t i = 0; edit->kind == EDIT_FLIP && bytes->size > 0 && i + 2 < edit->size; i += 3) {
        const size_t at = ((size_t)edit->bytes[i] << 8 | edit->bytes[i + 1]) % bytes->size;
        bytes->data[at] = (char)(bytes->data[at] ^ edit->bytes[i + 2]);
    }
}

/* What a player might do in the lobby, so that those messages are there to be tampered with. The
 * other player joins in a vote to end the race, so that races end too. */
static void act(struct room_client *client, struct room_client *other, const struct edit *edit)
{
    const struct lobby *lobby = room_client_lobby(client);
    if (!lobby || edit->kind > EDIT_FLIP || edit->size % 3 == 0)
        return;
    const int pick = edit->bytes[edit->size - 1];
    struct member_request request = {(enum member_request_kind)(pick % REQUEST_KINDS),
                                     (enum vote_kind)(pick / REQUEST_KINDS % VOTE_KINDS),
                                     edit->number % 2, "Zoe"};
    if (request.vote == VOTE_REMOVE)
        request.value = lobby->members[edit->number % lobby->member_count].id;
    struct race_setup setup = room_client_state(client)->ballot[pick % lobby->choice_count].setup;
    setup.plan.rules.mode = (enum mode)(edit->number % MODES);
    if (request.kind == REQUEST_VOTE && request.vote == VOTE_END_RACE && room_client_lobby(other))
        room_client_request(other, request);
    if (request.kind == REQUEST_RENAME)
        room_client_say(client, "hello");
    if (edit->size % 3 == 1)
        room_client_request(client, request);
    else
        room_client_propose(client, &setup,
                            &room_client_state(client)->ballot[pick % lobby->choice_count].track,
                            pick % 2);
}

static void exchange(struct room *room, struct player *player, const struct edit *edit, double now)
{
    struct buffer *up = room_client_output(player->client), down = {0};
    if (edit && !edit->downward)
        tamper(up, edit);
    room_receive(room, player->peer, up->data, up->size, now);
    buffer_clear(up);
    room_output(room, player->peer, now, &down);
    if (edit && edit->downward)
        tamper(&down, edit);
    room_client_receive(player->client, down.data, down.size);
    buffer_free(&down);

    struct error error = {{0}};
    if (!player->lost && !room_client_update(player->client, now, &error)) {
        player->lost = true;
        FUZZ_REQUIRE(error.text[0]);
        fuzz_require_harmless(error.text);
        room_client_abandon(player->client);
    }
    while (room_client_step_is_due(player->client, now))
        room_client_step(player->client, &(struct command){.steer = 9, .throttle = 200}, now);
}

static void look_at(struct room_client *client, uint64_t seed)
{
    const struct lobby *lobby = room_client_lobby(client);
    for (int i = 0; lobby && i < lobby->member_count; i++)
        fuzz_require_harmless(lobby->members[i].name);
    for (int i = 0; lobby && i < lobby->choice_count; i++)
        fuzz_require_harmless(race_setup_caption(&room_client_state(client)->ballot[i].setup,
                                                 &room_client_state(client)->ballot[i].track)
                                  .text);
    for (int i = 0; i < ROOM_CHAT_LINES; i++) {
        fuzz_require_harmless(room_client_state(client)->chat.lines[i].text);
        fuzz_require_harmless(room_client_state(client)->notices.lines[i].text);
    }
    fuzz_require_harmless(room_client_state(client)->question);
    const struct room_race *race = room_client_race(client);
    if (!race || seed % DRAWN_EVERY != 0)
        return;
    struct view *view = view_new(&race->session.track, seed);
    const struct view_scene scene = {.world = &race->shown, .roster = &race->session.race->roster};
    fuzz_draw(view, scene, seed);
    view_free(view);
}

static void read_as_list(const uint8_t *data, size_t size)
{
    static struct room_list list;
    list.count = list.warnings.count = 0;
    struct inbox answer = {0};
    greeting_write(&answer.bytes, GREETING_ANSWER, "");
    inbox_add(&answer, data, size);
    wire_read_list(&answer, &list, NULL);
    for (int i = 0; i < list.count; i++)
        fuzz_require_harmless(list.rooms[i].name);
    for (int i = 0; i < int_min(list.warnings.count, WARNINGS_KEPT); i++)
        fuzz_require_harmless(list.warnings.kept[i].text);
    buffer_free(&answer.bytes);
}

static struct player connect_player(struct room *room, const char *name, int terms)
{
    const struct settings settings = settings_default();
    struct join_request request = {ROOM_DEFAULT_NAME, .always_ready = true,
                                   .setup = race_setup_make(&settings, 1)};
    memcpy(request.name, name, strlen(name));
    request.token = (uint64_t)name[0];
    request.setup.bubble.width = request.setup.bubble.height = BUBBLE_MIN_SIDE;
    request.setup.plan.rules.seed = 1;
    request.setup.plan.rules.cars = 3;
    request.setup.plan.rules.items = true;
    request.setup.plan.rules.mode = (enum mode)(terms % MODES);
    return (struct player){room_client_new(&request, 0), room_connect(room, 0), false};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    caching = fuzz_seed(data, size) % UNCACHED_EVERY != 0;
    if (cache_count == CACHE_ENTRIES)
        clear_cache();
    read_as_list(data, size);
    const uint8_t *at = data, *end = data + size;
    const int terms = size > 0 ? *at++ : 0;
    struct room *room = room_new(1);
    struct buffer standings = {0};
    buffer_add(&standings, at, (size_t)(end - at));
    room_load_standings(room, &standings);
    buffer_free(&standings);
    struct player tampered = connect_player(room, "Eve", terms);
    struct player honest = connect_player(room, "Ann", terms);
    double now = 0;
    for (int round = 0; round < MOST_ROUNDS && end - at >= 2; round++) {
        const struct edit edit = {(enum edit_kind)(at[0] % EDIT_KINDS), at[0] & EDIT_DOWNWARD,
                                  at[0] / (2 * EDIT_DOWNWARD), at + 2,
                                  (size_t)int_min(at[1], (int)(end - at) - 2)};
        at = edit.bytes + edit.size;
        now += edit.kind == EDIT_WAIT ? edit.number * 0.03 : 0.04;
        act(tampered.client, honest.client, &edit);
        exchange(room, &tampered, &edit, now);
        exchange(room, &honest, NULL, now);
        room_update(room, now);
        FUZZ_REQUIRE(!honest.lost);
    }
    look_at(tampered.client, fuzz_seed(data, size));
    room_client_free(tampered.client);
    room_client_free(honest.client);
    room_free(room);
    return 0;
}
