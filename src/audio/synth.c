#include "audio/synth.h"

#include <string.h>

/* Nothing here has much above 10 kHz, so to work at a device's full rate would only cost more. */
#define LEAST_INTERNAL_RATE_HZ 22050
#define FADE_S 0.02
#define LIMITER_RELEASE_S 0.15

#define FLYWHEEL_S 0.025
#define THROTTLE_S 0.015
#define SHIFT_CUT_S 0.06
/* A firing is sharper under load, and never so long that a small speaker loses the idle. */
#define PULSE_COASTING_TURNS 0.65
#define PULSE_LOADED_TURNS 0.36
#define PULSE_LONGEST_S 0.0035
#define COASTING_FORCE 0.36
#define MISFIRE_FRACTION 0.1
/* Unburnt fuel pops in the exhaust when the throttle shuts at high revs. */
#define POPS_PER_S 7.0
#define POP_ABOVE_HZ 180.0
#define POP_BELOW_LOAD 0.3
#define POP_CRACKLE 3.5
#define RASP_HZ 2100.0
#define RASP_SHARPNESS 1.2
#define RASP_LEVEL 0.3
#define OVERDRIVE 1.8
#define MUFFLER_HZ 330.0
#define MUFFLER_SHARPNESS 0.12

/* A cross-plane V8 fires its banks unevenly, which puts a burble below the firing note. */
static const double cylinder_forces[] = {1.3, 0.7, 1.15, 1.0, 0.62, 1.32, 0.8, 1.08};

static const struct pipe {
    double hz, sharpness, level;
} pipes[ENGINE_PIPES] = {{150, 0.7, 1.25}, {520, 2.2, 0.75}, {1250, 3.0, 0.8}};

#define FRICTION_GLIDE_S 0.06
#define WOBBLE_S 0.03
/* The tone bends its own phase by this much, which gives it an edge. */
#define TONE_BEND_TURNS (0.6 / TRIG_TURN)

/* Two bands of noise, and for rubber a wavering tone, as it sticks and slips. */
static const struct texture {
    double low_hz, high_hz;
    double second_band; /* times the pitch */
    double sharpness;
    double noise, tone;
    double wobble; /* the most that the pitch strays, as a fraction */
    enum audio_channel channel;
} textures[FRICTIONS] = {
    [FRICTION_SQUEAL] = {900, 1400, 1.52, 14, 2.0, 0.34, 0.16, AUDIO_TYRES},
    [FRICTION_RUMBLE] = {70, 130, 5.0, 1.2, 2.6, 0, 0.9, AUDIO_TYRES},
    [FRICTION_HISS] = {1500, 2600, 1.8, 1.5, 0.45, 0, 0, AUDIO_TYRES},
    [FRICTION_SCRAPE] = {850, 1400, 2.37, 5, 1.7, 0, 0.9, AUDIO_WALL},
    [FRICTION_WIND] = {1800, 2900, 1.33, 9, 0.5, 0, 0.25, AUDIO_ENGINE},
    [FRICTION_ROAR] = {200, 260, 12.0, 0.8, 0.75, 0, 0.5, AUDIO_ENGINE},
};

/* The balance between the channels at full volume. */
static const double channel_levels[AUDIO_CHANNELS] = {
    [AUDIO_ENGINE] = 0.85, [AUDIO_TYRES] = 0.8, [AUDIO_WALL] = 1.5, [AUDIO_UI] = 1.15};

/* A car with a higher note has shorter pipes. */
static void engine_tune(struct engine *engine, enum car_kind car)
{
    const struct engine_note *note = &car_models[car].engine;
    engine->now.car = car;
    engine->unevenness = sqrt(note->roughness / car_models[CAR_CLASSIC].engine.roughness);
    for (int i = 0; i < ENGINE_PIPES; i++)
        resonator_tune(&engine->pipes[i], pipes[i].hz * note->pitch, pipes[i].sharpness,
                       engine->rate);
}

static void engine_follow(struct engine *engine, struct engine_drive drive)
{
    struct engine_drive *now = &engine->now;
    if (drive.car != now->car)
        engine_tune(engine, drive.car);
    if (now->gear && drive.gear > now->gear)
        engine->cut_s = SHIFT_CUT_S;
    now->gear = drive.gear;
    engine->cut_s = real_max(engine->cut_s - DSP_BLOCK / engine->rate, 0);
    now->hz = dsp_glide(now->hz, drive.hz, FLYWHEEL_S, engine->rate);
    now->load = dsp_glide(now->load, engine->cut_s > 0 ? 0 : drive.load, THROTTLE_S, engine->rate);
}

/* A firing's shape is settled between pulses, where changing it cannot click. */
static void engine_fire(struct engine *engine)
{
    const struct engine_drive *now = &engine->now;
    engine->cylinder = (engine->cylinder + 1) % COUNT_OF(cylinder_forces);
    engine->width = real_min(real_lerp(PULSE_COASTING_TURNS, PULSE_LOADED_TURNS, now->load),
                             PULSE_LONGEST_S * now->hz);
    const double classic = cylinder_forces[engine->cylinder];
    const double force = classic + (classic - 1) * (engine->unevenness - 1);
    engine->force = force * real_lerp(COASTING_FORCE, 1, now->load) *
                    (1 + MISFIRE_FRACTION * engine->unevenness * dsp_noise(&engine->noise));
    engine->crackle = RASP_LEVEL * engine->unevenness * dsp_noise_level(engine->rate);

    const bool overrun = now->load < POP_BELOW_LOAD && now->hz > POP_ABOVE_HZ;
    if (overrun && fabs(dsp_noise(&engine->noise)) < POPS_PER_S * engine->unevenness / now->hz) {
        engine->force = 1;
        engine->crackle *= POP_CRACKLE;
    }
}

/* Rises fast and dies slowly, from 0 to a peak of 1 and back, as `fraction` goes from 0 to 1. */
static double pulse_shape(double fraction)
{
    const double rest = 1 - fraction;
    const double bump = 27.0 / 4 * fraction * rest * rest;
    return bump * bump;
}

static double engine_sample(struct engine *engine)
{
    const double before = engine->phase;
    const double phase = dsp_advance(&engine->phase, engine->now.hz / engine->rate);
    if (phase < before)
        engine_fire(engine);
    const double pulse =
        phase < engine->width ? engine->force * pulse_shape(phase / engine->width) : 0;

    double sound =
        resonator_run(&engine->rasp, pulse * engine->crackle * dsp_noise(&engine->noise));
    for (int i = 0; i < ENGINE_PIPES; i++)
        sound += pipes[i].level * resonator_run(&engine->pipes[i], pulse);
    sound *= OVERDRIVE;
    return resonator_run(&engine->muffler, sound / sqrt(1 + sound * sound));
}

void synth_start(struct synth *synth, double rate)
{
    memset(synth, 0, sizeof *synth);
    synth->stride = int_max((int)(rate / LEAST_INTERNAL_RATE_HZ), 1);
    synth->rate = rate / synth->stride;
    synth->limit = 1;
    for (int car = 0; car < WORLD_CARS; car++) {
        struct engine *engine = &synth->engines[car];
        *engine = (struct engine){synth->rate, .now.hz = ENGINE_IDLE_HZ, .noise = (uint32_t)car};
        engine_tune(engine, CAR_CLASSIC);
        resonator_tune(&engine->rasp, RASP_HZ, RASP_SHARPNESS, synth->rate);
        resonator_tune(&engine->muffler, MUFFLER_HZ, MUFFLER_SHARPNESS, synth->rate);
        for (int kind = 0; kind < FRICTIONS; kind++)
            synth->frictions[car][kind].noise = (uint32_t)((kind + 1) * WORLD_CARS + car);
    }
}

/* Squared, so that equal steps of a slider sound about equal. */
static double channel_gain(const struct synth *synth, enum audio_channel channel)
{
    const int *volumes = synth->loops.volumes;
    const double fraction =
        (double)volumes[AUDIO_MASTER] * volumes[channel] / (AUDIO_FULL_VOLUME * AUDIO_FULL_VOLUME);
    return channel_levels[channel] * fraction * fraction;
}

void synth_play(struct synth *synth, struct effect_request request)
{
    const struct effect_notes *effect = &effect_table[request.effect];
    for (int i = 0, next = 0; i < SYNTH_NOTES && next < EFFECT_NOTES; i++) {
        struct note_player *player = &synth->notes[i];
        if (effect->notes[next].length_s == 0 || !note_is_over(player))
            continue;
        *player = (struct note_player){
            .note = effect->notes[next++],
            .channel = effect->channel,
            .gain = request.gain,
            .pan = request.pan,
            .gains = dsp_pan(request.gain * channel_gain(synth, effect->channel), request.pan),
            .noise = synth->noise++,
        };
        player->note.from_hz *= request.pitch;
        player->note.to_hz *= request.pitch;
    }
}

static bool is_silent(struct stereo gains)
{
    return gains.left == 0 && gains.right == 0;
}

/* Adds a voice's block to the mix while its gains glide toward that gain and pan. */
static void mix_voice(struct synth *synth, const double *block, struct stereo *gains, double gain,
                      double pan)
{
    const struct stereo from = *gains, goal = dsp_pan(gain, pan);
    gains->left = dsp_glide(from.left, goal.left, FADE_S, synth->rate);
    gains->right = dsp_glide(from.right, goal.right, FADE_S, synth->rate);
    for (int i = 0; i < DSP_BLOCK; i++) {
        const double fraction = (i + 1.0) / DSP_BLOCK;
        synth->ahead[i].left += block[i] * real_lerp(from.left, gains->left, fraction);
        synth->ahead[i].right += block[i] * real_lerp(from.right, gains->right, fraction);
    }
}

static void mix_engine(struct synth *synth, struct engine *engine, const struct car_sound *sound)
{
    if (sound->gain == 0 && is_silent(engine->gains))
        return;
    /* One that is fading out keeps its note. */
    engine_follow(engine, sound->gain > 0 ? sound->drive : engine->now);
    double block[DSP_BLOCK];
    for (int i = 0; i < DSP_BLOCK; i++)
        block[i] = engine_sample(engine);
    mix_voice(synth, block, &engine->gains, sound->gain * channel_gain(synth, AUDIO_ENGINE),
              sound->pan);
}

/* Strength, from 0 to 1, raises the pitch and the loudness. */
static void mix_friction(struct synth *synth, int car, int kind)
{
    const struct car_sound *sound = &synth->loops.cars[car];
    const struct texture *texture = &textures[kind];
    struct friction *friction = &synth->frictions[car][kind];
    const double strength = sound->frictions[kind], rate = synth->rate;
    if (sound->gain * strength == 0 && is_silent(friction->gains))
        return;
    friction->strength = dsp_glide(friction->strength, strength, FRICTION_GLIDE_S, rate);
    friction->wobble = dsp_glide(friction->wobble, dsp_noise(&friction->noise), WOBBLE_S, rate);
    const double hz = real_lerp(texture->low_hz, texture->high_hz, friction->strength) *
                      (1 + texture->wobble * friction->wobble);
    resonator_tune(&friction->bands[0], hz, texture->sharpness, rate);
    resonator_tune(&friction->bands[1], hz * texture->second_band, texture->sharpness, rate);

    const double level = texture->noise * dsp_noise_level(rate), step = hz / rate;
    double block[DSP_BLOCK];
    for (int i = 0; i < DSP_BLOCK; i++) {
        const double noise = level * dsp_noise(&friction->noise);
        const double phase = friction->phase + (i + 1) * step;
        block[i] =
            resonator_run(&friction->bands[0], noise) + resonator_run(&friction->bands[1], noise);
        if (texture->tone > 0)
            block[i] += texture->tone * dsp_sine(phase + TONE_BEND_TURNS * dsp_sine(phase));
    }
    dsp_advance(&friction->phase, DSP_BLOCK * step);
    mix_voice(synth, block, &friction->gains,
              sound->gain * channel_gain(synth, texture->channel) * sqrt(strength), sound->pan);
}

static void mix_note(struct synth *synth, struct note_player *player)
{
    if (note_is_over(player))
        return;
    double block[DSP_BLOCK];
    note_render(player, synth->rate, block);
    mix_voice(synth, block, &player->gains, player->gain * channel_gain(synth, player->channel),
              player->pan);
}

/* The greatest gain, up to 1, that keeps the block under the ceiling. */
static double headroom(const struct stereo block[DSP_BLOCK])
{
    double peak = SYNTH_CEILING;
    for (int i = 0; i < DSP_BLOCK; i++)
        peak = real_max(peak, real_max(fabs(block[i].left), fabs(block[i].right)));
    return SYNTH_CEILING / peak;
}

static void render_block(struct synth *synth)
{
    memcpy(synth->ready, synth->ahead, sizeof synth->ready);
    memset(synth->ahead, 0, sizeof synth->ahead);
    for (int car = 0; car < WORLD_CARS; car++) {
        mix_engine(synth, &synth->engines[car], &synth->loops.cars[car]);
        for (int kind = 0; kind < FRICTIONS; kind++)
            mix_friction(synth, car, kind);
    }
    for (int i = 0; i < SYNTH_NOTES; i++)
        mix_note(synth, &synth->notes[i]);

    const double from = synth->limit;
    synth->limit = real_min(dsp_glide(from, 1, LIMITER_RELEASE_S, synth->rate),
                            real_min(headroom(synth->ready), headroom(synth->ahead)));
    for (int i = 0; i < DSP_BLOCK; i++) {
        const double gain = real_lerp(from, synth->limit, (i + 1.0) / DSP_BLOCK);
        synth->ready[i].left *= gain;
        synth->ready[i].right *= gain;
    }
    synth->ready_left = DSP_BLOCK;
}

struct stereo synth_next(struct synth *synth)
{
    if (!synth->stride_left) {
        if (!synth->ready_left)
            render_block(synth);
        synth->from = synth->to;
        synth->to = synth->ready[DSP_BLOCK - synth->ready_left--];
        synth->stride_left = synth->stride;
    }
    const double back = (double)--synth->stride_left / synth->stride;
    return (struct stereo){real_lerp(synth->to.left, synth->from.left, back),
                           real_lerp(synth->to.right, synth->from.right, back)};
}
