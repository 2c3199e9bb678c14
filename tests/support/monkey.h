/* Random input for a headless game: keys, clicks, pastes, resizes and waits. */
#ifndef DRIFTTY_TESTS_MONKEY_H
#define DRIFTTY_TESTS_MONKEY_H

#include "driftty/base/rng.h"
#include "support/headless.h"

struct monkey {
    struct headless game;
    struct rng rng;
};

/* Makes one gesture, of one event or several, in simulated time. It draws nothing in between
 * unless it chooses to, since keys can arrive faster than frames. It never types a slash, so no
 * name that it gives leads out of the home folder. */
void monkey_act(struct monkey *monkey);

#endif
