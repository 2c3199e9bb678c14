/* A stream to a sound device: the one module that talks to libsoundio. Any of these calls can block
 * for as long as the sound server does, so they belong on a thread that nobody waits for. */
#ifndef DRIFTTY_AUDIO_DEVICE_H
#define DRIFTTY_AUDIO_DEVICE_H

#include <stdatomic.h>

#include "audio/synth.h"
#include "driftty/audio/audio.h"

/* A lock-free queue from the game's thread to the sound device's, with one writer and one reader.
 * Times are clock_now's. */

/* An effect that has waited longer, as for a stalled server, is dropped. */
#define SOUND_QUEUE_STALE_S 0.25

enum { SOUND_QUEUE_EFFECTS = 64 };

struct queued_loops {
    struct sound_loops loops;
    double cars_until;
};

struct queued_effect {
    struct effect_request request;
    double queued_at;
};

struct sound_queue {
    /* A triple buffer: each side holds a slot, and swaps it for the spare. */
    struct queued_loops slots[3];
    unsigned writing, reading;
    atomic_uint spare;

    struct queued_effect effects[SOUND_QUEUE_EFFECTS];
    atomic_uint effects_put, effects_taken;
};

void sound_queue_start(struct sound_queue *queue);

/* The latest wins. Its cars fall silent after `cars_until`. */
void sound_queue_put_loops(struct sound_queue *queue, const struct sound_loops *loops,
                           double cars_until);
/* Dropped when the queue is full. */
void sound_queue_put_effect(struct sound_queue *queue, struct effect_request request, double now);

/* For the reader: passes on to the synthesizer all that has come. */
void sound_queue_deliver(struct sound_queue *queue, struct synth *synth, double now);

struct device;

/* False in a build without libsoundio, where nothing ever opens. */
extern const bool device_supported;
/* libsoundio's, or null in such a build. It does not block. */
const char *device_library_version(void);

/* Plays what comes through the queue until it is closed. Null on failure. Either way it describes
 * the outcome in `status`. */
struct device *device_open(const struct audio_options *options, struct sound_queue *queue,
                           struct audio_status *status);
/* Call a few times a second. Follows the default output, brings the status up to date, and is false
 * once the stream is lost. */
bool device_poll(struct device *device, struct audio_status *status);
void device_close(struct device *device);

#endif
