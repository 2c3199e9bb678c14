#include "driftty/os/clock.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/hash.h"

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_cpu(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

bool clock_wait_to_retry(double deadline)
{
    enum { RETRY_NS = 2 * 1000 * 1000 };
    if (clock_now() >= deadline)
        return false;
    nanosleep(&(struct timespec){.tv_nsec = RETRY_NS}, NULL);
    return true;
}

struct clock_date clock_today(void)
{
    struct clock_date date = {"1970-01-01"};
    const time_t now = time(NULL);
    struct tm parts;
    if (gmtime_r(&now, &parts))
        strftime(date.text, sizeof date.text, "%Y-%m-%d", &parts);
    return date;
}

uint64_t clock_fresh_seed(void)
{
    uint64_t seed = HASH_START;
    const int source = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    if (source >= 0) {
        uint64_t noise;
        if (read(source, &noise, sizeof noise) == (ssize_t)sizeof noise)
            hash_word(&seed, noise);
        close(source);
    }
    /* Enough on their own, in a chroot without the device. */
    hash_int(&seed, time(NULL));
    hash_real(&seed, clock_now());
    hash_int(&seed, getpid());
    return seed;
}
