#include "driftty/input/options.h"

const char *const steering_names[STEERINGS] = {"auto", "hold", "guided", "point", "mouse"};

struct input_options input_options_default(void)
{
    return (struct input_options){
        .steering = STEERING_AUTO,
        .bindings = bindings_default(),
        .gamepad = true,
        .steer_axis = PAD_LEFT_X,
        .throttle_axis = PAD_RIGHT_TRIGGER,
        .brake_axis = PAD_LEFT_TRIGGER,
        .dead_zone = 15,
    };
}
