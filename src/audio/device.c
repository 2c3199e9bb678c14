#include "audio/device.h"

#include "config.h"

#ifdef HAVE_SOUNDIO

#include <dlfcn.h>
#include <soundio/soundio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/os/clock.h"
#include "driftty/os/file.h"

/* PulseAudio's own default is two seconds. */
#define LATENCY_S 0.04
enum { WANTED_RATE_HZ = 48000, POLLS_PER_SCAN = 5 };

const bool device_supported = true;

const char *audio_library_version(void)
{
    return soundio_version_string();
}

/* The Dummy back end, which libsoundio would fall back on, is left out: it plays nothing. */
static const enum SoundIoBackend backends[AUDIO_BACKENDS] = {
    [AUDIO_BACKEND_PULSEAUDIO] = SoundIoBackendPulseAudio,
    [AUDIO_BACKEND_JACK] = SoundIoBackendJack,
    [AUDIO_BACKEND_ALSA] = SoundIoBackendAlsa,
    [AUDIO_BACKEND_COREAUDIO] = SoundIoBackendCoreAudio,
};

static const enum SoundIoFormat formats[] = {SoundIoFormatFloat32NE, SoundIoFormatS16NE,
                                             SoundIoFormatS32NE};

/* PulseAudio's client library is loaded when it is needed, so its few declarations are repeated
 * here. */
enum { STREAM_PLAYBACK = 1, SAMPLE_S16LE = 3, ERROR_NO_ENTITY = 5 };

struct sample_spec {
    int format;
    uint32_t rate;
    uint8_t channels;
};

struct pulse_functions {
    void *(*open)(const char *server, const char *client, int direction, const char *device,
                  const char *stream, const struct sample_spec *spec, const void *channel_map,
                  const void *buffering, int *error);
    void (*close)(void *connection);
};

struct device {
    struct SoundIo *soundio;
    struct SoundIoDevice *output;
    struct SoundIoOutStream *stream;
    const char *wanted; /* the output's name or id; empty for the default */
    unsigned polls;
    atomic_int failure; /* a libsoundio error, from any of its threads */
    atomic_bool has_events;
    bool had_events; /* at the last poll */
    struct sound_queue *queue;
    struct synth synth;
};

static void store_sample(char *to, enum SoundIoFormat format, double sample)
{
    if (format == SoundIoFormatFloat32NE)
        memcpy(to, &(float){(float)sample}, sizeof(float));
    else if (format == SoundIoFormatS16NE)
        memcpy(to, &(int16_t){(int16_t)(sample * INT16_MAX)}, sizeof(int16_t));
    else
        memcpy(to, &(int32_t){(int32_t)(sample * INT32_MAX)}, sizeof(int32_t));
}

static void fill(struct device *device, const struct SoundIoChannelArea *areas, int frames)
{
    const int channels = device->stream->layout.channel_count;
    for (int frame = 0; frame < frames; frame++) {
        const struct stereo sound = synth_next(&device->synth);
        const double pair[] = {channels > 1 ? sound.left : (sound.left + sound.right) / 2,
                               sound.right};
        for (int channel = 0; channel < channels; channel++)
            store_sample(areas[channel].ptr + frame * areas[channel].step, device->stream->format,
                         channel < COUNT_OF(pair) ? pair[channel] : 0);
    }
}

static void on_stream_error(struct SoundIoOutStream *stream, int failure)
{
    struct device *device = stream->userdata;
    atomic_store(&device->failure, failure);
}

static void on_write(struct SoundIoOutStream *stream, int least, int most)
{
    (void)least;
    struct device *device = stream->userdata;
    sound_queue_deliver(device->queue, &device->synth, clock_now());
    for (int left = most; left > 0;) {
        struct SoundIoChannelArea *areas = NULL;
        int frames = left;
        int failure = soundio_outstream_begin_write(stream, &areas, &frames);
        if (!failure && frames) {
            fill(device, areas, frames);
            failure = soundio_outstream_end_write(stream);
        }
        if (failure && failure != SoundIoErrorUnderflow)
            on_stream_error(stream, failure);
        if (failure || !frames)
            return;
        left -= frames;
    }
}

static void on_disconnect(struct SoundIo *soundio, int failure)
{
    struct device *device = soundio->userdata;
    atomic_store(&device->failure, failure ? failure : SoundIoErrorBackendDisconnected);
}

static void on_events(struct SoundIo *soundio)
{
    struct device *device = soundio->userdata;
    atomic_store(&device->has_events, true);
}

static void ignore_warning(void)
{
}

/* Raw devices would take the card from every other program. */
static bool is_usable(const struct SoundIoDevice *output)
{
    return !output->probe_error && !output->is_raw;
}

/* Puts their names in the status. Returns the index of the wanted one, or else of the default,
 * which may be -1. */
static int list_outputs(const struct device *device, struct audio_status *status)
{
    const char *wanted = device->wanted;
    int found = -1;
    status->device_count = 0;
    for (int i = 0; i < soundio_output_device_count(device->soundio); i++) {
        struct SoundIoDevice *output = soundio_get_output_device(device->soundio, i);
        char name[AUDIO_DEVICE_SIZE];
        text_clean(name, sizeof name, output->name, AUDIO_DEVICE_SIZE);
        const bool matches = *wanted && (text_same(name, wanted) || text_same(output->id, wanted));
        if (is_usable(output) && matches && found < 0)
            found = i;
        if (is_usable(output) && status->device_count < AUDIO_MAX_DEVICES)
            text_copy(status->devices[status->device_count++], AUDIO_DEVICE_SIZE, name);
        soundio_device_unref(output);
    }
    return found >= 0 ? found : soundio_default_output_device_index(device->soundio);
}

/* Whether anything points to a server. Without one, merely asking makes the client library leave
 * folders behind, and try to start a daemon. */
static bool pulse_is_likely(void)
{
    return getenv("PULSE_SERVER") || getenv("XDG_RUNTIME_DIR") || getenv("DISPLAY") ||
           file_exists("/var/run/pulse/native");
}

/* libsoundio 2.0 dereferences a null name, and crashes, when it lists the devices of a PulseAudio
 * server that has no sink. This asks the server first, and blocks for as long as the server does.
 * Returns a libsoundio error, which is none if there is no library to ask with. */
static int check_safe_to_scan(enum SoundIoBackend backend)
{
    if (backend != SoundIoBackendPulseAudio)
        return SoundIoErrorNone;
    void *library = dlopen("libpulse-simple.so.0", RTLD_NOW);
    if (!library)
        return SoundIoErrorNone;
    void *const symbols[] = {dlsym(library, "pa_simple_new"), dlsym(library, "pa_simple_free")};
    if (!symbols[0] || !symbols[1])
        return SoundIoErrorNone;
    struct pulse_functions pulse;
    memcpy(&pulse, symbols, sizeof pulse); /* C has no cast from data to code */

    const struct sample_spec spec = {SAMPLE_S16LE, 48000, 2};
    int error = 0;
    void *connection =
        pulse.open(NULL, "driftty", STREAM_PLAYBACK, NULL, "probe", &spec, NULL, NULL, &error);
    if (!connection)
        return error == ERROR_NO_ENTITY ? SoundIoErrorNoSuchDevice : SoundIoErrorInitAudioBackend;
    pulse.close(connection);
    return SoundIoErrorNone;
}

/* These return a libsoundio error, and leave what they made for close_device. */
static int connect_backend(struct device *device, enum SoundIoBackend backend)
{
    struct SoundIo *soundio = device->soundio = soundio_create();
    if (!soundio)
        return SoundIoErrorNoMem;
    soundio->userdata = device;
    soundio->app_name = "driftty";
    soundio->on_events_signal = on_events;
    soundio->on_backend_disconnect = on_disconnect; /* the default aborts */
    soundio->emit_rtprio_warning = ignore_warning;  /* the default prints */
    /* Where there is no sound card, as on most servers, libsoundio 2.0 gives up on ALSA by closing
     * descriptor 0, whatever that is by then. */
    if (backend == SoundIoBackendAlsa && access("/dev/snd", R_OK) != 0)
        return SoundIoErrorInitAudioBackend;
    int failure = check_safe_to_scan(backend);
    if (!failure)
        failure = soundio_connect_backend(soundio, backend);
    if (failure)
        return failure;
    soundio_flush_events(soundio);
    return atomic_load(&device->failure);
}

static int start_stream(struct device *device)
{
    struct SoundIoDevice *output = device->output;
    struct SoundIoOutStream *stream = device->stream = soundio_outstream_create(output);
    if (!stream)
        return SoundIoErrorNoMem;
    stream->userdata = device;
    stream->name = "driftty";
    stream->software_latency = LATENCY_S;
    stream->write_callback = on_write;
    stream->error_callback = on_stream_error; /* the default aborts */
    stream->sample_rate = soundio_device_nearest_sample_rate(
        output, output->sample_rate_current > 0 ? output->sample_rate_current : WANTED_RATE_HZ);
    for (int i = 0; i < COUNT_OF(formats) && stream->format == SoundIoFormatInvalid; i++)
        if (soundio_device_supports_format(output, formats[i]))
            stream->format = formats[i];
    if (stream->format == SoundIoFormatInvalid)
        return SoundIoErrorIncompatibleDevice;

    const int failure = soundio_outstream_open(stream);
    if (failure)
        return failure;
    synth_start(&device->synth, stream->sample_rate); /* starting calls on_write at once */
    return soundio_outstream_start(stream);
}

/* libsoundio's destructors ignore a null. */
static void close_device(struct device *device)
{
    soundio_outstream_destroy(device->stream);
    soundio_device_unref(device->output);
    soundio_destroy(device->soundio);
    free(device);
}

/* Starts a stream on the wanted output. One that is playing gives way only to another usable
 * output. libsoundio ties a stream to one output, so a new default takes a new stream. */
static int choose_output(struct device *device, struct audio_status *status)
{
    const int index = list_outputs(device, status);
    struct SoundIoDevice *right =
        index < 0 ? NULL : soundio_get_output_device(device->soundio, index);
    if (device->output &&
        (!right || !is_usable(right) || soundio_device_equal(right, device->output))) {
        soundio_device_unref(right);
        return SoundIoErrorNone;
    }
    soundio_outstream_destroy(device->stream);
    soundio_device_unref(device->output);
    device->stream = NULL;
    device->output = right;
    if (!right)
        return SoundIoErrorNoSuchDevice;
    const int failure = right->probe_error ? right->probe_error : start_stream(device);
    if (failure)
        return failure;
    char name[AUDIO_DEVICE_SIZE];
    text_clean(name, sizeof name, right->name, AUDIO_DEVICE_SIZE);
    status->state = AUDIO_STATE_PLAYING;
    snprintf(status->text, sizeof status->text, "%s, %s, %d Hz, %.0f ms",
             soundio_backend_name(device->soundio->current_backend), name,
             device->stream->sample_rate, device->stream->software_latency * 1000);
    return SoundIoErrorNone;
}

static void add_failure(struct audio_status *status, enum SoundIoBackend backend, int failure)
{
    const size_t used = strlen(status->text);
    const char *cause =
        failure == SoundIoErrorInitAudioBackend ? "not available" : soundio_strerror(failure);
    snprintf(status->text + used, sizeof status->text - used, "%s%s: %s", used ? "; " : "",
             soundio_backend_name(backend), cause);
}

static struct device *open_backend(enum SoundIoBackend backend, const char *wanted,
                                   struct sound_queue *queue, struct audio_status *status)
{
    struct device *device = MEMORY_NEW(struct device, 1);
    device->queue = queue;
    device->wanted = wanted;
    int failure = connect_backend(device, backend);
    if (!failure)
        failure = choose_output(device, status);
    if (!failure)
        return device;
    add_failure(status, backend, failure);
    close_device(device);
    return NULL;
}

static bool is_worth_a_try(enum audio_backend backend, enum audio_backend chosen)
{
    if (chosen != AUDIO_BACKEND_AUTO)
        return backend == chosen;
    return soundio_have_backend(backends[backend]) && backend != AUDIO_BACKEND_JACK &&
           (backend != AUDIO_BACKEND_PULSEAUDIO || pulse_is_likely());
}

/* Outputs often go one after another, and the last must not go between the check and the scan. So
 * the scan waits for a poll with no news. */
static void poll_device(struct device *device, struct audio_status *status)
{
    struct SoundIo *soundio = device->soundio;
    /* There, libsoundio hears of outputs that come and go, but not of a change of the default. */
    if (soundio->current_backend == SoundIoBackendCoreAudio &&
        ++device->polls % POLLS_PER_SCAN == 0)
        soundio_force_device_scan(soundio);
    int failure = atomic_load(&device->failure);
    const bool had_events = device->had_events;
    device->had_events = atomic_exchange(&device->has_events, false);
    if (!failure && had_events && !device->had_events) {
        failure = check_safe_to_scan(soundio->current_backend);
        if (!failure) {
            soundio_flush_events(soundio);
            failure = choose_output(device, status);
        }
    }
    if (failure) {
        *status = (struct audio_status){.state = AUDIO_STATE_FAILED};
        add_failure(status, soundio->current_backend, failure);
    }
}

bool device_play(const struct audio_options *options, struct sound_queue *queue,
                 device_report *report, void *owner)
{
    struct audio_status status = {.state = AUDIO_STATE_FAILED};
    struct device *device = NULL;
    for (int i = AUDIO_BACKEND_AUTO + 1; i < AUDIO_BACKENDS && !device; i++)
        if (is_worth_a_try((enum audio_backend)i, options->backend))
            device = open_backend(backends[i], options->device, queue, &status);
    if (!status.text[0])
        snprintf(status.text, sizeof status.text, "no sound system was found");
    while (report(owner, &status) && device && status.state == AUDIO_STATE_PLAYING)
        poll_device(device, &status);
    if (!device)
        return false;
    close_device(device);
    return true;
}

#else

const bool device_supported = false;

const char *audio_library_version(void)
{
    return NULL;
}

bool device_play(const struct audio_options *options, struct sound_queue *queue,
                 device_report *report, void *owner)
{
    (void)options, (void)queue, (void)report, (void)owner;
    return false;
}

#endif
