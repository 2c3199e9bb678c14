/* What a newcomer is told during a race: the keys, and what to do when the car is not moving. */
#ifndef DRIFTTY_SCREENS_RACE_PROMPTS_H
#define DRIFTTY_SCREENS_RACE_PROMPTS_H

#include "driftty/input/key_help.h"
#include "driftty/screens/race_view.h"

struct key_help race_prompts_topic(const struct app *app, const struct rules *rules, int seats,
                                   int seat);
/* The line of keys for the bottom of the picture. */
struct help_text race_prompts_hints(const struct app *app, const struct live_race *live, int width);
/* Over the picture: the keys during the countdown, and later a prompt for a car that stands. */
void race_prompts_draw(const struct app *app, const struct live_race *live,
                       const struct canvas *canvas);

#endif
