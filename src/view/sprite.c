#include "driftty/view/sprite.h"

#include <string.h>

#include "driftty/base/trig.h"
#include "driftty/view/ink.h"
#include "driftty/view/pixel.h"

#define PIP_AHEAD_M 11.0
#define PIP_LEAST_COLUMNS 6.0

enum { GLYPH_SIZES = 2, GLYPH_COLUMNS = 5, GLYPH_ROWS = 3, GLYPH_HEADINGS = 5 };
enum { PIXEL_SIZES = 3, PIXEL_SIDE = 7, PIXEL_HEADINGS = 3 };
enum { INK_TYRE = 247, INK_GLASS = 24, INK_LAMP = 229 };

/* Below each of these many metres a column, the next drawing is the nearer to a car's size. */
#define LARGE_GLYPHS_M 1.34
#define MIDDLE_PIXELS_M 1.4
#define LARGE_PIXELS_M 1.0

/* Each row has the drawings from north round to south; the west is their mirror image. Under the
 * glyphs stand their inks: b is bodywork, m carries the mark, t is the tail, which lights up under
 * braking, and w is a wheel. */
/* clang-format off */
static const char *const glyph_sheets[GLYPH_SIZES][2 * GLYPH_ROWS] = {
    {
        " .A.    />                   ",
        " 0#0   8#'   8#>   8#.   0#0 ",
        "                    \\>   'V' ",

        " wbw    bb                   ",
        " tmt   tmw   tmb   tmw   tmt ",
        "                    bb   wbw ",
    },
    {
        "o/^\\o  o//> _  _  [\\\\o  0[=]0",
        " |#|  0/#/o [=#)> 0\\#\\o  |#| ",
        "0[=]0 [//o  \"  \"   o\\\\> o\\v/o",

        "wbbbw  wbbb w  w  tbbw  wtttw",
        " bmb   bmbw tbmbb  bmbw  bmb ",
        "wtttw tbbw  w  w   wbbb wbbbw",
    },
};

/* East, east-south-east and south-east; flips and a transposition give the rest. Besides b and t,
 * s is the darker paint, g is glass, l is a lamp and w is a tyre. The smallest has even sides, and
 * its middle is the south-east corner of the others' middle pixel. */
static const char *const pixel_sheets[PIXEL_SIZES][PIXEL_SIDE] = {
    {
        "                       ",
        "                       ",
        "          tb       t   ",
        "  tbsb    tbsb    tbs  ",
        "  tbsb      sb     sbb ",
        "                    b  ",
        "                       ",
    },
    {
        "                       ",
        "                  tb   ",
        " tbbgl   tbb     tbbb  ",
        " bbbgb   bbbgl   bbbgl ",
        " tbbgl   tbgbb    bgbb ",
        "            bl     lb  ",
        "                       ",
    },
    {
        "                  tw   ",
        " ww ww   ww      tbbw  ",
        "tbbbgbl tbbbww  tbbbbw ",
        "sbbbgbb sbbbgbl wbbbgbw",
        "tbbbgbl tbbgbbb  wbgbbl",
        " ww ww   wwbbbl   wbbb ",
        "            ww     wl  ",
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
    return found ? pairs[(found - pairs) ^ 1] : glyph;
}

static struct pen glyph_pen(const struct sprite *sprite, char ink)
{
    const struct livery livery = sprite->livery;
    if (sprite->hollow)
        return ink_over(livery.shade);
    if (ink == 't' && sprite->braking)
        return (struct pen){INK_WHITE, INK_RED, 0};
    return ink == 'w' ? ink_over(INK_TYRE) : livery_badge(livery);
}

static void draw_glyphs(const struct easel *easel, const struct sprite *sprite)
{
    enum { HEADINGS = 8 };
    const char *const *sheet = glyph_sheets[easel->camera.scale < LARGE_GLYPHS_M];
    const int from_north = (heading_of(sprite->facing, HEADINGS) + HEADINGS / 4) % HEADINGS;
    const bool west = from_north >= GLYPH_HEADINGS;
    const int first = (west ? HEADINGS - from_north : from_north) * (GLYPH_COLUMNS + 1);
    const struct cell_index at = camera_cell(&easel->camera, sprite->at);
    for (int y = 0; y < GLYPH_ROWS; y++) {
        for (int x = 0; x < GLYPH_COLUMNS; x++) {
            const char ink = sheet[GLYPH_ROWS + y][first + x];
            if (ink == ' ')
                continue;
            const char drawn = sheet[y][first + x];
            const int glyph = ink == 'm' ? sprite->livery.mark : west ? mirrored(drawn) : drawn;
            grid_put(&easel->grid, at.x + (x - GLYPH_COLUMNS / 2) * (west ? -1 : 1),
                     at.y + y - GLYPH_ROWS / 2, (uint32_t)glyph, glyph_pen(sprite, ink));
        }
    }
}

static uint8_t pixel_color(const struct sprite *sprite, char ink)
{
    if (sprite->hollow)
        return ink == 'g' ? INK_ROAD : sprite->livery.shade;
    switch (ink) {
    case 'b':
        return sprite->livery.color;
    case 't':
        return sprite->braking ? INK_RED : sprite->livery.color;
    case 'g':
        return INK_GLASS;
    case 'l':
        return INK_LAMP;
    case 'w':
        return INK_BLACK;
    default:
        return sprite->livery.shade;
    }
}

static int pixel_size(const struct easel *easel)
{
    return (easel->camera.scale < MIDDLE_PIXELS_M) + (easel->camera.scale < LARGE_PIXELS_M);
}

static void draw_pixels(const struct easel *easel, const struct sprite *sprite)
{
    const int size = pixel_size(easel);
    const char *const *sheet = pixel_sheets[size];
    const vec2 folded = {fabs(sprite->facing.x), fabs(sprite->facing.y)};
    const bool steep = folded.y > folded.x;
    const int first = heading_of(steep ? vec(folded.y, folded.x) : folded, 16) * (PIXEL_SIDE + 1);
    const struct cell_index flip = {sprite->facing.x < 0 ? -1 : 1, sprite->facing.y < 0 ? -1 : 1};
    struct cell_index at = camera_pixel(&easel->camera, sprite->at);
    if (size == 0)
        at = (struct cell_index){at.x + (flip.x < 0), at.y + (flip.y < 0)};
    for (int y = 0; y < PIXEL_SIDE; y++) {
        for (int x = 0; x < PIXEL_SIDE; x++) {
            const char ink = steep ? sheet[x][first + y] : sheet[y][first + x];
            if (ink != ' ' && !(sprite->hollow && ink == 'w'))
                pixel_put(&easel->grid, at.x + (x - PIXEL_SIDE / 2) * flip.x,
                          at.y + (y - PIXEL_SIDE / 2) * flip.y, pixel_color(sprite, ink));
        }
    }
}

void sprite_draw(const struct easel *easel, const struct sprite *sprite)
{
    if (easel_shows(easel, sprite->at, PIXEL_SIDE * easel->camera.scale))
        (easel->blocks ? draw_pixels : draw_glyphs)(easel, sprite);
}

void sprite_draw_pip(const struct easel *easel, const struct sprite *sprite)
{
    /* It is measured from the middle of the car's cell, so that it holds as still as the car. */
    const struct camera *camera = &easel->camera;
    const struct cell_index at = (easel->blocks ? camera_pixel : camera_cell)(camera, sprite->at);
    const vec2 middle = (easel->blocks ? camera_pixel_point : camera_point)(camera, at.x, at.y);
    const double ahead = real_max(PIP_AHEAD_M, PIP_LEAST_COLUMNS * camera->scale);
    easel_dot(easel, vec_step(middle, sprite->facing, ahead), '+', INK_GOLD);
}

int sprite_clearance(const struct easel *easel)
{
    return easel->blocks && pixel_size(easel) == PIXEL_SIZES - 1 ? 3 : 2;
}
