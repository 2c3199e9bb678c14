#include "driftty/track/tiles.h"

#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/base/trig.h"
#include "track/build.h"

#define TILE_ROAD_FRACTION 0.9

/* Even, so that a gate falls on each tile's middle. */
enum { STRAIGHT_GATES = 8, CORNER_GATES = 12 };

static const char finish_glyphs[] = ">v<^";
static const char *const compass_names[COMPASS_POINTS] = {"east", "south", "west", "north"};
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

bool tile_is_finish(char glyph)
{
    return memchr(finish_glyphs, glyph, COMPASS_POINTS) != NULL;
}

struct tile tile_of(struct source_tile tile)
{
    const char *found = memchr(finish_glyphs, tile.glyph, COMPASS_POINTS);
    const enum compass way = found ? (enum compass)(found - finish_glyphs) : COMPASS_EAST;
    return (struct tile){tile.x, tile.y, way, way};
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

struct track_source tiles_source(const struct tile *tiles, int count, double size)
{
    struct track_source source = {.kind = TRACK_TILES, .tile_size = size};
    for (int i = 0; i < count; i++)
        *LIST_PUSH(source.tiles, source.tile_count) =
            (struct source_tile){tiles[i].x, tiles[i].y, tile_glyph(tiles[i], i == 0), 0};
    return source;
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

struct gate tile_gate(struct tile tile, double size, double fraction)
{
    const vec2 in = compass_vectors[tile.in];
    const vec2 out = compass_vectors[tile.out];
    const vec2 entry = vec_step(tile_centre(tile, size), in, -size / 2);
    struct gate gate = {.centre = vec_step(entry, in, fraction * size), .direction = in};
    if (tile.in != tile.out && fraction > 0) {
        const vec2 turned = trig_direction(fraction * TRIG_PI / 2);
        gate.centre =
            vec_step(vec_step(entry, in, turned.y * size / 2), out, (1 - turned.x) * size / 2);
        gate.direction = vec_step(vec_scale(in, turned.x), out, turned.y);
    }
    gate.half_width = size * TILE_ROAD_FRACTION / 2;
    gate.left = gate.left_edge = vec_step(gate.centre, vec_right(gate.direction), -gate.half_width);
    gate.right = gate.right_edge =
        vec_step(gate.centre, vec_right(gate.direction), gate.half_width);
    return gate;
}

static void add_gates(struct track *track, struct tile tile, int from, int to)
{
    const double size = track->source.tile_size;
    for (int i = from; i < to; i++) {
        if (i == gates_in(tile) / 2)
            *LIST_PUSH(track->waypoints, track->waypoint_count) =
                (struct waypoint){tile_centre(tile, size), tile.in != tile.out, track->gate_count};
        *LIST_PUSH(track->gates, track->gate_count) =
            tile_gate(tile, size, (double)i / gates_in(tile));
    }
}

/* A source's tiles, while the road is followed round them. */
struct picture {
    const struct track_source *source;
    struct track_faults *faults;
    bool driven[SOURCE_TILES];
};

int tiles_find(const struct track_source *source, struct tile square)
{
    for (int i = 0; i < source->tile_count; i++)
        if (source->tiles[i].x == square.x && source->tiles[i].y == square.y)
            return i;
    return -1;
}

static struct formatted_text describe_position(const struct picture *picture,
                                               const struct source_tile *tile)
{
    const struct track_source *source = picture->source;
    const vec2 corner = source_tile_bounds(source).min;
    return text_format("row %d, column %d", tile->y - int_min(source->origin_y, (int)corner.y) + 1,
                       tile->x - int_min(source->origin_x, (int)corner.x) + 1);
}

static vec2 centre_of(const struct picture *picture, const struct source_tile *tile)
{
    return tile_centre(tile_of(*tile), picture->source->tile_size);
}

static bool tile_fault(const struct picture *picture, const struct source_tile *tile,
                       const char *before, const char *after)
{
    return fault_add(picture->faults, tile->line, centre_of(picture, tile), "%s at %s%s", before,
                     describe_position(picture, tile).text, after);
}

static bool all_apart(const struct picture *picture)
{
    for (int i = 0; i < picture->source->tile_count; i++) {
        const struct source_tile *tile = &picture->source->tiles[i];
        if (tiles_find(picture->source, tile_of(*tile)) != i)
            return tile_fault(picture, tile, "there are two tiles", "");
    }
    return true;
}

static const struct source_tile *find_finish(const struct picture *picture)
{
    const struct track_source *source = picture->source;
    const struct source_tile *finish = NULL;
    for (int i = 0; i < source->tile_count; i++) {
        const struct source_tile *tile = &source->tiles[i];
        if (!tile_is_finish(tile->glyph))
            continue;
        if (finish) {
            fault_add(picture->faults, tile->line, centre_of(picture, tile),
                      "there is a second finish at %s; keep either it or the one at %s",
                      describe_position(picture, tile).text,
                      describe_position(picture, finish).text);
            return NULL;
        }
        finish = tile;
    }
    if (!finish)
        fault_add(picture->faults, source->line,
                  source->tile_count ? centre_of(picture, source->tiles) : vec(0, 0),
                  "there is no finish; make one straight a >, <, ^ or v");
    return finish;
}

static bool follow(struct picture *picture, const struct source_tile *finish, struct track *track)
{
    const struct source_tile *tiles = picture->source->tiles;
    struct tile tile = tile_of(*finish);
    for (const struct source_tile *here = finish;;) {
        picture->driven[here - tiles] = true;
        *LIST_PUSH(track->tiles, track->tile_count) = tile;
        tile = tile_after(tile);
        const int next = tiles_find(picture->source, tile);
        if (next < 0)
            return fault_add(picture->faults, here->line, centre_of(picture, here),
                             "the road does not close: it heads %s from %s, and no tile follows",
                             compass_names[tile.in], describe_position(picture, here).text);
        here = &tiles[next];
        if (here == finish && tile.in == track->tiles[0].in)
            return true;
        if (!tile_steer(&tile, here->glyph))
            return fault_add(picture->faults, here->line, centre_of(picture, here),
                             "the road does not close: heading %s, it cannot enter the %c at %s",
                             compass_names[tile.in], here->glyph,
                             describe_position(picture, here).text);
        if (picture->driven[next])
            return tile_fault(picture, here, "the road crosses itself",
                              "; a tile carries the road only once");
    }
}

static bool all_driven(const struct picture *picture)
{
    bool valid = true;
    for (int i = 0; i < picture->source->tile_count; i++)
        if (!picture->driven[i])
            valid = tile_fault(picture, &picture->source->tiles[i], "the tile",
                               " is not on the road; join it or remove it");
    return valid;
}

bool tiles_build(struct track *track, struct track_faults *faults)
{
    const struct track_source *source = &track->source;
    struct picture picture = {.source = source, .faults = faults};
    const struct source_tile *finish = all_apart(&picture) ? find_finish(&picture) : NULL;
    if (!finish || !follow(&picture, finish, track) || !all_driven(&picture) ||
        !source_validate_lap(source, track->tile_count * source->tile_size, faults))
        return false;
    add_gates(track, track->tiles[0], STRAIGHT_GATES / 2, STRAIGHT_GATES);
    for (int i = 1; i < track->tile_count; i++)
        add_gates(track, track->tiles[i], 0, gates_in(track->tiles[i]));
    add_gates(track, track->tiles[0], 0, STRAIGHT_GATES / 2);
    track_measure_gates(track);
    return true;
}

struct tile tile_reversed(struct tile tile)
{
    return (struct tile){tile.x, tile.y, (enum compass)((tile.out + 2) % COMPASS_POINTS),
                         (enum compass)((tile.in + 2) % COMPASS_POINTS)};
}

void reverse_tiles(struct tile *tiles, int count)
{
    tiles[0] = tile_reversed(tiles[0]);
    for (int low = 1, high = count - 1; low <= high; low++, high--) {
        const struct tile tile = tiles[low];
        tiles[low] = tile_reversed(tiles[high]);
        tiles[high] = tile_reversed(tile);
    }
}
