#include "driftty/audio/sound_queue.h"

#include <string.h>

/* Marks a spare slot that has been written and not yet read. */
#define FRESH 4U

void sound_queue_start(struct sound_queue *sound_queue)
{
    memset(sound_queue->scapes, 0, sizeof sound_queue->scapes);
    sound_queue->writing = 0;
    sound_queue->reading = 1;
    atomic_init(&sound_queue->spare, 2);
    atomic_init(&sound_queue->calls_put, 0);
    atomic_init(&sound_queue->calls_taken, 0);
}

void sound_queue_put_loops(struct sound_queue *sound_queue, const struct sound_loops *scape,
                           double cars_until)
{
    sound_queue->scapes[sound_queue->writing] = (struct queued_loops){*scape, cars_until};
    sound_queue->writing =
        atomic_exchange(&sound_queue->spare, sound_queue->writing | FRESH) & ~FRESH;
}

void sound_queue_put_effect(struct sound_queue *sound_queue, struct effect_request call, double now)
{
    const unsigned put = atomic_load(&sound_queue->calls_put);
    if (put - atomic_load(&sound_queue->calls_taken) == SOUND_QUEUE_EFFECTS)
        return;
    sound_queue->calls[put % SOUND_QUEUE_EFFECTS] = (struct queued_effect){call, now};
    atomic_store(&sound_queue->calls_put, put + 1);
}

void sound_queue_deliver(struct sound_queue *sound_queue, struct synth *synth, double now)
{
    /* Read first, so that an effect is never heard at volumes older than itself. */
    const unsigned put = atomic_load(&sound_queue->calls_put);
    if (atomic_load(&sound_queue->spare) & FRESH)
        sound_queue->reading = atomic_exchange(&sound_queue->spare, sound_queue->reading) & ~FRESH;
    const struct queued_loops *latest = &sound_queue->scapes[sound_queue->reading];
    synth->scape = latest->scape;
    if (now > latest->cars_until)
        memset(synth->scape.cars, 0, sizeof synth->scape.cars);

    for (unsigned taken = atomic_load(&sound_queue->calls_taken); taken != put; taken++) {
        const struct queued_effect *call = &sound_queue->calls[taken % SOUND_QUEUE_EFFECTS];
        if (now - call->made < SOUND_QUEUE_STALE_S)
            synth_play(synth, call->call);
    }
    atomic_store(&sound_queue->calls_taken, put);
}
