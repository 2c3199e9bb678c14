/* What a newcomer is told during a race: the keys, and what to do when the car is not moving. */
#ifndef DRIFTTY_UI_COACH_H
#define DRIFTTY_UI_COACH_H

#include "driftty/input/help.h"
#include "driftty/ui/race_view.h"

struct help_topic coach_topic(const struct app *app, const struct rules *rules, int seats,
                              int seat);
/* The line of keys for the bottom of the picture. */
struct help_text coach_hints(const struct app *app, const struct live_race *live, int width);
/* Over the picture: the keys during the countdown, and later a prompt for a car that stands. */
void coach_draw(const struct app *app, const struct live_race *live, const struct canvas *canvas);

#endif
