#include "input/axis.h"

#include "driftty/game/rules.h"
#include "driftty/input/pad.h"

#define DEAD_ZONE 0.01
/* How long the shortest tap holds its key, and how long a press does that has no release. */
#define EXACT_TAP_S 0.05
#define PLAIN_TAP_S 0.22

static bool pushes(const struct button *button)
{
    return button_pulse(button, button->exact ? EXACT_TAP_S : PLAIN_TAP_S);
}

double axis_step(struct axis *axis, const struct car_model *model, const struct button *left,
                 const struct button *right)
{
    if (left->presses || right->presses)
        axis->latest = right->presses ? 1 : -1;
    const int push = pushes(left) && pushes(right) ? axis->latest : pushes(right) - pushes(left);
    if (push == 0 || push * axis->position < 0)
        axis->position =
            real_approach(axis->position, 0, model->wheel_centre / model->wheel_lock * TICK_S);
    else
        axis->position =
            real_approach(axis->position, push, model->wheel_turn / model->wheel_lock * TICK_S);
    return pad_past_dead_zone(axis->position, DEAD_ZONE);
}
