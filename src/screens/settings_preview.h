/* What the settings would give: a map of the track, or a moment of a race. */
#ifndef DRIFTTY_SCREENS_SETTINGS_PREVIEW_H
#define DRIFTTY_SCREENS_SETTINGS_PREVIEW_H

#include "driftty/app/app.h"
#include "driftty/session/race_session.h"
#include "driftty/view/view.h"

/* Starts zeroed, and builds only what is drawn. It must stay where it is. */
struct settings_preview {
    struct settings shown; /* those that `track` was built for */
    bool has_track;
    struct track track;

    struct race_session sample;
    struct view *view;
};

void settings_preview_map(struct settings_preview *preview, const struct app *app,
                          const struct canvas *canvas, struct rect area);
void settings_preview_race(struct settings_preview *preview, const struct app *app,
                           const struct canvas *canvas, struct rect area);
void settings_preview_free(struct settings_preview *preview);

#endif
