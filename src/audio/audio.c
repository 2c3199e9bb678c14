#include "driftty/audio/audio.h"

#include <stdlib.h>
#include <string.h>

#include "audio/listener.h"
#include "audio/output.h"
#include "driftty/audio/device.h"
#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/os/clock.h"
#include "driftty/os/paths.h"

/* Cars fall silent this long after they were last heard of, as when a link stalls. */
#define LINGER_S 0.5
#define SAMPLE_ENGINE_HZ 260.0
#define SAMPLE_SQUEAL 0.6

struct audio {
    struct audio_options options;
    const struct log *log;
    struct output *output; /* null while the sound is off */
    bool muted;

    struct sound_loops scape;
    double cars_until;
    bool following; /* the cars are a race's, and not a sample */
};

static const enum effect cue_effects[] = {
    [AUDIO_CUE_MOVE] = EFFECT_MOVE,     [AUDIO_CUE_SELECT] = EFFECT_SELECT,
    [AUDIO_CUE_BACK] = EFFECT_BACK,     [AUDIO_CUE_REFUSE] = EFFECT_REFUSE,
    [AUDIO_CUE_RECORD] = EFFECT_RECORD,
};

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
    memcpy(audio->scape.volumes, audio->options.volumes, sizeof audio->scape.volumes);
    if (audio->muted)
        audio->scape.volumes[AUDIO_MASTER] = 0;
    sound_queue_put_loops(output_sound_queue(audio->output), &audio->scape, audio->cars_until);
}

static void restart_output(struct audio *audio)
{
    output_abandon(audio->output);
    audio->output = why_off(audio->options.mode) ? NULL : output_start(&audio->options, audio->log);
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

struct audio_status audio_status(const struct audio *audio)
{
    if (audio->output)
        return output_status(audio->output);
    const char *reason = why_off(audio->options.mode);
    struct audio_status status = {.state = AUDIO_STATE_OFF};
    text_copy(status.text, sizeof status.text, reason ? reason : "off: no thread could be started");
    return status;
}

static void play(struct audio *audio, struct effect_request call)
{
    if (audio->output && call.effect != EFFECT_NONE)
        sound_queue_put_effect(output_sound_queue(audio->output), call, clock_now());
}

static void play_plain(struct audio *audio, enum effect effect)
{
    play(audio, (struct effect_request){effect, .gain = 1, .pitch = 1});
}

static void sound_cars(struct audio *audio, bool following)
{
    audio->following = following;
    audio->cars_until = clock_now() + LINGER_S;
    publish(audio);
}

void audio_follow(struct audio *audio, const struct world *world, const struct events *events,
                  int first, int count)
{
    if (!audio->output)
        return;
    const struct listeners listeners = {first, count};
    listener_cars(world, listeners, audio->scape.cars);
    sound_cars(audio, true);
    for (int i = 0; i < events->count; i++)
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

void audio_sample(struct audio *audio, enum audio_channel channel)
{
    if (channel == AUDIO_WALL || channel == AUDIO_UI) {
        play_plain(audio, channel == AUDIO_WALL ? EFFECT_THUD : EFFECT_LAP);
        return;
    }
    memset(audio->scape.cars, 0, sizeof audio->scape.cars);
    struct car_sound *car = &audio->scape.cars[0];
    car->gain = 1;
    if (channel == AUDIO_TYRES) {
        car->drive = (struct engine_drive){.hz = ENGINE_IDLE_HZ};
        car->frictions[FRICTION_SQUEAL] = SAMPLE_SQUEAL;
    } else {
        car->drive = (struct engine_drive){.hz = SAMPLE_ENGINE_HZ, .load = 1};
    }
    sound_cars(audio, false);
}
