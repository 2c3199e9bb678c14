#include "room/client_race.h"

#include "room/standings.h"

/* The prediction's pace changes by at most this fraction, so that nobody notices. */
#define SLEW_FRACTION 0.05
/* Beyond these it jumps instead. */
#define JUMP_FORWARD_TICKS 12.0
#define JUMP_BACK_TICKS 100.0
#define MARGIN_TICKS 2.0

/* Of eight samples, the two latest are taken for stalls that are not worth leading by. */
enum { SAMPLE_RANK_IN_EIGHT = 5 };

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

bool client_race_start(struct client_race *client, struct bit_reader *bits,
                       const struct ballot *ballot, const struct lobby *lobby, struct error *error)
{
    struct room_race *race = &client->race;
    struct entrants entrants;
    const int number = bits_get_within(bits, race->number + 1, ROOM_MOST_COUNTED + 1);
    const int choice = bits_get_within(bits, 0, ballot->count - 1);
    entrants_get(bits, &entrants);
    const int car = bits_get_within(bits, 0, entrants.count) + NO_CAR;
    const int tick = bits_get_within(bits, 0, STEPS_LONGEST_RACE);
    if (bits->failed)
        return true;
    if (!offer_start(&ballot->offers[choice], &entrants, &race->session, error))
        return false;
    *client = (struct client_race){
        .race = {number, race->session, car, .catching_up = tick > 0},
        .prediction.race = race,
        .caught_up_at = tick,
        .confirmed_more = true,
    };
    race->session.seating = (struct seating){car != NO_CAR, {int_max(car, 0)}};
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

static void take_step(struct client_race *client, struct bit_reader *bits)
{
    struct room_race *shared = &client->race;
    struct race *race = shared->session.race;
    const int changed = bits_get_within(bits, 0, (1 << race->plan.rules.players) - 1);
    for (int car = 0; car < race->plan.rules.players; car++)
        race->autopilot[car] ^= changed >> car & 1;
    for (int car = 0; car < race->world.car_count; car++)
        command_get(bits, &race->commands[car]);
    bits->failed |= race->world.over || race->world.tick == STEPS_LONGEST_RACE;
    if (bits->failed)
        return;
    race->assisted |= shared->car != NO_CAR && race->autopilot[shared->car] &&
                      race->world.tick >= COUNTDOWN_TICKS &&
                      race->world.progress[shared->car].car_state == CAR_RACING;
    world_step(&race->world, race->commands, &race->events);
    recording_add(shared->session.recording);
    race_end_update(&client->end, &race->world);
    shared->ends_at = client->end.tick;
    shared->has_winner = client->end.fixed;
    prediction_confirm(&client->prediction);
    client->confirmed_more = true;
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
static void take_clock(struct client_race *client, struct bit_reader *bits)
{
    const double offset = (double)bits_get_signed(bits);
    if (!client->has_server_samples)
        client->sample_count = 0;
    client->has_server_samples = true;
    add_sample(client, offset + STEPS_BATCH);
}

void client_race_finish(struct client_race *client)
{
    struct race_session *session = &client->race.session;
    session->finished = true;
    session->replay = recording_finish(session->recording);
    client->race.catching_up = false;
    prediction_roll_back(&client->prediction);
}

bool client_race_take(struct client_race *client, struct message *message, struct error *error)
{
    struct bit_reader *bits = &message->bits;
    struct race_session *session = &client->race.session;
    const struct world *world = &session->race->world;
    if (message->kind == MESSAGE_CLOCK) {
        take_clock(client, bits);
    } else if (message->kind == MESSAGE_STEPS) {
        int steps = 0;
        do
            take_step(client, bits);
        while (!bits_get_within(bits, ++steps == STEPS_BATCH, true) && !bits->failed);
    } else if (wire_get_word(bits) != world_hash(world)) {
        return error_set(error, "this copy of the race differs from the room's at tick %d",
                         world->tick);
    } else if (message->kind == MESSAGE_END) {
        if (race_setup_is_cup(&session->setup, &session->track))
            cup_score(&session->cup, world);
        client_race_finish(client);
    }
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
    input_write(out, &client->input);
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
