/* Shows real races in the terminal that it runs in, in each view and style, for .ci/terminals.js.
 * After each frame it writes the grid to the file that it is given, as a line of JSON, and waits
 * for a key. */
#include <stdio.h>
#include <stdlib.h>

#include "driftty/term/term.h"
#include "support/view_rig.h"

enum { WARM_UP_S = 4, FRAMES = 150, FPS = 20 };
/* Curses draws the last few frames of each so many. */
enum { CURSES_PERIOD = 50, CURSES_FRAMES = 4 };

static void await(struct term *term, enum term_event_kind wanted)
{
    for (;;) {
        const struct term_event event = term_wait(term, TERM_FOREVER, wanted == TERM_EVENT_FRAME);
        if (event.kind == TERM_EVENT_QUIT || event.kind == TERM_EVENT_HANG_UP) {
            term_close(term);
            exit(EXIT_FAILURE);
        }
        if (event.kind == wanted && event.key.kind == KEY_KIND_KEY)
            return;
    }
}

static void write_grid(FILE *file, const struct view_rig *rig, int frame)
{
    const struct grid *grid = &rig->grid;
    fprintf(file, "{\"name\":\"%s, %s, frame %d\",\"width\":%d,\"cells\":[",
            rig->options.kind == VIEW_CHASE ? "chase" : "overhead",
            view_style_names[rig->options.style], frame, grid->width);
    for (int i = 0; i < grid->width * grid->height; i++) {
        const struct cell *cell = &grid->cells[i];
        fprintf(file, "%s[%u,%d,%d,%d]", i ? "," : "", (unsigned)cell->glyph, cell->pen.fg,
                cell->pen.bg, cell->pen.flags & PEN_BOLD);
    }
    fputs("]}\n", file);
    fflush(file);
}

static void show_race(struct term *term, enum view_kind kind, enum view_style style, FILE *grids)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.seed = 1});
    rig->options.kind = kind;
    rig->options.style = style;
    view_rig_run(rig, WARM_UP_S);
    for (int frame = 0; frame < FRAMES; frame++) {
        await(term, TERM_EVENT_FRAME);
        view_rig_run(rig, 1.0 / FPS);
        grid_resize(&rig->grid, term_status(term)->width, term_status(term)->height);
        view_draw(rig->view, &rig->grid, &rig->scene);
        term_show(term, &rig->grid, frame % CURSES_PERIOD < CURSES_PERIOD - CURSES_FRAMES);
        write_grid(grids, rig, frame);
        await(term, TERM_EVENT_KEY);
    }
    view_rig_free(rig);
}

int main(int argc, char **argv)
{
    FILE *grids = argc == 2 ? fopen(argv[1], "w") : NULL;
    struct term *term =
        grids ? term_open(&(struct term_options){.fixed_detail = true}, NULL) : NULL;
    if (!term) {
        fputs("usage, in a terminal: show_races FILE\n", stderr);
        return EXIT_FAILURE;
    }
    for (int style = 0; style < VIEW_STYLES; style++) {
        show_race(term, VIEW_OVERHEAD, (enum view_style)style, grids);
        show_race(term, VIEW_CHASE, (enum view_style)style, grids);
    }
    term_close(term);
    fputs("null\n", grids);
    return fclose(grids) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
