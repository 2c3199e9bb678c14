#include "driftty/term/painter.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/term/pairs.h"
#include "driftty/term/squeeze.h"

struct painter {
    struct curses_pipe curses;
    struct palette palette;
    struct pairs pairs;
    struct squeeze squeeze;

    struct grid given;    /* the last grid, to pass quickly over what is the same */
    struct look *shown;   /* what each cell of the screen looks like */
    uint8_t *shown_pairs; /* and its pair */
    bool known;           /* whether those describe the screen at all */

    int last_pair;     /* of the cell drawn last */
    bool swept, drawn; /* in this pass over the grid */
    bool starved;      /* the pairs ran out, and some cells have only the nearest colours */
};

static const int COLOR_COUNTS[] = {
    [TERM_COLORS_8] = 8, [TERM_COLORS_16] = 16, [TERM_COLORS_256] = 256};
static const struct cell PADDING = {' ', {COLOR_INDEX_WHITE, COLOR_INDEX_BLACK, 0}};

static void report(const struct painter *painter, enum term_colors colors,
                   struct term_status *status)
{
    const char *no_color = getenv("NO_COLOR");
    const int wanted = colors != TERM_COLORS_AUTO ? COLOR_COUNTS[colors]
                       : no_color && *no_color    ? 0
                                                  : PALETTE_SIZE;
    status->colors = int_min(wanted, painter->curses.colors);
    text_copy(status->name, sizeof status->name, painter->curses.name);
    status->name_replaced = painter->curses.name_replaced;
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

struct painter *painter_open(enum term_colors colors, struct term_status *status,
                             struct error *error)
{
    status->utf8 = adopt_locale();
    struct painter *painter = MEMORY_NEW(struct painter, 1);
    if (!curses_pipe_open(&painter->curses, COLOR_COUNTS[colors], error)) {
        free(painter);
        return NULL;
    }
    report(painter, colors, status);
    return painter;
}

void painter_close(struct painter *painter)
{
    if (!painter)
        return;
    curses_pipe_close(&painter->curses);
    grid_free(&painter->given);
    free(painter->shown);
    free(painter->shown_pairs);
    free(painter);
}

const struct curses_pipe *painter_curses(const struct painter *painter)
{
    return &painter->curses;
}

void painter_set_colors(struct painter *painter, enum term_colors colors,
                        struct term_status *status)
{
    curses_pipe_close(&painter->curses);
    /* It has worked once, and there is no going on without it. */
    if (!curses_pipe_open(&painter->curses, COLOR_COUNTS[colors], NULL))
        abort();
    painter->known = false;
    report(painter, colors, status);
}

void painter_forget(struct painter *painter)
{
    painter->known = false;
}

static void start_afresh(struct painter *painter, int width, int height)
{
    free(painter->shown);
    free(painter->shown_pairs);
    painter->shown = MEMORY_NEW(struct look, width * height);
    painter->shown_pairs = MEMORY_NEW(uint8_t, width * height);
    grid_resize(&painter->given, width, height);
    curses_pipe_reset(&painter->curses, width, height);
    pairs_sweep(&painter->pairs, NULL, 0);
    painter->pairs.count = painter->curses.pair_count;
    painter->known = true;
    painter->starved = false;
}

static int find_pair(struct painter *painter, struct look look)
{
    int pair = pairs_get(&painter->pairs, look.fg, look.bg);
    if (!pair && !painter->swept) {
        /* Curses must be done with a pair before it is given other colours. */
        curses_pipe_flush(&painter->curses);
        pairs_sweep(&painter->pairs, painter->shown_pairs,
                    painter->given.width * painter->given.height);
        painter->swept = true;
        pair = pairs_get(&painter->pairs, look.fg, look.bg);
    }
    painter->starved |= !pair;
    return pair ? pair : pairs_nearest(&painter->pairs, look.fg, look.bg);
}

/* Of the ways to draw one look, takes that which is nearest to the last cell's colours. */
static struct look follow_last(const struct painter *painter, struct look look)
{
    if (!painter->last_pair || look.reverse)
        return look;
    const uint8_t fg = painter->pairs.slots[painter->last_pair].fg;
    const uint8_t bg = painter->pairs.slots[painter->last_pair].bg;
    if (look.glyph == ' ' && look.bg == bg)
        look.fg = fg;
    if (look.glyph == GLYPH_UPPER_HALF && !painter->palette.choice.drop_color &&
        (look.fg == bg) + (look.bg == fg) > (look.fg == fg) + (look.bg == bg))
        return (struct look){GLYPH_LOWER_HALF, look.bg, look.fg, false, false};
    return look;
}

static bool same_look(struct look a, struct look b)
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
static void wipe_overhang(struct painter *painter, int x, int y)
{
    if (x >= painter->given.width || !painter->curses.ansi)
        return;
    const struct look next = painter->shown[y * painter->given.width + x];
    if (next.glyph == ' ' && !next.reverse)
        curses_pipe_repeat_blank(&painter->curses, x, y);
}

static void draw(struct painter *painter, int x, int y, struct look look)
{
    const int index = y * painter->given.width + x;
    if (same_look(look, painter->shown[index]))
        return;
    struct look drawn = look;
    int pair = 0;
    if (painter->palette.choice.colors) {
        drawn = follow_last(painter, look);
        pair = find_pair(painter, drawn);
    }
    /* Left to find the tail of a wide character by itself, curses would wipe this cell with it. */
    const uint32_t old = painter->shown[index].glyph;
    if (old > '~' && !is_simple(old) && text_char_width(old) == 2)
        curses_pipe_put(&painter->curses, x + 1, y, (struct look){.glyph = ' '}, 0);
    painter->shown[index] = look;
    painter->shown_pairs[index] = (uint8_t)pair;
    painter->last_pair = pair;
    painter->drawn = true;
    curses_pipe_put(&painter->curses, x, y, drawn, pair);
    if (is_block(old) && is_simple(look.glyph))
        wipe_overhang(painter, x + 1, y);
}

/* Draws a glyph that is not simple, and returns how many cells it took. Half of a wide one is a
 * blank. */
static int draw_unusual(struct painter *painter, int x, int y, struct cell cell, bool has_tail)
{
    const int width = text_char_width(cell.glyph);
    if (width <= 0 || (width == 2 && !has_tail))
        cell.glyph = ' ';
    else if (wcwidth((wchar_t)cell.glyph) != width)
        cell.glyph = palette_stand_in(cell.glyph);
    const struct look look = palette_look(&painter->palette, cell);
    draw(painter, x, y, look);
    if (width != 2 || look.glyph <= '~')
        return 1;
    const int tail = y * painter->given.width + x + 1;
    painter->shown[tail] = (struct look){0};
    painter->shown_pairs[tail] = 0;
    grid_at(&painter->given, x + 1, y)->glyph = GLYPH_TAIL;
    return 2;
}

static bool same_cell(const struct cell *a, const struct cell *b)
{
    return a->glyph == b->glyph && a->pen.bg == b->pen.bg && a->pen.fg == b->pen.fg &&
           a->pen.flags == b->pen.flags;
}

static void paint_row(struct painter *painter, const struct grid *grid, int y, bool everything)
{
    const int width = painter->given.width;
    const int filled = y < grid->height ? int_min(grid->width, width) : 0;
    const struct cell *row = filled ? grid_at(grid, 0, y) : NULL;
    struct cell *given = grid_at(&painter->given, 0, y);
    for (int x = 0; x < width; x++) {
        const struct cell *cell = x < filled ? &row[x] : &PADDING;
        if (!everything && same_cell(cell, &given[x]) && is_simple(cell->glyph))
            continue;
        given[x] = *cell;
        if (is_simple(cell->glyph)) {
            draw(painter, x, y, palette_look(&painter->palette, *cell));
        } else {
            /* Curses may fill the last corner by pushing a cell into it, which cuts a wide one. */
            const int end = y == painter->given.height - 1 ? int_min(filled, width - 2) : filled;
            const bool has_tail = x + 1 < end && row[x + 1].glyph == GLYPH_TAIL;
            x += draw_unusual(painter, x, y, *cell, has_tail) - 1;
        }
    }
}

static void paint_rows(struct painter *painter, const struct grid *grid, bool everything)
{
    painter->last_pair = 0;
    painter->swept = painter->drawn = false;
    for (int y = 0; y < painter->given.height; y++)
        paint_row(painter, grid, y, everything);
}

static bool update_palette(struct painter *painter, const struct term_status *status)
{
    const struct palette_choice old = painter->palette.choice;
    const struct palette_choice choice = {status->colors,
                                          status->detail >= TERM_DETAIL_NO_BACKGROUNDS,
                                          status->detail >= TERM_DETAIL_NO_COLOR, status->utf8};
    if (painter->known && old.drop_backgrounds == choice.drop_backgrounds &&
        old.drop_color == choice.drop_color)
        return false;
    palette_init(&painter->palette, choice);
    return true;
}

void painter_paint(struct painter *painter, const struct grid *grid,
                   const struct term_status *status, struct buffer *out)
{
    if (painter->given.width != status->width || painter->given.height != status->height)
        painter->known = false;
    const bool everything = update_palette(painter, status);
    if (!painter->known) {
        start_afresh(painter, status->width, status->height);
        painter->squeeze = (struct squeeze){0};
        buffer_add_text(out, buffer_text(&painter->curses.normal));
    }
    paint_rows(painter, grid, everything);
    /* The last picture's pairs may have been in the way. */
    if (painter->starved && painter->drawn) {
        start_afresh(painter, status->width, status->height);
        paint_rows(painter, grid, true);
    }
    curses_pipe_flush(&painter->curses);

    struct buffer *raw = &painter->curses.output;
    if (painter->curses.ansi)
        squeeze_run(&painter->squeeze, buffer_text(raw), raw->size, status->width, out);
    else
        buffer_add(out, raw->data, raw->size);
    buffer_clear(raw);
}
