/* Writes ECMA-48 control sequences. It follows the terminal's cursor and pen, and changes each by
 * the shortest sequence. It is pure. */
#ifndef DRIFTTY_TERM_CONTROL_H
#define DRIFTTY_TERM_CONTROL_H

#include "term/term_cell.h"

/* What a terminal has beyond cursor movement, bold and reverse. Terminfo's names are in brackets.
 */
struct capabilities {
    int colors;        /* 0, 8, 16 or 256 */
    bool color_colons; /* it wants 38:5:N for 38;5;N */
    bool column;       /* moves to a column (hpa) */
    bool erase;        /* erases characters (ech) */
    bool repeat;       /* repeats a character (rep) */
    bool shift;        /* inserts and deletes characters (ich, dch) */
    bool scroll;       /* scrolls a band of rows (csr, indn, rin) */
    bool margins;      /* keeps those two between a left and a right margin */
};

/* Zeroed, it knows nothing of the cursor or the pen. */
struct control {
    struct capabilities can;
    struct buffer *out;
    bool cursor_known, pen_known;
    int x, y;
    struct pen pen;
};

/* Writes ESC [ COUNT FINAL, leaving out a count of 1. */
void control_count(struct control *control, int count, char final);
/* Writes ESC [ FIRST ; SECOND FINAL, leaving out each that is 1. */
void control_pair(struct control *control, int first, int second, char final);
void control_move(struct control *control, int x, int y);
void control_pen(struct control *control, struct pen pen);

/* The bytes that those would write; for a pen, roughly. */
int control_count_cost(int count);
int control_move_cost(const struct control *control, int x, int y);
int control_pen_cost(const struct control *control, struct pen pen);

#endif
