#include "driftty/term/governor.h"

#include "driftty/base/scalar.h"

/* A level is given up when the link carries fewer frames a second than this. */
static const double LEAST_FPS[] = {
    [TERM_DETAIL_FULL] = 25,          [TERM_DETAIL_NO_SCENERY] = 23, [TERM_DETAIL_NO_EFFECTS] = 20,
    [TERM_DETAIL_NO_BACKGROUNDS] = 7, [TERM_DETAIL_NO_COLOR] = 0,
};

#define WINDOW_S 0.6
/* One bad window may be a hiccup. */
enum { BAD_WINDOWS_TO_DROP = 2, LEAST_FRAMES_TO_JUDGE = 4 };
/* Shares of a window for which the link is busy. */
#define SATURATED 0.75
#define RELAXED 0.4
/* Under this share of the least frame rate, scenery alone will not be enough. */
#define HOPELESS 0.6

/* Detail returns soon once the link is this many times as fast as it was, */
#define CLEARED_RATIO 2.0
#define CLEARED_S 1.5
/* and otherwise on trial, after a good while with this many times the frames that it needs. */
#define HEADROOM_RATIO 2.5
#define TRIAL_AFTER_S 8.0
#define TRIAL_LASTS_S 20.0
#define MOST_PATIENCE_S 120.0

static void change(struct governor *governor, int steps)
{
    const enum term_detail before = governor->detail;
    governor->detail = (enum term_detail)((int)before + steps);
    governor->settling = int_max((int)before, (int)governor->detail) >= TERM_DETAIL_NO_BACKGROUNDS;
    governor->bad_windows = 0;
    governor->good_seconds = governor->cleared_seconds = 0;
}

static void drop(struct governor *governor, double now, double fps, double rate)
{
    if (governor->raised_at > 0 && now - governor->raised_at < TRIAL_LASTS_S)
        governor->extra_patience =
            real_min(2 * governor->extra_patience + TRIAL_AFTER_S, MOST_PATIENCE_S);
    governor->raised_at = 0;
    governor->rate_at_drop = rate;
    const bool hopeless = fps < HOPELESS * LEAST_FPS[governor->detail];
    change(governor, hopeless && governor->detail <= TERM_DETAIL_NO_SCENERY ? 2 : 1);
    governor->bad_windows = hopeless ? BAD_WINDOWS_TO_DROP - 1 : 0; /* it is no hiccup */
}

static void consider_raising(struct governor *governor, double now, double fps, double rate)
{
    const double seconds = now - governor->window_start;
    const double needed = LEAST_FPS[governor->detail - 1];
    const bool cleared =
        fps > needed && (rate == 0 || rate > CLEARED_RATIO * governor->rate_at_drop);
    governor->cleared_seconds = cleared ? governor->cleared_seconds + seconds : 0;
    governor->good_seconds = fps > HEADROOM_RATIO * needed ? governor->good_seconds + seconds : 0;
    if (governor->cleared_seconds >= CLEARED_S ||
        governor->good_seconds >= TRIAL_AFTER_S + governor->extra_patience) {
        governor->raised_at = now;
        change(governor, -1);
    }
}

static void judge(struct governor *governor, double now, double rate)
{
    const double busy = governor->busy_seconds / (now - governor->window_start);
    /* What the link could carry, which is more than it did if it was not always busy. */
    const double fps = governor->frames / real_max(governor->busy_seconds, 1e-6);
    const bool bad = busy > SATURATED && fps < LEAST_FPS[governor->detail];
    governor->bad_windows = bad ? governor->bad_windows + 1 : 0;
    if (governor->bad_windows >= BAD_WINDOWS_TO_DROP)
        drop(governor, now, fps, rate);
    else if (governor->detail > TERM_DETAIL_FULL && governor->frames >= LEAST_FRAMES_TO_JUDGE)
        consider_raising(governor, now, fps, rate);

    const bool crowded = busy > (governor->slow ? RELAXED : SATURATED);
    governor->slow = (crowded && governor->was_crowded) || governor->detail > TERM_DETAIL_FULL;
    governor->was_crowded = crowded;
}

void governor_record(struct governor *governor, double now, struct pacer_delivery delivery,
                     double rate)
{
    /* Time with a still picture is no evidence either way. */
    if (now - delivery.seconds - governor->window_start > 2 * WINDOW_S) {
        governor->window_start = now - delivery.seconds;
        governor->busy_seconds = 0;
        governor->frames = 0;
    }
    governor->busy_seconds += delivery.seconds;
    governor->frames += delivery.ends_frame;
    if (!delivery.ends_frame || now - governor->window_start < WINDOW_S)
        return;
    if (governor->settling)
        governor->settling = false;
    else
        judge(governor, now, rate);
    governor->window_start = now;
    governor->busy_seconds = 0;
    governor->frames = 0;
}
