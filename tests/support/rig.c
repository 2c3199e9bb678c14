#include "support/rig.h"

#include <stdlib.h>

#include "driftty/ai/rivals.h"
#include "driftty/base/memory.h"
#include "driftty/track/track.h"
#include "support/tracks.h"

static struct rules plain_rules(const struct track *track, int players)
{
    return (struct rules){
        .mode = track->source.kind == TRACK_ARENA ? MODE_PURSUIT : MODE_RACE,
        .laps = RULES_MAX_LAPS,
        .cars = players,
        .players = players,
    };
}

static void start(struct rig *rig, const struct track *track, enum steering steering,
                  struct rules rules, struct model_terminal terminal)
{
    world_start(&rig->world, track, &rules);
    rig->keyboard.terminal = terminal;
    rig->options = input_options_default();
    rig->options.steering = (int)steering;
    rig->controls = controls_new(&rig->options);
    controls_set_link(rig->controls, terminal.releases, terminal.lag);
    controls_start(rig->controls, &rig->world, seating_of_all(rig->world.rules.players));
}

struct rig *rig_new(const struct track *track, enum steering steering, int players,
                    struct model_terminal terminal)
{
    return rig_race(track, &(struct race_plan){.rules = plain_rules(track, players)}, steering,
                    terminal);
}

struct rig *rig_race(const struct track *track, const struct race_plan *plan,
                     enum steering steering, struct model_terminal terminal)
{
    struct race_plan settled = *plan;
    race_plan_normalise(&settled, track->source.kind);
    struct rig *rig = MEMORY_NEW(struct rig, 1);
    start(rig, track, steering, settled.rules, terminal);
    if (settled.rules.cars > settled.rules.players)
        rig->rivals = rivals_new(&rig->world, settled.difficulty);
    return rig;
}

static void put_car(struct world *world, int car, struct pose pose)
{
    struct track_spot spot = {0};
    track_locate(world->track, pose.at, &spot);
    world_put_car(world, car, pose);
    struct progress *progress = &world->progress[car];
    progress->gate = spot.gate;
    progress->distance = progress->furthest = spot.distance;
}

struct rig *rig_ring(enum steering steering, int players, struct model_terminal terminal)
{
    struct rig *rig = MEMORY_NEW(struct rig, 1);
    rig->own_track =
        tracks_generate((struct bubble_plan){.width = 30, .height = 12, .tile_size = 30});
    start(rig, &rig->own_track, steering, plain_rules(&rig->own_track, players), terminal);
    rig->world.tick = COUNTDOWN_TICKS;
    for (int car = 0; car < players; car++)
        put_car(&rig->world, car, (struct pose){vec(300 - 200 * car, 15), 0});
    return rig;
}

void rig_free(struct rig *rig)
{
    rivals_free(rig->rivals);
    hunters_free(rig->hunters);
    controls_free(rig->controls);
    track_free(&rig->own_track);
    free(rig);
}

void rig_put_car(struct rig *rig, vec2 at, double heading, double speed)
{
    put_car(&rig->world, 0, (struct pose){at, heading * TRIG_DEGREE});
    rig->world.bodies[0].velocity = vec_scale(rig->world.cars[0].facing, speed);
}

void rig_step(struct rig *rig)
{
    model_deliver(&rig->keyboard, rig->controls, world_time(&rig->world));
    controls_step(rig->controls, &rig->world, rig->commands);
    for (int car = rig->world.rules.players; rig->hunters && car < rig->world.car_count; car++)
        rig->commands[car] = hunters_drive(rig->hunters, &rig->world, car);
    for (int car = 0; rig->rivals && car < rig->world.car_count; car++)
        if (car >= rig->world.rules.players || rig->world.progress[car].car_state != CAR_RACING)
            rig->commands[car] = rivals_drive(rig->rivals, &rig->world, car);
    world_step(&rig->world, rig->commands, &rig->events);
}

void rig_run(struct rig *rig, double seconds)
{
    for (int i = int_round(seconds * TICKS_PER_SECOND); i > 0; i--)
        rig_step(rig);
}

void rig_down(struct rig *rig, uint32_t code)
{
    model_key_down(&rig->keyboard, code, world_time(&rig->world));
}

void rig_up(struct rig *rig, uint32_t code)
{
    model_key_up(&rig->keyboard, code, world_time(&rig->world));
}

void rig_tap(struct rig *rig, uint32_t code)
{
    rig_hold(rig, code, 0);
}

void rig_hold(struct rig *rig, uint32_t code, double seconds)
{
    rig_down(rig, code);
    rig_run(rig, seconds);
    rig_up(rig, code);
}

double rig_heading(const struct rig *rig)
{
    return rig->world.cars[0].heading / TRIG_DEGREE;
}
