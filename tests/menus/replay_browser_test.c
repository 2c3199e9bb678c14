#include "menus/screens.h"

#include <stdlib.h>

#include "driftty/os/file.h"
#include "driftty/store/replay_file.h"
#include "support/headless.h"
#include "support/recorded_race.h"
#include "support/suite.h"
#include "support/text_file.h"

#define expect(text) ck_assert_contains(headless_draw(&game), text)
#define expect_no(text) ck_assert_ptr_null(strstr(headless_draw(&game), text))

static struct headless game;

static void open_with_a_race_and_a_damaged_file(bool kiosk)
{
    struct recorded_race *recorded =
        recorded_race_new(NULL, (struct rules){.laps = 3, .cars = 2, .players = 1, .seed = 42});
    ck_assert(replay_folder_keep_last(home_storage(), recorded_race_run(recorded, 500), NULL));
    recorded_race_free(recorded);
    text_file_write(replay_folder_path(home_storage(), "bad.replay").text, "nonsense");
    headless_start(&game, kiosk);
    replay_browser_open(game.app);
}

static int replays_stored(void)
{
    struct replay_list list = replay_folder_list(home_storage());
    const int count = list.count;
    free(list.entries);
    return count;
}

START_TEST(an_empty_folder_says_how_to_fill_it)
{
    headless_start(&game, false);
    replay_browser_open(game.app);
    headless_type(&game, "jxc\r");
    expect("No replays yet");
    headless_stop(&game);
}

START_TEST(a_replay_is_described_and_can_be_watched)
{
    open_with_a_race_and_a_damaged_file(false);
    expect("> Last race     Seed 42");
    expect("Driver    Ada");
    expect("last.replay");
    headless_type(&game, "\r");
    expect("REPLAY x1");
    headless_type(&game, "\033j\r");
    expect("Cannot open the replay");
    headless_stop(&game);
}

START_TEST(the_last_race_can_be_kept_and_deleting_asks_first)
{
    open_with_a_race_and_a_damaged_file(false);
    headless_type(&game, "c");
    ck_assert_int_eq(replays_stored(), 3);
    headless_type(&game, "x\r");
    ck_assert_int_eq(replays_stored(), 3);
    headless_type(&game, "kxl\r");
    ck_assert(!file_exists(replay_folder_path(home_storage(), "bad.replay").text));
    headless_type(&game, "xl\rxl\r");
    expect("No replays yet");
    headless_stop(&game);
}

START_TEST(a_kiosk_shows_no_file_and_changes_none)
{
    open_with_a_race_and_a_damaged_file(true);
    expect_no(".replay");
    expect_no("Last race");
    headless_type(&game, "cxlj");
    expect("This replay is damaged");
    headless_type(&game, "\r");
    expect_no("bad.");
    expect_no("share");
    ck_assert_int_eq(replays_stored(), 2);
    headless_stop(&game);
}

int main(void)
{
    return SUITE_RUN(an_empty_folder_says_how_to_fill_it, a_replay_is_described_and_can_be_watched,
                     the_last_race_can_be_kept_and_deleting_asks_first,
                     a_kiosk_shows_no_file_and_changes_none);
}
