/* The career at a glance: lessons, trophies and medals, with the cursor on the next goal. */
#include "menus/screens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/minimap.h"
#include "driftty/screens/race_screen.h"
#include "driftty/screens/track_card.h"
#include "driftty/store/catalog.h"
#include "driftty/widgets/menu.h"

/* The table has a column for the lessons and one for each cup. Under each heading are five rows. */
enum { COLUMNS = 1 + CAREER_CUPS, ROWS = 1 + CUP_ROUNDS };
enum { PAGE_WIDTH = 100, PAGE_HEIGHT = 32, TROPHY_ROWS = 3, CARD_ROWS = 7, WIDE_COLUMN = 14 };
enum { NARROWEST_COLUMN = 11 };
_Static_assert((int)LESSONS == CUP_ROUNDS, "the columns are equally long");

static const char *const trophy_picture[TROPHY_ROWS] = {"(\\___/)", " \\   / ", "  _H_  "};
static const char *const trophy_blocks[TROPHY_ROWS] = {"█▀███▀█", " ▀███▀ ", " ▄▄█▄▄ "};

struct career_screen {
    struct career *career;
    struct cell_index cursor;
    struct goal goal;   /* at the cursor */
    struct track track; /* the goal's */
    struct medals medals;
    char titles[CAREER_CUPS][CUP_ROUNDS][SOURCE_NAME_SIZE];
    struct rect table;               /* as last drawn */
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
    else if (!catalog_load_shipped(career_cups[goal.index].tracks[goal.round], track, NULL))
        abort();
}

/* The lessons' heading is not a goal, so the cursor stays below it. */
static void move_to(const struct app *app, struct career_screen *self, int column, int row)
{
    column = int_wrap(column, COLUMNS);
    row = int_clamp(row, column == 0, ROWS - 1);
    self->cursor = (struct cell_index){column, row};
    self->goal = column == 0 ? (struct goal){GOAL_LESSON, row - 1, 0}
                 : row == 0  ? career_cup_goal(self->career, column - 1)
                             : (struct goal){GOAL_MEDAL, column - 1, row - 1};
    track_free(&self->track);
    load_track(self->goal, &self->track);
    if (self->goal.kind == GOAL_MEDAL)
        self->medals = medals_for_track(&self->track, setup_of(app, self).plan.rules.models[0]);
}

static struct cell_index cell_of(struct goal goal)
{
    if (goal.kind == GOAL_LESSON)
        return (struct cell_index){0, goal.index + 1};
    return (struct cell_index){goal.index + 1, goal.kind == GOAL_CUP ? 0 : goal.round + 1};
}

static void move_to_next_goal(struct app *app, void *state)
{
    struct career_screen *self = state;
    self->career = career_progress_load(app);
    const struct cell_index cell = cell_of(career_next_goal(self->career));
    move_to(app, self, cell.x, cell.y);
}

/* A cup that is under way keeps the cursor, even when an easier one is too. */
static void uncover(struct app *app, void *state)
{
    struct career_screen *self = state;
    if (self->goal.kind == GOAL_CUP && self->career->cups[self->goal.index].standings.rounds > 0)
        move_to(app, self, self->cursor.x, self->cursor.y);
    else
        move_to_next_goal(app, self);
}

static void keep_result(struct app *app, void *owner, const struct race_session *session)
{
    const struct career_screen *self = owner;
    career_add_race(career_progress_load(app), self->goal, session);
    career_progress_save(app);
}

static void start(struct app *app, struct career_screen *self)
{
    if (self->goal.kind == GOAL_LESSON) {
        lesson_screen_open(app, (enum lesson_kind)self->goal.index);
        return;
    }
    career_progress_load(app);
    move_to(app, self, self->cursor.x, self->cursor.y); /* another game may have raced on */
    const struct race_setup setup = setup_of(app, self);
    struct race_owner owner = {.finished = keep_result, .state = self};
    if (self->goal.kind == GOAL_CUP)
        owner.cup = self->career->cups[self->goal.index].standings;
    struct track track;
    load_track(self->goal, &track);
    race_screen_open_for(app, &setup, &track, &owner);
}

static void skip_lessons(struct app *app, struct career_screen *self)
{
    for (int lesson = 0; lesson < LESSONS; lesson++)
        career_set_lesson(self->career, (enum lesson_kind)lesson, LESSON_SKIPPED);
    career_progress_save(app);
    move_to_next_goal(app, self);
}

static void restart_cup(struct app *app, void *owner)
{
    struct career_screen *self = owner;
    career_restart_cup(career_progress_load(app), self->cursor.x - 1);
    career_progress_save(app);
    move_to(app, self, self->cursor.x, self->cursor.y);
}

static bool can_skip(const struct career_screen *self)
{
    return self->goal.kind == GOAL_LESSON && self->career->lessons[self->goal.index] == LESSON_OPEN;
}

static bool can_give_up(const struct career_screen *self)
{
    return self->goal.kind == GOAL_CUP && self->goal.round > 0;
}

static void click(struct app *app, struct career_screen *self, const struct key_event *event)
{
    if (!rect_contains(self->table, event->x, event->y))
        return;
    const int column =
        self->first_column + (event->x - self->table.x) / (self->table.width / self->shown_columns);
    const int row = int_max(event->y - self->table.y - (self->table.height - ROWS), 0);
    if (column == self->cursor.x && row == self->cursor.y)
        start(app, self);
    else
        move_to(app, self, column, row);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct career_screen *self = state;
    const enum menu_key pressed = menu_key_of(event);
    const int across = (pressed == MENU_KEY_RIGHT) - (pressed == MENU_KEY_LEFT);
    const int down = (pressed == MENU_KEY_DOWN) - (pressed == MENU_KEY_UP);
    if (menu_key_is_click(event))
        click(app, self, event);
    else if (across || down)
        move_to(app, self, self->cursor.x + across, self->cursor.y + down);
    else if (pressed == MENU_KEY_ACCEPT)
        start(app, self);
    else if (pressed == MENU_KEY_BACK)
        app_pop(app);
    else if (menu_key_shortcut(event) == 'x' && can_skip(self))
        skip_lessons(app, self);
    else if (menu_key_shortcut(event) == 'x' && can_give_up(self))
        dialog_open(app, &(struct dialog){.title = "Give up the cup?",
                                          .message = "Its points will be lost. Medals are kept.",
                                          .buttons = {"Keep it", "Give it up"},
                                          .confirmed = restart_cup,
                                          .owner = self});
    else
        app_global_key(app, event);
}

static struct pen medal_pen(enum medal medal)
{
    return medal == MEDAL_NONE
               ? pens[ROLE_RULE]
               : (struct pen){track_card_medal_colors[medal], pens[ROLE_TEXT].bg, 0};
}

/* A mark and a name. The mark is a letter, so that it reads without colour. */
static void draw_cell(const struct career_screen *self, const struct grid *grid, int column,
                      int row)
{
    const char *label = "Lessons";
    char mark = ' ';
    struct pen mark_pen = pens[ROLE_RULE];
    if (column > 0) {
        const struct cup_progress *cup = &self->career->cups[column - 1];
        const enum medal medal = row ? cup->medals[row - 1] : cup->trophy;
        label = row ? self->titles[column - 1][row - 1] : career_cups[column - 1].label;
        mark = ".BSG"[medal];
        if (medal != MEDAL_NONE)
            mark_pen = pen_black_on(track_card_medal_colors[medal]);
    } else if (row > 0) {
        const enum lesson_state state = self->career->lessons[row - 1];
        label = lessons[row - 1].label;
        mark = ".-+"[state];
        if (state == LESSON_PASSED)
            mark_pen = pen_black_on(pens[ROLE_GOOD].fg);
    }
    const bool chosen = column == self->cursor.x && row == self->cursor.y;
    const struct pen pen = pens[chosen ? ROLE_SELECTED : row ? ROLE_TEXT : ROLE_STRONG];
    grid_clear(grid, pen);
    grid_put(grid, 0, 0, (uint32_t)mark, mark_pen);
    /* A name that is too long keeps its first word, and so does each heading beside one. */
    const bool whole = row ? text_width(label) + 2 <= grid->width : grid->width >= WIDE_COLUMN;
    grid_printf(grid, 1, 0, pen, "%c%.*s", chosen ? '>' : ' ',
                (int)strcspn(label, whole ? "" : " "), label);
}

static void draw_trophy(const struct canvas *canvas, struct rect area, enum medal trophy)
{
    const struct grid grid = grid_window(&canvas->grid, area);
    for (int y = 0; y < TROPHY_ROWS; y++)
        grid_text(&grid, 3, y, medal_pen(trophy),
                  (canvas->unicode ? trophy_blocks : trophy_picture)[y]);
}

static void draw_tally(const struct career *career, const struct canvas *canvas, struct rect area)
{
    const struct grid grid = grid_window(&canvas->grid, area);
    int counts[MEDALS] = {0};
    for (int track = 0; track < CAREER_CUPS * CUP_ROUNDS; track++)
        counts[career->cups[track / CUP_ROUNDS].medals[track % CUP_ROUNDS]]++;
    for (int medal = MEDAL_GOLD; medal > MEDAL_NONE; medal--)
        grid_printf(&grid, 1, MEDAL_GOLD - medal,
                    counts[medal] ? medal_pen((enum medal)medal) : pens[ROLE_DIM], "%2d %s",
                    counts[medal], medal_names[medal]);
}

static void draw_table(const struct career_screen *self, const struct canvas *canvas)
{
    struct rect area = self->table;
    const int end = self->first_column + self->shown_columns;
    if (self->shown_columns < COLUMNS)
        grid_text(&canvas->grid, end < COLUMNS ? area.x + area.width : area.x - 1, area.y + 1,
                  pens[ROLE_ACCENT], end < COLUMNS ? ">" : "<");
    for (int column = self->first_column; column < end; column++) {
        struct rect cells = rect_cut_left(&area, self->table.width / self->shown_columns);
        const struct rect top = rect_cut_top(&cells, cells.height - ROWS);
        if (column > 0)
            draw_trophy(canvas, top, self->career->cups[column - 1].trophy);
        else
            draw_tally(self->career, canvas, top);
        cells.width -= cells.width > WIDE_COLUMN;
        for (int row = 0; row < ROWS; row++) {
            const struct grid cell = grid_window(&canvas->grid, rect_cut_top(&cells, 1));
            draw_cell(self, &cell, column, row);
        }
    }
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
        buffer_printf(out, "The rivals are %s. The top three win a trophy.",
                      difficulty_names[career_cups[self->goal.index].difficulty]);
        return;
    }
    const int place = cup_place(standings, 0);
    const int points = cup_total(standings, 0);
    const int other = cup_total(standings, cup_car_in_place(standings, place == 1 ? 2 : 1));
    buffer_printf(out, "You are %s with %d points, %d %s.", number_ordinal(place).text, points,
                  abs(points - other), place == 1 ? "ahead" : "behind the leader");
}

/* The first line of `text` is what Enter starts. */
static void describe_goal(const struct app *app, const struct career_screen *self,
                          struct buffer *title, struct buffer *text)
{
    const struct goal goal = self->goal;
    const struct cell_index next = cell_of(career_next_goal(self->career));
    if (next.x == self->cursor.x && next.y == self->cursor.y)
        buffer_add_text(title, "Next: ");
    if (goal.kind == GOAL_LESSON) {
        const struct lesson *lesson = &lessons[goal.index];
        buffer_printf(title, "Lesson %d, %s", goal.index + 1, lesson->label);
        buffer_printf(text, "%s.\n%s", lesson->goal, lesson->about);
        return;
    }
    const struct rules rules = setup_of(app, self).plan.rules;
    const char *car = car_models[rules.models[0]].label;
    if (goal.kind == GOAL_CUP) {
        buffer_add_text(title, career_cups[goal.index].label);
        describe_cup(self, &rules, text);
        return;
    }
    const int medal = (int)self->career->cups[goal.index].medals[goal.round] + 1;
    buffer_printf(title, "%s, time trial", self->track.source.title);
    if (medal < MEDALS)
        buffer_printf(text, "Lap in %s for %s, in the %s.",
                      number_time(self->medals.lap[medal]).text, medal_names[medal], car);
    else
        buffer_add_text(text, "The gold is yours. Race your ghost.");
    buffer_printf(text, "\n%s", self->track.source.about);
}

static void draw_goal(const struct app *app, const struct career_screen *self,
                      const struct canvas *canvas, struct rect area)
{
    struct buffer title = {0}, text = {0};
    describe_goal(app, self, &title, &text);
    const bool has_map = area.height >= CARD_ROWS;
    area = canvas_box(canvas, area, title.data);
    if (has_map) {
        const struct grid map =
            grid_window(&canvas->grid, rect_cut_left(&area, area.width * 2 / 5));
        minimap_draw_preview(&map, &self->track, view_glyphs(app_view_options(app)), 0);
        rect_cut_left(&area, 2);
    }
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
    char hints[80];
    snprintf(hints, sizeof hints, "Enter start  %sArrows choose  Esc back",
             can_skip(self)      ? "X skip the lessons  "
             : can_give_up(self) ? "X give up the cup  "
                                 : "");
    struct rect area = canvas_page(canvas, "Career", hints, PAGE_WIDTH, PAGE_HEIGHT);
    self->table = rect_cut_top(&area, TROPHY_ROWS + ROWS);
    self->shown_columns = int_clamp(self->table.width / NARROWEST_COLUMN, 1, COLUMNS);
    self->first_column = int_max(self->cursor.x + 1 - self->shown_columns, 0);
    self->table.width -= self->table.width % self->shown_columns;
    draw_table(self, canvas);
    rect_cut_top(&area, area.height > CARD_ROWS);
    draw_goal(app, self, canvas, area);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct career_screen *self = state;
    track_free(&self->track);
    free(self);
}

void career_screen_open(struct app *app)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .uncover = uncover, .destroy = destroy};
    struct career_screen *self = MEMORY_NEW(struct career_screen, 1);
    for (int track = 0; track < CAREER_CUPS * CUP_ROUNDS; track++) {
        const struct goal goal = {GOAL_MEDAL, track / CUP_ROUNDS, track % CUP_ROUNDS};
        load_track(goal, &self->track);
        text_copy(self->titles[goal.index][goal.round], SOURCE_NAME_SIZE, self->track.source.title);
        track_free(&self->track);
    }
    move_to_next_goal(app, self);
    app_push(app, &kind, self);
}
