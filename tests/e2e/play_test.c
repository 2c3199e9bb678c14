#include "config.h"
#include "support/screen.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

START_TEST(a_newcomer_goes_from_the_title_to_the_results_with_enter_and_two_arrows)
{
    text_file_write(".config/driftty/config.ini",
                    "[game]\nwidth = 3\nheight = 3\nlaps = 1\ncars = 2\nlapz = 1\nseed = 1\n");
    struct screen *screen = SCREEN_START((struct screen_options){0}, TEST_PROGRAM, "--audio", "off",
                                         "--telemetry", "state", "--record", "my.replay");
    screen_expect(screen, "config.ini:6:");
    screen_type(screen, "\r");
    screen_expect(screen, "I see boxes");
    screen_type(screen, "\r");
    screen_expect(screen, "Press Up to go");
    screen_type(screen, SCREEN_UP);
    screen_expect(screen, "gear 2");
    /* Every bend of this ring is to the right. */
    for (int press = 1; press < 200 && !screen_wait_for(screen, "Results", 0.4); press++)
        screen_type(screen, press % 40 ? SCREEN_RIGHT : "r");
    screen_expect(screen, "First on record here");
    screen_type(screen, "\003");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    ck_assert_str_eq(screen_damage(screen), "");
    screen_close(screen);

    ck_assert_str_eq(shell_expect("cut -d'\"' -f6 state | uniq"), "countdown\nracing\nfinished\n");
    ck_assert_contains(shell_run("driftty replay --verify my.replay").out, "verified");
    ck_assert_contains(shell_run("driftty records").out, "guided");
}
END_TEST

START_TEST(a_warning_about_the_track_is_seen_over_the_race)
{
    text_file_write("a.track", "[road]\nnode = 0 0 24\nnode = 160,0 24\nnode = 220 70 20\n"
                               "node = 140 160 24\nnode = -40 140 24\nnode = -80 40 24\n");
    struct screen *screen = SCREEN_START((struct screen_options){0}, TEST_PROGRAM, "play",
                                         "--audio", "off", "--track", "a.track");
    screen_expect(screen, "Track: a.track:3: this node is read as x 160, y 24");
    screen_close(screen);
}
END_TEST

START_TEST(the_doctor_reports_the_terminal_and_leaves_it_alone)
{
    const struct screen_options kitty = {.height = 40, .features.kitty = true};
    struct screen *screen = SCREEN_START(kitty, TEST_PROGRAM, "doctor", "--audio", "off");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
#ifdef HAVE_SOUNDIO
    ck_assert_contains(screen_text(screen), "built with sound");
#else
    ck_assert_contains(screen_text(screen), "built without sound");
#endif
    ck_assert_contains(screen_text(screen), "xterm-256color, 80x40");
    ck_assert_contains(screen_text(screen), "key releases by the kitty keyboard protocol");
    ck_assert_str_eq(screen_damage(screen), "");
    screen_close(screen);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_newcomer_goes_from_the_title_to_the_results_with_enter_and_two_arrows,
                     a_warning_about_the_track_is_seen_over_the_race,
                     the_doctor_reports_the_terminal_and_leaves_it_alone);
}
