/* The terminal device: raw mode, reads and writes that never block, signals, and the one way back
 * to how it was, which exit, suspend and a crash all take. */
#ifndef DRIFTTY_TERM_TTY_H
#define DRIFTTY_TERM_TTY_H

#include <signal.h>
#include <stddef.h>
#include <termios.h>

#include "driftty/base/buffer.h"
#include "driftty/term/status.h"

/* tmux, screen and Zellij, which answer queries themselves and so hide the link behind them. In
 * the first two, a query that is wrapped for passthrough reaches the real terminal. Its reply comes
 * back as if it were typed. Zellij has no passthrough. */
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

#define TTY_ASK_ATTRIBUTES "\033[c"

struct tty {
    int descriptor;
    bool gone;             /* it has hung up */
    int watched;           /* a descriptor of the program's that also ends tty_wait; 0 for none */
    bool watched_readable; /* after the last tty_wait */
    volatile sig_atomic_t taken;
    struct termios saved_modes;
    int saved_flags;
    struct multiplexer multiplexer;

    struct buffer unsent;
    double blocked_since; /* when a write last got anywhere, while there is something unsent */

    /* For tty_restore, and kept up to date by the owner. */
    char restore_sequence[512]; /* undoes every mode that has been set */
    int attributes_owed;        /* answers to TTY_ASK_ATTRIBUTES that are still to come */
    int replies_owed;           /* to a query that was passed through the multiplexer */
    double timeout;             /* seconds to wait for an answer; 0 if none is expected */
};

/* Opens the terminal that is on that descriptor. */
bool tty_open(struct tty *tty, int descriptor);
void tty_close(struct tty *tty);

/* Makes the modes raw, noting those to go back to, and opens the multiplexer, unless it is taken
 * already. */
void tty_take(struct tty *tty);
/* Sends the restore sequence, swallows input until the terminal has seen it, and puts the modes
 * back. Safe in a signal handler, and does nothing the second time. */
void tty_restore(struct tty *tty);
/* False while the shell runs the program in the background. */
bool tty_in_foreground(const struct tty *tty);
/* Falls back on COLUMNS and LINES, then on 80 by 24. */
void tty_size(const struct tty *tty, int *width, int *height);

/* Writes as much of `unsent` as the terminal takes. */
void tty_flush(struct tty *tty);
/* Tries for a moment to write all of it, and drops the rest. */
void tty_finish(struct tty *tty);
/* For curses, whose writes must block. Turning that on first writes all of `unsent`. */
void tty_set_blocking(struct tty *tty, bool blocking);
/* Sleeps until there is input, which it returns, or `other` is readable (-1 for none), or the
 * deadline has come. Meanwhile it goes on writing. */
size_t tty_wait(struct tty *tty, int other, double deadline, char *bytes, size_t size);

/* Signals become flags for the loop to collect. One that kills restores the terminal first. */
enum signal_flag { SIGNAL_HANG_UP, SIGNAL_QUIT, SIGNAL_SUSPEND, SIGNAL_CONTINUE, SIGNAL_RESIZE };

/* Returns a descriptor that becomes readable when a flag is raised, on whichever thread; or -1. */
int signals_install(struct tty *tty);
void signals_remove(void);

/* Empties that descriptor. Call it before collecting the flags. */
void signals_acknowledge(void);
bool signals_raised(enum signal_flag flag);
/* Lowers the flag, and returns the signal that raised it, or 0. */
int signals_collect(enum signal_flag flag);

/* Stops as Ctrl-Z does in any program, and returns when the shell continues this one. */
void signals_suspend(bool whole_job);

#endif
