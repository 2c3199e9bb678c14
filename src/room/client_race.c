#include "room/client_race.h"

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
static bool is_predicted(const struct race_prediction *prediction, const struct event *event)
{
    static const bool kinds[EVENT_KINDS] = {
        [EVENT_WALL_HIT] = true,    [EVENT_CAR_HIT] = true,     [EVENT_RESCUE] = true,
        [EVENT_PICK_UP] = true,     [EVENT_ITEM_USED] = true,   [EVENT_SHOT_FIRED] = true,
        [EVENT_BOOST_READY] = true, [EVENT_BOOST_FIRED] = true, [EVENT_CHAIN_UP] = true,
    };
    return event->kind == EVENT_COUNTDOWN ||
           (kinds[event->kind] && event->car == prediction->race->car);
}

static void give(struct race_prediction *prediction, const struct event *event, int tick)
{
    const struct room_race *race = prediction->race;
    if (!race->catching_up && tick <= race->predicted.tick + STALE_EVENT_TICKS)
        events_add(&prediction->waiting, event->kind, event->car, event->at, event->value);
}

/* A rollback may move an event to another tick, so events are told apart by counting them: the
 * third wall hit is given out once, whichever run of the race meets it first. */
static void count_event(struct race_prediction *prediction, int *counts, const struct event *event,
                        int tick)
{
    if (++counts[event->kind] <= prediction->given_counts[event->kind])
        return;
    prediction->given_counts[event->kind]++;
    prediction->given_at[event->kind] = tick;
    give(prediction, event, tick);
}

/* Call after each step of the confirmed race. */
static void prediction_confirm(struct race_prediction *prediction)
{
    const struct race *confirmed = prediction->race->session.race;
    const int tick = confirmed->world.tick;
    for (int kind = 0; kind < EVENT_KINDS; kind++)
        if (tick > prediction->given_at[kind] + EVENT_CONFIRMED_WITHIN_TICKS)
            prediction->given_counts[kind] = prediction->confirmed_counts[kind];
    for (int i = 0; i < confirmed->events.count; i++) {
        const struct event *event = &confirmed->events.list[i];
        if (is_predicted(prediction, event))
            count_event(prediction, prediction->confirmed_counts, event, tick);
        else
            give(prediction, event, tick);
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

static void predict_step(struct race_prediction *prediction)
{
    struct room_race *race = prediction->race;
    struct world *world = &race->predicted;
    struct command commands[WORLD_CARS];
    for (int car = 0; car < world->car_count; car++)
        commands[car] = guess_command(&race->session.race->world.cars[car], &world->cars[car]);
    const struct command *own = command_queue_at(&prediction->own, world->tick);
    if (own)
        commands[race->car] = *own;
    struct events events;
    world_step(world, commands, &events);
    for (int i = 0; i < events.count; i++)
        if (is_predicted(prediction, &events.list[i]))
            count_event(prediction, prediction->predicted_counts, &events.list[i], world->tick);
}

static void show(const struct race_prediction *prediction)
{
    struct world *shown = &prediction->race->shown;
    *shown = prediction->race->predicted;
    for (int car = 0; car < shown->car_count; car++) {
        const struct correction *correction = &prediction->corrections[car];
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
static void prediction_roll_back(struct race_prediction *prediction)
{
    struct room_race *race = prediction->race;
    const int tick = race->session.finished ? 0 : race->predicted.tick;
    race->predicted = race->session.race->world;
    memcpy(prediction->predicted_counts, prediction->confirmed_counts,
           sizeof prediction->predicted_counts);
    while (race->predicted.tick < tick)
        predict_step(prediction);
    for (int car = 0; car < race->predicted.car_count; car++)
        prediction->corrections[car] = correction_of(race, car);
    show(prediction);
}

/* One more step, unless the race is finished. `command` is null when the own car is not driven. */
static void prediction_step(struct race_prediction *prediction, const struct command *command)
{
    struct room_race *race = prediction->race;
    if (command)
        command_queue_set(&prediction->own, race->predicted.tick, *command);
    if (!race->session.finished)
        predict_step(prediction);
    for (int car = 0; car < race->predicted.car_count; car++) {
        struct correction *correction = &prediction->corrections[car];
        correction->position = vec_scale(correction->position, CORRECTION_KEPT_FRACTION);
        correction->heading *= CORRECTION_KEPT_FRACTION;
    }
    show(prediction);
    race->events = prediction->waiting;
    prediction->waiting.count = 0;
}

void client_race_free(struct client_race *client)
{
    race_session_free(&client->race.session);
}

bool client_race_is_running(const struct client_race *client)
{
    return client->race.number > 0 && !client->race.session.finished;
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

bool client_race_start(struct client_race *client, struct message *message,
                       const struct lobby *lobby, struct error *error)
{
    struct room_race *race = &client->race;
    struct race_start start = {0};
    wire_race_start(message, &start);
    const bool car_given_back =
        start.number == race->number && race->car == NO_CAR && start.car != NO_CAR;
    wire_require(message, start.number > race->number || car_given_back);
    const bool started =
        !message->in.failed && offer_start(&start.offer, &start.entrants, &race->session, error);
    buffer_free(&start.offer.text);
    if (!started)
        return message->in.failed;
    *client = (struct client_race){
        .race = {start.number, race->session, start.car, .catching_up = start.tick > 0},
        .prediction.race = race,
        .caught_up_at = start.tick,
        .confirmed_more = true,
    };
    race->session.seating = (struct seating){start.car != NO_CAR, {int_max(start.car, 0)}};
    race_session_record(&race->session);
    carry_cup_points(&race->session, lobby);
    prediction_roll_back(&client->prediction);
    return true;
}

static bool is_driving(const struct room_race *race)
{
    const struct world *world = &race->session.race->world;
    return race->car != NO_CAR && (modes[world->rules.mode].has_hunters ||
                                   world->progress[race->car].car_state == CAR_RACING);
}

/* Returns whether the message has another. */
static bool take_step(struct client_race *client, struct message *message)
{
    struct room_race *shared = &client->race;
    struct race *race = shared->session.race;
    struct step step = {.players = race->plan.rules.players,
                        .cars = race->world.car_count,
                        .before = race->commands,
                        .commands = race->commands};
    wire_step(message, &step);
    wire_require(message, !race->world.over && race->world.tick < STEPS_LONGEST_RACE);
    if (message->in.failed)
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
    race_end_update(&client->end, &race->world);
    shared->ends_at = client->end.tick;
    shared->has_winner = client->end.fixed;
    prediction_confirm(&client->prediction);
    client->confirmed_more = true;
    return !step.last;
}

static void add_sample(struct client_race *client, double offset)
{
    client->samples[client->sample_count++ % CLOCK_SAMPLES] = offset;
    const int count = int_min(client->sample_count, CLOCK_SAMPLES);
    for (int i = 0; i < count; i++) {
        int rank = 0;
        for (int j = 0; j < count; j++)
            rank += client->samples[j] < client->samples[i] ||
                    (client->samples[j] == client->samples[i] && j < i);
        if (rank == count * SAMPLE_RANK_IN_EIGHT / CLOCK_SAMPLES)
            client->wanted_offset = client->samples[i] + MARGIN_TICKS;
    }
    const double change = client->wanted_offset - client->offset;
    if (client->sample_count == 1 || change > JUMP_FORWARD_TICKS || change < -JUMP_BACK_TICKS)
        client->offset = client->wanted_offset;
}

/* A batch must arrive before the server takes the first of its steps. */
static void take_clock(struct client_race *client, struct message *message)
{
    int64_t offset = 0;
    wire_clock(message, &offset);
    if (!client->has_server_samples)
        client->sample_count = 0;
    client->has_server_samples = true;
    add_sample(client, (double)offset + STEPS_BATCH);
}

void client_race_finish(struct client_race *client)
{
    struct race_session *session = &client->race.session;
    session->finished = true;
    session->replay = recording_finish(session->recording);
    client->race.catching_up = false;
    prediction_roll_back(&client->prediction);
}

static bool take_hash(struct client_race *client, struct message *message, struct error *error)
{
    struct race_session *session = &client->race.session;
    const struct world *world = &session->race->world;
    uint64_t hash = 0;
    wire_hash(message, message->kind, &hash);
    if (hash != world_hash(world))
        return error_set(error, "this copy of the race differs from the room's at tick %d",
                         world->tick);
    if (message->kind == MESSAGE_END) {
        if (race_setup_is_cup(&session->setup, &session->track))
            cup_score(&session->cup, world);
        client_race_finish(client);
    }
    return true;
}

bool client_race_take(struct client_race *client, struct message *message, struct error *error)
{
    if (message->kind == MESSAGE_CLOCK)
        take_clock(client, message);
    else if (message->kind == MESSAGE_STEPS)
        for (int steps = 1; take_step(client, message); steps++)
            wire_require(message, steps < STEPS_BATCH);
    else
        return take_hash(client, message, error);
    return true;
}

/* With no commands to send, it is enough to keep up with the steps as they arrive. */
void client_race_update(struct client_race *client, double clock)
{
    struct room_race *race = &client->race;
    if (!client->confirmed_more || !client_race_is_running(client))
        return;
    client->confirmed_more = false;
    const int tick = race->session.race->world.tick;
    race->catching_up = tick < client->caught_up_at;
    prediction_roll_back(&client->prediction);
    if (!race->catching_up && !(client->has_server_samples && is_driving(race)))
        add_sample(client, tick - clock);
}

bool client_race_step_is_due(const struct client_race *client, double clock)
{
    const struct room_race *race = &client->race;
    if (!client_race_is_running(client))
        return client->prediction.waiting.count > 0;
    return client->sample_count > 0 && race->predicted.tick + 1 <= clock + client->offset &&
           race->predicted.tick < race->session.race->world.tick + STEPS_MOST_AHEAD;
}

double client_race_batch_due(const struct client_race *client)
{
    const int tick = client->race.predicted.tick;
    return tick - tick % STEPS_BATCH + STEPS_BATCH - client->offset;
}

static void send_input(struct client_race *client, double clock, struct buffer *out)
{
    client->input.race = client->race.number;
    client->input.clock = (int64_t)clock;
    wire_input(MESSAGE_TO(out), &client->input);
    client->input.count = 0;
}

void client_race_step(struct client_race *client, const struct command *command, double clock,
                      struct buffer *out)
{
    struct input *input = &client->input;
    const int tick = client->race.predicted.tick;
    const bool driving = client_race_is_running(client) && is_driving(&client->race);
    prediction_step(&client->prediction, driving ? command : NULL);
    client->offset = real_approach(client->offset, client->wanted_offset, SLEW_FRACTION);
    if (!driving)
        return;
    if (input->count > 0 && (!command || tick != input->first + input->count))
        send_input(client, clock, out);
    if (input->count == 0)
        input->first = tick;
    if (command)
        input->commands[input->count++] = *command;
    if ((tick + 1) % STEPS_BATCH == 0)
        send_input(client, clock, out);
}
