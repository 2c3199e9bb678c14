#include "audio/synth.h"

#include "support/clip.h"
#include "support/suite.h"

static struct synth synth;

static const struct car_sound cruising = {.gain = 1, .drive = {200, 1, 2, CAR_CLASSIC}};

static void start_at_full_volume(double rate)
{
    synth_start(&synth, rate);
    for (int channel = 0; channel < AUDIO_CHANNELS; channel++)
        synth.loops.volumes[channel] = AUDIO_FULL_VOLUME;
}

static double next_loudness(void)
{
    const struct clip clip = clip_from_synth(&synth);
    return clip_loudness(&clip);
}

static double settled_loudness(void)
{
    next_loudness();
    return next_loudness();
}

static void play(enum effect effect)
{
    synth_play(&synth, (struct effect_request){effect, .gain = 1, .pitch = 1});
}

/* Sounds one channel at the volumes that are set. */
static double loudness_of(enum audio_channel channel)
{
    if (channel == AUDIO_WALL || channel == AUDIO_UI) {
        play(channel == AUDIO_WALL ? EFFECT_THUD : EFFECT_LAP);
        return next_loudness();
    }
    synth.loops.cars[0] = cruising;
    synth.loops.cars[0].frictions[FRICTION_SQUEAL] = 0.5;
    synth.loops.volumes[channel == AUDIO_ENGINE ? AUDIO_TYRES : AUDIO_ENGINE] = 0;
    return settled_loudness();
}

static double loudness_with(enum audio_channel heard, enum audio_channel turned, int volume)
{
    start_at_full_volume(CLIP_RATE_HZ);
    synth.loops.volumes[AUDIO_MASTER] = 70; /* clear of the limiter */
    synth.loops.volumes[turned] = volume;
    return loudness_of(heard);
}

START_TEST(each_volume_governs_its_own_sounds)
{
    for (enum audio_channel heard = AUDIO_ENGINE; heard < AUDIO_CHANNELS; heard++) {
        const double full = loudness_with(heard, heard, 100);
        ck_assert_double_gt(full, 0.04);
        ck_assert_double_eq_tol(loudness_with(heard, heard, 50) / full, 0.25, 0.01);
        ck_assert_double_eq(loudness_with(heard, heard, 0), 0);
        ck_assert_double_eq(loudness_with(heard, AUDIO_MASTER, 0), 0);
        ck_assert_double_eq(loudness_with(heard, heard == AUDIO_UI ? AUDIO_WALL : AUDIO_UI, 0),
                            full);
    }
}

START_TEST(the_engine_is_louder_under_throttle)
{
    start_at_full_volume(CLIP_RATE_HZ);
    synth.loops.cars[0] = cruising;
    const double pulling = settled_loudness();
    synth.loops.cars[0].drive.load = 0;
    ck_assert_double_gt(pulling, 1.3 * settled_loudness());
}

START_TEST(every_effect_is_heard_and_ends_in_silence)
{
    for (enum effect effect = EFFECT_NONE + 1; effect < EFFECTS; effect++) {
        start_at_full_volume(CLIP_RATE_HZ);
        play(effect);
        ck_assert_msg(next_loudness() > 0.01, "effect %d is not heard", effect);
        for (int quarter = 1; quarter < 6; quarter++)
            next_loudness();
        ck_assert_msg(next_loudness() == 0, "effect %d goes on", effect);
    }
}

START_TEST(a_note_starts_and_ends_without_a_click)
{
    for (enum timbre timbre = 0; timbre < TIMBRE_NOISE; timbre++) {
        struct note_player player = {.note = {timbre, 0.0123, 0.1, 110, 90, 1}};
        struct clip clip = {{0}};
        for (int at = 0; at + DSP_BLOCK <= CLIP_FRAMES; at += DSP_BLOCK)
            note_render(&player, CLIP_RATE_HZ, &clip.samples[at]);
        ck_assert_double_gt(clip_loudness(&clip), 0.1);
        ck_assert_double_lt(clip_sharpest(&clip), 0.01);
    }
}

static double sharpest_while_changing(bool changing)
{
    struct rng rng = rng_make(7, 0);
    double sharpest = 0;
    start_at_full_volume(CLIP_RATE_HZ);
    synth.loops.cars[0] = (struct car_sound){1, -1, {ENGINE_REDLINE_HZ, 1, 1, CAR_CLASSIC}, {0}};
    for (int round = 0; round < 12; round++) {
        struct clip clip;
        for (int i = 0; i < CLIP_FRAMES; i++) {
            if (changing && i % 1777 == 0) {
                struct car_sound *car = &synth.loops.cars[0];
                synth.loops.volumes[AUDIO_MASTER] = rng_chance(&rng, 0.7) ? 100 : 0;
                car->gain = rng_chance(&rng, 0.7);
                car->pan = rng_chance(&rng, 0.7) ? -1 : 1;
                car->drive.hz = rng_between(&rng, ENGINE_IDLE_HZ, ENGINE_REDLINE_HZ);
            }
            clip.samples[i] = synth_next(&synth).left;
        }
        sharpest = real_max(sharpest, clip_sharpest(&clip));
    }
    return sharpest;
}

START_TEST(sudden_changes_are_no_sharper_than_a_steady_engine)
{
    const double steady = sharpest_while_changing(false);
    ck_assert_double_lt(steady, 0.15);
    ck_assert_double_le(sharpest_while_changing(true), steady);
}

START_TEST(everything_at_once_does_not_clip_at_any_rate)
{
    static const int rates[] = {8000, 44100, 192000};
    for (int r = 0; r < COUNT_OF(rates); r++) {
        start_at_full_volume(rates[r]);
        for (int car = 0; car < 6; car++)
            synth.loops.cars[car] = (struct car_sound){
                1, 0, {400, 1, 5, (enum car_kind)(car % CAR_MODELS)}, {1, 1, 1, 1, 1, 1}};
        double peak = 0;
        for (int i = 0; i < rates[r] / 4; i++) {
            if (i % 200 == 0)
                play(EFFECT_EXPLOSION);
            const struct stereo sound = synth_next(&synth);
            ck_require(fabs(sound.left) <= SYNTH_CEILING + 1e-9, "%g at frame %d", sound.left, i);
            peak = real_max(peak, fabs(sound.left));
        }
        ck_assert_double_gt(peak, 0.85);
    }
}

START_TEST(an_engine_that_stops_fades_to_true_silence)
{
    start_at_full_volume(CLIP_RATE_HZ);
    synth.loops.cars[3] = cruising;
    next_loudness();
    synth.loops.cars[3] = (struct car_sound){0};
    ck_assert_double_gt(next_loudness(), 0.005);
    ck_assert_double_eq(settled_loudness(), 0);
}

int main(void)
{
    return SUITE_RUN(
        each_volume_governs_its_own_sounds, the_engine_is_louder_under_throttle,
        every_effect_is_heard_and_ends_in_silence, a_note_starts_and_ends_without_a_click,
        sudden_changes_are_no_sharper_than_a_steady_engine,
        everything_at_once_does_not_clip_at_any_rate, an_engine_that_stops_fades_to_true_silence);
}
