#include "driftty/chase/trackside.h"

#include "driftty/draw/camera.h"

/* A camera covers this stretch of road, and stands this far along it: the car comes toward it for
 * longer than it goes away. */
#define STRETCH_M 120.0
#define STAND_FRACTION 0.7
/* The first stands this many stretches past the line, and so sees the grid and the start. */
#define FIRST_STAND 0.1
#define BEHIND_BARRIER_M 1.5
/* An arena has no road, so its cameras take turns, at this fraction of the way to its edge. */
#define ARENA_CAMERA_TICKS (4 * TICKS_PER_SECOND)
#define ARENA_STAND_FRACTION 0.6
#define ARENA_HEIGHT_M 16.0
#define GOLDEN_RAD 2.4

#define CAR_ROW_FRACTION 0.6
/* The focal length stays between these, in widths of the picture. */
#define WIDEST 0.55
#define LONGEST 4.0
#define NEAREST_M 2.0

/* Cameras with the same framing never follow each other. */
static const struct framing {
    double height; /* m */
    double width;  /* metres across the picture, at the car */
} framings[] = {{5, 24}, {13, 38}, {2.6, 17}, {8, 28}};

static const struct framing *framing_of(int index)
{
    return &framings[int_wrap(index, COUNT_OF(framings))];
}

/* On the outside of the bend, where the car is seen to slide. */
static vec2 beside_road(const struct track *track, double distance)
{
    const struct track_spot spot = track_spot_at(track, distance);
    const struct gate *gate = track_gate(track, spot.gate);
    const vec2 before = track_spot_at(track, distance - STRETCH_M / 4).direction;
    const vec2 after = track_spot_at(track, distance + STRETCH_M / 8).direction;
    const vec2 barrier = vec_cross(before, after) >= 0 ? gate->left : gate->right;
    return vec_step(barrier, vec_unit(vec_sub(barrier, gate->centre)), BEHIND_BARRIER_M);
}

static vec2 over_arena(const struct track *track, int index)
{
    const vec2 centre = vec_lerp(track->bounds.min, track->bounds.max, 0.5);
    const vec2 draw_distance = vec_scale(vec_sub(track->bounds.max, centre), ARENA_STAND_FRACTION);
    const vec2 way = trig_direction(index * GOLDEN_RAD);
    return vec_add(centre, vec(way.x * draw_distance.x, way.y * draw_distance.y));
}

struct chase_camera trackside_camera(const struct world *world, int car, int columns, int rows)
{
    const struct track *track = world->track;
    struct chase_camera camera = {.columns = columns, .rows = rows};
    const struct framing *framing;
    if (track->gate_count > 0) {
        const int index =
            int_floor(world->progress[car].distance / STRETCH_M + STAND_FRACTION - FIRST_STAND);
        framing = framing_of(index);
        camera.at = beside_road(track, (index + FIRST_STAND) * STRETCH_M);
        camera.height = framing->height;
    } else {
        const int index = world->tick / ARENA_CAMERA_TICKS;
        framing = framing_of(index);
        camera.at = over_arena(track, index);
        camera.height = ARENA_HEIGHT_M + framing->height;
    }

    /* It cannot tilt, so it backs away from a car that would pass beneath it. */
    const vec2 target = world->bodies[car].position;
    const vec2 way = vec_unit(vec_sub(target, camera.at));
    const double distance = real_max(vec_distance(target, camera.at), camera.height + NEAREST_M);
    camera.at = vec_step(target, way, -distance);
    camera.heading = trig_angle(way);
    const double width = int_max(1, int_min(columns, rows * CAMERA_ASPECT * 3 / 2));
    camera.focal = width * real_clamp(distance / framing->width, WIDEST, LONGEST);
    camera.horizon = int_round(CAR_ROW_FRACTION * rows -
                               camera.height * camera.focal / distance / CAMERA_ASPECT);
    return camera;
}
