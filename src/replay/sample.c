#include "driftty/replay/chunk.h"

#include <stddef.h>

/* Bounds on what a row can put into a world, far beyond any race. */
#define FAR_M 1e6
#define FAST_MPS 500.0
#define LONG_S 1e5
#define MANY 1e8
/* Nothing travels this far between two rows, so it was put there. */
#define JUMP_M 8.0

enum storage { STORED_REAL, STORED_INT, STORED_BYTE };

enum motion {
    MOTION_STEPS,  /* now and then, to another value */
    MOTION_COUNTS, /* steadily, in whole numbers */
    MOTION_SMOOTH,
    MOTION_POSITION, /* smooth, but may jump */
    MOTION_ANGLE,
};

/* One member of each of a group of things in the world. */
struct column {
    enum sample_group group;
    enum storage storage;
    size_t offset, stride;
    enum motion motion;
    double unit, low, high;
};

#define MEMBER(path) (((const struct world *)NULL)->path)
#define STORAGE(path)               \
    _Generic(MEMBER(path), double   \
             : STORED_REAL, bool    \
             : STORED_BYTE, uint8_t \
             : STORED_BYTE, default \
             : STORED_INT)
#define COLUMN(group, first, path, ...)                                                    \
    {                                                                                      \
        SAMPLE_##group, STORAGE(path), offsetof(struct world, path), sizeof MEMBER(first), \
            __VA_ARGS__                                                                    \
    }

/* NOLINTBEGIN(bugprone-macro-parentheses): these take member names. */
#define EACH(group, first, member, ...) COLUMN(group, first, first.member, __VA_ARGS__)
#define BODY(group, first)                                                                         \
    EACH(group, first, kind, UP_TO(BODY_DYNAMIC)), EACH(group, first, radius, REAL(0.01, 100)),    \
        EACH(group, first, position.x, MOVING_POSITION),                                           \
        EACH(group, first, position.y, MOVING_POSITION), EACH(group, first, velocity.x, VELOCITY), \
        EACH(group, first, velocity.y, VELOCITY)
/* NOLINTEND(bugprone-macro-parentheses) */

#define UP_TO(high) MOTION_STEPS, 1, 0, high
#define REAL(unit, high) MOTION_STEPS, unit, 0, high
#define SECONDS REAL(1e-6, LONG_S)
#define TIMER MOTION_COUNTS, 1, 0, MANY
#define FIXED_POSITION MOTION_STEPS, 0.02, -FAR_M, FAR_M
#define MOVING_POSITION MOTION_POSITION, 0.02, -FAR_M, FAR_M
#define VELOCITY MOTION_SMOOTH, 0.05, -FAST_MPS, FAST_MPS

/* This table, in this order, and the sizes below are the replay format. */
static const struct column columns[] = {
    BODY(CARS, bodies[0]),
    EACH(CARS, cars[0], heading, MOTION_ANGLE, 0.004, -TRIG_TURN, TRIG_TURN),
    EACH(CARS, progress[0], distance, MOTION_POSITION, 0.1, -FAR_M, MANY),
    EACH(CARS, progress[0], furthest, MOTION_POSITION, 0.1, -FAR_M, MANY),
    EACH(CARS, drifts[0], chain, MOTION_COUNTS, 1, 0, MANY),
    EACH(CARS, drifts[0], combo, MOTION_COUNTS, 1.0 / 64, 0, DRIFT_MAX_MULTIPLIER),
    EACH(CARS, cars[0], command.throttle, UP_TO(COMMAND_FULL_PEDAL)),
    EACH(CARS, cars[0], command.brake, UP_TO(COMMAND_FULL_PEDAL)),
    EACH(CARS, cars[0], command.buttons, UP_TO(UINT8_MAX)),
    EACH(CARS, cars[0], reversing, UP_TO(true)),
    EACH(CARS, cars[0], surface, UP_TO(SURFACES - 1)),
    EACH(CARS, cars[0], thunder_ticks, TIMER),
    EACH(CARS, cars[0], oil_ticks, TIMER),
    EACH(CARS, cars[0], spin_ticks, TIMER),
    EACH(CARS, cars[0], no_collision_ticks, TIMER),
    EACH(CARS, cars[0], wall_ticks, TIMER),
    EACH(CARS, cars[0], wall_hits, UP_TO(MANY)),
    EACH(CARS, cars[0], car_hits, UP_TO(MANY)),
    EACH(CARS, cars[0], rescues, UP_TO(MANY)),
    EACH(CARS, progress[0], car_state, UP_TO(CAR_OUT)),
    EACH(CARS, progress[0], place, UP_TO(WORLD_CARS)),
    EACH(CARS, progress[0], wrong_way_ticks, TIMER),
    EACH(CARS, progress[0], laps, UP_TO(RULES_MAX_LAPS)),
    EACH(CARS, progress[0], lap_began, SECONDS),
    EACH(CARS, drifts[0], score, UP_TO(MANY)),
    EACH(CARS, slots[0], item, UP_TO(ITEMS - 1)),
    EACH(CARS, slots[0], roulette_ticks, TIMER),
    COLUMN(LAPS, progress[0], progress[0].lap_times[0], SECONDS),
    COLUMN(ONE, over, over, UP_TO(true)),
    COLUMN(ONE, car_count, car_count, UP_TO(WORLD_CARS)),

    BODY(MOVERS, bodies[WORLD_FIRST_MOVER]),
    BODY(SHOTS, bodies[WORLD_FIRST_SHOT]),
    EACH(SHOTS, shots[0], kind, UP_TO(SHOT_BULLET)),
    EACH(SHOTS, shots[0], owner, UP_TO(WORLD_CARS - 1)),
    EACH(SHOTS, shots[0], bounces, UP_TO(UINT8_MAX)),
    COLUMN(BOXES, box_returns[0], box_returns[0], UP_TO(MANY)),
    EACH(PUDDLES, puddles[0], present, UP_TO(true)),
    EACH(PUDDLES, puddles[0], at.x, FIXED_POSITION),
    EACH(PUDDLES, puddles[0], at.y, FIXED_POSITION),

    EACH(ONE, pursuit, wave, UP_TO(UINT16_MAX)),
    EACH(ONE, pursuit, cleared, UP_TO(UINT16_MAX)),
    EACH(ONE, pursuit, hunters_left, UP_TO(UINT16_MAX)),
    EACH(PLAYERS, pursuit.players[0], lives, UP_TO(UINT8_MAX)),
    EACH(PLAYERS, pursuit.players[0], shots, UP_TO(UINT8_MAX)),
    EACH(PLAYERS, pursuit.players[0], reload, MOTION_COUNTS, 0.01, 0, 1),
    EACH(PLAYERS, pursuit.players[0], shield_ticks, TIMER),
    EACH(PLAYERS, pursuit.players[0], score, UP_TO(MANY)),
    EACH(PLAYERS, pursuit.players[0], kills, UP_TO(MANY)),
    EACH(PLAYERS, pursuit.players[0], chain, UP_TO(UINT8_MAX)),
    EACH(PLAYERS, pursuit.players[0], chain_ticks, TIMER),
    EACH(SPAWNS, pursuit.spawns[0], ticks, TIMER),
    EACH(SPAWNS, pursuit.spawns[0], at.x, FIXED_POSITION),
    EACH(SPAWNS, pursuit.spawns[0], at.y, FIXED_POSITION),

    /* A race of classic cars has none of these, so its rows are those of format 1. */
    EACH(BOOSTS, cars[0], boost.charge, MOTION_COUNTS, 1.0 / 64, 0, 1),
    EACH(BOOSTS, cars[0], boost.burning, UP_TO(true)),
    EACH(BOOSTS, cars[0], boost.fired, UP_TO(MANY)),
    EACH(BOOSTS, cars[0], slipstream, REAL(1.0 / 8, 1)),

    /* Only where nodes have heights. */
    EACH(SHOT_GATES, shots[0], gate, UP_TO(MANY)),
    EACH(PUDDLE_GATES, puddles[0], gate, UP_TO(MANY)),
};

_Static_assert(WORLD_CARS == 32 && WORLD_SHOTS == 32 && SOURCE_BOXES == 256 && ITEM_PUDDLES == 24 &&
                   SOURCE_HUNTERS == 30,
               "other sizes need a new replay format");
_Static_assert(sizeof(enum item) == sizeof(int) && sizeof(bool) == 1, "see enum storage");

struct sample_shape sample_shape(const struct rules *rules, const struct track_source *source)
{
    const bool pursuit = modes[rules->mode].has_hunters;
    const bool levels = source_has_node_heights(source);
    const int cars = pursuit ? WORLD_CARS : rules->cars;
    const int laps = pursuit ? 0 : rules->laps;
    const int shots = modes[rules->mode].has_guns || rules->items ? WORLD_SHOTS : 0;
    const int puddles = rules->items ? ITEM_PUDDLES : 0;
    bool boosts = false;
    for (int car = 0; car < rules->cars; car++) {
        const struct car_traits *traits = &car_models[rules->models[car]].traits;
        boosts |= traits->has_boost || traits->takes_slipstream;
    }
    return (struct sample_shape){
        .cars = cars,
        .laps = laps,
        .widths[SAMPLE_ONE] = 1,
        .widths[SAMPLE_CARS] = cars,
        .widths[SAMPLE_BOOSTS] = boosts ? rules->cars : 0,
        .widths[SAMPLE_LAPS] = cars * laps,
        .widths[SAMPLE_MOVERS] = int_min(source->mover_count, SOURCE_MOVERS),
        .widths[SAMPLE_SHOTS] = shots,
        .widths[SAMPLE_BOXES] = rules->items ? SOURCE_BOXES : 0,
        .widths[SAMPLE_PUDDLES] = puddles,
        .widths[SAMPLE_PLAYERS] = pursuit ? rules->players : 0,
        .widths[SAMPLE_SPAWNS] = pursuit ? SOURCE_HUNTERS : 0,
        .widths[SAMPLE_SHOT_GATES] = levels ? shots : 0,
        .widths[SAMPLE_PUDDLE_GATES] = levels ? puddles : 0,
    };
}

static size_t offset_of(const struct column *column, const struct sample_shape *shape, int index)
{
    if (column->group != SAMPLE_LAPS)
        return column->offset + (size_t)index * column->stride;
    return column->offset + (size_t)(index / shape->laps) * column->stride +
           (size_t)(index % shape->laps) * sizeof(double);
}

void sample_delta_coder_init(struct delta_coder *coder, const struct sample_shape *shape)
{
    int width = 0;
    for (int c = 0; c < COUNT_OF(columns); c++)
        width += shape->widths[columns[c].group];
    delta_coder_init(coder, width);

    bool *moving = coder->moving;
    for (int c = 0; c < COUNT_OF(columns); c++)
        for (int left = shape->widths[columns[c].group]; left > 0; left--)
            *moving++ = columns[c].motion != MOTION_STEPS;
}

static int64_t fetch(const struct column *column, const void *member)
{
    if (column->storage == STORED_REAL)
        return bits_units(*(const double *)member, column->unit);
    return column->storage == STORED_INT ? *(const int *)member : *(const uint8_t *)member;
}

void sample_take(const struct sample_shape *shape, const struct world *world, int64_t *row)
{
    for (const struct column *column = columns; column < columns + COUNT_OF(columns); column++)
        for (int i = 0; i < shape->widths[column->group]; i++)
            *row++ = fetch(column, (const char *)world + offset_of(column, shape, i));
}

static double value_of(const struct column *column, int64_t units)
{
    return real_clamp((double)units * column->unit, column->low, column->high);
}

static double blend(enum motion motion, double from, double to, double fraction)
{
    if (fraction >= 1)
        return to;
    if (motion == MOTION_ANGLE)
        return trig_wrap(from + trig_wrap(to - from) * fraction);
    const bool smooth =
        motion == MOTION_SMOOTH || (motion == MOTION_POSITION && fabs(to - from) < JUMP_M);
    return smooth ? real_lerp(from, to, fraction) : from;
}

static void store(const struct column *column, void *member, double value)
{
    if (column->storage == STORED_REAL)
        *(double *)member = value;
    else if (column->storage == STORED_INT)
        *(int *)member = (int)value;
    else
        *(uint8_t *)member = (uint8_t)value;
}

void sample_apply(const struct sample_shape *shape, const int64_t *from, const int64_t *to,
                  double fraction, struct world *world)
{
    for (const struct column *column = columns; column < columns + COUNT_OF(columns); column++)
        for (int i = 0; i < shape->widths[column->group]; i++, from++, to++)
            store(column, (char *)world + offset_of(column, shape, i),
                  blend(column->motion, value_of(column, *from), value_of(column, *to), fraction));
}
