#include "chase/layers.h"

#define PLOT_M 17.0
#define GRANDSTAND_RANGE_M 48.0
#define BARRIER_MARGIN_M 2.0
/* Props grow out of the ground over this last fraction of the range, and never appear at once. */
#define GROWING_FRACTION 0.25
/* A prop that is smaller on the screen would be only a speck that flickers. */
#define LEAST_RADIUS_SAMPLES 3.6
#define SMALLEST_RADIUS_M 2.5
#define LEAST_SHADED_SCALE 2.6 /* samples a metre */

enum { PROP_MATERIALS = 4 };

struct prop {
    double radius; /* m, on the ground */
    struct material materials[PROP_MATERIALS];
    const struct solid *solids;
};

/* clang-format off */
#define TAPER(material, low, high, low_half, high_half) PILLAR(material, low, high, low_half, high_half, 0, 0)

static const struct solid pine[MODEL_SOLIDS] = {
    TAPER(1, 0, 1.6, 0.4, 0.4), TAPER(0, 1.4, 5.6, 2.4, 0.6), TAPER(2, 4.4, 9.5, 1.7, 0)};
static const struct solid oak[MODEL_SOLIDS] = {
    TAPER(1, 0, 3, 0.5, 0.4), BALL(0, 4.8, 2.9, 0)};
static const struct solid house[MODEL_SOLIDS] = {
    BOX(SOLID_BOX, 0, 0, 3.6, -4.5, 4.5, 3.2, 0), ROOF(1, 3.6, 6.8, -5, 5, 3.9),
    BOX(SOLID_BOX, 2, 1.2, 2.8, -3.2, -1.2, 3.25, 0), BOX(SOLID_BOX, 2, 1.2, 2.8, 1.2, 3.2, 3.25, 0),
    BOX(SOLID_BOX, 2, 1.2, 2.8, -4.55, 4.55, 1, 0)};
static const struct solid cactus[MODEL_SOLIDS] = {
    TAPER(0, 0, 6.5, 0.5, 0.45),
    BOX(SOLID_BOX, 0, 2.4, 3.2, -0.4, 0.4, 1, -1), BOX(SOLID_BOX, 0, 3.2, 5.2, -0.4, 0.4, 0.4, -1.6),
    BOX(SOLID_BOX, 0, 1.6, 2.4, -0.4, 0.4, 1, 1), BOX(SOLID_BOX, 0, 2.4, 4.2, -0.4, 0.4, 0.4, 1.6)};
static const struct solid rock[MODEL_SOLIDS] = {
    {SOLID_BOX, 0, {0, -2.4, 2.4, 1.9, 0}, {2.2, -1.4, 0.6, 1, 0.3}}};
static const struct solid butte[MODEL_SOLIDS] = {
    TAPER(0, 0, 4.5, 8, 4.4), TAPER(1, 4.5, 13, 4.2, 3.6)};
static const struct solid palm[MODEL_SOLIDS] = {
    {SOLID_BOX, 1, {0, -1.2, -0.4, 0.4, 0}, {7.6, -0.3, 0.3, 0.3, 0}},
    {SOLID_MIRRORED, 0, {5.6, -0.2, 0.2, 0.1, 3.8}, {7.6, -0.9, 0.9, 1, 1.4}},
    {SOLID_BOX, 0, {5.6, 3.7, 3.9, 0.2, 0}, {7.6, 0.4, 2.4, 0.9, 0}},
    {SOLID_BOX, 0, {5.6, -3.9, -3.7, 0.2, 0}, {7.6, -2.4, -0.4, 0.9, 0}},
    TAPER(0, 7.6, 8.6, 1.7, 0.4)};
static const struct solid boat[MODEL_SOLIDS] = {
    {SOLID_BOX, 1, {0, -3, 2.6, 0.8, 0}, {1.2, -3.6, 4.2, 1.3, 0}},
    {SOLID_BOX, 0, {1.7, -3.4, 0.4, 0.4, 0}, {10, 0.3, 0.4, 0.05, 0}},
    {SOLID_BOX, 2, {1.7, 0.9, 4, 0.4, 0}, {8, 0.8, 0.9, 0.05, 0}}};
static const struct solid lighthouse[MODEL_SOLIDS] = {
    TAPER(2, 0, 1.6, 5, 3), TAPER(0, 1.6, 5.5, 2, 1.75), TAPER(1, 5.5, 9.5, 1.75, 1.5),
    TAPER(0, 9.5, 13, 1.5, 1.3), TAPER(3, 13, 15, 1, 1), TAPER(1, 15, 17, 1.7, 0)};
static const struct solid street_lamp[MODEL_SOLIDS] = {
    TAPER(1, 0, 7.5, 0.25, 0.2), BOX(SOLID_BOX, 0, 7.3, 8.1, -0.5, 2, 0.6, 0)};
#define WINDOWS(material, low, high) \
    BOX(SOLID_BOX, material, low, high, -6.05, 6.05, 4.2, 0), BOX(SOLID_BOX, material, low, high, -4.2, 4.2, 6.05, 0)
static const struct solid tower[MODEL_SOLIDS] = {
    TAPER(0, 0, 19, 6, 6), WINDOWS(1, 3, 5.4), WINDOWS(1, 8.4, 10.8), WINDOWS(1, 13.8, 16.2),
    TAPER(2, 19, 20, 6.1, 6.1)};
static const struct solid shop[MODEL_SOLIDS] = {
    TAPER(0, 0, 5, 6, 6), TAPER(1, 3.4, 4.6, 6.1, 6.1)};
#define TIER(material, step) \
    BOX(SOLID_BOX, material, 1.2 * (step), 1.2 * (step) + 1.2, -4, 4 - 1.6 * (step), 7.5, 0)
static const struct solid grandstand[MODEL_SOLIDS] = {
    TIER(0, 0), TIER(1, 1), TIER(2, 2), TIER(1, 3), TIER(2, 4),
    BOX(SOLID_MIRRORED, 0, 0, 8.6, -4.2, -3.4, 0.4, 7.2),
    {SOLID_BOX, 3, {8.4, -4.4, 3, 8, 0}, {9.6, -4.4, -3, 8, 0}}};

#define BARK {94, 94, 58, ' ', 0}
#define LIT(color) {color, color, color, '#', 0}
static const struct prop props[PROP_KINDS] = {
    [PROP_GREEN_PINE] = {2.5, {{28, 22, 28, '^', 0}, BARK, {28, 22, 28, '^', 0}}, pine},
    [PROP_SNOWY_PINE] = {2.5, {{29, 23, 29, '^', 0}, BARK, {231, 23, 29, '^', 0}}, pine},
    [PROP_GREEN_OAK] = {3, {{34, 22, 22, '&', 0}, BARK}, oak},
    [PROP_GOLDEN_OAK] = {3, {{178, 172, 130, '&', 0}, BARK}, oak},
    [PROP_COTTAGE] = {6, {{230, 230, 187, ' ', 0}, {160, 160, 124, '=', 0}, LIT(24)}, house},
    [PROP_CHALET] = {6, {{130, 130, 94, ' ', 0}, {231, 153, 94, ' ', 0}, LIT(221)}, house},
    [PROP_CACTUS] = {2, {{71, 28, 22, '|', 0}}, cactus},
    [PROP_RED_ROCK] = {3, {{173, 131, 95, ' ', 0}}, rock},
    [PROP_GREY_ROCK] = {3, {{231, 245, 241, ' ', 0}}, rock},
    [PROP_BUTTE] = {11, {{173, 173, 131, ' ', 0}, {209, 167, 95, '=', 0}}, butte},
    [PROP_PALM] = {1, {{40, 34, 28, '*', 0}, BARK}, palm},
    [PROP_YACHT] = {4, {{231, 231, 253, ' ', 0}, {223, 124, 88, ' ', 0}, {203, 203, 167, ' ', 0}}, boat},
    [PROP_LIGHTHOUSE] = {7, {{231, 231, 251, ' ', 0}, {196, 196, 124, ' ', 0}, {245, 243, 240, ' ', 0}, LIT(227)}, lighthouse},
    [PROP_STREET_LAMP] = {1, {LIT(229), {243, 243, 240, ' ', 0}}, street_lamp},
    [PROP_WARM_TOWER] = {9, {{235, 235, 235, ' ', 0}, LIT(222), LIT(199)}, tower},
    [PROP_COOL_TOWER] = {9, {{18, 18, 18, ' ', 0}, LIT(81), LIT(51)}, tower},
    [PROP_NEON_SHOP] = {9, {{53, 53, 53, ' ', 0}, LIT(214)}, shop},
    [PROP_GRANDSTAND] = {8, {{250, 246, 244, ' ', 0}, {215, 244, 167, 'o', 0}, {117, 244, 68, 'o', 0}, {160, 124, 231, ' ', 0}}, grandstand},
};
/* clang-format on */

vec2 roadside_offset_to_wall(const struct track *track, vec2 from, double range)
{
    vec2 offset = {2 * range, 0};
    FOR_EACH_NEAR (i, &track->wall_index, box_around(from, range)) {
        const vec2 to = vec_sub(segment_nearest(track->walls[i], from), from);
        if (vec_dot(to, to) < vec_dot(offset, offset))
            offset = to;
    }
    return offset;
}

static const struct prop *pick_prop(const struct roadside *roadside, double gap, double roll)
{
    const struct prop_placement *placement = roadside->landscape->props;
    for (int i = 0; i < LANDSCAPE_PROPS && placement[i].chance > 0; i++) {
        const struct prop *prop = &props[placement[i].kind];
        const double nearest = real_max(placement[i].nearest, prop->radius + BARRIER_MARGIN_M);
        if (gap < nearest || gap > placement[i].furthest)
            continue;
        roll -= placement[i].chance;
        if (roll < 0)
            return prop;
    }
    return NULL;
}

/* Whatever the landscape, grandstands line the finish. Everything faces the nearest wall. */
static struct roadside_plot plan_plot(const struct roadside *roadside, int x, int y)
{
    const struct track *track = roadside->track;
    struct rng rng = rng_make(roadside->seed, (uint64_t)(uint32_t)x << 32 | (uint32_t)y);
    struct roadside_plot plot = {.known = true, .x = x, .y = y};
    plot.at.x = (x + rng_between(&rng, 0.2, 0.8)) * PLOT_M;
    plot.at.y = (y + rng_between(&rng, 0.2, 0.8)) * PLOT_M;
    plot.size = rng_between(&rng, 0.8, 1.15);
    if (track_encloses(track, plot.at) || scenery_near_landmark(track, plot.at))
        return plot;
    const vec2 offset = roadside_offset_to_wall(track, plot.at, GRANDSTAND_RANGE_M);
    const double gap = vec_length(offset),
                 stand_gap = props[PROP_GRANDSTAND].radius + BARRIER_MARGIN_M;
    plot.facing = gap < GRANDSTAND_RANGE_M ? vec_unit(offset)
                                           : trig_direction(rng_between(&rng, 0, TRIG_TURN));
    if (track->gate_count > 0 &&
        vec_distance(plot.at, track->gates[0].centre) < GRANDSTAND_RANGE_M && gap > stand_gap &&
        gap < stand_gap + PLOT_M) {
        plot.prop = &props[PROP_GRANDSTAND];
        plot.size = 1;
    } else {
        plot.prop = pick_prop(roadside, gap, rng_unit(&rng));
    }
    if (plot.prop == &props[PROP_YACHT] &&
        ground_height(roadside->ground, plot.at) > roadside->ground->lowest)
        plot.prop = &props[PROP_PALM];
    return plot;
}

static void draw_plot(const struct projection *projection, const struct roadside_plot *plot,
                      vec2 subject)
{
    const struct prop *prop = plot->prop;
    const double scale = projection_scale(projection, plot->at);
    const double range = real_min(projection->draw_distance,
                                  projection->focal * real_max(prop->radius, SMALLEST_RADIUS_M) /
                                      LEAST_RADIUS_SAMPLES);
    const double left = 1 - projection_depth(projection, plot->at) / range;
    const struct model_pose pose = {plot->at, plot->facing,
                                    .size = plot->size * real_min(left / GROWING_FRACTION, 1),
                                    .plain = scale < LEAST_SHADED_SCALE};
    if (left > 0 && segment_distance((struct segment){projection->at, subject}, plot->at) >
                        prop->radius + BARRIER_MARGIN_M)
        model_draw(projection, prop->solids, prop->materials, &pose);
}

void roadside_draw(struct roadside *roadside, const struct projection *projection, vec2 subject)
{
    const struct box area = box_grow(projection_bounds(projection), PLOT_M);
    for (int y = int_floor(area.min.y / PLOT_M); y * PLOT_M < area.max.y; y++) {
        for (int x = int_floor(area.min.x / PLOT_M); x * PLOT_M < area.max.x; x++) {
            if (!projection_shows(projection, vec_scale(vec(x + 0.5, y + 0.5), PLOT_M), PLOT_M))
                continue;
            struct roadside_plot *plot =
                &roadside
                     ->cache[int_wrap(y, ROADSIDE_CACHE_SIDE)][int_wrap(x, ROADSIDE_CACHE_SIDE)];
            if (!plot->known || plot->x != x || plot->y != y)
                *plot = plan_plot(roadside, x, y);
            if (plot->prop)
                draw_plot(projection, plot, subject);
        }
    }
}
