/* The career at a glance: lessons, trophies and medals, with the cursor on the next goal. */
#include "menus/screens.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "driftty/screens/race_screen.h"
#include "driftty/store/catalog.h"

/* The table has a column for the lessons and one for each cup. Under each heading are five rows,
 * and then below a rule come the cup's contests. */
enum { COLUMNS = 1 + CAREER_CUPS, ROWS = 1 + CUP_MEDALS, CONTEST_ROW = 1 + CUP_ROUNDS };
enum { PAGE_WIDTH = 100, PAGE_HEIGHT = 32, TROPHY_ROWS = 3, CARD_ROWS = 7, WIDE_COLUMN = 14 };
enum { NARROWEST_COLUMN = 12, TABLE_ROWS = ROWS + 1 };
_Static_assert((int)LESSONS == CUP_ROUNDS, "the columns are equally long");

static const char *const trophy_picture[TROPHY_ROWS] = {"(\\___/)", " \\   / ", "  _H_  "};
static const char *const trophy_blocks[TROPHY_ROWS] = {"█▀███▀█", " ▀███▀ ", " ▄▄█▄▄ "};

struct career_screen {
    struct career *career;
    struct cell_index cursor;
    struct goal goal;   /* at the cursor */
    struct track track; /* the goal's */
    struct targets medals;
    double best_lap; /* on that track, in the garage's car; or 0 */
    bool ending_due; /* once the race has closed */
    char titles[CAREER_CUPS][CUP_MEDALS][SOURCE_NAME_SIZE];
    struct rect table; /* as last drawn */
    int column_width;
    int first_column, shown_columns; /* a narrow window scrolls */
};

struct career *career_progress_load(struct app *app)
{
    const bool first = !app->career;
    if (first)
        app->career = MEMORY_NEW(struct career, 1);
    struct error error;
    if (app->profile.keeps_career &&
        !career_file_load(&app->profile.storage, app->career, &error) && first)
        app_warn(app, "Career", &error);
    return app->career;
}

void career_progress_save(struct app *app)
{
    if (!app->profile.keeps_career)
        return;
    struct error notice, error;
    if (!career_file_save(&app->profile.storage, app->career, &notice, &error))
        app_warn(app, "The career was not saved", &error);
    else if (notice.text[0])
        app_warn(app, "Career", &notice);
}

static struct race_setup setup_of(const struct app *app, const struct career_screen *self)
{
    return career_setup(self->career, self->goal, race_setup_car(&app->config.settings, true));
}

static void load_track(struct goal goal, struct track *track)
{
    if (goal.kind == GOAL_LESSON)
        lesson_setup((enum lesson_kind)goal.index, track);
    else if (!catalog_load_shipped(career_track(goal), track, NULL))
        abort();
}

/* In the first column the cursor stays on the lessons, since the headings are no goals. */
static void move_to(const struct app *app, struct career_screen *self, struct cell_index cell)
{
    const int column = int_wrap(cell.x, COLUMNS);
    const int row = int_clamp(cell.y, column == 0, column == 0 ? LESSONS : ROWS - 1);
    self->cursor = (struct cell_index){column, row};
    self->goal = column == 0 ? (struct goal){GOAL_LESSON, row - 1, 0}
                 : row == 0  ? career_cup_goal(self->career, column - 1)
                             : career_medal_goal(column - 1, row - 1);
    track_free(&self->track);
    load_track(self->goal, &self->track);
    if (self->goal.kind != GOAL_MEDAL)
        return;
    const enum car_kind car = setup_of(app, self).plan.rules.models[0];
    self->medals = medals_for_track(&self->track, car);
    self->best_lap = race_screen_stored_lap(app, &self->track, car);
}

static struct cell_index cell_of(struct goal goal)
{
    if (goal.kind == GOAL_LESSON)
        return (struct cell_index){0, goal.index + 1};
    return (struct cell_index){goal.index + 1, goal.kind == GOAL_CUP ? 0 : goal.round + 1};
}

static void move_to_next_goal(struct app *app, struct career_screen *self)
{
    self->career = career_progress_load(app);
    move_to(app, self, cell_of(career_next_goal(self->career)));
}

/* A cup that is under way keeps the cursor, even when an easier one is too. */
static void uncover(struct app *app, void *state)
{
    struct career_screen *self = state;
    if (self->goal.kind == GOAL_CUP && self->career->cups[self->goal.index].standings.rounds > 0)
        move_to(app, self, self->cursor);
    else
        move_to_next_goal(app, self);
    if (self->ending_due)
        ending_screen_open(app);
    self->ending_due = false;
}

/* A cup's results name neither the medal for a lap nor the trophy. */
static void announce_rewards(struct app *app, struct goal goal, const struct career *before)
{
    const struct cup_progress *was = &before->cups[goal.index],
                              *cup = &app->career->cups[goal.index];
    struct buffer text = {0};
    if (cup->trophy > was->trophy)
        buffer_printf(&text, ", %s trophy", medal_names[cup->trophy]);
    if (goal.kind == GOAL_CUP && cup->medals[goal.round] > was->medals[goal.round])
        buffer_printf(&text, ", %s lap medal", medal_names[cup->medals[goal.round]]);
    for (int paint = 0; paint < CAR_PAINTS; paint++)
        if (career_medal_total(before) < career_paint_medals[paint] &&
            career_medal_total(app->career) >= career_paint_medals[paint])
            buffer_printf(&text, ", %s paint in the garage", car_paints[paint].name);
    if (text.size > 0)
        app_notice(app, "Earned: %s", text.data + strlen(", "));
    buffer_free(&text);
}

static void keep_result(struct app *app, void *owner, const struct race_session *session)
{
    struct career_screen *self = owner;
    const struct career before = *career_progress_load(app);
    self->ending_due |= career_add_race(self->career, self->goal, session);
    announce_rewards(app, self->goal, &before);
    career_progress_save(app);
}

static void start(struct app *app, struct career_screen *self)
{
    if (self->goal.kind == GOAL_LESSON) {
        lesson_screen_open(app, (enum lesson_kind)self->goal.index);
        return;
    }
    career_progress_load(app);
    move_to(app, self, self->cursor); /* another game may have raced on */
    const struct race_setup setup = setup_of(app, self);
    struct race_owner owner = {.finished = keep_result, .state = self};
    if (self->goal.kind == GOAL_CUP)
        owner.cup = self->career->cups[self->goal.index].standings;
    struct track track;
    load_track(self->goal, &track);
    race_screen_open_on(app, &setup, &track, &owner);
}

static void skip_lessons(struct app *app, struct career_screen *self)
{
    for (enum lesson_kind lesson = 0; lesson < LESSONS; lesson++)
        career_set_lesson(self->career, lesson, LESSON_SKIPPED);
    career_progress_save(app);
    move_to_next_goal(app, self);
}

static void restart_cup(struct app *app, void *owner)
{
    struct career_screen *self = owner;
    career_restart_cup(career_progress_load(app), self->cursor.x - 1);
    career_progress_save(app);
    move_to(app, self, self->cursor);
}

static bool can_skip(const struct career_screen *self)
{
    return self->goal.kind == GOAL_LESSON && self->career->lessons[self->goal.index] == LESSON_OPEN;
}

static bool can_give_up(const struct career_screen *self)
{
    return self->goal.kind == GOAL_CUP && self->goal.round > 0;
}

static bool has_ending(const struct career_screen *self)
{
    return self->career->cups[CAREER_CUPS - 1].trophy == MEDAL_GOLD;
}

static void click(struct app *app, struct career_screen *self, const struct key_event *event)
{
    if (!rect_contains(self->table, event->x, event->y))
        return;
    const int column = self->first_column + (event->x - self->table.x) / self->column_width;
    const int y = int_max(event->y - self->table.y - (self->table.height - TABLE_ROWS), 0);
    const int row = y - (y > CONTEST_ROW);
    if (y == CONTEST_ROW)
        return;
    if (column == self->cursor.x && row == self->cursor.y)
        start(app, self);
    else
        move_to(app, self, (struct cell_index){column, row});
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct career_screen *self = state;
    const int across = menu_key_horizontal(event), down = menu_key_vertical(event);
    if (menu_key_is_click(event))
        click(app, self, event);
    else if (across || down)
        move_to(app, self, (struct cell_index){self->cursor.x + across, self->cursor.y + down});
    else if (menu_key_of(event) == MENU_KEY_ACCEPT)
        start(app, self);
    else if (menu_key_shortcut(event) == 'e' && has_ending(self))
        ending_screen_open(app);
    else if (menu_key_shortcut(event) == 'x' && can_skip(self))
        skip_lessons(app, self);
    else if (menu_key_shortcut(event) == 'x' && can_give_up(self))
        dialog_open(app, &(struct dialog){
                             .title = "Give up the cup?",
                             .message = "You will lose the cup's points, but keep your medals.",
                             .buttons = {"Keep it", "Give it up"},
                             .confirmed = restart_cup,
                             .owner = self});
    else
        app_back_or_global_key(app, event);
}

static struct pen medal_pen(enum medal medal)
{
    const struct pen pen = {track_card_medal_colors[medal], pens[ROLE_TEXT].bg, 0};
    return medal == MEDAL_NONE ? pens[ROLE_RULE] : pen;
}

/* It is a letter, so that it reads without colour. */
void career_draw_mark(const struct grid *grid, int y, enum medal medal)
{
    grid_put(grid, 0, y, (uint32_t) ".BSG"[medal],
             medal == MEDAL_NONE ? pens[ROLE_RULE] : pen_black_on(track_card_medal_colors[medal]));
}

/* A mark and a name. */
static void draw_cell(const struct career_screen *self, const struct grid *grid, int column,
                      int row)
{
    const char *label = "Lessons";
    const bool chosen = column == self->cursor.x && row == self->cursor.y;
    const struct pen pen = pens[chosen ? ROLE_SELECTED : row ? ROLE_TEXT : ROLE_STRONG];
    grid_clear(grid, pen);
    if (column > 0) {
        const struct cup_progress *cup = &self->career->cups[column - 1];
        label = row ? self->titles[column - 1][row - 1] : career_cups[column - 1].label;
        career_draw_mark(grid, 0, row ? cup->medals[row - 1] : cup->trophy);
    } else if (row > 0) {
        const enum lesson_state state = self->career->lessons[row - 1];
        label = lessons[row - 1].label;
        grid_put(grid, 0, 0, (uint32_t) ".-+"[state],
                 state == LESSON_PASSED ? pen_black_on(pens[ROLE_GOOD].fg) : pens[ROLE_RULE]);
    }
    /* A name that is too long keeps its first word, and so does each heading beside one. */
    const bool whole =
        row ? text_width(label) + 2 <= grid->width : self->column_width > WIDE_COLUMN;
    grid_printf(grid, 1, 0, pen, "%c%.*s", chosen ? '>' : ' ',
                (int)strcspn(label, whole ? "" : " "), label);
}

static void draw_tally(const struct career *career, const struct grid *grid)
{
    for (enum medal medal = MEDAL_BRONZE; medal < MEDALS; medal++) {
        const int count = career_count_medals(career, medal);
        const int y = MEDAL_GOLD - (int)medal;
        career_draw_mark(grid, y, medal);
        grid_printf(grid, 2, y, count ? medal_pen(medal) : pens[ROLE_DIM], "%2d %s", count,
                    medal_names[medal]);
    }
}

static void draw_table(const struct career_screen *self, const struct canvas *canvas)
{
    struct rect area = self->table;
    const int end = self->first_column + self->shown_columns;
    if (self->shown_columns < COLUMNS)
        grid_text(&canvas->grid, end < COLUMNS ? area.x + area.width : area.x - 1,
                  area.y + area.height / 2, pens[ROLE_ACCENT], end < COLUMNS ? ">" : "<");
    for (int column = self->first_column; column < end; column++) {
        struct rect cells = rect_cut_left(&area, self->column_width);
        const struct grid top =
            grid_window(&canvas->grid, rect_cut_top(&cells, cells.height - TABLE_ROWS));
        if (column == 0)
            draw_tally(self->career, &top);
        for (int y = 0; column > 0 && y < TROPHY_ROWS; y++)
            grid_text(&top, 3, y, medal_pen(self->career->cups[column - 1].trophy),
                      (canvas->unicode ? trophy_blocks : trophy_picture)[y]);
        cells.width -= cells.width > NARROWEST_COLUMN;
        for (int row = 0; row < (column ? ROWS : CONTEST_ROW); row++) {
            rect_cut_top(&cells, row == CONTEST_ROW);
            const struct grid cell = grid_window(&canvas->grid, rect_cut_top(&cells, 1));
            draw_cell(self, &cell, column, row);
        }
    }
    const int y = self->table.y + self->table.height - 1 - CUP_CONTESTS;
    const int x = grid_text(&canvas->grid, self->table.x, y, pens[ROLE_STRONG], "  Contests ");
    const int right = self->table.x + self->table.width;
    canvas_rule(canvas, x, y, right - x);
    grid_text_right(&canvas->grid, right, y, pens[ROLE_DIM], " . = not won yet");
}

static void describe_cup(const struct career_screen *self, const struct rules *rules,
                         struct buffer *out)
{
    const struct cup *standings = &self->career->cups[self->goal.index].standings;
    buffer_printf(out, "Race %d of %d: %s, in the %s.\n", self->goal.round + 1, CUP_ROUNDS,
                  self->track.source.title, car_models[rules->models[0]].label);
    const struct rival *top = roster_character(rules, rules->players);
    if (top && rules->field.has_top_rival)
        buffer_printf(out, "%s is the one to beat. ", top->name);
    if (standings->rounds == 0) {
        buffer_printf(out, "The rivals are %s. %s",
                      difficulty_names[career_cups[self->goal.index].difficulty],
                      self->goal.index == CAREER_CUPS - 1 ? "Win it to become the champion."
                                                          : "The top three win a trophy.");
        return;
    }
    const int place = cup_place(standings, 0);
    const int points = cup_total(standings, 0);
    const int other = cup_total(standings, cup_car_in_place(standings, place == 1 ? 2 : 1));
    buffer_printf(out, "You are %s with %d points, ", number_ordinal(place).text, points);
    if (points == other)
        buffer_add_text(out, "in a tie for the lead.");
    else
        buffer_printf(out, "%d %s.", abs(points - other),
                      place == 1 ? "ahead" : "behind the leader");
}

static void describe_trial(const struct career_screen *self, const char *car, struct buffer *out)
{
    const int medal = (int)self->career->cups[self->goal.index].medals[self->goal.round] + 1;
    const double target = medals_next_lap(&self->medals, self->best_lap);
    if (medal == MEDALS)
        buffer_add_text(out, "The gold is yours. Race your ghost.\n");
    else
        buffer_printf(out, "Lap in %s for %s, in the %s.\n",
                      number_time(self->medals.values[medal]).text, medal_names[medal], car);
    if (medal < MEDALS && target > self->medals.values[medal] && self->best_lap > 0)
        buffer_printf(out, "Your best is %s. First, beat the ghost that laps in %s.",
                      number_time(self->best_lap).text, number_time(target).text);
    else
        buffer_add_text(out, self->track.source.about);
}

/* The first line of `text` is what Enter starts. */
static void describe_goal(const struct app *app, const struct career_screen *self,
                          struct buffer *title, struct buffer *text)
{
    const struct cell_index next = cell_of(career_next_goal(self->career));
    if (next.x == self->cursor.x && next.y == self->cursor.y)
        buffer_add_text(title, "Next: ");
    const struct goal goal = self->goal;
    if (goal.kind == GOAL_LESSON) {
        const struct lesson *lesson = &lessons[goal.index];
        buffer_printf(title, "Lesson %d, %s", goal.index + 1, lesson->label);
        buffer_printf(text, "%s.\n%s", lesson->goal, lesson->about);
        return;
    }
    const struct rules rules = setup_of(app, self).plan.rules;
    const char *car = car_models[rules.models[0]].label;
    const struct contest *contest = career_contest(goal);
    if (goal.kind == GOAL_CUP) {
        buffer_add_text(title, career_cups[goal.index].label);
        describe_cup(self, &rules, text);
    } else if (contest) {
        buffer_printf(title, "%s, %s, in the %s", contest->label, self->track.source.title, car);
        buffer_printf(text, "%s\n%s", contest->task, contest->advice);
    } else {
        buffer_printf(title, "%s, time trial", self->track.source.title);
        describe_trial(self, car, text);
    }
}

static void draw_goal(const struct app *app, const struct career_screen *self,
                      const struct canvas *canvas, struct rect area)
{
    struct buffer title = {0}, text = {0};
    describe_goal(app, self, &title, &text);
    const bool has_map = area.height >= CARD_ROWS;
    area = canvas_box(canvas, area, title.data);
    if (has_map) {
        track_card_draw_map(app, canvas, rect_cut_left(&area, area.width / 3), &self->track, 0);
        rect_cut_left(&area, 2);
    }
    const struct contest *contest = career_contest(self->goal);
    if (contest)
        track_card_draw_targets(&contest->targets,
                                self->career->cups[self->goal.index].medals[self->goal.round],
                                canvas, rect_cut_bottom(&area, 1));
    char *rest = strchr(text.data, '\n');
    *rest++ = '\0';
    rect_cut_top(&area, canvas_paragraph(canvas, area, pens[ROLE_ACCENT], text.data) + has_map);
    canvas_paragraph(canvas, area, pens[ROLE_TEXT], rest);
    buffer_free(&title);
    buffer_free(&text);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct career_screen *self = state;
    const char *x_key = can_skip(self)      ? "X skip the lessons  "
                        : can_give_up(self) ? "X give up the cup  "
                                            : "";
    const struct formatted_text hints = text_format("Enter start  %s%sArrows choose  Esc back",
                                                    x_key, has_ending(self) ? "E ending  " : "");
    struct rect area = canvas_page(canvas, "Career", hints.text, PAGE_WIDTH, PAGE_HEIGHT);
    const bool has_trophies = area.height >= TROPHY_ROWS + TABLE_ROWS + CARD_ROWS - 1;
    self->table = rect_cut_top(&area, has_trophies * TROPHY_ROWS + TABLE_ROWS);
    self->shown_columns = int_clamp(self->table.width / NARROWEST_COLUMN, 1, COLUMNS);
    self->first_column = int_max(self->cursor.x + 1 - self->shown_columns, 0);
    /* The last column needs no gap after it. */
    const int spare = self->shown_columns == COLUMNS ? 2 : 0;
    self->column_width = (self->table.width + spare) / self->shown_columns;
    self->table.width = int_min(self->table.width, self->column_width * self->shown_columns);
    draw_table(self, canvas);
    rect_cut_top(&area, area.height > CARD_ROWS + 1);
    draw_goal(app, self, canvas, area);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct career_screen *self = state;
    track_free(&self->track);
}

void career_screen_open(struct app *app)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .uncover = uncover, .destroy = destroy};
    struct career_screen *self = app_open(app, &kind, sizeof *self);
    for (int track = 0; track < CAREER_CUPS * CUP_MEDALS; track++) {
        const struct goal goal = career_medal_goal(track / CUP_MEDALS, track % CUP_MEDALS);
        const struct contest *contest = career_contest(goal);
        if (!contest)
            load_track(goal, &self->track);
        text_copy(self->titles[goal.index][goal.round], SOURCE_NAME_SIZE,
                  contest ? contest->label : self->track.source.title);
        track_free(&self->track);
    }
    move_to_next_goal(app, self);
}
