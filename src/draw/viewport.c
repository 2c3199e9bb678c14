#include "driftty/draw/viewport.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/pixel.h"
#include "driftty/draw/stroke.h"

/* In samples of the raster, of which a pixel has four each way. */
#define LINE_WIDTH 3.0

enum { PIXEL_SAMPLES = RASTER_CELL_WIDTH };

struct viewport viewport_begin(const struct grid *grid, const struct camera *camera,
                               enum raster_glyphs glyphs, struct raster *raster)
{
    if (glyphs == RASTER_ASCII)
        return (struct viewport){*grid, *camera, .blocks = false};
    raster_begin(raster, grid->width, grid->height);
    return (struct viewport){*grid, *camera, true, raster};
}

void viewport_end(const struct viewport *viewport, enum raster_glyphs glyphs)
{
    if (viewport->raster)
        raster_to_cells(viewport->raster, &viewport->grid, glyphs);
}

vec2 viewport_to_raster(const struct viewport *viewport, vec2 point)
{
    const vec2 cell = camera_project(&viewport->camera, point);
    return vec(cell.x * RASTER_CELL_WIDTH, cell.y * RASTER_CELL_HEIGHT);
}

static double raster_size(const struct viewport *viewport, double metres)
{
    return metres / viewport->camera.scale * PIXEL_SAMPLES;
}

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
    if (viewport->raster)
        raster_rect(
            viewport->raster,
            (struct rect){x * PIXEL_SAMPLES, y * PIXEL_SAMPLES, PIXEL_SAMPLES, PIXEL_SAMPLES},
            (struct paint){.color = pen.bg});
    else if (viewport->blocks)
        pixel_put(&viewport->grid, x, y, pen.bg);
    else
        grid_put(&viewport->grid, x, y, (uint32_t)glyph, pen);
}

void viewport_dot(const struct viewport *viewport, vec2 point, char glyph, uint8_t color)
{
    const struct cell_index at = sample_at(viewport, point);
    viewport_put(viewport, at.x, at.y, glyph, (struct pen){color, color, PEN_OVER});
}

/* A round end leaves no gap where the next line starts. */
static void add_raster_line(const struct viewport *viewport, struct segment segment, uint8_t color)
{
    const struct paint paint = {.color = color, .emphasis = 1};
    const struct segment line = {viewport_to_raster(viewport, segment.a),
                                 viewport_to_raster(viewport, segment.b)};
    raster_line(viewport->raster, line, LINE_WIDTH, paint);
    raster_disc(viewport->raster, line.a, LINE_WIDTH / 2, paint);
}

void viewport_line(const struct viewport *viewport, struct segment segment, uint8_t color)
{
    if (viewport->raster)
        add_raster_line(viewport, segment, color);
    else if (viewport->blocks)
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
            const double distance = vec_distance(viewport_sample_point(viewport, x, y), centre);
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
    /* However small, it covers the middle of one sample. */
    const double least = viewport->camera.scale * (viewport->blocks ? 0.75 : 1.15);
    radius = real_max(radius, least);
    if (viewport->raster)
        raster_disc(viewport->raster, viewport_to_raster(viewport, centre),
                    raster_size(viewport, radius), (struct paint){.color = pen.bg});
    else
        fill_ring(viewport, centre, 0, radius, glyph, pen);
}

vec2 viewport_snap(const struct viewport *viewport, vec2 point)
{
    const struct cell_index at = sample_at(viewport, point);
    return viewport_sample_point(viewport, at.x, at.y);
}

bool viewport_is_bare(const struct viewport *viewport, vec2 point)
{
    const struct cell_index at = camera_cell(&viewport->camera, point);
    if (!grid_contains(&viewport->grid, at.x, at.y))
        return false;
    const struct cell *cell = grid_at(&viewport->grid, at.x, at.y);
    return cell->glyph == ' ' && cell->pen.bg == COLOR_ROAD;
}

bool viewport_shows(const struct viewport *viewport, vec2 centre, double radius)
{
    return box_contains(box_grow(camera_bounds(&viewport->camera), radius), centre);
}
