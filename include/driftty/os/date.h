/* Dates that were read from files, and the days between them. */
#ifndef DRIFTTY_OS_DATE_H
#define DRIFTTY_OS_DATE_H

#include <stdbool.h>

#include "driftty/os/clock.h"

/* Takes only the shape YYYY-MM-DD, and leaves `date` alone when it fails. */
bool date_parse(const char *text, struct clock_date *date);
/* Days since 1970-01-01. */
int date_day_number(struct clock_date date);

#endif
