#include "screens/results.h"

#include "support/suite.h"

static struct race race;
static struct race_session session = {.race = &race};
static const struct results_table table = {.session = &session};

/* The player finishes at that time, between rivals at 60 and 61 s. */
static void finish(enum mode mode, int cars, double time)
{
    const double times[] = {time, 60, 61};
    race.plan.rules = race.world.rules = (struct rules){.mode = mode, .cars = cars, .players = 1};
    race.world.car_count = cars;
    session.seating = seating_of_all(1);
    race.roster = (struct roster){.names = {"You", "Blue", "Green"}};
    for (int car = 0; car < cars; car++) {
        struct progress *progress = &race.world.progress[car];
        *progress = (struct progress){CAR_FINISHED, .place = 1, .laps = 1,
                                      .lap_times = {times[car]}, .lap_began = times[car]};
        for (int other = 0; other < cars; other++)
            progress->place += times[other] < times[car];
    }
}

static void expect(const char *headline, const char *detail, const char *big_text, enum medal medal)
{
    const struct results_summary summary = results_summarize(&table);
    ck_assert_str_eq(summary.headline, headline);
    ck_assert_str_eq(summary.detail, detail);
    ck_assert_str_eq(summary.big_text, big_text);
    ck_assert_int_eq(summary.medal, medal);
}

START_TEST(a_race_gives_the_place_and_the_margin)
{
    finish(MODE_RACE, 3, 59.75);
    expect("You win!", "0.25 s ahead of Blue", "1st", MEDAL_GOLD);
    finish(MODE_RACE, 3, 62.5);
    expect("You finished 3rd of 3", "2.50 s behind Blue", "3rd", MEDAL_BRONZE);
    finish(MODE_RACE, 3, 178.5);
    expect("You finished 3rd of 3", "1:58.50 behind Blue", "3rd", MEDAL_BRONZE);
    finish(MODE_DRIFT, 3, 60.5);
    race.world.drifts[1].score = 1200;
    expect("You finished 2nd of 3", "1,200 points behind Blue", "2nd", MEDAL_SILVER);
}
END_TEST

static int difficulty_step(enum difficulty difficulty, double time)
{
    race.plan.difficulty = difficulty;
    finish(MODE_RACE, 3, time);
    return results_difficulty_step(&session);
}

START_TEST(only_a_wide_margin_offers_another_level_and_only_one_that_exists)
{
    ck_assert_int_eq(difficulty_step(DIFFICULTY_NORMAL, 55), 1);
    ck_assert_int_eq(difficulty_step(DIFFICULTY_NORMAL, 59), 0);
    ck_assert_int_eq(difficulty_step(DIFFICULTY_NORMAL, 63), 0);
    ck_assert_int_eq(difficulty_step(DIFFICULTY_NORMAL, 70), -1);
    ck_assert_int_eq(difficulty_step(DIFFICULTY_EXPERT, 55), 0);
    ck_assert_int_eq(difficulty_step(DIFFICULTY_EASY, 70), 0);
    finish(MODE_DRIFT, 3, 59);
    race.world.drifts[0].score = 2000;
    race.world.drifts[1].score = 1000;
    ck_assert_int_eq(results_difficulty_step(&session), 1);
    race.assisted = true;
    ck_assert_int_eq(results_difficulty_step(&session), 0);
}
END_TEST

START_TEST(a_trial_says_how_far_off_the_next_target_is)
{
    session.medals = (struct targets){MEASURE_TIME, {0, 22, 20, 18}};
    finish(MODE_TRIAL, 1, 20.5);
    expect("Bronze medal", "0.50 s short of silver", "20.50", MEDAL_BRONZE);
    finish(MODE_TRIAL, 1, 21);
    expect("Bronze medal", "0.40 s short of the next target", "21.00", MEDAL_BRONZE);
    session.earlier_lap = 18.2;
    expect("Bronze medal", "3.00 s short of gold", "21.00", MEDAL_BRONZE);
    finish(MODE_TRIAL, 1, 17);
    expect("Gold medal!", "", "17.00", MEDAL_GOLD);
}
END_TEST

START_TEST(a_pursuit_gives_the_score_and_what_was_left)
{
    finish(MODE_PURSUIT, 1, 30);
    race.world.pursuit = (struct pursuit){.wave = 3, .hunters_left = 2, .players[0].score = 900};
    expect("Caught in wave 3", "with 2 hunters to go", "900", MEDAL_NONE);
}
END_TEST

START_TEST(records_are_told_against_the_best_before_them)
{
    struct buffer text = {0};
    finish(MODE_RACE, 3, 59);
    session.outcomes[0] = (struct record_outcome){.ranks = {2, 0, 4}, .previous = {18.5, 0, 2100}};
    ck_assert(!results_list_records(&session, &text));
    ck_assert_str_eq(text.data, "Top ten: lap 2nd (best 18.50), drift score 4th (best 2,100)");
    buffer_clear(&text);
    session.outcomes[0].ranks[RECORD_LAP] = 1;
    ck_assert(results_list_records(&session, &text));
    ck_assert_str_eq(text.data, "New record: lap (was 18.50)");
    buffer_clear(&text);
    session.outcomes[0] = (struct record_outcome){.ranks = {1, 1}};
    ck_assert(!results_list_records(&session, &text));
    ck_assert_str_eq(text.data, "First on record here: lap, race time");
    buffer_free(&text);
}
END_TEST

START_TEST(of_two_players_in_a_pursuit_the_better_is_first_and_earns_the_medal)
{
    finish(MODE_PURSUIT, 2, 70);
    race.plan.rules.players = race.world.rules.players = 2;
    session.seating = seating_of_all(2);
    race.world.pursuit = (struct pursuit){.wave = 2, .hunters_left = 1, .players[1].score = 900};
    session.outcomes[1].ranks[RECORD_PURSUIT] = 1;
    ck_assert_int_eq(results_car_in_place(&table, 1), 1);
    ck_assert_int_eq(results_car_in_place(&table, 2), 0);
    expect("Caught in wave 2", "with 1 hunter to go", "900", MEDAL_NONE);
    session.outcomes[1].previous[RECORD_PURSUIT] = 800;
    expect("Caught in wave 2", "with 1 hunter to go", "900", MEDAL_GOLD);
}
END_TEST

START_TEST(a_trial_of_two_players_names_the_quicker)
{
    session.medals = (struct targets){MEASURE_TIME, {0, 62, 59, 58}};
    finish(MODE_TRIAL, 2, 70);
    race.plan.rules.players = race.world.rules.players = 2;
    session.seating = seating_of_all(2);
    expect("Blue: Bronze medal", "1.00 s short of silver", "1:00.00", MEDAL_BRONZE);
}
END_TEST

START_TEST(a_shared_race_is_summed_up_for_the_own_car_or_for_a_spectator)
{
    finish(MODE_RACE, 3, 59);
    race.plan.rules.players = race.world.rules.players = 3;
    race.roster = (struct roster){.names = {"Ann", "Bob", "Cy"}};
    session.seating.cars[0] = 2;
    expect("You finished 3rd of 3", "2.00 s behind Ann", "3rd", MEDAL_BRONZE);
    race.world.progress[2].car_state = CAR_RACING;
    expect("The race ended before you finished", "", "3rd", MEDAL_BRONZE);
    session.seating.count = 0;
    expect("Ann wins!", "1.00 s ahead of Bob", "1st", MEDAL_GOLD);
}
END_TEST

START_TEST(tied_standings_say_what_broke_the_tie)
{
    finish(MODE_CUP, 2, 61);
    session.cup = (struct cup){.cars = 2, .rounds = 2, .points = {{15, 12}, {12, 15}}};
    const struct results_table standings = {.session = &session, .standings = true};
    const struct results_summary summary = results_summarize(&standings);
    ck_assert_str_eq(summary.detail, "Tied, but behind Blue in race 2");
    session.cup = (struct cup){.cars = 2, .rounds = 1};
    const struct results_summary level = results_summarize(&standings);
    ck_assert_str_eq(level.detail, "Tied with Blue");
}
END_TEST

START_TEST(a_knockout_that_was_ended_early_has_no_last_car)
{
    finish(MODE_KNOCKOUT, 3, 62);
    race.world.progress[0].car_state = CAR_OUT;
    expect("You finished 3rd of 3", "Blue was the last car left", "3rd", MEDAL_BRONZE);
    race.world.progress[1].car_state = race.world.progress[2].car_state = CAR_RACING;
    expect("You finished 3rd of 3", "", "3rd", MEDAL_BRONZE);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        only_a_wide_margin_offers_another_level_and_only_one_that_exists,
        a_race_gives_the_place_and_the_margin, a_trial_says_how_far_off_the_next_target_is,
        a_pursuit_gives_the_score_and_what_was_left, records_are_told_against_the_best_before_them,
        of_two_players_in_a_pursuit_the_better_is_first_and_earns_the_medal,
        a_trial_of_two_players_names_the_quicker,
        a_shared_race_is_summed_up_for_the_own_car_or_for_a_spectator,
        tied_standings_say_what_broke_the_tie, a_knockout_that_was_ended_early_has_no_last_car);
}
