#include "support/pursuit_rig.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/ai/heading.h"
#include "driftty/game/pursuit_wave.h"
#include "driftty/store/track_file.h"
#include "driftty/track/arena_generator.h"
#include "driftty/track/query.h"

#define SIGHT_M 50.0
#define WALL_WORRY_M 30.0
#define TAP_RAD (22.5 * TRIG_DEGREE)
#define MOST_AHEAD_RAD (35 * TRIG_DEGREE)
#define MISJUDGEMENT_RAD (12 * TRIG_DEGREE)
#define FIRE_WITHIN_RAD (25 * TRIG_DEGREE)
#define FUMBLE_CHANCE 0.2

enum { REACTION_TICKS = TICKS_PER_SECOND * 150 / 1000 };

static void insist(bool built, const struct error *error)
{
    if (built)
        return;
    fprintf(stderr, "%s\n", error->text);
    abort();
}

void rig_arena(struct track *track, const char *text)
{
    struct error error;
    insist(track_file_load_bytes("arena", text, strlen(text), track, NULL, &error), &error);
}

void rig_generated_arena(struct track *track, uint64_t seed)
{
    struct error error;
    struct track_source source = arena_generate(seed);
    insist(track_file_build(source.title, &source, track, &error), &error);
    source_free(&source);
}

struct world *rig_quiet_world(int players, const char *more_sections)
{
    static struct track track;
    static struct world world;
    struct buffer text = {0};
    buffer_printf(&text, RIG_ROOM "player = 50 70\nhunter = 180 20\nhunter = 60 60\n%s",
                  more_sections);
    track_free(&track);
    rig_arena(&track, buffer_text(&text));
    buffer_free(&text);
    world_start(&world, &track,
                &(struct rules){.mode = MODE_PURSUIT, .cars = players, .players = players});
    world.tick = COUNTDOWN_TICKS;
    world.pursuit.wait_ticks = INT_MAX;
    car_face(&world.cars[0], 0);
    return &world;
}

int rig_add_hunter(struct world *world, vec2 at, double heading, double speed)
{
    const int car = world->car_count;
    wave_place_hunter(world, car - world->rules.players, at);
    world->pursuit.hunters_left++;
    world->cars[car].ghost_ticks = 0;
    car_face(&world->cars[car], heading);
    world->bodies[car].velocity = vec_scale(world->cars[car].facing, speed);
    return car;
}

int rig_run_until(struct world *world, struct command command, enum event_kind kind, double seconds,
                  struct event *event)
{
    const struct command commands[WORLD_CARS] = {command};
    for (int step = 1; step <= int_round(seconds * TICKS_PER_SECOND); step++) {
        struct events events;
        world_step(world, commands, &events);
        for (int i = 0; i < events.count; i++) {
            if (events.list[i].kind != kind)
                continue;
            if (event)
                *event = events.list[i];
            return step;
        }
    }
    return 0;
}

static double room_toward(const struct world *world, int player, double turn)
{
    const vec2 from = world->bodies[player].position;
    const vec2 to = vec_step(from, trig_direction(world->cars[player].heading + turn), SIGHT_M);
    return SIGHT_M * track_ray(world->track, (struct segment){from, to});
}

/* The bearing of the nearest hunter in sight. */
static bool spot_hunter(const struct world *world, int player, double *bearing)
{
    double nearest = SIGHT_M;
    for (int car = world->rules.players; car < world->car_count; car++) {
        const vec2 gap = vec_sub(world->bodies[car].position, world->bodies[player].position);
        if (world_has(world, car) && vec_length(gap) < nearest) {
            nearest = vec_length(gap);
            *bearing = trig_between(world->cars[player].facing, gap);
        }
    }
    return nearest < SIGHT_M;
}

static void decide(struct clumsy *clumsy, const struct world *world, int player)
{
    double bearing = 0;
    const bool seen = spot_hunter(world, player, &bearing);
    bearing += rng_between(&clumsy->rng, -MISJUDGEMENT_RAD, MISJUDGEMENT_RAD);
    const bool armed = world->pursuit.fighters[player].shots > 0;
    clumsy->trigger = seen && fabs(bearing) < FIRE_WITHIN_RAD;
    clumsy->tap = 0;
    if (room_toward(world, player, 0) < WALL_WORRY_M)
        clumsy->tap = room_toward(world, player, 1) < room_toward(world, player, -1) ? -1 : 1;
    else if (seen && armed && fabs(bearing) > TAP_RAD)
        clumsy->tap = bearing < 0 ? -1 : 1;
    else if (seen && !armed && fabs(bearing) < 2 * TAP_RAD)
        clumsy->tap = bearing < 0 ? 1 : -1;
    if (rng_chance(&clumsy->rng, FUMBLE_CHANCE)) {
        clumsy->tap = 0;
        clumsy->trigger = false;
    }
}

struct command clumsy_play(struct clumsy *clumsy, const struct world *world, int player)
{
    const struct car *car = &world->cars[player];
    struct command command = {.throttle = COMMAND_FULL_PEDAL};
    if (world_time(world) <= 0) {
        clumsy->target = car->heading;
    } else if (world->tick % REACTION_TICKS == 0) {
        const double ahead = trig_wrap(clumsy->target - car->heading) + clumsy->tap * TAP_RAD;
        clumsy->target = car->heading + real_clamp(ahead, -MOST_AHEAD_RAD, MOST_AHEAD_RAD);
        command.buttons = clumsy->trigger ? COMMAND_USE : 0;
        decide(clumsy, world, player);
    }
    command.steer =
        heading_steer(car, world_speed(world, player), trig_wrap(clumsy->target - car->heading), 1);
    return command;
}
