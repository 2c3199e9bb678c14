/* One short sound that slides in pitch and dies away. Effects are made of a few. */
#ifndef DRIFTTY_AUDIO_NOTE_H
#define DRIFTTY_AUDIO_NOTE_H

#include <stdbool.h>

#include "driftty/audio/dsp.h"

enum timbre { TIMBRE_PURE, TIMBRE_BELL, TIMBRE_HORN, TIMBRE_METAL, TIMBRE_NOISE, TIMBRES };

struct note {
    enum timbre timbre;
    double start_s, length_s;
    double from_hz, to_hz;
    double level;
};

/* A note as it sounds. Starts zeroed but for the note. */
struct note_player {
    struct note note;
    double time_s;
    double phase, overtone_phase;
    uint32_t noise;
    struct resonator band;
};

static inline bool note_is_over(const struct note_player *player)
{
    return player->time_s >= player->note.start_s + player->note.length_s;
}

void note_render(struct note_player *player, double rate, double block[DSP_BLOCK]);

#endif
