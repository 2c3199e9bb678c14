/* What the whole game costs at 80x24 while it plays into a private PulseAudio server. Check is only
 * here to give it a home of its own. */
#include <stdio.h>

#include "support/screen.h"
#include "support/sound_server.h"
#include "support/suite.h"
#include "support/usage.h"

#define WARM_UP_S 6.0
#define MEASURED_S 20.0

START_TEST(a_race_with_sound)
{
    const pid_t server = sound_server_start();
    struct screen *screen = SCREEN_START((struct screen_options){0}, TEST_PROGRAM, "play", "--seed",
                                         "1", "--autopilot", "--set", "audio.backend=pulseaudio");
    screen_run(screen, WARM_UP_S);
    const double before = usage_cpu_seconds(screen->pty.job);
    screen_run(screen, MEASURED_S);
    printf("80x24 with sound, share of a core  %.1f %%  at most 3\n",
           (usage_cpu_seconds(screen->pty.job) - before) / MEASURED_S * 100);
    printf("80x24 with sound, peak memory  %.1f MiB  at most 10\n",
           usage_peak_mib(screen->pty.job));
    fflush(stdout);
    screen_close(screen);
    sound_server_kill(server);
}
END_TEST

int main(void)
{
    sound_server_require();
    return SUITE_RUN(a_race_with_sound);
}
