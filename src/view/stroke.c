#include "driftty/view/stroke.h"

#include "driftty/base/trig.h"
#include "driftty/view/pixel.h"

/* Slopes, in rows a column, at which the glyphs change. */
#define LEVEL_SLOPE 0.06
#define SLASH_SLOPE 0.68
#define UPRIGHT_SLOPE 2.4

/* Visits the points where a line crosses the middles of columns, or of rows if it is steep. Since
 * those do not depend on where it starts, a line draws the same in one piece or many. */
struct walk {
    vec2 at, step;
    int left;
};

static vec2 transposed(vec2 v)
{
    return vec(v.y, v.x);
}

static struct walk walk_columns(vec2 a, vec2 b, int columns)
{
    const double from = real_clamp(real_min(a.x, b.x), 0, columns);
    const double to = real_clamp(real_max(a.x, b.x), 0, columns);
    const int first = int_round(from);
    const int count = int_round(to) - first;
    if (count <= 0)
        return (struct walk){0};
    const vec2 step = vec(1, (b.y - a.y) / (b.x - a.x));
    return (struct walk){vec(first + 0.5, a.y + step.y * (first + 0.5 - a.x)), step, count};
}

static struct walk walk_line(vec2 a, vec2 b, int columns, int rows)
{
    if (fabs(b.y - a.y) <= fabs(b.x - a.x))
        return walk_columns(a, b, columns);
    const struct walk walk = walk_columns(transposed(a), transposed(b), rows);
    return (struct walk){transposed(walk.at), transposed(walk.step), walk.left};
}

static bool walk_next(struct walk *walk, vec2 *at)
{
    const double reach = 1e6; /* keeps what is far off the grid within an int */
    *at = vec(real_clamp(walk->at.x, -reach, reach), real_clamp(walk->at.y, -reach, reach));
    walk->at = vec_add(walk->at, walk->step);
    return walk->left-- > 0;
}

static struct walk walk_cells(const struct grid *grid, const struct camera *camera,
                              struct segment segment)
{
    return walk_line(camera_project(camera, segment.a), camera_project(camera, segment.b),
                     grid->width, grid->height);
}

/* `height` runs from 0 at the top of the cell to 1 at its foot. */
static char glyph_for(vec2 step, double height)
{
    const double rise = fabs(step.y);
    const double run = fabs(step.x);
    if (rise > UPRIGHT_SLOPE * run)
        return '|';
    if (rise > SLASH_SLOPE * run)
        return step.x * step.y > 0 ? '\\' : '/';
    if (rise < LEVEL_SLOPE * run)
        return height < 0.8 ? '-' : '_';
    return "''--.._"[int_clamp(int_floor(height * 7), 0, 6)];
}

void stroke_segment(const struct grid *grid, const struct camera *camera, struct segment segment,
                    struct pen pen)
{
    struct walk walk = walk_cells(grid, camera, segment);
    for (vec2 at; walk_next(&walk, &at);) {
        const int row = int_floor(at.y);
        grid_put(grid, int_floor(at.x), row, (uint32_t)glyph_for(walk.step, at.y - row), pen);
    }
}

void stroke_with(const struct grid *grid, const struct camera *camera, struct segment segment,
                 uint32_t glyph, struct pen pen)
{
    struct walk walk = walk_cells(grid, camera, segment);
    for (vec2 at; walk_next(&walk, &at);)
        grid_put(grid, int_floor(at.x), int_floor(at.y), glyph, pen);
}

void stroke_pixels(const struct grid *grid, const struct camera *camera, struct segment segment,
                   uint8_t color)
{
    const vec2 a = camera_project(camera, segment.a);
    const vec2 b = camera_project(camera, segment.b);
    struct walk walk = walk_line(vec(a.x, a.y * CAMERA_ASPECT), vec(b.x, b.y * CAMERA_ASPECT),
                                 grid->width, grid->height * CAMERA_ASPECT);
    for (vec2 at; walk_next(&walk, &at);)
        pixel_put(grid, int_floor(at.x), int_floor(at.y), color);
}

void stroke_circle(const struct grid *grid, const struct camera *camera, vec2 centre, double radius,
                   struct pen pen)
{
    enum { SIDES = 24 };
    vec2 last = vec(centre.x + radius, centre.y);
    for (int side = 1; side <= SIDES; side++) {
        const vec2 next = vec_step(centre, trig_direction(TRIG_TURN * side / SIDES), radius);
        stroke_segment(grid, camera, (struct segment){last, next}, pen);
        last = next;
    }
}

char stroke_arrow(vec2 direction)
{
    if (fabs(direction.x) >= fabs(direction.y))
        return direction.x >= 0 ? '>' : '<';
    return direction.y > 0 ? 'v' : '^';
}
