/* A lesson being driven, with its coaching under the picture. */
#include "menus/screens.h"

#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "driftty/screens/driving_screen.h"
#include "driftty/screens/race_screen.h"

/* The last bend's verdict stays this long, and the lesson's end is seen for this long. */
#define VERDICT_SHOWN_S 2.5
#define END_SHOWN_S 0.8
/* Keys slide along the coaching line at this rate, and light up this near to their moment. */
#define CUE_CELLS_PER_S 30.0
#define CUE_NOW_S 0.2

enum { COACH_ROWS = 3, NOW_COLUMN = 14, MENU_WIDTH = 60, MENU_TEXT_ROWS = 4 };
enum choice { DRIVE, RETRY, NEXT, HELP, LEAVE, CHOICES };

static const struct {
    const char *meaning;
    uint8_t color;
} moves[] = {[MOVE_TURN] = {"turn", 153},
             [MOVE_LINK] = {"slide on", 183},
             [MOVE_BRAKE] = {"brake", 210},
             [MOVE_HANDBRAKE] = {"handbrake", 222},
             [MOVE_BOOST] = {"boost", 87}};

struct lesson_screen {
    struct driving_screen driving;
    enum lesson_kind kind;
    struct lesson_attempt attempt;
    struct list menu;
};

static const struct world *world_of(const struct lesson_screen *self)
{
    return &self->driving.live.session.race->world;
}

/* There is no countdown to sit through: the clock starts, and the car waits for its throttle. */
static void start(struct app *app, struct lesson_screen *self, enum lesson_kind kind)
{
    struct track track;
    struct race_setup setup = lesson_setup(kind, &track);
    text_copy(setup.plan.names[0], NAME_SIZE, app->config.settings.game.names[0]);
    setup.plan.rules.looks[0] = race_screen_look(&app->profile, app->career);
    live_race_start(&self->driving.live, &setup, &track, app->now);
    if (kind == LESSON_BRAKING)
        controls_disable_assist(app->controls);
    while (world_time(world_of(self)) < 0)
        race_session_step(&self->driving.live.session, (struct command[MAX_SEATS]){{0}});
    self->kind = kind;
    self->attempt = lesson_start(kind, world_of(self));
}

/* An attempt that is over cannot be resumed, and after a pass the next lesson comes first. */
static enum choice choice_at(const struct lesson_screen *self, int row)
{
    const enum choice choice = (enum choice)(row + lesson_is_over(&self->attempt));
    if (lesson_is_passed(&self->attempt) && (choice == RETRY || choice == NEXT))
        return choice == RETRY ? NEXT : RETRY;
    return choice;
}

static void describe_choice(const void *owner, int index, struct row *row)
{
    const struct lesson_screen *self = owner;
    const bool passed = lesson_is_passed(&self->attempt);
    const char *const labels[CHOICES] = {
        [DRIVE] = "Resume",
        [RETRY] = passed ? "Drive it again" : "Try again",
        [NEXT] = !passed                     ? "Skip this lesson"
                 : self->kind == LESSONS - 1 ? "On to the cups"
                                             : "Next lesson",
        [HELP] = "Keys and help",
        [LEAVE] = "Back to the career",
    };
    row_set(row, ROW_ACTION, labels[choice_at(self, index)], "");
}

static void choose(struct app *app, struct lesson_screen *self, enum choice choice)
{
    if (choice == HELP) {
        help_screen_open(app, &self->driving.live);
        return;
    }
    app_pop(app);
    if (choice == NEXT) {
        career_set_lesson(app->career, self->kind, LESSON_SKIPPED);
        career_progress_save(app);
    }
    if (choice == LEAVE || (choice == NEXT && self->kind == LESSONS - 1))
        app_pop(app);
    else if (choice != DRIVE)
        start(app, self, (enum lesson_kind)(self->kind + (choice == NEXT)));
}

static void menu_key(struct app *app, void *state, const struct key_event *event)
{
    struct lesson_screen *self = state;
    const uint32_t shortcut = menu_key_shortcut(event);
    if (shortcut == 'r')
        choose(app, self, RETRY);
    else if (shortcut == CODE_ESCAPE && !lesson_is_over(&self->attempt))
        choose(app, self, DRIVE);
    else if (shortcut == 'q' || menu_key_of(event) == MENU_KEY_BACK)
        choose(app, self, LEAVE);
    else if (!app_global_key(app, event) && list_key(&self->menu, event) == LIST_CHOSEN)
        choose(app, self, choice_at(self, self->menu.cursor));
}

static void draw_menu(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    struct lesson_screen *self = state;
    const struct lesson_attempt *attempt = &self->attempt;
    const bool over = lesson_is_over(attempt);
    const bool passed = lesson_is_passed(attempt);
    struct rect area =
        canvas_box(canvas, canvas_centre(canvas, MENU_WIDTH, MENU_TEXT_ROWS + self->menu.count + 2),
                   attempt->lesson->label);
    struct rect text = rect_cut_top(&area, MENU_TEXT_ROWS);
    const enum role role = passed ? ROLE_GOOD : over ? ROLE_BAD : ROLE_ACCENT;
    canvas_paragraph(canvas, rect_cut_top(&text, 1), pens[role],
                     passed ? "Passed!"
                     : over ? "Not yet."
                            : "Paused");
    canvas_paragraph(canvas, text, pens[ROLE_TEXT],
                     over && !passed ? attempt->fault : attempt->lesson->about);
    list_draw(&self->menu, canvas, area);
    canvas_hints(canvas, over ? "Up/Down move  Enter choose  R again  Esc leave"
                              : "Up/Down move  Enter choose  R again  Q leave  Esc resume");
}

static void open_menu(struct app *app, void *state)
{
    static const struct screen_kind kind = {.key = menu_key, .draw = draw_menu, .overlay = true};
    struct lesson_screen *self = state;
    driving_screen_stop(&self->driving);
    const int count = CHOICES - lesson_is_over(&self->attempt);
    self->menu = (struct list){.describe = describe_choice, .owner = self, .count = count};
    app_push(app, &kind, self);
}

/* The autopilot takes no lessons. */
static bool step(struct app *app, void *state)
{
    struct lesson_screen *self = state;
    const struct race *race = self->driving.live.session.race;
    if (lesson_is_over(&self->attempt) &&
        world_time(&race->world) > self->attempt.judged_at + END_SHOWN_S) {
        open_menu(app, self);
        return false;
    }
    if (!live_race_step(&self->driving.live, app->now))
        return false;
    if (!lesson_observe(&self->attempt, &race->world, &race->events))
        return true;
    if (lesson_is_passed(&self->attempt)) {
        audio_cue(app->audio, AUDIO_CUE_RECORD);
        career_set_lesson(app->career, self->kind, LESSON_PASSED);
        career_progress_save(app);
    } else {
        audio_cue(app->audio, self->attempt.fault ? AUDIO_CUE_REFUSE : AUDIO_CUE_SELECT);
    }
    return true;
}

/* The player's own key, or a word where their scheme has no one key for it. */
static struct key_help_text cue_label(const struct key_help *help, enum action action)
{
    const bool keys_steer =
        !help->pad && (help->steering == STEERING_HOLD || help->steering == STEERING_GUIDED);
    if (!keys_steer && action == ACTION_LEFT)
        return (struct key_help_text){"turn left"};
    if (!keys_steer && action == ACTION_RIGHT)
        return (struct key_help_text){"turn right"};
    const bool has_brake = help->pad || help->steering != STEERING_POINT;
    return key_help_key(help, action == ACTION_BRAKE && !has_brake ? ACTION_HANDBRAKE : action);
}

static struct pen cue_pen(const struct lesson_cue *cue, double due_in)
{
    if (due_in < -CUE_NOW_S)
        return pens[ROLE_DIM];
    return pen_black_on(due_in < CUE_NOW_S ? pens[ROLE_GOOD].fg : moves[cue->move].color);
}

/* Each key slides toward the mark, and gets there early by the link's round trip. Under it is
 * what it does, where there is space. */
static void draw_cues(const struct app *app, const struct lesson_screen *self,
                      const struct key_help *help, const struct grid *grid)
{
    grid_fill(grid, (struct rect){0, 0, grid->width, 1}, '-', pens[ROLE_RULE]);
    grid_put(grid, NOW_COLUMN, 0, '|', pens[ROLE_GOOD]);
    struct lesson_cue cues[LESSON_CUES];
    const int count = lesson_cues(&self->attempt, world_of(self), cues);
    int words_end = 0;
    for (int i = 0; i < count; i++) {
        const double due_in = cues[i].due_in - app->terminal->round_trip;
        const int x = NOW_COLUMN + int_round(due_in * CUE_CELLS_PER_S);
        grid_printf(grid, x, 0, cue_pen(&cues[i], due_in), " %s ",
                    cue_label(help, cues[i].action).text);
        if (x >= NOW_COLUMN && x >= words_end)
            words_end = grid_text(grid, x + 1, 1, pens[ROLE_DIM], moves[cues[i].move].meaning) - 1;
    }
    grid_printf(grid, 0, 1, pens[ROLE_GOOD], "%*s", NOW_COLUMN + 1, "press now ^");
}

/* The goal, or for a while the last bend's verdict; and a mark for each bend. */
static void draw_score(const struct lesson_screen *self, const struct grid *grid)
{
    const struct lesson_attempt *attempt = &self->attempt;
    const bool fresh =
        attempt->judged_at > 0 && world_time(world_of(self)) < attempt->judged_at + VERDICT_SHOWN_S;
    grid_clear(grid, pens[ROLE_BAR]);
    int x = grid->width - 1;
    for (int i = LESSON_MISSES - 1; i >= 0; i--)
        grid_put(grid, --x, 0, i < attempt->missed ? 'X' : '.',
                 (struct pen){pens[ROLE_BAD].fg, pens[ROLE_BAR].bg, PEN_BOLD});
    grid_text_right(grid, x - 1, 0, pens[ROLE_SELECTED],
                    text_format(" %d/%d ", attempt->good, attempt->lesson->needed).text);
    if (!fresh)
        grid_text(grid, 1, 0, pens[ROLE_BAR_KEY], attempt->lesson->goal);
    else
        grid_printf(grid, 0, 0, pen_black_on(pens[attempt->fault ? ROLE_BAD : ROLE_GOOD].fg),
                    " %s ", attempt->fault ? attempt->fault : "Good!");
}

/* Until the car moves off. It hides the clock, which no lesson goes by, and not the car. */
static void draw_briefing(const struct lesson_screen *self, const struct key_help *help,
                          const struct canvas *canvas, struct rect picture)
{
    enum { ROWS = 7 };
    const struct lesson *lesson = self->attempt.lesson;
    const struct rect box = {(picture.width - MENU_WIDTH) / 2, 0, MENU_WIDTH, ROWS};
    struct rect area = canvas_box(
        canvas, box,
        text_format("Lesson %d of %d: %s", (int)self->kind + 1, LESSONS, lesson->label).text);
    canvas_paragraph(canvas, rect_cut_top(&area, 2), pens[ROLE_STRONG], lesson->about);
    canvas_paragraph(canvas, rect_cut_top(&area, 2), pens[ROLE_TEXT],
                     "Keys slide along the line below. Press each one as it reaches the mark.");
    const bool points = help->steering == STEERING_POINT && !help->pad;
    grid_printf(&canvas->grid, area.x, area.y, pens[ROLE_ACCENT], "Press %s to go.",
                key_help_key(help, points ? ACTION_RIGHT : ACTION_THROTTLE).text);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct lesson_screen *self = state;
    const struct key_help help =
        race_view_key_help(app, &world_of(self)->rules, &self->driving.live.session.seating, 0);
    struct rect area = {0, 0, canvas->grid.width, canvas->grid.height};
    const struct grid coach = grid_window(&canvas->grid, rect_cut_bottom(&area, COACH_ROWS));
    const struct grid picture = grid_window(&canvas->grid, area);
    driving_screen_draw(app, &self->driving, &picture, (struct view_scene){.hints = "Esc menu"});
    grid_clear(&coach, pens[ROLE_TEXT]);
    draw_cues(app, self, &help, &coach);
    const struct grid score = grid_window(&coach, (struct rect){0, COACH_ROWS - 1, coach.width, 1});
    draw_score(self, &score);
    if (self->driving.running && self->attempt.bend.top_speed == 0)
        draw_briefing(self, &help, canvas, area);
    else if (self->driving.running)
        driving_screen_draw_prompts(app, &self->driving.live, canvas);
}

void lesson_screen_open(struct app *app, enum lesson_kind lesson)
{
    static const struct driving_kind kind = {.screen = {.draw = draw, .interrupt = open_menu},
                                             .pause = open_menu,
                                             .step = step,
                                             .has_own_cues = true};
    struct lesson_screen *self = MEMORY_NEW(struct lesson_screen, 1);
    driving_screen_open(app, &kind, &self->driving);
    start(app, self, lesson);
}
