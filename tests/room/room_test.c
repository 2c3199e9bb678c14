/* The lobby's rules, through real clients in simulated time. */
#include "driftty/base/text.h"
#include "driftty/store/catalog.h"
#include "room/protocol.h"
#include "support/room_sim.h"
#include "support/suite.h"

static struct sim_player *join(struct room_sim *sim, const char *name)
{
    const struct join_request request = room_sim_request(name);
    return room_sim_join(sim, &request);
}

static struct sim_player *watch(struct room_sim *sim, const char *name)
{
    struct join_request request = room_sim_request(name);
    request.watching = true;
    return room_sim_join(sim, &request);
}

static const char *name_of(const struct sim_player *player)
{
    return room_client_state(player->client)->self->name;
}

static enum room_phase phase_after(struct room_sim *sim, double seconds)
{
    room_sim_run(sim, seconds);
    return room_lobby(sim->room)->phase;
}

static void run_race(struct room_sim *sim, const struct sim_player *ready)
{
    room_sim_ready(ready);
    ck_assert(room_sim_run_until(sim, ROOM_RACING, 30));
    ck_assert(room_sim_run_until(sim, ROOM_RESULTS, 300));
    room_sim_run(sim, 0.5);
}

START_TEST(a_race_starts_when_all_are_ready_or_15_seconds_after_the_first)
{
    for (int both = false; both <= true; both++) {
        struct room_sim *sim = room_sim_new(1);
        const struct sim_player *ann = join(sim, "Ann"), *bob = join(sim, "Bob");
        watch(sim, "Cy");
        ck_assert_int_eq(phase_after(sim, 20), ROOM_LOBBY);
        room_sim_ready(ann);
        ck_assert_int_eq(phase_after(sim, 5.5), ROOM_LOBBY);
        ck_assert_int_eq(room_client_lobby(bob->client)->starts_in, 10);
        if (both)
            room_sim_ready(bob);
        else
            ck_assert_int_eq(phase_after(sim, 9.45), ROOM_LOBBY);
        ck_assert_int_eq(phase_after(sim, 0.1), ROOM_RACING);
        ck_assert_int_eq(room_client_race(bob->client)->predicted.rules.players, 2);
        room_sim_free(sim);
    }
}
END_TEST

START_TEST(an_absent_driver_is_on_the_grid_but_not_waited_for)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann"), *bob = join(sim, "Bob");
    join(sim, "Cy")->frozen_until = INFINITY;
    room_client_choose(bob->client, (struct member_choices){PRESENCE_AWAY, .vote = ROOM_NO_VOTE});
    room_sim_run(sim, 3);
    room_sim_ready(ann);
    ck_assert_int_eq(phase_after(sim, 0.1), ROOM_RACING);
    ck_assert_int_eq(room_client_race(ann->client)->predicted.rules.players, 3);
    room_sim_free(sim);
}
END_TEST

START_TEST(start_at_waits_for_that_many_drivers_and_for_nothing_else)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.start_at = 3;
    room_sim_ready(room_sim_join(sim, &request));
    room_sim_ready(join(sim, "Bob"));
    watch(sim, "Cy");
    ck_assert_int_eq(phase_after(sim, 30), ROOM_LOBBY);
    join(sim, "Di");
    ck_assert_int_eq(phase_after(sim, 0.1), ROOM_RACING);
    ck_assert(room_sim_run_until(sim, ROOM_LOBBY, 100));
    ck_assert(room_sim_run_until(sim, ROOM_RACING, 15.1));
    room_sim_free(sim);
}
END_TEST

START_TEST(the_vote_picks_the_track_and_each_driver_their_car)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann"), *bob = join(sim, "Bob");
    room_client_choose(ann->client, (struct member_choices){.car = CAR_RALLY, true, .vote = 1});
    room_client_choose(bob->client, (struct member_choices){.car = CAR_MUSCLE, true, ROOM_NO_VOTE});
    room_sim_run(sim, 0.2);
    const struct room_race *race = room_client_race(bob->client);
    ck_assert_str_eq(race->session.track.source.title,
                     room_client_state(ann->client)->ballot[1].track.source.title);
    ck_assert_str_ne(race->session.setup.track, "");
    ck_assert_int_eq(race->predicted.rules.models[race->car], CAR_MUSCLE);
    ck_assert_int_eq(race->predicted.rules.models[1 - race->car], CAR_RALLY);
    ck_assert_int_eq(race->predicted.rules.models[2], CAR_CLASSIC);
    ck_assert_int_eq(room_client_state(ann->client)->self->choices.vote, ROOM_NO_VOTE);
    ck_assert(!room_client_state(ann->client)->self->choices.ready);
    room_sim_run(sim, 1);
    ck_assert_str_eq(bob->lost.text, ""); /* the room's first hash is of the same race */
    room_sim_free(sim);
}
END_TEST

START_TEST(the_makers_track_travels_by_its_name_and_not_its_path)
{
    struct room_sim *sim = room_sim_new(1);
    struct track track;
    ck_assert(catalog_load_shipped("oval", &track, NULL));
    struct join_request request = room_sim_request("Ann");
    text_copy(request.setup.track, sizeof request.setup.track, "/home/ann/mine.track");
    request.track = &track;
    room_sim_join(sim, &request);
    const struct sim_player *bob = join(sim, "Bob");
    ck_assert_str_eq(room_client_state(bob->client)->ballot[0].setup.track, "mine");
    ck_assert(records_digest(&room_client_state(bob->client)->ballot[0].track) ==
              records_digest(&track));
    track_free(&track);
    room_sim_free(sim);
}
END_TEST

START_TEST(points_add_up_over_the_evening_and_the_leader_starts_last)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.setup.plan.rules.cars = 1;
    const struct sim_player *ann = room_sim_join(sim, &request);
    run_race(sim, ann);
    join(sim, "Bob");
    run_race(sim, ann);
    const struct lobby *lobby = room_client_lobby(ann->client);
    ck_assert_int_eq(room_client_race(ann->client)->car, 1);
    ck_assert_int_eq(lobby->standing_count, 2);
    ck_assert_str_eq(lobby->standings[0].name, "Ann");
    ck_assert_int_eq(lobby->standings[0].points + lobby->standings[1].points, 15 + 15 + 12);
    ck_assert_int_eq(lobby->standings[0].wins + lobby->standings[1].wins, 2);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_cup_has_five_rounds_with_no_vote_between_them)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.setup.plan.rules.mode = MODE_CUP;
    request.setup.plan.rules.cars = 1;
    struct sim_player *ann = room_sim_join(sim, &request);
    ann->away = true;
    const struct lobby *lobby = room_client_lobby(ann->client);
    for (int race = 0; race < CUP_ROUNDS + 2; race++) {
        run_race(sim, ann);
        const int scored = race % CUP_ROUNDS + 1;
        ck_assert_int_eq(lobby->cup_round, scored);
        ck_assert_int_eq(lobby->choice_count, scored == CUP_ROUNDS ? ROOM_CHOICES : 1);
        ck_assert_int_eq(lobby->standings[0].cup_points, 15 * scored);
        ck_assert_int_eq(cup_total(&room_client_race(ann->client)->session.cup, 0), 15 * scored);
    }
    ck_assert_int_eq(lobby->standings[0].points, 15 * (CUP_ROUNDS + 2));
    room_sim_free(sim);
}
END_TEST

START_TEST(one_name_twice_is_told_apart_and_a_dropped_login_gives_it_up)
{
    struct room_sim *sim = room_sim_new(1);
    struct sim_player *first = join(sim, "Annabellerina");
    ck_assert_str_eq(name_of(first), "Annabellerin");
    ck_assert_str_eq(name_of(join(sim, "ANNABELLERIN")), "ANNABELLER 2");
    ck_assert_str_eq(name_of(join(sim, "")), "Player");
    ck_assert_str_eq(name_of(join(sim, "\033[2J\n")), "[2J");
    ck_assert_str_eq(name_of(join(sim, "\u3164")), "Player 2");
    ck_assert_str_eq(name_of(join(sim, "Äö\u00a0B")), "Äö B");
    ck_assert_str_eq(name_of(join(sim, "äÖ b")), "äÖ b 2");
    first->stalled_until = sim->now + 4;
    room_sim_run(sim, 3);
    ck_assert_str_eq(name_of(join(sim, "Annabellerina")), "Annabellerin");
    room_sim_run(sim, 2);
    ck_assert_contains(first->lost.text, "come back by a new login");
    room_sim_free(sim);
}
END_TEST

START_TEST(a_full_room_refuses_and_says_its_limit)
{
    struct room_sim *sim = room_sim_new(1);
    for (int i = 0; i < ROOM_MEMBERS; i++)
        ck_assert_str_eq((i < ROOM_DRIVERS ? join : watch)(sim, "Ann")->lost.text, "");
    ck_assert_contains(join(sim, "Bob")->lost.text, "room main has 12 drivers");
    ck_assert_contains(watch(sim, "Bob")->lost.text, "room main has 32 spectators");
    room_sim_free(sim);

    sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.setup.plan.rules.mode = MODE_PURSUIT;
    request.start_at = 3;
    ck_assert_contains(room_sim_join(sim, &request)->lost.text, "at most 2 drivers");
    request.start_at = 0;
    room_sim_join(sim, &request);
    join(sim, "Bob");
    ck_assert_contains(join(sim, "Cy")->lost.text, "room main has 2 drivers");
    room_sim_free(sim);
}
END_TEST

START_TEST(chat_stays_text_and_is_rationed)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann"), *bob = watch(sim, "Bob");
    for (int i = 0; i < 7; i++)
        room_client_say(ann->client, "%s\033]0;hi\a");
    room_sim_run(sim, 0.1);
    const struct chat *heard = &room_client_state(bob->client)->chat;
    ck_assert_int_eq(heard->count, 5);
    ck_assert_str_eq(chat_latest(&room_client_state(bob->client)->notices)->text, "Ann has joined");
    ck_assert_str_eq(heard->lines[4].name, "Ann");
    ck_assert_str_eq(heard->lines[4].text, "%s]0;hi");
    ck_assert_contains(chat_latest(&room_client_state(ann->client)->notices)->text, "Not sent");
    room_sim_free(sim);
}
END_TEST

START_TEST(the_silent_and_the_idle_are_let_go_in_the_end)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann");
    join(sim, "Bob")->frozen_until = INFINITY;
    const struct lobby *lobby = room_lobby(sim->room);
    for (int second = 1; second <= 2 * 60 * 60 + 1; second++) {
        sim->now += 0.99;
        room_sim_run(sim, 0.01);
        if (second == 590 || second == 610 || second == 7100)
            ck_assert_int_eq(lobby->member_count, second < 600 ? 2 : 1);
    }
    room_sim_run(sim, 20);
    ck_assert_contains(ann->lost.text, "120 idle minutes");
    ck_assert(room_is_over(sim->room, sim->now));
    room_sim_free(sim);
}
END_TEST

START_TEST(a_vote_or_a_ready_is_for_one_start_even_if_it_comes_late)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann");
    struct sim_player *bob = join(sim, "Bob");
    const struct lobby *lobby = room_lobby(sim->room);
    bob->stalled_until = sim->now + 4;
    room_client_choose(bob->client, (struct member_choices){.car = CAR_RALLY, true, .vote = 2});
    room_client_choose(ann->client, (struct member_choices){.ready = true, .vote = 1});
    ck_assert_int_eq(phase_after(sim, 3), ROOM_RACING);
    room_sim_run(sim, 2);
    for (int i = 0; i < 2; i++)
        ck_assert(lobby->members[i].choices.vote == ROOM_NO_VOTE &&
                  !lobby->members[i].choices.ready);
    ck_assert_int_eq(lobby->members[1].choices.car, CAR_RALLY);
    room_sim_free(sim);
}
END_TEST

START_TEST(the_countdown_stops_when_nobody_is_ready_any_more)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann"), *bob = join(sim, "Bob");
    room_sim_ready(ann);
    room_sim_run(sim, 10);
    room_client_choose(ann->client, (struct member_choices){.vote = ROOM_NO_VOTE});
    ck_assert_int_eq(phase_after(sim, 10), ROOM_LOBBY);
    ck_assert_int_eq(room_client_lobby(bob->client)->starts_in, 0);
    room_sim_free(sim);
}
END_TEST

START_TEST(everyone_sees_each_choice_and_who_has_left)
{
    struct room_sim *sim = room_sim_new(1);
    struct sim_player *ann = join(sim, "Ann");
    const struct sim_player *bob = join(sim, "Bob"), *cy = watch(sim, "Cy");
    const struct lobby *seen = room_client_lobby(cy->client);
    room_sim_run(sim, 0.2);
    ck_assert_int_eq(lobby_votes(seen, ROOM_NO_VOTE), 3);
    const int changes = room_client_state(cy->client)->changes;
    room_client_choose(bob->client, (struct member_choices){.car = CAR_RALLY, .vote = 2});
    room_client_choose(cy->client, (struct member_choices){.ready = true, .vote = 1});
    room_sim_run(sim, 0.2);
    ck_assert_int_gt(room_client_state(cy->client)->changes, changes);
    ck_assert(lobby_votes(seen, 2) == 1 && lobby_votes(seen, 1) == 0);
    ck_assert(seen->members[1].choices.car == CAR_RALLY && !seen->members[2].choices.ready);
    room_sim_leave(sim, ann);
    room_sim_run(sim, 0.2);
    const struct driver_names drivers = lobby_list_drivers(seen);
    ck_assert_str_eq(drivers.text, "Bob");
    ck_assert_str_eq(name_of(cy), "Cy");
    ck_assert_int_eq(room_client_state(cy->client)->notices.count, 3);
    ck_assert_str_eq(room_client_state(cy->client)->notices.lines[2].text, "Ann has left");
    room_sim_free(sim);
}
END_TEST

START_TEST(a_spectator_does_not_take_over_a_stalled_drivers_name)
{
    struct room_sim *sim = room_sim_new(1);
    join(sim, "Ann")->stalled_until = INFINITY;
    room_sim_run(sim, 3);
    const struct sim_player *watcher = watch(sim, "Ann");
    ck_assert_str_eq(name_of(watcher), "Ann 2");
    ck_assert_int_eq(room_client_lobby(watcher->client)->members[0].choices.presence,
                     PRESENCE_STALLED);
    room_sim_free(sim);
}
END_TEST

START_TEST(the_results_last_five_seconds_and_bring_three_new_races)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann");
    ck_assert(room_client_state(ann->client)->ballot[0].setup.plan.rules.seed == 1);
    uint64_t seeds[ROOM_CHOICES];
    for (int i = 0; i < ROOM_CHOICES; i++)
        seeds[i] = room_client_state(ann->client)->ballot[i].setup.plan.rules.seed;
    run_race(sim, ann);
    for (int i = 0; i < ROOM_CHOICES; i++) {
        const struct race_setup *setup = &room_client_state(ann->client)->ballot[i].setup;
        ck_assert(setup->plan.rules.seed != seeds[i] && setup->plan.rules.laps == 1);
        ck_assert_int_eq(setup->track[0] != '\0', i == 1);
    }
    ck_assert_int_eq(room_client_state(ann->client)->ballot[2].setup.layout, LAYOUT_MIXED);
    room_sim_ready(ann);
    ck_assert_int_eq(phase_after(sim, 4.4), ROOM_RESULTS);
    ck_assert_int_eq(phase_after(sim, 0.2), ROOM_RACING);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_ballot_keeps_the_daily_and_offers_other_roads_on_hills_the_right_way_round)
{
    struct offer terms = {.setup = room_sim_request("Ann").setup};
    text_copy(terms.setup.day.text, sizeof terms.setup.day.text, "2030-01-02");
    terms.setup.reverse = true;
    struct ballot ballot = {0};
    struct rng rng = rng_make(1, 0);
    ballot_draw(&ballot, &terms, true, &rng);
    ck_assert(ballot.offers[0].setup.plan.rules.seed == 1 && ballot.offers[0].setup.day.text[0]);
    ck_assert(!ballot.offers[1].setup.reverse && !ballot.offers[2].setup.day.text[0]);
    for (int i = 0; i < ballot.count; i++)
        ck_assert_int_eq(strstr(ballot.offers[i].text.data, "\nformat = 2\n") != NULL, i > 0);

    text_copy(terms.setup.track, sizeof terms.setup.track, ballot.offers[1].setup.track);
    buffer_add_text(&terms.text, ballot.offers[1].text.data);
    rng = rng_make(1, 0);
    ballot_draw(&ballot, &terms, true, &rng);
    ck_assert_str_eq(ballot.offers[0].text.data, terms.text.data);
    ck_assert_str_ne(ballot.offers[1].setup.track, terms.setup.track);
    buffer_free(&terms.text);
    ballot_free(&ballot);
}
END_TEST

START_TEST(an_arena_makes_a_pursuit_and_a_road_a_race_whatever_was_asked)
{
    struct offer arena = {.setup = room_sim_request("Ann").setup}, road = arena;
    arena.setup.plan.rules.mode = MODE_PURSUIT;
    ck_assert(offer_settle(&arena, NULL) && offer_settle(&road, NULL));
    arena.setup.plan.rules.mode = MODE_DRIFT;
    road.setup.plan.rules.mode = MODE_TRIAL;
    struct track track;
    ck_assert(!offer_build_track(&arena, &track, NULL));
    ck_assert(offer_settle(&arena, NULL) && offer_settle(&road, NULL));
    ck_assert_int_eq(arena.setup.plan.rules.mode, MODE_PURSUIT);
    ck_assert_int_eq(road.setup.plan.rules.mode, MODE_RACE);
    buffer_free(&arena.text);
    buffer_free(&road.text);
}
END_TEST

START_TEST(standings_go_by_the_cup_then_points_then_wins_and_forget_the_last_who_has_left)
{
    struct lobby lobby = {.standing_count = ROOM_STANDINGS};
    lobby.standings[0] = (struct standing){"Di", .points = 20, .wins = 2};
    lobby.standings[1] = (struct standing){"Cy", .points = 30};
    lobby.standings[2] = (struct standing){"Bob", .points = 30, .wins = 1};
    lobby.standings[3] = (struct standing){"Ann", .points = 10, .cup_points = 5};
    lobby.standings[ROOM_STANDINGS - 2] = (struct standing){.name = "Gone"};
    lobby.standings[ROOM_STANDINGS - 1] = (struct standing){"Last", .wins = 1};
    static const struct race race = {.plan.rules = {.cars = 2, .players = 2},
                                     .world.rules.cars = 2,
                                     .roster.names = {"New", "Last"}};
    standings_score(&lobby, &race);
    static const char *const order[] = {"Ann", "Bob", "Cy", "Di", "Last"};
    for (int row = 0; row < COUNT_OF(order); row++)
        ck_assert_int_eq(standings_find(&lobby, order[row], false), row);
    ck_assert(standings_find(&lobby, "New", false) > 0 && standings_find(&lobby, "New", true) < 0);
    ck_assert_int_eq(standings_find(&lobby, "Gone", false), -1);
    standings_start_cup(&lobby);
    ck_assert_int_eq(standings_find(&lobby, "Ann", false), 3);
}
END_TEST

START_TEST(a_quiet_room_is_not_stalled_but_a_silent_one_is_and_is_lost_after_a_minute)
{
    struct room_sim *sim = room_sim_new(1);
    struct sim_player *ann = join(sim, "Ann");
    room_sim_run(sim, 5);
    ck_assert(!room_client_is_stalled(ann->client, sim->now));
    ck_assert_int_eq(room_lobby(sim->room)->members[0].choices.presence, PRESENCE_HERE);
    ann->stalled_until = INFINITY;
    room_sim_run(sim, 58);
    ck_assert(room_client_is_stalled(ann->client, sim->now) && !ann->lost.text[0]);
    room_sim_run(sim, 3);
    ck_assert_contains(ann->lost.text, "has not answered for 60 seconds");
    room_sim_free(sim);
}
END_TEST

START_TEST(a_newcomer_hears_the_latest_chat_once_and_in_order)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann");
    for (int i = 0; i < 20; i++) {
        room_client_say(ann->client, (char[]){(char)('a' + i), '\0'});
        room_client_say(ann->client, " ");
        room_sim_run(sim, 2);
    }
    const struct chat *heard = &room_client_state(watch(sim, "Bob")->client)->chat;
    ck_assert_int_eq(heard->count, ROOM_CHAT_LINES);
    ck_assert_str_eq(heard->lines[0].text, "e");
    ck_assert_str_eq(heard->lines[ROOM_CHAT_LINES - 1].text, "t");
    room_sim_free(sim);
}
END_TEST

START_TEST(a_driver_comes_in_the_car_that_they_asked_for)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.car = CAR_MUSCLE;
    request.start_at = 2;
    const struct sim_player *ann = room_sim_join(sim, &request);
    request.car = CAR_AUTO;
    ck_assert_str_eq(room_sim_join(sim, &request)->lost.text, "");
    room_sim_run(sim, 0.1);
    ck_assert_int_eq(room_client_race(ann->client)->predicted.rules.models[0], CAR_MUSCLE);
    ck_assert_int_eq(room_client_race(ann->client)->predicted.rules.models[1], CAR_CLASSIC);
    room_sim_free(sim);
}
END_TEST

START_TEST(the_count_of_changes_rises_with_chat_or_a_choice_and_not_with_time)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann");
    const int changes = room_client_state(ann->client)->changes;
    room_client_choose(ann->client, room_client_state(ann->client)->self->choices);
    room_sim_run(sim, 3);
    ck_assert_int_eq(room_client_state(ann->client)->changes, changes);
    room_client_say(ann->client, "hello");
    room_sim_run(sim, 0.1);
    ck_assert_int_eq(room_client_state(ann->client)->changes, changes + 1);
    room_sim_ready(ann);
    ck_assert_int_eq(room_client_state(ann->client)->changes, changes + 2);
    room_sim_free(sim);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_race_starts_when_all_are_ready_or_15_seconds_after_the_first,
                     an_absent_driver_is_on_the_grid_but_not_waited_for,
                     start_at_waits_for_that_many_drivers_and_for_nothing_else,
                     the_vote_picks_the_track_and_each_driver_their_car,
                     the_makers_track_travels_by_its_name_and_not_its_path,
                     points_add_up_over_the_evening_and_the_leader_starts_last,
                     a_cup_has_five_rounds_with_no_vote_between_them,
                     one_name_twice_is_told_apart_and_a_dropped_login_gives_it_up,
                     a_full_room_refuses_and_says_its_limit, chat_stays_text_and_is_rationed,
                     the_silent_and_the_idle_are_let_go_in_the_end,
                     a_vote_or_a_ready_is_for_one_start_even_if_it_comes_late,
                     the_countdown_stops_when_nobody_is_ready_any_more,
                     everyone_sees_each_choice_and_who_has_left,
                     a_spectator_does_not_take_over_a_stalled_drivers_name,
                     the_results_last_five_seconds_and_bring_three_new_races,
                     a_ballot_keeps_the_daily_and_offers_other_roads_on_hills_the_right_way_round,
                     an_arena_makes_a_pursuit_and_a_road_a_race_whatever_was_asked,
                     standings_go_by_the_cup_then_points_then_wins_and_forget_the_last_who_has_left,
                     a_quiet_room_is_not_stalled_but_a_silent_one_is_and_is_lost_after_a_minute,
                     a_newcomer_hears_the_latest_chat_once_and_in_order,
                     a_driver_comes_in_the_car_that_they_asked_for,
                     the_count_of_changes_rises_with_chat_or_a_choice_and_not_with_time);
}
