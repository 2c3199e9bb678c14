#include "driftty/session/live_race.h"

#define LONGEST_GAP_S 1.0
#define STUCK_MPS 4.0
#define POINTER_AHEAD_M 14.0

static bool is_from_behind(const struct live_race *live)
{
    return live->io.settings->view.kind == VIEW_CHASE;
}

void live_race_start(struct live_race *live, const struct race_setup *setup, struct track *track,
                     double now)
{
    struct race_session *session = &live->session;
    view_free(live->view);
    race_session_start(session, setup, track);
    *live = (struct live_race){.io = live->io, .session = *session, .clock = now};
    live->view = view_new(&session->track, session->race->plan.rules.seed);
    if (session->seating.count > 0) {
        controls_set_view(live->io.controls, is_from_behind(live));
        controls_start(live->io.controls, &session->race->world, session->seating);
    }
}

void live_race_free(struct live_race *live)
{
    view_free(live->view);
    race_session_free(&live->session);
}

int live_race_followed_car(const struct live_race *live)
{
    const struct race *race = live->session.race;
    const enum follow follow = live->io.settings->game.camera;
    int car = live->session.seating.cars[0];
    if (live->session.seating.count > 1 || modes[race->plan.rules.mode].has_hunters)
        return car;
    if (follow == FOLLOW_LEADER)
        car = race_car_in_place(race, 1);
    else if (follow >= FOLLOW_FIRST_RIVAL)
        car = int_min(race->plan.rules.players + (int)follow - FOLLOW_FIRST_RIVAL,
                      race->world.car_count - 1);
    return (car + live->camera) % race->world.car_count;
}

bool live_race_fell_behind(const struct live_race *live, double now)
{
    return now - live->clock > LONGEST_GAP_S;
}

static void time_stuck_cars(struct live_race *live)
{
    const struct world *world = &live->session.race->world;
    for (int seat = 0; seat < live->session.seating.count; seat++) {
        const int car = live->session.seating.cars[seat];
        const bool stuck = world->tick > COUNTDOWN_TICKS && world->cars[car].command.throttle > 0 &&
                           world_speed(world, car) < STUCK_MPS;
        live->stuck_ticks[seat] = stuck ? live->stuck_ticks[seat] + 1 : 0;
    }
}

/* From behind, the lower half of the picture is the ground right by the car. A pointer there counts
 * as further ahead, so that how far it is to one side says how hard to turn. */
static vec2 pointer_in_world(const struct live_race *live)
{
    const vec2 at = view_point(live->view, 0, live->pointer.x, live->pointer.y);
    if (!is_from_behind(live))
        return at;
    const vec2 car = live->session.race->world.bodies[live->session.seating.cars[0]].position;
    const vec2 up = trig_direction(view_turned(live->view, 0) - TRIG_PI / 2);
    return vec_step(at, up, real_max(0, POINTER_AHEAD_M - vec_dot(vec_sub(at, car), up)));
}

static void read_controls(struct live_race *live, struct command commands[MAX_SEATS])
{
    controls_set_view(live->io.controls, is_from_behind(live));
    if (live->pointer_seen)
        controls_set_pointer(live->io.controls, pointer_in_world(live));
    controls_step(live->io.controls, &live->session.race->world, commands);
}

bool live_race_step(struct live_race *live, double now)
{
    if (live_race_fell_behind(live, now))
        live->clock = now;
    if (now - live->clock < TICK_S)
        return false;
    live->clock += TICK_S;

    const struct race *race = live->session.race;
    const int seats = live->session.seating.count;
    struct command commands[MAX_SEATS] = {{0}};
    if (seats > 0)
        read_controls(live, commands);
    race_session_step(&live->session, commands);
    time_stuck_cars(live);
    view_observe(live->view, &race->world, &race->events);
    if (live->io.audio)
        audio_follow(live->io.audio, &race->world, &race->events,
                     (struct listeners){live_race_followed_car(live),
                                        int_max(seats, 1),
                                        {view_turned(live->view, 0), view_turned(live->view, 1)}});
    return true;
}

void live_race_pause(struct live_race *live)
{
    controls_release(live->io.controls);
    audio_quiet(live->io.audio);
}

void live_race_resume(struct live_race *live, double now)
{
    live->clock = now;
}
