#include "driftty/draw/viewport.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/pixel.h"
#include "driftty/draw/stroke.h"

static struct cell_index sample_at(const struct viewport *viewport, vec2 point)
{
    return (viewport->blocks ? camera_pixel : camera_cell)(&viewport->camera, point);
}

struct rect viewport_samples(const struct viewport *viewport, struct box box)
{
    const struct cell_index from = sample_at(viewport, box.min);
    const struct cell_index to = sample_at(viewport, box.max);
    const int rows = viewport->grid.height * (viewport->blocks ? CAMERA_ASPECT : 1);
    const int left = int_max(from.x, 0);
    const int top = int_max(from.y, 0);
    return (struct rect){left, top, int_min(to.x + 1, viewport->grid.width) - left,
                         int_min(to.y + 1, rows) - top};
}

vec2 viewport_sample_point(const struct viewport *viewport, int x, int y)
{
    return (viewport->blocks ? camera_pixel_point : camera_point)(&viewport->camera, x, y);
}

void viewport_put(const struct viewport *viewport, int x, int y, char glyph, struct pen pen)
{
    if (viewport->blocks)
        pixel_put(&viewport->grid, x, y, pen.bg);
    else
        grid_put(&viewport->grid, x, y, (uint32_t)glyph, pen);
}

void viewport_dot(const struct viewport *viewport, vec2 point, char glyph, uint8_t color)
{
    const struct cell_index at = sample_at(viewport, point);
    viewport_put(viewport, at.x, at.y, glyph, (struct pen){color, color, PEN_OVER});
}

void viewport_line(const struct viewport *viewport, struct segment segment, uint8_t color)
{
    if (viewport->blocks)
        stroke_pixels(&viewport->grid, &viewport->camera, segment, color);
    else
        stroke_segment(&viewport->grid, &viewport->camera, segment, pen_over(color));
}

static void fill_ring(const struct viewport *viewport, vec2 centre, double inner, double outer,
                      char glyph, struct pen pen)
{
    const struct rect area = viewport_samples(viewport, box_around(centre, outer));
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const double reach = vec_distance(viewport_sample_point(viewport, x, y), centre);
            if (reach >= inner && reach <= outer)
                viewport_put(viewport, x, y, glyph, pen);
        }
    }
}

void viewport_ring(const struct viewport *viewport, vec2 centre, double radius, uint8_t color)
{
    const double half = viewport->camera.scale / 2;
    if (viewport->blocks)
        fill_ring(viewport, centre, radius - half, radius + half, ' ', pen_black_on(color));
    else
        stroke_circle(&viewport->grid, &viewport->camera, centre, radius, pen_over(color));
}

void viewport_disc(const struct viewport *viewport, vec2 centre, double radius, char glyph,
                   struct pen pen)
{
    /* However small, it covers the middle of one sample. */
    const double least = viewport->camera.scale * (viewport->blocks ? 0.75 : 1.15);
    fill_ring(viewport, centre, 0, real_max(radius, least), glyph, pen);
}

vec2 viewport_snap(const struct viewport *viewport, vec2 point)
{
    const struct cell_index at = sample_at(viewport, point);
    return viewport_sample_point(viewport, at.x, at.y);
}

bool viewport_is_bare(const struct viewport *viewport, vec2 point)
{
    const struct cell_index at = camera_pixel(&viewport->camera, point);
    return pixel_get(&viewport->grid, at.x, at.y) == COLOR_ROAD &&
           (viewport->blocks || grid_at(&viewport->grid, at.x, at.y / CAMERA_ASPECT)->glyph == ' ');
}

bool viewport_shows(const struct viewport *viewport, vec2 centre, double radius)
{
    return box_contains(box_grow(camera_bounds(&viewport->camera), radius), centre);
}
