/* Finds parts of the screen that have only moved since the last frame, and has the terminal move
 * them. It is pure. */
#ifndef DRIFTTY_TERM_SCROLL_H
#define DRIFTTY_TERM_SCROLL_H

#include "term/control.h"

/* Scrolls one pane if that saves bytes, and does the same to `shown`. False if none does. */
bool scroll_pane(struct control *control, const struct grid *shown, const struct grid *wanted);

#endif
