/* The state of one action's keys, as far as it is known. Without releases, a key that has been
 * pressed may still be down until its repeats fail to come. A button counts race time, so
 * nothing runs out during a pause. */
#ifndef DRIFTTY_INPUT_BUTTON_H
#define DRIFTTY_INPUT_BUTTON_H

#include <stdbool.h>

/* A little over the longest that common keyboards wait before they repeat. */
#define BUTTON_FIRST_REPEAT_S 0.7

/* Starts zeroed. */
struct button {
    int held;    /* keys that are known to be down, because their releases will be reported */
    int presses; /* since the last step, repeats apart */
    bool active; /* it has been pressed, and `quiet` counts from then */
    bool exact;  /* the last press has a release to come */
    bool repeating;
    bool interrupted; /* another key ended the repeats, so it may be down for any length of time */
    double quiet;     /* seconds since the last press or repeat */
};

void button_press(struct button *button, bool exact);
void button_repeat(struct button *button);
/* Some other key was pressed. */
void button_interrupt(struct button *button);
/* Call it after each step. */
void button_age(struct button *button);

/* Down for certain: held, or repeating. */
bool button_is_down(const struct button *button);
/* Down for certain, or pressed within that many seconds. */
bool button_pulse(const struct button *button, double seconds);
/* Down for certain, or pressed so lately that the first repeat may be still to come. */
bool button_may_be_down(const struct button *button);

#endif
