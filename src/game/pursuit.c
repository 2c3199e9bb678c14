#include "driftty/game/pursuit.h"

#include "driftty/game/collision.h"
#include "driftty/game/gun.h"
#include "driftty/track/query.h"
#include "game/pursuit_wave.h"

/* Only a hunter's nose hurts: the cosine of how far off its heading the player may be. */
#define NOSE_COSINE 0.7
/* A ram spins every hunter this near, which gives the player room to get away. */
#define SHOCK_M 22.0
#define RESCUE_LOOK_M 80.0

enum { SHOCK_TICKS = 2 * TICKS_PER_SECOND, RESCUE_AGAIN_TICKS = TICKS_PER_SECOND };
enum { RESCUE_HEADINGS = 16 };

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

static void start_parked(struct world *world)
{
    const struct track_source *source = &world->track->source;
    for (int player = 0; player < world->rules.players; player++) {
        world->bodies[player].kind = BODY_STATIC;
        world->bodies[player].inverse_mass = 0;
        world->pursuit.players[player].shots = 0;
    }
    for (int i = 0; i < source->hunter_count; i++)
        wave_spawn_hunter(world, i, source->hunters[i].at);
    world->pursuit.hunters_left = source->hunter_count;
}

void pursuit_start(struct world *world)
{
    for (int player = 0; player < world->rules.players; player++) {
        world_put_car(world, player, world->track->grid[player]);
        world->progress[player].place = player + 1;
        world->pursuit.players[player] =
            (struct pursuit_player){.lives = PURSUIT_LIVES, .shots = PURSUIT_MAGAZINE};
    }
    if (world->rules.parked)
        start_parked(world);
}

/* There is no road to go back to, so the car stops where it is and faces the most open ground. */
static void rescue(struct world *world, int player, struct events *events)
{
    struct pose pose = {world->bodies[player].position, 0};
    double most_room = 0;
    for (int i = 0; i < RESCUE_HEADINGS; i++) {
        const double heading = world->cars[player].heading + i * TRIG_TURN / RESCUE_HEADINGS;
        const vec2 end = vec_step(pose.at, trig_direction(heading), RESCUE_LOOK_M);
        const double room = track_ray(world->track, (struct segment){pose.at, end});
        if (room > most_room) {
            most_room = room;
            pose.heading = heading;
        }
    }
    world_put_car(world, player, pose);
    world->cars[player].rescues++;
    world->pursuit.players[player].rescue_ticks = RESCUE_AGAIN_TICKS;
    events_add(events, EVENT_RESCUE, player, pose.at, 0);
}

static void use_buttons(struct world *world, int player, struct command command,
                        struct events *events)
{
    if (command.buttons & COMMAND_RESCUE && !world->pursuit.players[player].rescue_ticks)
        rescue(world, player, events);
    if (command.buttons & COMMAND_USE)
        gun_fire(world, player, command, events);
}

void pursuit_drive(struct world *world, int car, struct command command, struct events *events)
{
    const bool player = car < world->rules.players;
    if (player && (world->rules.parked || !pursuit_alive(world, car)))
        command = (struct command){.buttons = COMMAND_HANDBRAKE};
    if (player)
        use_buttons(world, car, command, events);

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
    struct pursuit_player *pursuit_player = &world->pursuit.players[player];
    const vec2 at = world->bodies[player].position;
    pursuit_player->shield_ticks = PURSUIT_SHIELD_TICKS;
    pursuit_player->chain = pursuit_player->chain_ticks = 0;
    events_add(events, EVENT_LIFE_LOST, player, at, --pursuit_player->lives);
    if (pursuit_player->lives == 0)
        retire(world, player);
    for (int car = world->rules.players; car < world->car_count; car++)
        if (vec_distance(world->bodies[car].position, at) < SHOCK_M)
            world->cars[car].spin_ticks = SHOCK_TICKS;
}

void pursuit_meet(struct world *world, const struct contact *contact, struct events *events)
{
    const int player = contact->a;
    const int car = contact->b;
    const int hunter = car - world->rules.players;
    if (player >= world->rules.players || hunter < 0 || !world_has(world, car))
        return;
    if (world->rules.parked) {
        world->pursuit.reached[hunter] = world_time(world);
        wave_remove_hunter(world, car);
    } else if (!world->pursuit.players[player].shield_ticks && !world->cars[car].spin_ticks &&
               contact->speed > COLLISION_HIT_MPS &&
               vec_dot(world->cars[car].facing, contact->normal) > NOSE_COSINE) {
        lose_life(world, player, events);
    }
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

static bool time_is_up(const struct world *world)
{
    if (world->rules.parked)
        return world->pursuit.hunters_left == 0 || world_time(world) >= PURSUIT_PARKED_LIMIT_S;
    return world_time(world) >= PURSUIT_LIMIT_S;
}

void pursuit_update(struct world *world, struct events *events)
{
    if (world_time(world) <= 0)
        return;
    world->over = true;
    for (int player = 0; player < world->rules.players; player++) {
        if (!world->rules.parked)
            update_player(world, player, events);
        if (pursuit_alive(world, player) && time_is_up(world)) {
            retire(world, player);
            events_add(events, EVENT_TIME_UP, player, world->bodies[player].position, 0);
        }
        world->over = world->over && !pursuit_alive(world, player);
    }
    if (!world->over && !world->rules.parked)
        wave_update(world, events);
}
