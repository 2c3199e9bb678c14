#include "driftty/track/tiles.h"

#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "driftty/track/gates.h"
#include "driftty/track/trace.h"

/* Even, so that a gate falls on each tile's middle. */
enum { STRAIGHT_GATES = 8, CORNER_GATES = 12 };

static const char finish_glyphs[] = ">v<^";
static const vec2 compass_vectors[COMPASS_POINTS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

struct tile tile_after(struct tile tile)
{
    const vec2 way = compass_vectors[tile.out];
    return (struct tile){tile.x + (int)way.x, tile.y + (int)way.y, tile.out, tile.out};
}

vec2 tile_centre(struct tile tile, double size)
{
    return vec((tile.x + 0.5) * size, (tile.y + 0.5) * size);
}

char tile_glyph(struct tile tile, bool finish)
{
    static const char by_in_and_out[COMPASS_POINTS][COMPASS_POINTS + 1] = {"-\\ /", "\\|/ ",
                                                                           " /-\\", "/ \\|"};
    if (finish)
        return finish_glyphs[tile.in];
    return by_in_and_out[tile.in][tile.out];
}

bool tile_is_finish(char glyph, enum compass *way)
{
    const char *found = memchr(finish_glyphs, glyph, COMPASS_POINTS);
    if (found && way)
        *way = (enum compass)(found - finish_glyphs);
    return found != NULL;
}

bool tile_steer(struct tile *tile, char glyph)
{
    for (int out = 0; out < COMPASS_POINTS && glyph != ' '; out++) {
        tile->out = (enum compass)out;
        if (tile_glyph(*tile, false) == glyph)
            return true;
    }
    return false;
}

static int gates_in(struct tile tile)
{
    return tile.in == tile.out ? STRAIGHT_GATES : CORNER_GATES;
}

double tiles_length(const struct tile *tiles, int count, double size)
{
    const double chord = trig_direction(TRIG_PI / 4 / CORNER_GATES).y;
    double length = 0;
    for (int i = 0; i < count; i++)
        length += tiles[i].in == tiles[i].out ? size : size * chord * CORNER_GATES;
    return length;
}

static struct gate gate_across(struct tile tile, double size, int index)
{
    const double share = (double)index / gates_in(tile);
    const vec2 in = compass_vectors[tile.in];
    const vec2 out = compass_vectors[tile.out];
    const vec2 entry = vec_step(tile_centre(tile, size), in, -size / 2);
    struct gate gate = {.centre = vec_step(entry, in, share * size), .direction = in};
    if (tile.in != tile.out && index > 0) {
        const vec2 turned = trig_direction(share * TRIG_PI / 2);
        gate.centre =
            vec_step(vec_step(entry, in, turned.y * size / 2), out, (1 - turned.x) * size / 2);
        gate.direction = vec_step(vec_scale(in, turned.x), out, turned.y);
    }
    gate.half_width = size * TILE_ROAD_SHARE / 2;
    gate.left = vec_step(gate.centre, vec_right(gate.direction), -gate.half_width);
    gate.right = vec_step(gate.centre, vec_right(gate.direction), gate.half_width);
    gate.left_edge = gate.left;
    gate.right_edge = gate.right;
    return gate;
}

static void lay_gates(struct track *track, struct tile tile, int from, int to)
{
    const double size = track->source.tile_size;
    for (int i = from; i < to; i++) {
        if (i == gates_in(tile) / 2)
            *LIST_PUSH(track->waypoints, track->waypoint_count) =
                (struct waypoint){tile_centre(tile, size), tile.in != tile.out, track->gate_count};
        *LIST_PUSH(track->gates, track->gate_count) = gate_across(tile, size, i);
    }
}

bool tiles_lay(struct track *track, struct track_faults *faults)
{
    if (!trace_tiles(track, faults))
        return false;
    lay_gates(track, track->tiles[0], STRAIGHT_GATES / 2, STRAIGHT_GATES);
    for (int i = 1; i < track->tile_count; i++)
        lay_gates(track, track->tiles[i], 0, gates_in(track->tiles[i]));
    lay_gates(track, track->tiles[0], 0, STRAIGHT_GATES / 2);
    gates_measure(track);
    return true;
}
