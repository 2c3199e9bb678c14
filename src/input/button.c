#include "input/seat.h"

/* A little over the longest that common keyboards wait between repeats. */
#define NEXT_REPEAT_S 0.14
/* Where releases are reported a tap is known for one, but it should do much the same. */
#define EXACT_TAP_S 0.45

void button_press(struct button *button, bool exact)
{
    *button = (struct button){
        .held = button->held + exact,
        .presses = button->presses + 1,
        .active = true,
        .exact = exact,
    };
}

void button_repeat(struct button *button)
{
    button->active = true;
    button->repeating = true;
    button->interrupted = false;
    button->quiet = 0;
}

void button_interrupt(struct button *button)
{
    button->interrupted |= !button->exact && button_may_be_down(button);
}

void button_age(struct button *button)
{
    button->presses = 0;
    button->quiet += TICK_S;
}

bool button_is_down(const struct button *button)
{
    return button->held > 0 || (button->repeating && button->quiet < NEXT_REPEAT_S);
}

bool button_pulse(const struct button *button, double seconds)
{
    return button_is_down(button) ||
           (button->active && !button->repeating && button->quiet < seconds);
}

bool button_may_be_down(const struct button *button)
{
    return button_pulse(button, button->exact ? EXACT_TAP_S : BUTTON_FIRST_REPEAT_S);
}
