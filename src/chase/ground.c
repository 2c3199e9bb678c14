/* The ground is drawn a column of cells at a time, from near to far. Each slope that faces the
 * camera is given the depth of its crest. So it hides what lies beyond the crest, and never the
 * road or a car that lies on it. */
#include "chase/layers.h"

#include <string.h>

#include "driftty/base/memory.h"

#define FIRST_DEPTH_M 4.0
#define DEPTH_STEP_M 3.0
#define DEPTH_GROWTH 1.1
#define SUN_STEP_M 6.0
/* Ground that rises by more than this toward the sun is shaded, and ground that falls is lit. */
#define SHADED_SLOPE 0.09

#define SEA_BELOW_ROAD_M 2.0
#define SEA_DEPTH_M 8.0
#define BEACH_HEIGHT_M 3.0
#define SHORE_SLOPE 0.5
#define SHORE_RANGE_M 130.0

enum { DEPTHS = 30, SAMPLES_PER_HAZE_BAND = 200, SHORE_GATES = 3 };
/* The ground is looked up in one column of so many, and the others lie between. */
enum { RAY_COLUMNS = 3 };

static const vec2 TO_SUN = {-0.8, -0.6};

/* The ground in one column at one depth. */
struct ground_point {
    double y; /* in samples */
    double depth, height, shade;
};

/* Raises the sea bed round one gate, to meet the road. */
static void raise_shore(struct ground *shore, const struct ground *ground, const struct gate *gate)
{
    const vec2 centre = vec_scale(vec_sub(gate->centre, ground->origin), ground->per_metre);
    const double level = vec_distance(gate->left, gate->right) / 2 + LANDSCAPE_VERGE_M;
    const int range = int_round((level + SHORE_RANGE_M) * ground->per_metre), side = ground->side;
    for (int y = int_round(centre.y) - range; y <= centre.y + range; y++) {
        for (int x = int_round(centre.x) - range; x <= centre.x + range; x++) {
            const int i = (y & (side - 1)) * side + (x & (side - 1));
            const double out = vec_distance(vec(x, y), centre) / ground->per_metre - level;
            shore->heights[i] = (float)real_max(
                shore->heights[i], ground->heights[i] - SHORE_SLOPE * real_max(out, 0));
        }
    }
}

struct ground ground_make_shore(const struct track *track)
{
    struct ground shore = track->ground;
    shore.heights = MEMORY_NEW(float, shore.side *shore.side);
    shore.lowest = shore.highest;
    for (const struct gate *gate = track->gates; gate < track->gates + track->gate_count; gate++)
        shore.lowest = real_min(shore.lowest, real_min(ground_height(&track->ground, gate->left),
                                                       ground_height(&track->ground, gate->right)));
    shore.lowest -= SEA_BELOW_ROAD_M;
    for (int i = 0; i < shore.side * shore.side; i++)
        shore.heights[i] = (float)(shore.lowest - SEA_DEPTH_M);
    for (int i = 0; i < track->gate_count; i += SHORE_GATES)
        if (!track->gates[i].deck)
            raise_shore(&shore, &track->ground, &track->gates[i]);
    return shore;
}

static inline uint8_t color_at(const struct road *road, struct ground_point point)
{
    const struct color_scheme *colors = road->colors;
    const double above_sea = point.height - road->projection->ground.lowest;
    const bool far = colors->haze && point.depth > road->projection->draw_distance;
    if (road->land != colors && above_sea <= 0)
        return far ? colors->haze : colors->ground[GROUND_LEVEL];
    if (far)
        return point.shade > 0 ? road->land->haze : road->lit_haze;
    if (colors->verge && above_sea < BEACH_HEIGHT_M)
        return colors->verge;
    return road->land->ground[point.shade > 1    ? GROUND_SHADED
                              : point.shade < -1 ? GROUND_LIT
                                                 : GROUND_LEVEL];
}

static void cast_ray(const struct road *road, int column, struct ground_point points[DEPTHS])
{
    const struct projection *projection = road->projection;
    const struct ground *ground = &road->track->ground;
    const double right =
        ((column + 0.5) * RASTER_CELL_WIDTH - projection->vanishing.x) / projection->focal;
    const vec2 ray = vec_step(projection->forward, vec_right(projection->forward), right);
    for (int i = 0; i < DEPTHS; i++) {
        const double depth = i ? points[i - 1].depth * DEPTH_GROWTH + DEPTH_STEP_M : FIRST_DEPTH_M;
        const vec2 at = vec_step(projection->at, ray, depth);
        const double height = ground_height(&projection->ground, at);
        const double drop = projection->base + projection->slope * depth + projection->height -
                            real_max(height, projection->ground.lowest);
        const double rise = ground_height(ground, vec_step(at, TO_SUN, SUN_STEP_M)) -
                            ground_height(ground, vec_step(at, TO_SUN, -SUN_STEP_M));
        points[i] =
            (struct ground_point){projection->vanishing.y + drop * projection->focal / depth, depth,
                                  height, rise / (2 * SUN_STEP_M * SHADED_SLOPE)};
    }
}

static struct ground_point between(const struct ground_point *a, const struct ground_point *b,
                                   double fraction)
{
    return (struct ground_point){
        real_lerp(a->y, b->y, fraction), real_lerp(a->depth, b->depth, fraction),
        real_lerp(a->height, b->height, fraction), real_lerp(a->shade, b->shade, fraction)};
}

/* Draws what shows above `end` of a slope that rises in the picture from one point to its crest,
 * and returns the top of that. `hides` is the depth past which it hides things. */
static int draw_slope(const struct road *road, int column, const struct ground_point *from,
                      const struct ground_point *crest, double hides, int end)
{
    struct paint paint = {.use = PAINT_TEXTURE};
    int y = end;
    for (const struct ground_point *far = from + 1; far <= crest; far++) {
        const int top = int_round(real_clamp(far->y, 0, y));
        const uint8_t last = color_at(road, *far);
        while (y > top) {
            const double fraction = real_min((y - 0.5 - far->y) / (far[-1].y - far->y), 1);
            const uint8_t color =
                paint.color == last ? last : color_at(road, between(far, far - 1, fraction));
            if (color != paint.color) {
                raster_column(road->projection->raster, column, y, end, 1 / hides, paint);
                end = y;
                paint.color = color;
                paint.glyph = '.';
                if (color == road->colors->ground[GROUND_LEVEL])
                    paint.glyph = road->landscape->texture;
            }
            y = color == last ? top : y - 1;
        }
    }
    raster_column(road->projection->raster, column, y, end, 1 / hides, paint);
    return y;
}

/* Returns the depth of the nearest crest. */
static double draw_column(const struct road *road, int column,
                          const struct ground_point points[DEPTHS])
{
    double nearest = INFINITY;
    int end = road->projection->raster->height;
    for (int from = 0, i = 1; i <= DEPTHS; i++) {
        if (i < DEPTHS && points[i].y < points[i - 1].y)
            continue;
        const double hides = i < DEPTHS ? points[i].depth : INFINITY;
        const int top = draw_slope(road, column, &points[from], &points[i - 1], hides, end);
        nearest = top < end ? real_min(nearest, hides) : nearest;
        end = top;
        from = i;
    }
    return nearest;
}

double ground_draw_hills(const struct road *road, int horizon)
{
    /* Most of this haze is then covered. Filling it by rows first is still the faster way, since it
     * brings the samples into the cache for the columns. */
    const struct color_scheme *colors = road->colors;
    struct raster *raster = road->projection->raster;
    raster_rect(
        raster, (struct rect){0, horizon, raster->width, raster->height - horizon},
        (struct paint){.color = colors->haze ? colors->haze : colors->ground[GROUND_SHADED]});
    double nearest = INFINITY;
    struct ground_point left[DEPTHS], right[DEPTHS], points[DEPTHS];
    cast_ray(road, 0, right);
    for (int column = 0; column * RASTER_CELL_WIDTH < raster->width; column++) {
        if (column % RAY_COLUMNS == 0) {
            memcpy(left, right, sizeof left);
            cast_ray(road, column + RAY_COLUMNS, right);
        }
        for (int i = 0; i < DEPTHS; i++)
            points[i] = between(&left[i], &right[i], (double)(column % RAY_COLUMNS) / RAY_COLUMNS);
        nearest = real_min(nearest, draw_column(road, column, points));
    }
    return nearest;
}

void ground_draw_flat(const struct road *road, enum paint_coverage coverage)
{
    const struct color_scheme *colors = road->colors;
    struct raster *raster = road->projection->raster;
    const int horizon = int_round(road->projection->vanishing.y);
    const int haze =
        colors->haze ? raster->height / SAMPLES_PER_HAZE_BAND * RASTER_CELL_HEIGHT / 2 : 0;
    raster_rect(raster, (struct rect){0, horizon, raster->width, haze},
                (struct paint){.color = colors->haze, .coverage = coverage});
    raster_rect(raster, (struct rect){0, horizon + haze, raster->width, raster->height - horizon},
                (struct paint){colors->ground[GROUND_LEVEL], road->landscape->texture,
                               .use = PAINT_TEXTURE, .coverage = coverage});
}
