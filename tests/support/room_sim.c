#include "support/room_sim.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/hash.h"
#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "support/tracks.h"

#define STEP_S (1.0 / 240)
#define ROAD_MPS 24.0
#define CHAOS_RACE_LIMIT_S 200.0

enum { SOCKET_BYTES = 32 * 1024, CHAOS_PLAYERS = 6, CHAOS_NAMES = 40 };

struct join_request room_sim_request(const char *name)
{
    struct settings settings = settings_default();
    text_copy(settings.game.seed, sizeof settings.game.seed, "1");
    settings.game.width = settings.game.height = BUBBLE_MIN_SIDE;
    settings.game.laps = 1;
    settings.game.cars = 3;
    struct join_request request = {ROOM_DEFAULT_NAME, .setup = race_setup_make(&settings, 1)};
    text_copy(request.name, sizeof request.name, name);
    return request;
}

struct room_sim *room_sim_new(uint64_t seed)
{
    struct room_sim *sim = MEMORY_NEW(struct room_sim, 1);
    sim->room = room_new(seed);
    sim->rng = rng_make(seed, 0);
    sim->now = 1;
    return sim;
}

void room_sim_leave(struct room_sim *sim, struct sim_player *player)
{
    if (player->peer)
        room_disconnect(sim->room, player->peer, sim->now);
    if (player->client)
        room_client_free(player->client);
    link_free(&player->up);
    link_free(&player->down);
    *player = (struct sim_player){0};
}

void room_sim_free(struct room_sim *sim)
{
    for (int i = 0; i < SIM_PLAYERS; i++)
        room_sim_leave(sim, &sim->players[i]);
    room_free(sim->room);
    free(sim);
}

struct sim_player *room_sim_connect(struct room_sim *sim, const struct join_request *request)
{
    struct sim_player *player = sim->players;
    while (player->client)
        player++;
    struct join_request own = *request;
    if (!own.token) {
        own.token = HASH_START;
        hash_bytes(&own.token, own.name, strlen(own.name));
    }
    player->client = room_client_new(&own, sim->now);
    player->peer = room_connect(sim->room, sim->now);
    return player;
}

struct sim_player *room_sim_join(struct room_sim *sim, const struct join_request *request)
{
    struct sim_player *player = room_sim_connect(sim, request);
    while (!room_client_lobby(player->client) && !player->lost.text[0])
        room_sim_run(sim, STEP_S);
    return player;
}

void room_sim_ready(const struct sim_player *player)
{
    struct member_choices choices = room_client_state(player->client)->self->choices;
    choices.ready = true;
    room_client_choose(player->client, choices);
}

static void send_over(struct room_sim *sim, const struct sim_player *player, struct link *link,
                      struct buffer *bytes)
{
    if (bytes->size == 0)
        return;
    link->delay = player->round_trip / 2 + rng_between(&sim->rng, 0, player->jitter);
    link_send(link, sim->now, bytes->data, bytes->size);
    buffer_clear(bytes);
}

/* In order, as TCP delivers. Null when no more has arrived. */
static const struct packet *arrive(const struct room_sim *sim, const struct sim_player *player,
                                   struct link *link)
{
    const bool arrived = sim->now >= player->stalled_until && link_next_arrival(link) <= sim->now;
    return arrived ? &link->packets[link->delivered++] : NULL;
}

static void check_end(struct room_sim *sim, const struct room_race *race)
{
    const uint64_t hash = world_hash(&race->session.race->world);
    sim->ends_seen++;
    sim->ends_differing += (race->number == sim->last_number && hash != sim->last_hash) ||
                           !replay_verify(race->session.replay, NULL);
    sim->last_number = race->number;
    sim->last_hash = hash;
}

static struct command drive(const struct sim_player *player, const struct room_race *race)
{
    if (player->drive)
        return player->drive(player->owner, race);
    if (race->session.track.source.kind == TRACK_ARENA)
        return (struct command){.steer = 1, .throttle = COMMAND_FULL_PEDAL, .buttons = COMMAND_USE};
    return tracks_follow_road(&race->predicted, race->car, ROAD_MPS);
}

static void run_client(struct room_sim *sim, struct sim_player *player)
{
    struct room_client *client = player->client;
    for (const struct packet *packet; (packet = arrive(sim, player, &player->down));)
        room_client_receive(client, player->down.bytes.data + packet->offset, packet->size);
    const int ended = room_client_state(client)->races_ended;
    if (!room_client_update(client, sim->now, &player->lost))
        return;
    const struct room_race *race = room_client_race(client);
    if (room_client_state(client)->races_ended > ended)
        check_end(sim, race);
    while (room_client_step_is_due(client, sim->now)) {
        const bool drives = !player->away && race->car != NO_CAR;
        const struct command command = drives ? drive(player, race) : (struct command){0};
        room_client_step(client, drives ? &command : NULL, sim->now);
        if (player->stepped)
            player->stepped(player->owner, race);
    }
    send_over(sim, player, &player->up, room_client_output(client));
}

static bool has_space(const struct link *link)
{
    return link->delivered == link->count ||
           link->bytes.size - link->packets[link->delivered].offset < SOCKET_BYTES;
}

static void serve(struct room_sim *sim)
{
    struct sim_player *const end = sim->players + SIM_PLAYERS;
    for (struct sim_player *player = sim->players; player < end; player++)
        for (const struct packet *packet;
             player->peer && (packet = arrive(sim, player, &player->up));)
            room_receive(sim->room, player->peer, player->up.bytes.data + packet->offset,
                         packet->size, sim->now);
    sim->room_due = room_update(sim->room, sim->now);
    struct buffer out = {0};
    for (struct sim_player *player = sim->players; player < end; player++) {
        if (player->peer && has_space(&player->down))
            room_output(sim->room, player->peer, sim->now, &out);
        send_over(sim, player, &player->down, &out);
        if (player->peer && room_peer_is_dropped(player->peer)) {
            room_disconnect(sim->room, player->peer, sim->now);
            player->peer = NULL;
        }
    }
    buffer_free(&out);
}

/* As the real server does, it reads only once a batch during a race. */
void room_sim_run(struct room_sim *sim, double seconds)
{
    for (int steps = int_round(seconds / STEP_S); steps > 0; steps--) {
        sim->now += STEP_S;
        if (room_lobby(sim->room)->phase != ROOM_RACING || sim->now >= sim->room_due)
            serve(sim);
        for (struct sim_player *player = sim->players; player < sim->players + SIM_PLAYERS;
             player++)
            if (player->client && !player->lost.text[0] && sim->now >= player->frozen_until)
                run_client(sim, player);
    }
}

bool room_sim_run_until(struct room_sim *sim, enum room_phase phase, double seconds)
{
    const double end = sim->now + seconds;
    while (room_lobby(sim->room)->phase != phase && sim->now < end)
        room_sim_run(sim, STEP_S);
    return room_lobby(sim->room)->phase == phase;
}

static void join_at_random(struct room_sim *sim, struct join_request request,
                           struct sim_tally *tally)
{
    const int person = rng_below(&sim->rng, rng_chance(&sim->rng, 0.5) ? 3 : CHAOS_NAMES);
    snprintf(request.name, sizeof request.name, "Driver-%d", person);
    request.token = (uint64_t)rng_below(&sim->rng, 2) * (uint64_t)(tally->joins + 1);
    request.visitor = person == 0 ? 7 : 0;
    request.proposes = rng_chance(&sim->rng, 0.1);
    request.scripted = rng_chance(&sim->rng, 0.1);
    request.car = (enum car_kind)rng_below(&sim->rng, CAR_MODELS);
    request.watching = rng_chance(&sim->rng, 0.25);
    struct sim_player *player = room_sim_connect(sim, &request);
    player->round_trip = rng_between(&sim->rng, 0, 0.3);
    player->jitter = rng_between(&sim->rng, 0, 0.1);
    tally->joins++;
}

static void choose_at_random(struct room_sim *sim, const struct sim_player *player)
{
    struct member_choices choices;
    choices.presence = (enum presence)rng_below(&sim->rng, PRESENCES);
    choices.car = (enum car_kind)rng_below(&sim->rng, CAR_MODELS);
    choices.ready = rng_chance(&sim->rng, 0.8);
    /* A short track is on offer first, and the others take much longer to race. */
    choices.vote = rng_chance(&sim->rng, 0.9) ? 0 : rng_below(&sim->rng, ROOM_MOST_CHOICES);
    room_client_choose(player->client, choices);
    if (room_client_lobby(player->client))
        room_client_say(player->client, "again?");
}

static void propose_at_random(struct room_sim *sim, struct room_client *client,
                              struct race_setup setup)
{
    setup.plan.rules.seed = (uint64_t)rng_below(&sim->rng, 100);
    setup.plan.rules.cars = 1 + rng_below(&sim->rng, 3);
    setup.plan.rules.mode = (enum mode)rng_below(&sim->rng, MODES);
    if (modes[setup.plan.rules.mode].has_hunters) /* which can last half an hour */
        setup.plan.rules.mode = MODE_RACE;
    rules_set_car(&setup.plan.rules, (enum car_kind)rng_below(&sim->rng, CAR_MODELS));
    room_client_propose(client, &setup, NULL, rng_chance(&sim->rng, 0.5));
}

/* The first player, who must see every race, is never voted against. */
static void request_at_random(struct room_sim *sim, struct room_client *client,
                              struct sim_tally *tally)
{
    const struct lobby *lobby = room_client_lobby(client);
    struct member_request request = {.kind = REQUEST_VOTE};
    if (rng_chance(&sim->rng, 0.4))
        request.kind = (enum member_request_kind)rng_below(&sim->rng, REQUEST_KINDS);
    if (room_client_state(client)->question[0])
        request.kind = REQUEST_ANSWER;
    request.vote = VOTE_REMOVE;
    if (rng_chance(&sim->rng, 0.2))
        request.vote = (enum vote_kind)rng_below(&sim->rng, VOTE_KINDS);
    request.value = rng_chance(&sim->rng, 0.7);
    if (request.kind == REQUEST_VOTE && request.vote == VOTE_REMOVE)
        request.value = lobby->member_count > 1 ? lobby->members[1].id : 0;
    snprintf(request.name, NAME_SIZE, "Driver-%d", rng_below(&sim->rng, CHAOS_NAMES));
    room_client_request(client, request);
    tally->votes += request.kind == REQUEST_VOTE;
    tally->renames += request.kind == REQUEST_RENAME;
    tally->answers += request.kind == REQUEST_ANSWER && room_client_state(client)->question[0];
}

static bool has_name_twice(const struct lobby *lobby)
{
    bool twice = false;
    for (int i = 0; i < lobby->member_count; i++)
        twice |= lobby_find(lobby, lobby->members[i].name) != &lobby->members[i];
    for (int row = 0; row < lobby->standing_count; row++)
        twice |=
            standings_find(lobby, lobby->standings[row].name, lobby->standings[row].rival) != row;
    return twice;
}

static void disturb(struct room_sim *sim, const struct join_request *request,
                    struct sim_tally *tally)
{
    struct sim_player *player = &sim->players[1 + rng_below(&sim->rng, CHAOS_PLAYERS - 1)];
    const double seconds = rng_between(&sim->rng, 0, rng_chance(&sim->rng, 0.1) ? 20 : 3);
    const int what = rng_below(&sim->rng, 14);
    if (!player->client) {
        join_at_random(sim, *request, tally);
    } else if (player->lost.text[0] || what < 2) {
        const char *lost = player->lost.text;
        tally->lost += lost[0] && !strstr(lost, "new login") && !strstr(lost, "its limit") &&
                       !strstr(lost, "voted to remove");
        tally->removals += strstr(lost, "remove you for") != NULL;
        tally->drops++;
        room_sim_leave(sim, player);
    } else if (what < 4) {
        *(what == 2 ? &player->stalled_until : &player->frozen_until) = sim->now + seconds;
        tally->stalls++;
    } else if (what == 4) {
        player->away = !player->away;
    } else if (what > 8 && room_client_lobby(player->client)) {
        request_at_random(sim, player->client, tally);
    } else if (what > 6 && room_client_lobby(player->client)) {
        propose_at_random(sim, player->client, request->setup);
        tally->proposals++;
    } else {
        choose_at_random(sim, player);
    }
}

void room_sim_chaos(enum mode mode, uint64_t seed, int races, double every, struct sim_tally *tally)
{
    struct room_sim *sim = room_sim_new(seed);
    struct join_request request = room_sim_request("First");
    request.setup.plan.rules.mode = mode;
    request.setup.plan.rules.items = true;
    request.setup.plan.rules.seed = seed;
    request.always_ready = true;
    struct sim_player *first = room_sim_join(sim, &request);
    request.always_ready = false;
    const struct lobby *lobby = room_lobby(sim->room);
    /* The autopilot can last half an hour in a pursuit. */
    const double limit =
        races * CHAOS_RACE_LIMIT_S + (modes[mode].has_hunters ? PURSUIT_LIMIT_S : 0);
    while (lobby->races < races && sim->now < limit) {
        disturb(sim, &request, tally);
        room_sim_run(sim, every);
        tally->names_twice += has_name_twice(lobby);
    }
    room_sim_run(sim, 1);
    tally->races += lobby->races;
    tally->stuck += room_client_state(first->client)->races_ended < races;
    tally->ends_seen += sim->ends_seen;
    tally->ends_differing += sim->ends_differing;
    for (int i = 0; i < SIM_PLAYERS; i++)
        room_sim_leave(sim, &sim->players[i]);
    room_sim_run(sim, 11);
    tally->stuck += !room_is_over(sim->room, sim->now);
    room_sim_free(sim);
}
