#include "room/steps.h"

/* Less than this is no progress: a car that creeps or circles gains a little. */
#define PROGRESS_M 20.0

enum { COMMAND_BYTES = sizeof(struct command) };

/* A bit for each of the command's bytes that differs, and then by how much. */
void command_put(struct bit_writer *bits, struct command *last, struct command command)
{
    const uint8_t *before = (const uint8_t *)last, *after = (const uint8_t *)&command;
    int changed = 0;
    for (int i = 0; i < COMMAND_BYTES; i++)
        changed |= (before[i] != after[i]) << i;
    bits_put(bits, changed);
    for (int i = 0; i < COMMAND_BYTES; i++)
        if (before[i] != after[i])
            bits_put_signed(bits, (int8_t)(after[i] - before[i]));
    *last = command;
}

void command_get(struct bit_reader *bits, struct command *last)
{
    uint8_t *bytes = (uint8_t *)last;
    const int changed = bits_get_within(bits, 0, (1 << COMMAND_BYTES) - 1);
    for (int i = 0; i < COMMAND_BYTES; i++)
        if (changed >> i & 1)
            bytes[i] = (uint8_t)(bytes[i] + bits_get_signed(bits));
    bits->failed |= last->steer < -COMMAND_FULL_STEER || last->buttons >= 2 * COMMAND_BOOST;
}

void input_write(struct buffer *out, const struct input *input)
{
    struct message_writer writer = message_begin(out, MESSAGE_INPUT);
    bits_put(&writer.bits, input->race);
    bits_put(&writer.bits, input->clock);
    bits_put(&writer.bits, input->first);
    bits_put(&writer.bits, input->count);
    struct command last = {0};
    for (int i = 0; i < input->count; i++)
        command_put(&writer.bits, &last, input->commands[i]);
    message_end(&writer);
}

struct input input_get(struct bit_reader *bits)
{
    struct input input = {0};
    input.race = bits_get_within(bits, 0, ROOM_MOST_COUNTED + 1);
    input.clock = bits_get(bits);
    bits->failed |= input.clock > BITS_LARGEST / 2;
    input.first = bits_get_within(bits, 0, STEPS_LONGEST_RACE + STEPS_KEPT);
    input.count = bits_get_within(bits, 0, STEPS_BATCH);
    struct command last = {0};
    for (int i = 0; i < input.count; i++) {
        command_get(bits, &last);
        input.commands[i] = last;
    }
    return input;
}

void command_queue_set(struct command_queue *queue, int tick, struct command command)
{
    queue->commands[tick % STEPS_KEPT] = command;
    queue->ticks_after[tick % STEPS_KEPT] = tick + 1;
}

const struct command *command_queue_at(const struct command_queue *queue, int tick)
{
    const int slot = tick % STEPS_KEPT;
    return queue->ticks_after[slot] == tick + 1 ? &queue->commands[slot] : NULL;
}

void race_end_update(struct race_end *end, const struct world *world)
{
    if (end->fixed || !modes[world->rules.mode].has_laps)
        return;
    const bool first_wins = modes[world->rules.mode].ranking == RANK_BY_TIME;
    double distance = 0;
    for (int car = 0; car < world->car_count; car++) {
        distance += world->progress[car].furthest;
        end->fixed |= first_wins && world->progress[car].car_state == CAR_FINISHED;
    }
    if (end->fixed) {
        end->tick = world->tick + STEPS_AFTER_WINNER;
    } else if (world->tick <= COUNTDOWN_TICKS || distance >= end->distance + PROGRESS_M) {
        *end = (struct race_end){.progress_at = world->tick, .distance = distance};
    } else if (world->tick - end->progress_at >= STEPS_WITHOUT_PROGRESS / 2) {
        end->tick = end->progress_at + STEPS_WITHOUT_PROGRESS;
    }
}
