#include "driftty/ui/stage.h"

#include <stdlib.h>

#include "driftty/ai/hunter.h"
#include "driftty/base/memory.h"
#include "driftty/ui/preferences.h"

#define LONGEST_GAP_S 1.0
/* Frames wake the loop as a rule. This keeps sound and telemetry even where they are rare. */
#define LONGEST_SLEEP_S (1.0 / 30)
#define STUCK_MPS 4.0

enum { MESH_COLOR = 67, PATH_COLOR = 213 };

void stage_open(struct app *app, struct stage *stage, const struct track *track,
                const struct race_plan *plan)
{
    *stage = (struct stage){.track = *track, .clock = app->now};
    stage->race = race_new(&stage->track, plan);
    stage->view = view_new(&stage->track, plan->rules.seed);
    if (stage->race->plan.rules.players > 0)
        controls_start(app->controls, &stage->race->world);
}

void stage_close(struct stage *stage)
{
    if (!stage->race)
        return;
    view_free(stage->view);
    race_free(stage->race);
    track_free(&stage->track);
    *stage = (struct stage){0};
}

static bool is_split(const struct stage *stage)
{
    return stage->race->plan.rules.players > 1;
}

static int followed_car(const struct app *app, const struct stage *stage)
{
    const struct race *race = stage->race;
    const enum follow follow = app->config.settings.game.camera;
    if (is_split(stage) || race->plan.rules.mode == MODE_PURSUIT)
        return 0;
    int car = 0;
    if (follow == FOLLOW_LEADER)
        car = race_car_in_place(race, 1);
    else if (follow >= FOLLOW_FIRST_RIVAL)
        car = int_min(race->plan.rules.players + (int)follow - FOLLOW_FIRST_RIVAL,
                      race->world.car_count - 1);
    return (car + stage->camera) % race->world.car_count;
}

bool stage_fell_behind(const struct app *app, const struct stage *stage)
{
    return app->now - stage->clock > LONGEST_GAP_S;
}

static void time_stuck_cars(struct stage *stage)
{
    const struct world *world = &stage->race->world;
    for (int player = 0; player < world->rules.players; player++) {
        const bool stuck = world->tick > COUNTDOWN_TICKS &&
                           world->cars[player].command.throttle > 0 &&
                           world_speed(world, player) < STUCK_MPS;
        stage->stuck_ticks[player] = stuck ? stage->stuck_ticks[player] + 1 : 0;
    }
}

bool stage_step(struct app *app, struct stage *stage, bool live)
{
    if (stage_fell_behind(app, stage))
        stage->clock = app->now;
    if (app->now - stage->clock < TICK_S)
        return false;
    stage->clock += TICK_S;

    struct race *race = stage->race;
    struct command commands[RULES_MAX_PLAYERS] = {{0}};
    const bool driven = live && race->plan.rules.players > 0;
    if (driven) {
        if (stage->pointer_seen)
            controls_point(app->controls,
                           view_point(stage->view, 0, stage->pointer.x, stage->pointer.y));
        controls_step(app->controls, &race->world, commands);
    }
    race_step(race, driven ? commands : NULL);
    time_stuck_cars(stage);
    view_observe(stage->view, &race->world, &race->events);
    if (live)
        audio_follow(app->audio, &race->world, &race->events, followed_car(app, stage),
                     is_split(stage) ? 2 : 1);
    return true;
}

double stage_keep_running(struct app *app, const struct stage *stage)
{
    app->stale = true;
    app->track_mouse = stage->race->plan.rules.players > 0 && controls_want_pointer(app->controls);
    return stage->clock + LONGEST_SLEEP_S;
}

void stage_pause(struct app *app)
{
    controls_release(app->controls);
    audio_quiet(app->audio);
}

void stage_resume(struct app *app, struct stage *stage)
{
    stage->clock = app->now;
}

static enum action act(struct app *app, struct stage *stage, enum action action)
{
    if (action == ACTION_CAMERA)
        stage->camera = (stage->camera + 1) % stage->race->world.car_count;
    else if (action == ACTION_OVERLAY)
        stage->overlay = !stage->overlay;
    else if (!preferences_act(app, action))
        return action;
    return ACTION_NONE;
}

enum action stage_key(struct app *app, struct stage *stage, const struct key_event *event)
{
    if (event->kind == KEY_KIND_MOUSE) {
        stage->pointer_seen = true;
        stage->pointer = (struct cell_index){event->x, event->y};
    }
    return act(app, stage, controls_key(app->controls, event, app->now));
}

enum action stage_pad(struct app *app, struct stage *stage, int index)
{
    return act(app, stage, controls_pad(app->controls, index, &app->pads[index], app->now));
}

static void draw_mesh(const struct stage *stage, const struct grid *grid)
{
    const struct nav_mesh *mesh = &stage->race->hunt->mesh;
    struct segment *links = NULL;
    int count = 0;
    for (int i = 0; i < mesh->triangle_count; i++)
        for (int side = 0; side < 3; side++)
            if (mesh->triangles[i].across[side] > 3 * i + side)
                *LIST_PUSH(links, count) = nav_mesh_side(mesh, i, side);
    view_overlay(stage->view, grid, links, count, MESH_COLOR);
    free(links);
}

static void draw_paths(const struct stage *stage, const struct grid *grid)
{
    const struct race *race = stage->race;
    for (int car = race->plan.rules.players; car < race->world.car_count; car++) {
        const struct nav_path *path = &race->hunt->pilots[car].path;
        struct segment legs[NAV_PATH_POINTS];
        for (int i = 1; i < path->count; i++)
            legs[i - 1] = (struct segment){path->points[i - 1], path->points[i]};
        if (world_has(&race->world, car) && path->count > 1)
            view_overlay(stage->view, grid, legs, path->count - 1, PATH_COLOR);
    }
}

void stage_draw(const struct app *app, struct stage *stage, const struct grid *grid,
                struct view_scene scene)
{
    const struct view_options options = preferences_view(app);
    scene.world = &stage->race->world;
    scene.roster = &stage->race->roster;
    scene.options = &options;
    scene.link_detail = preferences_link_detail(app);
    scene.follow[0] = followed_car(app, stage);
    scene.follow[1] = 1;
    scene.split = is_split(stage);
    scene.fps = app->fps;
    view_draw(stage->view, grid, &scene);
    if (stage->overlay && stage->race->hunt) {
        draw_mesh(stage, grid);
        draw_paths(stage, grid);
    }
}
