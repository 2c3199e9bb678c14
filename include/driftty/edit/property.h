/* The numbers that the editor can adjust: those of a part, and those of the whole track. */
#ifndef DRIFTTY_EDIT_PROPERTY_H
#define DRIFTTY_EDIT_PROPERTY_H

#include "driftty/base/text.h"
#include "driftty/edit/edit.h"

enum property {
    PROPERTY_WIDTH,
    PROPERTY_SPEED,
    PROPERTY_HEIGHT,
    PROPERTY_BRIDGE,
    PROPERTY_RADIUS,
    PROPERTY_PERIOD,
    PROPERTY_LANDMARK,
    PROPERTY_HEADING,
    PROPERTY_SIZE,
    PROPERTY_SURFACE,
    PROPERTY_LAPS,
    PROPERTY_TILE_SIZE,
    PROPERTY_ROAD_WIDTH, /* the mean; it moves every node's width alike */
    PROPERTY_RUNOFF,
    PROPERTY_HILLS,
    PROPERTY_LANDSCAPE,
    PROPERTY_KP,
    PROPERTY_KI,
    PROPERTY_KD,
    PROPERTIES,
};

struct property_info {
    const char *label, *unit;
    double min, max, step;
    enum part_kind part; /* that it belongs to; PART_NONE for the track */
    unsigned only;       /* a bit for each kind of track that has it, or 0 if all do */
    const char *unset;   /* what 0 means, where it leaves the choice to someone else; or null */
    double usual;        /* where such a property goes from 0 */
    const char *const *names; /* of its values, if it is a choice and no number */
    size_t offset;            /* of its field, in the part or the source */
    enum { FIELD_REAL, FIELD_WHOLE, FIELD_FLAG } type;
};

extern const struct property_info properties[PROPERTIES];

/* The rest need a property that applies. Those of the gains work on source->gains as it stands. */
bool property_applies(enum property property, const struct track_source *source, struct part part);
double property_get(enum property property, const struct track_source *source, struct part part);
/* Clamped to the property's range. Whatever is on a tile track moves with the size of its tiles. */
void property_set(enum property property, struct track_source *source, struct part part,
                  double value);
/* One step up (1) or down (-1). A step in height takes the nodes nearby along. */
void property_step(enum property property, struct track_source *source, struct part part,
                   int direction);

/* "22 m", "ice" */
struct formatted_text property_text(enum property property, const struct track_source *source,
                                    struct part part);

#endif
