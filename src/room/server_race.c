#include "room/room.h"

#include <string.h>

/* Time lost to a longer gap is skipped, not simulated. */
#define LONGEST_GAP_S 1.0

enum { LOG_LIMIT_BYTES = 8 << 20, LOG_READ_BYTES = 16 << 10 };
/* Once the players are done for this long, nobody waits for the rivals in real time. */
enum { FINISH_SHOWN_TICKS = 3 * TICKS_PER_SECOND };

void server_race_free(struct server_race *race)
{
    race_session_free(&race->session);
    buffer_free(&race->offer.text);
    buffer_free(&race->log);
}

bool server_race_start(struct server_race *race, const struct offer *offer,
                       const struct entrants *entrants, double now)
{
    server_race_free(race);
    *race = (struct server_race){
        .number = race->number + 1, .offer = *offer, .entrants = *entrants, .began = now};
    race->offer.text = (struct buffer){0};
    buffer_add(&race->offer.text, offer->text.data, offer->text.size);
    return offer_start(offer, entrants, &race->session, NULL);
}

static int tick_of(const struct server_race *race)
{
    return race->session.race->world.tick;
}

void server_race_input(struct server_race *race, int car, const struct input *input)
{
    struct remote_driver *driver = &race->drivers[car];
    const int now = tick_of(race);
    if (input->first + input->count > now + STEPS_KEPT)
        return;
    driver->held_until = input->count ? input->first + input->count + STEPS_HELD
                                      : int_min(driver->held_until, input->first);
    for (int i = 0; i < input->count; i++) {
        const int tick = input->first + i;
        if (tick >= now) {
            command_queue_set(&driver->queue, tick, input->commands[i]);
        } else if (tick >= now - STEPS_HELD) {
            driver->held = input->commands[i];
            driver->late_presses |= driver->held.buttons & STEPS_PRESSES;
            driver->driving = true;
        }
    }
}

void server_race_stop(struct server_race *race)
{
    race->end = (struct race_end){.tick = tick_of(race) + 1, .fixed = true};
}

static struct command next_command(struct remote_driver *driver, int tick)
{
    const struct command *queued = command_queue_at(&driver->queue, tick);
    if (queued)
        driver->held = *queued;
    driver->driving = queued || (driver->driving && tick < driver->held_until);
    struct command command = driver->held;
    command.buttons |= driver->late_presses;
    driver->late_presses = 0;
    driver->held.buttons &= (uint8_t)~STEPS_PRESSES;
    return command;
}

static void take_step(struct server_race *server, struct message *message)
{
    struct race *race = server->session.race;
    struct command players[ROOM_DRIVERS], before[WORLD_CARS];
    memcpy(before, race->commands, sizeof before);
    struct step step = {.players = server->entrants.count,
                        .cars = race->world.car_count,
                        .before = before,
                        .commands = race->commands};
    for (int car = 0; car < server->entrants.count; car++) {
        players[car] = next_command(&server->drivers[car], race->world.tick);
        const bool autopilot = !server->drivers[car].driving;
        step.autopilot_changes |= (autopilot != race->autopilot[car]) << car;
        race->autopilot[car] = autopilot;
    }
    race_step(race, players);
    race_end_update(&server->end, &race->world);
    server->players_done_ticks += race_players_done(race);
    server->over = race->world.over || race->world.tick == server->end.tick ||
                   race->world.tick == STEPS_LONGEST_RACE || server->log.size > LOG_LIMIT_BYTES;
    step.last = server->over || race->world.tick % STEPS_BATCH == 0;
    wire_step(message, &step);
}

static void step_batch(struct server_race *race)
{
    struct message *message = MESSAGE_TO(&race->log);
    message_begin(message, MESSAGE_STEPS);
    do
        take_step(race, message);
    while (!race->over && tick_of(race) % STEPS_BATCH != 0);
    message_end(message);
    if (race->over || tick_of(race) % TICKS_PER_SECOND == 0) {
        uint64_t hash = world_hash(&race->session.race->world);
        wire_hash(MESSAGE_TO(&race->log), race->over ? MESSAGE_END : MESSAGE_HASH, &hash);
    }
}

double server_race_deadline(const struct server_race *race)
{
    return race->began + (tick_of(race) + STEPS_BATCH) * TICK_S;
}

void server_race_update(struct server_race *race, double now)
{
    const double late = now - server_race_deadline(race);
    if (late > LONGEST_GAP_S)
        race->began += late;
    while (!race->over &&
           (now >= server_race_deadline(race) || race->players_done_ticks >= FINISH_SHOWN_TICKS))
        step_batch(race);
}

void server_race_read_log(const struct server_race *race, size_t *position, struct buffer *out)
{
    const size_t start = *position;
    while (*position < race->log.size && *position - start < LOG_READ_BYTES)
        *position += message_size(race->log.data + *position);
    buffer_add(out, buffer_text(&race->log) + start, *position - start);
}
