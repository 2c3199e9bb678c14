/* What cars leave behind them: skid marks, smoke, flames and sparks. All of it fades, and none of
 * it affects the race. */
#ifndef DRIFTTY_VIEW_EFFECTS_H
#define DRIFTTY_VIEW_EFFECTS_H

#include "driftty/draw/viewport.h"
#include "driftty/game/world.h"

enum { EFFECTS_SKIDS = 768, EFFECTS_PARTICLES = 256 };

enum particle_kind {
    PARTICLE_NONE,
    PARTICLE_SMOKE,
    PARTICLE_DUST,
    PARTICLE_FLAME,
    PARTICLE_OIL,
    PARTICLE_SPARK,
    PARTICLE_GLITTER,
    PARTICLE_FIRE,
    PARTICLE_KINDS,
};

struct particle {
    enum particle_kind kind;
    int start_tick;
    vec2 at, velocity;
};

struct skid {
    vec2 at;
    int end_tick;
    bool by_rival;
};

/* Starts zeroed. Both lists are ring buffers, in which the newest replaces the oldest. */
struct effects {
    struct rng rng;
    struct skid skids[EFFECTS_SKIDS];
    struct particle particles[EFFECTS_PARTICLES];
    int next_skid, next_particle;
    vec2 last_skids[WORLD_CARS];
    int next_puff; /* a tick */
};

void effects_observe(struct effects *effects, const struct world *world,
                     const struct events *events);
void effects_draw_skids(const struct effects *effects, const struct viewport *viewport, int tick);
void effects_draw_particles(const struct effects *effects, const struct viewport *viewport,
                            int tick);

#endif
