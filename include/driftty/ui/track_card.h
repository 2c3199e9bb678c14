/* A track as a menu shows it: its outline, its length, and the player's best there. */
#ifndef DRIFTTY_UI_TRACK_CARD_H
#define DRIFTTY_UI_TRACK_CARD_H

#include "driftty/race/medals.h"
#include "driftty/store/meeting.h"
#include "driftty/store/records.h"
#include "driftty/ui/app.h"

/* Starts zeroed. */
struct track_card {
    bool built; /* or else `error` says why not */
    struct error error;
    struct track track;
    struct race_plan plan; /* as it would be raced */
    struct meeting_text caption;
    struct record_entry best; /* its value is 0 where no lap is on record */
    struct medals medals;     /* worked out only when there is a best lap, or for a time trial */
};

void track_card_load(struct track_card *card, const struct meeting *meeting);
void track_card_free(struct track_card *card);
void track_card_draw(const struct track_card *card, const struct app *app,
                     const struct canvas *canvas, struct rect area);
/* "bronze 21.50  silver 18.20  gold 15.90", with the one that was earned standing out. */
void track_card_draw_medals(const struct medals *medals, double lap, const struct canvas *canvas,
                            struct rect line);

#endif
