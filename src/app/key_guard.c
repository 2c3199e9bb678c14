/* Keeps keys that were meant for one screen out of the next. After a screen has appeared by itself,
 * all keys are ignored until the player has had time to see it, and driving keys and text until
 * they stop coming. A key that is held into a menu is ignored until it is let go. */
#include "app/app_parts.h"

#include "driftty/widgets/menu.h"

/* Without releases, a key counts as held until its repeats are overdue. */
#define FIRST_REPEAT_S 0.7
#define NEXT_REPEAT_S 0.15
/* Longer than a reaction, the gap between taps, and the wait for a first repeat. */
#define QUIET_S 0.75
/* In a race only a letter that is bound to nothing shows that a sentence is being typed. This is
 * longer than the gap between two of those. */
#define TYPING_GAP_S 2.5

static double quiet_until(const struct app *app)
{
    return app->now + QUIET_S + app->terminal->round_trip;
}

void app_guard_keys(struct app *app)
{
    app->guard.all_until = app->guard.driving_until = app->guard.text_until = quiet_until(app);
}

bool app_guards_keys(const struct app *app)
{
    return app->now < app->guard.driving_until;
}

double key_guard_update(struct app *app, bool hidden)
{
    struct key_guard *guard = &app->guard;
    if (guard->waits_to_be_seen)
        app_guard_keys(app);
    guard->waits_to_be_seen = hidden && app_guards_keys(app);
    if (app_guards_keys(app))
        return guard->driving_until;
    app->stale |= guard->has_ignored;
    guard->has_ignored = false;
    return TERM_FOREVER;
}

/* A key that opens a menu does not count as held: it may be pressed again at once to close it. */
void key_guard_note_driving(struct app *app, const struct key_event *event, bool opened_menu)
{
    if (event->kind != KEY_KIND_KEY || event->action == KEY_RELEASE)
        return;
    app->guard = (struct key_guard){.held_code = opened_menu ? CODE_NONE : event->code,
                                    .held_until = app->now + FIRST_REPEAT_S,
                                    .text_until = opened_menu ? 0 : app->guard.text_until};
    /* One player's pause takes the other by surprise. */
    if (opened_menu && controls_seats(app->controls) > 1)
        app->guard.driving_until = quiet_until(app);
}

/* Whether it repeats a key that has been down since before the menu opened. */
static bool is_leftover_repeat(struct app *app, const struct key_event *event)
{
    struct key_guard *guard = &app->guard;
    if (event->kind != KEY_KIND_KEY)
        return false;
    const bool plain = app->terminal->keyboard == TERM_KEYBOARD_PLAIN;
    const bool repeat = plain ? app->now < guard->held_until : event->action == KEY_REPEAT;
    if (event->code != guard->held_code || !repeat)
        guard->held_code = CODE_NONE;
    guard->held_until = app->now + NEXT_REPEAT_S;
    return guard->held_code != CODE_NONE;
}

static bool drives(const struct app *app, const struct key_event *event)
{
    return app_key_action(app, event) != ACTION_NONE &&
           app_key_action(app, event) < DRIVING_ACTIONS;
}

/* A gamepad's throttle comes as Enter and its brake as Esc, whatever those keys are bound to. */
static bool may_be_driving(const struct app *app, const struct key_event *event)
{
    const uint32_t pad_buttons = app->pads[0].down | app->pads[1].down;
    return drives(app, event) || pad_buttons != 0 || menu_key_of(event) == MENU_KEY_ACCEPT;
}

bool key_guard_ignores(struct app *app, const struct key_event *event)
{
    struct key_guard *guard = &app->guard;
    if (event->action == KEY_RELEASE || event->action == KEY_MOTION)
        return false;
    const bool leftover = is_leftover_repeat(app, event);
    if (event->text && app_guards_keys(app) && app->now < guard->text_until)
        guard->driving_until = guard->text_until = quiet_until(app);
    else if (app_guards_keys(app) && may_be_driving(app, event))
        guard->driving_until = quiet_until(app);
    else if (app->now >= guard->all_until)
        return leftover;
    guard->has_ignored = true;
    return true;
}

bool key_guard_ignores_in_race(struct app *app, const struct key_event *event)
{
    struct key_guard *guard = &app->guard;
    if (event->kind != KEY_KIND_KEY || event->action == KEY_RELEASE || drives(app, event) ||
        app->now >= (event->text ? guard->text_until : guard->all_until))
        return false;
    if (event->text && app_key_action(app, event) == ACTION_NONE)
        guard->text_until = app->now + TYPING_GAP_S;
    return true;
}

void key_guard_draw(const struct app *app, const struct canvas *canvas)
{
    const struct grid *grid = &canvas->grid;
    if (!app->guard.has_ignored)
        return;
    grid_fill(grid, (struct rect){0, grid->height - 1, grid->width, 1}, ' ', pens[ROLE_SELECTED]);
    grid_text_centred(grid, grid->height - 1, pens[ROLE_SELECTED],
                      "Let go of the keys for a moment");
}
