#include "driftty/game/corner.h"

#include "driftty/game/world.h"

/* A corner is at least this tight all through, and turns at least this far. */
#define LEAST_CURVATURE_PER_M (1 / 160.0)
#define LEAST_TURN_RAD (25 * TRIG_DEGREE)
/* A drift begins this long before its corner, and ends this long after. */
#define TURN_IN_S 0.8
#define RUN_OUT_S 0.3
#define TURNING_RAD (8 * TRIG_DEGREE)
#define EARLY_RAD (10 * TRIG_DEGREE)
#define LATE_RAD (-10 * TRIG_DEGREE)

static double gate_distance(const struct track *track, int gate)
{
    const int lap = (gate - int_wrap(gate, track->gate_count)) / track->gate_count;
    return lap * track->length + track_gate(track, gate)->distance;
}

vec2 corner_road_course(const struct track *track, double distance)
{
    const double reach = track_spot_at(track, distance).half_width;
    return vec_unit(vec_sub(track_spot_at(track, distance + reach).centre,
                            track_spot_at(track, distance - reach).centre));
}

static double signed_turn(const struct track *track, int gate)
{
    return trig_between(corner_road_course(track, gate_distance(track, gate)),
                        corner_road_course(track, gate_distance(track, gate + 1)));
}

static double strip_turn(const struct track *track, int gate)
{
    return fabs(signed_turn(track, gate));
}

static int strip_side(const struct track *track, int gate)
{
    const double curvature =
        signed_turn(track, gate) / (gate_distance(track, gate + 1) - gate_distance(track, gate));
    return (curvature > LEAST_CURVATURE_PER_M) - (curvature < -LEAST_CURVATURE_PER_M);
}

static void find_apex(const struct track *track, int gate, struct corner *corner)
{
    double left = corner->turn / 2;
    for (; left > strip_turn(track, gate); gate++)
        left -= strip_turn(track, gate);
    corner->apex = real_lerp(gate_distance(track, gate), gate_distance(track, gate + 1),
                             left / strip_turn(track, gate));
    corner->apex_direction = corner_road_course(track, corner->apex);
}

struct corner corner_after(const struct track *track, int gate)
{
    const int last = gate + track->gate_count;
    while (gate < last) {
        struct corner corner = {.side = strip_side(track, gate), .end_gate = gate};
        do
            corner.turn += strip_turn(track, corner.end_gate++);
        while (corner.end_gate < last && strip_side(track, corner.end_gate) == corner.side);
        if (corner.side && corner.turn >= LEAST_TURN_RAD) {
            corner.entry = gate_distance(track, gate);
            corner.exit = gate_distance(track, corner.end_gate);
            find_apex(track, gate, &corner);
            return corner;
        }
        gate = corner.end_gate;
    }
    const double end = gate_distance(track, last);
    return (struct corner){.end_gate = last, .entry = end, .apex = end, .exit = end};
}

bool corner_turns(const struct world *world, int car, int side)
{
    const double distance = world->progress[car].distance;
    const double speed = world_speed(world, car);
    const vec2 here = track_spot_at(world->track, distance).direction;
    const vec2 ahead = track_spot_at(world->track, distance + speed * TURN_IN_S).direction;
    const vec2 behind = track_spot_at(world->track, distance - speed * RUN_OUT_S).direction;
    return side * trig_between(here, ahead) > TURNING_RAD ||
           side * trig_between(behind, here) > TURNING_RAD;
}

static void give_grade(struct world *world, int car, enum corner_grade grade, struct events *events)
{
    struct cornering *cornering = &world->cornering[car];
    if (!cornering->graded && cornering->corner.side)
        events_add(events, EVENT_CORNER, car, world->bodies[car].position, grade);
    cornering->graded = true;
}

void corner_update(struct world *world, int car, struct events *events)
{
    struct cornering *cornering = &world->cornering[car];
    const struct corner *corner = &cornering->corner;
    const struct progress *progress = &world->progress[car];
    if (!cornering->past_apex && progress->distance >= corner->apex) {
        cornering->past_apex = true;
        cornering->lead =
            corner->side * trig_between(corner->apex_direction, world->bodies[car].velocity);
    }
    if (progress->distance < corner->exit)
        return;
    const double lead = cornering->lead;
    give_grade(world, car,
               lead > EARLY_RAD  ? CORNER_EARLY
               : lead < LATE_RAD ? CORNER_LATE
                                 : CORNER_PERFECT,
               events);
    *cornering = (struct cornering){.corner = corner_after(world->track, corner->end_gate)};
}

void corner_wall_hit(struct world *world, int car, vec2 normal, struct events *events)
{
    const struct corner *corner = &world->cornering[car].corner;
    const struct progress *progress = &world->progress[car];
    if (!corner->side || progress->distance < corner->entry)
        return;
    const vec2 road = track_gate(world->track, progress->gate)->direction;
    const bool inside = corner->side * vec_cross(road, normal) < 0;
    give_grade(world, car, inside ? CORNER_EARLY : CORNER_LATE, events);
}
