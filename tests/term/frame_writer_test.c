/* Grids go through curses and the squeezer into an emulated terminal, which must then show them. */
#include "term/frame_writer.h"

#include <stdlib.h>

#include "driftty/base/rng.h"
#include "support/emulator.h"
#include "support/suite.h"

enum { WIDE = 0x8eca }; /* 車 */

struct rig {
    struct frame_writer *frame_writer;
    struct term_status status;
    struct emulator emulator;
    struct grid grid;
    struct buffer out;
};

static void resize(struct rig *rig, int width, int height)
{
    rig->status.width = width;
    rig->status.height = height;
    grid_resize(&rig->grid, width, height);
    emulator_resize(&rig->emulator, width, height);
}

static void open_rig(struct rig *rig, const char *term, const char *locale)
{
    setenv("TERM", term, 1);
    setenv("LC_ALL", locale, 1);
    *rig = (struct rig){0};
    rig->frame_writer = frame_writer_open(TERM_COLORS_AUTO, &rig->status, NULL);
    ck_assert_ptr_nonnull(rig->frame_writer);
    emulator_init(&rig->emulator, 40, 12, (struct emulator_features){0});
    resize(rig, 40, 12);
}

static void close_rig(struct rig *rig)
{
    frame_writer_close(rig->frame_writer);
    emulator_free(&rig->emulator);
    grid_free(&rig->grid);
    buffer_free(&rig->out);
}

static const char *paint(struct rig *rig)
{
    buffer_clear(&rig->out);
    frame_writer_paint(rig->frame_writer, &rig->grid, &rig->status, &rig->out);
    emulator_write(&rig->emulator, rig->out.data, rig->out.size);
    return buffer_text(&rig->out);
}

static bool shows(struct emulator_cell cell, struct term_cell term_cell, bool coloured)
{
    if (coloured && cell.glyph == GLYPH_LOWER_HALF && term_cell.glyph == GLYPH_UPPER_HALF)
        return cell.fg == term_cell.bg && cell.bg == term_cell.fg;
    const int fg = coloured ? term_cell.fg : EMULATOR_DEFAULT_COLOR;
    const int bg = coloured ? term_cell.bg : EMULATOR_DEFAULT_COLOR;
    return cell.glyph == term_cell.glyph && cell.bg == bg && cell.reverse == term_cell.reverse &&
           (term_cell.glyph == ' ' || (cell.fg == fg && cell.bold == term_cell.bold));
}

static void expect_picture(const struct rig *rig, int frame)
{
    const struct term_status *status = &rig->status;
    struct palette palette;
    palette_init(&palette, (struct palette_choice){
                               status->colors, status->detail >= TERM_DETAIL_NO_BACKGROUNDS,
                               status->detail >= TERM_DETAIL_NO_COLOR, status->utf8});
    for (int y = 0; y < rig->grid.height; y++) {
        for (int x = 0; x < rig->grid.width; x++) {
            struct cell cell = *grid_at(&rig->grid, x, y);
            const bool wide = cell.glyph == WIDE;
            const int end = rig->grid.width - (y == rig->grid.height - 1 ? 2 : 0);
            const bool whole =
                wide && x + 1 < end && grid_at(&rig->grid, x + 1, y)->glyph == GLYPH_TAIL;
            if (cell.glyph == GLYPH_TAIL || (wide && !whole))
                cell.glyph = ' ';
            const struct term_cell term_cell = palette_fit(&palette, cell);
            const struct emulator_cell seen = emulator_cell(&rig->emulator, x, y);
            ck_require(shows(seen, term_cell, status->colors > 0),
                       "%s, frame %d, cell %d,%d: U+%04X %d on %d, not U+%04X %d on %d",
                       status->name, frame, x, y, seen.glyph, seen.fg, seen.bg, term_cell.glyph,
                       term_cell.fg, term_cell.bg);
            x += term_cell.glyph == WIDE;
        }
    }
}

/* The colours drift with the frame, so that pairs run out and have to be taken back. */
static void scribble(const struct grid *grid, struct rng *rng, int frame)
{
    static const char *const TEXTS[] = {
        "a",   "____________", "   ",
        "▀▀▄", "車車",         "é|",
        "█",   "x y  z",       "                                        "};
    for (int stroke = rng_below(rng, 12); stroke >= 0; stroke--) {
        struct pen pen = {0};
        pen.fg = (uint8_t)(frame + 37 * rng_below(rng, 6));
        pen.bg = (uint8_t)(frame / 4 + 60 * rng_below(rng, 4));
        pen.flags = rng_chance(rng, 0.3) ? PEN_BOLD : 0;
        const int x = rng_below(rng, grid->width + 4) - 4;
        const int y = rng_below(rng, grid->height);
        grid_text(grid, x, y, pen, TEXTS[rng_below(rng, COUNT_OF(TEXTS))]);
    }
}

/* Curses spots rows that have moved, and has the terminal scroll them. */
static void scroll(const struct grid *grid, struct rng *rng)
{
    const int top = rng_below(rng, 2), rows = grid->height - top - 1 - rng_below(rng, 2);
    const int down = rng_below(rng, 2);
    memmove(grid_at(grid, 0, top + down), grid_at(grid, 0, top + 1 - down),
            (size_t)(rows * grid->width) * sizeof(struct cell));
}

START_TEST(the_screen_always_matches_the_grid)
{
    static const char *const TERMS[] = {"xterm-256color", "screen-256color", "xterm", "linux",
                                        "vt100",          "screen",          "vt220"};
    for (int i = 0; i < 2 * COUNT_OF(TERMS); i++) {
        struct rig rig;
        struct rng rng = rng_make((uint64_t)i, 0);
        open_rig(&rig, TERMS[i / 2], i % 2 ? "C" : "C.UTF-8");
        for (int frame = 0; frame < 400; frame++) {
            if (frame == 250)
                resize(&rig, 51, 9);
            if (frame >= 300 && frame % 10 == 0)
                rig.status.detail = (enum term_detail)rng_below(&rng, TERM_DETAIL_NO_COLOR + 1);
            if (frame % 4 == 3)
                scroll(&rig.grid, &rng);
            else
                scribble(&rig.grid, &rng, frame);
            paint(&rig);
            expect_picture(&rig, frame);
            ck_require(!*paint(&rig), "the same grid again wrote something");
        }
        close_rig(&rig);
    }
}
END_TEST

static void fill_with_pens(const struct grid *grid, int first, int count)
{
    for (int i = 0; i < grid->width * grid->height; i++) {
        const int pen = first + i % count;
        grid->cells[i] = (struct cell){
            .glyph = '#',
            .pen = {(uint8_t)(100 + pen % 100), (uint8_t)(20 + pen / 100), (uint8_t)(i % 2)}};
    }
}

START_TEST(more_pens_than_pairs_stay_readable_and_come_right)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C");
    resize(&rig, 200, 30); /* far more output than a pipe holds */
    fill_with_pens(&rig.grid, 0, 400);
    paint(&rig);
    for (int x = 0; x < rig.grid.width; x++) {
        const struct emulator_cell cell = emulator_cell(&rig.emulator, x, 1);
        ck_require(cell.glyph == '#' && cell.fg != cell.bg, "column %d is unreadable", x);
    }
    ck_assert_str_eq(paint(&rig), "");
    fill_with_pens(&rig.grid, 500, 250);
    paint(&rig);
    expect_picture(&rig, 0);
    close_rig(&rig);
}
END_TEST

START_TEST(only_what_shows_is_sent)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C");
    grid_clear(&rig.grid, (struct pen){40, 22, 0});
    paint(&rig);
    grid_clear(&rig.grid, (struct pen){41, 22, PEN_BOLD});
    ck_assert_str_eq(paint(&rig), "");
    grid_text(&rig.grid, 20, 3, (struct pen){250, 22, 0}, "|");
    grid_text(&rig.grid, 21, 3, (struct pen){99, 236, 0}, " ");
    grid_text(&rig.grid, 12, 4, (struct pen){250, 236, 0}, "/");
    ck_assert_str_eq(paint(&rig), "\033[4;21H\033[38;5;250m|\033[48;5;236m \n\033[10D/\r\033[12d");
    close_rig(&rig);
}
END_TEST

START_TEST(a_glyph_that_cannot_be_shown_is_replaced)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C");
    grid_text(&rig.grid, 0, 0, (struct pen){231, 16, 0}, "é→車─x");
    grid_put(&rig.grid, 6, 0, '\033', (struct pen){231, 16, 0});
    paint(&rig);
    ck_assert_contains(emulator_text(&rig.emulator), "?>? -x\n");
    close_rig(&rig);
}
END_TEST

/* Moves a band of rows up or down, which curses does by scrolling. */
static void shift_rows(const struct grid *grid, struct rng *rng)
{
    const int top = rng_below(rng, grid->height / 2), by = 1 + rng_below(rng, 2);
    const int rows = 2 + rng_below(rng, grid->height - top - by - 1);
    const bool up = rng_chance(rng, 0.5);
    memmove(grid_at(grid, 0, up ? top : top + by), grid_at(grid, 0, up ? top + by : top),
            (size_t)(rows * grid->stride) * sizeof(struct cell));
    for (int y = up ? top + rows : top, left = by; left > 0; y++, left--) {
        const struct pen pen = {200, (uint8_t)(17 + rng_below(rng, 4)), 0};
        for (int x = 0; x < grid->width; x++)
            grid_put(grid, x, y, 'a' + (uint32_t)rng_below(rng, 26), pen);
    }
}

START_TEST(scrolling_keeps_the_colours_and_spares_the_cursor_that_the_shell_left)
{
    struct rig rig;
    struct rng rng = rng_make(1, 0);
    open_rig(&rig, "xterm-256color", "C");
    grid_clear(&rig.grid, (struct pen){200, 17, 0});
    emulator_write(&rig.emulator, "ab\033[?1049h", 10);
    for (int frame = 0; frame < 1000; frame++) {
        for (int bands = 1 + rng_below(&rng, 2); bands > 0; bands--)
            shift_rows(&rig.grid, &rng);
        paint(&rig);
        expect_picture(&rig, frame);
        grid_put(&rig.grid, 5, rng_below(&rng, rig.grid.height), '#', (struct pen){200, 17, 0});
        paint(&rig);
    }
    emulator_write(&rig.emulator, "\033[?1049lc", 9);
    ck_assert_contains(emulator_text(&rig.emulator), "abc");
    ck_assert_str_eq(emulator_damage(&rig.emulator), "");
    close_rig(&rig);
}
END_TEST

START_TEST(the_cell_after_a_block_that_goes_is_sent_again)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C.UTF-8");
    const struct pen pen = {196, 22, 0};
    grid_clear(&rig.grid, pen);
    grid_put(&rig.grid, 30, 5, '|', pen); /* or the rest of the row is simply erased */
    for (int again = 0; again < 2; again++) {
        grid_put(&rig.grid, 5, 5, GLYPH_UPPER_HALF, pen);
        paint(&rig);
        grid_put(&rig.grid, 5, 5, 'x', pen);
        ck_assert_contains(paint(&rig), "x ");
        expect_picture(&rig, again);
    }
    close_rig(&rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(scrolling_keeps_the_colours_and_spares_the_cursor_that_the_shell_left,
                     the_screen_always_matches_the_grid,
                     more_pens_than_pairs_stay_readable_and_come_right, only_what_shows_is_sent,
                     a_glyph_that_cannot_be_shown_is_replaced,
                     the_cell_after_a_block_that_goes_is_sent_again);
}
