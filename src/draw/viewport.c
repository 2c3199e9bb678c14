#include "driftty/draw/viewport.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"

/* In samples of the raster, of which a pixel has four each way. */
#define LINE_WIDTH 3.0

struct viewport viewport_begin(const struct grid *grid, const struct camera *camera,
                               enum raster_glyphs glyphs, struct raster *raster)
{
    const bool blocks = glyphs != RASTER_ASCII;
    if (blocks)
        raster_begin(raster, grid->width, grid->height);
    return (struct viewport){*grid, *camera, blocks, glyphs, raster};
}

void viewport_end(const struct viewport *viewport)
{
    if (viewport->blocks)
        raster_to_cells(viewport->raster, &viewport->grid, viewport->glyphs);
}

struct viewport viewport_begin_map(const struct grid *grid, struct camera camera,
                                   enum raster_glyphs glyphs)
{
    return viewport_begin(grid, &camera, glyphs == RASTER_EIGHTHS ? RASTER_QUADRANTS : glyphs,
                          MEMORY_NEW(struct raster, 1));
}

void viewport_end_map(const struct viewport *viewport)
{
    viewport_end(viewport);
    raster_free(viewport->raster);
    free(viewport->raster);
}

vec2 viewport_to_raster(const struct viewport *viewport, vec2 point)
{
    const vec2 cell = camera_project(&viewport->camera, point);
    return vec(cell.x * RASTER_CELL_WIDTH, cell.y * RASTER_CELL_HEIGHT);
}

static struct cell_index pixel_at(const struct viewport *viewport, vec2 point)
{
    return (viewport->blocks ? camera_pixel : camera_cell)(&viewport->camera, point);
}

struct rect viewport_pixels(const struct viewport *viewport, struct box box)
{
    const struct cell_index from = pixel_at(viewport, box.min);
    const struct cell_index to = pixel_at(viewport, box.max);
    const int rows = viewport->grid.height * (viewport->blocks ? CAMERA_ASPECT : 1);
    const int left = int_max(from.x, 0);
    const int top = int_max(from.y, 0);
    return (struct rect){left, top, int_min(to.x + 1, viewport->grid.width) - left,
                         int_min(to.y + 1, rows) - top};
}

vec2 viewport_pixel_point(const struct viewport *viewport, int x, int y)
{
    return (viewport->blocks ? camera_pixel_point : camera_point)(&viewport->camera, x, y);
}

void viewport_put(const struct viewport *viewport, int x, int y, char glyph, struct pen pen)
{
    if (viewport->blocks)
        raster_pixels(viewport->raster, (struct rect){x, y, 1, 1}, pen.bg);
    else
        grid_put(&viewport->grid, x, y, (uint32_t)glyph, pen);
}

void viewport_dot(const struct viewport *viewport, vec2 point, char glyph, uint8_t color)
{
    const struct cell_index at = pixel_at(viewport, point);
    viewport_put(viewport, at.x, at.y, glyph, (struct pen){color, color, PEN_OVER});
}

/* A round end leaves no gap where the next line starts. */
void viewport_line(const struct viewport *viewport, struct segment segment, uint8_t color)
{
    if (!viewport->blocks) {
        stroke_segment(&viewport->grid, &viewport->camera, segment, STROKE_SLOPING,
                       pen_over(color));
        return;
    }
    const struct paint paint = {.color = color, .emphasis = 1};
    const vec2 a = viewport_to_raster(viewport, segment.a),
               b = viewport_to_raster(viewport, segment.b);
    const vec2 across = vec_scale(vec_right(vec_unit(vec_sub(b, a))), LINE_WIDTH / 2);
    const vec2 corners[] = {vec_sub(a, across), vec_sub(b, across), vec_add(b, across),
                            vec_add(a, across)};
    raster_polygon(viewport->raster, (struct polygon){corners, COUNT_OF(corners)}, paint);
    raster_disc(viewport->raster, a, LINE_WIDTH / 2, paint);
}

static void fill_ring(const struct viewport *viewport, vec2 centre, double inner, double outer,
                      char glyph, struct pen pen)
{
    const struct rect area = viewport_pixels(viewport, box_around(centre, outer));
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const double distance = vec_distance(viewport_pixel_point(viewport, x, y), centre);
            if (distance >= inner && distance <= outer)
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
    /* However small, it covers the middle of one pixel. */
    const double least = viewport->camera.scale * (viewport->blocks ? 0.75 : 1.15);
    radius = real_max(radius, least);
    if (viewport->blocks)
        raster_disc(viewport->raster, viewport_to_raster(viewport, centre),
                    radius / viewport->camera.scale * RASTER_CELL_WIDTH,
                    (struct paint){.color = pen.bg});
    else
        fill_ring(viewport, centre, 0, radius, glyph, pen);
}

/* In ascii the raster is a mask, with one sample for each cell. */
void viewport_polygon(const struct viewport *viewport, struct polygon polygon, char glyph, int gap,
                      struct pen pen)
{
    if (polygon.count < 3)
        return;
    struct raster *raster = viewport->raster;
    const struct rect area = viewport_pixels(viewport, polygon_bounds(polygon));
    if (area.width <= 0 || area.height <= 0)
        return;
    if (!viewport->blocks)
        raster_begin(raster, viewport->grid.width / RASTER_CELL_WIDTH + 1,
                     viewport->grid.height / RASTER_CELL_HEIGHT + 1);
    vec2 *corners = MEMORY_NEW(vec2, polygon.count);
    for (int i = 0; i < polygon.count; i++)
        corners[i] = viewport->blocks ? viewport_to_raster(viewport, polygon.points[i])
                                      : camera_project(&viewport->camera, polygon.points[i]);
    raster_polygon(raster, (struct polygon){corners, polygon.count},
                   (struct paint){.color = pen.bg});
    free(corners);

    const struct rect world = viewport->camera.area;
    for (int y = area.y; !viewport->blocks && y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const bool textured = int_wrap(world.x + x + 2 * (world.y + y), gap) == 0;
            if (raster_paint_at(raster, x, y))
                grid_put(&viewport->grid, x, y, textured ? (uint32_t)glyph : ' ', pen);
        }
    }
}

void viewport_text(const struct viewport *viewport, vec2 point, int offset, struct pen pen,
                   const char *text)
{
    const struct cell_index at = camera_cell(&viewport->camera, point);
    grid_text(&viewport->grid, at.x + offset, at.y, pen, text);
}

vec2 viewport_snap(const struct viewport *viewport, vec2 point)
{
    const struct cell_index at = pixel_at(viewport, point);
    return viewport_pixel_point(viewport, at.x, at.y);
}

bool viewport_shows(const struct viewport *viewport, vec2 centre, double radius)
{
    return box_contains(box_grow(camera_bounds(&viewport->camera), radius), centre);
}
