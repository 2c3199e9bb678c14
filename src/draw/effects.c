#include "driftty/draw/effects.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/scene.h"

#define SKID_GAP_M 1.0
#define SKID_BREAK_M 4.0
#define SKID_SLIDE_MPS 7.0
#define SMOKE_SLIDE_MPS 12.0
#define DUST_MPS 8.0
#define AXLE_BEHIND_M 1.4
#define HALF_AXLE_M 1.5
#define TAIL_BEHIND_M 3.0
#define PUFF_SPREAD_MPS 4.0
#define PUFF_CARRIED_FRACTION 0.3
/* In a car with a boost, a player's smoke thickens up to this slide. */
#define THICKEST_SLIDE_MPS 24.0
#define THICKEST_SMOKE_M 3.0
#define FLAME_RADIUS_M 1.6
#define STREAK_AHEAD_M 9.0
#define STREAK_NEAREST_M 5.5
#define STREAK_FURTHEST_M 8.0
#define STREAK_LENGTH_M 6.0
#define STREAK_CHANCE 0.6 /* at each puff, in a full slipstream */

enum {
    PLAYER_SKID_TICKS = 4 * TICKS_PER_SECOND,
    RIVAL_SKID_TICKS = TICKS_PER_SECOND / 2,
    SKID_FADE_TICKS = TICKS_PER_SECOND / 4,
    PUFF_TICKS = TICKS_PER_SECOND / 20,
    FRAMES = 3,
    COLOR_OLD_RUBBER = 235,
};

/* A particle passes through three frames in its life. */
static const struct {
    double life_s;
    char glyphs[FRAMES + 1];
    uint8_t colors[FRAMES];
    double sizes[FRAMES]; /* fractions of its radius, if it has one */
} particle_styles[PARTICLE_KINDS] = {
    [PARTICLE_SMOKE] = {0.45, "%~.", {248, 245, 241}, {0.55, 1, 0.8}},
    [PARTICLE_DUST] = {0.40, "%:.", {223, 180, 180}, {0}},
    [PARTICLE_FLAME] = {0.25, "#*.", {159, 45, 33}, {0}},
    [PARTICLE_OIL] = {0.60, "o..", {97, 97, 54}, {0}},
    [PARTICLE_SPARK] = {0.40, "*+.", {229, COLOR_GOLD, COLOR_ORANGE}, {0}},
    [PARTICLE_GLITTER] = {0.45, "*+.", {COLOR_WHITE, COLOR_PINK, COLOR_PINK}, {0}},
    [PARTICLE_FIRE] = {0.75, "@#*", {227, COLOR_ORANGE, COLOR_KERB}, {0}},
    [PARTICLE_BOOST] = {0.25, "#*.", {227, COLOR_ORANGE, COLOR_KERB}, {1, 0.85, 0.4}},
    [PARTICLE_STREAK] = {0.35, "---", {67, 67, 60}, {0}},
};

static const struct burst {
    enum particle_kind kind;
    int count;
    double speed;
} bursts[EVENT_KINDS] = {
    [EVENT_WALL_HIT] = {PARTICLE_SPARK, 7, 26},
    [EVENT_CAR_HIT] = {PARTICLE_SPARK, 2, 20},
    [EVENT_RESCUE] = {PARTICLE_GLITTER, 10, 20},
    [EVENT_PICK_UP] = {PARTICLE_GLITTER, 6, 20},
    [EVENT_OILED] = {PARTICLE_OIL, 8, 16},
    [EVENT_SPUN] = {PARTICLE_SPARK, 12, 28},
    [EVENT_SHOT_BOUNCED] = {PARTICLE_SPARK, 3, 16},
    [EVENT_HUNTER_DESTROYED] = {PARTICLE_FIRE, 28, 26},
    [EVENT_LIFE_LOST] = {PARTICLE_FIRE, 36, 34},
};

/* It keeps the fraction `carried` of its car's velocity, and flies off at up to `spread` more. */
static void emit(struct effects *effects, struct particle particle, double carried, double spread)
{
    const vec2 direction = trig_direction(rng_between(&effects->rng, 0, TRIG_TURN));
    particle.velocity = vec_step(vec_scale(particle.car_velocity, carried), direction,
                                 spread * rng_between(&effects->rng, 0.3, 1));
    effects->particles[effects->next_particle] = particle;
    effects->next_particle = (effects->next_particle + 1) % EFFECTS_PARTICLES;
}

/* Whose marks last and whose smoke is thick. With more players than panes, that of them all would
 * hide the road. In a race with none it is the first car. */
static bool is_watched(const struct effects *effects, const struct world *world, int car)
{
    const int players = world->rules.players;
    return players > VIEW_PANES ? car == effects->followed : car < int_max(players, 1);
}

static void add_skids(struct effects *effects, const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    const struct body *body = &world->bodies[car];
    const vec2 axle = vec_step(body->position, state->facing, -AXLE_BEHIND_M);
    if (fabs(car_slide(state, body)) < SKID_SLIDE_MPS || state->surface != SURFACE_ASPHALT ||
        vec_distance(axle, effects->last_skids[car]) < SKID_GAP_M)
        return;
    const bool watched = is_watched(effects, world, car);
    const int end_tick = world->tick + (watched ? PLAYER_SKID_TICKS : RIVAL_SKID_TICKS);
    const vec2 across = vec_scale(vec_right(vec_unit(body->velocity)), HALF_AXLE_M);
    const bool joined = vec_distance(axle, effects->last_skids[car]) < SKID_BREAK_M;
    for (int side = -1; side <= 1; side += 2) {
        const vec2 at = vec_step(axle, across, side);
        const vec2 last = vec_step(effects->last_skids[car], effects->last_skid_sides[car], side);
        effects->skids[effects->next_skid] =
            (struct skid){joined ? last : at, at, end_tick, !watched, world_gate(world, car)};
        effects->next_skid = (effects->next_skid + 1) % EFFECTS_SKIDS;
    }
    effects->last_skids[car] = axle;
    effects->last_skid_sides[car] = across;
}

static enum particle_kind exhaust_of(const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    const bool loose = state->surface == SURFACE_GRASS || state->surface == SURFACE_SAND;
    if (state->boost.burning)
        return PARTICLE_BOOST;
    if (state->thunder_ticks)
        return PARTICLE_FLAME;
    if (state->oil_ticks)
        return PARTICLE_OIL;
    if (loose && world_speed(world, car) > DUST_MPS)
        return PARTICLE_DUST;
    if (state->spin_ticks || fabs(car_slide(state, &world->bodies[car])) > SMOKE_SLIDE_MPS)
        return PARTICLE_SMOKE;
    return PARTICLE_NONE;
}

static double puff_radius(const struct car *car, const struct body *body, enum particle_kind kind)
{
    if (kind == PARTICLE_SMOKE)
        return THICKEST_SMOKE_M * real_min(fabs(car_slide(car, body)) / THICKEST_SLIDE_MPS, 1);
    return kind == PARTICLE_BOOST ? FLAME_RADIUS_M : 0;
}

/* It is at rest. `car` is the one that it comes from, or NO_CAR. */
static struct particle particle_from(const struct world *world, int car, enum particle_kind kind,
                                     vec2 at)
{
    if (car == NO_CAR)
        return (struct particle){kind, world->tick, .at = at};
    return (struct particle){kind, world->tick, at, .car_velocity = world->bodies[car].velocity,
                             .gate = world_gate(world, car)};
}

/* The air of a slipstream passes on either side. */
static void add_streak(struct effects *effects, const struct world *world, int car)
{
    const struct body *body = &world->bodies[car];
    const vec2 direction = vec_unit(body->velocity);
    const double aside = rng_between(&effects->rng, STREAK_NEAREST_M, STREAK_FURTHEST_M);
    const vec2 at = vec_step(vec_step(body->position, direction, STREAK_AHEAD_M),
                             vec_right(direction), world->tick / PUFF_TICKS % 2 ? aside : -aside);
    emit(effects, particle_from(world, car, PARTICLE_STREAK, at), PUFF_CARRIED_FRACTION, 0);
}

static void puff(struct effects *effects, const struct world *world, int car)
{
    const enum particle_kind kind = exhaust_of(world, car);
    const struct car *state = &world->cars[car];
    const vec2 tail = vec_step(world->bodies[car].position, state->facing, -TAIL_BEHIND_M);
    if (kind != PARTICLE_NONE) {
        struct particle exhaust = particle_from(world, car, kind, tail);
        /* A rival's stays a dot, so that the player's own car is easy to find. */
        if (is_watched(effects, world, car) && state->model->traits.has_thick_smoke)
            exhaust.radius = puff_radius(state, &world->bodies[car], kind);
        emit(effects, exhaust, PUFF_CARRIED_FRACTION, PUFF_SPREAD_MPS);
    }
    if (state->slipstream > 0 && is_watched(effects, world, car) &&
        rng_chance(&effects->rng, STREAK_CHANCE * state->slipstream))
        add_streak(effects, world, car);
}

void effects_observe(struct effects *effects, const struct world *world,
                     const struct events *events)
{
    const bool puffing = world->tick >= effects->next_puff;
    if (puffing)
        effects->next_puff = world->tick + PUFF_TICKS;
    for (int car = 0; car < world->car_count; car++) {
        if (!world_has(world, car))
            continue;
        add_skids(effects, world, car);
        if (puffing)
            puff(effects, world, car);
    }
    for (const struct event *event = events->list; event < events->list + events->count; event++) {
        const struct burst *burst = &bursts[event->kind];
        for (int n = 0; n < burst->count; n++) {
            struct particle particle = particle_from(world, event->car, burst->kind, event->at);
            particle.start_tick -= n % FRAMES * burst->count / 2; /* so all frames show at once */
            emit(effects, particle, 0, burst->speed);
        }
    }
}

bool effects_particle_at(const struct particle *particle, int tick, struct particle_state *state)
{
    const double age = (tick - particle->start_tick) * TICK_S;
    const double life = particle_styles[particle->kind].life_s;
    if (age < 0 || age >= life)
        return false;
    const int frame = int_min(int_floor(age / life * FRAMES), FRAMES - 1);
    *state = (struct particle_state){
        /* It slows evenly, and comes to rest as it dies. */
        .at = vec_step(particle->at, particle->velocity, age * (1 - age / life / 2)),
        .age = age,
        .life_fraction = age / life,
        .radius = particle->radius * particle_styles[particle->kind].sizes[frame],
        .glyph = particle_styles[particle->kind].glyphs[frame],
        .color = particle_styles[particle->kind].colors[frame],
    };
    return true;
}

static bool shows_bare_road(const struct viewport *viewport, vec2 point)
{
    const struct cell_index at = camera_cell(&viewport->camera, point);
    if (!grid_contains(&viewport->grid, at.x, at.y))
        return false;
    const struct cell *cell = grid_at(&viewport->grid, at.x, at.y);
    return cell->glyph == ' ' && (cell->pen.bg == COLOR_ROAD || cell->pen.bg == COLOR_ROAD_UPHILL ||
                                  cell->pen.bg == COLOR_ROAD_DOWNHILL);
}

void effects_draw_skids(const struct effects *effects, const struct viewport *viewport, int tick)
{
    for (const struct skid *skid = effects->skids; skid < effects->skids + EFFECTS_SKIDS; skid++) {
        /* In blocks rivals' marks would look like more wheels, and be costly to send. */
        if (skid->end_tick <= tick || (skid->by_rival && viewport->blocks) ||
            !shows_bare_road(viewport, skid->at))
            continue;
        const bool fading = skid->end_tick - tick < SKID_FADE_TICKS;
        const uint8_t rubber = fading ? COLOR_OLD_RUBBER : COLOR_RUBBER;
        viewport_dot(viewport, skid->at, fading ? '.' : ':',
                     viewport->blocks ? rubber : COLOR_SKID);
    }
}

/* The oldest first, so that fresh smoke and flame lie on top. */
void effects_draw_particles(const struct effects *effects, const struct viewport *viewport,
                            int tick)
{
    for (int i = 0; i < EFFECTS_PARTICLES; i++) {
        const struct particle *particle =
            &effects->particles[(effects->next_particle + i) % EFFECTS_PARTICLES];
        struct particle_state state;
        if (!effects_particle_at(particle, tick, &state))
            continue;
        if (particle->kind == PARTICLE_STREAK) {
            const vec2 end = vec_step(state.at, vec_unit(particle->car_velocity), -STREAK_LENGTH_M);
            viewport_line(viewport, (struct segment){state.at, end}, state.color);
        } else if (state.radius > viewport->camera.scale / 2) {
            viewport_disc(viewport, state.at, state.radius, state.glyph,
                          (struct pen){state.color, state.color, PEN_OVER});
        } else {
            viewport_dot(viewport, state.at, state.glyph, state.color);
        }
    }
}
