/* Picks the terminal's description in terminfo, and reads what it can do. It sends nothing. */
#ifndef DRIFTTY_TERM_TERMINFO_H
#define DRIFTTY_TERM_TERMINFO_H

#include "term/encoder.h"

struct terminfo {
    char name[64];
    char curses_name[64]; /* the description that curses draws with */
    bool name_replaced;
    bool ansi;                /* it can be sent queries and private modes */
    bool encodable;           /* it has all that the frame encoder needs */
    bool may_have_256_colors; /* it has fewer, but terminals that have them use its name */
    struct capabilities can;
    char clear[96]; /* resets the scrolling region and the pen, and blanks the screen */
    char leave[96]; /* undoes what curses sets, for a crash, which cannot call endwin */
};

/* Reads the description that TERM names, or a near one when that is unknown or has fewer than
 * `least_colors`. */
bool terminfo_read(struct terminfo *terminfo, int least_colors, struct error *error);

#endif
