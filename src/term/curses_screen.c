/* The curses.h of macOS 13 and older knows only the second way to ask for wide characters. */
#define NCURSES_WIDECHAR 1
#ifdef __APPLE__
#define _XOPEN_SOURCE_EXTENDED 1
#endif

#include "term/curses_screen.h"

#include <curses.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#include "driftty/base/color.h"
#include "driftty/base/scalar.h"
#include "term/encoder.h"

bool curses_screen_open(struct curses_screen *curses, const char *name, int descriptor)
{
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    *curses = (struct curses_screen){.output = fdopen(copy, "w")};
    if (!curses->output) {
        close(copy);
        return false;
    }
    curses->screen = newterm((char *)name, curses->output, stdin);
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

void curses_screen_close(struct curses_screen *curses)
{
    if (!curses->screen)
        return;
    endwin();
    delscreen(curses->screen);
    fclose(curses->output);
    curses->screen = NULL;
}

/* The pair of those colours, defined if need be; 0 when none is free. */
static int pairs_get(struct pairs *pairs, uint8_t fg, uint8_t bg)
{
    for (int pair = 1; !pairs->of[bg][fg] && pair < pairs->count; pair++) {
        if (pairs->slots[pair].taken)
            continue;
        init_pair((short)pair, fg, bg);
        pairs->slots[pair].fg = fg;
        pairs->slots[pair].bg = bg;
        pairs->slots[pair].taken = true;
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

/* A blank keeps the pair before it if it can, which saves a change of colours. */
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

bool curses_screen_draw(struct curses_screen *curses, const struct grid *shown,
                        const struct grid *wanted, bool in_color)
{
    if (LINES != wanted->height || COLS != wanted->width)
        resize_term(wanted->height, wanted->width);
    pairs_sweep(&curses->pairs, wanted);
    erase();
    bool exact = true;
    for (int y = 0; y < wanted->height; y++) {
        exact = put_row(curses, wanted, y, in_color) && exact;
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
    return exact;
}
