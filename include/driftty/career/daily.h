/* The menu's daily race: its terms, which the date alone decides, and the player's result. */
#ifndef DRIFTTY_CAREER_DAILY_H
#define DRIFTTY_CAREER_DAILY_H

#include "driftty/session/race_setup.h"

/* The latest day on which a daily was finished, and the quickest finish of that day. Starts
 * zeroed. */
struct daily {
    struct clock_date day;
    int streak; /* days in a row, up to and including it */
    int finishes;
    int place, drift_score;
    double time, best_lap;
};

/* No setting has any say in it. */
struct race_setup daily_setup(struct clock_date day);

/* Counts a race that the first car has finished. */
void daily_add_race(struct daily *daily, struct clock_date day, const struct world *world);
/* Keeps the later day, or the better of the same day. */
void daily_merge(struct daily *daily, const struct daily *other);
/* The streak that is still alive on that day: it ended then or the day before. */
int daily_streak(const struct daily *daily, struct clock_date today);

/* Appends the result as a few lines of ASCII, to be pasted into a chat. */
void daily_write_result(const struct daily *daily, struct buffer *out);

#endif
