#include "driftty/session/race_session.h"

#include "support/suite.h"

static struct race_session session;

/* One lap of a small loop. */
static struct race_setup small(enum mode mode, int players)
{
    struct settings settings = settings_default();
    settings.game.mode = mode;
    settings.game.width = settings.game.height = 3;
    settings.game.laps = 1;
    struct race_setup setup = race_setup_make(&settings, players);
    setup.plan.rules.seed = 7;
    return setup;
}

static void start(const struct race_setup *setup)
{
    struct track track;
    ck_assert(race_setup_load_track(setup, &track, NULL));
    race_session_start(&session, setup, &track);
    ck_assert_int_eq(track.wall_count, 0);
}

START_TEST(a_seat_drives_the_car_that_it_is_given)
{
    const struct race_setup setup = small(MODE_RACE, 2);
    start(&setup);
    session.seating = (struct seating){.count = 1, .cars = {1}};
    const struct input_options options = input_options_default();
    struct controls *controls = controls_new(&options);
    const struct world *world = &session.race->world;
    controls_start(controls, world, session.seating);
    controls_key(controls, &(struct key_event){.code = CODE_UP}, 0);
    while (world->tick < COUNTDOWN_TICKS + TICKS_PER_SECOND / 2) {
        struct command commands[MAX_SEATS];
        controls_step(controls, world, commands);
        race_session_step(&session, commands);
    }
    ck_assert_double_gt(world_speed(world, 1), 5);
    ck_assert_int_eq(world->cars[0].command.throttle, 0);
    controls_free(controls);
    race_session_free(&session);
}
END_TEST

START_TEST(a_trial_keeps_its_best_sectors_when_it_restarts_on_the_same_terms)
{
    enum { SAME, OTHER_CAR, OTHER_TRACK, AUTOPILOT, CHANGES };
    const struct storage storage = storage_default();
    for (int change = SAME; change < CHANGES; change++) {
        struct race_setup setup = small(MODE_TRIAL, 1);
        rules_set_car(&setup.plan.rules, CAR_DRIFTER);
        start(&setup);
        session.splits[0].best.sectors[0] = 2;
        session.race->assisted = change == AUTOPILOT;
        rules_set_car(&setup.plan.rules, change == OTHER_CAR ? CAR_RALLY : CAR_DRIFTER);
        if (change == OTHER_TRACK)
            text_copy(setup.track, sizeof setup.track, "oval");
        start(&setup);
        ck_assert(race_session_load_ghost(&session, &storage, NULL));
        ck_assert_double_eq(session.splits[0].best.sectors[0], change == SAME ? 2 : 0);
        race_session_free(&session);
    }
}
END_TEST

START_TEST(a_round_that_is_raced_again_counts_once)
{
    struct race_setup setup = small(MODE_CUP, 0);
    static const int rounds[] = {0, 1, 1, 2, 3, 4};
    for (int i = 0; i < COUNT_OF(rounds); i++) {
        setup.round = rounds[i];
        start(&setup);
        race_session_finish(&session);
        ck_assert_int_eq(session.cup.rounds, setup.round + 1);
        ck_assert_int_eq(race_session_has_next_round(&session), setup.round < CUP_ROUNDS - 1);
    }
    int points = 0;
    for (int car = 0; car < session.cup.cars; car++)
        points += cup_total(&session.cup, car);
    ck_assert_int_eq(points, CUP_ROUNDS * (15 + 12 + 10 + 9 + 8));
    race_session_free(&session);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_trial_keeps_its_best_sectors_when_it_restarts_on_the_same_terms,
                     a_seat_drives_the_car_that_it_is_given,
                     a_round_that_is_raced_again_counts_once);
}
