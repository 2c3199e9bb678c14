/* Hands sound from the game's thread to the sound card's, and neither ever waits for the other.
 * There is one of each. Times are clock_now's. */
#ifndef DRIFTTY_AUDIO_RELAY_H
#define DRIFTTY_AUDIO_RELAY_H

#include <stdatomic.h>

#include "driftty/audio/synth.h"

/* An effect that has waited longer, as for a stalled server, is dropped. */
#define RELAY_STALE_S 0.25

enum { RELAY_CALLS = 64 };

struct relay_scape {
    struct soundscape scape;
    double cars_until;
};

struct relay_call {
    struct effect_call call;
    double made;
};

struct relay {
    /* A triple buffer: each side holds a slot, and swaps it for the spare. */
    struct relay_scape scapes[3];
    unsigned writing, reading;
    atomic_uint spare;

    struct relay_call calls[RELAY_CALLS];
    atomic_uint calls_put, calls_taken;
};

void relay_start(struct relay *relay);

/* The latest wins. Its cars fall silent after `cars_until`. */
void relay_put_scape(struct relay *relay, const struct soundscape *scape, double cars_until);
/* Dropped when the queue is full. */
void relay_put_call(struct relay *relay, struct effect_call call, double now);

/* The other side: passes on to the synthesizer all that has come. */
void relay_deliver(struct relay *relay, struct synth *synth, double now);

#endif
