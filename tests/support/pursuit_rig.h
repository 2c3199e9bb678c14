/* Arenas and pursuits for tests to play in. */
#ifndef DRIFTTY_TESTS_PURSUIT_RIG_H
#define DRIFTTY_TESTS_PURSUIT_RIG_H

#include "driftty/race/race.h"

/* The start of a track file: 200 by 140 m, and empty. */
#define RIG_EMPTY_ARENA "[arena]\npoint = 0 0\npoint = 200 0\npoint = 200 140\npoint = 0 140\n"

/* These abort when the arena does not build. */
void rig_arena(struct track *track, const char *text);
void rig_generated_arena(struct track *track, uint64_t seed);

/* A pursuit in RIG_EMPTY_ARENA, just after the countdown, whose waves never come by themselves. The
 * first player stands at 50 70 and faces east. There is one at a time, and it needs no freeing. */
struct world *rig_quiet_world(int players, const char *more_sections);
/* Puts down a hunter that can be hit at once, and returns its car. */
int rig_add_hunter(struct world *world, vec2 at, double heading, double speed);
/* Gives the first player the command, and the others none. Returns the steps up to and including
 * the first with such an event, which it keeps in `event` unless that is null; or 0. */
int rig_run_until(struct world *world, struct command command, enum event_kind kind, double seconds,
                  struct event *event);

#endif
