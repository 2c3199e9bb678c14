/* A car's gear and revs, which are heard and shown but move nothing. So they are neither hashed nor
 * sampled, and a replay works them out again. */
#ifndef DRIFTTY_GAME_GEARBOX_H
#define DRIFTTY_GAME_GEARBOX_H

#include "driftty/game/car.h"

/* Starts zeroed. */
struct gearbox {
    int gear;        /* 0 is the first */
    double revs;     /* from 0 at idle to 1 at a shift; a slide or a boost gives more */
    double progress; /* through this gear, from 0 to 1 */
    double steady_s; /* for which the progress has not been free to rise */
    double coast_s;  /* since the throttle was last open */
    double slide_s;  /* since the present slide began, or 0 */
};

/* One step. `slope` is the metres that the car gains in a metre forward. */
void gearbox_step(struct gearbox *gearbox, const struct car *car, const struct body *body,
                  double slope);

#endif
