/* Draws a built track as an SVG picture. */
#ifndef DRIFTTY_EXPORT_SVG_H
#define DRIFTTY_EXPORT_SVG_H

#include "driftty/base/buffer.h"
#include "driftty/track/track.h"

/* Appends a whole document, one unit to the metre. The racing line is a closed loop, and may have
 * no points. */
void svg_track(const struct track *track, const vec2 *line, int line_count, struct buffer *out);

#endif
