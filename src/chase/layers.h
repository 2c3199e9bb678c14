/* The layers of the chase view, which chase_draw puts together: the sky, the road, the scenery
 * beside it, objects, cars and labels. */
#ifndef DRIFTTY_CHASE_LAYERS_H
#define DRIFTTY_CHASE_LAYERS_H

#include "driftty/chase/chase.h"
#include "driftty/draw/landscape.h"

/* Shapes are cut off where they come nearer than this. */
#define PROJECTION_NEAREST_M 1.0

/* Draws things of the world into a raster, as a camera sees them: flat shapes, faces, and models
 * that are lists of simple solids. */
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

static inline vec2 projection_sample(const struct projection *projection, struct camera_point point)
{
    const vec2 offset = {point.right, projection->height - point.height};
    return vec_step(projection->vanishing, offset, projection->focal / point.depth);
}

/* Samples a metre, for a thing at that point. */
static inline double projection_scale(const struct projection *projection, vec2 at)
{
    return projection->focal / real_max(projection_depth(projection, at), PROJECTION_NEAREST_M);
}

/* Whether anything within that radius of the point may be in sight. */
static inline bool projection_shows(const struct projection *projection, vec2 at, double radius)
{
    const double depth = projection_depth(projection, at);
    const double right = vec_cross(projection->forward, vec_sub(at, projection->at));
    return depth + radius > PROJECTION_NEAREST_M && depth - radius < projection->draw_distance &&
           (fabs(right) - radius) * projection->focal < (depth + radius) * projection->vanishing.x;
}

/* A surface that far above the road or the ground, which shows from both sides. At a height of 0 it
 * covers all that was drawn before it, but for nearer crests and decks. So do the line and disc. */
void projection_top(const struct projection *projection, struct polygon polygon, double height,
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
void projection_sphere(const struct projection *projection, struct camera_point centre,
                       double radius, struct paint paint);

enum { MODEL_SOLIDS = 20 };

/* A level rectangle, in metres: from `rear` to `front`, and `half_width` each side of `right`. */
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
/* `right` is how far a solid lies from the model's middle. If that is not 0, it has a twin. */
#define FORM(right) ((right) > 0 ? SOLID_MIRRORED : SOLID_BOX)
#define BLOCK(material, low, high, rear, front, half_width, right) \
    BOX(FORM(right), material, low, high, rear, front, half_width, right)
/* It is square, and may narrow or widen as it rises. */
#define PILLAR(material, low, high, low_half, high_half, ahead, right) \
    {FORM(right), material, {low, (ahead) - (low_half), (ahead) + (low_half), low_half, right}, \
     {high, (ahead) - (high_half), (ahead) + (high_half), high_half, right}}
#define ROOF(material, low, high, rear, front, half_width) \
    {SOLID_BOX, material, {low, rear, front, half_width, 0}, {high, rear, front, 0, 0}}
#define BALL(material, height, radius, ahead) \
    {.form = SOLID_SPHERE, material, {height, ahead, ahead, radius, 0}}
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

/* The road between two gates. Far away it passes over a third. */
struct road_strip {
    const struct gate *gate, *next;
    vec2 corners[4]; /* on the barriers, clockwise from the first gate's left end */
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

/* Fills the picture down to the horizon, and returns that row of samples. Without `skyline` nothing
 * in it moves. */
int sky_draw(const struct road *road, bool skyline);

/* The track's ground, sloping away from the road into a sea whose level is its `lowest`. The caller
 * frees it. */
struct ground ground_make_shore(const struct track *track);
/* Fills the picture below the horizon, and returns the depth of the nearest crest, or infinity. */
double ground_draw_hills(const struct road *road, int horizon);
void ground_draw_flat(const struct road *road, enum paint_coverage coverage);

/* The slab and piers of a strip that is a bridge's. They come before all that lies flat. */
void road_draw_deck(const struct road *road, const struct road_strip *strip);
/* All that lies flat on a road or an arena's floor. */
void road_draw_ground(const struct road *road);
/* Barriers, walls, obstacles, the boards that warn of a bend, and the gantry with its lights as
 * they are at that tick. */
void road_draw_structures(const struct road *road, int tick);

/* The point that far to the right of one on the gate. */
static inline vec2 road_beside(const struct gate *gate, vec2 from, double right)
{
    return vec_step(from, vec_right(gate->forward), right);
}

/* Fills in the road's `strips`, for the caller to free. */
void road_find_strips(struct road *road);
/* Calls `draw` for each of them, with a projection that draws on that strip. */
void road_each_strip(const struct road *road,
                     void (*draw)(const struct road *road, const struct road_strip *strip));

enum { ROADSIDE_CACHE_SIDE = 48 };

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

/* Skid marks, oil, and the warning of a hunter. `effects` may be null. */
void objects_draw_flat(const struct projection *projection, const struct effects *effects,
                       const struct world *world);
/* Boxes, movers and shots. */
void objects_draw_solid(const struct projection *projection, const struct world *world);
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
    bool transparent, hunter;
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
