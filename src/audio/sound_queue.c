#include "audio/device.h"

#include <string.h>

/* Marks a spare slot that has been written and not yet read. */
#define FRESH 4U

void sound_queue_start(struct sound_queue *queue)
{
    *queue = (struct sound_queue){.writing = 0, .reading = 1, .spare = 2};
}

void sound_queue_put_loops(struct sound_queue *queue, const struct sound_loops *loops,
                           double cars_until)
{
    queue->slots[queue->writing] = (struct queued_loops){*loops, cars_until};
    queue->writing = atomic_exchange(&queue->spare, queue->writing | FRESH) & ~FRESH;
}

void sound_queue_put_effect(struct sound_queue *queue, struct effect_request request, double now)
{
    const unsigned put = atomic_load(&queue->effects_put);
    if (put - atomic_load(&queue->effects_taken) == SOUND_QUEUE_EFFECTS)
        return;
    queue->effects[put % SOUND_QUEUE_EFFECTS] = (struct queued_effect){request, now};
    atomic_store(&queue->effects_put, put + 1);
}

void sound_queue_deliver(struct sound_queue *queue, struct synth *synth, double now)
{
    /* Read first, so that an effect is never heard at volumes older than itself. */
    const unsigned put = atomic_load(&queue->effects_put);
    if (atomic_load(&queue->spare) & FRESH)
        queue->reading = atomic_exchange(&queue->spare, queue->reading) & ~FRESH;
    const struct queued_loops *latest = &queue->slots[queue->reading];
    synth->loops = latest->loops;
    if (now > latest->cars_until)
        memset(synth->loops.cars, 0, sizeof synth->loops.cars);

    for (unsigned taken = atomic_load(&queue->effects_taken); taken != put; taken++) {
        const struct queued_effect *effect = &queue->effects[taken % SOUND_QUEUE_EFFECTS];
        if (now - effect->queued_at < SOUND_QUEUE_STALE_S)
            synth_play(synth, effect->request);
    }
    atomic_store(&queue->effects_taken, put);
}
