/* What a kiosk's visitor is shown, on a terminal with no SSH between. */
#include "support/screen.h"
#include "support/suite.h"

enum { MAX_WIDTH = 160, MAX_HEIGHT = 50, FRAMES_BYTES = 40000 };

static void expect_within_bounds(struct screen *screen)
{
    const char *text = screen_text(screen);
    for (int y = 0; *text; y++) {
        const size_t length = strcspn(text, "\n");
        ck_require(length <= (y < MAX_HEIGHT ? MAX_WIDTH : 0), "row %d is %zu wide", y, length);
        text += length + (text[length] == '\n');
    }
}

START_TEST(a_large_window_is_drawn_only_in_its_top_left)
{
    const struct screen_options large = {.width = MAX_WIDTH + 40, .height = MAX_HEIGHT + 10};
    struct screen *screen = SCREEN_START(large, TEST_PROGRAM, "play", "--kiosk", "--autopilot",
                                         "--seed", "1", "--style", "ascii", "--audio", "off");
    screen_expect(screen, "Type your name");
    screen_type(screen, "Kim\r");
    screen_expect(screen, "km/h");
    const size_t enough = screen->output.bytes.size + FRAMES_BYTES;
    screen_until(screen, screen->output.bytes.size > enough);
    expect_within_bounds(screen);
    screen_close(screen);
}

START_TEST(the_hosts_names_are_not_shown)
{
    struct screen *screen =
        SCREEN_START((struct screen_options){.width = MAX_WIDTH}, TEST_PROGRAM, "play", "--kiosk",
                     "--players", "2", "--set", "game.p2_name=Hostess", "--audio", "off");
    screen_expect(screen, "Type your name");
    screen_type(screen, "Kim\r");
    screen_expect(screen, "Player 2");
    ck_assert_ptr_null(strstr(screen->output.bytes.data, "Hostess"));
    screen_close(screen);
}

START_TEST(a_visitor_who_has_a_terminal_is_not_told_to_ask_for_one)
{
    struct screen *screen =
        SCREEN_START((struct screen_options){.term = "dumb"}, TEST_PROGRAM, "--kiosk");
    ck_assert_int_eq(screen_wait_for_exit(screen), 1);
    ck_assert_contains(screen->output.bytes.data, "cannot move its cursor");
    ck_assert_ptr_null(strstr(screen->output.bytes.data, "after ssh"));
    screen_close(screen);
}

int main(void)
{
    return SUITE_RUN(a_large_window_is_drawn_only_in_its_top_left, the_hosts_names_are_not_shown,
                     a_visitor_who_has_a_terminal_is_not_told_to_ask_for_one);
}
