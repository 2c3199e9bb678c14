#include "driftty/audio/audio.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "audio/device.h"
#include "audio/listener.h"
#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/os/clock.h"
#include "driftty/os/paths.h"

/* Cars fall silent this long after their last update, as when a link stalls. */
#define CARS_TIMEOUT_S 0.5
#define PREVIEW_ENGINE_HZ 260.0
#define PREVIEW_SQUEAL 0.6

/* The output thread sleeps this long between polls, which is also long enough for an abandoned
 * stream to fade out. */
enum { POLL_NS = 200 * 1000 * 1000, FIRST_RETRY_POLLS = 5, LONGEST_RETRY_POLLS = 300 };

/* Keeps a sound device open, on a thread that nobody waits for, and opens it again if it is lost.
 * A frozen server can hold that thread for ever without holding up the game. */
struct output {
    struct audio_options options;
    struct sound_queue queue;

    pthread_mutex_t lock; /* over the rest; never held during a call to the sound server */
    const struct log *log;
    struct audio_status status;
    bool abandoned;
};

struct audio {
    struct audio_options options;
    const struct log *log;
    struct output *output; /* null while the sound is off */
    bool muted, grades_muted;

    struct sound_loops loops;
    double cars_until;
    bool following; /* the cars are a race's, and not a preview */
};

static const enum effect cue_effects[] = {
    [AUDIO_CUE_MOVE] = EFFECT_MOVE,     [AUDIO_CUE_SELECT] = EFFECT_SELECT,
    [AUDIO_CUE_BACK] = EFFECT_BACK,     [AUDIO_CUE_REFUSE] = EFFECT_REFUSE,
    [AUDIO_CUE_RECORD] = EFFECT_RECORD,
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

static void sleep_one_poll(void)
{
    nanosleep(&(struct timespec){.tv_nsec = POLL_NS}, NULL);
}

/* Returns when the device is lost or no longer wanted; false if it never opened. */
static bool play_on_device(struct output *output)
{
    struct audio_status status;
    struct device *device = device_open(&output->options, &output->queue, &status);
    report(output, &status);
    if (!device)
        return false;
    for (bool alive = true; alive && is_wanted(output); sleep_one_poll()) {
        alive = device_poll(device, &status);
        report(output, &status);
    }
    sleep_one_poll();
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
    int retry_polls = FIRST_RETRY_POLLS;
    while (is_wanted(output)) {
        retry_polls = play_on_device(output) ? FIRST_RETRY_POLLS
                                             : int_min(2 * retry_polls, LONGEST_RETRY_POLLS);
        for (int i = 0; i < retry_polls && is_wanted(output); i++)
            sleep_one_poll();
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

/* Null when no thread can be started. The log is not used after output_abandon. */
static struct output *output_start(const struct audio_options *options, const struct log *log)
{
    struct output *output = MEMORY_NEW(struct output, 1);
    output->options = *options;
    output->log = log;
    output->status = (struct audio_status){.state = AUDIO_STATE_CONNECTING,
                                           .text = "waiting for the sound server"};
    sound_queue_start(&output->queue);
    pthread_mutex_init(&output->lock, NULL);
    if (start_thread(output))
        return output;
    free_output(output);
    return NULL;
}

/* The sound fades, and the thread frees everything when it can. A null output is ignored. */
static void output_abandon(struct output *output)
{
    if (!output)
        return;
    sound_queue_put_loops(&output->queue, &(struct sound_loops){0}, 0);
    pthread_mutex_lock(&output->lock);
    output->abandoned = true;
    output->log = NULL;
    pthread_mutex_unlock(&output->lock);
}

static struct audio_status output_status(struct output *output)
{
    pthread_mutex_lock(&output->lock);
    const struct audio_status status = output->status;
    pthread_mutex_unlock(&output->lock);
    return status;
}

/* Null when it is to be on. */
static const char *why_off(enum audio_mode mode)
{
    const char *server = getenv("PULSE_SERVER");
    if (!device_supported)
        return "off: this build has no sound";
    if (mode == AUDIO_OFF)
        return "off";
    if (mode == AUDIO_AUTO && paths_over_ssh() && !(server && *server))
        return "off over SSH, where it would play on the server";
    return NULL;
}

static void publish(struct audio *audio)
{
    if (!audio->output)
        return;
    memcpy(audio->loops.volumes, audio->options.volumes, sizeof audio->loops.volumes);
    if (audio->muted)
        audio->loops.volumes[AUDIO_MASTER] = 0;
    sound_queue_put_loops(&audio->output->queue, &audio->loops, audio->cars_until);
}

static void restart_output(struct audio *audio)
{
    output_abandon(audio->output);
    audio->output = why_off(audio->options.mode) ? NULL : output_start(&audio->options, audio->log);
}

const char *audio_library_version(void)
{
    return device_library_version();
}

struct audio *audio_open(const struct audio_options *options, const struct log *log)
{
    struct audio *audio = MEMORY_NEW(struct audio, 1);
    audio->options = *options;
    audio->log = log;
    restart_output(audio);
    publish(audio);
    return audio;
}

void audio_close(struct audio *audio)
{
    if (!audio)
        return;
    output_abandon(audio->output);
    free(audio);
}

void audio_configure(struct audio *audio, const struct audio_options *options)
{
    const struct audio_options *old = &audio->options;
    const bool moved = !why_off(options->mode) != !why_off(old->mode) ||
                       options->backend != old->backend ||
                       strcmp(options->device, old->device) != 0;
    audio->options = *options;
    if (moved)
        restart_output(audio);
    publish(audio);
}

void audio_mute(struct audio *audio, bool muted)
{
    audio->muted = muted;
    publish(audio);
}

void audio_mute_grades(struct audio *audio, bool muted)
{
    audio->grades_muted = muted;
}

struct audio_status audio_status(const struct audio *audio)
{
    if (audio->output)
        return output_status(audio->output);
    const char *reason = why_off(audio->options.mode);
    struct audio_status status = {.state = AUDIO_STATE_OFF};
    text_copy(status.text, sizeof status.text, reason ? reason : "off: no thread could be started");
    return status;
}

static void play(struct audio *audio, struct effect_request request)
{
    if (audio->output && request.effect != EFFECT_NONE)
        sound_queue_put_effect(&audio->output->queue, request, clock_now());
}

static void play_plain(struct audio *audio, enum effect effect)
{
    play(audio, (struct effect_request){effect, .gain = 1, .pitch = 1});
}

static void publish_cars(struct audio *audio, bool following)
{
    audio->following = following;
    audio->cars_until = clock_now() + CARS_TIMEOUT_S;
    publish(audio);
}

void audio_follow(struct audio *audio, const struct world *world, const struct events *events,
                  struct listeners listeners)
{
    if (!audio->output)
        return;
    listener_cars(world, listeners, audio->loops.cars);
    publish_cars(audio, true);
    for (int i = 0; i < events->count; i++)
        if (events->list[i].kind != EVENT_CORNER || !audio->grades_muted)
            play(audio, listener_event(world, listeners, &events->list[i]));
}

void audio_quiet(struct audio *audio)
{
    if (!audio->following)
        return;
    audio->following = false;
    audio->cars_until = 0;
    publish(audio);
}

void audio_cue(struct audio *audio, enum audio_cue cue)
{
    play_plain(audio, cue_effects[cue]);
}

void audio_preview(struct audio *audio, enum audio_channel channel)
{
    if (channel == AUDIO_WALL || channel == AUDIO_UI) {
        play_plain(audio, channel == AUDIO_WALL ? EFFECT_THUD : EFFECT_LAP);
        return;
    }
    memset(audio->loops.cars, 0, sizeof audio->loops.cars);
    struct car_sound *car = &audio->loops.cars[0];
    car->gain = 1;
    if (channel == AUDIO_TYRES) {
        car->drive = (struct engine_drive){.hz = ENGINE_IDLE_HZ};
        car->frictions[FRICTION_SQUEAL] = PREVIEW_SQUEAL;
    } else {
        car->drive = (struct engine_drive){.hz = PREVIEW_ENGINE_HZ, .load = 1};
    }
    publish_cars(audio, false);
}

void audio_preview_car(struct audio *audio, enum car_kind car, double seconds)
{
    memset(audio->loops.cars, 0, sizeof audio->loops.cars);
    audio->loops.cars[0] = listener_lone_car(car, seconds);
    publish_cars(audio, false);
}
