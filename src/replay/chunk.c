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

static void write_sample(struct chunk_coder *writer, const struct world *world,
                         const struct event *events, int event_count)
{
    struct bit_writer *bits = &writer->out[CHUNK_SAMPLES];
    const int ticks = world->tick - writer->tick;
    writer->tick = world->tick;
    if (ticks)
        bits_put(bits, CHUNK_SAMPLE_TICKS - ticks);
    sample_take(&writer->shape, world, writer->row);
    delta_coder_write(&writer->samples, bits, writer->row, ticks);
    bits_put(bits, event_count);
    for (int i = 0; i < event_count; i++) {
        bits_put(bits, events[i].kind);
        bits_put(bits, events[i].car - NO_CAR);
        bits_put_real(bits, events[i].at.x, EVENT_POSITION_UNIT_M);
        bits_put_real(bits, events[i].at.y, EVENT_POSITION_UNIT_M);
        bits_put_real(bits, events[i].value, EVENT_VALUE_UNIT);
    }
}

static void write_commands(struct chunk_coder *writer, const struct command *commands)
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
    delta_coder_write(&writer->commands, &writer->out[CHUNK_COMMANDS], row, 1);
}

/* The top bytes first, since they depend on every bit that was hashed. */
static void write_check(struct chunk_coder *writer, const struct world *world, int bytes)
{
    const uint64_t hash = world_hash(world);
    for (int i = 0; i < bytes; i++)
        buffer_add_char(writer->out[CHUNK_CHECKS].out, (char)(hash >> (56 - 8 * i)));
}

void chunk_begin(struct chunk_coder *writer, const struct world *world, struct chunk *chunk)
{
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        writer->out[stream] = (struct bit_writer){.out = &chunk->streams[stream]};
    delta_coder_rewind(&writer->commands);
    delta_coder_rewind(&writer->samples);
    writer->tick = world->tick;
    write_sample(writer, world, NULL, 0);
}

void chunk_add(struct chunk_coder *writer, const struct world *world,
               const struct command *commands, const struct events *events)
{
    write_commands(writer, commands);
    write_check(writer, world, 1);
    if (events->count || world->tick - writer->tick == CHUNK_SAMPLE_TICKS)
        write_sample(writer, world, events->list, events->count);
}

void chunk_end(struct chunk_coder *writer, const struct world *world)
{
    if (world->tick > writer->tick)
        write_sample(writer, world, NULL, 0);
    write_check(writer, world, sizeof(uint64_t));
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        buffer_trim(writer->out[stream].out);
}

static void read_sample(struct chunk_coder *reader, int ticks)
{
    struct bit_reader *bits = &reader->in[CHUNK_SAMPLES];
    reader->tick += ticks;
    delta_coder_read(&reader->samples, bits, ticks);
    reader->events.count = 0;
    for (int left = bits_get_within(bits, 0, EVENTS_PER_STEP); left > 0; left--) {
        const int64_t kind = bits_get(bits);
        const int car = bits_get_within(bits, 0, WORLD_CARS) + NO_CAR;
        const double x = bits_get_real(bits, EVENT_POSITION_UNIT_M);
        const double y = bits_get_real(bits, EVENT_POSITION_UNIT_M);
        const double value = bits_get_real(bits, EVENT_VALUE_UNIT);
        if (!bits->failed && kind < EVENT_KINDS) /* a later version may have more kinds */
            events_add(&reader->events, (enum event_kind)kind, car, vec(x, y), value);
    }
}

void chunk_open(struct chunk_coder *reader, const struct chunk *chunk)
{
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        reader->in[stream] = bits_read(&chunk->streams[stream]);
    delta_coder_rewind(&reader->commands);
    delta_coder_rewind(&reader->samples);
    reader->tick = 0;
    read_sample(reader, 0);
}

void chunk_seek(struct chunk_coder *reader, int tick)
{
    while (reader->tick < tick) {
        const int early = bits_get_within(&reader->in[CHUNK_SAMPLES], 0, CHUNK_SAMPLE_TICKS - 1);
        read_sample(reader, CHUNK_SAMPLE_TICKS - early);
    }
}

void chunk_next_commands(struct chunk_coder *reader, struct command commands[WORLD_CARS])
{
    const int cars = reader->shape.cars;
    delta_coder_read(&reader->commands, &reader->in[CHUNK_COMMANDS], 1);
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
