#include "driftty/screens/screens.h"

#include <string.h>

#include "driftty/store/ghost_file.h"
#include "screens/results.h"

enum button { STANDINGS, NEXT, AGAIN, OTHER_DIFFICULTY, WATCH, SAVE, LEAVE, BUTTONS };
enum { WIDTH = 100, WIDEST = 140, COMMAND_ROWS = 3 };
/* The columns that the page needs besides the laps, and the rows besides the podium and table. */
enum { FIXED_COLUMNS = 48, FIXED_ROWS = 13 };
enum { COACH_ROWS = 3, COACH_WIDTH = 51, MAP_WIDTH = 24, SMALL_MAP_ROWS = 5, LEAST_TABLE_ROWS = 6 };

struct results_screen {
    const struct race_session *session;
    enum race_request *request;
    struct results_table table;
    enum button buttons[BUTTONS];
    const char *labels[BUTTONS];
    struct tabs tabs;
    int difficulty_step;    /* 1 or -1 where another difficulty is offered */
    struct path ghost_file; /* of the best lap, if there is one to send */
    struct coach_review review;
    bool details; /* the command to share and the whole table, in place of the review */
    struct formatted_text records;
    bool has_new_record, saved;
};

static void add_button(struct results_screen *self, enum button button, const char *label)
{
    self->buttons[self->tabs.count] = button;
    self->labels[self->tabs.count++] = label;
}

static void build_buttons(const struct app *app, struct results_screen *self)
{
    const struct race_session *session = self->session;
    self->tabs = (struct tabs){.names = self->labels};
    const bool is_series = modes[session->race->plan.rules.mode].is_series;
    /* The career and the daily have a screen to go back to, which says what was earned. */
    const bool continues =
        !self->request || (session->setup.fixed_terms && !session->setup.challenge &&
                           (!is_series || self->table.standings));
    if (continues)
        add_button(self, LEAVE, self->request ? "Continue" : "To the lobby");
    if (self->request && !is_series) {
        add_button(self, AGAIN, "Again");
        if (!session->setup.track[0] && !session->setup.fixed_terms)
            add_button(self, NEXT, "New track");
        if (self->difficulty_step)
            add_button(self, OTHER_DIFFICULTY, self->difficulty_step > 0 ? "Harder" : "Easier");
    } else if (self->request && !self->table.standings) {
        add_button(self, STANDINGS, "Standings");
    } else if (!continues) {
        add_button(self, NEXT, race_session_has_next_round(session) ? "Next race" : "New cup");
    }
    add_button(self, WATCH, "Watch");
    if (app->profile.may_save_replays)
        add_button(self, SAVE, "Save replay");
    if (!continues)
        add_button(self, LEAVE, "Leave");
}

static void leave(struct app *app, void *owner)
{
    const struct results_screen *self = owner;
    *self->request = RACE_LEAVE;
    app_pop(app);
}

static enum difficulty offered_difficulty(const struct results_screen *self)
{
    return (enum difficulty)((int)self->session->race->plan.difficulty + self->difficulty_step);
}

static void press(struct app *app, struct results_screen *self, enum button button)
{
    if (button == OTHER_DIFFICULTY) {
        struct settings wanted = app->config.settings;
        wanted.game.difficulty = offered_difficulty(self);
        app_change_settings(app, &wanted);
    }
    if (button == STANDINGS) {
        self->table.standings = true;
        build_buttons(app, self);
    } else if (button == WATCH) {
        replay_viewer_open(app, self->session->replay, race_session_own_car(self->session));
    } else if (button == SAVE && self->saved) {
        app_notice(app, "It is saved already");
    } else if (button == SAVE) {
        self->saved = replay_viewer_save(app, self->session->replay);
    } else if (button == LEAVE && !self->request) {
        app_pop(app);
    } else if (button == LEAVE) {
        cup_dialog_confirm(app, self->session, leave, self);
    } else {
        *self->request = button == NEXT ? RACE_NEXT : RACE_RESTART;
        app_pop(app);
    }
}

/* Esc does not skip the standings that say who won a cup. */
static bool hides_cup_winner(const struct results_screen *self)
{
    return self->request && self->session->cup.rounds == CUP_ROUNDS && !self->table.standings;
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct results_screen *self = state;
    const enum menu_key menu_key = menu_key_of(event);
    self->table.first_lap += menu_key_vertical(event);
    if (menu_key == MENU_KEY_BACK)
        press(app, self, hides_cup_winner(self) ? STANDINGS : LEAVE);
    else if (tabs_press(&self->tabs, event))
        press(app, self, self->buttons[self->tabs.current]);
    else if (menu_key_shortcut(event) == 'c')
        self->details = !self->details;
    else if (menu_key == MENU_KEY_NONE)
        app_global_key(app, event);
}

static void draw_heading(const struct results_screen *self, const struct results_summary *summary,
                         const struct canvas *canvas, struct rect area)
{
    const struct race_session *session = self->session;
    const struct grid line = grid_window(&canvas->grid, area);
    const struct race_caption caption = race_setup_caption(&session->setup, &session->track);
    int x = grid_printf(&line, 0, 0, pens[ROLE_SELECTED], "  %s  ", summary->headline) + 2;
    if (x + text_width(summary->detail) <= line.width)
        x = grid_text(&line, x, 0, pens[ROLE_STRONG], summary->detail) + 2;
    if (x + text_width(caption.text) <= line.width)
        grid_text_right(&line, line.width, 0, pens[ROLE_DIM], caption.text);
}

/* 0 unless one player drove a time trial. */
static double ideal_lap(const struct results_screen *self)
{
    const struct race *race = self->session->race;
    const bool shown =
        modes[race->plan.rules.mode].has_ghost && race->world.car_count == 1 && !race->assisted;
    return shown ? best_sectors_sum(&self->session->splits[0].best) : 0;
}

static int note_rows(const struct results_screen *self)
{
    return 1 + (ideal_lap(self) > 0) + results_targets(self->session, &(struct targets){0}) +
           (self->difficulty_step != 0);
}

static void draw_notes(const struct results_screen *self, enum medal earned,
                       const struct canvas *canvas, struct rect area)
{
    struct targets targets;
    if (results_targets(self->session, &targets))
        track_card_draw_targets(&targets, earned, canvas, rect_cut_top(&area, 1));
    if (ideal_lap(self) > 0)
        grid_printf(&canvas->grid, area.x, rect_cut_top(&area, 1).y, pens[ROLE_TEXT],
                    "Your best sectors add up to an ideal lap of %s.",
                    number_time(ideal_lap(self)).text);
    if (self->difficulty_step)
        grid_printf(&canvas->grid, area.x, rect_cut_top(&area, 1).y, pens[ROLE_ACCENT],
                    self->difficulty_step > 0 ? "An easy win. Choose Harder to race it on %s."
                                              : "A tough race. Choose Easier to race it on %s.",
                    difficulty_names[offered_difficulty(self)]);
    if (self->session->race->assisted)
        canvas_paragraph(canvas, area, pens[ROLE_DIM],
                         "The autopilot drove, so this sets no record.");
    else
        canvas_paragraph(canvas, area, pens[self->has_new_record ? ROLE_GOOD : ROLE_TEXT],
                         self->records.text);
}

/* Breaks a shell command between flags. Each line but the last ends in a backslash in the last
 * column, so that no blank is copied after it. Returns the rows that it needs. */
static int wrap_command(const struct grid *grid, const char *command)
{
    int x = 0, y = 0;
    while (*command) {
        const char *flag = strstr(command + 1, " --");
        const size_t length = flag ? (size_t)(flag - command) : strlen(command);
        const char *end = command + length;
        bool breaks = x > 0 && x + (int)length >= grid->width;
        while (command < end) {
            const uint32_t glyph = text_next(&command);
            if (breaks || x + text_char_width(glyph) >= grid->width) {
                grid_put(grid, grid->width - 1, y++, '\\', pens[ROLE_DIM]);
                x = 0;
                breaks = false;
            }
            char bytes[TEXT_CHAR_SIZE];
            text_encode(glyph, bytes);
            x = grid_text(grid, x, y, pens[ROLE_TEXT], bytes);
        }
    }
    return y + 1;
}

/* Takes its rows off the bottom of the area, and runs on to the right edge of the screen. */
static void draw_command(const struct results_screen *self, const struct canvas *canvas,
                         struct rect *area)
{
    struct buffer command = {0};
    race_setup_command(&self->session->setup, self->session->race, &command);
    const int width = canvas->grid.width - area->x;
    const int rows = wrap_command(&(struct grid){.width = width}, command.data);
    struct rect lines = rect_cut_bottom(area, int_min(rows, COMMAND_ROWS));
    lines.width = width;
    const struct grid window = grid_window(&canvas->grid, lines);
    wrap_command(&window, command.data);
    canvas_footnote(canvas, area, pens[ROLE_DIM], "To race it again, or to share it:");
    buffer_free(&command);
}

/* A visitor may be shown a track's name, but never the path of its file. */
static bool can_share(const struct app *app, const struct results_screen *self)
{
    const struct race_setup *setup = &self->session->setup;
    return self->request && !setup->fixed_terms &&
           (app->profile.may_see_host || !strpbrk(setup->track, "/."));
}

/* Takes its rows off the bottom of the area. A long path runs on from the screen's edge, so that it
 * can be selected whole. */
static void draw_ghost_file(const struct results_screen *self, const struct canvas *canvas,
                            struct rect *area)
{
    const struct path path = paths_shorten(self->ghost_file.text);
    const int width = canvas->grid.width;
    const int length = text_width(path.text);
    const int x = area->x + length <= width ? area->x : 0;
    const struct rect lines =
        rect_cut_bottom(area, int_min((length + width - 1) / width, COMMAND_ROWS));
    for (int row = 0; row < lines.height; row++)
        grid_text(&canvas->grid, x - row * width, lines.y + row, pens[ROLE_TEXT], path.text);
    canvas_footnote(canvas, area, pens[ROLE_DIM],
                    "A friend can race this file with driftty --ghost FILE:");
}

/* Takes its rows off the top of the area: the map, and beside it the podium, if there is space for
 * that, over the words. */
static void draw_review(const struct app *app, const struct results_screen *self,
                        const struct results_summary *summary, const struct canvas *canvas,
                        struct rect *area)
{
    const int tall = RESULTS_PODIUM_ROWS + 1 + COACH_ROWS;
    const int table_rows = int_min(1 + self->session->race->plan.rules.cars, LEAST_TABLE_ROWS);
    const bool has_podium = area->height >= tall + table_rows + note_rows(self) &&
                            area->width >= COACH_WIDTH + MAP_WIDTH;
    struct rect rows = rect_cut_top(area, has_podium ? tall : SMALL_MAP_ROWS);
    const int map_width = has_podium ? MAP_WIDTH : MAP_WIDTH * 3 / 4;
    struct rect left = rect_cut_left(&rows, rows.width - map_width);
    if (has_podium)
        results_draw_podium(&self->table, summary, canvas,
                            rect_cut_top(&left, RESULTS_PODIUM_ROWS));
    rect_cut_top(&left, has_podium);
    left.width--;
    coach_draw(&self->review, &self->session->track, view_glyphs(app_view_options(app)), canvas,
               rows, left);
}

static void draw_hints(const struct app *app, const struct results_screen *self,
                       const struct canvas *canvas)
{
    const char *details = self->details                                      ? "C back  "
                          : can_share(app, self) || self->ghost_file.text[0] ? "C share  "
                          : self->review.tip && !self->table.standings       ? "C table  "
                                                                             : "";
    const char *laps = self->table.more_laps ? "Up/Down more laps  " : "";
    const char *back = hides_cup_winner(self) ? "standings" : self->request ? "leave" : "lobby";
    canvas_hints(
        canvas,
        text_format("Left/Right choose  Enter confirm  %s%sEsc %s", details, laps, back).text);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct results_screen *self = state;
    const struct results_summary summary = results_summarize(&self->table);
    const int table_rows = 1 + self->session->race->plan.rules.cars;
    const int laps = laps_listed(&self->session->race->world);
    struct rect area = canvas_page(
        canvas, "Results", "", int_clamp(FIXED_COLUMNS + RESULTS_LAP_WIDTH * laps, WIDTH, WIDEST),
        table_rows + RESULTS_PODIUM_ROWS + FIXED_ROWS);
    self->table.palette = app->config.settings.view.palette;
    draw_heading(self, &summary, canvas, rect_cut_top(&area, 1));
    tabs_draw_centred(&self->tabs, canvas, rect_cut_bottom(&area, 1));
    rect_cut_bottom(&area, self->details);
    if (self->details && self->ghost_file.text[0])
        draw_ghost_file(self, canvas, &area);
    if (self->details && can_share(app, self))
        draw_command(self, canvas, &area);

    /* The picture has the rows that the table and the notes leave, if they are enough. */
    const struct rect gap = rect_cut_top(&area, 1);
    if (self->review.tip && !self->details && !self->table.standings) {
        draw_review(app, self, &summary, canvas, &area);
        rect_cut_top(&area, area.height > table_rows + note_rows(self));
    } else if (area.height > RESULTS_PODIUM_ROWS + table_rows + note_rows(self)) {
        results_draw_podium(&self->table, &summary, canvas,
                            rect_cut_top(&area, RESULTS_PODIUM_ROWS));
        rect_cut_top(&area, 1);
    } else {
        canvas_rule(canvas, gap.x, gap.y, gap.width);
    }
    results_table_draw(&self->table, canvas,
                       rect_cut_top(&area, int_min(table_rows, area.height - note_rows(self))));
    rect_cut_top(&area, area.height > note_rows(self) + 1);
    draw_notes(self, summary.medal, canvas, area);
    draw_hints(app, self, canvas);
}

void results_screen_open(struct app *app, const struct race_session *session,
                         enum race_request *request)
{
    static const struct screen_kind kind = {.key = key, .draw = draw};
    struct results_screen *self = app_open(app, &kind, sizeof *self);
    self->session = self->table.session = session;
    self->request = request;
    if (!session->race->assisted)
        self->review = coach_review(session);
    if (request && !session->setup.day.text[0] && !session->setup.fixed_terms)
        self->difficulty_step = results_difficulty_step(session);
    const struct path ghost_file =
        ghost_file_path(&app->profile.storage, &session->track, session->ghost.car);
    if (app->profile.may_see_host && session->ghost.lap_time > 0 && file_exists(ghost_file.text))
        self->ghost_file = ghost_file;
    build_buttons(app, self);
    struct buffer records = {0};
    self->has_new_record = results_list_records(session, &records);
    self->records = text_format("%s", buffer_text(&records));
    if (self->has_new_record)
        audio_cue(app->audio, AUDIO_CUE_RECORD);
    buffer_free(&records);
}
