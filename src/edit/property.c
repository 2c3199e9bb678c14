#include "driftty/edit/property.h"

#include <stdlib.h>

/* Steps are decimal, so their sums are rounded to this. */
#define THOUSANDTHS 1000.0

enum { TILES = 1 << TRACK_TILES, CIRCUITS = 1 << TRACK_CIRCUIT, ROADS = TILES | CIRCUITS };

static const char *const no_or_yes[] = {"no", "yes"};

const struct property_info properties[PROPERTIES] = {
    [PROPERTY_WIDTH] = {"Width", " m", ROAD_MIN_WIDTH_M, ROAD_MAX_WIDTH_M, 2, .part = PART_NODE},
    [PROPERTY_SPEED] = {"Speed", " km/h", NODE_MIN_SPEED_KMH, NODE_MAX_SPEED_KMH, 5, PART_NODE,
                        .unset = "auto", .usual = 100},
    [PROPERTY_HEIGHT] = {"Height", " m", -NODE_MAX_HEIGHT_M, NODE_MAX_HEIGHT_M, 2,
                         .part = PART_NODE},
    [PROPERTY_BRIDGE] = {"Bridge", "", 0, 1, 1, PART_NODE, .names = no_or_yes},
    [PROPERTY_RADIUS] = {"Radius", " m", MOVER_MIN_RADIUS_M, MOVER_MAX_RADIUS_M, 0.5,
                         .part = PART_MOVER},
    [PROPERTY_PERIOD] = {"Period", " s", MOVER_MIN_PERIOD_S, MOVER_MAX_PERIOD_S, 0.5,
                         .part = PART_MOVER},
    [PROPERTY_LANDMARK] = {"Kind", "", 0, LANDMARKS - 1, 1, PART_LANDMARK, .names = landmark_names},
    [PROPERTY_HEADING] = {"Heading", " degrees", -360, 360, 15, .part = PART_LANDMARK},
    [PROPERTY_SIZE] = {"Size", "", LANDMARK_MIN_SIZE, LANDMARK_MAX_SIZE, 0.1,
                       .part = PART_LANDMARK},
    [PROPERTY_SURFACE] = {"Type", "", 0, SURFACES - 1, 1, PART_SHAPE, .names = surface_names},
    [PROPERTY_LANDSCAPE] = {"Landscape", "", 0, LANDSCAPES - 1, 1, .names = landscape_names},
    [PROPERTY_LAPS] = {"Laps", "", 1, SOURCE_LAPS, 1, PART_NONE, ROADS, .unset = "player's choice",
                       .usual = 1},
    [PROPERTY_TILE_SIZE] = {"Tile size", " m", TILE_MIN_SIZE_M, TILE_MAX_SIZE_M, 1, .only = TILES},
    [PROPERTY_ROAD_WIDTH] = {"Road width", " m", ROAD_MIN_WIDTH_M, ROAD_MAX_WIDTH_M, 1,
                             .only = CIRCUITS},
    [PROPERTY_RUNOFF] = {"Run-off", " m", 0, ROAD_MAX_RUNOFF_M, 1, .only = CIRCUITS},
    [PROPERTY_HILLS] = {"Hill pattern", "", 1, SOURCE_HILLS, 1, PART_NONE, ROADS, .unset = "none",
                        .usual = 1},
    [PROPERTY_KP] = {"kp", "", 0, SOURCE_MAX_GAIN, 1, .only = ROADS},
    [PROPERTY_KI] = {"ki", "", 0, SOURCE_MAX_GAIN, 0.1, .only = ROADS},
    [PROPERTY_KD] = {"kd", "", 0, SOURCE_MAX_GAIN, 0.25, .only = ROADS},
};

bool property_applies(enum property property, const struct track_source *source, struct part part)
{
    const struct property_info *info = &properties[property];
    if ((info->only && !(info->only & 1U << source->kind)) ||
        (info->part && info->part != part.kind))
        return false;
    if (property == PROPERTY_SURFACE)
        return source->shapes[part.index].kind == SHAPE_SURFACE;
    return property != PROPERTY_ROAD_WIDTH || source->node_count > 0;
}

/* Of the properties that are simply a number in the source. */
static double *field_of(enum property property, struct track_source *source, struct part part)
{
    double *const of_track[PROPERTIES] = {
        [PROPERTY_TILE_SIZE] = &source->tile_size, [PROPERTY_RUNOFF] = &source->runoff,
        [PROPERTY_KP] = &source->gains.kp,         [PROPERTY_KI] = &source->gains.ki,
        [PROPERTY_KD] = &source->gains.kd,
    };
    if (properties[property].part == PART_NODE) {
        struct source_node *node = &source->nodes[part.index];
        return property == PROPERTY_WIDTH    ? &node->width
               : property == PROPERTY_HEIGHT ? &node->height
                                             : &node->speed_kmh;
    }
    if (properties[property].part == PART_MOVER) {
        struct source_mover *mover = &source->movers[part.index];
        return property == PROPERTY_RADIUS ? &mover->radius : &mover->period;
    }
    if (properties[property].part == PART_LANDMARK) {
        struct source_landmark *landmark = &source->landmarks[part.index];
        return property == PROPERTY_HEADING ? &landmark->heading : &landmark->size;
    }
    return of_track[property];
}

static double clamped(enum property property, double value)
{
    const struct property_info *info = &properties[property];
    if (info->unset && value < info->min)
        return 0;
    return floor(real_clamp(value, info->min, info->max) * THOUSANDTHS + 0.5) / THOUSANDTHS;
}

static double mean_width(const struct track_source *source)
{
    double sum = 0;
    for (int i = 0; i < source->node_count; i++)
        sum += clamped(PROPERTY_WIDTH, source->nodes[i].width);
    return floor(sum / source->node_count + 0.5);
}

double property_get(enum property property, const struct track_source *source, struct part part)
{
    if (property == PROPERTY_SURFACE)
        return source->shapes[part.index].surface;
    if (property == PROPERTY_LANDMARK)
        return source->landmarks[part.index].kind;
    if (property == PROPERTY_LANDSCAPE)
        return source->landscape;
    if (property == PROPERTY_BRIDGE)
        return source->nodes[part.index].bridge;
    if (property == PROPERTY_HILLS)
        return source->hills;
    if (property == PROPERTY_LAPS)
        return source->laps;
    if (property == PROPERTY_ROAD_WIDTH)
        return mean_width(source);
    struct track_source borrowed = *source;
    return *field_of(property, &borrowed, part);
}

static void scale_parts(struct track_source *source, double factor)
{
    const struct handles handles = part_handles(source);
    for (int i = 0; i < handles.count; i++)
        part_move(source, handles.list[i].part, vec_scale(handles.list[i].at, factor - 1));
    free(handles.list);
}

static void widen(struct track_source *source, double by)
{
    for (int i = 0; i < source->node_count; i++)
        source->nodes[i].width = clamped(PROPERTY_WIDTH, source->nodes[i].width + by);
}

void property_set(enum property property, struct track_source *source, struct part part,
                  double value)
{
    value = clamped(property, value);
    if (property == PROPERTY_TILE_SIZE)
        scale_parts(source, value / source->tile_size);
    if (property == PROPERTY_SURFACE)
        source->shapes[part.index].surface = (enum surface)int_round(value);
    else if (property == PROPERTY_LANDMARK)
        source->landmarks[part.index].kind = (enum landmark)int_round(value);
    else if (property == PROPERTY_LANDSCAPE)
        source->landscape = (enum landscape)int_round(value);
    else if (property == PROPERTY_BRIDGE)
        source->nodes[part.index].bridge = value > 0;
    else if (property == PROPERTY_HILLS)
        source->hills = int_round(value);
    else if (property == PROPERTY_LAPS)
        source->laps = int_round(value);
    else if (property == PROPERTY_ROAD_WIDTH)
        widen(source, value - mean_width(source));
    else
        *field_of(property, source, part) = value;
}

void property_step(enum property property, struct track_source *source, struct part part,
                   int direction)
{
    const double now = property_get(property, source, part);
    double next = now + direction * properties[property].step;
    if (properties[property].names)
        next = int_wrap(int_round(next), int_round(properties[property].max) + 1);
    else if (properties[property].unset && now == 0 && direction > 0)
        next = properties[property].usual;
    if (property == PROPERTY_HEIGHT)
        edit_raise_road(source, part.index, next - now);
    else
        property_set(property, source, part, next);
}

struct formatted_text property_text(enum property property, const struct track_source *source,
                                    struct part part)
{
    const struct property_info *info = &properties[property];
    const double value = property_get(property, source, part);
    if (info->names)
        return text_format("%s", info->names[int_round(value)]);
    return info->unset && value == 0 ? text_format("%s", info->unset)
                                     : text_format("%g%s", value, info->unit);
}
