/* The parts of the overhead view: its layers, which are the track, the objects on it and the cars,
 * and its camera. */
#ifndef DRIFTTY_VIEW_LAYERS_H
#define DRIFTTY_VIEW_LAYERS_H

#include "driftty/draw/camera.h"
#include "driftty/draw/scene.h"
#include "driftty/draw/viewport.h"

/* All of a track that never moves: ground, scenery, road, kerbs, walls, obstacles and the finish.
 * It is drawn in chunks as they come into sight, and cached, so a frame only copies cells. */
struct track_layer;

/* The track must outlive it, unchanged. The seed picks the landscape and places the scenery. */
struct track_layer *track_layer_new(const struct track *track, uint64_t seed);
void track_layer_free(struct track_layer *layer);
/* Fills the grid, which is the size of the camera's area. Any scale will do. */
void track_layer_draw(struct track_layer *layer, const struct grid *grid,
                      const struct camera *camera, enum raster_glyphs glyphs, bool scenery);
/* The same cells, drawn directly. */
void track_layer_draw_uncached(struct track_layer *layer, const struct grid *grid,
                               const struct camera *camera, enum raster_glyphs glyphs,
                               bool scenery);

/* What cars drive over: boxes, puddles and spawn warnings. */
void object_layer_draw_below(const struct viewport *viewport, const struct world *world);
/* Movers and shots. */
void object_layer_draw_above(const struct viewport *viewport, const struct world *world);

/* Every car, with the ghost below them and the followed car on top. */
void car_layer_draw(const struct viewport *viewport, const struct view_scene *scene, int followed);
/* Tags, sights and names, which are text, and so come after a raster has been turned into cells. */
void car_layer_draw_labels(const struct viewport *viewport, const struct view_scene *scene,
                           int followed);

/* A car from above. In ascii it is drawn in three sizes and eight headings. In blocks each model
 * has a shape, which is turned to its heading. */
struct sprite {
    vec2 at, facing;
    struct livery livery;
    enum car_kind model;
    bool bright; /* all over; otherwise in ascii only its mark is */
    bool braking;
    bool transparent; /* a ghost, a car that others pass through, or one under a deck */
};

void sprite_draw(const struct viewport *viewport, const struct sprite *sprite);
/* A marker ahead of the car, which shows its exact heading. */
void sprite_draw_marker(const struct viewport *viewport, const struct sprite *sprite);

/* From nose to tail in blocks, in columns. A small picture draws cars larger than life. */
double sprite_length(const struct viewport *viewport);

/* The camera that follows a car: how large it draws, and how far it looks ahead. */

/* Starts zeroed. It pins the car to an anchor cell on the screen and moves that a whole step at a
 * time, so the car never jitters between two cells. */
struct follow_camera {
    struct camera camera;
    struct cell_index cell;   /* the car's position in the world, in steps */
    struct cell_index anchor; /* its position on the screen, in steps */
    int car;
    bool half_rows; /* a step down is half a row */
};

struct follow_camera_goal {
    int car;
    vec2 at;
    vec2 velocity; /* smoothed */
    double top_speed;
    double scale;
    int width, height;
    bool half_rows;
};

/* Metres a column for a pane of that size, at 100 per cent zoom. */
double follow_camera_scale(int width, int height, bool blocks);
/* The smoothed velocity after some seconds more at that velocity. */
vec2 follow_camera_smooth(vec2 smoothed, vec2 velocity, double seconds);
void follow_camera_update(struct follow_camera *follow, const struct follow_camera_goal *goal);

#endif
