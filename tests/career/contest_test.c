#include "driftty/career/career.h"

#include "driftty/base/text.h"
#include "support/model_contest.h"
#include "support/suite.h"

enum { MOST_TRIES = 12 };

static enum medal try_contest(enum contest_player player, const struct contest *contest, int seed)
{
    struct race_session session = {0};
    model_contest_run(player, contest, (uint64_t)seed, &session);
    const enum medal medal = targets_award(&contest->targets, &session.race->world);
    race_session_free(&session);
    return medal;
}

/* The bench has the rates, and the golds that take more tries. */
START_TEST(every_contest_gives_a_silver_to_guided_steering_and_to_held_keys)
{
    for (const struct contest *contest = contests; contest < contests + CONTESTS; contest++) {
        for (enum contest_player player = CONTEST_SKILLED; player <= CONTEST_HOLDS; player++)
            for (int seed = 1; try_contest(player, contest, seed) < MEDAL_SILVER; seed++)
                ck_require(seed < MOST_TRIES, "%s on %s: %s", contest->label, contest->track,
                           contest_player_names[player]);
    }
}

/* This try clears four waves. */
START_TEST(a_lazy_players_usual_game_on_pinball_is_no_gold)
{
    ck_assert_str_eq(contests[1].track, "pinball");
    ck_assert_int_eq(try_contest(CONTEST_LAZY, &contests[1], 1), MEDAL_SILVER);
}

START_TEST(the_grid_earns_nothing_and_every_text_fits)
{
    static const struct world world = {.progress = {{.place = 1}}};
    for (const struct contest *contest = contests; contest < contests + CONTESTS; contest++) {
        ck_assert_int_eq(targets_award(&contest->targets, &world), MEDAL_NONE);
        ck_assert_int_le(text_width(contest->label), 9);
        ck_assert_int_le(text_width(contest->task), 44);
        ck_assert_int_le(text_width(contest->advice), 80);
        for (enum medal medal = MEDAL_BRONZE; medal < MEDALS; medal++)
            ck_assert_int_le(text_width(targets_text(&contest->targets, medal).text), 9);
    }
}

START_TEST(a_duel_goes_by_the_gap_and_only_a_win_is_gold)
{
    const struct targets targets = {MEASURE_GAP, {0, 4, 2, 0}};
    static struct world world = {.progress = {{.place = 2, .car_state = CAR_FINISHED}}};
    static const double times[MEDALS] = {54.01, 54, 50.01, 49};
    world.progress[1].lap_began = 50;
    for (enum medal medal = MEDAL_NONE; medal < MEDALS; medal++) {
        world.progress[0].lap_began = times[medal];
        world.progress[0].place = medal == MEDAL_GOLD ? 1 : 2;
        ck_assert_int_eq(targets_award(&targets, &world), medal);
    }
}

START_TEST(the_aim_rises_with_the_points_and_falls_with_the_clock)
{
    static struct world world = {.tick = COUNTDOWN_TICKS + 26 * TICKS_PER_SECOND};
    world.drifts[0].score = 200;
    ck_assert_int_eq(targets_aim(&(struct targets){MEASURE_DRIFT, {0, 100, 200, 300}}, &world),
                     MEDAL_GOLD);
    ck_assert_int_eq(targets_aim(&(struct targets){MEASURE_TIME, {0, 30, 27, 25}}, &world),
                     MEDAL_SILVER);
}

int main(void)
{
    return SUITE_RUN(every_contest_gives_a_silver_to_guided_steering_and_to_held_keys,
                     a_lazy_players_usual_game_on_pinball_is_no_gold,
                     the_grid_earns_nothing_and_every_text_fits,
                     a_duel_goes_by_the_gap_and_only_a_win_is_gold,
                     the_aim_rises_with_the_points_and_falls_with_the_clock);
}
