/* Round bodies, and the impulse that parts two of them. */
#ifndef DRIFTTY_PHYSICS_BODY_H
#define DRIFTTY_PHYSICS_BODY_H

#include <stdbool.h>
#include <stdint.h>

#include "driftty/physics/overlap.h"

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
    /* Two bodies meet when each one's mask has a bit of the other's layer. Walls meet them all. */
    uint8_t layer, mask;
    bool sensor; /* reports the bodies that it touches, and pushes none */
};

/* Moves the two apart and, if they are closing, bounces them. The overlap's normal points at `a`.
 * Returns the speed at which they were closing, or 0. */
double body_bounce(struct body *a, struct body *b, const struct overlap *overlap);

#endif
