#include "driftty/physics/space.h"

#include <stddef.h>

/* An overlap this shallow is rounding, left by the push that ended a deeper one. */
#define SLOP_M 1e-6

enum { MAX_SUBSTEPS = 4096, WALL_PASSES = 4 };

struct overlap {
    vec2 point;  /* on the other shape's outline */
    vec2 normal; /* the unit direction that takes the circle out */
    double depth;
};

struct step {
    const struct space *space;
    struct body *bodies;
    struct contacts *contacts;
    int *present; /* the indexes of the bodies that are not absent */
    int present_count;
};

/* Fills in `overlap` only when it returns true. */
static bool overlaps(const struct body *body, vec2 other, double other_radius,
                     struct overlap *overlap)
{
    const vec2 gap = vec_sub(body->position, other);
    const double range = body->radius + other_radius;
    if (vec_dot(gap, gap) >= range * range)
        return false;
    const vec2 normal = vec_unit(gap);
    *overlap =
        (struct overlap){vec_step(other, normal, other_radius), normal, range - vec_length(gap)};
    return true;
}

/* Moves the two apart and, if they are closing, bounces them. The overlap's normal points at `a`.
 * Returns the speed at which they were closing, or 0. */
static double body_bounce(struct body *a, struct body *b, const struct overlap *overlap)
{
    const vec2 normal = overlap->normal;
    const double closing = real_max(vec_dot(vec_sub(b->velocity, a->velocity), normal), 0);
    const double inverse_masses = a->inverse_mass + b->inverse_mass;
    if (inverse_masses == 0)
        return closing;

    const double shift = overlap->depth / inverse_masses;
    a->position = vec_step(a->position, normal, shift * a->inverse_mass);
    b->position = vec_step(b->position, normal, -shift * b->inverse_mass);

    const double impulse =
        (1 + real_max(a->restitution, b->restitution)) * closing / inverse_masses;
    a->velocity = vec_step(a->velocity, normal, impulse * a->inverse_mass);
    b->velocity = vec_step(b->velocity, normal, -impulse * b->inverse_mass);
    return closing;
}

/* Resolves and reports an overlap of body `a` with body `b` or SPACE_WALL. */
static void touch(struct step *step, int a, int b, const struct overlap *overlap)
{
    struct body *bodies = step->bodies, wall = {.kind = BODY_STATIC};
    const bool sensed = b != SPACE_WALL && (bodies[a].sensor || bodies[b].sensor);
    const double speed =
        sensed ? 0 : body_bounce(&bodies[a], b == SPACE_WALL ? &wall : &bodies[b], overlap);
    struct contacts *contacts = step->contacts;
    if (contacts->count < SPACE_CONTACTS)
        contacts->list[contacts->count++] =
            (struct contact){a, b, overlap->point, overlap->normal, speed};
}

static void collide(struct step *step, int first, int second)
{
    const struct body *a = &step->bodies[first], *b = &step->bodies[second];
    struct overlap overlap;
    if (fabs(a->position.x - b->position.x) < a->radius + b->radius && a->mask & b->layer &&
        b->mask & a->layer && levels_meet(a->level, b->level) &&
        overlaps(a, b->position, b->radius, &overlap))
        touch(step, first, second, &overlap);
}

static bool meets_wall(const struct space *space, const struct body *body, int wall)
{
    return !space->wall_levels || levels_meet(body->level, space->wall_levels[wall]);
}

/* Only the deepest is resolved at a time, or the joint between two walls would snag. */
static bool deepest_wall(const struct space *space, const struct body *body,
                         struct overlap *deepest)
{
    *deepest = (struct overlap){.depth = SLOP_M};
    FOR_EACH_NEAR (i, space->wall_index, box_around(body->position, body->radius)) {
        struct overlap overlap;
        if (overlaps(body, segment_nearest(space->walls[i], body->position), 0, &overlap) &&
            overlap.depth > deepest->depth && meets_wall(space, body, i))
            *deepest = overlap;
    }
    return deepest->depth > SLOP_M;
}

static void undo_crossing(const struct space *space, struct body *body, vec2 from)
{
    const struct segment path = {from, body->position};
    FOR_EACH_NEAR (i, space->wall_index, segment_bounds(path)) {
        if (segment_cross(path, space->walls[i], NULL) && meets_wall(space, body, i)) {
            body->position = from;
            return;
        }
    }
}

static void keep_off_walls(struct step *step, int index, vec2 from)
{
    const struct space *space = step->space;
    struct body *body = &step->bodies[index];
    const vec2 moved = vec_sub(body->position, from);
    const double range = real_max(body->radius, fabs(moved.x) + fabs(moved.y));
    struct spatial_search near =
        spatial_grid_search(space->wall_index, box_around(body->position, range));
    if (spatial_grid_next(&near) < 0)
        return;

    /* Another body can push this one through a wall, and so can the far side of a narrow gap. */
    undo_crossing(space, body, from);
    struct overlap overlap;
    for (int pass = 0; pass < WALL_PASSES && deepest_wall(space, body, &overlap); pass++) {
        touch(step, index, SPACE_WALL, &overlap);
        undo_crossing(space, body, from);
    }
}

static void keep_out_of_solids(struct step *step, int index)
{
    const struct space *space = step->space;
    const struct body *body = &step->bodies[index];
    if (!space->solid_index->starts || !levels_meet(body->level, space->solid_level))
        return;
    FOR_EACH_NEAR (i, space->solid_index, box_around(body->position, 0)) {
        if (!polygon_contains(space->solids[i], body->position))
            continue;
        const vec2 edge = polygon_nearest(space->solids[i], body->position);
        const vec2 way_out = vec_sub(edge, body->position);
        touch(step, index, SPACE_WALL,
              &(struct overlap){edge, vec_unit(way_out), body->radius + vec_length(way_out)});
    }
}

static void advance(struct step *step, double seconds)
{
    vec2 from[SPACE_BODIES];
    const int count = step->present_count;
    for (int i = 0; i < count; i++) {
        struct body *body = &step->bodies[step->present[i]];
        from[i] = body->position;
        if (body->kind != BODY_STATIC)
            body->position = vec_step(body->position, body->velocity, seconds);
    }
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++)
            collide(step, step->present[i], step->present[j]);
    for (int i = 0; i < count; i++) {
        if (step->bodies[step->present[i]].kind == BODY_DYNAMIC) {
            keep_off_walls(step, step->present[i], from[i]);
            keep_out_of_solids(step, step->present[i]);
        }
    }
}

/* Enough substeps that the body moves less than its radius in each. */
static int substeps_for(const struct body *body, double seconds)
{
    const double travel = (fabs(body->velocity.x) + fabs(body->velocity.y)) * seconds;
    return travel < body->radius ? 1 : (int)real_min(travel / body->radius + 1, MAX_SUBSTEPS);
}

void space_step(const struct space *space, struct body *bodies, int count, double seconds,
                struct contacts *contacts)
{
    int present[SPACE_BODIES];
    struct step step = {space, bodies, contacts, present, 0};
    contacts->count = 0;

    int substeps = 1;
    for (int i = 0; i < count; i++) {
        if (bodies[i].kind != BODY_ABSENT) {
            step.present[step.present_count++] = i;
            substeps = int_max(substeps, substeps_for(&bodies[i], seconds));
        }
    }
    for (int substep = 0; substep < substeps; substep++)
        advance(&step, seconds / substeps);
}
