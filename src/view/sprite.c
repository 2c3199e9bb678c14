#include "view/layers.h"

#include "driftty/draw/colors.h"

#define MARKER_AHEAD_M 11.0
#define MARKER_LEAST_COLUMNS 6.0

enum { GLYPH_SIZES = 3, GLYPH_COLUMNS = 5, GLYPH_ROWS = 3, GLYPH_HEADINGS = 5 };
enum { COLOR_TYRE = 247 };

/* Below each of these many metres a column, the next drawing is the nearer to a car's size. */
#define MIDDLE_GLYPHS_M 1.45
#define LARGE_GLYPHS_M 1.1

/* Each row has the drawings from north round to south; the west is their mirror image. Under the
 * glyphs are their colour codes: b is bodywork, m carries the mark, t is the tail, which lights up
 * under braking, and w is a wheel. A diagonal car is all bodywork, or it would fall apart. */
/* clang-format off */
static const char *const glyph_sprites[GLYPH_SIZES][2 * GLYPH_ROWS] = {
    {
        " oAo    />                   ",
        " [#]   [#/   [#>   [#\\   [#] ",
        "                    \\>   oVo ",

        " wbw    bb                   ",
        " tmt   tmb   tmb   tmb   tmt ",
        "                    bb   wbw ",
    },
    {
        "o/^\\o   //>             o[=]o",
        "o[#]o  [#/  [=#>   [#\\  o\\#/o",
        "                    \\\\>      ",

        "wbbbw   bbb             wtttw",
        "wtmtw  tmb  tbmb   tmb  wbmbw",
        "                    bbb      ",
    },
    {
        "o/^\\o   //> _  _  [\\\\   0[=]0",
        " |#|   /#/  [=#)>  \\#\\   |#| ",
        "0[=]0 [//   \"  \"    \\\\> o\\v/o",

        "wbbbw   bbb w  w  tbb   wtttw",
        " bmb   bmb  tbmbb  bmb   bmb ",
        "wtttw tbb   w  w    bbb wbbbw",
    },
};
/* clang-format on */

static int heading_of(vec2 facing, int headings)
{
    return int_wrap(int_round(trig_angle(facing) / TRIG_TURN * headings), headings);
}

static struct pen glyph_pen(const struct sprite *sprite, char color)
{
    const struct livery livery = sprite->livery;
    if (sprite->transparent)
        return pen_over(livery.color);
    if (color == 'w')
        return pen_over(COLOR_TYRE);
    const bool bright = sprite->bright || color == 'm';
    const struct pen pen =
        bright ? livery_badge(livery) : (struct pen){livery.color, livery.shade, PEN_BOLD};
    return color == 't' && sprite->braking ? (struct pen){COLOR_RED, pen.bg, PEN_BOLD} : pen;
}

/* Each model has brackets of its own. */
static char model_glyph(char glyph, enum car_kind model)
{
    static const char brackets[CAR_MODELS][3] = {[CAR_CLASSIC] = "[]",
                                                 [CAR_DRIFTER] = "{}",
                                                 [CAR_GRIPPER] = "()",
                                                 [CAR_MUSCLE] = "##",
                                                 [CAR_RALLY] = "||"};
    if (glyph != '[' && glyph != ']')
        return glyph;
    return brackets[model][glyph == ']'];
}

static void draw_glyphs(const struct viewport *viewport, const struct sprite *sprite)
{
    enum { HEADINGS = 8 };
    const char *const *rows = glyph_sprites[(viewport->camera.scale < MIDDLE_GLYPHS_M) +
                                            (viewport->camera.scale < LARGE_GLYPHS_M)];
    const int from_north = (heading_of(sprite->facing, HEADINGS) + HEADINGS / 4) % HEADINGS;
    const bool west = from_north >= GLYPH_HEADINGS;
    const int first = (west ? HEADINGS - from_north : from_north) * (GLYPH_COLUMNS + 1);
    const struct cell_index at = camera_cell(&viewport->camera, sprite->at);
    for (int y = 0; y < GLYPH_ROWS; y++) {
        for (int x = 0; x < GLYPH_COLUMNS; x++) {
            const char color = rows[GLYPH_ROWS + y][first + x];
            if (color == ' ')
                continue;
            const char drawn = rows[y][first + x];
            const int glyph =
                color == 'm'
                    ? sprite->livery.mark
                    : model_glyph((char)(west ? stroke_mirrored(drawn) : drawn), sprite->model);
            grid_put(&viewport->grid, at.x + (x - GLYPH_COLUMNS / 2) * (west ? -1 : 1),
                     at.y + y - GLYPH_ROWS / 2, (uint32_t)glyph, glyph_pen(sprite, color));
        }
    }
}

#define LENGTH_M 7.4
#define LEAST_COLUMNS 5.5
/* A cell has only two colours, so a car that is shorter than these has no such parts. */
#define WINDOW_COLUMNS 6.0
#define TRIM_COLUMNS 7.5
/* Without a windscreen to show its heading, a car tapers to this fraction of its width at the nose.
 */
#define SMALL_NOSE_FRACTION 0.35

enum { MOST_POINTS = 5, MOST_SHAPES = 6, COLOR_GLASS = 17, COLOR_TYRE_SHAPE = 232 };

enum material { TYRE, BODY, GLASS, STRIPE, WING, MATERIALS };

/* The right half of a shape, from front to back, which is mirrored on the left. A point is in car
 * lengths ahead of the middle and to its right. */
struct shape {
    enum material material;
    int count;
    vec2 points[MOST_POINTS];
};

/* clang-format off */
#define BAR(material, front, back, half) {material, 2, {{front, half}, {back, half}}}

/* Each nose is narrower than its tail, which shows the heading at any size. */
static const struct shape shapes[CAR_MODELS][MOST_SHAPES] = {
    [CAR_CLASSIC] = {
        BAR(TYRE, -0.18, -0.38, 0.3), BAR(TYRE, 0.34, 0.16, 0.28),
        {BODY, 3, {{0.5, 0.12}, {0.3, 0.23}, {-0.5, 0.24}}},
        {GLASS, 2, {{0.22, 0.19}, {0.02, 0.15}}},
    },
    [CAR_DRIFTER] = {
        BAR(TYRE, -0.16, -0.36, 0.3), BAR(TYRE, 0.32, 0.14, 0.27),
        {BODY, 3, {{0.54, 0.06}, {0.24, 0.22}, {-0.48, 0.25}}},
        {GLASS, 2, {{0.18, 0.17}, {-0.04, 0.14}}},
        BAR(WING, -0.38, -0.52, 0.28),
    },
    [CAR_GRIPPER] = {
        BAR(TYRE, -0.14, -0.38, 0.32), BAR(TYRE, 0.34, 0.14, 0.28),
        {BODY, 4, {{0.56, 0.06}, {0.1, 0.13}, {-0.05, 0.22}, {-0.48, 0.22}}},
        BAR(GLASS, 0.08, -0.12, 0.08),
        BAR(WING, -0.4, -0.54, 0.3),
    },
    [CAR_MUSCLE] = {
        BAR(TYRE, -0.16, -0.4, 0.33), BAR(TYRE, 0.4, 0.22, 0.28),
        {BODY, 3, {{0.56, 0.17}, {0.4, 0.24}, {-0.5, 0.28}}},
        BAR(STRIPE, 0.56, -0.5, 0.06),
        {GLASS, 2, {{0.06, 0.21}, {-0.12, 0.18}}},
    },
    [CAR_RALLY] = {
        BAR(TYRE, -0.14, -0.36, 0.33), BAR(TYRE, 0.32, 0.1, 0.32),
        {BODY, 3, {{0.48, 0.1}, {0.3, 0.25}, {-0.44, 0.26}}},
        {GLASS, 2, {{0.26, 0.2}, {0.08, 0.18}}},
        BAR(STRIPE, -0.04, -0.26, 0.12),
    },
};

static const struct shape brake_lights = BAR(BODY, -0.36, -0.54, 0.26);
/* clang-format on */

double sprite_length(const struct viewport *viewport)
{
    return real_max(LENGTH_M / viewport->camera.scale, LEAST_COLUMNS);
}

static void draw_shape(const struct viewport *viewport, const struct sprite *sprite,
                       const struct shape *shape, uint8_t color)
{
    const vec2 middle = viewport_snap(viewport, sprite->at);
    const vec2 ahead = vec_scale(sprite->facing, sprite_length(viewport) * viewport->camera.scale);
    const double nose = sprite_length(viewport) < WINDOW_COLUMNS ? SMALL_NOSE_FRACTION : 1;
    vec2 corners[2 * MOST_POINTS];
    for (int i = 0; i < shape->count; i++) {
        const vec2 along = vec_step(middle, ahead, shape->points[i].x);
        const vec2 aside = vec_scale(
            vec_right(ahead), shape->points[i].y * real_lerp(1, nose, shape->points[i].x + 0.5));
        corners[i] = viewport_to_raster(viewport, vec_add(along, aside));
        corners[2 * shape->count - 1 - i] = viewport_to_raster(viewport, vec_sub(along, aside));
    }
    raster_polygon(viewport->raster, (struct polygon){corners, 2 * shape->count},
                   (struct paint){.color = color, .emphasis = shape->material != TYRE});
}

static void draw_outline(const struct viewport *viewport, const struct sprite *sprite)
{
    const double length = sprite_length(viewport);
    const uint8_t body = sprite->transparent ? sprite->livery.shade : sprite->livery.color;
    const uint8_t accent = livery_stripe(sprite->livery);
    const bool trim = length >= TRIM_COLUMNS && !sprite->transparent;
    const uint8_t glass = sprite->transparent ? sprite->livery.color : COLOR_GLASS;
    /* 0 leaves a part out. */
    const uint8_t colors[MATERIALS] = {
        [TYRE] = trim ? COLOR_TYRE_SHAPE : 0,
        [BODY] = body,
        [GLASS] = length >= WINDOW_COLUMNS ? glass : 0,
        [STRIPE] = trim ? accent : 0,
        [WING] = trim ? accent : body,
    };
    for (int i = 0; i < MOST_SHAPES; i++) {
        const struct shape *shape = &shapes[sprite->model][i];
        if (shape->count > 0 && colors[shape->material])
            draw_shape(viewport, sprite, shape, colors[shape->material]);
    }
    if (sprite->braking)
        draw_shape(viewport, sprite, &brake_lights, COLOR_RED);
}

void sprite_draw(const struct viewport *viewport, const struct sprite *sprite)
{
    (viewport->blocks ? draw_outline : draw_glyphs)(viewport, sprite);
}

void sprite_draw_marker(const struct viewport *viewport, const struct sprite *sprite)
{
    const double ahead = real_max(MARKER_AHEAD_M, MARKER_LEAST_COLUMNS * viewport->camera.scale);
    const vec2 middle = viewport_snap(viewport, sprite->at);
    viewport_dot(viewport, vec_step(middle, sprite->facing, ahead), '+', COLOR_GOLD);
}
