#include "driftty/base/grid.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"

_Static_assert(sizeof(struct cell) == 12, "a cell has no padding");

enum { PLANE_BITS = 16, FIRST_VARIATION_SELECTOR = 0xfe00, LAST_VARIATION_SELECTOR = 0xfe0f };

size_t cell_text(const struct cell *cell, char text[CELL_TEXT_SIZE])
{
    text[0] = '\0';
    if (cell->glyph == GLYPH_TAIL)
        return 0;
    size_t length = text_encode(cell->glyph, text);
    for (int i = 0; i < CELL_MARKS && cell->marks[i]; i++) {
        const uint32_t plane = (uint32_t)cell->mark_planes >> i & 1;
        length += text_encode(plane << PLANE_BITS | cell->marks[i], text + length);
    }
    return length;
}

/* Variation selectors are left out, since terminals disagree on whether they widen a character. */
static void add_mark(struct cell *cell, uint32_t mark)
{
    if (mark >= FIRST_VARIATION_SELECTOR && mark <= LAST_VARIATION_SELECTOR)
        return;
    for (int i = 0; i < CELL_MARKS; i++) {
        if (cell->marks[i] == 0) {
            cell->marks[i] = (uint16_t)mark;
            cell->mark_planes |= (uint8_t)(mark >> PLANE_BITS << i);
            return;
        }
    }
}

static struct rect clip(const struct grid *grid, struct rect area)
{
    const int left = int_clamp(area.x, 0, grid->width);
    const int top = int_clamp(area.y, 0, grid->height);
    const int right = int_clamp(area.x + area.width, left, grid->width);
    const int bottom = int_clamp(area.y + area.height, top, grid->height);
    if (left == right || top == bottom)
        return (struct rect){0};
    return (struct rect){left, top, right - left, bottom - top};
}

bool rect_contains(struct rect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

struct rect rect_cut_top(struct rect *area, int rows)
{
    rows = int_clamp(rows, 0, int_max(area->height, 0));
    area->y += rows;
    area->height -= rows;
    return (struct rect){area->x, area->y - rows, area->width, rows};
}

struct rect rect_cut_bottom(struct rect *area, int rows)
{
    rows = int_clamp(rows, 0, int_max(area->height, 0));
    area->height -= rows;
    return (struct rect){area->x, area->y + area->height, area->width, rows};
}

struct rect rect_cut_left(struct rect *area, int columns)
{
    columns = int_clamp(columns, 0, int_max(area->width, 0));
    area->x += columns;
    area->width -= columns;
    return (struct rect){area->x - columns, area->y, columns, area->height};
}

void grid_resize(struct grid *grid, int width, int height)
{
    if (grid->cells && grid->width == width && grid->height == height)
        return;
    free(grid->cells);
    *grid = (struct grid){MEMORY_NEW(struct cell, width * height), width, height, width};
    grid_clear(grid, (struct pen){COLOR_INDEX_WHITE, COLOR_INDEX_BLACK, 0});
}

void grid_free(struct grid *grid)
{
    free(grid->cells);
    *grid = (struct grid){0};
}

struct grid grid_window(const struct grid *grid, struct rect area)
{
    area = clip(grid, area);
    if (area.width == 0)
        return (struct grid){0};
    return (struct grid){grid_at(grid, area.x, area.y), area.width, area.height, grid->stride};
}

void grid_put(const struct grid *grid, int x, int y, uint32_t glyph, struct pen pen)
{
    if (!grid_contains(grid, x, y))
        return;
    struct cell *cell = grid_at(grid, x, y);
    if (pen.flags & PEN_OVER)
        pen = (struct pen){pen.fg, cell->pen.bg, pen.flags & PEN_BOLD};
    *cell = (struct cell){.glyph = glyph, .pen = pen};
}

void grid_fill(const struct grid *grid, struct rect area, uint32_t glyph, struct pen pen)
{
    area = clip(grid, area);
    for (int y = area.y; y < area.y + area.height; y++) {
        if (y > area.y && !(pen.flags & PEN_OVER))
            memcpy(grid_at(grid, area.x, y), grid_at(grid, area.x, area.y),
                   (size_t)area.width * sizeof(struct cell));
        else
            for (int x = area.x; x < area.x + area.width; x++)
                grid_put(grid, x, y, glyph, pen);
    }
}

void grid_clear(const struct grid *grid, struct pen pen)
{
    grid_fill(grid, (struct rect){0, 0, grid->width, grid->height}, ' ', pen);
}

void grid_blit(const struct grid *grid, int x, int y, const struct grid *from)
{
    const struct rect area = clip(grid, (struct rect){x, y, from->width, from->height});
    for (int row = area.y; row < area.y + area.height; row++)
        memcpy(grid_at(grid, area.x, row), grid_at(from, area.x - x, row - y),
               (size_t)area.width * sizeof(struct cell));
}

int grid_text(const struct grid *grid, int x, int y, struct pen pen, const char *text)
{
    struct cell *last = NULL; /* where the character before went, unless it was clipped */
    for (uint32_t c = text_next(&text); c; c = text_next(&text)) {
        const int width = text_char_width(c);
        if (width == 0 && last)
            add_mark(last, c);
        if (width <= 0)
            continue;
        const bool whole = grid_contains(grid, x, y) && x + width <= grid->width;
        last = whole ? grid_at(grid, x, y) : NULL;
        grid_put(grid, x++, y, whole ? c : ' ', pen);
        if (width == 2)
            grid_put(grid, x++, y, whole ? GLYPH_TAIL : ' ', pen);
    }
    return x;
}

int grid_printf(const struct grid *grid, int x, int y, struct pen pen, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return grid_text(grid, x, y, pen, text);
}

int grid_text_centred(const struct grid *grid, int y, struct pen pen, const char *text)
{
    return grid_text(grid, int_max((grid->width - text_width(text)) / 2, 0), y, pen, text);
}

int grid_text_right(const struct grid *grid, int end, int y, struct pen pen, const char *text)
{
    const int start = end - text_width(text);
    grid_text(grid, start, y, pen, text);
    return start;
}

void grid_to_text(const struct grid *grid, struct buffer *out)
{
    for (int y = 0; y < grid->height; y++) {
        int end = grid->width;
        while (end > 0 && grid_at(grid, end - 1, y)->glyph == ' ')
            end--;
        for (int x = 0; x < end; x++) {
            char text[CELL_TEXT_SIZE];
            buffer_add(out, text, cell_text(grid_at(grid, x, y), text));
        }
        buffer_add_char(out, '\n');
    }
}
