#include "term/adaptive_detail.h"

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

static void change(struct adaptive_detail *adaptive_detail, int steps)
{
    const enum term_detail before = adaptive_detail->detail;
    adaptive_detail->detail = (enum term_detail)((int)before + steps);
    adaptive_detail->settling =
        int_max((int)before, (int)adaptive_detail->detail) >= TERM_DETAIL_NO_BACKGROUNDS;
    adaptive_detail->bad_windows = 0;
    adaptive_detail->good_seconds = adaptive_detail->cleared_seconds = 0;
}

static void drop(struct adaptive_detail *adaptive_detail, double now, double fps, double rate)
{
    if (adaptive_detail->raised_at > 0 && now - adaptive_detail->raised_at < TRIAL_LASTS_S)
        adaptive_detail->extra_patience =
            real_min(2 * adaptive_detail->extra_patience + TRIAL_AFTER_S, MOST_PATIENCE_S);
    adaptive_detail->raised_at = 0;
    adaptive_detail->rate_at_drop = rate;
    const bool hopeless = fps < HOPELESS * LEAST_FPS[adaptive_detail->detail];
    change(adaptive_detail, hopeless && adaptive_detail->detail <= TERM_DETAIL_NO_SCENERY ? 2 : 1);
    adaptive_detail->bad_windows = hopeless ? BAD_WINDOWS_TO_DROP - 1 : 0; /* it is no hiccup */
}

static void consider_raising(struct adaptive_detail *adaptive_detail, double now, double fps,
                             double rate)
{
    const double seconds = now - adaptive_detail->window_start;
    const double needed = LEAST_FPS[adaptive_detail->detail - 1];
    const bool cleared =
        fps > needed && (rate == 0 || rate > CLEARED_RATIO * adaptive_detail->rate_at_drop);
    adaptive_detail->cleared_seconds = cleared ? adaptive_detail->cleared_seconds + seconds : 0;
    adaptive_detail->good_seconds =
        fps > HEADROOM_RATIO * needed ? adaptive_detail->good_seconds + seconds : 0;
    if (adaptive_detail->cleared_seconds >= CLEARED_S ||
        adaptive_detail->good_seconds >= TRIAL_AFTER_S + adaptive_detail->extra_patience) {
        adaptive_detail->raised_at = now;
        change(adaptive_detail, -1);
    }
}

static void judge(struct adaptive_detail *adaptive_detail, double now, double rate)
{
    const double busy = adaptive_detail->busy_seconds / (now - adaptive_detail->window_start);
    /* What the link could carry, which is more than it did if it was not always busy. */
    const double fps = adaptive_detail->frames / real_max(adaptive_detail->busy_seconds, 1e-6);
    const bool bad = busy > SATURATED && fps < LEAST_FPS[adaptive_detail->detail];
    adaptive_detail->bad_windows = bad ? adaptive_detail->bad_windows + 1 : 0;
    if (adaptive_detail->bad_windows >= BAD_WINDOWS_TO_DROP)
        drop(adaptive_detail, now, fps, rate);
    else if (adaptive_detail->detail > TERM_DETAIL_FULL &&
             adaptive_detail->frames >= LEAST_FRAMES_TO_JUDGE)
        consider_raising(adaptive_detail, now, fps, rate);

    const bool crowded = busy > (adaptive_detail->slow ? RELAXED : SATURATED);
    adaptive_detail->slow =
        (crowded && adaptive_detail->was_crowded) || adaptive_detail->detail > TERM_DETAIL_FULL;
    adaptive_detail->was_crowded = crowded;
}

void adaptive_detail_record(struct adaptive_detail *adaptive_detail, double now,
                            struct pacer_delivery delivery, double rate)
{
    /* Time with a still picture is no evidence either way. */
    if (now - delivery.seconds - adaptive_detail->window_start > 2 * WINDOW_S) {
        adaptive_detail->window_start = now - delivery.seconds;
        adaptive_detail->busy_seconds = 0;
        adaptive_detail->frames = 0;
    }
    adaptive_detail->busy_seconds += delivery.seconds;
    adaptive_detail->frames += delivery.ends_frame;
    if (!delivery.ends_frame || now - adaptive_detail->window_start < WINDOW_S)
        return;
    if (adaptive_detail->settling)
        adaptive_detail->settling = false;
    else
        judge(adaptive_detail, now, rate);
    adaptive_detail->window_start = now;
    adaptive_detail->busy_seconds = 0;
    adaptive_detail->frames = 0;
}
