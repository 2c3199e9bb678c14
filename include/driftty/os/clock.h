/* The time, dates, and seeds that differ from run to run. */
#ifndef DRIFTTY_OS_CLOCK_H
#define DRIFTTY_OS_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

struct clock_date {
    char text[16]; /* YYYY-MM-DD */
};

/* Seconds from an arbitrary start. It never goes back. Safe in a signal handler. */
double clock_now(void);
/* Seconds of processor time that this thread has used. */
double clock_cpu(void);
/* Sleeps a moment before another try. False if that time by clock_now has come. */
bool clock_wait_to_retry(double deadline);
/* Today's date in UTC. */
struct clock_date clock_today(void);
/* 64 random bits; two programs that start at once get different ones. */
uint64_t clock_fresh_seed(void);

/* Takes only the shape YYYY-MM-DD, and leaves `date` alone when it fails. */
bool date_parse(const char *text, struct clock_date *date);
/* Days since 1970-01-01. */
int date_day_number(struct clock_date date);

#endif
