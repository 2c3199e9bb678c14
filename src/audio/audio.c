#include "driftty/audio/audio.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "audio/device.h"
#include "audio/listener.h"
#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/os/clock.h"
#include "driftty/os/paths.h"
#include "driftty/os/process.h"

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
    atomic_bool abandoned;
    const struct log *log;
    struct audio_status status;
};

/* Over every output's log and status. It is never held during a call to the sound server. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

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

/* False, and not before the sound has faded, if the output has been abandoned. */
static bool sleep_one_poll(const struct output *output)
{
    const bool wanted = !output->abandoned;
    nanosleep(&(struct timespec){.tv_nsec = POLL_NS}, NULL);
    return wanted;
}

static bool report(void *owner, const struct audio_status *status)
{
    struct output *output = owner;
    pthread_mutex_lock(&lock);
    if (status->state == AUDIO_STATE_FAILED && strcmp(status->text, output->status.text) != 0)
        log_printf(output->log, "no sound: %s", status->text);
    output->status = *status;
    pthread_mutex_unlock(&lock);
    return sleep_one_poll(output);
}

static void *keep_playing(void *argument)
{
    struct output *output = argument;
    for (int retry_polls = FIRST_RETRY_POLLS; !output->abandoned;) {
        retry_polls = device_play(&output->options, &output->queue, report, output)
                          ? FIRST_RETRY_POLLS
                          : int_min(2 * retry_polls, LONGEST_RETRY_POLLS);
        for (int i = 0; i < retry_polls && sleep_one_poll(output); i++)
            continue;
    }
    free(output);
    return NULL;
}

/* The sound fades, and the thread frees everything when it can. It no longer uses the log. */
static void abandon_output(struct audio *audio)
{
    struct output *output = audio->output;
    if (!output)
        return;
    sound_queue_put_loops(&output->queue, &(struct sound_loops){0}, 0);
    pthread_mutex_lock(&lock);
    output->log = NULL;
    output->abandoned = true;
    pthread_mutex_unlock(&lock);
    audio->output = NULL;
}

/* Null when it is to be on. */
static const char *why_off(enum audio_mode mode)
{
    if (!device_supported)
        return "off: this build has no sound";
    if (mode == AUDIO_OFF)
        return "off";
    if (mode == AUDIO_AUTO && paths_over_ssh() && !*process_variable("PULSE_SERVER"))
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
    abandon_output(audio);
    if (why_off(audio->options.mode))
        return;
    struct output *output = MEMORY_NEW(struct output, 1);
    *output =
        (struct output){audio->options, .log = audio->log,
                        .status = {AUDIO_STATE_CONNECTING, .text = "waiting for the sound server"}};
    sound_queue_start(&output->queue);
    pthread_t thread;
    if (!process_start_thread(&thread, keep_playing, output)) {
        free(output);
        return;
    }
    pthread_detach(thread);
    audio->output = output;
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
    if (audio)
        abandon_output(audio);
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
    const char *reason = why_off(audio->options.mode);
    struct audio_status status = {.state = AUDIO_STATE_OFF};
    text_copy(status.text, sizeof status.text, reason ? reason : "off: no thread could be started");
    pthread_mutex_lock(&lock);
    if (audio->output)
        status = audio->output->status;
    pthread_mutex_unlock(&lock);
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

static void preview_car(struct audio *audio, struct car_sound sound)
{
    memset(audio->loops.cars, 0, sizeof audio->loops.cars);
    audio->loops.cars[0] = sound;
    publish_cars(audio, false);
}

void audio_preview(struct audio *audio, enum audio_channel channel)
{
    static const struct car_sound engine = {.gain = 1, .drive = {PREVIEW_ENGINE_HZ, .load = 1}};
    static const struct car_sound tyres = {
        .gain = 1, .drive.hz = ENGINE_IDLE_HZ, .frictions[FRICTION_SQUEAL] = PREVIEW_SQUEAL};
    if (channel == AUDIO_WALL || channel == AUDIO_UI)
        play_plain(audio, channel == AUDIO_WALL ? EFFECT_THUD : EFFECT_LAP);
    else
        preview_car(audio, channel == AUDIO_TYRES ? tyres : engine);
}

void audio_preview_car(struct audio *audio, enum car_kind car, double seconds)
{
    preview_car(audio, listener_lone_car(car, seconds));
}
