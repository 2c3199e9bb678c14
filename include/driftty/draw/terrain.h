/* What the ground looks like at a point of a track, and where the markings on a road lie, so that
 * every view shows the same road. */
#ifndef DRIFTTY_DRAW_TERRAIN_H
#define DRIFTTY_DRAW_TERRAIN_H

#include "driftty/base/color.h"
#include "driftty/draw/viewport.h"
#include "driftty/track/track.h"

enum terrain {
    TERRAIN_OUTSIDE,
    TERRAIN_ROAD,
    TERRAIN_UPHILL, /* road, in the direction of the race */
    TERRAIN_DOWNHILL,
    TERRAIN_DECK, /* the road on a bridge */
    TERRAIN_DECK_SIDE,
    TERRAIN_RUNOFF,
    TERRAIN_GRASS,
    TERRAIN_SAND,
    TERRAIN_ICE,
    TERRAIN_OBSTACLE,
    TERRAIN_KERB_RED,
    TERRAIN_KERB_WHITE,
    TERRAIN_FINISH,
    /* terrain_at never gives these two, which depend on the pixel. */
    TERRAIN_FINISH_DARK, /* every other square of it */
    TERRAIN_CONTOUR,     /* a line of one height outside the road */
    TERRAINS,
};

/* The widths of the road markings, in metres. A picture picks what its cells can show. */
struct marking_widths {
    double kerb, finish;
};

/* A flat colour with a sparse texture, so that it reads without colour and shows speed. */
struct terrain_fill {
    uint8_t color, texture_color;
    char texture;    /* 0 for none */
    int texture_gap; /* one cell in so many */
};

/* As a race shows them. The outside, its contours and the runoff take their colours from the
 * landscape. */
extern const struct terrain_fill terrain_fills[TERRAINS];
extern const enum terrain terrain_of_surface[SURFACES];

/* Fills the whole viewport, but for terrain whose colour is 0. The texture is fixed to the world.
 */
void terrain_draw(const struct viewport *viewport, const struct track *track,
                  struct marking_widths widths, const struct terrain_fill fills[TERRAINS]);
enum terrain terrain_at(const struct track *track, vec2 point, struct marking_widths widths);
/* Road, uphill or downhill, for the strip after that gate. */
enum terrain terrain_of_slope(const struct gate *gate);
/* Whether a bridge's deck lies over that point of that level. */
bool terrain_is_covered(const struct track *track, struct level level, vec2 point);
/* What stands in for ground of that colour on a terminal with few colours. */
struct color_pattern terrain_pattern(uint8_t color);
/* The stripe of kerb after that gate, or road where it is straight. */
enum terrain terrain_kerb(const struct track *track, int gate);
bool terrain_is_corner(const struct gate *gate);

#define MARKINGS_KERB_M 1.4
#define MARKINGS_SLOT_HALF_WIDTH_M 2.0

/* The part of the centre line's nth dash that lies between a gate and the next, counting from 0.
 * False when there are no more. */
bool markings_dash(const struct gate *gate, const struct gate *next, int nth, struct segment *dash);
/* The line in front of that slot of the starting grid. */
struct segment markings_slot_line(const struct track *track, int slot);

#endif
