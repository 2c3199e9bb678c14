/* A circuit's centre line: the closed centripetal Catmull-Rom spline through its nodes, sampled at
 * a spacing that depends on its shape and not on how many nodes drew it. */
#ifndef DRIFTTY_TRACK_SPLINE_H
#define DRIFTTY_TRACK_SPLINE_H

#include "driftty/track/track.h"

/* Samples are at most this far apart, and closer in a corner. */
#define SPLINE_STEP_M 4.0

struct spline_sample {
    vec2 at, direction;
    double half_width;
    double speed;    /* m/s that the author gives the rivals, or 0 */
    double distance; /* from the first node */
    double turned;   /* radians to the right since the first node */
    int node;        /* the nearer of the two that it lies between */
    double height, slope;
    bool deck; /* at first only where the author asks for one */
    struct level level;
};

struct spline {
    struct spline_sample *samples;
    int count;
    double length, turned;     /* of the whole lap */
    int *node_samples;         /* for each node of the source, the last sample up to it */
    struct spatial_grid index; /* of the pieces */
    double widest;             /* the greatest half width */
};

/* A node on top of the one before it is skipped. On failure there is nothing to free. */
bool spline_build(struct spline *spline, const struct track_source *source,
                  struct track_faults *faults);
void spline_free(struct spline *spline);

static inline const struct spline_sample *spline_at(const struct spline *spline, int index)
{
    return &spline->samples[int_wrap(index, spline->count)];
}

/* The centre line from a sample to the next. */
static inline struct segment spline_piece(const struct spline *spline, int index)
{
    return (struct segment){spline_at(spline, index)->at, spline_at(spline, index + 1)->at};
}

/* Metres forwards from one sample to another, over the finish if need be. */
double spline_gap(const struct spline *spline, int from, int to);
/* The same, the shorter way round. */
double spline_apart(const struct spline *spline, int a, int b);
/* Lists the first crossings of the centre line, however little clearance they have, and returns
 * their number. Their `over` and `under` are samples. Where both are as high, the later is over. */
int spline_find_bridges(const struct spline *spline, struct bridge bridges[TRACK_BRIDGES]);

#endif
