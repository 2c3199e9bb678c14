#include "driftty/session/live_race.h"

#define LONGEST_GAP_S 1.0
#define POINTER_AHEAD_M 14.0

static bool is_from_behind(const struct live_race *live)
{
    return live->io.settings->view.kind == VIEW_CHASE;
}

void live_race_show(struct live_race *live, const struct race_session *session,
                    const struct world *world, double now)
{
    view_free(live->view);
    *live = (struct live_race){
        .io = live->io, .session = live->session, .shown = session, .world = world, .clock = now};
    live->view = view_new(&session->track, world->rules.seed);
    if (session->seating.count > 0) {
        controls_set_view(live->io.controls, is_from_behind(live));
        controls_start(live->io.controls, world, session->seating);
    }
}

void live_race_start(struct live_race *live, const struct race_setup *setup, struct track *track,
                     double now)
{
    race_session_start(&live->session, setup, track);
    live_race_show(live, &live->session, &live->session.race->world, now);
}

void live_race_free(struct live_race *live)
{
    view_free(live->view);
    race_session_free(&live->session);
}

int live_race_followed_car(const struct live_race *live)
{
    const struct race *race = live->shown->race;
    const enum follow follow = live->io.settings->game.camera;
    int car = live->shown->seating.cars[0];
    if (live->watching)
        return live->watched;
    if (live->shown->seating.count > 1 || modes[race->plan.rules.mode].has_hunters)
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

/* From behind, the lower half of the picture is the ground right by the car. A pointer there counts
 * as further ahead, so that how far it is to one side says how hard to turn. */
static vec2 pointer_in_world(const struct live_race *live)
{
    const vec2 at = view_point(live->view, 0, live->pointer.x, live->pointer.y);
    if (!is_from_behind(live))
        return at;
    const vec2 car = live->world->bodies[live->shown->seating.cars[0]].position;
    const vec2 up = trig_direction(view_turned(live->view, 0) - TRIG_PI / 2);
    return vec_step(at, up, real_max(0, POINTER_AHEAD_M - vec_dot(vec_sub(at, car), up)));
}

void live_race_read_controls(struct live_race *live, const struct world *world,
                             struct command commands[MAX_SEATS])
{
    if (live->shown->seating.count == 0)
        return;
    controls_set_view(live->io.controls, is_from_behind(live));
    if (live->pointer_seen)
        controls_set_pointer(live->io.controls, pointer_in_world(live));
    controls_step(live->io.controls, world, commands);
}

void live_race_observe(struct live_race *live, const struct events *events)
{
    view_observe(live->view, live->world, events);
    if (live->io.audio)
        audio_follow(live->io.audio, live->world, events,
                     (struct listeners){live_race_followed_car(live),
                                        int_max(live->shown->seating.count, 1),
                                        {view_turned(live->view, 0), view_turned(live->view, 1)}});
}

bool live_race_step(struct live_race *live, double now)
{
    if (live_race_fell_behind(live, now))
        live->clock = now;
    if (now - live->clock < TICK_S)
        return false;
    live->clock += TICK_S;

    struct command commands[MAX_SEATS] = {{0}};
    live_race_read_controls(live, live->world, commands);
    race_session_step(&live->session, commands);
    live_race_observe(live, &live->session.race->events);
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
