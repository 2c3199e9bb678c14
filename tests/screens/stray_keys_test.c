/* Keys that were meant for driving must not work a menu, nor outlast one. */
#include "driftty/app/dialog.h"
#include "driftty/menus/title_screen.h"
#include "driftty/screens/race_screen.h"
#include "screens/settings_parts.h"
#include "support/headless.h"
#include "support/suite.h"
#include "support/text_file.h"

#define HINT "Let go of the keys"

static struct headless game;

static void pass(double seconds)
{
    for (int i = int_round(seconds * 10); i > 0; i--)
        app_update(game.app, game.app->now + 0.1);
}

static bool shows(const char *text)
{
    return strstr(headless_draw(&game), text) != NULL;
}

static void send(uint32_t code, enum key_action action)
{
    headless_send(&game, (struct key_event){.code = code, .action = action});
}

static void tap(uint32_t code, double then_wait)
{
    send(code, KEY_PRESS);
    pass(then_wait);
}

static void start(int players, bool autopilot, enum term_keyboard keyboard)
{
    text_file_write(".config/driftty/config.ini", "[game]\nwidth=3\nheight=3\nlaps=1\nseed=7\n");
    headless_start(&game, false);
    game.terminal.keyboard = keyboard;
    game.app->config.settings.game.autopilot = autopilot;
    const struct race_setup setup = race_setup_make(&game.app->config.settings, players);
    title_screen_open(game.app);
    ck_assert(race_screen_open(game.app, &setup));
    pass(0.5);
}

START_TEST(keys_sent_during_and_after_a_stall_choose_nothing)
{
    static const uint32_t keys[] = {CODE_ESCAPE, CODE_UP, CODE_SPACE, CODE_DOWN, CODE_SPACE, 'r'};
    start(1, false, TERM_KEYBOARD_PLAIN);
    game.terminal.stalled = true;
    app_interrupt(game.app);
    pass(5);
    game.terminal.stalled = false;
    for (int i = 0; i < COUNT_OF(keys); i++) {
        tap(keys[i], 0.5);
        ck_assert(shows("> Resume") && shows(HINT));
    }
    pass(0.3);
    ck_assert(!shows(HINT));
    tap(CODE_SPACE, 0.1);
    ck_assert(shows("LAP") && !shows("Paused"));
    headless_stop(&game);
}
END_TEST

START_TEST(the_results_stay_while_enter_is_still_tapped)
{
    start(1, true, TERM_KEYBOARD_PLAIN);
    for (int i = 0; i < 300 && !shows("Results"); i++)
        tap(CODE_ENTER, 0.3);
    for (int i = 0; i < 20; i++) {
        tap(CODE_ENTER, 0.3);
        ck_assert(shows("Results"));
    }
    tap(CODE_ESCAPE, 0.1);
    ck_assert(!shows("Results"));
    headless_stop(&game);
}
END_TEST

static double open_a_message(struct app *app, void *state)
{
    (void)state;
    dialog_message(app, "News", "Something happened.");
    return TERM_FOREVER;
}

START_TEST(any_screen_that_opens_by_itself_is_guarded_for_a_round_trip_longer)
{
    static const struct screen_kind kind = {.update = open_a_message};
    headless_start(&game, false);
    game.terminal.round_trip = 0.5;
    app_push(game.app, &kind, NULL);
    pass(1.2);
    ck_assert(app_guards_keys(game.app));
    pass(0.3);
    ck_assert(!app_guards_keys(game.app));
    headless_stop(&game);
}
END_TEST

START_TEST(a_players_own_pause_takes_keys_at_once_but_not_the_other_players)
{
    for (int players = 1; players <= 2; players++) {
        start(players, false, TERM_KEYBOARD_PLAIN);
        tap('p', 0);
        tap(CODE_DOWN, 0);
        ck_assert(shows(players == 1 ? "> Restart" : "> Resume"));
        tap('p', 0.1);
        ck_assert(!shows("Paused"));
        headless_stop(&game);
    }
}
END_TEST

static void pause_with_the_throttle_held(void)
{
    start(1, false, TERM_KEYBOARD_KITTY);
    tap(CODE_UP, 0.2);
    tap('p', 0.2);
}

START_TEST(a_throttle_outlasts_a_pause_only_if_it_is_still_held)
{
    pause_with_the_throttle_held();
    tap('p', 0.2);
    ck_assert(!controls_awaits_throttle(game.app->controls, 0));
    headless_stop(&game);

    pause_with_the_throttle_held();
    send(CODE_UP, KEY_RELEASE);
    tap('p', 0.2);
    ck_assert(controls_awaits_throttle(game.app->controls, 0));
    headless_stop(&game);

    pause_with_the_throttle_held();
    headless_send(&game, (struct key_event){.kind = KEY_KIND_FOCUS_OUT});
    pass(1);
    headless_send(&game, (struct key_event){.kind = KEY_KIND_FOCUS_IN});
    tap('p', 0.2);
    ck_assert(controls_awaits_throttle(game.app->controls, 0));
    headless_stop(&game);
}
END_TEST

/* With no repeats, a first key that is held for long looks like a terminal without releases. */
START_TEST(a_throttle_ends_with_its_key_though_releases_were_given_up_on)
{
    for (int paused = 0; paused <= 1; paused++) {
        start(1, false, TERM_KEYBOARD_KITTY);
        tap(CODE_UP, 1);
        game.terminal.keyboard = TERM_KEYBOARD_PLAIN;
        pass(0.5);
        if (paused)
            tap('p', 0.2);
        game.terminal.keyboard = TERM_KEYBOARD_KITTY;
        app_update(game.app, game.app->now);
        send(CODE_UP, KEY_RELEASE);
        if (paused)
            tap('p', 0);
        pass(0.2);
        ck_assert(!shows("Paused") && controls_awaits_throttle(game.app->controls, 0));
        headless_stop(&game);
    }
}
END_TEST

START_TEST(a_release_counts_under_a_screen_that_reads_driving_keys_itself)
{
    pause_with_the_throttle_held();
    struct input_monitor monitor = {0};
    input_monitor_open(game.app, &monitor);
    send(CODE_UP, KEY_RELEASE);
    ck_assert(controls_awaits_throttle(game.app->controls, 0));
    headless_stop(&game);
    controls_free(monitor.controls);
}
END_TEST

int main(void)
{
    return SUITE_RUN(keys_sent_during_and_after_a_stall_choose_nothing,
                     the_results_stay_while_enter_is_still_tapped,
                     any_screen_that_opens_by_itself_is_guarded_for_a_round_trip_longer,
                     a_players_own_pause_takes_keys_at_once_but_not_the_other_players,
                     a_throttle_outlasts_a_pause_only_if_it_is_still_held,
                     a_throttle_ends_with_its_key_though_releases_were_given_up_on,
                     a_release_counts_under_a_screen_that_reads_driving_keys_itself);
}
