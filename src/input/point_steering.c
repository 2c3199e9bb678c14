#include "input/point_steering.h"

/* Two presses this close together make a diagonal. */
#define TOGETHER_S 0.16
/* Long enough for a second repeat to come, or for the second of two keys to be let go. */
#define DOUBT_S 0.11

static const vec2 WAYS[] = {
    [ACTION_THROTTLE] = {0, -1},
    [ACTION_BRAKE] = {0, 1},
    [ACTION_LEFT] = {-1, 0},
    [ACTION_RIGHT] = {1, 0},
};

static bool is_diagonal(vec2 way)
{
    return way.x != 0 && way.y != 0;
}

static void begin_doubt(struct point_steering *compass, enum action key)
{
    compass->doubt = key;
    compass->doubt_left = DOUBT_S;
}

static void press(struct point_steering *compass, const struct button *buttons, enum action key)
{
    vec2 way = WAYS[key];
    for (int other = 0; other < COUNT_OF(WAYS); other++) {
        const bool just_before = other == (int)compass->last && buttons[other].active &&
                                 compass->since_last < TOGETHER_S;
        if ((buttons[other].held || just_before) && vec_dot(WAYS[other], WAYS[key]) == 0)
            way = vec_add(WAYS[key], WAYS[other]);
    }
    /* Of two keys held together, only the second repeats, and its first repeat looks like a tap. */
    if (key == compass->last && is_diagonal(compass->way) && !buttons[key].exact &&
        compass->since_last < BUTTON_FIRST_REPEAT_S) {
        begin_doubt(compass, key);
    } else {
        compass->way = way;
        compass->doubt_left = 0;
    }
    compass->last = key;
    compass->since_last = 0;
}

/* The one key that is still held, or ACTION_NONE. */
static enum action only_held(const struct button *buttons)
{
    enum action only = ACTION_NONE;
    int count = 0;
    for (int key = 0; key < COUNT_OF(WAYS); key++) {
        if (buttons[key].held) {
            only = (enum action)key;
            count++;
        }
    }
    return count == 1 ? only : ACTION_NONE;
}

static void settle_doubt(struct point_steering *compass, const struct button *key)
{
    compass->doubt_left -= TICK_S;
    if (key->exact ? !key->held : key->repeating)
        compass->doubt_left = 0;
    else if (compass->doubt_left <= 0)
        compass->way = WAYS[compass->doubt];
}

bool point_steering_step(struct point_steering *compass,
                         const struct button buttons[DRIVING_ACTIONS])
{
    bool pressed = false;
    compass->since_last += TICK_S;
    for (int key = 0; key < COUNT_OF(WAYS); key++) {
        if (buttons[key].presses) {
            press(compass, buttons, (enum action)key);
            pressed = true;
        }
    }
    const enum action only = only_held(buttons);
    if (compass->doubt_left > 0)
        settle_doubt(compass, &buttons[compass->doubt]);
    else if (only != ACTION_NONE && vec_distance(compass->way, WAYS[only]) > 0)
        begin_doubt(compass, only);
    return pressed;
}
