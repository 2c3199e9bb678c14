#include "chase/car_shape.h"

#include "chase/model.h"
#include "driftty/base/color.h"
#include "driftty/chase/chase.h"
#include "driftty/draw/camera.h"
#include "driftty/draw/colors.h"

#define LEAN_PER_MPS 0.004
#define MOST_LEAN 0.08
#define TAIL_M 2.3
#define HALF_WIDTH_M 1.5
/* In samples a metre. Below the first a car is only its body and cabin, and below the second it is
 * drawn larger than life, so that it stays in sight. */
#define LEAST_DETAILED_SCALE 6.0
#define LEAST_SCALE 2.2
#define MOST_ENLARGEMENT 1.5

enum { FLASH_TICKS = TICKS_PER_SECOND / 4 };
enum {
    BODY,
    GLASS,
    TAIL_LIGHT,
    TYRE,
    STRIPE,
    TRIM,
    HEADLIGHT,
    FLAME,
    FLAME_CORE,
    RED_BEACON,
    BLUE_BEACON,
    CAR_MATERIALS
};

/* clang-format off */
#define WHEELS(axle, radius, right) \
    {BLOCK_MIRRORED, TYRE, {0, (axle) - 0.7 * (radius), (axle) + 0.7 * (radius), 0.28, right}, \
     {1.7 * (radius), (axle) - (radius), (axle) + (radius), 0.28, right}}

static const struct block car_blocks[CAR_MODELS][MODEL_BLOCKS] = {
    /* A saloon. */
    [CAR_CLASSIC] = {
        BOX(BLOCK_SOLID, BODY, 0.25, 0.85, -2.3, 2.3, 1.35, 0),
        {BLOCK_SOLID, BODY, {0.85, -2.3, 2.3, 1.35, 0}, {1.0, -2.3, 1.0, 1.3, 0}},
        {BLOCK_SOLID, GLASS, {1.0, -1.5, 1.0, 1.2, 0}, {1.6, -0.95, 0.35, 1.0, 0}},
        BOX(BLOCK_SOLID, BODY, 1.6, 1.66, -0.95, 0.35, 1.0, 0),
        BOX(BLOCK_SOLID, STRIPE, 1.6, 1.68, -0.96, 0.36, 0.3, 0),
        {BLOCK_SOLID, STRIPE, {0.87, -2.31, 2.31, 0.3, 0}, {1.02, -2.31, 1.0, 0.3, 0}},
        BOX(BLOCK_MIRRORED, TAIL_LIGHT, 0.5, 0.95, -2.36, -2.3, 0.36, 0.95),
        BOX(BLOCK_MIRRORED, HEADLIGHT, 0.5, 0.86, 2.2, 2.35, 0.3, 0.95),
        WHEELS(-1.4, 0.5, 1.22), WHEELS(1.45, 0.5, 1.22),
    },
    /* A coupe with a wing. */
    [CAR_DRIFTER] = {
        BOX(BLOCK_SOLID, BODY, 0.2, 0.65, -2.3, 2.4, 1.38, 0),
        {BLOCK_SOLID, BODY, {0.65, -2.3, 2.4, 1.38, 0}, {0.95, -2.3, 0.9, 1.3, 0}},
        {BLOCK_SOLID, GLASS, {0.95, -1.55, 1.0, 1.18, 0}, {1.5, -0.7, 0.3, 0.95, 0}},
        BOX(BLOCK_SOLID, BODY, 1.5, 1.56, -0.7, 0.3, 0.95, 0),
        BOX(BLOCK_SOLID, STRIPE, 1.5, 1.58, -0.71, 0.31, 0.3, 0),
        {BLOCK_SOLID, STRIPE, {0.67, 0.9, 2.41, 0.3, 0}, {0.97, 0.9, 0.92, 0.3, 0}},
        BOX(BLOCK_SOLID, STRIPE, 1.35, 1.45, -2.4, -2.0, 1.42, 0),
        BOX(BLOCK_MIRRORED, TRIM, 0.95, 1.35, -2.25, -2.05, 0.08, 0.85),
        BOX(BLOCK_MIRRORED, TAIL_LIGHT, 0.45, 0.88, -2.36, -2.3, 0.42, 0.88),
        BOX(BLOCK_MIRRORED, HEADLIGHT, 0.42, 0.72, 2.15, 2.45, 0.32, 0.95),
        WHEELS(-1.4, 0.48, 1.26), WHEELS(1.5, 0.48, 1.26),
    },
    /* An open-wheeled racer. */
    [CAR_GRIPPER] = {
        {BLOCK_SOLID, BODY, {0.15, -1.9, 0.7, 1.0, 0}, {0.7, -1.8, 0.4, 0.85, 0}},
        {BLOCK_SOLID, BODY, {0.2, 0.3, 2.5, 0.42, 0}, {0.75, 0.3, 0.9, 0.4, 0}},
        {BLOCK_SOLID, STRIPE, {0.7, -1.9, -0.4, 0.4, 0}, {1.25, -0.7, -0.4, 0.2, 0}},
        {.form = BLOCK_BALL, GLASS, {0.95, 0.1, 0.1, 0.4, 0}},
        BOX(BLOCK_SOLID, BODY, 0.15, 0.28, 2.0, 2.5, 1.4, 0),
        BOX(BLOCK_SOLID, BODY, 1.15, 1.35, -2.45, -1.85, 1.1, 0),
        BOX(BLOCK_MIRRORED, STRIPE, 0.6, 1.4, -2.47, -1.83, 0.08, 1.1),
        BOX(BLOCK_SOLID, TAIL_LIGHT, 0.3, 0.75, -2.3, -1.9, 0.4, 0),
        WHEELS(-1.4, 0.58, 1.3), WHEELS(1.3, 0.5, 1.25),
    },
    /* Long, with a fastback and its engine through the bonnet. */
    [CAR_MUSCLE] = {
        BOX(BLOCK_SOLID, BODY, 0.3, 1.05, -2.3, 2.6, 1.45, 0),
        {BLOCK_SOLID, GLASS, {1.05, -1.8, 0.5, 1.25, 0}, {1.6, -0.95, -0.05, 1.05, 0}},
        BOX(BLOCK_SOLID, BODY, 1.6, 1.66, -0.95, -0.05, 1.05, 0),
        BOX(BLOCK_MIRRORED, STRIPE, 1.6, 1.68, -0.96, -0.04, 0.2, 0.42),
        BOX(BLOCK_MIRRORED, STRIPE, 1.0, 1.07, -2.31, 2.61, 0.2, 0.42),
        BOX(BLOCK_SOLID, TRIM, 1.05, 1.5, 1.0, 1.8, 0.35, 0),
        BOX(BLOCK_SOLID, TAIL_LIGHT, 0.6, 0.95, -2.36, -2.3, 1.3, 0),
        BOX(BLOCK_MIRRORED, HEADLIGHT, 0.6, 0.95, 2.6, 2.66, 0.28, 1.05),
        WHEELS(-1.35, 0.6, 1.35), WHEELS(1.7, 0.5, 1.28),
    },
    /* A tall hatchback with spot lamps and mud flaps. */
    [CAR_RALLY] = {
        BOX(BLOCK_SOLID, BODY, 0.45, 1.0, -2.1, 2.1, 1.32, 0),
        {BLOCK_SOLID, BODY, {1.0, -2.1, 2.1, 1.32, 0}, {1.2, -2.1, 1.0, 1.28, 0}},
        {BLOCK_SOLID, GLASS, {1.2, -2.0, 1.0, 1.2, 0}, {1.85, -1.6, 0.3, 1.05, 0}},
        BOX(BLOCK_SOLID, BODY, 1.85, 1.91, -1.6, 0.3, 1.05, 0),
        BOX(BLOCK_SOLID, STRIPE, 1.88, 2.02, -1.85, -1.4, 1.15, 0),
        BOX(BLOCK_SOLID, STRIPE, 1.9, 2.05, -0.5, 0.1, 0.35, 0),
        BOX(BLOCK_MIRRORED, STRIPE, 0.1, 0.55, -2.08, -2.0, 0.3, 1.2),
        BOX(BLOCK_MIRRORED, TAIL_LIGHT, 0.7, 1.15, -2.16, -2.1, 0.3, 1.0),
        BOX(BLOCK_MIRRORED, HEADLIGHT, 0.8, 1.25, 2.05, 2.25, 0.36, 0.5),
        WHEELS(-1.3, 0.58, 1.25), WHEELS(1.3, 0.58, 1.25),
    },
};

static const struct block beacons[MODEL_BLOCKS] = {
    BOX(BLOCK_SOLID, RED_BEACON, 1.6, 2.1, -0.6, 0, 0.45, -0.45),
    BOX(BLOCK_SOLID, BLUE_BEACON, 1.6, 2.1, -0.6, 0, 0.45, 0.45),
};
/* clang-format on */

static struct material flat(uint8_t color)
{
    return (struct material){color, color, color, 0};
}

static void choose_materials(const struct car_shape *car, bool detailed,
                             struct material materials[CAR_MATERIALS])
{
    const bool white = car->livery.color == COLOR_INDEX_WHITE;
    const bool flash = car->tick / FLASH_TICKS % 2;
    materials[BODY] = material_of(car->livery.color);
    materials[GLASS] = (struct material){24, 17, 17, 0};
    materials[TAIL_LIGHT] = flat(car->braking ? COLOR_RED : car->reversing ? 230 : 88);
    materials[TYRE] = (struct material){234, COLOR_BLACK, COLOR_BLACK, 0};
    materials[FLAME] = flat(39);
    materials[FLAME_CORE] = flat(195);
    materials[RED_BEACON] = flat(flash ? 231 : 196);
    materials[BLUE_BEACON] = flat(flash ? 27 : 231);
    if (detailed) {
        materials[STRIPE] = material_of(white ? COLOR_RED : COLOR_INDEX_WHITE);
        materials[TRIM] = (struct material){244, 235, 235, 0};
        materials[HEADLIGHT] = flat(229);
    } else if (!car->braking) {
        materials[TAIL_LIGHT] = flat(0);
    }
}

static void draw_flames(const struct projection *projection, const struct material *materials,
                        const struct model_pose *pose, double length)
{
    const double tail = -TAIL_M, tip = tail - length, core = tail - 0.55 * length;
    const struct block flames[MODEL_BLOCKS] = {
        {BLOCK_MIRRORED, FLAME, {0.3, tip, tail, 0.12, 0.6}, {0.62, core, tail, 0.36, 0.6}},
        {BLOCK_MIRRORED,
         FLAME_CORE,
         {0.5, core, tail, 0.1, 0.6},
         {0.7, tail - 0.4, tail, 0.22, 0.6}},
    };
    model_draw(projection, flames, materials, pose);
}

void car_shape_draw_shadow(const struct projection *projection, const struct car_shape *car)
{
    if (car->transparent || projection_scale(projection, car->at) < LEAST_DETAILED_SCALE / 2)
        return;
    const struct segment length = {vec_step(car->at, car->facing, -TAIL_M - 0.15),
                                   vec_step(car->at, car->facing, TAIL_M)};
    projection_ground_line(projection, length, 2 * HALF_WIDTH_M + 0.2,
                           (struct paint){.color = 233});
}

void car_shape_draw(const struct projection *projection, const struct car_shape *car)
{
    const double scale = projection_scale(projection, car->at);
    const struct model_pose pose = {
        .at = car->at,
        .facing = car->facing,
        .size = real_clamp(LEAST_SCALE / scale, 1, MOST_ENLARGEMENT),
        .lean = real_clamp(-car->slide * LEAN_PER_MPS, -MOST_LEAN, MOST_LEAN),
        .emphasis = 1,
        .transparency = car->transparent ? 55 : 0,
    };
    struct material materials[CAR_MATERIALS] = {0};
    choose_materials(car, scale >= LEAST_DETAILED_SCALE, materials);
    model_draw(projection, car_blocks[car->model - car_models], materials, &pose);
    if (car->hunter)
        model_draw(projection, beacons, materials, &pose);
    if (car->flame > 0)
        draw_flames(projection, materials, &pose, car->flame);
}

void chase_draw_car(const struct grid *grid, const struct car_model *model, struct livery livery,
                    double heading, enum raster_glyphs glyphs)
{
    const double distance = 11, height = 4.6, middle = 0.55, across = 6.4, down = 3.9;
    const double scale = real_min(grid->width / across, grid->height * CAMERA_ASPECT / down);
    const struct chase_camera camera = {
        .at = {-distance, 0},
        .height = height,
        .focal = scale * distance,
        .horizon = grid->height / 2.0 - (height - middle) * scale / CAMERA_ASPECT,
    };
    const struct car_shape car = {
        .model = model, .facing = trig_direction(heading), .livery = livery};
    struct raster raster = {0};
    raster_begin(&raster, grid->width, grid->height);
    const struct projection projection = projection_of(&camera, &raster);
    projection_ground_disc(&projection, car.at, across / 2 - 0.1,
                           (struct paint){.color = COLOR_RULE});
    car_shape_draw_shadow(&projection, &car);
    car_shape_draw(&projection, &car);
    raster_to_cells(&raster, grid, glyphs);
    raster_free(&raster);
}
