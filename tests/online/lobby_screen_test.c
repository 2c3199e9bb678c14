/* The list of rooms, and the lobby. */
#include <stdio.h>

#include "driftty/base/text.h"
#include "driftty/draw/colors.h"
#include "driftty/os/file.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "online/players.h"

/* Where the text first starts, on a screen of ASCII. */
static struct pen pen_of(struct headless *game, const char *text)
{
    expect(game, text);
    struct cell_index cell = {0, 0};
    for (const char *at = game->text.data, *end = strstr(at, text); at < end; at++)
        cell = *at == '\n' ? (struct cell_index){0, cell.y + 1}
                           : (struct cell_index){cell.x + 1, cell.y};
    return grid_at(&game->grid, cell.x, cell.y)->pen;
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
    ck_assert_int_eq(pen_of(ann, "1 ring").bg, COLOR_GREEN);
    ck_assert_int_ne(pen_of(ann, "2 Meadow").bg, COLOR_GREEN);
    ck_assert_int_eq(pen_of(ann, "Driver A").fg, pens[ROLE_ACCENT].fg);
    ck_assert_int_eq(pen_of(ann, "Driver B").fg, pens[ROLE_STRONG].fg);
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

START_TEST(help_describes_the_mode_of_the_room)
{
    log_in(ann, "Ann");
    join_with(ann, request_of(ann, MODE_PURSUIT), (struct membership_options){0});
    wait_for(ann, "Race now");
    type(ann, "?\t");
    ck_assert(shows(ann, "Hunters") && !shows(ann, "Rivals"));
    log_all_out();
}
END_TEST

START_TEST(the_list_follows_the_rooms_and_keeps_its_cursor)
{
    log_in(cy, "");
    headless_go_to(cy, "Race online");
    type(cy, "\r");
    expect(cy, "The others will know you by it.");
    type(cy, "\r");
    type(cy, "\033");
    type(cy, "\r"); /* an empty name is an answer too */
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
    ck_assert(shows(ann, "> Drive next race") && !shows(ann, "R ready") && !shows(ann, "Ann  "));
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
    ck_assert(shows(ann, "> Cancel ready") && shows(bob, "The race starts in 15 s, or"));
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
    static const char *const votes[] = {"race 3", "race 2", "race 1", "none"};
    for (int i = 0; i < COUNT_OF(votes); i++) {
        type(ann, "a");
        expect(ann, votes[i]);
    }
    headless_click(ann, "3 circuit", 0);
    ck_assert(shows(ann, "race 3") && shows(ann, " 1 vote "));
    type(ann, "14");
    expect(ann, "race 1");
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
    const char *text = headless_draw(bob), *first = strstr(text, "| Ann: one");
    ck_assert_msg(first && strstr(first, "| Ann: two") && !strstr(text, "never"), "%s", text);
    ck_assert(strstr(text, "Ann: ") == first + 2 && !strstr(text, "Ann:  "));
    ck_assert(strstr(first, "\n  Bob has joined"));
    type(bob, "p");
    ck_assert(!shows(bob, "Ann: two") && !shows(bob, "starts in") && shows(bob, "2 drivers in"));
    type(ann, "three\r");
    expect(bob, "Ann: three");
    run(3);
    expect_no(bob, "Ann: three");
    type(ann, "t");
    join(cy, "Cy");
    type(ann, "\033");
    ck_assert(shows(ann, "Cy has joined") && !ann->app->notice.text[0]);
    type(cy, "r");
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
    expect(ann, "DRIVER       CAR                       CUP  PTS WINS\n");
    expect(ann, "15   15    1\n");
    type(ann, "1");
    expect_no(ann, "1 vote");
    ann->terminal.width = APP_MIN_WIDTH;
    ann->terminal.height = APP_MIN_HEIGHT;
    ck_assert(shows(ann, "CUP\n") && shows(ann, "Drifter  here ") && !shows(ann, "WINS"));
    log_all_out();
}
END_TEST

START_TEST(four_drivers_see_the_rival_who_leads_the_standings)
{
    log_in(ann, "Ann");
    struct join_request request = request_of(ann, MODE_RACE);
    request.setup.plan.rules.cars = 2;
    join_with(ann, request, (struct membership_options){0});
    type(ann, "r");
    wait_for(ann, "Results"); /* she has not driven */
    type(ann, "\r");
    join(bob, "Bob");
    join(cy, "Cy");
    join(&games[3], "Di");
    ck_assert(shows(ann, " Di ") && shows(ann, " Chat -"));
    expect(ann, " rival ");
    log_all_out();
}
END_TEST

static void choose_in_room_menu(struct headless *game, const char *label)
{
    headless_go_to(game, "Players and votes");
    type(game, "\r");
    headless_go_to(game, label);
    type(game, "\r");
}

START_TEST(a_spectator_who_has_points_is_gone_only_once_they_leave)
{
    join(ann, "Ann");
    type(ann, "r");
    wait_for(ann, "Results"); /* she has not driven */
    type(ann, "\r");
    join(bob, "Bob");
    choose_in_room_menu(ann, "Only watch");
    ck_assert(shows(bob, " watch ") && !shows(bob, " gone "));
    type(ann, "q");
    expect(bob, " gone ");
    log_all_out();
}
END_TEST

START_TEST(a_card_says_that_its_road_is_hilly_and_never_shows_part_of_a_name)
{
    join(ann, "Player");
    join(bob, "Player 2");
    type(bob, "n");
    headless_go_to(bob, "Hills");
    type(bob, "\r");
    headless_go_to(bob, "Put it on the ballot");
    type(bob, "\r");
    run(0.3);
    expect(ann, " hilly -");
    expect(ann, "NEXT  1 vote --");
    log_all_out();
}
END_TEST

START_TEST(a_race_is_proposed_in_any_mode_of_a_room_and_its_track_can_be_kept)
{
    join(ann, "Ann");
    ck_assert(shows(ann, "A friend joins you with") && shows(ann, "driftty join --via "));
    join(bob, "Bob");
    expect_no(ann, "A friend joins");
    type(bob, "n");
    for (enum mode mode = 0; mode < MODES; mode++)
        ck_assert(shows(bob, modes[mode].label) == !modes[mode].has_ghost);
    type(bob, "\t");
    headless_go_to(bob, "Same car");
    type(bob, "\r");
    headless_go_to(bob, "Put it on the ballot");
    type(bob, "\r");
    run(0.3);
    ck_assert(shows(ann, "Drift, 1 lap, all drifter") && shows(ann, "NEXT  1 vote Bob"));
    expect(ann, "Bob proposes race 3");

    const struct path folder = paths_parent(catalog_own_path("any").text);
    choose_in_room_menu(ann, "Keep the track");
    type(ann, "\r");
    struct file_list kept = file_list(folder.text, TRACK_FILE_EXTENSION);
    ck_assert_int_eq(kept.count, 2);
    struct track track;
    ck_assert(catalog_load(paths_join(folder.text, kept.names[1]).text, &track, NULL, NULL));
    track_free(&track);
    file_list_free(&kept);
    log_all_out();
}
END_TEST

START_TEST(a_name_is_changed_for_one_login_and_a_pest_is_muted_and_removed)
{
    join(ann, "Ann");
    join(bob, "Bob");
    join(cy, "Cy");
    choose_in_room_menu(cy, "Change your name");
    type(cy, "Pest\r\033");
    expect(ann, "Cy is now Pest");
    ck_assert_str_eq(cy->app->config.settings.game.names[0], "Cy");
    choose_in_room_menu(ann, "Mute or remove Pest");
    type(ann, "\r\rd\r\033");
    type(cy, "tspam\r");
    ck_assert(shows(bob, "Pest: spam") && !shows(ann, "spam"));
    expect(bob, "Ann votes to remove Pest (1 of 2 needed)");
    choose_in_room_menu(bob, "Mute or remove Pest");
    type(bob, "d\r");
    expect(cy, "Disconnected");
    expect(ann, "Pest is removed for 10 minutes");
    log_all_out();
}
END_TEST

START_TEST(phrases_are_sent_in_a_race_and_votes_end_it_and_the_evening)
{
    join(ann, "Ann");
    type(ann, "r");
    join(bob, "Bob");
    type(ann, "y");
    expect(bob, "Ann: You're fast!");
    type(bob, "x");
    expect(ann, "Bob votes to end the race");
    type(ann, "\033ddd\r\r");
    wait_for(bob, "Results");
    type(ann, "\r");
    type(bob, "\r");
    choose_in_room_menu(ann, "Vote to end the evening");
    choose_in_room_menu(bob, "Vote to end the evening");
    ck_assert(shows(ann, "The evening goes to") && shows(bob, "1st"));
    type(ann, "\r");
    ck_assert(shows(ann, "standings have been reset") && !shows(ann, "PTS"));
    log_all_out();
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        a_card_says_that_its_road_is_hilly_and_never_shows_part_of_a_name,
        a_race_is_proposed_in_any_mode_of_a_room_and_its_track_can_be_kept,
        a_name_is_changed_for_one_login_and_a_pest_is_muted_and_removed,
        phrases_are_sent_in_a_race_and_votes_end_it_and_the_evening,
        the_title_and_the_list_show_who_is_there_and_a_room_can_be_made,
        the_lobby_shows_cars_votes_chat_and_the_countdown,
        a_full_room_fits_the_smallest_window_and_refuses_one_more,
        waiting_is_not_idling_but_nobody_waits_for_an_absent_driver,
        help_describes_the_mode_of_the_room, the_list_follows_the_rooms_and_keeps_its_cursor,
        the_title_counts_drivers_and_a_new_room_has_any_mode_but_the_time_trial,
        the_lobby_says_what_it_waits_for, every_row_of_the_lobbys_menu_does_what_it_says,
        chat_is_listed_in_the_lobby_and_announced_over_other_screens,
        the_table_has_a_cups_points_with_rivals_and_those_who_have_gone,
        four_drivers_see_the_rival_who_leads_the_standings,
        a_spectator_who_has_points_is_gone_only_once_they_leave);
}
