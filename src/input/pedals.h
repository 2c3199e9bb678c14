/* Throttle, brake and handbrake from keys that may never report a release. */
#ifndef DRIFTTY_INPUT_PEDALS_H
#define DRIFTTY_INPUT_PEDALS_H

#include "driftty/game/command.h"
#include "driftty/input/bindings.h"
#include "input/button.h"

enum latch { LATCH_NONE, LATCH_FORWARD, LATCH_REVERSE };

/* The throttle stays down once pressed. The brake is a pulse, and at rest it latches reverse until
 * the next press of the throttle. */
struct command pedals_latched(enum latch *latch, const struct button buttons[DRIVING_ACTIONS],
                              bool at_rest);
/* Each pedal is down while its key is. A latch left over from another scheme lasts until the next
 * use of a pedal, so that the car does not die under the player. */
struct command pedals_held(enum latch *latch, const struct button buttons[DRIVING_ACTIONS]);

#endif
