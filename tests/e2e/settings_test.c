#include "support/screen.h"
#include "support/suite.h"
#include "support/text_file.h"

#define CONFIG ".config/driftty/config.ini"
#define QUIET "--audio", "off", "--set", "controls.gamepad=off", "--set", "game.seed=1"

static const struct screen_options usual = {0}, tall = {.width = 80, .height = 300};

static void open_settings(struct screen *screen)
{
    screen_go_to(screen, "Settings");
    screen_type(screen, "\r");
    screen_expect(screen, "Second player");
}

static void quit(struct screen *screen)
{
    screen_type(screen, "\003");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    ck_assert_str_eq(screen_damage(screen), "");
    screen_close(screen);
}

START_TEST(a_change_is_saved_when_made_and_the_rest_of_the_file_stays)
{
    text_file_write(CONFIG, "; mine\r\n[Game]\r\n  Name = Old ; me\r\ncolour = red\r\n");
    struct screen *screen = SCREEN_START(usual, TEST_PROGRAM, QUIET, "--fps", "25");
    open_settings(screen);
    screen_type(screen, "\rAda\r[");
    screen_expect(screen, "Warning    ~/.config/driftty/config.ini:4: unknown key");
    screen_close(screen);
    ck_assert_str_eq(text_file_read(CONFIG),
                     "; mine\r\n[Game]\r\n  Name = Ada ; me\r\ncolour = red\r\n");

    screen = SCREEN_START(tall, TEST_PROGRAM, "config");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    ck_assert_contains(screen_text(screen), "name = Ada\n");
    ck_assert_contains(screen_text(screen), "fps = 60\n");
    screen_close(screen);
}
END_TEST

START_TEST(from_pause_a_new_key_works_at_once_and_new_laps_after_a_restart)
{
    struct screen *screen = SCREEN_START(usual, TEST_PROGRAM, "play", QUIET);
    screen_expect(screen, "LAP 1/3");
    screen_type(screen, "p");
    screen_expect(screen, "Paused");
    screen_type(screen, "jj\r");
    screen_expect(screen, "> Name");
    screen_go_to(screen, "Laps");
    screen_type(screen, "ll\t\t");
    screen_expect(screen, "> Steering");
    screen_go_to(screen, "Pause");
    screen_type(screen, "\rgq");
    screen_expect(screen, "Restart now");
    screen_type(screen, "\r");
    screen_expect(screen, "LAP 1/5");
    screen_expect_gone(screen, "Paused");
    screen_type(screen, "g");
    screen_expect(screen, "Paused");
    quit(screen);
    ck_assert_contains(text_file_read(CONFIG), "pause = escape, pad-start, g\n");
}
END_TEST

START_TEST(a_home_that_cannot_be_written_still_plays)
{
    text_file_write(".config", "in the way");
    struct screen *screen = SCREEN_START(usual, TEST_PROGRAM, QUIET);
    open_settings(screen);
    screen_type(screen, "\rAda\r");
    screen_expect(screen, "Not saved");
    screen_type(screen, "q\033[H\r\r");
    screen_expect(screen, "LAP 1/3");
    screen_expect(screen, "Ada");
    quit(screen);
}
END_TEST

START_TEST(the_records_are_in_the_menu_and_on_the_command_line)
{
    text_file_write(".local/share/driftty/records/0000000000000001.records",
                    text_file_read(TEST_SOURCE_DIR "/tests/fixtures/format1.records"));
    struct screen *screen = SCREEN_START(usual, TEST_PROGRAM, QUIET);
    screen_go_to(screen, "Records");
    screen_type(screen, "\r");
    screen_expect(screen, "17.85  Zoë");
    quit(screen);

    screen = SCREEN_START(usual, TEST_PROGRAM, "records");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    ck_assert_contains(screen_text(screen), "1:02.30  Kim");
    screen_close(screen);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_change_is_saved_when_made_and_the_rest_of_the_file_stays,
                     from_pause_a_new_key_works_at_once_and_new_laps_after_a_restart,
                     a_home_that_cannot_be_written_still_plays,
                     the_records_are_in_the_menu_and_on_the_command_line);
}
