/* The numbers that can be turned up and down: those of a part, and those of the whole track. */
#ifndef DRIFTTY_EDIT_DIAL_H
#define DRIFTTY_EDIT_DIAL_H

#include "driftty/edit/part.h"

enum dial {
    DIAL_WIDTH,
    DIAL_SPEED,
    DIAL_RADIUS,
    DIAL_PERIOD,
    DIAL_SURFACE,
    DIAL_LAPS,
    DIAL_TILE_SIZE,
    DIAL_ROAD_WIDTH, /* the mean; it moves every node's width alike */
    DIAL_RUNOFF,
    DIAL_KP,
    DIAL_KI,
    DIAL_KD,
    DIALS,
};

struct dial_info {
    const char *label, *unit;
    double min, max, step;
    enum part_kind part; /* that it belongs to; PART_NONE for the track */
    unsigned tracks;     /* a bit for each kind of track that has it */
    const char *unset;   /* what 0 means, where it leaves the choice to someone else; or null */
    double usual;        /* where such a dial goes from 0 */
};

extern const struct dial_info dials[DIALS];

/* The rest need a dial that applies. Those of the gains work on source->gains as it stands. */
bool dial_applies(enum dial dial, const struct track_source *source, struct part part);
double dial_get(enum dial dial, const struct track_source *source, struct part part);
/* Held to the dial's range. Whatever stands on a tile track moves with the size of its tiles. */
void dial_set(enum dial dial, struct track_source *source, struct part part, double value);
/* One step up (1) or down (-1). */
void dial_turn(enum dial dial, struct track_source *source, struct part part, int direction);

struct dial_text {
    char text[48];
};

/* "22 m", "ice" */
struct dial_text dial_text(enum dial dial, const struct track_source *source, struct part part);

#endif
