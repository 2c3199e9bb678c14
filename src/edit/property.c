#include "driftty/edit/property.h"

#include <stdlib.h>

/* Steps are decimal, so their sums are rounded to this. */
#define THOUSANDTHS 1000.0

enum { TILES = 1 << TRACK_TILES, CIRCUITS = 1 << TRACK_CIRCUIT, ROADS = TILES | CIRCUITS };

static const char *const no_or_yes[] = {"no", "yes"};

/* clang-format off */
#define FIELD(owner, member) .offset = offsetof(struct owner, member), .type = _Generic( \
    ((struct owner *)0)->member, double: FIELD_REAL, bool: FIELD_FLAG, default: FIELD_WHOLE)
/* clang-format on */
#define NODE(member) .part = PART_NODE, FIELD(source_node, member)
#define MOVER(member) .part = PART_MOVER, FIELD(source_mover, member)
#define LANDMARK(member) .part = PART_LANDMARK, FIELD(source_landmark, member)
#define TRACK(kinds, member) .only = (kinds), FIELD(track_source, member)

const struct property_info properties[PROPERTIES] = {
    [PROPERTY_WIDTH] = {"Width", " m", ROAD_MIN_WIDTH_M, ROAD_MAX_WIDTH_M, 2, NODE(width)},
    [PROPERTY_SPEED] = {"Speed", " km/h", NODE_MIN_SPEED_KMH, NODE_MAX_SPEED_KMH, 5,
                        NODE(speed_kmh), .unset = "auto", .usual = 100},
    [PROPERTY_HEIGHT] = {"Height", " m", -NODE_MAX_HEIGHT_M, NODE_MAX_HEIGHT_M, 2, NODE(height)},
    [PROPERTY_BRIDGE] = {"Bridge", "", 0, 1, 1, NODE(bridge), .names = no_or_yes},
    [PROPERTY_RADIUS] = {"Radius", " m", MOVER_MIN_RADIUS_M, MOVER_MAX_RADIUS_M, 0.5,
                         MOVER(radius)},
    [PROPERTY_PERIOD] = {"Period", " s", MOVER_MIN_PERIOD_S, MOVER_MAX_PERIOD_S, 0.5,
                         MOVER(period)},
    [PROPERTY_LANDMARK] = {"Kind", "", 0, LANDMARKS - 1, 1, LANDMARK(kind),
                           .names = landmark_names},
    [PROPERTY_HEADING] = {"Heading", " degrees", -360, 360, 15, LANDMARK(heading)},
    [PROPERTY_SIZE] = {"Size", "", LANDMARK_MIN_SIZE, LANDMARK_MAX_SIZE, 0.1, LANDMARK(size)},
    [PROPERTY_SURFACE] = {"Type", "", 0, SURFACES - 1, 1, PART_SHAPE, FIELD(source_shape, surface),
                          .names = surface_names},
    [PROPERTY_LANDSCAPE] = {"Landscape", "", 0, LANDSCAPES - 1, 1, TRACK(0, landscape),
                            .names = landscape_names},
    [PROPERTY_LAPS] = {"Laps", "", 1, SOURCE_LAPS, 1, TRACK(ROADS, laps),
                       .unset = "player's choice", .usual = 1},
    [PROPERTY_TILE_SIZE] = {"Tile size", " m", TILE_MIN_SIZE_M, TILE_MAX_SIZE_M, 1,
                            TRACK(TILES, tile_size)},
    [PROPERTY_ROAD_WIDTH] = {"Road width", " m", ROAD_MIN_WIDTH_M, ROAD_MAX_WIDTH_M, 1,
                             .only = CIRCUITS},
    [PROPERTY_RUNOFF] = {"Run-off", " m", 0, ROAD_MAX_RUNOFF_M, 1, TRACK(CIRCUITS, runoff)},
    [PROPERTY_HILLS] = {"Hill pattern", "", 1, SOURCE_HILLS, 1, TRACK(ROADS, hills),
                        .unset = "none", .usual = 1},
    [PROPERTY_KP] = {"kp", "", 0, SOURCE_MAX_GAIN, 1, TRACK(ROADS, gains.kp)},
    [PROPERTY_KI] = {"ki", "", 0, SOURCE_MAX_GAIN, 0.1, TRACK(ROADS, gains.ki)},
    [PROPERTY_KD] = {"kd", "", 0, SOURCE_MAX_GAIN, 0.25, TRACK(ROADS, gains.kd)},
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

/* Every property but the road's width is a field of the source, or of one of its parts. */
static void *field_of(enum property property, struct track_source *source, struct part part)
{
    const enum part_kind kind = properties[property].part;
    void *owner = kind == PART_NODE       ? &source->nodes[part.index]
                  : kind == PART_MOVER    ? &source->movers[part.index]
                  : kind == PART_LANDMARK ? &source->landmarks[part.index]
                  : kind == PART_SHAPE    ? &source->shapes[part.index]
                                          : (void *)source;
    return (char *)owner + properties[property].offset;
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
    if (property == PROPERTY_ROAD_WIDTH)
        return mean_width(source);
    struct track_source borrowed = *source;
    const void *field = field_of(property, &borrowed, part);
    if (properties[property].type == FIELD_REAL)
        return *(const double *)field;
    return properties[property].type == FIELD_FLAG ? *(const bool *)field : *(const int *)field;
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
    void *field = field_of(property, source, part);
    if (property == PROPERTY_ROAD_WIDTH)
        widen(source, value - mean_width(source));
    else if (properties[property].type == FIELD_REAL)
        *(double *)field = value;
    else if (properties[property].type == FIELD_FLAG)
        *(bool *)field = value > 0;
    else
        *(int *)field = int_round(value);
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
