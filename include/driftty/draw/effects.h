/* What cars leave behind them: skid marks, smoke, flames, streaks and sparks. All of it fades, and
 * none of it affects the race. */
#ifndef DRIFTTY_DRAW_EFFECTS_H
#define DRIFTTY_DRAW_EFFECTS_H

#include "driftty/draw/viewport.h"
#include "driftty/game/world.h"

enum { EFFECTS_SKIDS = 768, EFFECTS_PARTICLES = 256 };
enum { COLOR_SKID = 242, COLOR_RUBBER = 234 }; /* of a skid mark in ascii, and in blocks */

enum particle_kind {
    PARTICLE_NONE,
    PARTICLE_SMOKE,
    PARTICLE_DUST,
    PARTICLE_FLAME,
    PARTICLE_OIL,
    PARTICLE_SPARK,
    PARTICLE_GLITTER,
    PARTICLE_FIRE,
    PARTICLE_BOOST,
    PARTICLE_STREAK,
    PARTICLE_KINDS,
};

struct particle {
    enum particle_kind kind;
    int start_tick;
    vec2 at, velocity;
    vec2 car_velocity; /* of the car that it came from, when it did */
    double radius;     /* m, at its largest; 0 for a dot */
    int gate;          /* of that car, which tells a deck from the road under it */
};

/* A particle at one moment. */
struct particle_state {
    vec2 at;
    double age, life_fraction; /* seconds, and the fraction of its life that they are */
    double radius;
    char glyph;
    uint8_t color;
};

struct skid {
    vec2 from, at; /* one tyre's path since its last mark */
    int end_tick;
    bool by_rival;
    int gate;
};

/* Starts zeroed. Both lists are ring buffers, in which the newest replaces the oldest. */
struct effects {
    struct rng rng;
    struct skid skids[EFFECTS_SKIDS];
    struct particle particles[EFFECTS_PARTICLES];
    int next_skid, next_particle;
    vec2 last_skids[WORLD_CARS];      /* the middle of the axle */
    vec2 last_skid_sides[WORLD_CARS]; /* from there to the right tyre */
    int followed;                     /* the car that the camera is on, as the view last said */
    int next_puff;                    /* a tick */
};

void effects_observe(struct effects *effects, const struct world *world,
                     const struct events *events);
/* False when it is not alive at that tick. */
bool effects_particle_at(const struct particle *particle, int tick, struct particle_state *state);
void effects_draw_skids(const struct effects *effects, const struct viewport *viewport, int tick);
void effects_draw_particles(const struct effects *effects, const struct viewport *viewport,
                            int tick);

#endif
