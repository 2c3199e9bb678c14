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

void chunk_writer_init(struct chunk_writer *writer, const struct world *world)
{
    *writer = (struct chunk_writer){.world = world,
                                    .shape = sample_shape(&world->rules, &world->track->source)};
    delta_coder_init(&writer->commands, COMMAND_PARTS * writer->shape.cars);
    sample_delta_coder_init(&writer->samples, &writer->shape);
    writer->row = MEMORY_NEW(int64_t, writer->samples.width);
}

void chunk_writer_free(struct chunk_writer *writer)
{
    delta_coder_free(&writer->commands);
    delta_coder_free(&writer->samples);
    free(writer->row);
}

static void write_event(struct bit_writer *bits, const struct event *event)
{
    bits_put(bits, event->kind);
    bits_put(bits, event->car - NO_CAR);
    bits_put_real(bits, event->at.x, EVENT_POSITION_UNIT_M);
    bits_put_real(bits, event->at.y, EVENT_POSITION_UNIT_M);
    bits_put_real(bits, event->value, EVENT_VALUE_UNIT);
}

static void write_sample(struct chunk_writer *writer, const struct event *events, int event_count)
{
    struct bit_writer *bits = &writer->streams[CHUNK_SAMPLES];
    const int ticks = writer->world->tick - writer->sampled;
    writer->sampled = writer->world->tick;
    if (ticks)
        bits_put(bits, CHUNK_SAMPLE_TICKS - ticks);
    sample_take(&writer->shape, writer->world, writer->row);
    delta_coder_write(&writer->samples, bits, writer->row, ticks);
    bits_put(bits, event_count);
    for (int i = 0; i < event_count; i++)
        write_event(bits, &events[i]);
}

static void write_commands(struct chunk_writer *writer, const struct command *commands)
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
    delta_coder_write(&writer->commands, &writer->streams[CHUNK_COMMANDS], row, 1);
}

/* The top bytes first, since they depend on every bit that was hashed. */
static void write_check(struct chunk_writer *writer, int bytes)
{
    const uint64_t hash = world_hash(writer->world);
    for (int i = 0; i < bytes; i++)
        buffer_add_char(writer->streams[CHUNK_CHECKS].out, (char)(hash >> (56 - 8 * i)));
}

void chunk_begin(struct chunk_writer *writer, struct chunk *chunk)
{
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        writer->streams[stream] = (struct bit_writer){.out = &chunk->streams[stream]};
    delta_coder_rewind(&writer->commands);
    delta_coder_rewind(&writer->samples);
    writer->sampled = writer->world->tick;
    write_sample(writer, NULL, 0);
}

void chunk_add(struct chunk_writer *writer, const struct command *commands,
               const struct events *events)
{
    write_commands(writer, commands);
    write_check(writer, 1);
    if (events->count || writer->world->tick - writer->sampled == CHUNK_SAMPLE_TICKS)
        write_sample(writer, events->list, events->count);
}

void chunk_end(struct chunk_writer *writer)
{
    if (writer->world->tick > writer->sampled)
        write_sample(writer, NULL, 0);
    write_check(writer, sizeof(uint64_t));
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        buffer_trim(writer->streams[stream].out);
}

void chunk_reader_init(struct chunk_reader *reader, struct sample_shape shape)
{
    *reader = (struct chunk_reader){.shape = shape};
    delta_coder_init(&reader->commands, COMMAND_PARTS * shape.cars);
    sample_delta_coder_init(&reader->samples, &shape);
}

void chunk_reader_free(struct chunk_reader *reader)
{
    delta_coder_free(&reader->commands);
    delta_coder_free(&reader->samples);
}

static void read_event(struct bit_reader *bits, struct events *events)
{
    const int64_t kind = bits_get(bits);
    const int car = bits_get_within(bits, 0, WORLD_CARS) + NO_CAR;
    const double x = bits_get_real(bits, EVENT_POSITION_UNIT_M);
    const double y = bits_get_real(bits, EVENT_POSITION_UNIT_M);
    const double value = bits_get_real(bits, EVENT_VALUE_UNIT);
    if (!bits->failed && kind < EVENT_KINDS) /* a later version may have more kinds */
        events_add(events, (enum event_kind)kind, car, vec(x, y), value);
}

static void read_sample(struct chunk_reader *reader, int ticks)
{
    struct bit_reader *bits = &reader->streams[CHUNK_SAMPLES];
    reader->tick += ticks;
    delta_coder_read(&reader->samples, bits, ticks);
    reader->events.count = 0;
    for (int left = bits_get_within(bits, 0, EVENTS_PER_STEP); left > 0; left--)
        read_event(bits, &reader->events);
}

void chunk_open(struct chunk_reader *reader, const struct chunk *chunk)
{
    for (int stream = 0; stream < CHUNK_STREAMS; stream++)
        reader->streams[stream] = bits_read(&chunk->streams[stream]);
    delta_coder_rewind(&reader->commands);
    delta_coder_rewind(&reader->samples);
    reader->tick = 0;
    read_sample(reader, 0);
}

void chunk_seek(struct chunk_reader *reader, int tick)
{
    while (reader->tick < tick) {
        const int early =
            bits_get_within(&reader->streams[CHUNK_SAMPLES], 0, CHUNK_SAMPLE_TICKS - 1);
        read_sample(reader, CHUNK_SAMPLE_TICKS - early);
    }
}

void chunk_next_commands(struct chunk_reader *reader, struct command commands[WORLD_CARS])
{
    const int cars = reader->shape.cars;
    delta_coder_read(&reader->commands, &reader->streams[CHUNK_COMMANDS], 1);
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
