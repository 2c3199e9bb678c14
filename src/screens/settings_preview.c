#include "screens/settings_preview.h"

#include <stdio.h>

#include "driftty/base/number.h"
#include "driftty/draw/minimap.h"

/* The sample race is stopped at the first good slide after the field has spread out. */
enum { SAMPLE_SEED = 42, SAMPLE_FROM_S = 10, SAMPLE_UNTIL_S = 20, SAMPLE_CHAIN_POINTS = 60 };
/* In a smaller box the HUD would hide the road. */
enum { HUD_MIN_WIDTH = 50, HUD_MIN_HEIGHT = 14 };

static uint64_t seed_of(const struct settings *settings)
{
    return settings->game.seed[0] ? number_parse_seed(settings->game.seed) : SAMPLE_SEED;
}

static bool build(struct track *track, const struct settings *settings)
{
    const struct bubble_plan plan = settings_track_plan(settings, seed_of(settings));
    struct track_source source = bubble_source(&plan);
    struct track_faults faults = {0};
    const bool built = track_build(track, &source, &faults);
    source_free(&source);
    return built;
}

void settings_preview_map(struct settings_preview *preview, const struct app *app,
                          const struct canvas *canvas, struct rect area)
{
    const struct settings *settings = &app->config.settings;
    if (!preview->has_track || settings_differ(&preview->shown, settings, SETTING_SHAPES_TRACK)) {
        if (preview->has_track)
            track_free(&preview->track);
        preview->has_track = build(&preview->track, settings);
        preview->shown = *settings;
    }
    if (!preview->has_track)
        return;
    char title[64];
    snprintf(title, sizeof title, "%s: %s m", settings->game.seed[0] ? "Track" : "Sample",
             number_grouped(int_round(preview->track.length)).text);
    const struct grid window = grid_window(&canvas->grid, canvas_box(canvas, area, title));
    minimap_draw_poster(&window, &preview->track, app_view_options(app).style, seed_of(settings));
}

static void run_sample(struct settings_preview *preview)
{
    const struct settings usual = settings_default();
    struct race_setup setup = race_setup_make(&usual, 1);
    setup.plan.rules.seed = SAMPLE_SEED;
    struct track track;
    race_setup_load_track(&setup, &track, NULL);
    race_session_start(&preview->sample, &setup, &track);
    preview->view = view_new(&preview->sample.track, SAMPLE_SEED);
    const struct race *race = preview->sample.race;
    const struct world *world = &race->world;
    while (world_time(world) <
           (world->drifts[0].chain < SAMPLE_CHAIN_POINTS ? SAMPLE_UNTIL_S : SAMPLE_FROM_S)) {
        race_session_step(&preview->sample, NULL);
        view_observe(preview->view, world, &race->events);
    }
}

void settings_preview_race(struct settings_preview *preview, const struct app *app,
                           const struct canvas *canvas, struct rect area)
{
    if (!preview->sample.race)
        run_sample(preview);
    const struct grid window = grid_window(&canvas->grid, canvas_box(canvas, area, "Preview"));
    const struct view_options options = app_view_options(app);
    const struct view_scene scene = {
        .world = &preview->sample.race->world,
        .roster = &preview->sample.race->roster,
        .options = &options,
        .link_detail = app_link_detail(app),
        .hud = window.width >= HUD_MIN_WIDTH && window.height >= HUD_MIN_HEIGHT,
        .fps = app->config.settings.fps,
    };
    view_draw(preview->view, &window, &scene);
}

void settings_preview_free(struct settings_preview *preview)
{
    if (preview->has_track)
        track_free(&preview->track);
    view_free(preview->view);
    race_session_free(&preview->sample);
}
