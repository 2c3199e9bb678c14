/* The prompt that binds an action to the next key or button that is pressed. */
#include "screens/settings_parts.h"

#include "driftty/app/dialog.h"

/* Every button of a gamepad can be bound, so a gamepad can cancel only by a timeout. */
#define TIMEOUT_S 10.0
enum { BOX_WIDTH = 48, BOX_HEIGHT = 7 };

enum device { DEVICE_KEYBOARD, DEVICE_MOUSE, DEVICE_PAD, DEVICES };

struct rebind {
    struct player_action target;
    bool adding;
    double deadline;
    int seconds_left;
    uint32_t code;          /* once it has been pressed */
    struct settings wanted; /* with that code bound */
    struct player_action clash;
    uint32_t replaced; /* the code that it replaces, which the other action could have instead */
};

static struct formatted_text name_of(struct player_action target)
{
    const char *label = actions[target.action].label;
    return target.action < DRIVING_ACTIONS ? text_format("%s (player %d)", label, target.player + 1)
                                           : text_format("%s", label);
}

static enum device device_of(uint32_t code)
{
    if (pad_is_code(code))
        return DEVICE_PAD;
    return code >= CODE_MOUSE_LEFT ? DEVICE_MOUSE : DEVICE_KEYBOARD;
}

/* Takes out that device's codes, or with DEVICES all of them, and returns the first. */
static uint32_t remove_codes(struct settings *settings, struct player_action target,
                             enum device device)
{
    struct binding *binding = &settings->input.bindings.of[target.player][target.action];
    struct binding kept = {{CODE_NONE}};
    uint32_t first = CODE_NONE;
    for (int i = 0, count = 0; i < BINDING_CODES; i++) {
        const uint32_t code = binding->codes[i];
        if (code == CODE_ESCAPE || (device != DEVICES && device_of(code) != device))
            kept.codes[count++] = code;
        else if (first == CODE_NONE)
            first = code;
    }
    *binding = kept;
    return first;
}

void settings_rebind_clear(struct app *app, struct player_action target)
{
    struct settings wanted = app->config.settings;
    remove_codes(&wanted, target, DEVICES);
    app_change_settings(app, &wanted);
}

/* The buttons are Swap if there is a code to swap, then Move and Cancel. */
static void clash_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)text;
    struct rebind *self = owner;
    const bool can_swap = self->replaced != CODE_NONE;
    app_pop(app);
    if (can_swap && button == 0)
        bindings_assign(&self->wanted.input.bindings, self->clash, self->replaced);
    if (button == 0 || (can_swap && button == 1))
        app_change_settings(app, &self->wanted);
}

static void ask_about_clash(struct app *app, struct rebind *self)
{
    const bool can_swap = self->replaced != CODE_NONE;
    const struct formatted_text message =
        text_format(can_swap ? "\"%s\" is already %s.\nIf you swap, that action gets \"%s\"."
                             : "\"%s\" is already %s.",
                    binding_code_label(self->code).text, name_of(self->clash).text,
                    binding_code_label(self->replaced).text);
    static const char *const buttons[] = {"Swap", "Move it here", "Cancel", NULL};
    const char *const *shown = buttons + !can_swap;
    dialog_open(app, &(struct dialog){.title = "In use",
                                      .message = message.text,
                                      .buttons = {shown[0], shown[1], shown[2]},
                                      .answered = clash_answered,
                                      .owner = self});
}

static void capture(struct app *app, struct rebind *self, uint32_t code)
{
    if (code == CODE_NONE || code == CODE_WHEEL_UP || code == CODE_WHEEL_DOWN)
        return;
    self->code = code;
    self->wanted = app->config.settings;
    self->clash = bindings_clash(&self->wanted.input.bindings, self->target, code);
    if (!self->adding)
        self->replaced = remove_codes(&self->wanted, self->target, device_of(code));
    bindings_assign(&self->wanted.input.bindings, self->target, code);
    if (code == CODE_ESCAPE) {
        app_pop(app);
    } else if (self->clash.action == ACTION_NONE) {
        app_pop(app);
        app_change_settings(app, &self->wanted);
    } else {
        ask_about_clash(app, self);
    }
}

/* A modifier counts when it is released, since it may be held to type ? or +. */
static void key(struct app *app, void *state, const struct key_event *event)
{
    struct rebind *self = state;
    if (event->code < CODE_SHIFT || event->code > CODE_ALT)
        capture(app, self, binding_code_of(event));
    else if (event->action == KEY_RELEASE && self->code == event->code)
        capture(app, self, event->code);
    else if (event->action == KEY_PRESS)
        self->code = event->code;
}

static bool pad(struct app *app, void *state, int index)
{
    capture(app, state, pad_pressed_code(&app->pads[index]));
    return true;
}

static double update(struct app *app, void *state)
{
    struct rebind *self = state;
    const int seconds_left = (int)ceil(self->deadline - app->now);
    app->stale |= seconds_left != self->seconds_left;
    self->seconds_left = seconds_left;
    if (seconds_left <= 0)
        app_pop(app);
    return self->deadline - (seconds_left - 1);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    const struct rebind *self = state;
    if (self->clash.action != ACTION_NONE)
        return;
    const struct grid inside =
        grid_window(&canvas->grid, canvas_box(canvas, canvas_centre(canvas, BOX_WIDTH, BOX_HEIGHT),
                                              name_of(self->target).text));
    grid_text_centred(&inside, 1, pens[ROLE_STRONG],
                      self->adding ? "Press a key or button to add"
                                   : "Press the new key or button");
    grid_text_centred(&inside, 3, pens[ROLE_DIM],
                      text_format("or wait %d s to cancel", self->seconds_left).text);
    canvas_hints(canvas, "Esc cancel");
}

void settings_rebind_open(struct app *app, struct player_action target, bool adding)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .update = update, .pad = pad, .overlay = true};
    struct rebind *self = app_open(app, &kind, sizeof *self);
    *self = (struct rebind){.target = target,
                            .adding = adding,
                            .deadline = app->now + TIMEOUT_S,
                            .seconds_left = (int)TIMEOUT_S,
                            .clash.action = ACTION_NONE};
}
