/* The time that the editor takes over one nudge of a node and the frame that shows it. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/base/trig.h"
#include "driftty/edit/edit.h"
#include "driftty/editor/screen.h"
#include "driftty/os/file.h"
#include "driftty/store/track_file.h"

#define NODE_GAP_M 20.0

enum { NUDGES = 100 };

static bool write_ring(const char *path, int nodes)
{
    struct track_source source = edit_new_track(TRACK_CIRCUIT);
    for (int i = 0; i < nodes; i++)
        edit_append_point(
            &source, (struct part){.kind = PART_NODE},
            vec_scale(trig_direction(i * TRIG_TURN / nodes), nodes * NODE_GAP_M / TRIG_TURN));
    struct buffer text = {0};
    track_file_write(&source, &text);
    const bool written = file_save(path, text.data, text.size, NULL);
    buffer_free(&text);
    source_free(&source);
    return written;
}

static void press(struct app *app, const struct grid *grid, uint32_t code)
{
    app_key(app, &(struct key_event){.code = code});
    app_draw(app, grid);
}

static double nudge_ms(struct app *app, const struct grid *grid)
{
    press(app, grid, CODE_ENTER);
    const clock_t began = clock();
    for (int i = 0; i < NUDGES; i++)
        press(app, grid, i % 2 ? CODE_LEFT : CODE_RIGHT);
    const clock_t spent = clock() - began;
    press(app, grid, CODE_ESCAPE);
    return (double)spent * 1000 / CLOCKS_PER_SEC / NUDGES;
}

static bool measure(const char *folder, int nodes)
{
    static const struct term_status terminal = {.width = 80, .height = 24, .colors = 256};
    static struct config config;
    config_start(&config);
    config_override(&config, "audio.enabled", "off", NULL);
    const struct profile profile = app_default_profile();
    struct app *app = app_new(&config, &profile, &(struct app_options){0}, &terminal, NULL);
    struct grid grid = {0};
    grid_resize(&grid, terminal.width, terminal.height);
    struct race_setup setup = {0};
    text_copy(setup.track, sizeof setup.track, paths_join(folder, "ring.track").text);
    const bool opened = write_ring(setup.track, nodes) && editor_screen_open_on(app, &setup, NULL);
    if (opened)
        printf("editor nudge and frame, %4d nodes  %5.1f ms  under 33\n", nodes,
               nudge_ms(app, &grid));
    remove(setup.track);
    grid_free(&grid);
    app_free(app);
    return opened;
}

int main(void)
{
    char folder[] = "/tmp/driftty-editor-XXXXXX";
    if (!mkdtemp(folder) || setenv("XDG_DATA_HOME", folder, 1) != 0)
        return EXIT_FAILURE;
    const bool measured =
        measure(folder, 20) && measure(folder, 200) && measure(folder, SOURCE_NODES);
    rmdir(folder);
    return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}
