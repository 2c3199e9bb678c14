#include "driftty/physics/body.h"

double body_bounce(struct body *a, struct body *b, const struct overlap *overlap)
{
    const vec2 normal = overlap->normal;
    const double closing = real_max(vec_dot(vec_sub(b->velocity, a->velocity), normal), 0);
    const double give = a->inverse_mass + b->inverse_mass;
    if (give == 0)
        return closing;

    const double shift = overlap->depth / give;
    a->position = vec_step(a->position, normal, shift * a->inverse_mass);
    b->position = vec_step(b->position, normal, -shift * b->inverse_mass);

    const double impulse = (1 + real_max(a->restitution, b->restitution)) * closing / give;
    a->velocity = vec_step(a->velocity, normal, impulse * a->inverse_mass);
    b->velocity = vec_step(b->velocity, normal, -impulse * b->inverse_mass);
    return closing;
}
