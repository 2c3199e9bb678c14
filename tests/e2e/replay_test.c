/* Replays through the real program: recorded, verified, damaged and watched. */
#include <unistd.h>

#include "driftty/store/replay_file.h"
#include "support/screen.h"
#include "support/suite.h"
#include "support/text_file.h"

#define HEADING_EAST "\"heading\":0,"
#define START(...) SCREEN_START((struct screen_options){.width = 120}, TEST_PROGRAM, __VA_ARGS__)

static void expect_exit(struct screen *screen, int status, const char *text)
{
    ck_assert_int_eq(screen_wait_for_exit(screen), status);
    ck_assert_contains(screen_text(screen), text);
    ck_assert_str_eq(screen_damage(screen), "");
    screen_close(screen);
}

static void record_a_lap(void)
{
    expect_exit(START("sim", "--seed", "7", "--laps", "1", "--items", "--record", "a.replay"), 0,
                "Blue");
}

START_TEST(a_recorded_race_verifies_until_it_is_cut)
{
    record_a_lap();
    expect_exit(START("replay", "--verify", "a.replay"), 0, "verified");
    ck_assert_int_eq(truncate("a.replay", 5000), 0);
    expect_exit(START("replay", "--verify", "a.replay"), 1, "a.replay: the replay is cut short");
    expect_exit(START("replay", "a.replay"), 1, "a.replay: the replay is cut short");
}

START_TEST(the_viewer_pauses_seeks_changes_car_and_plays_to_the_end)
{
    record_a_lap();
    struct screen *screen = START("replay", "a.replay", "--audio", "off");
    screen_expect(screen, "REPLAY x1");
    screen_type(screen, " 0" SCREEN_RIGHT SCREEN_RIGHT "\t");
    screen_expect(screen, "PAUSED x1    0:07");
    screen_expect(screen, "car: Green");
    screen_type(screen, SCREEN_UP SCREEN_UP SCREEN_UP "9 ");
    screen_expect(screen, "ENDED x8");
    screen_type(screen, "q");
    expect_exit(screen, 0, "");
}

START_TEST(a_race_driven_with_keys_is_kept_and_verifies)
{
    struct screen *screen =
        START("play", "--seed", "7", "--audio", "off", "--telemetry", "telemetry");
    screen_expect(screen, "LAP");
    screen_type(screen, SCREEN_UP);
    screen_expect(screen, "gear 2");
    ck_assert_contains(text_file_last_line("telemetry"), HEADING_EAST);
    screen_type(screen, SCREEN_RIGHT " ");
    screen_until(screen, !strstr(text_file_last_line("telemetry"), HEADING_EAST));
    screen_type(screen, "\003");
    expect_exit(screen, 0, "");
    const struct path last = replay_folder_path(home_storage(), "last.replay");
    expect_exit(START("replay", "--verify", last.text), 0, "verified");
}

int main(void)
{
    return SUITE_RUN(a_recorded_race_verifies_until_it_is_cut,
                     the_viewer_pauses_seeks_changes_car_and_plays_to_the_end,
                     a_race_driven_with_keys_is_kept_and_verifies);
}
