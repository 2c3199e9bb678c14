#include "driftty/replay/chunk.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

#define EVENT_POSITION_UNIT_M 0.05
#define EVENT_VALUE_UNIT 1e-6

/* A row of commands has every car's steering, then every car's throttle, and so on. */
enum { STEER, THROTTLE, BRAKE, BUTTONS, AIM, COMMAND_PARTS };

void chunk_free(struct chunk *chunk)
{
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        buffer_free(&chunk->streams[stream]);
}

size_t chunk_size(const struct chunk *chunk)
{
    size_t size = 0;
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        size += chunk->streams[stream].size;
    return size;
}

void chunk_coder_init(struct chunk_coder *coder, const struct rules *rules,
                      const struct track_source *source)
{
    *coder = (struct chunk_coder){.shape = sample_shape(rules, source)};
    delta_coder_init(&coder->commands, COMMAND_PARTS * coder->shape.cars);
    sample_delta_coder_init(&coder->samples, &coder->shape);
    coder->row = MEMORY_NEW(int64_t, coder->samples.width);
}

void chunk_coder_free(struct chunk_coder *coder)
{
    delta_coder_free(&coder->commands);
    delta_coder_free(&coder->samples);
    free(coder->row);
}

/* Writes `row` and the coder's events, or else reads both. `ticks` is 0 for a chunk's first sample.
 * For a later one it is the time since the last, which reading replaces. */
static void next_sample(struct chunk_coder *coder, const int64_t *row, int ticks)
{
    struct bits *bits = &coder->streams[CHUNK_SAMPLES];
    if (ticks)
        ticks = CHUNK_SAMPLE_TICKS -
                bits_within(bits, CHUNK_SAMPLE_TICKS - ticks, 0, CHUNK_SAMPLE_TICKS - 1);
    coder->tick += ticks;
    delta_coder_next(&coder->samples, bits, row, ticks);
    const int count = bits_within(bits, coder->events.count, 0, EVENTS_PER_STEP);
    coder->events.count = 0;
    for (int i = 0; i < count; i++) {
        const struct event *event = &coder->events.list[i];
        const int64_t kind = bits_count(bits, event->kind);
        const int car = bits_within(bits, event->car - NO_CAR, 0, WORLD_CARS) + NO_CAR;
        const double x = bits_real(bits, event->at.x, EVENT_POSITION_UNIT_M);
        const double y = bits_real(bits, event->at.y, EVENT_POSITION_UNIT_M);
        const double value = bits_real(bits, event->value, EVENT_VALUE_UNIT);
        if (!bits->failed && kind < EVENT_KINDS) /* a later version may have more kinds */
            events_add(&coder->events, (enum event_kind)kind, car, vec(x, y), value);
    }
}

static void write_sample(struct chunk_coder *writer, const struct world *world,
                         const struct events *events)
{
    writer->events = events ? *events : (struct events){0};
    sample_take(&writer->shape, world, writer->row);
    next_sample(writer, writer->row, world->tick - writer->tick);
}

/* The top bytes first, since they depend on every bit that was hashed. */
static void write_check(struct chunk_coder *writer, const struct world *world, int bytes)
{
    const uint64_t hash = world_hash(world);
    for (int i = 0; i < bytes; i++)
        buffer_add_char(writer->streams[CHUNK_CHECKS].out, (char)(hash >> (56 - 8 * i)));
}

void chunk_begin(struct chunk_coder *writer, const struct world *world, struct chunk *chunk)
{
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        writer->streams[stream] = (struct bits){.out = &chunk->streams[stream]};
    delta_coder_rewind(&writer->commands);
    delta_coder_rewind(&writer->samples);
    writer->tick = world->tick;
    write_sample(writer, world, NULL);
}

void chunk_add(struct chunk_coder *writer, const struct world *world,
               const struct command *commands, const struct events *events)
{
    const int cars = writer->shape.cars;
    int64_t row[COMMAND_PARTS * WORLD_CARS];
    for (int car = 0; car < cars; car++) {
        row[STEER * cars + car] = (int64_t)commands[car].steer;
        row[THROTTLE * cars + car] = commands[car].throttle;
        row[BRAKE * cars + car] = commands[car].brake;
        row[BUTTONS * cars + car] = commands[car].buttons;
        row[AIM * cars + car] = commands[car].aim;
    }
    delta_coder_next(&writer->commands, &writer->streams[CHUNK_COMMANDS], row, 1);
    write_check(writer, world, 1);
    if (events->count || world->tick - writer->tick == CHUNK_SAMPLE_TICKS)
        write_sample(writer, world, events);
}

void chunk_end(struct chunk_coder *writer, const struct world *world)
{
    if (world->tick > writer->tick)
        write_sample(writer, world, NULL);
    write_check(writer, world, sizeof(uint64_t));
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        buffer_trim(writer->streams[stream].out);
}

void chunk_open(struct chunk_coder *reader, const struct chunk *chunk)
{
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        reader->streams[stream] = bits_read(&chunk->streams[stream]);
    delta_coder_rewind(&reader->commands);
    delta_coder_rewind(&reader->samples);
    reader->tick = 0;
    next_sample(reader, NULL, 0);
}

void chunk_seek(struct chunk_coder *reader, int tick)
{
    while (reader->tick < tick)
        next_sample(reader, NULL, CHUNK_SAMPLE_TICKS);
}

void chunk_next_commands(struct chunk_coder *reader, struct command commands[WORLD_CARS])
{
    const int cars = reader->shape.cars;
    delta_coder_next(&reader->commands, &reader->streams[CHUNK_COMMANDS], NULL, 1);
    const int64_t *row = reader->commands.row;
    for (int car = 0; car < cars; car++)
        commands[car] = (struct command){
            .steer = (int8_t)row[STEER * cars + car],
            .throttle = (uint8_t)row[THROTTLE * cars + car],
            .brake = (uint8_t)row[BRAKE * cars + car],
            .buttons = (uint8_t)row[BUTTONS * cars + car],
            .aim = (uint8_t)row[AIM * cars + car],
        };
}
