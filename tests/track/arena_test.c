#include "driftty/base/trig.h"
#include "driftty/track/track.h"
#include "support/suite.h"
#include "support/track_check.h"

/* Five lines. */
#define YARD "[arena]\npoint = 0 0\npoint = 200 0\npoint = 200 100\npoint = 0 100\n"
#define BLOCK "[obstacle a]\npoint = 90 40\npoint = 110 40\npoint = 110 60\npoint = 90 60\n"

START_TEST(an_arena_has_walls_and_no_gates)
{
    struct track track;
    track_check_load(&track, YARD "player = 20 20\nhunter = 180 80\n" BLOCK);
    ck_assert_int_eq(track.gate_count, 0);
    ck_assert_int_eq(track.barrier_count, 4);
    ck_assert_int_eq(track.wall_count, 8);
    ck_assert_double_eq(track.length, 600);
    ck_assert(track_in_obstacle(&track, vec(100, 50)));
    track_free(&track);
}

START_TEST(both_players_start_apart_and_face_open_space)
{
    struct track track;
    track_check_load(&track, YARD "player = 196 4\nhunter = 20 80\n");
    ck_assert_double_eq(track.grid[0].at.x, 196);
    ck_assert_double_ge(vec_distance(track.grid[0].at, track.grid[1].at), TRACK_CAR_WIDTH_M);
    for (int i = 0; i < 2; i++) {
        const struct pose pose = track.grid[i];
        const vec2 ahead = vec_step(pose.at, trig_direction(pose.heading), 100);
        ck_assert(track_encloses(&track, pose.at) && track_encloses(&track, ahead));
    }
    track_free(&track);
}

START_TEST(a_start_inside_something_is_refused_by_line)
{
    track_check_refused(YARD "player = 100 50\nhunter = 180 80\n" BLOCK,
                        "t.track:6: the player at 100 50 starts inside an obstacle");
    track_check_refused(YARD "player = 20 20\nhunter = 180 80\nhunter = 300 0\n",
                        ":8: the hunter at 300 0 starts outside the boundary");
    track_check_refused(YARD "player = 1 20\nhunter = 180 80\n", "against a wall");
    track_check_refused(YARD "player = 20 20\nhunter = 180 80\n[mover]\nfrom = 21 20\nto = 60 20\n",
                        "inside a mover");
}

START_TEST(an_unfinished_arena_is_refused)
{
    track_check_refused(YARD "player = 20 20\n", "needs at least one hunter");
    track_check_refused(YARD "hunter = 20 20\n", ":1: this arena needs a line \"player = x y\"");
    track_check_refused("[arena]\npoint = 1 1\npoint = 1 1\npoint = 1 1\nplayer = 1 1\n",
                        "3 different points");
    track_check_refused("[arena]\npoint = 0 0\npoint = 90 90\npoint = 90 0\npoint = 0 90\n"
                        "player = 10 45\n",
                        "the boundary crosses itself near 45 45");
}

int main(void)
{
    return SUITE_RUN(an_arena_has_walls_and_no_gates, both_players_start_apart_and_face_open_space,
                     a_start_inside_something_is_refused_by_line, an_unfinished_arena_is_refused);
}
