/* The sounds of rubbing: tyres that slide, wheels on rough ground, and a car along a wall. */
#ifndef DRIFTTY_AUDIO_FRICTION_H
#define DRIFTTY_AUDIO_FRICTION_H

#include "driftty/audio/dsp.h"

enum friction_kind {
    FRICTION_SQUEAL,
    FRICTION_RUMBLE,
    FRICTION_HISS,
    FRICTION_SCRAPE,
    FRICTIONS,
};

enum { FRICTION_BANDS = 2 };

/* Starts zeroed. */
struct friction {
    double strength;
    double phase, waver;
    uint32_t noise;
    struct resonator bands[FRICTION_BANDS];
};

/* Strength, from 0 to 1, raises the pitch. The loudness is left to the mixer. */
void friction_render(struct friction *friction, enum friction_kind kind, double strength,
                     double rate, double block[DSP_BLOCK]);

#endif
