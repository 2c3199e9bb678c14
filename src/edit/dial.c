#include "driftty/edit/dial.h"

#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/scalar.h"
#include "driftty/track/tiles.h"

/* Steps are decimal, so their sums are rounded to this. */
#define THOUSANDTHS 1000.0

enum {
    TILES = 1 << TRACK_TILES,
    CIRCUITS = 1 << TRACK_CIRCUIT,
    ROADS = TILES | CIRCUITS,
    ALL = ROADS | 1 << TRACK_ARENA,
};

const struct dial_info dials[DIALS] = {
    [DIAL_WIDTH] = {"Width", " m", ROAD_MIN_WIDTH_M, ROAD_MAX_WIDTH_M, 2, PART_NODE, .tracks = ALL},
    [DIAL_SPEED] = {"Speed", " km/h", NODE_MIN_SPEED_KMH, NODE_MAX_SPEED_KMH, 5, PART_NODE, ALL,
                    "auto", 100},
    [DIAL_RADIUS] = {"Radius", " m", MOVER_MIN_RADIUS_M, MOVER_MAX_RADIUS_M, 0.5, PART_MOVER,
                     .tracks = ALL},
    [DIAL_PERIOD] = {"Period", " s", MOVER_MIN_PERIOD_S, MOVER_MAX_PERIOD_S, 0.5, PART_MOVER,
                     .tracks = ALL},
    [DIAL_SURFACE] = {"Type", "", 0, SURFACES - 1, 1, PART_SHAPE, .tracks = ALL},
    [DIAL_LAPS] = {"Laps", "", 1, SOURCE_LAPS, 1, PART_NONE, ROADS, "player's choice", 1},
    [DIAL_TILE_SIZE] = {"Tile size", " m", TILE_MIN_SIZE_M, TILE_MAX_SIZE_M, 1, .tracks = TILES},
    [DIAL_ROAD_WIDTH] = {"Road width", " m", ROAD_MIN_WIDTH_M, ROAD_MAX_WIDTH_M, 1,
                         .tracks = CIRCUITS},
    [DIAL_RUNOFF] = {"Run-off", " m", 0, ROAD_MAX_RUNOFF_M, 1, .tracks = CIRCUITS},
    [DIAL_KP] = {"kp", "", 0, SOURCE_MAX_GAIN, 1, .tracks = ROADS},
    [DIAL_KI] = {"ki", "", 0, SOURCE_MAX_GAIN, 0.1, .tracks = ROADS},
    [DIAL_KD] = {"kd", "", 0, SOURCE_MAX_GAIN, 0.25, .tracks = ROADS},
};

bool dial_applies(enum dial dial, const struct track_source *source, struct part part)
{
    const struct dial_info *info = &dials[dial];
    if (!(info->tracks & 1U << source->kind) || (info->part && info->part != part.kind))
        return false;
    if (dial == DIAL_SURFACE)
        return source->shapes[part.index].kind == SHAPE_SURFACE;
    return dial != DIAL_ROAD_WIDTH || source->node_count > 0;
}

/* Of the dials that are simply a number in the source. */
static double *field_of(enum dial dial, struct track_source *source, struct part part)
{
    double *const of_track[DIALS] = {
        [DIAL_TILE_SIZE] = &source->tile_size, [DIAL_RUNOFF] = &source->runoff,
        [DIAL_KP] = &source->gains.kp,         [DIAL_KI] = &source->gains.ki,
        [DIAL_KD] = &source->gains.kd,
    };
    if (dials[dial].part == PART_NODE) {
        struct source_node *node = &source->nodes[part.index];
        return dial == DIAL_WIDTH ? &node->width : &node->speed_kmh;
    }
    if (dials[dial].part == PART_MOVER) {
        struct source_mover *mover = &source->movers[part.index];
        return dial == DIAL_RADIUS ? &mover->radius : &mover->period;
    }
    return of_track[dial];
}

static double held(enum dial dial, double value)
{
    const struct dial_info *info = &dials[dial];
    if (info->unset && value < info->min)
        return 0;
    return floor(real_clamp(value, info->min, info->max) * THOUSANDTHS + 0.5) / THOUSANDTHS;
}

static double mean_width(const struct track_source *source)
{
    double sum = 0;
    for (int i = 0; i < source->node_count; i++)
        sum += held(DIAL_WIDTH, source->nodes[i].width);
    return floor(sum / source->node_count + 0.5);
}

double dial_get(enum dial dial, const struct track_source *source, struct part part)
{
    if (dial == DIAL_SURFACE)
        return source->shapes[part.index].surface;
    if (dial == DIAL_LAPS)
        return source->laps;
    if (dial == DIAL_ROAD_WIDTH)
        return mean_width(source);
    struct track_source borrowed = *source;
    return *field_of(dial, &borrowed, part);
}

static void spread(struct track_source *source, double factor)
{
    const struct handles handles = part_handles(source);
    for (int i = 0; i < handles.count; i++)
        part_move(source, handles.list[i].part, vec_scale(handles.list[i].at, factor - 1));
    free(handles.list);
}

static void widen(struct track_source *source, double by)
{
    for (int i = 0; i < source->node_count; i++)
        source->nodes[i].width = held(DIAL_WIDTH, source->nodes[i].width + by);
}

void dial_set(enum dial dial, struct track_source *source, struct part part, double value)
{
    value = held(dial, value);
    if (dial == DIAL_TILE_SIZE)
        spread(source, value / source->tile_size);
    if (dial == DIAL_SURFACE)
        source->shapes[part.index].surface = (enum surface)int_round(value);
    else if (dial == DIAL_LAPS)
        source->laps = int_round(value);
    else if (dial == DIAL_ROAD_WIDTH)
        widen(source, value - mean_width(source));
    else
        *field_of(dial, source, part) = value;
}

void dial_turn(enum dial dial, struct track_source *source, struct part part, int direction)
{
    const double now = dial_get(dial, source, part);
    double next = now + direction * dials[dial].step;
    if (dial == DIAL_SURFACE)
        next = int_wrap(int_round(next), SURFACES);
    else if (dials[dial].unset && now == 0 && direction > 0)
        next = dials[dial].usual;
    dial_set(dial, source, part, next);
}

struct dial_text dial_text(enum dial dial, const struct track_source *source, struct part part)
{
    const double value = dial_get(dial, source, part);
    const char *word = value == 0 ? dials[dial].unset : NULL;
    if (dial == DIAL_SURFACE)
        word = surface_names[int_round(value)];
    struct dial_text text;
    if (word)
        snprintf(text.text, sizeof text.text, "%s", word);
    else
        snprintf(text.text, sizeof text.text, "%g%s", value, dials[dial].unit);
    return text;
}
