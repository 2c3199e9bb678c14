#include "term/pacer.h"

#include "driftty/base/scalar.h"

#define FIRST_RATE 16000.0
#define LEAST_RATE 500.0
/* A frame may queue this long behind the one before. */
#define QUEUE_S 0.02
/* A reply that is later than this has queued behind frames, and so shows what the link carries. */
#define LATE_S 0.05
#define FRACTION_OF_LINK 0.92
#define LEAST_GROWTH 0.04
#define FULL_GROWTH 1.0
#define GROWTH_RISE 1.5
/* One measurement moves the proven rate only this fraction of the way. */
#define PROVEN_RATE_CHANGE 0.25
/* No frame goes out once a reply is this overdue, until it counts as lost. It may still be behind a
 * long queue, so few frames go out then, and the rate starts low when a reply comes. */
#define OVERDUE_S 0.1
#define RATE_DURING_LOSS 1500.0
#define RATE_AFTER_LOSS 8000.0
#define GROWTH_AFTER_LOSS 0.3
/* When one of several clients is out of step, the others' replies must not raise the rate. */
#define OUT_OF_STEP_S 12.0
#define LOST_S 1.5
/* A query that shared a packet with the next frame would be answered only after all of it. */
#define OWN_PACKET_S 0.005
/* One slow reply moves the round trip only this fraction of the way up. */
#define ROUND_TRIP_RISE 0.1

/* From one query to the next. While frames are held back, it is about the time in which a rate that
 * has grown too far would make them late. Otherwise it is long, and longer if no link is between.
 */
#define ASK_SOONEST_S 0.25
#define ASK_LIMITED_S 0.5
#define ASK_FREE_S 3.0
#define ASK_LOCAL_S 15.0
#define LOCAL_ROUND_TRIP_S 0.003
/* A query is due sooner once this much more has been sent than the link has been seen to carry. */
#define UNPROVEN_BYTES 1500.0
/* tmux drops a query that comes while it owes its client a redraw, so one loss may be chance. */
enum { LOSSES_TO_STOP = 2 };

bool rate_pacer_has_replies(const struct rate_pacer *pacer)
{
    return pacer->rate > 0 && pacer->losses == 0 && !pacer->unable;
}

/* A limit that was measured holds when the replies stop. */
double rate_pacer_rate(const struct rate_pacer *pacer)
{
    const bool measured = pacer->rate > 0 && pacer->growth < FULL_GROWTH;
    return real_min(pacer->limit, measured ? real_max(pacer->rate, pacer->proven_rate) : INFINITY);
}

static double allowed_rate(const struct rate_pacer *pacer)
{
    if (rate_pacer_has_replies(pacer))
        return real_min(pacer->limit, pacer->rate);
    if (pacer->rate > 0 && pacer->losses > 0)
        return real_min(pacer->limit, RATE_DURING_LOSS);
    const bool starting = pacer->replies_owed && pacer->losses == 0;
    return real_min(rate_pacer_rate(pacer), starting ? FIRST_RATE : INFINITY);
}

static struct rate_pacer_frame frame_at(const struct rate_pacer *pacer, long index)
{
    return pacer->frames[index % RATE_PACER_FRAMES];
}

double rate_pacer_sent(struct rate_pacer *pacer, double now, size_t bytes)
{
    const double since = pacer->sent ? now - frame_at(pacer, pacer->sent - 1).sent_at : 0;
    pacer->unproven_bytes =
        real_max(pacer->unproven_bytes - since * pacer->proven_rate, 0) + (double)bytes;
    const bool held_back = pacer->idle_at > now;
    pacer->held_back = pacer->held_back || held_back;
    pacer->idle_at = real_max(pacer->idle_at, now) + (double)bytes / allowed_rate(pacer);
    pacer->frames[pacer->sent++ % RATE_PACER_FRAMES] =
        (struct rate_pacer_frame){now, (double)bytes};
    const double rate = rate_pacer_rate(pacer);
    return held_back && !isinf(rate) && !pacer->losses ? since : (double)bytes / rate;
}

double rate_pacer_ready_at(const struct rate_pacer *pacer, double now)
{
    if (!pacer->replies_owed)
        return pacer->idle_at - QUEUE_S;
    if (rate_pacer_has_replies(pacer) && now > pacer->asked_at + pacer->round_trip + OVERDUE_S)
        return INFINITY;
    return real_max(pacer->idle_at - QUEUE_S, pacer->asked_at + OWN_PACKET_S);
}

bool rate_pacer_wants_query(const struct rate_pacer *pacer, double now)
{
    if (pacer->replies_owed || pacer->losses >= LOSSES_TO_STOP || now < pacer->ask_after)
        return false;
    const double pause = pacer->round_trip < LOCAL_ROUND_TRIP_S ? ASK_LOCAL_S : ASK_FREE_S;
    return !rate_pacer_has_replies(pacer) || pacer->held_back ||
           pacer->unproven_bytes > UNPROVEN_BYTES || now >= pacer->asked_at + pause;
}

void rate_pacer_asked(struct rate_pacer *pacer, double now)
{
    pacer->asked_at = now;
    pacer->sent_at_query = pacer->sent;
    pacer->was_held_back = pacer->held_back;
    pacer->held_back = pacer->unable = pacer->after_loss = false;
    pacer->unproven_bytes = 0;
    pacer->replies_owed = 1 + pacer->other_clients;
}

void rate_pacer_cannot_ask(struct rate_pacer *pacer, double now)
{
    pacer->ask_after = now + ASK_LIMITED_S;
    pacer->unable = true;
}

/* The rate of a link that would have carried the frames before the query by `done_at`. It may have
 * been idle before any of them. */
static double measure(const struct rate_pacer *pacer, double done_at)
{
    double rate = 0, bytes = 0;
    for (long i = pacer->sent_at_query - 1;
         i >= pacer->delivered && i >= pacer->sent - RATE_PACER_FRAMES; i--) {
        const double began = real_max(frame_at(pacer, i).sent_at, pacer->delivered_at);
        bytes += frame_at(pacer, i).bytes;
        rate = real_max(rate, bytes / real_max(done_at - began, LATE_S));
    }
    return rate;
}

static void correct_rate(struct rate_pacer *pacer, double late)
{
    const double measured = measure(pacer, pacer->asked_at + late);
    if (late > LATE_S && measured > 0) {
        const double change = pacer->growth < FULL_GROWTH ? PROVEN_RATE_CHANGE : 1;
        pacer->proven_rate = real_lerp(pacer->proven_rate, measured, change);
        pacer->rate = real_max(FRACTION_OF_LINK * measured, LEAST_RATE);
        pacer->growth = LEAST_GROWTH;
    } else if (pacer->asked_at >= pacer->grow_after) {
        pacer->proven_rate = real_max(pacer->proven_rate, measured);
        pacer->rate *= pacer->was_held_back ? 1 + pacer->growth : 1;
        pacer->growth = real_min(GROWTH_RISE * pacer->growth, FULL_GROWTH);
    }
}

static void take_reply(struct rate_pacer *pacer, double took)
{
    if (pacer->least_round_trip == 0)
        pacer->round_trip = pacer->least_round_trip = took;
    if (pacer->rate == 0) {
        pacer->rate = FIRST_RATE;
        pacer->growth = FULL_GROWTH;
    }
    const double late = real_max(took - pacer->round_trip, 0);
    pacer->round_trip =
        real_min(took, pacer->round_trip + ROUND_TRIP_RISE * real_min(late, 2 * OVERDUE_S));
    pacer->least_round_trip = real_min(pacer->least_round_trip, took);
    correct_rate(pacer, late);
    pacer->delivered = pacer->sent_at_query;
    pacer->idle_at = pacer->delivered_at = pacer->asked_at + late;
    for (long i = pacer->sent_at_query; i < pacer->sent; i++)
        pacer->idle_at = real_max(pacer->idle_at, frame_at(pacer, i).sent_at) +
                         frame_at(pacer, i).bytes / allowed_rate(pacer);
    pacer->ask_after =
        pacer->asked_at + real_clamp(LATE_S / pacer->growth, ASK_SOONEST_S, ASK_LIMITED_S);
}

/* Replies are out of step with the queries, perhaps behind a long queue that has to drain. */
static void back_off(struct rate_pacer *pacer)
{
    pacer->rate = pacer->rate > 0 ? real_clamp(pacer->rate / 2, LEAST_RATE, RATE_AFTER_LOSS)
                                  : RATE_AFTER_LOSS;
    pacer->proven_rate = 0;
    pacer->growth = GROWTH_AFTER_LOSS;
}

void rate_pacer_answered(struct rate_pacer *pacer, double now)
{
    if (pacer->losses > 0) { /* there is no telling which query it is for, and more may follow */
        back_off(pacer);
        pacer->losses = pacer->replies_owed = 0;
        pacer->after_loss = true;
        pacer->ask_after = now + ASK_LIMITED_S;
    } else if (pacer->replies_owed == 0 && !pacer->after_loss) {
        pacer->other_clients++;
        if (now > pacer->asked_at + pacer->round_trip + OVERDUE_S) {
            back_off(pacer);
            pacer->grow_after = now + OUT_OF_STEP_S;
        }
    } else if (pacer->replies_owed > 0 && --pacer->replies_owed == 0) {
        take_reply(pacer, now - pacer->asked_at);
    }
}

double rate_pacer_lost_at(const struct rate_pacer *pacer)
{
    return pacer->replies_owed ? pacer->asked_at + pacer->round_trip + LOST_S : INFINITY;
}

bool rate_pacer_check_loss(struct rate_pacer *pacer, double now)
{
    if (now < rate_pacer_lost_at(pacer))
        return false;
    const bool silent = pacer->replies_owed > pacer->other_clients;
    const bool stopped = silent && rate_pacer_has_replies(pacer);
    if (!silent) {
        pacer->other_clients -= pacer->replies_owed;
        pacer->grow_after = now + OUT_OF_STEP_S;
        back_off(pacer);
    }
    pacer->losses += silent;
    pacer->replies_owed = 0;
    return stopped;
}

void rate_pacer_heard_key(struct rate_pacer *pacer)
{
    if (pacer->losses >= LOSSES_TO_STOP && pacer->rate > 0)
        pacer->losses = LOSSES_TO_STOP - 1;
}
