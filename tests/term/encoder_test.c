/* What the frame encoder's choices cost in bytes, in scenes that owe nothing to the game's art.
 * frame_writer_test.c checks that the bytes show the right picture. */
#include "term/encoder.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/rng.h"
#include "support/suite.h"

enum { WIDTH = 80, HEIGHT = 24, WORLD = 160, FRAMES = 60 };

static const struct capabilities DRAWS = {.colors = 256, .column = true, .repeat = true};
static const struct capabilities SCROLLS = {
    .colors = 256, .column = true, .repeat = true, .shift = true, .scroll = true};
static const struct capabilities MARGINS = {
    .colors = 256, .column = true, .repeat = true, .shift = true, .scroll = true, .margins = true};

struct scene {
    int things;         /* scattered over the world */
    bool blocks;        /* or else text */
    struct rect pane;   /* the rest of the screen stays as it is */
    int most_x, most_y; /* that the camera moves in a frame */
};

struct display {
    struct control control;
    struct grid shown;
    struct buffer out;
};

static struct display *display_new(struct capabilities can)
{
    struct display *display = MEMORY_NEW(struct display, 1);
    display->control = (struct control){.can = can, .out = &display->out};
    grid_resize(&display->shown, WIDTH, HEIGHT);
    return display;
}

static void display_free(struct display *display)
{
    grid_free(&display->shown);
    buffer_free(&display->out);
    free(display);
}

static int show(struct display *display, const struct grid *grid)
{
    buffer_clear(&display->out);
    encoder_write(&display->control, &display->shown, grid);
    return (int)display->out.size;
}

static struct grid make_world(int things, bool blocks, uint64_t seed)
{
    static const char *const TEXTS[] = {"(_)", "/\\", "======", "o", "|  |"};
    static const char *const BLOCKS[] = {"▀▀▀", "▄▄", "▖▜", "▌", "▀  ▄"};
    struct grid world = {0};
    struct rng rng = rng_make(seed, 0);
    grid_resize(&world, WORLD, WORLD);
    grid_clear(&world, (struct pen){22, 22, 0});
    for (int i = 0; i < things; i++) {
        struct pen pen = {.flags = !blocks && i % 7 == 0 ? PEN_BOLD : 0};
        pen.fg = (uint8_t)(i % 3 ? 100 + rng_below(&rng, 4) : 22);
        pen.bg = (uint8_t)(i % 3 == 1 ? 22 : 100 + rng_below(&rng, 4));
        const int x = rng_below(&rng, WORLD), y = rng_below(&rng, WORLD);
        grid_text(&world, x, y, pen, (blocks ? BLOCKS : TEXTS)[i % COUNT_OF(TEXTS)]);
    }
    for (struct cell *cell = world.cells; cell < world.cells + WORLD * WORLD; cell++)
        if (cell->glyph == ' ' || cell->pen.fg == cell->pen.bg)
            *cell = (struct cell){.glyph = ' ', .pen = {cell->pen.bg, cell->pen.bg, 0}};
    return world;
}

static void look_at(const struct grid *grid, struct rect pane, const struct grid *world, int x,
                    int y)
{
    const struct grid window = grid_window(grid, pane);
    grid_blit(&window, -x, -y, world);
}

/* The first frame is not counted. */
static int bytes_per_frame(struct scene scene, struct capabilities can)
{
    struct grid world = make_world(scene.things, scene.blocks, 1), grid = {0};
    struct display *display = display_new(can);
    struct rng rng = rng_make(2, 0);
    int x = 40, y = 60, sum = 0;
    grid_resize(&grid, WIDTH, HEIGHT);
    grid_blit(&grid, 0, 0, &world);
    look_at(&grid, scene.pane, &world, x, y);
    show(display, &grid);
    for (int frame = 0; frame < FRAMES; frame++) {
        x += rng_below(&rng, 2 * scene.most_x + 1) - scene.most_x;
        y += rng_below(&rng, 2 * scene.most_y + 1) - scene.most_y;
        look_at(&grid, scene.pane, &world, x, y);
        sum += show(display, &grid);
    }
    display_free(display);
    grid_free(&grid);
    grid_free(&world);
    return sum / FRAMES;
}

/* A slow link's frame rate goes by these. Each budget is about 2% above what was measured. */
START_TEST(a_moving_picture_keeps_to_its_budget_of_bytes)
{
    static const struct {
        struct scene scene;
        int budgets[3];
    } CASES[] = {
        {{1500, false, {0, 1, 60, 22}, 3, 2}, {1497, 822, 419}},
        {{1500, true, {20, 1, 60, 22}, 3, 2}, {1658, 658, 462}},
        {{6000, true, {10, 4, 50, 14}, 10, 5}, {2155, 1884, 998}},
        {{400, false, {20, 0, 60, 24}, 4, 0}, {589, 250, 269}},
        {{400, true, {0, 2, 56, 20}, 0, 3}, {471, 193, 110}},
        {{150, false, {0, 0, 80, 24}, 6, 3}, {431, 244, 244}},
        {{2500, false, {30, 8, 14, 6}, 2, 1}, {188, 171, 143}},
    };
    const struct capabilities terminals[] = {DRAWS, SCROLLS, MARGINS};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        for (int t = 0; t < COUNT_OF(terminals); t++) {
            const int bytes = bytes_per_frame(CASES[i].scene, terminals[t]);
            ck_require(bytes <= CASES[i].budgets[t], "scene %d, terminal %d: %d bytes", i, t,
                       bytes);
        }
    }
}
END_TEST

static int count_scrolls(const struct display *display)
{
    int count = 0;
    for (const char *at = buffer_text(&display->out); (at = strstr(at, "\033[r")); at++)
        count++;
    return count;
}

START_TEST(each_pane_of_a_split_screen_is_scrolled)
{
    struct grid world = make_world(3000, false, 1), grid = {0};
    struct display *display = display_new(MARGINS);
    grid_resize(&grid, WIDTH, HEIGHT);
    for (int step = 0; step < 5; step++) {
        look_at(&grid, (struct rect){0, 0, 40, HEIGHT}, &world, 0, 20 + step);
        look_at(&grid, (struct rect){40, 0, 40, HEIGHT}, &world, 80, 80 - 2 * step);
        show(display, &grid);
        ck_assert_int_eq(count_scrolls(display), step ? 2 : 0);
    }
    display_free(display);
    grid_free(&grid);
    grid_free(&world);
}
END_TEST

/* As when the player goes from the chase view to the overhead one. */
START_TEST(scrolling_soon_starts_again_after_a_picture_that_never_scrolled)
{
    const struct rect whole = {0, 0, WIDTH, HEIGHT};
    struct grid world = make_world(3000, false, 1), grid = {0};
    grid_resize(&grid, WIDTH, HEIGHT);
    for (int jumps = 1; jumps < 22; jumps += 2) {
        struct display *display = display_new(SCROLLS);
        for (int i = jumps; i > 0; i--) {
            look_at(&grid, whole, &world, 0, i % 2 ? 30 : 90);
            show(display, &grid);
        }
        int missed = 0;
        for (int step = 1; step <= 12; step++) {
            look_at(&grid, whole, &world, 0, 30 + step);
            show(display, &grid);
            missed += count_scrolls(display) == 0;
        }
        ck_assert_int_le(missed, jumps < 8 ? 0 : 7);
        display_free(display);
    }
    grid_free(&grid);
    grid_free(&world);
}
END_TEST

START_TEST(every_change_of_pen_costs_what_it_says)
{
    struct buffer out = {0};
    struct rng rng = rng_make(1, 0);
    struct control control = {.can.colors = 256, .out = &out, .pen_known = true};
    for (int i = 0; i < 2000; i++) {
        struct pen pen = control.pen;
        pen.fg = rng_chance(&rng, 0.5) ? pen.fg : (uint8_t)rng_below(&rng, 128);
        pen.bg = rng_chance(&rng, 0.5) ? pen.bg : (uint8_t)(16 + rng_below(&rng, 128));
        pen.flags ^= rng_chance(&rng, 0.5) ? 0 : i % 2 ? PEN_BOLD : PEN_REVERSE;
        const int cost = control_pen_cost(&control, pen);
        buffer_clear(&out);
        control_pen(&control, pen);
        ck_require((int)out.size == cost, "pen %d took %zu bytes, not %d", i, out.size, cost);
    }
    buffer_free(&out);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_moving_picture_keeps_to_its_budget_of_bytes,
                     each_pane_of_a_split_screen_is_scrolled,
                     scrolling_soon_starts_again_after_a_picture_that_never_scrolled,
                     every_change_of_pen_costs_what_it_says);
}
