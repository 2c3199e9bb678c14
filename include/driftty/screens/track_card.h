/* The box in which a menu shows a track: its outline, its length, and the player's best there. */
#ifndef DRIFTTY_SCREENS_TRACK_CARD_H
#define DRIFTTY_SCREENS_TRACK_CARD_H

#include "driftty/app/app.h"
#include "driftty/session/race_setup.h"

extern const uint8_t track_card_medal_colors[MEDALS];

void track_card_draw(const struct track_summary *summary, const struct app *app,
                     const struct canvas *canvas, struct rect area);
/* "bronze 21.50  silver 18.20  gold 15.90", with the one that was earned standing out. */
void track_card_draw_targets(const struct targets *targets, enum medal earned,
                             const struct canvas *canvas, struct rect line);

#endif
