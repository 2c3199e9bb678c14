#include "driftty/os/clock.h"

#include <stdlib.h>
#include <time.h>

#include "support/suite.h"

START_TEST(the_clock_counts_seconds)
{
    const double before = clock_now();
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    ck_assert_double_ge(clock_now() - before, 0.01);
    ck_assert_double_lt(clock_now() - before, 9);
}
END_TEST

static struct clock_date today_in(const char *zone)
{
    setenv("TZ", zone, 1);
    tzset();
    return clock_today();
}

START_TEST(the_date_is_the_same_in_every_zone)
{
    /* A day apart by local time. The third reading covers a run across midnight. */
    const struct clock_date east = today_in("EAST-12"), west = today_in("WEST+12");
    const struct clock_date again = today_in("EAST-12");
    ck_assert_uint_eq(strlen(east.text), strlen("YYYY-MM-DD"));
    ck_assert(strcmp(west.text, east.text) == 0 || strcmp(west.text, again.text) == 0);
}
END_TEST

START_TEST(seeds_differ)
{
    const uint64_t first = clock_fresh_seed();
    ck_assert(first != clock_fresh_seed());
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_clock_counts_seconds, the_date_is_the_same_in_every_zone, seeds_differ);
}
