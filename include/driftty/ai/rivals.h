/* The computer's drivers for one race on a road: their personalities, pace and mistakes. */
#ifndef DRIFTTY_AI_RIVALS_H
#define DRIFTTY_AI_RIVALS_H

#include "driftty/ai/difficulty.h"
#include "driftty/game/world.h"

/* The gains of the steering controller, for a track that gives none. Its error is how far a point
 * projected ahead of the car lies from the line, in metres, and its output is sideways acceleration
 * in m/s2. */
#define RIVALS_DEFAULT_KP 20.0
#define RIVALS_DEFAULT_KI 0.5
#define RIVALS_DEFAULT_KD 3.0

struct rivals;

/* There is a driver for every car, since the autopilot can take a player's at any time. */
struct rivals *rivals_new(const struct world *world, enum difficulty difficulty);
void rivals_free(struct rivals *rivals);
/* Call it every step for each car that it drives. A driver thinks 30 times a second. */
struct command rivals_drive(struct rivals *rivals, const struct world *world, int car);

/* The track's own steering gains, or the defaults. */
struct gains rivals_track_gains(const struct track_source *source);
/* The drivers start with the track's gains, which may be replaced at any time. */
void rivals_set_gains(struct rivals *rivals, struct gains gains);

/* Where an expert's line crosses each of the track's gates, for the caller to free. An arena has
 * none. Takes time in proportion to the track's length: about a millisecond a kilometre. */
vec2 *racing_line_find(const struct track *track, const struct car_model *model);

#endif
