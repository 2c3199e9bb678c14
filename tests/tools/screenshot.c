/* Plays a real race on an emulated terminal, and puts one moment of it into the documents: as text
 * into README.md, and in both styles into man/picture.svg. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/color.h"
#include "driftty/os/file.h"
#include "driftty/os/paths.h"
#include "support/screen.h"

#define MOMENT "TIME  7.4"
#define FRAME_OPENS "```text\n"

enum {
    COLUMNS = 80,
    ROWS = 24,
    CELL_WIDTH = 8,
    CELL_HEIGHT = 16,
    GAP = 16,
    README_MAX_BYTES = 1 << 20
};
enum { PANE_WIDTH = COLUMNS * CELL_WIDTH, PANE_HEIGHT = ROWS * CELL_HEIGHT };

static unsigned rgb_of(int index)
{
    const struct rgb rgb = color_rgb(index < 0 ? ANSI_BLACK : index);
    return (unsigned)(rgb.r << 16 | rgb.g << 8 | rgb.b);
}

static bool is_block(uint32_t glyph)
{
    return glyph == GLYPH_UPPER_HALF || glyph == GLYPH_LOWER_HALF || glyph == GLYPH_FULL_BLOCK;
}

static int half_color(const struct emulator *emulator, int x, int half_row)
{
    const struct emulator_cell cell = emulator_cell(emulator, x, half_row / 2);
    const uint32_t this_half = half_row % 2 ? GLYPH_LOWER_HALF : GLYPH_UPPER_HALF;
    return cell.glyph == this_half || cell.glyph == GLYPH_FULL_BLOCK ? cell.fg : cell.bg;
}

/* One path for each colour keeps the file small. */
static void add_ground(const struct emulator *emulator, struct buffer *svg)
{
    struct buffer paths[256] = {{0}};
    for (int y = 0; y < 2 * ROWS; y++) {
        for (int x = 0, end = 0; x < COLUMNS; x = end) {
            const int color = half_color(emulator, x, y);
            while (end < COLUMNS && half_color(emulator, end, y) == color)
                end++;
            buffer_printf(&paths[color < 0 ? 0 : color], "M%d %dh%dv1H%d", x, y, end - x, x);
        }
    }
    for (int color = 0; color < 256; color++) {
        if (paths[color].size)
            buffer_printf(svg, "<path transform='scale(%d)' fill='#%06x' d='%s'/>\n", CELL_WIDTH,
                          rgb_of(color), paths[color].data);
        buffer_free(&paths[color]);
    }
}

static void add_glyphs(const struct emulator *emulator, struct buffer *svg)
{
    for (int y = 0; y < ROWS; y++) {
        buffer_printf(svg, "<text y='%d'>", y * CELL_HEIGHT + 12);
        for (int x = 0; x < COLUMNS; x++) {
            const struct emulator_cell cell = emulator_cell(emulator, x, y);
            if (cell.glyph > ' ' && !is_block(cell.glyph))
                buffer_printf(svg, "<tspan x='%d' fill='#%06x'>&#%u;</tspan>", x * CELL_WIDTH,
                              rgb_of(cell.fg), (unsigned)cell.glyph);
        }
        buffer_add_text(svg, "</text>\n");
    }
}

static bool add_pane(const char *style, const char *seed, int x, struct buffer *svg,
                     struct buffer *text)
{
    struct screen *screen =
        SCREEN_START((struct screen_options){0}, TEST_PROGRAM, "play", "--seed", seed, "--style",
                     style, "--autopilot", "--difficulty", "expert", "--audio", "off");
    const bool reached = screen_wait_for(screen, MOMENT, SCREEN_TIMEOUT_S);
    buffer_printf(svg, "<g transform='translate(%d)'>\n", x);
    add_ground(&screen->emulator, svg);
    add_glyphs(&screen->emulator, svg);
    buffer_add_text(svg, "</g>\n");
    if (text)
        buffer_add_text(text, screen_text(screen));
    screen_close(screen);
    return reached;
}

static bool put_in_readme(const char *path, const char *frame, struct error *error)
{
    struct buffer old = {0};
    struct buffer fresh = {0};
    bool done = file_read(path, README_MAX_BYTES, &old, error);
    const char *start = strstr(buffer_text(&old), FRAME_OPENS);
    const char *end = start ? strstr(start + 1, "\n```\n") : NULL;
    if (done && end) {
        buffer_printf(&fresh, "%.*s" FRAME_OPENS "%s%s", (int)(start - old.data), old.data, frame,
                      end + 1);
        done = file_save(path, fresh.data, fresh.size, error);
    } else if (done) {
        done = error_at(error, path, 0, "has no text block for the frame");
    }
    buffer_free(&old);
    buffer_free(&fresh);
    return done;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: screenshot SOURCE_FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    /* No settings are read from such a home, and nothing is kept there. */
    setenv("HOME", "/dev/null", 1);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_DATA_HOME");
    unsetenv("NO_COLOR");

    struct buffer svg = {0};
    struct buffer frame = {0};
    struct error error = {"the race did not reach \"" MOMENT "\""};
    buffer_printf(
        &svg,
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' shape-rendering='crispEdges' "
        "font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='13'>\n",
        2 * PANE_WIDTH + GAP, PANE_HEIGHT);
    bool done = add_pane("ascii", "2", 0, &svg, &frame) &&
                add_pane("blocks", "3", PANE_WIDTH + GAP, &svg, NULL);
    buffer_add_text(&svg, "</svg>\n");
    done = done &&
           file_save(paths_join(argv[1], "man/picture.svg").text, svg.data, svg.size, &error) &&
           put_in_readme(paths_join(argv[1], "README.md").text, frame.data, &error);
    if (!done)
        fprintf(stderr, "screenshot: %s\n", error.text);
    buffer_free(&svg);
    buffer_free(&frame);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
