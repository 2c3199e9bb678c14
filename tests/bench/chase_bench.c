/* What the chase view costs to draw and to send, in every landscape, and how far it shows. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "driftty/base/color.h"
#include "driftty/draw/livery.h"
#include "driftty/track/track.h"
#include "support/track_check.h"
#include "support/tracks.h"
#include "support/view_rig.h"
#include "term/frame_writer.h"

#define NODE_GAP_M 20.0

enum { WARM_UP_S = 6, MEASURED_S = 20, FEW_NODES = 150, YELLOW_CAR = 4, SAME_HUE = 100 };

struct cost {
    double kb_per_second, draw_us, encode_us;
};

static struct view_rig *start_race(const char *track, enum car_kind car, enum view_style style,
                                   bool hills)
{
    struct rules rules = {.seed = 1, .laps = 9};
    rules_set_car(&rules, car);
    struct view_rig *rig = view_rig_new(track, rules);
    if (hills) {
        struct view_rig *flat = rig;
        source_add_hills(&flat->track.source, rules.seed);
        rig = view_rig_new_on(&flat->track.source, rules);
        view_rig_free(flat);
    }
    rig->options.kind = VIEW_CHASE;
    rig->options.style = style;
    return rig;
}

/* Frees the rig. */
static struct cost measure(struct view_rig *rig, int fps)
{
    struct term_status status = {.width = rig->grid.width, .height = rig->grid.height};
    struct frame_writer *writer =
        frame_writer_open(&(struct term_options){.colors = TERM_COLORS_256}, &status, NULL);
    if (!writer)
        exit(EXIT_FAILURE);
    view_rig_run(rig, WARM_UP_S);
    struct buffer out = {0};
    clock_t drawing = 0, encoding = 0;
    for (int frame = 0; frame < MEASURED_S * fps; frame++) {
        view_rig_run(rig, 1.0 / fps);
        const clock_t start = clock();
        view_draw(rig->view, &rig->grid, &rig->scene);
        const clock_t drawn = clock();
        if (frame_writer_fit(writer, &rig->grid))
            frame_writer_encode(writer, &out);
        drawing += drawn - start;
        encoding += clock() - drawn;
    }
    const double us = 1e6 / CLOCKS_PER_SEC / (MEASURED_S * fps);
    const struct cost cost = {(double)out.size / MEASURED_S / 1000, (double)drawing * us,
                              (double)encoding * us};
    buffer_free(&out);
    frame_writer_close(writer);
    view_rig_free(rig);
    return cost;
}

static void measure_bytes(const char *track, enum car_kind car, enum view_detail detail)
{
    printf("80x24 at 30 frames a second, %-9s %-7s %-6s", track ? track : "seed 1", car_names[car],
           view_detail_names[detail]);
    for (int i = 0; i < 2 * VIEW_STYLES; i++) {
        const enum view_style style = (enum view_style)(i % VIEW_STYLES);
        struct view_rig *rig = start_race(track, car, style, i >= VIEW_STYLES);
        rig->options.detail = detail;
        printf("%s  %s %4.1f", i == VIEW_STYLES ? ", with hills" : "", view_style_names[style],
               measure(rig, 30).kb_per_second);
    }
    printf(" kB/s  at most 45\n");
}

static void measure_time(int width, int height, enum view_style style, int most_percent)
{
    enum { FPS = 60 };
    struct view_rig *rig = start_race("grandprix", CAR_DRIFTER, style, false);
    grid_resize(&rig->grid, width, height);
    const struct cost cost = measure(rig, FPS);
    printf("%dx%d at 60 frames a second, %-6s  draw %4.0f us, encode %4.0f us: %4.1f%% of a core  "
           "at most %d\n",
           width, height, view_style_names[style], cost.draw_us, cost.encode_us,
           (cost.draw_us + cost.encode_us) * FPS / 1e4, most_percent);
}

static void measure_ring(int nodes, bool hills)
{
    struct track_source source = track_check_ring(nodes, nodes * NODE_GAP_M / TRIG_TURN);
    if (hills)
        source_add_hills(&source, 1);
    struct view_rig *rig = view_rig_new_on(&source, (struct rules){.seed = 1});
    rig->options.kind = VIEW_CHASE;
    rig->options.style = VIEW_STYLE_BLOCKS;
    printf("a ring of %4d nodes, %s  draw %4.0f us\n", nodes, hills ? "hills" : "flat ",
           measure(rig, 60).draw_us);
    source_free(&source);
}

static bool shows_color(const struct grid *grid, struct rect area, uint8_t color)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (color_distance(grid_at(grid, x, y)->pen.fg, color) < SAME_HUE ||
                color_distance(grid_at(grid, x, y)->pen.bg, color) < SAME_HUE)
                return true;
    return false;
}

/* Moves a yellow rival away up a straight road, until no cell shows it. */
static void measure_sight(int width, int height)
{
    struct track_source source =
        track_check_ring(SOURCE_NODES, SOURCE_NODES * NODE_GAP_M / TRIG_TURN);
    source.landscape = LANDSCAPE_FOREST;
    struct view_rig *rig = view_rig_new_on(&source, (struct rules){.seed = 1});
    rig->options.kind = VIEW_CHASE;
    rig->options.style = VIEW_STYLE_BLOCKS;
    rig->options.detail = VIEW_DETAIL_MEDIUM;
    rig->world->tick = 2 * COUNTDOWN_TICKS;
    grid_resize(&rig->grid, width, height);
    const uint8_t yellow = livery_of(&rig->world->rules, YELLOW_CAR, VIEW_PALETTE_STANDARD).color;
    tracks_put_car(rig->world, 0, 100, 0, 0);
    int sight = 10;
    do {
        tracks_put_car(rig->world, YELLOW_CAR, 100 + ++sight, 0, 0);
        view_rig_draw(rig);
    } while (shows_color(&rig->grid, view_pane(rig->view, 0), yellow));
    printf("%dx%d, road in view at the fastest car's top speed  %.1f s  at least 2\n", width,
           height, (sight - 1) / car_models[CAR_MUSCLE].top);
    view_rig_free(rig);
    source_free(&source);
}

int main(void)
{
    static const char *const tracks[] = {NULL,      "grandprix", "dunes",
                                         "harbour", "oldtown",   "hairpins"};
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("TERM", "xterm-256color", 1);
    measure_bytes(NULL, CAR_CLASSIC, VIEW_DETAIL_FULL);
    for (int i = 0; i < COUNT_OF(tracks); i++)
        measure_bytes(tracks[i], CAR_DRIFTER, VIEW_DETAIL_FULL);
    measure_bytes(NULL, CAR_DRIFTER, VIEW_DETAIL_MEDIUM);
    measure_bytes(NULL, CAR_DRIFTER, VIEW_DETAIL_LOW);
    for (int style = 0; style < VIEW_STYLES; style++) {
        measure_time(80, 24, (enum view_style)style, 6);
        measure_time(200, 55, (enum view_style)style, 25);
    }
    for (int hills = 0; hills < 2; hills++) {
        measure_ring(FEW_NODES, hills);
        measure_ring(10 * FEW_NODES, hills);
    }
    measure_sight(60, 18);
    measure_sight(80, 24);
    return EXIT_SUCCESS;
}
