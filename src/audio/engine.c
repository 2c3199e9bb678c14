#include "audio/engine.h"

#include <stdbool.h>

#include "driftty/base/scalar.h"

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

/* A car with a higher note has shorter pipes. */
static void tune(struct engine *engine, enum car_kind car)
{
    const struct engine_note *note = &car_models[car].engine;
    engine->now.car = car;
    engine->unevenness = sqrt(note->roughness / car_models[CAR_CLASSIC].engine.roughness);
    for (int i = 0; i < ENGINE_PIPES; i++)
        resonator_tune(&engine->pipes[i], pipes[i].hz * note->pitch, pipes[i].sharpness,
                       engine->rate);
}

void engine_start(struct engine *engine, double rate, uint32_t seed)
{
    *engine = (struct engine){.rate = rate, .now = {.hz = ENGINE_IDLE_HZ}, .noise = seed};
    tune(engine, CAR_CLASSIC);
    resonator_tune(&engine->rasp, RASP_HZ, RASP_SHARPNESS, rate);
    resonator_tune(&engine->muffler, MUFFLER_HZ, MUFFLER_SHARPNESS, rate);
}

static void follow(struct engine *engine, struct engine_drive drive)
{
    struct engine_drive *now = &engine->now;
    if (drive.car != now->car)
        tune(engine, drive.car);
    if (now->gear && drive.gear > now->gear)
        engine->cut_s = SHIFT_CUT_S;
    now->gear = drive.gear;
    engine->cut_s = real_max(engine->cut_s - DSP_BLOCK / engine->rate, 0);
    now->hz = dsp_glide(now->hz, drive.hz, FLYWHEEL_S, engine->rate);
    now->load = dsp_glide(now->load, engine->cut_s > 0 ? 0 : drive.load, THROTTLE_S, engine->rate);
}

/* A firing's shape is settled between pulses, where changing it cannot click. */
static void fire(struct engine *engine)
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

static double render_sample(struct engine *engine)
{
    const double before = engine->phase;
    const double phase = dsp_advance(&engine->phase, engine->now.hz / engine->rate);
    if (phase < before)
        fire(engine);
    const double pulse =
        phase < engine->width ? engine->force * pulse_shape(phase / engine->width) : 0;

    double sound =
        resonator_run(&engine->rasp, pulse * engine->crackle * dsp_noise(&engine->noise));
    for (int i = 0; i < ENGINE_PIPES; i++)
        sound += pipes[i].level * resonator_run(&engine->pipes[i], pulse);
    sound *= OVERDRIVE;
    return resonator_run(&engine->muffler, sound / sqrt(1 + sound * sound));
}

void engine_render(struct engine *engine, struct engine_drive drive, double block[DSP_BLOCK])
{
    follow(engine, drive);
    for (int i = 0; i < DSP_BLOCK; i++)
        block[i] = render_sample(engine);
}
