/* Gets a car back to racing: turns it round, backs it out, leads it from behind a wall by the
 * navigation mesh and, when all that fails, asks for a rescue. */
#ifndef DRIFTTY_AI_RECOVERY_H
#define DRIFTTY_AI_RECOVERY_H

#include "ai/lanes.h"
#include "driftty/nav/path.h"

/* Shared by all the rivals. Starts zeroed, and is built when the first of them is lost. */
struct recovery_mesh {
    struct nav_mesh mesh;
    struct nav_finder *finder;
};

struct recovery {
    double last_progress; /* the last distance that counted as progress */
    double shortest;      /* the shortest path back since then */
    double stalled;       /* seconds since either improved */
    double pinned;        /* seconds on the throttle without moving */
    double reverse_left;  /* seconds of reverse to go */

    bool stuck; /* it has stalled for some time since last_progress */
    bool lost;
    struct line_position goal;
    vec2 aim;     /* on the way there */
    double speed; /* that the way allows */
    int updates_to_plan;
};

void recovery_mesh_free(struct recovery_mesh *recovery_mesh);

struct recovery recovery_start(const struct world *world, int car);
/* Call it every THINK_TICKS. False when the car is fit to race, and the command is left to the
 * caller. */
bool recovery_drive(struct recovery *recovery, struct recovery_mesh *recovery_mesh,
                    const struct lanes *lanes, const struct world *world, int car,
                    struct command *command);

#endif
