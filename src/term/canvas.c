#define NCURSES_WIDECHAR 1

#include "driftty/term/canvas.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/term/pairs.h"

/* Curses would block for good on a full pipe. A cell costs it at most a move, a reset, two colours
 * and a character; it redraws short gaps between changes; and its writes may half fill each page.
 */
enum { WORST_CELL_BYTES = 64, REDRAWN_GAP = 8, PIPE_PACKING = 2, BLOCK_BYTES = 4096 };

static void drain(struct canvas *canvas)
{
    char block[4 * BLOCK_BYTES];
    ssize_t count;
    do {
        count = read(canvas->pipe_out, block, sizeof block);
        buffer_add(&canvas->output, block, count > 0 ? (size_t)count : 0);
    } while (count == (ssize_t)sizeof block);
}

static void discard(struct canvas *canvas)
{
    fflush(canvas->pipe_in);
    drain(canvas);
    buffer_free(&canvas->output);
}

static bool open_pipe(struct canvas *canvas)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    canvas->pipe_out = ends[0];
    canvas->pipe_in = fdopen(ends[1], "w");
    if (!canvas->pipe_in) {
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    static const char block[BLOCK_BYTES];
    while (write(ends[1], block, sizeof block) > 0)
        canvas->safe_cells += BLOCK_BYTES / PIPE_PACKING / WORST_CELL_BYTES;
    discard(canvas);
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

static void stop_curses(struct canvas *canvas)
{
    if (!canvas->screen)
        return;
    endwin();
    delscreen(canvas->screen);
    canvas->screen = NULL;
    discard(canvas);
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

static bool try_name(struct canvas *canvas, const char *name, int least_colors)
{
    stop_curses(canvas);
    canvas->screen = is_described(name) ? newterm((char *)name, canvas->pipe_in, stdin) : NULL;
    text_copy(canvas->name, sizeof canvas->name, name);
    return canvas->screen && count_colors() >= least_colors;
}

static bool start_curses(struct canvas *canvas, const char *name, int least_colors)
{
    if (strstr(name, "-direct"))
        least_colors = 256;
    if (try_name(canvas, name, least_colors))
        return true;
    const bool known = canvas->screen != NULL;
    canvas->name_replaced = !known;

    /* screen's description asks the least of a terminal, so it suits any that is not an xterm. */
    char sibling[sizeof canvas->name + 16];
    snprintf(sibling, sizeof sibling, "%.*s-256color", (int)strcspn(name, "-."), name);
    const char *const others[] = {
        sibling, known ? "screen-256color" : "", "xterm-256color", name, "xterm", "vt100"};
    for (int i = 0; i < COUNT_OF(others); i++)
        if (try_name(canvas, others[i], 0))
            return true;
    return false;
}

static void describe(struct canvas *canvas)
{
    canvas->colors = count_colors();
    canvas->ansi = strncmp(capability("cup"), "\033[", 2) == 0;
    if (canvas->colors) {
        start_color();
        use_default_colors();
        canvas->pair_count = int_min(COLOR_PAIRS, PAIRS_MAX);
    }
    add_capability(&canvas->enter, "smcup");
    add_capability(&canvas->enter, "civis");
    add_capability(&canvas->normal, "sgr0");
    add_capability(&canvas->leave, "sgr0");
    add_capability(&canvas->leave, "smam");
    add_capability(&canvas->leave, "clear"); /* the alternate screen may be missing, or refused */
    add_capability(&canvas->leave, "cnorm");
    add_capability(&canvas->leave, "rmcup");
}

bool canvas_open(struct canvas *canvas, int least_colors, struct error *error)
{
    *canvas = (struct canvas){0};
    if (!open_pipe(canvas))
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    const char *name = getenv("TERM");
    name = name ? name : "";
    if (!start_curses(canvas, name, least_colors)) {
        canvas_close(canvas);
        return error_set(error, "found no terminal descriptions; install the terminfo database");
    }
    if (!*capability("cup")) {
        canvas_close(canvas);
        return error_set(error, "a \"%s\" terminal cannot move its cursor; try TERM=xterm", name);
    }
    describe(canvas);
    typeahead(-1);
    leaveok(stdscr, TRUE);
    idcok(stdscr, FALSE);
    /* Until it has come back from an endwin once, curses makes a write of every cursor move. */
    refresh();
    endwin();
    refresh();
    discard(canvas);
    return true;
}

void canvas_close(struct canvas *canvas)
{
    if (canvas->pipe_in) {
        stop_curses(canvas);
        fclose(canvas->pipe_in);
        close(canvas->pipe_out);
    }
    buffer_free(&canvas->output);
    buffer_free(&canvas->enter);
    buffer_free(&canvas->leave);
    buffer_free(&canvas->normal);
    *canvas = (struct canvas){0};
}

void canvas_flush(struct canvas *canvas)
{
    if (canvas->cells == 0)
        return;
    refresh();
    drain(canvas);
    canvas->cells = 0;
}

void canvas_reset(struct canvas *canvas, int width, int height)
{
    resize_term(height, width);
    erase();
    clearok(curscr, TRUE);
    canvas->cells = 1;
    canvas_flush(canvas);
}

void canvas_put(struct canvas *canvas, int x, int y, struct look look, int pair)
{
    if (canvas->cells + REDRAWN_GAP >= canvas->safe_cells)
        canvas_flush(canvas);
    const int step = x - canvas->last_x;
    canvas->cells += y == canvas->last_y && step > 0 && step <= REDRAWN_GAP ? step : 1;
    canvas->last_x = x;
    canvas->last_y = y;

    const attr_t attributes = (look.bold ? A_BOLD : 0) | (look.reverse ? A_REVERSE : 0);
    if (look.glyph <= '~') {
        const chtype narrow[] = {look.glyph | attributes | (chtype)COLOR_PAIR(pair), 0};
        mvaddchnstr(y, x, narrow, 1);
    } else {
        cchar_t wide[2] = {{0}};
        setcchar(wide, (const wchar_t[]){(wchar_t)look.glyph, 0}, attributes, (short)pair, NULL);
        mvadd_wchnstr(y, x, wide, 1);
    }
}
