/* The layers of the chase view, which chase_draw puts together: the sky, the road, the scenery
 * beside it, objects, cars and labels. */
#ifndef DRIFTTY_CHASE_LAYERS_H
#define DRIFTTY_CHASE_LAYERS_H

#include "chase/projection.h"
#include "driftty/chase/chase.h"
#include "driftty/draw/landscape.h"

/* One strip, or two as one where they are far away. */
struct road_strip {
    int gate, next;
};

struct road {
    const struct projection *projection;
    const struct track *track;
    const struct landscape_style *landscape;
    const struct color_scheme *colors;
    const struct color_scheme *land; /* of hills; it is another scheme where they rise from a sea */
    uint8_t lit_haze;                /* of far hills that face the sun */
    const struct chase_camera *camera;
    double distance;           /* of the followed car along the road */
    struct road_strip *strips; /* those that may be in sight */
    int strip_count;
    bool striped; /* stripes show speed, and are most of what a frame costs to send */
};

/* Fills the picture down to the horizon. Without `skyline` nothing in it moves. */
void sky_draw(const struct road *road, bool skyline);

/* The track's ground, sloping away from the road into a sea whose level is its `lowest`. The caller
 * frees it. */
struct ground ground_make_shore(const struct track *track);
/* Returns the depth of the nearest crest, or infinity. */
double ground_draw_hills(const struct road *road);
void ground_draw_flat(const struct road *road, enum paint_coverage coverage);

/* The slab and piers of a strip that is a bridge's. They come before all that lies flat. */
void road_draw_deck(const struct road *road, const struct gate *gate, const struct gate *next);
/* All that lies flat on a road or an arena's floor. */
void road_draw_ground(const struct road *road);
/* Barriers, walls, obstacles, the boards that warn of a bend, and the gantry with its lights as
 * they are at that tick. */
void road_draw_structures(const struct road *road, int tick);

/* Fills in the road's `strips`, for the caller to free. */
void road_find_strips(struct road *road);
/* Calls `draw` for each of them, with a projection that draws on that strip. */
void road_each_strip(const struct road *road,
                     void (*draw)(const struct road *road, const struct gate *gate,
                                  const struct gate *next));

enum { ROADSIDE_CACHE_SIDE = 48 };

struct prop;

/* The ground is divided into square plots, each with at most one prop. */
struct roadside_plot {
    bool known;
    int x, y;
    const struct prop *prop; /* or null */
    vec2 at, facing;
    double size;
};

/* The first four are given, and the rest starts zeroed. */
struct roadside {
    const struct track *track;
    const struct landscape_style *landscape;
    uint64_t seed;
    const struct ground *ground;
    struct roadside_plot cache[ROADSIDE_CACHE_SIDE][ROADSIDE_CACHE_SIDE];
};

/* Leaves out what stands between the camera and `subject`. */
void roadside_draw(struct roadside *roadside, const struct projection *projection, vec2 subject);
/* To the nearest point of a wall, if one is within that range; otherwise longer than the range. */
vec2 roadside_offset_to_wall(const struct track *track, vec2 from, double range);

extern const struct solid landmark_models[LANDMARKS][MODEL_SOLIDS];
extern const struct material landmark_materials[];

/* They are seen from further off than anything else. */
void landmarks_draw(const struct projection *projection, const struct track *track);

/* Oil, and the warning of a hunter. */
void objects_draw_flat(const struct projection *projection, const struct world *world);
/* Boxes, movers and shots. */
void objects_draw_solid(const struct projection *projection, const struct world *world);
void objects_draw_skids(const struct projection *projection, const struct effects *effects,
                        const struct world *world);
void objects_draw_particles(const struct projection *projection, const struct effects *effects,
                            const struct world *world);

/* One car at one moment. */
struct car_shape {
    struct projection projection; /* onto the road that it is on */
    const struct car_model *model;
    vec2 at, facing, velocity, slope;
    struct livery livery;
    double flame; /* m from the exhausts */
    bool thunder; /* rather than its own boost, makes the flame */
    bool braking, reversing, in_slipstream;
    bool transparent;
    bool hunter;
    bool sprite; /* in ascii, chosen characters read better than a sampled model */
    int tick;    /* which moves the slipstream, and flashes a hunter's lights */
};

/* On the ground, so before anything solid. */
void car_shape_draw_shadow(const struct car_shape *car);
/* It leaves out the body of a car that is a sprite. */
void car_shape_draw(const struct car_shape *car);

/* After the raster has become cells. A sprite has its number, and a model's is on the side that
 * faces the camera. */
void car_sprite_draw(const struct grid *grid, const struct car_shape *car, bool mirror);
void car_shape_draw_number(const struct grid *grid, const struct car_shape *car, bool mirror);

/* The names of cars, and signs at the edge for those out of sight. */
void labels_draw(const struct grid *grid, const struct chase_pane *pane);

#endif
