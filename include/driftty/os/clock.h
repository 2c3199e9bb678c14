/* The time, the date, and seeds that differ from run to run. */
#ifndef DRIFTTY_OS_CLOCK_H
#define DRIFTTY_OS_CLOCK_H

#include <stdint.h>

struct clock_date {
    char text[16]; /* YYYY-MM-DD */
};

/* Seconds from an arbitrary start. It never goes back. Safe in a signal handler. */
double clock_now(void);
/* Seconds of processor time that this thread has used. */
double clock_cpu(void);
/* Today's date in UTC. */
struct clock_date clock_today(void);
/* 64 random bits; two programs that start at once get different ones. */
uint64_t clock_fresh_seed(void);

#endif
