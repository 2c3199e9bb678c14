/* The curses.h of macOS 13 and older knows only the second way to ask for wide characters. */
#define NCURSES_WIDECHAR 1
#ifdef __APPLE__
#define _XOPEN_SOURCE_EXTENDED 1
#endif

#include "term/frame_writer.h"

#include <curses.h>
#include <fcntl.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>
#include <wchar.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"
#include "driftty/os/paths.h"
#include "driftty/os/process.h"

/* Curses names both colours whenever either changes. */
enum { CURSES_PEN_BYTES = 24 };

enum { PAIRS_MAX = 256 };

/* The colour pairs that are in use. Pair 0 is the terminal's own colours, and never among them. */
struct pairs {
    uint8_t of[PALETTE_SIZE][PALETTE_SIZE]; /* by background, then foreground; 0 for none */
    struct pair {
        uint8_t fg, bg;
        bool taken;
    } slots[PAIRS_MAX];
    int count;
};

/* Curses draws straight to the terminal, and its writes block. Between draws, the terminal's pen is
 * plain and its cursor is in the bottom left corner. After the encoder's frames that has to be put
 * back. */
struct curses_screen {
    SCREEN *screen;
    FILE *output;
    struct pairs pairs;
    bool needs_clear;
    bool overdrawn; /* it shows something other than what curses drew last */
};

struct frame_writer {
    struct term_status *status;
    struct terminfo terminfo;
    struct palette palette;
    struct grid shown, wanted; /* of encoder.h's cells */
    struct grid given;         /* the cells that `wanted` was fitted from */
    bool known;                /* whether `shown` describes the screen at all */
    bool exact;                /* and whether its colours are the ones there */
    struct curses_screen curses;
    struct control control; /* the encoder's */
};

static const int COLOR_COUNTS[] = {
    [TERM_COLORS_8] = 8, [TERM_COLORS_16] = 16, [TERM_COLORS_256] = 256};
static const struct cell NOT_GIVEN = {.glyph = UINT32_MAX};
static const struct cell PADDING = {.glyph = ' ', .pen = {COLOR_INDEX_WHITE, COLOR_INDEX_BLACK, 0}};

/* macOS before 15 has only the second name. */
static bool use_utf8_locale(void)
{
    return setlocale(LC_CTYPE, "C.UTF-8") || setlocale(LC_CTYPE, "en_US.UTF-8");
}

/* SSH passes on the name of a locale that the server may lack, but it still says "UTF-8". */
static bool adopt_locale(void)
{
    static const char *const VARIABLES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    if (setlocale(LC_CTYPE, ""))
        return text_same(nl_langinfo(CODESET), "UTF-8");
    const char *name = "";
    for (int i = 0; i < COUNT_OF(VARIABLES) && !*name; i++)
        name = process_variable(VARIABLES[i]);
    return (strstr(name, "UTF-8") || strstr(name, "utf8")) && use_utf8_locale();
}

/* Keeps the description that it has if no other can be read. */
static bool choose_colors(struct frame_writer *frame_writer, enum term_colors colors,
                          struct error *error)
{
    struct term_status *status = frame_writer->status;
    const bool has_256 = colors == TERM_COLORS_AUTO && status->has_256_colors;
    const bool all = colors == TERM_COLORS_AUTO && !*process_variable("NO_COLOR");
    struct terminfo terminfo = {0};
    const bool found =
        terminfo_read(&terminfo, has_256 ? PALETTE_SIZE : COLOR_COUNTS[colors], error);
    if (found)
        frame_writer->terminfo = terminfo;
    frame_writer->known = false;
    status->colors =
        int_min(all ? PALETTE_SIZE : COLOR_COUNTS[colors], frame_writer->terminfo.can.colors);
    text_copy(status->name, sizeof status->name, frame_writer->terminfo.name);
    status->name_replaced = frame_writer->terminfo.name_replaced;
    return found;
}

struct frame_writer *frame_writer_open(const struct term_options *options,
                                       struct term_status *status, struct error *error)
{
    status->utf8 = adopt_locale();
    /* Curses reads the locale as it starts. It is given only ASCII until the terminal answers. */
    status->may_be_utf8 = !status->utf8 && paths_over_ssh() && use_utf8_locale();
    struct frame_writer *frame_writer = MEMORY_NEW(struct frame_writer, 1);
    frame_writer->status = status;
    frame_writer->palette.choice.pattern_of = options->pattern_of;
    if (choose_colors(frame_writer, options->colors, error))
        return frame_writer;
    free(frame_writer);
    return NULL;
}

void frame_writer_close(struct frame_writer *frame_writer)
{
    if (!frame_writer)
        return;
    grid_free(&frame_writer->shown);
    grid_free(&frame_writer->wanted);
    grid_free(&frame_writer->given);
    free(frame_writer);
}

const struct terminfo *frame_writer_terminfo(const struct frame_writer *frame_writer)
{
    return &frame_writer->terminfo;
}

bool frame_writer_set_colors(struct frame_writer *frame_writer, enum term_colors colors)
{
    const struct terminfo before = frame_writer->terminfo;
    choose_colors(frame_writer, colors, NULL);
    return !text_same(before.curses_name, frame_writer->terminfo.curses_name);
}

bool frame_writer_begin(struct frame_writer *frame_writer, int descriptor)
{
    struct curses_screen *curses = &frame_writer->curses;
    frame_writer->known = false;
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    *curses = (struct curses_screen){.output = fdopen(copy, "w")};
    if (!curses->output) {
        close(copy);
        return false;
    }
    curses->screen = newterm(frame_writer->terminfo.curses_name, curses->output, stdin);
    if (!curses->screen) {
        fclose(curses->output);
        return false;
    }
    raw();
    typeahead(-1);
    idcok(stdscr, FALSE); /* it would trust the colour of the cells that a deletion brings in */
    if (has_colors()) {
        start_color();
        use_default_colors();
        curses->pairs.count = int_min(COLOR_PAIRS, PAIRS_MAX);
    }
    curs_set(0);
    refresh();
    return true;
}

void frame_writer_end(struct frame_writer *frame_writer)
{
    struct curses_screen *curses = &frame_writer->curses;
    if (!curses->screen)
        return;
    endwin();
    delscreen(curses->screen);
    fclose(curses->output);
    curses->screen = NULL;
}

void frame_writer_forget(struct frame_writer *frame_writer)
{
    frame_writer->known = false;
}

/* Whether the glyph is one cell wide everywhere, so that its neighbours do not matter. */
static bool is_simple(uint32_t glyph)
{
    return (glyph >= ' ' && glyph <= '~') || glyph_is_block(glyph);
}

/* Fits a glyph that is not simple, and returns how many cells it took. Half of a wide one is a
 * blank. */
static int fit_unusual(const struct palette *palette, struct cell cell, bool has_tail,
                       struct cell *fitted)
{
    const int width = text_char_width(cell.glyph);
    if (width <= 0 || (width == 2 && !has_tail))
        cell.glyph = ' ';
    else if (wcwidth((wchar_t)cell.glyph) != width)
        cell.glyph = palette_ascii_fallback(cell.glyph);
    fitted[0] = palette_fit(palette, cell);
    if (width != 2 || fitted->glyph <= '~')
        return 1;
    fitted[1] = (struct cell){.glyph = GLYPH_TAIL, .pen = fitted->pen};
    return 2;
}

static void fit_row(const struct frame_writer *frame_writer, const struct grid *grid, int y)
{
    const struct grid *wanted = &frame_writer->wanted;
    const int filled = y < grid->height ? int_min(grid->width, wanted->width) : 0;
    /* Curses may fill the last corner by pushing a cell into it, which cuts a wide one. */
    const int wide_end = y == wanted->height - 1 ? int_min(filled, wanted->width - 2) : filled;
    struct cell *fitted = grid_at(wanted, 0, y), *given = grid_at(&frame_writer->given, 0, y);
    const struct cell *row = filled ? grid_at(grid, 0, y) : NULL;
    for (int x = 0; x < filled; x++) {
        const struct cell *cell = &row[x];
        if (cell_same(cell, &given[x]))
            continue;
        given[x] = *cell;
        if (!is_simple(cell->glyph)) {
            const bool has_tail = x + 1 < wide_end && cell[1].glyph == GLYPH_TAIL;
            const int count = fit_unusual(&frame_writer->palette, *cell, has_tail, &fitted[x]);
            given[x] = given[x + count - 1] = NOT_GIVEN;
            x += count - 1;
        } else if (x > 0 && cell_same(cell, cell - 1)) {
            fitted[x] = fitted[x - 1];
        } else {
            fitted[x] = palette_fit(&frame_writer->palette, *cell);
        }
    }
    for (int x = filled; x < wanted->width; x++) {
        given[x] = PADDING;
        fitted[x] = palette_fit(&frame_writer->palette, PADDING);
    }
}

static void fill_cells(const struct grid *grid, struct cell cell)
{
    for (int i = 0; i < grid->width * grid->height; i++)
        grid->cells[i] = cell;
}

static void update_palette(struct frame_writer *frame_writer)
{
    const struct term_status *status = frame_writer->status;
    const struct palette_choice old = frame_writer->palette.choice;
    const struct palette_choice choice = {
        status->colors, status->detail >= TERM_DETAIL_NO_BACKGROUNDS,
        status->detail >= TERM_DETAIL_NO_COLOR, status->utf8, old.pattern_of};
    if (!frame_writer->known || old.drop_backgrounds != choice.drop_backgrounds ||
        old.drop_color != choice.drop_color) {
        palette_init(&frame_writer->palette, choice);
        fill_cells(&frame_writer->given, NOT_GIVEN);
    }
}

static size_t size_in_bytes(const struct grid *grid)
{
    return (size_t)(grid->width * grid->height) * sizeof(struct cell);
}

bool frame_writer_fit(struct frame_writer *frame_writer, const struct grid *grid)
{
    const struct term_status *status = frame_writer->status;
    struct grid *shown = &frame_writer->shown, *wanted = &frame_writer->wanted;
    if (wanted->width != status->width || wanted->height != status->height)
        frame_writer->known = false;
    grid_resize(shown, status->width, status->height);
    grid_resize(wanted, status->width, status->height);
    grid_resize(&frame_writer->given, status->width, status->height);
    update_palette(frame_writer);
    for (int y = 0; y < wanted->height; y++)
        fit_row(frame_writer, grid, y);
    return !frame_writer->known || memcmp(shown->cells, wanted->cells, size_in_bytes(wanted)) != 0;
}

void frame_writer_encode(struct frame_writer *frame_writer, struct buffer *out)
{
    const struct term_status *status = frame_writer->status;
    struct control *control = &frame_writer->control;
    if (!frame_writer->known) {
        buffer_add_text(out, frame_writer->terminfo.clear);
        frame_writer->curses.needs_clear = true;
    }
    if (!frame_writer->known || !frame_writer->exact)
        fill_cells(&frame_writer->shown, (struct cell){.glyph = GLYPH_UNKNOWN});
    if (!frame_writer->known || !frame_writer->curses.overdrawn)
        *control = (struct control){0};
    /* Many terminals pass for an xterm, so what only some have must have been seen to work. */
    control->can = frame_writer->terminfo.can;
    control->can.colors = status->colors;
    control->can.margins = status->margins;
    control->can.repeat = status->repeats;
    if (status->clipped) /* cells would be moved to where nothing draws over them */
        control->can.shift = control->can.scroll = false;
    control->out = out;
    encoder_write(control, &frame_writer->shown, &frame_writer->wanted);
    frame_writer->known = frame_writer->exact = frame_writer->curses.overdrawn = true;
}

/* The pair of those colours, defined if need be; 0 when none is free. */
static int pairs_get(struct pairs *pairs, uint8_t fg, uint8_t bg)
{
    for (int pair = 1; !pairs->of[bg][fg] && pair < pairs->count; pair++) {
        if (pairs->slots[pair].taken)
            continue;
        init_pair((short)pair, fg, bg);
        pairs->slots[pair] = (struct pair){fg, bg, .taken = true};
        pairs->of[bg][fg] = (uint8_t)pair;
    }
    return pairs->of[bg][fg];
}

static int pairs_nearest(const struct pairs *pairs, uint8_t fg, uint8_t bg)
{
    int best = 0, least = INT_MAX;
    for (int pair = 1; pair < pairs->count; pair++) {
        const uint8_t pair_fg = pairs->slots[pair].fg, pair_bg = pairs->slots[pair].bg;
        const int distance = color_distance(pair_fg, fg) + color_distance(pair_bg, bg) +
                             (pair_fg != fg) + (pair_bg != bg);
        const bool hides_text = pair_fg == pair_bg && fg != bg;
        if (pairs->slots[pair].taken && !hides_text && distance < least) {
            best = pair;
            least = distance;
        }
    }
    return best;
}

/* Frees every pair that no cell of the grid has. */
static void pairs_sweep(struct pairs *pairs, const struct grid *grid)
{
    bool kept[PAIRS_MAX] = {false};
    for (int i = 0; i < grid->width * grid->height; i++)
        kept[pairs->of[grid->cells[i].pen.bg][grid->cells[i].pen.fg]] = true;
    for (int pair = 1; pair < PAIRS_MAX; pair++) {
        if (kept[pair] || !pairs->slots[pair].taken)
            continue;
        pairs->of[pairs->slots[pair].bg][pairs->slots[pair].fg] = 0;
        pairs->slots[pair].taken = false;
    }
}

static void put(int x, int y, const struct cell *cell, int pair)
{
    char text[CELL_TEXT_SIZE];
    wchar_t characters[1 + CELL_MARKS + 1] = {0};
    cell_text(cell, text);
    const char *next = text;
    for (int i = 0; *next; i++)
        characters[i] = (wchar_t)text_next(&next);
    const attr_t attributes =
        (cell->pen.flags & PEN_BOLD ? A_BOLD : 0) | (cell->pen.flags & PEN_REVERSE ? A_REVERSE : 0);
    cchar_t character;
    setcchar(&character, characters, attributes, (short)pair, NULL);
    mvadd_wch(y, x, &character);
}

/* A blank keeps the pair before it if it can, which saves a change of colours. False if the pairs
 * ran out, so that some cells have only the nearest colours. */
static bool put_row(struct curses_screen *curses, const struct grid *wanted, int y, bool in_color)
{
    bool exact = true;
    int pair = 0;
    for (int x = 0; x < wanted->width; x++) {
        const struct cell *cell = grid_at(wanted, x, y);
        const struct pen pen = cell->pen;
        if (cell->glyph == GLYPH_TAIL)
            continue;
        if (in_color &&
            !(pair && term_cell_is_blank(cell) && curses->pairs.slots[pair].bg == pen.bg)) {
            pair = pairs_get(&curses->pairs, pen.fg, pen.bg);
            exact = exact && pair;
            pair = pair ? pair : pairs_nearest(&curses->pairs, pen.fg, pen.bg);
        }
        put(x, y, cell, pair);
    }
    return exact;
}

static bool leaves_overhang(const struct grid *shown, const struct grid *wanted, int y)
{
    for (int x = 1; x < wanted->width; x++)
        if (term_cell_leaves_overhang(grid_at(shown, x - 1, y), grid_at(wanted, x - 1, y)))
            return true;
    return false;
}

static size_t estimate_curses(const struct frame_writer *frame_writer)
{
    const struct grid *shown = &frame_writer->shown, *wanted = &frame_writer->wanted;
    size_t bytes = 0;
    struct pen pen = {0};
    for (int i = 0; i < wanted->width * wanted->height; i++) {
        const struct cell *cell = &wanted->cells[i];
        if (!frame_writer->curses.overdrawn && cell_same(cell, &shown->cells[i]))
            continue;
        const bool same = cell->pen.bg == pen.bg && (cell->glyph == ' ' || cell->pen.fg == pen.fg);
        bytes += same ? 1 : CURSES_PEN_BYTES;
        pen = same ? pen : cell->pen;
    }
    return bytes;
}

size_t frame_writer_draw_with_curses(struct frame_writer *frame_writer)
{
    struct curses_screen *curses = &frame_writer->curses;
    const struct grid *shown = &frame_writer->shown, *wanted = &frame_writer->wanted;
    if (!frame_writer->known) {
        fputs(frame_writer->terminfo.clear, curses->output);
        fill_cells(shown, (struct cell){.glyph = GLYPH_UNKNOWN});
        curses->needs_clear = true;
    } else if (curses->overdrawn) {
        fprintf(curses->output, "\033[m\033[%dH", wanted->height);
    }
    fflush(curses->output);
    const size_t bytes = estimate_curses(frame_writer);
    if (LINES != wanted->height || COLS != wanted->width)
        resize_term(wanted->height, wanted->width);
    pairs_sweep(&curses->pairs, wanted);
    erase();
    frame_writer->exact = true;
    for (int y = 0; y < wanted->height; y++) {
        frame_writer->exact &= put_row(curses, wanted, y, frame_writer->palette.choice.colors > 0);
        if (curses->overdrawn || leaves_overhang(shown, wanted, y))
            wredrawln(stdscr, y, 1);
    }
    if (curses->needs_clear)
        clearok(curscr, TRUE);
    /* Were the cursor by the edge of rows that it scrolls, curses would save it. Some terminals
     * have one place for that, which holds the shell's cursor and colours. The last row is never
     * such an edge where rows can be deleted. */
    move(wanted->height - 1, 0);
    refresh();
    curses->needs_clear = curses->overdrawn = false;
    frame_writer->known = true;
    memcpy(shown->cells, wanted->cells, size_in_bytes(wanted));
    return bytes;
}
