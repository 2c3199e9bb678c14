/* What the frame encoder sends for a real race, and how long it takes, with no terminal. An
 * argument picks the cases whose names contain it. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "support/view_rig.h"
#include "term/frame_writer.h"

enum { WARM_UP_S = 6, MEASURED_S = 20 };

static const struct race_case {
    const char *name, *term;
    int width, height, fps;
    enum view_style style;
    bool margins;
    enum view_kind kind;
} CASES[] = {
    {"80x24", "xterm-256color", 80, 24, 60, VIEW_STYLE_ASCII, false, VIEW_OVERHEAD},
    {"80x24, margins", "xterm-256color", 80, 24, 60, VIEW_STYLE_ASCII, true, VIEW_OVERHEAD},
    {"80x24, tmux", "tmux-256color", 80, 24, 60, VIEW_STYLE_ASCII, false, VIEW_OVERHEAD},
    {"80x24, screen", "screen-256color", 80, 24, 60, VIEW_STYLE_ASCII, false, VIEW_OVERHEAD},
    {"80x24, 24 frames", "xterm-256color", 80, 24, 24, VIEW_STYLE_ASCII, false, VIEW_OVERHEAD},
    {"160x50", "xterm-256color", 160, 50, 60, VIEW_STYLE_ASCII, false, VIEW_OVERHEAD},
    {"160x50, margins", "xterm-256color", 160, 50, 60, VIEW_STYLE_ASCII, true, VIEW_OVERHEAD},
    {"80x24, blocks", "xterm-256color", 80, 24, 60, VIEW_STYLE_BLOCKS, false, VIEW_OVERHEAD},
    {"80x24, blocks, margins", "xterm-256color", 80, 24, 60, VIEW_STYLE_BLOCKS, true,
     VIEW_OVERHEAD},
    {"200x55, blocks", "xterm-256color", 200, 55, 60, VIEW_STYLE_BLOCKS, false, VIEW_OVERHEAD},
    {"80x24, chase, 30 frames", "xterm-256color", 80, 24, 30, VIEW_STYLE_ASCII, false, VIEW_CHASE},
    {"80x24, chase, blocks, 30 frames", "xterm-256color", 80, 24, 30, VIEW_STYLE_BLOCKS, false,
     VIEW_CHASE},
    {"200x55, chase, blocks", "xterm-256color", 200, 55, 60, VIEW_STYLE_BLOCKS, false, VIEW_CHASE},
};

static void measure(const struct race_case *race)
{
    struct term_status status = {.width = race->width,
                                 .height = race->height,
                                 .margins = race->margins,
                                 .repeats = !strstr(race->term, "screen")};
    setenv("TERM", race->term, 1);
    struct frame_writer *frame_writer =
        frame_writer_open(&(struct term_options){.colors = TERM_COLORS_256}, &status, NULL);
    if (!frame_writer)
        exit(EXIT_FAILURE);
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.seed = 1});
    rig->options.style = race->style;
    rig->options.kind = race->kind;
    grid_resize(&rig->grid, race->width, race->height);
    view_rig_run(rig, WARM_UP_S);

    struct buffer out = {0};
    clock_t spent = 0;
    for (int frame = 0; frame < MEASURED_S * race->fps; frame++) {
        view_rig_run(rig, 1.0 / race->fps);
        view_draw(rig->view, &rig->grid, &rig->scene);
        const clock_t start = clock();
        if (frame_writer_fit(frame_writer, &rig->grid))
            frame_writer_encode(frame_writer, &out);
        spent += clock() - start;
    }
    printf("encode, %-32s %6.1f kB/s %6.0f us a frame\n", race->name,
           (double)out.size / MEASURED_S / 1000,
           (double)spent / CLOCKS_PER_SEC / (MEASURED_S * race->fps) * 1e6);
    buffer_free(&out);
    view_rig_free(rig);
    frame_writer_close(frame_writer);
}

int main(int argc, char **argv)
{
    setenv("LC_ALL", "C.UTF-8", 1);
    for (int i = 0; i < COUNT_OF(CASES); i++)
        if (argc < 2 || strstr(CASES[i].name, argv[1]))
            measure(&CASES[i]);
    return EXIT_SUCCESS;
}
