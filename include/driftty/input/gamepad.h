/* Gamepads, through SDL2's controller interface. The library is large, so it is loaded only once
 * the system shows a joystick, and never over SSH, where the pad would be the server's. */
#ifndef DRIFTTY_INPUT_GAMEPAD_H
#define DRIFTTY_INPUT_GAMEPAD_H

#include "driftty/input/pad.h"

struct gamepad_status {
    char text[200];
};

struct gamepads;

/* Does no work yet, and never fails: without SDL there is never a pad. */
struct gamepads *gamepads_new(void);
void gamepads_free(struct gamepads *gamepads);

/* Reads the pads, and notices those that come and go. Call it each time that the loop wakes, after
 * the first frame; with no pad it costs next to nothing. A pad keeps its index while plugged in. */
void gamepads_poll(struct gamepads *gamepads, double now, struct pad_state pads[PADS]);
/* When to wake for the next poll; INFINITY until a joystick has been seen, so that a still menu
 * sleeps. */
double gamepads_deadline(const struct gamepads *gamepads);
/* The pads' names as of the last poll, or why there are none. */
struct gamepad_status gamepads_status(const struct gamepads *gamepads);

#endif
