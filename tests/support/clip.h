/* Measurements of a stretch of sound. */
#ifndef DRIFTTY_TESTS_CLIP_H
#define DRIFTTY_TESTS_CLIP_H

#include "audio/synth.h"

enum { CLIP_RATE_HZ = 48000, CLIP_FRAMES = CLIP_RATE_HZ / 4 };

/* One channel, for a quarter of a second. */
struct clip {
    double samples[CLIP_FRAMES];
};

/* The left channel of what comes next. */
struct clip clip_from_synth(struct synth *synth);
/* From 16-bit little-endian frames of that many channels, the first. */
struct clip clip_from_pcm(const char *frames, int channels);

double clip_loudness(const struct clip *clip);
/* The strongest frequency between the two, to within 1 %. */
double clip_pitch(const struct clip *clip, double low_hz, double high_hz);
/* The sharpest bend in the waveform, which a click makes far sharper than any tone. */
double clip_sharpest(const struct clip *clip);

#endif
