/* A world, its controls and a modelled keyboard wired together, for tests that press keys and watch
 * a car. Its clock is the race's. */
#ifndef DRIFTTY_TESTS_RIG_H
#define DRIFTTY_TESTS_RIG_H

#include "driftty/ai/hunters.h"
#include "driftty/race/race.h"
#include "driftty/track/layout.h"
#include "support/model_keyboard.h"

#define RIG_XTERM ((struct model_terminal){.delay = 0.66, .interval = 0.04})
#define RIG_KITTY ((struct model_terminal){.delay = 0.66, .interval = 0.04, .releases = true})

/* The rings of rig_ring run east along y = 15 to a right-hand corner whose centre line starts at
 * x = RIG_CORNER_X, and then south. Their walls are 13.5 m to each side. */
#define RIG_CORNER_X 870.0

struct rig {
    struct track own_track;
    struct world world;
    struct input_options options;
    struct controls *controls;
    struct model_keyboard keyboard;
    struct command commands[WORLD_CARS]; /* of the last step */
    struct events events;                /* likewise */
    struct hunters *hunters;             /* drives the hunters, if the test gives it one */
    struct rivals *rivals;               /* drives the rivals, if the plan has any */
};

/* At the start of the countdown, with nobody but the players. The track is borrowed. */
struct rig *rig_new(const struct track *track, enum steering steering, int players,
                    struct model_terminal terminal);
/* The same for any plan. */
struct rig *rig_race(const struct track *track, const struct race_plan *plan,
                     enum steering steering, struct model_terminal terminal);
/* On a large plain ring, after the countdown, at rest at (300, 15) and facing east. A second player
 * is 200 m behind. */
struct rig *rig_ring(enum steering steering, int players, struct model_terminal terminal);
void rig_free(struct rig *rig);

/* Moves the first car. The heading is in degrees, and it moves that way at `speed`. */
void rig_put_car(struct rig *rig, vec2 at, double heading, double speed);
void rig_step(struct rig *rig);
void rig_run(struct rig *rig, double seconds);

void rig_down(struct rig *rig, uint32_t code);
void rig_up(struct rig *rig, uint32_t code);
/* Down and up again before the next step. */
void rig_tap(struct rig *rig, uint32_t code);
void rig_hold(struct rig *rig, uint32_t code, double seconds);

/* Of the first car, in degrees. */
double rig_heading(const struct rig *rig);

#endif
