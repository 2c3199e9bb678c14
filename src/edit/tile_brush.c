#include "driftty/edit/tile_brush.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

/* The road as far as it can be followed from a tile. */
struct run {
    struct tile *tiles;
    int count;
    bool closed;
};

/* Straight on comes first, so that it wins a tie. */
static const int turns[] = {0, 1, -1};

static enum compass turned(enum compass way, int quarters)
{
    return (enum compass)int_wrap((int)way + quarters, COMPASS_POINTS);
}

static enum compass opposite(enum compass way)
{
    return turned(way, 2);
}

static struct tile leaving(struct tile tile, enum compass way)
{
    return (struct tile){tile.x, tile.y, way, way};
}

static bool same_square(struct tile a, struct tile b)
{
    return a.x == b.x && a.y == b.y;
}

/* A finish counts as the straight that it is. */
static char plain(struct source_tile tile)
{
    return (char)(tile_is_finish(tile.glyph) ? tile_glyph(tile_of(tile), false) : tile.glyph);
}

static bool is_straight(struct source_tile tile)
{
    return plain(tile) == '-' || plain(tile) == '|';
}

static void put_tile(struct track_source *source, struct tile tile)
{
    const int index = tiles_find(source, tile);
    const char glyph = tile_glyph(tile, false);
    if (index < 0)
        *LIST_PUSH(source->tiles, source->tile_count) =
            (struct source_tile){tile.x, tile.y, glyph, 0};
    else if (plain(source->tiles[index]) != glyph)
        source->tiles[index].glyph = glyph;
}

/* `other` stands in for whatever lies on its square. The caller frees the tiles. */
static struct run follow(const struct track_source *source, struct tile start, struct tile other)
{
    struct run run = {0};
    bool *driven = MEMORY_NEW(bool, source->tile_count + 1);
    for (struct tile tile = start;;) {
        *LIST_PUSH(run.tiles, run.count) = tile;
        tile = tile_after(tile);
        if (same_square(tile, start)) {
            run.closed = tile.in == start.in;
            break;
        }
        const int index = tiles_find(source, tile);
        if (index < 0 || driven[index])
            break;
        driven[index] = true;
        const char glyph = (char)(same_square(tile, other) ? tile_glyph(other, false)
                                                           : plain(source->tiles[index]));
        if (!tile_steer(&tile, glyph))
            break;
    }
    free(driven);
    return run;
}

/* The length of the road from `start`, as a score: any loop beats any open road. */
static int road_score(const struct track_source *source, struct tile start, struct tile other)
{
    const struct run run = follow(source, start, other);
    free(run.tiles);
    return run.count + (run.closed ? SOURCE_TILES : 0);
}

/* The first tile of a stroke turns so as to carry on from the longest road behind it. */
static enum compass way_in(const struct track_source *source, struct tile tile)
{
    enum compass best = tile.out;
    int most = 0;
    for (int i = 0; i < COUNT_OF(turns); i++) {
        tile.in = turned(tile.out, turns[i]);
        const struct tile backwards = tile_reversed(tile);
        const int length = road_score(source, backwards, backwards);
        if (length > most) {
            most = length;
            best = tile.in;
        }
    }
    return best;
}

/* The first, or null. */
static const struct source_tile *find_finish(const struct track_source *source)
{
    for (int i = 0; i < source->tile_count; i++)
        if (tile_is_finish(source->tiles[i].glyph))
            return &source->tiles[i];
    return NULL;
}

static void clear_finish(struct track_source *source)
{
    for (int i = 0; i < source->tile_count; i++)
        source->tiles[i].glyph = plain(source->tiles[i]);
}

/* A road without a finish gets one in the middle of its longest straight. */
static void ensure_finish(struct track_source *source, const struct tile *tiles, int count)
{
    int best = -1;
    for (int i = 0, length = 0, longest = 0; i < count; i++) {
        length = tiles[i].in == tiles[i].out ? length + 1 : 0;
        if (length > longest) {
            longest = length;
            best = i - (length - 1) / 2;
        }
    }
    if (best >= 0 && !find_finish(source))
        source->tiles[tiles_find(source, tiles[best])].glyph = tile_glyph(tiles[best], true);
}

static void keep_only(struct track_source *source, const struct run *loop)
{
    struct source_tile *kept = NULL;
    int count = 0;
    for (int i = 0; i < loop->count; i++)
        *LIST_PUSH(kept, count) = source->tiles[tiles_find(source, loop->tiles[i])];
    free(source->tiles);
    source->tiles = kept;
    source->tile_count = count;
    ensure_finish(source, loop->tiles, loop->count);
}

/* The stroke has run from `first` into the road at `last`. Both ends may turn either way. */
static bool join(struct track_source *source, struct tile first, struct tile last)
{
    struct tile best_first = first;
    struct tile best_last = last;
    int most = 0;
    for (int i = 0; i < COMPASS_POINTS * COUNT_OF(turns); i++) {
        const struct tile head = {first.x, first.y, turned(first.in, i / COUNT_OF(turns)),
                                  first.out};
        last.out = turned(last.in, turns[i % COUNT_OF(turns)]);
        const int score = head.in == opposite(head.out) ? 0 : road_score(source, last, head);
        if (score > most) {
            most = score;
            best_first = head;
            best_last = last;
        }
    }
    put_tile(source, best_first);
    put_tile(source, best_last);
    const struct run run = follow(source, best_last, best_last);
    if (run.closed)
        keep_only(source, &run);
    free(run.tiles);
    return run.closed;
}

struct tile tile_brush_square(const struct track_source *source, vec2 at)
{
    const int limit = SOURCE_TILE_EXTENT;
    return (struct tile){.x = int_clamp(int_floor(at.x / source->tile_size), -limit, limit),
                         .y = int_clamp(int_floor(at.y / source->tile_size), -limit, limit)};
}

void tile_brush_begin(struct tile_brush *brush, struct tile square)
{
    tile_brush_end(brush);
    *LIST_PUSH(brush->trail, brush->count) = square;
}

void tile_brush_end(struct tile_brush *brush)
{
    free(brush->trail);
    *brush = (struct tile_brush){0};
}

/* The tiles that are there count too, since a file may have put them anywhere. */
static bool is_within_extent(const struct track_source *source, struct tile next)
{
    const struct box limit = box_around(vec(0, 0), SOURCE_TILE_EXTENT);
    const struct box bounds = box_include(source_tile_bounds(source), vec(next.x, next.y));
    return box_contains(limit, bounds.min) && box_contains(limit, bounds.max);
}

enum tile_brush_result tile_brush_step(struct tile_brush *brush, struct track_source *source,
                                       enum compass way)
{
    struct tile *last = &brush->trail[brush->count - 1];
    const struct tile next = tile_after(leaving(*last, way));
    if (brush->count > 1 && way == opposite(last->in)) {
        tile_brush_erase(source, *last);
        last = &brush->trail[--brush->count - 1];
        last->out = last->in;
        put_tile(source, *last);
        return TILE_BRUSH_DRAWN;
    }
    const bool joins = tiles_find(source, next) >= 0;
    const int added = !joins + (tiles_find(source, *last) < 0);
    if (!is_within_extent(source, next) || source->tile_count + added > SOURCE_TILES)
        return TILE_BRUSH_FULL;
    last->out = way;
    if (brush->count == 1)
        last->in = way_in(source, *last);
    put_tile(source, *last);
    if (joins) {
        /* A finish from this very stroke was only provisional. */
        if (source->tile_count == brush->count)
            clear_finish(source);
        const bool closed = join(source, brush->trail[0], next);
        tile_brush_begin(brush, next);
        return closed ? TILE_BRUSH_CLOSED : TILE_BRUSH_DRAWN;
    }
    put_tile(source, next);
    *LIST_PUSH(brush->trail, brush->count) = next;
    if (source->tile_count == brush->count)
        ensure_finish(source, brush->trail, brush->count);
    return TILE_BRUSH_DRAWN;
}

bool tile_brush_erase(struct track_source *source, struct tile square)
{
    const int index = tiles_find(source, square);
    if (index >= 0)
        LIST_DROP(source->tiles, source->tile_count, index);
    return index >= 0;
}

bool tile_brush_finish(struct track_source *source, struct tile square)
{
    const int index = tiles_find(source, square);
    if (index < 0 || !is_straight(source->tiles[index]))
        return false;
    /* The road keeps its direction, or runs east or south if the old finish does not lead here. */
    enum compass way = plain(source->tiles[index]) == '-' ? COMPASS_EAST : COMPASS_SOUTH;
    const struct source_tile *old = find_finish(source);
    const struct run run = old ? follow(source, tile_of(*old), tile_of(*old)) : (struct run){0};
    for (int i = 0; i < run.count; i++)
        if (same_square(run.tiles[i], square))
            way = run.tiles[i].in;
    free(run.tiles);
    clear_finish(source);
    source->tiles[index].glyph = tile_glyph(leaving(square, way), true);
    return true;
}

/* A finish runs the way that it points. With nothing better to go by, a corner opens toward a
 * neighbour. */
static struct tile guess(const struct track_source *source, const struct source_tile *from)
{
    struct tile best = tile_of(*from);
    for (enum compass in = COMPASS_EAST; in < COMPASS_POINTS; in++) {
        struct tile tile = leaving(best, in);
        if (!tile_steer(&tile, from->glyph))
            continue;
        best = tile;
        if (tile.in == tile.out || tiles_find(source, tile_after(tile)) >= 0)
            break;
    }
    return best;
}

/* A straight leaves no doubt about the corners that follow it. */
static void settle_corners(const struct track_source *source, struct tile tile, struct tile *tiles)
{
    for (int steps = 0; steps < source->tile_count; steps++) {
        tile = tile_after(tile);
        const int index = tiles_find(source, tile);
        if (index < 0 || is_straight(source->tiles[index]))
            return;
        tile_steer(&tile, source->tiles[index].glyph);
        tiles[index] = tile;
    }
}

struct tile *tile_brush_directions(const struct track_source *source)
{
    struct tile *tiles = MEMORY_NEW(struct tile, source->tile_count);
    for (int i = 0; i < source->tile_count; i++)
        tiles[i] = guess(source, &source->tiles[i]);
    for (int i = 0; i < source->tile_count; i++) {
        if (is_straight(source->tiles[i])) {
            settle_corners(source, tile_reversed(tiles[i]), tiles);
            settle_corners(source, tiles[i], tiles);
        }
    }
    return tiles;
}
