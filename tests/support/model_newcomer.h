/* Modelled newcomers, who know only the line of keys. They press the throttle once, and never
 * brake, boost, correct their course or ask for a rescue. Like the modelled racers they see 150 ms
 * late, are MODEL_LAG_S from the game, and mistime each press by MODEL_JITTER_S. */
#ifndef DRIFTTY_TESTS_MODEL_NEWCOMER_H
#define DRIFTTY_TESTS_MODEL_NEWCOMER_H

#include "support/model_racer.h"

/* How long before a bend a newcomer presses for it, by the picture that it sees. */
#define NEWCOMER_LEAD_S 0.5

enum newcomer_habit {
    NEWCOMER_PRESSES,       /* once for each bend of 25 degrees or more */
    NEWCOMER_HOLDS,         /* from the same moment until it sees the bend end */
    NEWCOMER_SKIPS,         /* it presses once for every other bend */
    NEWCOMER_THROTTLE_ONLY, /* it never steers */
    NEWCOMER_HABITS,
};

struct newcomer {
    enum newcomer_habit habit;
    double lead; /* seconds */
};

struct newcomer_result {
    struct model_result race;
    int bends; /* that it came to */
};

extern const char *const newcomer_habit_names[NEWCOMER_HABITS];

/* Drives the first car with guided steering, on a terminal that reports no releases. The plan's
 * seed also gives the errors of timing. `watcher` may be null. */
struct newcomer_result newcomer_run(struct newcomer newcomer, const struct track *track,
                                    const struct race_plan *plan,
                                    const struct model_watcher *watcher);

#endif
