#include "driftty/replay/ghost.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/replay/replay.h"

/* Further than a car drives between two points: it was rescued. */
#define JUMP_M 8.0

void ghost_free(struct ghost *ghost)
{
    /* The analyser loses track of the copies in end_lap. */
    free(ghost->points); /* NOLINT(clang-analyzer-unix.Malloc) */
    *ghost = (struct ghost){0};
}

void ghost_recorder_free(struct ghost_recorder *recorder)
{
    ghost_free(&recorder->lap);
    *recorder = (struct ghost_recorder){0};
}

bool ghost_beats(const struct ghost *ghost, const struct ghost *other)
{
    if (ghost->lap_time <= 0 || other->lap_time <= 0)
        return ghost->lap_time > 0;
    if (ghost->rules_version != other->rules_version)
        return ghost->rules_version == RULES_VERSION;
    return ghost->lap_time < other->lap_time;
}

static double lap_distance(const struct world *world, int car, int laps)
{
    return world->progress[car].distance - laps * world->track->length;
}

static void add_point(struct ghost_recorder *recorder, const struct world *world, int car)
{
    struct ghost *lap = &recorder->lap;
    struct ghost_point point = {
        .time = world_time(world) - recorder->began,
        .distance = lap_distance(world, car, recorder->laps),
        .pose = {world->bodies[car].position, world->cars[car].heading},
    };
    if (lap->point_count)
        point.distance = real_max(point.distance, lap->points[lap->point_count - 1].distance);
    if (lap->point_count <= GHOST_MAX_POINTS)
        *LIST_PUSH(lap->points, lap->point_count) = point;
}

static bool end_lap(struct ghost_recorder *recorder, const struct world *world, int car,
                    struct ghost *best)
{
    const struct progress *progress = &world->progress[car];
    add_point(recorder, world, car);
    struct ghost lap = recorder->lap;
    *recorder = (struct ghost_recorder){.laps = progress->laps, .began = progress->lap_began};
    lap.rules_version = RULES_VERSION;
    lap.lap_time = progress->lap_times[progress->laps - 1];
    lap.car = world->rules.models[car];
    lap.look = world->rules.looks[car];
    const bool improved = lap.point_count <= GHOST_MAX_POINTS && ghost_beats(&lap, best);
    ghost_free(improved ? best : &lap);
    if (improved)
        *best = lap;
    return improved;
}

static bool is_lapping(const struct world *world, int car)
{
    return world->tick >= COUNTDOWN_TICKS && world->progress[car].car_state == CAR_RACING;
}

bool ghost_record(struct ghost_recorder *recorder, const struct world *world, int car,
                  struct ghost *best)
{
    const bool improved =
        world->progress[car].laps > recorder->laps && end_lap(recorder, world, car, best);
    if (is_lapping(world, car) &&
        (!recorder->lap.point_count || world->tick % GHOST_POINT_TICKS == 0))
        add_point(recorder, world, car);
    return improved;
}

void ghost_from_replay(struct ghost *best, const struct replay *replay, int car)
{
    struct playback *playback = playback_new(replay, NULL);
    if (!playback)
        return;
    struct ghost_recorder recorder = {0};
    for (int tick = 0; tick <= replay->ticks; tick++) {
        playback_seek(playback, tick);
        ghost_record(&recorder, &playback->world, car, best);
    }
    ghost_recorder_free(&recorder);
    playback_free(playback);
}

void ghost_from_rival(struct ghost *ghost, const struct track *track, enum car_kind car)
{
    struct race *race = race_new_alone(track, car, DIFFICULTY_EXPERT, RACE_FLYING_LAPS);
    struct ghost_recorder recorder = {0};
    while (!race->world.over) {
        race_step(race, NULL);
        ghost_record(&recorder, &race->world, 0, ghost);
    }
    ghost_recorder_free(&recorder);
    race_free(race);
}

void ghost_set_lap_time(struct ghost *ghost, double lap_time)
{
    if (ghost->point_count == 0 || lap_time == ghost->lap_time)
        return;
    for (int i = 0; i < ghost->point_count; i++)
        ghost->points[i].time *= lap_time / ghost->lap_time;
    ghost->lap_time = lap_time;
}

enum ghost_axis { BY_TIME, BY_DISTANCE };

static double along(const struct ghost_point *point, enum ghost_axis axis)
{
    return axis == BY_TIME ? point->time : point->distance;
}

/* The ghost when it first reached `goal` on that axis, or at the nearer end of its lap. */
static struct ghost_point find(const struct ghost *ghost, enum ghost_axis axis, double goal)
{
    const struct ghost_point *from = &ghost->points[0];
    const struct ghost_point *to = &ghost->points[ghost->point_count - 1];
    if (goal <= along(from, axis))
        return *from;
    if (goal > along(to, axis))
        return *to;
    while (to - from > 1) {
        const struct ghost_point *middle = from + (to - from) / 2;
        *(along(middle, axis) < goal ? &from : &to) = middle;
    }
    const double fraction = (goal - along(from, axis)) / (along(to, axis) - along(from, axis));
    struct ghost_point point = *from;
    point.time = real_lerp(from->time, to->time, fraction);
    if (vec_distance(from->pose.at, to->pose.at) < JUMP_M) {
        point.pose.at = vec_lerp(from->pose.at, to->pose.at, fraction);
        point.pose.heading += trig_wrap(to->pose.heading - from->pose.heading) * fraction;
    }
    return point;
}

struct best_sectors ghost_sectors(const struct ghost *ghost, const struct track *track)
{
    struct best_sectors best = {0};
    for (int i = 0; i < SECTORS && ghost->point_count > 0; i++) {
        best.splits[i] = i == SECTORS - 1
                             ? ghost->lap_time
                             : find(ghost, BY_DISTANCE, track->length * (i + 1) / SECTORS).time;
        best.sectors[i] = best.splits[i] - (i > 0 ? best.splits[i - 1] : 0);
    }
    return best;
}

static double time_into_lap(const struct world *world, int car)
{
    return world_time(world) - world->progress[car].lap_began;
}

bool ghost_pose(const struct ghost *ghost, const struct world *world, int car, struct pose *pose,
                int *gate)
{
    if (!ghost->point_count || !is_lapping(world, car) ||
        time_into_lap(world, car) > ghost->lap_time)
        return false;
    const struct ghost_point point = find(ghost, BY_TIME, time_into_lap(world, car));
    *pose = point.pose;
    *gate = track_gate_of(world->track, track_spot_at(world->track, point.distance).gate, pose->at);
    return true;
}

bool ghost_gap(const struct ghost *ghost, const struct world *world, int car, double *gap)
{
    if (!ghost->point_count || !is_lapping(world, car))
        return false;
    const double distance = lap_distance(world, car, world->progress[car].laps);
    *gap = time_into_lap(world, car) - find(ghost, BY_DISTANCE, distance).time;
    return true;
}
