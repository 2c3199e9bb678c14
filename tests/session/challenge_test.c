#include "driftty/session/race_setup.h"

#include "driftty/os/file.h"
#include "driftty/session/race_session.h"
#include "driftty/store/catalog.h"
#include "driftty/store/ghost_file.h"
#include "driftty/store/replay_file.h"
#include "driftty/store/track_file.h"
#include "support/suite.h"
#include "support/text_file.h"

#define FIXTURES TEST_SOURCE_DIR "/tests/fixtures/"

static struct ghost ghost;
static struct race_setup setup;
static struct track track;
static struct error error;

static bool load(const char *path)
{
    ghost_free(&ghost);
    track_free(&track);
    track = (struct track){0};
    return challenge_load(path, &ghost, &setup, &track, &error);
}

START_TEST(a_replay_and_then_its_ghost_give_the_best_lap_with_its_track_car_and_driver)
{
    struct race_setup raced = {
        .plan.rules = {.laps = 2, .cars = 1, .players = 1, .models = {CAR_RALLY}},
        .plan.names = {"Ada"},
        .track = "oval",
        .fixed_laps = true};
    static struct race_session session;
    ck_assert(race_setup_load_track(&raced, &track, &error));
    race_session_start(&session, &raced, &track);
    race_session_record(&session);
    while (!race_players_done(session.race))
        race_session_step(&session, NULL);
    race_session_finish(&session);
    ck_assert(replay_file_save(session.replay, "sent.replay", &error));
    ck_assert_msg(load("sent.replay"), "%s", error.text);
    ck_assert(ghost_file_save(ghost_file_path(home_storage(), &track, ghost.car).text, &ghost,
                              &track, &error));

    ck_assert_msg(load(ghost_file_path(home_storage(), &track, CAR_RALLY).text), "%s", error.text);
    ck_assert_double_eq_tol(ghost.lap_time, laps_best_time(&session.race->world.progress[0]), 2e-3);
    ck_assert_str_eq(ghost.name, "Ada");
    ck_assert_str_eq(track.source.title, "Oval");
    ck_assert_int_eq(setup.plan.rules.models[0], CAR_RALLY);
    ck_assert_int_eq(setup.plan.rules.mode, MODE_TRIAL);

    const struct path path = ghost_file_path(home_storage(), &track, CAR_RALLY);
    ghost_free(&ghost);
    track_free(&track);
    ck_assert(catalog_load("meadow", &track, NULL, &error));
    ck_assert(!challenge_load(path.text, &ghost, &setup, &track, &error));
    ck_assert_contains(error.text, "not driven on the track that the flags give");
}

START_TEST(a_released_ghost_is_raced_on_the_players_track_or_on_the_one_given)
{
    static const char path[] = FIXTURES "release-1.0.0/ghosts/3328f1616bacdf11.ghost";
    setup =
        (struct race_setup){.plan.rules.seed = 1, .layout = LAYOUT_RING, .bubble = BUBBLE_DEFAULTS};
    setup.bubble.width = setup.bubble.height = 3;
    setup.bubble.tile_size = 20;
    ck_assert(race_setup_load_track(&setup, &track, &error));
    ck_assert_msg(challenge_load(path, &ghost, &setup, &track, &error), "%s", error.text);

    struct buffer file = {0};
    track_file_write(&track.source, &file);
    ck_assert(!load(path));
    text_file_write(catalog_own_path("mine").text, file.data);
    ck_assert_msg(load(path), "%s", error.text);
    ck_assert(file_read(path, TRACK_FILE_MAX_BYTES, &file, &error));
    ck_assert(file_save("renamed.ghost", file.data, file.size, &error));
    ck_assert_msg(load("renamed.ghost"), "%s", error.text);
    buffer_free(&file);
}

START_TEST(a_file_that_cannot_be_raced_says_why)
{
    ck_assert(!load(FIXTURES "format1.ghost"));
    ck_assert_contains(error.text, "holds no track");
    ck_assert(!load(FIXTURES "format1-pursuit.replay"));
    ck_assert_contains(error.text, "no lap is finished");
    ck_assert(!load(FIXTURES "config.ini"));
    ck_assert_contains(error.text, "this is not a driftty ghost");
}

int main(void)
{
    return SUITE_RUN(a_replay_and_then_its_ghost_give_the_best_lap_with_its_track_car_and_driver,
                     a_released_ghost_is_raced_on_the_players_track_or_on_the_one_given,
                     a_file_that_cannot_be_raced_says_why);
}
