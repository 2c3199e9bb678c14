/* Draws things of the world into a raster, as a camera sees them: flat shapes, faces, and models
 * that are lists of simple solids. */
#ifndef DRIFTTY_CHASE_PROJECTION_H
#define DRIFTTY_CHASE_PROJECTION_H

#include "driftty/chase/chase.h"
#include "driftty/draw/raster.h"

struct projection {
    struct raster *raster;
    vec2 at, forward;
    double height, base, slope; /* as the camera's */
    double focal;               /* in samples */
    vec2 vanishing;             /* the sample that the camera looks at, on the horizon */
    double draw_distance;       /* m; the depth of the furthest things that are drawn */
    bool ascii;
    bool in_front; /* what is drawn hides everything that was drawn without this */

    /* Heights are given above the road at `gate`, or with no `track` above the ground or its sea.
     */
    struct ground ground;
    const struct track *track;
    int gate;
    double clear_depth; /* m; no crest or deck hides what is nearer than this */
};

/* A point as the camera has it, in metres: to its right, ahead of it, and above its plane. */
struct camera_point {
    double right, depth, height;
};

struct projection projection_of(const struct chase_camera *camera, struct raster *raster,
                                enum raster_glyphs glyphs);
/* A copy that draws on the road near that gate, and on its level. */
struct projection projection_on_road(const struct projection *projection, const struct track *track,
                                     int gate);
/* The ground that may be in sight. */
struct box projection_bounds(const struct projection *projection);

/* For a point that far above the road or the ground. */
struct camera_point projection_point(const struct projection *projection, vec2 at, double height);

static inline double projection_depth(const struct projection *projection, vec2 at)
{
    return vec_dot(projection->forward, vec_sub(at, projection->at));
}

/* Samples a metre, for a thing at that point. */
double projection_scale(const struct projection *projection, vec2 at);
/* Whether anything within that radius of the point may be in sight. */
bool projection_shows(const struct projection *projection, vec2 at, double radius);

/* These lie on the road or the ground, and cover all that was drawn before them but for nearer
 * crests and decks. */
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
/* A surface that far above the road or the ground, which shows from both sides. */
void projection_top(const struct projection *projection, struct polygon polygon, double height,
                    struct paint paint);
void projection_sphere(const struct projection *projection, struct camera_point centre,
                       double radius, struct paint paint);

enum { MODEL_SOLIDS = 20 };

/* A horizontal rectangle, in metres: from `rear` to `front`, and `half_width` to each side of
 * `right`.
 */
struct solid_face {
    double height, rear, front, half_width, right;
};

enum solid_form {
    SOLID_NONE,
    SOLID_BOX,      /* the space between its two faces */
    SOLID_MIRRORED, /* that, and the same on the left */
    SOLID_SPHERE,   /* as wide as `bottom`, and centred on it */
};

struct solid {
    enum solid_form form;
    int material;
    struct solid_face bottom, top;
};

/* A solid with upright sides. */
/* clang-format off */
#define BOX(form, material, low, high, rear, front, half_width, right) \
    {form, material, {low, rear, front, half_width, right}, {high, rear, front, half_width, right}}
/* clang-format on */

/* The light is fixed to the model, so that no face changes colour as it turns. */
struct material {
    uint8_t top, side, end;
    char glyph; /* as in a paint */
    uint8_t emphasis;
};

/* Where a model stands, and how it is drawn. */
struct model_pose {
    vec2 at, facing;
    double size; /* 1 as it was modelled */
    double lift; /* m above the ground */
    double roll; /* m that it rises for each to its right */
    vec2 slope;  /* of what it lies on; with none it stands upright */
    uint8_t transparency;
    bool plain; /* each material is one colour, for a model too small to show shading */
};

/* Shades of one colour. */
struct material material_of(uint8_t color);
/* A material whose top is 0 is left out. */
void model_draw(const struct projection *projection, const struct solid solids[MODEL_SOLIDS],
                const struct material *materials, const struct model_pose *pose);

#endif
