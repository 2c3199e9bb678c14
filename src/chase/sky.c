#include "chase/layers.h"

/* Downhill the skyline rises by only this much of what it should, so that it stays in sight. */
#define DOWNHILL_FRACTION 0.4

enum { OUTLINE_POINTS = 14 };
/* In samples. */
enum { COLUMN = RASTER_CELL_WIDTH, ROW = RASTER_CELL_HEIGHT, HALF_ROW = ROW / 2 };

/* x runs from -100 to 100, and y up from 0 to 100. */
struct outline {
    int count;
    int8_t points[OUTLINE_POINTS][2];
};

/* clang-format off */
/* One for each tone. */
static const struct outline outlines[SKY_SHAPES][SKY_TONES] = {
    [SKY_CLOUD] = {{13, {{-100, 0}, {-90, 30}, {-62, 45}, {-50, 78}, {-25, 100}, {0, 95}, {18, 62},
                         {40, 72}, {60, 58}, {70, 32}, {92, 24}, {100, 0}, {0, 0}}}},
    [SKY_HILL] = {{9, {{-100, 0}, {-68, 42}, {-42, 80}, {-18, 98}, {6, 100}, {30, 84}, {55, 50},
                       {78, 22}, {100, 0}}}},
    [SKY_PEAK] = {{7, {{-100, 0}, {-52, 48}, {-40, 45}, {0, 100}, {32, 60}, {44, 64}, {100, 0}}},
                  {7, {{0, 100}, {32, 60}, {44, 64}, {100, 0}, {26, 0}, {4, 36}, {12, 62}}},
                  {6, {{0, 100}, {12, 62}, {0, 52}, {-9, 64}, {-22, 52}, {-31, 57}}}},
    [SKY_MESA] = {{8, {{-100, 0}, {-58, 36}, {-52, 100}, {18, 100}, {22, 76}, {48, 76}, {54, 34},
                       {100, 0}}},
                  {8, {{2, 100}, {18, 100}, {22, 76}, {48, 76}, {54, 34}, {100, 0}, {30, 0}, {8, 38}}}},
};
/* clang-format on */

/* Level edges lie on half rows, where no font shows a hairline. */
static int snap(double samples, int step)
{
    return int_round(samples / step) * step;
}

static void draw_outlines(struct raster *raster, const struct sky_layer *layer, vec2 base,
                          vec2 size)
{
    for (int tone = 0; tone < SKY_TONES && layer->tones[tone]; tone++) {
        const struct outline *outline = &outlines[layer->shape][tone];
        vec2 points[OUTLINE_POINTS];
        for (int i = 0; i < outline->count; i++)
            points[i] = vec(base.x + outline->points[i][0] * size.x / 100,
                            base.y - outline->points[i][1] * size.y / 100);
        raster_polygon(raster, (struct polygon){points, outline->count},
                       (struct paint){.color = layer->tones[tone], .glyph = ' '});
    }
}

/* On whole cells, with each lit window a quarter of one. */
static void draw_tower(struct raster *raster, const struct sky_layer *layer, vec2 base, vec2 size,
                       struct rng *rng)
{
    const double lit_fraction = 0.24;
    const int top = snap(base.y - size.y, HALF_ROW);
    const struct rect tower = {snap(base.x - size.x, COLUMN), top, snap(2 * size.x, COLUMN),
                               (int)base.y - top};
    raster_rect(raster, tower, (struct paint){.color = layer->tones[0]});
    for (int y = (int)base.y - ROW; layer->tones[2] && y > top; y -= ROW)
        for (int x = tower.x + 2; x + 2 < tower.x + tower.width; x += COLUMN)
            if (rng_chance(rng, lit_fraction))
                raster_rect(raster, (struct rect){x, y, 2, 4},
                            (struct paint){.color = layer->tones[2], .glyph = ':', .emphasis = 1});
}

static void draw_shape(struct raster *raster, const struct sky_layer *layer, vec2 base, vec2 size,
                       struct rng *rng)
{
    const struct paint paint = {.color = layer->tones[0], .glyph = '#'};
    if (layer->shape == SKY_STAR)
        raster_rect(raster, (struct rect){(int)base.x, (int)base.y / ROW * ROW, 2, 3}, paint);
    else if (layer->shape == SKY_SUN)
        raster_disc(raster, base, size.y, paint);
    else if (layer->shape == SKY_TOWER)
        draw_tower(raster, layer, base, size, rng);
    else
        draw_outlines(raster, layer, base, size);
}

/* Shapes move by whole columns, all at once, so they keep their cells and do not shimmer. */
static void draw_layer(const struct projection *projection, const struct sky_layer *layer,
                       int horizon, int seed)
{
    const double focal = projection->focal;
    const double unit = real_min(projection->vanishing.y, focal / 3);
    const double heading = trig_angle(projection->forward);
    for (int i = 0; i < layer->count; i++) {
        struct rng rng = rng_make((uint64_t)i, (uint64_t)seed);
        const double angle = (i + rng_between(&rng, 0, 0.8)) * TRIG_TURN / layer->count;
        const double near_heading = heading + trig_wrap(angle - heading);
        const double rise =
            rng_between(&rng, layer->lowest, layer->highest) * projection->vanishing.y;
        const vec2 base = {snap(projection->vanishing.x, COLUMN) +
                               snap(near_heading * focal, COLUMN) - snap(heading * focal, COLUMN),
                           snap(horizon - rise, HALF_ROW)};
        const double width = rng_between(&rng, 0.65, 1);
        const double height = layer->shape == SKY_SUN ? 1 : rng_between(&rng, 0.5, 1);
        const vec2 size = {width * layer->half_width * unit, height * layer->height * unit};
        if (fabs(base.x - projection->vanishing.x) < projection->vanishing.x + 2 * unit)
            draw_shape(projection->raster, layer, base, size, &rng);
    }
}

int sky_draw(const struct road *road, bool skyline)
{
    const struct projection *projection = road->projection;
    const double level = projection->vanishing.y, slope = projection->slope;
    /* The horizon moves by whole rows as the camera follows a slope. */
    const int horizon =
        snap(level + slope * projection->focal * (slope > 0 ? 1 : DOWNHILL_FRACTION), ROW);
    for (int band = 0, top = 0; band < SKY_BANDS; band++) {
        const int end = horizon - snap(level, ROW) + snap(level * (band + 1) / SKY_BANDS, ROW);
        raster_rect(projection->raster, (struct rect){0, top, projection->raster->width, end - top},
                    (struct paint){.color = road->colors->sky[band]});
        top = end;
    }
    for (int i = 0; skyline && i < SKY_LAYERS; i++)
        draw_layer(projection, &road->landscape->skyline[i], horizon,
                   (int)(road->landscape - landscapes) * SKY_LAYERS + i);
    return horizon;
}
