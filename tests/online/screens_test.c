/* Several players' screens round one room, in simulated time. */
#include <stdio.h>

#include "driftty/base/text.h"
#include "driftty/menus/title_screen.h"
#include "driftty/room/lobby.h"
#include "online/simulated_rooms.h"
#include "support/headless.h"
#include "support/quick_race.h"
#include "support/shell.h"
#include "support/suite.h"

#define STEP_S (1.0 / 30)
#define LONGEST_WAIT_S 60.0
#define TAKEN_OVER "Autopilot driving: steer"

enum { PLAYERS = ROOM_DRIVERS + 1 };

static struct headless games[PLAYERS];
static struct headless *const ann = &games[0], *const bob = &games[1], *const cy = &games[2];
static double now;

static void run(double seconds)
{
    now = real_max(now, clock_now());
    for (const double end = now + seconds; now < end;) {
        now += STEP_S;
        for (struct headless *game = games; game < games + PLAYERS; game++)
            if (game->app && !game->app->done)
                app_update(game->app, now);
    }
}

static bool shows(struct headless *game, const char *text)
{
    return strstr(headless_draw(game), text) != NULL;
}

static void wait_for(struct headless *game, const char *text)
{
    for (const double start = now; !shows(game, text); run(0.25))
        ck_require(now < start + LONGEST_WAIT_S, "no \"%s\" in:\n%.3000s", text, game->text.data);
}

/* Waits, as everyone's time goes by, until the keys count. */
static void type(struct headless *game, const char *keys)
{
    while (app_guards_keys(game->app))
        run(STEP_S);
    headless_type(game, keys);
    run(0.2);
}

/* As someone types who is looking at the keyboard, and waits for nothing. */
static void type_blind(struct headless *game, const char *text)
{
    for (; *text; text++) {
        const uint32_t code = (uint32_t)*text;
        headless_send(game, (struct key_event){.code = code, .text = code >= ' ' ? code : 0});
        run(0.2);
        ck_assert(!game->app->done);
    }
}

static void log_in(struct headless *game, const char *name)
{
    quick_race_configure();
    headless_start(game, false);
    text_copy(game->app->config.settings.game.names[0], NAME_SIZE, name);
    title_screen_open(game->app);
    run(STEP_S);
}

static void log_out(struct headless *game)
{
    headless_stop(game);
    game->app = NULL;
}

static void log_all_out(void)
{
    for (struct headless *game = games; game < games + PLAYERS; game++)
        if (game->app)
            log_out(game);
}

static void join(struct headless *game, const char *name)
{
    log_in(game, name);
    headless_go_to(game, "Race online");
    type(game, "\r\r");
}

static void start_race_of_two(void)
{
    join(ann, "Ann");
    join(bob, "Bob");
    type(ann, "r");
    type(bob, "r");
    wait_for(bob, "LAP 1/1");
    run(1.2);
}

/* The quick race only turns right. */
static void drive_to_the_finish(struct headless *game)
{
    headless_press(game, CODE_UP);
    for (const double start = now; !shows(game, "FINISH"); run(0.1)) {
        ck_require(now < start + LONGEST_WAIT_S, "no finish in:\n%.3000s", game->text.data);
        headless_press(game, CODE_RIGHT);
    }
}

START_TEST(the_title_and_the_list_show_who_is_there_and_a_room_can_be_made)
{
    join(ann, "Ann");
    ck_assert_contains(headless_draw(ann), "> Race now");
    log_in(bob, "Bob");
    ck_assert_contains(headless_draw(bob), "Online: Ann");
    headless_go_to(bob, "Race online");
    type(bob, "\r");
    ck_assert_contains(headless_draw(bob), "In the lobby: Ann.");
    headless_go_to(bob, "Its mode");
    type(bob, "dd");
    headless_go_to(bob, "Make a room");
    type(bob, "\rden\r");
    ck_assert_contains(headless_draw(bob), "/ Room den");
    ck_assert_contains(headless_draw(bob), "Cup, 1 lap");
    type(ann, "q");
    headless_go_to(ann, "Room den");
    type(ann, "\t");
    ck_assert_contains(headless_draw(ann), "You are watching");
    ck_assert_contains(headless_draw(bob), "1 watching");
    log_all_out();
}
END_TEST

START_TEST(the_lobby_shows_cars_votes_chat_and_the_countdown)
{
    join(ann, "Ann");
    join(bob, "Ann");
    headless_go_to(bob, "Car");
    type(bob, "d2t%s q \303\251\rr");
    const char *text = headless_draw(ann);
    ck_assert_contains(text, "Ann 2        Gripper  READY");
    ck_assert_contains(text, "NEXT  1 vote");
    ck_assert_contains(text, "Ann 2: %s q \303\251");
    ck_assert_contains(text, "The race starts in 15 s");
    type(ann, "p");
    ck_assert_contains(headless_draw(ann), "practice");
    wait_for(ann, "The race starts in 3 s");
    wait_for(ann, "Ann 2");
    ck_assert(!shows(ann, "practice"));
    log_all_out();
}
END_TEST

START_TEST(a_full_room_fits_the_smallest_window_and_refuses_one_more)
{
    char name[NAME_SIZE];
    for (int i = 0; i < PLAYERS; i++) {
        snprintf(name, sizeof name, "Driver %c", 'A' + i);
        join(&games[i], name);
    }
    ck_assert_contains(headless_draw(&games[ROOM_DRIVERS]), "has 12 drivers");
    ann->terminal.width = APP_MIN_WIDTH;
    ann->terminal.height = APP_MIN_HEIGHT;
    for (int i = 0; i < ROOM_DRIVERS; i++) {
        snprintf(name, sizeof name, "Driver %c     Drifter", 'A' + i);
        ck_assert_contains(headless_draw(ann), name);
    }
    ck_assert_contains(headless_draw(ann), "Leave room");
    log_all_out();
}
END_TEST

START_TEST(a_finisher_and_a_late_comer_watch_and_only_a_driven_race_is_a_record)
{
    start_race_of_two();
    ck_assert_contains(headless_draw(bob), "@ Bob");
    ck_assert_contains(headless_draw(bob), "1 Ann");
    join(cy, "Cy");
    wait_for(cy, "You are in the next race");
    drive_to_the_finish(bob);
    wait_for(bob, "Watching Ann. The race ends in");
    type(ann, "\033");
    wait_for(bob, "You win!");
    ck_assert_contains(headless_draw(bob), "New record");
    ck_assert_contains(headless_draw(ann), "You finished 2nd of 2");
    ck_assert_contains(headless_draw(ann), "The autopilot drove");
    ck_assert_contains(headless_draw(cy), "Bob wins!");
    const char *records = shell_expect("driftty records");
    ck_assert(strstr(records, "Bob") && !strstr(records, "Ann"));

    headless_send(bob, (struct key_event){.code = CODE_ENTER});
    ck_assert_contains(headless_draw(bob), "You win!");
    type(bob, "\r");
    ck_assert_contains(headless_draw(bob), "15    1");
    type(ann, "d\r");
    ck_assert_contains(headless_draw(ann), "REPLAY");
    type(bob, "r");
    wait_for(cy, "@ Cy");
    ck_assert(shows(ann, "@ Ann") && !shows(ann, "REPLAY"));
    log_all_out();
}
END_TEST

START_TEST(the_autopilot_covers_for_a_menu_a_small_window_a_stall_and_a_new_login)
{
    start_race_of_two();
    ck_assert(!shows(ann, TAKEN_OVER) && !shows(bob, TAKEN_OVER));
    type(ann, "w");
    type(ann, "\033");
    ck_assert_contains(headless_draw(ann), "The autopilot has your car");
    type(ann, "\r");
    ck_assert_contains(headless_draw(ann), TAKEN_OVER);
    run(2);
    ck_assert(!shows(ann, TAKEN_OVER));

    ann->terminal.width = APP_MIN_WIDTH - 1;
    ck_assert_contains(headless_draw(ann), "autopilot");
    ann->terminal.width = 80;
    ck_assert_contains(headless_draw(ann), TAKEN_OVER);
    headless_press(ann, CODE_RIGHT);
    ck_assert(!shows(ann, TAKEN_OVER));

    ann->terminal.stalled = true;
    ck_assert_contains(headless_draw(ann), TAKEN_OVER);
    run(0.2);
    join(cy, "Ann");
    ck_assert_contains(headless_draw(ann), "a new login has");
    ck_assert(shows(cy, TAKEN_OVER) && shows(cy, "@ Ann"));
    headless_press(cy, CODE_UP);
    ck_assert(!shows(cy, TAKEN_OVER));
    log_all_out();
}
END_TEST

START_TEST(a_line_of_chat_outlasts_the_start_and_the_end_of_a_race)
{
    join(ann, "Ann");
    join(bob, "Bob");
    type(ann, "rthello");
    type(bob, "r");
    type_blind(ann, " mob");
    ck_assert(shows(ann, "LAP 1/1") && shows(ann, "The autopilot has your car"));
    type_blind(ann, "\r");
    ck_assert_contains(headless_draw(bob), "Ann: hello mob");
    ck_assert(!ann->app->muted && !shows(ann, "Say:"));

    run(1);
    type(bob, "\033");
    type(ann, "\033d\rthat one");
    wait_for(ann, "Results");
    ck_assert(!shows(ann, "The autopilot has your car"));
    type_blind(ann, " was quick, quite a race\r");
    ck_assert_contains(headless_draw(bob), "Ann: that one was quick, quite a race");
    type_blind(ann, "tand quite quiet");
    ck_assert_contains(headless_draw(ann), "Results");
    log_all_out();
}
END_TEST

START_TEST(a_line_begun_just_after_the_start_works_no_keys_of_the_race)
{
    join(ann, "Ann");
    join(bob, "Bob");
    type(ann, "r");
    type(bob, "r");
    type_blind(ann, "\033thello, was a mob");
    ck_assert(!ann->app->muted && ann->app->config.settings.view.kind == VIEW_OVERHEAD);
    ck_assert(shows(ann, "LAP 1/1") && !shows(ann, "Resume"));
    run(2.5);
    type_blind(ann, "m");
    ck_assert(ann->app->muted);
    log_all_out();
}
END_TEST

START_TEST(a_setting_that_is_being_typed_outlasts_the_start_of_a_race)
{
    join(ann, "Ann");
    join(bob, "Bob");
    type(ann, "r");
    headless_go_to(ann, "Settings");
    type(ann, "\r");
    headless_go_to(ann, "Seed");
    type(ann, "\rmo");
    type(bob, "r");
    ck_assert_contains(headless_draw(ann), "The race has started");
    type_blind(ann, "saique\r");
    ck_assert_str_eq(ann->app->config.settings.game.seed, "mosaique");
    ck_assert_contains(headless_draw(ann), "LAP 1/1");
    log_all_out();
}
END_TEST

START_TEST(a_line_of_chat_outlasts_a_small_window_and_a_lost_room)
{
    join(ann, "Ann");
    type(ann, "tso");
    ann->terminal.width = APP_MIN_WIDTH - 1;
    type_blind(ann, " quick");
    ck_assert_contains(headless_draw(ann), "Ctrl-C quits");
    ann->terminal.width = 80;
    simulated_rooms_kill();
    type_blind(ann, " and quiet");
    ck_assert(shows(ann, "Disconnected") && shows(ann, "Say: so quick and quiet"));
    type_blind(ann, "\r");
    ck_assert(shows(ann, "Not sent") && shows(ann, "so quick and quiet"));
    type(ann, "\r");
    ck_assert_contains(headless_draw(ann), "Disconnected");
    log_all_out();
}
END_TEST

START_TEST(a_lost_room_is_said_so_and_its_race_is_kept)
{
    start_race_of_two();
    ann->app->options.record_path = "ann.replay";
    type(ann, "?");
    run(3);
    simulated_rooms_kill();
    run(STEP_S);
    ck_assert_contains(headless_draw(ann), "Disconnected");
    ck_assert_contains(shell_expect("driftty replay ann.replay --verify"), "verified");
    type(ann, "\r\r");
    ck_assert_contains(headless_draw(ann), "/ Room main");
    log_all_out();
}
END_TEST

START_TEST(waiting_is_not_idling_but_nobody_waits_for_an_absent_driver)
{
    join(ann, "Ann");
    ann->app->options.idle_limit = 5;
    run(100);
    join(bob, "Bob");
    ck_assert_contains(headless_draw(bob), "away");
    type(bob, "r");
    ck_assert_contains(headless_draw(ann), TAKEN_OVER);
    ann->app->last_input -= 30 * 60;
    run(STEP_S);
    ck_assert(ann->app->done);
    log_all_out();
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_title_and_the_list_show_who_is_there_and_a_room_can_be_made,
                     the_lobby_shows_cars_votes_chat_and_the_countdown,
                     a_full_room_fits_the_smallest_window_and_refuses_one_more,
                     a_finisher_and_a_late_comer_watch_and_only_a_driven_race_is_a_record,
                     the_autopilot_covers_for_a_menu_a_small_window_a_stall_and_a_new_login,
                     a_line_of_chat_outlasts_the_start_and_the_end_of_a_race,
                     a_line_begun_just_after_the_start_works_no_keys_of_the_race,
                     a_setting_that_is_being_typed_outlasts_the_start_of_a_race,
                     a_line_of_chat_outlasts_a_small_window_and_a_lost_room,
                     a_lost_room_is_said_so_and_its_race_is_kept,
                     waiting_is_not_idling_but_nobody_waits_for_an_absent_driver);
}
