#include "driftty/track/tiles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/base/trig.h"
#include "track/build.h"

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

static struct gate gate_across(struct tile tile, double size, int index)
{
    const double fraction = (double)index / gates_in(tile);
    const vec2 in = compass_vectors[tile.in];
    const vec2 out = compass_vectors[tile.out];
    const vec2 entry = vec_step(tile_centre(tile, size), in, -size / 2);
    struct gate gate = {.centre = vec_step(entry, in, fraction * size), .direction = in};
    if (tile.in != tile.out && index > 0) {
        const vec2 turned = trig_direction(fraction * TRIG_PI / 2);
        gate.centre =
            vec_step(vec_step(entry, in, turned.y * size / 2), out, (1 - turned.x) * size / 2);
        gate.direction = vec_step(vec_scale(in, turned.x), out, turned.y);
    }
    gate.half_width = size * TILE_ROAD_FRACTION / 2;
    gate.left = vec_step(gate.centre, vec_right(gate.direction), -gate.half_width);
    gate.right = vec_step(gate.centre, vec_right(gate.direction), gate.half_width);
    gate.left_edge = gate.left;
    gate.right_edge = gate.right;
    return gate;
}

static void add_gates(struct track *track, struct tile tile, int from, int to)
{
    const double size = track->source.tile_size;
    for (int i = from; i < to; i++) {
        if (i == gates_in(tile) / 2)
            *LIST_PUSH(track->waypoints, track->waypoint_count) =
                (struct waypoint){tile_centre(tile, size), tile.in != tile.out, track->gate_count};
        *LIST_PUSH(track->gates, track->gate_count) = gate_across(tile, size, i);
    }
}

struct square {
    const struct source_tile *tile;
    bool driven;
};

/* The tiles by position, with a margin of one empty square for the road to run into. */
struct picture {
    const struct track_source *source;
    struct track_faults *faults;
    struct square *squares;
    int left, top, width;
    int first_column, first_row; /* the x and y that are called 1 */
};

struct position_text {
    char text[48];
};

static struct picture picture_new(const struct track_source *source, struct track_faults *faults)
{
    const struct box bounds = box_grow(source_tile_bounds(source), 1);
    struct picture picture = {
        .source = source,
        .faults = faults,
        .left = (int)bounds.min.x,
        .top = (int)bounds.min.y,
        .width = (int)(bounds.max.x - bounds.min.x) + 1,
    };
    picture.first_column = int_min(source->origin_x, picture.left + 1);
    picture.first_row = int_min(source->origin_y, picture.top + 1);
    const int height = (int)bounds.max.y - picture.top + 1;
    picture.squares = MEMORY_NEW(struct square, picture.width * height);
    return picture;
}

static struct square *square_at(const struct picture *picture, int x, int y)
{
    return &picture->squares[(y - picture->top) * picture->width + x - picture->left];
}

static struct position_text describe_position(const struct picture *picture,
                                              const struct source_tile *tile)
{
    struct position_text name;
    snprintf(name.text, sizeof name.text, "row %d, column %d", tile->y - picture->first_row + 1,
             tile->x - picture->first_column + 1);
    return name;
}

static vec2 centre_of(const struct picture *picture, const struct source_tile *tile)
{
    return tile_centre((struct tile){.x = tile->x, .y = tile->y}, picture->source->tile_size);
}

static bool tile_fault(const struct picture *picture, const struct source_tile *tile,
                       const char *before, const char *after)
{
    return fault_add(picture->faults, tile->line, centre_of(picture, tile), "%s at %s%s", before,
                     describe_position(picture, tile).text, after);
}

static bool fill(const struct picture *picture)
{
    for (int i = 0; i < picture->source->tile_count; i++) {
        const struct source_tile *tile = &picture->source->tiles[i];
        struct square *square = square_at(picture, tile->x, tile->y);
        if (square->tile)
            return tile_fault(picture, tile, "there are two tiles", "");
        square->tile = tile;
    }
    return true;
}

static const struct source_tile *find_finish(const struct picture *picture)
{
    const struct track_source *source = picture->source;
    const struct source_tile *finish = NULL;
    for (int i = 0; i < source->tile_count; i++) {
        const struct source_tile *tile = &source->tiles[i];
        if (!tile_is_finish(tile->glyph, NULL))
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

/* The road has come from `last` to `next`, where it cannot go on. */
static bool dead_end(const struct picture *picture, const struct source_tile *last,
                     struct tile next)
{
    const struct source_tile *found = square_at(picture, next.x, next.y)->tile;
    if (found)
        return fault_add(picture->faults, found->line, centre_of(picture, found),
                         "the road does not close: heading %s, it cannot enter the %c at %s",
                         compass_names[next.in], found->glyph,
                         describe_position(picture, found).text);
    return fault_add(picture->faults, last->line, centre_of(picture, last),
                     "the road does not close: it heads %s from %s, and no tile follows",
                     compass_names[next.in], describe_position(picture, last).text);
}

static bool follow(const struct picture *picture, const struct source_tile *finish,
                   struct track *track)
{
    enum compass way = COMPASS_EAST;
    tile_is_finish(finish->glyph, &way);
    struct tile tile = {finish->x, finish->y, way, way};
    for (struct square *square = square_at(picture, tile.x, tile.y);;) {
        const struct source_tile *last = square->tile;
        square->driven = true;
        *LIST_PUSH(track->tiles, track->tile_count) = tile;
        tile = tile_after(tile);
        square = square_at(picture, tile.x, tile.y);
        if (square->tile == finish && tile.in == way)
            return true;
        if (!square->tile || !tile_steer(&tile, square->tile->glyph))
            return dead_end(picture, last, tile);
        if (square->driven)
            return tile_fault(picture, square->tile, "the road crosses itself",
                              "; a tile carries the road only once");
    }
}

static bool all_driven(const struct picture *picture)
{
    bool valid = true;
    for (int i = 0; i < picture->source->tile_count; i++) {
        const struct source_tile *tile = &picture->source->tiles[i];
        if (!square_at(picture, tile->x, tile->y)->driven)
            valid =
                tile_fault(picture, tile, "the tile", " is not on the road; join it or remove it");
    }
    return valid;
}

/* Fills in the track's tiles, or says where the picture goes wrong. */
static bool trace_tiles(struct track *track, struct track_faults *faults)
{
    const struct track_source *source = &track->source;
    const struct picture picture = picture_new(source, faults);
    const struct source_tile *finish = fill(&picture) ? find_finish(&picture) : NULL;
    const bool traced = finish && follow(&picture, finish, track) && all_driven(&picture);
    free(picture.squares);
    return traced && source_validate_lap(source, track->tile_count * source->tile_size, faults);
}

bool tiles_build(struct track *track, struct track_faults *faults)
{
    if (!trace_tiles(track, faults))
        return false;
    add_gates(track, track->tiles[0], STRAIGHT_GATES / 2, STRAIGHT_GATES);
    for (int i = 1; i < track->tile_count; i++)
        add_gates(track, track->tiles[i], 0, gates_in(track->tiles[i]));
    add_gates(track, track->tiles[0], 0, STRAIGHT_GATES / 2);
    track_measure_gates(track);
    return true;
}

static struct tile turned_round(struct tile tile)
{
    return (struct tile){tile.x, tile.y, (enum compass)((tile.out + 2) % COMPASS_POINTS),
                         (enum compass)((tile.in + 2) % COMPASS_POINTS)};
}

void reverse_tiles(struct tile *tiles, int count)
{
    tiles[0] = turned_round(tiles[0]);
    for (int low = 1, high = count - 1; low <= high; low++, high--) {
        const struct tile tile = tiles[low];
        tiles[low] = turned_round(tiles[high]);
        tiles[high] = turned_round(tile);
    }
}

static void reverse_finish(struct track_source *source)
{
    for (int i = 0; i < source->tile_count; i++) {
        struct tile finish = {0};
        if (tile_is_finish(source->tiles[i].glyph, &finish.out))
            source->tiles[i].glyph = tile_glyph(turned_round(finish), true);
    }
}

/* The first node is the finish, and stays first. */
static void reverse_nodes(struct track_source *source)
{
    /* A deck now starts at the node where it ended. */
    bool before = source->node_count > 0 && source->nodes[source->node_count - 1].bridge;
    for (int i = 0; i < source->node_count; i++) {
        const bool own = source->nodes[i].bridge;
        source->nodes[i].bridge = before;
        before = own;
    }
    for (int low = 1, high = source->node_count - 1; low < high; low++, high--) {
        const struct source_node node = source->nodes[low];
        source->nodes[low] = source->nodes[high];
        source->nodes[high] = node;
    }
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

static void reverse_title(char title[SOURCE_NAME_SIZE])
{
    const size_t added = strlen(REVERSE_TITLE_SUFFIX);
    const size_t length = strlen(title);
    if (length > added && strcmp(title + length - added, REVERSE_TITLE_SUFFIX) == 0)
        title[length - added] = '\0';
    else
        extend_title(title, REVERSE_TITLE_SUFFIX);
}

void source_add_hills(struct track_source *source, uint64_t seed)
{
    if (source->kind == TRACK_ARENA || source_has_heights(source))
        return;
    source->hills = 1 + (int)(seed % SOURCE_HILLS);
    extend_title(source->title, HILLS_TITLE_SUFFIX);
}

void reverse_source(struct track_source *source)
{
    if (source->kind == TRACK_ARENA)
        return;
    reverse_finish(source);
    reverse_nodes(source);
    reverse_title(source->title);
}
