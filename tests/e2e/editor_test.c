#include <signal.h>

#include "driftty/os/file.h"
#include "support/screen.h"
#include "support/suite.h"
#include "support/text_file.h"

#define QUIET "--audio", "off", "--set", "controls.gamepad=off", "--set", "game.seed=1"
#define TRACKS ".local/share/driftty/tracks/"

static const struct screen_options usual = {0};

static void go(struct screen *screen, const char *arrow, int steps)
{
    for (int i = 0; i < steps; i++)
        screen_type(screen, arrow);
}

static void end_by_key(struct screen *screen)
{
    screen_type(screen, "\003");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    ck_assert_str_eq(screen_damage(screen), "");
}

/* Each key is one that the screen has just named. */
START_TEST(a_newcomer_draws_saves_and_races_a_circuit_from_the_title)
{
    struct screen *screen = SCREEN_START(usual, TEST_PROGRAM, QUIET);
    screen_expect(screen, "More");
    screen_type(screen, "\033[F" SCREEN_UP "\r");
    go(screen, SCREEN_DOWN, 2);
    screen_expect(screen, "> Editor");
    screen_type(screen, "\r");
    screen_expect(screen, "> New circuit");
    screen_type(screen, "\r");
    screen_expect(screen, "press Enter at each bend");
    screen_type(screen, "\r");
    go(screen, SCREEN_RIGHT, 16);
    screen_type(screen, "\r");
    go(screen, SCREEN_DOWN, 9);
    screen_type(screen, "\r");
    go(screen, SCREEN_LEFT, 16);
    screen_type(screen, "\r");
    screen_expect(screen, "Node 4");
    screen_expect(screen, "Esc done");
    screen_type(screen, "\033");
    screen_expect(screen, "A rival laps in");
    screen_expect(screen, "S Save");
    screen_type(screen, "s");
    screen_expect(screen, "Name it");
    screen_type(screen, "First Try\r");
    screen_expect(screen, "Saved as first-try.track. R races it");
    ck_assert_contains(text_file_read(TRACKS "first-try.track"), "name = First Try");
    screen_type(screen, "r");
    screen_expect(screen, "LAP");
    screen_type(screen, SCREEN_UP);
    screen_expect(screen, "gear 2");
    end_by_key(screen);
    screen_close(screen);

    screen = SCREEN_START(usual, TEST_PROGRAM, "check", TRACKS "first-try.track");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    screen_close(screen);
}
END_TEST

static struct screen *widen_a_node(const char *after)
{
    struct screen *screen = SCREEN_START(usual, TEST_PROGRAM, "edit", QUIET);
    screen_expect(screen, "> Recover");
    screen_type(screen, "\r]");
    screen_expect(screen, after);
    return screen;
}

START_TEST(unsaved_work_outlives_a_hang_up_a_signal_and_ctrl_c)
{
    struct screen *screen = SCREEN_START(usual, TEST_PROGRAM, "edit", "oval", QUIET);
    screen_expect(screen, "Width 28 m");
    screen_type(screen, "]");
    screen_expect(screen, "Width 30 m");
    pty_hang_up(&screen->pty);
    ck_assert_int_ge(screen_wait_for_exit(screen), 0);
    screen_close(screen);

    screen = widen_a_node("Width 32 m");
    pty_signal(&screen->pty, SIGTERM);
    ck_assert_int_eq(screen_wait_for_exit(screen), 128 + SIGTERM);
    screen_close(screen);

    screen = widen_a_node("Width 34 m");
    end_by_key(screen);
    ck_assert_contains(screen_text(screen), "your unsaved track is kept");
    screen_close(screen);
    screen_close(widen_a_node("Width 36 m"));
}
END_TEST

START_TEST(the_picker_edits_the_track_under_its_cursor_and_lists_what_was_saved)
{
    struct screen *screen =
        SCREEN_START((struct screen_options){.height = 50}, TEST_PROGRAM, QUIET);
    screen_expect(screen, "More");
    screen_type(screen, "\033[F" SCREEN_UP "\r" SCREEN_DOWN "\r");
    screen_expect(screen, "E edit");
    screen_type(screen, SCREEN_DOWN SCREEN_DOWN "e");
    screen_expect(screen, "Editor  Oval");
    screen_type(screen, "sEgg\rq");
    screen_expect(screen, "E edit");
    screen_expect(screen, "Egg");
    screen_close(screen);
}
END_TEST

START_TEST(a_kiosk_and_a_file_that_is_no_track_are_refused)
{
    struct screen *screen = SCREEN_START(usual, TEST_PROGRAM, "edit", "--kiosk");
    ck_assert_int_eq(screen_wait_for_exit(screen), 2);
    screen_close(screen);
    text_file_write("./bad.track", "[road]\nnode = here\n");
    screen = SCREEN_START(usual, TEST_PROGRAM, "edit", "bad.track", QUIET);
    ck_assert_int_eq(screen_wait_for_exit(screen), 1);
    ck_assert_contains(screen_text(screen), "bad.track:2:");
    screen_close(screen);
}
END_TEST

START_TEST(only_the_flag_opens_a_copy_with_hills)
{
    struct screen *screen =
        SCREEN_START(usual, TEST_PROGRAM, "edit", "oval", "--hills", "--reverse", QUIET);
    screen_expect(screen, "Oval hilly reversed");
    screen_close(screen);
    screen = SCREEN_START(usual, TEST_PROGRAM, "edit", "oval", "--set", "game.hills=on", QUIET);
    screen_expect(screen, "Width");
    ck_assert_contains(screen_text(screen), "Editor  Oval  ");
    screen_close(screen);
}
END_TEST

static bool has_unsaved_file(void)
{
    struct file_list files = file_list(".local/share/driftty/unsaved", ".track");
    const bool found = files.count > 0;
    file_list_free(&files);
    return found;
}

START_TEST(unsaved_work_and_its_comments_outlive_a_kill)
{
    struct screen *screen = SCREEN_START(usual, TEST_PROGRAM, "edit", "meadow", QUIET);
    screen_expect(screen, "Width");
    screen_type(screen, "]");
    screen_until(screen, has_unsaved_file());
    pty_signal(&screen->pty, SIGKILL);
    ck_assert_int_eq(screen_wait_for_exit(screen), 128 + SIGKILL);
    screen_close(screen);

    screen = widen_a_node("unsaved");
    screen_type(screen, "sKept\r");
    screen_expect(screen, "Saved as");
    screen_close(screen);
    ck_assert_contains(text_file_read(TRACKS "kept.track"), "; A kidney in a field");
    ck_assert(!has_unsaved_file());
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_newcomer_draws_saves_and_races_a_circuit_from_the_title,
                     unsaved_work_outlives_a_hang_up_a_signal_and_ctrl_c,
                     the_picker_edits_the_track_under_its_cursor_and_lists_what_was_saved,
                     a_kiosk_and_a_file_that_is_no_track_are_refused,
                     only_the_flag_opens_a_copy_with_hills,
                     unsaved_work_and_its_comments_outlive_a_kill);
}
