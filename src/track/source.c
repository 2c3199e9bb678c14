#include "driftty/track/source.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

const char *const track_kind_names[TRACK_KINDS] = {"tiles", "circuit", "arena"};
const char *const surface_names[SURFACES] = {"asphalt", "grass", "sand", "ice"};
const char *const shape_kind_names[SHAPE_KINDS] = {"obstacle", "wall", "surface"};
const char *const landscape_names[LANDSCAPES] = {"any",   "forest", "desert",
                                                 "water", "city",   "mountains"};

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
