#include "term/adaptive_detail.h"

#include "driftty/base/scalar.h"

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
    const double seconds = now - self->window_start;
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
    const double busy = self->busy_seconds / (now - self->window_start);
    /* What the link could carry, which is more than it did if it was not always busy. */
    const double fps = self->frames / real_max(self->busy_seconds, 1e-6);
    const bool bad = busy > SATURATED && fps < LEAST_FPS[self->detail];
    self->bad_windows = bad ? self->bad_windows + 1 : 0;
    const bool color_next = self->detail == TERM_DETAIL_NO_BACKGROUNDS;
    if (self->bad_windows >= (color_next ? BAD_WINDOWS_TO_DROP_COLOR : BAD_WINDOWS_TO_DROP))
        drop(self, now, fps, rate);
    else if (self->detail > TERM_DETAIL_FULL && self->frames >= LEAST_FRAMES_TO_JUDGE)
        consider_raising(self, now, fps, rate);

    const bool congested = busy > (self->slow ? RELAXED : SATURATED);
    self->slow = (congested && self->was_congested) || self->detail > TERM_DETAIL_FULL;
    self->was_congested = congested;
}

void adaptive_detail_record(struct adaptive_detail *self, double now,
                            struct pacer_delivery delivery, double rate)
{
    /* Time with a still picture is no evidence either way. */
    if (now - delivery.seconds - self->window_start > 2 * WINDOW_S) {
        self->window_start = now - delivery.seconds;
        self->busy_seconds = 0;
        self->frames = 0;
    }
    self->busy_seconds += delivery.seconds;
    self->frames += delivery.ends_frame;
    if (!delivery.ends_frame || now - self->window_start < WINDOW_S)
        return;
    if (self->settling)
        self->settling = false;
    else
        judge(self, now, rate);
    self->window_start = now;
    self->busy_seconds = 0;
    self->frames = 0;
}
