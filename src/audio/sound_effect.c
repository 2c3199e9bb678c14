#include "audio/synth.h"

#define ATTACK_S 0.004
#define NOISE_SHARPNESS 1.1
/* A band of noise at this pitch is about as loud as a tone. Lower bands hold less of it. */
#define NOISE_EVEN_HZ 9000.0

/* Pitches in Hz. The tunes are all in C major, so that two at once still agree. */
enum { C4 = 262, E4 = 330, F4 = 349, G4 = 392, A4 = 440, C5 = 523, D5 = 587, E5 = 659 };
enum { G5 = 784, A5 = 880, C6 = 1047, D6 = 1175, E6 = 1319, G6 = 1568, C7 = 2093, E7 = 2637 };

/* Each note gives its start and its length in seconds, then its pitch, then its level. */
#define BELL(start, length, hz, level)            \
    {                                             \
        TIMBRE_BELL, start, length, hz, hz, level \
    }
#define HORN(start, length, hz, level)            \
    {                                             \
        TIMBRE_HORN, start, length, hz, hz, level \
    }

const struct effect_notes effect_table[EFFECTS] = {
    [EFFECT_MOVE] = {AUDIO_UI, {BELL(0, 0.05, G5, 0.2)}},
    [EFFECT_SELECT] = {AUDIO_UI, {BELL(0, 0.08, G5, 0.3), BELL(0.05, 0.16, C6, 0.3)}},
    [EFFECT_BACK] = {AUDIO_UI, {BELL(0, 0.08, G5, 0.25), BELL(0.05, 0.14, C5, 0.25)}},
    [EFFECT_REFUSE] = {AUDIO_UI, {HORN(0, 0.07, 165, 0.3), HORN(0.1, 0.12, 147, 0.3)}},
    [EFFECT_RECORD] = {AUDIO_UI,
                       {BELL(0, 0.2, G5, 0.3), BELL(0.07, 0.2, C6, 0.3), BELL(0.14, 0.2, E6, 0.3),
                        BELL(0.21, 0.25, G6, 0.3), BELL(0.35, 0.2, E6, 0.3),
                        BELL(0.42, 0.7, G6, 0.3)}},

    [EFFECT_COUNT] = {AUDIO_UI, {HORN(0, 0.22, C5, 0.45)}},
    [EFFECT_GO] = {AUDIO_UI, {HORN(0, 0.6, C6, 0.4)}},
    [EFFECT_LAP] = {AUDIO_UI, {BELL(0, 0.25, C6, 0.45), BELL(0.11, 0.5, E6, 0.45)}},
    [EFFECT_FINAL_LAP] = {AUDIO_UI,
                          {BELL(0, 0.2, E6, 0.45), BELL(0.14, 0.2, E6, 0.45),
                           BELL(0.28, 0.2, E6, 0.45), BELL(0.42, 0.6, G6, 0.45)}},
    [EFFECT_FINISH] = {AUDIO_UI,
                       {HORN(0, 0.14, C5, 0.4), HORN(0.14, 0.14, E5, 0.4),
                        HORN(0.28, 0.6, G5, 0.35), HORN(0.28, 0.6, C5, 0.2)}},
    [EFFECT_WIN] = {AUDIO_UI,
                    {HORN(0, 0.13, C5, 0.4), HORN(0.13, 0.13, E5, 0.4), HORN(0.26, 0.13, G5, 0.4),
                     HORN(0.39, 0.9, C6, 0.32), HORN(0.39, 0.9, G5, 0.18),
                     HORN(0.39, 0.9, E5, 0.18)}},
    [EFFECT_LOSE] = {AUDIO_UI,
                     {HORN(0, 0.22, A4, 0.4),
                      HORN(0.24, 0.22, F4, 0.4),
                      {TIMBRE_HORN, 0.48, 0.6, E4, C4, 0.4}}},
    [EFFECT_RESCUE] = {AUDIO_UI, {{TIMBRE_BELL, 0, 0.3, C4, C6, 0.4}, BELL(0.24, 0.2, C6, 0.25)}},

    [EFFECT_CHAIN_UP] = {AUDIO_UI, {BELL(0, 0.1, C5, 0.3), BELL(0.05, 0.22, G5, 0.35)}},
    [EFFECT_CHAIN_BANKED] = {AUDIO_UI, {BELL(0, 0.08, D6, 0.25), BELL(0.06, 0.35, G6, 0.3)}},
    [EFFECT_CHAIN_LOST] = {AUDIO_UI, {{TIMBRE_HORN, 0.08, 0.3, G4, 150, 0.3}}},

    [EFFECT_BOOST_READY] = {AUDIO_UI,
                            {{TIMBRE_HORN, 0, 0.14, C5, C6, 0.22}, BELL(0.12, 0.2, C6, 0.25)}},
    [EFFECT_BOOST_FIRED] = {AUDIO_UI,
                            {{TIMBRE_PURE, 0, 0.22, 150, 50, 0.7},
                             {TIMBRE_NOISE, 0, 0.45, 700, 4500, 0.55}}},
    [EFFECT_BOOST_LOST] = {AUDIO_UI,
                           {{TIMBRE_NOISE, 0.1, 0.5, 5000, 900, 0.4},
                            {TIMBRE_PURE, 0.1, 0.4, C6, C4, 0.25}}},
    /* Two taps that are high for too soon and low for too late. */
    [EFFECT_EARLY] = {AUDIO_UI, {BELL(0, 0.07, A5, 0.22), BELL(0.09, 0.07, A5, 0.22)}},
    [EFFECT_PERFECT] = {AUDIO_UI,
                        {BELL(0, 0.1, G6, 0.18), BELL(0.05, 0.1, C7, 0.18),
                         BELL(0.1, 0.3, E7, 0.18)}},
    [EFFECT_LATE] = {AUDIO_UI, {HORN(0, 0.08, C4, 0.3), HORN(0.11, 0.1, C4, 0.3)}},

    [EFFECT_ROULETTE] = {AUDIO_UI,
                         {BELL(0, 0.07, C5, 0.3), BELL(0.07, 0.07, G5, 0.3),
                          BELL(0.15, 0.07, D5, 0.27), BELL(0.24, 0.07, A5, 0.27),
                          BELL(0.34, 0.07, E5, 0.24), BELL(0.46, 0.07, C6, 0.24)}},
    [EFFECT_ITEM_READY] = {AUDIO_UI, {BELL(0, 0.35, C6, 0.3), BELL(0, 0.35, G6, 0.2)}},
    [EFFECT_THUNDER] = {AUDIO_UI,
                        {{TIMBRE_NOISE, 0, 1.4, 500, 3200, 0.6},
                         {TIMBRE_NOISE, 0, 0.5, 160, 60, 0.8},
                         {TIMBRE_HORN, 0, 0.45, 110, 660, 0.2}}},
    [EFFECT_OIL] = {AUDIO_UI,
                    {{TIMBRE_PURE, 0, 0.1, 180, 520, 0.5},
                     {TIMBRE_PURE, 0.1, 0.14, 140, 400, 0.45}}},
    [EFFECT_DART] = {AUDIO_UI,
                     {{TIMBRE_BELL, 0, 0.35, 2100, 700, 0.3},
                      {TIMBRE_NOISE, 0, 0.3, 3500, 900, 0.5}}},

    [EFFECT_RELOAD] = {AUDIO_UI,
                       {{TIMBRE_METAL, 0, 0.03, G5, G5, 0.25},
                        {TIMBRE_METAL, 0.05, 0.06, C6, C6, 0.25}}},
    [EFFECT_WAVE] = {AUDIO_UI,
                     {{TIMBRE_HORN, 0, 0.4, E4, E5, 0.35}, {TIMBRE_HORN, 0.42, 0.4, E4, E5, 0.35}}},
    [EFFECT_HUNTER_DUE] = {AUDIO_UI, {HORN(0, 0.07, A5, 0.2), HORN(0.12, 0.07, A5, 0.2)}},

    [EFFECT_THUD] = {AUDIO_WALL,
                     {{TIMBRE_BELL, 0, 0.26, 125, 42, 0.9},
                      {TIMBRE_NOISE, 0, 0.2, 700, 160, 0.7},
                      {TIMBRE_METAL, 0, 0.1, 310, 270, 0.2}}},
    [EFFECT_CRUNCH] = {AUDIO_WALL,
                       {{TIMBRE_PURE, 0, 0.14, 170, 75, 0.6},
                        {TIMBRE_NOISE, 0, 0.16, 1900, 700, 0.6},
                        {TIMBRE_METAL, 0, 0.22, 470, 430, 0.3},
                        {TIMBRE_METAL, 0.04, 0.14, 830, 790, 0.15}}},
    [EFFECT_SPLASH] = {AUDIO_WALL,
                       {{TIMBRE_NOISE, 0, 0.35, 2200, 400, 0.6},
                        {TIMBRE_PURE, 0, 0.3, 420, 110, 0.4}}},
    [EFFECT_SPIN] = {AUDIO_WALL,
                     {{TIMBRE_METAL, 0, 0.2, 520, 480, 0.45},
                      {TIMBRE_BELL, 0.1, 0.35, 1300, 800, 0.3},
                      {TIMBRE_BELL, 0.4, 0.35, 1100, 650, 0.25},
                      {TIMBRE_BELL, 0.7, 0.45, 900, 450, 0.2}}},
    [EFFECT_SHOT] = {AUDIO_WALL,
                     {{TIMBRE_BELL, 0, 0.16, 1400, 180, 0.5},
                      {TIMBRE_NOISE, 0, 0.07, 2600, 900, 0.5}}},
    [EFFECT_RICOCHET] = {AUDIO_WALL,
                         {{TIMBRE_METAL, 0, 0.04, 1500, 1500, 0.2},
                          {TIMBRE_PURE, 0, 0.2, 2600, 1500, 0.25}}},
    [EFFECT_EXPLOSION] = {AUDIO_WALL,
                          {{TIMBRE_NOISE, 0, 0.8, 900, 70, 0.9},
                           {TIMBRE_NOISE, 0, 0.15, 3000, 1200, 0.5},
                           {TIMBRE_BELL, 0, 0.5, 110, 35, 0.8}}},
    [EFFECT_LIFE_LOST] = {AUDIO_WALL,
                          {{TIMBRE_NOISE, 0, 0.6, 1300, 100, 0.8},
                           {TIMBRE_BELL, 0, 0.4, 120, 40, 0.7},
                           {TIMBRE_HORN, 0.1, 0.6, D5, 110, 0.35}}},
};

/* Phase modulation: an overtone bends the tone, and less as the note fades. */
static const struct voicing {
    double overtone; /* times the pitch */
    double depth_rad;
    double hold; /* the fraction of the note before it starts to fade */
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
    const double fraction = real_clamp(elapsed_s / note->length_s, 0, 1);
    const double hz = note->from_hz * pow(note->to_hz / note->from_hz, fraction);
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
