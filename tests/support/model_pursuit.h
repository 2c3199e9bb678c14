/* The modelled player in a pursuit, as a newcomer plays it: it keeps off the walls, turns toward
 * the nearest hunter, mashes fire when that is roughly ahead, and never brakes or dodges. */
#ifndef DRIFTTY_TESTS_MODEL_PURSUIT_H
#define DRIFTTY_TESTS_MODEL_PURSUIT_H

#include "support/model_player.h"

enum { TALLY_WAVES = 10 };

/* Sums over games. Starts zeroed. */
struct pursuit_tally {
    int games, cleared, cleared_three;
    struct {
        int played, lives_lost;
        double seconds;
    } waves[TALLY_WAVES];
    int shots, kills, wall_hits;
    int reloads, drift_reloads;
    int ambushes; /* lives lost in the first three waves to a hunter in view for under a second */
    double seconds;
    double idle;  /* of those, with no hunter in view */
    double stuck; /* and at a crawl */
};

/* Looks and presses keys; call it before each step. */
void model_pursuit_play(struct hands *hands, const struct world *world);
/* Plays until the game is over, or that many waves are cleared. */
void model_pursuit(const struct model_trial *trial, const struct track *track, uint64_t seed,
                   int waves, struct pursuit_tally *tally);
/* The same in the generated arenas of seeds 1 to `seeds`. */
struct pursuit_tally model_pursuit_seeds(const struct model_trial *trial, int seeds, int waves);

#endif
