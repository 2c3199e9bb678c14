/* What the ground looks like at a point of a track. */
#ifndef DRIFTTY_VIEW_TERRAIN_H
#define DRIFTTY_VIEW_TERRAIN_H

#include "driftty/track/track.h"

enum terrain {
    TERRAIN_OUTSIDE,
    TERRAIN_ROAD,
    TERRAIN_VERGE,
    TERRAIN_GRASS,
    TERRAIN_SAND,
    TERRAIN_ICE,
    TERRAIN_OBSTACLE,
    TERRAIN_KERB_RED,
    TERRAIN_KERB_WHITE,
    TERRAIN_FINISH,
    TERRAINS,
};

/* How broad the paint on the road is, in metres. A picture picks what its cells can show. */
struct terrain_paint {
    double kerb, finish;
};

enum terrain terrain_at(const struct track *track, vec2 point, struct terrain_paint paint);
/* The stripe of kerb after that gate, or road where it is straight. */
enum terrain terrain_kerb(const struct track *track, int gate);
bool terrain_is_corner(const struct gate *gate);

#endif
