/* One race that players drive, with all that is kept of it: its replay, ghost and records. */
#ifndef DRIFTTY_UI_OUTING_H
#define DRIFTTY_UI_OUTING_H

#include "driftty/race/cup.h"
#include "driftty/race/ghost.h"
#include "driftty/race/medals.h"
#include "driftty/race/recording.h"
#include "driftty/store/meeting.h"
#include "driftty/store/records.h"
#include "driftty/ui/stage.h"

/* Starts zeroed, but for the meeting. The meeting and the cup last from one race to the next. */
struct outing {
    struct meeting meeting;
    struct cup cup;

    struct stage stage;
    struct recording *recording;
    struct ghost ghost; /* of a time trial */
    struct ghost_trail trails[RULES_MAX_PLAYERS];
    bool new_ghost;

    /* Once it is concluded. */
    const struct replay *replay;
    struct record_outcome outcomes[RULES_MAX_PLAYERS];
    struct medals medals; /* of a time trial */
};

/* Puts the meeting's race on the grid, in place of the last. A failure leaves that one as it is. */
bool outing_start(struct app *app, struct outing *outing, struct error *error);
/* Takes the steps that are due. */
void outing_advance(struct app *app, struct outing *outing);
/* Ends the race and stores what it earned, once. If the players are done, the rivals are first run
 * to their ends, so that every time in the results was really driven. */
void outing_conclude(struct app *app, struct outing *outing);
/* Concludes it too. */
void outing_close(struct app *app, struct outing *outing);

/* Writes a line of telemetry, if that was asked for. */
void outing_report(const struct app *app, const struct outing *outing, bool paused);

#endif
