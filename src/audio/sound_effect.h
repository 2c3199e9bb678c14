/* The game's sound effects, each of which is a few synthesized notes. */
#ifndef DRIFTTY_AUDIO_SOUND_EFFECT_H
#define DRIFTTY_AUDIO_SOUND_EFFECT_H

#include <stdbool.h>

#include "audio/dsp.h"
#include "driftty/audio/options.h"

enum effect {
    EFFECT_NONE,
    EFFECT_MOVE,
    EFFECT_SELECT,
    EFFECT_BACK,
    EFFECT_REFUSE,
    EFFECT_RECORD,
    EFFECT_COUNT,
    EFFECT_GO,
    EFFECT_LAP,
    EFFECT_FINAL_LAP,
    EFFECT_FINISH,
    EFFECT_WIN,
    EFFECT_LOSE,
    EFFECT_RESCUE,
    EFFECT_CHAIN_UP,
    EFFECT_CHAIN_BANKED,
    EFFECT_CHAIN_LOST,
    EFFECT_BOOST_READY,
    EFFECT_BOOST_FIRED,
    EFFECT_BOOST_LOST,
    EFFECT_EARLY,
    EFFECT_PERFECT,
    EFFECT_LATE,
    EFFECT_ROULETTE,
    EFFECT_ITEM_READY,
    EFFECT_THUNDER,
    EFFECT_OIL,
    EFFECT_DART,
    EFFECT_RELOAD,
    EFFECT_WAVE,
    EFFECT_HUNTER_DUE,
    EFFECT_THUD,
    EFFECT_CRUNCH,
    EFFECT_SPLASH,
    EFFECT_SPIN,
    EFFECT_SHOT,
    EFFECT_RICOCHET,
    EFFECT_EXPLOSION,
    EFFECT_LIFE_LOST,
    EFFECTS,
};

enum { EFFECT_NOTES = 6 };

enum timbre { TIMBRE_PURE, TIMBRE_BELL, TIMBRE_HORN, TIMBRE_METAL, TIMBRE_NOISE, TIMBRES };

/* One short sound that slides in pitch and dies away. */
struct note {
    enum timbre timbre;
    double start_s, length_s;
    double from_hz, to_hz;
    double level;
};

struct effect_notes {
    enum audio_channel channel;
    struct note notes[EFFECT_NOTES]; /* those that are not used have no length */
};

/* An effect to be played now. */
struct effect_request {
    enum effect effect;
    double gain, pan;
    double pitch; /* 1 plays it as written */
};

/* A note as it sounds. Starts zeroed but for the note. */
struct note_player {
    struct note note;
    double time_s;
    double phase, overtone_phase;
    uint32_t noise;
    struct resonator band;
};

extern const struct effect_notes effect_table[EFFECTS];

static inline bool note_is_over(const struct note_player *player)
{
    return player->time_s >= player->note.start_s + player->note.length_s;
}

void note_render(struct note_player *player, double rate, double block[DSP_BLOCK]);

#endif
