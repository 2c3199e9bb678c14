#include "driftty/hud/hud.h"

#include "support/suite.h"
#include "support/view_rig.h"

static struct view_rig *under_way(const char *track, int players)
{
    struct view_rig *rig = view_rig_new(track, (struct rules){.players = players});
    rig->world->tick = 10 * TICKS_PER_SECOND;
    return rig;
}

START_TEST(the_lights_count_down_and_go_out)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    ck_assert_contains(view_rig_draw(rig), "(  3  )  (     )  (     )");
    view_rig_run(rig, 2);
    ck_assert_contains(view_rig_draw(rig), "(  3  )  (  2  )  (  1  )");
    view_rig_run(rig, 1);
    ck_assert_contains(view_rig_draw(rig), "( GO! )");
    view_rig_run(rig, 1);
    ck_assert_ptr_null(strstr(view_rig_draw(rig), "GO!"));
    view_rig_free(rig);
}
END_TEST

START_TEST(a_split_compares_with_the_best_earlier_lap_and_fades)
{
    struct view_rig *rig = under_way(NULL, 1);
    rig->world->progress[0] = (struct progress){.laps = 2, .lap_times = {19, 18.25}};
    view_rig_send_event(rig, EVENT_LAP, 0, 18.25);
    ck_assert_contains(view_rig_draw(rig), "LAP 2  18.25  -0.75");
    ck_assert_contains(view_rig_draw(rig), "FINAL LAP");
    rig->world->tick += 3 * TICKS_PER_SECOND;
    ck_assert_ptr_null(strstr(view_rig_draw(rig), "-0.75"));
    view_rig_free(rig);
}
END_TEST

START_TEST(a_chain_is_called_out_only_for_the_car_that_is_followed)
{
    struct view_rig *rig = under_way(NULL, 1);
    view_rig_send_event(rig, EVENT_CHAIN_BANKED, 1, 1500);
    ck_assert_ptr_null(strstr(view_rig_draw(rig), "BANKED"));
    rig->scene.follow[0] = 1;
    ck_assert_contains(view_rig_draw(rig), "BANKED +1,500");
    rig->world->drifts[1] = (struct drift){.chain = 420.5, .combo = 2.2};
    ck_assert_contains(view_rig_draw(rig), "GREAT DRIFT x3  +420");
    view_rig_free(rig);
}
END_TEST

START_TEST(the_wrong_way_and_the_finish_stay_up)
{
    struct view_rig *rig = under_way(NULL, 1);
    rig->world->progress[0].wrong_way_ticks = TICKS_PER_SECOND;
    ck_assert_contains(view_rig_draw(rig), "WRONG WAY");
    rig->world->progress[0] = (struct progress){.car_state = CAR_FINISHED, .place = 3};
    ck_assert_contains(view_rig_draw(rig), "FINISH  3rd");
    view_rig_free(rig);
}
END_TEST

START_TEST(a_wave_is_announced_to_both_players_and_a_reset_forgets_it)
{
    struct view_rig *rig = under_way("pinball", 2);
    view_rig_send_event(rig, EVENT_WAVE_CLEARED, NO_CAR, 250);
    const char *first = strstr(view_rig_draw(rig), "WAVE CLEARED +250");
    ck_assert_ptr_nonnull(first);
    ck_assert_contains(first + 1, "WAVE CLEARED +250");
    view_reset(rig->view);
    ck_assert_ptr_null(strstr(view_rig_draw(rig), "CLEARED"));
    view_rig_free(rig);
}
END_TEST

START_TEST(a_corner_is_graded_at_once_in_either_view_unless_that_is_off)
{
    struct view_rig *rig = under_way(NULL, 1);
    view_rig_send_event(rig, EVENT_CORNER, 0, CORNER_EARLY);
    ck_assert_contains(view_rig_draw(rig), " EARLY ");
    rig->options.kind = VIEW_CHASE;
    for (int corner = 0; corner < 2; corner++)
        view_rig_send_event(rig, EVENT_CORNER, 0, CORNER_PERFECT);
    ck_assert_contains(view_rig_draw(rig), " PERFECT x2 ");
    view_rig_send_event(rig, EVENT_CORNER, 0, CORNER_LATE);
    ck_assert_contains(view_rig_draw(rig), " LATE ");
    rig->options.corner_grades = false;
    ck_assert_ptr_null(strstr(view_rig_draw(rig), "LATE"));
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_corner_is_graded_at_once_in_either_view_unless_that_is_off,
                     the_lights_count_down_and_go_out,
                     a_split_compares_with_the_best_earlier_lap_and_fades,
                     a_chain_is_called_out_only_for_the_car_that_is_followed,
                     the_wrong_way_and_the_finish_stay_up,
                     a_wave_is_announced_to_both_players_and_a_reset_forgets_it);
}
