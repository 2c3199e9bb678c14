#include "term/frame_writer.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "term/pairs.h"
#include "term/squeeze.h"

struct frame_writer {
    struct curses_pipe curses;
    struct palette palette;
    struct pairs pairs;
    struct squeeze squeeze;

    struct grid given;       /* the last grid, to pass quickly over what is the same */
    struct term_cell *shown; /* what each cell of the screen looks like */
    uint8_t *shown_pairs;    /* and its pair */
    bool known;              /* whether those describe the screen at all */

    int last_pair;     /* of the cell drawn last */
    bool swept, drawn; /* in this pass over the grid */
    bool starved;      /* the pairs ran out, and some cells have only the nearest colours */
};

static const int COLOR_COUNTS[] = {
    [TERM_COLORS_8] = 8, [TERM_COLORS_16] = 16, [TERM_COLORS_256] = 256};
static const struct cell PADDING = {.glyph = ' ', .pen = {COLOR_INDEX_WHITE, COLOR_INDEX_BLACK, 0}};

static void report(const struct frame_writer *frame_writer, enum term_colors colors,
                   struct term_status *status)
{
    const char *no_color = getenv("NO_COLOR");
    const int wanted = colors != TERM_COLORS_AUTO ? COLOR_COUNTS[colors]
                       : no_color && *no_color    ? 0
                                                  : PALETTE_SIZE;
    status->colors = int_min(wanted, frame_writer->curses.colors);
    text_copy(status->name, sizeof status->name, frame_writer->curses.name);
    status->name_replaced = frame_writer->curses.name_replaced;
}

/* SSH passes on the name of a locale that the server may lack, but it still says "UTF-8". */
static bool adopt_locale(void)
{
    static const char *const VARIABLES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    if (!setlocale(LC_CTYPE, "")) {
        const char *name = "";
        for (int i = 0; i < COUNT_OF(VARIABLES) && !*name; i++) {
            const char *value = getenv(VARIABLES[i]);
            name = value ? value : "";
        }
        if (strstr(name, "UTF-8") || strstr(name, "utf8"))
            setlocale(LC_CTYPE, "C.UTF-8");
    }
    return text_same(nl_langinfo(CODESET), "UTF-8");
}

struct frame_writer *frame_writer_open(enum term_colors colors, struct term_status *status,
                                       struct error *error)
{
    status->utf8 = adopt_locale();
    struct frame_writer *frame_writer = MEMORY_NEW(struct frame_writer, 1);
    if (!curses_pipe_open(&frame_writer->curses, COLOR_COUNTS[colors], error)) {
        free(frame_writer);
        return NULL;
    }
    report(frame_writer, colors, status);
    return frame_writer;
}

void frame_writer_close(struct frame_writer *frame_writer)
{
    if (!frame_writer)
        return;
    curses_pipe_close(&frame_writer->curses);
    grid_free(&frame_writer->given);
    free(frame_writer->shown);
    free(frame_writer->shown_pairs);
    free(frame_writer);
}

const struct curses_pipe *frame_writer_curses(const struct frame_writer *frame_writer)
{
    return &frame_writer->curses;
}

void frame_writer_set_colors(struct frame_writer *frame_writer, enum term_colors colors,
                             struct term_status *status)
{
    curses_pipe_close(&frame_writer->curses);
    /* It has worked once, and there is no going on without it. */
    if (!curses_pipe_open(&frame_writer->curses, COLOR_COUNTS[colors], NULL))
        abort();
    frame_writer->known = false;
    report(frame_writer, colors, status);
}

void frame_writer_forget(struct frame_writer *frame_writer)
{
    frame_writer->known = false;
}

static void start_afresh(struct frame_writer *frame_writer, int width, int height)
{
    free(frame_writer->shown);
    free(frame_writer->shown_pairs);
    frame_writer->shown = MEMORY_NEW(struct term_cell, width * height);
    frame_writer->shown_pairs = MEMORY_NEW(uint8_t, width * height);
    grid_resize(&frame_writer->given, width, height);
    curses_pipe_reset(&frame_writer->curses, width, height);
    pairs_sweep(&frame_writer->pairs, NULL, 0);
    frame_writer->pairs.count = frame_writer->curses.pair_count;
    frame_writer->known = true;
    frame_writer->starved = false;
}

static int find_pair(struct frame_writer *frame_writer, struct term_cell term_cell)
{
    int pair = pairs_get(&frame_writer->pairs, term_cell.fg, term_cell.bg);
    if (!pair && !frame_writer->swept) {
        /* Curses must be done with a pair before it is given other colours. */
        curses_pipe_flush(&frame_writer->curses);
        pairs_sweep(&frame_writer->pairs, frame_writer->shown_pairs,
                    frame_writer->given.width * frame_writer->given.height);
        frame_writer->swept = true;
        pair = pairs_get(&frame_writer->pairs, term_cell.fg, term_cell.bg);
    }
    frame_writer->starved |= !pair;
    return pair ? pair : pairs_nearest(&frame_writer->pairs, term_cell.fg, term_cell.bg);
}

/* Of the ways to draw one cell, takes that which is nearest to the last cell's colours. */
static struct term_cell follow_last(const struct frame_writer *frame_writer,
                                    struct term_cell term_cell)
{
    if (!frame_writer->last_pair || term_cell.reverse)
        return term_cell;
    const uint8_t fg = frame_writer->pairs.slots[frame_writer->last_pair].fg;
    const uint8_t bg = frame_writer->pairs.slots[frame_writer->last_pair].bg;
    if (term_cell.glyph == ' ' && term_cell.bg == bg)
        term_cell.fg = fg;
    if (term_cell.glyph == GLYPH_UPPER_HALF && !frame_writer->palette.choice.drop_color &&
        (term_cell.fg == bg) + (term_cell.bg == fg) > (term_cell.fg == fg) + (term_cell.bg == bg))
        return (struct term_cell){GLYPH_LOWER_HALF, term_cell.bg, term_cell.fg, false, false};
    return term_cell;
}

static bool same_look(struct term_cell a, struct term_cell b)
{
    return a.glyph == b.glyph && a.fg == b.fg && a.bg == b.bg && a.bold == b.bold &&
           a.reverse == b.reverse;
}

static bool is_block(uint32_t glyph)
{
    return glyph >= GLYPH_UPPER_HALF && glyph <= GLYPH_FULL_BLOCK;
}

/* Whether the glyph is one cell wide everywhere, so that its neighbours do not matter. */
static bool is_simple(uint32_t glyph)
{
    return (glyph >= ' ' && glyph <= '~') || is_block(glyph);
}

/* In many fonts a block is a pixel wider than its cell, and xterm leaves that pixel behind when the
 * block goes. Sending the next cell again wipes it. */
static void wipe_overhang(struct frame_writer *frame_writer, int x, int y)
{
    if (x >= frame_writer->given.width || !frame_writer->curses.ansi)
        return;
    const struct term_cell next = frame_writer->shown[y * frame_writer->given.width + x];
    if (next.glyph == ' ' && !next.reverse)
        curses_pipe_repeat_blank(&frame_writer->curses, x, y);
}

static void draw(struct frame_writer *frame_writer, int x, int y, struct term_cell term_cell)
{
    const int index = y * frame_writer->given.width + x;
    if (same_look(term_cell, frame_writer->shown[index]))
        return;
    struct term_cell drawn = term_cell;
    int pair = 0;
    if (frame_writer->palette.choice.colors) {
        drawn = follow_last(frame_writer, term_cell);
        pair = find_pair(frame_writer, drawn);
    }
    /* Left to find the tail of a wide character by itself, curses would wipe this cell with it. */
    const uint32_t old = frame_writer->shown[index].glyph;
    if (old > '~' && !is_simple(old) && text_char_width(old) == 2)
        curses_pipe_put(&frame_writer->curses, x + 1, y, (struct term_cell){.glyph = ' '}, 0);
    frame_writer->shown[index] = term_cell;
    frame_writer->shown_pairs[index] = (uint8_t)pair;
    frame_writer->last_pair = pair;
    frame_writer->drawn = true;
    curses_pipe_put(&frame_writer->curses, x, y, drawn, pair);
    if (is_block(old) && is_simple(term_cell.glyph))
        wipe_overhang(frame_writer, x + 1, y);
}

/* Draws a glyph that is not simple, and returns how many cells it took. Half of a wide one is a
 * blank. */
static int draw_unusual(struct frame_writer *frame_writer, int x, int y, struct cell cell,
                        bool has_tail)
{
    const int width = text_char_width(cell.glyph);
    if (width <= 0 || (width == 2 && !has_tail))
        cell.glyph = ' ';
    else if (wcwidth((wchar_t)cell.glyph) != width)
        cell.glyph = palette_ascii_fallback(cell.glyph);
    const struct term_cell term_cell = palette_fit(&frame_writer->palette, cell);
    draw(frame_writer, x, y, term_cell);
    if (width != 2 || term_cell.glyph <= '~')
        return 1;
    const int tail = y * frame_writer->given.width + x + 1;
    frame_writer->shown[tail] = (struct term_cell){0};
    frame_writer->shown_pairs[tail] = 0;
    grid_at(&frame_writer->given, x + 1, y)->glyph = GLYPH_TAIL;
    return 2;
}

static bool same_cell(const struct cell *a, const struct cell *b)
{
    return a->glyph == b->glyph && a->pen.bg == b->pen.bg && a->pen.fg == b->pen.fg &&
           a->pen.flags == b->pen.flags;
}

static void paint_row(struct frame_writer *frame_writer, const struct grid *grid, int y,
                      bool everything)
{
    const int width = frame_writer->given.width;
    const int filled = y < grid->height ? int_min(grid->width, width) : 0;
    const struct cell *row = filled ? grid_at(grid, 0, y) : NULL;
    struct cell *given = grid_at(&frame_writer->given, 0, y);
    for (int x = 0; x < width; x++) {
        const struct cell *cell = x < filled ? &row[x] : &PADDING;
        if (!everything && same_cell(cell, &given[x]) && is_simple(cell->glyph))
            continue;
        given[x] = *cell;
        if (is_simple(cell->glyph)) {
            draw(frame_writer, x, y, palette_fit(&frame_writer->palette, *cell));
        } else {
            /* Curses may fill the last corner by pushing a cell into it, which cuts a wide one. */
            const int end =
                y == frame_writer->given.height - 1 ? int_min(filled, width - 2) : filled;
            const bool has_tail = x + 1 < end && row[x + 1].glyph == GLYPH_TAIL;
            x += draw_unusual(frame_writer, x, y, *cell, has_tail) - 1;
        }
    }
}

static void paint_rows(struct frame_writer *frame_writer, const struct grid *grid, bool everything)
{
    frame_writer->last_pair = 0;
    frame_writer->swept = frame_writer->drawn = false;
    for (int y = 0; y < frame_writer->given.height; y++)
        paint_row(frame_writer, grid, y, everything);
}

static bool update_palette(struct frame_writer *frame_writer, const struct term_status *status)
{
    const struct palette_choice old = frame_writer->palette.choice;
    const struct palette_choice choice = {status->colors,
                                          status->detail >= TERM_DETAIL_NO_BACKGROUNDS,
                                          status->detail >= TERM_DETAIL_NO_COLOR, status->utf8};
    if (frame_writer->known && old.drop_backgrounds == choice.drop_backgrounds &&
        old.drop_color == choice.drop_color)
        return false;
    palette_init(&frame_writer->palette, choice);
    return true;
}

void frame_writer_paint(struct frame_writer *frame_writer, const struct grid *grid,
                        const struct term_status *status, struct buffer *out)
{
    if (frame_writer->given.width != status->width || frame_writer->given.height != status->height)
        frame_writer->known = false;
    const bool everything = update_palette(frame_writer, status);
    if (!frame_writer->known) {
        start_afresh(frame_writer, status->width, status->height);
        frame_writer->squeeze = (struct squeeze){0};
        buffer_add_text(out, buffer_text(&frame_writer->curses.normal));
    }
    paint_rows(frame_writer, grid, everything);
    /* The last picture's pairs may have been in the way. */
    if (frame_writer->starved && frame_writer->drawn) {
        start_afresh(frame_writer, status->width, status->height);
        paint_rows(frame_writer, grid, true);
    }
    curses_pipe_flush(&frame_writer->curses);

    struct buffer *raw = &frame_writer->curses.output;
    if (frame_writer->curses.ansi)
        squeeze_run(&frame_writer->squeeze, buffer_text(raw), raw->size, status->width, out);
    else
        buffer_add(out, raw->data, raw->size);
    buffer_clear(raw);
}
