/* The things that a player can ask for, and the keys and buttons that ask for each. */
#ifndef DRIFTTY_INPUT_BINDINGS_H
#define DRIFTTY_INPUT_BINDINGS_H

#include "driftty/base/error.h"
#include "driftty/game/rules.h"
#include "driftty/input/gamepad.h"

enum action {
    ACTION_NONE = -1,
    /* Each player has these. */
    ACTION_THROTTLE,
    ACTION_BRAKE,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_HANDBRAKE,
    ACTION_BOOST,
    ACTION_USE,
    ACTION_RESCUE,
    ACTION_LOOK_BEHIND,
    /* These work the interface. Their bindings are the first player's, and serve both. */
    ACTION_PAUSE,
    ACTION_VIEW,
    ACTION_STYLE,
    ACTION_MUTE,
    ACTION_HELP,
    ACTION_CAMERA,
    ACTION_OVERLAY,
    ACTION_RESTART,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTIONS,
    DRIVING_ACTIONS = ACTION_PAUSE,
};

/* A seat is one person's keys and gamepad at this terminal. */
enum { MAX_SEATS = 2, BINDING_CODES = 6 };

/* Codes of keys, mouse buttons and gamepad buttons. The unused ones, at the end, are CODE_NONE. */
struct binding {
    uint32_t codes[BINDING_CODES];
};

/* Someone who plays alone has both players' keys. Each player has a gamepad of their own. */
struct bindings {
    struct binding of[MAX_SEATS][ACTIONS];
};

struct action_info {
    const char *name; /* in config keys */
    const char *label;
    struct binding defaults[MAX_SEATS];
};

/* One cell of `struct bindings`. */
struct player_action {
    int player;
    enum action action; /* ACTION_NONE if unbound */
};

struct binding_text {
    char text[BINDING_CODES * 20];
};

extern const struct action_info actions[ACTIONS];

struct bindings bindings_default(void);
/* Where else the code is bound, so that binding it to `target` would give it two meanings. */
struct player_action bindings_clash(const struct bindings *bindings, struct player_action target,
                                    uint32_t code);
/* Adds the code to `target` and takes it from wherever it clashes. A full binding loses its oldest
 * code. */
void bindings_assign(struct bindings *bindings, struct player_action target, uint32_t code);
/* What a key or a mouse button means. It goes by the key's position on the keyboard where the
 * character is bound to nothing, so that a Cyrillic or Greek layout drives as a Latin one. */
struct player_action bindings_find_key(const struct bindings *bindings,
                                       const struct key_event *key);
/* What a button of that player's gamepad means. */
enum action bindings_find_button(const struct bindings *bindings, int player, uint32_t code);

/* The code that a rebinding should store for this event; CODE_NONE if it is not a press. */
uint32_t binding_code_of(const struct key_event *key);
/* As key_label, and "pad-a" for a gamepad's button. */
struct key_label binding_code_label(uint32_t code);
/* "w, pad-a", or "none". It needs no quotes in a config file. */
struct binding_text binding_format(const struct binding *binding);
/* Reads names between commas or blanks, in any letter case. A failure leaves the binding alone. */
bool binding_parse(struct binding *binding, const char *text, struct error *error);

#endif
