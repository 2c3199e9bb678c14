#include "chase/layers.h"

#include "driftty/base/color.h"
#include "driftty/draw/colors.h"

#define ROLL_PER_MPS 0.0025
#define MOST_ROLL 0.05
#define TAIL_M 2.3
#define EXHAUST_SIDE_M 0.65
#define EXHAUST_HEIGHT_M 0.45
#define FLAME_RADIUS_M 0.36
#define HALF_WIDTH_M 1.45
#define NUMBER_HEIGHT_M 0.6
/* In samples a metre. Below the last a car is drawn larger than life, so that it stays in sight. */
#define LEAST_TRIM_SCALE 16.0
#define LEAST_LIGHTS_SCALE 11.0
#define LEAST_NUMBER_SCALE 5.0
#define LEAST_WHEELS_SCALE 6.0
#define LEAST_SCALE 2.6
#define MOST_ENLARGEMENT 1.8

enum { STREAKS = 2, STREAK_TICKS = TICKS_PER_SECOND / 3 };
enum { FLASH_TICKS = TICKS_PER_SECOND / 4, COLOR_SHADOW = 232, FAR_EMPHASIS = 5 };
enum { BODY, GLASS, TAIL_LIGHT, TYRE, WING, STRIPE, TRIM, HEADLIGHT, RED_BEACON, BLUE_BEACON };
enum { CAR_MATERIALS = BLUE_BEACON + 1 };

/* clang-format off */
#define WHEELS(axle, radius, right) \
    {SOLID_MIRRORED, TYRE, {0, (axle) - 0.7 * (radius), (axle) + 0.7 * (radius), 0.28, right}, \
     {1.7 * (radius), (axle) - (radius), (axle) + (radius), 0.28, right}}

static const struct solid car_solids[CAR_MODELS][MODEL_SOLIDS] = {
    /* A saloon. */
    [CAR_CLASSIC] = {
        BOX(SOLID_BOX, BODY, 0.25, 0.75, -2.3, 2.5, 1.4, 0),
        {SOLID_BOX, BODY, {0.75, -2.3, 2.5, 1.4, 0}, {0.9, -2.3, 1.0, 1.35, 0}},
        {SOLID_BOX, GLASS, {0.9, -1.35, 0.8, 1.1, 0}, {1.35, -0.9, 0.25, 0.92, 0}},
        BOX(SOLID_BOX, BODY, 1.35, 1.4, -0.9, 0.25, 0.92, 0),
        BOX(SOLID_BOX, STRIPE, 1.35, 1.42, -0.91, 0.26, 0.3, 0),
        {SOLID_BOX, STRIPE, {0.77, -2.31, 2.51, 0.3, 0}, {0.92, -2.31, 1.0, 0.3, 0}},
        BOX(SOLID_MIRRORED, TAIL_LIGHT, 0.48, 0.86, -2.34, -2.3, 0.36, 0.98),
        BOX(SOLID_MIRRORED, HEADLIGHT, 0.42, 0.72, 2.5, 2.54, 0.3, 1.0),
        WHEELS(-1.4, 0.45, 1.22), WHEELS(1.55, 0.45, 1.22),
    },
    /* A coupe with a wing. */
    [CAR_DRIFTER] = {
        BOX(SOLID_BOX, BODY, 0.2, 0.62, -2.3, 2.6, 1.4, 0),
        {SOLID_BOX, BODY, {0.62, -2.3, 2.6, 1.4, 0}, {0.85, -2.3, 0.9, 1.35, 0}},
        {SOLID_BOX, GLASS, {0.85, -1.05, 0.95, 1.08, 0}, {1.25, -0.55, 0.35, 0.88, 0}},
        BOX(SOLID_BOX, BODY, 1.25, 1.3, -0.55, 0.35, 0.88, 0),
        BOX(SOLID_BOX, STRIPE, 1.25, 1.32, -0.56, 0.36, 0.3, 0),
        {SOLID_BOX, STRIPE, {0.64, 0.9, 2.61, 0.3, 0}, {0.87, 0.9, 0.92, 0.3, 0}},
        BOX(SOLID_BOX, WING, 1.08, 1.14, -2.45, -1.95, 1.45, 0),
        BOX(SOLID_MIRRORED, TRIM, 0.85, 1.08, -2.25, -2.05, 0.08, 0.85),
        BOX(SOLID_MIRRORED, TAIL_LIGHT, 0.42, 0.78, -2.34, -2.3, 0.42, 0.9),
        BOX(SOLID_MIRRORED, HEADLIGHT, 0.35, 0.6, 2.6, 2.64, 0.32, 0.95),
        WHEELS(-1.4, 0.44, 1.24), WHEELS(1.6, 0.42, 1.24),
    },
    /* An open-wheeled racer. */
    [CAR_GRIPPER] = {
        {SOLID_BOX, BODY, {0.15, -1.9, 0.8, 1.05, 0}, {0.65, -1.8, 0.5, 0.9, 0}},
        {SOLID_BOX, BODY, {0.2, 0.3, 2.6, 0.5, 0}, {0.7, 0.3, 0.9, 0.45, 0}},
        {SOLID_BOX, STRIPE, {0.65, -1.8, -0.4, 0.35, 0}, {1.1, -0.7, -0.4, 0.2, 0}},
        {.form = SOLID_SPHERE, GLASS, {0.9, 0.1, 0.1, 0.4, 0}},
        BOX(SOLID_BOX, WING, 0.15, 0.28, 2.1, 2.6, 1.4, 0),
        BOX(SOLID_BOX, WING, 1.0, 1.1, -2.45, -1.9, 1.15, 0),
        BOX(SOLID_MIRRORED, BODY, 0.4, 1.15, -2.47, -1.88, 0.08, 1.15),
        BOX(SOLID_BOX, TAIL_LIGHT, 0.25, 0.65, -2.2, -1.9, 0.45, 0),
        WHEELS(-1.35, 0.55, 1.38), WHEELS(1.3, 0.48, 1.25),
    },
    /* Long, with a fastback and its engine through the bonnet. */
    [CAR_MUSCLE] = {
        BOX(SOLID_BOX, BODY, 0.28, 0.92, -2.3, 2.7, 1.48, 0),
        {SOLID_BOX, GLASS, {0.92, -1.55, 0.4, 1.15, 0}, {1.35, -0.95, -0.05, 1.0, 0}},
        BOX(SOLID_BOX, BODY, 1.35, 1.4, -0.95, -0.05, 1.0, 0),
        BOX(SOLID_MIRRORED, STRIPE, 1.35, 1.42, -0.96, -0.04, 0.2, 0.42),
        BOX(SOLID_MIRRORED, STRIPE, 0.9, 0.94, -2.31, 2.71, 0.2, 0.42),
        BOX(SOLID_BOX, WING, 0.92, 1.35, 1.1, 1.9, 0.4, 0),
        BOX(SOLID_BOX, TAIL_LIGHT, 0.52, 0.84, -2.34, -2.3, 1.3, 0),
        BOX(SOLID_MIRRORED, HEADLIGHT, 0.52, 0.84, 2.7, 2.74, 0.28, 1.05),
        WHEELS(-1.35, 0.53, 1.38), WHEELS(1.8, 0.45, 1.3),
    },
    /* A tall hatchback with spot lamps and mud flaps. */
    [CAR_RALLY] = {
        BOX(SOLID_BOX, BODY, 0.42, 0.9, -2.1, 2.3, 1.35, 0),
        {SOLID_BOX, BODY, {0.9, -2.1, 2.3, 1.35, 0}, {1.1, -2.1, 0.9, 1.3, 0}},
        {SOLID_BOX, GLASS, {1.1, -1.95, 0.8, 1.15, 0}, {1.6, -1.6, 0.1, 1.0, 0}},
        BOX(SOLID_BOX, BODY, 1.6, 1.65, -1.6, 0.1, 1.0, 0),
        BOX(SOLID_BOX, WING, 1.64, 1.72, -1.75, -1.3, 1.1, 0),
        BOX(SOLID_BOX, STRIPE, 1.64, 1.78, -0.6, 0, 0.35, 0),
        BOX(SOLID_MIRRORED, STRIPE, 0.1, 0.45, -2.08, -2.0, 0.3, 1.2),
        BOX(SOLID_MIRRORED, TAIL_LIGHT, 0.65, 1.05, -2.14, -2.1, 0.3, 1.0),
        BOX(SOLID_MIRRORED, HEADLIGHT, 0.7, 1.1, 2.25, 2.42, 0.36, 0.5),
        WHEELS(-1.3, 0.54, 1.27), WHEELS(1.4, 0.54, 1.27),
    },
};

static const struct solid beacons[MODEL_SOLIDS] = {
    BOX(SOLID_BOX, RED_BEACON, 1.6, 2.1, -0.6, 0, 0.45, -0.45),
    BOX(SOLID_BOX, BLUE_BEACON, 1.6, 2.1, -0.6, 0, 0.45, 0.45),
};
/* clang-format on */

static struct material flat(uint8_t color)
{
    return (struct material){color, color, color, '#', 1};
}

/* The smaller a car is drawn, the more of it is left out or takes the body's colour. */
static void choose_materials(const struct car_shape *car, double scale,
                             struct material materials[CAR_MATERIALS])
{
    const struct material accent = material_of(livery_stripe(car->livery));
    const bool flash = car->tick / FLASH_TICKS % 2;
    materials[BODY] = materials[WING] = material_of(car->livery.color);
    materials[GLASS] = flat(17);
    materials[RED_BEACON] = flat(flash ? COLOR_INDEX_WHITE : COLOR_RED);
    materials[BLUE_BEACON] = flat(flash ? 27 : COLOR_INDEX_WHITE);
    if (car->braking || car->reversing)
        materials[TAIL_LIGHT] = flat(car->braking ? COLOR_RED : 229);
    if (scale < LEAST_WHEELS_SCALE) {
        materials[BODY].emphasis = FAR_EMPHASIS;
        materials[BODY].end = materials[BODY].side;
        return;
    }
    materials[TYRE] = (struct material){COLOR_SHADOW, COLOR_SHADOW, COLOR_SHADOW, 0, 0};
    if (car->livery.color == COLOR_INDEX_WHITE || car->livery.stripe)
        materials[WING] = flat(accent.top);
    if (scale < LEAST_LIGHTS_SCALE)
        return;
    if (!materials[TAIL_LIGHT].top)
        materials[TAIL_LIGHT] = flat(88);
    if (scale < LEAST_TRIM_SCALE)
        return;
    materials[WING] = materials[STRIPE] = accent;
    materials[TRIM] = material_of(COLOR_RULE);
    materials[HEADLIGHT] = flat(229);
}

/* From each exhaust, a row of spheres that dwindle and cool. */
static void draw_flames(const struct projection *projection, const struct car_shape *car)
{
    static const uint8_t fire[] = {230, 227, 220, 214, 208, 202},
                         thunder[] = {231, 159, 87, 45, 39, 33};
    const uint8_t *colors = car->thunder ? thunder : fire;
    for (int i = 0; i < 2 * COUNT_OF(fire); i++) {
        const int step = i / 2;
        const double along = (double)step / COUNT_OF(fire);
        const vec2 exhaust =
            vec_step(car->at, vec_right(car->facing), i % 2 ? EXHAUST_SIDE_M : -EXHAUST_SIDE_M);
        const vec2 at =
            vec_step(exhaust, car->facing, -TAIL_M - FLAME_RADIUS_M - along * car->flame);
        projection_sphere(projection, projection_point(projection, at, EXHAUST_HEIGHT_M),
                          FLAME_RADIUS_M * (1 - 0.8 * along),
                          (struct paint){colors[step], '#', .emphasis = 1});
    }
}

/* Streaks of air that run back along both sides. */
static void draw_slipstream(const struct projection *projection, const struct car_shape *car)
{
    const struct model_pose pose = {car->at, vec_unit(car->velocity), .size = 1,
                                    .slope = car->slope};
    const struct material air = {159, 159, 159, '|', 2};
    for (int i = 0; i < STREAKS; i++) {
        const double passed = fmod((double)car->tick / STREAK_TICKS + (double)i / STREAKS, 1);
        const double front = 9 - 11 * passed, right = 2.8 + 0.5 * i, height = 0.5 + 0.6 * i;
        const struct solid streaks[MODEL_SOLIDS] = {
            BOX(SOLID_MIRRORED, 0, height, height + 0.08, front - 2.6, front, 0.06, right)};
        model_draw(projection, streaks, &air, &pose);
    }
}

void car_shape_draw_shadow(const struct car_shape *car)
{
    const struct projection *projection = &car->projection;
    if (car->transparent || car->sprite ||
        projection_scale(projection, car->at) < LEAST_WHEELS_SCALE)
        return;
    const struct segment length = {vec_step(car->at, car->facing, -TAIL_M),
                                   vec_step(car->at, car->facing, TAIL_M)};
    projection_ground_line(projection, length, 2 * HALF_WIDTH_M,
                           (struct paint){.color = COLOR_SHADOW});
}

void car_shape_draw(const struct car_shape *car)
{
    const struct projection *projection = &car->projection;
    const double scale = projection_scale(projection, car->at);
    const struct model_pose pose = {
        .at = car->at,
        .facing = car->facing,
        .size = real_clamp(LEAST_SCALE / scale, 1, MOST_ENLARGEMENT),
        .roll = real_clamp(-vec_cross(car->facing, car->velocity) * ROLL_PER_MPS, -MOST_ROLL,
                           MOST_ROLL),
        .slope = car->slope,
        .transparency = car->transparent ? 55 : 0,
    };
    struct material materials[CAR_MATERIALS] = {0};
    choose_materials(car, projection->ascii ? scale / 2 : scale, materials);
    if (!car->sprite)
        model_draw(projection, car_solids[car->model - car_models], materials, &pose);
    if (car->hunter && !car->sprite)
        model_draw(projection, beacons, materials, &pose);
    if (car->in_slipstream && scale >= LEAST_TRIM_SCALE)
        draw_slipstream(projection, car);
    if (car->flame > 0)
        draw_flames(projection, car);
}

void car_shape_draw_number(const struct grid *grid, const struct car_shape *car, bool mirror)
{
    const struct projection *projection = &car->projection;
    if (!car->livery.number || projection_scale(projection, car->at) < LEAST_NUMBER_SCALE)
        return;
    const vec2 back = vec_sub(projection->at, car->at);
    const double along = vec_dot(back, car->facing), across = vec_cross(car->facing, back);
    const vec2 at = fabs(along) > fabs(across)
                        ? vec_step(car->at, car->facing, copysign(TAIL_M, along))
                        : vec_step(car->at, vec_right(car->facing), copysign(HALF_WIDTH_M, across));
    const struct camera_point point = projection_point(projection, at, NUMBER_HEIGHT_M);
    if (point.depth < 2)
        return;
    const vec2 sample = projection_sample(projection, point);
    const int column = int_round(sample.x / RASTER_CELL_WIDTH),
              x = mirror ? grid->width - column : column;
    const int y = int_floor(sample.y / RASTER_CELL_HEIGHT);
    if (!raster_hides(projection->raster, x, y,
                      projection->in_front ? INFINITY : 1 / (point.depth - 1)))
        grid_printf(grid, x - 1, y, pen_black_on(COLOR_INDEX_WHITE), "%02d", car->livery.number);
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
    struct raster raster = {0};
    raster_begin(&raster, grid->width, grid->height);
    const struct car_shape car = {.projection = projection_of(&camera, &raster, glyphs),
                                  .model = model,
                                  .facing = trig_direction(heading),
                                  .livery = livery};
    projection_ground_disc(&car.projection, car.at, across / 2 - 0.1,
                           (struct paint){.color = COLOR_RULE});
    car_shape_draw_shadow(&car);
    car_shape_draw(&car);
    raster_to_cells(&raster, grid, glyphs);
    car_shape_draw_number(grid, &car, false);
    raster_free(&raster);
}
