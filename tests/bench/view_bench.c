/* What drawing a frame costs, before any of it goes to a terminal. */
#include <stdio.h>
#include <time.h>

#include "support/view_rig.h"

enum { FRAMES_PER_SECOND = 60, FRAMES = 40 * FRAMES_PER_SECOND };

static void measure(const char *track, int width, int height, enum view_style style, int target_us)
{
    struct view_rig *rig = view_rig_new(track, (struct rules){.seed = 1});
    rig->options.style = style;
    grid_resize(&rig->grid, width, height);
    clock_t spent = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        view_rig_run(rig, 1.0 / FRAMES_PER_SECOND);
        const clock_t start = clock();
        view_draw(rig->view, &rig->grid, &rig->scene);
        spent += clock() - start;
    }
    printf("draw a frame, %s, %dx%d, %s  %.0f us  at most %d\n", track ? track : "seed 1", width,
           height, view_style_names[style], (double)spent / CLOCKS_PER_SEC / FRAMES * 1e6,
           target_us);
    view_rig_free(rig);
}

int main(void)
{
    measure(NULL, 80, 24, VIEW_STYLE_ASCII, 100);
    measure(NULL, 80, 24, VIEW_STYLE_BLOCKS, 100);
    measure("grandprix", 80, 24, VIEW_STYLE_ASCII, 100);
    measure("grandprix", 200, 60, VIEW_STYLE_BLOCKS, 400);
    return 0;
}
