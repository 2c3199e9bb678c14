/* Tells a player which keys do what, under the scheme and the bindings in force. */
#ifndef DRIFTTY_INPUT_KEY_HELP_H
#define DRIFTTY_INPUT_KEY_HELP_H

#include "driftty/game/car_model.h"
#include "driftty/input/controls.h"

enum { KEY_HELP_MAX_ROWS = ACTIONS + 2, KEY_HELP_KEYS_WIDTH = 22, KEY_HELP_MEANING_WIDTH = 34 };

struct key_help {
    const struct bindings *bindings;
    enum steering steering; /* from controls_steering */
    int seat, seats;
    enum car_kind car;
    bool arena;
    bool items;
    bool pad; /* this seat has a gamepad */
    bool no_other_cars;
    bool trial;
};

struct key_help_text {
    char text[160];
};

struct key_help_row {
    struct key_help_text keys; /* at most KEY_HELP_KEYS_WIDTH cells */
    const char *meaning;       /* at most KEY_HELP_MEANING_WIDTH cells */
};

bool key_help_has_boost(const struct key_help *help);
/* One line of at most `width` cells; what matters least is left out first. */
struct key_help_text key_help_line(const struct key_help *help, int width);
/* For a help screen: the driving keys, then those of the interface. Returns their number. */
int key_help_rows(const struct key_help *help, struct key_help_row rows[KEY_HELP_MAX_ROWS]);
/* The key to name in a prompt such as "press Up to go"; empty when there is none. */
struct key_help_text key_help_key(const struct key_help *help, enum action action);
/* One sentence of at most 56 cells on how a scheme drives; STEERING_AUTO has one too. */
extern const char *const key_help_schemes[STEERINGS];

#endif
