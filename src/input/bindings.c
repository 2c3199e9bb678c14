#include "driftty/input/bindings.h"

#include <stdio.h>
#include <string.h>

#include "driftty/base/text.h"

#define SEPARATORS ", \t"
#define PAD(button) PAD_CODE(PAD_##button)

/* clang-format off */
const struct action_info actions[ACTIONS] = {
    {"throttle",  "Throttle",     {{{'w', PAD(A)}},     {{CODE_UP, PAD(A)}}}},
    {"brake",     "Brake",        {{{'s', PAD(B)}},     {{CODE_DOWN, PAD(B)}}}},
    {"left",      "Left",         {{{'a', PAD(LEFT)}},  {{CODE_LEFT, PAD(LEFT)}}}},
    {"right",     "Right",        {{{'d', PAD(RIGHT)}}, {{CODE_RIGHT, PAD(RIGHT)}}}},
    {"handbrake", "Handbrake",    {{{CODE_SPACE, CODE_MOUSE_RIGHT, PAD(X), PAD(LEFT_SHOULDER)}},
                                   {{'/', PAD(X), PAD(LEFT_SHOULDER)}}}},
    {"boost",     "Boost",        {{{'f', CODE_MOUSE_MIDDLE, PAD(LEFT_STICK), PAD(UP)}},
                                   {{'.', PAD(LEFT_STICK), PAD(UP)}}}},
    {"use",       "Item or fire", {{{'e', CODE_MOUSE_LEFT, PAD(RIGHT_SHOULDER)}},
                                   {{CODE_ENTER, PAD(RIGHT_SHOULDER)}}}},
    {"rescue",    "Rescue",       {{{'r', PAD(Y)}},     {{CODE_BACKSPACE, PAD(Y)}}}},
    {"look_behind", "Look behind", {{{'x', PAD(DOWN)}}, {{'l', PAD(DOWN)}}}},
    {"pause",     "Pause",        {{{CODE_ESCAPE, 'p', PAD(START)}}}},
    {"view",      "Change view",  {{{'b', PAD(RIGHT_STICK)}}}},
    {"style",     "Change style", {{{'v'}}}},
    {"mute",      "Mute",         {{{'m'}}}},
    {"help",      "Help",         {{{'?', CODE_F1, PAD(BACK)}}}},
    {"camera",    "Next car",     {{{'c'}}}},
    {"overlay",   "Overlay",      {{{'o'}}}},
    {"restart",   "Restart",      {{{'n'}}}},
    {"zoom_in",   "Zoom in",      {{{'+', '='}}}},
    {"zoom_out",  "Zoom out",     {{{'-'}}}},
};
/* clang-format on */

static const struct player_action UNBOUND = {0, ACTION_NONE};

static int count_codes(const struct binding *binding)
{
    int count = 0;
    while (count < BINDING_CODES && binding->codes[count] != CODE_NONE)
        count++;
    return count;
}

static int index_of(const struct binding *binding, uint32_t code)
{
    int index = count_codes(binding) - 1;
    while (index >= 0 && binding->codes[index] != code)
        index--;
    return index;
}

static void remove_at(struct binding *binding, int index)
{
    for (int i = index; i < BINDING_CODES - 1; i++)
        binding->codes[i] = binding->codes[i + 1];
    binding->codes[BINDING_CODES - 1] = CODE_NONE;
}

struct bindings bindings_default(void)
{
    struct bindings bindings;
    for (int player = 0; player < MAX_SEATS; player++)
        for (int action = 0; action < ACTIONS; action++)
            bindings.of[player][action] = actions[action].defaults[player];
    return bindings;
}

/* The interface comes first, so that no config file can take away the pause key. */
struct player_action bindings_clash(const struct bindings *bindings, struct player_action target,
                                    uint32_t code)
{
    for (int player = 0; player < MAX_SEATS; player++) {
        for (int action = ACTIONS - 1; action >= 0; action--) {
            const bool driving = action < DRIVING_ACTIONS && target.action < DRIVING_ACTIONS;
            const bool other_pad = pad_is_code(code) && driving && player != target.player;
            const bool itself = player == target.player && action == (int)target.action;
            if (!other_pad && !itself && index_of(&bindings->of[player][action], code) >= 0)
                return (struct player_action){player, (enum action)action};
        }
    }
    return UNBOUND;
}

void bindings_assign(struct bindings *bindings, struct player_action target, uint32_t code)
{
    struct player_action clash;
    while ((clash = bindings_clash(bindings, target, code)).action != ACTION_NONE) {
        struct binding *other = &bindings->of[clash.player][clash.action];
        remove_at(other, index_of(other, code));
    }
    struct binding *binding = &bindings->of[target.player][target.action];
    if (code == CODE_NONE || index_of(binding, code) >= 0)
        return;
    if (count_codes(binding) == BINDING_CODES)
        remove_at(binding, 0);
    binding->codes[count_codes(binding)] = code;
}

/* The key that lies under a digit, on a keypad under Num Lock. */
static uint32_t key_under(uint32_t code)
{
    static const uint32_t KEYPAD[] = {
        [2] = CODE_DOWN, [4] = CODE_LEFT, [5] = CODE_DOWN, [6] = CODE_RIGHT, [8] = CODE_UP};
    return code >= '0' && code <= '8' ? KEYPAD[code - '0'] : CODE_NONE;
}

/* Only a driving action is also found by position: the key that types ? in France is not M. */
struct player_action bindings_find_key(const struct bindings *bindings, const struct key_event *key)
{
    struct player_action target = bindings_clash(bindings, UNBOUND, key_typed_code(key));
    const uint32_t positions[] = {key->code, key_under(key->code)};
    for (int i = 0; i < COUNT_OF(positions) && target.action == ACTION_NONE; i++) {
        const struct player_action found = bindings_clash(bindings, UNBOUND, positions[i]);
        if (found.action < DRIVING_ACTIONS || !key_types_symbol(key))
            target = found;
    }
    return target;
}

enum action bindings_find_button(const struct bindings *bindings, int player, uint32_t code)
{
    return bindings_clash(bindings, (struct player_action){player, ACTION_NONE}, code).action;
}

uint32_t binding_code_of(const struct key_event *key)
{
    const bool button = key->kind == KEY_KIND_KEY || key->kind == KEY_KIND_MOUSE;
    return button && key->action == KEY_PRESS ? key_typed_code(key) : CODE_NONE;
}

struct key_label binding_code_label(uint32_t code)
{
    struct key_label name = key_label(code);
    if (pad_is_code(code))
        text_copy(name.text, sizeof name.text, pad_button_names[code - PAD_FIRST_CODE]);
    return name;
}

struct binding_text binding_format(const struct binding *binding)
{
    struct binding_text all = {"none"};
    size_t used = 0;
    for (int i = 0; i < count_codes(binding); i++)
        used += (size_t)snprintf(all.text + used, sizeof all.text - used, "%s%s", i ? ", " : "",
                                 binding_code_label(binding->codes[i]).text);
    return all;
}

static bool add_named(struct binding *binding, const char *name, struct error *error)
{
    if (text_same(name, "none"))
        return true;
    const int button = text_find(name, pad_button_names, PAD_BUTTONS);
    const uint32_t code = button >= 0 ? PAD_CODE(button) : key_from_name(name);
    if (code == CODE_NONE)
        return error_set(error,
                         "\"%s\" is not a key; use a character, a name such as up, space, comma, "
                         "f5, mouse-left or pad-a, or none",
                         name);
    if (index_of(binding, code) >= 0)
        return true;
    if (count_codes(binding) == BINDING_CODES)
        return error_set(error, "an action takes at most %d keys and buttons", BINDING_CODES);
    binding->codes[count_codes(binding)] = code;
    return true;
}

bool binding_parse(struct binding *binding, const char *text, struct error *error)
{
    struct binding parsed = {{strcmp(text, ",") == 0 ? ',' : CODE_NONE}};
    while (*(text += strspn(text, SEPARATORS))) {
        const size_t length = strcspn(text, SEPARATORS);
        char name[32];
        text_copy(name, length < sizeof name ? length + 1 : sizeof name, text);
        if (!add_named(&parsed, name, error))
            return false;
        text += length;
    }
    *binding = parsed;
    return true;
}
