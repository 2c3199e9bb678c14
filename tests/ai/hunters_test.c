#include "driftty/ai/hunters.h"
#include "driftty/base/buffer.h"
#include "driftty/store/catalog.h"
#include "support/pursuit_rig.h"
#include "support/suite.h"

#define FACE_TO_FACE RIG_EMPTY_ARENA "player = 20 70\nhunter = 180 70\n"
/* A wall across the arena, but for a gap from y = 20 to `end`. */
#define WALL_WITH_GAP(end) \
    "[wall a]\npoint = 100 0\npoint = 100 20\n[wall b]\npoint = 100 " end "\npoint = 100 140\n"

/* When the last hunter reached the parked player; infinite if one never did. Frees the track. */
static double last_arrival(struct track *track)
{
    ck_assert_int_gt(track->source.hunter_count, 0);
    struct race *race = race_new(track, &(struct race_plan){.rules.parked = true});
    while (!race->world.over)
        race_step(race, NULL);
    ck_assert_double_eq(vec_distance(race->world.bodies[0].position, track->source.player.at), 0);
    double last = 0;
    for (int i = 0; i < track->source.hunter_count; i++) {
        const double reached = race->world.pursuit.reached[i];
        last = real_max(last, reached > 0 ? reached : INFINITY);
    }
    race_free(race);
    track_free(track);
    return last;
}

static double last_arrival_in(const char *text)
{
    struct track track;
    rig_arena(&track, text);
    return last_arrival(&track);
}

START_TEST(a_hunter_leaves_one_u_trap_and_enters_another)
{
    ck_assert_double_lt(
        last_arrival_in(
            RIG_EMPTY_ARENA
            "player = 70 70\nhunter = 130 70\n"
            "[wall a]\npoint = 30 60\npoint = 80 60\npoint = 80 80\npoint = 30 80\n"
            "[wall b]\npoint = 170 60\npoint = 120 60\npoint = 120 80\npoint = 170 80\n"),
        25);
}
END_TEST

START_TEST(a_hunter_threads_switchbacks)
{
    struct buffer text = {0};
    buffer_add_text(&text, FACE_TO_FACE);
    for (int i = 0; i < 6; i++)
        buffer_printf(&text, "[wall w%d]\npoint = %d %d\npoint = %d %d\n", i, 80 + 7 * i, i % 2 * 7,
                      80 + 7 * i, 133 + i % 2 * 7);
    ck_assert_double_lt(last_arrival_in(buffer_text(&text)), 65);
    buffer_free(&text);
}
END_TEST

START_TEST(a_crowd_squeezes_through_a_gap_barely_wider_than_a_car)
{
    ck_assert_double_lt(last_arrival_in(FACE_TO_FACE
                                        "hunter = 180 60\nhunter = 180 80\n"
                                        "hunter = 170 70\nhunter = 190 20\n" WALL_WITH_GAP("24.4")),
                        30);
}
END_TEST

START_TEST(a_hunter_goes_the_long_way_round_a_slit)
{
    ck_assert_double_lt(last_arrival_in(FACE_TO_FACE "[wall a]\npoint = 100 0\npoint = 100 68\n"
                                                     "[wall b]\npoint = 100 72\npoint = 100 125\n"),
                        15);
}
END_TEST

START_TEST(a_hunter_gets_past_movers_that_sweep_stand_and_plug_a_gap)
{
    static const char *const arenas[] = {
        FACE_TO_FACE "[mover m]\nfrom = 60 70\nto = 140 70\nradius = 8\nperiod = 9\n",
        FACE_TO_FACE "[mover m]\nfrom = 100 70\nto = 100 71\nradius = 20\nperiod = 9\n",
        FACE_TO_FACE WALL_WITH_GAP(
            "30") "[mover m]\nfrom = 100 25\nto = 100 55\nradius = 5\nperiod = 8\n",
    };
    for (int i = 0; i < COUNT_OF(arenas); i++)
        ck_assert_double_lt(last_arrival_in(arenas[i]), 25);
}
END_TEST

START_TEST(a_hunter_that_is_walled_in_never_arrives)
{
    ck_assert(last_arrival_in(FACE_TO_FACE WALL_WITH_GAP("24")) == INFINITY);
}
END_TEST

START_TEST(every_hunter_arrives_in_generated_and_shipped_arenas)
{
    static const char *const names[] = {"pinball", "furnace", "floe"};
    struct track track;
    for (int i = 0; i < COUNT_OF(names); i++) {
        struct error error;
        ck_assert_msg(catalog_load_shipped(names[i], &track, &error), "%s", error.text);
        ck_assert_double_lt(last_arrival(&track), 25);
    }
    for (uint64_t seed = 0; seed < 12; seed++) {
        rig_generated_arena(&track, seed);
        ck_assert_double_lt(last_arrival(&track), 25);
    }
}
END_TEST

enum { GAMES = 6 };
enum style { AUTOPILOT, IDLE };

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
        const struct world world = play(seed, 1, IDLE);
        ck_assert(world.over && world.pursuit.wave == 1);
        ck_assert_double_lt(world_time(&world), 45);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_hunter_leaves_one_u_trap_and_enters_another, a_hunter_threads_switchbacks,
                     a_crowd_squeezes_through_a_gap_barely_wider_than_a_car,
                     a_hunter_goes_the_long_way_round_a_slit,
                     a_hunter_gets_past_movers_that_sweep_stand_and_plug_a_gap,
                     a_hunter_that_is_walled_in_never_arrives,
                     every_hunter_arrives_in_generated_and_shipped_arenas,
                     two_autopilots_share_the_work_of_three_waves,
                     a_player_who_does_nothing_loses_the_first_wave);
}
