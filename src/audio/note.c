#include "driftty/audio/note.h"

#include "driftty/base/trig.h"

#define ATTACK_S 0.004
#define NOISE_SHARPNESS 1.1
/* A band of noise at this pitch is about as loud as a tone. Lower bands hold less of it. */
#define NOISE_EVEN_HZ 9000.0

/* Phase modulation: an overtone bends the tone, and less as the note fades. */
static const struct voicing {
    double overtone; /* times the pitch */
    double depth_rad;
    double hold; /* the share of the note before it starts to fade */
} voicings[TIMBRES] = {
    [TIMBRE_BELL] = {2, 0.9, 0},
    [TIMBRE_HORN] = {1, 1.3, 0.6},
    [TIMBRE_METAL] = {1.41, 2.4, 0},
};

static double envelope(const struct note *note, double elapsed_s)
{
    const double rise = real_clamp(elapsed_s / ATTACK_S, 0, 1);
    const double left = 1 - elapsed_s / note->length_s;
    const double fall = real_clamp(left / (1 - voicings[note->timbre].hold), 0, 1);
    return rise * rise * (3 - 2 * rise) * fall * fall;
}

static double tone(struct note_player *player, double step, double brightness)
{
    const struct voicing *voicing = &voicings[player->note.timbre];
    const double overtone = dsp_advance(&player->overtone_phase, step * voicing->overtone);
    return dsp_sine(dsp_advance(&player->phase, step) +
                    voicing->depth_rad / TRIG_TURN * brightness * dsp_sine(overtone));
}

void note_render(struct note_player *player, double rate, double block[DSP_BLOCK])
{
    const struct note *note = &player->note;
    const double elapsed_s = player->time_s - note->start_s;
    const double share = real_clamp(elapsed_s / note->length_s, 0, 1);
    const double hz = note->from_hz * pow(note->to_hz / note->from_hz, share);
    const double noise_level = dsp_noise_level(rate) * sqrt(NOISE_EVEN_HZ / hz);
    resonator_tune(&player->band, hz, NOISE_SHARPNESS, rate);

    for (int i = 0; i < DSP_BLOCK; i++) {
        const double loudness = envelope(note, elapsed_s + i / rate);
        const double sound =
            note->timbre == TIMBRE_NOISE
                ? resonator_run(&player->band, noise_level * dsp_noise(&player->noise))
                : tone(player, hz / rate, loudness);
        block[i] = note->level * loudness * sound;
    }
    player->time_s += DSP_BLOCK / rate;
}
