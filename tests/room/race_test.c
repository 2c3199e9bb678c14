/* A shared race over bad links, in simulated time. */
#include "driftty/game/laps.h"
#include "driftty/store/replay_file.h"
#include "room/protocol.h"
#include "support/room_sim.h"
#include "support/suite.h"
#include "support/tracks.h"

/* The race starts as the last of them joins. */
static struct room_sim *start(int drivers, int laps, double round_trip, double jitter)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.start_at = drivers;
    request.setup.plan.rules.laps = laps;
    for (int i = 0; i < drivers; i++) {
        request.name[0] = (char)('A' + i);
        struct sim_player *player = room_sim_join(sim, &request);
        player->round_trip = round_trip;
        player->jitter = jitter;
    }
    return sim;
}

static struct room_race *race_of(const struct room_sim *sim, int player)
{
    return room_client_race(sim->players[player].client);
}

static void finish(struct room_sim *sim, int ends)
{
    ck_assert(room_sim_run_until(sim, ROOM_RESULTS, 200));
    room_sim_run(sim, 1);
    ck_assert_int_eq(sim->ends_seen, ends);
    ck_assert_int_eq(sim->ends_differing, 0);
}

START_TEST(twelve_drivers_end_with_one_hash_and_replays_that_verify)
{
    struct room_sim *sim = start(ROOM_DRIVERS, 1, 0, 0);
    finish(sim, ROOM_DRIVERS);
    const struct room_race *race = race_of(sim, ROOM_DRIVERS - 1);
    struct record_result result;
    ck_assert(records_result(&result, race->session.race, race->car, "hold"));
    struct replay replay;
    ck_assert(replay_file_save(race->session.replay, "a.replay", NULL));
    ck_assert(replay_file_load(&replay, "a.replay", NULL) && replay_verify(&replay, NULL));
    ck_assert_str_eq(replay.roster.names[ROOM_DRIVERS - 1], "Lnn");
    replay_free(&replay);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_knockout_ends_with_one_hash_and_a_replay_that_verifies)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.start_at = 3;
    request.setup.plan.rules.mode = MODE_KNOCKOUT;
    for (int i = 0; i < 3; i++) {
        request.name[0] = (char)('A' + i);
        room_sim_join(sim, &request)->round_trip = 0.1 * i;
    }
    finish(sim, 3);
    const struct race_session *session = &race_of(sim, 0)->session;
    const struct world *world = &session->race->world;
    ck_assert(world->over);
    ck_assert_double_eq(world_time(world), knockout_time(world->car_count - 1));
    ck_assert(replay_verify(session->replay, NULL));
    room_sim_free(sim);
}
END_TEST

enum { TRACED_TICKS = 10 * TICKS_PER_SECOND };

static struct command drive_with_tick_as_aim(void *owner, const struct room_race *race)
{
    struct command command = tracks_follow_road(&race->predicted, race->car, 24);
    command.aim = (uint8_t)race->predicted.tick;
    (void)owner;
    return command;
}

static void require_on_time(void *owner, const struct room_race *race)
{
    const struct world *confirmed = &race->session.race->world;
    ck_require(race->predicted.cars[race->car].command.aim == (uint8_t)(race->predicted.tick - 1),
               "the prediction is late at tick %d", race->predicted.tick);
    *(int *)owner += confirmed->tick > COUNTDOWN_TICKS &&
                     confirmed->cars[race->car].command.aim != (uint8_t)(confirmed->tick - 1);
}

START_TEST(a_command_acts_at_once_and_the_server_uses_it_at_the_same_tick)
{
    struct room_sim *sim = start(1, 2, 0.2, 0.03);
    int late = 0;
    sim->players[0].drive = drive_with_tick_as_aim;
    room_sim_run(sim, 2);
    sim->players[0].stepped = require_on_time;
    sim->players[0].owner = &late;
    room_sim_run(sim, TRACED_TICKS * TICK_S);
    ck_assert_int_le(late, TRACED_TICKS / 100);
    ck_assert(!race_of(sim, 0)->session.race->assisted);
    room_sim_free(sim);
}
END_TEST

struct witness {
    int counts[EVENT_KINDS];
    vec2 positions[RULES_MAX_CARS];
    double worst_jump; /* metres in a step, beyond what a car's speed explains */
};

static void observe(void *owner, const struct room_race *race)
{
    struct witness *witness = owner;
    for (int i = 0; i < race->events.count; i++) {
        const struct event *event = &race->events.list[i];
        witness->counts[event->kind] += event->car == race->car || event->car == NO_CAR;
    }
    for (int car = 0; car < race->shown.car_count; car++) {
        const struct body *body = &race->shown.bodies[car];
        const vec2 expected = vec_step(witness->positions[car], body->velocity, TICK_S);
        if (race->shown.tick > COUNTDOWN_TICKS && !race->session.finished)
            witness->worst_jump =
                real_max(witness->worst_jump, vec_length(vec_sub(body->position, expected)));
        witness->positions[car] = body->position;
    }
}

static struct command drive_into_walls(void *owner, const struct room_race *race)
{
    (void)owner;
    struct command command = tracks_follow_road(&race->predicted, race->car, 30);
    if (race->predicted.tick % (5 * TICKS_PER_SECOND) < TICKS_PER_SECOND / 2)
        command.steer = -COMMAND_FULL_STEER;
    return command;
}

START_TEST(each_event_comes_once_and_no_car_jumps)
{
    struct room_sim *sim = start(2, 2, 0.2, 0.03);
    struct witness witness = {0};
    sim->players[0].drive = drive_into_walls;
    sim->players[0].stepped = observe;
    sim->players[0].owner = &witness;
    finish(sim, 2);
    const struct car *car = &race_of(sim, 0)->session.race->world.cars[0];
    ck_assert_int_eq(witness.counts[EVENT_COUNTDOWN], 4);
    ck_assert_int_eq(witness.counts[EVENT_LAP], 2);
    ck_assert_int_eq(witness.counts[EVENT_FINISH], 1);
    ck_assert_int_gt(car->wall_hits, 0);
    ck_assert_int_eq(witness.counts[EVENT_WALL_HIT], car->wall_hits);
    ck_assert_double_lt(witness.worst_jump, 0.5);
    room_sim_free(sim);
}
END_TEST

START_TEST(the_autopilot_has_a_car_while_its_driver_is_gone_by_any_means)
{
    enum { MENU, STALL, SUSPEND, HANG_UP, WAYS };
    for (int way = 0; way < WAYS; way++) {
        struct room_sim *sim = start(2, 2, 0.05, 0);
        struct sim_player *bob = &sim->players[1];
        room_sim_run(sim, 4);
        const struct race *seen = race_of(sim, 0)->session.race;
        ck_assert(!seen->autopilot[1]);
        bob->away = way == MENU;
        bob->stalled_until = way == STALL ? sim->now + 3 : 0;
        bob->frozen_until = way == SUSPEND ? sim->now + 3 : 0;
        if (way == HANG_UP)
            room_sim_leave(sim, bob);
        room_sim_run(sim, 1);
        ck_assert_msg(seen->autopilot[1] && !seen->autopilot[0], "still driven in way %d", way);
        room_sim_run(sim, 2);
        const struct join_request again = room_sim_request("Bnn");
        if (way == HANG_UP)
            room_sim_join(sim, &again);
        bob->away = false;
        room_sim_run(sim, 0.5);
        ck_assert_msg(!seen->autopilot[1], "not back after way %d", way);
        finish(sim, 2);
        ck_assert(race_of(sim, 1)->session.race->assisted && !seen->assisted);
        room_sim_free(sim);
    }
}
END_TEST

START_TEST(a_late_driver_watches_at_once_and_is_on_the_next_grid)
{
    struct room_sim *sim = start(1, 2, 0, 0);
    room_sim_run(sim, 12);
    struct join_request request = room_sim_request("Bob");
    request.always_ready = true;
    struct sim_player *bob = room_sim_join(sim, &request);
    ck_assert(race_of(sim, 1)->catching_up);
    struct witness witness = {0};
    bob->stepped = observe;
    bob->owner = &witness;
    room_sim_run(sim, 0.2);
    const struct room_race *race = race_of(sim, 1);
    ck_assert(race->car == NO_CAR && !race->catching_up);
    ck_assert_int_ge(race->shown.tick, race_of(sim, 0)->session.race->world.tick);
    ck_assert_int_eq(witness.counts[EVENT_COUNTDOWN], 0);
    finish(sim, 2);
    ck_assert(room_sim_run_until(sim, ROOM_RACING, 30));
    room_sim_run(sim, 0.1);
    ck_assert(race->number == 2 && race->car != NO_CAR);
    room_sim_run(sim, 1);
    ck_assert(!race->session.race->autopilot[race->car]);
    room_sim_free(sim);
}
END_TEST

static struct command stand_still(void *owner, const struct room_race *race)
{
    (void)owner;
    (void)race;
    return (struct command){0};
}

START_TEST(the_race_ends_30_seconds_after_the_winner)
{
    struct room_sim *sim = start(1, 1, 0, 0);
    sim->players[0].drive = stand_still;
    finish(sim, 1);
    const struct race *race = race_of(sim, 0)->session.race;
    const double won = race->world.progress[race_car_in_place(race, 1)].lap_began;
    ck_assert_double_eq_tol(world_time(&race->world), won + 30, 2 * TICK_S);
    ck_assert_int_eq(race_of(sim, 0)->ends_at, race->world.tick);
    const struct standing *last = &room_lobby(sim->room)->standings[2];
    ck_assert(!last->rival && last->points == 0);
    room_sim_free(sim);
}
END_TEST

static struct command drive_in_circles(void *owner, const struct room_race *race)
{
    struct command command = tracks_follow_road(&race->predicted, race->car, 4);
    command.steer = COMMAND_FULL_STEER;
    (void)owner;
    return command;
}

START_TEST(a_race_without_progress_ends_after_30_seconds)
{
    for (int circling = false; circling <= true; circling++) {
        struct room_sim *sim = room_sim_new(1);
        struct join_request request = room_sim_request("Ann");
        request.start_at = request.setup.plan.rules.cars = 1;
        request.setup.plan.rules.laps = RULES_MAX_LAPS;
        struct sim_player *ann = room_sim_join(sim, &request);
        struct command (*const follow_road)(void *, const struct room_race *) = ann->drive;
        ann->drive = stand_still;
        room_sim_run(sim, 25);
        const struct room_race *race = race_of(sim, 0);
        ck_assert_int_eq(race->ends_at, COUNTDOWN_TICKS + 30 * TICKS_PER_SECOND);
        ck_assert(!race->has_winner);
        ann->drive = follow_road;
        room_sim_run(sim, 10);
        ck_assert_int_eq(race->ends_at, 0);
        ann->drive = circling ? drive_in_circles : stand_still;
        ck_assert(!room_sim_run_until(sim, ROOM_RESULTS, 28));
        ck_assert(room_sim_run_until(sim, ROOM_RESULTS, 12));
        finish(sim, 1);
        room_sim_free(sim);
    }
}
END_TEST

START_TEST(two_play_a_pursuit_together)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.setup.plan.rules.mode = MODE_PURSUIT;
    request.start_at = 2;
    for (int i = 0; i < 2; i++) {
        struct sim_player *player = room_sim_join(sim, &request);
        player->drive = stand_still;
        player->round_trip = 0.05;
    }
    finish(sim, 2);
    const struct world *world = &race_of(sim, 1)->session.race->world;
    ck_assert(world->over && world->rules.players == 2 && world->car_count > 2);

    struct race *race = race_of(sim, 1)->session.race;
    const int best = race_car_in_place(race, 1);
    race->world.pursuit.players[best].kills = 3;
    race->world.pursuit.players[1 - best].kills = 2;
    struct lobby lobby = {0};
    standings_score(&lobby, race);
    ck_assert(lobby.standings[0].points == 3 && lobby.standings[0].wins == 1);
    ck_assert(lobby.standings[1].points == 2 && lobby.standings[1].wins == 0);
    room_sim_free(sim);
}
END_TEST

START_TEST(an_empty_race_waits_ten_seconds_for_its_driver)
{
    struct room_sim *sim = start(1, 2, 0, 0);
    room_sim_run(sim, 1);
    room_sim_leave(sim, &sim->players[0]);
    room_sim_run(sim, 9.9);
    ck_assert(!room_is_over(sim->room, sim->now));
    room_sim_run(sim, 0.2);
    ck_assert(room_is_over(sim->room, sim->now));
    room_sim_free(sim);
}
END_TEST

START_TEST(a_late_driver_does_not_wait_for_a_race_that_all_have_left)
{
    struct room_sim *sim = start(1, RULES_MAX_LAPS, 0, 0);
    const struct join_request request = room_sim_request("Bob");
    room_sim_join(sim, &request);
    room_sim_run(sim, 11);
    room_sim_leave(sim, &sim->players[0]);
    ck_assert(!room_sim_run_until(sim, ROOM_RESULTS, 9.9));
    ck_assert(room_sim_run_until(sim, ROOM_RESULTS, 0.2));
    finish(sim, 1);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_full_room_keeps_a_dropped_drivers_car_until_the_race_ends)
{
    struct room_sim *sim = start(ROOM_DRIVERS, 1, 0, 0);
    const struct join_request newcomer = room_sim_request("Zoe"), again = room_sim_request("Bnn");
    room_sim_run(sim, 1);
    room_sim_leave(sim, &sim->players[1]);
    struct sim_player *zoe = room_sim_join(sim, &newcomer);
    ck_assert_contains(zoe->lost.text, "come back to this race; watch until it ends");
    room_sim_leave(sim, zoe);
    struct sim_player *back = room_sim_join(sim, &again);
    room_sim_run(sim, 0.5);
    ck_assert_int_eq(room_client_race(back->client)->car, 1);
    room_sim_leave(sim, back);
    finish(sim, ROOM_DRIVERS - 1);
    ck_assert_str_eq(room_sim_join(sim, &newcomer)->lost.text, "");
    room_sim_free(sim);
}
END_TEST

START_TEST(a_pursuit_that_both_have_left_keeps_their_cars_for_ten_seconds)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.setup.plan.rules.mode = MODE_PURSUIT;
    request.start_at = 2;
    for (int i = 0; i < 3; i++) {
        request.watching = i == 0;
        room_sim_join(sim, &request);
    }
    room_sim_run(sim, 0.5);
    room_sim_leave(sim, &sim->players[1]);
    room_sim_leave(sim, &sim->players[2]);
    const struct join_request newcomer = room_sim_request("Zoe");
    room_sim_run(sim, 9);
    ck_assert_contains(room_sim_join(sim, &newcomer)->lost.text, "its limit of 2 drivers");
    room_sim_run(sim, 1.5);
    ck_assert_int_eq(room_lobby(sim->room)->phase, ROOM_RACING);
    ck_assert_str_eq(room_sim_join(sim, &newcomer)->lost.text, "");
    ck_assert(room_sim_run_until(sim, ROOM_RESULTS, 0.2));
    room_sim_free(sim);
}
END_TEST

START_TEST(a_finisher_who_logs_in_again_has_no_second_result)
{
    struct room_sim *sim = start(2, 1, 0, 0);
    sim->players[1].drive = stand_still;
    room_sim_run(sim, 1);
    while (race_of(sim, 0)->session.race->world.progress[0].car_state == CAR_RACING)
        room_sim_run(sim, 0.5);
    room_sim_leave(sim, &sim->players[0]);
    const struct join_request again = room_sim_request("Ann");
    const struct sim_player *ann = room_sim_join(sim, &again);
    room_sim_run(sim, 0.5);
    ck_assert_str_eq(room_client_state(ann->client)->self->name, "Ann");
    ck_assert_int_eq(room_client_race(ann->client)->session.seating.count, 0);
    room_sim_free(sim);
}
END_TEST

START_TEST(random_joins_proposals_votes_drops_and_stalls_break_nothing)
{
    struct sim_tally tally = {0};
    static const enum mode raced[] = {MODE_RACE, MODE_CUP, MODE_DRIFT};
    for (int i = 0; i < COUNT_OF(raced); i++)
        room_sim_chaos(raced[i], (uint64_t)i, 3, 0.05, &tally);
    ck_assert_int_ge(tally.joins, 200);
    ck_assert_int_ge(tally.stalls, 200);
    ck_assert_int_ge(tally.proposals, 200);
    ck_assert_int_ge(tally.votes, 200);
    ck_assert_int_ge(tally.renames, 20);
    ck_assert_int_ge(tally.answers, 5);
    ck_assert_int_ge(tally.removals, 5);
    ck_assert_int_eq(tally.names_twice, 0);
    ck_assert_int_gt(tally.ends_seen, tally.races);
    ck_assert_int_eq(tally.ends_differing, 0);
    ck_assert_int_eq(tally.lost, 0);
    ck_assert_int_eq(tally.stuck, 0);
}
END_TEST

static struct command drive_slowly(void *owner, const struct room_race *race)
{
    (void)owner;
    return tracks_follow_road(&race->predicted, race->car, 12);
}

START_TEST(a_drift_race_gives_the_slowest_its_whole_time_and_the_points_for_its_score)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.start_at = 1;
    request.setup.plan.rules.mode = MODE_DRIFT;
    request.setup.plan.rules.laps = 14;
    request.setup.plan.rules.cars = 2;
    request.setup.plan.difficulty = DIFFICULTIES - 1;
    room_sim_join(sim, &request)->drive = drive_slowly;
    finish(sim, 1);
    struct race *race = race_of(sim, 0)->session.race;
    ck_assert_double_gt(laps_time_limit(&race->world), race->world.progress[1].lap_began + 31);
    ck_assert_int_eq(race->world.progress[0].car_state, CAR_OUT);

    race->world.drifts[0].score = race->world.drifts[1].score + 1;
    laps_rank(&race->world);
    struct lobby lobby = {0};
    standings_score(&lobby, race);
    ck_assert_str_eq(lobby.standings[0].name, "Ann");
    ck_assert(lobby.standings[0].points == 15 && lobby.standings[0].wins == 1);
    ck_assert_int_eq(lobby.standings[1].points, 12);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_race_that_nobody_finishes_gives_points_to_those_with_a_lap)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.start_at = request.setup.plan.rules.cars = 2;
    request.setup.plan.rules.laps = RULES_MAX_LAPS;
    room_sim_join(sim, &request);
    room_sim_join(sim, &request)->drive = stand_still;
    do
        room_sim_run(sim, 1);
    while (race_of(sim, 0)->predicted.progress[0].laps == 0);
    sim->players[0].drive = stand_still;
    finish(sim, 2);
    const struct standing *standings = room_lobby(sim->room)->standings;
    ck_assert(standings[0].points == 15 && standings[0].wins == 1 && standings[1].points == 0);
    room_sim_free(sim);
}
END_TEST

/* In how many of the race's first steps the room gave the first car that button. */
static int steps_with_button(const struct room_sim *sim, uint8_t button)
{
    const struct replay *replay = recording_finish(race_of(sim, 0)->session.recording);
    struct chunk_coder reader;
    chunk_coder_init(&reader, &replay->plan.rules, &replay->source);
    chunk_open(&reader, &replay->chunks[0]);
    int steps = 0;
    for (int tick = 0; tick < int_min(replay->ticks, CHUNK_TICKS); tick++) {
        struct command commands[WORLD_CARS];
        chunk_next_commands(&reader, commands);
        steps += (commands[0].buttons & button) != 0;
    }
    chunk_coder_free(&reader);
    return steps;
}

struct press {
    struct room_sim *sim;
    int tick;
    uint8_t button;
    double stall, freeze; /* seconds, from the press on */
    int steps;            /* in which the room should use it */
};

static struct command press_once(void *owner, const struct room_race *race)
{
    const struct press *press = owner;
    if (race->predicted.tick != press->tick)
        return (struct command){0};
    press->sim->players[0].stalled_until = press->sim->now + press->stall;
    press->sim->players[0].frozen_until = press->sim->now + press->freeze;
    return (struct command){.buttons = press->button};
}

START_TEST(a_press_counts_once_if_it_is_late_or_the_last_thing_heard)
{
    struct press presses[] = {
        {.tick = 480, COMMAND_USE, .stall = 0.3, .steps = 1},
        {.tick = 481, COMMAND_BOOST, .stall = 0.3, .steps = 1},
        {.tick = 482, COMMAND_RESCUE, .stall = 0.3, .steps = 1},
        {.tick = 483, COMMAND_USE, .freeze = 0.3, .steps = 1},
        {.tick = 480, COMMAND_USE, .stall = 0.9, .steps = 0}, /* too old to be wanted */
    };
    for (struct press *press = presses; press < presses + COUNT_OF(presses); press++) {
        struct room_sim *sim = press->sim = start(1, 1, 0, 0);
        sim->players[0].drive = press_once;
        sim->players[0].owner = press;
        room_sim_run(sim, 6);
        ck_assert_int_eq(steps_with_button(sim, press->button), press->steps);
        room_sim_free(sim);
    }
}
END_TEST

START_TEST(commands_for_another_race_or_the_far_future_move_no_car)
{
    const struct input inputs[] = {
        {.race = 1, .first = 100}, {.race = 2, .first = 100}, {.race = 1, .first = 400}};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        struct room_sim *sim = start(1, 1, 0, 0);
        sim->players[0].away = true;
        room_sim_run(sim, 0.1);
        struct input input = inputs[i];
        input.count = 1;
        input.commands[0].buttons = COMMAND_USE;
        wire_input(MESSAGE_TO(room_client_output(sim->players[0].client)), &input);
        room_sim_run(sim, 4);
        ck_assert_int_eq(steps_with_button(sim, COMMAND_USE), i == 0);
        room_sim_free(sim);
    }
}
END_TEST

static struct command weave(void *owner, const struct room_race *race)
{
    (void)owner;
    const bool right = race->predicted.tick / 8 % 2;
    return (struct command){.steer = right ? COMMAND_FULL_STEER / 2 : -COMMAND_FULL_STEER / 2,
                            .throttle = COMMAND_FULL_PEDAL,
                            .buttons = COMMAND_USE};
}

START_TEST(another_car_is_predicted_to_hold_its_wheel_and_pedals_and_press_nothing)
{
    struct room_sim *sim = start(2, 1, 0.4, 0);
    sim->players[0].drive = stand_still;
    sim->players[1].drive = weave;
    room_sim_run(sim, 3.5);
    const struct room_race *race = race_of(sim, 0);
    const struct car *predicted = &race->predicted.cars[1];
    const struct car *confirmed = &race->session.race->world.cars[1];
    for (int i = 0; i < 20; i++) {
        room_sim_run(sim, 0.05);
        ck_assert_int_ge(race->predicted.tick, race->session.race->world.tick + 40);
        ck_assert_double_eq_tol(predicted->wheel, confirmed->wheel, 0.02);
        ck_assert_int_eq(predicted->command.throttle, COMMAND_FULL_PEDAL);
        ck_assert(confirmed->command.buttons && !predicted->command.buttons);
    }
    room_sim_free(sim);
}
END_TEST

START_TEST(a_wrong_prediction_is_corrected_over_some_frames_and_then_wholly)
{
    struct room_sim *sim = start(2, 1, 0.4, 0);
    sim->players[0].drive = stand_still;
    sim->players[1].drive = weave;
    room_sim_run(sim, 4.5);
    sim->players[1].drive = stand_still;
    const struct room_race *race = race_of(sim, 0);
    double gap = 0, widest = 0;
    for (int i = 0; i < 2 * TICKS_PER_SECOND; i++) {
        room_sim_run(sim, TICK_S);
        gap = vec_distance(race->shown.bodies[1].position, race->predicted.bodies[1].position);
        widest = real_max(widest, gap);
    }
    ck_assert_double_gt(widest, 0.3);
    ck_assert_double_lt(gap, 0.02);
    ck_assert_double_eq_tol(race->shown.cars[1].heading, race->predicted.cars[1].heading, 0.002);
    room_sim_free(sim);
}
END_TEST

START_TEST(the_prediction_leads_by_what_the_link_needs_and_never_by_over_a_second)
{
    struct room_sim *sim = start(1, 2, 0, 0);
    static const double round_trips[] = {0.3, 0.1};
    for (int i = 0; i < COUNT_OF(round_trips); i++) {
        sim->players[0].round_trip = round_trips[i];
        room_sim_run(sim, 7);
        const struct room_race *race = race_of(sim, 0);
        const int lead = race->predicted.tick - race->session.race->world.tick;
        ck_assert_double_eq_tol(lead * TICK_S, round_trips[i] + 0.07, 0.06);
    }
    sim->players[0].stalled_until = INFINITY;
    room_sim_run(sim, 0.6);
    ck_assert(room_client_is_stalled(sim->players[0].client, sim->now));
    room_sim_run(sim, 1);
    const struct room_race *race = race_of(sim, 0);
    ck_assert_int_eq(race->predicted.tick, race->session.race->world.tick + TICKS_PER_SECOND);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_server_that_was_stopped_goes_on_from_where_it_was)
{
    struct room_sim *sim = start(1, 1, 0, 0);
    room_sim_run(sim, 1);
    sim->now += 5;
    room_sim_run(sim, 1);
    ck_assert_double_eq_tol(race_of(sim, 0)->session.race->world.tick * TICK_S, 2, 0.1);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_race_runs_from_its_start_before_any_step_is_confirmed)
{
    struct room_sim *sim = start(1, 1, 0, 0);
    sim->players[0].stalled_until = INFINITY;
    room_sim_run(sim, 0.5);
    ck_assert_int_eq(race_of(sim, 0)->session.race->world.tick, 0);
    ck_assert_int_ge(race_of(sim, 0)->predicted.tick, TICKS_PER_SECOND / 2 - 2);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_client_that_slept_into_the_next_race_still_sees_the_end_of_the_last)
{
    struct room_sim *sim = start(1, 1, 0, 0);
    sim->players[0].frozen_until = INFINITY;
    ck_assert(room_sim_run_until(sim, ROOM_RESULTS, 60));
    ck_assert(room_sim_run_until(sim, ROOM_RACING, 30));
    room_sim_run(sim, 0.1);
    sim->players[0].frozen_until = 0;
    while (sim->ends_seen == 0)
        room_sim_run(sim, TICK_S / 2);
    ck_assert(race_of(sim, 0)->number == 1 && race_of(sim, 0)->session.finished);
    room_sim_run(sim, 0.1);
    ck_assert_int_eq(race_of(sim, 0)->number, 2);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_driver_who_steers_is_not_idle)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    request.start_at = 3;
    struct sim_player *steering = room_sim_join(sim, &request);
    struct sim_player *parked = room_sim_join(sim, &request);
    steering->drive = weave;
    parked->drive = stand_still;
    while (sim->now < 2 * 60 * 60 - 10) {
        sim->now += 5;
        room_sim_run(sim, 0.01);
    }
    room_sim_join(sim, &request);
    room_sim_run(sim, 12);
    ck_assert_contains(parked->lost.text, "idle minutes");
    ck_assert_str_eq(steering->lost.text, "");
    room_sim_free(sim);
}
END_TEST

START_TEST(on_an_uneven_link_the_lead_covers_nearly_every_command)
{
    struct room_sim *sim = start(1, 3, 0.1, 0.15);
    int late = 0;
    sim->players[0].drive = drive_with_tick_as_aim;
    room_sim_run(sim, 5);
    sim->players[0].stepped = require_on_time;
    sim->players[0].owner = &late;
    room_sim_run(sim, TRACED_TICKS * TICK_S);
    ck_assert_int_le(late, TRACED_TICKS / 100);
    room_sim_free(sim);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        twelve_drivers_end_with_one_hash_and_replays_that_verify,
        a_command_acts_at_once_and_the_server_uses_it_at_the_same_tick,
        each_event_comes_once_and_no_car_jumps,
        the_autopilot_has_a_car_while_its_driver_is_gone_by_any_means,
        a_late_driver_watches_at_once_and_is_on_the_next_grid,
        the_race_ends_30_seconds_after_the_winner, a_race_without_progress_ends_after_30_seconds,
        two_play_a_pursuit_together, an_empty_race_waits_ten_seconds_for_its_driver,
        a_late_driver_does_not_wait_for_a_race_that_all_have_left,
        a_full_room_keeps_a_dropped_drivers_car_until_the_race_ends,
        a_pursuit_that_both_have_left_keeps_their_cars_for_ten_seconds,
        a_finisher_who_logs_in_again_has_no_second_result,
        a_knockout_ends_with_one_hash_and_a_replay_that_verifies,
        random_joins_proposals_votes_drops_and_stalls_break_nothing,
        a_drift_race_gives_the_slowest_its_whole_time_and_the_points_for_its_score,
        a_race_that_nobody_finishes_gives_points_to_those_with_a_lap,
        a_press_counts_once_if_it_is_late_or_the_last_thing_heard,
        commands_for_another_race_or_the_far_future_move_no_car,
        another_car_is_predicted_to_hold_its_wheel_and_pedals_and_press_nothing,
        a_wrong_prediction_is_corrected_over_some_frames_and_then_wholly,
        the_prediction_leads_by_what_the_link_needs_and_never_by_over_a_second,
        a_server_that_was_stopped_goes_on_from_where_it_was,
        a_race_runs_from_its_start_before_any_step_is_confirmed,
        a_client_that_slept_into_the_next_race_still_sees_the_end_of_the_last,
        a_driver_who_steers_is_not_idle, on_an_uneven_link_the_lead_covers_nearly_every_command);
}
