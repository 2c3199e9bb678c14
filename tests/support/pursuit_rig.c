#include "support/pursuit_rig.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/store/track_file.h"
#include "driftty/track/layout.h"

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
    buffer_printf(&text, RIG_EMPTY_ARENA "player = 50 70\nhunter = 180 20\nhunter = 60 60\n%s",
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
    pursuit_spawn_hunter(world, car - world->rules.players, at);
    world->pursuit.hunters_left++;
    world->cars[car].no_collision_ticks = 0;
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
