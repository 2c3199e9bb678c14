/* The menu over a paused race, and the question that is asked before a cup is given up. */
#include "driftty/screens/screens.h"

#include "driftty/app/dialog.h"

/* A lone player is offered the end of the race this long after the last rival has finished. */
#define END_OFFERED_S 10.0

enum pause_choice { RESUME, RESTART, SETTINGS, HELP, LEAVE, QUIT, PAUSE_CHOICES };
enum { PAUSE_MENU_WIDTH = 28, CAR_CLEARANCE = 7 };

struct pause_menu {
    struct live_race *live;
    enum race_request *request;
    struct list list;
};

bool pause_menu_offers_end(const struct race *race)
{
    const struct world *world = &race->world;
    if (world->rules.players > 1 || world->rules.cars == 1 || race->autopilot[0] ||
        modes[world->rules.mode].ranking != RANK_BY_TIME || race_players_done(race))
        return false;
    for (int car = 1; car < world->car_count; car++)
        if (world->progress[car].car_state == CAR_RACING ||
            world_time(world) < world->progress[car].lap_began + END_OFFERED_S)
            return false;
    return true;
}

bool cup_dialog_is_needed(const struct race_session *session)
{
    const int rounds = session->cup.rounds;
    return !session->setup.fixed_terms && race_setup_is_cup(&session->setup, &session->track) &&
           rounds < CUP_ROUNDS && (rounds > 0 || session->race->world.tick > COUNTDOWN_TICKS);
}

void cup_dialog_confirm(struct app *app, const struct race_session *session,
                        void (*give_up)(struct app *app, void *owner), void *owner)
{
    if (!cup_dialog_is_needed(session)) {
        give_up(app, owner);
        return;
    }
    const struct formatted_text message =
        text_format("Races to go: %d of %d. You will lose the cup's points.",
                    CUP_ROUNDS - session->cup.rounds, CUP_ROUNDS);
    dialog_open(app, &(struct dialog){.title = "Give up the cup?",
                                      .message = message.text,
                                      .buttons = {"Keep racing", "Give it up"},
                                      .confirmed = give_up,
                                      .owner = owner});
}

static void describe(const void *owner, int index, struct row *row)
{
    static const char *const labels[PAUSE_CHOICES] = {
        "Resume", "Restart", "Settings", "Keys and help", "Leave the race", "Quit driftty"};
    const struct pause_menu *self = owner;
    const bool ends = index == LEAVE && pause_menu_offers_end(self->live->session.race);
    row_set(row, ROW_ACTION, ends ? "End the race" : labels[index], "");
}

static void close_menu(struct app *app, const struct pause_menu *self, enum race_request request)
{
    *self->request = request;
    app_pop(app);
}

static void restart_with_settings(struct app *app, void *owner)
{
    close_menu(app, owner, RACE_RESTART_WITH_SETTINGS);
}

/* Changed settings start a new cup. */
static void confirm_restart(struct app *app, void *owner)
{
    struct pause_menu *self = owner;
    if (self->live->session.setup.round > 0)
        cup_dialog_confirm(app, &self->live->session, restart_with_settings, self);
    else
        restart_with_settings(app, self);
}

static void leave(struct app *app, void *owner)
{
    close_menu(app, owner, RACE_LEAVE);
}

static void quit(struct app *app, void *owner)
{
    (void)owner;
    app->done = true;
}

static void choose(struct app *app, struct pause_menu *self, enum pause_choice choice)
{
    struct race_session *session = &self->live->session;
    session->ended_early = choice == LEAVE && pause_menu_offers_end(session->race);
    if (choice == RESUME || session->ended_early)
        close_menu(app, self, RACE_RESUME);
    else if (choice == RESTART)
        close_menu(app, self, RACE_RESTART);
    else if (choice == SETTINGS)
        settings_screen_open(app, session->setup.fixed_terms ? NULL : confirm_restart, self);
    else if (choice == HELP)
        help_screen_open(app, self->live);
    else
        cup_dialog_confirm(app, session, choice == LEAVE ? leave : quit, self);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct pause_menu *self = state;
    const uint32_t shortcut = menu_key_shortcut(event);
    if (shortcut == CODE_ESCAPE ||
        (event->action == KEY_PRESS && app_key_action(app, event) == ACTION_PAUSE))
        choose(app, self, RESUME);
    else if (shortcut == 'q')
        choose(app, self, LEAVE);
    else if (shortcut == 'r')
        choose(app, self, RESTART);
    else if (shortcut == '?')
        choose(app, self, HELP);
    else if (!app_global_key(app, event) && list_key(&self->list, event) == LIST_CHOSEN)
        choose(app, self, (enum pause_choice)self->list.cursor);
}

/* In the middle, or beside the player's car: the player must see it before the race resumes. */
static struct rect pause_menu_area(const struct live_race *live, const struct canvas *canvas)
{
    struct rect box = canvas_centre(canvas, PAUSE_MENU_WIDTH, PAUSE_CHOICES + 5);
    const vec2 position = live->session.race->world.bodies[live->session.seating.cars[0]].position;
    struct cell_index car;
    if (live->session.seating.count > 1 || !view_cell(live->view, 0, position, &car))
        return box;
    const int right = int_max(box.x, car.x + CAR_CLEARANCE);
    const int left = int_min(box.x, car.x - CAR_CLEARANCE - PAUSE_MENU_WIDTH);
    const bool rightward = right - box.x <= box.x - left;
    box.x = int_clamp(rightward ? right : left, 0, canvas->grid.width - PAUSE_MENU_WIDTH);
    return box;
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct pause_menu *self = state;
    struct rect area = canvas_box(canvas, pause_menu_area(self->live, canvas), "Paused");
    struct rect below = rect_cut_bottom(&area, 2);
    rect_cut_left(&below, 2);
    const struct race_session *session = &self->live->session;
    const struct race_caption caption = race_setup_caption(&session->setup, &session->track);
    const bool stalled = app->terminal->stalled;
    canvas_footnote(canvas, &below, pens[stalled ? ROLE_BAD : ROLE_DIM],
                    stalled ? "The link has stalled" : caption.text);
    rect_cut_top(&area, 1);
    list_draw(&self->list, canvas, area);
    canvas_hints(canvas, "Up/Down move  Enter choose  R restart  Q leave  Esc resume");
}

void pause_menu_open(struct app *app, struct live_race *live, enum race_request *request,
                     bool by_key)
{
    static const struct screen_kind kind = {.key = key, .draw = draw, .overlay = true};
    struct pause_menu *self = app_open(app, &kind, sizeof *self);
    self->live = live;
    self->request = request;
    self->list = (struct list){.describe = describe, .owner = self, .count = PAUSE_CHOICES};
    self->list.cursor = by_key && pause_menu_offers_end(live->session.race) ? LEAVE : RESUME;
}
