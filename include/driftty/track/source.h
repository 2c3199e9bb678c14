/* A track as its author wrote it: what a file holds, a generator makes and the editor changes.
 * It may be unfinished or wrong; track_build finds out. */
#ifndef DRIFTTY_TRACK_SOURCE_H
#define DRIFTTY_TRACK_SOURCE_H

#include <stdint.h>

#include "driftty/base/error.h"
#include "driftty/base/geometry.h"

enum track_kind { TRACK_TILES, TRACK_CIRCUIT, TRACK_ARENA, TRACK_KINDS };
enum surface { SURFACE_ASPHALT, SURFACE_GRASS, SURFACE_SAND, SURFACE_ICE, SURFACES };
enum shape_kind { SHAPE_OBSTACLE, SHAPE_WALL, SHAPE_SURFACE, SHAPE_KINDS };
/* What lies beyond the barriers. It is only cosmetic. */
enum landscape {
    LANDSCAPE_ANY,
    LANDSCAPE_FOREST,
    LANDSCAPE_DESERT,
    LANDSCAPE_WATER,
    LANDSCAPE_CITY,
    LANDSCAPE_MOUNTAINS,
    LANDSCAPES,
};
/* A large thing that an author stands beside the road. It is only cosmetic too. */
enum landmark {
    LANDMARK_AIRCRAFT,
    LANDMARK_ARCH,
    LANDMARK_BALLOON,
    LANDMARK_BARN,
    LANDMARK_CASTLE,
    LANDMARK_CHURCH,
    LANDMARK_CRANE,
    LANDMARK_FACTORY,
    LANDMARK_ICEBERG,
    LANDMARK_LIGHTHOUSE,
    LANDMARK_OBSERVATORY,
    LANDMARK_PYRAMID,
    LANDMARK_ROCKET,
    LANDMARK_SERPENT,
    LANDMARK_SHIP,
    LANDMARK_SKYSCRAPER,
    LANDMARK_TOWER,
    LANDMARK_TRAIN,
    LANDMARK_VOLCANO,
    LANDMARK_WHEEL,
    LANDMARK_WINDMILL,
    LANDMARKS,
};

extern const char *const track_kind_names[TRACK_KINDS];
extern const char *const surface_names[SURFACES];
extern const char *const shape_kind_names[SHAPE_KINDS];
extern const char *const landscape_names[LANDSCAPES];
extern const char *const landmark_names[LANDMARKS];

enum {
    SOURCE_NAME_SIZE = 128,
    SOURCE_ABOUT_SIZE = 160,
    SOURCE_TITLE_WIDTH = 60, /* cells */
    SOURCE_LAPS = 99,
    SOURCE_HILLS = 999999,
    SOURCE_MOVERS = 32,
    SOURCE_BOXES = 256,
    SOURCE_HUNTERS = 30,
    SOURCE_LANDMARKS = 32,
    SOURCE_NODES = 2000,
    SOURCE_TILES = 4000,
    SOURCE_TILE_EXTENT = 400, /* tiles from the origin, each way */
    SOURCE_SHAPES = 2000,
    SOURCE_POINTS = 8000, /* of the boundary and all shapes together */
};

#define SOURCE_EXTENT_M 25000.0 /* from the origin, each way */
#define SOURCE_LAP_M 100000.0
#define SOURCE_MAX_GAIN 1000.0
#define TILE_MIN_SIZE_M 15.0
#define TILE_MAX_SIZE_M 60.0
#define ROAD_MIN_WIDTH_M 10.0
#define ROAD_MAX_WIDTH_M 100.0
#define ROAD_MAX_RUNOFF_M 50.0
#define ROAD_MAX_SLOPE 0.45
#define NODE_MAX_HEIGHT_M 2000.0 /* up or down */
#define BRIDGE_CLEARANCE_M 8.0
#define NODE_MIN_SPEED_KMH 10.0
#define NODE_MAX_SPEED_KMH 400.0
#define MOVER_MIN_RADIUS_M 0.5
#define MOVER_MAX_RADIUS_M 50.0
#define MOVER_MIN_PERIOD_S 0.5
#define MOVER_MAX_PERIOD_S 3600.0
#define MOVER_MAX_MPS 150.0
#define LANDMARK_MIN_SIZE 0.5
#define LANDMARK_MAX_SIZE 4.0

/* Defaults for keys that a file leaves out. */
#define TILE_DEFAULT_SIZE_M 30.0
#define ROAD_DEFAULT_WIDTH_M 22.0
#define ROAD_DEFAULT_RUNOFF_M 8.0
#define MOVER_DEFAULT_RADIUS_M 3.0
#define MOVER_DEFAULT_PERIOD_S 6.0

/* In all of these, `line` is where the file says it, or 0. */
struct source_tile {
    int x, y;
    char glyph; /* one of - | / \ > < ^ v */
    int line;
};

struct source_node {
    vec2 at;
    double width;
    double speed_kmh; /* for the rivals; 0 leaves it to them */
    int line;
    double height;
    bool bridge; /* the road to the next node is a deck, even with no road under it */
};

struct source_point {
    vec2 at;
    int line;
};

struct source_shape {
    enum shape_kind kind;
    enum surface surface; /* of a SHAPE_SURFACE */
    char name[SOURCE_NAME_SIZE];
    vec2 *points;
    int point_count;
    int line;
};

static inline int shape_fewest_points(enum shape_kind kind)
{
    return kind == SHAPE_WALL ? 2 : 3;
}

struct source_mover {
    char name[SOURCE_NAME_SIZE];
    vec2 from, to;
    double radius;
    double period; /* seconds there and back */
    int line;
};

struct source_landmark {
    enum landmark kind;
    vec2 at;
    double heading; /* degrees clockwise from east */
    double size;    /* 1 as it was modelled */
};

struct gains {
    double kp, ki, kd;
};

enum part_kind {
    PART_NONE,
    PART_NODE,
    PART_BOUNDARY,
    PART_SHAPE,
    PART_MOVER,
    PART_BOX,
    PART_PLAYER,
    PART_HUNTER,
    PART_LANDMARK,
    PART_KINDS,
};

enum { PART_WHOLE = -1 };

/* A thing in a source. Valid until something is added to the source or removed from it. */
struct part {
    enum part_kind kind;
    int index; /* in the source's list of that kind */
    int point; /* a shape's corner or a mover's end, or PART_WHOLE for all of it; else 0 */
};

/* Starts zeroed. Each pointer with a count is a list in the sense of base/memory.h. A new field
 * must also be added to the snapshot in edit/history.c, or an undo in the editor loses it. */
struct track_source {
    enum track_kind kind;
    char title[SOURCE_NAME_SIZE];
    char about[SOURCE_ABOUT_SIZE]; /* a sentence for the picker */
    enum landscape landscape;
    int laps;  /* 0 leaves it to the player */
    int hills; /* picks the rolling ground that a road lies on; 0 for none */
    int line;  /* of the section that gives the kind */

    double tile_size;
    struct source_tile *tiles;
    int tile_count;
    int origin_x, origin_y; /* the tile that a fault calls row 1, column 1 */

    double runoff;
    struct source_node *nodes;
    int node_count;

    vec2 *boundary;
    int boundary_count;
    struct source_point player;
    struct source_point *hunters;
    int hunter_count;

    struct source_shape *shapes;
    int shape_count;
    struct source_mover *movers;
    int mover_count;
    struct source_point *boxes;
    int box_count;
    struct source_landmark *landmarks;
    int landmark_count;

    bool has_gains;
    struct gains gains;

    /* In the editor, what each of the file's comments is about. Deleting that zeroes it. */
    struct part *anchors;
    int anchor_count;
};

struct track_source source_clone(const struct track_source *source);
void source_free(struct track_source *source);

/* Of the boundary and of every shape, which SOURCE_POINTS limits. */
int source_point_count(const struct track_source *source);
/* The smallest box that holds the x and y of every tile; a point at 0, 0 when there are none. */
struct box source_tile_bounds(const struct track_source *source);

/* Where the mover is at that time. It eases into each end. */
vec2 mover_position(const struct source_mover *mover, double seconds);
/* A mover's core is the disc that it covers at all times. With a radius of 0 or less, there is
 * none. */
vec2 mover_core_centre(const struct source_mover *mover);
double mover_core_radius(const struct source_mover *mover);

/* An arena's slanting boundary is hard to judge from its numbers. This moves a start that misses it
 * by a few metres to just inside, and says whether it did. */
bool arena_move_start_inside(const struct track_source *source, vec2 *start);

/* Whether a circuit's nodes give its heights. Hills then shape only the ground beside it. */
bool source_has_node_heights(const struct track_source *source);
/* Whether the road is anything but flat. */
bool source_has_heights(const struct track_source *source);

#define HILLS_TITLE_SUFFIX " hilly"

/* Lays a flat road over the hills that the seed picks, and adds the suffix to its title. An arena,
 * and a road that has heights already, stay as they are. */
void source_add_hills(struct track_source *source, uint64_t seed);

/* Where a circuit crosses itself with no room to pass under, raises the higher road, or of two that
 * are level the later one. False if nothing changed, as there was no need or no way. */
bool source_make_bridges(struct track_source *source);

/* Lists the nodes from `first` on, forwards (1) or backwards (-1). Backwards also turns the finish
 * of a tile track round. */
void source_reorder(struct track_source *source, int first, int way);

#define REVERSE_TITLE_SUFFIX " reversed"

/* Turns a road round, so that it is driven the other way from the same finish line. The title gains
 * the suffix, or loses it. An arena has no direction, and stays as it is. */
void reverse_source(struct track_source *source);

enum { FAULTS_KEPT = 16, FAULT_SIZE = 256 };

struct track_fault {
    int line; /* or 0 */
    vec2 at;
    char text[FAULT_SIZE];
};

/* What is wrong with a source: by line for a file's author, by position for the editor. Starts
 * zeroed, and keeps the first few. */
struct track_faults {
    struct track_fault list[FAULTS_KEPT];
    int count;
};

/* Returns false. A null list is ignored. */
bool fault_add(struct track_faults *faults, int line, vec2 at, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Checks the limits and ranges above, so that the builders can rely on them. */
bool source_validate(const struct track_source *source, struct track_faults *faults);
/* For a builder, once it knows how long the lap is. */
bool source_validate_lap(const struct track_source *source, double length,
                         struct track_faults *faults);

#endif
