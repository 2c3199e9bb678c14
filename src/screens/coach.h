/* Where a player lost time: each corner of a race is compared with an expert rival's, who drives
 * the same car alone. */
#ifndef DRIFTTY_SCREENS_COACH_H
#define DRIFTTY_SCREENS_COACH_H

#include "driftty/draw/raster.h"
#include "driftty/session/race_session.h"
#include "driftty/widgets/canvas.h"

enum { COACH_CORNERS = 3 };

struct coach_review {
    struct costly_corner {
        vec2 at;
        double seconds;       /* lost in a lap, on average */
    } corners[COACH_CORNERS]; /* the worst first */
    int count;
    const char *tip; /* about the worst; null when there is no review */
};

/* Of a finished session. It needs one player at this terminal, and a lap that was raced for time.
 */
struct coach_review coach_review(const struct race_session *session);
/* The track, with a number on each of those corners. */
void coach_draw_map(const struct coach_review *review, const struct track *track,
                    enum raster_glyphs glyphs, const struct grid *grid);
/* What each cost, and the tip. */
void coach_draw_text(const struct coach_review *review, const struct canvas *canvas,
                     struct rect area);

#endif
