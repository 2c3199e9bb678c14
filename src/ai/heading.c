#include "driftty/ai/heading.h"

#include "driftty/game/rules.h"

/* Near the goal the wheel is this many times the error. */
#define SETTLE_GAIN 9.0
/* The share of the wheel's speed that unwinding counts on. */
#define UNWIND_SHARE 0.8

int8_t heading_turn_wheel(const struct car *car, double wheel, int ticks)
{
    const double seconds = ticks * TICK_S;
    const double change = wheel - car->wheel;
    const double centred = real_approach(car->wheel, 0, CAR_WHEEL_CENTRE_RADPS * seconds);
    const double share = real_clamp(change / (CAR_WHEEL_TURN_RADPS * seconds), -1, 1);
    const double turned = car->wheel + share * CAR_WHEEL_TURN_RADPS * seconds;
    if (fabs(centred - wheel) <= fabs(turned - wheel) + 1e-3)
        return 0;
    const int steer = int_round(share * COMMAND_FULL_STEER);
    /* To hold the wheel still takes the least steer that there is: none would let it go. */
    return (int8_t)(steer ? steer : change < 0 ? -1 : 1);
}

int8_t heading_steer(const struct car *car, double speed, double error, int ticks)
{
    const double stoppable =
        sqrt(2 * UNWIND_SHARE * CAR_WHEEL_TURN_RADPS * fabs(error) / car_yaw_gain(speed));
    const double wheel =
        real_min(real_min(stoppable, SETTLE_GAIN * fabs(error)), CAR_WHEEL_LOCK_RAD);
    return heading_turn_wheel(car, (error < 0) != car->reversing ? -wheel : wheel, ticks);
}
