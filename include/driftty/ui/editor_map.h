/* A track's source as a plan, in flat colours that are cheap to send. Unlike the picture of a race,
 * it needs no track that builds. */
#ifndef DRIFTTY_UI_EDITOR_MAP_H
#define DRIFTTY_UI_EDITOR_MAP_H

#include "driftty/edit/sketch.h"
#include "driftty/view/easel.h"

enum { EDITOR_ROAD_COLOR = 239 };

void editor_map_draw(const struct easel *easel, const struct track_source *source,
                     const struct sketch *sketch);

#endif
