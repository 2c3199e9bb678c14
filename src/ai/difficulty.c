#include "driftty/ai/difficulty.h"

#include "driftty/game/car.h"

#define CLASSIC_FREE_RADIUS_M 35.0

/* The most that a car with a boost can do. The twist is a share of the speed of its wheel. */
#define SLIP 0.68
#define TWIST_SHARE 0.68
#define BRAKING 0.86
#define DRAG_SHARE 0.8
#define THROTTLE_SHARE 1.0
#define SMOOTHING_M 60.0
/* At its limit, a car has little grip left for changing lane. */
#define SIDESTEP_SHARE 0.6

const char *const difficulty_names[DIFFICULTIES] = {"easy", "normal", "hard", "expert"};

/* clang-format off */
#define CLASSIC_LIMITS(top, side, slip, twist, braking) {top, side, slip, twist, braking, 0.6, 0.5}

static const struct limits classic_physical = CLASSIC_LIMITS(64, 70, 0.55, 4.5, 0.9);
static const struct skill classic_skills[DIFFICULTIES] = {
    {CLASSIC_LIMITS(32, 24, 0.4, 2.2, 0.5),
     .margin = 1.3, .smoothing = 7, .weave = 3.2, .item_delay = 2.5},
    {CLASSIC_LIMITS(39, 32, 0.45, 3, 0.65),
     .margin = 1.3, .smoothing = 9, .weave = 3.5, .item_delay = 1.2},
    {CLASSIC_LIMITS(43, 34, 0.5, 3.6, 0.75),
     .margin = 1.5, .smoothing = 13, .weave = 4.8, .item_delay = 0.5},
    {CLASSIC_LIMITS(48, 43, 0.53, 3.6, 0.85),
     .margin = 1.7, .smoothing = 19, .weave = 6, .item_delay = 0.1},
};

/* The levels in the cars with a boost. `top` and `corners` are shares of what the car can do. */
static const struct level {
    double top, corners, margin, bend_smoothing, free_radius, boost_charge, mistakes, effort;
} levels[DIFFICULTIES] = {
    {0.78, 0.88, 1.6, 8,  20, 1.0, 1.5, 0.08},
    {0.90, 0.94, 1.4, 9,  20, 0.9, 1.0, 0.06},
    {1.00, 0.98, 1.2, 12, 20, 0.6, 0.6, 0.05},
    {1.06, 1.00, 1.0, 50, 18, 0.4, 0.3, 0.03},
};
/* clang-format on */

static struct skill boost_car_skill(struct skill skill, const struct level *level,
                                    const struct car_model *model)
{
    skill.physical = (struct limits){
        .top = model->top * (model->boost.top_share + CAR_SLIPSTREAM_TOP_SHARE),
        .side = HUGE_VAL,
        .slip = SLIP,
        .twist = TWIST_SHARE * model->wheel_turn,
        .braking = BRAKING,
        .drag = DRAG_SHARE,
        .throttle = THROTTLE_SHARE,
    };
    skill.limits = skill.physical;
    skill.limits.top = level->top * model->top;
    skill.limits.slip *= level->corners;
    skill.limits.twist *= level->corners * level->corners;
    skill.limits.braking *= level->corners * level->corners;
    skill.sidestep = SIDESTEP_SHARE;
    skill.margin = level->margin;
    skill.smoothing = SMOOTHING_M;
    skill.bend_smoothing = level->bend_smoothing;
    skill.free_radius = level->free_radius;
    skill.boost_charge = level->boost_charge;
    skill.mistakes = level->mistakes;
    skill.effort = level->effort;
    return skill;
}

struct skill difficulty_skill(enum difficulty difficulty, const struct car_model *model)
{
    struct skill skill = classic_skills[difficulty];
    skill.physical = classic_physical;
    skill.free_radius = CLASSIC_FREE_RADIUS_M;
    skill.bend_smoothing = HUGE_VAL;
    skill.sidestep = skill.mistakes = 1;
    return car_has_boost(model) ? boost_car_skill(skill, &levels[difficulty], model) : skill;
}
