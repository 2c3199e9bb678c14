#include "audio/output.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "driftty/audio/device.h"
#include "driftty/base/memory.h"

/* A nap is also long enough for an abandoned stream to fade out. */
enum { NAP_NS = 200 * 1000 * 1000, FIRST_RETRY_NAPS = 5, LONGEST_RETRY_NAPS = 300 };

struct output {
    struct audio_options options;
    struct sound_queue sound_queue;

    pthread_mutex_t lock; /* over the rest; never held during a call to the sound server */
    const struct log *log;
    struct audio_status status;
    bool abandoned;
};

static void report(struct output *output, const struct audio_status *status)
{
    pthread_mutex_lock(&output->lock);
    if (status->state == AUDIO_STATE_FAILED && strcmp(status->text, output->status.text) != 0)
        log_printf(output->log, "no sound: %s", status->text);
    output->status = *status;
    pthread_mutex_unlock(&output->lock);
}

static bool is_wanted(struct output *output)
{
    pthread_mutex_lock(&output->lock);
    const bool wanted = !output->abandoned;
    pthread_mutex_unlock(&output->lock);
    return wanted;
}

static void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = NAP_NS}, NULL);
}

/* Returns when the device is lost or no longer wanted; false if it never opened. */
static bool play(struct output *output)
{
    struct audio_status status;
    struct device *device = device_open(&output->options, &output->sound_queue, &status);
    report(output, &status);
    if (!device)
        return false;
    for (bool alive = true; alive && is_wanted(output); nap()) {
        alive = device_poll(device, &status);
        report(output, &status);
    }
    nap();
    device_close(device);
    return true;
}

static void free_output(struct output *output)
{
    pthread_mutex_destroy(&output->lock);
    free(output);
}

static void *keep_playing(void *argument)
{
    struct output *output = argument;
    int retry_naps = FIRST_RETRY_NAPS;
    while (is_wanted(output)) {
        retry_naps = play(output) ? FIRST_RETRY_NAPS : int_min(2 * retry_naps, LONGEST_RETRY_NAPS);
        for (int i = 0; i < retry_naps && is_wanted(output); i++)
            nap();
    }
    free_output(output);
    return NULL;
}

/* The game's signals must wake the game's thread, so this one and those that libsoundio starts
 * from it take none. A fault is still theirs, for the terminal to be restored. */
static bool start_thread(struct output *output)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (int i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);

    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool started = pthread_create(&thread, NULL, keep_playing, output) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

struct output *output_start(const struct audio_options *options, const struct log *log)
{
    struct output *output = MEMORY_NEW(struct output, 1);
    output->options = *options;
    output->log = log;
    output->status = (struct audio_status){.state = AUDIO_STATE_CONNECTING,
                                           .text = "waiting for the sound server"};
    sound_queue_start(&output->sound_queue);
    pthread_mutex_init(&output->lock, NULL);
    if (start_thread(output))
        return output;
    free_output(output);
    return NULL;
}

void output_abandon(struct output *output)
{
    if (!output)
        return;
    sound_queue_put_loops(&output->sound_queue, &(struct sound_loops){0}, 0);
    pthread_mutex_lock(&output->lock);
    output->abandoned = true;
    output->log = NULL;
    pthread_mutex_unlock(&output->lock);
}

struct sound_queue *output_sound_queue(struct output *output)
{
    return &output->sound_queue;
}

struct audio_status output_status(struct output *output)
{
    pthread_mutex_lock(&output->lock);
    const struct audio_status status = output->status;
    pthread_mutex_unlock(&output->lock);
    return status;
}
