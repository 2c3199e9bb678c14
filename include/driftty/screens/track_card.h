/* The box in which a menu shows a track: its outline, its length, and the player's best there. */
#ifndef DRIFTTY_SCREENS_TRACK_CARD_H
#define DRIFTTY_SCREENS_TRACK_CARD_H

#include "driftty/app/app.h"
#include "driftty/draw/scene.h"
#include "driftty/session/race_setup.h"

extern const uint8_t track_card_medal_colors[MEDALS];

void track_card_draw(const struct track_summary *summary, const struct app *app,
                     const struct canvas *canvas, struct rect area);
/* The next medal after the one that this lap earns. False when there is none. */
bool track_card_next_medal(const struct medals *medals, double lap, struct target_lap *target);
/* "bronze 21.50  silver 18.20  gold 15.90", with the one that was earned standing out. */
void track_card_draw_medals(const struct medals *medals, double lap, const struct canvas *canvas,
                            struct rect line);

#endif
