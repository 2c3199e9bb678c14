/* What the menus and the help call each mode. */
#ifndef DRIFTTY_UI_MODE_WORDS_H
#define DRIFTTY_UI_MODE_WORDS_H

#include "driftty/game/rules.h"

struct mode_words {
    const char *label;
    const char *goal; /* one sentence of at most 43 cells */
};

extern const struct mode_words mode_words[MODES];

#endif
