/* Grids go through the frame encoder and through curses into an emulated terminal, which must then
 * show them. */
#include "term/frame_writer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "driftty/base/rng.h"
#include "support/emulator.h"
#include "support/suite.h"
#include "support/view_rig.h"
#include "term/encoder.h"

enum { WIDE = 0x8eca }; /* 車 */
enum path { ENCODER, CURSES };

struct rig {
    struct frame_writer *frame_writer;
    struct term_status status;
    struct emulator emulator;
    struct grid grid;
    struct buffer out;
    int curses_writes, curses_reads; /* the two ends of a file */
};

static void resize(struct rig *rig, int width, int height)
{
    rig->status.width = width;
    rig->status.height = height;
    grid_resize(&rig->grid, width, height);
    emulator_resize(&rig->emulator, width, height);
}

static const char *deliver(struct rig *rig)
{
    char bytes[4096];
    for (ssize_t count; (count = read(rig->curses_reads, bytes, sizeof bytes)) > 0;)
        buffer_add(&rig->out, bytes, (size_t)count);
    /* With ASCII chosen for G0, libvterm parts a letter in the last column from its marks. */
    for (char *at = rig->out.data; at && (at = strstr(at, "\033(B"));)
        at[1] = ')';
    emulator_write(&rig->emulator, rig->out.data, rig->out.size);
    return buffer_text(&rig->out);
}

/* For the next rig. */
static struct color_pattern (*pattern_of)(uint8_t background);

static void open_rig(struct rig *rig, const char *term, const char *locale)
{
    setenv("TERM", term, 1);
    setenv("LC_ALL", locale, 1);
    *rig = (struct rig){0};
    rig->curses_writes = open("output", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    rig->curses_reads = open("output", O_RDONLY);
    rig->frame_writer =
        frame_writer_open(&(struct term_options){.pattern_of = pattern_of}, &rig->status, NULL);
    ck_assert(rig->frame_writer && frame_writer_begin(rig->frame_writer, rig->curses_writes));
    emulator_init(&rig->emulator, 40, 12, (struct emulator_features){0});
    resize(rig, 40, 12);
    emulator_write(&rig->emulator, "ab", 2);
    deliver(rig);
}

static void close_rig(struct rig *rig)
{
    frame_writer_end(rig->frame_writer);
    frame_writer_close(rig->frame_writer);
    emulator_free(&rig->emulator);
    grid_free(&rig->grid);
    buffer_free(&rig->out);
    close(rig->curses_writes);
    close(rig->curses_reads);
}

static const char *paint(struct rig *rig, enum path path)
{
    buffer_clear(&rig->out);
    if (!frame_writer_fit(rig->frame_writer, &rig->grid))
        return "";
    if (path == ENCODER)
        frame_writer_encode(rig->frame_writer, &rig->out);
    else
        frame_writer_draw_with_curses(rig->frame_writer);
    return deliver(rig);
}

/* Two cells look alike if they have the same colours in the same places. */
static bool shows(struct emulator_cell seen, struct cell cell, bool coloured)
{
    static const uint32_t INVERSES[] = U"▀▄▌▐▖▜▗▛▘▟▝▙▚▞▇▔▉▕";
    for (int i = 0; coloured && INVERSES[i]; i++)
        if (seen.glyph == INVERSES[i] && cell.glyph == INVERSES[i ^ 1])
            return seen.fg == cell.pen.bg && seen.bg == cell.pen.fg && !seen.bold && !seen.reverse;
    const int fg = coloured ? cell.pen.fg : EMULATOR_DEFAULT_COLOR;
    const int bg = coloured ? cell.pen.bg : EMULATOR_DEFAULT_COLOR;
    return seen.glyph == cell.glyph && seen.bg == bg &&
           seen.reverse == !!(cell.pen.flags & PEN_REVERSE) &&
           (cell.glyph == ' ' || (seen.fg == fg && seen.bold == (cell.pen.flags & PEN_BOLD)));
}

static void expect_cell(const struct emulator *emulator, int x, int y, struct cell cell,
                        const uint16_t *marks, bool coloured, int frame)
{
    const struct emulator_cell seen = emulator_cell(emulator, x, y);
    const bool marked =
        seen.marks[0] == (marks ? marks[0] : 0) && seen.marks[1] == (marks ? marks[1] : 0);
    ck_require(shows(seen, cell, coloured) && marked,
               "%s, frame %d, cell %d,%d: U+%04X+%X %d on %d, not U+%04X %d on %d", getenv("TERM"),
               frame, x, y, seen.glyph, seen.marks[0], seen.fg, seen.bg, cell.glyph, cell.pen.fg,
               cell.pen.bg);
}

static void expect_picture(const struct rig *rig, int frame)
{
    const struct term_status *status = &rig->status;
    struct palette palette;
    palette_init(&palette, (struct palette_choice){
                               status->colors, status->detail >= TERM_DETAIL_NO_BACKGROUNDS,
                               status->detail >= TERM_DETAIL_NO_COLOR, status->utf8, NULL});
    for (int y = 0; y < rig->grid.height; y++) {
        for (int x = 0; x < rig->grid.width; x++) {
            struct cell cell = *grid_at(&rig->grid, x, y);
            const bool wide = cell.glyph == WIDE;
            const int end = rig->grid.width - (y == rig->grid.height - 1 ? 2 : 0);
            const bool whole =
                wide && x + 1 < end && grid_at(&rig->grid, x + 1, y)->glyph == GLYPH_TAIL;
            if (cell.glyph == GLYPH_TAIL || (wide && !whole))
                cell.glyph = ' ';
            const struct cell fitted = palette_fit(&palette, cell);
            const bool keeps_marks =
                status->utf8 && fitted.glyph == cell.glyph && cell.glyph != ' ';
            expect_cell(&rig->emulator, x, y, fitted, keeps_marks ? cell.marks : NULL,
                        status->colors > 0, frame);
            x += fitted.glyph == WIDE;
        }
    }
}

/* The colours drift with the frame, so that pairs run out and have to be taken back. */
static void scribble(const struct grid *grid, struct rng *rng, int frame, bool unusual)
{
    static const char *const TEXTS[] = {
        "a",      "____________", "   ",
        "▀▀▄",    "▖▜ ▚▇▃▕",      "█",
        "x y  z", "b-c|d/e",      "                                        ",
        "車車",   "é|",           "e\u0301\u0323o\u0308"};
    for (int stroke = rng_below(rng, 12); stroke >= 0; stroke--) {
        struct pen pen = {0};
        pen.fg = (uint8_t)(frame / 4 + 30 * rng_below(rng, 6));
        pen.bg = (uint8_t)(frame / 4 + 60 * rng_below(rng, 4));
        pen.flags = rng_chance(rng, 0.3) ? PEN_BOLD : 0;
        const int x = rng_below(rng, grid->width + 4) - 4;
        const int y = rng_below(rng, grid->height);
        grid_text(grid, x, y, pen, TEXTS[rng_below(rng, COUNT_OF(TEXTS) - (unusual ? 0 : 3))]);
    }
}

/* Moves the picture in a pane, which often reaches an edge of the grid. */
static void move_pane(const struct grid *grid, struct rng *rng)
{
    struct rect area = {0, 0, grid->width, grid->height};
    rect_cut_top(&area, rng_below(rng, 3));
    rect_cut_bottom(&area, rng_below(rng, 3));
    rect_cut_left(&area, 4 * rng_below(rng, 2));
    area.width -= 7 * rng_below(rng, 2);
    const struct grid pane = grid_window(grid, area);
    struct grid copy = {0};
    grid_resize(&copy, pane.width, pane.height);
    grid_blit(&copy, 0, 0, &pane);
    grid_clear(&pane, (struct pen){200, 17, 0});
    const int dx = rng_chance(rng, 0.5) ? rng_below(rng, 7) - 3 : 0;
    grid_blit(&pane, dx, rng_below(rng, 5) - 2, &copy);
    grid_free(&copy);
}

/* A terminal with a description of its own erases as that says. */
static unsigned quirks_of(const char *term, bool repeats)
{
    return QUIRK_ALL & ~(repeats ? QUIRK_NO_REPEAT : 0U) &
           ~(text_same(term, "linux") ? QUIRK_ERASES_IN_DEFAULT_COLOR : 0U);
}

START_TEST(the_screen_matches_the_grid_whichever_path_draws_it)
{
    static const char *const TERMS[] = {"xterm-256color", "screen-256color", "xterm", "linux",
                                        "vt100",          "screen",          "vt220"};
    for (int i = 0; i < 2 * COUNT_OF(TERMS); i++) {
        struct rig rig;
        struct rng rng = rng_make((uint64_t)i, 0);
        enum path path = CURSES;
        open_rig(&rig, TERMS[i / 2], i % 2 ? "C" : "C.UTF-8");
        ck_assert(frame_writer_terminfo(rig.frame_writer)->encodable);
        rig.status.margins = rig.status.repeats = i % 2 == 0;
        rig.emulator.features.quirks = quirks_of(TERMS[i / 2], rig.status.repeats);
        for (int frame = 0; frame < 250; frame++) {
            if (frame % 50 == 49)
                resize(&rig, 30 + rng_below(&rng, 22), 9 + rng_below(&rng, 5));
            if (frame >= 170 && frame % 10 == 0)
                rig.status.detail = (enum term_detail)rng_below(&rng, TERM_DETAIL_NO_COLOR + 1);
            if (rng_chance(&rng, 0.2))
                path = path == CURSES ? ENCODER : CURSES;
            if (frame % 4 == 3)
                move_pane(&rig.grid, &rng);
            else
                scribble(&rig.grid, &rng, frame, frame % 50 > 30);
            paint(&rig, path);
            expect_picture(&rig, frame);
            ck_require(!*paint(&rig, path), "the same grid again wrote something");
        }
        close_rig(&rig);
    }
}
END_TEST

static struct capabilities capabilities_of(int bits)
{
    return (struct capabilities){.colors = 256,
                                 .column = bits & 1,
                                 .erase = bits & 2,
                                 .repeat = bits & 4,
                                 .shift = bits & 8,
                                 .scroll = bits & 16,
                                 .margins = bits & 32};
}

/* Makes them cells in the terminal's own colours. */
static void settle_blanks(const struct grid *grid)
{
    for (struct cell *cell = grid->cells; cell < grid->cells + grid->width * grid->height; cell++)
        if (cell->glyph == ' ')
            cell->pen = (struct pen){cell->pen.bg, cell->pen.bg, 0};
}

START_TEST(the_encoder_is_right_with_every_set_of_capabilities)
{
    static const char FINALS[] = "GXbPSs"; /* of the sequence that each bit allows */
    for (int bits = 0; bits < 64; bits++) {
        struct rng rng = rng_make((uint64_t)bits, 1);
        struct emulator emulator;
        struct grid shown = {0}, wanted = {0};
        struct buffer out = {0};
        struct control control = {.can = capabilities_of(bits), .out = &out};
        emulator_init(&emulator, 44, 12,
                      (struct emulator_features){.quirks = quirks_of("xterm", control.can.repeat)});
        grid_resize(&shown, 44, 12);
        grid_resize(&wanted, 44, 12);
        for (int frame = 0; frame < 40; frame++) {
            const size_t before = out.size;
            if (frame > 10 && frame % 2)
                move_pane(&wanted, &rng);
            else
                scribble(&wanted, &rng, 0, false);
            settle_blanks(&wanted);
            encoder_write(&control, &shown, &wanted);
            emulator_write(&emulator, out.data + before, out.size - before);
            for (int i = 0; i < 44 * 12; i++)
                expect_cell(&emulator, i % 44, i / 44, wanted.cells[i], NULL, true,
                            100 * bits + frame);
        }
        for (const char *at = out.data; (at = strstr(at, "\033[")); at++) {
            const char *final = strchr(FINALS, at[2 + strspn(at + 2, "0123456789;")]);
            ck_require(!final || bits >> (final - FINALS) & 1, "set %d lacks %c", bits, *final);
        }
        emulator_free(&emulator);
        grid_free(&shown);
        grid_free(&wanted);
        buffer_free(&out);
    }
}
END_TEST

/* Returns the bytes that the race took. */
static size_t show_race(const char *term, bool margins, enum view_style style, unsigned quirks)
{
    struct rig rig;
    struct view_rig *race = view_rig_new(NULL, (struct rules){.seed = 1});
    size_t bytes = 0;
    open_rig(&rig, term, "C.UTF-8");
    resize(&rig, race->grid.width, race->grid.height);
    rig.status.margins = margins;
    rig.status.repeats = !(quirks & QUIRK_NO_REPEAT);
    rig.emulator.features.quirks = quirks;
    race->options.style = style;
    view_rig_run(race, 4);
    for (int frame = 0; frame < 80; frame++) {
        view_rig_run(race, 1.0 / 30);
        view_draw(race->view, &rig.grid, &race->scene);
        bytes += strlen(paint(&rig, ENCODER));
        expect_picture(&rig, frame);
    }
    view_rig_free(race);
    close_rig(&rig);
    return bytes;
}

START_TEST(real_races_are_shown_and_margins_save_bytes)
{
    ck_assert_uint_lt(show_race("xterm-256color", true, VIEW_STYLE_ASCII, 0),
                      show_race("xterm-256color", false, VIEW_STYLE_ASCII, 0));
    ck_assert_uint_lt(show_race("xterm-256color", true, VIEW_STYLE_BLOCKS, 0),
                      show_race("screen-256color", false, VIEW_STYLE_BLOCKS, 0));
}
END_TEST

START_TEST(a_real_race_is_shown_under_each_quirk)
{
    for (unsigned quirk = 1; quirk < QUIRK_ALL; quirk *= 2)
        show_race("xterm-256color", false, VIEW_STYLE_ASCII, quirk);
}
END_TEST

START_TEST(a_terminal_that_lacks_what_the_encoder_needs_stays_with_curses)
{
    static const char *const TERMS[] = {"vt52", "ansi"};
    for (int i = 0; i < COUNT_OF(TERMS); i++) {
        struct terminfo terminfo;
        setenv("TERM", TERMS[i], 1);
        ck_assert(terminfo_read(&terminfo, 0, NULL));
        ck_assert(!terminfo.name_replaced && !terminfo.encodable);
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
    resize(&rig, 200, 30);
    for (enum path then = ENCODER; then <= CURSES; then++) {
        fill_with_pens(&rig.grid, 0, 400);
        paint(&rig, CURSES);
        for (int x = 0; x < rig.grid.width; x++) {
            const struct emulator_cell cell = emulator_cell(&rig.emulator, x, 1);
            ck_require(cell.glyph == '#' && cell.fg != cell.bg, "column %d is unreadable", x);
        }
        fill_with_pens(&rig.grid, then == ENCODER ? 0 : 500, then == ENCODER ? 800 : 250);
        paint(&rig, then);
        expect_picture(&rig, 0);
    }
    close_rig(&rig);
}
END_TEST

START_TEST(only_what_shows_is_sent_and_each_pen_once)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C");
    grid_clear(&rig.grid, (struct pen){40, 22, 0});
    paint(&rig, ENCODER);
    grid_clear(&rig.grid, (struct pen){41, 22, PEN_BOLD});
    ck_assert_str_eq(paint(&rig, ENCODER), "");
    grid_text(&rig.grid, 20, 3, (struct pen){250, 22, 0}, "|");
    grid_text(&rig.grid, 12, 4, (struct pen){99, 236, 0}, "/");
    grid_text(&rig.grid, 20, 5, (struct pen){250, 22, 0}, "|");
    const char *sent = paint(&rig, ENCODER);
    const char *first = strstr(sent, "38;5;250");
    ck_assert(first && !strstr(first + 1, "38;5;250"));
    ck_assert_uint_le(strlen(sent), 52);
    close_rig(&rig);
}
END_TEST

START_TEST(a_block_is_swapped_to_keep_the_pen_unless_it_says_not)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C.UTF-8");
    for (int forbidden = 0; forbidden < 2; forbidden++) {
        grid_text(&rig.grid, 0, forbidden, (struct pen){100, 200, 0}, "x");
        grid_text(&rig.grid, 1, forbidden, (struct pen){200, 100, forbidden ? PEN_NO_SWAP : 0},
                  "▀▖");
        paint(&rig, ENCODER);
    }
    ck_assert_contains(emulator_text(&rig.emulator), "x▄▜\nx▀▖\n");
    close_rig(&rig);
}
END_TEST

START_TEST(a_glyph_that_cannot_be_shown_is_replaced)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C");
    grid_text(&rig.grid, 0, 0, (struct pen){231, 16, 0}, "é→車─x");
    grid_put(&rig.grid, 6, 0, '\033', (struct pen){231, 16, 0});
    paint(&rig, ENCODER);
    ck_assert_contains(emulator_text(&rig.emulator), "?>? -x\n");
    close_rig(&rig);
}
END_TEST

START_TEST(scrolling_by_curses_spares_the_cursor_that_the_shell_left)
{
    struct rig rig;
    struct rng rng = rng_make(1, 0);
    open_rig(&rig, "xterm-256color", "C.UTF-8");
    for (int frame = 0; frame < 600; frame++) {
        scribble(&rig.grid, &rng, 0, false);
        paint(&rig, frame % 3 ? CURSES : ENCODER);
        move_pane(&rig.grid, &rng);
        paint(&rig, CURSES);
        expect_picture(&rig, frame);
    }
    buffer_clear(&rig.out);
    frame_writer_end(rig.frame_writer);
    deliver(&rig);
    ck_assert_contains(emulator_text(&rig.emulator), "ab\n");
    emulator_write(&rig.emulator, "c", 1);
    ck_assert_contains(emulator_text(&rig.emulator), "cb\n"); /* endwin returns the carriage */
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
    grid_put(&rig.grid, 8, 5, '|', pen); /* or the rest of the row is simply erased */
    for (enum path path = ENCODER; path <= CURSES; path++) {
        grid_put(&rig.grid, 5, 5, GLYPH_UPPER_HALF, pen);
        paint(&rig, path);
        grid_put(&rig.grid, 5, 5, 'x', pen);
        ck_assert_contains(paint(&rig, path), "x ");
        expect_picture(&rig, 0);
    }
    close_rig(&rig);
}
END_TEST

START_TEST(a_terminal_without_colour_turns_attributes_off_by_a_reset)
{
    struct buffer out = {0};
    struct control control = {.out = &out};
    control_pen(&control, (struct pen){.flags = PEN_BOLD | PEN_REVERSE});
    control_pen(&control, (struct pen){.flags = PEN_BOLD});
    ck_assert_str_eq(out.data, "\033[0;1;7m\033[0;1m");
    buffer_free(&out);
}
END_TEST

START_TEST(each_description_is_read_for_what_it_has)
{
    static const struct {
        const char *term, *curses_name;
        int colors;
        bool shift, scroll, erase;
    } CASES[] = {{"xterm-256color", "screen-256color", 256, true, true, true},
                 {"xterm-direct", "screen-256color", 256, true, true, true},
                 {"linux", "linux", 8, true, false, true},
                 {"vt100", "vt100", 0, false, false, false}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct terminfo terminfo;
        setenv("TERM", CASES[i].term, 1);
        ck_assert(terminfo_read(&terminfo, 0, NULL));
        ck_assert_ptr_null(strstr(terminfo.name, "direct")); /* whose colours are not a palette */
        ck_assert_ptr_null(strchr(terminfo.clear, '$'));
        ck_assert_str_eq(terminfo.curses_name, CASES[i].curses_name);
        ck_assert_ptr_null(strstr(terminfo.leave, "\033[23;")); /* no title was saved to restore */
        const struct capabilities can = terminfo.can;
        ck_assert(can.colors == CASES[i].colors && can.shift == CASES[i].shift &&
                  can.scroll == CASES[i].scroll && can.erase == CASES[i].erase);
        ck_assert(can.column == (can.colors > 0) && !terminfo.name_replaced);
    }
    struct terminfo terminfo;
    setenv("TERM", "vt220", 1);
    ck_assert(terminfo_read(&terminfo, 256, NULL));
    ck_assert_str_eq(terminfo.name, "screen-256color");
    setenv("TERM", "unheard-of", 1);
    ck_assert(terminfo_read(&terminfo, 0, NULL) && terminfo.name_replaced);
}
END_TEST

START_TEST(nothing_is_scrolled_in_a_window_that_is_wider_than_the_picture)
{
    struct rig rig;
    struct rng rng = rng_make(1, 0);
    open_rig(&rig, "xterm-256color", "C.UTF-8");
    emulator_resize(&rig.emulator, 50, 12);
    rig.status.clipped = true;
    for (int frame = 0; frame < 100; frame++) {
        scribble(&rig.grid, &rng, 0, false);
        move_pane(&rig.grid, &rng);
        paint(&rig, ENCODER);
        expect_picture(&rig, frame);
        for (int y = 0; y < 12; y++)
            ck_require(emulator_cell(&rig.emulator, 40, y).bg == EMULATOR_DEFAULT_COLOR,
                       "frame %d spills", frame);
    }
    close_rig(&rig);
}
END_TEST

START_TEST(every_move_of_the_cursor_costs_what_it_says)
{
    struct buffer out = {0};
    struct rng rng = rng_make(1, 0);
    struct control control = {.can.column = true, .out = &out};
    for (int i = 0; i < 2000; i++) {
        const int x = rng_below(&rng, i % 2 ? 4 : 120), y = rng_below(&rng, i % 3 ? 3 : 30);
        const int cost = control_move_cost(&control, x, y);
        buffer_clear(&out);
        control_move(&control, x, y);
        ck_require((int)out.size == cost, "%zu bytes to %d,%d, not %d", out.size, x, y, cost);
    }
    control = (struct control){.can = {.colors = 256, .color_colons = true, .column = true},
                               &out,
                               true,
                               .x = 110,
                               .y = 20};
    buffer_clear(&out);
    control_move(&control, 5, 21);
    control_move(&control, 4, 20);
    control_move(&control, 0, 20);
    control_pen(&control, (struct pen){9, 99, 0});
    ck_assert_str_eq(out.data, "\n\033[6G\033M\b\r\033[0;91;48:5:99m");
    buffer_free(&out);
}
END_TEST

START_TEST(a_moved_picture_is_scrolled_unless_it_holds_a_wide_character)
{
    static const struct {
        int dx, dy;
        const char *sequence;
    } MOVES[] = {{2, 0, "\033[2@"}, {-2, 0, "\033[2P"}, {0, 2, "\033[2T"}, {0, -2, "\033[2S"}};
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C.UTF-8");
    const struct pen pen = {200, 17, 0};
    for (int i = 0; i < 2 * COUNT_OF(MOVES); i++) {
        const int dx = MOVES[i / 2].dx, dy = MOVES[i / 2].dy;
        for (int moved = 0; moved < 2; moved++) {
            struct rng rng = rng_make((uint64_t)i, 0);
            grid_clear(&rig.grid, pen);
            for (int cell = 0; cell < 26 * 12; cell++)
                grid_put(&rig.grid, 2 + cell % 26 + moved * dx, cell / 26 + moved * dy,
                         (uint32_t)('a' + rng_below(&rng, 26)), pen);
            for (int y = 0; y < 12; y++)
                grid_text(&rig.grid, 33, y, pen, i % 2 ? "|車|" : "|ab|");
            const char *sent = paint(&rig, ENCODER);
            expect_picture(&rig, i);
            if (moved)
                ck_require((strstr(sent, MOVES[i / 2].sequence) == NULL) == i % 2, "case %d", i);
        }
    }
    close_rig(&rig);
}
END_TEST

START_TEST(a_long_run_is_repeated_or_without_colour_erased)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C");
    rig.status.repeats = true;
    grid_clear(&rig.grid, (struct pen){40, 22, 0});
    ck_assert_uint_lt(strlen(paint(&rig, ENCODER)), 12 * 20);
    close_rig(&rig);
    open_rig(&rig, "vt220", "C");
    grid_clear(&rig.grid, (struct pen){40, 22, 0});
    ck_assert_contains(paint(&rig, ENCODER), "\033[40X");
    close_rig(&rig);
}
END_TEST

START_TEST(a_grid_of_another_size_is_padded_and_a_missing_locale_still_says_utf8)
{
    struct rig rig;
    setenv("LANG", "C", 1);
    open_rig(&rig, "xterm-256color", "xx_XX.UTF-8");
    ck_assert(rig.status.utf8);
    grid_fill(&rig.grid, (struct rect){0, 0, 40, 12}, '#', (struct pen){40, 22, 0});
    paint(&rig, ENCODER);
    grid_resize(&rig.grid, 3, 1);
    grid_text(&rig.grid, 0, 0, (struct pen){40, 22, 0}, "abc");
    paint(&rig, ENCODER);
    ck_assert(strstr(emulator_text(&rig.emulator), "abc\n") &&
              !strchr(rig.emulator.text.data, '#'));
    close_rig(&rig);
}
END_TEST

START_TEST(curses_estimates_its_bytes_and_never_shifts_characters)
{
    struct rig rig;
    open_rig(&rig, "linux", "C.UTF-8");
    rig.emulator.features.quirks = QUIRK_SHIFTS_IN_DEFAULT_COLOR;
    const struct pen pen = {16, 226, 0};
    for (int x = 4; x >= 0; x -= 4) {
        grid_clear(&rig.grid, pen);
        grid_text(&rig.grid, x, 3, pen, "the quick brown fox jumps over a dog");
        ck_assert(frame_writer_fit(rig.frame_writer, &rig.grid));
        const size_t estimate = frame_writer_draw_with_curses(rig.frame_writer);
        ck_assert(x ? estimate > 40 * 12 : estimate > 20 && estimate < 100);
        deliver(&rig);
        expect_picture(&rig, x);
    }
    close_rig(&rig);
}
END_TEST

START_TEST(the_cursor_is_placed_afresh_after_a_character_of_doubtful_width)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C.UTF-8");
    const struct pen pen = {196, 22, 0};
    grid_clear(&rig.grid, pen);
    paint(&rig, ENCODER);
    grid_text(&rig.grid, 0, 2, pen, "▀─a→b");
    ck_assert_contains(paint(&rig, ENCODER), "─a→\033[3;5Hb");
    grid_put(&rig.grid, 0, 4, 'x', pen);
    grid_put(&rig.grid, 2, 4, 'y', pen);
    ck_assert_contains(paint(&rig, ENCODER), "x y");
    grid_text(&rig.grid, 1, 6, pen, "e\u0301");
    paint(&rig, ENCODER);
    grid_put(&rig.grid, 0, 6, 'x', pen);
    grid_put(&rig.grid, 2, 6, 'y', pen);
    paint(&rig, ENCODER);
    expect_picture(&rig, 0);
    close_rig(&rig);
}
END_TEST

START_TEST(a_glyph_that_the_locale_cannot_measure_is_replaced)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C");
    rig.status.utf8 = true;
    grid_text(&rig.grid, 0, 0, (struct pen){231, 16, 0}, "→車x");
    paint(&rig, ENCODER);
    ck_assert_contains(emulator_text(&rig.emulator), ">? x\n");
    close_rig(&rig);
}
END_TEST

START_TEST(only_a_login_over_ssh_without_utf8_has_its_terminal_asked)
{
    for (int i = 0; i < 4; i++) {
        struct rig rig;
        setenv("SSH_TTY", i / 2 ? "/dev/pts/1" : "", 1);
        open_rig(&rig, "xterm-256color", i % 2 ? "C.UTF-8" : "C");
        ck_assert(rig.status.utf8 == i % 2 && rig.status.may_be_utf8 == (i == 2));
        close_rig(&rig);
    }
}
END_TEST

START_TEST(more_colours_are_used_only_when_chosen_or_seen)
{
    struct rig rig;
    open_rig(&rig, "xterm", "C");
    grid_clear(&rig.grid, (struct pen){40, 22, 0});
    paint(&rig, ENCODER);
    ck_assert(!frame_writer_set_colors(rig.frame_writer, TERM_COLORS_AUTO));
    ck_assert_int_eq(rig.status.colors, 8);
    rig.status.has_256_colors = true;
    frame_writer_set_colors(rig.frame_writer, TERM_COLORS_8);
    ck_assert_str_eq(rig.status.name, "xterm");
    frame_writer_set_colors(rig.frame_writer, TERM_COLORS_AUTO);
    paint(&rig, ENCODER);
    ck_assert_int_eq(emulator_cell(&rig.emulator, 0, 0).bg, 22);
    close_rig(&rig);
    open_rig(&rig, "vt100", "C");
    ck_assert(frame_writer_set_colors(rig.frame_writer, TERM_COLORS_256));
    close_rig(&rig);
}
END_TEST

static struct color_pattern dots_on_green(uint8_t background)
{
    return (struct color_pattern){background == 22 ? '.' : 0, 40};
}

START_TEST(without_its_colour_the_ground_gets_its_pattern)
{
    struct rig rig;
    pattern_of = dots_on_green;
    open_rig(&rig, "vt100", "C");
    pattern_of = NULL;
    grid_text(&rig.grid, 0, 0, (struct pen){231, 22, 0}, "a b");
    paint(&rig, ENCODER);
    ck_assert_contains(emulator_text(&rig.emulator), "a.b\n");
    close_rig(&rig);
}
END_TEST

START_TEST(a_forgotten_screen_is_drawn_in_full_by_either_path)
{
    static const char DEBRIS[] = "\033[2;4r\033[7m\033[9Hdebris";
    struct rig rig;
    struct rng rng = rng_make(1, 0);
    open_rig(&rig, "xterm-256color", "C.UTF-8");
    for (int i = 0; i < 8; i++) {
        scribble(&rig.grid, &rng, 0, false);
        paint(&rig, i & 1 ? CURSES : ENCODER);
        emulator_write(&rig.emulator, DEBRIS, strlen(DEBRIS));
        frame_writer_forget(rig.frame_writer);
        paint(&rig, i & 2 ? CURSES : ENCODER);
        expect_picture(&rig, i);
        grid_put(&rig.grid, 3, 3, (uint32_t)('0' + i), (struct pen){40, 22, 0});
        const size_t bytes = strlen(paint(&rig, i & 2 ? CURSES : ENCODER));
        expect_picture(&rig, i);
        ck_assert_uint_lt(bytes, 150);
    }
    close_rig(&rig);
}
END_TEST

START_TEST(a_pen_without_a_pair_takes_the_nearest)
{
    struct rig rig;
    open_rig(&rig, "xterm-256color", "C");
    fill_with_pens(&rig.grid, 0, 255);
    grid_put(&rig.grid, 39, 11, '#', (struct pen){150, 27, 0});
    paint(&rig, CURSES);
    const struct emulator_cell cell = emulator_cell(&rig.emulator, 39, 11);
    ck_assert(cell.fg == 150 && cell.bg == 21);
    close_rig(&rig);
}
END_TEST

START_TEST(a_crash_has_its_way_out_of_each_description)
{
    struct terminfo terminfo;
    setenv("TERM", "xterm", 1);
    ck_assert(terminfo_read(&terminfo, 0, NULL) && terminfo.ansi && terminfo.may_have_256_colors);
    ck_assert(strstr(terminfo.leave, "\033[?25h") && strstr(terminfo.leave, "\033[?1049l"));
    setenv("TERM", "vt100", 1);
    ck_assert(terminfo_read(&terminfo, 0, NULL) && !terminfo.may_have_256_colors);
    ck_assert_str_eq(terminfo.leave, "\033[?7h");
    ck_assert_str_eq(terminfo.clear, "\033[r\033[m\017\033[H\033[J");
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        the_screen_matches_the_grid_whichever_path_draws_it,
        the_encoder_is_right_with_every_set_of_capabilities,
        real_races_are_shown_and_margins_save_bytes, a_real_race_is_shown_under_each_quirk,
        a_terminal_that_lacks_what_the_encoder_needs_stays_with_curses,
        more_pens_than_pairs_stay_readable_and_come_right,
        only_what_shows_is_sent_and_each_pen_once,
        a_block_is_swapped_to_keep_the_pen_unless_it_says_not,
        a_glyph_that_cannot_be_shown_is_replaced,
        scrolling_by_curses_spares_the_cursor_that_the_shell_left,
        the_cell_after_a_block_that_goes_is_sent_again,
        a_terminal_without_colour_turns_attributes_off_by_a_reset,
        each_description_is_read_for_what_it_has,
        nothing_is_scrolled_in_a_window_that_is_wider_than_the_picture,
        every_move_of_the_cursor_costs_what_it_says,
        a_moved_picture_is_scrolled_unless_it_holds_a_wide_character,
        a_long_run_is_repeated_or_without_colour_erased,
        a_grid_of_another_size_is_padded_and_a_missing_locale_still_says_utf8,
        curses_estimates_its_bytes_and_never_shifts_characters,
        the_cursor_is_placed_afresh_after_a_character_of_doubtful_width,
        a_glyph_that_the_locale_cannot_measure_is_replaced,
        only_a_login_over_ssh_without_utf8_has_its_terminal_asked,
        more_colours_are_used_only_when_chosen_or_seen,
        without_its_colour_the_ground_gets_its_pattern,
        a_forgotten_screen_is_drawn_in_full_by_either_path, a_pen_without_a_pair_takes_the_nearest,
        a_crash_has_its_way_out_of_each_description);
}
