#include "view/sprite.h"

#include <string.h>

#include "driftty/base/trig.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/pixel.h"

#define MARKER_AHEAD_M 11.0
#define MARKER_LEAST_COLUMNS 6.0
#define BEAM_SPREAD 0.3 /* sideways for each step ahead */
#define BEAM_NEAR_SHARE 0.75
#define BEAM_REACH_SHARE 1.25 /* of the way to the heading marker */

enum { GLYPH_SIZES = 3, GLYPH_COLUMNS = 5, GLYPH_ROWS = 3, GLYPH_HEADINGS = 5 };
enum { PIXEL_SIZES = 3, PIXEL_SIDE = 7, PIXEL_HEADINGS = 3 };
enum { COLOR_TYRE = 247, COLOR_LAMP = 229, COLOR_NEAR_BEAM = 239, COLOR_FAR_BEAM = 237 };

/* Below each of these many metres a column, the next drawing is the nearer to a car's size. */
#define MIDDLE_GLYPHS_M 1.45
#define LARGE_GLYPHS_M 1.1
#define MIDDLE_PIXELS_M 1.4
#define LARGE_PIXELS_M 1.0

/* Each row has the drawings from north round to south; the west is their mirror image. Under the
 * glyphs are their colour codes: b is bodywork, m carries the mark, t is the tail, which lights up
 * under braking, and w is a wheel. */
/* clang-format off */
static const char *const glyph_sprites[GLYPH_SIZES][2 * GLYPH_ROWS] = {
    {
        " oAo   o/>                   ",
        " [#]   [#o   [#>   [#o   [#] ",
        "                   o\\>   oVo ",

        " wbw   wbb                   ",
        " tmt   tmw   tmb   tmw   tmt ",
        "                   wbb   wbw ",
    },
    {
        "o/^\\o   //>             o[=]o",
        "o[#]o  [#/o [=#>   [#\\o o\\#/o",
        "                    \\\\>      ",

        "wbbbw   bbb             wtttw",
        "wtmtw  tmbw tbmb   tmbw wbmbw",
        "                    bbb      ",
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
 * s is the darker paint of the windscreen, l is a lamp and w is a tyre. A dark tail and
 * bright lamps give the heading. The smallest has even sides, and its middle is the south-east
 * corner of the others' middle pixel. */
static const char *const pixel_sprites[PIXEL_SIZES][PIXEL_SIDE] = {
    {
        "                       ",
        "                       ",
        "  w w     tbw     ttw  ",
        "  tbbl    tbbl    tbbw ",
        "  tbbl    w bl    wbbb ",
        "  w w       w      wbl ",
        "                       ",
    },
    {
        "                       ",
        "  w w    tbw     ttw   ",
        " tbbsl   tbbbw   tbbb  ",
        " tbbsb   tbbsl   wbbsw ",
        " tbbsl   wbbsb    bsbl ",
        "  w w      wbl     wlb ",
        "                       ",
    },
    {
        "                  tw   ",
        " ww ww   ww      tbbw  ",
        "tbbbsbl tbbbww  tbbbbw ",
        "bbbbsbb bbbbsbl wbbbsbw",
        "tbbbsbl tbbsbbb  wbsbbl",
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
            const int glyph = color == 'm' ? sprite->livery.mark : west ? mirrored(drawn) : drawn;
            grid_put(&viewport->grid, at.x + (x - GLYPH_COLUMNS / 2) * (west ? -1 : 1),
                     at.y + y - GLYPH_ROWS / 2, (uint32_t)glyph, glyph_pen(sprite, color));
        }
    }
}

static uint8_t pixel_color(const struct sprite *sprite, char color)
{
    if (sprite->hollow)
        return color == 's' || color == 'l' ? sprite->livery.color : sprite->livery.shade;
    switch (color) {
    case 'b':
        return sprite->livery.color;
    case 't':
        return sprite->braking ? COLOR_RED : sprite->livery.shade;
    case 'l':
        return COLOR_LAMP;
    case 'w':
        return COLOR_BLACK;
    default:
        return sprite->livery.shade;
    }
}

static int pixel_size(const struct viewport *viewport)
{
    return (viewport->camera.scale < MIDDLE_PIXELS_M) + (viewport->camera.scale < LARGE_PIXELS_M);
}

static void draw_pixels(const struct viewport *viewport, const struct sprite *sprite)
{
    const int size = pixel_size(viewport);
    const char *const *rows = pixel_sprites[size];
    const vec2 folded = {fabs(sprite->facing.x), fabs(sprite->facing.y)};
    const bool steep = folded.y > folded.x;
    const int first = heading_of(steep ? vec(folded.y, folded.x) : folded, 16) * (PIXEL_SIDE + 1);
    const struct cell_index flip = {sprite->facing.x < 0 ? -1 : 1, sprite->facing.y < 0 ? -1 : 1};
    struct cell_index at = camera_pixel(&viewport->camera, sprite->at);
    if (size == 0)
        at = (struct cell_index){at.x + (flip.x < 0), at.y + (flip.y < 0)};
    for (int y = 0; y < PIXEL_SIDE; y++) {
        for (int x = 0; x < PIXEL_SIDE; x++) {
            const char color = rows[steep ? x : y][first + (steep ? y : x)];
            if (color != ' ' && !(sprite->hollow && color == 'w'))
                pixel_put(&viewport->grid, at.x + (x - PIXEL_SIDE / 2) * flip.x,
                          at.y + (y - PIXEL_SIDE / 2) * flip.y, pixel_color(sprite, color));
        }
    }
}

void sprite_draw(const struct viewport *viewport, const struct sprite *sprite)
{
    if (viewport_shows(viewport, sprite->at, PIXEL_SIDE * viewport->camera.scale))
        (viewport->blocks ? draw_pixels : draw_glyphs)(viewport, sprite);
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

void sprite_draw_beam(const struct viewport *viewport, const struct sprite *sprite)
{
    const struct cell_index at = camera_pixel(&viewport->camera, sprite->at);
    const double marker = marker_distance(viewport) / viewport->camera.scale;
    const int reach = int_round(marker * BEAM_REACH_SHARE);
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            const double ahead = vec_dot(sprite->facing, vec(x, y));
            const double aside = fabs(vec_cross(sprite->facing, vec(x, y)));
            if (ahead > 0 && aside < 0.4 + ahead * BEAM_SPREAD && x * x + y * y <= reach * reach &&
                pixel_get(&viewport->grid, at.x + x, at.y + y) == COLOR_ROAD)
                pixel_put(&viewport->grid, at.x + x, at.y + y,
                          ahead < marker * BEAM_NEAR_SHARE ? COLOR_NEAR_BEAM : COLOR_FAR_BEAM);
        }
    }
}

int sprite_clearance(const struct viewport *viewport)
{
    return viewport->blocks && pixel_size(viewport) == PIXEL_SIZES - 1 ? 3 : 2;
}
