#include "driftty/screens/race_view.h"

#include <stdlib.h>

#include "driftty/ai/hunters.h"
#include "driftty/app/preferences.h"
#include "driftty/base/memory.h"

/* Frames usually wake the loop. This keeps sound and telemetry steady at a low frame rate. */
#define LONGEST_SLEEP_S (1.0 / 30)

enum { MESH_COLOR = 67, PATH_COLOR = 213 };

struct live_race_io race_view_io(const struct app *app)
{
    return (struct live_race_io){&app->config.settings, app->controls, app->audio};
}

double race_view_keep_running(struct app *app, const struct live_race *live)
{
    app->stale = true;
    app->track_mouse = live->session.seating.count > 0 && controls_want_pointer(app->controls);
    return live->clock + LONGEST_SLEEP_S;
}

static enum action handle_action(struct app *app, struct live_race *live, enum action action)
{
    if (action == ACTION_CAMERA)
        live->camera = (live->camera + 1) % live->session.race->world.car_count;
    else if (action == ACTION_OVERLAY)
        live->overlay = !live->overlay;
    else if (!preferences_act(app, action))
        return action;
    return ACTION_NONE;
}

enum action race_view_key(struct app *app, struct live_race *live, const struct key_event *event)
{
    if (event->kind == KEY_KIND_MOUSE) {
        live->pointer_seen = true;
        live->pointer = (struct cell_index){event->x, event->y};
    }
    return handle_action(app, live, controls_key(app->controls, event, app->now));
}

enum action race_view_pad(struct app *app, struct live_race *live, int index)
{
    return handle_action(app, live,
                         controls_pad(app->controls, index, &app->pads[index], app->now));
}

static void draw_mesh(const struct live_race *live, const struct grid *grid)
{
    const struct nav_mesh *mesh = &live->session.race->hunters->mesh;
    struct segment *links = NULL;
    int count = 0;
    for (int i = 0; i < mesh->triangle_count; i++)
        for (int side = 0; side < 3; side++)
            if (mesh->triangles[i].across[side] > 3 * i + side)
                *LIST_PUSH(links, count) = nav_mesh_side(mesh, i, side);
    view_overlay(live->view, grid, links, count, MESH_COLOR);
    free(links);
}

static void draw_paths(const struct live_race *live, const struct grid *grid)
{
    const struct race *race = live->session.race;
    for (int car = race->plan.rules.players; car < race->world.car_count; car++) {
        const struct nav_path *path = &race->hunters->path_drivers[car].path;
        struct segment segments[NAV_PATH_POINTS];
        for (int i = 1; i < path->count; i++)
            segments[i - 1] = (struct segment){path->points[i - 1], path->points[i]};
        if (world_has(&race->world, car) && path->count > 1)
            view_overlay(live->view, grid, segments, path->count - 1, PATH_COLOR);
    }
}

void race_view_draw(const struct app *app, struct live_race *live, const struct grid *grid,
                    struct view_scene scene)
{
    const struct view_options options = app_view_options(app);
    scene.world = &live->session.race->world;
    scene.roster = &live->session.race->roster;
    scene.options = &options;
    scene.link_detail = app_link_detail(app);
    scene.follow[0] = live_race_followed_car(live);
    scene.follow[1] = live->session.seating.cars[1];
    scene.split = live->session.seating.count > 1;
    scene.fps = app->fps;
    view_draw(live->view, grid, &scene);
    if (live->overlay && live->session.race->hunters) {
        draw_mesh(live, grid);
        draw_paths(live, grid);
    }
}
