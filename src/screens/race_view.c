#include "driftty/screens/race_view.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/ai/hunters.h"
#include "driftty/base/hash.h"
#include "driftty/base/memory.h"
#include "driftty/base/text.h"

/* Frames usually wake the loop. This keeps sound and telemetry steady at a low frame rate. */
#define LONGEST_SLEEP_S (1.0 / 30)

enum { MESH_COLOR = 67, PATH_COLOR = 213 };
enum { CARD_ROWS = 5, CARD_MIN_HEIGHT = 22, STUCK_TICKS = TICKS_PER_SECOND };

struct live_race_io race_view_io(const struct app *app)
{
    return (struct live_race_io){&app->config.settings, app->controls, app->audio};
}

/* The card has the driving keys, down to the handbrake or the boost. */
static int card_rows(const struct key_help *help, struct key_help_row rows[KEY_HELP_MAX_ROWS])
{
    return int_min(key_help_rows(help, rows), CARD_ROWS + key_help_has_boost(help));
}

static uint64_t card_digest(const struct key_help *help)
{
    struct key_help_row rows[KEY_HELP_MAX_ROWS];
    const int count = card_rows(help, rows);
    uint64_t digest = HASH_START;
    for (int i = 0; i < count; i++) {
        hash_bytes(&digest, rows[i].keys.text, strlen(rows[i].keys.text) + 1);
        hash_bytes(&digest, rows[i].meaning, strlen(rows[i].meaning) + 1);
    }
    return digest;
}

/* Whoever has driven past a countdown needs the card again only when it says something new. */
static void note_known_keys(struct app *app, const struct race_session *session)
{
    const struct race *race = session->race;
    for (int seat = 0; seat < session->seating.count; seat++) {
        const struct key_help help =
            race_view_key_help(app, &race->plan.rules, &session->seating, seat);
        if (race->world.tick >= COUNTDOWN_TICKS && !race->autopilot[session->seating.cars[seat]])
            app->known_keys[seat] = card_digest(&help);
    }
}

double race_view_keep_running(struct app *app, const struct live_race *live)
{
    note_known_keys(app, live->shown);
    app->stale = app->moving = true;
    app->track_mouse = live->shown->seating.count > 0 && controls_want_pointer(app->controls);
    return live->clock + LONGEST_SLEEP_S;
}

void race_view_write_telemetry(const struct app *app, const struct world *world, int car,
                               bool paused)
{
    if (app->options.telemetry)
        telemetry_write(app->options.telemetry, world, car, paused,
                        steering_names[controls_steering(app->controls, 0)]);
}

static enum action handle_action(struct app *app, struct live_race *live, enum action action)
{
    if (action == ACTION_CAMERA)
        live->camera = (live->camera + 1) % live->shown->race->world.car_count;
    else if (action == ACTION_OVERLAY)
        live->overlay = !live->overlay;
    else if (!app_global_action(app, action))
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
        .items = rules->items,
        .pad = app->pads[seat].connected,
    };
}

struct key_help_text race_view_hints(const struct app *app, const struct live_race *live, int width)
{
    const struct rules *rules = &live->shown->race->plan.rules;
    const struct seating *seating = &live->shown->seating;
    const struct key_help first = race_view_key_help(app, rules, seating, 0);
    if (seating->count == 1)
        return key_help_line(&first, width - 2);
    const struct key_help second = race_view_key_help(app, rules, seating, 1);
    struct key_help_text both;
    snprintf(both.text, sizeof both.text, "%.70s  |  %.70s",
             key_help_line(&first, width / 2 - 3).text, key_help_line(&second, width / 2 - 3).text);
    return both;
}

static void draw_card(const struct key_help *help, const struct canvas *canvas, struct rect pane)
{
    struct key_help_row rows[KEY_HELP_MAX_ROWS];
    const int count = card_rows(help, rows);
    int keys = 0;
    int meanings = 0;
    for (int i = 0; i < count; i++) {
        keys = int_max(keys, text_width(rows[i].keys.text));
        meanings = int_max(meanings, text_width(rows[i].meaning));
    }
    const int margin = keys + meanings + 4 <= pane.width;
    const int width = int_min(keys + meanings + 1 + 3 * margin, pane.width);
    const struct rect card = {pane.x + (pane.width - width) / 2, pane.y + pane.height - count,
                              width, count};
    const struct grid grid = grid_window(&canvas->grid, card);
    grid_clear(&grid, pens[ROLE_TEXT]);
    for (int i = 0; i < count; i++) {
        grid_text_right(&grid, margin + keys, i, pens[ROLE_ACCENT], rows[i].keys.text);
        grid_text(&grid, keys + 1 + 2 * margin, i, pens[ROLE_TEXT], rows[i].meaning);
    }
}

static void draw_prompt(const struct key_help *help, const struct canvas *canvas, struct rect pane,
                        enum action action, const char *purpose)
{
    const struct key_help_text key = key_help_key(help, action);
    char text[sizeof key.text + 64];
    snprintf(text, sizeof text, " Press %s %s ", key.text, purpose);
    const struct grid grid = grid_window(&canvas->grid, pane);
    if (key.text[0])
        grid_text_centred(&grid, pane.height - 3, pens[ROLE_SELECTED], text);
}

void race_view_draw_prompts(const struct app *app, const struct live_race *live,
                            const struct canvas *canvas)
{
    const struct race *race = live->shown->race;
    const struct seating *seating = &live->shown->seating;
    for (int seat = 0; seat < seating->count; seat++) {
        const int car = seating->cars[seat];
        const struct key_help help = race_view_key_help(app, &race->plan.rules, seating, seat);
        struct rect pane = view_pane(live->view, seat);
        if (app->config.settings.view.kind == VIEW_CHASE) /* the car is in the rest */
            pane.height = pane.height * 3 / 5;
        if (race->autopilot[car] || race->world.progress[car].car_state != CAR_RACING)
            continue;
        if (race->world.tick < COUNTDOWN_TICKS && canvas->grid.height >= CARD_MIN_HEIGHT &&
            card_digest(&help) != app->known_keys[seat])
            draw_card(&help, canvas, pane);
        else if (controls_awaits_throttle(app->controls, seat))
            draw_prompt(&help, canvas, pane, ACTION_THROTTLE, "to go");
        else if (!help.arena && (live->stuck_ticks[seat] > STUCK_TICKS ||
                                 laps_wrong_way(&race->world.progress[car])))
            draw_prompt(&help, canvas, pane, ACTION_RESCUE, "for a rescue");
    }
}

void race_view_draw_banner(const struct live_race *live, const struct canvas *canvas,
                           const char *text)
{
    struct rect pane = view_pane(live->view, 0);
    const int width = int_min(text_width(text), pane.width - 2);
    if (width <= 0)
        return;
    const struct pen pen = pens[ROLE_BAR_KEY];
    const int rows = canvas_paragraph(canvas, (struct rect){.width = width}, pen, text);
    const struct rect area = {pane.x + (pane.width - width) / 2, rect_cut_bottom(&pane, rows).y,
                              width, rows};
    grid_fill(&canvas->grid, (struct rect){area.x - 1, area.y, width + 2, rows}, ' ', pen);
    canvas_paragraph(canvas, area, pen, text);
}
