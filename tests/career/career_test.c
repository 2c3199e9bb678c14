#include "driftty/career/career.h"

#include <time.h>

#include "driftty/store/catalog.h"
#include "support/suite.h"

static struct career career;

static void expect_next(enum goal_kind kind, int index, int round)
{
    const struct goal goal = career_next_goal(&career);
    ck_assert_int_eq(goal.kind, kind);
    ck_assert_int_eq(goal.index, index);
    ck_assert_int_eq(goal.round, round);
}

/* The autopilot drives one lap, and unless it is to count as such, is passed off as the player. */
static bool race_round(int cup, bool assisted)
{
    const struct goal goal = career_cup_goal(&career, cup);
    struct race_setup setup = career_setup(&career, goal, goal.round ? CAR_RALLY : CAR_GRIPPER);
    setup.plan.rules.laps = 1;
    setup.fixed_laps = true;
    struct track track;
    ck_assert(catalog_load_shipped(setup.track, &track, NULL));
    struct race_session session = {.cup = career.cups[cup].standings};
    race_session_start(&session, &setup, &track);
    ck_assert_int_eq(session.race->plan.rules.models[0], CAR_GRIPPER);
    while (!race_players_done(session.race))
        race_session_step(&session, NULL);
    race_session_finish(&session);
    session.race->assisted = assisted;
    for (int round = 0; round <= goal.round; round++)
        session.cup.points[round][0] = 15;
    const bool ends = career_add_race(&career, goal, &session);
    race_session_free(&session);
    return ends;
}

START_TEST(the_next_goal_goes_from_lessons_to_trophies_to_medals)
{
    expect_next(GOAL_LESSON, LESSON_TIMING, 0);
    career_set_lesson(&career, LESSON_TIMING, LESSON_PASSED);
    expect_next(GOAL_LESSON, LESSON_BRAKING, 0);
    for (enum lesson_kind lesson = 0; lesson < LESSONS; lesson++)
        career_set_lesson(&career, lesson, LESSON_SKIPPED);
    ck_assert_int_eq(career.lessons[LESSON_TIMING], LESSON_PASSED);
    for (int cup = 0; cup < CAREER_CUPS; cup++) {
        expect_next(GOAL_CUP, cup, 0);
        career.cups[cup].trophy = MEDAL_BRONZE;
        for (int round = CUP_ROUNDS; round < CUP_MEDALS; round++) {
            expect_next(GOAL_CONTEST, cup, round);
            career.cups[cup].medals[round] = MEDAL_BRONZE;
        }
    }
    career.cups[0].medals[0] = MEDAL_BRONZE;
    expect_next(GOAL_MEDAL, 0, 1);
    career.cups[2].standings.rounds = 3;
    expect_next(GOAL_CUP, 2, 3);
}

START_TEST(a_cup_keeps_its_car_and_ends_in_a_trophy)
{
    for (int round = 0; round < CUP_ROUNDS; round++) {
        ck_assert_int_eq(career.cups[0].standings.rounds, round);
        ck_assert_int_eq(career.cups[0].trophy, MEDAL_NONE);
        ck_assert(!race_round(0, false));
    }
    ck_assert_int_eq(career.cups[0].trophy, MEDAL_GOLD);
    ck_assert_int_eq(career.cups[0].standings.rounds, 0);
}

START_TEST(a_cup_keeps_its_own_field_through_a_save)
{
    race_round(1, false);
    ck_assert(career_file_save(home_storage(), &career, &(struct error){0}, NULL));
    career = (struct career){0};
    ck_assert(career_file_load(home_storage(), &career, NULL));
    const struct rules rules =
        career_setup(&career, career_cup_goal(&career, 1), CAR_RALLY).plan.rules;
    ck_assert_int_eq(career.cups[1].standings.rounds, 1);
    ck_assert_str_eq(roster_character(&rules, 2)->name, "Pirate");
    ck_assert(roster_is_top_rival(&rules, 1));
}

START_TEST(every_rival_is_in_a_cup_and_each_cup_has_another_to_beat)
{
    unsigned met = 0, tops = 0;
    for (int cup = 0; cup < CAREER_CUPS; cup++) {
        const struct field *field = &career_cups[cup].field;
        unsigned here = 0;
        for (int n = 0; n < CAREER_CARS - 1; n++) {
            ck_assert(!(here & 1U << field_rival(field, n)));
            here |= 1U << field_rival(field, n);
        }
        ck_assert(field->has_top_rival && !(tops & 1U << field_rival(field, 0)));
        tops |= 1U << field_rival(field, 0);
        met |= here;
    }
    ck_assert_uint_eq(met, (1U << ROSTER_RIVALS) - 1);
}

static bool win_cup(int cup)
{
    career.cups[cup].standings = (struct cup){.rounds = CUP_ROUNDS - 1, .cars = CAREER_CARS};
    career.cups[cup].car = CAR_GRIPPER;
    return race_round(cup, false);
}

START_TEST(the_ending_comes_with_the_last_cup_and_with_the_fifth_win)
{
    ck_assert(win_cup(CAREER_CUPS - 1));
    for (int cup = 1; cup < CAREER_CUPS; cup++)
        career.cups[cup].trophy = MEDAL_GOLD;
    ck_assert(win_cup(0));
    ck_assert(!win_cup(0));
}

START_TEST(trophies_tracks_and_contests_all_earn_and_every_reward_can_be_reached)
{
    career.cups[0] = (struct cup_progress){
        MEDAL_GOLD, .medals = {[0] = MEDAL_BRONZE, [CUP_MEDALS - 1] = MEDAL_SILVER}};
    ck_assert_int_eq(career_medal_total(&career), 6);
    ck_assert_int_eq(career_lowest_number(&career), 94);
    for (int i = 0; i < CAREER_CUPS * CUP_MEDALS; i++)
        career.cups[i / CUP_MEDALS].medals[i % CUP_MEDALS] = MEDAL_GOLD;
    career.look = (struct car_look){CAR_PAINTS - 1, 1};
    ck_assert(career_look(&career).paint == CAR_PAINTS - 1 && career_look(&career).number == 1);
}

START_TEST(the_autopilot_earns_nothing)
{
    race_round(0, true);
    ck_assert_int_eq(career.cups[0].standings.rounds, 0);
    ck_assert_int_eq(career.cups[0].medals[0], MEDAL_NONE);
}

START_TEST(the_cups_hold_different_roads)
{
    for (int i = 0; i < CAREER_CUPS * CUP_ROUNDS; i++) {
        const char *name = career_cups[i / CUP_ROUNDS].tracks[i % CUP_ROUNDS];
        struct track track;
        ck_assert(catalog_load_shipped(name, &track, NULL));
        ck_assert(track.source.kind != TRACK_ARENA && track.source.laps > 0);
        track_free(&track);
        for (int j = 0; j < i; j++)
            ck_assert_str_ne(name, career_cups[j / CUP_ROUNDS].tracks[j % CUP_ROUNDS]);
    }
}

static void finish_daily(struct clock_date day, double time)
{
    static struct world world;
    world.progress[0] =
        (struct progress){.place = 2, .laps = 1, .lap_times = {15}, .lap_began = time};
    world.drifts[0].score = 4210;
    daily_add_race(&career.daily, day, &world);
}

START_TEST(the_daily_has_a_mark_for_each_corner_and_keeps_them_in_the_file)
{
    const struct clock_date day = {"2032-01-01"};
    const struct race_setup setup = daily_setup(day);
    struct track track;
    ck_assert(race_setup_load_track(&setup, &track, NULL));
    struct race *race = race_new(&track, &setup.plan);
    struct buffer grades = {0}, text = {0}, strip = {0};
    while (!race_players_done(race)) {
        race_step(race, NULL);
        for (int i = 0; i < race->events.count; i++)
            if (race->events.list[i].kind == EVENT_CORNER)
                buffer_add_char(&grades, "<O>"[(int)race->events.list[i].value]);
    }
    daily_add_race(&career.daily, day, &race->world);
    const struct storage storage = {.career = {"career"}};
    struct career stored = {0};
    struct error notice = {0};
    ck_assert(career_file_save(&storage, &career, &notice, NULL));
    ck_assert(career_file_load(&storage, &stored, NULL));
    daily_write_result(daily_result(&stored.daily, day), false, &text);
    for (const char *at = strstr(text.data, "Lap 1"); at < strstr(text.data, "Corners:"); at++)
        if (strchr("<O>", *at))
            buffer_add_char(&strip, *at);
    ck_assert_uint_gt(grades.size, 9);
    ck_assert_str_eq(strip.data, grades.data);
    ck_assert_contains(text.data, "run driftty and choose Daily");
    daily_write_result(daily_result(&stored.daily, day), true, &text);
    ck_assert_contains(text.data, "🟩🟩");
    buffer_free(&grades);
    buffer_free(&strip);
    buffer_free(&text);
    race_free(race);
    track_free(&track);
}

START_TEST(a_streak_counts_days_in_a_row_and_the_best_finish_is_shared)
{
    finish_daily((struct clock_date){"2031-12-31"}, 40);
    finish_daily((struct clock_date){"2032-01-01"}, 47.31);
    finish_daily((struct clock_date){"2032-01-01"}, 49);
    struct buffer text = {0};
    daily_write_result(daily_result(&career.daily, (struct clock_date){"2032-01-01"}), false,
                       &text);
    ck_assert_contains(text.data, "driftty daily 2032-01-01, ");
    ck_assert_contains(
        text.data, "\n2nd of 6 in 47.31, best of 2\nBest lap 15.00, drift 4,210\nStreak: 2 days\n");
    buffer_free(&text);
    ck_assert_int_eq(daily_streak(&career.daily, (struct clock_date){"2032-01-02"}), 2);
    ck_assert_int_eq(daily_streak(&career.daily, (struct clock_date){"2032-01-03"}), 0);
    finish_daily((struct clock_date){"2032-01-03"}, 50);
    ck_assert_int_eq(daily_streak(&career.daily, (struct clock_date){"2032-01-03"}), 1);
}

static struct clock_date date_of(int day)
{
    enum { DAYS_TO_2030 = 21915, DAY_S = 24 * 60 * 60 };
    struct clock_date date;
    strftime(date.text, sizeof date.text, "%Y-%m-%d",
             gmtime(&(time_t){(time_t)(DAYS_TO_2030 + day) * DAY_S}));
    return date;
}

/* As a game does it: each finish is merged with the file, and must be shown. */
static void finish_dailies(int first, int days)
{
    for (int day = first; day < first + days; day++) {
        const struct career stored = career;
        finish_daily(date_of(day), 40);
        career_merge(&career, &stored);
        ck_require(daily_result(&career.daily, date_of(day)), "day %d has no result", day);
    }
}

START_TEST(days_played_under_a_wrong_clock_count_toward_the_streak)
{
    static const int errors[] = {365, 40, 2, -2, -29, -365, -20000};
    for (int i = 0; i < COUNT_OF(errors); i++) {
        for (int wrong_days = 1; wrong_days <= 20; wrong_days++) {
            career = (struct career){0};
            finish_dailies(1, 30);
            finish_dailies(31 + errors[i], wrong_days);
            const int today = 31 + wrong_days;
            finish_dailies(today, 1);
            const int streak = daily_streak(&career.daily, date_of(today));
            ck_require(streak == today, "%d days off by %d: %d", wrong_days, errors[i], streak);
            finish_dailies(today + 1, 2);
            ck_assert_int_eq(daily_streak(&career.daily, date_of(today + 3)), today + 2);
            ck_assert_int_eq(daily_streak(&career.daily, date_of(today + 4)), 0);
        }
    }
}

START_TEST(a_date_that_was_played_too_early_is_played_again_when_it_comes)
{
    finish_dailies(1, 30);
    finish_dailies(396, 1);
    ck_assert_int_eq(daily_streak(&career.daily, date_of(31)), 30);
    finish_dailies(31, 365);
    ck_assert_ptr_null(daily_result(&career.daily, date_of(396)));
    finish_dailies(396, 2);
    ck_assert_int_eq(daily_streak(&career.daily, date_of(397)), 397);
    ck_assert_int_eq(daily_streak(&career.daily, date_of(399)), 0);
}

START_TEST(days_that_were_really_missed_end_every_streak)
{
    for (int start = 1; start < 100; start += 4) {
        ck_assert_int_eq(daily_streak(&career.daily, date_of(start)), 0);
        finish_dailies(start, 3);
        ck_assert_int_eq(daily_streak(&career.daily, date_of(start + 3)), 3);
    }
}

int main(void)
{
    return SUITE_RUN(trophies_tracks_and_contests_all_earn_and_every_reward_can_be_reached,
                     the_ending_comes_with_the_last_cup_and_with_the_fifth_win,
                     a_cup_keeps_its_own_field_through_a_save,
                     every_rival_is_in_a_cup_and_each_cup_has_another_to_beat,
                     days_played_under_a_wrong_clock_count_toward_the_streak,
                     a_date_that_was_played_too_early_is_played_again_when_it_comes,
                     days_that_were_really_missed_end_every_streak,
                     the_next_goal_goes_from_lessons_to_trophies_to_medals,
                     a_cup_keeps_its_car_and_ends_in_a_trophy, the_autopilot_earns_nothing,
                     the_cups_hold_different_roads,
                     the_daily_has_a_mark_for_each_corner_and_keeps_them_in_the_file,
                     a_streak_counts_days_in_a_row_and_the_best_finish_is_shared);
}
