#include "driftty/input/key_help.h"

#include <stdio.h>
#include <string.h>

#include "driftty/base/text.h"

#define GAP "  "

enum { DIRECTIONS = ACTION_RIGHT + 1, WORST_RANK = 6 };

/* The higher a hint's rank, the sooner it goes from a line that is too long. */
struct hint_line {
    struct key_help_text text;
    int worst_rank; /* that it takes */
};

const char *const key_help_schemes[STEERINGS] = {
    [STEERING_AUTO] = "Picks what suits your terminal, link and track.",
    [STEERING_HOLD] = "Hold the keys, as in any racing game.",
    [STEERING_GUIDED] = "The throttle stays on. Press or hold toward each bend.",
    [STEERING_POINT] = "Press the way that you want to go on the screen.",
    [STEERING_MOUSE] = "The throttle stays on. The car heads for the pointer.",
};

static const char *const DIRECTION_MEANINGS[STEERINGS][DIRECTIONS] = {
    [STEERING_HOLD] = {"throttle", "brake, then reverse", "steer left", "steer right"},
    [STEERING_GUIDED] = {"go: the throttle stays on", "brake; at rest, reverse",
                         "press once for each left bend", "press once for each right bend"},
    [STEERING_POINT] = {"drive north", "drive south", "drive west", "drive east"},
    [STEERING_MOUSE] = {"go: the throttle stays on", "brake; at rest, reverse",
                        "turn left without the mouse", "turn right without the mouse"},
};

static const char *const OTHER_MEANINGS[ACTIONS] = {
    [ACTION_HANDBRAKE] = "handbrake: swing into tight bends",
    [ACTION_BOOST] = "boost, which drifting charges",
    [ACTION_USE] = "use the item",
    [ACTION_RESCUE] = "back onto the road",
    [ACTION_LOOK_BEHIND] = "look behind, in the chase view",
    [ACTION_PAUSE] = "pause",
    [ACTION_VIEW] = "view from behind or from above",
    [ACTION_STYLE] = "change the picture's style",
    [ACTION_MUTE] = "sound on or off",
    [ACTION_HELP] = "this help",
    [ACTION_CAMERA] = "follow the next car",
    [ACTION_RESTART] = "start the time trial again",
    [ACTION_OVERLAY] = "show the hunters' paths",
    [ACTION_ZOOM_IN] = "zoom in",
    [ACTION_ZOOM_OUT] = "zoom out",
};

/* As it is printed on the key or the button. */
static struct key_label label(uint32_t code)
{
    static const struct {
        uint32_t code;
        struct key_label name;
    } SHORT[] = {{CODE_ESCAPE, {"Esc"}},
                 {CODE_BACKSPACE, {"Bksp"}},
                 {CODE_MOUSE_LEFT, {"Click"}},
                 {CODE_MOUSE_RIGHT, {"R-click"}}};
    for (int i = 0; i < COUNT_OF(SHORT); i++)
        if (SHORT[i].code == code)
            return SHORT[i].name;
    struct key_label name = binding_code_label(code);
    if (code > ' ' && code < CODE_BACKSPACE)
        text_encode(code, name.text);
    const size_t skip = pad_is_code(code) ? strlen("pad-") : 0;
    memmove(name.text, name.text + skip, sizeof name.text - skip);
    const bool initials = skip && strlen(name.text) == 2 && code != PAD_CODE(PAD_UP);
    for (int i = 0; i <= initials; i++)
        if (name.text[i] >= 'a' && name.text[i] <= 'z')
            name.text[i] = (char)(name.text[i] - 'a' + 'A');
    return name;
}

static void append(struct key_help_text *text, const char *separator, const char *more)
{
    const size_t used = strlen(text->text);
    snprintf(text->text + used, sizeof text->text - used, "%s%.40s", used ? separator : "", more);
}

/* The keys that this player has for an action, or else the gamepad's buttons. Someone alone is told
 * of the arrows before WASD, and of E before Enter. */
static int gather(const struct key_help *help, enum action action, bool pad,
                  uint32_t codes[MAX_SEATS * BINDING_CODES])
{
    const bool interface = action >= DRIVING_ACTIONS;
    const bool both = help->seats < MAX_SEATS && !interface && !pad;
    const int first = both ? (int)action < DIRECTIONS : interface ? 0 : help->seat;
    const bool mouse = help->steering == STEERING_MOUSE || help->arena;
    int count = 0;
    for (int set = 0; set <= both; set++) {
        const struct binding *binding = &help->bindings->of[first ^ set][action];
        for (int i = 0; i < BINDING_CODES && binding->codes[i] != CODE_NONE; i++) {
            const uint32_t code = binding->codes[i];
            const bool click = code >= CODE_MOUSE_LEFT && code <= CODE_WHEEL_DOWN;
            if (pad_is_code(code) == pad && (mouse || !click || i == 0))
                codes[count++] = code;
        }
    }
    return count;
}

struct key_help_text key_help_key(const struct key_help *help, enum action action)
{
    uint32_t codes[MAX_SEATS * BINDING_CODES];
    struct key_help_text text = {""};
    if (gather(help, action, help->pad, codes) || gather(help, action, false, codes))
        append(&text, "", label(codes[0]).text);
    return text;
}

/* "Left/Right", or a word for a well-known set of all four. */
static struct key_help_text name_keys(const struct key_help *help, enum action from, enum action to)
{
    struct key_help_text text = {""};
    for (int action = from; action <= (int)to; action++)
        append(&text, "/", key_help_key(help, (enum action)action).text);
    if (strcmp(text.text, "Up/Down/Left/Right") == 0)
        return (struct key_help_text){"arrows"};
    if (strcmp(text.text, "W/S/A/D") == 0)
        return (struct key_help_text){"WASD"};
    return text;
}

static void add_hint(struct hint_line *line, struct key_help_text keys, const char *word, int rank)
{
    if (keys.text[0] && rank <= line->worst_rank) {
        append(&line->text, GAP, keys.text);
        append(&line->text, " ", word);
    }
}

static void hint_at_driving(const struct key_help *help, struct hint_line *line)
{
    const struct key_help_text go = key_help_key(help, ACTION_THROTTLE);
    if (help->pad || help->steering == STEERING_MOUSE) {
        add_hint(line, go, "go", 0);
        add_hint(line,
                 help->pad ? (struct key_help_text){"stick"} : (struct key_help_text){"mouse"},
                 "steer", 0);
    } else if (help->steering == STEERING_GUIDED) {
        add_hint(line, go, "go", help->items ? WORST_RANK : 0); /* a prompt names it too */
        add_hint(line, name_keys(help, ACTION_LEFT, ACTION_RIGHT), "turn", 0);
    } else {
        add_hint(line, name_keys(help, ACTION_THROTTLE, ACTION_RIGHT),
                 help->steering == STEERING_POINT ? "point the way" : "drive", 0);
        return;
    }
    add_hint(line, key_help_key(help, ACTION_BRAKE), "brake", 4);
}

bool key_help_has_boost(const struct key_help *help)
{
    return car_models[help->car].traits.has_boost && !help->arena;
}

static bool handbrake_turns(const struct key_help *help)
{
    return car_models[help->car].handbrake_yaw_fraction > 1;
}

/* The boost's key is on its gauge. */
static struct key_help_text hints_up_to(const struct key_help *help, int worst_rank)
{
    struct hint_line line = {.worst_rank = worst_rank};
    hint_at_driving(help, &line);
    add_hint(&line, key_help_key(help, ACTION_HANDBRAKE), "handbrake",
             handbrake_turns(help) ? 3 : 5);
    if (help->arena || help->items)
        add_hint(&line, key_help_key(help, ACTION_USE), help->arena ? "fire" : "item", 1);
    if (help->trial)
        add_hint(&line, key_help_key(help, ACTION_RESTART), "restart", 1);
    add_hint(&line, key_help_key(help, ACTION_VIEW), "view", 5);
    add_hint(&line, key_help_key(help, ACTION_STYLE), "style", 5);
    add_hint(&line, key_help_key(help, ACTION_HELP), "help", 2);
    return line.text;
}

struct key_help_text key_help_line(const struct key_help *help, int width)
{
    struct key_help_text all = hints_up_to(help, WORST_RANK), line;
    for (int rank = WORST_RANK - 1; rank >= 0 && text_width(all.text) > width; rank--)
        all = hints_up_to(help, rank);
    text_clean(line.text, sizeof line.text, all.text, width);
    return line;
}

static struct key_help_text list_keys(const struct key_help *help, enum action action)
{
    struct key_help_text keys = {""};
    for (int pad = 0; pad <= help->pad; pad++) {
        uint32_t codes[MAX_SEATS * BINDING_CODES];
        const int count = gather(help, action, pad, codes);
        for (int i = 0; i < (pad ? int_min(count, 1) : count); i++) {
            struct key_help_text longer = keys;
            append(&longer, ", ", pad ? "pad " : "");
            append(&longer, "", label(codes[i]).text);
            if (text_width(longer.text) <= KEY_HELP_KEYS_WIDTH)
                keys = longer;
        }
    }
    return keys;
}

static const char *meaning_of(const struct key_help *help, enum action action)
{
    if ((int)action < DIRECTIONS)
        return DIRECTION_MEANINGS[help->steering][action];
    if (action == ACTION_USE && help->arena)
        return "fire; a click aims at the pointer";
    if (action == ACTION_HANDBRAKE && !handbrake_turns(help))
        return "handbrake: a sliding, sudden stop";
    const bool idle =
        (action == ACTION_BOOST && !key_help_has_boost(help)) ||
        (action == ACTION_USE && !help->items) || (action == ACTION_RESCUE && help->arena) ||
        (action == ACTION_OVERLAY && !help->arena) || (action == ACTION_RESTART && !help->trial) ||
        (action == ACTION_CAMERA && help->no_other_cars);
    return idle ? NULL : OTHER_MEANINGS[action];
}

int key_help_rows(const struct key_help *help, struct key_help_row rows[KEY_HELP_MAX_ROWS])
{
    int count = 0;
    if (help->steering == STEERING_MOUSE)
        rows[count++] = (struct key_help_row){{"mouse"}, "steer toward the pointer"};
    for (int action = 0; action < ACTIONS; action++) {
        const struct key_help_row row = {list_keys(help, (enum action)action),
                                         meaning_of(help, (enum action)action)};
        if (row.meaning && row.keys.text[0])
            rows[count++] = row;
        if (action == ACTION_RIGHT && help->steering == STEERING_POINT)
            rows[count++] = (struct key_help_row){{"two together"}, "drive diagonally"};
        if (action == ACTION_RIGHT && help->pad)
            rows[count++] = (struct key_help_row){{"stick, triggers"}, "wheel and pedals"};
    }
    return count;
}
