/* The pacer and adaptive detail together, on a link that is simulated in no time at all. */
#include "term/pacer.h"

#include "driftty/base/rng.h"
#include "support/suite.h"

#define STEP_S 0.001
#define FRAME_S (1 / 60.0)

static const double FRAME_BYTES[] = {1900, 1500, 1300, 550, 450};

struct trial {
    double kbit, round_trip, jitter;

    struct pacer pacer;
    struct adaptive_detail adaptive_detail;
    struct rng rng;
    double now, idle_at, next_frame_at;
    double answers_at[PACER_MAX_QUERIES];
    int asked, answered;
};

struct figures {
    double fps, worst_lag;
    int changes;
};

/* Returns how long the bytes take to be shown. */
static double send(struct trial *trial, double bytes)
{
    trial->idle_at = real_max(trial->idle_at, trial->now);
    trial->idle_at += trial->kbit > 0 ? bytes / (trial->kbit * 125) : 0;
    trial->answers_at[trial->asked++ % PACER_MAX_QUERIES] =
        trial->idle_at + trial->round_trip + rng_between(&trial->rng, 0, trial->jitter);
    pacer_asked(&trial->pacer, trial->now, (size_t)bytes, bytes > 0);
    return trial->idle_at + trial->round_trip / 2 - trial->now;
}

static struct figures run(struct trial *trial, double seconds)
{
    struct figures figures = {0};
    if (trial->asked == 0)
        send(trial, 0);
    for (int step = 0; step < seconds / STEP_S; step++) {
        const enum term_detail before = trial->adaptive_detail.detail;
        const double now = trial->now += STEP_S;
        while (trial->answered < trial->asked &&
               trial->answers_at[trial->answered % PACER_MAX_QUERIES] <= now) {
            trial->answered++;
            const struct pacer_delivery delivery = pacer_answered(&trial->pacer, now);
            adaptive_detail_record(&trial->adaptive_detail, now, delivery,
                                   pacer_rate(&trial->pacer));
        }
        figures.changes += trial->adaptive_detail.detail != before;
        if (!trial->answered ||
            now < real_max(trial->next_frame_at, pacer_ready_at(&trial->pacer, now)))
            continue;
        if (pacer_wants_measure(&trial->pacer, now)) {
            send(trial, 0);
            continue;
        }
        const double bytes =
            FRAME_BYTES[trial->adaptive_detail.detail] * rng_between(&trial->rng, 0.5, 1.5);
        figures.worst_lag = real_max(figures.worst_lag, send(trial, bytes));
        figures.fps += 1 / seconds;
        trial->next_frame_at = real_max(trial->next_frame_at + FRAME_S, now + FRAME_S / 2);
    }
    return figures;
}

START_TEST(distance_and_jitter_cost_no_detail)
{
    struct trial far = {.round_trip = 0.3}, shaky = {.round_trip = 0.04, .jitter = 0.06};
    struct figures figures = run(&far, 60);
    ck_assert_double_gt(figures.fps, 58);
    ck_assert(figures.changes == 0 && !far.adaptive_detail.slow);
    figures = run(&shaky, 60);
    ck_assert_double_gt(figures.fps, 45);
    ck_assert_int_eq(figures.changes, 0);
}
END_TEST

START_TEST(a_slow_link_settles_with_little_lag)
{
    static const struct {
        double kbit, fps, lag;
        enum term_detail detail;
    } CASES[] = {{512, 30, 0.16, TERM_DETAIL_FULL},
                 {256, 20, 0.2, TERM_DETAIL_NO_EFFECTS},
                 {64, 10, 0.25, TERM_DETAIL_NO_BACKGROUNDS},
                 {28, 6, 0.35, TERM_DETAIL_NO_COLOR}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct trial trial = {.kbit = CASES[i].kbit, .round_trip = 0.1};
        run(&trial, 10);
        const struct figures figures = run(&trial, 300);
        ck_assert_double_ge(figures.fps, CASES[i].fps);
        ck_assert_double_le(figures.worst_lag, CASES[i].lag);
        ck_assert_int_le(figures.changes, 1);
        ck_assert_int_eq(trial.adaptive_detail.detail, CASES[i].detail);
        ck_assert(trial.adaptive_detail.slow);
        ck_assert_double_eq_tol(trial.pacer.round_trip, 0.1, 0.01);
        ck_assert_double_eq_tol(pacer_rate(&trial.pacer) / 125 / CASES[i].kbit, 1, 0.1);
    }
}
END_TEST

START_TEST(detail_comes_back_when_the_link_clears)
{
    struct trial trial = {.kbit = 28, .round_trip = 0.1};
    run(&trial, 20);
    trial.kbit = 0;
    ck_assert_int_eq(run(&trial, 15).changes, TERM_DETAIL_NO_COLOR);
    ck_assert_int_eq(trial.adaptive_detail.detail, TERM_DETAIL_FULL);
    ck_assert(!trial.adaptive_detail.slow);
}
END_TEST

START_TEST(a_longer_route_is_learned)
{
    struct trial trial = {.round_trip = 0.02};
    run(&trial, 10);
    trial.round_trip = 0.3;
    run(&trial, 40);
    ck_assert_double_gt(run(&trial, 10).fps, 55);
    ck_assert_int_eq(trial.adaptive_detail.detail, TERM_DETAIL_FULL);
}
END_TEST

START_TEST(a_backlog_is_not_taken_for_distance)
{
    struct trial trial = {.round_trip = 0.1};
    run(&trial, 3.9);
    trial.kbit = 64;
    run(&trial, 3);
    ck_assert_double_eq_tol(trial.pacer.round_trip, 0.1, 0.01);
}
END_TEST

START_TEST(an_outage_holds_frames_back_and_costs_no_detail)
{
    struct trial trial = {.round_trip = 0.05};
    run(&trial, 5);
    trial.idle_at = trial.now + 5;
    ck_assert_double_lt(run(&trial, 4).fps * 4, 15);
    ck_assert_double_lt(pacer_owed_since(&trial.pacer), trial.now - 3);
    ck_assert_int_eq(run(&trial, 1.5).changes, 0);
    ck_assert(pacer_rate(&trial.pacer) == 0 || pacer_rate(&trial.pacer) > 500000);
    ck_assert_int_eq(run(&trial, 3.5).changes, 0);
    ck_assert_double_gt(run(&trial, 2).fps, 58);
}
END_TEST

START_TEST(a_busy_link_is_left_idle_for_the_round_trip_to_be_measured)
{
    struct pacer pacer = {0};
    pacer_asked(&pacer, 1, 0, false);
    pacer_answered(&pacer, 1.1);
    pacer_asked(&pacer, 2, 100, true);
    ck_assert(!pacer_wants_measure(&pacer, 2));
    ck_assert_double_lt(pacer_ready_at(&pacer, 2), 2);
    pacer_answered(&pacer, 2.1);
    pacer_asked(&pacer, 10, 100, true);
    ck_assert(pacer_wants_measure(&pacer, 10));
    ck_assert_double_gt(pacer_ready_at(&pacer, 10), 10.005);
    pacer_asked(&pacer, 10.02, 0, false);
    ck_assert_double_gt(pacer_ready_at(&pacer, 10.02), 10.02);
}
END_TEST

/* Keeps a link of one rate busy, for a minute at most, and returns for how long. */
static double deliver_until_change(struct adaptive_detail *adaptive_detail, double *now, double fps)
{
    const enum term_detail before = adaptive_detail->detail;
    const double began = *now;
    while (adaptive_detail->detail == before && *now < began + 60) {
        *now += 1 / fps;
        adaptive_detail_record(adaptive_detail, *now, (struct pacer_delivery){1 / fps, true}, 1000);
    }
    return *now - began;
}

START_TEST(a_failed_trial_of_more_detail_waits_longer_the_next_time)
{
    struct adaptive_detail adaptive_detail = {0};
    double now = 0, last_wait = 0;
    for (int trial = 0; trial < 3; trial++) {
        deliver_until_change(&adaptive_detail, &now, 20);
        ck_assert_int_eq(adaptive_detail.detail, TERM_DETAIL_NO_SCENERY);
        const double wait = deliver_until_change(&adaptive_detail, &now, 100);
        ck_assert_int_eq(adaptive_detail.detail, TERM_DETAIL_FULL);
        ck_assert_double_gt(wait, last_wait + 5);
        last_wait = wait;
    }
}
END_TEST

START_TEST(one_slow_moment_costs_no_detail_and_colour_goes_last)
{
    struct adaptive_detail adaptive_detail = {0};
    double now = 0;
    ck_assert_double_gt(deliver_until_change(&adaptive_detail, &now, 5), 1);
    ck_assert_int_eq(adaptive_detail.detail, TERM_DETAIL_NO_EFFECTS);
    ck_assert_double_lt(deliver_until_change(&adaptive_detail, &now, 5), 1);
    ck_assert_double_gt(deliver_until_change(&adaptive_detail, &now, 5), 4);
    ck_assert_int_eq(adaptive_detail.detail, TERM_DETAIL_NO_COLOR);
}
END_TEST

START_TEST(queries_that_are_never_answered_are_bounded_and_can_be_forgotten)
{
    struct pacer pacer = {0};
    for (int i = 0; i < PACER_MAX_QUERIES; i++)
        ck_assert(pacer_asked(&pacer, 1, 1, true));
    ck_assert(!pacer_asked(&pacer, 1, 1, true) && isinf(pacer_ready_at(&pacer, 1)));
    pacer_clear(&pacer, 2);
    ck_assert(isinf(pacer_owed_since(&pacer)) && pacer_ready_at(&pacer, 2) <= 2);
}
END_TEST

START_TEST(a_still_picture_and_a_repaint_are_no_evidence_about_the_link)
{
    struct adaptive_detail adaptive_detail = {0};
    double now = 0;
    for (int i = 0; i < 10; i++)
        adaptive_detail_record(&adaptive_detail, now += 5, (struct pacer_delivery){0.5, true},
                               1000);
    ck_assert(adaptive_detail.detail == TERM_DETAIL_FULL && !adaptive_detail.slow);
    now += 5;
    ck_assert_double_lt(deliver_until_change(&adaptive_detail, &now, 10), 1.6);
    deliver_until_change(&adaptive_detail, &now, 10);
    ck_assert(adaptive_detail.detail == TERM_DETAIL_NO_BACKGROUNDS && adaptive_detail.settling);
}
END_TEST

START_TEST(an_answer_tells_how_long_its_bytes_kept_the_link_busy)
{
    struct pacer pacer = {0};
    pacer_asked(&pacer, 1, 0, false);
    ck_assert(pacer_answered(&pacer, 1.1).seconds == 0);
    pacer_asked(&pacer, 2, 1000, false);
    pacer_asked(&pacer, 2, 500, true);
    ck_assert(pacer_owed_bytes(&pacer) == 1000);
    struct pacer_delivery delivery = pacer_answered(&pacer, 2.3);
    ck_assert(fabs(delivery.seconds - 0.2) < 1e-9 && !delivery.ends_frame);
    delivery = pacer_answered(&pacer, 2.4);
    ck_assert(fabs(delivery.seconds - 0.1) < 1e-9 && delivery.ends_frame);
    ck_assert_double_eq_tol(pacer_rate(&pacer), 5000, 1);

    pacer_asked(&pacer, 3, 500, true);
    ck_assert(!isinf(pacer_ready_at(&pacer, 3.3)) && isinf(pacer_ready_at(&pacer, 3.35)));
    ck_assert(pacer_answered(&pacer, 4.3).seconds == 0);
    ck_assert_double_eq_tol(pacer_rate(&pacer), 5000, 1);
    pacer_asked(&pacer, 5, 0, false);
    ck_assert(pacer_answered(&pacer, 5.3).seconds == 0);
    ck_assert_double_eq_tol(pacer.round_trip, 0.2, 1e-9);
    ck_assert(pacer_answered(&pacer, 6).seconds == 0 && pacer.count == 0);
}
END_TEST

START_TEST(a_measurement_that_queued_is_soon_tried_again_with_a_longer_gap)
{
    struct pacer pacer = {.round_trip = 0.1};
    double now = 10, gap = 0;
    for (int i = 0; i < 5; i++) {
        pacer_asked(&pacer, now, 100, true);
        ck_assert(pacer_wants_measure(&pacer, now));
        const double wait = pacer_ready_at(&pacer, now) - now;
        ck_assert(wait > gap && wait < 0.27);
        gap = wait;
        pacer_asked(&pacer, now, 0, false);
        pacer_answered(&pacer, now + 0.1);
        pacer_answered(&pacer, now + 0.101);
        now += 1.2;
    }
    ck_assert(pacer.round_trip < 0.1001 && gap > 0.2);
}
END_TEST

START_TEST(a_slow_link_is_named_soon_and_until_it_is_well_clear)
{
    static const struct {
        double busy, seconds;
        bool slow;
    } STEPS[] = {
        {0.7, 3, false}, {0.8, 0.9, false}, {0.8, 1.2, true}, {0.5, 3, true}, {0.3, 1.3, false}};
    struct adaptive_detail adaptive_detail = {0};
    double now = 100;
    for (int i = 0; i < COUNT_OF(STEPS); i++) {
        for (int frame = 0; frame < STEPS[i].seconds * 50; frame++)
            adaptive_detail_record(&adaptive_detail, now += 0.02,
                                   (struct pacer_delivery){STEPS[i].busy * 0.02, true}, 1000);
        ck_assert_msg(adaptive_detail.slow == STEPS[i].slow, "step %d", i);
    }
}
END_TEST

START_TEST(a_race_that_starts_on_a_very_slow_link_is_judged_from_its_first_frame)
{
    struct adaptive_detail adaptive_detail = {0};
    for (int frame = 1; frame <= 2; frame++)
        adaptive_detail_record(&adaptive_detail, 100 + 0.7 * frame,
                               (struct pacer_delivery){0.7, true}, 1000);
    ck_assert_int_eq(adaptive_detail.detail, TERM_DETAIL_NO_EFFECTS);
}
END_TEST

int main(void)
{
    return SUITE_RUN(distance_and_jitter_cost_no_detail, a_slow_link_settles_with_little_lag,
                     detail_comes_back_when_the_link_clears, a_longer_route_is_learned,
                     a_backlog_is_not_taken_for_distance,
                     an_outage_holds_frames_back_and_costs_no_detail,
                     a_busy_link_is_left_idle_for_the_round_trip_to_be_measured,
                     a_failed_trial_of_more_detail_waits_longer_the_next_time,
                     one_slow_moment_costs_no_detail_and_colour_goes_last,
                     queries_that_are_never_answered_are_bounded_and_can_be_forgotten,
                     a_still_picture_and_a_repaint_are_no_evidence_about_the_link,
                     an_answer_tells_how_long_its_bytes_kept_the_link_busy,
                     a_measurement_that_queued_is_soon_tried_again_with_a_longer_gap,
                     a_slow_link_is_named_soon_and_until_it_is_well_clear,
                     a_race_that_starts_on_a_very_slow_link_is_judged_from_its_first_frame);
}
