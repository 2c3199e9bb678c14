#include "screens/results_screen.h"

#include <string.h>

#include "driftty/app/preferences.h"
#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/screens/replay_viewer.h"
#include "driftty/screens/track_card.h"
#include "driftty/store/replay_folder.h"
#include "driftty/widgets/menu_key.h"
#include "driftty/widgets/tabs.h"
#include "screens/podium.h"

enum button { STANDINGS, NEXT, AGAIN, WATCH, SAVE, LEAVE, BUTTONS };
enum { WIDTH = 76, WIDEST = 140, COMMAND_ROWS = 3, BUTTON_ROWS = 2 };
/* What the page wants besides its laps' columns, and besides the podium and the table. */
enum { FIXED_COLUMNS = 48, FIXED_ROWS = 12 };

struct results_screen {
    const struct race_session *session;
    enum race_request *request;
    struct results_table table;
    enum button buttons[BUTTONS];
    const char *labels[BUTTONS];
    struct tabs tabs;
    bool saved;
};

static const struct race *race_of(const struct results_screen *self)
{
    return self->session->race;
}

static void offer(struct results_screen *self, enum button button, const char *label)
{
    self->buttons[self->tabs.count] = button;
    self->labels[self->tabs.count++] = label;
}

static void lay_buttons(const struct app *app, struct results_screen *self)
{
    const struct race_session *session = self->session;
    self->tabs = (struct tabs){.names = self->labels};
    if (!modes[race_of(self)->plan.rules.mode].is_series) {
        offer(self, AGAIN, "Again");
        if (!session->setup.track[0])
            offer(self, NEXT, "New track");
    } else if (self->table.standings) {
        offer(self, NEXT, race_session_has_next_round(session) ? "Next race" : "New cup");
    } else {
        offer(self, STANDINGS, "Standings");
    }
    offer(self, WATCH, "Watch");
    if (!app->options.kiosk)
        offer(self, SAVE, "Save replay");
    offer(self, LEAVE, "Leave");
}

static void save_replay(struct app *app, struct results_screen *self)
{
    char name[REPLAY_NAME_SIZE];
    struct error error;
    if (self->saved)
        app_notice(app, "It is saved already");
    else if ((self->saved = replay_folder_save(self->session->replay, name, &error)))
        app_notice(app, "Saved as %s", name);
    else
        app_notice(app, "Not saved: %s", app_report(app, &error));
}

static void press(struct app *app, struct results_screen *self, enum button button)
{
    if (button == STANDINGS) {
        self->table.standings = true;
        lay_buttons(app, self);
    } else if (button == WATCH) {
        replay_viewer_open(app, self->session->replay);
    } else if (button == SAVE) {
        save_replay(app, self);
    } else {
        *self->request = button == NEXT ? RACE_NEXT : button == AGAIN ? RACE_AGAIN : RACE_LEAVE;
        app_pop(app);
    }
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct results_screen *self = state;
    const enum menu_key menu_key = menu_key_of(event);
    if (menu_key == MENU_KEY_BACK)
        press(app, self, LEAVE);
    else if ((tabs_key(&self->tabs, event) && menu_key_is_click(event)) ||
             menu_key == MENU_KEY_ACCEPT)
        press(app, self, self->buttons[self->tabs.current]);
    else if (menu_key == MENU_KEY_LEFT || menu_key == MENU_KEY_RIGHT)
        tabs_step(&self->tabs, menu_key == MENU_KEY_LEFT ? -1 : 1);
    else if (menu_key == MENU_KEY_UP || menu_key == MENU_KEY_DOWN)
        self->table.first_lap += menu_key == MENU_KEY_UP ? -1 : 1;
    else
        preferences_key(app, event);
}

static void draw_heading(const struct results_screen *self,
                         const struct result_summary *result_summary, const struct canvas *canvas,
                         struct rect area)
{
    const struct race_session *session = self->session;
    const struct grid line = grid_window(&canvas->grid, area);
    const struct race_caption caption = race_setup_caption(&session->setup, &session->track);
    int x = grid_printf(&line, 0, 0, pens[ROLE_SELECTED], "  %s  ", result_summary->headline) + 2;
    if (x + text_width(result_summary->detail) <= line.width)
        x = grid_text(&line, x, 0, pens[ROLE_STRONG], result_summary->detail) + 2;
    if (x + text_width(caption.text) <= line.width)
        grid_text_right(&line, line.width, 0, pens[ROLE_DIM], caption.text);
}

static void draw_notes(const struct results_screen *self, const struct canvas *canvas,
                       struct rect area)
{
    const struct race *race = race_of(self);
    const struct progress *quickest = &race->world.progress[results_table_quickest(&self->table)];
    if (modes[race->plan.rules.mode].has_medals)
        track_card_draw_medals(&self->session->medals, progress_best_lap(quickest), canvas,
                               rect_cut_top(&area, 1));
    struct buffer text = {0};
    const bool beaten = result_summary_records(self->session, &text);
    if (race->assisted)
        canvas_prose(canvas, area, pens[ROLE_DIM], "The autopilot drove, so this sets no record.");
    else
        canvas_prose(canvas, area, pens[beaten ? ROLE_GOOD : ROLE_TEXT], buffer_text(&text));
    buffer_free(&text);
}

/* Breaks a shell command between flags. Each line but the last ends in a backslash in the last
 * column, so that no blank is copied after it. Returns the rows that it needs. */
static int wrap_command(const struct grid *grid, const char *command)
{
    int x = 0;
    int y = 0;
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
            char bytes[8] = {0};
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
    race_setup_command(&self->session->setup, race_of(self), &command);
    const int width = canvas->grid.width - area->x;
    const int rows = wrap_command(&(struct grid){.width = width}, command.data);
    struct rect lines = rect_cut_bottom(area, int_min(rows, COMMAND_ROWS));
    lines.width = width;
    const struct grid window = grid_window(&canvas->grid, lines);
    wrap_command(&window, command.data);
    canvas_prose(canvas, rect_cut_bottom(area, 1), pens[ROLE_DIM],
                 "To race it again, or to share it:");
    buffer_free(&command);
}

/* Only a track's name is a visitor's business, and never its file. */
static bool can_share(const struct app *app, const struct race_setup *setup)
{
    return !app->options.kiosk || !strpbrk(setup->track, "/.");
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct results_screen *self = state;
    const struct rules *rules = &race_of(self)->plan.rules;
    const struct result_summary result_summary = result_summary_of(&self->table);
    const int table_rows = results_table_height(&self->table);
    const int laps = modes[rules->mode].has_laps ? rules->laps : 0;
    struct rect area = canvas_page(
        canvas, "Results", "", int_clamp(FIXED_COLUMNS + RESULTS_LAP_WIDTH * laps, WIDTH, WIDEST),
        table_rows + PODIUM_ROWS + FIXED_ROWS);
    self->table.palette = app->config.settings.view.palette;
    draw_heading(self, &result_summary, canvas, rect_cut_top(&area, 1));
    const struct rect bottom = rect_cut_bottom(&area, BUTTON_ROWS);
    tabs_draw(&self->tabs, canvas, bottom.x + (bottom.width - tabs_width(&self->tabs)) / 2,
              bottom.y + 1);
    if (can_share(app, &self->session->setup))
        draw_command(self, canvas, &area);

    /* The picture has the rows that the table and a line of notes leave, if they are enough. */
    const struct rect gap = rect_cut_top(&area, 1);
    if (area.height >= PODIUM_ROWS + table_rows + 2) {
        podium_draw(&self->table, &result_summary, canvas, rect_cut_top(&area, PODIUM_ROWS));
        rect_cut_top(&area, 1);
    } else {
        canvas_rule(canvas, gap.x, gap.y, gap.width);
    }
    results_table_draw(&self->table, canvas,
                       rect_cut_top(&area, int_min(table_rows, area.height - 1)));
    rect_cut_top(&area, area.height > 2);
    draw_notes(self, canvas, area);
    canvas_hints(canvas, self->table.more_laps
                             ? "Left/Right choose  Enter confirm  Up/Down more laps  Esc leave"
                             : "Left/Right choose  Enter confirm  Esc leave");
}

void results_screen_open(struct app *app, const struct race_session *session,
                         enum race_request *request)
{
    static const struct screen_kind kind = {.key = key, .draw = draw, .destroy = app_free_state};
    struct results_screen *self = MEMORY_NEW(struct results_screen, 1);
    self->session = self->table.session = session;
    self->request = request;
    lay_buttons(app, self);
    struct buffer records = {0};
    if (result_summary_records(session, &records))
        audio_cue(app->audio, AUDIO_CUE_RECORD);
    buffer_free(&records);
    app_push(app, &kind, self);
}
