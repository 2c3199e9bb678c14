/* A beam search over key presses for the fastest race alone, with guided steering on a terminal
 * that reports no releases. It knows the future, so it shows what a car allows. */
#ifndef DRIFTTY_TESTS_MODEL_SEARCH_H
#define DRIFTTY_TESTS_MODEL_SEARCH_H

#include "support/model_racer.h"

struct model_search {
    enum car_kind car;
    int laps;
    bool no_boost;
    bool no_brakes; /* nor the handbrake */
    int width;      /* of the beam; 0 is the default */
};

/* The result is that of the best presses when they are typed again, as bytes over a link with
 * MODEL_LAG_S of lag. `watcher` sees that race, and may be null. */
struct model_result model_search_run(const struct model_search *search, const struct track *track,
                                     const struct model_watcher *watcher);

#endif
