#include "driftty/ai/wheel.h"

#include "driftty/game/rules.h"

/* Near the goal the wheel is this many times the error. */
#define SETTLE_GAIN 9.0
/* The fraction of the wheel's speed that unwinding counts on. */
#define UNWIND_FRACTION 0.8

int8_t wheel_turn_to(const struct car *car, double wheel, int ticks)
{
    const struct car_model *model = car->model;
    const double seconds = ticks * TICK_S;
    const double change = wheel - car->wheel;
    const double centred = real_approach(car->wheel, 0, model->wheel_centre * seconds);
    const double fraction = real_clamp(change / (model->wheel_turn * seconds), -1, 1);
    const double turned = car->wheel + fraction * model->wheel_turn * seconds;
    if (fabs(centred - wheel) <= fabs(turned - wheel) + 1e-3)
        return 0;
    const int steer = int_round(fraction * COMMAND_FULL_STEER);
    /* To hold the wheel still takes the least steer that there is: none would let it go. */
    return (int8_t)(steer ? steer : change < 0 ? -1 : 1);
}

int8_t wheel_steer(const struct car *car, double speed, double error, int ticks)
{
    const struct car_model *model = car->model;
    const double gain =
        car_yaw_gain(model, speed) * (car_is_rotated(car) ? model->handbrake_yaw_fraction : 1);
    const double stoppable = sqrt(2 * UNWIND_FRACTION * model->wheel_turn * fabs(error) / gain);
    const double wheel =
        real_min(real_min(stoppable, SETTLE_GAIN * fabs(error)), model->wheel_lock);
    return wheel_turn_to(car, (error < 0) != car->reversing ? -wheel : wheel, ticks);
}
