#include "driftty/audio/audio.h"

#include <unistd.h>

#include "driftty/os/file.h"
#include "support/clip.h"
#include "support/suite.h"

enum { FRAME_BYTES = 4, STEPS = TICKS_PER_SECOND / 2 };

static struct error error;
static struct buffer file;

static bool render(const char *path, double revs)
{
    static struct world world;
    world_init(&world, NULL, &(struct rules){0});
    world.tick = COUNTDOWN_TICKS;
    world_put_car(&world, 0, (struct pose){vec(0, 0), 0});
    world.gearboxes[0].revs = revs;
    world.cars[0].command.throttle = revs > 0 ? COMMAND_FULL_PEDAL : 0;
    struct wav *wav = wav_open(path, &audio_defaults, &error);
    if (!wav)
        return false;
    for (int step = 0; step < STEPS; step++)
        wav_step(wav, &world, &(struct events){0});
    return wav_close(wav, &error);
}

static struct clip engine_at(double revs)
{
    ck_assert(render("a.wav", revs) && file_read("a.wav", 1 << 24, &file, &error));
    return clip_from_pcm(file.data + WAV_HEADER_BYTES + CLIP_FRAMES * FRAME_BYTES, 2);
}

static double pitch_at(double revs)
{
    const struct clip clip = engine_at(revs);
    return clip_pitch(&clip, 100, 1000);
}

static size_t number_at(size_t offset)
{
    const unsigned char *bytes = (const unsigned char *)file.data + offset;
    return (size_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) | (size_t)bytes[3] << 24;
}

START_TEST(the_pitch_climbs_with_the_revs_to_four_hundred_firings_a_second)
{
    ck_assert_double_eq_tol(pitch_at(0.5), 220, 5);
    ck_assert_double_eq_tol(pitch_at(1), 400, 5);
}

START_TEST(it_idles_at_forty_firings_a_second)
{
    const struct clip clip = engine_at(0);
    ck_assert_double_eq_tol(clip_pitch(&clip, 25, 60), 40, 1.5);
    ck_assert_double_gt(clip_loudness(&clip), 0.01);
}

START_TEST(the_header_describes_the_file)
{
    engine_at(1);
    ck_assert_mem_eq(file.data, "RIFF", 4);
    ck_assert_uint_eq(number_at(4), file.size - 8);
    ck_assert_mem_eq(file.data + 8,
                     "WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0\4\0\x10\0data", 32);
    ck_assert_uint_eq(number_at(40), file.size - WAV_HEADER_BYTES);
    ck_assert_uint_eq(number_at(file.size - FRAME_BYTES), 0);
}

START_TEST(a_file_that_cannot_be_written_is_named)
{
    ck_assert(!render("nowhere/a.wav", 1));
    ck_assert_contains(error.text, "nowhere/a.wav: cannot write the sound: No such file");
    if (access("/dev/full", W_OK) == 0) {
        ck_assert(!render("/dev/full", 1));
        ck_assert_contains(error.text, "No space left");
    }
}

int main(void)
{
    return SUITE_RUN(the_pitch_climbs_with_the_revs_to_four_hundred_firings_a_second,
                     it_idles_at_forty_firings_a_second, the_header_describes_the_file,
                     a_file_that_cannot_be_written_is_named);
}
