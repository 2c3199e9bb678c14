/* The screen that lists the player's replays, to watch, keep or delete. */
#include "menus/screens.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "driftty/app/dialog.h"
#include "driftty/draw/minimap.h"
#include "driftty/store/replay_file.h"

enum { PAGE_WIDTH = 110, PAGE_HEIGHT = 30, DETAIL_ROWS = 6, DETAIL_LABEL_WIDTH = 10 };

struct browser {
    struct replay_list replays;
    struct list list;

    /* The replay under the cursor, once it has been needed. */
    int loaded;  /* its index, or -1 */
    bool usable; /* otherwise there is only the error */
    struct replay replay;
    struct track track;
    struct error error;
};

static const struct replay_entry *chosen(const struct browser *self)
{
    return &self->replays.entries[self->list.cursor];
}

static void unload(struct browser *self)
{
    track_free(&self->track);
    replay_free(&self->replay);
    self->usable = false;
    self->loaded = -1;
}

static bool load(const struct app *app, struct browser *self)
{
    if (self->loaded == self->list.cursor)
        return self->usable;
    unload(self);
    self->loaded = self->list.cursor;
    self->usable =
        replay_file_load(&self->replay,
                         replay_folder_path(&app->profile.storage, chosen(self)->name).text,
                         &self->error) &&
        replay_build_track(&self->replay, &self->track, &self->error);
    return self->usable;
}

static void scan(const struct app *app, struct browser *self)
{
    unload(self);
    free(self->replays.entries);
    self->replays = replay_folder_list(&app->profile.storage);
    /* Whoever may not save has no last race, so that one is the host's own. */
    struct replay_entry *entries = self->replays.entries;
    if (!app->profile.may_save_replays && self->replays.count > 0 && entries[0].last)
        memmove(entries, entries + 1, (size_t)--self->replays.count * sizeof *entries);
    self->list.count = self->replays.count;
    self->list.cursor = int_clamp(self->list.cursor, 0, int_max(self->list.count - 1, 0));
}

static struct formatted_text result_of(const struct replay_entry *entry)
{
    const struct rules *rules = &entry->rules;
    if (modes[rules->mode].has_hunters)
        return text_format("wave %d", entry->wave);
    if (entry->car_state == CAR_RACING)
        return text_format("unfinished");
    if (entry->car_state == CAR_OUT && modes[rules->mode].has_laps)
        return text_format("out of time");
    return rules->cars == 1
               ? text_format("%s", number_time(entry->race_time).text)
               : text_format("%s of %d", number_ordinal(entry->place).text, rules->cars);
}

static void describe(const void *owner, int index, struct row *row)
{
    const struct replay_entry *entry = &((const struct browser *)owner)->replays.entries[index];
    row->dim = entry->damaged;
    if (entry->damaged) {
        row_set(row, ROW_ACTION, "Damaged replay", "");
        return;
    }
    char when[32] = "Last race";
    struct tm local = {0};
    if (!entry->last && localtime_r(&(time_t){(time_t)entry->date}, &local))
        strftime(when, sizeof when, "%b %d %H:%M", &local);
    row_set(row, ROW_ACTION,
            text_format("%-12.12s  %s", when, entry->title[0] ? entry->title : "Untitled").text,
            result_of(entry).text);
}

static void draw_detail(const struct canvas *canvas, struct rect *area, const char *label,
                        const char *value)
{
    const struct canvas line = {grid_window(&canvas->grid, rect_cut_top(area, 1)), canvas->unicode};
    grid_text(&line.grid, 0, 0, pens[ROLE_DIM], label);
    canvas_label(&line, DETAIL_LABEL_WIDTH, 0, area->width - DETAIL_LABEL_WIDTH, pens[ROLE_STRONG],
                 value);
}

static void draw_details(const struct canvas *canvas, struct rect area,
                         const struct replay_entry *entry)
{
    const struct rules *rules = &entry->rules;
    const struct mode_traits *mode = &modes[rules->mode];
    draw_detail(canvas, &area, "Driver", entry->driver);
    const struct formatted_text terms =
        text_format(mode->has_difficulty ? "%s, %s" : "%s", mode_names[rules->mode],
                    difficulty_names[entry->difficulty]);
    draw_detail(canvas, &area, "Mode", terms.text);
    if (mode->has_laps)
        draw_detail(canvas, &area, "Laps",
                    text_format("%d%s", rules->laps, rules->items ? ", with items" : "").text);
    const bool timed = entry->car_state != CAR_RACING && entry->race_time > 0;
    const double run_s = real_max(entry->seconds - COUNTDOWN_TICKS * TICK_S, 0);
    draw_detail(canvas, &area, "Time", number_time(timed ? entry->race_time : run_s).text);
    if (!mode->in_arena)
        draw_detail(canvas, &area, "Best lap",
                    entry->best_lap > 0 ? number_time(entry->best_lap).text : "-");
    draw_detail(canvas, &area, mode->ranking == RANK_BY_KILLS ? "Score" : "Drift",
                number_grouped(entry->score).text);
}

static void draw_card(struct app *app, struct browser *self, const struct canvas *canvas,
                      struct rect box)
{
    const struct replay_entry *entry = chosen(self);
    struct rect area = canvas_box(canvas, box, entry->title);
    if (!load(app, self)) {
        canvas_paragraph(canvas, area, pens[ROLE_BAD],
                         app->profile.may_see_host ? self->error.text : "This replay is damaged.");
        return;
    }
    const int map_rows =
        int_min(minimap_height(&self->track, area.width), area.height - DETAIL_ROWS - 1);
    const struct grid map = grid_window(&canvas->grid, rect_cut_top(&area, map_rows));
    minimap_draw(&map, &self->track, view_glyphs(app_view_options(app)), pens[ROLE_TEXT].bg);
    rect_cut_top(&area, 1);
    draw_details(canvas, area, entry);
}

static const char *hints(const struct app *app, const struct browser *self)
{
    if (!app->profile.may_save_replays)
        return "Up/Down choose  Enter watch  Esc back";
    if (chosen(self)->last)
        return "Enter watch  C keep a copy  X delete  Esc back";
    return "Enter watch  X delete  Esc back";
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct browser *self = state;
    if (!self->list.count) {
        canvas_page(canvas, "Replays", "Esc back", PAGE_WIDTH, PAGE_HEIGHT);
        menu_draw_empty(canvas, "No replays yet",
                        app->profile.may_save_replays
                            ? "The last race is always here, with any that you save."
                            : "Only the host can add some.");
        return;
    }
    struct rect area = canvas_page(canvas, "Replays", hints(app, self), PAGE_WIDTH, PAGE_HEIGHT);
    if (app->profile.may_see_host) {
        const struct rect foot = rect_cut_bottom(&area, 1);
        const struct path path = replay_folder_path(&app->profile.storage, chosen(self)->name);
        const bool fits = text_width(path.text) < foot.width;
        canvas_label(canvas, foot.x + 1, foot.y, foot.width - 1, pens[ROLE_DIM],
                     fits ? path.text : chosen(self)->name);
    }
    list_draw(&self->list, canvas, rect_cut_left(&area, area.width * 4 / 7));
    rect_cut_left(&area, 1);
    draw_card(app, self, canvas, area);
}

static void delete_chosen(struct app *app, void *owner)
{
    struct error error;
    if (!replay_folder_delete(&app->profile.storage, chosen(owner)->name, &error))
        dialog_message(app, "Cannot delete the replay", app_log_error(app, &error));
    scan(app, owner);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct browser *self = state;
    const bool may_change = self->list.count && app->profile.may_save_replays;
    const uint32_t code = may_change ? menu_key_shortcut(event) : CODE_NONE;
    const bool copies = code == 'c' && chosen(self)->last;
    if (code == 'x' || code == CODE_DELETE)
        dialog_open(app, &(struct dialog){
                             .title = "Delete replay",
                             .message = text_format("Delete %s for good?", chosen(self)->name).text,
                             .buttons = {"Keep", "Delete"},
                             .confirmed = delete_chosen,
                             .owner = self});
    else if (!copies && list_key(&self->list, event) != LIST_CHOSEN)
        app_back_or_global_key(app, event);
    else if (!load(app, self))
        dialog_message(app, "Cannot open the replay", app_log_error(app, &self->error));
    else if (!copies)
        replay_viewer_open(app, &self->replay, NO_CAR);
    else if (replay_viewer_save(app, &self->replay))
        scan(app, self);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct browser *self = state;
    unload(self);
    free(self->replays.entries);
}

void replay_browser_open(struct app *app)
{
    static const struct screen_kind kind = {.key = key, .draw = draw, .destroy = destroy};
    struct browser *self = app_open(app, &kind, sizeof *self);
    self->list = (struct list){.describe = describe, .owner = self, .click_moves = true};
    scan(app, self);
}
