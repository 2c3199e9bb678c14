#include "menus/screens.h"

#include "support/headless.h"
#include "support/suite.h"
#include "support/text_file.h"

#define FOLDER ".local/share/driftty/records/"
#define expect(text) ck_assert_contains(headless_draw(&game), text)

static struct headless game;

static void open_with_two_tracks(bool kiosk)
{
    text_file_write(FOLDER "0000000000000001.records",
                    text_file_read(TEST_SOURCE_DIR "/tests/fixtures/format1.records"));
    text_file_write(FOLDER "0000000000000002.records",
                    "[records]\nformat=1\ntrack=seed 42\ndate=2026-01-01\n"
                    "[lap]\nrules=1\nitems=off\nentry=21.5 0 2026-01-01 hold Bo\n[end]");
    headless_start(&game, kiosk);
    records_screen_open(game.app);
}

START_TEST(with_no_records_it_says_how_to_set_one)
{
    headless_start(&game, false);
    records_screen_open(game.app);
    headless_type(&game, "jl\r\t");
    expect("No records yet");
    headless_type(&game, "q");
    ck_assert(game.app->done);
    headless_stop(&game);
}
END_TEST

START_TEST(tracks_and_tables_can_be_leafed_through_in_any_window)
{
    open_with_two_tracks(false);
    for (int width = APP_MIN_WIDTH; width <= 200; width += 20) {
        game.terminal.width = width;
        game.terminal.height = width * 3 / 10;
        expect("1     17.85  Zoë \"Z\" #1    2026-03-01  guided");
        headless_type(&game, "h");
        expect("4,200 (wave 5)  Kim");
        ck_assert_ptr_null(strstr(headless_draw(&game), "17.85"));
        headless_type(&game, "j");
        expect("21.50  Bo");
        headless_type(&game, "k");
    }
    headless_stop(&game);
}
END_TEST

START_TEST(a_search_finds_a_track_or_a_driver)
{
    open_with_two_tracks(false);
    headless_type(&game, "/42\r");
    expect("> seed 42");
    headless_type(&game, "/KIM\r");
    expect("> Harbour");
    headless_type(&game, "/nobody\r");
    expect("No track or driver matches");
    headless_type(&game, "\033");
    expect("seed 42");
    headless_stop(&game);
}
END_TEST

START_TEST(a_damaged_file_is_named_except_in_a_kiosk)
{
    text_file_write(FOLDER "0000000000000003.records", "rubbish");
    for (int kiosk = 0; kiosk <= 1; kiosk++) {
        open_with_two_tracks(kiosk);
        game.terminal.width = 300;
        expect("Some records cannot be read");
        ck_assert_int_eq(strstr(headless_draw(&game), "3.records") == NULL, kiosk);
        headless_stop(&game);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(with_no_records_it_says_how_to_set_one,
                     tracks_and_tables_can_be_leafed_through_in_any_window,
                     a_search_finds_a_track_or_a_driver, a_damaged_file_is_named_except_in_a_kiosk);
}
