/* The game in a pane of a real tmux, which has a socket and a config file of its own. */
#include "support/quick_race.h"
#include "support/suite.h"
#include "support/text_file.h"

#define TMUX "tmux", "-S", "tmux.socket", "-f", "tmux.conf"
#define PREFIX "\002"

static const struct screen_options usual = {0};

/* The server goes with its client, so a test that fails leaves none behind. A prefix key
 * that a test types in the same millisecond as a reply must not pass for a paste. */
static struct screen *play_in_tmux(void)
{
    quick_race_configure();
    text_file_write("tmux.conf", "set -s exit-unattached on\nset -s focus-events on\n"
                                 "set -g assume-paste-time 0\n"
                                 "set -g default-shell /bin/sh\nset -g default-command cat\n");
    text_file_write("play", "echo before\n'" TEST_PROGRAM
                            "' play --telemetry telemetry\necho \"status $?\"\n"
                            "read -r line\necho \"read <$line>\"\nread -r line\n");
    struct screen *screen = SCREEN_START(usual, TMUX, "new-session", "sh play");
    screen_expect(screen, "LAP 1/1");
    return screen;
}

static void expect_pane(const char *format, const char *expected)
{
    struct screen *query = SCREEN_START(usual, TMUX, "display-message", "-p", format);
    ck_assert_int_eq(screen_wait_for_exit(query), 0);
    ck_assert_contains(screen_text(query), expected);
    screen_close(query);
}

static void quit(struct screen *screen)
{
    screen_type(screen, "\003");
    screen_expect(screen, "before\nstatus 0");
    expect_pane("alternate #{alternate_on} cursor #{cursor_flag} mouse #{mouse_any_flag} "
                "keys #{keypad_cursor_flag} wrap #{wrap_flag}",
                "alternate 0 cursor 1 mouse 0 keys 0 wrap 1");
    screen_type(screen, "clean\r");
    screen_expect(screen, "read <clean>");
    screen_type(screen, "\r");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    screen_close(screen);
}

START_TEST(a_race_is_driven_to_the_end_and_the_pane_is_left_as_it_was)
{
    struct screen *screen = play_in_tmux();
    expect_pane("alternate #{alternate_on} cursor #{cursor_flag}", "alternate 1 cursor 0");
    quick_race_drive(screen);
    screen_expect(screen, "First on record here: lap");
    quit(screen);
}
END_TEST

START_TEST(another_window_or_a_narrow_pane_pauses_the_race)
{
    struct screen *screen = play_in_tmux();
    screen_type(screen, PREFIX "c");
    screen_expect_gone(screen, "LAP 1/1");
    screen_until(screen, strstr(text_file_read("telemetry"), "paused"));
    screen_type(screen, "\004");
    screen_expect(screen, "Resume");
    quick_race_resume(screen);

    screen_type(screen, PREFIX "%");
    screen_expect(screen, "40x23");
    screen_type(screen, "\004");
    screen_expect(screen, "Resume");
    quit(screen);
}
END_TEST

int main(void)
{
    suite_require_program("tmux");
    return SUITE_RUN(a_race_is_driven_to_the_end_and_the_pane_is_left_as_it_was,
                     another_window_or_a_narrow_pane_pauses_the_race);
}
