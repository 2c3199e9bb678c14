#include "driftty/input/axis.h"

#include "driftty/game/car.h"
#include "driftty/game/rules.h"
#include "driftty/input/pad.h"

/* The axis moves as fast as the wheel can, so it adds no delay of its own. */
#define RISE_PER_S (CAR_WHEEL_TURN_RADPS / CAR_WHEEL_LOCK_RAD)
#define GRAVITY_PER_S (CAR_WHEEL_CENTRE_RADPS / CAR_WHEEL_LOCK_RAD)
#define DEAD_ZONE 0.01
/* How long the shortest tap holds its key, and how long a press does that has no release. */
#define EXACT_TAP_S 0.05
#define PLAIN_TAP_S 0.22

static bool pushes(const struct button *button)
{
    return button_pulse(button, button->exact ? EXACT_TAP_S : PLAIN_TAP_S);
}

double axis_step(struct axis *axis, const struct button *left, const struct button *right)
{
    if (left->presses || right->presses)
        axis->latest = right->presses ? 1 : -1;
    const int push = pushes(left) && pushes(right) ? axis->latest : pushes(right) - pushes(left);
    if (push == 0 || push * axis->position < 0)
        axis->position = real_approach(axis->position, 0, GRAVITY_PER_S * TICK_S);
    else
        axis->position = real_approach(axis->position, push, RISE_PER_S * TICK_S);
    return pad_past_dead_zone(axis->position, DEAD_ZONE);
}
