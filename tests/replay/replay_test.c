#include "driftty/replay/replay.h"

#include "support/recorded_race.h"
#include "support/suite.h"

static const struct rules short_race = {
    .laps = 1, .cars = 3, .players = 1, .items = true, .seed = 9};
static struct error error;

static void expect_verified(const char *track, struct rules rules, int ticks)
{
    struct recorded_race *recorded = recorded_race_new(track, rules);
    const struct replay *replay = recorded_race_run(recorded, ticks);
    ck_assert_int_eq(replay->ticks, recorded->race->world.tick);
    ck_assert_int_eq(replay->chunk_count, replay_chunk_at(replay->ticks) + 1);
    ck_assert_msg(replay_verify(replay, &error), "%s", error.text);
    recorded_race_free(recorded);
}

START_TEST(a_recording_verifies_wherever_it_was_ended)
{
    static const int ends[] = {
        0, 1, CHUNK_TICKS - 1, CHUNK_TICKS, CHUNK_TICKS + 1, 2 * CHUNK_TICKS};
    for (int i = 0; i < COUNT_OF(ends); i++)
        expect_verified(NULL, short_race, ends[i]);
}

START_TEST(a_pursuit_verifies)
{
    expect_verified("pinball", (struct rules){.mode = MODE_PURSUIT, .players = 1}, 2 * CHUNK_TICKS);
}

START_TEST(the_first_tick_that_differs_is_named)
{
    struct recorded_race *recorded = recorded_race_new(NULL, short_race);
    struct world *world = &recorded->race->world;
    while (world->tick < 1333)
        recorded_race_step(recorded, NULL);
    world->bodies[1].position.x += 1e-9;
    ck_assert(!replay_verify(recorded_race_run(recorded, 1500), &error));
    /* One byte of the hash stands for each step, so one time in 256 the next step is named. */
    ck_assert_msg(strstr(error.text, "at tick 1334 ") || strstr(error.text, "at tick 1335 "), "%s",
                  error.text);
    recorded_race_free(recorded);
}

START_TEST(a_picture_that_the_commands_do_not_drive_is_caught)
{
    struct recorded_race *recorded = recorded_race_new(NULL, short_race);
    const struct replay *replay = recorded_race_run(recorded, CHUNK_TICKS + 100);
    replay->chunks[1].streams[CHUNK_SAMPLES].data[20] ^= 1;
    ck_assert(!replay_verify(replay, &error));
    ck_assert_contains(error.text, "from tick 1200 to 1300");
    recorded_race_free(recorded);
}

START_TEST(nothing_is_added_after_the_finish)
{
    struct recorded_race *recorded = recorded_race_new(NULL, short_race);
    const struct replay *replay = recorded_race_run(recorded, 400);
    recorded_race_step(recorded, NULL);
    ck_assert_int_eq(recording_finish(recorded->recording)->ticks, 400);
    ck_assert(replay_verify(replay, &error));
    recorded_race_free(recorded);
}

START_TEST(a_replay_at_either_limit_says_that_it_is_cut)
{
    struct chunk chunk = {0};
    struct replay replay = {.ticks = CHUNK_TICKS, .chunks = &chunk, .chunk_count = 1};
    struct error warning;
    chunk.streams[0].size = REPLAY_MAX_BYTES - 1;
    ck_assert(!replay_is_cut(&replay, &warning));
    chunk.streams[1].size = 1;
    ck_assert(replay_is_cut(&replay, &warning));
    ck_assert_contains(warning.text, "the limit is 24 MiB");
    replay.ticks--; /* the race ended before the size was looked at */
    ck_assert(!replay_is_cut(&replay, &warning));
    replay.ticks = REPLAY_MAX_TICKS;
    ck_assert(replay_is_cut(&replay, &warning));
    ck_assert_contains(warning.text, "first 240 minutes of the race; the limit is 4 hours");
}

int main(void)
{
    return SUITE_RUN(
        a_recording_verifies_wherever_it_was_ended, a_pursuit_verifies,
        the_first_tick_that_differs_is_named, a_picture_that_the_commands_do_not_drive_is_caught,
        nothing_is_added_after_the_finish, a_replay_at_either_limit_says_that_it_is_cut);
}
