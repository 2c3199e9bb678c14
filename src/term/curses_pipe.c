/* The curses.h of macOS 13 and older knows only the second way to ask for wide characters. */
#define NCURSES_WIDECHAR 1
#ifdef __APPLE__
#define _XOPEN_SOURCE_EXTENDED 1
#endif

#include "term/curses_pipe.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/term/status.h"
#include "term/pairs.h"

/* Curses would block for good on a full pipe. A cell costs it at most a move, a reset, two colours
 * and a character; it redraws short gaps between changes; and its writes may half fill each page.
 */
enum { WORST_CELL_BYTES = 64, REDRAWN_GAP = 8, PIPE_PACKING = 2, BLOCK_BYTES = 4096 };

static void drain(struct curses_pipe *curses)
{
    char block[4 * BLOCK_BYTES];
    ssize_t count;
    do {
        count = read(curses->read_end, block, sizeof block);
        buffer_add(&curses->output, block, count > 0 ? (size_t)count : 0);
    } while (count == (ssize_t)sizeof block);
}

static void discard(struct curses_pipe *curses)
{
    fflush(curses->write_end);
    drain(curses);
    buffer_free(&curses->output);
}

static bool open_pipe(struct curses_pipe *curses)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    curses->read_end = ends[0];
    curses->write_end = fdopen(ends[1], "w");
    if (!curses->write_end) {
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    static const char block[BLOCK_BYTES];
    while (write(ends[1], block, sizeof block) > 0)
        curses->safe_cells += BLOCK_BYTES / PIPE_PACKING / WORST_CELL_BYTES;
    discard(curses);
    return true;
}

/* Empty when the terminal lacks it. */
static const char *capability(const char *name)
{
    const char *text = tigetstr((char *)name);
    return text ? text : "";
}

/* Leaves out delays, as in $<50>, which only terminals without flow control needed. */
static void add_capability(struct buffer *out, const char *name)
{
    for (const char *at = capability(name); *at; at++) {
        const char *delay_end = at[0] == '$' && at[1] == '<' ? strchr(at, '>') : NULL;
        if (delay_end)
            at = delay_end;
        else
            buffer_add_char(out, *at);
    }
}

/* A description with direct colour takes numbers above 7 for RGB, not for a palette. */
static int count_colors(void)
{
    const int colors = has_colors() ? tigetnum((char *)"colors") : 0;
    return colors > 256 ? 8 : colors == 256 ? 256 : colors >= 16 ? 16 : colors >= 8 ? 8 : 0;
}

static void stop_curses(struct curses_pipe *curses)
{
    if (!curses->screen)
        return;
    endwin();
    delscreen(curses->screen);
    curses->screen = NULL;
    discard(curses);
}

/* Asked for a name that it does not know, newterm leaks. */
static bool is_described(const char *name)
{
    int outcome = 0;
    if (!*name || setupterm((char *)name, STDOUT_FILENO, &outcome) != OK)
        return false;
    del_curterm(cur_term);
    return true;
}

static bool try_name(struct curses_pipe *curses, const char *name, int least_colors)
{
    stop_curses(curses);
    curses->screen = is_described(name) ? newterm((char *)name, curses->write_end, stdin) : NULL;
    text_copy(curses->name, sizeof curses->name, name);
    return curses->screen && count_colors() >= least_colors;
}

static bool start_curses(struct curses_pipe *curses, const char *name, int least_colors)
{
    if (strstr(name, "-direct"))
        least_colors = 256;
    if (try_name(curses, name, least_colors))
        return true;
    const bool known = curses->screen != NULL;
    curses->name_replaced = !known;

    /* screen's description asks the least of a terminal, so it suits any that is not an xterm. */
    char sibling[sizeof curses->name + 16];
    snprintf(sibling, sizeof sibling, "%.*s-256color", (int)strcspn(name, "-."), name);
    const char *const others[] = {
        sibling, known ? "screen-256color" : "", "xterm-256color", name, "xterm", "vt100"};
    for (int i = 0; i < COUNT_OF(others); i++)
        if (try_name(curses, others[i], 0))
            return true;
    return false;
}

/* Interpreting these three is a quarter of a frame's cost, mostly for branches that pick the
 * shortest form. The squeezer picks again, so curses' own copies are overwritten with plain ones.
 */
static void simplify_renditions(void)
{
    static const struct {
        const char *name, *plain;
    } RENDITIONS[] = {
        {"setaf", "\033[38;5;%p1%dm"},
        {"setab", "\033[48;5;%p1%dm"},
        {"sgr", "\033[0%?%p6%t;1%;%?%p3%t;7%;m"},
    };
    for (int i = 0; i < COUNT_OF(RENDITIONS); i++) {
        char *text = tigetstr((char *)RENDITIONS[i].name);
        if (text && strlen(text) >= strlen(RENDITIONS[i].plain))
            text_copy(text, strlen(text) + 1, RENDITIONS[i].plain);
    }
}

static void describe(struct curses_pipe *curses)
{
    curses->colors = count_colors();
    curses->ansi = strncmp(capability("cup"), "\033[", 2) == 0;
    if (curses->ansi && curses->colors == PALETTE_SIZE)
        simplify_renditions();
    if (curses->colors) {
        start_color();
        use_default_colors();
        curses->pair_count = int_min(COLOR_PAIRS, PAIRS_MAX);
    }
    add_capability(&curses->enter, "smcup");
    add_capability(&curses->enter, "civis");
    add_capability(&curses->normal, "sgr0");
    add_capability(&curses->leave, "sgr0");
    add_capability(&curses->leave, "smam");
    add_capability(&curses->leave, "clear"); /* the alternate screen may be missing, or refused */
    add_capability(&curses->leave, "cnorm");
    add_capability(&curses->leave, "rmcup");
}

bool curses_pipe_open(struct curses_pipe *curses, int least_colors, struct error *error)
{
    *curses = (struct curses_pipe){0};
    if (!open_pipe(curses))
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    const char *name = getenv("TERM");
    name = name ? name : "";
    if (!start_curses(curses, name, least_colors)) {
        curses_pipe_close(curses);
        return error_set(error, "found no terminal descriptions; install the terminfo database");
    }
    if (!*capability("cup")) {
        curses_pipe_close(curses);
        return error_set(error, "a \"%s\" terminal cannot move its cursor; try TERM=xterm", name);
    }
    describe(curses);
    typeahead(-1);
    idcok(stdscr, FALSE);
    /* Until it has come back from an endwin once, curses makes a write of every cursor move. */
    refresh();
    endwin();
    refresh();
    discard(curses);
    return true;
}

void curses_pipe_close(struct curses_pipe *curses)
{
    if (curses->write_end) {
        stop_curses(curses);
        fclose(curses->write_end);
        close(curses->read_end);
    }
    buffer_free(&curses->output);
    buffer_free(&curses->enter);
    buffer_free(&curses->leave);
    buffer_free(&curses->normal);
    *curses = (struct curses_pipe){0};
}

void curses_pipe_flush(struct curses_pipe *curses)
{
    if (curses->cells == 0)
        return;
    /* Were the cursor by the edge of rows that it scrolls, curses would save it. Some terminals
     * have one place for that, which holds the shell's cursor and colours. The last row is never
     * such an edge where rows can be deleted. */
    move(getmaxy(stdscr) - 1, 0);
    refresh();
    drain(curses);
    curses->cells = 0;
}

void curses_pipe_reset(struct curses_pipe *curses, int width, int height)
{
    resize_term(height, width);
    erase();
    clearok(curscr, TRUE);
    curses->cells = 1;
    curses_pipe_flush(curses);
}

/* Keeps what one update can write within what the pipe holds. */
static void make_room(struct curses_pipe *curses, int x, int y)
{
    if (curses->cells + REDRAWN_GAP >= curses->safe_cells)
        curses_pipe_flush(curses);
    const int step = x - curses->last_x;
    curses->cells += y == curses->last_y && step > 0 && step <= REDRAWN_GAP ? step : 1;
    curses->last_x = x;
    curses->last_y = y;
}

void curses_pipe_put(struct curses_pipe *curses, int x, int y, struct term_cell term_cell, int pair)
{
    make_room(curses, x, y);
    const attr_t attributes = (term_cell.bold ? A_BOLD : 0) | (term_cell.reverse ? A_REVERSE : 0);
    if (term_cell.glyph <= '~') {
        const chtype narrow[] = {term_cell.glyph | attributes | (chtype)COLOR_PAIR(pair), 0};
        mvaddchnstr(y, x, narrow, 1);
    } else {
        cchar_t wide[2] = {{0}};
        setcchar(wide, (const wchar_t[]){(wchar_t)term_cell.glyph, 0}, attributes, (short)pair,
                 NULL);
        mvadd_wchnstr(y, x, wide, 1);
    }
}

/* Curses sends only what differs, and bold is a difference that a blank does not show. */
void curses_pipe_repeat_blank(struct curses_pipe *curses, int x, int y)
{
    make_room(curses, x, y);
    const chtype blank[] = {mvinch(y, x) ^ A_BOLD, 0};
    mvaddchnstr(y, x, blank, 1);
}

const char *term_library(void)
{
    return curses_version();
}
