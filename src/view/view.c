#include "driftty/view/view.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/view/backdrop.h"
#include "driftty/view/board.h"
#include "driftty/view/chase.h"
#include "driftty/view/effects.h"
#include "driftty/view/fleet.h"
#include "driftty/view/gauge.h"
#include "driftty/view/ink.h"
#include "driftty/view/notices.h"
#include "driftty/view/panels.h"
#include "driftty/view/pointers.h"
#include "driftty/view/props.h"
#include "driftty/view/radar.h"
#include "driftty/view/readout.h"
#include "driftty/view/stroke.h"

/* All that a reset forgets. */
struct observed {
    bool any;
    int tick;
    vec2 paces[WORLD_CARS];
    struct effects effects;
    struct notices notices;
};

struct view {
    struct backdrop *backdrop;
    struct radar radar;
    struct observed observed;
    struct panels panels; /* of the last frame */
    struct chase chases[VIEW_PANES];
};

struct view *view_new(const struct track *track, uint64_t seed)
{
    struct view *view = MEMORY_NEW(struct view, 1);
    view->backdrop = backdrop_new(track, seed);
    /* Points can be asked for before the first frame. */
    view->chases[0].camera = camera_centred(track->grid[0].at, 1, 0, 0);
    return view;
}

void view_free(struct view *view)
{
    if (!view)
        return;
    backdrop_free(view->backdrop);
    radar_free(&view->radar);
    free(view);
}

static vec2 pace_of(const struct observed *observed, const struct world *world, int car)
{
    return observed->any ? observed->paces[car] : world->bodies[car].velocity;
}

void view_observe(struct view *view, const struct world *world, const struct events *events)
{
    struct observed *observed = &view->observed;
    const double seconds = int_max(world->tick - observed->tick, 0) * TICK_S;
    for (int car = 0; car < world->car_count; car++)
        observed->paces[car] =
            chase_smooth(pace_of(observed, world, car), world->bodies[car].velocity, seconds);
    observed->any = true;
    observed->tick = world->tick;
    effects_observe(&observed->effects, world, events);
    notices_observe(&observed->notices, world, events);
}

void view_reset(struct view *view)
{
    memset(&view->observed, 0, sizeof view->observed);
    view->radar.beat = -1;
    for (int pane = 0; pane < VIEW_PANES; pane++)
        view->chases[pane].car = NO_CAR;
}

static struct easel aim(struct view *view, const struct grid *grid, const struct view_scene *scene,
                        int pane)
{
    const int car = scene->follow[pane];
    const struct view_options *options = scene->options;
    const bool blocks = options->style == VIEW_STYLE_BLOCKS;
    const struct chase_goal goal = {
        .car = car,
        .at = scene->world->bodies[car].position,
        .pace = pace_of(&view->observed, scene->world, car),
        .top_speed = scene->world->cars[car].model->top,
        .scale = chase_scale(grid->width, grid->height) * 100 /
                 int_clamp(options->zoom, VIEW_MIN_ZOOM, VIEW_MAX_ZOOM),
        .width = grid->width,
        .height = grid->height,
        .fine = blocks,
    };
    chase_follow(&view->chases[pane], &goal);
    return (struct easel){*grid, view->chases[pane].camera, blocks};
}

static void draw_pane(struct view *view, const struct grid *grid, const struct view_scene *scene,
                      int pane)
{
    const struct world *world = scene->world;
    const struct view_options *options = scene->options;
    const struct effects *effects = &view->observed.effects;
    const int detail = int_max((int)options->detail, (int)scene->link_detail);
    const int car = scene->follow[pane];
    const struct easel easel = aim(view, grid, scene, pane);

    backdrop_draw(view->backdrop, grid, &easel.camera, options->style, detail < VIEW_DETAIL_MEDIUM);
    if (detail < VIEW_DETAIL_LOW && easel.blocks)
        fleet_draw_beam(&easel, scene, car);
    if (detail < VIEW_DETAIL_LOW && options->skid_marks)
        effects_draw_skids(effects, &easel, world->tick);
    props_draw_below(&easel, world);
    if (detail < VIEW_DETAIL_LOW)
        effects_draw_particles(effects, &easel, world->tick);
    props_draw_above(&easel, world);
    fleet_draw(&easel, scene, car);
    if (scene->hud) {
        notices_draw(&view->observed.notices, &easel, world, car, pane > 0);
        pointers_draw(&easel, world, car, options->palette);
    }
}

/* Whether the part is there at all; if so, `window` is its blank share of the grid. */
static bool open_panel(const struct grid *grid, struct rect area, struct grid *window)
{
    *window = grid_window(grid, area);
    grid_clear(window, ink_on_panel(INK_DIM));
    return window->height > 0;
}

static void draw_side(const struct grid *grid, const struct panels *panels)
{
    struct grid side;
    if (!open_panel(grid, panels->side, &side))
        return;
    grid_fill(&side, (struct rect){0, 0, 1, side.height}, '|', ink_on_panel(INK_RULE));
    if (panels->panes > 1)
        grid_fill(&side, (struct rect){side.width - 1, 0, 1, side.height}, '|',
                  ink_on_panel(INK_RULE));
}

void view_draw(struct view *view, const struct grid *grid, const struct view_scene *scene)
{
    view->panels = panels_arrange(grid->width, grid->height, scene);
    const struct panels *panels = &view->panels;
    struct grid window;
    draw_side(grid, panels);
    for (int pane = 0; pane < panels->panes; pane++) {
        window = grid_window(grid, panels->world[pane]);
        if (window.height > 0)
            draw_pane(view, &window, scene, pane);
        if (open_panel(grid, panels->status[pane], &window))
            readout_draw(&window, scene, scene->follow[pane]);
        if (open_panel(grid, panels->dash[pane], &window))
            gauge_draw(&window, scene->world, scene->follow[pane], scene->options);
    }
    if (open_panel(grid, panels->map, &window))
        radar_draw(&view->radar, &window, scene);
    if (open_panel(grid, panels->board, &window))
        board_draw(&window, scene);
    if (open_panel(grid, panels->hints, &window))
        readout_draw_hints(&window, scene);
}

static int drawn_pane(const struct view *view, int pane)
{
    return pane < view->panels.panes && view->panels.world[pane].width > 0 &&
                   view->panels.world[pane].height > 0
               ? pane
               : 0;
}

struct rect view_pane(const struct view *view, int pane)
{
    return view->panels.world[drawn_pane(view, pane)];
}

vec2 view_point(const struct view *view, int pane, int x, int y)
{
    pane = drawn_pane(view, pane);
    const struct rect area = view->panels.world[pane];
    return camera_point(&view->chases[pane].camera, x - area.x, y - area.y);
}

bool view_cell(const struct view *view, int pane, vec2 point, struct cell_index *cell)
{
    pane = drawn_pane(view, pane);
    const struct rect area = view->panels.world[pane];
    const struct cell_index at = camera_cell(&view->chases[pane].camera, point);
    *cell = (struct cell_index){area.x + at.x, area.y + at.y};
    return rect_contains(area, cell->x, cell->y);
}

static void copy_onto_open_ground(const struct grid *grid, const struct grid *lines)
{
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            const struct cell *line = grid_at(lines, x, y);
            const struct cell *under = grid_at(grid, x, y);
            const bool text = under->pen.bg == INK_PANEL || under->pen.fg == INK_BLACK;
            if (line->glyph != ' ' && under->glyph == ' ' && !text)
                grid_put(grid, x, y, line->glyph, ink_over(line->pen.fg));
        }
    }
}

void view_overlay(const struct view *view, const struct grid *grid, const struct segment *segments,
                  int count, uint8_t color)
{
    for (int pane = 0; pane < view->panels.panes; pane++) {
        const struct grid window = grid_window(grid, view->panels.world[pane]);
        struct grid lines = {0};
        grid_resize(&lines, window.width, window.height);
        for (int i = 0; i < count; i++)
            stroke_segment(&lines, &view->chases[pane].camera, segments[i], ink_over(color));
        copy_onto_open_ground(&window, &lines);
        grid_free(&lines);
    }
}
