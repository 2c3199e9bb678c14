/* A keyboard, a terminal and the link behind it: fingers go down and up, and the bytes that a real
 * terminal would send reach the controls, late, through the real parser. */
#ifndef DRIFTTY_TESTS_MODEL_KEYBOARD_H
#define DRIFTTY_TESTS_MODEL_KEYBOARD_H

#include "driftty/input/controls.h"
#include "term/parser.h"

enum { MODEL_IN_FLIGHT = 64 };

/* All in seconds. */
struct model_terminal {
    double delay, interval; /* of key repeat */
    double lag;
    bool releases; /* it speaks the kitty protocol */
};

/* Starts zeroed, but for the terminal. */
struct model_keyboard {
    struct model_terminal terminal;
    uint32_t repeating; /* the last key pressed, while it is down */
    double repeat_at;
    struct {
        double due;
        char bytes[24];
    } in_flight[MODEL_IN_FLIGHT];
    int sent, received;
    struct parser parser;
};

void model_key_down(struct model_keyboard *keyboard, uint32_t code, double now);
void model_key_up(struct model_keyboard *keyboard, uint32_t code, double now);
/* Any bytes, such as a mouse report. */
void model_send(struct model_keyboard *keyboard, const char *bytes, double now);
/* Repeats the held key, and hands over what has arrived by now. */
void model_deliver(struct model_keyboard *keyboard, struct controls *controls, double now);

#endif
