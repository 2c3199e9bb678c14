/* An arcade's leaderboards, one at a time, and a time trial against any line's ghost. */
#include "menus/screens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/career/leaderboards.h"
#include "driftty/screens/race_screen.h"
#include "driftty/store/ghost_file.h"

enum { PAGE_WIDTH = 100, PAGE_HEIGHT = 32, TABLE_WIDTH = 49, MIN_MAP_WIDTH = 20, LEADERS = 3 };
enum tab { DAILIES, TRACKS, TABS };

struct leaderboard_screen {
    struct tabs tabs;
    struct file_list names; /* of the tab's leaderboards */
    int shown;              /* among those */
    struct leaderboard_track listed;
    struct leaderboard leaderboard;
    int own; /* the visitor's line, or -1 */
    struct list list;
    bool centres; /* the cursor, when the list is next drawn */
    struct ghost ghost;
};

static void describe(const void *owner, int index, struct row *row)
{
    const struct leaderboard_screen *self = owner;
    const struct leaderboard_line *lines = self->leaderboard.lines, *line = &lines[index];
    const double gap = leaderboard_seconds(line) - leaderboard_seconds(lines);
    snprintf(row->label, sizeof row->label, "%*d %c %s", self->leaderboard.count > 999 ? 5 : 3,
             index + 1, index == self->own ? '*' : ' ', visitor_load(line->visitor).name);
    snprintf(row->value, sizeof row->value, "%-7s %7s %7.20s", car_names[line->car],
             number_time(leaderboard_seconds(line)).text,
             index > 0 ? text_format("+%.2f", gap).text : "");
}

/* The cursor starts on the next line to beat. */
static void refresh(struct app *app, void *state)
{
    struct leaderboard_screen *self = state;
    struct error error;
    free(self->leaderboard.lines);
    if (!leaderboard_load(&self->leaderboard, self->listed.leaderboard, &error))
        app_warn(app, "The leaderboard", &error);
    self->own = leaderboard_find(&self->leaderboard, app->profile.visit->visitor.id);
    self->list.count = self->leaderboard.count;
    self->list.cursor = int_max(self->own - 1, 0);
    self->centres = true;
}

static void show(struct app *app, struct leaderboard_screen *self, int index)
{
    self->shown = int_wrap(index, self->names.count);
    track_free(&self->listed.track);
    leaderboard_track_load(&self->listed, self->names.names[self->shown]);
    refresh(app, self);
}

/* The shipped roads, or else the dailies that anyone has driven, and last today's. */
static void show_tab(struct app *app, struct leaderboard_screen *self)
{
    file_list_free(&self->names);
    if (self->tabs.current == TRACKS) {
        struct catalog catalog = catalog_list();
        for (int i = 0; i < catalog.count; i++)
            if (!catalog.entries[i].path && catalog.entries[i].kind != TRACK_ARENA)
                file_list_add(&self->names, catalog.entries[i].name);
        catalog_free(&catalog);
    } else {
        const struct clock_date today = clock_today();
        struct file_list all = leaderboards_list();
        for (int i = 0; i < all.count; i++)
            if (date_parse(all.names[i], &(struct clock_date){""}) &&
                strcmp(all.names[i], today.text) < 0)
                file_list_add(&self->names, all.names[i]);
        file_list_free(&all);
        file_list_add(&self->names, today.text);
    }
    show(app, self, self->tabs.current == TRACKS ? 0 : -1);
}

/* It is in the ghost's car. With no line to race, it is a plain time trial. */
static void race(struct app *app, struct leaderboard_screen *self)
{
    struct leaderboard_track raced;
    leaderboard_track_load(&raced, self->listed.leaderboard);
    struct error error;
    ghost_free(&self->ghost);
    if (self->list.count > 0) {
        const uint64_t id = self->leaderboard.lines[self->list.cursor].visitor;
        if (!ghost_file_read(leaderboard_ghost_path(raced.leaderboard, id).text, &self->ghost, NULL,
                             &error)) {
            track_free(&raced.track);
            dialog_message(app, "No ghost", app_log_error(app, &error));
            return;
        }
        text_copy(self->ghost.name, NAME_SIZE, visitor_load(id).name);
        rules_set_car(&raced.setup.plan.rules, self->ghost.car);
        raced.setup.challenge = &self->ghost;
    }
    race_screen_open_on(app, &raced.setup, &raced.track, NULL);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct leaderboard_screen *self = state;
    if (tabs_key(&self->tabs, event))
        show_tab(app, self);
    else if (menu_key_horizontal(event))
        show(app, self, self->shown + menu_key_horizontal(event));
    else if (menu_key_of(event) == MENU_KEY_ACCEPT || list_key(&self->list, event) == LIST_CHOSEN)
        race(app, self);
    else
        app_back_or_global_key(app, event);
}

static void draw_rank(const struct app *app, const struct leaderboard_screen *self,
                      const struct grid *line)
{
    const char *day = self->listed.setup.day.text;
    const bool closed = day[0] && strcmp(day, clock_today().text) != 0;
    const uint64_t winner = self->own >= 0 ? self->leaderboard.lines[self->own].beaten_by : 0;
    if (winner)
        grid_printf(line, 0, 0, pens[ROLE_ACCENT], "%s has beaten you. You are %s of %s.",
                    visitor_load(winner).name, number_ordinal(self->own + 1).text,
                    number_grouped(self->list.count).text);
    else if (self->own >= 0)
        grid_printf(line, 0, 0, pens[ROLE_GOOD], "You are %s of %s.%s",
                    number_ordinal(self->own + 1).text, number_grouped(self->list.count).text,
                    closed ? " This daily is over." : "");
    else
        grid_text(line, 0, 0, pens[ROLE_DIM],
                  closed                  ? "This daily is over, so a lap here no longer counts."
                  : !app_has_visitor(app) ? "To be listed, come with an SSH key and take a name."
                                          : "Drive a lap with no items or autopilot to be listed.");
}

/* The leaders stay in sight above a list that has scrolled past them. */
static void draw_lines(struct leaderboard_screen *self, const struct canvas *canvas,
                       struct rect area)
{
    struct list *list = &self->list;
    if (list->count > area.height && list->cursor >= area.height - LEADERS - 2) {
        struct list leaders = {
            .describe = describe, .owner = self, .count = LEADERS, .unfocused = true};
        list_draw(&leaders, canvas, rect_cut_top(&area, LEADERS));
        canvas_rule(canvas, area.x, rect_cut_top(&area, 1).y, area.width);
        list->top = int_max(self->centres ? list->cursor - area.height / 2 : list->top, LEADERS);
    } else {
        list->top = 0;
    }
    self->centres = false;
    list_draw(list, canvas, area);
    if (list->count == 0)
        canvas_label(canvas, area.x + 2, area.y, area.width, pens[ROLE_TEXT],
                     "Nobody has a lap here yet.");
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct leaderboard_screen *self = state;
    const struct formatted_text hints = text_format(
        "Enter race%s  Left/Right %s  Tab %s  Esc back", self->list.count ? " this ghost" : "",
        self->tabs.current == TRACKS ? "track" : "day",
        self->tabs.current == TRACKS ? "dailies" : "tracks");
    struct rect area = canvas_page(canvas, "Leaderboards", hints.text, PAGE_WIDTH, PAGE_HEIGHT);
    const struct rect top = rect_cut_top(&area, 2);
    tabs_draw(&self->tabs, canvas, top.x, top.y);
    grid_printf(&canvas->grid, top.x + tabs_width(&self->tabs) + 3, top.y, pens[ROLE_STRONG],
                self->names.count > 1 ? "< %s >" : "%s", self->listed.title);
    canvas_rule(canvas, top.x, top.y + 1, top.width);
    const struct grid line = grid_window(&canvas->grid, rect_cut_bottom(&area, 1));
    draw_rank(app, self, &line);
    rect_cut_bottom(&area, 1);
    draw_lines(self, canvas, rect_cut_left(&area, TABLE_WIDTH));
    rect_cut_left(&area, 2);
    if (area.width >= MIN_MAP_WIDTH)
        track_card_draw_map(app, canvas, area, &self->listed.track,
                            self->listed.setup.plan.rules.seed);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct leaderboard_screen *self = state;
    file_list_free(&self->names);
    track_free(&self->listed.track);
    free(self->leaderboard.lines);
    ghost_free(&self->ghost);
}

void leaderboard_screen_open(struct app *app)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .uncover = refresh, .destroy = destroy};
    static const char *const tab_names[TABS] = {"Dailies", "Tracks"};
    struct leaderboard_screen *self = app_open(app, &kind, sizeof *self);
    self->tabs = (struct tabs){.names = tab_names, .count = TABS};
    self->list = (struct list){.describe = describe, .owner = self, .click_moves = true};
    show_tab(app, self);
}
