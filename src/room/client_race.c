#include "room/client_state.h"

#include <string.h>

#include "driftty/game/car.h"

/* The prediction's pace changes by at most this fraction, so that nobody notices. */
#define SLEW_FRACTION 0.05
/* Beyond these it jumps instead. */
#define JUMP_FORWARD_TICKS 12.0
#define JUMP_BACK_TICKS 100.0
#define MARGIN_TICKS 2.0

/* Of eight samples, the two latest are taken for stalls that are not worth leading by. */
enum { SAMPLE_RANK_IN_EIGHT = 5 };

/* What is left of a correction after a step: half is gone in 70 ms. */
#define CORRECTION_KEPT_FRACTION 0.92
/* A car that is further out, as after a rescue, is simply moved. */
#define CORRECTION_RANGE_M 12.0

/* An event from further past the picture than this is too old to show. */
enum { STALE_EVENT_TICKS = TICKS_PER_SECOND / 4 };
/* A predicted event that is not confirmed within this never happened. */
enum { EVENT_CONFIRMED_WITHIN_TICKS = TICKS_PER_SECOND / 2 };

/* What a driver must hear at once. The rest carry times, scores and verdicts, or happen to others,
 * and wait to be confirmed. */
static bool is_predicted(const struct client_race *self, const struct event *event)
{
    static const bool kinds[EVENT_KINDS] = {
        [EVENT_WALL_HIT] = true,    [EVENT_CAR_HIT] = true,     [EVENT_RESCUE] = true,
        [EVENT_PICK_UP] = true,     [EVENT_ITEM_USED] = true,   [EVENT_SHOT_FIRED] = true,
        [EVENT_BOOST_READY] = true, [EVENT_BOOST_FIRED] = true, [EVENT_CHAIN_UP] = true,
    };
    return event->kind == EVENT_COUNTDOWN || (kinds[event->kind] && event->car == self->race.car);
}

static void give(struct client_race *self, const struct event *event, int tick)
{
    const struct room_race *race = &self->race;
    if (!race->catching_up && tick <= race->predicted.tick + STALE_EVENT_TICKS)
        events_add(&self->waiting, event->kind, event->car, event->at, event->value);
}

/* A rollback may move an event to another tick, so events are told apart by counting them: the
 * third wall hit is given out once, whichever run of the race meets it first. */
static void count_event(struct client_race *self, int *counts, const struct event *event, int tick)
{
    if (++counts[event->kind] <= self->given_counts[event->kind])
        return;
    self->given_counts[event->kind]++;
    self->given_at[event->kind] = tick;
    give(self, event, tick);
}

/* Call after each step of the confirmed race. */
static void prediction_confirm(struct client_race *self)
{
    const struct race *confirmed = self->race.session.race;
    const int tick = confirmed->world.tick;
    for (int kind = 0; kind < EVENT_KINDS; kind++)
        if (tick > self->given_at[kind] + EVENT_CONFIRMED_WITHIN_TICKS)
            self->given_counts[kind] = self->confirmed_counts[kind];
    for (int i = 0; i < confirmed->events.count; i++) {
        const struct event *event = &confirmed->events.list[i];
        if (is_predicted(self, event))
            count_event(self, self->confirmed_counts, event, tick);
        else
            give(self, event, tick);
    }
}

/* A command's steer is a rate, so to repeat it would wind the wheel to its lock. */
static struct command guess_command(const struct car *confirmed, const struct car *predicted)
{
    struct command command = confirmed->command;
    command.buttons &= (uint8_t)~STEPS_PRESSES;
    if (command.steer)
        command.steer = car_steer_to_wheel(predicted, confirmed->wheel, 1);
    return command;
}

static void predict_step(struct client_race *self)
{
    struct room_race *race = &self->race;
    struct world *world = &race->predicted;
    struct command commands[WORLD_CARS];
    for (int car = 0; car < world->car_count; car++)
        commands[car] = guess_command(&race->session.race->world.cars[car], &world->cars[car]);
    const struct command *own = command_queue_at(&self->own, world->tick);
    if (own)
        commands[race->car] = *own;
    struct events events;
    world_step(world, commands, &events);
    for (int i = 0; i < events.count; i++)
        if (is_predicted(self, &events.list[i]))
            count_event(self, self->predicted_counts, &events.list[i], world->tick);
}

static void show(struct client_race *self)
{
    struct world *shown = &self->race.shown;
    *shown = self->race.predicted;
    for (int car = 0; car < shown->car_count; car++) {
        const struct correction *correction = &self->corrections[car];
        shown->bodies[car].position = vec_add(shown->bodies[car].position, correction->position);
        car_face(&shown->cars[car], shown->cars[car].heading + correction->heading);
    }
}

/* Keeps the car where it was last shown. */
static struct correction correction_of(const struct room_race *race, int car)
{
    const struct world *shown = &race->shown, *predicted = &race->predicted;
    const vec2 position = vec_sub(shown->bodies[car].position, predicted->bodies[car].position);
    if (shown->tick != predicted->tick || !world_has(shown, car) ||
        vec_length(position) > CORRECTION_RANGE_M)
        return (struct correction){0};
    return (struct correction){position,
                               trig_wrap(shown->cars[car].heading - predicted->cars[car].heading)};
}

/* Call after the last of a run of confirmed steps. */
static void prediction_roll_back(struct client_race *self)
{
    struct room_race *race = &self->race;
    const int tick = race->session.finished ? 0 : race->predicted.tick;
    race->predicted = race->session.race->world;
    memcpy(self->predicted_counts, self->confirmed_counts, sizeof self->predicted_counts);
    while (race->predicted.tick < tick)
        predict_step(self);
    for (int car = 0; car < race->predicted.car_count; car++)
        self->corrections[car] = correction_of(race, car);
    show(self);
}

/* One more step, unless the race is finished. `command` is null when the own car is not driven. */
static void prediction_step(struct client_race *self, const struct command *command)
{
    struct room_race *race = &self->race;
    if (command)
        command_queue_set(&self->own, race->predicted.tick, *command);
    if (!race->session.finished)
        predict_step(self);
    for (int car = 0; car < race->predicted.car_count; car++) {
        struct correction *correction = &self->corrections[car];
        correction->position = vec_scale(correction->position, CORRECTION_KEPT_FRACTION);
        correction->heading *= CORRECTION_KEPT_FRACTION;
    }
    show(self);
    race->events = self->waiting;
    self->waiting.count = 0;
}

bool client_race_is_running(const struct client_race *self)
{
    return self->race.number > 0 && !self->race.session.finished;
}

/* Grids change from round to round, so all that each driver has so far goes in the first. */
static void carry_cup_points(struct race_session *session, const struct lobby *lobby)
{
    const struct race *race = session->race;
    session->cup = (struct cup){.rounds = session->setup.round, .cars = race->plan.rules.cars};
    for (int car = 0; car < session->cup.cars; car++) {
        const int row =
            standings_find(lobby, race->roster.names[car], car >= race->plan.rules.players);
        session->cup.points[0][car] = row < 0 ? 0 : lobby->standings[row].cup_points;
    }
}

bool client_race_start(struct client_race *self, struct message *message, const struct lobby *lobby,
                       struct error *error)
{
    struct room_race *race = &self->race;
    struct race_start start = {0};
    wire_race_start(message, &start);
    const bool car_given_back =
        start.number == race->number && race->car == NO_CAR && start.car != NO_CAR;
    bits_require(&message->bits, start.number > race->number || car_given_back);
    const bool started =
        !message->bits.failed && offer_start(&start.offer, &start.entrants, &race->session, error);
    buffer_free(&start.offer.text);
    if (!started)
        return message->bits.failed;
    *self = (struct client_race){
        .race = {start.number, race->session, start.car, .catching_up = start.tick > 0},
        .caught_up_at = start.tick,
        .confirmed_more = true,
    };
    race->session.seating = (struct seating){start.car != NO_CAR, {int_max(start.car, 0)}};
    race_session_record(&race->session);
    carry_cup_points(&race->session, lobby);
    prediction_roll_back(self);
    return true;
}

static bool is_driving(const struct room_race *race)
{
    const struct world *world = &race->session.race->world;
    return race->car != NO_CAR && (modes[world->rules.mode].has_hunters ||
                                   world->progress[race->car].car_state == CAR_RACING);
}

/* Returns whether the message has another. */
static bool take_step(struct client_race *self, struct message *message)
{
    struct room_race *shared = &self->race;
    struct race *race = shared->session.race;
    struct step step = {.players = race->plan.rules.players,
                        .cars = race->world.car_count,
                        .before = race->commands,
                        .commands = race->commands};
    wire_step(message, &step);
    bits_require(&message->bits, !race->world.over && race->world.tick < STEPS_LONGEST_RACE);
    if (message->bits.failed)
        return false;
    for (int car = 0; car < step.players; car++)
        race->autopilot[car] ^= step.autopilot_changes >> car & 1;
    race->assisted |= shared->car != NO_CAR && race->autopilot[shared->car] &&
                      race->world.tick >= COUNTDOWN_TICKS &&
                      race->world.progress[shared->car].car_state == CAR_RACING;
    world_step(&race->world, race->commands, &race->events);
    recording_add(shared->session.recording);
    if (shared->car != NO_CAR && shared->session.track.gate_count > 0)
        splits_update(&shared->session.splits[0], &race->world, shared->car);
    race_end_update(&self->end, &race->world);
    shared->ends_at = self->end.tick;
    shared->has_winner = self->end.fixed;
    prediction_confirm(self);
    self->confirmed_more = true;
    return !step.last;
}

static void add_sample(struct client_race *self, double offset)
{
    self->samples[self->sample_count++ % CLOCK_SAMPLES] = offset;
    const int count = int_min(self->sample_count, CLOCK_SAMPLES);
    for (int i = 0; i < count; i++) {
        int rank = 0;
        for (int j = 0; j < count; j++)
            rank += self->samples[j] < self->samples[i] ||
                    (self->samples[j] == self->samples[i] && j < i);
        if (rank == count * SAMPLE_RANK_IN_EIGHT / CLOCK_SAMPLES)
            self->wanted_offset = self->samples[i] + MARGIN_TICKS;
    }
    const double change = self->wanted_offset - self->offset;
    if (self->sample_count == 1 || change > JUMP_FORWARD_TICKS || change < -JUMP_BACK_TICKS)
        self->offset = self->wanted_offset;
}

/* A batch must arrive before the server takes the first of its steps. */
static void take_clock(struct client_race *self, struct message *message)
{
    int64_t offset = 0;
    wire_clock(message, &offset);
    if (!self->has_server_samples)
        self->sample_count = 0;
    self->has_server_samples = true;
    add_sample(self, (double)offset + STEPS_BATCH);
}

static void finish(struct client_race *self)
{
    struct race_session *session = &self->race.session;
    session->finished = true;
    session->replay = recording_finish(session->recording);
    self->race.catching_up = false;
    prediction_roll_back(self);
}

void room_client_abandon(struct room_client *client)
{
    if (client_race_is_running(&client->race))
        finish(&client->race);
}

struct room_race *room_client_race(struct room_client *client)
{
    return client->race.race.number > 0 ? &client->race.race : NULL;
}

static bool take_hash(struct client_race *self, struct message *message, struct error *error)
{
    struct race_session *session = &self->race.session;
    const struct world *world = &session->race->world;
    uint64_t hash = 0;
    wire_hash(message, message->kind, &hash);
    if (hash != world_hash(world))
        return error_set(error, "this copy of the race differs from the room's at tick %d",
                         world->tick);
    if (message->kind == MESSAGE_END) {
        if (race_setup_is_cup(&session->setup, &session->track))
            cup_score(&session->cup, world);
        finish(self);
    }
    return true;
}

bool client_race_take(struct client_race *self, struct message *message, struct error *error)
{
    if (message->kind == MESSAGE_CLOCK)
        take_clock(self, message);
    else if (message->kind == MESSAGE_STEPS)
        for (int steps = 1; take_step(self, message); steps++)
            bits_require(&message->bits, steps < STEPS_BATCH);
    else
        return take_hash(self, message, error);
    return true;
}

/* The client's clock, in ticks. */
static double clock_at(const struct room_client *client, double now)
{
    return real_max(now - client->began, 0) * TICKS_PER_SECOND;
}

/* With no commands to send, it is enough to keep up with the steps as they arrive. */
void client_race_update(struct room_client *client)
{
    struct client_race *self = &client->race;
    struct room_race *race = &self->race;
    if (!self->confirmed_more || !client_race_is_running(self))
        return;
    self->confirmed_more = false;
    const int tick = race->session.race->world.tick;
    race->catching_up = tick < self->caught_up_at;
    prediction_roll_back(self);
    if (!race->catching_up && !(self->has_server_samples && is_driving(race)))
        add_sample(self, tick - clock_at(client, client->updated_at));
}

bool room_client_step_is_due(const struct room_client *client, double now)
{
    const struct client_race *self = &client->race;
    const struct room_race *race = &self->race;
    if (!client_race_is_running(self))
        return self->waiting.count > 0;
    return self->sample_count > 0 &&
           race->predicted.tick + 1 <= clock_at(client, now) + self->offset &&
           race->predicted.tick < race->session.race->world.tick + STEPS_MOST_AHEAD;
}

double room_client_deadline(const struct room_client *client)
{
    if (client->unread)
        return client->updated_at;
    const int tick = client->race.race.predicted.tick;
    const int next_batch = tick - tick % STEPS_BATCH + STEPS_BATCH;
    const double due = client->began + (next_batch - client->race.offset) * TICK_S;
    const bool sending = client_race_is_running(&client->race) && due > client->updated_at;
    return sending ? real_min(due, client->heartbeat_at) : client->heartbeat_at;
}

static void send_input(struct room_client *client, double now)
{
    struct input *input = &client->race.input;
    input->race = client->race.race.number;
    input->clock = (int64_t)clock_at(client, now);
    wire_input(MESSAGE_TO(&client->output), input);
    input->count = 0;
}

void room_client_step(struct room_client *client, const struct command *command, double now)
{
    struct client_race *self = &client->race;
    struct input *input = &self->input;
    const int tick = self->race.predicted.tick;
    const bool driving = client_race_is_running(self) && is_driving(&self->race);
    prediction_step(self, driving ? command : NULL);
    self->offset = real_approach(self->offset, self->wanted_offset, SLEW_FRACTION);
    if (!driving)
        return;
    if (input->count > 0 && (!command || tick != input->first + input->count))
        send_input(client, now);
    if (input->count == 0)
        input->first = tick;
    if (command)
        input->commands[input->count++] = *command;
    if ((tick + 1) % STEPS_BATCH == 0)
        send_input(client, now);
}
