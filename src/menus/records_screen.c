/* The record tables, track by track. */
#include "menus/screens.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/export/print.h"

enum { PAGE_WIDTH = 100, PAGE_HEIGHT = 42, SEARCH_WIDTH = 30 };
enum { TABLE_WIDTH = 50, GUTTER = 2, PODIUM_ROWS = 3 };
/* A list that would be any narrower goes above the tables. */
enum { MIN_LIST_WIDTH = 18, DATED_LIST_WIDTH = 40, STACKED_LIST_ROWS = 3 };

struct records_screen {
    struct record_list stored;
    int *shown; /* indexes of the tracks that match the search */
    char search[TEXT_FIELD_SIZE];
    struct list list;
    int table; /* the first in sight */
    struct rect tables_area;
};

static void describe(const void *owner, int index, struct row *row)
{
    const struct records_screen *self = owner;
    const struct track_records *records = &self->stored.tracks[self->shown[index]];
    const bool dated = self->list.area.width >= DATED_LIST_WIDTH;
    row_set(row, ROW_ACTION, records_print_labels(records).text, dated ? records->date.text : "");
}

static bool contains_text(const char *text, const char *part)
{
    for (; strncasecmp(text, part, strlen(part)) != 0; text++)
        if (!*text)
            return false;
    return true;
}

static bool matches(const struct track_records *records, const char *search)
{
    for (int t = 0; t < records->table_count; t++)
        for (int i = 0; i < records->tables[t].count; i++)
            if (text_same_name(records->tables[t].entries[i].name, search))
                return true;
    return contains_text(records_print_labels(records).text, search);
}

static void filter(struct records_screen *self, const char *search)
{
    text_copy(self->search, sizeof self->search, search);
    self->list.count = self->list.cursor = self->table = 0;
    for (int i = 0; i < self->stored.count; i++)
        if (matches(&self->stored.tracks[i], search))
            self->shown[self->list.count++] = i;
}

static void search_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)app;
    if (button != DIALOG_CANCELLED)
        filter(owner, text);
}

static const struct track_records *current(const struct records_screen *self)
{
    return self->list.count > 0 ? &self->stored.tracks[self->shown[self->list.cursor]] : NULL;
}

static void step_table(struct records_screen *self, int direction)
{
    if (current(self))
        self->table = int_wrap(self->table + direction, current(self)->table_count);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct records_screen *self = state;
    const enum menu_key menu_key = menu_key_of(event);
    const int before = self->list.cursor;
    const enum list_result result = list_key(&self->list, event);
    const bool clicked =
        menu_key_is_click(event) && rect_contains(self->tables_area, event->x, event->y);
    if (self->list.cursor != before)
        self->table = 0;
    else if (result == LIST_LESS || menu_key == MENU_KEY_PREVIOUS_TAB)
        step_table(self, -1);
    else if (result != LIST_IGNORED || menu_key == MENU_KEY_NEXT_TAB || clicked)
        step_table(self, 1);
    else if (menu_key == MENU_KEY_BACK && self->search[0])
        filter(self, "");
    else if (menu_key_shortcut(event) == '/')
        dialog_open(app, &(struct dialog){.title = "Search",
                                          .message = "Part of a track's name or seed, or a driver:",
                                          .entry = self->search,
                                          .entry_width = SEARCH_WIDTH,
                                          .answered = search_answered,
                                          .owner = self});
    else
        app_back_or_global_key(app, event);
}

/* The steering scheme is left out where a pursuit's wide scores leave no space. */
static void draw_table(const struct grid *grid, int y, const struct record_table *table,
                       const char *player)
{
    enum { RANK_END = 3, TIME_END = 13, PURSUIT_END = 21 };
    const int value_end = table->category.kind == RECORD_PURSUIT ? PURSUIT_END : TIME_END;
    const int name_x = value_end + GUTTER, date_x = name_x + NAME_WIDTH + GUTTER;
    for (int i = 0; i < table->count; i++, y++) {
        const struct record_entry *entry = &table->entries[i];
        grid_printf(grid, 0, y, pens[ROLE_DIM], "%*d", RANK_END, i + 1);
        grid_text_right(grid, value_end, y, pens[i == 0 ? ROLE_STRONG : ROLE_TEXT],
                        records_print_value(table->category.kind, entry).text);
        const struct grid name = grid_window(grid, (struct rect){name_x, y, NAME_WIDTH, 1});
        grid_text(&name, 0, 0, pens[text_same_name(entry->name, player) ? ROLE_GOOD : ROLE_TEXT],
                  entry->name);
        const int x = grid_text(grid, date_x, y, pens[ROLE_DIM], entry->date.text) + GUTTER;
        if (x + text_width(entry->steering) <= grid->width)
            grid_text(grid, x, y, pens[ROLE_DIM], entry->steering);
    }
}

/* From the chosen table on. The last in sight may show only its leaders. */
static void draw_tables(const struct records_screen *self, const struct canvas *canvas,
                        struct rect area, const char *player)
{
    const struct track_records *records = current(self);
    const struct grid grid = grid_window(&canvas->grid, area);
    int y = 0;
    for (int t = self->table; t < records->table_count; t++) {
        const struct record_table *table = &records->tables[t];
        if (t > self->table && y + 1 + int_min(table->count, PODIUM_ROWS) > area.height)
            break;
        const int title_width =
            grid_text_right(&grid, area.width, y, pens[ROLE_DIM],
                            text_format(" %d/%d", t + 1, records->table_count).text);
        canvas_label(canvas, area.x, area.y + y, title_width, pens[ROLE_ACCENT],
                     records_print_title(&table->category, true).text);
        draw_table(&grid, y + 1, table, player);
        y += table->count + 2;
    }
}

void menu_draw_empty(const struct canvas *canvas, const char *heading, const char *advice)
{
    const int y = canvas->grid.height / 2 - 1;
    grid_text_centred(&canvas->grid, y, pens[ROLE_STRONG], heading);
    grid_text_centred(&canvas->grid, y + 2, pens[ROLE_DIM], advice);
}

static const char *hints(const struct records_screen *self)
{
    if (self->search[0])
        return "Up/Down track  Left/Right table  / search  Esc show all";
    return self->stored.count > 0 ? "Up/Down track  Left/Right table  / search  Esc back"
                                  : "Esc back";
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct records_screen *self = state;
    struct rect area = canvas_page(canvas, "Records", hints(self), PAGE_WIDTH, PAGE_HEIGHT);
    if (!current(self)) {
        const bool any = self->stored.count > 0;
        menu_draw_empty(canvas, any ? "No track or driver matches" : "No records yet",
                        any ? self->search : "Drive a lap without the autopilot to set one.");
        return;
    }
    const int list_width = area.width - TABLE_WIDTH - GUTTER;
    if (list_width >= MIN_LIST_WIDTH) {
        list_draw(&self->list, canvas, rect_cut_left(&area, list_width));
        rect_cut_left(&area, GUTTER);
        canvas_label(canvas, area.x, area.y, area.width, pens[ROLE_STRONG],
                     records_print_labels(current(self)).text);
        rect_cut_top(&area, 1);
    } else {
        list_draw(&self->list, canvas, rect_cut_top(&area, STACKED_LIST_ROWS));
    }
    canvas_rule(canvas, area.x, rect_cut_top(&area, 1).y, area.width);
    self->tables_area = area;
    draw_tables(self, canvas, area, app->config.settings.game.names[0]);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct records_screen *self = state;
    record_list_free(&self->stored);
    free(self->shown);
}

void records_screen_open(struct app *app)
{
    static const struct screen_kind kind = {.key = key, .draw = draw, .destroy = destroy};
    struct records_screen *self = app_open(app, &kind, sizeof *self);
    struct warnings warnings = {0};
    self->stored = records_load(&app->profile.storage, &warnings);
    self->shown = MEMORY_NEW(int, self->stored.count);
    self->list = (struct list){.describe = describe, .owner = self};
    filter(self, "");
    if (warnings.count > 0)
        app_notice(app, "Some records cannot be read. %s", app_log_error(app, &warnings.kept[0]));
}
