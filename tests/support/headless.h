/* The game's screens with no terminal and no sound: keys go in, and text comes out. */
#ifndef DRIFTTY_TESTS_HEADLESS_H
#define DRIFTTY_TESTS_HEADLESS_H

#include "driftty/app/app.h"

struct headless {
    struct app *app;
    struct term_status terminal; /* 80x24 at first; may change at any time */
    struct grid grid;
    struct buffer text;
};

/* Reads the config files. There is no screen yet. It must stay where it is. */
void headless_start(struct headless *game, bool kiosk);
/* A game starts as if the view from above had been chosen. This makes it a newcomer's. */
void headless_unchoose_picture(struct headless *game);
void headless_stop(struct headless *game);

/* Draws a frame. The text lasts until the next call. */
const char *headless_draw(struct headless *game);
/* Each of these draws a frame after every key. All but the first wait, as a player would, while the
 * app ignores keys. */
void headless_send(struct headless *game, struct key_event event);
void headless_press(struct headless *game, uint32_t code);
/* Tab, Enter, Esc and Backspace are \t, \r, \033 and \177. */
void headless_type(struct headless *game, const char *keys);
/* Presses Down until the cursor is on a row that starts with this, or fails the test. */
void headless_go_to(struct headless *game, const char *label);
/* Clicks that many cells to the right of where the text first starts, on a screen of ASCII. */
void headless_click(struct headless *game, const char *text, int offset);

#endif
