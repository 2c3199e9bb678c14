/* A stream to a sound device: the one module that talks to libsoundio. It can block
 * for as long as the sound server does, so it belongs on a thread that nobody waits for. */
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

/* False in a build without libsoundio, where nothing ever plays. */
extern const bool device_supported;

/* Hears how the device is doing, and sleeps until it is time to look again. False ends the sound.
 */
typedef bool device_report(void *owner, const struct audio_status *status);

/* Plays what comes through the queue, and follows the default output, until the stream is lost or
 * `report` ends it. False if no stream opened. */
bool device_play(const struct audio_options *options, struct sound_queue *queue,
                 device_report *report, void *owner);

#endif
