#include "ai/corridor.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/track/query.h"

#define RUNOFF_MARGIN_M 1.0
#define LEAST_ROOM_M 0.4
/* The lanes leave room for the widest car, whichever drives them. */
#define RADIUS_M (TRACK_CAR_WIDTH_M / 2)
#define SQUEEZE_M (RADIUS_M + 0.1)
/* A gap that only just takes a car may fall between the cells. */
#define SCRAPE_M (RADIUS_M - CELL_M)
/* The sine of the sharpest angle between a gate and a barrier that is allowed for. */
#define SHARPEST_SLANT 0.5
#define CELL_M 0.5
/* Costs are in metres of driving. A gap costs this, over its width, for each metre of its length.
 */
#define NARROWNESS_COST_M 6.0
#define SIDESTEP_COST 0.5
#define UNREACHED 1e30

/* A road with things on it is cut into cells along each gate, and searched for the cheapest lap. */
enum { CELLS = 161, MIDDLE_CELL = CELLS / 2 };
enum going { GOING_CLEAR, GOING_SLOW, GOING_TIGHT, GOING_SCRAPING, GOING_BLOCKED, GOINGS };

static const double going_costs[GOINGS] = {0, 4, 12, 300, 20000};

struct row {
    int first, last; /* the cells between the barriers */
    uint8_t going[CELLS];
    uint8_t entry[CELLS]; /* where the cheapest way that leaves by each cell came in */
};

static double cell_offset(int cell)
{
    return (cell - MIDDLE_CELL) * CELL_M;
}

/* Edges that are too close, or have crossed, leave the least room round their middle. */
static struct gate_range room_between(double left, double right)
{
    const double lack = real_max(0, LEAST_ROOM_M - (right - left));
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
    return room_between(left - vec_distance(gate->centre, gate->left),
                        vec_distance(gate->centre, gate->right) - right);
}

static struct gate_range on_asphalt(const struct track *track, int index, double clearance)
{
    const double reach = track->gates[index].half_width - RUNOFF_MARGIN_M;
    const struct gate_range gate_range = between_barriers(track, index, clearance);
    return room_between(real_max(gate_range.left, -reach), real_min(gate_range.right, reach));
}

static void worsen(struct row *row, int cell, enum going going)
{
    row->going[cell] = (uint8_t)int_max(row->going[cell], (int)going);
}

static void survey_ground(struct row *row, const struct track *track, const struct car_model *model,
                          int index, double clearance)
{
    const struct gate_range widest = between_barriers(track, index, SQUEEZE_M);
    const struct gate_range roomy = between_barriers(track, index, clearance);
    row->first = int_clamp(MIDDLE_CELL - int_floor(-widest.left / CELL_M), 0, MIDDLE_CELL);
    row->last = int_clamp(MIDDLE_CELL + int_floor(widest.right / CELL_M), MIDDLE_CELL, CELLS - 1);
    for (int cell = row->first; cell <= row->last; cell++) {
        const double offset = cell_offset(cell);
        const vec2 at = corridor_point(&track->gates[index], offset);
        if (offset < roomy.left || offset > roomy.right)
            worsen(row, cell, GOING_TIGHT);
        if (track_in_obstacle(track, at))
            worsen(row, cell, GOING_BLOCKED);
        else if (car_is_slowed_by(model, track_surface(track, index, at)))
            worsen(row, cell, GOING_SLOW);
    }
}

/* `way` is the same cell of the gates before, here and after. A wall may stand between gates. */
static enum going going_past(struct segment wall, const vec2 way[3], double clearance)
{
    double gap = segment_distance(wall, way[1]);
    if (gap < SCRAPE_M || segment_cross((struct segment){way[1], way[2]}, wall, NULL))
        return GOING_BLOCKED;
    for (int i = 0; i < 2; i++) {
        const struct segment leg = {way[i], way[i + 1]};
        gap = real_min(gap, real_min(segment_distance(leg, wall.a), segment_distance(leg, wall.b)));
    }
    if (gap < SQUEEZE_M)
        return GOING_SCRAPING;
    return gap < clearance ? GOING_TIGHT : GOING_CLEAR;
}

static void survey_walls(struct row *row, const struct track *track, int index, double clearance)
{
    const struct gate *gates[] = {track_gate(track, index - 1), &track->gates[index],
                                  track_gate(track, index + 1)};
    struct box strip = box_around(gates[1]->centre, 0);
    for (int i = 0; i < COUNT_OF(gates); i++)
        strip = box_include(box_include(strip, gates[i]->left), gates[i]->right);
    struct spatial_search near =
        spatial_grid_search(&track->wall_index, box_grow(strip, clearance));
    for (int wall = spatial_grid_next(&near); wall >= 0; wall = spatial_grid_next(&near)) {
        for (int cell = row->first; wall >= track->barrier_count && cell <= row->last; cell++) {
            vec2 way[COUNT_OF(gates)];
            for (int i = 0; i < COUNT_OF(gates); i++)
                way[i] = corridor_point(gates[i], cell_offset(cell));
            worsen(row, cell, going_past(track->walls[wall], way, clearance));
        }
    }
}

/* The last cell in that direction before the going gets worse than `worst`. */
static int run_end(const struct row *row, int cell, int step, int worst)
{
    while (cell + step >= row->first && cell + step <= row->last &&
           row->going[cell + step] <= worst)
        cell += step;
    return cell;
}

static void pay_for_row(const struct row *row, double length, double *costs)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (cell < row->first || cell > row->last)
            costs[cell] = UNREACHED;
    for (int cell = row->first; cell <= row->last;) {
        int end = cell;
        while (end < row->last && row->going[end + 1] == row->going[cell])
            end++;
        const double narrowness = NARROWNESS_COST_M / (TRACK_CAR_WIDTH_M + (end - cell) * CELL_M);
        for (; cell <= end; cell++)
            costs[cell] += length * (going_costs[row->going[cell]] + narrowness);
    }
}

static void sidestep(struct row *row, int from, int to, double *costs)
{
    const double cost = costs[from] + CELL_M * (SIDESTEP_COST + going_costs[row->going[to]]);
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
        pay_for_row(row, vec_distance(track->gates[i].centre, track_gate(track, i + 1)->centre),
                    costs);
        for (int cell = row->first; cell <= row->last; cell++)
            row->entry[cell] = (uint8_t)cell;
        for (int cell = row->first; cell < row->last; cell++)
            sidestep(row, cell, cell + 1, costs);
        for (int cell = row->last; cell > row->first; cell--)
            sidestep(row, cell, cell - 1, costs);
    }
}

/* One lap finds a good place to cross the line, and a second, from there, closes on it. */
static int search_loop(const struct track *track, struct row *rows)
{
    double costs[CELLS] = {0};
    search_lap(track, rows, costs);
    pay_for_row(&rows[0], 1, costs);
    int best = MIDDLE_CELL;
    for (int cell = 0; cell < CELLS; cell++)
        if (costs[cell] < costs[best])
            best = cell;
    for (int cell = 0; cell < CELLS; cell++)
        costs[cell] = cell == best ? 0 : UNREACHED;
    search_lap(track, rows, costs);
    return best;
}

static struct gate_range room_around(const struct row *row, int entry, int leaving,
                                     struct gate_range asphalt, double margin)
{
    const int worst = int_max(row->going[entry], row->going[leaving]);
    const int spread = int_min(worst, GOING_SCRAPING);
    const double left = cell_offset(run_end(row, int_min(entry, leaving), -1, spread));
    const double right = cell_offset(run_end(row, int_max(entry, leaving), 1, spread));
    if (worst >= GOING_TIGHT) {
        struct gate_range middle = room_between(left + margin, right - margin);
        middle.tight = true;
        return middle;
    }
    const bool paved = worst == GOING_CLEAR && left < asphalt.right && right > asphalt.left;
    return paved ? room_between(real_max(left, asphalt.left), real_min(right, asphalt.right))
                 : room_between(left, right);
}

static void thread_features(const struct track *track, const struct car_model *model,
                            double clearance, struct gate_range *gate_ranges)
{
    struct row *rows = MEMORY_NEW(struct row, track->gate_count);
    for (int i = 0; i < track->gate_count; i++) {
        survey_ground(&rows[i], track, model, i, clearance);
        survey_walls(&rows[i], track, i, clearance);
    }
    int leaving = search_loop(track, rows);
    for (int i = track->gate_count - 1; i >= 0; i--) {
        const int entry = rows[i].entry[leaving];
        gate_ranges[i] =
            room_around(&rows[i], entry, leaving, gate_ranges[i], clearance - SQUEEZE_M);
        leaving = entry;
    }
    free(rows);
}

struct gate_range *corridor_find(const struct track *track, const struct car_model *model,
                                 double margin)
{
    struct gate_range *gate_ranges = MEMORY_NEW(struct gate_range, track->gate_count);
    for (int i = 0; i < track->gate_count; i++)
        gate_ranges[i] = on_asphalt(track, i, RADIUS_M + margin);
    if (corridor_is_obstructed(track) || track->patch_count > 0)
        thread_features(track, model, RADIUS_M + margin, gate_ranges);
    return gate_ranges;
}
