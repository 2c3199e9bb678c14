/* Plays through libsoundio into a PulseAudio server that each test starts for itself. */
#include "driftty/audio/audio.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/os/clock.h"
#include "support/sound_server.h"
#include "support/suite.h"
#include "support/text_file.h"

/* Well short of the 30 s for which a frozen server holds up a connection. */
#define PATIENCE_S 15.0

static struct audio_options pulse_options(void)
{
    struct audio_options options = audio_defaults;
    options.backend = AUDIO_BACKEND_PULSEAUDIO;
    return options;
}

static struct audio *open_pulse(const struct log *log)
{
    const struct audio_options options = pulse_options();
    return audio_open(&options, log);
}

static void drive(void *audio)
{
    static struct world world;
    world_init(&world, NULL, &(struct rules){0});
    world.tick = COUNTDOWN_TICKS;
    world_put_car(&world, 0, (struct pose){vec(0, 0), 0});
    world.gearboxes[0].revs = 1;
    world.cars[0].command.throttle = COMMAND_FULL_PEDAL;
    audio_follow(audio, &world, &(struct events){0}, (struct listeners){.count = 1});
}

static void sample_tyres(void *audio)
{
    audio_preview(audio, AUDIO_TYRES);
    audio_quiet(audio);
}

static void sleep_one_poll(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

static struct audio_status await(struct audio *audio, enum audio_state state)
{
    const double deadline = clock_now() + PATIENCE_S;
    while (audio_status(audio).state != state) {
        ck_require(clock_now() < deadline, "it stays at: %s", audio_status(audio).text);
        drive(audio);
        sleep_one_poll();
    }
    return audio_status(audio);
}

static void expect_engine(struct audio *audio, const char *sink)
{
    await(audio, AUDIO_STATE_PLAYING);
    const struct clip clip = sound_server_record(sink, drive, audio);
    ck_assert_double_gt(clip_loudness(&clip), 0.02);
    ck_assert_double_eq_tol(clip_pitch(&clip, 100, 600), 400, 12);
}

static void expect_silence(void (*meanwhile)(void *), struct audio *audio)
{
    const struct clip clip = sound_server_record("Speakers", meanwhile, audio);
    ck_assert_double_lt(clip_loudness(&clip), 0.001);
}

START_TEST(the_server_hears_the_engine_until_it_is_muted_or_paused)
{
    const pid_t server = sound_server_start();
    struct audio *audio = open_pulse(NULL);
    expect_engine(audio, "Speakers");
    audio_quiet(audio);
    expect_silence(NULL, audio);

    const struct clip tyres = sound_server_record("Speakers", sample_tyres, audio);
    ck_assert_double_eq_tol(clip_pitch(&tyres, 300, 2500), 1200, 100);
    audio_mute(audio, true);
    expect_silence(drive, audio);
    audio_close(audio);
    sound_server_kill(server);
}

START_TEST(devices_are_listed_and_can_be_changed_while_playing)
{
    const pid_t server = sound_server_start();
    struct audio *audio = open_pulse(NULL);
    const struct audio_status status = await(audio, AUDIO_STATE_PLAYING);
    ck_assert_contains(status.text, "PulseAudio, Speakers, 48000 Hz, 40 ms");
    ck_assert_int_eq(status.device_count, 2);
    ck_assert_str_eq(status.devices[1], "Headphones");

    sound_server_pactl("load-module", "module-null-sink");
    for (const double limit = clock_now() + PATIENCE_S; audio_status(audio).device_count < 3;
         sleep_one_poll())
        ck_require(clock_now() < limit, "a new device was never listed");

    struct audio_options options = pulse_options();
    text_copy(options.device, sizeof options.device, "headphones");
    audio_configure(audio, &options);
    expect_engine(audio, "Headphones");
    text_copy(options.device, sizeof options.device, "unplugged");
    audio_configure(audio, &options);
    ck_assert_contains(await(audio, AUDIO_STATE_PLAYING).text, "Speakers");
    audio_close(audio);
    sound_server_kill(server);
}

START_TEST(a_server_that_dies_is_logged_and_found_again)
{
    pid_t server = sound_server_start();
    struct log *log = log_open();
    struct audio *audio = open_pulse(log);
    await(audio, AUDIO_STATE_PLAYING);
    sound_server_kill(server);
    await(audio, AUDIO_STATE_FAILED);
    ck_assert_contains(text_file_read(log_path(log)), "no sound: PulseAudio");

    server = sound_server_start();
    expect_engine(audio, "Speakers");
    audio_close(audio);
    log_close(log);
    sound_server_kill(server);
}

START_TEST(a_server_without_a_sink_is_survived_until_one_comes)
{
    const pid_t server = sound_server_start();
    struct audio *playing = open_pulse(NULL);
    await(playing, AUDIO_STATE_PLAYING);
    /* One at a time, so that the last cannot go during the scan that the first one causes. */
    sound_server_pactl("unload-module", "1");
    for (const double limit = clock_now() + PATIENCE_S; audio_status(playing).device_count > 1;
         sleep_one_poll())
        ck_require(clock_now() < limit, "a device that has gone is still listed");
    expect_engine(playing, "Speakers");
    sound_server_pactl("unload-module", "module-null-sink");
    await(playing, AUDIO_STATE_FAILED);

    struct audio *late = open_pulse(NULL);
    ck_assert_str_eq(await(late, AUDIO_STATE_FAILED).text, "PulseAudio: no such device");
    audio_close(late);
    sound_server_pactl("load-module", "module-null-sink");
    await(playing, AUDIO_STATE_PLAYING);
    audio_close(playing);
    sound_server_kill(server);
}

START_TEST(a_frozen_server_holds_nothing_up)
{
    const pid_t server = sound_server_start();
    struct audio *playing = open_pulse(NULL);
    await(playing, AUDIO_STATE_PLAYING);
    kill(server, SIGSTOP);

    const double began = clock_now();
    struct audio *connecting = open_pulse(NULL);
    for (int step = 0; step < 10 * TICKS_PER_SECOND; step++) {
        drive(playing);
        audio_cue(playing, AUDIO_CUE_MOVE);
        drive(connecting);
    }
    ck_assert_int_eq(audio_status(connecting).state, AUDIO_STATE_CONNECTING);
    audio_close(playing);
    audio_close(connecting);
    ck_assert_double_lt(clock_now() - began, PATIENCE_S);
    sound_server_kill(server);
}

START_TEST(without_a_server_it_says_so)
{
    sound_server_set_env();
    struct audio *audio = open_pulse(NULL);
    ck_assert_str_eq(await(audio, AUDIO_STATE_FAILED).text, "PulseAudio: not available");
    audio_close(audio);
}

START_TEST(trying_alsa_leaves_standard_input_open)
{
    ck_assert_int_eq(dup2(open("/dev/null", O_RDONLY), STDIN_FILENO), STDIN_FILENO);
    struct audio_options options = audio_defaults;
    options.backend = AUDIO_BACKEND_ALSA;
    struct audio *audio = audio_open(&options, NULL);
    while (audio_status(audio).state != AUDIO_STATE_FAILED &&
           audio_status(audio).state != AUDIO_STATE_PLAYING)
        sleep_one_poll();
    ck_assert_int_ge(fcntl(STDIN_FILENO, F_GETFD), 0);
    audio_close(audio);
}
END_TEST

START_TEST(auto_is_off_over_ssh_unless_a_server_is_named)
{
    setenv("SSH_CONNECTION", "192.0.2.1 50000 192.0.2.2 22", 1);
    struct audio *audio = open_pulse(NULL);
    drive(audio);
    ck_assert_int_eq(audio_status(audio).state, AUDIO_STATE_OFF);
    ck_assert_contains(audio_status(audio).text, "SSH");
    audio_close(audio);

    sound_server_set_env();
    audio = open_pulse(NULL);
    await(audio, AUDIO_STATE_FAILED);
    audio_close(audio);
}

START_TEST(the_sound_follows_the_default_output)
{
    const pid_t server = sound_server_start();
    struct audio *audio = open_pulse(NULL);
    await(audio, AUDIO_STATE_PLAYING);
    sound_server_pactl("set-default-sink", "Headphones");
    for (const double limit = clock_now() + PATIENCE_S;
         !strstr(audio_status(audio).text, "Headphones"); sleep_one_poll())
        ck_require(clock_now() < limit, "it stays at: %s", audio_status(audio).text);
    expect_engine(audio, "Headphones");
    audio_close(audio);
    sound_server_kill(server);
}

int main(void)
{
    sound_server_require();
    return SUITE_RUN(
        the_server_hears_the_engine_until_it_is_muted_or_paused,
        devices_are_listed_and_can_be_changed_while_playing,
        a_server_that_dies_is_logged_and_found_again,
        a_server_without_a_sink_is_survived_until_one_comes, a_frozen_server_holds_nothing_up,
        without_a_server_it_says_so, trying_alsa_leaves_standard_input_open,
        auto_is_off_over_ssh_unless_a_server_is_named, the_sound_follows_the_default_output);
}
