/* The box in which a menu shows a track: its outline, its length, and the player's best there. */
#ifndef DRIFTTY_SCREENS_TRACK_CARD_H
#define DRIFTTY_SCREENS_TRACK_CARD_H

#include "driftty/app/app.h"
#include "driftty/draw/scene.h"
#include "driftty/session/race_setup.h"

extern const uint8_t track_card_medal_colors[MEDALS];

void track_card_draw(const struct track_summary *summary, const struct app *app,
                     const struct canvas *canvas, struct rect area);
/* A medal's target, for the status line. */
struct scene_target track_card_target(const struct targets *targets, enum medal medal);
/* The same for medals_next_lap. False when there is none. */
bool track_card_next_lap(const struct medals *medals, double lap, struct scene_target *target);
/* "bronze 21.50  silver 18.20  gold 15.90", with the one that was earned standing out. */
void track_card_draw_targets(const struct targets *targets, enum medal earned,
                             const struct canvas *canvas, struct rect line);

#endif
