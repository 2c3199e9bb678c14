/* Models, from cars to trees, as lists of simple solids. */
#ifndef DRIFTTY_CHASE_MODEL_H
#define DRIFTTY_CHASE_MODEL_H

#include "chase/projection.h"

enum { MODEL_SOLIDS = 16 };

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
    uint8_t transparency;
    bool plain; /* each material is one colour, for a model too small to show shading */
};

/* Shades of one colour. */
struct material material_of(uint8_t color);
/* A material whose top is 0 is left out. */
void model_draw(const struct projection *projection, const struct solid solids[MODEL_SOLIDS],
                const struct material *materials, const struct model_pose *pose);

#endif
