/* Fits a line through a corridor. A car loses speed with the square of its slide, so the line makes
 * the sum of squared curvature least, with some regard for length and for a place to aim at. */
#ifndef DRIFTTY_AI_LINE_FIT_H
#define DRIFTTY_AI_LINE_FIT_H

#include "ai/corridor.h"

/* Where the line crosses one gate. */
struct crossing {
    struct gate_range gate_range;
    double aim;    /* an offset that it is drawn toward */
    double pull;   /* how strongly: it strays from the aim over about pull^(-1/4) metres of road */
    double offset; /* the answer */
};

/* One crossing for each gate. */
void fit_line(const struct track *track, struct crossing *crossings);

#endif
