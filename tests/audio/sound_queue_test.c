#include "audio/device.h"

#include <pthread.h>

#include "support/suite.h"

enum { ROUNDS = 20000 };

static struct sound_queue sound_queue;
static struct synth synth;

static void start(void)
{
    sound_queue_start(&sound_queue);
    synth_start(&synth, 48000);
}

static int notes_playing(void)
{
    int count = 0;
    for (int i = 0; i < SYNTH_NOTES; i++)
        count += !note_is_over(&synth.notes[i]);
    return count;
}

static void *put_numbered_scapes(void *unused)
{
    struct sound_loops loops = {0};
    for (int round = 1; round <= ROUNDS; round++) {
        for (int car = 0; car < WORLD_CARS; car++)
            loops.cars[car].drive.gear = round;
        sound_queue_put_loops(&sound_queue, &loops, 1);
    }
    return unused;
}

START_TEST(loops_arrive_whole_and_in_order_across_threads)
{
    start();
    pthread_t writer;
    ck_assert_int_eq(pthread_create(&writer, NULL, put_numbered_scapes, NULL), 0);
    for (int seen = 0; seen < ROUNDS;) {
        sound_queue_deliver(&sound_queue, &synth, 0);
        const int round = synth.loops.cars[0].drive.gear;
        ck_require(round >= seen, "round %d came after %d", round, seen);
        ck_require(synth.loops.cars[WORLD_CARS - 1].drive.gear == round, "round %d is torn", round);
        seen = round;
    }
    pthread_join(writer, NULL);
}

START_TEST(cars_fall_silent_when_updates_stop)
{
    start();
    sound_queue_put_loops(&sound_queue,
                          &(struct sound_loops){.volumes = {60}, .cars = {{.gain = 1}}}, 5);
    sound_queue_deliver(&sound_queue, &synth, 4.9);
    ck_assert_double_eq(synth.loops.cars[0].gain, 1);
    sound_queue_deliver(&sound_queue, &synth, 5.1);
    ck_assert_double_eq(synth.loops.cars[0].gain, 0);
    ck_assert_int_eq(synth.loops.volumes[AUDIO_MASTER], 60);
}

START_TEST(effects_that_waited_for_a_stalled_server_are_dropped)
{
    const struct effect_request tick = {EFFECT_MOVE, .gain = 1, .pitch = 1};
    start();
    for (int i = 0; i < 3 * SOUND_QUEUE_EFFECTS; i++)
        sound_queue_put_effect(&sound_queue, tick, 1);
    sound_queue_deliver(&sound_queue, &synth, 9);
    ck_assert_int_eq(notes_playing(), 0);
    sound_queue_put_effect(&sound_queue, tick, 9);
    sound_queue_deliver(&sound_queue, &synth, 9.02);
    sound_queue_deliver(&sound_queue, &synth, 9.04);
    ck_assert_int_eq(notes_playing(), 1);
}

int main(void)
{
    return SUITE_RUN(loops_arrive_whole_and_in_order_across_threads,
                     cars_fall_silent_when_updates_stop,
                     effects_that_waited_for_a_stalled_server_are_dropped);
}
