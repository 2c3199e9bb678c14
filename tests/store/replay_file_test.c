#include "driftty/store/replay_file.h"

#include <limits.h>
#include <stdio.h>

#include "driftty/os/file.h"
#include "driftty/replay/replay.h"
#include "store/container.h"
#include "support/recorded_race.h"
#include "support/suite.h"

#define FIXTURES TEST_SOURCE_DIR "/tests/fixtures/"

enum { CHECKSUM_BYTES = 8, FORMAT_AT = sizeof "driftty replay" };

static struct error error;
static struct buffer file;
static struct replay loaded;

static void save_and_read(struct recorded_race *recorded, int ticks)
{
    ck_assert(replay_file_save(recorded_race_run(recorded, ticks), "a.replay", &error));
    ck_assert(file_read("a.replay", INT_MAX, &file, &error));
    recorded_race_free(recorded);
}

static void make_small_file(void)
{
    save_and_read(recorded_race_new(NULL, (struct rules){.laps = 1, .cars = 2, .players = 1}), 30);
}

/* Without the wait for the disk that file_save has. */
static bool load_bytes(const char *bytes, size_t size)
{
    FILE *stream = fopen("b.replay", "wb");
    ck_require(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0, "no room");
    replay_free(&loaded);
    return replay_file_load(&loaded, "b.replay", &error);
}

static void seal_again(void)
{
    file.size -= CHECKSUM_BYTES;
    container_end(&file);
}

START_TEST(a_saved_replay_verifies_and_keeps_its_plan)
{
    const struct rules rules = {MODE_DRIFT, 2, 3, 1, true, .seed = UINT64_MAX - 5};
    save_and_read(recorded_race_new("oval", rules), CHUNK_TICKS + 50);
    ck_assert(replay_file_load(&loaded, "a.replay", &error));
    ck_assert_msg(replay_verify(&loaded, &error), "%s", error.text);
    ck_assert(loaded.plan.rules.seed == rules.seed && loaded.plan.rules.mode == MODE_DRIFT);
    ck_assert_int_eq(loaded.plan.difficulty, DIFFICULTY_NORMAL);
    ck_assert_str_eq(loaded.plan.names[0], "Ada");
    ck_assert_str_eq(loaded.roster.names[1], "Blue");
    ck_assert_int_gt(loaded.date, 0);
}

START_TEST(a_replay_keeps_each_drivers_car_and_shows_its_boost)
{
    const struct rules rules = {.laps = 1,
                                .cars = 3,
                                .players = 2,
                                .seed = 1,
                                .models = {CAR_DRIFTER, CAR_CLASSIC, CAR_RALLY}};
    struct recorded_race *recorded = recorded_race_new(NULL, rules);
    const struct world *world = &recorded->race->world;
    while (!world->over && !(world->cars[0].boost.burning && world->tick % CHUNK_SAMPLE_TICKS == 0))
        recorded_race_step(recorded, NULL);
    const struct boost boost = world->cars[0].boost;
    save_and_read(recorded, 0);
    ck_assert(replay_file_load(&loaded, "a.replay", &error) && replay_verify(&loaded, &error));
    ck_assert_mem_eq(loaded.plan.rules.models, rules.models, sizeof rules.models);

    struct playback *playback = playback_new(&loaded, &error);
    playback_seek(playback, INT_MAX);
    const struct boost *shown = &playback->world.cars[0].boost;
    ck_assert(shown->burning && shown->fired == boost.fired);
    ck_assert_double_eq_tol(shown->charge, boost.charge, 0.01);
    playback_free(playback);
}

START_TEST(three_laps_of_five_cars_stay_small_under_a_restless_hand)
{
    struct recorded_race *recorded =
        recorded_race_new(NULL, (struct rules){.laps = 3, .cars = 5, .players = 1, .seed = 42});
    struct rng rng = rng_make(1, 0);
    while (recorded->race->world.progress[1].car_state == CAR_RACING) {
        const uint64_t hand = rng_next(&rng);
        recorded_race_step(recorded, &(struct command){.steer = (int8_t)((int)(hand % 255) - 127),
                                                       .throttle = (uint8_t)(hand >> 16),
                                                       .brake = (uint8_t)(hand >> 58)});
    }
    save_and_read(recorded, 0);
    ck_assert_uint_lt(file.size, 200000);
    ck_assert(replay_file_load(&loaded, "a.replay", &error) && replay_verify(&loaded, &error));
}

START_TEST(every_cut_and_every_changed_byte_is_refused)
{
    make_small_file();
    for (size_t size = 1; size < file.size; size++)
        ck_require(!load_bytes(file.data, size) &&
                       strstr(error.text, "b.replay: the replay is cut"),
                   "cut to %zu bytes: %s", size, error.text);
    for (size_t at = 0; at < file.size; at++) {
        file.data[at] ^= 0x10;
        ck_require(!load_bytes(file.data, file.size), "byte %zu went unnoticed", at);
        file.data[at] ^= 0x10;
    }
    ck_assert(load_bytes(file.data, file.size));
}

START_TEST(other_files_are_told_apart)
{
    ck_assert(!load_bytes("[track]\n", 8));
    ck_assert_str_eq(error.text, "b.replay: this is not a driftty replay");
    ck_assert(!load_bytes("", 0));
    ck_assert_contains(error.text, "the file is empty");

    make_small_file();
    file.data[FORMAT_AT] = 4;
    seal_again();
    ck_assert(!load_bytes(file.data, file.size));
    ck_assert_contains(error.text, "is in format 4");
}

START_TEST(damage_behind_the_checksum_is_refused_or_harmless)
{
    make_small_file();
    struct rng rng = rng_make(8, 0);
    int refused = 0;
    for (size_t at = FORMAT_AT + 1; at < file.size - CHECKSUM_BYTES; at++) {
        const char sound = file.data[at];
        file.data[at] = (char)(sound ^ 1 << rng_below(&rng, 8));
        seal_again();
        struct playback *playback =
            load_bytes(file.data, file.size) ? playback_new(&loaded, &error) : NULL;
        if (playback) {
            playback_seek(playback, loaded.ticks);
            replay_verify(&loaded, &error);
        }
        refused += !playback;
        playback_free(playback);
        file.data[at] = sound;
    }
    ck_assert_int_gt(refused, 50);
}

static struct playback *play_fixture_to(const char *path, int tick)
{
    ck_assert_msg(replay_file_load(&loaded, path, &error), "%s", error.text);
    struct playback *playback = playback_new(&loaded, &error);
    ck_assert_ptr_nonnull(playback);
    playback_seek(playback, tick);
    return playback;
}

START_TEST(a_format_1_race_plays_under_any_rules)
{
    struct playback *playback = play_fixture_to(FIXTURES "format1.replay", INT_MAX);
    const struct world *world = &playback->world;
    ck_assert_int_eq(world->tick, 3712);
    ck_assert_str_eq(loaded.source.title, "Seed 42");
    ck_assert_int_eq(world->progress[0].place, 1);
    ck_assert_int_eq(world->drifts[1].score, 1271);
    ck_assert_double_eq_tol(world->progress[1].lap_times[0], 27.9292, 1e-4);
    ck_assert_double_eq_tol(world->bodies[0].position.x, 195.60, 0.02);
    ck_assert(world->over);
    ck_assert(!replay_verify(&loaded, &error));
    ck_assert_contains(error.text, "the rules differ");
    playback_free(playback);
}

START_TEST(a_format_1_pursuit_plays_under_any_rules)
{
    struct playback *playback = play_fixture_to(FIXTURES "format1-pursuit.replay", INT_MAX);
    const struct world *world = &playback->world;
    ck_assert_int_eq(world->pursuit.wave, 1);
    ck_assert_int_eq(world->pursuit.players[0].score, 300);
    ck_assert_int_eq(world->pursuit.players[0].lives, 3);
    ck_assert_double_eq_tol(world->pursuit.spawns[0].at.y, 14.00, 0.02);
    ck_assert_double_eq_tol(world->bodies[WORLD_FIRST_MOVER].position.x, 150.00, 0.02);
    playback_free(playback);
}

START_TEST(a_replay_that_names_a_rival_twice_is_damaged)
{
    struct rules rules = {.laps = 1, .cars = 2, .field = {2, {RIVAL_ACE, RIVAL_ACE}, false}};
    rules_set_car(&rules, CAR_DRIFTER);
    save_and_read(recorded_race_new(NULL, rules), 0);
    ck_assert(!replay_file_load(&loaded, "a.replay", &error));
    ck_assert_contains(error.text, "damaged");
}

START_TEST(a_format_2_race_plays_and_verifies)
{
    struct playback *playback = play_fixture_to(FIXTURES "format2.replay", INT_MAX);
    const struct car *cars = playback->world.cars;
    ck_assert_ptr_eq(cars[2].model, &car_models[CAR_DRIFTER]);
    for (int car = loaded.plan.rules.players; car < loaded.plan.rules.cars; car++)
        ck_assert_str_eq(roster_character(&loaded.plan.rules, car)->name, loaded.roster.names[car]);
    ck_assert_int_eq(cars[0].boost.fired + cars[1].boost.fired + cars[2].boost.fired, 27);
    ck_assert_msg(replay_verify(&loaded, &error), "%s", error.text);
    playback_free(playback);
}

START_TEST(a_format_3_race_keeps_its_field_and_its_players_look)
{
    struct playback *playback = play_fixture_to(FIXTURES "format3.replay", INT_MAX);
    const struct rules *rules = &playback->world.rules;
    ck_assert_str_eq(roster_character(rules, 1)->name, "Vixen");
    ck_assert(roster_is_top_rival(rules, 1));
    ck_assert(rules->looks[0].paint == 3 && rules->looks[0].number == 27);
    ck_assert_msg(replay_verify(&loaded, &error), "%s", error.text);
    playback_free(playback);
}

int main(void)
{
    return SUITE_RUN(
        a_format_3_race_keeps_its_field_and_its_players_look,
        a_replay_that_names_a_rival_twice_is_damaged, a_saved_replay_verifies_and_keeps_its_plan,
        a_replay_keeps_each_drivers_car_and_shows_its_boost,
        three_laps_of_five_cars_stay_small_under_a_restless_hand,
        every_cut_and_every_changed_byte_is_refused, other_files_are_told_apart,
        damage_behind_the_checksum_is_refused_or_harmless, a_format_1_race_plays_under_any_rules,
        a_format_1_pursuit_plays_under_any_rules, a_format_2_race_plays_and_verifies);
}
