/* Draws things of the world into a raster, as a camera sees them. */
#ifndef DRIFTTY_CHASE_PROJECTION_H
#define DRIFTTY_CHASE_PROJECTION_H

#include "driftty/chase/camera.h"
#include "driftty/draw/raster.h"

struct projection {
    struct raster *raster;
    vec2 at, forward;
    double height;
    double focal;         /* in samples */
    vec2 vanishing;       /* the sample that the camera looks at, on the horizon */
    double draw_distance; /* m; the depth of the furthest things that are drawn */
    bool ascii;
    bool in_front; /* what is drawn hides everything that was drawn without this */
};

/* A point as the camera has it, in metres: to its right, ahead of it, and above the ground. */
struct camera_point {
    double right, depth, height;
};

struct projection projection_of(const struct chase_camera *camera, struct raster *raster,
                                enum raster_glyphs glyphs);
/* The ground that may be in sight. */
struct box projection_bounds(const struct projection *projection);

static inline struct camera_point projection_point(const struct projection *projection, vec2 at,
                                                   double height)
{
    const vec2 offset = vec_sub(at, projection->at);
    return (struct camera_point){vec_cross(projection->forward, offset),
                                 vec_dot(projection->forward, offset), height};
}

/* Samples a metre, for a thing at that point. */
double projection_scale(const struct projection *projection, vec2 at);
/* Whether anything within that radius of the point may be in sight. */
bool projection_shows(const struct projection *projection, vec2 at, double radius);

/* These lie flat, and cover all that was drawn before them. */
void projection_ground(const struct projection *projection, struct polygon polygon,
                       struct paint paint);
void projection_ground_line(const struct projection *projection, struct segment line, double width,
                            struct paint paint);
void projection_ground_disc(const struct projection *projection, vec2 centre, double radius,
                            struct paint paint);

/* These hide one another by their depth. A face is flat, and shows only from where its corners run
 * clockwise; a wall shows from both sides. */
void projection_face(const struct projection *projection, const struct camera_point corners[4],
                     struct paint paint);
void projection_wall(const struct projection *projection, struct segment wall, double bottom,
                     double top, struct paint paint);
/* A level surface at that height. */
void projection_top(const struct projection *projection, struct polygon polygon, double height,
                    struct paint paint);
void projection_sphere(const struct projection *projection, struct camera_point centre,
                       double radius, struct paint paint);

#endif
