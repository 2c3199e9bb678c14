#include "view/sprite.h"

#include <string.h>

#include "driftty/base/trig.h"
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

static char mirrored(char glyph)
{
    static const char pairs[] = "/\\<>()[]7FJL";
    const char *found = strchr(pairs, glyph);
    if (!found)
        return glyph;
    return pairs[(found - pairs) ^ 1];
}

static struct pen glyph_pen(const struct sprite *sprite, char color)
{
    const struct livery livery = sprite->livery;
    if (sprite->hollow)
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

void sprite_draw(const struct viewport *viewport, const struct sprite *sprite)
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
                color == 'm' ? sprite->livery.mark
                             : model_glyph((char)(west ? mirrored(drawn) : drawn), sprite->model);
            grid_put(&viewport->grid, at.x + (x - GLYPH_COLUMNS / 2) * (west ? -1 : 1),
                     at.y + y - GLYPH_ROWS / 2, (uint32_t)glyph, glyph_pen(sprite, color));
        }
    }
}

static double marker_distance(const struct viewport *viewport)
{
    return real_max(MARKER_AHEAD_M, MARKER_LEAST_COLUMNS * viewport->camera.scale);
}

void sprite_draw_marker(const struct viewport *viewport, const struct sprite *sprite)
{
    viewport_dot(
        viewport,
        vec_step(viewport_snap(viewport, sprite->at), sprite->facing, marker_distance(viewport)),
        '+', COLOR_GOLD);
}
