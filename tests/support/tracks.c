#include "support/tracks.h"

#include "driftty/game/car.h"
#include "driftty/store/catalog.h"
#include "driftty/track/track.h"
#include "support/suite.h"

struct track tracks_of_layout(enum layout layout, struct bubble_plan plan)
{
    struct track_source source = layout_source(layout, &plan);
    struct track track;
    const bool built = track_build(&track, &source, NULL);
    source_free(&source);
    ck_require(built, "seed %llu does not build", (unsigned long long)plan.seed);
    return track;
}

struct track tracks_generate(struct bubble_plan plan)
{
    return tracks_of_layout(LAYOUT_RING, plan);
}

struct track tracks_default(uint64_t seed)
{
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    plan.seed = seed;
    return tracks_generate(plan);
}

struct bubble_plan tracks_plan_number(int number)
{
    const int sides = BUBBLE_MAX_SIDE - BUBBLE_MIN_SIDE + 1;
    return (struct bubble_plan){
        .seed = (uint64_t)number,
        .width = BUBBLE_MIN_SIDE + number % sides,
        .height = BUBBLE_MIN_SIDE + number / sides % sides,
        .detour = number % 5 / 4.0,
        .tile_size = TILE_MIN_SIZE_M + number % 46,
    };
}

bool tracks_measured(int index, struct track *track)
{
    if (index < TRACKS_MEASURED_SEEDS) {
        *track = tracks_default((uint64_t)index + 1);
        return true;
    }
    int left = index - TRACKS_MEASURED_SEEDS;
    for (const struct shipped_track *file = shipped_tracks; file->name; file++) {
        ck_require(catalog_load_shipped(file->name, track, NULL), "%s is broken", file->name);
        if (track->source.kind != TRACK_ARENA && !track_has_heights(track) && left-- == 0)
            return true;
        track_free(track);
    }
    return false;
}

bool tracks_of_group(enum layout group, int index, bool hills, struct track *track)
{
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    plan.seed = (uint64_t)index + 1;
    if (group != LAYOUTS && index < TRACKS_MEASURED_SEEDS)
        *track = tracks_of_layout(group, plan);
    else if (group != LAYOUTS || !tracks_measured(TRACKS_MEASURED_SEEDS + index, track))
        return false;
    if (hills) {
        struct track flat = *track;
        source_add_hills(&flat.source, plan.seed);
        ck_require(track_build(track, &flat.source, NULL), "%s does not build", flat.source.title);
        track_free(&flat);
    }
    return true;
}

void tracks_start_world(struct world *world, const struct track *track, struct rules rules)
{
    world_start(world, track, &rules);
    tracks_run(world, (struct command){0}, COUNTDOWN_TICKS * TICK_S, EVENT_COUNTDOWN);
}

void tracks_put_car(struct world *world, int car, double distance, double offset, double speed)
{
    const struct track_spot spot = track_spot_at(world->track, distance);
    const vec2 at = vec_step(spot.centre, vec_right(spot.direction), offset);
    world_put_car(world, car, (struct pose){at, trig_angle(spot.direction)});
    world->bodies[car].velocity = vec_scale(spot.direction, speed);
    struct progress *progress = &world->progress[car];
    progress->gate =
        spot.gate + int_floor(distance / world->track->length) * world->track->gate_count;
    progress->distance = progress->furthest = distance;
}

struct command tracks_follow_road(const struct world *world, int car, double speed)
{
    const double ahead = (speed < 0 ? -8 : 8) + speed * 0.7;
    const vec2 aim = track_spot_at(world->track, world->progress[car].distance + ahead).centre;
    const struct car *state = &world->cars[car];
    const double error = trig_between(state->facing, vec_sub(aim, world->bodies[car].position));
    return (struct command){
        .steer = car_steer_to_heading(state, world_speed(world, car), error, 1),
        .throttle = world_speed(world, car) < fabs(speed) ? COMMAND_FULL_PEDAL : 0,
    };
}

int tracks_run(struct world *world, struct command command, double seconds, enum event_kind kind)
{
    const struct command commands[WORLD_CARS] = {command};
    struct events events;
    int seen = 0;
    for (int step = int_round(seconds * TICKS_PER_SECOND); step > 0; step--) {
        world_step(world, commands, &events);
        for (int i = 0; i < events.count; i++)
            seen += events.list[i].kind == kind;
    }
    return seen;
}
