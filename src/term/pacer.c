#include "term/pacer.h"

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"

/* A frame may queue this long behind the one before: enough to keep the link busy, and to ride out
 * jitter, but too little to feel. */
#define QUEUE_S 0.03
/* No frame goes out once an answer is this much later than expected. */
#define OVERDUE_S 0.12
/* A busy link never shows its bare round trip, so now and then it is left idle for a moment. */
#define MEASURE_EVERY_S 4.0
#define MEASURE_GAP_S 0.01
/* If that proves too short, it is tried again sooner and for longer. */
#define MEASURE_AGAIN_S 1.0
#define LONGEST_GAP_S 0.25
/* A query that shared a packet with the next frame would be answered only after all of it. */
#define OWN_PACKET_S 0.004
/* One slow answer moves the round trip only this fraction of the way up. */
#define ROUND_TRIP_RISE 0.5
#define RATE_MEMORY_S 0.7
/* A longer wait for one answer is an outage, and says nothing about the rate. */
#define LONGEST_DELIVERY_S 1.0
/* Small frames say more about jitter than about the rate, so the rate starts from this much. */
#define PRIOR_BYTES 100.0

void pacer_clear(struct pacer *pacer, double now)
{
    pacer->count = 0;
    pacer->answered_at = now;
}

bool pacer_asked(struct pacer *pacer, double now, size_t bytes, bool ends_frame)
{
    if (pacer->count == PACER_MAX_QUERIES)
        return false;
    pacer->queries[pacer->count++] = (struct pacer_query){now, (double)bytes, ends_frame};
    if (bytes == 0)
        pacer->measure_at = now + MEASURE_EVERY_S;
    return true;
}

double pacer_owed_since(const struct pacer *pacer)
{
    if (pacer->count == 0)
        return INFINITY;
    return real_max(pacer->answered_at, pacer->queries[0].sent_at + pacer->round_trip);
}

double pacer_owed_bytes(const struct pacer *pacer)
{
    return pacer->count > 0 ? pacer->queries[0].bytes : 0;
}

static void take_measurement(struct pacer *pacer, double now, double took)
{
    /* An answer that comes right after another has queued behind it. */
    if (now - pacer->answered_at < MEASURE_GAP_S / 2) {
        pacer->extra_gap = real_min(2 * pacer->extra_gap + QUEUE_S, LONGEST_GAP_S);
        pacer->measure_at = now + MEASURE_AGAIN_S;
    } else {
        pacer->round_trip = real_lerp(pacer->round_trip, took, ROUND_TRIP_RISE);
        pacer->extra_gap = 0;
    }
}

struct pacer_delivery pacer_answered(struct pacer *pacer, double now)
{
    if (pacer->count == 0)
        return (struct pacer_delivery){0};
    const struct pacer_query query = pacer->queries[0];
    const double took = now - query.sent_at;
    const double busy = real_max(now - pacer_owed_since(pacer), 0);
    const bool outage = busy > LONGEST_DELIVERY_S;

    if (pacer->round_trip == 0 || took < pacer->round_trip)
        pacer->round_trip = took;
    if (query.bytes == 0 && !outage)
        take_measurement(pacer, now, took);
    if (query.bytes > 0 && !outage) {
        const double kept = RATE_MEMORY_S / (RATE_MEMORY_S + now - pacer->answered_at);
        pacer->recent_bytes = pacer->recent_bytes * kept + query.bytes;
        pacer->recent_seconds = pacer->recent_seconds * kept + busy;
    }
    LIST_DROP(pacer->queries, pacer->count, 0);
    pacer->answered_at = now;
    return (struct pacer_delivery){outage || query.bytes == 0 ? 0 : busy, query.ends_frame};
}

static double seconds_for(const struct pacer *pacer, double bytes)
{
    return bytes * pacer->recent_seconds / (pacer->recent_bytes + PRIOR_BYTES);
}

bool pacer_wants_measure(const struct pacer *pacer, double now)
{
    return pacer->count > 0 && now >= pacer->measure_at;
}

double pacer_ready_at(const struct pacer *pacer, double now)
{
    if (pacer->count == 0)
        return 0;
    const double expected = pacer_owed_since(pacer) + seconds_for(pacer, pacer->queries[0].bytes);
    if (now > expected + OVERDUE_S || pacer->count > PACER_MAX_QUERIES / 2)
        return INFINITY;

    /* When the link will have carried all that is in flight. */
    double idle_at = expected - pacer->round_trip;
    for (int i = 1; i < pacer->count; i++) {
        const struct pacer_query *query = &pacer->queries[i];
        idle_at = real_max(idle_at, query->sent_at) + seconds_for(pacer, query->bytes);
    }
    const struct pacer_query *last = &pacer->queries[pacer->count - 1];
    if (last->bytes == 0)
        return last->sent_at + OWN_PACKET_S;
    return idle_at +
           (pacer_wants_measure(pacer, now) ? MEASURE_GAP_S + pacer->extra_gap : -QUEUE_S);
}

double pacer_rate(const struct pacer *pacer)
{
    return pacer->recent_seconds > 0 ? pacer->recent_bytes / pacer->recent_seconds : 0;
}

/* A level is given up when the link carries fewer frames a second than this. */
static const double LEAST_FPS[] = {
    [TERM_DETAIL_FULL] = 25,          [TERM_DETAIL_NO_SCENERY] = 23, [TERM_DETAIL_NO_EFFECTS] = 20,
    [TERM_DETAIL_NO_BACKGROUNDS] = 7, [TERM_DETAIL_NO_COLOR] = 0,
};

#define WINDOW_S 0.6
/* One bad window may be chance, and a few are only a bend, which is not worth the colour. */
enum { BAD_WINDOWS_TO_DROP = 2, BAD_WINDOWS_TO_DROP_COLOR = 8, LEAST_FRAMES_TO_JUDGE = 4 };
/* Fractions of a window for which the link is busy. */
#define SATURATED 0.75
#define RELAXED 0.4
/* Under this fraction of the least frame rate, dropping scenery alone will not be enough. */
#define FAR_TOO_SLOW 0.6

/* Detail returns soon once the link is this many times as fast as it was, */
#define CLEARED_RATIO 2.0
#define CLEARED_S 1.5
/* and otherwise on trial, after a good while with this many times the frames that it needs. */
#define HEADROOM_RATIO 2.5
#define TRIAL_AFTER_S 8.0
#define TRIAL_LASTS_S 20.0
#define MOST_EXTRA_WAIT_S 120.0

static void change(struct adaptive_detail *self, int steps)
{
    const enum term_detail before = self->detail;
    self->detail = (enum term_detail)((int)before + steps);
    self->settling = int_max((int)before, (int)self->detail) >= TERM_DETAIL_NO_BACKGROUNDS;
    self->bad_windows = 0;
    self->good_seconds = self->cleared_seconds = 0;
}

static void drop(struct adaptive_detail *self, double now, double fps, double rate)
{
    if (self->raised_at > 0 && now - self->raised_at < TRIAL_LASTS_S)
        self->extra_wait = real_min(2 * self->extra_wait + TRIAL_AFTER_S, MOST_EXTRA_WAIT_S);
    self->raised_at = 0;
    self->rate_at_drop = rate;
    const bool far_too_slow = fps < FAR_TOO_SLOW * LEAST_FPS[self->detail];
    change(self, far_too_slow && self->detail <= TERM_DETAIL_NO_SCENERY ? 2 : 1);
    self->bad_windows = far_too_slow ? BAD_WINDOWS_TO_DROP - 1 : 0; /* too slow to be chance */
}

static void consider_raising(struct adaptive_detail *self, double now, double fps, double rate)
{
    const double seconds = now - self->window.start;
    const double needed = LEAST_FPS[self->detail - 1];
    const bool cleared = fps > needed && (rate == 0 || rate > CLEARED_RATIO * self->rate_at_drop);
    self->cleared_seconds = cleared ? self->cleared_seconds + seconds : 0;
    self->good_seconds = fps > HEADROOM_RATIO * needed ? self->good_seconds + seconds : 0;
    if (self->cleared_seconds >= CLEARED_S ||
        self->good_seconds >= TRIAL_AFTER_S + self->extra_wait) {
        self->raised_at = now;
        change(self, -1);
    }
}

static void judge(struct adaptive_detail *self, double now, double rate)
{
    const double busy = self->window.busy_seconds / (now - self->window.start);
    /* What the link could carry, which is more than it did if it was not always busy. */
    const double fps = self->window.frames / real_max(self->window.busy_seconds, 1e-6);
    const bool bad = busy > SATURATED && fps < LEAST_FPS[self->detail];
    self->bad_windows = bad ? self->bad_windows + 1 : 0;
    const bool color_next = self->detail == TERM_DETAIL_NO_BACKGROUNDS;
    if (self->bad_windows >= (color_next ? BAD_WINDOWS_TO_DROP_COLOR : BAD_WINDOWS_TO_DROP))
        drop(self, now, fps, rate);
    else if (self->detail > TERM_DETAIL_FULL && self->window.frames >= LEAST_FRAMES_TO_JUDGE)
        consider_raising(self, now, fps, rate);

    const bool congested = busy > (self->slow ? RELAXED : SATURATED);
    self->slow = (congested && self->was_congested) || self->detail > TERM_DETAIL_FULL;
    self->was_congested = congested;
}

void adaptive_detail_record(struct adaptive_detail *self, double now,
                            struct pacer_delivery delivery, double rate)
{
    /* Time with a still picture is no evidence either way. */
    if (now - delivery.seconds - self->window.start > 2 * WINDOW_S)
        self->window = (struct delivery_window){.start = now - delivery.seconds};
    self->window.busy_seconds += delivery.seconds;
    self->window.frames += delivery.ends_frame;
    if (!delivery.ends_frame || now - self->window.start < WINDOW_S)
        return;
    if (self->settling)
        self->settling = false;
    else
        judge(self, now, rate);
    self->window = (struct delivery_window){.start = now};
}
