/* The synthesizer: mixes the cars and the effects into stereo that never clips. It takes no lock,
 * memory or I/O, and gives the same samples however many are asked for at a time. */
#ifndef DRIFTTY_AUDIO_SYNTH_H
#define DRIFTTY_AUDIO_SYNTH_H

#include <stdbool.h>

#include "audio/dsp.h"
#include "driftty/audio/options.h"
#include "driftty/game/car_model.h"
#include "driftty/game/world.h"

/* The game's sound effects, each of which is a few synthesized notes. */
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

/* A note as it sounds. */
struct note_player {
    struct note note;
    enum audio_channel channel;
    double gain, pan;
    struct stereo gains; /* as last mixed */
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

#define ENGINE_IDLE_HZ 40.0
#define ENGINE_REDLINE_HZ 400.0

enum { ENGINE_PIPES = 3 };

struct engine_drive {
    double hz;   /* firings a second */
    double load; /* from 0, coasting, to 1 */
    int gear;
    enum car_kind car;
};

/* A pulse for each firing of eight unequal cylinders, through an exhaust. */
struct engine {
    double rate;
    struct engine_drive now; /* follows what is asked, as a flywheel would */
    double cut_s;            /* left of a gear change, during which the throttle is shut */

    double unevenness; /* of the cylinders, relative to the classic's */
    int cylinder;
    double phase;                 /* through the present firing's turn */
    double width, force, crackle; /* of the present firing */
    uint32_t noise;
    struct resonator pipes[ENGINE_PIPES], rasp, muffler;
    struct stereo gains;
};

/* No sample goes beyond this. */
#define SYNTH_CEILING 0.92

enum { SYNTH_NOTES = 40, FRICTION_BANDS = 2 };

/* Tyres that slide, wheels on rough ground, a car along a wall, and the air of a slipstream
 * and of a boost. */
enum friction_kind {
    FRICTION_SQUEAL,
    FRICTION_RUMBLE,
    FRICTION_HISS,
    FRICTION_SCRAPE,
    FRICTION_WIND,
    FRICTION_ROAR,
    FRICTIONS,
};

/* Zeroed, it is silent. */
struct car_sound {
    double gain, pan;
    struct engine_drive drive;
    double frictions[FRICTIONS]; /* the strength of each */
};

/* The continuous sounds. Their values may jump; the synthesizer follows them smoothly. */
struct sound_loops {
    int volumes[AUDIO_CHANNELS];
    struct car_sound cars[WORLD_CARS];
};

/* Starts zeroed. */
struct friction {
    double strength;
    double phase, wobble;
    uint32_t noise;
    struct resonator bands[FRICTION_BANDS];
    struct stereo gains;
};

struct synth {
    double rate;              /* internal: the output's, divided by `stride` */
    struct sound_loops loops; /* for the caller to change between frames */
    struct engine engines[WORLD_CARS];
    struct friction frictions[WORLD_CARS][FRICTIONS];
    struct note_player notes[SYNTH_NOTES];
    uint32_t noise;

    /* The limiter works a block ahead, so that it has turned down by the time a peak comes. */
    struct stereo ahead[DSP_BLOCK], ready[DSP_BLOCK];
    double limit;
    int ready_left;

    /* Output frames are interpolated between one internal sample and the next. */
    struct stereo from, to;
    int stride, stride_left;
};

void synth_start(struct synth *synth, double rate);
/* Notes for which no voice is free are left out, since cutting another short would click. */
void synth_play(struct synth *synth, struct effect_request request);
struct stereo synth_next(struct synth *synth);

#endif
