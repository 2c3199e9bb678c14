/* Moves round bodies among walls and each other, and reports what touched. */
#ifndef DRIFTTY_PHYSICS_SPACE_H
#define DRIFTTY_PHYSICS_SPACE_H

#include <stdbool.h>
#include <stdint.h>

#include "driftty/base/geometry.h"
#include "driftty/base/level.h"
#include "driftty/base/spatial_grid.h"

enum body_kind {
    BODY_ABSENT,
    BODY_STATIC,    /* never moves */
    BODY_KINEMATIC, /* moves at its velocity, and nothing can push it */
    BODY_DYNAMIC,
};

struct body {
    enum body_kind kind;
    vec2 position, velocity;
    double radius;
    double inverse_mass; /* 0 unless dynamic */
    double restitution;  /* against walls; two bodies use the larger of theirs */
    /* Two bodies collide when each one's mask has a bit of the other's layer. All collide with
     * walls. */
    uint8_t layer, mask;
    struct level level; /* it touches only the bodies, walls and solids that this meets */
    bool sensor;        /* reports the bodies that it touches, and pushes none */
};

enum { SPACE_BODIES = 128, SPACE_CONTACTS = 128, SPACE_WALL = -1 };

/* The static geometry, borrowed. No body's centre ever crosses a wall. A solid pushes out a body
 * that was put inside it; list its edges among the walls to keep bodies from getting there. */
struct space {
    const struct segment *walls;
    const struct spatial_grid *wall_index;
    const struct polygon *solids;
    const struct spatial_grid *solid_index;
    const struct level *wall_levels; /* may be null */
    struct level solid_level;
};

struct contact {
    int a, b; /* indexes of bodies with a < b, or b is SPACE_WALL */
    vec2 point;
    vec2 normal;  /* points at a */
    double speed; /* at which they closed along the normal; 0 for a sensor and a body */
};

/* Contacts past the capacity are resolved but not reported. */
struct contacts {
    struct contact list[SPACE_CONTACTS];
    int count;
};

/* Advances at most SPACE_BODIES bodies, in as many substeps as keep each from tunnelling through
 * anything. Allocates nothing. */
void space_step(const struct space *space, struct body *bodies, int count, double seconds,
                struct contacts *contacts);

#endif
