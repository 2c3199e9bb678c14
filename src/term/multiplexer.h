/* tmux, screen and Zellij, which answer queries themselves and so hide the link behind them. In
 * the first two, a query that is wrapped for passthrough reaches the real terminal. Its reply comes
 * back as if it were typed. Zellij has no passthrough. */
#ifndef DRIFTTY_TERM_MULTIPLEXER_H
#define DRIFTTY_TERM_MULTIPLEXER_H

#include "driftty/term/status.h"

struct multiplexer {
    enum term_multiplexer kind;
    bool over_ssh;      /* the program was started over SSH, or tmux was last attached that way */
    bool may_be_nested; /* what answers may be another multiplexer */
    int clients;        /* that showed the pane at the last query; 0 if there is no telling */
    char pane[16];      /* tmux's name for it */
    bool allowed_by_us; /* the pane's allow-passthrough is to be unset again */
};

/* Finds what runs the terminal on that descriptor, if anything, and has it allow passthrough in
 * this pane, unless the pane's own option forbids that. */
void multiplexer_open(struct multiplexer *multiplexer, int descriptor);
/* Puts the pane's option back. Safe in a signal handler, and does nothing the second time. */
void multiplexer_close(struct multiplexer *multiplexer);

/* The wrapped status query, or null if its reply would now be lost or be typed into something else.
 * Only tmux can tell, and asking it takes a few milliseconds. */
const char *multiplexer_query(struct multiplexer *multiplexer);

#endif
