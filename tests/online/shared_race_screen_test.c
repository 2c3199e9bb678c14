/* A shared race, and what its start and its end do to the other screens. */
#include <stdlib.h>

#include "driftty/base/text.h"
#include "driftty/screens/driving_screen.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "online/players.h"
#include "support/shell.h"
#include "support/text_file.h"

static void send(struct headless *game, uint32_t code, enum key_action action)
{
    headless_send(game, (struct key_event){.code = code, .action = action});
}

/* The settings keep the machine's own gamepads off. */
static void press_button(struct headless *game, enum pad_button button)
{
    struct input_options options = game->app->config.settings.input;
    options.gamepad = true;
    controls_configure(game->app->controls, &options);
    game->app->pads[0] =
        (struct pad_state){.connected = true, .down = 1U << button, .pressed = 1U << button};
    run(STEP_S / 2);
    game->app->pads[0] = (struct pad_state){.connected = true};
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
    expect_no(bob, "The race is over");
    run(0.5);
    expect_no(bob, "The race is over");
    expect(bob, "First on record here");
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
    type(cy, "\rr");
    wait_for(cy, "@ Cy");
    ck_assert(shows(ann, "@ Ann") && !shows(ann, "REPLAY"));
    log_all_out();
}
END_TEST

START_TEST(splits_are_shown_against_the_best_lap_of_an_earlier_race)
{
    for (int race = 0; race < 2; race++) {
        log_in(ann, "Ann");
        struct join_request request = request_of(ann, MODE_RACE);
        request.setup.plan.rules.seed = 1;
        join_with(ann, request, (struct membership_options){0});
        type(ann, "r");
        wait_for(ann, "LAP 1/1");
        if (race == 0) {
            drive_to_the_finish(ann);
            wait_for(ann, "First on record here");
        } else {
            type(ann, "\033");
            wait_for(ann, "SPLIT 1");
        }
        log_all_out();
    }
}
END_TEST

/* Returns the records, after a visitor has won on the quick race's ring under that title. */
static const char *records_after_race_on(const char *title)
{
    static struct visit visit;
    log_in(ann, "Ann");
    visit_identify(&visit, NULL);
    ann->app->profile.visit = &visit;
    struct join_request request = request_of(ann, MODE_RACE);
    struct track track;
    ck_assert(race_setup_build_track(&request.setup, &track, NULL, NULL));
    struct buffer file = {0};
    text_copy(track.source.title, sizeof track.source.title, "The host's");
    track_file_write(&track.source, &file);
    text_file_write(catalog_own_path("ring").text, file.data);

    text_copy(track.source.title, sizeof track.source.title, title);
    text_copy(request.setup.track, sizeof request.setup.track, "ring");
    request.track = &track;
    join_with(ann, request, (struct membership_options){0});
    type(ann, "r");
    wait_for(ann, "LAP 1/1");
    drive_to_the_finish(ann);
    wait_for(ann, "To the lobby");
    log_all_out();
    track_free(&track);
    buffer_free(&file);
    return shell_expect("driftty records");
}

START_TEST(in_an_arcade_the_hosts_track_keeps_records)
{
    ck_assert_contains(records_after_race_on("The host's"), "The host's");
}
END_TEST

START_TEST(in_an_arcade_a_track_with_a_visitors_title_keeps_none)
{
    ck_assert_ptr_null(strstr(records_after_race_on("Rude words"), "Ann"));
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
    ck_assert(shows(cy, "Is that you?") && !shows(ann, "Disconnected"));
    type(cy, "d\r");
    run(0.3);
    expect(ann, "a new login with your name");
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

START_TEST(a_driver_gets_the_prompts_and_a_spectator_a_menu)
{
    start_race_of_two();
    join(cy, "Cy");
    wait_for(cy, "You are in the next race");
    expect(cy, "Left/Right other car");
    type(cy, "\033");
    ck_assert(shows(cy, "never pauses") && !shows(cy, "Watching"));
    type(cy, "dd\r");
    expect(cy, "/ Settings");
    type(cy, "\033\033dddd\r");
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

START_TEST(a_spectator_starts_on_the_leader_and_may_choose_any_car)
{
    log_in(ann, "Ann");
    struct join_request request = request_of(ann, MODE_RACE);
    request.setup.plan.rules.cars = 3;
    join_with(ann, request, (struct membership_options){0});
    join(bob, "Bob");
    type(ann, "r");
    type(bob, "r");
    run(1);
    type(bob, "\033");
    run(5);
    log_in(cy, "Cy");
    request.watching = true;
    join_with(cy, request, (struct membership_options){0});
    wait_for(cy, "Watching Bob.");
    expect_no(cy, "next race");
    const int *watched = &live_race_of(cy)->watched, bobs = *watched;
    static const struct {
        uint32_t code;
        enum key_action action;
        int offset;
    } keys[] = {{'a', KEY_PRESS, 2}, {'a', KEY_REPEAT, 2}, {'a', KEY_RELEASE, 2},
                {'w', KEY_PRESS, 2}, {'d', KEY_PRESS, 0},  {'c', KEY_PRESS, 1},
                {'a', KEY_PRESS, 0}};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        send(cy, keys[i].code, keys[i].action);
        ck_assert_int_eq(*watched, (bobs + keys[i].offset) % 3);
    }
    wait_for(ann, "The race ends in");
    expect_no(ann, "No progress");
    wait_for(cy, "Watching Ann.");
    type(cy, "d");
    run(3);
    ck_assert_int_eq(*watched, bobs);
    type(cy, "?");
    expect(cy, "Keys");
    log_all_out();
}
END_TEST

START_TEST(a_held_key_or_a_button_takes_the_car_back_and_a_menu_lets_go_of_the_keys)
{
    start_race_of_two();
    ann->terminal.keyboard = TERM_KEYBOARD_KITTY;
    run(STEP_S);
    send(ann, CODE_LEFT, KEY_PRESS);
    type(ann, "\033");
    run(1);
    ck_assert(!controls_display(ann->app->controls, 0, now).lit[ACTION_LEFT]);
    expect(ann, "The race goes on");
    type(ann, "\r");
    run(3);
    send(ann, CODE_LEFT, KEY_RELEASE);
    type(ann, "m");
    ck_assert(shows(ann, TAKEN_OVER) && !shows(ann, " to go "));
    send(ann, CODE_UP, KEY_REPEAT);
    expect_no(ann, TAKEN_OVER);

    press_button(bob, PAD_START);
    expect(bob, "The race goes on");
    press_button(bob, PAD_B);
    expect(bob, TAKEN_OVER);
    press_button(bob, PAD_A);
    expect_no(bob, TAKEN_OVER);
    bob->terminal.width = APP_MIN_WIDTH - 1;
    type(bob, "q");
    ck_assert(!bob->app->done);
    log_all_out();
}
END_TEST

START_TEST(telemetry_follows_a_shared_race_and_leaving_keeps_its_replay)
{
    join(ann, "Ann");
    ann->app->options.record_path = "ann.replay";
    struct error error;
    ann->app->options.telemetry = telemetry_open("ann.jsonl", &error);
    type(ann, "r");
    run(4);
    type(ann, "\033dddd\r");
    expect(ann, "/ Race online");
    ck_assert_contains(shell_expect("driftty replay ann.replay --verify"), "verified");
    ck_assert(telemetry_close(ann->app->options.telemetry, &error));
    const long lines = strtol(shell_expect("wc -l <ann.jsonl"), NULL, 10);
    ck_assert(lines > 3 * TELEMETRY_HZ && lines < 5 * TELEMETRY_HZ);
    log_all_out();
}
END_TEST

START_TEST(others_see_a_drivers_paint_and_number)
{
    join(ann, "Ann");
    text_file_write(home_storage()->career.text,
                    "[career]\nformat = 2\nlook = 1 1 98\n[pro]\ntrophy = gold\n[end]\n");
    join(bob, "Bob");
    type(ann, "r");
    type(bob, "r");
    wait_for(ann, "LAP 1/1");
    wait_for(ann, "#98");
    const struct car_look *looks = live_race_of(ann)->shown->race->plan.rules.looks;
    const int own = race_session_own_car(live_race_of(ann)->shown);
    ck_assert(looks[!own].paint == 1 && looks[own].paint == 0 && looks[own].number == 0);
    log_all_out();
}

int main(void)
{
    return SUITE_RUN(splits_are_shown_against_the_best_lap_of_an_earlier_race,
                     others_see_a_drivers_paint_and_number,
                     in_an_arcade_the_hosts_track_keeps_records,
                     in_an_arcade_a_track_with_a_visitors_title_keeps_none,
                     a_finisher_and_a_late_comer_watch_and_only_a_driven_race_is_a_record,
                     the_autopilot_covers_for_a_menu_a_small_window_a_stall_and_a_new_login,
                     a_line_of_chat_outlasts_the_start_and_the_end_of_a_race,
                     a_line_begun_just_after_the_start_works_no_keys_of_the_race,
                     a_setting_that_is_being_typed_outlasts_the_start_of_a_race,
                     a_line_of_chat_outlasts_a_small_window_and_a_lost_room,
                     a_lost_room_is_said_so_and_its_race_is_kept,
                     a_driver_gets_the_prompts_and_a_spectator_a_menu,
                     in_a_pursuit_a_player_without_lives_no_longer_drives,
                     a_script_ends_after_its_races_or_fails_with_the_room,
                     a_spectator_starts_on_the_leader_and_may_choose_any_car,
                     a_held_key_or_a_button_takes_the_car_back_and_a_menu_lets_go_of_the_keys,
                     telemetry_follows_a_shared_race_and_leaving_keeps_its_replay);
}
