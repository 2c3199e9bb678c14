/* First the classic funnel finds the string for a traveller of no size. Then its posts swell to
 * discs: the string catches on those that it now grazes, and lets go of those that it has left. */
#include "nav/funnel.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"

/* The string may cut this deep into a disc, so that a row of posts does not catch it at each. */
#define GRAZE_M 0.02
/* Room for the ends, and for posts near them that belong to no door. */
enum { SPARE_POSTS = 32 };
/* Bounds the work on a string that cannot settle, in a place too tight for the traveller. */
enum { CHANGES_PER_DOOR = 4 };

enum hand { LEFT = -1, RIGHT = 1 };

/* The post that a leg cuts deepest into. */
struct snag {
    struct nav_leg leg;
    struct nav_corner post;
    double depth;
};

void nav_funnel_init(struct nav_funnel *funnel, const struct nav_mesh *mesh)
{
    const int room = 3 * mesh->triangle_count + SPARE_POSTS;
    *funnel = (struct nav_funnel){
        .mesh = mesh, .posts = MEMORY_NEW(struct nav_corner, room), .room = room};
}

void nav_funnel_free(struct nav_funnel *funnel)
{
    free(funnel->posts);
    *funnel = (struct nav_funnel){0};
}

static const struct nav_vertex *door_vertex(const struct nav_funnel *funnel, int index,
                                            enum hand hand)
{
    const int door = funnel->corridor->doors[index];
    const int corner = (door + (hand == LEFT)) % 3;
    return &funnel->mesh->vertices[funnel->mesh->triangles[door / 3].corners[corner]];
}

/* A disc shrinks so as not to swallow an end of the string. */
static struct nav_corner make_post(const struct nav_funnel *funnel, const struct nav_vertex *vertex,
                                   enum hand hand, int door)
{
    const double to_end = real_min(vec_distance(vertex->at, funnel->corridor->start.at),
                                   vec_distance(vertex->at, funnel->corridor->goal.at));
    return (struct nav_corner){vertex->at, (int)hand * real_min(vertex->clearance, to_end), door,
                               door};
}

static struct nav_corner door_post(const struct nav_funnel *funnel, int door, enum hand hand)
{
    const struct nav_vertex *vertex = door_vertex(funnel, door, hand);
    struct nav_corner post = make_post(funnel, vertex, hand, door);
    while (post.first > 0 && door_vertex(funnel, post.first - 1, hand) == vertex)
        post.first--;
    while (post.last + 1 < funnel->corridor->count &&
           door_vertex(funnel, post.last + 1, hand) == vertex)
        post.last++;
    return post;
}

/* From the last post to one side of a door. The goal counts as a last door without width. */
static vec2 sight(const struct nav_funnel *funnel, int door, enum hand hand)
{
    const struct nav_corridor *corridor = funnel->corridor;
    const vec2 at =
        door < corridor->count ? door_vertex(funnel, door, hand)->at : corridor->goal.at;
    return vec_sub(at, funnel->posts[funnel->count - 1].at);
}

/* Narrows the view from the last post, door by door. Where one side of the view crosses the other,
 * the other is the next post. False when the goal is in view. */
static bool add_next_bend(struct nav_funnel *funnel)
{
    const int first = funnel->posts[funnel->count - 1].last + 1;
    int limits[] = {first, first};
    for (int door = first + 1; door <= funnel->corridor->count; door++) {
        for (int i = 0; i < 2; i++) {
            const enum hand hand = i == 0 ? LEFT : RIGHT;
            const enum hand other = i == 0 ? RIGHT : LEFT;
            const vec2 view = sight(funnel, door, hand);
            if ((int)hand * vec_cross(sight(funnel, limits[i], hand), view) > 0)
                continue;
            if ((int)hand * vec_cross(sight(funnel, limits[1 - i], other), view) < 0) {
                funnel->posts[funnel->count++] = door_post(funnel, limits[1 - i], other);
                return true;
            }
            limits[i] = door;
        }
    }
    return false;
}

struct nav_leg nav_funnel_leg(const struct nav_funnel *funnel, int post)
{
    const struct nav_corner *from = &funnel->posts[post];
    const vec2 span = vec_sub(from[1].at, from->at);
    const double aside = from[1].offset - from->offset;
    const double length = sqrt(real_max(vec_dot(span, span) - aside * aside, 0));
    const vec2 direction = vec_unit(vec_step(vec_scale(span, length), vec_right(span), -aside));
    return (struct nav_leg){vec_step(from->at, vec_right(direction), -from->offset), direction,
                            length};
}

/* Whether the point is beside the leg and within reach of it. Cheap, for most are not. */
static bool passes_near(const struct nav_leg *leg, vec2 point, double reach)
{
    const vec2 gap = vec_sub(point, leg->start);
    const double along = vec_dot(leg->direction, gap);
    return along > 0 && along < leg->length && fabs(vec_cross(leg->direction, gap)) < reach;
}

static void keep_deeper(struct snag *snag, struct nav_corner post)
{
    const double aside = vec_cross(snag->leg.direction, vec_sub(post.at, snag->leg.start));
    const double depth = post.offset > 0 ? post.offset - aside : aside - post.offset;
    if (depth > snag->depth) {
        snag->depth = depth;
        snag->post = post;
    }
}

static void snag_on_doors(const struct nav_funnel *funnel, int first, int last, struct snag *snag)
{
    /* In swelling, the string may have swept this far past a post. */
    const double reach = funnel->mesh->radius + funnel->mesh->margin + GRAZE_M;
    for (int door = int_max(first, 0); door <= int_min(last, funnel->corridor->count - 1); door++) {
        if (passes_near(&snag->leg, door_vertex(funnel, door, LEFT)->at, reach))
            keep_deeper(snag, door_post(funnel, door, LEFT));
        if (passes_near(&snag->leg, door_vertex(funnel, door, RIGHT)->at, reach))
            keep_deeper(snag, door_post(funnel, door, RIGHT));
    }
}

/* Before the first door and after the last, the string can graze corners outside the corridor. */
static void snag_on_bystanders(const struct nav_funnel *funnel, int door, struct snag *snag)
{
    const struct nav_mesh *mesh = funnel->mesh;
    const struct nav_leg *leg = &snag->leg;
    const struct segment line = {leg->start, vec_step(leg->start, leg->direction, leg->length)};
    struct spatial_search nearby =
        spatial_grid_search(&mesh->index, box_grow(segment_bounds(line), mesh->radius));
    for (int triangle; (triangle = spatial_grid_next(&nearby)) >= 0;) {
        for (int i = 0; i < 3; i++) {
            const struct nav_vertex corner = {nav_mesh_side(mesh, triangle, i).a, mesh->radius};
            if (!passes_near(leg, corner.at, corner.clearance))
                continue;
            const bool on_right = vec_cross(leg->direction, vec_sub(corner.at, leg->start)) > 0;
            keep_deeper(snag, make_post(funnel, &corner, on_right ? RIGHT : LEFT, door));
        }
    }
}

static bool catch_post(struct nav_funnel *funnel, int leg)
{
    struct nav_corner *from = &funnel->posts[leg];
    const struct nav_corner *to = from + 1;
    struct snag snag = {.leg = nav_funnel_leg(funnel, leg), .depth = GRAZE_M};
    snag_on_doors(funnel, int_min(from->first, to->first), int_max(from->last, to->last), &snag);
    if (snag.depth == GRAZE_M && (from->first < 0 || to->last == funnel->corridor->count))
        snag_on_bystanders(funnel, from->first < 0 ? from->first : to->last, &snag);
    if (snag.depth == GRAZE_M || funnel->count == funnel->room)
        return false;
    memmove(from + 2, from + 1, (size_t)(funnel->count++ - leg - 1) * sizeof *from);
    from[1] = snag.post;
    return true;
}

/* A post is slack when the string bends away from it. A sharp bend that way is in truth more than
 * half a turn around it, as at the end of a wall. */
static bool release_post(struct nav_funnel *funnel, int post)
{
    const vec2 in = nav_funnel_leg(funnel, post - 1).direction;
    const vec2 out = nav_funnel_leg(funnel, post).direction;
    const struct nav_corner *self = &funnel->posts[post];
    const bool repeated = post > 1 && vec_distance(self[-1].at, self->at) == 0;
    if (!repeated && (vec_cross(in, out) * self->offset >= 0 || vec_dot(in, out) < 0))
        return false;
    LIST_DROP(funnel->posts, funnel->count, post);
    return true;
}

void nav_funnel_pull(struct nav_funnel *funnel, const struct nav_corridor *corridor)
{
    funnel->corridor = corridor;
    funnel->count = 0;
    funnel->posts[funnel->count++] = (struct nav_corner){corridor->start.at, 0, -1, -1};
    while (add_next_bend(funnel))
        continue;
    funnel->posts[funnel->count++] =
        (struct nav_corner){corridor->goal.at, 0, corridor->count, corridor->count};

    int changes_left = CHANGES_PER_DOOR * corridor->count + SPARE_POSTS;
    for (int leg = 0; leg < funnel->count - 1 && changes_left > 0;) {
        if (catch_post(funnel, leg)) {
            changes_left--;
        } else if (leg > 0 && release_post(funnel, leg)) {
            leg--;
        } else {
            leg++;
        }
    }
}
