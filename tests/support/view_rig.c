#include "support/view_rig.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "driftty/store/catalog.h"
#include "driftty/track/layout.h"
#include "driftty/track/track.h"
#include "support/tracks.h"

/* Takes over the track. */
static struct view_rig *start(struct track track, struct rules rules)
{
    struct view_rig *rig = MEMORY_NEW(struct view_rig, 1);
    rules.laps = rules.laps ? rules.laps : 3;
    rules.cars = rules.cars ? rules.cars : 5;
    rules.players = int_max(rules.players, 1);
    rig->track = track;
    rig->race =
        race_new(&rig->track, &(struct race_plan){.rules = rules, .difficulty = DIFFICULTY_NORMAL});
    rig->world = &rig->race->world;
    rig->view = view_new(&rig->track, rules.seed);
    rig->options = (struct view_options)VIEW_DEFAULTS;
    rig->scene = (struct view_scene){rig->world,       &rig->race->roster,         &rig->options,
                                     .follow = {0, 1}, .split = rules.players > 1, .hud = true};
    grid_resize(&rig->grid, 80, 24);
    return rig;
}

struct view_rig *view_rig_new_on(const struct track_source *source, struct rules rules)
{
    struct track track;
    if (!track_build(&track, source, NULL))
        abort();
    return start(track, rules);
}

struct view_rig *view_rig_new(const char *name, struct rules rules)
{
    struct track track;
    if (!name)
        track = tracks_default(rules.seed);
    else if (!catalog_load_shipped(name, &track, NULL))
        abort();
    return start(track, rules);
}

void view_rig_free(struct view_rig *rig)
{
    buffer_free(&rig->text);
    grid_free(&rig->grid);
    view_free(rig->view);
    race_free(rig->race);
    track_free(&rig->track);
    free(rig);
}

void view_rig_run(struct view_rig *rig, double seconds)
{
    for (int i = int_round(seconds * TICKS_PER_SECOND); i > 0; i--) {
        race_step(rig->race, NULL);
        view_observe(rig->view, rig->world, &rig->race->events);
    }
}

void view_rig_send_event(struct view_rig *rig, enum event_kind kind, int car, double value)
{
    struct events events = {0};
    events_add(&events, kind, car, rig->world->bodies[int_max(car, 0)].position, value);
    view_observe(rig->view, rig->world, &events);
}

const char *view_rig_draw(struct view_rig *rig)
{
    view_draw(rig->view, &rig->grid, &rig->scene);
    return view_rig_text(rig);
}

const char *view_rig_text(struct view_rig *rig)
{
    buffer_clear(&rig->text);
    grid_to_text(&rig->grid, &rig->text);
    return buffer_text(&rig->text);
}

struct viewport view_rig_viewport(struct view_rig *rig, double scale, bool blocks)
{
    const struct grid *grid = &rig->grid;
    grid_clear(grid, (struct pen){COLOR_WHITE, COLOR_ROAD, 0});
    return (struct viewport){
        *grid, camera_centred(rig->world->bodies[0].position, scale, grid->width, grid->height),
        .blocks = blocks};
}

bool view_grids_match(const struct grid *a, const struct grid *b)
{
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            const struct cell *first = grid_at(a, x, y);
            const struct cell *second = grid_at(b, x, y);
            if (first->glyph != second->glyph || first->pen.bg != second->pen.bg ||
                (first->glyph != ' ' && first->pen.fg != second->pen.fg))
                return false;
        }
    }
    return true;
}

int view_count_color(const struct grid *grid, struct rect area, uint8_t color)
{
    int count = 0;
    for (int y = int_max(area.y, 0); y < int_min(area.y + area.height, grid->height); y++) {
        for (int x = int_max(area.x, 0); x < int_min(area.x + area.width, grid->width); x++) {
            const struct cell *cell = grid_at(grid, x, y);
            count += cell->pen.bg == color || (cell->glyph != ' ' && cell->pen.fg == color);
        }
    }
    return count;
}

int view_count_glyphs(const struct grid *grid, const char *glyphs)
{
    int count = 0;
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            const uint32_t glyph = grid_at(grid, x, y)->glyph;
            count += glyph > 0 && glyph <= '~' && strchr(glyphs, (int)glyph);
        }
    }
    return count;
}
