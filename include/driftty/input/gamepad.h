/* Gamepads: the names and state of their sticks and buttons, which are read through SDL2's
 * controller interface. The library is large, so it is loaded only once the system shows a
 * joystick, and never over SSH, where the pad would be the server's. */
#ifndef DRIFTTY_INPUT_GAMEPAD_H
#define DRIFTTY_INPUT_GAMEPAD_H

#include <stdbool.h>
#include <stdint.h>

#include "driftty/term/key.h"

enum { PADS = 2 };

/* Both enums are in SDL's order. */
enum pad_axis {
    PAD_LEFT_X,
    PAD_LEFT_Y,
    PAD_RIGHT_X,
    PAD_RIGHT_Y,
    PAD_LEFT_TRIGGER,
    PAD_RIGHT_TRIGGER,
    PAD_AXES,
};

enum pad_button {
    PAD_A,
    PAD_B,
    PAD_X,
    PAD_Y,
    PAD_BACK,
    PAD_GUIDE,
    PAD_START,
    PAD_LEFT_STICK,
    PAD_RIGHT_STICK,
    PAD_LEFT_SHOULDER,
    PAD_RIGHT_SHOULDER,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    PAD_BUTTONS,
};

/* A button's code lies past those of the keys, so that one binding can hold either. */
enum { PAD_FIRST_CODE = 0x120000 };
#define PAD_CODE(button) ((uint32_t)PAD_FIRST_CODE + (uint32_t)(button))

extern const char *const pad_axis_names[PAD_AXES];
extern const char *const pad_button_names[PAD_BUTTONS];

/* Zeroed, it is a pad that is not plugged in. */
struct pad_state {
    bool connected;
    double axes[PAD_AXES]; /* sticks from -1 to 1, right and down; triggers from 0 to 1 */
    uint32_t down;         /* a bit for each button */
    uint32_t pressed;      /* those that went down since the poll before, even if up again */
};

/* Private: turns a pad into the keys that work a menu. Starts zeroed. */
struct pad_menu {
    uint32_t arrow; /* the one that the stick or the d-pad holds */
    double repeat_at;
};

bool pad_is_code(uint32_t code);
/* The code of a button that has just been pressed, or CODE_NONE: what a rebinding waits for. */
uint32_t pad_pressed_code(const struct pad_state *pad);
/* Zero inside the dead zone, a fraction of full travel, and rising from there without a step. */
double pad_past_dead_zone(double value, double dead_zone);

/* Call it once after each poll. The d-pad and the left stick are the arrows, with repeats; A is
 * Enter; B and Start are Escape; the shoulders are Shift-Tab and Tab. False when there is no key.
 */
bool pad_menu_key(struct pad_menu *menu, const struct pad_state *pad, double now,
                  struct key_event *key);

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
