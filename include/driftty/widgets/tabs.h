/* A row of names of which one is current: the tabs of a page, or the buttons of a dialog. */
#ifndef DRIFTTY_WIDGETS_TABS_H
#define DRIFTTY_WIDGETS_TABS_H

#include "driftty/term/key.h"
#include "driftty/widgets/canvas.h"

struct tabs {
    const char *const *names;
    int count, current;
    int x, y; /* as last drawn */
};

/* Tab, Shift-Tab, [ and ], or a click on a name. True when the event picked one. */
bool tabs_key(struct tabs *tabs, const struct key_event *event);
/* To the next (1) or the one before (-1), wrapping around. */
void tabs_step(struct tabs *tabs, int direction);
int tabs_width(const struct tabs *tabs);
void tabs_draw(struct tabs *tabs, const struct canvas *canvas, int x, int y);

#endif
