/* Who is who in a room, and what its drivers decide together, in simulated time. */
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "room/protocol.h"
#include "support/room_sim.h"
#include "support/suite.h"

static struct sim_player *join_as(struct room_sim *sim, const char *name, uint64_t token,
                                  uint64_t visitor)
{
    struct join_request request = room_sim_request(name);
    request.token = token;
    request.visitor = visitor;
    request.in_arcade = visitor != 0;
    struct sim_player *player = room_sim_join(sim, &request);
    room_sim_run(sim, 0.1);
    return player;
}

static struct sim_player *join(struct room_sim *sim, const char *name)
{
    return join_as(sim, name, 0, 0);
}

static const struct lobby_member *self_of(const struct sim_player *player)
{
    return room_client_state(player->client)->self;
}

static int car_of(const struct sim_player *player)
{
    return room_client_race(player->client)->car;
}

static const char *notice_of(const struct sim_player *player)
{
    return chat_latest(&room_client_state(player->client)->notices)->text;
}

static void ask(struct room_sim *sim, const struct sim_player *player,
                struct member_request request)
{
    room_client_request(player->client, request);
    room_sim_run(sim, 0.3);
}

static void vote(struct room_sim *sim, const struct sim_player *player, enum vote_kind kind,
                 int value)
{
    ask(sim, player, (struct member_request){REQUEST_VOTE, kind, .value = value});
}

static void propose_laps(struct room_sim *sim, const struct sim_player *player, int laps)
{
    struct race_setup setup = room_sim_request("").setup;
    setup.plan.rules.laps = laps;
    room_client_propose(player->client, &setup, NULL, false);
    room_sim_run(sim, 0.3);
}

static int next_laps(const struct sim_player *player)
{
    const int next = lobby_leading_choice(room_client_lobby(player->client));
    return room_client_state(player->client)->ballot[next].setup.plan.rules.laps;
}

static void start_race(struct room_sim *sim)
{
    for (const struct sim_player *player = sim->players; player->client; player++)
        room_sim_ready(player);
    ck_assert(room_sim_run_until(sim, ROOM_RACING, 6));
    room_sim_run(sim, 0.3);
}

static void finish_race(struct room_sim *sim)
{
    ck_assert(room_sim_run_until(sim, ROOM_RESULTS, 100));
    room_sim_run(sim, 0.3);
    ck_assert_int_eq(sim->ends_differing, 0);
}

START_TEST(a_stalled_drivers_car_goes_only_to_the_same_program_or_key)
{
    static const struct {
        const char *name, *again;
        uint64_t visitor, token_again, visitor_again;
        bool given, asked;
    } cases[] = {
        {"", "", 0, 3, 0, false, false},       {"Player", "Player", 0, 3, 0, false, false},
        {"", "", 0, 1, 0, true, false},        {"Ann", "Ann", 0, 3, 0, false, true},
        {"Ann", "Ann", 7, 3, 7, true, false},  {"Ann", "Ann", 7, 3, 8, false, false},
        {"Ann", "Ann", 7, 3, 0, false, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct room_sim *sim = room_sim_new(1);
        struct sim_player *first = join_as(sim, cases[i].name, 1, cases[i].visitor);
        join_as(sim, "", 2, 0);
        start_race(sim);
        first->stalled_until = sim->now + 4;
        room_sim_run(sim, 3);
        const struct sim_player *third =
            join_as(sim, cases[i].again, cases[i].token_again, cases[i].visitor_again);
        room_sim_run(sim, 1.5);
        ck_assert_msg((car_of(third) == 0) == cases[i].given, "case %d", i);
        ck_assert_msg((first->lost.text[0] != 0) == cases[i].given, "case %d", i);
        ck_assert_str_eq(room_client_state(third->client)->question, cases[i].asked ? "Ann" : "");
        room_sim_free(sim);
    }
}
END_TEST

START_TEST(a_login_of_the_same_name_gets_the_car_by_saying_so_and_everyone_is_told)
{
    enum { NO, YES, YES_TOO_LATE, ANSWERS };
    for (int answer = 0; answer < ANSWERS; answer++) {
        struct room_sim *sim = room_sim_new(1);
        struct sim_player *old = join_as(sim, "Ann", 1, 0);
        const struct sim_player *bob = join(sim, "Bob");
        start_race(sim);
        old->stalled_until = sim->now + 4;
        room_sim_run(sim, 3);
        const struct sim_player *again = join_as(sim, "ann", 2, 0);
        room_sim_run(sim, answer == YES_TOO_LATE ? 2 : 0);
        ask(sim, again, (struct member_request){REQUEST_ANSWER, .value = answer != NO});
        room_sim_run(sim, 1.5);
        ck_assert_str_eq(self_of(again)->name, answer == YES ? "Ann" : "ann 2");
        ck_assert_int_eq(car_of(again), answer == YES ? 0 : NO_CAR);
        ck_assert_str_eq(room_client_state(again->client)->question, "");
        ck_assert((strstr(old->lost.text, "said that it is you") != NULL) == (answer == YES));
        if (answer == YES) {
            ck_assert_str_eq(notice_of(bob), "ann 2 is Ann, by a new login");
            finish_race(sim);
            ck_assert_int_eq(sim->ends_seen, 2);
        }
        room_sim_free(sim);
    }
}
END_TEST

static bool is_not_zed(uint64_t visitor, const char *name)
{
    (void)visitor;
    return !text_same_name(name, "Zed");
}

START_TEST(points_follow_a_new_name_and_no_name_of_another_can_be_taken)
{
    struct room_sim *sim = room_sim_new(1);
    room_set_name_check(sim->room, is_not_zed);
    const struct sim_player *ann = join_as(sim, "Ann", 1, 7);
    struct sim_player *bob = join(sim, "Bob");
    start_race(sim);
    ask(sim, ann, (struct member_request){REQUEST_RENAME, .name = "Anna"});
    ck_assert_contains(notice_of(ann), "once your race is over");
    finish_race(sim);
    room_sim_leave(sim, bob);
    ask(sim, ann, (struct member_request){REQUEST_RENAME, .name = "BOB"});
    ck_assert_contains(notice_of(ann), "BOB is taken");
    ask(sim, ann, (struct member_request){REQUEST_RENAME, .name = "Zed"});
    ck_assert_contains(notice_of(ann), "Zed is taken");
    ask(sim, ann, (struct member_request){REQUEST_RENAME, .name = "Anna"});
    ck_assert_str_eq(notice_of(ann), "Ann is now Anna");
    const struct lobby *lobby = room_client_lobby(ann->client);
    ck_assert(standings_find(lobby, "Anna", false) >= 0 && standings_find(lobby, "Ann", false) < 0);
    room_sim_free(sim);
}
END_TEST

START_TEST(standings_outlast_their_server_and_a_vote_ends_them_with_a_podium)
{
    struct room_sim *sim = room_sim_new(1);
    join_as(sim, "Ann", 1, 7);
    join_as(sim, "Bob", 2, 0);
    join_as(sim, "", 3, 0);
    start_race(sim);
    finish_race(sim);
    struct buffer saved = {0};
    room_save_standings(sim->room, &saved);
    room_sim_free(sim);

    sim = room_sim_new(2);
    saved.size--;
    room_load_standings(sim->room, &saved);
    ck_assert_int_eq(room_lobby(sim->room)->standing_count, 0);
    saved.size++;
    room_load_standings(sim->room, &saved);
    buffer_free(&saved);
    const struct sim_player *ann = join_as(sim, "Ann", 4, 7), *bob = join_as(sim, "Bob", 5, 0);
    ck_assert_str_eq(self_of(ann)->name, "Ann");
    ck_assert_str_eq(room_client_state(bob->client)->question, "Bob");
    const struct lobby *lobby = room_client_lobby(ann->client);
    const struct standing best = lobby->standings[0];
    ck_assert(lobby->standing_count == 2 && best.points > 0);
    vote(sim, ann, VOTE_RESET, 1);
    ck_assert_str_eq(notice_of(bob), "Ann votes to end the evening (1 of 2 needed)");
    ck_assert_int_eq(lobby->standing_count, 2);
    vote(sim, bob, VOTE_RESET, 1);
    ck_assert(lobby->standing_count == 0 && lobby->resets == 1);
    ck_assert_str_eq(lobby->podium[0].name, best.name);
    room_sim_free(sim);
}
END_TEST

START_TEST(saved_standings_with_a_name_twice_or_an_empty_one_are_not_believed)
{
    static const char *const second_names[] = {"Bob", "ANN", ""};
    for (int i = 0; i < COUNT_OF(second_names); i++) {
        struct lobby lobby = {.standings = {{.name = "Ann"}}, .standing_count = 2};
        text_copy(lobby.standings[1].name, NAME_SIZE, second_names[i]);
        struct buffer saved = {0};
        wire_saved_standings(MESSAGE_TO(&saved), &lobby);
        struct room *room = room_new(1);
        room_load_standings(room, &saved);
        ck_assert_int_eq(room_lobby(room)->standing_count, i == 0 ? 2 : 0);
        room_free(room);
        buffer_free(&saved);
    }
}
END_TEST

START_TEST(standings_of_format_1_still_open)
{
    struct buffer saved = {0};
    ck_assert(file_read(TEST_SOURCE_DIR "/tests/fixtures/format1.standings", 1024, &saved, NULL));
    struct room *room = room_new(1);
    room_load_standings(room, &saved);
    const struct lobby *lobby = room_lobby(room);
    ck_assert_int_eq(lobby->standing_count, 2);
    ck_assert_str_eq(lobby->standings[0].name, "Ann");
    ck_assert_int_eq(lobby->standings[0].points, 27);
    room_free(room);
    buffer_free(&saved);
}
END_TEST

START_TEST(a_script_gets_its_name_back_unasked_but_evicts_nobody)
{
    struct room_sim *sim = room_sim_new(1);
    struct sim_player *ann = join_as(sim, "Ann", 1, 0);
    start_race(sim);
    ann->stalled_until = INFINITY;
    room_sim_run(sim, 3);
    struct join_request script = room_sim_request("Ann");
    script.always_ready = true;
    script.token = 2;
    const struct sim_player *early = room_sim_join(sim, &script);
    ck_assert(text_same(self_of(early)->name, "Ann 2") &&
              !room_client_state(early->client)->question[0]);
    room_sim_leave(sim, ann);
    script.token = 3;
    ck_assert_int_eq(car_of(room_sim_join(sim, &script)), 0);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_proposal_is_raced_on_its_own_terms_and_one_made_in_a_race_waits)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann"), *bob = join(sim, "Bob");
    struct track track;
    ck_assert(catalog_load_shipped("oval", &track, NULL));
    struct race_setup setup = room_sim_request("").setup;
    text_copy(setup.track, sizeof setup.track, "/home/bob/mine.track");
    setup.fixed_laps = setup.plan.rules.items = true;
    rules_set_car(&setup.plan.rules, CAR_RALLY);
    room_client_propose(bob->client, &setup, &track, true);
    room_sim_run(sim, 0.4);
    ck_assert_int_eq(lobby_votes(room_client_lobby(ann->client), 2), 1);
    start_race(sim);
    const struct race_session *session = &room_client_race(ann->client)->session;
    ck_assert(records_digest(&session->track) == records_digest(&track));
    const struct rules *rules = &session->race->plan.rules;
    ck_assert(rules->items && rules->models[0] == CAR_RALLY && rules->models[1] == CAR_RALLY);
    track_free(&track);

    struct join_request late = room_sim_request("Cy");
    late.proposes = true;
    late.setup.plan.rules.laps = 7;
    room_sim_join(sim, &late);
    finish_race(sim);
    ck_assert_int_eq(sim->ends_seen, 3);
    ck_assert(next_laps(ann) == 7 && self_of(bob)->proposal == ROOM_NO_VOTE);
    room_sim_free(sim);
}
END_TEST

START_TEST(the_ballot_grows_to_its_limit_and_a_vote_does_not_pass_to_a_replacement)
{
    struct room_sim *sim = room_sim_new(1);
    for (int i = 0; i < ROOM_MOST_CHOICES; i++)
        propose_laps(sim, join(sim, (char[]){(char)('A' + i), '\0'}), 2 + i);
    const struct sim_player *first = &sim->players[0], *last = &sim->players[ROOM_MOST_CHOICES - 1];
    const struct lobby *lobby = room_client_lobby(last->client);
    ck_assert_int_eq(lobby->choice_count, ROOM_MOST_CHOICES);
    ck_assert_contains(notice_of(last), "the ballot is full");
    const int choice = self_of(first)->proposal;
    room_client_choose(last->client, (struct member_choices){.vote = choice});
    room_sim_run(sim, 0.3);
    ck_assert_int_eq(lobby_votes(room_lobby(sim->room), choice), 2);
    propose_laps(sim, first, RULES_MAX_LAPS);
    ck_assert_int_eq(room_client_state(last->client)->ballot[choice].setup.plan.rules.laps,
                     RULES_MAX_LAPS);
    ck_assert(lobby_votes(lobby, choice) == 1 && lobby_votes(room_lobby(sim->room), choice) == 1);
    for (int i = 0; i < 8; i++)
        propose_laps(sim, first, 1);
    ck_assert_contains(notice_of(first), "a request every two seconds");
    room_sim_free(sim);
}
END_TEST

START_TEST(a_proposal_keeps_to_an_arcades_limits)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann");
    struct offer offer = {.setup = room_sim_request("").setup};
    buffer_add_text(&offer.text, "[road]\nnode = -2000 -2000 24\nnode = 2000 -2000 24\n"
                                 "node = 2000 2000 24\nnode = -2000 2000 24\n");
    wire_proposal(MESSAGE_TO(room_client_output(ann->client)), &offer);
    buffer_free(&offer.text);
    room_sim_run(sim, 0.3);
    ck_assert_contains(notice_of(ann), "too large for a proposal");
    ck_assert_int_eq(self_of(ann)->proposal, ROOM_NO_VOTE);
    room_sim_free(sim);
}
END_TEST

START_TEST(what_a_maker_set_lapses_when_they_leave_but_a_hosts_terms_stay)
{
    for (int hosts = false; hosts <= true; hosts++) {
        struct room_sim *sim = room_sim_new(1);
        struct join_request request = room_sim_request("Ann");
        request.start_at = ROOM_DRIVERS;
        request.setup.plan.rules.laps = RULES_MAX_LAPS;
        request.proposes = true;
        request.host_terms = hosts;
        struct sim_player *ann = room_sim_join(sim, &request);
        const struct sim_player *bob = join(sim, "Bob");
        room_sim_ready(bob);
        ck_assert(!room_sim_run_until(sim, ROOM_RACING, 1));
        room_sim_leave(sim, ann);
        room_sim_run(sim, 0.2);
        ck_assert_int_eq(room_client_race(bob->client)->predicted.rules.laps,
                         hosts ? RULES_MAX_LAPS : settings_default().game.laps);
        room_sim_free(sim);
    }
}
END_TEST

START_TEST(a_later_scripts_flags_do_not_outvote_the_makers)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.start_at = 3;
    request.proposes = request.always_ready = true;
    for (int i = 0; i < request.start_at; i++) {
        request.setup.plan.rules.laps = 4 + i;
        room_sim_join(sim, &request);
    }
    room_sim_run(sim, 0.2);
    ck_assert_int_eq(room_client_race(sim->players[2].client)->predicted.rules.laps, 4);
    room_sim_free(sim);
}
END_TEST

START_TEST(one_who_waits_can_end_the_autopilots_race_but_a_drivers_only_after_five_minutes)
{
    for (int autopilot = false; autopilot <= true; autopilot++) {
        struct room_sim *sim = room_sim_new(1);
        struct join_request request = room_sim_request("Ann");
        request.setup.plan.rules.laps = RULES_MAX_LAPS;
        request.setup.plan.rules.cars = 1;
        room_sim_join(sim, &request)->away = autopilot;
        start_race(sim);
        room_sim_run(sim, 4);
        const struct sim_player *bob = join(sim, "Bob");
        vote(sim, bob, VOTE_END_RACE, 1);
        sim->players[0].stalled_until = sim->now + 4;
        ck_assert(!room_sim_run_until(sim, ROOM_RESULTS, autopilot ? 20 : 290));
        ck_assert(room_sim_run_until(sim, ROOM_RESULTS, 10));
        finish_race(sim);
        ck_assert_int_eq(next_laps(bob), settings_default().game.laps);
        room_sim_free(sim);
    }
}
END_TEST

START_TEST(a_pest_can_be_muted_under_any_name_and_a_majority_removes_them_for_ten_minutes)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann"), *bob = join(sim, "Bob");
    const struct sim_player *pest = join_as(sim, "Pest", 1, 7), *twin = join_as(sim, "Pest", 2, 7);
    room_client_mute(ann->client, self_of(pest)->id, true);
    ask(sim, pest, (struct member_request){REQUEST_RENAME, .name = "Angel"});
    room_client_say(pest->client, "spam");
    vote(sim, pest, VOTE_REMOVE, self_of(ann)->id);
    vote(sim, twin, VOTE_REMOVE, self_of(ann)->id);
    ck_assert_str_eq(notice_of(ann), "Pest 2 votes to remove Ann (1 of 2 needed)");
    ck_assert(room_client_state(ann->client)->chat.count == 0 &&
              room_client_state(bob->client)->chat.count == 1);
    vote(sim, ann, VOTE_REMOVE, self_of(pest)->id);
    ck_assert_str_eq(pest->lost.text, "");
    vote(sim, bob, VOTE_REMOVE, self_of(pest)->id);
    ck_assert_contains(pest->lost.text, "voted to remove you for 10 minutes");
    ck_assert_int_eq(room_lobby(sim->room)->member_count, 2);
    sim->now += 590;
    ck_assert_contains(join_as(sim, "Other", 3, 7)->lost.text, "try again in 1 min");
    sim->now += 10;
    ck_assert_str_eq(join_as(sim, "Other", 3, 7)->lost.text, "");
    room_sim_free(sim);
}
END_TEST

START_TEST(a_driver_cannot_end_a_long_race_against_the_other_drivers)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.setup.plan.rules.laps = RULES_MAX_LAPS;
    request.setup.plan.rules.cars = 1;
    request.visitor = 7;
    const struct sim_player *ann = room_sim_join(sim, &request), *bob = join(sim, "Bob");
    start_race(sim);
    vote(sim, ann, VOTE_END_RACE, 1);
    vote(sim, join_as(sim, "Ann", 2, 7), VOTE_END_RACE, 1);
    ck_assert(!room_sim_run_until(sim, ROOM_RESULTS, 305));
    vote(sim, bob, VOTE_END_RACE, 1);
    ck_assert_int_eq(room_lobby(sim->room)->phase, ROOM_RESULTS);
    room_sim_free(sim);
}
END_TEST

START_TEST(one_vote_resets_no_other_players_points)
{
    struct room_sim *sim = room_sim_new(1);
    struct sim_player *ann = join(sim, "Ann");
    start_race(sim);
    finish_race(sim);
    vote(sim, ann, VOTE_RESET, 1);
    ck_assert_int_eq(room_lobby(sim->room)->resets, 1);
    start_race(sim);
    finish_race(sim);
    room_sim_leave(sim, ann);
    const struct sim_player *zed = join(sim, "Zed");
    vote(sim, zed, VOTE_RESET, 1);
    ck_assert_str_eq(notice_of(zed), "Zed votes to end the evening (1 of 2 needed)");
    vote(sim, join(sim, "Yve"), VOTE_RESET, 1);
    ck_assert_int_eq(room_lobby(sim->room)->resets, 2);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_stalled_driver_counts_in_a_vote_for_a_minute)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann");
    start_race(sim);
    finish_race(sim);
    join(sim, "Bob")->frozen_until = INFINITY;
    vote(sim, ann, VOTE_RESET, 1);
    room_sim_run(sim, 55);
    ck_assert_int_eq(room_lobby(sim->room)->resets, 0);
    room_sim_run(sim, 10);
    ck_assert_int_eq(room_lobby(sim->room)->resets, 1);
    room_sim_free(sim);
}
END_TEST

START_TEST(two_logins_with_one_key_have_one_vote_for_a_race)
{
    struct room_sim *sim = room_sim_new(1);
    for (uint64_t login = 1; login <= 3; login++) {
        const struct sim_player *player = join_as(sim, "Ann", login, login < 3 ? 7 : 8);
        room_client_choose(player->client, (struct member_choices){.vote = 1});
    }
    room_sim_run(sim, 0.3);
    ck_assert_int_eq(lobby_votes(room_lobby(sim->room), 1), 2);
    room_sim_free(sim);
}
END_TEST

START_TEST(extra_logins_with_one_key_neither_force_nor_delay_a_start)
{
    for (int ann_is_ready = false; ann_is_ready <= true; ann_is_ready++) {
        struct room_sim *sim = room_sim_new(1);
        const struct member_choices ready = {.ready = true, .vote = ROOM_NO_VOTE};
        const struct sim_player *others[] = {join_as(sim, "Bob", 8, 8), join_as(sim, "Cy", 9, 9)};
        for (uint64_t login = 1; login <= 3; login++) {
            const struct sim_player *ann = join_as(sim, "Ann", login, 7);
            if (ann_is_ready)
                room_client_choose(ann->client, ready);
        }
        for (int i = 0; i < COUNT_OF(others) && !ann_is_ready; i++)
            room_client_choose(others[i]->client, ready);
        room_sim_run(sim, 17);
        ck_assert_int_eq(room_lobby(sim->room)->phase, ann_is_ready ? ROOM_LOBBY : ROOM_RACING);
        room_sim_free(sim);
    }
}
END_TEST

START_TEST(a_visitors_next_login_has_their_own_name_again_and_their_points)
{
    struct room_sim *sim = room_sim_new(1);
    struct sim_player *ann = join_as(sim, "Ann", 1, 7);
    start_race(sim);
    finish_race(sim);
    ask(sim, ann, (struct member_request){REQUEST_RENAME, .name = "Anna"});
    room_sim_leave(sim, ann);
    ann = join_as(sim, "Ann", 1, 7);
    ck_assert_str_eq(self_of(ann)->name, "Anna");
    room_sim_leave(sim, ann);
    ck_assert_str_eq(self_of(join_as(sim, "Ann", 2, 7))->name, "Ann");
    const struct lobby *lobby = room_lobby(sim->room);
    ck_assert(standings_find(lobby, "Ann", false) >= 0 && standings_find(lobby, "Anna", false) < 0);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_visitor_who_is_back_before_the_stall_shows_still_gets_their_car)
{
    for (int late = false; late <= true; late++) {
        struct room_sim *sim = room_sim_new(1);
        struct sim_player *old = join_as(sim, "Ann", 1, 7);
        start_race(sim);
        const struct sim_player *again = join_as(sim, "Ann", 2, 7);
        room_sim_run(sim, late ? 10 : 0);
        old->stalled_until = sim->now + 3;
        room_sim_run(sim, 3.5);
        ck_assert_str_eq(self_of(again)->name, late ? "Ann 2" : "Ann");
        ck_assert_int_eq(car_of(again), late ? NO_CAR : 0);
        ck_assert((strstr(old->lost.text, "by a new login") != NULL) == !late);
        room_sim_free(sim);
    }
}
END_TEST

START_TEST(one_ready_driver_does_not_hurry_three_who_are_here)
{
    struct room_sim *sim = room_sim_new(1);
    const struct sim_player *ann = join(sim, "Ann"), *bob = join(sim, "Bob");
    struct sim_player *cy = join(sim, "Cy"), *di = join(sim, "Di");
    room_sim_ready(ann);
    ck_assert(!room_sim_run_until(sim, ROOM_RACING, 20));
    ck_assert_int_eq(room_client_lobby(bob->client)->starts_in, 0);
    cy->frozen_until = di->frozen_until = INFINITY;
    ck_assert(room_sim_run_until(sim, ROOM_RACING, 18));
    room_sim_free(sim);
}
END_TEST

START_TEST(the_rivals_of_the_standings_race_again_until_a_reset)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.setup.shuffle = true;
    request.setup.plan.rules.cars = 3;
    rules_set_car(&request.setup.plan.rules, CAR_DRIFTER);
    const struct sim_player *ann = room_sim_join(sim, &request);
    room_sim_run(sim, 0.1);
    const struct lobby *lobby = room_client_lobby(ann->client);
    for (int race = 0; race < 3; race++) {
        start_race(sim);
        finish_race(sim);
        ck_assert_int_eq(lobby->standing_count, 3);
        ck_assert_str_eq(notice_of(ann), "The race is over");
    }
    const struct lobby before = *lobby;
    const struct sim_player *bob = join(sim, "Bob");
    const char *best = before.standings[before.standings[0].rival ? 0 : 1].name;
    for (int race = 0; race < 3; race++) {
        start_race(sim);
        ck_assert_str_eq(room_client_race(ann->client)->session.race->roster.names[2], best);
        finish_race(sim);
    }
    vote(sim, ann, VOTE_RESET, 1);
    vote(sim, bob, VOTE_RESET, 1);
    start_race(sim);
    finish_race(sim);
    ck_assert_int_eq(standings_find(lobby, best, true), -1);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_spectator_has_no_vote_until_they_ask_to_drive)
{
    struct room_sim *sim = room_sim_new(1);
    join(sim, "Ann");
    struct join_request request = room_sim_request("Bob");
    request.watching = true;
    const struct sim_player *bob = room_sim_join(sim, &request);
    vote(sim, bob, VOTE_RESET, 1);
    ck_assert_contains(notice_of(bob), "only a driver can vote");
    propose_laps(sim, bob, 5);
    ck_assert_contains(notice_of(bob), "only a driver can propose");
    ask(sim, bob, (struct member_request){.kind = REQUEST_WATCH});
    start_race(sim);
    ck_assert_int_eq(car_of(bob), 1);
    room_sim_free(sim);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        saved_standings_with_a_name_twice_or_an_empty_one_are_not_believed,
        a_stalled_drivers_car_goes_only_to_the_same_program_or_key,
        a_login_of_the_same_name_gets_the_car_by_saying_so_and_everyone_is_told,
        points_follow_a_new_name_and_no_name_of_another_can_be_taken,
        standings_outlast_their_server_and_a_vote_ends_them_with_a_podium,
        standings_of_format_1_still_open, a_script_gets_its_name_back_unasked_but_evicts_nobody,
        a_proposal_is_raced_on_its_own_terms_and_one_made_in_a_race_waits,
        the_ballot_grows_to_its_limit_and_a_vote_does_not_pass_to_a_replacement,
        a_proposal_keeps_to_an_arcades_limits,
        what_a_maker_set_lapses_when_they_leave_but_a_hosts_terms_stay,
        a_later_scripts_flags_do_not_outvote_the_makers,
        one_who_waits_can_end_the_autopilots_race_but_a_drivers_only_after_five_minutes,
        a_pest_can_be_muted_under_any_name_and_a_majority_removes_them_for_ten_minutes,
        a_driver_cannot_end_a_long_race_against_the_other_drivers,
        one_vote_resets_no_other_players_points, a_stalled_driver_counts_in_a_vote_for_a_minute,
        two_logins_with_one_key_have_one_vote_for_a_race,
        extra_logins_with_one_key_neither_force_nor_delay_a_start,
        a_visitors_next_login_has_their_own_name_again_and_their_points,
        a_visitor_who_is_back_before_the_stall_shows_still_gets_their_car,
        one_ready_driver_does_not_hurry_three_who_are_here,
        the_rivals_of_the_standings_race_again_until_a_reset,
        a_spectator_has_no_vote_until_they_ask_to_drive);
}
