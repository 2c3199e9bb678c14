#include "driftty/audio/friction.h"

#include "driftty/base/trig.h"

#define STRENGTH_S 0.06
#define WAVER_S 0.03
/* The tone bends its own phase by this much, which gives it an edge. */
#define TONE_BEND_TURNS (0.6 / TRIG_TURN)

/* Two bands of noise, and for rubber a wavering tone, as it sticks and slips. */
static const struct texture {
    double low_hz, high_hz;
    double second_band; /* times the pitch */
    double sharpness;
    double noise, tone;
    double waver; /* the most that the pitch strays, as a share */
} textures[FRICTIONS] = {
    [FRICTION_SQUEAL] = {900, 1400, 1.52, 14, 2.0, 0.34, 0.16},
    [FRICTION_RUMBLE] = {70, 130, 5.0, 1.2, 2.6, 0, 0.9},
    [FRICTION_HISS] = {1500, 2600, 1.8, 1.5, 0.45, 0, 0},
    [FRICTION_SCRAPE] = {850, 1400, 2.37, 5, 1.7, 0, 0.9},
};

static void rub(struct friction *friction, double level, double block[restrict DSP_BLOCK])
{
    for (int i = 0; i < DSP_BLOCK; i++) {
        const double noise = level * dsp_noise(&friction->noise);
        block[i] =
            resonator_run(&friction->bands[0], noise) + resonator_run(&friction->bands[1], noise);
    }
}

static void add_tone(struct friction *friction, double level, double step, double block[DSP_BLOCK])
{
    const double start = friction->phase;
    for (int i = 0; i < DSP_BLOCK; i++) {
        const double phase = start + (i + 1) * step;
        block[i] += level * dsp_sine(phase + TONE_BEND_TURNS * dsp_sine(phase));
    }
    dsp_advance(&friction->phase, DSP_BLOCK * step);
}

void friction_render(struct friction *friction, enum friction_kind kind, double strength,
                     double rate, double block[DSP_BLOCK])
{
    const struct texture *texture = &textures[kind];
    friction->strength = dsp_glide(friction->strength, strength, STRENGTH_S, rate);
    friction->waver = dsp_glide(friction->waver, dsp_noise(&friction->noise), WAVER_S, rate);
    const double hz = real_lerp(texture->low_hz, texture->high_hz, friction->strength) *
                      (1 + texture->waver * friction->waver);
    resonator_tune(&friction->bands[0], hz, texture->sharpness, rate);
    resonator_tune(&friction->bands[1], hz * texture->second_band, texture->sharpness, rate);

    rub(friction, texture->noise * dsp_noise_level(rate), block);
    if (texture->tone > 0)
        add_tone(friction, texture->tone, hz / rate, block);
}
