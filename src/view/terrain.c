#include "driftty/view/terrain.h"

#include "driftty/track/query.h"

#define CORNER_RADIUS_M 110.0

enum { STRIPE_GATES = 2 };

static const enum terrain patch_terrains[SURFACES] = {
    [SURFACE_ASPHALT] = TERRAIN_ROAD,
    [SURFACE_GRASS] = TERRAIN_GRASS,
    [SURFACE_SAND] = TERRAIN_SAND,
    [SURFACE_ICE] = TERRAIN_ICE,
};

bool terrain_is_corner(const struct gate *gate)
{
    return fabs(gate->curvature) > 1 / CORNER_RADIUS_M;
}

enum terrain terrain_kerb(const struct track *track, int gate)
{
    if (!terrain_is_corner(&track->gates[gate]))
        return TERRAIN_ROAD;
    return gate / STRIPE_GATES % 2 ? TERRAIN_KERB_WHITE : TERRAIN_KERB_RED;
}

static enum terrain in_arena(const struct track *track, vec2 point)
{
    const struct polygon boundary = {track->source.boundary, track->source.boundary_count};
    return polygon_contains(boundary, point) ? patch_terrains[track_surface(track, 0, point)]
                                             : TERRAIN_OUTSIDE;
}

static bool on_finish(const struct track *track, const struct track_spot *spot, double breadth)
{
    return real_min(spot->distance, track->length - spot->distance) < breadth / 2;
}

enum terrain terrain_at(const struct track *track, vec2 point, struct terrain_paint paint)
{
    if (track_in_obstacle(track, point))
        return TERRAIN_OBSTACLE;
    if (!box_contains(track->bounds, point))
        return TERRAIN_OUTSIDE;
    if (track->gate_count == 0)
        return in_arena(track, point);
    struct track_spot spot;
    if (!track_locate(track, point, &spot))
        return TERRAIN_OUTSIDE;

    const double inside = spot.half_width - fabs(spot.offset);
    const enum surface surface = track_surface(track, spot.gate, point);
    if (inside < 0 && surface == SURFACE_GRASS)
        return TERRAIN_VERGE;
    if (inside >= 0 && on_finish(track, &spot, paint.finish))
        return TERRAIN_FINISH;
    if (surface == SURFACE_ASPHALT && paint.kerb > 0 && inside < paint.kerb)
        return terrain_kerb(track, spot.gate);
    return patch_terrains[surface];
}
