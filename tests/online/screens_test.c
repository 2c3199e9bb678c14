/* Several players' screens round one room, in simulated time. */
#include <stdio.h>

#include "driftty/base/text.h"
#include "driftty/menus/title_screen.h"
#include "driftty/online/screens.h"
#include "driftty/room/lobby.h"
#include "driftty/screens/driving_screen.h"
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

#define expect(game, text) ck_assert_contains(headless_draw(game), text)
#define expect_no(game, part) \
    ck_assert_msg(!shows(game, part), "\"%s\" in:\n%.3000s", part, (game)->text.data)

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

static struct join_request request_of(struct headless *game, enum mode mode)
{
    const struct settings *settings = &game->app->config.settings;
    struct join_request request = {.room = ROOM_DEFAULT_NAME,
                                   .setup = race_setup_make_for_menu(settings, 1)};
    request.setup.plan.rules.mode = mode;
    lobby_screen_fill_request(&request, settings);
    return request;
}

/* As the command line does. */
static void join_with(struct headless *game, struct join_request request,
                      struct membership_options options)
{
    lobby_screen_join(game->app, &(struct net_address){0}, &request, options);
    run(0.2);
}

static const struct live_race *live_race_of(const struct headless *game)
{
    const struct driving_screen *screen = game->app->screens[game->app->screen_count - 1].state;
    return &screen->live;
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
    expect(ann, "> Race now");
    log_in(bob, "Bob");
    expect(bob, "Online: Ann");
    headless_go_to(bob, "Race online");
    type(bob, "\r");
    expect(bob, "In the lobby: Ann.");
    headless_go_to(bob, "Its mode");
    type(bob, "dd");
    headless_go_to(bob, "Make a room");
    type(bob, "\rden\r");
    expect(bob, "/ Room den");
    expect(bob, "Cup, 1 lap");
    type(ann, "q");
    headless_go_to(ann, "Room den");
    type(ann, "\t");
    expect(ann, "You are watching");
    expect(bob, "1 watching");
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
    expect(ann, "practice");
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
        expect(ann, name);
    }
    expect(ann, "Leave room");
    log_all_out();
}
END_TEST

START_TEST(a_finisher_and_a_late_comer_watch_and_only_a_driven_race_is_a_record)
{
    start_race_of_two();
    expect(bob, "@ Bob");
    expect(bob, "1 Ann");
    join(cy, "Cy");
    wait_for(cy, "You are in the next race");
    drive_to_the_finish(bob);
    wait_for(bob, "Watching Ann. The race ends in");
    type(ann, "\033");
    wait_for(bob, "You win!");
    expect(bob, "New record");
    expect(ann, "You finished 2nd of 2");
    expect(ann, "The autopilot drove");
    expect(cy, "Bob wins!");
    const char *records = shell_expect("driftty records");
    ck_assert(strstr(records, "Bob") && !strstr(records, "Ann"));

    headless_send(bob, (struct key_event){.code = CODE_ENTER});
    expect(bob, "You win!");
    type(bob, "\r");
    expect(bob, "15    1");
    type(ann, "d\r");
    expect(ann, "REPLAY");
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
    expect(ann, "The autopilot has your car");
    type(ann, "\r");
    expect(ann, TAKEN_OVER);
    run(2);
    ck_assert(!shows(ann, TAKEN_OVER));

    ann->terminal.width = APP_MIN_WIDTH - 1;
    expect(ann, "autopilot");
    ann->terminal.width = 80;
    expect(ann, TAKEN_OVER);
    headless_press(ann, CODE_RIGHT);
    ck_assert(!shows(ann, TAKEN_OVER));

    ann->terminal.stalled = true;
    expect(ann, TAKEN_OVER);
    run(0.2);
    join(cy, "Ann");
    expect(ann, "a new login has");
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
    expect(bob, "Ann: hello mob");
    ck_assert(!ann->app->muted && !shows(ann, "Say:"));

    run(1);
    type(bob, "\033");
    type(ann, "\033d\rthat one");
    wait_for(ann, "Results");
    ck_assert(!shows(ann, "The autopilot has your car"));
    type_blind(ann, " was quick, quite a race\r");
    expect(bob, "Ann: that one was quick, quite a race");
    type_blind(ann, "tand quite quiet");
    expect(ann, "Results");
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
    expect(ann, "The race has started");
    type_blind(ann, "saique\r");
    ck_assert_str_eq(ann->app->config.settings.game.seed, "mosaique");
    expect(ann, "LAP 1/1");
    log_all_out();
}
END_TEST

START_TEST(a_line_of_chat_outlasts_a_small_window_and_a_lost_room)
{
    join(ann, "Ann");
    type(ann, "tso");
    ann->terminal.width = APP_MIN_WIDTH - 1;
    type_blind(ann, " quick");
    expect(ann, "Ctrl-C quits");
    ann->terminal.width = 80;
    simulated_rooms_kill();
    type_blind(ann, " and quiet");
    ck_assert(shows(ann, "Disconnected") && shows(ann, "Say: so quick and quiet"));
    type_blind(ann, "\r");
    ck_assert(shows(ann, "Not sent") && shows(ann, "so quick and quiet"));
    type(ann, "\r");
    expect(ann, "Disconnected");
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
    expect(ann, "Disconnected");
    ck_assert_contains(shell_expect("driftty replay ann.replay --verify"), "verified");
    type(ann, "\r\r");
    expect(ann, "/ Room main");
    log_all_out();
}
END_TEST

START_TEST(waiting_is_not_idling_but_nobody_waits_for_an_absent_driver)
{
    join(ann, "Ann");
    ann->app->options.idle_limit = 5;
    run(100);
    join(bob, "Bob");
    expect(bob, "away");
    type(bob, "r");
    expect(ann, TAKEN_OVER);
    ann->app->last_input -= 30 * 60;
    run(STEP_S);
    ck_assert(ann->app->done);
    log_all_out();
}
END_TEST

START_TEST(the_list_follows_the_rooms_and_keeps_its_cursor)
{
    log_in(cy, "");
    headless_go_to(cy, "Race online");
    type(cy, "\r");
    ck_assert(shows(cy, "nobody yet") && shows(cy, "Be the first") && shows(cy, "Tab watch"));
    headless_go_to(cy, "Your name");
    ck_assert(shows(cy, "none yet") && shows(cy, "What the others see"));
    type(cy, "\rZed\033");
    expect(cy, "none yet");
    type(cy, "\rCy\r\t");
    ck_assert_str_eq(cy->app->config.settings.game.names[0], "Cy");
    headless_go_to(cy, "Make a room");
    ck_assert(shows(cy, "A room for you") && !shows(cy, "Tab watch"));
    type(cy, "d\r\r\rden\033");
    ck_assert(shows(cy, "> Make a room") && shows(cy, "Race "));

    log_in(ann, "Ann");
    struct join_request request = request_of(ann, MODE_RACE);
    text_copy(request.room, sizeof request.room, "den");
    join_with(ann, request, (struct membership_options){0});
    run(1);
    ck_assert(cy->app->stale && shows(cy, "Room den") && shows(cy, "> Make a room"));
    headless_go_to(cy, "Room den");
    type(ann, "r");
    run(1.2);
    ck_assert(shows(cy, "> Room den") && shows(cy, "Racing: Ann.") && shows(cy, "Join to watch"));
    expect_no(cy, "watching");
    log_in(bob, "Bob");
    request.watching = true;
    join_with(bob, request, (struct membership_options){0});
    run(1);
    expect(cy, "Racing: Ann. 1 watching.");
    type(cy, "\033");
    ck_assert(shows(cy, "Online: Ann") && !shows(cy, "Online: Ann,"));
    log_all_out();
}
END_TEST

START_TEST(the_title_counts_drivers_and_a_new_room_has_any_mode_but_the_time_trial)
{
    join(ann, "Ann");
    join(bob, "Bob");
    log_in(cy, "Cy");
    expect(cy, "Online: Ann, Bob");
    join(&games[3], "Di");
    run(3);
    expect(cy, "Online: Ann and 2 more");
    headless_go_to(cy, "Race online");
    type(cy, "\r");
    headless_go_to(cy, "Its mode");
    for (enum mode mode = 0; mode < MODES; mode++) {
        if (modes[mode].has_ghost)
            continue;
        char goal[32];
        text_copy(goal, sizeof goal, modes[mode].goal);
        expect(cy, goal);
        ck_assert(shows(cy, "drivers.") == modes[mode].has_hunters);
        type(cy, "ad\r");
    }
    log_all_out();
}
END_TEST

START_TEST(the_lobby_says_what_it_waits_for)
{
    log_in(ann, "Ann");
    struct join_request request = request_of(ann, MODE_RACE);
    request.start_at = 3;
    request.watching = true;
    join_with(ann, request, (struct membership_options){0});
    expect(ann, "when 3 drivers are in; 0 so far");
    ck_assert(shows(ann, "> Practise") && !shows(ann, "R ready") && !shows(ann, "Ann  "));
    join(bob, "Bob");
    ck_assert(shows(bob, "> Ready") && shows(bob, "1 watching | Race, 1 lap, easy"));
    log_all_out();

    join(ann, "Ann");
    ck_assert(shows(ann, "Only you so far") && !shows(ann, "watching") && !shows(ann, "PTS"));
    headless_draw(ann);
    run(0.2);
    ck_assert(!ann->app->stale);
    join(bob, "Bob");
    ck_assert(ann->app->stale && shows(ann, "2 drivers are here") && shows(ann, "> Ready"));
    type(ann, "r");
    ck_assert(shows(ann, "> Not ready yet") && shows(bob, "The race starts in 15 s, or"));
    expect_no(bob, "The next race starts");
    type(ann, "r");
    expect(bob, "2 drivers are here");
    simulated_rooms_stop(true);
    run(5);
    expect(ann, "The room is not answering");
    log_all_out();
}
END_TEST

START_TEST(every_row_of_the_lobbys_menu_does_what_it_says)
{
    join(ann, "Ann");
    ck_assert(shows(ann, "1-3 vote") && !shows(ann, " 0 vote"));
    headless_go_to(ann, "Vote");
    static const char *const votes[] = {"track 3", "track 2", "track 1", "none"};
    for (int i = 0; i < COUNT_OF(votes); i++) {
        type(ann, "a");
        expect(ann, votes[i]);
    }
    headless_click(ann, "3 circuit", 0);
    ck_assert(shows(ann, "track 3") && shows(ann, " 1 vote "));
    type(ann, "14");
    expect(ann, "track 1");
    headless_go_to(ann, "Car");
    type(ann, "t\033a");
    ck_assert_int_eq(ann->app->config.settings.game.car, CAR_CLASSIC);
    expect(ann, car_models[CAR_CLASSIC].about);
    type(ann, "dd?");
    expect(ann, "How to play");
    type(ann, "\033m");
    ck_assert(ann->app->muted && shows(ann, "> Race now"));

    headless_go_to(ann, "Practise");
    type(ann, "d\r");
    const struct race *race = live_race_of(ann)->session.race;
    const struct rules *rules = &race->plan.rules;
    ck_assert(rules->cars == 1 && rules->laps == RULES_MAX_LAPS && rules->models[0] == CAR_GRIPPER);
    ck_assert_str_eq(race->roster.names[0], "Ann");
    ck_assert(shows(ann, "1 driver in the room") && shows(ann, "LAP 1/") && race->world.tick > 0);
    expect(ann, "handbrake");
    type(ann, "\033\033");
    expect(ann, "> Leave room");
    type(ann, "\033");
    ck_assert(shows(ann, "nobody yet") && !ann->app->done);
    log_all_out();
}
END_TEST

START_TEST(chat_is_listed_in_the_lobby_and_announced_over_other_screens)
{
    join(ann, "Ann");
    join(bob, "Bob");
    type(ann, "tone\rtnever\033t\rttwo\rt");
    ck_assert(shows(ann, "Say:") && shows(ann, "Enter send") && shows(ann, "Ann: two"));
    const char *text = headless_draw(bob), *first = strstr(text, "\n  Ann: one");
    ck_assert_msg(first && strstr(first, "\n  Ann: two") && !strstr(text, "never"), "%s", text);
    ck_assert(strstr(text, "Ann: ") == first + 3 && !strstr(text, "Ann:  "));
    type(bob, "p");
    ck_assert(!shows(bob, "Ann: two") && !shows(bob, "starts in") && shows(bob, "2 drivers in"));
    type(ann, "three\r");
    expect(bob, "Ann: three");
    run(3);
    expect_no(bob, "Ann: three");
    type(ann, "r");
    ck_assert(shows(bob, "The next race starts in 15 s") && shows(bob, "in 15 s. Esc: lobby"));
    run(4);
    expect_no(bob, "The next race starts");
    wait_for(bob, "The next race starts in 4 s");
    log_all_out();
}
END_TEST

START_TEST(the_table_has_a_cups_points_with_rivals_and_those_who_have_gone)
{
    log_in(ann, "Ann");
    struct join_request request = request_of(ann, MODE_CUP);
    request.setup.plan.rules.cars = 3;
    join_with(ann, request, (struct membership_options){0});
    join(bob, "Bob");
    type(ann, "r");
    type(bob, "r");
    type(ann, "\033");
    type(bob, "\033");
    wait_for(ann, "Results");
    log_out(bob);
    type(ann, "\r");
    ck_assert(shows(ann, "in a cup") && !shows(ann, "1-3 vote") && !shows(ann, "The cup goes"));
    ck_assert(shows(ann, " gone ") && shows(ann, " rival ") && shows(ann, " here "));
    expect(ann, "DRIVER       CAR                   CUP  PTS WINS\n");
    expect(ann, "15   15    1\n");
    type(ann, "1");
    expect_no(ann, "1 vote");
    ann->terminal.width = APP_MIN_WIDTH;
    ann->terminal.height = APP_MIN_HEIGHT;
    ck_assert(shows(ann, "CUP\n") && shows(ann, "Drifter  here ") && !shows(ann, "WINS"));
    log_all_out();
}
END_TEST

START_TEST(a_driver_gets_the_prompts_and_a_spectator_chooses_whom_to_watch)
{
    start_race_of_two();
    join(cy, "Cy");
    wait_for(cy, "You are in the next race");
    expect(cy, "Left/Right other car");
    const int first = live_race_of(cy)->watched;
    type(cy, "d");
    ck_assert_int_eq(live_race_of(cy)->watched, 1 - first);
    type(cy, "a");
    ck_assert_int_eq(live_race_of(cy)->watched, first);
    type(cy, "\033");
    ck_assert(shows(cy, "never pauses") && !shows(cy, "Watching"));
    type(cy, "dd\r");
    expect(cy, "/ Settings");
    type(cy, "\033\033ddd\r");
    expect(cy, "/ Race online");

    wait_for(ann, " to go ");
    ck_assert(!shows(ann, "other car") && !shows(ann, "The race ends") && !shows(ann, "Watching"));
    type(ann, "wa");
    wait_for(ann, "for a rescue");
    headless_send(ann, (struct key_event){.kind = KEY_KIND_FOCUS_OUT});
    run(3);
    expect(ann, TAKEN_OVER);
    simulated_rooms_stop(true);
    wait_for(bob, "The room is not answering. The autopilot has your car.");
    log_all_out();
}
END_TEST

START_TEST(in_a_pursuit_a_player_without_lives_no_longer_drives)
{
    log_in(ann, "Ann");
    join_with(ann, request_of(ann, MODE_PURSUIT), (struct membership_options){0});
    expect_no(ann, " lap");
    join(bob, "Bob");
    type(ann, "r");
    type(bob, "r");
    const struct pursuit *pursuit = &live_race_of(ann)->world->pursuit;
    for (const double start = now; pursuit->players[0].lives && pursuit->players[1].lives;
         run(0.25))
        ck_require(now < start + 2 * LONGEST_WAIT_S, "nobody was caught");
    struct headless *caught = pursuit->players[0].lives ? bob : ann;
    type(caught, "\033");
    expect(caught, "never pauses");
    log_all_out();
}
END_TEST

START_TEST(a_script_ends_after_its_races_or_fails_with_the_room)
{
    log_in(ann, "Ann");
    ann->app->config.settings.game.autopilot = true;
    join_with(ann, request_of(ann, MODE_RACE), (struct membership_options){.races = 1});
    wait_for(ann, "Autopilot driving.");
    for (const double start = now; !ann->app->done; run(0.25))
        ck_require(now < start + LONGEST_WAIT_S, "the game did not end");
    ck_assert(!ann->app->failed);
    log_out(ann);

    log_in(ann, "Ann");
    join_with(ann, request_of(ann, MODE_RACE), (struct membership_options){.ends_game = true});
    log_in(bob, "Bob");
    join_with(bob, request_of(bob, MODE_RACE), (struct membership_options){.races = 1});
    type(ann, "q");
    ck_assert(ann->app->done && !bob->app->done);
    simulated_rooms_kill();
    run(STEP_S);
    ck_assert(bob->app->done && bob->app->failed);
    ck_assert_contains(bob->app->exit_message.text, "has gone");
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
                     waiting_is_not_idling_but_nobody_waits_for_an_absent_driver,
                     the_list_follows_the_rooms_and_keeps_its_cursor,
                     the_title_counts_drivers_and_a_new_room_has_any_mode_but_the_time_trial,
                     the_lobby_says_what_it_waits_for,
                     every_row_of_the_lobbys_menu_does_what_it_says,
                     chat_is_listed_in_the_lobby_and_announced_over_other_screens,
                     the_table_has_a_cups_points_with_rivals_and_those_who_have_gone,
                     a_driver_gets_the_prompts_and_a_spectator_chooses_whom_to_watch,
                     in_a_pursuit_a_player_without_lives_no_longer_drives,
                     a_script_ends_after_its_races_or_fails_with_the_room);
}
