#include <inttypes.h>
#include <stdlib.h>

#include "cli/request.h"
#include "driftty/ai/rivals.h"
#include "driftty/draw/minimap.h"
#include "driftty/export/track_export.h"
#include "driftty/store/track_file.h"

enum { SEND_BYTES = 64 * 1024, PICTURE_WIDTH = 78, PICTURE_MAX_HEIGHT = 100 };
#define PICTURE_METRES_PER_COLUMN 4.0

static void print_figures(const struct race_setup *setup, const struct track *track,
                          struct buffer *out)
{
    const vec2 size = vec_sub(track->bounds.max, track->bounds.min);
    buffer_printf(out, "%s: ", race_setup_heading(setup, track).text);
    if (setup->day.text[0] || (setup->round > 0 && !setup->track[0]))
        buffer_printf(out, "seed %" PRIu64 ", ", race_setup_bubble(setup).seed);
    if (race_setup_is_bubble(setup)) {
        const struct bubble_plan plan = race_setup_bubble(setup);
        buffer_printf(out, "%dx%d, detour %s, tile size %s m\n", plan.width, plan.height,
                      number_real(plan.detour).text, number_real(plan.tile_size).text);
    } else {
        buffer_printf(out, "%s, %.0f by %.0f m\n", track_kind_names[track->source.kind], size.x,
                      size.y);
    }
    int corners = 0;
    for (int i = 0; i < track->waypoint_count; i++)
        corners += track->waypoints[i].corner;
    if (track->source.kind == TRACK_ARENA)
        buffer_printf(out, "%d obstacle%s, %d hunter%s\n", track->obstacle_count,
                      track->obstacle_count == 1 ? "" : "s", track->source.hunter_count,
                      track->source.hunter_count == 1 ? "" : "s");
    else
        buffer_printf(out, "%d %s, %d corners, %.0f m a lap\n", track->waypoint_count,
                      track->tile_count ? "tiles" : "nodes", corners, track->length);
}

static void print_text(const struct race_setup *setup, const struct track *track,
                       struct buffer *out)
{
    struct grid grid = {0};
    if (!floor_plan_draw(&grid, track)) {
        const double metres = track->bounds.max.x - track->bounds.min.x;
        const int width = int_clamp(int_round(metres / PICTURE_METRES_PER_COLUMN) + 2,
                                    PICTURE_WIDTH / 3, PICTURE_WIDTH);
        grid_resize(&grid, width, int_min(minimap_height(track, width), PICTURE_MAX_HEIGHT));
        minimap_draw(&grid, track, RASTER_ASCII, COLOR_INDEX_BLACK);
    }
    print_figures(setup, track, out);
    grid_to_text(&grid, out);
    grid_free(&grid);
}

static void print_svg(const struct track *track, struct buffer *out)
{
    vec2 *line = racing_line_find(track, &car_models[CAR_CLASSIC]);
    svg_track(track, line, track->gate_count, out);
    free(line);
}

/* One track, or those of all the rounds of a cup. */
static bool print_rounds(const struct request *request, struct race_setup *setup,
                         struct buffer *out)
{
    const bool built = request->format != FORMAT_JSON || track_json_needs_track(setup);
    bool cup = true;
    for (setup->round = 0; cup && setup->round < CUP_ROUNDS; setup->round++) {
        const bool first =
            setup->round == 0 && setup->plan.rules.seed == request->setup.plan.rules.seed;
        if (!first && request->format == FORMAT_TEXT)
            buffer_add_char(out, '\n');
        struct track track = {0};
        if (built && !request_open_track(request, setup, &track, NULL))
            return false;
        if (request->format == FORMAT_JSON)
            track_json(setup, &track, out);
        else if (request->format == FORMAT_TRACK)
            track_file_write(&track.source, out);
        else if (request->format == FORMAT_SVG)
            print_svg(&track, out);
        else
            print_text(setup, &track, out);
        cup = race_setup_is_cup(setup, &track);
        track_free(&track);
    }
    return true;
}

enum status command_dump(const struct request *request)
{
    struct race_setup setup = request->setup;
    if (!request->given[FLAG_MODE] && modes[setup.plan.rules.mode].is_series)
        setup.plan.rules.mode = MODE_RACE;
    if (request->count > 1 && setup.track[0])
        return output_usage_error("--count does not go with --track in a dump: it counts seeds");
    if ((request->count > 1 || modes[setup.plan.rules.mode].is_series) &&
        request->format > FORMAT_JSON)
        return output_usage_error(
            "--count and a cup go only with --format text or json: a file holds one track");
    struct buffer out = {0};
    bool printed = true;
    for (int i = 0; i < request->count && printed; i++, setup.plan.rules.seed++) {
        printed = print_rounds(request, &setup, &out);
        if (out.size >= SEND_BYTES)
            output_send(&out);
    }
    output_finish(&out);
    return printed ? STATUS_DONE : STATUS_FAILED;
}
