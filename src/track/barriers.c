#include "track/barriers.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/spatial_grid.h"
#include "driftty/base/trig.h"
#include "track/crossing.h"

/* Two samples are on different stretches when the road has turned this far between them, or has
 * run for this many times the sum of their reaches. */
#define HAIRPIN_RAD (135 * TRIG_DEGREE)
#define STRETCH_REACHES 2.5
/* The asphalt of a sharp corner may overlap for this many widths along the road. */
#define CORNER_WIDTHS 8.0
#define DIVIDER_M 1.0
#define SMALLEST_INFIELD_M2 0.1
/* Metres of run-off gained or lost for each metre of road, so that a barrier has no steps. */
#define TAPER 0.4

enum { CROSSING_SEARCH_SAMPLES = 256, SETTLING_ROUNDS = 16 };

struct survey {
    const struct spline *spline;
    const struct track_source *source;
    struct barrier_point *const *posts;
    struct track_faults *faults;
    struct spatial_grid index; /* of the centre line, from each sample to the next */
    double widest;             /* the greatest half width */
};

static struct segment centre_piece(const struct spline *spline, int index)
{
    return (struct segment){spline_at(spline, index)->at, spline_at(spline, index + 1)->at};
}

static vec2 outward(const struct spline_sample *sample, enum side side)
{
    return vec_scale(vec_right(sample->direction), side_sign(side));
}

static double apart_along(const struct spline *spline, int a, int b)
{
    const double gap = fabs(spline->samples[a].distance - spline->samples[b].distance);
    return real_min(gap, spline->length - gap);
}

static bool different_stretches(const struct survey *survey, int a, int b)
{
    const struct spline *spline = survey->spline;
    const struct spline_sample *first = &spline->samples[int_min(a, b)];
    const struct spline_sample *second = &spline->samples[int_max(a, b)];
    double turned = second->turned - first->turned;
    if (second->distance - first->distance > spline->length / 2)
        turned -= spline->turned;
    const double reaches = first->half_width + second->half_width + 2 * survey->source->runoff;
    return fabs(turned) > HAIRPIN_RAD || apart_along(spline, a, b) > STRETCH_REACHES * reaches;
}

/* Pulls the posts in to where they are as far from the other stretch's asphalt as from their own.
 */
static void share_ground(const struct survey *survey, int index, int other_index)
{
    const struct spline_sample *sample = &survey->spline->samples[index];
    const struct spline_sample *other = &survey->spline->samples[other_index];
    const vec2 across = vec_sub(other->at, sample->at);
    const double wider = other->half_width - sample->half_width;
    for (enum side side = SIDE_LEFT; side < SIDES; side++) {
        const double facing = vec_dot(outward(sample, side), across) + wider;
        if (facing <= 0)
            continue;
        const double halfway = (vec_dot(across, across) - wider * wider) / (2 * facing);
        double *reach = &survey->posts[side][index].reach;
        *reach = real_clamp(halfway - DIVIDER_M / 2, sample->half_width, *reach);
    }
}

/* Returns a sample from elsewhere on the lap whose asphalt meets this one's, or -1. */
static int make_room(const struct survey *survey, int index)
{
    const struct spline *spline = survey->spline;
    const struct spline_sample *sample = &spline->samples[index];
    const double reach = sample->half_width + survey->source->runoff;
    const double range = reach + survey->source->runoff + survey->widest + DIVIDER_M;
    survey->posts[SIDE_LEFT][index].reach = survey->posts[SIDE_RIGHT][index].reach = reach;
    struct spatial_search near = spatial_grid_search(&survey->index, box_around(sample->at, range));
    for (int i = spatial_grid_next(&near); i >= 0; i = spatial_grid_next(&near)) {
        const double width = sample->half_width + spline->samples[i].half_width;
        if (apart_along(spline, index, i) > CORNER_WIDTHS * width &&
            vec_distance(sample->at, spline->samples[i].at) < width)
            return i;
        if (different_stretches(survey, index, i))
            share_ground(survey, index, i);
    }
    return -1;
}

static bool meets_itself(const struct survey *survey, int a, int b, const char *how,
                         const char *advice)
{
    const struct spline_sample *first = spline_at(survey->spline, a);
    const struct spline_sample *second = spline_at(survey->spline, b);
    const vec2 at = vec_lerp(first->at, second->at, 0.5);
    return fault_add(survey->faults, survey->source->nodes[first->node].line, at,
                     "the road %s itself near %d %d, by nodes %d and %d; %s", how, int_round(at.x),
                     int_round(at.y), first->node + 1, second->node + 1, advice);
}

static bool never_crosses(const struct survey *survey, int from, int to)
{
    const struct spline *spline = survey->spline;
    for (int index = from; index < to; index++) {
        const struct segment piece = centre_piece(spline, index);
        struct spatial_search near = spatial_grid_search(&survey->index, segment_bounds(piece));
        for (int i = spatial_grid_next(&near); i >= 0; i = spatial_grid_next(&near)) {
            const int ahead = int_wrap(i - index, spline->count);
            const struct segment other = centre_piece(spline, i);
            /* The second test rules out what rounding makes of two pieces of one straight. */
            if (ahead > 1 && ahead < spline->count - 1 && segment_cross(piece, other, NULL) &&
                different_stretches(survey, int_wrap(index, spline->count), i))
                return meets_itself(survey, index, i, "crosses", "there are no bridges");
        }
    }
    return true;
}

/* Stops at the first overlap: until then the samples cannot crowd, which keeps the work linear. */
static bool keep_apart(const struct survey *survey)
{
    for (int i = 0; i < survey->spline->count; i++) {
        const int other = make_room(survey, i);
        if (other >= 0)
            return never_crosses(survey, i, i + CROSSING_SEARCH_SAMPLES) &&
                   meets_itself(survey, i, other, "overlaps", "move them apart or narrow the road");
    }
    return never_crosses(survey, 0, survey->spline->count);
}

static void taper_toward(const struct spline *spline, struct barrier_point *posts, int step)
{
    double runoff = INFINITY;
    /* Twice round, to carry a narrowing over the finish. */
    for (int count = 0; count < 2 * spline->count; count++) {
        const int i = int_wrap(count * step, spline->count);
        const double half_width = spline->samples[i].half_width;
        runoff = real_min(runoff, posts[i].reach - half_width);
        posts[i].reach = half_width + runoff;
        runoff += TAPER * apart_along(spline, i, int_wrap(i + step, spline->count));
    }
}

static struct segment spoke(const struct spline *spline, const struct barrier_point *posts,
                            int index)
{
    return (struct segment){spline_at(spline, index)->at, posts[int_wrap(index, spline->count)].at};
}

static struct segment rail(const struct spline *spline, const struct barrier_point *posts,
                           int index)
{
    return (struct segment){posts[int_wrap(index, spline->count)].at,
                            posts[int_wrap(index + 1, spline->count)].at};
}

/* Whether the ways out to two posts cross, or the barrier that comes to the first crosses the
 * barrier that leaves the second. */
static bool folded(const struct spline *spline, const struct barrier_point *posts, int from, int to)
{
    return crossing_cuts(spoke(spline, posts, from), spoke(spline, posts, to)) ||
           crossing_cuts(rail(spline, posts, from - 1), rail(spline, posts, to));
}

static void find_folds(const struct survey *survey, struct barrier_point *posts)
{
    const struct spline *spline = survey->spline;
    const double range = 2 * real_max(CORNER_WIDTHS * survey->widest,
                                      STRETCH_REACHES * (survey->widest + survey->source->runoff));
    int joined_to = 0;
    for (int i = 0; i < spline->count; i++) {
        joined_to = int_max(joined_to, i);
        for (int j = joined_to + 1; j < i + spline->count / 2 && spline_gap(spline, i, j) < range;
             j++)
            if (folded(spline, posts, i, j))
                while (joined_to < j)
                    posts[joined_to++ % spline->count].joined = true;
    }
}

static void trim_folds(const struct spline *spline, struct barrier_point *posts)
{
    const int count = spline->count;
    for (int first = 0; first < count; first++) {
        if (!posts[first].joined || posts[int_wrap(first - 1, count)].joined)
            continue;
        int last = first;
        while (posts[last % count].joined)
            last++;
        const vec2 tip = vec_lerp(posts[first].at, posts[last % count].at, 0.5);
        for (int i = first; i <= last; i++)
            posts[i % count].at = tip;
    }
}

static void stand_posts(const struct survey *survey, enum side side)
{
    const struct spline *spline = survey->spline;
    struct barrier_point *posts = survey->posts[side];
    taper_toward(spline, posts, 1);
    taper_toward(spline, posts, -1);
    for (int i = 0; i < spline->count; i++)
        posts[i].at =
            vec_step(spline->samples[i].at, outward(&spline->samples[i], side), posts[i].reach);
    find_folds(survey, posts);
    trim_folds(spline, posts);
}

/* Whether that side's barrier goes forwards between the gates of a sample and the next. */
static bool advances(const struct survey *survey, enum side side, int index)
{
    const struct segment left = rail(survey->spline, survey->posts[SIDE_LEFT], index);
    const struct segment right = rail(survey->spline, survey->posts[SIDE_RIGHT], index);
    const vec2 step = side == SIDE_LEFT ? vec_sub(left.b, left.a) : vec_sub(right.b, right.a);
    return vec_cross(step, vec_sub(right.a, left.a)) > 0 &&
           vec_cross(step, vec_sub(right.b, left.b)) > 0;
}

/* Where the width changes in a corner, or trimming has swung the gates round, a barrier can slip
 * backwards without crossing anything. That is a fold too. True when there was none. */
static bool settle(const struct survey *survey)
{
    bool settled = true;
    for (enum side side = SIDE_LEFT; side < SIDES; side++) {
        struct barrier_point *posts = survey->posts[side];
        for (int i = 0; i < survey->spline->count; i++) {
            if (!posts[i].joined && !advances(survey, side, i)) {
                posts[i].joined = true;
                settled = false;
            }
        }
        trim_folds(survey->spline, posts);
    }
    return settled;
}

/* In a loop narrower than the road, the inner barrier shrinks to nothing or turns inside out. */
static bool has_infield(const struct survey *survey, enum side side)
{
    double area = 0;
    for (int i = 0; i < survey->spline->count; i++) {
        const struct segment piece = rail(survey->spline, survey->posts[side], i);
        area += vec_cross(piece.a, piece.b) / 2;
    }
    return (survey->spline->turned > 0 ? area : -area) >= SMALLEST_INFIELD_M2 ||
           fault_add(survey->faults, survey->source->line, survey->spline->samples[0].at,
                     "the road leaves no ground inside the loop; enlarge it, or narrow the road or "
                     "its run-off");
}

bool barriers_plan(const struct spline *spline, const struct track_source *source,
                   struct barrier_point *const posts[SIDES], struct track_faults *faults)
{
    struct survey survey = {.spline = spline, .source = source, .posts = posts, .faults = faults};
    struct segment *pieces = MEMORY_NEW(struct segment, spline->count);
    for (int i = 0; i < spline->count; i++) {
        pieces[i] = centre_piece(spline, i);
        survey.widest = real_max(survey.widest, spline->samples[i].half_width);
    }
    spatial_grid_build_segments(&survey.index, pieces, spline->count);
    free(pieces);
    const bool apart = keep_apart(&survey);
    spatial_grid_free(&survey.index);
    if (!apart)
        return false;
    stand_posts(&survey, SIDE_LEFT);
    stand_posts(&survey, SIDE_RIGHT);
    for (int round = 0; round < SETTLING_ROUNDS; round++)
        if (settle(&survey))
            break;
    return has_infield(&survey, SIDE_LEFT) && has_infield(&survey, SIDE_RIGHT);
}
