#include "driftty/track/source.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/base/trig.h"
#include "driftty/track/tiles.h"

const char *const track_kind_names[TRACK_KINDS] = {"tiles", "circuit", "arena"};
const char *const surface_names[SURFACES] = {"asphalt", "grass", "sand", "ice"};
const char *const shape_kind_names[SHAPE_KINDS] = {"obstacle", "wall", "surface"};
const char *const landscape_names[LANDSCAPES] = {"any",   "forest", "desert",
                                                 "water", "city",   "mountains"};
const char *const landmark_names[LANDMARKS] = {
    "aircraft", "arch",       "balloon",    "barn",        "castle",  "church", "crane",
    "factory",  "iceberg",    "lighthouse", "observatory", "pyramid", "rocket", "serpent",
    "ship",     "skyscraper", "tower",      "train",       "volcano", "wheel",  "windmill"};

struct track_source source_clone(const struct track_source *source)
{
    struct track_source copy = *source;
    copy.tiles = LIST_CLONE(source->tiles, source->tile_count);
    copy.nodes = LIST_CLONE(source->nodes, source->node_count);
    copy.boundary = LIST_CLONE(source->boundary, source->boundary_count);
    copy.hunters = LIST_CLONE(source->hunters, source->hunter_count);
    copy.shapes = LIST_CLONE(source->shapes, source->shape_count);
    copy.movers = LIST_CLONE(source->movers, source->mover_count);
    copy.boxes = LIST_CLONE(source->boxes, source->box_count);
    copy.landmarks = LIST_CLONE(source->landmarks, source->landmark_count);
    copy.anchors = LIST_CLONE(source->anchors, source->anchor_count);
    for (int i = 0; i < copy.shape_count; i++)
        copy.shapes[i].points = LIST_CLONE(source->shapes[i].points, source->shapes[i].point_count);
    return copy;
}

void source_free(struct track_source *source)
{
    for (int i = 0; i < source->shape_count; i++)
        free(source->shapes[i].points);
    free(source->tiles);
    free(source->nodes);
    free(source->boundary);
    free(source->hunters);
    free(source->shapes);
    free(source->movers);
    free(source->boxes);
    free(source->landmarks);
    free(source->anchors);
    *source = (struct track_source){0};
}

int source_point_count(const struct track_source *source)
{
    int points = source->boundary_count;
    for (int i = 0; i < source->shape_count; i++)
        points += source->shapes[i].point_count;
    return points;
}

struct box source_tile_bounds(const struct track_source *source)
{
    struct box bounds = {0};
    for (int i = 0; i < source->tile_count; i++) {
        const vec2 at = vec(source->tiles[i].x, source->tiles[i].y);
        bounds = i == 0 ? box_around(at, 0) : box_include(bounds, at);
    }
    return bounds;
}

bool source_has_node_heights(const struct track_source *source)
{
    for (int i = 0; source->kind == TRACK_CIRCUIT && i < source->node_count; i++)
        if (source->nodes[i].height != 0 || source->nodes[i].bridge)
            return true;
    return false;
}

bool source_has_heights(const struct track_source *source)
{
    return (source->kind != TRACK_ARENA && source->hills != 0) || source_has_node_heights(source);
}

/* A long title is cut to make space, since replays hold it as a track file would. */
static void extend_title(char title[SOURCE_NAME_SIZE], const char *suffix)
{
    const size_t added = strlen(suffix);
    char cut[SOURCE_NAME_SIZE];
    text_clean(cut, sizeof cut - added, title[0] ? title : "Untitled",
               SOURCE_TITLE_WIDTH - (int)added);
    memcpy(cut + strlen(cut), suffix, added + 1);
    text_copy(title, SOURCE_NAME_SIZE, cut);
}

void source_add_hills(struct track_source *source, uint64_t seed)
{
    if (source->kind == TRACK_ARENA || source_has_heights(source))
        return;
    source->hills = 1 + (int)(seed % SOURCE_HILLS);
    extend_title(source->title, HILLS_TITLE_SUFFIX);
}

void source_reorder(struct track_source *source, int first, int way)
{
    const int count = source->node_count;
    struct source_node *old = LIST_CLONE(source->nodes, count);
    for (int i = 0; i < count; i++) {
        source->nodes[i] = old[int_wrap(first + i * way, count)];
        /* Backwards, a deck starts at the node where it ended. */
        source->nodes[i].bridge = old[int_wrap(first + i * way - (way < 0), count)].bridge;
    }
    free(old);
    for (int i = 0; i < source->anchor_count; i++)
        if (source->anchors[i].kind == PART_NODE)
            source->anchors[i].index = int_wrap((source->anchors[i].index - first) * way, count);
    for (int i = 0; way < 0 && i < source->tile_count; i++)
        if (tile_is_finish(source->tiles[i].glyph))
            source->tiles[i].glyph = tile_glyph(tile_reversed(tile_of(source->tiles[i])), true);
}

void reverse_source(struct track_source *source)
{
    if (source->kind == TRACK_ARENA)
        return;
    source_reorder(source, 0, -1);
    const int suffix_at = (int)strlen(source->title) - (int)strlen(REVERSE_TITLE_SUFFIX);
    if (suffix_at > 0 && strcmp(source->title + suffix_at, REVERSE_TITLE_SUFFIX) == 0)
        source->title[suffix_at] = '\0';
    else
        extend_title(source->title, REVERSE_TITLE_SUFFIX);
}

vec2 mover_position(const struct source_mover *mover, double seconds)
{
    const double swing = trig_cos(TRIG_TURN * seconds / mover->period);
    return vec_lerp(mover->from, mover->to, (1 - swing) / 2);
}

vec2 mover_core_centre(const struct source_mover *mover)
{
    return vec_lerp(mover->from, mover->to, 0.5);
}

double mover_core_radius(const struct source_mover *mover)
{
    return mover->radius - vec_distance(mover->from, mover->to) / 2;
}

bool fault_add(struct track_faults *faults, int line, vec2 at, const char *format, ...)
{
    if (!faults || faults->count == FAULTS_KEPT)
        return false;
    struct track_fault *fault = &faults->list[faults->count++];
    fault->line = line;
    fault->at = at;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    return false;
}

/* Where the thing being checked is, and whether everything has been valid so far. */
struct validation {
    struct track_faults *faults;
    int line;
    vec2 at;
    bool valid;
};

/* Written so that it is false for a NaN. */
static bool between(double value, double low, double high)
{
    return value >= low && value <= high;
}

static void need_range(struct validation *check, const char *what, double value, double low,
                       double high, const char *unit)
{
    if (!between(value, low, high))
        check->valid =
            fault_add(check->faults, check->line, check->at,
                      "%s is %g%s; it must be from %g to %g%s", what, value, unit, low, high, unit);
}

static void need_at_most(struct validation *check, const char *what, int count, int limit)
{
    if (count > limit)
        check->valid = fault_add(check->faults, check->line, check->at,
                                 "there are %d %s; the limit is %d", count, what, limit);
}

/* Checks that a point is in range. Later faults are reported at it, or at 0, 0 if it is not. */
static void check_point(struct validation *check, int line, vec2 at)
{
    const double limit = SOURCE_EXTENT_M;
    check->line = line;
    check->at = between(at.x, -limit, limit) && between(at.y, -limit, limit) ? at : vec(0, 0);
    need_range(check, "x", at.x, -limit, limit, " m");
    need_range(check, "y", at.y, -limit, limit, " m");
}

static void check_tiles(struct validation *check, const struct track_source *source)
{
    const double limit = SOURCE_TILE_EXTENT;
    need_range(check, "the tile size", source->tile_size, TILE_MIN_SIZE_M, TILE_MAX_SIZE_M, " m");
    for (int i = 0; i < source->tile_count; i++) {
        check->line = source->tiles[i].line;
        need_range(check, "a tile's x", source->tiles[i].x, -limit, limit, "");
        need_range(check, "a tile's y", source->tiles[i].y, -limit, limit, "");
    }
}

static void check_road(struct validation *check, const struct track_source *source)
{
    need_range(check, "the run-off", source->runoff, 0, ROAD_MAX_RUNOFF_M, " m");
    for (int i = 0; i < source->node_count; i++) {
        const struct source_node *node = &source->nodes[i];
        check_point(check, node->line, node->at);
        need_range(check,
                   node->width < ROAD_MIN_WIDTH_M ? "the road is too narrow: its width"
                                                  : "the road is too wide: its width",
                   node->width, ROAD_MIN_WIDTH_M, ROAD_MAX_WIDTH_M, " m");
        need_range(check, "the node's height", node->height, -NODE_MAX_HEIGHT_M, NODE_MAX_HEIGHT_M,
                   " m");
        if (node->speed_kmh != 0)
            need_range(check, "the node's speed", node->speed_kmh, NODE_MIN_SPEED_KMH,
                       NODE_MAX_SPEED_KMH, " km/h");
    }
}

static void check_arena(struct validation *check, const struct track_source *source)
{
    for (int i = 0; i < source->boundary_count; i++)
        check_point(check, source->line, source->boundary[i]);
    check_point(check, source->player.line, source->player.at);
    for (int i = 0; i < source->hunter_count; i++)
        check_point(check, source->hunters[i].line, source->hunters[i].at);
}

static void check_shape(struct validation *check, const struct source_shape *shape)
{
    const int fewest = shape_fewest_points(shape->kind);
    for (int i = 0; i < shape->point_count; i++)
        check_point(check, shape->line, shape->points[i]);
    if (shape->point_count < fewest)
        check->valid = fault_add(check->faults, shape->line, check->at,
                                 "this %s needs at least %d points, and has %d",
                                 shape_kind_names[shape->kind], fewest, shape->point_count);
}

static void check_mover(struct validation *check, const struct source_mover *mover)
{
    check_point(check, mover->line, mover->to);
    check_point(check, mover->line, mover->from);
    need_range(check, "the mover's radius", mover->radius, MOVER_MIN_RADIUS_M, MOVER_MAX_RADIUS_M,
               " m");
    need_range(check, "the mover's period", mover->period, MOVER_MIN_PERIOD_S, MOVER_MAX_PERIOD_S,
               " s");
    const double shortest = TRIG_PI * vec_distance(mover->from, mover->to) / MOVER_MAX_MPS;
    if (check->valid && mover->period < shortest)
        check->valid =
            fault_add(check->faults, mover->line, check->at,
                      "the mover would go faster than %g m/s; give it a period of %.0f s "
                      "or more, or a shorter way",
                      MOVER_MAX_MPS, floor(shortest) + 1);
}

bool source_validate(const struct track_source *source, struct track_faults *faults)
{
    static void (*const check_kind[TRACK_KINDS])(struct validation *,
                                                 const struct track_source *) = {
        [TRACK_TILES] = check_tiles, [TRACK_CIRCUIT] = check_road, [TRACK_ARENA] = check_arena};
    struct validation check = {.faults = faults, .line = source->line, .valid = true};
    need_at_most(&check, "tiles", source->tile_count, SOURCE_TILES);
    need_at_most(&check, "nodes", source->node_count, SOURCE_NODES);
    need_at_most(&check, "points", source_point_count(source), SOURCE_POINTS);
    need_at_most(&check, "obstacles, walls and surfaces", source->shape_count, SOURCE_SHAPES);
    need_at_most(&check, "movers", source->mover_count, SOURCE_MOVERS);
    need_at_most(&check, "boxes", source->box_count, SOURCE_BOXES);
    need_at_most(&check, "hunters", source->hunter_count, SOURCE_HUNTERS);
    if (!check.valid)
        return false;
    need_range(&check, "the number of laps", source->laps, 0, SOURCE_LAPS, "");
    need_range(&check, "the number of the hills", source->hills, 0, SOURCE_HILLS, "");
    if (source->has_gains) {
        need_range(&check, "kp", source->gains.kp, 0, SOURCE_MAX_GAIN, "");
        need_range(&check, "ki", source->gains.ki, 0, SOURCE_MAX_GAIN, "");
        need_range(&check, "kd", source->gains.kd, 0, SOURCE_MAX_GAIN, "");
    }
    check_kind[source->kind](&check, source);
    for (int i = 0; i < source->shape_count; i++)
        check_shape(&check, &source->shapes[i]);
    for (int i = 0; i < source->mover_count; i++)
        check_mover(&check, &source->movers[i]);
    for (int i = 0; i < source->box_count; i++)
        check_point(&check, source->boxes[i].line, source->boxes[i].at);
    return check.valid;
}

bool source_validate_lap(const struct track_source *source, double length,
                         struct track_faults *faults)
{
    if (length <= SOURCE_LAP_M)
        return true;
    return fault_add(faults, source->line, vec(0, 0), "the lap is %.1f km long; the limit is %g km",
                     length / 1000, SOURCE_LAP_M / 1000);
}
