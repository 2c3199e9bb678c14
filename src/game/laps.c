#include "driftty/game/laps.h"

#include "driftty/game/world.h"

#define RIVAL_GRACE_S 60.0
#define RIVAL_SLOWEST_MPS 8.0
#define DRIFT_SLOWEST_MPS 20.0
/* On a tiny track the standing start would take most of the time. */
#define DRIFT_SHORTEST_S 15.0
/* The cosine between heading and road below which a car faces the wrong way. */
#define WRONG_WAY_COSINE (-0.3)

enum { WRONG_WAY_TICKS = TICKS_PER_SECOND * 3 / 4 };

static void retire(struct world *world, int car, enum car_state car_state, struct events *events)
{
    struct progress *progress = &world->progress[car];
    drift_bank(world, car, events);
    progress->car_state = car_state;
    progress->wrong_way_ticks = 0;
    world->slots[car] = (struct slot){0};
    events_add(events, car_state == CAR_FINISHED ? EVENT_FINISH : EVENT_TIME_UP, car,
               world->bodies[car].position, progress->lap_began);
}

static void count_lap(struct world *world, int car, double before, struct events *events)
{
    struct progress *progress = &world->progress[car];
    if (progress->gate < (progress->laps + 1) * world->track->gate_count)
        return;
    const double beyond = progress->distance - (progress->laps + 1) * world->track->length;
    const double travelled = progress->distance - before;
    const double early = travelled > 0 ? real_clamp(beyond / travelled, 0, 1) : 0;
    const double crossed = world_time(world) - early * TICK_S;
    const double lap_time = crossed - progress->lap_began;
    progress->lap_times[progress->laps++] = lap_time;
    progress->lap_began = crossed;
    events_add(events, EVENT_LAP, car, world->bodies[car].position, lap_time);
    if (progress->laps == world->rules.laps)
        retire(world, car, CAR_FINISHED, events);
}

static void check_wrong_way(struct world *world, int car)
{
    struct progress *progress = &world->progress[car];
    const vec2 road = track_gate(world->track, progress->gate)->direction;
    if (vec_dot(world->cars[car].facing, road) >= WRONG_WAY_COSINE || world->cars[car].spin_ticks)
        progress->wrong_way_ticks = 0;
    else if (progress->wrong_way_ticks < WRONG_WAY_TICKS)
        progress->wrong_way_ticks++;
}

void laps_update(struct world *world, int car, struct events *events)
{
    struct progress *progress = &world->progress[car];
    const double before = progress->distance;
    progress->distance = track_follow(world->track, &progress->gate, world->bodies[car].position);
    progress->gaining = false;
    if (progress->car_state != CAR_RACING)
        return;
    progress->gaining = progress->distance > progress->furthest;
    progress->furthest = real_max(progress->furthest, progress->distance);
    check_wrong_way(world, car);
    count_lap(world, car, before, events);
    const bool limited = car >= world->rules.players || modes[world->rules.mode].has_time_limit;
    if (progress->car_state == CAR_RACING && limited && world_time(world) >= laps_time_limit(world))
        retire(world, car, CAR_OUT, events);
}

/* A car that is out rolls on, but keeps the distance at which it went out. */
static double ranked_distance(const struct progress *progress)
{
    return progress->car_state == CAR_OUT ? progress->furthest : progress->distance;
}

bool laps_is_ahead(const struct world *world, int a, int b, bool by_score)
{
    if (by_score && world->drifts[a].score != world->drifts[b].score)
        return world->drifts[a].score > world->drifts[b].score;
    const struct progress *first = &world->progress[a];
    const struct progress *second = &world->progress[b];
    const bool finished = first->car_state == CAR_FINISHED;
    if (finished != (second->car_state == CAR_FINISHED))
        return finished;
    if (modes[world->rules.mode].has_knockouts && first->car_state != second->car_state)
        return second->car_state == CAR_OUT;
    if (modes[world->rules.mode].has_knockouts && first->car_state == CAR_OUT)
        return first->lap_began > second->lap_began;
    const double lead = finished ? second->lap_began - first->lap_began
                                 : ranked_distance(first) - ranked_distance(second);
    return lead != 0 ? lead > 0 : a < b;
}

void laps_rank(struct world *world)
{
    const bool by_score = modes[world->rules.mode].ranking == RANK_BY_DRIFT;
    for (int a = 0; a < world->car_count; a++) {
        world->progress[a].place = 1;
        for (int b = 0; b < a; b++)
            world->progress[laps_is_ahead(world, a, b, by_score) ? b : a].place++;
    }
}

bool laps_has_time(const struct world *world, int car)
{
    const enum car_state car_state = world->progress[car].car_state;
    return modes[world->rules.mode].has_knockouts ? car_state != CAR_RACING
                                                  : car_state == CAR_FINISHED;
}

bool laps_wrong_way(const struct progress *progress)
{
    return progress->wrong_way_ticks >= WRONG_WAY_TICKS;
}

bool laps_time_beats(double time, double best)
{
    return time > 0 && (best == 0 || time < best);
}

double laps_best_time(const struct progress *progress)
{
    double best = 0;
    for (int lap = 0; lap < progress->laps; lap++)
        if (lap == 0 || progress->lap_times[lap] < best)
            best = progress->lap_times[lap];
    return best;
}

int laps_fastest_car(const struct world *world, int cars)
{
    int fastest = 0;
    for (int car = 1; car < cars; car++)
        if (laps_time_beats(laps_best_time(&world->progress[car]),
                            laps_best_time(&world->progress[fastest])))
            fastest = car;
    return fastest;
}

int laps_listed(const struct world *world)
{
    if (modes[world->rules.mode].has_laps)
        return world->rules.laps;
    int most = 0;
    for (int car = 0; car < world->car_count; car++)
        most = int_max(most, world->progress[car].laps);
    return most;
}

int laps_current(const struct world *world, int car)
{
    return int_min(world->progress[car].laps + 1, world->rules.laps);
}

double laps_fraction_left(const struct world *world, int car)
{
    if (modes[world->rules.mode].has_knockouts)
        return 1 - world_time(world) / knockout_time(world->car_count - 1);
    const double distance = world->track->length * world->rules.laps;
    return (distance - world->progress[car].distance) / distance;
}

double laps_time_limit(const struct world *world)
{
    const double distance = world->track->length * world->rules.laps;
    if (modes[world->rules.mode].has_time_limit)
        return real_max(distance / DRIFT_SLOWEST_MPS, DRIFT_SHORTEST_S);
    return RIVAL_GRACE_S + distance / RIVAL_SLOWEST_MPS;
}

int knockout_time(int cars_out)
{
    return KNOCKOUT_FIRST_S + (cars_out - 1) * KNOCKOUT_EVERY_S;
}

int knockout_cars_left(const struct world *world)
{
    int left = 0;
    for (int car = 0; car < world->car_count; car++)
        left += world->progress[car].car_state != CAR_OUT;
    return left;
}

static int ticks_left(const struct world *world)
{
    const int cars_out = world->car_count - knockout_cars_left(world);
    return COUNTDOWN_TICKS + knockout_time(cars_out + 1) * TICKS_PER_SECOND - world->tick;
}

int knockout_seconds_left(const struct world *world)
{
    const int ticks = int_min(ticks_left(world), KNOCKOUT_FIRST_S * TICKS_PER_SECOND);
    return (int_max(ticks, 1) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

int knockout_last_car(const struct world *world)
{
    if (!modes[world->rules.mode].has_knockouts || world->tick <= COUNTDOWN_TICKS)
        return NO_CAR;
    const int left = knockout_cars_left(world);
    for (int car = 0; car < world->car_count; car++)
        if (world->progress[car].place == left && world->progress[car].car_state == CAR_RACING)
            return car;
    return NO_CAR;
}

static void end_race_of(struct world *world, int car, enum car_state car_state,
                        struct events *events)
{
    world->progress[car].lap_began = world_time(world);
    retire(world, car, car_state, events);
}

void knockout_update(struct world *world, struct events *events)
{
    const int last = knockout_last_car(world);
    const int ticks = ticks_left(world), seconds = knockout_seconds_left(world);
    if (last == NO_CAR)
        return;
    if (ticks > 0) {
        if (seconds <= KNOCKOUT_WARNING_S && ticks % TICKS_PER_SECOND == 0)
            events_add(events, EVENT_KNOCKOUT_WARNING, last, world->bodies[last].position, seconds);
        return;
    }
    end_race_of(world, last, CAR_OUT, events);
    const int winner = knockout_cars_left(world) == 1 ? knockout_last_car(world) : NO_CAR;
    if (winner != NO_CAR) {
        end_race_of(world, winner, CAR_FINISHED, events);
        world->over = true;
    }
}
