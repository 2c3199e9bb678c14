/* The race in three dimensions, from any camera. */
#ifndef DRIFTTY_CHASE_CHASE_H
#define DRIFTTY_CHASE_CHASE_H

#include "driftty/draw/effects.h"
#include "driftty/draw/livery.h"
#include "driftty/draw/scene.h"
#include "driftty/draw/viewport.h"
#include "driftty/game/world.h"

/* The cameras of the chase view: one that follows a car, and those beside the track. A camera never
 * pitches or rolls. It looks down by having its horizon high in the picture, so that upright things
 * stay upright in the cells. On hills it takes a sloping plane through its car for level, which has
 * the effect of a pitch and still keeps them upright. */
struct chase_camera {
    vec2 at;
    double height; /* m above that plane */
    double heading;
    double focal;   /* in columns: the width of a thing that is as far away as it is wide */
    double horizon; /* rows from the top; it may be off the picture */
    int columns, rows;
    double base, slope; /* the plane's height under the camera, and its rise in a metre ahead */
};

/* In columns and rows from the top left corner, fractions included. False behind the camera. */
bool chase_camera_project(const struct chase_camera *camera, vec2 point, double height, vec2 *cell);
/* The same for a line on flat ground, of which the part behind the camera is cut off. */
bool chase_camera_project_line(const struct chase_camera *camera, struct segment *line);
/* The point of the camera's plane at the middle of a cell. Toward the horizon, and in the sky, it
 * is far away. */
vec2 chase_camera_ground(const struct chase_camera *camera, int x, int y);

/* The height below which the ground on the way hides whatever is at that point. */
double chase_camera_hidden_below(const struct chase_camera *camera, const struct ground *ground,
                                 vec2 point);

/* What the camera behind one car remembers. Starts zeroed. */
struct chase_follow {
    bool started;
    vec2 car_at;
    double heading;
    double slide;   /* from -1 to 1, to the car's right */
    double boost;   /* from 0 to 1 */
    double reverse; /* from 0 to 1 */
};

/* `seconds` have passed since the last call. */
void chase_follow_update(struct chase_follow *follow, const struct world *world, int car,
                         double seconds);
/* `zoom` is 1 for the usual picture, and more draws the car larger. */
struct chase_camera chase_follow_camera(const struct chase_follow *follow,
                                        const struct world *world, int car, double zoom,
                                        int columns, int rows);

/* For replays. Each camera pans and zooms to follow the car, and the picture cuts from one to the
 * next. It depends on the world alone, so a seek gives the same picture as playing up to there. */
struct chase_camera trackside_camera(const struct world *world, int car, int columns, int rows);

struct chase;

/* One picture. */
struct chase_pane {
    const struct view_scene *scene;
    const struct effects *effects;
    struct chase_camera camera;
    int car; /* the one that it follows, which no scenery or wall hides */
    enum view_detail detail;
    int index; /* of the pane; each has its own last frame */
};

/* The track must outlive it. The seed picks the scenery. */
struct chase *chase_new(const struct track *track, uint64_t seed);
void chase_free(struct chase *chase);
/* Fills the grid, which is of the camera's size. */
void chase_draw(struct chase *chase, const struct grid *grid, const struct chase_pane *pane);

/* One car on a turntable, as large as fits, over the grid's own background. At heading 0 it faces
 * away. */
void chase_draw_car(const struct grid *grid, const struct car_model *model, struct livery livery,
                    double heading, enum raster_glyphs glyphs);

/* The chase view's models as sprites for a view from above. Call these after viewport_end. */
void landmark_draw_sprite(const struct viewport *viewport, const struct source_landmark *landmark);
void landmarks_draw_sprites(const struct viewport *viewport, const struct track *track);

#endif
