#include "driftty/ai/course.h"

#include <stdlib.h>

#include "driftty/ai/fit.h"
#include "driftty/ai/pace.h"
#include "driftty/base/memory.h"
#include "driftty/track/query.h"

/* A side line keeps to this share of the corridor. */
#define SIDE_SHARE 0.3
#define SLIVER_M 0.2
#define LEAST_LANE_WIDTH_M 1.0
#define WEAVE_LENGTH_M 80.0
#define WEAVE_FORESIGHT_M 7.0
/* A bend of this radius is drift enough, and the weave fades out before it. */
#define WEAVE_RADIUS_M 40.0

static int gate_after(const struct course *course, int gate)
{
    return gate + 1 < course->track->gate_count ? gate + 1 : 0;
}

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

static struct room room_for(const struct course *course, enum line line, int gate)
{
    const struct room room = course->rooms[gate];
    if (line == LINE_RACING)
        return room;
    const double racing = course->lines[LINE_RACING][gate].offset;
    const double side = SIDE_SHARE * (room.right - room.left);
    if (line == LINE_LEFT)
        return (struct room){room.left - SLIVER_M, real_min(racing, room.left + side)};
    return (struct room){real_max(racing, room.right - side), room.right + SLIVER_M};
}

static void measure_line(const struct course *course, struct node *nodes)
{
    const int count = course->track->gate_count;
    for (int i = 0, before = count - 1; i < count; before = i++) {
        const vec2 in = vec_sub(nodes[i].at, nodes[before].at);
        const vec2 out = vec_sub(nodes[gate_after(course, i)].at, nodes[i].at);
        const double behind = vec_length(in);
        const double ahead = vec_length(out);
        nodes[i].length = real_max(ahead, SLIVER_M * SLIVER_M);
        nodes[i].direction = vec_unit(vec_step(vec_scale(in, ahead * ahead), out, behind * behind));
        nodes[i].curvature = 2 * trig_between(in, out) / (behind + nodes[i].length);
    }
}

static void lay_line(struct course *course, enum line line, bool for_score)
{
    const struct track *track = course->track;
    struct crossing *crossings = MEMORY_NEW(struct crossing, track->gate_count);
    for (int i = 0; i < track->gate_count; i++) {
        const struct room room = room_for(course, line, i);
        crossings[i] = (struct crossing){
            .room = room,
            .aim = (room.left + room.right) / 2 + (for_score ? weave_at(course, i) : 0),
            .pull = pull_for(for_score ? WEAVE_FORESIGHT_M : course->skill->foresight),
        };
    }
    fit_line(track, crossings);
    struct node *nodes = course->lines[line] = MEMORY_NEW(struct node, track->gate_count);
    for (int i = 0; i < track->gate_count; i++) {
        nodes[i].offset = crossings[i].offset;
        nodes[i].at = corridor_point(&track->gates[i], nodes[i].offset);
    }
    free(crossings);
    measure_line(course, nodes);
    pace_line(track, &course->skill->nerve, nodes);
}

void course_build(struct course *course, const struct track *track, const struct skill *skill,
                  bool for_score)
{
    *course = (struct course){track, skill, corridor_find(track, skill->margin), {0}};
    lay_line(course, LINE_RACING, for_score);
    lay_line(course, LINE_LEFT, for_score);
    lay_line(course, LINE_RIGHT, for_score);
}

void course_free(struct course *course)
{
    free(course->rooms);
    for (int line = 0; line < LINES; line++)
        free(course->lines[line]);
    *course = (struct course){0};
}

struct course_place course_place_of(const struct world *world, int car)
{
    const struct track *track = world->track;
    const struct progress *progress = &world->progress[car];
    const int gate = int_wrap(progress->gate, track->gate_count);
    const int laps = (progress->gate - gate) / track->gate_count;
    const double start = track->gates[gate].distance;
    const double end =
        gate + 1 < track->gate_count ? track->gates[gate + 1].distance : track->length;
    const double share = (progress->distance - laps * track->length - start) / (end - start);
    return (struct course_place){gate, real_clamp(share, 0, 1)};
}

static const struct node *side_line(const struct course *course, double lane)
{
    return course->lines[lane < 0 ? LINE_LEFT : LINE_RIGHT];
}

struct course_place course_advance(const struct course *course, struct course_place place,
                                   double lane, double metres)
{
    const struct node *racing = course->lines[LINE_RACING];
    const struct node *side = side_line(course, lane);
    int gate = place.gate;
    double length = real_lerp(racing[gate].length, side[gate].length, fabs(lane));
    metres += place.share * length;
    while (metres >= length) {
        metres -= length;
        gate = gate_after(course, gate);
        length = real_lerp(racing[gate].length, side[gate].length, fabs(lane));
    }
    return (struct course_place){gate, metres / length};
}

static inline struct node blend(const struct node *a, const struct node *b, double share)
{
    return (struct node){
        .at = vec_lerp(a->at, b->at, share),
        .direction = vec_lerp(a->direction, b->direction, share),
        .offset = real_lerp(a->offset, b->offset, share),
        .length = real_lerp(a->length, b->length, share),
        .curvature = real_lerp(a->curvature, b->curvature, share),
        .grip = real_lerp(a->grip, b->grip, share),
        .speed = real_lerp(a->speed, b->speed, share),
        .limit = real_lerp(a->limit, b->limit, share),
    };
}

struct node course_node(const struct course *course, struct course_place place, double lane)
{
    const struct node *racing = course->lines[LINE_RACING];
    const struct node *side = side_line(course, lane);
    const int next = gate_after(course, place.gate);
    const struct node from = blend(&racing[place.gate], &side[place.gate], fabs(lane));
    const struct node to = blend(&racing[next], &side[next], fabs(lane));
    return blend(&from, &to, place.share);
}

double course_lane_width(const struct course *course, struct course_place place, double lane)
{
    const double width =
        side_line(course, lane)[place.gate].offset - course->lines[LINE_RACING][place.gate].offset;
    return real_max(fabs(width), LEAST_LANE_WIDTH_M);
}

/* Along the gates, which a line may cross at a slant. */
static double right_of_racing_line(const struct course *course, struct course_place place,
                                   vec2 point)
{
    const struct node *racing = course->lines[LINE_RACING];
    const vec2 at =
        vec_lerp(racing[place.gate].at, racing[gate_after(course, place.gate)].at, place.share);
    return vec_cross(course->track->gates[place.gate].forward, vec_sub(point, at));
}

double course_lane_of(const struct course *course, struct course_place place, vec2 point)
{
    const double right = right_of_racing_line(course, place, point);
    return real_clamp(right / course_lane_width(course, place, right), -1, 1);
}

double course_outside(const struct course *course, struct course_place place, vec2 point)
{
    const struct gate *gate = &course->track->gates[place.gate];
    const double offset = vec_cross(gate->forward, vec_sub(point, gate->centre));
    return real_max(course->rooms[place.gate].left - offset,
                    offset - course->rooms[place.gate].right);
}
