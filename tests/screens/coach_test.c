#include "screens/results.h"

#include "support/suite.h"

static struct race_session session;

static void start(enum mode mode)
{
    const struct settings settings = settings_default();
    struct race_setup setup = race_setup_make(&settings, 1);
    setup.plan.rules = (struct rules){.mode = mode, .laps = 2, .cars = 1, .players = 1, .seed = 7};
    setup.plan.difficulty = DIFFICULTY_EXPERT;
    rules_set_car(&setup.plan.rules, CAR_DRIFTER);
    struct track track;
    ck_assert(race_setup_load_track(&setup, &track, NULL));
    race_session_start(&session, &setup, &track);
    race_session_record(&session);
}

/* The autopilot drives, but in each lap `fault` has the car for that long from that distance on. */
static struct coach_review review_with(struct command fault, double from, double seconds)
{
    const struct progress *progress = &session.race->world.progress[0];
    int faulty_laps = 0;
    while (!race_players_done(session.race)) {
        race_session_step(&session, NULL);
        if (progress->distance < faulty_laps * session.track.length + from)
            continue;
        faulty_laps++;
        for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++)
            race_session_step(&session, &fault);
    }
    race_session_finish(&session);
    return coach_review(&session);
}

/* Of those that a straight follows, so that a slow exit is not lost in the next corner. */
static struct corner nth_corner(int index)
{
    for (struct corner corner = corner_after(&session.track, 0), next;; corner = next) {
        next = corner_after(&session.track, corner.end_gate);
        if (next.entry - corner.exit > 50 && index-- == 0)
            return corner;
    }
}

static void expect_worst(const struct coach_review *review, struct corner corner, const char *tip)
{
    const vec2 middle = track_spot_at(&session.track, (corner.entry + corner.exit) / 2).centre;
    ck_assert_int_gt(review->count, 0);
    ck_assert_double_lt(vec_length(vec_sub(review->corners[0].at, middle)), 1);
    ck_assert_contains(review->tip, tip);
    race_session_free(&session);
}

START_TEST(the_corner_where_the_player_brakes_is_the_worst)
{
    for (int index = 0; index < 3; index++) {
        start(MODE_TRIAL);
        const struct corner corner = nth_corner(index);
        const struct coach_review review =
            review_with((struct command){.brake = UINT8_MAX}, corner.entry, 0.8);
        expect_worst(&review, corner, "You braked for longer");
    }
}
END_TEST

START_TEST(driving_straight_on_is_turning_late)
{
    start(MODE_RACE);
    const struct corner corner = nth_corner(0);
    const struct coach_review review =
        review_with((struct command){.throttle = UINT8_MAX}, corner.entry - 60, 3);
    expect_worst(&review, corner, "You turned in late");
}
END_TEST

START_TEST(a_drift_contest_is_not_about_time)
{
    start(MODE_DRIFT);
    ck_assert_ptr_null(review_with((struct command){0}, 0, 0).tip);
    race_session_free(&session);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_corner_where_the_player_brakes_is_the_worst,
                     driving_straight_on_is_turning_late, a_drift_contest_is_not_about_time);
}
