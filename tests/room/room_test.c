/* The lobby's rules, through real clients in simulated time. */
#include "driftty/base/text.h"
#include "driftty/store/catalog.h"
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
    return room_client_self(player->client)->name;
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
                     room_client_track(ann->client, 1)->source.title);
    ck_assert_str_ne(race->session.setup.track, "");
    ck_assert_int_eq(race->predicted.rules.models[race->car], CAR_MUSCLE);
    ck_assert_int_eq(race->predicted.rules.models[1 - race->car], CAR_RALLY);
    ck_assert_int_eq(race->predicted.rules.models[2], CAR_CLASSIC);
    ck_assert_int_eq(room_client_self(ann->client)->choices.vote, ROOM_NO_VOTE);
    ck_assert(!room_client_self(ann->client)->choices.ready);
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
    ck_assert_str_eq(room_client_setup(bob->client, 0)->track, "mine");
    ck_assert(records_digest(room_client_track(bob->client, 0)) == records_digest(&track));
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
    for (int race = 0; race <= CUP_ROUNDS; race++) {
        run_race(sim, ann);
        const int scored = race % CUP_ROUNDS + 1;
        ck_assert_int_eq(lobby->cup_round, scored);
        ck_assert_int_eq(lobby->choice_count, scored == CUP_ROUNDS ? ROOM_CHOICES : 1);
        ck_assert_int_eq(lobby->standings[0].cup_points, 15 * scored);
        ck_assert_int_eq(cup_total(&room_client_race(ann->client)->session.cup, 0), 15 * scored);
    }
    ck_assert_int_eq(lobby->standings[0].points, 15 * (CUP_ROUNDS + 1));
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
    ck_assert_str_eq(name_of(join(sim, "Annabellerin")), "Annabellerin");
    room_sim_run(sim, 2);
    ck_assert_contains(first->lost.text, "a new login has taken over");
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
    const struct chat *heard = room_client_chat(bob->client);
    ck_assert_int_eq(heard->count, 1 + 5);
    ck_assert_str_eq(heard->lines[0].text, "Ann has joined");
    ck_assert_str_eq(heard->lines[5].name, "Ann");
    ck_assert_str_eq(heard->lines[5].text, "%s]0;hi");
    ck_assert_contains(room_client_chat(ann->client)->lines[1].text, "Not sent");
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
                     the_silent_and_the_idle_are_let_go_in_the_end);
}
