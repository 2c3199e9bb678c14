/* Lays a tile track by drawing its road: each step of a stroke picks the straights and corners. */
#ifndef DRIFTTY_EDIT_PAVING_H
#define DRIFTTY_EDIT_PAVING_H

#include "driftty/track/tiles.h"

/* A stroke in progress. The source's tiles must not change under it. */
struct paver {
    struct tile *trail; /* the last is where it stands */
    int count;
};

enum paving_result {
    PAVING_DRAWN,
    PAVING_CLOSED, /* the road is a loop, and whatever lay off it has gone */
    PAVING_FULL,
};

/* The square that holds a point; only its x and y mean anything. */
struct tile paving_square(const struct track_source *source, vec2 at);

/* A paver starts zeroed, and is freed by paving_end. */
void paving_begin(struct paver *paver, struct tile square);
void paving_end(struct paver *paver);
/* A step back takes the last tile up. A step onto a road joins it, so as to leave the longest
 * loop, and the stroke starts afresh from there. */
enum paving_result paving_step(struct paver *paver, struct track_source *source, enum compass way);

/* Both are false when there is no tile, and the finish also on a corner. */
bool paving_erase(struct track_source *source, struct tile square);
bool paving_finish(struct track_source *source, struct tile square);
void paving_reverse(struct track_source *source);

/* Which sides each of the source's tiles joins, even where the road does not close. A corner's
 * character leaves that open. The caller frees the result. */
struct tile *paving_survey(const struct track_source *source);

#endif
