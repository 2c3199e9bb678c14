/* A picture made of text cells. Everything is drawn into one, and the terminal shows it. */
#ifndef DRIFTTY_BASE_GRID_H
#define DRIFTTY_BASE_GRID_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "driftty/base/buffer.h"
#include "driftty/base/text.h"

enum pen_flag {
    PEN_BOLD = 1,
    PEN_OVER = 2,    /* keeps the background that is there; never stored in a cell */
    PEN_NO_SWAP = 4, /* a block must not be sent as its inverse with the colours swapped */
};

/* Colours are indexes into xterm's 256. The terminal layer reduces them where it must, and without
 * colour it shows a bright background as reverse video. */
struct pen {
    uint8_t fg, bg, flags;
};

enum { COLOR_INDEX_BLACK = 16, COLOR_INDEX_WHITE = 231 };
enum { GLYPH_UPPER_HALF = 0x2580, GLYPH_LOWER_HALF = 0x2584, GLYPH_FULL_BLOCK = 0x2588 };
/* Fills the second cell of a wide character. */
enum { GLYPH_TAIL = 0 };

/* A cell keeps this many combining marks, as xterm does. */
enum { CELL_MARKS = 2, CELL_TEXT_SIZE = (1 + CELL_MARKS) * (TEXT_CHAR_SIZE - 1) + 1 };

/* A character with its combining marks. It has no padding, so whole rows compare with memcmp. */
struct cell {
    uint32_t glyph;
    struct pen pen;
    uint8_t mark_planes;        /* a bit for each mark that lies past U+FFFF */
    uint16_t marks[CELL_MARKS]; /* their low 16 bits; read them with cell_text */
};

struct rect {
    int x, y, width, height;
};

/* Either owns its cells (grid_resize, grid_free; starts zeroed) or is a window into another grid.
 * Drawing outside it is clipped. A const grid keeps its shape; its cells can still be drawn on. */
struct grid {
    struct cell *cells;
    int width, height, stride;
};

static inline bool cell_same(const struct cell *a, const struct cell *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static inline bool cell_has_marks(const struct cell *cell)
{
    return cell->marks[0] != 0;
}

/* Writes the glyph and its marks as UTF-8 with a NUL, and returns the length. A tail is empty. */
size_t cell_text(const struct cell *cell, char text[CELL_TEXT_SIZE]);

bool rect_contains(struct rect rect, int x, int y);
/* Each cuts rows or columns off `area` and returns them. */
struct rect rect_cut_top(struct rect *area, int rows);
struct rect rect_cut_bottom(struct rect *area, int rows);
struct rect rect_cut_left(struct rect *area, int columns);

/* Blanks the cells when the size changes. */
void grid_resize(struct grid *grid, int width, int height);
void grid_free(struct grid *grid);
/* The part of the grid inside `area`, sharing its cells. */
struct grid grid_window(const struct grid *grid, struct rect area);

static inline bool grid_contains(const struct grid *grid, int x, int y)
{
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

/* Unchecked. */
static inline struct cell *grid_at(const struct grid *grid, int x, int y)
{
    return &grid->cells[y * grid->stride + x];
}

void grid_put(const struct grid *grid, int x, int y, uint32_t glyph, struct pen pen);
void grid_fill(const struct grid *grid, struct rect area, uint32_t glyph, struct pen pen);
void grid_clear(const struct grid *grid, struct pen pen);
/* Draws all of `from` with its top left corner at x, y. */
void grid_blit(const struct grid *grid, int x, int y, const struct grid *from);

/* These draw UTF-8, less controls, and return the column after it. */
int grid_text(const struct grid *grid, int x, int y, struct pen pen, const char *text);
int grid_printf(const struct grid *grid, int x, int y, struct pen pen, const char *format, ...)
    PRINTF_LIKE(5, 6);
int grid_text_centred(const struct grid *grid, int y, struct pen pen, const char *text);
/* Ends just before column `end`, and returns the column where it starts. */
int grid_text_right(const struct grid *grid, int end, int y, struct pen pen, const char *text);

/* Appends the glyphs as lines of plain text, without trailing blanks. */
void grid_to_text(const struct grid *grid, struct buffer *out);

#endif
