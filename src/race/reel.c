#include "driftty/race/reel.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

#define EVENT_PLACE_UNIT_M 0.05
#define EVENT_VALUE_UNIT 1e-6

/* A row of commands has every car's steering, then every car's throttle, and so on. */
enum { STEER, THROTTLE, BRAKE, BUTTONS, AIM, COMMAND_PARTS };

void reel_free(struct reel *reel)
{
    for (int strip = 0; strip < REEL_STRIPS; strip++)
        buffer_free(&reel->strips[strip]);
}

size_t reel_size(const struct reel *reel)
{
    size_t size = 0;
    for (int strip = 0; strip < REEL_STRIPS; strip++)
        size += reel->strips[strip].size;
    return size;
}

void reel_writer_init(struct reel_writer *writer, const struct world *world)
{
    *writer = (struct reel_writer){.world = world,
                                   .shape = sample_shape(&world->rules, &world->track->source)};
    tape_init(&writer->commands, COMMAND_PARTS * writer->shape.cars);
    sample_tape_init(&writer->samples, &writer->shape);
    writer->row = MEMORY_NEW(int64_t, writer->samples.width);
}

void reel_writer_free(struct reel_writer *writer)
{
    tape_free(&writer->commands);
    tape_free(&writer->samples);
    free(writer->row);
}

static void write_event(struct bit_writer *bits, const struct event *event)
{
    bits_put(bits, event->kind);
    bits_put(bits, event->car - NO_CAR);
    bits_put_real(bits, event->at.x, EVENT_PLACE_UNIT_M);
    bits_put_real(bits, event->at.y, EVENT_PLACE_UNIT_M);
    bits_put_real(bits, event->value, EVENT_VALUE_UNIT);
}

static void write_sample(struct reel_writer *writer, const struct event *events, int event_count)
{
    struct bit_writer *bits = &writer->strips[REEL_SAMPLES];
    const int ticks = writer->world->tick - writer->sampled;
    writer->sampled = writer->world->tick;
    if (ticks)
        bits_put(bits, REEL_SAMPLE_TICKS - ticks);
    sample_take(&writer->shape, writer->world, writer->row);
    tape_write(&writer->samples, bits, writer->row, ticks);
    bits_put(bits, event_count);
    for (int i = 0; i < event_count; i++)
        write_event(bits, &events[i]);
}

static void write_commands(struct reel_writer *writer, const struct command *commands)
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
    tape_write(&writer->commands, &writer->strips[REEL_COMMANDS], row, 1);
}

/* The top bytes first, since they depend on every bit that was hashed. */
static void write_check(struct reel_writer *writer, int bytes)
{
    const uint64_t hash = world_hash(writer->world);
    for (int i = 0; i < bytes; i++)
        buffer_add_char(writer->strips[REEL_CHECKS].out, (char)(hash >> (56 - 8 * i)));
}

void reel_begin(struct reel_writer *writer, struct reel *reel)
{
    for (int strip = 0; strip < REEL_STRIPS; strip++)
        writer->strips[strip] = (struct bit_writer){.out = &reel->strips[strip]};
    tape_rewind(&writer->commands);
    tape_rewind(&writer->samples);
    writer->sampled = writer->world->tick;
    write_sample(writer, NULL, 0);
}

void reel_add(struct reel_writer *writer, const struct command *commands,
              const struct events *events)
{
    write_commands(writer, commands);
    write_check(writer, 1);
    if (events->count || writer->world->tick - writer->sampled == REEL_SAMPLE_TICKS)
        write_sample(writer, events->list, events->count);
}

void reel_end(struct reel_writer *writer)
{
    if (writer->world->tick > writer->sampled)
        write_sample(writer, NULL, 0);
    write_check(writer, sizeof(uint64_t));
    for (int strip = 0; strip < REEL_STRIPS; strip++)
        buffer_trim(writer->strips[strip].out);
}

void reel_reader_init(struct reel_reader *reader, struct sample_shape shape)
{
    *reader = (struct reel_reader){.shape = shape};
    tape_init(&reader->commands, COMMAND_PARTS * shape.cars);
    sample_tape_init(&reader->samples, &shape);
}

void reel_reader_free(struct reel_reader *reader)
{
    tape_free(&reader->commands);
    tape_free(&reader->samples);
}

static void read_event(struct bit_reader *bits, struct events *events)
{
    const int64_t kind = bits_get(bits);
    const int car = bits_get_within(bits, 0, WORLD_CARS) + NO_CAR;
    const double x = bits_get_real(bits, EVENT_PLACE_UNIT_M);
    const double y = bits_get_real(bits, EVENT_PLACE_UNIT_M);
    const double value = bits_get_real(bits, EVENT_VALUE_UNIT);
    if (!bits->failed && kind < EVENT_KINDS) /* a later version may have more kinds */
        events_add(events, (enum event_kind)kind, car, vec(x, y), value);
}

static void read_sample(struct reel_reader *reader, int ticks)
{
    struct bit_reader *bits = &reader->strips[REEL_SAMPLES];
    reader->tick += ticks;
    tape_read(&reader->samples, bits, ticks);
    reader->events.count = 0;
    for (int left = bits_get_within(bits, 0, EVENTS_PER_STEP); left > 0; left--)
        read_event(bits, &reader->events);
}

void reel_open(struct reel_reader *reader, const struct reel *reel)
{
    for (int strip = 0; strip < REEL_STRIPS; strip++)
        reader->strips[strip] = bits_read(&reel->strips[strip]);
    tape_rewind(&reader->commands);
    tape_rewind(&reader->samples);
    reader->tick = 0;
    read_sample(reader, 0);
}

void reel_wind(struct reel_reader *reader, int tick)
{
    while (reader->tick < tick) {
        const int early = bits_get_within(&reader->strips[REEL_SAMPLES], 0, REEL_SAMPLE_TICKS - 1);
        read_sample(reader, REEL_SAMPLE_TICKS - early);
    }
}

void reel_next_commands(struct reel_reader *reader, struct command commands[WORLD_CARS])
{
    const int cars = reader->shape.cars;
    tape_read(&reader->commands, &reader->strips[REEL_COMMANDS], 1);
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
