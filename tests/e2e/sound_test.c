/* The real program, racing on a terminal and playing into a private PulseAudio server. */
#include <signal.h>

#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/os/paths.h"
#include "support/screen.h"
#include "support/sound_server.h"
#include "support/suite.h"
#include "support/text_file.h"

static struct screen *start_race(void)
{
    struct screen *screen = SCREEN_START((struct screen_options){0}, TEST_PROGRAM, "play", "--seed",
                                         "42", "--autopilot", "--set", "audio.backend=pulseaudio");
    screen_expect(screen, "LAP");
    return screen;
}

static void keep_reading(void *screen)
{
    screen_poll(screen);
}

static void wait_until_heard(struct screen *screen, bool audible)
{
    const double deadline = clock_now() + SCREEN_TIMEOUT_S;
    for (;;) {
        const struct clip clip = sound_server_record("Speakers", keep_reading, screen);
        if (audible ? clip_loudness(&clip) > 0.02 : clip_loudness(&clip) < 0.001)
            return;
        ck_require(clock_now() < deadline, "the loudness stays at %g", clip_loudness(&clip));
    }
}

static void wait_for_log(struct screen *screen, const char *text)
{
    const struct path log = paths_user(PATH_STATE, "log");
    screen_until(screen, file_exists(log.text) && strstr(text_file_read(log.text), text));
}

static void expect_the_race_to_go_on(struct screen *screen)
{
    char picture[8192];
    text_copy(picture, sizeof picture, screen_text(screen));
    screen_expect_gone(screen, picture);
    ck_assert_ptr_null(strstr(screen_text(screen), "soundio"));
}

static void quit(struct screen *screen)
{
    screen_type(screen, "\003");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    ck_assert_str_eq(screen_damage(screen), "");
    screen_close(screen);
}

START_TEST(a_race_is_heard_and_outlives_the_server)
{
    const pid_t server = sound_server_start();
    struct screen *screen = start_race();
    wait_until_heard(screen, true);
    screen_type(screen, "m");
    wait_until_heard(screen, false);
    screen_type(screen, "m");
    wait_until_heard(screen, true);

    sound_server_kill(server);
    wait_for_log(screen, "no sound: PulseAudio");
    expect_the_race_to_go_on(screen);
    quit(screen);
}

START_TEST(a_frozen_server_delays_neither_the_start_nor_the_exit)
{
    const pid_t server = sound_server_start();
    kill(server, SIGSTOP);
    struct screen *screen = start_race();
    expect_the_race_to_go_on(screen);
    quit(screen);
    sound_server_kill(server);
}

int main(void)
{
    sound_server_require();
    return SUITE_RUN(a_race_is_heard_and_outlives_the_server,
                     a_frozen_server_delays_neither_the_start_nor_the_exit);
}
