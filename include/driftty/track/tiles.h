/* Roads of square tiles: from their picture in characters to a loop, and from a loop to gates. */
#ifndef DRIFTTY_TRACK_TILES_H
#define DRIFTTY_TRACK_TILES_H

#include "driftty/track/track.h"

#define TILE_GLYPHS "-|/\\><^v"

/* Clockwise, so that adding one turns right. */
enum compass { COMPASS_EAST, COMPASS_SOUTH, COMPASS_WEST, COMPASS_NORTH, COMPASS_POINTS };

/* A tile of a loop. It covers x * size to (x + 1) * size. */
struct tile {
    int x, y;
    enum compass in, out; /* the way of travel on entering and on leaving */
};

/* The tile that the road enters next, as a straight. */
struct tile tile_after(struct tile tile);
struct tile tile_reversed(struct tile tile);
vec2 tile_centre(struct tile tile, double size);
/* The line across its road, that fraction of the way through it. */
struct gate tile_gate(struct tile tile, double size, double fraction);
/* The character that stands for it in a picture. */
char tile_glyph(struct tile tile, bool finish);
bool tile_is_finish(char glyph);
/* Its square, as a straight that runs the way that a finish points, or else east. */
struct tile tile_of(struct source_tile tile);
/* Sets the way out from the way in. False when that character cannot be entered that way. */
bool tile_steer(struct tile *tile, char glyph);

/* The index of the source's first tile on that square, or -1. */
int tiles_find(const struct track_source *source, struct tile square);
/* Turns round a loop that starts at its finish. */
void reverse_tiles(struct tile *tiles, int count);
/* The source of a loop that starts at its finish. It has no title. The caller frees it. */
struct track_source tiles_source(const struct tile *tiles, int count, double size);
/* The length of the lap that they would be built into. */
double tiles_length(const struct tile *tiles, int count, double size);

#endif
