/* What a terminal offers, and how well the link to it is doing. */
#ifndef DRIFTTY_TERM_STATUS_H
#define DRIFTTY_TERM_STATUS_H

#include <stdbool.h>

/* In the order of the setting's words: auto, none, 8, 16, 256. Auto follows TERM, NO_COLOR and what
 * the terminal says of its palette. */
enum term_colors {
    TERM_COLORS_AUTO,
    TERM_COLORS_NONE,
    TERM_COLORS_8,
    TERM_COLORS_16,
    TERM_COLORS_256,
};

/* Each level also lacks what those before it lack. Whoever draws leaves out scenery and effects;
 * term_show leaves out backgrounds and colour. */
enum term_detail {
    TERM_DETAIL_FULL,
    TERM_DETAIL_NO_SCENERY,
    TERM_DETAIL_NO_EFFECTS,
    TERM_DETAIL_NO_BACKGROUNDS,
    TERM_DETAIL_NO_COLOR,
};

/* Any but the plain keyboard reports real key releases. */
enum term_keyboard { TERM_KEYBOARD_PLAIN, TERM_KEYBOARD_KITTY, TERM_KEYBOARD_WIN32 };

enum term_multiplexer {
    TERM_MULTIPLEXER_NONE,
    TERM_MULTIPLEXER_TMUX,
    TERM_MULTIPLEXER_SCREEN,
    TERM_MULTIPLEXER_ZELLIJ,
};

struct term_status {
    char name[64];      /* the terminal description in use */
    bool name_replaced; /* TERM was unset or unknown here, and `name` stands in for it */
    int width, height;
    bool clipped;     /* the window is wider than the width that is used */
    int colors;       /* in use: 0, 8, 16 or 256 */
    bool utf8;        /* the locale is UTF-8, or the terminal has been seen to read it */
    bool may_be_utf8; /* it is not, but the terminal at the far end of SSH has yet to be asked */
    enum term_multiplexer multiplexer;
    bool over_ssh;

    /* These fill in as the terminal's answers arrive, a round trip after the start. */
    enum term_keyboard offered_keyboard; /* the protocol that the terminal says it has */
    enum term_keyboard keyboard;         /* the same, but plain without evidence of releases */
    bool wide_blocks;                    /* a block character moves the cursor by two cells */
    bool has_256_colors;                 /* it has said so, although its description has fewer */
    bool synchronized;
    bool repeats;      /* it has been seen to repeat a character (REP) */
    bool margins;      /* it can scroll between a left and a right margin */
    bool answers;      /* the real terminal answers queries, so frames are paced by the link */
    double round_trip; /* seconds on an empty link; 0 while unknown */
    double throughput; /* bytes a second; 0 while the link has never been the limit */

    bool slow; /* the link is holding frames or detail back */
    bool stalled;
    enum term_detail detail;
};

/* The reason, in lower case; null if the terminal can show block characters. */
const char *term_why_no_blocks(const struct term_status *status);
/* 8 or 16 where the terminal has only those colours, 8 on a very slow link, and otherwise 0. */
int term_ansi_colors(const struct term_status *status);
/* What was found out about key releases. */
const char *term_describe_keyboard(const struct term_status *status);

/* "ncurses 6.4.20221231" */
const char *term_library(void);

#endif
