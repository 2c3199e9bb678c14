#include "driftty/career/lesson.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/store/track_file.h"

/* The tracks are in no catalogue, and set no records. Each has laps enough for the longest attempt,
 * and straights between its bends, so that they can be judged one by one. */
#define TRACK(name, landscape, laps) \
    "[track]\nformat = 1\nname = " name "\nlandscape = " landscape "\nlaps = " #laps "\n"
#define TILES(size) "[tiles]\nsize = " #size "\n"
#define ROW(tiles) "row = \"" tiles "\"\n"
#define NODE(x, y) "node = " #x " " #y " 24\n"

/* clang-format off */
static const char *const lesson_tracks[LESSONS] = {
    /* Bends both ways, wide enough to take flat out. */
    [LESSON_TIMING] = TRACK("Timing", "forest", 2) TILES(32)
        ROW("/--->---\\")
        ROW("|       |")
        ROW("|       |")
        ROW("|       |")
        ROW("|   /---/")
        ROW("|   |")
        ROW("|   |")
        ROW("|   |")
        ROW("\\---/"),
    /* Long straights into bends too narrow for their speed. */
    [LESSON_BRAKING] = TRACK("Braking", "city", 2) TILES(20)
        ROW("/->-------\\")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("\\---------/"),
    /* Two hairpins. */
    [LESSON_HANDBRAKE] = TRACK("Handbrake", "mountains", 3) "[road]\nrunoff = 4\n"
        NODE(-20, 0) NODE(30, 0) NODE(60, 0) NODE(74, 6) NODE(80, 20)
        NODE(74, 34) NODE(60, 40) NODE(30, 40) NODE(-30, 40) NODE(-60, 40)
        NODE(-74, 34) NODE(-80, 20) NODE(-74, 6) NODE(-60, 0) NODE(-40, 0),
    /* Straights just too long for a chain to last by itself. */
    [LESSON_LINKING] = TRACK("Linking", "water", 2) TILES(36)
        ROW("/->-\\")
        ROW("|   |")
        ROW("|   |")
        ROW("|   |")
        ROW("\\---/"),
    /* Wide bends to charge in, and straights to burn it on. */
    [LESSON_BOOST] = TRACK("Boost", "desert", 2) TILES(44)
        ROW("/->---\\")
        ROW("|     |")
        ROW("|     |")
        ROW("|     |")
        ROW("|     |")
        ROW("|     |")
        ROW("\\-----/"),
};
/* clang-format on */

#define BRAKING_FROM_MPS (140 / KMH_PER_MPS)
/* Wider than the drifter slides without its handbrake. */
#define HANDBRAKE_SLIP_RAD (50 * TRIG_DEGREE)
/* Faster than the drifter goes without its boost. */
#define BOOSTED_MPS (200 / KMH_PER_MPS)
/* A bend is judged this far past its end, where a car that ran wide has met the wall. */
#define RUN_OUT_M 20.0
/* A slower car is not told to brake, and is taken to be about to go this fast. */
#define SLOW_MPS 20.0

static const char *timing_fault(const struct lesson_attempt *attempt)
{
    static const char *const faults[CORNER_GRADES] = {
        [CORNER_EARLY] = "Early: you cut inside. Wait a moment longer.",
        [CORNER_LATE] = "Late: you ran wide. Turn in before the bend begins.",
    };
    const char *fault = faults[attempt->bend.grade];
    return fault || !attempt->bend.crashed ? fault : "You touched the wall.";
}

static const char *braking_fault(const struct lesson_attempt *attempt)
{
    if (attempt->bend.crashed)
        return "Into the wall. Brake sooner, then turn.";
    return attempt->bend.top_speed < BRAKING_FROM_MPS ? "Too gentle: reach 140 km/h first." : NULL;
}

static const char *handbrake_fault(const struct lesson_attempt *attempt)
{
    if (attempt->bend.widest_slip < HANDBRAKE_SLIP_RAD)
        return "Not sideways enough. Turn, then pull the handbrake.";
    return attempt->bend.crashed ? "Sideways, but into the wall. Start a little sooner." : NULL;
}

static const char *linking_fault(const struct lesson_attempt *attempt)
{
    if (attempt->bend.crashed)
        return "A wall loses the chain.";
    return attempt->bend.chain_ended ? "The chain ended. Steer again as you leave the bend." : NULL;
}

static const char *boost_fault(const struct lesson_attempt *attempt)
{
    if (attempt->bend.top_speed < BOOSTED_MPS)
        return "Under 200 km/h. Drift the bend, and boost out of it.";
    return attempt->bend.crashed ? "Fast, but into the wall. Braking ends the boost." : NULL;
}

/* clang-format off */
const struct lesson lessons[LESSONS] = {
    [LESSON_TIMING] = {
        "timing", "Timing",
        "One press takes a whole bend. The car slides, so press before the road turns.",
        "Time 4 bends perfectly", 4, {{MOVE_TURN, 0.8, false}}, timing_fault},
    [LESSON_BRAKING] = {
        "braking", "Braking", "Grip fades with speed. Slow down in a straight line, and then turn.",
        "From 140 km/h, take 3 bends cleanly", 3,
        {{MOVE_BRAKE, 1.2, false}, {MOVE_BRAKE, 0.85, false}, {MOVE_TURN, 0.6, false}},
        braking_fault},
    [LESSON_HANDBRAKE] = {
        "handbrake", "Handbrake", "The handbrake swings the tail round, and hardly slows the car.",
        "Slide 50 degrees through 3 hairpins", 3,
        {{MOVE_TURN, 0.5, false}, {MOVE_HANDBRAKE, 0.1, false}, {MOVE_HANDBRAKE, -0.3, false}},
        handbrake_fault},
    [LESSON_LINKING] = {
        "linking", "Linking",
        "Slide on out of one bend and into the next, and the chain multiplies your score.",
        "Carry the chain into 4 bends", 4, {{MOVE_TURN, 0.8, false}, {MOVE_LINK, -0.3, true}},
        linking_fault},
    [LESSON_BOOST] = {
        "boost", "Boost", "Drifting fills the gauge. Fire it on a straight: it costs grip.",
        "Reach 200 km/h, then turn cleanly, 3 times", 3,
        {{MOVE_BRAKE, 1.3, false}, {MOVE_TURN, 0.8, false}, {MOVE_BOOST, 0, true}}, boost_fault},
};
/* clang-format on */

struct race_setup lesson_setup(enum lesson_kind kind, struct track *track)
{
    const char *text = lesson_tracks[kind];
    if (!track_file_load_bytes(lessons[kind].name, text, strlen(text), track, NULL, NULL))
        abort();
    struct race_setup setup = {
        .plan.rules = {.mode = MODE_RACE, .cars = 1, .players = 1, .seed = kind}};
    rules_set_car(&setup.plan.rules, CAR_DRIFTER);
    return setup;
}

struct lesson_attempt lesson_start(enum lesson_kind kind, const struct world *world)
{
    return (struct lesson_attempt){.lesson = &lessons[kind],
                                   .bend.corner = corner_after(world->track, 0)};
}

bool lesson_is_passed(const struct lesson_attempt *attempt)
{
    return attempt->good >= attempt->lesson->needed;
}

bool lesson_is_over(const struct lesson_attempt *attempt)
{
    return lesson_is_passed(attempt) || attempt->missed >= LESSON_MISSES;
}

static void watch_bend(struct lesson_bend *bend, const struct world *world,
                       const struct events *events)
{
    const struct car *car = &world->cars[0];
    const struct body *body = &world->bodies[0];
    bend->top_speed = real_max(bend->top_speed, world_speed(world, 0));
    if (drift_is_sliding(car, body))
        bend->widest_slip = real_max(bend->widest_slip,
                                     bend->corner.side * trig_between(body->velocity, car->facing));
    bend->chain_ended |= world->drifts[0].chain == 0;
    for (const struct event *event = events->list; event < events->list + events->count; event++) {
        bend->crashed |= event->kind == EVENT_WALL_HIT || event->kind == EVENT_RESCUE;
        if (event->kind == EVENT_CORNER)
            bend->grade = (enum corner_grade)event->value;
    }
}

/* What is done on the way out of one bend pays only at the next, so the first is not judged. */
static bool needs_a_bend_before(const struct lesson *lesson)
{
    for (int i = 0; i < LESSON_PRESSES; i++)
        if (lesson->presses[i].at_exit)
            return true;
    return false;
}

bool lesson_observe(struct lesson_attempt *attempt, const struct world *world,
                    const struct events *events)
{
    struct lesson_bend *bend = &attempt->bend;
    if (lesson_is_over(attempt))
        return false;
    watch_bend(bend, world, events);
    if (world->progress[0].distance < bend->corner.exit + RUN_OUT_M)
        return false;
    const bool judged = attempt->previous.side || !needs_a_bend_before(attempt->lesson);
    if (judged) {
        attempt->fault = attempt->lesson->find_fault(attempt);
        attempt->judged_at = world_time(world);
        attempt->good += !attempt->fault;
        attempt->missed += attempt->fault != NULL;
    }
    attempt->previous = bend->corner;
    *bend = (struct lesson_bend){.corner = corner_after(world->track, bend->corner.end_gate)};
    return judged;
}

static enum action action_for(enum lesson_move move, int side)
{
    if (move == MOVE_TURN || move == MOVE_LINK)
        return side > 0 ? ACTION_RIGHT : ACTION_LEFT;
    return move == MOVE_BRAKE ? ACTION_BRAKE : move == MOVE_BOOST ? ACTION_BOOST : ACTION_HANDBRAKE;
}

int lesson_cues(const struct lesson_attempt *attempt, const struct world *world,
                struct lesson_cue cues[LESSON_CUES])
{
    const struct corner corners[] = {attempt->previous, attempt->bend.corner,
                                     corner_after(world->track, attempt->bend.corner.end_gate)};
    const double speed = world_speed(world, 0);
    int count = 0;
    for (const struct corner *corner = corners; corner < corners + COUNT_OF(corners); corner++) {
        for (int i = 0; corner->side && i < LESSON_PRESSES; i++) {
            const struct lesson_press *press = &attempt->lesson->presses[i];
            if (press->move == MOVE_NONE || (press->move == MOVE_BRAKE && speed < SLOW_MPS))
                continue;
            const double gap =
                (press->at_exit ? corner->exit : corner->entry) - world->progress[0].distance;
            cues[count++] = (struct lesson_cue){press->move, action_for(press->move, corner->side),
                                                gap / real_max(speed, SLOW_MPS) - press->lead};
        }
    }
    return count;
}
