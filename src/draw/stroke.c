#include "driftty/draw/viewport.h"

#include <string.h>

#include "driftty/base/trig.h"

/* Slopes, in rows a column, at which the glyphs change. */
#define LEVEL_SLOPE 0.08
#define STAIR_SLOPE 0.42
#define SLASH_SLOPE 0.64
#define UPRIGHT_SLOPE 2.4
/* No glyph runs along the top of a cell, but an underscore in the row above does. */
#define LEVEL_LIFT_ROWS 0.22

struct brush {
    const struct grid *grid;
    struct pen pen;
    uint32_t glyph; /* or STROKE_SLOPING */
    vec2 direction; /* of the line being drawn */
};

static void plot(const struct brush *brush, vec2 at)
{
    static const char by_height[] = "''--.._";
    const double rise = fabs(brush->direction.y);
    const double run = fabs(brush->direction.x);
    const bool level = !brush->glyph && rise < LEVEL_SLOPE * run;
    const int row = int_floor(level ? at.y - LEVEL_LIFT_ROWS : at.y);
    const double height = at.y - row;
    int glyph = 0;
    if (brush->glyph)
        glyph = (int)brush->glyph;
    else if (level)
        glyph = height < 1 - LEVEL_LIFT_ROWS ? '-' : '_';
    else if (rise > UPRIGHT_SLOPE * run)
        glyph = '|';
    else if (rise > SLASH_SLOPE * run)
        glyph = brush->direction.x * brush->direction.y > 0 ? '\\' : '/';
    else if (rise > STAIR_SLOPE * run)
        glyph = height < 0.5 ? '\'' : '.';
    else
        glyph = (unsigned char)by_height[int_floor(height * (COUNT_OF(by_height) - 1))];
    grid_put(brush->grid, int_floor(at.x), row, (uint32_t)glyph, brush->pen);
}

static vec2 transposed(vec2 v)
{
    return vec(v.y, v.x);
}

/* Plots where the line crosses the middles of columns, or of rows. Those points do not depend on
 * where it starts, so a line draws the same in one piece or in many. */
static void sweep(const struct brush *brush, vec2 a, vec2 b, bool rows)
{
    vec2 size = {brush->grid->width, brush->grid->height};
    if (rows) {
        size = transposed(size);
        a = transposed(a);
        b = transposed(b);
    }
    const int end = int_round(real_clamp(real_max(a.x, b.x), 0, size.x));
    for (int i = int_round(real_clamp(real_min(a.x, b.x), 0, size.x)); i < end; i++) {
        const vec2 at = {i + 0.5, real_lerp(a.y, b.y, (i + 0.5 - a.x) / (b.x - a.x))};
        if (at.y >= 0 && at.y < size.y + 1)
            plot(brush, rows ? transposed(at) : at);
    }
}

void stroke_segment(const struct grid *grid, const struct camera *camera, struct segment segment,
                    uint32_t glyph, struct pen pen)
{
    const vec2 a = camera_project(camera, segment.a);
    const vec2 b = camera_project(camera, segment.b);
    const struct brush brush = {grid, pen, glyph, vec_sub(b, a)};
    /* Near the diagonal both sweeps run, or a curve would have a gap where they change over. */
    if (fabs(brush.direction.y) > SLASH_SLOPE * fabs(brush.direction.x))
        sweep(&brush, a, b, true);
    if (fabs(brush.direction.x) > SLASH_SLOPE * fabs(brush.direction.y))
        sweep(&brush, a, b, false);
}

void stroke_circle(const struct grid *grid, const struct camera *camera, vec2 centre, double radius,
                   struct pen pen)
{
    enum { SIDES = 24 };
    vec2 last = vec(centre.x + radius, centre.y);
    for (int side = 1; side <= SIDES; side++) {
        const vec2 next = vec_step(centre, trig_direction(TRIG_TURN * side / SIDES), radius);
        stroke_segment(grid, camera, (struct segment){last, next}, STROKE_SLOPING, pen);
        last = next;
    }
}

char stroke_arrow(vec2 direction)
{
    if (fabs(direction.x) >= fabs(direction.y))
        return direction.x >= 0 ? '>' : '<';
    return direction.y > 0 ? 'v' : '^';
}

char stroke_mirrored(char glyph)
{
    static const char pairs[] = "/\\<>()[]7FJL";
    const char *found = strchr(pairs, glyph);
    return (char)(found ? pairs[(found - pairs) ^ 1] : glyph);
}
