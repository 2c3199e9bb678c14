#include "input/pedals.h"

#define BRAKE_PULSE_S 0.35
#define HANDBRAKE_PULSE_S 0.3
/* The least that a held pedal stays down, so that the shortest tap is felt. */
#define SHORTEST_PRESS_S 0.03

static struct command pedal_command(bool throttle, bool brake, bool handbrake)
{
    return (struct command){
        .throttle = throttle ? COMMAND_FULL_PEDAL : 0,
        .brake = brake ? COMMAND_FULL_PEDAL : 0,
        .buttons = handbrake ? COMMAND_HANDBRAKE : 0,
    };
}

struct command pedals_latched(enum latch *latch, const struct button buttons[DRIVING_ACTIONS],
                              bool at_rest)
{
    const struct button *throttle = &buttons[ACTION_THROTTLE];
    const struct button *brake = &buttons[ACTION_BRAKE];
    const bool throttle_later = throttle->active && throttle->quiet < brake->quiet;
    const bool braking = button_pulse(brake, BRAKE_PULSE_S) && !throttle_later;
    if (braking && at_rest)
        *latch = LATCH_REVERSE;
    else if (throttle->presses || (button_is_down(throttle) && !braking))
        *latch = LATCH_FORWARD;
    return pedal_command(*latch == LATCH_FORWARD && !braking, *latch == LATCH_REVERSE || braking,
                         button_pulse(&buttons[ACTION_HANDBRAKE], HANDBRAKE_PULSE_S));
}

struct command pedals_held(enum latch *latch, const struct button buttons[DRIVING_ACTIONS])
{
    const bool throttle = button_pulse(&buttons[ACTION_THROTTLE], SHORTEST_PRESS_S);
    const bool brake = button_pulse(&buttons[ACTION_BRAKE], SHORTEST_PRESS_S);
    if (throttle || brake)
        *latch = LATCH_NONE;
    return pedal_command(throttle || *latch == LATCH_FORWARD, brake,
                         button_pulse(&buttons[ACTION_HANDBRAKE], SHORTEST_PRESS_S));
}
