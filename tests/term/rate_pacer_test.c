/* The rate pacer behind a multiplexer, on links that are simulated in no time at all. */
#include "term/pacer.h"

#include "driftty/base/rng.h"
#include "support/suite.h"

#define STEP_S 0.001
#define FRAME_S (1 / 60.0)
#define FRAME_BYTES 300
/* The multiplexer sends more than it is sent. */
#define SWELLING 1.5
enum { CLIENTS = 2, MOST_REPLIES = 64 };

struct client {
    double kbit, round_trip; /* it is attached if it has a round trip */
    double idle_at, replies_at[MOST_REPLIES];
    int asked, answered;
};

struct trial {
    struct client clients[CLIENTS];
    bool hidden;
    struct rate_pacer pacer;
    struct rng rng;
    double now, next_frame_at;
};

struct figures {
    double fps, worst_lag;
    int queries, stalls;
};

static void send_frame(struct trial *trial, struct figures *figures)
{
    const double bytes = FRAME_BYTES * rng_between(&trial->rng, 0.5, 1.5);
    rate_pacer_sent(&trial->pacer, trial->now, (size_t)bytes);
    for (struct client *client = trial->clients; client < trial->clients + CLIENTS; client++) {
        client->idle_at = real_max(client->idle_at, trial->now) +
                          (client->kbit > 0 ? SWELLING * bytes / (client->kbit * 125) : 0);
        figures->worst_lag =
            real_max(figures->worst_lag, client->idle_at + client->round_trip / 2 - trial->now);
    }
    trial->next_frame_at = real_max(trial->next_frame_at + FRAME_S, trial->now + FRAME_S / 2);
}

static void ask(struct trial *trial)
{
    rate_pacer_asked(&trial->pacer, trial->now);
    for (struct client *client = trial->clients; client < trial->clients + CLIENTS; client++)
        if (client->round_trip > 0 && !trial->hidden)
            client->replies_at[client->asked++ % MOST_REPLIES] =
                real_max(client->idle_at, trial->now) + client->round_trip;
}

static struct figures run(struct trial *trial, double seconds)
{
    struct figures figures = {0};
    if (trial->pacer.limit == 0)
        trial->pacer.limit = INFINITY;
    for (int step = 0; step < seconds / STEP_S; step++) {
        const double now = trial->now += STEP_S;
        for (struct client *client = trial->clients; client < trial->clients + CLIENTS; client++)
            for (; client->answered < client->asked &&
                   client->replies_at[client->answered % MOST_REPLIES] <= now;
                 client->answered++)
                rate_pacer_answered(&trial->pacer, now);
        figures.stalls += rate_pacer_check_loss(&trial->pacer, now);
        if (now < real_max(trial->next_frame_at, rate_pacer_ready_at(&trial->pacer, now)))
            continue;
        if (rate_pacer_wants_query(&trial->pacer, now)) {
            ask(trial);
            figures.queries++;
        } else {
            send_frame(trial, &figures);
            figures.fps += 1 / seconds;
        }
    }
    return figures;
}

START_TEST(a_slow_link_is_filled_and_stays_current_for_an_hour)
{
    struct trial trial = {.clients = {{.kbit = 64, .round_trip = 0.1}}};
    ck_assert_double_lt(run(&trial, 6).worst_lag, 1.5);
    const struct figures figures = run(&trial, 3600);
    ck_assert_double_lt(figures.worst_lag, 0.4);
    ck_assert_double_gt(figures.fps * FRAME_BYTES * SWELLING, 0.9 * 8000);
    ck_assert_int_eq(figures.stalls, 0);
}
END_TEST

START_TEST(a_fast_link_gets_every_frame_and_few_queries)
{
    struct trial far = {.clients = {{.round_trip = 0.3}}},
                 local = {.clients = {{.round_trip = 0.001}}};
    run(&far, 5);
    run(&local, 5);
    const struct figures figures = run(&far, 60);
    ck_assert_double_gt(figures.fps, 59);
    ck_assert_int_le(figures.queries, 21);
    ck_assert(isinf(rate_pacer_rate(&far.pacer)));
    ck_assert_int_le(run(&local, 60).queries, 5);
}
END_TEST

START_TEST(the_rate_follows_a_link_that_changes)
{
    struct trial trial = {.clients = {{.round_trip = 0.02}}};
    run(&trial, 10);
    trial.clients[0].kbit = 64;
    run(&trial, 15);
    ck_assert_double_lt(run(&trial, 30).worst_lag, 0.4);
    trial.clients[0] = (struct client){.round_trip = 0.3};
    run(&trial, 40);
    ck_assert_double_gt(run(&trial, 10).fps, 59);
}
END_TEST

START_TEST(the_slower_of_two_clients_sets_the_pace_until_it_leaves)
{
    struct trial trial = {.clients = {{.round_trip = 0.01}}};
    run(&trial, 10);
    trial.clients[1] = (struct client){.kbit = 64, .round_trip = 0.1};
    run(&trial, 70); /* its first reply is late, and by then it has a long queue */
    ck_assert_double_lt(run(&trial, 60).worst_lag, 0.4);
    trial.clients[1] = (struct client){0};
    ck_assert_int_eq(run(&trial, 25).stalls, 0);
    ck_assert_double_gt(run(&trial, 10).fps, 59);
}
END_TEST

START_TEST(lost_replies_stop_the_queries_until_a_key_comes)
{
    struct trial trial = {.clients = {{.round_trip = 0.05}}};
    run(&trial, 10);
    trial.hidden = true;
    const struct figures figures = run(&trial, 60);
    ck_assert(figures.queries == 2 && figures.stalls == 1);
    ck_assert(!rate_pacer_has_replies(&trial.pacer));
    trial.hidden = false;
    rate_pacer_heard_key(&trial.pacer);
    run(&trial, 1);
    ck_assert(rate_pacer_has_replies(&trial.pacer));
}
END_TEST

START_TEST(without_replies_it_keeps_to_the_limit)
{
    struct trial trial = {.pacer.limit = 6000};
    const struct figures figures = run(&trial, 60);
    ck_assert_double_eq_tol(figures.fps * FRAME_BYTES, 6000, 200);
    rate_pacer_heard_key(&trial.pacer);
    ck_assert_int_eq(run(&trial, 5).queries, 0); /* no reply has ever come */
    ck_assert_int_eq(figures.stalls, 0);
}
END_TEST

START_TEST(it_starts_gently_and_starts_lower_after_a_loss)
{
    struct rate_pacer pacer = {.limit = INFINITY};
    rate_pacer_cannot_ask(&pacer, 1);
    ck_assert(!rate_pacer_wants_query(&pacer, 1.1) && rate_pacer_wants_query(&pacer, 2));
    rate_pacer_asked(&pacer, 2);
    ck_assert_double_gt(rate_pacer_ready_at(&pacer, 2), 2);
    rate_pacer_sent(&pacer, 2, 1600);
    ck_assert_double_gt(rate_pacer_ready_at(&pacer, 2), 2.05);
    rate_pacer_answered(&pacer, 2.1);
    rate_pacer_cannot_ask(&pacer, 3);
    ck_assert(!rate_pacer_has_replies(&pacer));
    rate_pacer_asked(&pacer, 4);
    ck_assert(!rate_pacer_check_loss(&pacer, 5) && rate_pacer_check_loss(&pacer, 6));
    rate_pacer_sent(&pacer, 6, 1500);
    ck_assert_double_gt(rate_pacer_ready_at(&pacer, 6), 6.9);
    rate_pacer_answered(&pacer, 7);
    rate_pacer_answered(&pacer, 7);
    ck_assert(rate_pacer_rate(&pacer) <= 8000 && pacer.other_clients == 0);
    ck_assert(!rate_pacer_wants_query(&pacer, 7.4) && rate_pacer_wants_query(&pacer, 7.6));
}
END_TEST

/* One query, on a link with a round trip of 0.1 s that has just been sent those bytes. */
static void reply_late(struct rate_pacer *pacer, double now, size_t bytes, double late)
{
    rate_pacer_sent(pacer, now, bytes);
    rate_pacer_asked(pacer, now);
    rate_pacer_answered(pacer, now + 0.1 + late);
}

START_TEST(a_late_reply_sets_the_rate_and_hardly_moves_the_round_trip)
{
    struct rate_pacer pacer = {.limit = INFINITY};
    reply_late(&pacer, 1, 10, 0);
    reply_late(&pacer, 2, 100, 0.04);
    ck_assert(isinf(rate_pacer_rate(&pacer)));
    reply_late(&pacer, 3, 10, 0);
    reply_late(&pacer, 4, 4000, 0.5);
    ck_assert_double_eq_tol(rate_pacer_rate(&pacer), 8000, 1);
    ck_assert(pacer.round_trip > 0.1 && pacer.round_trip < 0.125);
    ck_assert_double_eq_tol(pacer.least_round_trip, 0.1, 1e-9);
    ck_assert_double_eq_tol(rate_pacer_sent(&pacer, 5, 4000), 0.5, 0.001);
    ck_assert_double_gt(rate_pacer_ready_at(&pacer, 5), 5.5);
    ck_assert_double_eq_tol(rate_pacer_sent(&pacer, 5.52, 100), 0.52, 1e-9);
    reply_late(&pacer, 7, 10, 0);
    reply_late(&pacer, 8, 2000, 0.5);
    ck_assert(rate_pacer_rate(&pacer) > 6500 && rate_pacer_rate(&pacer) < 7500);
    reply_late(&pacer, 10, 10, 1);
    ck_assert(pacer.rate == 500);
}
END_TEST

START_TEST(frames_wait_for_an_overdue_reply_and_a_burst_brings_a_query_forward)
{
    struct rate_pacer pacer = {.limit = INFINITY};
    reply_late(&pacer, 1, 10, 0);
    ck_assert(!rate_pacer_wants_query(&pacer, 3.9) && rate_pacer_wants_query(&pacer, 4.1));
    rate_pacer_sent(&pacer, 1.2, 2000);
    ck_assert(!rate_pacer_wants_query(&pacer, 1.2) && rate_pacer_wants_query(&pacer, 1.3));
    rate_pacer_asked(&pacer, 2);
    ck_assert(rate_pacer_ready_at(&pacer, 2.19) < 2.01 && isinf(rate_pacer_ready_at(&pacer, 2.21)));
    ck_assert_double_eq_tol(rate_pacer_lost_at(&pacer), 3.6, 1e-9);
}
END_TEST

START_TEST(a_second_client_lowers_the_rate_only_if_it_is_out_of_step)
{
    for (int late = 0; late < 2; late++) {
        struct rate_pacer pacer = {.limit = INFINITY};
        reply_late(&pacer, 1, 10, 0);
        rate_pacer_answered(&pacer, late ? 1.5 : 1.15);
        ck_assert(pacer.other_clients == 1 && isinf(rate_pacer_rate(&pacer)) == !late);
        reply_late(&pacer, 2, 10, 0);
        ck_assert(!rate_pacer_check_loss(&pacer, 4) && rate_pacer_has_replies(&pacer));
        ck_assert(pacer.other_clients == 0 && rate_pacer_rate(&pacer) == (late ? 4000 : 8000));
        for (int second = 5; second < 20; second++) {
            rate_pacer_sent(&pacer, second - 0.001, 100);
            reply_late(&pacer, second, 10, 0);
            ck_assert((rate_pacer_rate(&pacer) > (late ? 4000 : 8000)) == (second >= 16));
        }
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        a_slow_link_is_filled_and_stays_current_for_an_hour,
        a_fast_link_gets_every_frame_and_few_queries, the_rate_follows_a_link_that_changes,
        the_slower_of_two_clients_sets_the_pace_until_it_leaves,
        lost_replies_stop_the_queries_until_a_key_comes, without_replies_it_keeps_to_the_limit,
        it_starts_gently_and_starts_lower_after_a_loss,
        a_late_reply_sets_the_rate_and_hardly_moves_the_round_trip,
        frames_wait_for_an_overdue_reply_and_a_burst_brings_a_query_forward,
        a_second_client_lowers_the_rate_only_if_it_is_out_of_step);
}
