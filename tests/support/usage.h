/* The processor time and peak memory of another process; NAN where the system does not tell. */
#ifndef DRIFTTY_TESTS_USAGE_H
#define DRIFTTY_TESTS_USAGE_H

#include <sys/types.h>

double usage_cpu_seconds(pid_t process);
double usage_peak_mib(pid_t process);

#endif
