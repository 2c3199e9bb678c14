#include "driftty/view/easel.h"

#include "driftty/view/ink.h"
#include "driftty/view/pixel.h"
#include "driftty/view/stroke.h"

static struct cell_index sample_at(const struct easel *easel, vec2 point)
{
    return (easel->blocks ? camera_pixel : camera_cell)(&easel->camera, point);
}

struct rect easel_samples(const struct easel *easel, struct box box)
{
    const struct cell_index from = sample_at(easel, box.min);
    const struct cell_index to = sample_at(easel, box.max);
    const int rows = easel->grid.height * (easel->blocks ? CAMERA_ASPECT : 1);
    const int left = int_max(from.x, 0);
    const int top = int_max(from.y, 0);
    return (struct rect){left, top, int_min(to.x + 1, easel->grid.width) - left,
                         int_min(to.y + 1, rows) - top};
}

vec2 easel_sample_point(const struct easel *easel, int x, int y)
{
    return (easel->blocks ? camera_pixel_point : camera_point)(&easel->camera, x, y);
}

void easel_put(const struct easel *easel, int x, int y, char glyph, struct pen pen)
{
    if (easel->blocks)
        pixel_put(&easel->grid, x, y, pen.bg);
    else
        grid_put(&easel->grid, x, y, (uint32_t)glyph, pen);
}

void easel_dot(const struct easel *easel, vec2 point, char glyph, uint8_t color)
{
    const struct cell_index at = sample_at(easel, point);
    easel_put(easel, at.x, at.y, glyph, (struct pen){color, color, PEN_OVER});
}

void easel_line(const struct easel *easel, struct segment segment, uint8_t color)
{
    if (easel->blocks)
        stroke_pixels(&easel->grid, &easel->camera, segment, color);
    else
        stroke_segment(&easel->grid, &easel->camera, segment, ink_over(color));
}

static void fill_ring(const struct easel *easel, vec2 centre, double inner, double outer,
                      char glyph, struct pen pen)
{
    const struct rect area = easel_samples(easel, box_around(centre, outer));
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const double reach = vec_distance(easel_sample_point(easel, x, y), centre);
            if (reach >= inner && reach <= outer)
                easel_put(easel, x, y, glyph, pen);
        }
    }
}

void easel_ring(const struct easel *easel, vec2 centre, double radius, uint8_t color)
{
    const double half = easel->camera.scale / 2;
    if (easel->blocks)
        fill_ring(easel, centre, radius - half, radius + half, ' ', ink_plate(color));
    else
        stroke_circle(&easel->grid, &easel->camera, centre, radius, ink_over(color));
}

void easel_disc(const struct easel *easel, vec2 centre, double radius, char glyph, struct pen pen)
{
    /* However small, it covers the middle of one sample. */
    const double least = easel->camera.scale * (easel->blocks ? 0.75 : 1.15);
    fill_ring(easel, centre, 0, real_max(radius, least), glyph, pen);
}

vec2 easel_snap(const struct easel *easel, vec2 point)
{
    const struct cell_index at = sample_at(easel, point);
    return easel_sample_point(easel, at.x, at.y);
}

bool easel_is_bare(const struct easel *easel, vec2 point)
{
    const struct cell_index at = camera_pixel(&easel->camera, point);
    return pixel_get(&easel->grid, at.x, at.y) == INK_ROAD &&
           (easel->blocks || grid_at(&easel->grid, at.x, at.y / CAMERA_ASPECT)->glyph == ' ');
}

bool easel_shows(const struct easel *easel, vec2 centre, double radius)
{
    return box_contains(box_grow(camera_bounds(&easel->camera), radius), centre);
}
