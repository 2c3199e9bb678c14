#include "driftty/ai/course.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

/* A side line runs this far from the racing line, where there is room. */
#define SIDE_M 8.0
#define SIDE_FORESIGHT_M 13.0
/* The cosine of the sharpest angle at which a line is taken to cross a gate. */
#define SHARPEST_SLANT 0.6
#define SLIVER_M 0.2
#define LEAST_LANE_WIDTH_M 1.0
#define WEAVE_LENGTH_M 74.0
#define WEAVE_FORESIGHT_M 7.5
/* A bend of this radius is drift enough, and the weave fades out before it. */
#define WEAVE_RADIUS_M 40.0

static double pull_for(double foresight)
{
    return 1 / (foresight * foresight * foresight * foresight);
}

static double weave_at(const struct course *course, int index)
{
    const struct track *track = course->track;
    const struct gate *gate = &track->gates[index];
    const double waves = int_max(1, int_round(track->length / WEAVE_LENGTH_M));
    const double straightness = real_max(0, 1 - fabs(gate->curvature) * WEAVE_RADIUS_M);
    return course->skill->weave * straightness *
           trig_sin(TRIG_TURN * waves * gate->distance / track->length);
}

static struct crossing racing_crossing(const struct course *course, int gate, bool for_score)
{
    const struct room room = course->rooms[gate];
    return (struct crossing){
        .room = room,
        .aim = (room.left + room.right) / 2 + (for_score ? weave_at(course, gate) : 0),
        .pull = pull_for(for_score ? WEAVE_FORESIGHT_M : course->skill->foresight),
    };
}

static struct crossing side_crossing(const struct course *course, int index, enum line line)
{
    const struct gate *gate = &course->track->gates[index];
    const struct node *racing = &course->lines[LINE_RACING][index];
    const double offset = corridor_offset(gate, racing->at);
    const double apart =
        SIDE_M / real_max(vec_dot(racing->direction, gate->forward), SHARPEST_SLANT);
    const struct room room = course->rooms[index];
    const bool left = line == LINE_LEFT;
    return (struct crossing){
        .room = {left ? room.left : offset - SLIVER_M, left ? offset + SLIVER_M : room.right,
                 room.tight},
        .aim = real_clamp(left ? offset - apart : offset + apart, room.left, room.right),
        .pull = pull_for(SIDE_FORESIGHT_M),
    };
}

static struct node *lay_line(const struct course *course, enum line line, bool for_score)
{
    const struct track *track = course->track;
    struct crossing *crossings = MEMORY_NEW(struct crossing, track->gate_count);
    for (int i = 0; i < track->gate_count; i++)
        crossings[i] = line == LINE_RACING ? racing_crossing(course, i, for_score)
                                           : side_crossing(course, i, line);
    fit_line(track, crossings);
    struct node *nodes = line_new(track, course->model, crossings, &course->skill->nerve);
    free(crossings);
    return nodes;
}

/* Lines that were blended along the gates would kink wherever the gates start to fan out. */
static void lay_side_line(struct course *course, enum line line, bool for_score)
{
    struct node *nodes = lay_line(course, line, for_score);
    course->lines[line] =
        line_abreast(nodes, course->lines[LINE_RACING], course->track->gate_count);
    free(nodes);
}

void course_build(struct course *course, const struct track *track, const struct car_model *model,
                  const struct skill *skill, bool for_score)
{
    *course = (struct course){track, model, skill, corridor_find(track, model, skill->margin), {0}};
    course->lines[LINE_RACING] = lay_line(course, LINE_RACING, for_score);
    lay_side_line(course, LINE_LEFT, for_score);
    lay_side_line(course, LINE_RIGHT, for_score);
}

void course_free(struct course *course)
{
    free(course->rooms);
    for (int line = 0; line < LINES; line++)
        free(course->lines[line]);
    *course = (struct course){0};
}

struct place course_place_of(const struct course *course, const struct world *world, int car)
{
    const int count = course->track->gate_count;
    return line_place(course->lines[LINE_RACING], count, int_wrap(world->progress[car].gate, count),
                      world->bodies[car].position);
}

static const struct node *side_line(const struct course *course, double lane)
{
    return course->lines[lane < 0 ? LINE_LEFT : LINE_RIGHT];
}

struct place course_advance(const struct course *course, struct place place, double lane,
                            double metres)
{
    const struct node *racing = course->lines[LINE_RACING];
    const struct node *side = side_line(course, lane);
    int node = place.node;
    double length = real_lerp(racing[node].length, side[node].length, fabs(lane));
    metres += place.share * length;
    while (metres >= length) {
        metres -= length;
        node = line_next(node, course->track->gate_count);
        length = real_lerp(racing[node].length, side[node].length, fabs(lane));
    }
    return (struct place){node, metres / length};
}

/* Blends the times that two speeds take, which leans to the slower as the bends do. */
static double blend_speeds(double a, double b, double share)
{
    return a * b / real_lerp(b, a, share);
}

struct node course_node(const struct course *course, struct place place, double lane)
{
    const struct node *racing = course->lines[LINE_RACING];
    const struct node *side = side_line(course, lane);
    const int next = line_next(place.node, course->track->gate_count);
    const struct node a = line_between(&racing[place.node], &racing[next], place.share);
    const struct node b = line_between(&side[place.node], &side[next], place.share);
    const double share = fabs(lane);
    const double length = real_lerp(a.length, b.length, share);
    /* The longer of the two has more say in which way the blend runs. */
    const double say = share * b.length / length;
    return (struct node){
        .at = vec_lerp(a.at, b.at, share),
        .direction = vec_lerp(a.direction, b.direction, say),
        .length = length,
        .curvature = real_lerp(a.curvature, b.curvature, say),
        .grip = real_lerp(a.grip, b.grip, share),
        .speed = blend_speeds(a.speed, b.speed, share),
        .limit = blend_speeds(a.limit, b.limit, share),
    };
}

double course_lane_width(const struct course *course, struct place place, double lane)
{
    const double width = line_offset(&course->lines[LINE_RACING][place.node],
                                     side_line(course, lane)[place.node].at);
    return real_max(fabs(width), LEAST_LANE_WIDTH_M);
}

double course_lane_of(const struct course *course, struct place place, vec2 point)
{
    const double right = line_offset(&course->lines[LINE_RACING][place.node], point);
    return real_clamp(right / course_lane_width(course, place, right), -1, 1);
}

double course_outside(const struct course *course, const struct world *world, int car)
{
    const int gate = int_wrap(world->progress[car].gate, course->track->gate_count);
    const double offset = corridor_offset(&course->track->gates[gate], world->bodies[car].position);
    return real_max(course->rooms[gate].left - offset, offset - course->rooms[gate].right);
}
