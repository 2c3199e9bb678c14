/* Notes how fast the first car passes each node of a circuit, so that its best lap can become the
 * rivals' speeds. */
#ifndef DRIFTTY_EDIT_LAP_LOG_H
#define DRIFTTY_EDIT_LAP_LOG_H

#include "driftty/game/world.h"

/* Starts zeroed. */
struct lap_log {
    struct source_node *nodes; /* as they were driven, with the speeds of the best lap */
    double *speeds_kmh;        /* of the lap in progress */
    int count;
    int laps, next; /* laps completed, and the node to come */
    double best;    /* seconds; 0 until a lap is complete */
};

/* Call it after every step of one race. It keeps nothing on a track without nodes. */
void lap_log_observe(struct lap_log *log, const struct world *world);
void lap_log_free(struct lap_log *log);
/* Whether there is a lap, and the nodes still lie where they did when it was driven. */
bool lap_log_fits(const struct lap_log *log, const struct track_source *source);
/* The log must fit. */
void lap_log_apply(const struct lap_log *log, struct track_source *source);

#endif
