/* What a driver asks of a car for one step. Players, rivals and replays all drive through it. */
#ifndef DRIFTTY_GAME_COMMAND_H
#define DRIFTTY_GAME_COMMAND_H

#include <stdint.h>

enum { COMMAND_FULL_STEER = 127, COMMAND_FULL_PEDAL = 255, COMMAND_AIM_STEPS = 256 };

enum command_button {
    COMMAND_HANDBRAKE = 1,
    COMMAND_USE = 2, /* the item, or the gun */
    COMMAND_RESCUE = 4,
    COMMAND_AIM = 8, /* fire toward `aim`, not along the heading */
    COMMAND_BOOST = 16,
};

struct command {
    int8_t steer; /* how fast to turn the wheel to the right; at 0 it centres itself */
    uint8_t throttle, brake;
    uint8_t buttons;
    uint8_t aim; /* clockwise from east */
};

#endif
