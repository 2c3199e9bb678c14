#include "driftty/ai/difficulty.h"

#include "driftty/game/car.h"

#define FIXED_FREE_RADIUS_M 35.0
#define FIXED_WEAVE_SMOOTHING_M 7.5

/* The most that a derived skill can do. The twist is a fraction of the speed of its wheel. In
 * turning it counts on more than the throttle, since it boosts out of a bend, and arrives too fast
 * for the slide to shed. */
#define SLIP 0.66
#define TWIST_FRACTION 0.84
#define BRAKING 0.9
#define DRAG_FRACTION 1.0
#define THROTTLE_FRACTION 2.4
#define FREE_RADIUS_M 17.0
/* At its limit, a car has little grip left for changing lane. */
#define SIDESTEP_FRACTION 0.6

const char *const difficulty_names[DIFFICULTIES] = {"easy", "normal", "hard", "expert"};

/* clang-format off */
#define FIXED_LIMITS(top, side, slip, twist, braking) {top, side, slip, twist, braking, 0.6, 0.5}

static const struct limits fixed_physical = FIXED_LIMITS(64, 70, 0.55, 4.5, 0.9);
static const struct skill fixed_skills[DIFFICULTIES] = {
    {FIXED_LIMITS(32, 24, 0.4, 2.2, 0.5),
     .margin = 1.3, .smoothing = 7, .weave = 3.2, .item_delay = 2.5},
    {FIXED_LIMITS(39, 32, 0.45, 3, 0.65),
     .margin = 1.3, .smoothing = 9, .weave = 3.5, .item_delay = 1.2},
    {FIXED_LIMITS(43, 34, 0.5, 3.6, 0.75),
     .margin = 1.5, .smoothing = 13, .weave = 4.8, .item_delay = 0.5},
    {FIXED_LIMITS(48, 43, 0.53, 3.6, 0.85),
     .margin = 1.7, .smoothing = 19, .weave = 6, .item_delay = 0.1},
};

/* A level of a derived skill. The first two are fractions of what the car can do, and the rest
 * are as in a skill. The lower levels lose their time by cutting the bends less, so they too drift. */
struct difficulty_row {
    double top, corners, smoothing, bend_smoothing, weave, boost_charge, effort;
};

static const struct difficulty_row racing_levels[DIFFICULTIES] = {
    {0.80, 0.95, 22, 11, 0, 1.00, 0.10},
    {0.88, 0.95, 24, 17, 0, 0.70, 0.06},
    {0.93, 0.97, 28, 16, 0, 0.50, 0.07},
    {1.06, 1.00, 60, 60, 0, 0.25, 0.03},
};

static const struct difficulty_row scoring_levels[DIFFICULTIES] = {
    {0.80, 0.90, 40, 20, 0, 1.00, 0.15},
    {0.89, 0.94, 40, 21, 0, 0.70, 0.15},
    {0.93, 0.96, 40, 21, 0, 0.50, 0.14},
    {0.96, 0.97, 24, 15, 2, 0.50, 0.10},
};

static const double margins[DIFFICULTIES] = {1.7, 1.6, 1.4, 1.3};
static const double mistakes[DIFFICULTIES] = {0.8, 0.5, 0.4, 0.25};
/* clang-format on */

static struct skill fixed_skill(enum difficulty difficulty, bool for_score)
{
    struct skill skill = fixed_skills[difficulty];
    skill.physical = fixed_physical;
    skill.bend_smoothing = HUGE_VAL;
    skill.free_radius = FIXED_FREE_RADIUS_M;
    skill.sidestep = skill.mistakes = 1;
    if (for_score)
        skill.smoothing = FIXED_WEAVE_SMOOTHING_M;
    else
        skill.weave = 0;
    return skill;
}

struct skill difficulty_skill(enum difficulty difficulty, const struct car_model *model,
                              bool for_score)
{
    if (model->traits.has_fixed_skills)
        return fixed_skill(difficulty, for_score);
    const struct difficulty_row *level = &(for_score ? scoring_levels : racing_levels)[difficulty];
    struct skill skill = {
        .margin = margins[difficulty],
        .smoothing = level->smoothing,
        .bend_smoothing = level->bend_smoothing,
        .free_radius = FREE_RADIUS_M,
        .weave = level->weave,
        .sidestep = SIDESTEP_FRACTION,
        .item_delay = fixed_skills[difficulty].item_delay,
        .boost_charge = level->boost_charge,
        .mistakes = mistakes[difficulty],
        .effort = level->effort,
    };
    skill.physical = (struct limits){
        .top = model->top * (model->boost.top_fraction + CAR_SLIPSTREAM_TOP_FRACTION),
        .side = HUGE_VAL,
        .slip = SLIP,
        .twist = TWIST_FRACTION * model->wheel_turn,
        .braking = BRAKING,
        .drag = DRAG_FRACTION,
        .throttle = THROTTLE_FRACTION,
    };
    skill.limits = skill.physical;
    skill.limits.top = level->top * model->top;
    skill.limits.slip *= level->corners;
    skill.limits.twist *= level->corners * level->corners;
    skill.limits.braking *= level->corners * level->corners;
    return skill;
}
