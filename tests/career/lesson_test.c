#include "driftty/career/lesson.h"

#include "support/model_hands.h"
#include "support/model_racer.h"
#include "support/suite.h"

enum { SEEDS = 6, MOST_FAILURES = 1, ATTEMPT_TICKS = 90 * TICKS_PER_SECOND };

#define ASTRAY_RAD (25 * TRIG_DEGREE)
#define SETTLE_S 0.8

/* Taps each key that the coaching shows, on a terminal with no key releases and MODEL_LAG_S of lag.
 * It reacts 150 ms late, and mistimes each press. */
struct pupil {
    enum lesson_move ignores;
    double lateness; /* added to its turns */
};

/* What each lesson teaches. */
static const struct pupil unskilled[LESSONS] = {
    [LESSON_TIMING] = {.lateness = 0.45},     [LESSON_BRAKING] = {MOVE_BRAKE, 0},
    [LESSON_HANDBRAKE] = {MOVE_HANDBRAKE, 0}, [LESSON_LINKING] = {MOVE_LINK, 0},
    [LESSON_BOOST] = {MOVE_BOOST, 0},
};

static void tap(struct hands *hands, enum action action)
{
    hands_key(hands, action, true);
    hands_key(hands, action, false);
}

static void keep_to_the_road(struct hands *hands)
{
    struct observation seen;
    if (!hands_observe(hands, &seen))
        return;
    const double steered_at = real_max(hands->down_at[ACTION_LEFT], hands->down_at[ACTION_RIGHT]);
    const double error =
        trig_wrap(trig_angle(vec_sub(hands_aim_point(hands, &seen), seen.position)) - seen.heading);
    if (hands_are_stuck(hands, &seen))
        tap(hands, ACTION_RESCUE);
    else if (world_time(&hands->rig->world) - steered_at > SETTLE_S && fabs(error) > ASTRAY_RAD)
        tap(hands, error < 0 ? ACTION_LEFT : ACTION_RIGHT);
}

/* `press_at` has, for each action, the times at which the pupil is about to press it. */
static void read_cues(struct pupil pupil, const struct lesson_attempt *attempt, struct hands *hands,
                      double press_at[DRIVING_ACTIONS], double noticed_at[DRIVING_ACTIONS])
{
    const double now = world_time(&hands->rig->world);
    const double notice_s = 0.1;
    struct lesson_cue cues[LESSON_CUES];
    const int count = lesson_cues(attempt, &hands->rig->world, cues);
    for (const struct lesson_cue *cue = cues; cue < cues + count; cue++) {
        const double due_in =
            cue->due_in - MODEL_LAG_S + (cue->move == MOVE_TURN ? pupil.lateness : 0);
        if (cue->move == pupil.ignores || due_in > notice_s || due_in < 0 ||
            press_at[cue->action] > 0 || now - noticed_at[cue->action] < 2 * notice_s)
            continue;
        noticed_at[cue->action] = now;
        press_at[cue->action] = now + due_in + HANDS_REACTION_TICKS * TICK_S;
        for (int i = 0; i < 3; i++)
            press_at[cue->action] += rng_between(&hands->rng, -MODEL_JITTER_S, MODEL_JITTER_S);
    }
}

static bool passes(enum lesson_kind kind, struct pupil pupil, uint64_t seed)
{
    struct track track;
    const struct race_setup setup = lesson_setup(kind, &track);
    const struct race_plan plan = race_setup_plan(&setup, &track);
    struct model_habit habit = {.terminal = RIG_XTERM};
    habit.terminal.lag = MODEL_LAG_S;
    struct rig *rig = rig_race(&track, &plan, STEERING_GUIDED, habit.terminal);
    struct hands hands = hands_make(&habit, rig, 0, seed);
    struct lesson_attempt attempt = lesson_start(kind, &rig->world);
    double press_at[DRIVING_ACTIONS] = {0}, noticed_at[DRIVING_ACTIONS] = {0};
    tap(&hands, ACTION_THROTTLE);
    while (!lesson_is_over(&attempt) && rig->world.tick < ATTEMPT_TICKS) {
        read_cues(pupil, &attempt, &hands, press_at, noticed_at);
        for (int action = 0; action < DRIVING_ACTIONS; action++) {
            if (press_at[action] > 0 && world_time(&rig->world) >= press_at[action]) {
                tap(&hands, (enum action)action);
                press_at[action] = 0;
            }
        }
        keep_to_the_road(&hands);
        rig_step(rig);
        lesson_observe(&attempt, &rig->world, &rig->events);
    }
    ck_assert_msg(lesson_is_over(&attempt), "%s does not end", lessons[kind].name);
    rig_free(rig);
    track_free(&track);
    return lesson_is_passed(&attempt);
}

static int count_passes(enum lesson_kind kind, struct pupil pupil)
{
    int count = 0;
    for (int seed = 0; seed < SEEDS; seed++)
        count += passes(kind, pupil, (uint64_t)seed);
    return count;
}

START_TEST(a_player_who_follows_the_coaching_passes_under_lag)
{
    for (enum lesson_kind kind = 0; kind < LESSONS; kind++) {
        const int count = count_passes(kind, (struct pupil){0});
        ck_assert_msg(count >= SEEDS - MOST_FAILURES, "%s: %d passes", lessons[kind].name, count);
    }
}

START_TEST(the_same_player_without_the_skill_always_fails)
{
    for (enum lesson_kind kind = 0; kind < LESSONS; kind++) {
        const int count = count_passes(kind, unskilled[kind]);
        ck_assert_msg(count == 0, "%s: %d passes", lessons[kind].name, count);
    }
}

START_TEST(turning_in_early_fails_the_timing_too)
{
    ck_assert_int_eq(count_passes(LESSON_TIMING, (struct pupil){.lateness = -0.6}), 0);
}

int main(void)
{
    return SUITE_RUN(a_player_who_follows_the_coaching_passes_under_lag,
                     the_same_player_without_the_skill_always_fails,
                     turning_in_early_fails_the_timing_too);
}
