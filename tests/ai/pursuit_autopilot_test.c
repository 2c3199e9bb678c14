#include "support/pursuit_rig.h"
#include "support/suite.h"

enum { GAMES = 6 };
enum style { AUTOPILOT, ASLEEP };

/* Plays until three waves are cleared or the game is lost. The world's track is gone afterwards. */
static struct world play(uint64_t seed, int players, enum style style)
{
    struct track track;
    rig_generated_arena(&track, seed);
    struct race *race =
        race_new(&track, &(struct race_plan){.rules = {.players = players, .seed = seed},
                                             .difficulty = DIFFICULTY_NORMAL});
    while (!race->world.over && race->world.pursuit.cleared < 3)
        race_step(race, style == AUTOPILOT ? NULL : &(struct command){0});
    const struct world world = race->world;
    race_free(race);
    track_free(&track);
    return world;
}

START_TEST(two_autopilots_share_the_work_of_three_waves)
{
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        const struct world world = play(seed, 2, AUTOPILOT);
        const struct pursuit_player *players = world.pursuit.players;
        ck_assert_int_eq(world.pursuit.cleared, 3);
        ck_assert(players[0].kills > 0 && players[1].kills > 0);
        ck_assert_int_eq(world.progress[1].place, players[1].score > players[0].score ? 1 : 2);
    }
}
END_TEST

START_TEST(a_player_who_does_nothing_loses_the_first_wave)
{
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        const struct world world = play(seed, 1, ASLEEP);
        ck_assert(world.over && world.pursuit.wave == 1);
        ck_assert_double_lt(world_time(&world), 45);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(two_autopilots_share_the_work_of_three_waves,
                     a_player_who_does_nothing_loses_the_first_wave);
}
