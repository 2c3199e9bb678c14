/* What `play` and `join` give with no options, and what an option keeps as it was in 1.1.0. */
#include <stdlib.h>

#include "driftty/os/file.h"
#include "support/screen.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

#define CONFIG ".config/driftty/config.ini"
#define START(...) SCREEN_START(usual, TEST_PROGRAM, __VA_ARGS__, "--audio=off", "--fps=10")
#define CLASSIC "Classic car"
#define PICTURE_QUESTION "Choose your picture"

static const struct screen_options usual = {.width = 100};

static bool has_sent_only_ascii(const struct screen *screen)
{
    for (size_t i = 0; i < screen->output.bytes.size; i++)
        if ((unsigned char)screen->output.bytes.data[i] > '~')
            return false;
    return true;
}

static void quit(struct screen *screen)
{
    screen_type(screen, "\003");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    ck_assert_str_eq(screen_damage(screen), "");
    screen_close(screen);
}

START_TEST(play_alone_is_the_menus_race_and_in_ascii)
{
    struct screen *screen = START("play");
    /* A figure of eight always has heights, so its title does not say so. */
    screen_until(screen,
                 strstr(screen_text(screen), " hilly") || strstr(screen_text(screen), " eight"));
    screen_expect(screen, "BOOST");
    ck_assert_ptr_null(strstr(screen_text(screen), CLASSIC));
    ck_assert(has_sent_only_ascii(screen));
    screen_type(screen, "p");
    screen_expect(screen, "Paused");
    screen_type(screen, "jj\r");
    screen_expect(screen, "< easy >");
    quit(screen);
}
END_TEST

START_TEST(any_option_keeps_the_classic_on_a_flat_ring_and_says_how_to_get_the_drifter)
{
    static const char *const options[] = {
        "--seed=1",          "--laps=3",          "--defaults",        "--autopilot",
        "--telemetry=state", "--record=a.replay", "--set=game.cars=5", "--set=game.autopilot=on",
    };
    for (int i = 0; i < COUNT_OF(options); i++) {
        struct screen *screen = START("play", options[i]);
        screen_expect(screen, "--car drifter");
        screen_expect(screen, " ring");
        ck_assert_ptr_null(strstr(screen_text(screen), "hilly"));
        screen_close(screen);
    }
    struct screen *screen = START("play", "--car=classic");
    screen_expect(screen, " ring");
    ck_assert_ptr_null(strstr(screen_text(screen), CLASSIC));
    screen_close(screen);
}
END_TEST

START_TEST(join_asks_once_and_a_friend_on_the_account_gives_another_name)
{
    struct screen *ann = START("join");
    screen_expect(ann, "Type your name");
    screen_type(ann, "Ann\r");
    screen_expect(ann, PICTURE_QUESTION);
    screen_type(ann, SCREEN_RIGHT "\r");
    screen_expect(ann, "< Drifter >");

    struct screen *bob = START("join");
    screen_expect(bob, "Ann is in the room already");
    screen_type(bob, "Bob\r");
    screen_expect(bob, "Bob has joined");
    quit(bob);
    quit(ann);
    ck_assert_contains(text_file_read(CONFIG), "name = Ann\n");

    ann = START("join", "den");
    screen_expect(ann, "Ann has joined");
    quit(ann);
}
END_TEST

START_TEST(ending_the_game_at_a_question_makes_no_room)
{
    struct screen *screen = START("join");
    screen_expect(screen, "Type your name");
    quit(screen);
    ck_assert_str_eq(shell_expect("driftty rooms"), "");
    ck_assert(!file_exists(CONFIG));
}
END_TEST

START_TEST(a_player_with_no_car_gets_the_rooms_and_a_script_is_asked_nothing)
{
    struct screen *maker = START("join", "--car=rally");
    screen_expect(maker, "< Rally >");
    struct screen *script = START("join", "--races=1");
    screen_expect(script, "< Classic >");
    struct screen *player = START("join", "--set=game.name=Cy", "--style=ascii");
    screen_expect(player, "< Rally >");
    screen_close(player);
    screen_close(script);
    screen_close(maker);
}
END_TEST

START_TEST(over_ssh_the_terminal_is_asked_for_utf8_when_blocks_are_wanted)
{
    const struct screen_options no_locale = {.locale = "C"};
    struct screen *screen = SCREEN_START(no_locale, TEST_PROGRAM, "--audio=off");
    screen_type(screen, "\r");
    screen_expect(screen, "Difficulty");
    ck_assert(has_sent_only_ascii(screen));
    screen_close(screen);

    setenv("SSH_CONNECTION", "127.0.0.1 1 127.0.0.1 2", 1);
    screen = SCREEN_START(no_locale, TEST_PROGRAM, "play", "--audio=off");
    screen_expect(screen, "LAP");
    ck_assert(has_sent_only_ascii(screen));
    screen_close(screen);

    screen = SCREEN_START(no_locale, TEST_PROGRAM, "--audio=off");
    screen_expect(screen, "\u2580");
    screen_type(screen, "\r\r");
    screen_expect(screen, "LAP");
    screen_type(screen, "p");
    screen_expect(screen, "\u250c\u2500 Paused");
    quit(screen);
}
END_TEST

int main(void)
{
    return SUITE_RUN(play_alone_is_the_menus_race_and_in_ascii,
                     any_option_keeps_the_classic_on_a_flat_ring_and_says_how_to_get_the_drifter,
                     join_asks_once_and_a_friend_on_the_account_gives_another_name,
                     ending_the_game_at_a_question_makes_no_room,
                     a_player_with_no_car_gets_the_rooms_and_a_script_is_asked_nothing,
                     over_ssh_the_terminal_is_asked_for_utf8_when_blocks_are_wanted);
}
