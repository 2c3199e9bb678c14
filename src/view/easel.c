#include "driftty/view/easel.h"

#include "driftty/view/ink.h"
#include "driftty/view/pixel.h"
#include "driftty/view/stroke.h"

void easel_dot(const struct easel *easel, vec2 point, char glyph, uint8_t color)
{
    const struct cell_index at = camera_pixel(&easel->camera, point);
    if (easel->blocks)
        pixel_put(&easel->grid, at.x, at.y, color);
    else
        grid_put(&easel->grid, at.x, int_divide(at.y, CAMERA_ASPECT), (uint32_t)glyph,
                 ink_over(color));
}

void easel_line(const struct easel *easel, struct segment segment, uint8_t color)
{
    if (easel->blocks)
        stroke_pixels(&easel->grid, &easel->camera, segment, color);
    else
        stroke_segment(&easel->grid, &easel->camera, segment, ink_over(color));
}

/* The pixels that a disc may touch, within the grid. */
static struct rect pixels_around(const struct easel *easel, vec2 centre, double radius)
{
    const struct box box = box_around(centre, radius);
    const struct cell_index from = camera_pixel(&easel->camera, box.min);
    const struct cell_index to = camera_pixel(&easel->camera, box.max);
    const int left = int_max(from.x, 0);
    const int top = int_max(from.y, 0);
    return (struct rect){left, top, int_min(to.x + 1, easel->grid.width) - left,
                         int_min(to.y + 1, easel->grid.height * CAMERA_ASPECT) - top};
}

static void fill_pixels(const struct easel *easel, vec2 centre, double inner, double outer,
                        uint8_t color)
{
    const struct rect area = pixels_around(easel, centre, outer);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const double reach = vec_distance(camera_pixel_point(&easel->camera, x, y), centre);
            if (reach >= inner && reach <= outer)
                pixel_put(&easel->grid, x, y, color);
        }
    }
}

void easel_ring(const struct easel *easel, vec2 centre, double radius, uint8_t color)
{
    const double half = easel->camera.scale / 2;
    if (easel->blocks)
        fill_pixels(easel, centre, radius - half, radius + half, color);
    else
        stroke_circle(&easel->grid, &easel->camera, centre, radius, ink_over(color));
}

void easel_disc(const struct easel *easel, vec2 centre, double radius, char glyph, struct pen pen)
{
    const struct camera *camera = &easel->camera;
    /* However small, it covers the middle of one cell. */
    radius = real_max(radius, camera->scale * (easel->blocks ? 0.75 : 1.15));
    if (easel->blocks) {
        fill_pixels(easel, centre, 0, radius, pen.bg);
        return;
    }
    const struct rect area = pixels_around(easel, centre, radius);
    for (int y = area.y / CAMERA_ASPECT; y * CAMERA_ASPECT < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (vec_distance(camera_point(camera, x, y), centre) <= radius)
                grid_put(&easel->grid, x, y, (uint32_t)glyph, pen);
}

vec2 easel_snap(const struct easel *easel, vec2 point)
{
    const struct cell_index at =
        (easel->blocks ? camera_pixel : camera_cell)(&easel->camera, point);
    return (easel->blocks ? camera_pixel_point : camera_point)(&easel->camera, at.x, at.y);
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
