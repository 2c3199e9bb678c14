/* The menu's daily race: its terms, which the date alone decides, and the player's result. */
#ifndef DRIFTTY_CAREER_DAILY_H
#define DRIFTTY_CAREER_DAILY_H

#include "driftty/session/race_setup.h"

enum { DAILY_SPANS = 8 };
/* The number of the only span in a career of format 1. The one before it is for daily_recover. */
enum { DAILY_FORMAT_1_SPAN = 2 };

/* Dates in a row on which the daily was finished, and the quickest finish on the last of them. */
struct daily_span {
    int number;            /* from 1, in the order of playing, whatever the dates; 0 for none */
    struct clock_date day; /* the last */
    int days;
    int streak;   /* up to and including that day; it may have begun in an earlier span */
    int finishes; /* on that day; 0 where the result is not known */
    int place, drift_score;
    double time, best_lap;
    struct corner_log corners; /* empty where they are not known */
};

/* The latest spans, each at its number modulo DAILY_SPANS. A wrong clock only starts another span,
 * whose days then stand in for those that the streak seems to have missed. Starts zeroed. */
struct daily {
    struct daily_span spans[DAILY_SPANS];
};

/* No setting has any say in it. */
struct race_setup daily_setup(struct clock_date day);

/* Counts a race that the first car has finished. */
void daily_add_race(struct daily *daily, struct clock_date day, const struct world *world);
/* Keeps the later spans and days, and the better result of the same day. */
void daily_merge(struct daily *daily, const struct daily *other);
/* The streak that is still alive on that day, which counts once it has been finished. */
int daily_streak(const struct daily *daily, struct clock_date today);
/* The span that has that day's result, or null. */
const struct daily_span *daily_result(const struct daily *daily, struct clock_date today);
/* Format 1 kept one span, so a date in the future replaced the streak and blocked all later days.
 * For a career in that state, this counts the streak again from the player's own records. */
void daily_recover(struct daily *daily, struct clock_date today, const struct storage *storage);

/* Appends the result as a few lines to paste into a chat. Its corners are coloured squares with
 * `emoji`, and otherwise it is all ASCII. */
void daily_write_result(const struct daily_span *span, bool emoji, struct buffer *out);

#endif
