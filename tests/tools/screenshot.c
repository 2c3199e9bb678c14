/* Takes the documents' pictures from real races. One moment on an emulated terminal goes as text
 * into README.md, and in both styles into man/picture.svg. The best moment of a race in the chase
 * view goes into man/chase.svg, and the seconds around it into the animated man/race.svg. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/color.h"
#include "driftty/draw/raster.h"
#include "driftty/os/file.h"
#include "driftty/os/paths.h"
#include "support/screen.h"
#include "support/view_rig.h"

#define MOMENT "TIME  7.4"
#define FRAME_OPENS "```text\n"
#define CHASE_TRACK "viaduct"
#define CHASE_STEP_S 0.05

enum { COLUMNS = 80, ROWS = 24, CELL_WIDTH = 8, CELL_HEIGHT = 16, GAP_COLUMNS = 2 };
enum { CHASE_COLUMNS = 150, CHASE_ROWS = 40, CHASE_STEPS = 1500 };
enum { README_MAX_BYTES = 1 << 20, SVG_MAX_BYTES = 1000 * 1000 };
enum { ANIMATION_FRAMES = 40, ANIMATION_FPS = 12 };

static unsigned rgb_of(int index)
{
    const struct rgb rgb = color_rgb(index);
    return (unsigned)(rgb.r << 16 | rgb.g << 8 | rgb.b);
}

/* Whether a block's glyph covers that sample of its cell. No other character does. */
static bool covers(uint32_t glyph, int x, int y)
{
    /* A bit for each of the upper left, upper right, lower left and lower right. */
    static const uint8_t quadrants[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    if (glyph >= U'▁' && glyph <= U'█')
        return y >= (int)(U'█' - glyph);
    if (glyph >= U'▉' && glyph <= U'▏')
        return 2 * x < (int)(U'▐' - glyph);
    if (glyph >= U'▖' && glyph <= U'▟')
        return quadrants[glyph - U'▖'] >> (x / 2 + y / 4 * 2) & 1;
    return (glyph == U'▀' && y < 4) || (glyph == U'▐' && x >= 2) || (glyph == U'▔' && y == 0);
}

static int sample_color(const struct grid *grid, int x, int y)
{
    const struct cell *cell = grid_at(grid, x / RASTER_CELL_WIDTH, y / RASTER_CELL_HEIGHT);
    return covers(cell->glyph, x % RASTER_CELL_WIDTH, y % RASTER_CELL_HEIGHT) ? cell->pen.fg
                                                                              : cell->pen.bg;
}

/* Where the run of one colour that starts there ends; -1 if none starts there. */
static int run_end(const struct grid *grid, int x, int y, int color)
{
    if (y < 0 || y >= grid->height * RASTER_CELL_HEIGHT || sample_color(grid, x, y) != color ||
        (x > 0 && sample_color(grid, x - 1, y) == color))
        return -1;
    while (x < grid->width * RASTER_CELL_WIDTH && sample_color(grid, x, y) == color)
        x++;
    return x;
}

/* One path for each colour, and one rectangle for each stack of equal runs, keep the file small. */
static void add_ground(const struct grid *grid, struct buffer *svg)
{
    struct buffer paths[256] = {{0}};
    for (int y = 0; y < grid->height * RASTER_CELL_HEIGHT; y++) {
        for (int x = 0, end = 0; x < grid->width * RASTER_CELL_WIDTH; x = end) {
            const int color = sample_color(grid, x, y);
            end = run_end(grid, x, y, color);
            if (run_end(grid, x, y - 1, color) == end)
                continue;
            int height = 1;
            while (run_end(grid, x, y + height, color) == end)
                height++;
            buffer_printf(&paths[color], "M%d %dh%dv%dH%d", x, y, end - x, height, x);
        }
    }
    for (int color = 0; color < 256; color++) {
        if (paths[color].size)
            buffer_printf(svg, "<path transform='scale(%d)' fill='#%06x' d='%s'/>\n",
                          CELL_WIDTH / RASTER_CELL_WIDTH, rgb_of(color), paths[color].data);
        buffer_free(&paths[color]);
    }
}

static void add_glyphs(const struct grid *grid, struct buffer *svg)
{
    for (int y = 0; y < grid->height; y++) {
        buffer_printf(svg, "<text y='%d'>", y * CELL_HEIGHT + 12);
        for (int x = 0; x < grid->width; x++) {
            const struct cell *cell = grid_at(grid, x, y);
            if (cell->glyph > ' ' && (cell->glyph < U'▀' || cell->glyph > U'▟'))
                buffer_printf(svg, "<tspan x='%d' fill='#%06x'>&#%u;</tspan>", x * CELL_WIDTH,
                              rgb_of(cell->pen.fg), (unsigned)cell->glyph);
        }
        buffer_add_text(svg, "</text>\n");
    }
}

static struct buffer begin_svg(const struct grid *grid)
{
    struct buffer svg = {0};
    buffer_printf(
        &svg,
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' shape-rendering='crispEdges' "
        "font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='13'>\n",
        grid->width * CELL_WIDTH, grid->height * CELL_HEIGHT);
    return svg;
}

/* It frees `svg`. */
static bool end_svg(struct buffer *svg, const char *path, struct error *error)
{
    buffer_add_text(svg, "</svg>\n");
    const bool done = svg->size < SVG_MAX_BYTES
                          ? file_save(path, svg->data, svg->size, error)
                          : error_at(error, path, 0, "%zu bytes are too many", svg->size);
    buffer_free(svg);
    return done;
}

static bool save_svg(const struct grid *grid, const char *path, struct error *error)
{
    struct buffer svg = begin_svg(grid);
    add_ground(grid, &svg);
    add_glyphs(grid, &svg);
    return end_svg(&svg, path, error);
}

static bool add_pane(const char *style, const char *seed, int left, const struct grid *grid,
                     struct buffer *text)
{
    struct screen *screen = SCREEN_START((struct screen_options){0}, TEST_PROGRAM, "play", "--seed",
                                         seed, "--style", style, "--autopilot", "--difficulty",
                                         "expert", "--car", "drifter", "--audio", "off");
    const bool reached = screen_wait_for(screen, MOMENT, SCREEN_TIMEOUT_S);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const struct emulator_cell cell = emulator_cell(&screen->emulator, x, y);
            grid_put(grid, left + x, y, cell.glyph,
                     (struct pen){(uint8_t)int_max(cell.fg, 0), (uint8_t)int_max(cell.bg, 0), 0});
        }
    }
    if (text)
        buffer_add_text(text, screen_text(screen));
    screen_close(screen);
    return reached;
}

static struct view_rig *start_chase(int columns, int rows)
{
    struct rules rules = {.seed = 1, .cars = 8};
    rules_set_car(&rules, CAR_DRIFTER);
    struct view_rig *rig = view_rig_new(CHASE_TRACK, rules);
    rig->options.kind = VIEW_CHASE;
    rig->options.style = VIEW_STYLE_BLOCKS;
    grid_resize(&rig->grid, columns, rows);
    return rig;
}

/* A good picture has the player in a deep slide, rivals close ahead but not in the way, and the
 * road climbing out of a dip beyond them. */
static double appeal(const struct world *world)
{
    const struct body *own = &world->bodies[0];
    double company = 0;
    for (int car = 1; car < world->car_count; car++) {
        const vec2 offset = vec_sub(world->bodies[car].position, own->position);
        const double ahead = vec_dot(offset, vec_unit(own->velocity));
        if (vec_length(offset) < 6)
            return 0;
        if (ahead > 0 && vec_length(offset) < ahead / 2 + 12)
            company += 1;
    }
    const struct track *track = world->track;
    const double distance = world->progress[0].distance;
    const struct gate *near = &track->gates[track_spot_at(track, distance + 45).gate];
    const struct gate *far = &track->gates[track_spot_at(track, distance + 140).gate];
    const double climb = real_max(far->height + 2 * world_height(world, 0) - 3 * near->height, 0);
    const double in_sight =
        vec_dot(vec_unit(vec_sub(far->centre, own->position)), vec_unit(own->velocity));
    return in_sight < 0.85 ? 0 : fabs(car_slide(&world->cars[0], own)) * sqrt(company * climb);
}

/* In seconds from the start of the countdown. */
static double best_moment(void)
{
    struct view_rig *rig = start_chase(COLUMNS, ROWS);
    int best = 0;
    double most = 0;
    for (int step = 1; step <= CHASE_STEPS; step++) {
        view_rig_run(rig, CHASE_STEP_S);
        if (appeal(rig->world) > most) {
            most = appeal(rig->world);
            best = step;
        }
    }
    view_rig_free(rig);
    return best * CHASE_STEP_S;
}

/* All but the line of keys. */
static struct grid draw_chase(struct view_rig *rig)
{
    view_rig_draw(rig);
    return grid_window(&rig->grid, (struct rect){0, 0, rig->grid.width, rig->grid.height - 1});
}

static bool save_chase(double moment, const char *path, struct error *error)
{
    struct view_rig *rig = start_chase(CHASE_COLUMNS, CHASE_ROWS);
    view_rig_run(rig, moment);
    const struct grid picture = draw_chase(rig);
    const bool done = save_svg(&picture, path, error);
    view_rig_free(rig);
    return done;
}

/* The first frame always lies under the others, so a viewer that does not animate shows that. */
static bool save_animation(double moment, const char *path, struct error *error)
{
    const double length = (double)ANIMATION_FRAMES / ANIMATION_FPS;
    struct view_rig *rig = start_chase(COLUMNS, ROWS);
    view_rig_run(rig, real_max(moment - length / 2, 0));
    struct grid picture = draw_chase(rig);
    struct buffer svg = begin_svg(&picture);
    for (int frame = 0; frame < ANIMATION_FRAMES; frame++) {
        if (frame == 0)
            buffer_add_text(&svg, "<g>\n");
        else
            buffer_printf(&svg,
                          "<g display='none'><animate attributeName='display' calcMode='discrete' "
                          "values='none;inline;none' keyTimes='0;%.4f;%.4f' dur='%.3fs' "
                          "repeatCount='indefinite'/>\n",
                          (double)frame / ANIMATION_FRAMES, (frame + 1.0) / ANIMATION_FRAMES,
                          length);
        add_ground(&picture, &svg);
        add_glyphs(&picture, &svg);
        buffer_add_text(&svg, "</g>\n");
        view_rig_run(rig, 1.0 / ANIMATION_FPS);
        picture = draw_chase(rig);
    }
    view_rig_free(rig);
    return end_svg(&svg, path, error);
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

    struct grid styles = {0};
    grid_resize(&styles, 2 * COLUMNS + GAP_COLUMNS, ROWS);
    struct buffer frame = {0};
    struct error error = {"the race did not reach \"" MOMENT "\""};
    const double moment = best_moment();
    const bool done = save_chase(moment, paths_join(argv[1], "man/chase.svg").text, &error) &&
                      save_animation(moment, paths_join(argv[1], "man/race.svg").text, &error) &&
                      add_pane("ascii", "2", 0, &styles, &frame) &&
                      add_pane("blocks", "3", COLUMNS + GAP_COLUMNS, &styles, NULL) &&
                      save_svg(&styles, paths_join(argv[1], "man/picture.svg").text, &error) &&
                      put_in_readme(paths_join(argv[1], "README.md").text, frame.data, &error);
    if (!done)
        fprintf(stderr, "screenshot: %s\n", error.text);
    grid_free(&styles);
    buffer_free(&frame);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
