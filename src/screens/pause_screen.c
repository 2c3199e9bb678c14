#include "screens/pause_screen.h"

#include "driftty/app/preferences.h"
#include "driftty/base/memory.h"
#include "driftty/screens/help_screen.h"
#include "driftty/screens/settings_screen.h"
#include "driftty/widgets/list.h"
#include "driftty/widgets/menu_key.h"

enum choice { RESUME, RESTART, SETTINGS, HELP, LEAVE, QUIT, CHOICES };
enum { WIDTH = 28, CAR_CLEARANCE = 7 };

struct pause_screen {
    const struct live_race *live;
    enum race_request *request;
    struct list list;
};

static void describe(const void *owner, int index, struct row *row)
{
    (void)owner;
    static const char *const labels[CHOICES] = {"Resume",        "Restart",        "Settings",
                                                "Keys and help", "Leave the race", "Quit driftty"};
    row_set(row, ROW_ACTION, labels[index], "");
}

static void finish(struct app *app, struct pause_screen *self, enum race_request request)
{
    *self->request = request;
    app_pop(app);
}

static void restart_as_set(struct app *app, void *owner)
{
    finish(app, owner, RACE_AGAIN_AS_SET);
}

static void choose(struct app *app, struct pause_screen *self, enum choice choice)
{
    if (choice == SETTINGS)
        settings_screen_open(app, restart_as_set, self);
    else if (choice == HELP)
        help_screen_open(app, self->live);
    else if (choice == QUIT)
        app->done = true;
    else
        finish(app, self,
               choice == RESUME  ? RACE_CARRY_ON
               : choice == LEAVE ? RACE_LEAVE
                                 : RACE_AGAIN);
}

static bool is_pause_key(const struct app *app, const struct key_event *event)
{
    return menu_key_shortcut(event) == CODE_ESCAPE ||
           (event->action == KEY_PRESS &&
            bindings_find_key(&app->config.settings.input.bindings, event).action == ACTION_PAUSE);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct pause_screen *self = state;
    const uint32_t shortcut = menu_key_shortcut(event);
    if (is_pause_key(app, event))
        choose(app, self, RESUME);
    else if (shortcut == 'q')
        choose(app, self, LEAVE);
    else if (shortcut == 'r')
        choose(app, self, RESTART);
    else if (shortcut == '?')
        choose(app, self, HELP);
    else if (!preferences_key(app, event) && list_key(&self->list, event) == LIST_CHOSEN)
        choose(app, self, (enum choice)self->list.cursor);
}

/* In the middle, or beside the player's car: it has to be seen before the race goes on. */
static struct rect add_box(const struct live_race *live, const struct canvas *canvas)
{
    struct rect box = canvas_centre(canvas, WIDTH, CHOICES + 5);
    const vec2 position = live->session.race->world.bodies[live->session.seating.cars[0]].position;
    struct cell_index car;
    if (live->session.seating.count > 1 || !view_cell(live->view, 0, position, &car))
        return box;
    const int right = int_max(box.x, car.x + CAR_CLEARANCE);
    const int left = int_min(box.x, car.x - CAR_CLEARANCE - WIDTH);
    const bool rightward = right - box.x <= box.x - left;
    box.x = int_clamp(rightward ? right : left, 0, canvas->grid.width - WIDTH);
    return box;
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct pause_screen *self = state;
    struct rect area = canvas_box(canvas, add_box(self->live, canvas), "Paused");
    const struct rect line = rect_cut_bottom(&area, 1);
    const struct race_session *session = &self->live->session;
    if (app->terminal->stalled)
        canvas_label(canvas, line.x, line.y, line.width, pens[ROLE_BAD], "The link has stalled");
    else
        canvas_label(canvas, line.x + 2, line.y, line.width - 2, pens[ROLE_DIM],
                     race_setup_caption(&session->setup, &session->track).text);
    rect_cut_top(&area, 1);
    list_draw(&self->list, canvas, area);
    canvas_hints(canvas, "Up/Down move  Enter choose  R restart  Q leave  Esc resume");
}

void pause_screen_open(struct app *app, const struct live_race *live, enum race_request *request)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .destroy = app_free_state, .overlay = true};
    struct pause_screen *self = MEMORY_NEW(struct pause_screen, 1);
    self->live = live;
    self->request = request;
    self->list = (struct list){.describe = describe, .count = CHOICES};
    app_push(app, &kind, self);
}
