/* Tracks and worlds for tests, in one call each. */
#ifndef DRIFTTY_TESTS_TRACKS_H
#define DRIFTTY_TESTS_TRACKS_H

#include "driftty/game/world.h"
#include "driftty/track/layout.h"

/* The caller frees them. The last two are rings. */
struct track tracks_of_layout(enum layout layout, struct bubble_plan plan);
struct track tracks_generate(struct bubble_plan plan);
struct track tracks_default(uint64_t seed);
/* Runs through every size in turn, five chances of a detour and every whole tile size. */
struct bubble_plan tracks_plan_number(int number);

/* What the cars are measured on: the default tracks of the first seeds, then the flat shipped
 * roads. False past the last. */
enum { TRACKS_MEASURED_SEEDS = 30 };
bool tracks_measured(int index, struct track *track);

/* The roads that newcomers are measured on: those of each layout from a seed, or for LAYOUTS the
 * shipped ones. The index counts from 0. False past the last. */
bool tracks_of_group(enum layout group, int index, bool hills, struct track *track);

/* A world whose countdown is over. */
void tracks_start_world(struct world *world, const struct track *track, struct rules rules);
/* Moves a car to that distance from the start and that far right of the centre line, as if it had
 * driven there, and sends it along the road. */
void tracks_put_car(struct world *world, int car, double distance, double offset, double speed);
/* Steers for the centre line at about that speed; backwards round the track if it is negative. */
struct command tracks_follow_road(const struct world *world, int car, double speed);
/* Steps with one command for the first car and none for the rest. Returns how many events of that
 * kind there were. */
int tracks_run(struct world *world, struct command command, double seconds, enum event_kind kind);

#endif
