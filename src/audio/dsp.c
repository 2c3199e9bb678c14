#include "audio/dsp.h"

#include "driftty/base/trig.h"

#define HIGHEST_FRACTION_OF_RATE 0.45
#define NOISE_REFERENCE_HZ 48000
/* Far below a 16-bit step. Reaching the goal lets a silent voice be skipped, and keeps denormals
 * away. */
#define GLIDE_EPSILON 1e-6

void resonator_tune(struct resonator *resonator, double hz, double sharpness, double rate)
{
    resonator->tuning = tan(TRIG_PI * real_min(hz / rate, HIGHEST_FRACTION_OF_RATE));
    resonator->damping = 1 / sharpness;
    resonator->scale = 1 / (1 + resonator->tuning * (resonator->tuning + resonator->damping));
}

double dsp_noise_level(double rate)
{
    return sqrt(rate / NOISE_REFERENCE_HZ);
}

double dsp_glide(double value, double goal, double seconds, double rate)
{
    const double fraction = DSP_BLOCK / (DSP_BLOCK + seconds * rate);
    return fabs(goal - value) < GLIDE_EPSILON ? goal : real_lerp(value, goal, fraction);
}

struct stereo dsp_pan(double gain, double pan)
{
    return (struct stereo){gain * sqrt((1 - pan) / 2), gain * sqrt((1 + pan) / 2)};
}

void dsp_mix(struct stereo mix[DSP_BLOCK], const double block[DSP_BLOCK], struct stereo from,
             struct stereo to)
{
    for (int i = 0; i < DSP_BLOCK; i++) {
        const double fraction = (i + 1.0) / DSP_BLOCK;
        mix[i].left += block[i] * real_lerp(from.left, to.left, fraction);
        mix[i].right += block[i] * real_lerp(from.right, to.right, fraction);
    }
}
