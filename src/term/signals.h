/* Signals, as flags for the loop to collect. One that kills the program restores the terminal
 * first. */
#ifndef DRIFTTY_TERM_SIGNALS_H
#define DRIFTTY_TERM_SIGNALS_H

#include "term/tty.h"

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
