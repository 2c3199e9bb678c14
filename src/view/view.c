#include "driftty/view/view.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/chase/chase.h"
#include "driftty/draw/colors.h"
#include "driftty/hud/hud.h"
#include "view/layers.h"

/* All that a reset forgets. */
struct observed {
    bool any;
    int tick;
    vec2 velocities[WORLD_CARS];
    struct chase_follow chase_follows[WORLD_CARS];
    struct effects effects;
    struct notices notices;
    struct gaps gaps;
};

struct view {
    const struct track *track;
    struct track_layer *track_layer;
    struct raster raster;
    struct chase *chase;
    struct minimap_pane minimap_pane;
    struct observed observed;

    /* Of the last frame. */
    enum view_kind kind;
    struct panels panels;
    struct bend_arrow bend_arrows[VIEW_PANES];
    struct follow_camera follow_cameras[VIEW_PANES];
    struct chase_camera chase_cameras[VIEW_PANES];
    /* The mouse and the sound go by these, so that a look behind does not swap left and right. */
    struct chase_camera forward_cameras[VIEW_PANES];
};

struct view *view_new(const struct track *track, uint64_t seed)
{
    struct view *view = MEMORY_NEW(struct view, 1);
    view->track = track;
    view->track_layer = track_layer_new(track, seed);
    view->chase = chase_new(track, seed);
    /* Points can be asked for before the first frame. */
    view->follow_cameras[0].camera = camera_centred(track->grid[0].at, 1, 0, 0);
    return view;
}

void view_free(struct view *view)
{
    if (!view)
        return;
    track_layer_free(view->track_layer);
    raster_free(&view->raster);
    chase_free(view->chase);
    minimap_pane_free(&view->minimap_pane);
    free(view);
}

static vec2 smoothed_velocity(const struct observed *observed, const struct world *world, int car)
{
    return observed->any ? observed->velocities[car] : world->bodies[car].velocity;
}

void view_observe(struct view *view, const struct world *world, const struct events *events)
{
    struct observed *observed = &view->observed;
    const double seconds = int_max(world->tick - observed->tick, 0) * TICK_S;
    for (int car = 0; car < world->car_count; car++) {
        observed->velocities[car] = follow_camera_smooth(smoothed_velocity(observed, world, car),
                                                         world->bodies[car].velocity, seconds);
        chase_follow_update(&observed->chase_follows[car], world, car, seconds);
    }
    observed->any = true;
    observed->tick = world->tick;
    effects_observe(&observed->effects, world, events);
    notices_observe(&observed->notices, world, events);
    gaps_observe(&observed->gaps, world);
}

void view_reset(struct view *view)
{
    view->observed = (struct observed){0};
    view->minimap_pane.refresh = -1;
    for (int pane = 0; pane < VIEW_PANES; pane++)
        view->follow_cameras[pane].car = NO_CAR;
}

static double zoom_of(const struct view_options *options)
{
    return int_clamp(options->zoom, VIEW_MIN_ZOOM, VIEW_MAX_ZOOM) / 100.0;
}

static enum view_detail detail_of(const struct view_scene *scene)
{
    return (enum view_detail)int_max((int)scene->options->detail, (int)scene->link_detail);
}

static void draw_overhead(struct view *view, const struct grid *grid,
                          const struct view_scene *scene, int pane)
{
    const struct world *world = scene->world;
    const struct view_options *options = scene->options;
    const struct effects *effects = &view->observed.effects;
    const enum view_detail detail = detail_of(scene);
    const int car = scene->follow[pane];
    const enum raster_glyphs glyphs = view_glyphs(*options);
    const bool blocks = glyphs != RASTER_ASCII;
    const struct follow_camera_goal goal = {
        .car = car,
        .at = world->bodies[car].position,
        .velocity = smoothed_velocity(&view->observed, world, car),
        .top_speed = world->cars[car].model->top,
        .scale = follow_camera_scale(grid->width, grid->height, blocks) / zoom_of(options),
        .width = grid->width,
        .height = grid->height,
        .half_rows = blocks,
    };
    follow_camera_update(&view->follow_cameras[pane], &goal);
    const struct camera *camera = &view->follow_cameras[pane].camera;

    track_layer_draw(view->track_layer, grid, camera, glyphs, detail < VIEW_DETAIL_MEDIUM);
    const struct viewport viewport = viewport_begin(grid, camera, glyphs, &view->raster);
    if (detail < VIEW_DETAIL_LOW && options->skid_marks)
        effects_draw_skids(effects, &viewport, world->tick);
    object_layer_draw_below(&viewport, world);
    if (detail < VIEW_DETAIL_LOW)
        effects_draw_particles(effects, &viewport, world->tick);
    object_layer_draw_above(&viewport, world);
    car_layer_draw(&viewport, scene, car);
    viewport_end(&viewport);
    if (scene->hud) {
        car_layer_draw_labels(&viewport, scene, car);
        edge_arrows_draw(&viewport, scene, car);
    }
}

static void draw_chase(struct view *view, const struct grid *grid, const struct view_scene *scene,
                       int pane)
{
    const struct world *world = scene->world;
    const int car = scene->follow[pane];
    struct chase_follow follow = view->observed.chase_follows[car];
    if (!follow.started)
        chase_follow_update(&follow, world, car, 0);
    const double zoom = zoom_of(scene->options);
    view->chase_cameras[pane] = view->forward_cameras[pane] =
        scene->trackside
            ? trackside_camera(world, car, grid->width, grid->height)
            : chase_follow_camera(&follow, world, car, zoom, grid->width, grid->height);
    if (scene->looks_behind[pane]) {
        follow.heading += TRIG_PI;
        view->chase_cameras[pane] =
            chase_follow_camera(&follow, world, car, zoom, grid->width, grid->height);
    }
    chase_draw(view->chase, grid,
               &(struct chase_pane){scene, &view->observed.effects, view->chase_cameras[pane], car,
                                    detail_of(scene), pane});
}

/* Whether the part is there at all; if so, `window` is its blank part of the grid. */
static bool open_panel(const struct grid *grid, struct rect area, struct grid *window)
{
    *window = grid_window(grid, area);
    grid_clear(window, pen_on_panel(COLOR_DIM));
    return window->height > 0;
}

void view_draw(struct view *view, const struct grid *grid, const struct view_scene *scene)
{
    view->kind = scene->options->kind;
    view->observed.effects.followed = scene->follow[0];
    view->panels = panels_arrange(grid->width, grid->height, scene);
    const struct panels *panels = &view->panels;
    struct grid window;
    const bool drift_listed =
        panels->leaderboard.height > 0 && leaderboard_shows_drift(scene, panels->leaderboard.width);
    if (open_panel(grid, panels->side, &window))
        for (int pane = 0; pane < panels->panes; pane++)
            grid_fill(&window, (struct rect){pane * (window.width - 1), 0, 1, window.height}, '|',
                      pen_on_panel(COLOR_RULE));
    for (int pane = 0; pane < panels->panes; pane++) {
        window = grid_window(grid, panels->world[pane]);
        if (window.height > 0)
            (view->kind == VIEW_CHASE ? draw_chase : draw_overhead)(view, &window, scene, pane);
        if (scene->hud && scene->options->bend_arrow) {
            struct bend_arrow *arrow = &view->bend_arrows[pane];
            bend_arrow_update(arrow, scene->world, scene->follow[pane]);
            bend_arrow_draw(arrow, &window, scene->options->style, scene->bend_prompts[pane]);
        }
        if (scene->hud)
            notices_draw(&view->observed.notices, &window, scene, pane);
        if (scene->hud && scene->options->corner_grades)
            notices_draw_grade(&view->observed.notices, &window, scene->world, scene->follow[pane]);
        if (open_panel(grid, panels->status[pane], &window))
            status_line_draw(&window, scene, scene->follow[pane], scene->split || !drift_listed);
        if (open_panel(grid, panels->boost[pane], &window))
            boost_gauge_draw(&window, scene, pane);
        if (open_panel(grid, panels->speedometer[pane], &window))
            speedometer_draw(&window, scene->world, scene->follow[pane], scene->options);
    }
    if (open_panel(grid, panels->map, &window))
        minimap_pane_draw(&view->minimap_pane, &window, scene);
    if (open_panel(grid, panels->leaderboard, &window))
        leaderboard_draw(&window, scene, &view->observed.gaps);
    if (open_panel(grid, panels->hints, &window))
        status_line_draw_hints(&window, scene);
}

static int drawn_pane(const struct view *view, int pane)
{
    const struct rect *areas = view->panels.world;
    return pane < view->panels.panes && areas[pane].width > 0 && areas[pane].height > 0 ? pane : 0;
}

struct rect view_pane(const struct view *view, int pane)
{
    return view->panels.world[drawn_pane(view, pane)];
}

double view_turned(const struct view *view, int pane)
{
    const double heading = view->forward_cameras[drawn_pane(view, pane)].heading;
    return view->kind == VIEW_CHASE ? heading + TRIG_PI / 2 : 0;
}

vec2 view_point(const struct view *view, int pane, int x, int y)
{
    pane = drawn_pane(view, pane);
    const struct rect area = view->panels.world[pane];
    if (view->kind == VIEW_CHASE)
        return chase_camera_ground(&view->forward_cameras[pane], x - area.x, y - area.y);
    return camera_point(&view->follow_cameras[pane].camera, x - area.x, y - area.y);
}

bool view_cell(const struct view *view, int pane, vec2 point, struct cell_index *cell)
{
    pane = drawn_pane(view, pane);
    const struct rect area = view->panels.world[pane];
    struct cell_index at = {-1, -1};
    vec2 projected;
    if (view->kind == VIEW_OVERHEAD)
        at = camera_cell(&view->follow_cameras[pane].camera, point);
    else if (chase_camera_project(&view->chase_cameras[pane], point,
                                  ground_height(&view->track->ground, point), &projected))
        at = (struct cell_index){int_floor(projected.x), int_floor(projected.y)};
    *cell = (struct cell_index){area.x + at.x, area.y + at.y};
    return rect_contains(area, cell->x, cell->y);
}

static void stroke_in_pane(const struct view *view, int pane, const struct grid *lines,
                           struct segment segment, struct pen pen)
{
    /* Its metres are columns, and half rows. */
    const struct camera cells = {.scale = 1, .area = {0, 0, lines->width, lines->height}};
    if (view->kind == VIEW_OVERHEAD)
        stroke_segment(lines, &view->follow_cameras[pane].camera, segment, STROKE_SLOPING, pen);
    else if (chase_camera_project_line(&view->chase_cameras[pane], &segment))
        stroke_segment(lines, &cells,
                       (struct segment){{segment.a.x, segment.a.y * CAMERA_ASPECT},
                                        {segment.b.x, segment.b.y * CAMERA_ASPECT}},
                       STROKE_SLOPING, pen);
}

static void copy_onto_open_ground(const struct grid *grid, const struct grid *lines)
{
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            const struct cell *line = grid_at(lines, x, y);
            const struct cell *under = grid_at(grid, x, y);
            const bool text = under->pen.bg == COLOR_PANEL || under->pen.fg == COLOR_BLACK;
            if (line->glyph != ' ' && under->glyph == ' ' && !text)
                grid_put(grid, x, y, line->glyph, pen_over(line->pen.fg));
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
            stroke_in_pane(view, pane, &lines, segments[i], pen_over(color));
        copy_onto_open_ground(&window, &lines);
        grid_free(&lines);
    }
}
