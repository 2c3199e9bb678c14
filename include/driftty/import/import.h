/* Turns a real loop, from a map or GPS file, into a circuit that passes `check`. */
#ifndef DRIFTTY_IMPORT_IMPORT_H
#define DRIFTTY_IMPORT_IMPORT_H

#include "driftty/base/buffer.h"
#include "driftty/track/source.h"

enum { IMPORT_MIN_LAP_M = 300, IMPORT_USUAL_LAP_M = 1800, IMPORT_MAX_LAP_M = 30000 };

struct import_options {
    double length; /* of the lap; 0 for the usual, or more where the road would not fit in that */
    bool keeps_scale;  /* the lap has its real length instead */
    double width;      /* of the road */
    const char *title; /* or null, for the one in the file */
    enum landscape landscape;
    bool hills; /* the road gets heights, and keeps its crossings as bridges */
};

struct import_report {
    struct error summary;     /* what was done, in one line */
    struct warnings warnings; /* where the track differs from the loop */
};

/* The contents tell the format. `file` names them in messages, and is the title of last resort.
 * Both fail in a build without the importer. On failure there is nothing to free. */
bool import_bytes(const char *file, struct buffer *bytes, const struct import_options *options,
                  struct track_source *source, struct import_report *report, struct error *error);
bool import_file(const char *path, const struct import_options *options,
                 struct track_source *source, struct import_report *report, struct error *error);

/* For a file that is given in place of a track: whether its extension calls for an import, and
 * that import, with the defaults but for `hills`. `warnings` may be null. */
bool import_applies(const char *path);
bool import_as_track(const char *path, bool hills, struct track_source *source,
                     struct warnings *warnings, struct error *error);

#endif
