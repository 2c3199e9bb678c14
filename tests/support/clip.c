#include "support/clip.h"

#define PITCH_STEP 1.006
/* Nothing that is looked for lies above 3 kHz. */
enum { PITCH_STRIDE = 8 };

struct clip clip_from_synth(struct synth *synth)
{
    struct clip clip;
    for (int i = 0; i < CLIP_FRAMES; i++)
        clip.samples[i] = synth_next(synth).left;
    return clip;
}

struct clip clip_from_pcm(const char *frames, int channels)
{
    struct clip clip;
    const unsigned char *bytes = (const unsigned char *)frames;
    for (int i = 0; i < CLIP_FRAMES; i++, bytes += 2 * channels)
        clip.samples[i] = (int16_t)(bytes[0] | bytes[1] << 8) / (double)INT16_MAX;
    return clip;
}

double clip_loudness(const struct clip *clip)
{
    double power = 0;
    for (int i = 0; i < CLIP_FRAMES; i++)
        power += clip->samples[i] * clip->samples[i];
    return sqrt(power / CLIP_FRAMES);
}

/* Goertzel's algorithm. */
static double power_at(const struct clip *clip, double hz)
{
    const double feedback = 2 * cos(TRIG_TURN * hz * PITCH_STRIDE / CLIP_RATE_HZ);
    double last = 0;
    double before = 0;
    for (int i = 0; i < CLIP_FRAMES; i += PITCH_STRIDE) {
        const double next = clip->samples[i] + feedback * last - before;
        before = last;
        last = next;
    }
    return last * last + before * before - feedback * last * before;
}

double clip_pitch(const struct clip *clip, double low_hz, double high_hz)
{
    const int steps = int_round(log(high_hz / low_hz) / log(PITCH_STEP));
    double pitch = 0;
    double strongest = 0;
    for (int step = 0; step <= steps; step++) {
        const double hz = low_hz * pow(PITCH_STEP, step);
        const double power = power_at(clip, hz);
        if (power > strongest) {
            strongest = power;
            pitch = hz;
        }
    }
    return pitch;
}

double clip_sharpest(const struct clip *clip)
{
    const double *at = clip->samples;
    double sharpest = 0;
    for (int i = 2; i < CLIP_FRAMES; i++)
        sharpest = real_max(sharpest, fabs(at[i] - 2 * at[i - 1] + at[i - 2]));
    return sharpest;
}
