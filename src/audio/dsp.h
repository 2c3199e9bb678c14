/* Signal processing for the synthesizer: a filter, noise, oscillators and panning, by the block. */
#ifndef DRIFTTY_AUDIO_DSP_H
#define DRIFTTY_AUDIO_DSP_H

#include <stdint.h>

#include "driftty/base/trig.h"

#define DSP_HIGHEST_FRACTION_OF_RATE 0.45
#define DSP_NOISE_REFERENCE_HZ 48000
/* Far below a 16-bit step. Reaching the goal lets a silent voice be skipped, and keeps denormals
 * away. */
#define DSP_GLIDE_EPSILON 1e-6

enum { DSP_BLOCK = 64 };

struct stereo {
    double left, right;
};

/* A two-pole band-pass filter that stays stable while it is retuned. Starts zeroed. */
struct resonator {
    double tuning, damping, scale;
    double band, low;
};

/* The gain at the centre is 1, and the band is hz / sharpness wide. */
static inline void resonator_tune(struct resonator *resonator, double hz, double sharpness,
                                  double rate)
{
    resonator->tuning = tan(TRIG_PI * real_min(hz / rate, DSP_HIGHEST_FRACTION_OF_RATE));
    resonator->damping = 1 / sharpness;
    resonator->scale = 1 / (1 + resonator->tuning * (resonator->tuning + resonator->damping));
}

static inline double resonator_run(struct resonator *resonator, double in)
{
    const double band =
        resonator->scale * (resonator->band + resonator->tuning * (in - resonator->low));
    resonator->band = 2 * band - resonator->band;
    resonator->low += 2 * resonator->tuning * band;
    return resonator->damping * band;
}

/* White noise from -1 to 1. Any state will do to start. */
static inline double dsp_noise(uint32_t *state)
{
    *state = *state * 1664525U + 1013904223U;
    return *state / 2147483648.0 - 1;
}

/* Scales white noise so that a band of it is as loud at every sample rate. */
static inline double dsp_noise_level(double rate)
{
    return sqrt(rate / DSP_NOISE_REFERENCE_HZ);
}

/* The sine of a phase in turns, from -1 up, to within 0.00001. libm's would cost as much as all the
 * engines. */
static inline double dsp_sine(double turns)
{
    const double x = turns + 1 - (int)(turns + 1.5), xx = x * x;
    return x * (0.25 - xx) * (25.1322 - 64.7929 * xx + xx * xx * (66.241 - 32.618 * xx));
}

/* Moves a phase on, in turns, and keeps it below 1. */
static inline double dsp_advance(double *phase, double step)
{
    *phase += step;
    *phase -= (int)*phase;
    return *phase;
}

/* One block's progress toward the goal, by that time constant. It reaches the goal exactly. */
static inline double dsp_glide(double value, double goal, double seconds, double rate)
{
    const double fraction = DSP_BLOCK / (DSP_BLOCK + seconds * rate);
    return fabs(goal - value) < DSP_GLIDE_EPSILON ? goal : real_lerp(value, goal, fraction);
}

/* Equal power, from -1 on the left to 1 on the right. */
static inline struct stereo dsp_pan(double gain, double pan)
{
    return (struct stereo){gain * sqrt((1 - pan) / 2), gain * sqrt((1 + pan) / 2)};
}

#endif
