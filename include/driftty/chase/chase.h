/* The race in three dimensions, from any camera. */
#ifndef DRIFTTY_CHASE_CHASE_H
#define DRIFTTY_CHASE_CHASE_H

#include "driftty/chase/camera.h"
#include "driftty/draw/effects.h"
#include "driftty/draw/livery.h"
#include "driftty/draw/scene.h"
#include "driftty/draw/viewport.h"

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
