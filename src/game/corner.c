#include "driftty/game/corner.h"

#include "driftty/game/world.h"

/* A corner is at least this tight all through, and turns at least this far. */
#define LEAST_CURVATURE_PER_M (1 / 160.0)
#define LEAST_TURN_RAD (25 * TRIG_DEGREE)

/* A drift begins this long before the road turns, and ends this long after. */
#define DRIFT_BEFORE_S 0.8
#define DRIFT_AFTER_S 0.3
#define TURNING_RAD (8 * TRIG_DEGREE)

/* A turn-in is the wheel passing this angle. Its times are before the corner's entry, at this grip;
 * with less grip all come sooner. */
#define TURN_IN_RAD (40 * TRIG_DEGREE)
#define USUAL_GRIP 1.75
#define SOONEST_S 1.5
#define EARLY_S 0.95
#define LATE_S 0.35
/* A car that enters with its course this far into the turn needed no earlier turn-in. */
#define LINED_UP_RAD (25 * TRIG_DEGREE)
/* Both angles are less for a corner that opens more gently than this. */
#define OPENING_M 40.0
#define SHARP_RAD (60 * TRIG_DEGREE)
/* A car that enters at less than this fraction of its top speed has nothing to time. */
#define GRADED_TOP_FRACTION 0.65
/* A long corner is graded this far in. */
#define GRADED_WITHIN_M 50.0

static double gate_distance(const struct track *track, int gate)
{
    return int_divide(gate, track->gate_count) * track->length + track_gate(track, gate)->distance;
}

vec2 corner_road_course(const struct track *track, double distance, double range)
{
    range *= track_spot_at(track, distance).half_width;
    return vec_unit(vec_sub(track_spot_at(track, distance + range).centre,
                            track_spot_at(track, distance - range).centre));
}

/* The strip after a gate, as a corner of its own. */
static struct corner strip_after(const struct track *track, int gate)
{
    struct corner strip = {0, gate + 1, gate_distance(track, gate), gate_distance(track, gate + 1),
                           0};
    const double turn = trig_between(corner_road_course(track, strip.entry, 1),
                                     corner_road_course(track, strip.exit, 1));
    strip.turn = fabs(turn);
    if (strip.turn > LEAST_CURVATURE_PER_M * (strip.exit - strip.entry))
        strip.side = turn < 0 ? -1 : 1;
    return strip;
}

struct corner corner_after(const struct track *track, int gate)
{
    struct corner corner = strip_after(track, gate);
    while (corner.end_gate < gate + track->gate_count) {
        const struct corner strip = strip_after(track, corner.end_gate);
        if (strip.side == corner.side)
            corner = (struct corner){corner.side, strip.end_gate, corner.entry, strip.exit,
                                     corner.turn + strip.turn};
        else if (corner.side && corner.turn >= LEAST_TURN_RAD)
            return corner;
        else
            corner = strip;
    }
    if (corner.turn < LEAST_TURN_RAD)
        corner.side = 0;
    return corner;
}

bool corner_turns(const struct world *world, int car, int side)
{
    const double distance = world->progress[car].distance;
    const double speed = world_speed(world, car);
    const vec2 here = track_spot_at(world->track, distance).direction;
    const vec2 ahead = track_spot_at(world->track, distance + speed * DRIFT_BEFORE_S).direction;
    const vec2 behind = track_spot_at(world->track, distance - speed * DRIFT_AFTER_S).direction;
    return side * trig_between(here, ahead) > TURNING_RAD ||
           side * trig_between(behind, here) > TURNING_RAD;
}

static bool steers_in(const struct cornering *cornering, const struct car *car)
{
    return cornering->corner.side * car->wheel > cornering->sharpness * TURN_IN_RAD;
}

/* Seconds until the entry, as they would be at the usual grip. */
static double time_to_entry(const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    const double speed = real_max(world_speed(world, car), 1);
    const double grip = car_grip(state->model, state->surface, speed);
    const double metres = world->cornering[car].corner.entry - world->progress[car].distance;
    return metres / speed / sqrt(USUAL_GRIP / grip);
}

static void watch_turn_in(struct world *world, int car)
{
    struct cornering *cornering = &world->cornering[car];
    const bool before = cornering->steering;
    cornering->steering = steers_in(cornering, &world->cars[car]);
    if (!cornering->steering || cornering->turned_in)
        return;
    const double time = time_to_entry(world, car);
    if (time > SOONEST_S)
        return;
    cornering->turned_in = true;
    if (before || (time >= LATE_S && time <= EARLY_S)) /* one turn may run into the next */
        cornering->timing = CORNER_PERFECT;
    else
        cornering->timing = time > EARLY_S ? CORNER_EARLY : CORNER_LATE;
}

/* A turn-in at an odd time is no fault if the car comes to the corner as it should. */
static void enter(struct world *world, int car)
{
    struct cornering *cornering = &world->cornering[car];
    const struct corner *corner = &cornering->corner;
    const struct body *body = &world->bodies[car];
    const double offset =
        track_spot_after(world->track, world->progress[car].gate, body->position).offset;
    const double lead =
        trig_between(corner_road_course(world->track, corner->entry, 1), body->velocity);
    if (cornering->timing == CORNER_EARLY
            ? corner->side * offset < 0
            : corner->side * lead > cornering->sharpness * cornering->sharpness * LINED_UP_RAD)
        cornering->timing = CORNER_PERFECT;
    cornering->turned_in = cornering->entered = true;
    cornering->too_slow =
        world_speed(world, car) < GRADED_TOP_FRACTION * world->cars[car].model->top;
}

static void give_grade(struct world *world, int car, enum corner_grade grade, struct events *events)
{
    struct cornering *cornering = &world->cornering[car];
    if (cornering->graded || !cornering->corner.side)
        return;
    cornering->graded = true;
    if (!cornering->too_slow)
        events_add(events, EVENT_CORNER, car, world->bodies[car].position, grade);
    struct corner_log *log = &world->corner_log;
    const int lap = int_floor(cornering->corner.entry / world->track->length);
    if (car == 0 && lap >= 0 && lap < CORNER_LOG_LAPS && log->counts[lap] < CORNER_LOG_PER_LAP)
        log->grades[lap][log->counts[lap]++] =
            (uint8_t)(cornering->too_slow ? CORNER_GRADES : grade);
}

static void begin_corner(struct world *world, int car, int gate)
{
    const struct corner corner = corner_after(world->track, gate);
    const double opening = trig_between(
        corner_road_course(world->track, corner.entry, 1),
        corner_road_course(world->track, real_min(corner.exit, corner.entry + OPENING_M), 1));
    struct cornering *cornering = &world->cornering[car];
    *cornering =
        (struct cornering){corner, real_min(fabs(opening) / SHARP_RAD, 1), .timing = CORNER_LATE};
    cornering->steering = steers_in(cornering, &world->cars[car]);
}

void corner_update(struct world *world, int car, struct events *events)
{
    const struct cornering *cornering = &world->cornering[car];
    const struct corner *corner = &cornering->corner;
    const double distance = world->progress[car].distance;
    watch_turn_in(world, car);
    if (!cornering->entered && distance >= corner->entry)
        enter(world, car);
    if (distance >= real_min(corner->exit, corner->entry + GRADED_WITHIN_M))
        give_grade(world, car, cornering->timing, events);
    if (distance >= corner->exit)
        begin_corner(world, car, corner->end_gate);
}

void corner_wall_hit(struct world *world, int car, vec2 normal, struct events *events)
{
    const struct cornering *cornering = &world->cornering[car];
    if (!cornering->turned_in)
        return;
    const vec2 road = track_gate(world->track, world->progress[car].gate)->direction;
    const bool inside = cornering->corner.side * vec_cross(road, normal) < 0;
    const enum corner_grade by_wall = inside ? CORNER_EARLY : CORNER_LATE;
    give_grade(world, car, cornering->timing == CORNER_PERFECT ? by_wall : cornering->timing,
               events);
}
