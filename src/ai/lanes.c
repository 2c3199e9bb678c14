#include "ai/lanes.h"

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

static double weave_at(const struct lanes *lanes, int index)
{
    const struct track *track = lanes->track;
    const struct gate *gate = &track->gates[index];
    const double waves = int_max(1, int_round(track->length / WEAVE_LENGTH_M));
    const double straightness = real_max(0, 1 - fabs(gate->curvature) * WEAVE_RADIUS_M);
    return lanes->skill->weave * straightness *
           trig_sin(TRIG_TURN * waves * gate->distance / track->length);
}

static struct crossing racing_crossing(const struct lanes *lanes, int gate, bool for_score)
{
    const struct gate_range gate_range = lanes->gate_ranges[gate];
    return (struct crossing){
        .gate_range = gate_range,
        .aim = (gate_range.left + gate_range.right) / 2 + (for_score ? weave_at(lanes, gate) : 0),
        .pull = pull_for(for_score ? WEAVE_FORESIGHT_M : lanes->skill->foresight),
    };
}

static struct crossing side_crossing(const struct lanes *lanes, int index, enum line line)
{
    const struct gate *gate = &lanes->track->gates[index];
    const struct node *racing = &lanes->lines[LINE_RACING][index];
    const double offset = corridor_offset(gate, racing->at);
    const double apart =
        SIDE_M / real_max(vec_dot(racing->direction, gate->forward), SHARPEST_SLANT);
    const struct gate_range gate_range = lanes->gate_ranges[index];
    const bool left = line == LINE_LEFT;
    return (struct crossing){
        .gate_range = {left ? gate_range.left : offset - SLIVER_M,
                       left ? offset + SLIVER_M : gate_range.right, gate_range.tight},
        .aim =
            real_clamp(left ? offset - apart : offset + apart, gate_range.left, gate_range.right),
        .pull = pull_for(SIDE_FORESIGHT_M),
    };
}

static struct node *lay_line(const struct lanes *lanes, enum line line, bool for_score)
{
    const struct track *track = lanes->track;
    struct crossing *crossings = MEMORY_NEW(struct crossing, track->gate_count);
    for (int i = 0; i < track->gate_count; i++)
        crossings[i] = line == LINE_RACING ? racing_crossing(lanes, i, for_score)
                                           : side_crossing(lanes, i, line);
    fit_line(track, crossings);
    struct node *nodes = line_new(track, lanes->model, crossings, &lanes->skill->limits);
    free(crossings);
    return nodes;
}

/* Lines that were blended along the gates would kink wherever the gates start to fan out. */
static void lay_side_line(struct lanes *lanes, enum line line, bool for_score)
{
    struct node *nodes = lay_line(lanes, line, for_score);
    lanes->lines[line] = line_abreast(nodes, lanes->lines[LINE_RACING], lanes->track->gate_count);
    free(nodes);
}

void lanes_build(struct lanes *lanes, const struct track *track, const struct car_model *model,
                 const struct skill *skill, bool for_score)
{
    *lanes = (struct lanes){track, model, skill, corridor_find(track, model, skill->margin), {0}};
    lanes->lines[LINE_RACING] = lay_line(lanes, LINE_RACING, for_score);
    lay_side_line(lanes, LINE_LEFT, for_score);
    lay_side_line(lanes, LINE_RIGHT, for_score);
}

void lanes_free(struct lanes *lanes)
{
    free(lanes->gate_ranges);
    for (int line = 0; line < LINES; line++)
        free(lanes->lines[line]);
    *lanes = (struct lanes){0};
}

struct line_position lanes_position_of(const struct lanes *lanes, const struct world *world,
                                       int car)
{
    const int count = lanes->track->gate_count;
    return line_position_near(lanes->lines[LINE_RACING], count,
                              int_wrap(world->progress[car].gate, count),
                              world->bodies[car].position);
}

static const struct node *side_line(const struct lanes *lanes, double lane)
{
    return lanes->lines[lane < 0 ? LINE_LEFT : LINE_RIGHT];
}

struct line_position lanes_advance(const struct lanes *lanes, struct line_position line_pos,
                                   double lane, double metres)
{
    const struct node *racing = lanes->lines[LINE_RACING];
    const struct node *side = side_line(lanes, lane);
    int node = line_pos.node;
    double length = real_lerp(racing[node].length, side[node].length, fabs(lane));
    metres += line_pos.share * length;
    while (metres >= length) {
        metres -= length;
        node = line_next(node, lanes->track->gate_count);
        length = real_lerp(racing[node].length, side[node].length, fabs(lane));
    }
    return (struct line_position){node, metres / length};
}

/* Blends the times that two speeds take, which leans to the slower as the bends do. */
static double blend_speeds(double a, double b, double share)
{
    return a * b / real_lerp(b, a, share);
}

struct node lanes_node(const struct lanes *lanes, struct line_position line_pos, double lane)
{
    const struct node *racing = lanes->lines[LINE_RACING];
    const struct node *side = side_line(lanes, lane);
    const int next = line_next(line_pos.node, lanes->track->gate_count);
    const struct node a = line_between(&racing[line_pos.node], &racing[next], line_pos.share);
    const struct node b = line_between(&side[line_pos.node], &side[next], line_pos.share);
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

double lanes_lane_width(const struct lanes *lanes, struct line_position line_pos, double lane)
{
    const double width = line_offset(&lanes->lines[LINE_RACING][line_pos.node],
                                     side_line(lanes, lane)[line_pos.node].at);
    return real_max(fabs(width), LEAST_LANE_WIDTH_M);
}

double lanes_lane_of(const struct lanes *lanes, struct line_position line_pos, vec2 point)
{
    const double right = line_offset(&lanes->lines[LINE_RACING][line_pos.node], point);
    return real_clamp(right / lanes_lane_width(lanes, line_pos, right), -1, 1);
}

double lanes_outside(const struct lanes *lanes, const struct world *world, int car)
{
    const int gate = int_wrap(world->progress[car].gate, lanes->track->gate_count);
    const double offset = corridor_offset(&lanes->track->gates[gate], world->bodies[car].position);
    return real_max(lanes->gate_ranges[gate].left - offset,
                    offset - lanes->gate_ranges[gate].right);
}
