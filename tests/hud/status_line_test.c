#include "driftty/hud/hud.h"

#include "support/suite.h"
#include "support/view_rig.h"

START_TEST(a_race_shows_place_lap_time_gap_and_best)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    const double gap = -0.42;
    rig->world->tick = COUNTDOWN_TICKS + 63 * TICKS_PER_SECOND;
    rig->world->progress[0] = (struct progress){.place = 2, .laps = 1, .lap_times = {17.85}};
    ck_assert_contains(view_rig_draw(rig),
                       " 2nd /5   LAP 2/3   TIME 1:03.00   DRIFT 0   BEST 17.85");
    rig->scene.ghost_gaps[0] = &gap;
    ck_assert_contains(view_rig_draw(rig), "GHOST -0.42");
    view_rig_free(rig);
}
END_TEST

START_TEST(drift_mode_counts_down)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.mode = MODE_DRIFT});
    rig->world->tick =
        COUNTDOWN_TICKS + int_floor((laps_time_limit(rig->world) - 5.5) * TICKS_PER_SECOND);
    ck_assert_contains(view_rig_draw(rig), "LEFT  5.5");
    view_rig_free(rig);
}
END_TEST

START_TEST(the_roulette_spins_before_it_settles)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.items = true});
    ck_assert_contains(view_rig_draw(rig), "[no item]");
    rig->world->slots[0] = (struct slot){ITEM_OIL, 50};
    ck_assert_contains(view_rig_draw(rig), "[Thunder]");
    rig->world->tick += TICKS_PER_SECOND / 6;
    ck_assert_contains(view_rig_draw(rig), "[ Dart  ]");
    rig->world->slots[0].roulette_ticks = 0;
    ck_assert_contains(view_rig_draw(rig), "[  Oil  ]");
    view_rig_free(rig);
}
END_TEST

START_TEST(a_pursuit_shows_all_of_both_players_figures_at_80_columns)
{
    struct view_rig *rig = view_rig_new("pinball", (struct rules){.players = 2});
    rig->world->pursuit.wave = 12;
    rig->world->pursuit.players[1] =
        (struct pursuit_player){.lives = 2, .shots = 3, .reload = 0.6, .score = 41200};
    ck_assert_contains(view_rig_draw(rig), "WAVE 12   <3<3..  [|||:__]  41,200");
    view_rig_free(rig);
}
END_TEST

START_TEST(hints_that_do_not_fit_are_dropped_whole)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    rig->scene.hints = "arrows drive  space handbrake  ? help";
    rig->scene.caption = "seed 7";
    rig->scene.fps = 60;
    rig->options.fps_counter = true;
    ck_assert_contains(view_rig_draw(rig), "seed 7   60 fps\n");
    grid_resize(&rig->grid, 34, 18);
    ck_assert_contains(view_rig_draw(rig), "\n arrows drive     seed 7   60 fps\n");
    rig->scene.caption = "cup 1/5, seed 7 circuit";
    ck_assert_contains(view_rig_draw(rig), "\n arrows drive    cup 1/5   60 fps\n");
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_race_shows_place_lap_time_gap_and_best, drift_mode_counts_down,
                     the_roulette_spins_before_it_settles,
                     a_pursuit_shows_all_of_both_players_figures_at_80_columns,
                     hints_that_do_not_fit_are_dropped_whole);
}
