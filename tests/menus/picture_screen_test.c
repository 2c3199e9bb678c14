#include "driftty/menus/title_screen.h"

#include "support/headless.h"
#include "support/suite.h"
#include "support/text_file.h"

#define CONFIG ".config/driftty/config.ini"
#define QUESTION "Choose your picture"

static struct headless game;

static void start(int colors)
{
    headless_start(&game, false);
    headless_unchoose_picture(&game);
    game.terminal.colors = colors;
    title_screen_open(game.app);
}

static void expect_race_and_saved(const char *lines)
{
    ck_assert_contains(headless_draw(&game), "LAP 1/3");
    ck_assert_contains(text_file_read(CONFIG), lines);
    headless_stop(&game);
}

START_TEST(enter_enter_races_in_three_dimensions)
{
    start(256);
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), QUESTION);
    ck_assert_ptr_null(strstr(headless_draw(&game), "more colours"));
    headless_type(&game, "\r");
    expect_race_and_saved("view = chase\nstyle = blocks\n");
}
END_TEST

START_TEST(ascii_is_saved_too_and_the_question_is_not_asked_again)
{
    start(256);
    headless_type(&game, "\rl\r");
    expect_race_and_saved("view = overhead\nstyle = ascii\n");
    start(256);
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "Difficulty");
    headless_stop(&game);
}
END_TEST

START_TEST(with_few_colours_ascii_comes_first_and_more_can_be_claimed)
{
    start(8);
    headless_type(&game, "\r\r");
    expect_race_and_saved("style = ascii\n");
    text_file_write(CONFIG, "");
    start(8);
    headless_type(&game, "\r");
    headless_go_to(&game, "I have more colours");
    headless_type(&game, "\r\r");
    ck_assert_contains(text_file_read(CONFIG), "colors = 256\n");
    expect_race_and_saved("style = blocks\n");
}
END_TEST

START_TEST(boxes_lead_to_half_blocks_and_then_to_ascii)
{
    start(256);
    headless_type(&game, "\rj\r");
    ck_assert_int_eq(game.app->config.settings.view.blocks, VIEW_BLOCKS_HALVES);
    headless_go_to(&game, "I still see boxes");
    headless_type(&game, "\r\r");
    expect_race_and_saved("style = ascii\n");
}
END_TEST

START_TEST(escape_chooses_nothing_and_a_terminal_without_blocks_is_not_asked)
{
    start(256);
    headless_type(&game, "\r\033");
    ck_assert(picture_screen_is_needed(game.app));
    game.terminal.utf8 = false;
    headless_type(&game, "\r");
    ck_assert_contains(headless_draw(&game), "Difficulty");
    ck_assert(!config_has_picture(&game.app->config));
    headless_stop(&game);
}
END_TEST

START_TEST(the_career_asks_first_and_a_click_answers)
{
    start(256);
    headless_click(&game, "Career", 0);
    headless_click(&game, "From above", -30);
    ck_assert_contains(headless_draw(&game), "Rookie");
    ck_assert(config_has_picture(&game.app->config));
    headless_stop(&game);
}
END_TEST

int main(void)
{
    return SUITE_RUN(enter_enter_races_in_three_dimensions,
                     ascii_is_saved_too_and_the_question_is_not_asked_again,
                     with_few_colours_ascii_comes_first_and_more_can_be_claimed,
                     boxes_lead_to_half_blocks_and_then_to_ascii,
                     escape_chooses_nothing_and_a_terminal_without_blocks_is_not_asked,
                     the_career_asks_first_and_a_click_answers);
}
