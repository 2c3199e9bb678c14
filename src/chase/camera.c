#include "driftty/chase/chase.h"

#define NEAREST_M 0.5
#define FURTHEST_GROUND_M 200.0

#define BEHIND_M 15.0
/* The sky has this fraction of the picture's height, less some rows: a small picture needs them for
 * the coming bend. */
#define HORIZON_FRACTION 0.3
#define HORIZON_LESS_ROWS 2.2
/* The car's middle is this far down the picture, if the camera's height allows. */
#define CAR_FRACTION 0.81
#define LOWEST_M 7.5
#define HIGHEST_M 10.5
#define FOCAL_WIDTHS 0.7
#define FOCAL_HEIGHTS 1.0

/* The camera follows these fractions of the slope over the next stretch of road. A climb is left to
 * fill the picture, and before a crest the camera rises to see over it. */
#define SLOPE_AHEAD_M 45.0
#define UPHILL_FRACTION 0.4
#define DOWNHILL_FRACTION 0.7
/* It passes this far below a deck. From so many metres away it begins to come down by so many. */
#define BELOW_DECK_M 2.8
#define DESCENT_RUN_M 45.0
#define DESCENT_DROP_M 7.0

#define BOOST_WIDENING 0.2
#define REVERSE_PULL_BACK_M 5.0
#define SLIDE_SWING_M 2.6

/* The camera looks along the velocity with this much added toward the nose, which holds it steady
 * at rest and turns it a little into a bend. */
#define FACING_MPS 12.0
#define TURN_SMOOTHING_S 0.11
#define FASTEST_TURN_RADPS (200 * TRIG_DEGREE)
#define SWING_SMOOTHING_S 0.3
#define BOOST_SMOOTHING_S 0.25
#define REVERSE_SMOOTHING_S 0.6
/* A car that is further than this from where its velocity took it has been rescued. */
#define JUMP_M 3.0

enum { SIGHT_STEPS = 12 };

bool chase_camera_project(const struct chase_camera *camera, vec2 point, double height, vec2 *cell)
{
    const vec2 forward = trig_direction(camera->heading), offset = vec_sub(point, camera->at);
    const double depth = vec_dot(offset, forward);
    if (depth < NEAREST_M)
        return false;
    const double scale = camera->focal / depth;
    const double drop = camera->base + camera->slope * depth + camera->height - height;
    *cell = vec(camera->columns / 2.0 + vec_cross(forward, offset) * scale,
                camera->horizon + drop * scale / CAMERA_ASPECT);
    return true;
}

bool chase_camera_project_line(const struct chase_camera *camera, struct segment *line)
{
    const vec2 forward = trig_direction(camera->heading);
    const double a = vec_dot(vec_sub(line->a, camera->at), forward) - 2 * NEAREST_M;
    const double b = vec_dot(vec_sub(line->b, camera->at), forward) - 2 * NEAREST_M;
    if ((a < 0) != (b < 0))
        *(a < 0 ? &line->a : &line->b) = vec_lerp(line->a, line->b, a / (a - b));
    return chase_camera_project(camera, line->a, 0, &line->a) &&
           chase_camera_project(camera, line->b, 0, &line->b);
}

vec2 chase_camera_ground(const struct chase_camera *camera, int x, int y)
{
    const vec2 forward = trig_direction(camera->heading);
    const double drop = (y + 0.5 - camera->horizon) * CAMERA_ASPECT / camera->focal;
    const double depth = camera->height / real_max(drop, camera->height / FURTHEST_GROUND_M);
    const double right = (x + 0.5 - camera->columns / 2.0) / camera->focal * depth;
    return vec_step(vec_step(camera->at, forward, depth), vec_right(forward), right);
}

double chase_camera_hidden_below(const struct chase_camera *camera, const struct ground *ground,
                                 vec2 point)
{
    const double eye = camera->base + camera->height;
    double rise = -INFINITY;
    for (int step = 1; step < SIGHT_STEPS; step++) {
        const double fraction = (double)step / SIGHT_STEPS;
        rise = real_max(rise, (ground_height(ground, vec_lerp(camera->at, point, fraction)) - eye) /
                                  fraction);
    }
    return eye + rise;
}

/* Backward speed counts as forward, so that neither reverse nor a bounce off a wall turns the
 * camera round. In a spin it holds still. */
static double wanted_heading(const struct chase_follow *follow, const struct car *car,
                             const struct body *body)
{
    if (car->spin_ticks && follow->started)
        return follow->heading;
    const double ahead = fabs(vec_dot(body->velocity, car->facing)) + FACING_MPS;
    return trig_angle(
        vec_step(vec_scale(car->facing, ahead), vec_right(car->facing), car_slide(car, body)));
}

static double smooth(double value, double goal, double seconds, double smoothing)
{
    return real_lerp(value, goal, seconds / (seconds + smoothing));
}

void chase_follow_update(struct chase_follow *follow, const struct world *world, int car,
                         double seconds)
{
    const struct car *state = &world->cars[car];
    const struct body *body = &world->bodies[car];
    const double moved = vec_distance(follow->car_at, body->position);
    if (moved > JUMP_M + world_speed(world, car) * seconds)
        follow->started = false;
    const double wanted = wanted_heading(follow, state, body);
    if (!follow->started)
        *follow = (struct chase_follow){.started = true, .heading = wanted};
    follow->car_at = body->position;

    const double turn = smooth(0, trig_wrap(wanted - follow->heading), seconds, TURN_SMOOTHING_S);
    follow->heading =
        trig_wrap(follow->heading + real_approach(0, turn, FASTEST_TURN_RADPS * seconds));
    const double slide = car_slide(state, body) / (world_speed(world, car) + FACING_MPS);
    follow->slide =
        smooth(follow->slide, state->spin_ticks ? 0 : slide, seconds, SWING_SMOOTHING_S);
    follow->boost = smooth(follow->boost, state->boost.burning || state->thunder_ticks, seconds,
                           BOOST_SMOOTHING_S);
    follow->reverse = smooth(follow->reverse, state->reversing && world_speed(world, car) > 1,
                             seconds, REVERSE_SMOOTHING_S);
}

static double road_height(const struct track *track, double distance)
{
    const struct track_spot spot = track_spot_at(track, distance);
    return track_height(track, spot.gate, spot.centre);
}

/* To the lowest deck over the gate, or infinity. */
static double headroom(const struct track *track, int gate)
{
    const struct gate *below = track_gate(track, gate);
    double least = INFINITY;
    FOR_EACH_NEAR (i, &track->strip_index,
                   segment_bounds((struct segment){below->left, below->right}))
        if (track->gates[i].deck && track->gates[i].level.over & below->level.under)
            least = real_min(least, track->gates[i].height - below->height);
    return least;
}

/* How high over the road the camera may be, for the decks near a car at that distance. */
static double highest_under_decks(const struct track *track, double distance)
{
    double highest = INFINITY;
    const int first = track_spot_at(track, distance - BEHIND_M - DESCENT_RUN_M).gate;
    for (int i = first; track->has_node_heights && i < first + track->gate_count; i++) {
        const double gap = track_gate(track, i)->distance - distance;
        const double ahead = gap - int_round(gap / track->length) * track->length;
        const double away = real_max(fabs(ahead) - BEHIND_M, 0) / DESCENT_RUN_M;
        if (ahead > BEHIND_M + DESCENT_RUN_M)
            break;
        highest =
            real_min(highest, headroom(track, i) - BELOW_DECK_M + DESCENT_DROP_M * away * away);
    }
    return highest;
}

/* A steeper plane swings the camera down about the car, which keeps its place in the picture. */
static void follow_slope(struct chase_camera *camera, const struct world *world, int car,
                         double behind)
{
    const struct track *track = world->track;
    const double distance = world->progress[car].distance;
    const double along =
        vec_dot(trig_direction(camera->heading), track_spot_at(track, distance).direction);
    const double slope =
        (road_height(track, distance + along * SLOPE_AHEAD_M) - road_height(track, distance)) /
        SLOPE_AHEAD_M;
    const double height = world_height(world, car);
    const double open = slope * (slope > 0 ? UPHILL_FRACTION : DOWNHILL_FRACTION);
    const double highest =
        road_height(track, distance - along * behind) + highest_under_decks(track, distance);
    camera->slope = real_max(open, (height + camera->height - highest) / behind);
    camera->base = height - camera->slope * behind;
}

struct chase_camera chase_follow_camera(const struct chase_follow *follow,
                                        const struct world *world, int car, double zoom,
                                        int columns, int rows)
{
    /* On a whole row, since a level edge within a row can show a hairline. */
    const double horizon = int_round(real_max(HORIZON_FRACTION * rows - HORIZON_LESS_ROWS, 0));
    const double focal =
        real_max(real_min(FOCAL_WIDTHS * columns, FOCAL_HEIGHTS * rows * CAMERA_ASPECT), 1);
    const double drop = (CAR_FRACTION * rows - horizon) * CAMERA_ASPECT / focal;
    const double distance = 1 / sqrt(zoom);
    /* It closes in as the view widens, so the car keeps its size and the world rushes away. */
    const double widening = 1 - BOOST_WIDENING * follow->boost;
    const double behind =
        (BEHIND_M * sqrt(widening) + REVERSE_PULL_BACK_M * follow->reverse) * distance;
    const vec2 forward = trig_direction(follow->heading);
    struct chase_camera camera = {
        .at = vec_step(vec_step(world->bodies[car].position, forward, -behind), vec_right(forward),
                       -follow->slide * SLIDE_SWING_M),
        .height = real_min(real_max(drop * BEHIND_M, LOWEST_M) * distance, HIGHEST_M),
        .heading = follow->heading,
        .focal = focal * widening,
        .horizon = horizon,
        .columns = columns,
        .rows = rows,
    };
    if (track_has_heights(world->track))
        follow_slope(&camera, world, car, behind);
    return camera;
}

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
#define CLEARANCE_M 2.0
#define CREST_CLEARANCE_M 0.2

/* Cameras with the same framing never follow each other. */
static const struct framing {
    double height; /* m */
    double width;  /* metres across the picture, at the car */
} framings[] = {{5, 24}, {13, 38}, {2.6, 17}, {8, 28}};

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
    const vec2 range = vec_scale(vec_sub(track->bounds.max, centre), ARENA_STAND_FRACTION);
    const vec2 direction = trig_direction(index * GOLDEN_RAD);
    return vec_add(centre, vec(direction.x * range.x, direction.y * range.y));
}

/* Raises a camera that stands at that distance along the road, until no crest hides the car. Near a
 * deck it stays low enough to see under it. */
static void stand_on_slope(struct chase_camera *camera, const struct world *world, int car,
                           double stand)
{
    const struct track *track = world->track;
    const struct chase_camera from_car = {world->bodies[car].position, CREST_CLEARANCE_M,
                                          .base = world_height(world, car)};
    const double lowest = real_max(chase_camera_hidden_below(&from_car, &track->ground, camera->at),
                                   road_height(track, stand));
    const double highest = real_min(highest_under_decks(track, stand),
                                    highest_under_decks(track, stand - STRETCH_M / 2));
    camera->base = from_car.base;
    camera->height = real_min(camera->height, highest) + real_max(lowest - camera->base, 0);
}

struct chase_camera trackside_camera(const struct world *world, int car, int columns, int rows)
{
    const struct track *track = world->track;
    const bool arena = track->gate_count == 0;
    const int index =
        arena ? world->tick / ARENA_CAMERA_TICKS
              : int_floor(world->progress[car].distance / STRETCH_M + STAND_FRACTION - FIRST_STAND);
    const double stand = (index + FIRST_STAND) * STRETCH_M;
    const struct framing *framing = &framings[int_wrap(index, COUNT_OF(framings))];
    struct chase_camera camera = {arena ? over_arena(track, index) : beside_road(track, stand),
                                  framing->height + (arena ? ARENA_HEIGHT_M : 0),
                                  .columns = columns, .rows = rows};
    if (!arena && track_has_heights(track))
        stand_on_slope(&camera, world, car, stand);

    /* It cannot tilt, so it backs away from a car that would pass beneath it. */
    const vec2 target = world->bodies[car].position;
    const vec2 direction = vec_unit(vec_sub(target, camera.at));
    const double distance = real_max(vec_distance(target, camera.at), camera.height + CLEARANCE_M);
    camera.at = vec_step(target, direction, -distance);
    camera.heading = trig_angle(direction);
    const double width = int_max(1, int_min(columns, rows * CAMERA_ASPECT * 3 / 2));
    camera.focal = width * real_clamp(distance / framing->width, WIDEST, LONGEST);
    camera.horizon = int_round(CAR_ROW_FRACTION * rows -
                               camera.height * camera.focal / distance / CAMERA_ASPECT);
    return camera;
}
