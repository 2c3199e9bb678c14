#include "support/quick_race.h"

#include "driftty/os/clock.h"
#include "support/suite.h"
#include "support/text_file.h"

#define KEY_REPEAT_S 0.1
#define LONGEST_RACE_S (3 * SCREEN_TIMEOUT_S)

void quick_race_configure(void)
{
    text_file_write(".config/driftty/config.ini",
                    "[game]\nseed = 1\nwidth = 3\nheight = 3\ntile_size = 15\nlaps = 1\ncars = 2\n"
                    "difficulty = easy\n[display]\nview = overhead\n"
                    "[controls]\ngamepad = off\n[audio]\nenabled = off\n");
}

void quick_race_drive_to_finish(struct screen *screen)
{
    screen_expect(screen, "LAP 1/1");
    screen_type(screen, SCREEN_UP);
    const double deadline = clock_now() + LONGEST_RACE_S;
    while (!screen_wait_for(screen, "FINISH", KEY_REPEAT_S)) {
        ck_require(clock_now() < deadline && screen->pty.state == PTY_RUNNING,
                   "no finish in:\n%.3000s", screen_text(screen));
        /* A machine that is too busy to run the game for a second pauses it. */
        if (strstr(screen_text(screen), "Paused")) {
            screen_type(screen, "p" SCREEN_UP);
            screen_expect_gone(screen, "Paused");
        }
        screen_type(screen, SCREEN_RIGHT);
    }
}

void quick_race_drive(struct screen *screen)
{
    quick_race_drive_to_finish(screen);
    screen_type(screen, "p");
    screen_expect(screen, "Results");
}

void quick_race_resume(struct screen *screen)
{
    screen_type(screen, "\r");
    screen_until(screen,
                 !strstr(screen_text(screen), "Resume") || strstr(screen_text(screen), "Let go"));
    screen_expect_gone(screen, "Let go");
    if (strstr(screen_text(screen), "Resume"))
        screen_type(screen, "\r");
    screen_expect_gone(screen, "Resume");
}
