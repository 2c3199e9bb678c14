#include "ai/line.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

#define RUNOFF_MARGIN_M 1.0
#define LEAST_WIDTH_M 0.4
/* The lanes leave space for the widest car, whichever drives them. */
#define RADIUS_M (TRACK_CAR_WIDTH_M / 2)
#define SQUEEZE_M (RADIUS_M + 0.1)
/* A gap that only just takes a car may fall between the cells. */
#define SCRAPE_M (RADIUS_M - CELL_M)
/* The sine of the sharpest angle between a gate and a barrier that is allowed for. */
#define SHARPEST_SLANT 0.5
#define CELL_M 0.5
/* Costs are in metres of driving. Each metre of a gap costs this, divided by its width. */
#define NARROWNESS_COST_M 6.0
#define SIDESTEP_COST 0.5
#define UNREACHED 1e30

/* A road with things on it is cut into cells along each gate, and searched for the cheapest lap. */
enum { CELLS = 161, MIDDLE_CELL = CELLS / 2 };
enum terrain {
    TERRAIN_CLEAR,
    TERRAIN_SLOW,
    TERRAIN_TIGHT,
    TERRAIN_SCRAPING,
    TERRAIN_BLOCKED,
    TERRAINS
};

static const double terrain_costs[TERRAINS] = {0, 4, 12, 300, 20000};

struct row {
    int first, last; /* the cells between the barriers */
    uint8_t terrain[CELLS];
    uint8_t entry[CELLS]; /* where the cheapest way that leaves by each cell came in */
};

static double cell_offset(int cell)
{
    return (cell - MIDDLE_CELL) * CELL_M;
}

/* Edges that are too close, or have crossed, leave the least width round their middle. */
static struct gate_range range_between(double left, double right)
{
    const double lack = real_max(0, LEAST_WIDTH_M - (right - left));
    return (struct gate_range){.left = left - lack / 2, .right = right + lack / 2};
}

/* Where a road narrows or widens, a barrier is nearer than it measures along the gate. */
static double slant(const struct gate *gate, vec2 before, vec2 end, vec2 after)
{
    const vec2 sides[] = {vec_sub(end, before), vec_sub(after, end)};
    double sine = 1;
    for (int i = 0; i < COUNT_OF(sides); i++) {
        const double length = vec_length(sides[i]);
        if (length > CELL_M)
            sine = real_min(sine, vec_dot(sides[i], gate->forward) / length);
    }
    return real_max(sine, SHARPEST_SLANT);
}

static struct gate_range between_barriers(const struct track *track, int index, double clearance)
{
    const struct gate *gate = &track->gates[index];
    const struct gate *before = track_gate(track, index - 1);
    const struct gate *after = track_gate(track, index + 1);
    const double left = clearance / slant(gate, before->left, gate->left, after->left);
    const double right = clearance / slant(gate, before->right, gate->right, after->right);
    return range_between(left - vec_distance(gate->centre, gate->left),
                         vec_distance(gate->centre, gate->right) - right);
}

static void worsen(struct row *row, int cell, enum terrain terrain)
{
    row->terrain[cell] = (uint8_t)int_max(row->terrain[cell], (int)terrain);
}

static void mark_ground(struct row *row, const struct track *track, const struct car_model *model,
                        int index, double clearance)
{
    const struct gate_range widest = between_barriers(track, index, SQUEEZE_M);
    const struct gate_range with_margin = between_barriers(track, index, clearance);
    row->first = int_clamp(MIDDLE_CELL - int_floor(-widest.left / CELL_M), 0, MIDDLE_CELL);
    row->last = int_clamp(MIDDLE_CELL + int_floor(widest.right / CELL_M), MIDDLE_CELL, CELLS - 1);
    for (int cell = row->first; cell <= row->last; cell++) {
        const double offset = cell_offset(cell);
        const vec2 at = corridor_point(&track->gates[index], offset);
        if (offset < with_margin.left || offset > with_margin.right)
            worsen(row, cell, TERRAIN_TIGHT);
        if (!track->gates[index].deck && track_in_obstacle(track, at))
            worsen(row, cell, TERRAIN_BLOCKED);
        else if (car_is_slowed_by(model, track_surface(track, index, at)))
            worsen(row, cell, TERRAIN_SLOW);
    }
}

/* `way` is the same cell of the gates before, here and after. A wall may stand between gates. */
static enum terrain terrain_near_wall(struct segment wall, const vec2 way[3], double clearance)
{
    double gap = segment_distance(wall, way[1]);
    if (gap < SCRAPE_M || segment_cross((struct segment){way[1], way[2]}, wall, NULL))
        return TERRAIN_BLOCKED;
    for (int i = 0; i < 2; i++) {
        const struct segment leg = {way[i], way[i + 1]};
        gap = real_min(gap, real_min(segment_distance(leg, wall.a), segment_distance(leg, wall.b)));
    }
    if (gap < SQUEEZE_M)
        return TERRAIN_SCRAPING;
    return gap < clearance ? TERRAIN_TIGHT : TERRAIN_CLEAR;
}

static void mark_walls(struct row *row, const struct track *track, int index, double clearance)
{
    const struct gate *gates[] = {track_gate(track, index - 1), &track->gates[index],
                                  track_gate(track, index + 1)};
    struct box bounds = box_around(gates[1]->centre, 0);
    for (int i = 0; i < COUNT_OF(gates); i++)
        bounds = box_include(box_include(bounds, gates[i]->left), gates[i]->right);
    FOR_EACH_NEAR (wall, &track->wall_index, box_grow(bounds, clearance)) {
        for (int cell = row->first; wall >= track->barrier_count && cell <= row->last; cell++) {
            vec2 way[COUNT_OF(gates)];
            for (int i = 0; i < COUNT_OF(gates); i++)
                way[i] = corridor_point(gates[i], cell_offset(cell));
            worsen(row, cell, terrain_near_wall(track->walls[wall], way, clearance));
        }
    }
}

/* The last cell in that direction before the terrain gets worse than `worst`. */
static int run_end(const struct row *row, int cell, int step, int worst)
{
    while (cell + step >= row->first && cell + step <= row->last &&
           row->terrain[cell + step] <= worst)
        cell += step;
    return cell;
}

static void add_row_costs(const struct row *row, double length, double *costs)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (cell < row->first || cell > row->last)
            costs[cell] = UNREACHED;
    for (int cell = row->first; cell <= row->last;) {
        int end = cell;
        while (end < row->last && row->terrain[end + 1] == row->terrain[cell])
            end++;
        const double narrowness = NARROWNESS_COST_M / (TRACK_CAR_WIDTH_M + (end - cell) * CELL_M);
        for (; cell <= end; cell++)
            costs[cell] += length * (terrain_costs[row->terrain[cell]] + narrowness);
    }
}

static void sidestep(struct row *row, int from, int to, double *costs)
{
    const double cost = costs[from] + CELL_M * (SIDESTEP_COST + terrain_costs[row->terrain[to]]);
    if (cost < costs[to]) {
        costs[to] = cost;
        row->entry[to] = row->entry[from];
    }
}

/* Carries the cheapest cost of reaching each cell once round the lap. */
static void search_lap(const struct track *track, struct row *rows, double *costs)
{
    for (int i = 0; i < track->gate_count; i++) {
        struct row *row = &rows[i];
        add_row_costs(row, vec_distance(track->gates[i].centre, track_gate(track, i + 1)->centre),
                      costs);
        for (int cell = row->first; cell <= row->last; cell++)
            row->entry[cell] = (uint8_t)cell;
        for (int cell = row->first; cell < row->last; cell++)
            sidestep(row, cell, cell + 1, costs);
        for (int cell = row->last; cell > row->first; cell--)
            sidestep(row, cell, cell - 1, costs);
    }
}

/* One lap finds a good cell on the start line, and a second, from that cell, returns to it. */
static int search_loop(const struct track *track, struct row *rows)
{
    double costs[CELLS] = {0};
    search_lap(track, rows, costs);
    add_row_costs(&rows[0], 1, costs);
    int best = MIDDLE_CELL;
    for (int cell = 0; cell < CELLS; cell++)
        if (costs[cell] < costs[best])
            best = cell;
    for (int cell = 0; cell < CELLS; cell++)
        costs[cell] = cell == best ? 0 : UNREACHED;
    search_lap(track, rows, costs);
    return best;
}

static struct gate_range range_around(const struct row *row, int entry, int leaving,
                                      struct gate_range asphalt, double margin)
{
    const int worst = int_max(row->terrain[entry], row->terrain[leaving]);
    const int spread = int_min(worst, TERRAIN_SCRAPING);
    const double left = cell_offset(run_end(row, int_min(entry, leaving), -1, spread));
    const double right = cell_offset(run_end(row, int_max(entry, leaving), 1, spread));
    if (worst >= TERRAIN_TIGHT) {
        struct gate_range middle = range_between(left + margin, right - margin);
        middle.tight = true;
        return middle;
    }
    const bool use_asphalt = worst == TERRAIN_CLEAR && left < asphalt.right && right > asphalt.left;
    return use_asphalt ? range_between(real_max(left, asphalt.left), real_min(right, asphalt.right))
                       : range_between(left, right);
}

static void avoid_obstacles(const struct track *track, const struct car_model *model,
                            double clearance, struct gate_range *gate_ranges)
{
    struct row *rows = MEMORY_NEW(struct row, track->gate_count);
    for (int i = 0; i < track->gate_count; i++) {
        mark_ground(&rows[i], track, model, i, clearance);
        if (!track->gates[i].deck)
            mark_walls(&rows[i], track, i, clearance);
    }
    int leaving = search_loop(track, rows);
    for (int i = track->gate_count - 1; i >= 0; i--) {
        const int entry = rows[i].entry[leaving];
        gate_ranges[i] =
            range_around(&rows[i], entry, leaving, gate_ranges[i], clearance - SQUEEZE_M);
        leaving = entry;
    }
    free(rows);
}

struct gate_range *corridor_find(const struct track *track, const struct car_model *model,
                                 double margin)
{
    struct gate_range *gate_ranges = MEMORY_NEW(struct gate_range, track->gate_count);
    for (int i = 0; i < track->gate_count; i++) {
        const double asphalt = track->gates[i].half_width - RUNOFF_MARGIN_M;
        const struct gate_range range = between_barriers(track, i, RADIUS_M + margin);
        gate_ranges[i] =
            range_between(real_max(range.left, -asphalt), real_min(range.right, asphalt));
    }
    if (corridor_is_obstructed(track) || track->patch_count > 0)
        avoid_obstacles(track, model, RADIUS_M + margin, gate_ranges);
    return gate_ranges;
}
