#include "driftty/draw/camera.h"

/* Far enough off any grid, and near enough that sums of cells stay within an int. */
#define FURTHEST_CELLS 1e8
#define FINEST_SCALE_M 0.01

static int whole_cells(double cells)
{
    return int_floor(real_clamp(cells, -FURTHEST_CELLS, FURTHEST_CELLS));
}

struct camera camera_centred(vec2 centre, double scale, int width, int height)
{
    const int left = whole_cells(centre.x / scale - width / 2.0 + 0.5);
    const int top = whole_cells(centre.y / (scale * CAMERA_ASPECT) - height / 2.0 + 0.5);
    return (struct camera){scale, {left, top, width, height}, false};
}

struct camera camera_fitted(struct box box, int width, int height)
{
    /* Snapping moves the view by up to half a cell either way. */
    const double spare = 1.02;
    const vec2 size = vec_sub(box.max, box.min);
    const double scale = real_max(size.x / real_max(width - spare, 1),
                                  size.y / CAMERA_ASPECT / real_max(height - spare, 1));
    return camera_centred(vec_lerp(box.min, box.max, 0.5), real_max(scale, FINEST_SCALE_M), width,
                          height);
}

/* In half rows, which are as tall as a column is wide. */
static int top_pixel(const struct camera *camera)
{
    return camera->area.y * CAMERA_ASPECT + camera->half_row_down;
}

vec2 camera_project(const struct camera *camera, vec2 point)
{
    return vec(point.x / camera->scale - camera->area.x,
               (point.y / camera->scale - top_pixel(camera)) / CAMERA_ASPECT);
}

struct cell_index camera_pixel(const struct camera *camera, vec2 point)
{
    return (struct cell_index){whole_cells(point.x / camera->scale) - camera->area.x,
                               whole_cells(point.y / camera->scale) - top_pixel(camera)};
}

struct cell_index camera_cell(const struct camera *camera, vec2 point)
{
    const struct cell_index pixel = camera_pixel(camera, point);
    return (struct cell_index){pixel.x, int_divide(pixel.y, CAMERA_ASPECT)};
}

static vec2 in_metres(const struct camera *camera, double x, double pixel_y)
{
    return vec_scale(vec(camera->area.x + x, top_pixel(camera) + pixel_y), camera->scale);
}

vec2 camera_point(const struct camera *camera, int x, int y)
{
    return in_metres(camera, x + 0.5, (y + 0.5) * CAMERA_ASPECT);
}

vec2 camera_pixel_point(const struct camera *camera, int x, int y)
{
    return in_metres(camera, x + 0.5, y + 0.5);
}

struct box camera_bounds(const struct camera *camera)
{
    return (struct box){in_metres(camera, 0, 0),
                        in_metres(camera, camera->area.width, camera->area.height * CAMERA_ASPECT)};
}
