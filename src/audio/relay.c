#include "driftty/audio/relay.h"

#include <string.h>

/* Marks a spare slot that has been written and not yet read. */
#define FRESH 4U

void relay_start(struct relay *relay)
{
    memset(relay->scapes, 0, sizeof relay->scapes);
    relay->writing = 0;
    relay->reading = 1;
    atomic_init(&relay->spare, 2);
    atomic_init(&relay->calls_put, 0);
    atomic_init(&relay->calls_taken, 0);
}

void relay_put_scape(struct relay *relay, const struct soundscape *scape, double cars_until)
{
    relay->scapes[relay->writing] = (struct relay_scape){*scape, cars_until};
    relay->writing = atomic_exchange(&relay->spare, relay->writing | FRESH) & ~FRESH;
}

void relay_put_call(struct relay *relay, struct effect_call call, double now)
{
    const unsigned put = atomic_load(&relay->calls_put);
    if (put - atomic_load(&relay->calls_taken) == RELAY_CALLS)
        return;
    relay->calls[put % RELAY_CALLS] = (struct relay_call){call, now};
    atomic_store(&relay->calls_put, put + 1);
}

void relay_deliver(struct relay *relay, struct synth *synth, double now)
{
    /* Read first, so that an effect is never heard at volumes older than itself. */
    const unsigned put = atomic_load(&relay->calls_put);
    if (atomic_load(&relay->spare) & FRESH)
        relay->reading = atomic_exchange(&relay->spare, relay->reading) & ~FRESH;
    const struct relay_scape *latest = &relay->scapes[relay->reading];
    synth->scape = latest->scape;
    if (now > latest->cars_until)
        memset(synth->scape.cars, 0, sizeof synth->scape.cars);

    for (unsigned taken = atomic_load(&relay->calls_taken); taken != put; taken++) {
        const struct relay_call *call = &relay->calls[taken % RELAY_CALLS];
        if (now - call->made < RELAY_STALE_S)
            synth_play(synth, call->call);
    }
    atomic_store(&relay->calls_taken, put);
}
