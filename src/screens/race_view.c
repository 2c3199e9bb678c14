#include "driftty/screens/screens.h"

#include <stdlib.h>

#include "driftty/ai/hunters.h"
#include "driftty/base/memory.h"

/* Frames usually wake the loop. This keeps sound and telemetry steady at a low frame rate. */
#define LONGEST_SLEEP_S (1.0 / 30)

enum { MESH_COLOR = 67, PATH_COLOR = 213 };

double race_view_keep_running(struct app *app, const struct live_race *live)
{
    app->stale = app->moving = true;
    app->track_mouse = live->shown->seating.count > 0 && controls_want_pointer(app->controls);
    return live->clock + LONGEST_SLEEP_S;
}

static void draw_mesh(const struct live_race *live, const struct grid *grid)
{
    const struct nav_mesh *mesh = &live->shown->race->hunters->mesh;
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
    const struct race *race = live->shown->race;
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
    scene.world = live->world;
    scene.roster = &live->shown->race->roster;
    scene.options = scene.options ? scene.options : &options;
    scene.link_detail = app_link_detail(app);
    scene.follow[0] = live_race_followed_car(live);
    scene.follow[1] = live->shown->seating.cars[1];
    scene.split = live->shown->seating.count > 1;
    scene.fps = app->fps;
    scene.shared = live->shown != &live->session;
    scene.own_car = race_session_own_car(live->shown);
    const struct seating *seating = &live->shown->seating;
    struct key_help_text boost_keys[MAX_SEATS];
    for (int seat = 0; seat < seating->count; seat++) {
        const struct key_help help = race_view_key_help(app, &scene.world->rules, seating, seat);
        scene.looks_behind[seat] = controls_looks_behind(app->controls, seat);
        boost_keys[seat] = key_help_key(&help, ACTION_BOOST);
        if (scene.follow[seat] == seating->cars[seat])
            scene.boost_keys[seat] = boost_keys[seat].text;
    }
    view_draw(live->view, grid, &scene);
    if (live->overlay && live->shown->race->hunters) {
        draw_mesh(live, grid);
        draw_paths(live, grid);
    }
}

struct key_help race_view_key_help(const struct app *app, const struct rules *rules,
                                   const struct seating *seating, int seat)
{
    return (struct key_help){
        .bindings = &app->config.settings.input.bindings,
        .steering = controls_steering(app->controls, seat),
        .seat = seat,
        .seats = seating->count,
        .car = rules->models[seating->cars[seat]],
        .arena = modes[rules->mode].in_arena,
        .trial = modes[rules->mode].has_ghost,
        .items = rules->items,
        .no_other_cars = rules->cars == 1 && !modes[rules->mode].has_hunters,
        .pad = app->pads[seat].connected,
    };
}
