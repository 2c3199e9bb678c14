/* The subcommands that list things: tracks, cars, records and config. */
#include <unistd.h>

#include "cli/request.h"
#include "driftty/draw/minimap.h"
#include "driftty/export/json.h"
#include "driftty/export/print.h"
#include "driftty/export/track_export.h"

enum { OUTLINE_WIDTH = 20, OUTLINE_HEIGHT = 6, PAGE_WIDTH = 79, NAME_CELLS = 14, TITLE_CELLS = 22 };

static const char *medal_name(const struct track_summary *summary, const char *none)
{
    const enum medal medal = medals_award(&summary->medals, summary->best.value);
    return medal ? medal_names[medal] : none;
}

static void draw_outline(const struct track_summary *summary, struct grid *grid, int width)
{
    grid_resize(grid, width, OUTLINE_HEIGHT);
    const struct grid outline =
        grid_window(grid, (struct rect){0, 0, OUTLINE_WIDTH, OUTLINE_HEIGHT});
    minimap_draw(&outline, &summary->track, RASTER_ASCII, COLOR_INDEX_BLACK);
}

static void print_json(const struct catalog_entry *entry, const struct track_summary *summary,
                       struct buffer *out)
{
    struct grid grid = {0};
    struct buffer outline = {0};
    draw_outline(summary, &grid, OUTLINE_WIDTH);
    grid_to_text(&grid, &outline);
    struct json json = json_start(out);
    track_json_entry_fields(entry, &json);
    json_add_rounded(&json, "best", summary->best.value > 0 ? summary->best.value : (double)NAN, 3);
    json_add_string(&json, "medal", medal_name(summary, NULL));
    json_add_string(&json, "car", car_names[summary->plan.rules.models[0]]);
    json_add_digest(&json, "digest", records_digest(&summary->track));
    json_add_string(&json, "outline", buffer_text(&outline));
    json_add_int(&json, "format", JSON_FORMAT);
    json_finish(&json);
    buffer_free(&outline);
    grid_free(&grid);
}

static void print_line(const struct catalog_entry *entry, const struct track_summary *summary,
                       struct buffer *out)
{
    output_add_padded(out, entry->name, NAME_CELLS);
    buffer_add_char(out, ' ');
    output_add_padded(out, entry->title, TITLE_CELLS);
    buffer_printf(out, " %-7s %6.0f m  %8s  %s\n", track_kind_names[entry->kind], entry->length,
                  summary->best.value > 0 ? number_time(summary->best.value).text : "-",
                  medal_name(summary, "-"));
}

static void print_card(const struct catalog_entry *entry, const struct track_summary *summary,
                       struct buffer *out)
{
    const struct pen pen = {0};
    const int x = OUTLINE_WIDTH + 2;
    struct canvas canvas = {0};
    draw_outline(summary, &canvas.grid, PAGE_WIDTH);
    grid_printf(&canvas.grid, x, 1, pen, "%s (--track %s)", entry->title, entry->name);
    const int end = grid_printf(&canvas.grid, x, 2, pen, "%s, %.0f m",
                                track_kind_names[entry->kind], entry->length);
    if (summary->best.value > 0)
        grid_printf(&canvas.grid, end, 2, pen, ", best %s lap %s %s",
                    car_names[summary->plan.rules.models[0]], number_time(summary->best.value).text,
                    medal_name(summary, ""));
    canvas_paragraph(&canvas, (struct rect){x, 3, PAGE_WIDTH - x, OUTLINE_HEIGHT - 3}, pen,
                     entry->about);
    grid_to_text(&canvas.grid, out);
    grid_free(&canvas.grid);
}

enum status command_tracks(const struct request *request)
{
    struct catalog catalog = catalog_scan();
    struct race_setup setup = request->setup;
    setup.plan.rules.mode = MODE_RACE;
    struct track_summary summary = {0};
    struct buffer out = {0};
    for (int i = 0; i < catalog.count; i++) {
        const struct catalog_entry *entry = &catalog.entries[i];
        text_copy(setup.track, sizeof setup.track, entry->path ? entry->path : entry->name);
        track_summary_load(&summary, &setup, &request->profile.storage);
        if (!summary.built)
            output_error(&summary.error);
        else if (request->format == FORMAT_JSON)
            print_json(entry, &summary, &out);
        else
            (isatty(STDOUT_FILENO) ? print_card : print_line)(entry, &summary, &out);
    }
    track_summary_free(&summary);
    catalog_free(&catalog);
    return output_finish(&out);
}

static void print_car_json(enum car_kind kind, struct buffer *out)
{
    const struct car_model *model = &car_models[kind];
    struct json json = json_start(out);
    json_add_string(&json, "name", car_names[kind]);
    json_add_string(&json, "title", model->label);
    json_add_string(&json, "about", model->about);
    json_add_real(&json, "top_speed", model->top);
    json_add_real(&json, "acceleration", model->throttle);
    json_add_real(&json, "braking", model->brake);
    json_add_real(&json, "grip", model->surfaces[SURFACE_ASPHALT].grip);
    json_add_real(&json, "mass", model->mass);
    json_add_real(&json, "boost_time", model->boost.burn_time);
    json_add_int(&json, "format", JSON_FORMAT);
    json_finish(&json);
}

enum status command_cars(const struct request *request)
{
    struct buffer out = {0};
    for (enum car_kind kind = 0; kind < CAR_MODELS; kind++) {
        if (request->format == FORMAT_JSON)
            print_car_json(kind, &out);
        else
            buffer_printf(&out, "%-8s %3.0f km/h  %s\n", car_names[kind],
                          car_models[kind].top * KMH_PER_MPS, car_models[kind].about);
    }
    return output_finish(&out);
}

enum status command_records(const struct request *request)
{
    if (request->profile.visit)
        return request_print_leaderboards(request);
    struct warnings warnings = {0};
    struct record_list stored = records_load(&request->profile.storage, &warnings);
    output_warnings(&warnings);
    struct buffer out = {0};
    if (stored.count == 0 && request->format == FORMAT_TEXT)
        buffer_add_text(&out, "No records yet. Finish a lap to set one.\n");
    for (int i = 0; i < stored.count; i++) {
        const bool text = request->format == FORMAT_TEXT;
        buffer_add_text(&out, text && i > 0 ? "\n" : "");
        (text ? records_print_text : records_print_json)(&stored.tracks[i], &out);
    }
    record_list_free(&stored);
    return output_finish(&out);
}

enum status command_config(const struct request *request)
{
    struct buffer out = {0};
    config_print(&request->config.settings, &out);
    return output_finish(&out);
}
