#include "driftty/game/pursuit.h"

#include "driftty/game/world.h"

/* Only a hunter's nose hurts: the cosine of how far off its heading the player may be. */
#define NOSE_COSINE 0.7
/* A ram spins every hunter this near, which gives the player time to get away. */
#define RAM_SPIN_M 22.0
#define RESCUE_RAY_M 80.0

enum { RAM_SPIN_TICKS = 2 * TICKS_PER_SECOND, RESCUE_AGAIN_TICKS = TICKS_PER_SECOND };
enum { RESCUE_HEADINGS = 16 };

/* A hunter spawns this far from the players, if the arena allows: just out of sight. */
#define SPAWN_NEAR_M 55.0
#define SPAWN_FAR_M 85.0
/* Two announced spawns closer than this are at the same spawn point. */
#define SAME_SPAWN_M 1.0
#define FIRST_GAP_S 3.3
/* No wait is longer than this while fewer than MIN_ACTIVE_HUNTERS are present or announced. */
#define SHORT_GAP_S 0.8
#define GAP_SHRINK_PER_WAVE 0.07
#define BETWEEN_WAVES_S 2.0

enum { FIRST_WAVE_HUNTERS = 3, MORE_PER_WAVE = 2, MIN_ACTIVE_HUNTERS = 2 };
/* A new hunter passes through cars for this long, in case one stands on its spawn point. */
enum { FADE_IN_TICKS = TICKS_PER_SECOND / 2 };

bool pursuit_alive(const struct world *world, int player)
{
    return world->progress[player].car_state == CAR_RACING;
}

int pursuit_nearest_player(const struct world *world, vec2 point)
{
    int nearest = NO_CAR;
    double best = INFINITY;
    for (int player = 0; player < world->rules.players; player++) {
        const double distance = vec_distance(world->bodies[player].position, point);
        if (pursuit_alive(world, player) && distance < best) {
            best = distance;
            nearest = player;
        }
    }
    return nearest;
}

void pursuit_spawn_hunter(struct world *world, int hunter, vec2 at)
{
    const int car = world->rules.players + hunter;
    const int target = int_max(pursuit_nearest_player(world, at), 0);
    world->cars[car] =
        (struct car){.model = world->cars[car].model, .no_collision_ticks = FADE_IN_TICKS};
    world->progress[car].car_state = CAR_RACING;
    world_put_car(world, car,
                  (struct pose){at, trig_angle(vec_sub(world->bodies[target].position, at))});
}

void pursuit_remove_hunter(struct world *world, int car)
{
    world->bodies[car].kind = BODY_ABSENT;
    world->progress[car].car_state = CAR_OUT;
    world->pursuit.hunters_left--;
}

void pursuit_start(struct world *world)
{
    const bool parked = world->rules.parked;
    for (int player = 0; player < world->rules.players; player++) {
        world_put_car(world, player, world->track->grid[player]);
        world->progress[player].place = player + 1;
        world->pursuit.players[player] =
            (struct pursuit_player){.lives = PURSUIT_LIVES, .shots = parked ? 0 : PURSUIT_MAGAZINE};
        if (parked) {
            world->bodies[player].kind = BODY_STATIC;
            world->bodies[player].inverse_mass = 0;
        }
    }
    world->pursuit.hunters_left = parked ? world->track->source.hunter_count : 0;
    for (int i = 0; i < world->pursuit.hunters_left; i++)
        pursuit_spawn_hunter(world, i, world->track->source.hunters[i].at);
}

#define SHOT_RADIUS_M 1.4
/* Keys steer in steps, so a shot along the heading bends this far toward a hunter in plain view. */
#define ASSIST_RAD (12 * TRIG_DEGREE)
#define ASSIST_RANGE_M 60.0
#define DRIFT_RELOAD_S 0.7
/* An empty gun reloads one shot without a drift, so that there is always a way to fight. */
#define EMPTY_RELOAD_S 2.5
/* A slide this wide counts as a drift at any speed, so that a tight doughnut reloads too. */
#define WIDE_SLIDE_MPS 4.0

enum { BETWEEN_SHOTS_TICKS = TICKS_PER_SECOND / 4, CHAIN_TICKS = 3 * TICKS_PER_SECOND };

/* From the player to where a shot would meet the hunter, if it keeps its velocity. */
static vec2 intercept(const struct world *world, int player, int hunter)
{
    const struct body *body = &world->bodies[hunter];
    const vec2 gap = vec_sub(body->position, world->bodies[player].position);
    const vec2 rough = vec_step(gap, body->velocity, vec_length(gap) / GUN_SHOT_MPS);
    return vec_step(gap, body->velocity, vec_length(rough) / GUN_SHOT_MPS);
}

static double bend_toward(const struct world *world, int player, int hunter)
{
    return trig_between(world->cars[player].facing, intercept(world, player, hunter));
}

int gun_target(const struct world *world, int player)
{
    const vec2 from = world->bodies[player].position;
    int target = NO_CAR;
    double nearest = ASSIST_RANGE_M;
    for (int car = world->rules.players; car < world->car_count; car++) {
        const vec2 at = world->bodies[car].position;
        const double distance = vec_distance(from, at);
        if (!world_has(world, car) || distance >= nearest)
            continue;
        const double range = world->cars[car].model->radius + SHOT_RADIUS_M;
        const double half_width = trig_angle(vec(distance, range));
        if (fabs(bend_toward(world, player, car)) < ASSIST_RAD + half_width &&
            track_ray(world->track, 0, (struct segment){from, at}) == 1) {
            nearest = distance;
            target = car;
        }
    }
    return target;
}

static double line_of_fire(const struct world *world, int player, struct command command)
{
    if (command.buttons & COMMAND_AIM)
        return command.aim * TRIG_TURN / COMMAND_AIM_STEPS;
    const int target = gun_target(world, player);
    const double bend = target == NO_CAR ? 0 : bend_toward(world, player, target);
    return world->cars[player].heading + real_clamp(bend, -ASSIST_RAD, ASSIST_RAD);
}

static void gun_fire(struct world *world, int player, struct command command, struct events *events)
{
    struct pursuit_player *state = &world->pursuit.players[player];
    if (state->shots == 0 || state->gun_ticks)
        return;
    const struct body bullet = {
        .position = world->bodies[player].position,
        .velocity = vec_scale(trig_direction(line_of_fire(world, player, command)), GUN_SHOT_MPS),
        .radius = SHOT_RADIUS_M,
        .restitution = 1,
    };
    if (world_add_shot(world, (struct shot){.kind = SHOT_BULLET, .owner = player}, &bullet) < 0)
        return;
    state->shots--;
    state->gun_ticks = BETWEEN_SHOTS_TICKS;
    events_add(events, EVENT_SHOT_FIRED, player, bullet.position, 0);
}

static void gun_update(struct world *world, int player, struct events *events)
{
    struct pursuit_player *state = &world->pursuit.players[player];
    const struct body *body = &world->bodies[player];
    state->gun_ticks -= state->gun_ticks > 0;
    const struct car *car = &world->cars[player];
    const bool sliding = drift_is_sliding(car, body) || fabs(car_slide(car, body)) > WIDE_SLIDE_MPS;
    /* A chain's timer is paused while the car is sideways. */
    if (state->chain_ticks && !sliding && --state->chain_ticks == 0)
        state->chain = 0;

    if (state->shots < PURSUIT_MAGAZINE && sliding)
        state->reload += TICK_S / DRIFT_RELOAD_S;
    else if (state->shots == 0)
        state->reload += TICK_S / EMPTY_RELOAD_S;
    if (state->reload >= 1) {
        state->reload = 0;
        events_add(events, EVENT_RELOADED, player, body->position, ++state->shots);
    }
}

static void destroy(struct world *world, const struct shot *shot, int hunter, struct events *events)
{
    struct pursuit_player *state = &world->pursuit.players[shot->owner];
    state->chain = int_min(state->chain + 1, GUN_LONGEST_CHAIN);
    state->chain_ticks = CHAIN_TICKS;
    const int points = GUN_KILL_POINTS * state->chain * (1 + shot->bounces);
    state->score += points;
    state->kills++;
    pursuit_remove_hunter(world, hunter);
    events_add(events, EVENT_HUNTER_DESTROYED, shot->owner, world->bodies[hunter].position, points);
}

void gun_shot_hit(struct world *world, int shot, int other, const struct contact *contact,
                  struct events *events)
{
    struct body *body = &world->bodies[shot];
    struct shot *bullet = &world->shots[shot - WORLD_FIRST_SHOT];
    if (other != SPACE_WALL && other < WORLD_CARS) {
        body->kind = BODY_ABSENT;
        if (world_has(world, other) && !world->over)
            destroy(world, bullet, other, events);
    } else if (contact->speed > 0 && bullet->bounces == GUN_BOUNCES) {
        body->kind = BODY_ABSENT;
    } else if (contact->speed > 0) {
        /* A mover would otherwise add or take speed. */
        body->velocity = vec_scale(vec_unit(body->velocity), GUN_SHOT_MPS);
        bullet->bounces++;
        events_add(events, EVENT_SHOT_BOUNCED, bullet->owner, contact->point, 0);
    }
}

/* There is no road to go back to, so the car stops where it is and faces the most open ground. */
static void rescue(struct world *world, int player, struct events *events)
{
    struct pose pose = {world->bodies[player].position, 0};
    double most_clearance = 0;
    for (int i = 0; i < RESCUE_HEADINGS; i++) {
        const double heading = world->cars[player].heading + i * TRIG_TURN / RESCUE_HEADINGS;
        const vec2 end = vec_step(pose.at, trig_direction(heading), RESCUE_RAY_M);
        const double clearance = track_ray(world->track, 0, (struct segment){pose.at, end});
        if (clearance > most_clearance) {
            most_clearance = clearance;
            pose.heading = heading;
        }
    }
    world_put_car(world, player, pose);
    world->cars[player].rescues++;
    world->pursuit.players[player].rescue_ticks = RESCUE_AGAIN_TICKS;
    events_add(events, EVENT_RESCUE, player, pose.at, 0);
}

void pursuit_drive(struct world *world, int car, struct command command, struct events *events)
{
    const bool player = car < world->rules.players;
    if (player && (world->rules.parked || !pursuit_alive(world, car)))
        command = (struct command){.buttons = COMMAND_HANDBRAKE};
    if (player && command.buttons & COMMAND_RESCUE && !world->pursuit.players[car].rescue_ticks)
        rescue(world, car, events);
    if (player && command.buttons & COMMAND_USE)
        gun_fire(world, car, command, events);

    struct body *body = &world->bodies[car];
    world->cars[car].surface = track_surface(world->track, 0, body->position);
    car_drive(&world->cars[car], body, command);
    const double speed = world_speed(world, car);
    if (speed > PURSUIT_TOP_MPS)
        body->velocity = vec_scale(body->velocity, PURSUIT_TOP_MPS / speed);
}

static void retire(struct world *world, int player)
{
    world->progress[player].car_state = CAR_OUT;
    world->progress[player].lap_began = world_time(world);
}

static void lose_life(struct world *world, int player, struct events *events)
{
    struct pursuit_player *state = &world->pursuit.players[player];
    const vec2 at = world->bodies[player].position;
    state->shield_ticks = PURSUIT_SHIELD_TICKS;
    state->chain = state->chain_ticks = 0;
    events_add(events, EVENT_LIFE_LOST, player, at, --state->lives);
    if (state->lives == 0)
        retire(world, player);
    for (int car = world->rules.players; car < world->car_count; car++)
        if (vec_distance(world->bodies[car].position, at) < RAM_SPIN_M)
            world->cars[car].spin_ticks = RAM_SPIN_TICKS;
}

void pursuit_car_contact(struct world *world, const struct contact *contact, struct events *events)
{
    const int player = contact->a;
    const int car = contact->b;
    const int hunter = car - world->rules.players;
    if (player >= world->rules.players || hunter < 0 || !world_has(world, car))
        return;
    if (world->rules.parked) {
        world->pursuit.reached[hunter] = world_time(world);
        pursuit_remove_hunter(world, car);
    } else if (!world->pursuit.players[player].shield_ticks && !world->cars[car].spin_ticks &&
               contact->speed > COLLISION_HIT_MPS &&
               vec_dot(world->cars[car].facing, contact->normal) > NOSE_COSINE) {
        lose_life(world, player, events);
    }
}

static void begin_wave(struct world *world, struct events *events)
{
    struct pursuit *pursuit = &world->pursuit;
    const int alone = FIRST_WAVE_HUNTERS + MORE_PER_WAVE * pursuit->wave;
    pursuit->wave++;
    pursuit->hunters_left = alone + (world->rules.players - 1) * alone / 2;
    pursuit->unannounced = pursuit->hunters_left;
    events_add(events, EVENT_WAVE, NO_CAR, vec(0, 0), pursuit->wave);
}

/* Every player gains a life, which revives one who had none. */
static void end_wave(struct world *world, struct events *events)
{
    struct pursuit *pursuit = &world->pursuit;
    const int points = PURSUIT_WAVE_POINTS * pursuit->wave;
    for (int player = 0; player < world->rules.players; player++) {
        struct pursuit_player *state = &pursuit->players[player];
        state->score += pursuit_alive(world, player) ? points : 0;
        state->lives = int_min(state->lives + 1, PURSUIT_LIVES);
        world->progress[player].car_state = CAR_RACING;
        world->progress[player].lap_began = 0;
    }
    pursuit->cleared = pursuit->wave;
    pursuit->wait_ticks = int_round(BETWEEN_WAVES_S * TICKS_PER_SECOND);
    events_add(events, EVENT_WAVE_CLEARED, NO_CAR, vec(0, 0), points);
}

/* Higher is better: negative for one in use, and best between SPAWN_NEAR_M and SPAWN_FAR_M. */
static double spawn_point_score(const struct world *world, vec2 at)
{
    for (int i = 0; i < SOURCE_HUNTERS; i++) {
        const struct hunter_spawn *spawn = &world->pursuit.spawns[i];
        if (spawn->ticks && vec_distance(spawn->at, at) < SAME_SPAWN_M)
            return -1;
    }
    const vec2 player = world->bodies[pursuit_nearest_player(world, at)].position;
    const double distance = vec_distance(player, at);
    if (distance < SPAWN_NEAR_M)
        return distance / SPAWN_NEAR_M;
    return 1 + real_min(SPAWN_FAR_M / distance, 1);
}

static bool pick_spawn_point(struct world *world, vec2 *point)
{
    const struct track_source *source = &world->track->source;
    const int first = rng_below(&world->rng, source->hunter_count);
    double best = -1;
    for (int i = 0; i < source->hunter_count; i++) {
        const vec2 at = source->hunters[(first + i) % source->hunter_count].at;
        const double score = spawn_point_score(world, at);
        if (score > best) {
            best = score;
            *point = at;
        }
    }
    return best >= 0;
}

static void announce_hunter(struct world *world, struct events *events)
{
    struct pursuit *pursuit = &world->pursuit;
    int unused = 0;
    while (unused < SOURCE_HUNTERS &&
           (pursuit->spawns[unused].ticks || world_has(world, world->rules.players + unused)))
        unused++;
    if (unused == SOURCE_HUNTERS || !pick_spawn_point(world, &pursuit->spawns[unused].at))
        return;
    struct hunter_spawn *spawn = &pursuit->spawns[unused];
    spawn->ticks = PURSUIT_WARNING_TICKS;
    pursuit->unannounced--;
    pursuit->wait_ticks =
        int_round(FIRST_GAP_S * TICKS_PER_SECOND /
                  (1 + GAP_SHRINK_PER_WAVE * (pursuit->wave - 1) * (pursuit->wave - 1)));
    events_add(events, EVENT_HUNTER_DUE, NO_CAR, spawn->at, 0);
}

static void update_waves(struct world *world, struct events *events)
{
    struct pursuit *pursuit = &world->pursuit;
    for (int i = 0; i < SOURCE_HUNTERS; i++)
        if (pursuit->spawns[i].ticks && --pursuit->spawns[i].ticks == 0)
            pursuit_spawn_hunter(world, i, pursuit->spawns[i].at);

    if (pursuit->unannounced > 0 &&
        pursuit->hunters_left - pursuit->unannounced < MIN_ACTIVE_HUNTERS)
        pursuit->wait_ticks =
            int_min(pursuit->wait_ticks, int_round(SHORT_GAP_S * TICKS_PER_SECOND));
    if (pursuit->hunters_left == 0 && pursuit->cleared < pursuit->wave)
        end_wave(world, events);
    else if (pursuit->wait_ticks > 0)
        pursuit->wait_ticks--;
    else if (pursuit->hunters_left == 0)
        begin_wave(world, events);
    else if (pursuit->unannounced > 0)
        announce_hunter(world, events);
}

static void update_player(struct world *world, int player, struct events *events)
{
    struct pursuit_player *players = world->pursuit.players;
    players[player].shield_ticks -= players[player].shield_ticks > 0;
    players[player].rescue_ticks -= players[player].rescue_ticks > 0;
    if (pursuit_alive(world, player))
        gun_update(world, player, events);
    world->progress[player].place = 1;
    for (int other = 0; other < player; other++)
        world->progress[players[player].score > players[other].score ? other : player].place++;
}

void pursuit_update(struct world *world, struct events *events)
{
    if (world_time(world) <= 0)
        return;
    const bool time_is_up = world->rules.parked ? world->pursuit.hunters_left == 0 ||
                                                      world_time(world) >= PURSUIT_PARKED_LIMIT_S
                                                : world_time(world) >= PURSUIT_LIMIT_S;
    world->over = true;
    for (int player = 0; player < world->rules.players; player++) {
        if (!world->rules.parked)
            update_player(world, player, events);
        if (pursuit_alive(world, player) && time_is_up) {
            retire(world, player);
            events_add(events, EVENT_TIME_UP, player, world->bodies[player].position, 0);
        }
        world->over = world->over && !pursuit_alive(world, player);
    }
    if (!world->over && !world->rules.parked)
        update_waves(world, events);
}
