#include "chase/layers.h"

#include "driftty/draw/colors.h"

#define BEHIND_RANGE_M 30.0
#define CORNER_BEARING_RAD (120 * TRIG_DEGREE) /* what lies that way shows in a bottom corner */
#define CAR_HEIGHT_M 1.9
#define CAR_EXTENT_M 2.0

enum { LEAST_MARKED_COLUMNS = 5, LEAST_NAMED_COLUMNS = 7, MOST_MOVES = 3 };

/* The cells that a new label must keep off: the cars, and the labels before it. */
struct labels {
    const struct grid *grid;
    const struct chase_pane *pane;
    struct rect taken[2 * WORLD_CARS + SOURCE_HUNTERS];
    int count;
};

/* The cells that a car at that point covers, roughly. False when it is out of sight. */
static bool car_cells(const struct chase_camera *camera, vec2 at, double height, struct rect *cells)
{
    const vec2 forward = trig_direction(camera->heading);
    vec2 middle, top, side, tail = {0, camera->rows};
    if (!chase_camera_project(camera, at, height, &middle) ||
        !chase_camera_project(camera, vec_step(at, forward, CAR_EXTENT_M / 2),
                              height + CAR_HEIGHT_M, &top) ||
        !chase_camera_project(camera, vec_step(at, vec_right(forward), CAR_EXTENT_M), height,
                              &side) ||
        middle.x < 0 || middle.x >= camera->columns || top.y >= camera->rows - 1)
        return false;
    chase_camera_project(camera, vec_step(at, forward, -CAR_EXTENT_M), height, &tail);
    const int half = int_round(side.x - middle.x), y = int_round(top.y);
    *cells = (struct rect){int_floor(middle.x) - half, y, 2 * half + 1, int_floor(tail.y) - y + 1};
    return true;
}

/* Centred on that column, or as near as keeps it in the picture. False if it has no space. */
static bool put(struct labels *labels, int x, int y, struct pen pen, const char *text)
{
    const int width = text_width(text);
    const struct rect area = {int_clamp(x - width / 2, 0, labels->grid->width - width), y, width,
                              1};
    for (const struct rect *other = labels->taken; other < labels->taken + labels->count; other++)
        if (area.x < other->x + other->width && other->x < area.x + width && y >= other->y &&
            y < other->y + other->height)
            return false;
    labels->taken[labels->count++] = area;
    grid_text(labels->grid, area.x, area.y, pen, text);
    return true;
}

/* At a side for what is ahead, and along the bottom for what is behind. One that has no space moves
 * along the edge. A trackside camera has no ahead or behind, so it shows none. */
static void put_at_edge(struct labels *labels, vec2 target, char mark, struct pen pen)
{
    if (labels->pane->scene->trackside)
        return;
    const struct grid *grid = labels->grid;
    const struct chase_camera *camera = &labels->pane->camera;
    const vec2 from = labels->pane->scene->world->bodies[labels->pane->car].position;
    const double bearing = trig_between(trig_direction(camera->heading), vec_sub(target, from));
    const int side = bearing > 0 ? 1 : -1;
    const double down = real_min(fabs(bearing) / CORNER_BEARING_RAD, 1);
    const double across = real_min((TRIG_PI - fabs(bearing)) / (TRIG_PI - CORNER_BEARING_RAD), 1);
    const int x = int_round(grid->width * (1 + side * across) / 2);
    const int y = int_round(real_lerp(real_max(camera->horizon, 0), grid->height - 1, down));
    const bool behind = down == 1;
    const char *text = behind     ? (char[]){'v', mark, 0}
                       : side > 0 ? (char[]){mark, '>', 0}
                                  : (char[]){'<', mark, 0};
    for (int moves = 0; moves <= MOST_MOVES; moves++)
        if (put(labels, behind ? x + 2 * side * moves : x, behind ? y : y - moves, pen, text))
            return;
}

/* A name goes below its car, since above it is the road ahead. */
static void label_car(struct labels *labels, int car)
{
    const struct view_scene *scene = labels->pane->scene;
    const struct world *world = scene->world;
    const struct livery livery = scene_livery(scene, car);
    const vec2 at = world->bodies[car].position;
    const double distance = vec_distance(at, world->bodies[labels->pane->car].position);
    const bool hunter = scene_is_hunter(scene, car);
    const bool remote = scene_is_remote(scene, car);
    const double height = world_height(world, car);
    struct rect cells;
    if (!car_cells(&labels->pane->camera, at, height, &cells)) {
        if (distance < BEHIND_RANGE_M || world->track->gate_count == 0)
            put_at_edge(labels, at, livery.mark, livery_badge(livery));
    } else if (remote || (!hunter && cells.width >= LEAST_MARKED_COLUMNS &&
                          chase_camera_hidden_below(&labels->pane->camera, &world->track->ground,
                                                    at) < height + CAR_HEIGHT_M)) {
        const struct pen pen = remote ? livery_badge(livery) : pen_on_panel(livery.color);
        const int x = cells.x + cells.width / 2, y = cells.y + cells.height;
        if ((!remote && cells.width < LEAST_NAMED_COLUMNS) ||
            !put(labels, x, y, pen, scene->roster->names[car]))
            put(labels, x, y, pen, (char[]){livery.mark, '\0'});
    }
}

/* Brackets round the hunter that a shot would bend toward. */
static void draw_sights(const struct grid *grid, const struct chase_pane *pane)
{
    const struct world *world = pane->scene->world;
    const int target = scene_gun_target(pane->scene, pane->car);
    struct rect cells;
    if (target == NO_CAR || !car_cells(&pane->camera, world->bodies[target].position, 0, &cells))
        return;
    const int y = cells.y + (cells.height - 1) / 2;
    grid_put(grid, cells.x - 1, y, '[', pen_black_on(COLOR_GOLD));
    grid_put(grid, cells.x + cells.width, y, ']', pen_black_on(COLOR_GOLD));
}

void labels_draw(const struct grid *grid, const struct chase_pane *pane)
{
    const struct world *world = pane->scene->world;
    struct labels labels = {.grid = grid, .pane = pane};
    for (int car = 0; car < world->car_count; car++)
        if (world_has(world, car) &&
            car_cells(&pane->camera, world->bodies[car].position, world_height(world, car),
                      &labels.taken[labels.count]))
            labels.count++;
    for (int car = 0; car < world->car_count; car++)
        if (car != pane->car && world_has(world, car))
            label_car(&labels, car);
    for (int i = 0; i < SOURCE_HUNTERS; i++) {
        const struct hunter_spawn *spawn = &world->pursuit.spawns[i];
        struct rect cells;
        if (spawn->ticks > 0 && !car_cells(&pane->camera, spawn->at, 0, &cells))
            put_at_edge(&labels, spawn->at, '!', pen_black_on(COLOR_GOLD));
    }
    draw_sights(grid, pane);
}
