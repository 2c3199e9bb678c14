#include "track/passage.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "track/crossing.h"

/* For one track: pairs of walls that cross, and steps spent on finding each wall's neighbours. */
enum { MOST_CROSSINGS = 20 * 1000, MOST_EFFORT = 60 * 1000 * 1000 };

/* Groups of things that a car cannot pass between: the two barriers, the shapes, the movers. */
struct chains {
    const struct track *track;
    const int *owners;
    struct track_faults *faults;
    int *leaders; /* by owner - OWNER_LEFT */
    int crossings, effort;
};

static int leader_of(const struct chains *chains, int owner)
{
    int *leaders = chains->leaders;
    int member = owner - OWNER_LEFT;
    while (leaders[member] != member) {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    return member;
}

/* True while the two barriers are still apart. */
static bool join(const struct chains *chains, int a, int b)
{
    const int leader = leader_of(chains, b);
    chains->leaders[leader_of(chains, a)] = leader;
    return leader_of(chains, OWNER_LEFT) != leader_of(chains, OWNER_RIGHT);
}

static int line_of(const struct chains *chains, int owner)
{
    const struct track_source *source = &chains->track->source;
    return owner < 0 ? source->line : source->shapes[owner].line;
}

static bool blocked(const struct chains *chains, int line, vec2 at, const char *what)
{
    return fault_add(chains->faults, line, at,
                     "the road is blocked by this %s near %d %d; leave a gap of at least %g m",
                     what, int_round(at.x), int_round(at.y), TRACK_CAR_WIDTH_M);
}

static bool tangled(const struct chains *chains, int wall)
{
    return fault_add(
        chains->faults, line_of(chains, chains->owners[wall]), chains->track->walls[wall].a,
        "the walls are too tangled; use fewer or shorter ones, crossing in at most %d places",
        MOST_CROSSINGS);
}

static bool barriers_cross(const struct chains *chains, vec2 at)
{
    const struct track_source *source = &chains->track->source;
    const bool arena = source->kind == TRACK_ARENA;
    return fault_add(chains->faults, source->line, at, "the %s crosses itself near %d %d; %s",
                     arena ? "boundary" : "barrier", int_round(at.x), int_round(at.y),
                     arena ? "list its points in order round the outside"
                           : "give the road less run-off or more room");
}

/* `other` comes before `wall`, so it is a barrier if `wall` is. */
static bool compare(struct chains *chains, int wall, int other)
{
    const struct track *track = chains->track;
    const int owner = chains->owners[wall];
    const bool cut = crossing_cuts(track->walls[wall], track->walls[other]);
    chains->crossings += cut;
    if (chains->crossings > MOST_CROSSINGS)
        return tangled(chains, wall);
    if (cut && owner < 0)
        return barriers_cross(chains, crossing_gap(track->walls[wall], track->walls[other]).a);
    if (leader_of(chains, owner) == leader_of(chains, chains->owners[other]))
        return true;
    const struct segment gap = crossing_gap(track->walls[wall], track->walls[other]);
    if (vec_distance(gap.a, gap.b) >= TRACK_CAR_WIDTH_M ||
        join(chains, owner, chains->owners[other]))
        return true;
    return blocked(chains, line_of(chains, owner), vec_lerp(gap.a, gap.b, 0.5),
                   owner < 0 ? "corner" : shape_kind_names[track->source.shapes[owner].kind]);
}

static bool chain_wall(struct chains *chains, int wall)
{
    const struct track *track = chains->track;
    const struct box area = box_grow(segment_bounds(track->walls[wall]), TRACK_CAR_WIDTH_M);
    struct spatial_search near = spatial_grid_search(&track->wall_index, area);
    chains->effort += spatial_grid_effort(&near);
    if (chains->effort > MOST_EFFORT)
        return tangled(chains, wall);
    for (int other = spatial_grid_next(&near); other >= 0; other = spatial_grid_next(&near))
        if (other < wall && !compare(chains, wall, other))
            return false;
    return true;
}

/* A mover counts only by its core. */
static bool chain_mover(const struct chains *chains, int index)
{
    const struct track *track = chains->track;
    const struct source_mover *movers = track->source.movers;
    if (mover_core_radius(&movers[index]) <= 0)
        return true;
    const int first = track->source.shape_count;
    const vec2 centre = mover_core_centre(&movers[index]);
    const double reach = mover_core_radius(&movers[index]) + TRACK_CAR_WIDTH_M;
    bool open = true;
    struct spatial_search near = spatial_grid_search(&track->wall_index, box_around(centre, reach));
    for (int i = spatial_grid_next(&near); i >= 0; i = spatial_grid_next(&near))
        if (segment_distance(track->walls[i], centre) < reach)
            open = join(chains, first + index, chains->owners[i]);
    for (int i = 0; i < index; i++)
        if (mover_core_radius(&movers[i]) > 0 &&
            vec_distance(mover_core_centre(&movers[i]), centre) <
                reach + mover_core_radius(&movers[i]))
            open = join(chains, first + index, first + i);
    return open || blocked(chains, movers[index].line, centre, "mover");
}

bool passage_check(const struct track *track, const int *owners, struct track_faults *faults)
{
    const int count = track->source.shape_count + track->source.mover_count - OWNER_LEFT;
    struct chains chains = {
        .track = track, .owners = owners, .faults = faults, .leaders = MEMORY_NEW(int, count)};
    for (int i = 0; i < count; i++)
        chains.leaders[i] = i;
    /* The barriers of a loop of tiles are sound by their making. */
    const int first = track->source.kind == TRACK_TILES ? track->barrier_count : 0;
    bool open = true;
    for (int i = first; open && i < track->wall_count; i++)
        open = chain_wall(&chains, i);
    for (int i = 0; open && i < track->source.mover_count; i++)
        open = chain_mover(&chains, i);
    free(chains.leaders);
    return open;
}
