/* A live display of what the keys and gamepads are doing. */
#include "screens/settings_parts.h"

#include "driftty/base/hints.h"

/* A tap stays lit for a moment, and is polled this often until it goes out. */
#define POLL_S 0.05
enum { LABEL_WIDTH = 9, BOX_WIDTH = 34, BOX_HEIGHT = 15 };

void input_monitor_key(struct input_monitor *monitor, const struct app *app,
                       const struct key_event *event)
{
    controls_set_link(monitor->controls, app->terminal->keyboard != TERM_KEYBOARD_PLAIN, 0);
    controls_key(monitor->controls, event, app->now);
}

bool input_monitor_pad(struct app *app, void *state, int index)
{
    const struct input_monitor *monitor = state;
    controls_pad(monitor->controls, index, &app->pads[index], app->now);
    return false;
}

void input_monitor_reset(struct app *app, void *state)
{
    struct input_monitor *monitor = state;
    controls_free(monitor->controls);
    monitor->controls = controls_new(&app->config.settings.input);
}

double input_monitor_update(struct app *app, void *state)
{
    struct input_monitor *monitor = state;
    bool any_lit = false;
    for (int player = 0; player < MAX_SEATS; player++) {
        const struct input_display now = controls_display(monitor->controls, player, app->now);
        struct input_display *shown = &monitor->shown[player];
        app->stale |= now.steer != shown->steer || now.throttle != shown->throttle ||
                      now.brake != shown->brake;
        for (int action = 0; action < ACTIONS; action++) {
            app->stale |= now.lit[action] != shown->lit[action];
            any_lit |= now.lit[action];
        }
        *shown = now;
    }
    return any_lit ? app->now + POLL_S : TERM_FOREVER;
}

/* Filled between two fractions of its length. */
static void draw_gauge(const struct grid *grid, int y, const char *label, double from, double to)
{
    const int width = (grid->width - LABEL_WIDTH - 3) / 2 * 2 + 1;
    grid_text(grid, 0, y, pens[ROLE_TEXT], label);
    grid_put(grid, LABEL_WIDTH, y, '[', pens[ROLE_RULE]);
    for (int i = 0; i < width; i++) {
        const double fraction = (i + 0.5) / width;
        const bool filled = fraction >= real_min(from, to) && fraction <= real_max(from, to);
        const uint32_t glyph = !filled ? '-' : fraction == from ? '|' : '#';
        grid_put(grid, LABEL_WIDTH + 1 + i, y, glyph, pens[filled ? ROLE_ACCENT : ROLE_RULE]);
    }
    grid_put(grid, LABEL_WIDTH + 1 + width, y, ']', pens[ROLE_RULE]);
}

static void draw_indicator(const struct grid *grid, int y, bool lit, const char *label)
{
    grid_printf(grid, 0, y, pens[lit ? ROLE_ACCENT : ROLE_DIM], "(%c) %s", lit ? '*' : ' ', label);
}

void input_monitor_draw(const struct input_monitor *monitor, const struct app *app,
                        const struct canvas *canvas, struct rect area, int player)
{
    area.height = int_min(area.height, BOX_HEIGHT);
    struct rect inside = canvas_box(canvas, area, text_format("Player %d", player + 1).text);
    const struct grid grid = grid_window(&canvas->grid, inside);
    const struct input_display *shown = &monitor->shown[player];
    int y = 0;
    draw_gauge(&grid, y++, "Wheel", 0.5, 0.5 + shown->steer / 2);
    draw_gauge(&grid, y++, actions[ACTION_THROTTLE].label, 0, shown->throttle);
    draw_gauge(&grid, y++, actions[ACTION_BRAKE].label, 0, shown->brake);
    for (int action = ACTION_HANDBRAKE; action < DRIVING_ACTIONS; action++)
        draw_indicator(&grid, ++y, shown->lit[action], actions[action].label);
    y++;
    for (int action = DRIVING_ACTIONS; action < ACTIONS; action++)
        if (shown->lit[action])
            draw_indicator(&grid, y, true, actions[action].label);

    rect_cut_top(&inside, y + 1);
    const char *note = app->pads[player].connected ? "Gamepad connected."
                       : app->terminal->keyboard == TERM_KEYBOARD_PLAIN
                           ? "No gamepad. This terminal reports no key releases."
                           : "No gamepad. This terminal reports key releases.";
    if (canvas_paragraph_rows(inside.width, note) <= inside.height)
        canvas_footnote(canvas, &inside, pens[ROLE_DIM], note);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    if (event->code == CODE_ESCAPE && event->action == KEY_PRESS)
        app_pop(app);
    else
        input_monitor_key(state, app, event);
}

static bool pad(struct app *app, void *state, int index)
{
    input_monitor_pad(app, state, index);
    if (pad_pressed_code(&app->pads[index]) == PAD_CODE(PAD_START))
        app_pop(app);
    return true;
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    const char *hints = app->pads[0].connected ? HINT_NO_KEY "Press anything  Esc/Start back"
                                               : HINT_NO_KEY "Press anything  Esc back";
    struct rect area = canvas_page(canvas, "Settings / Try the controls", hints,
                                   MAX_SEATS * BOX_WIDTH, BOX_HEIGHT);
    const int width = (area.width - 1) / MAX_SEATS;
    for (int player = 0; player < MAX_SEATS; player++) {
        input_monitor_draw(state, app, canvas, rect_cut_left(&area, width), player);
        rect_cut_left(&area, 1);
    }
}

void input_monitor_open(struct app *app, struct input_monitor *monitor)
{
    static const struct screen_kind kind = {.key = key,
                                            .draw = draw,
                                            .update = input_monitor_update,
                                            .pad = pad,
                                            .interrupt = input_monitor_reset,
                                            .takes_driving_keys = true};
    input_monitor_reset(app, monitor);
    app_push(app, &kind, monitor);
}
