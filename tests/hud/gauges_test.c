#include "driftty/hud/hud.h"

#include "support/suite.h"
#include "support/view_rig.h"

static const char *gauge(struct view_rig *rig, int width, int height)
{
    grid_resize(&rig->grid, width, height);
    speedometer_draw(&rig->grid, rig->world, 0, &rig->options);
    return view_rig_text(rig);
}

START_TEST(it_shows_speed_and_gear_in_either_unit)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    rig->world->bodies[0].velocity = vec(0, -25);
    rig->world->gearboxes[0].gear = 2;
    ck_assert_str_eq(gauge(rig, 27, 1), " 90 km/h =====----- gear 3\n");
    rig->options.units = VIEW_UNITS_MPH;
    rig->world->cars[0].reversing = true;
    ck_assert_contains(gauge(rig, 18, SPEEDOMETER_SHORT_ROWS), " 56 mph     gear R");
    view_rig_free(rig);
}
END_TEST

START_TEST(the_slide_meter_points_the_way_that_the_car_slides)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    rig->world->bodies[0].velocity = vec(30, -17);
    ck_assert_contains(gauge(rig, 18, SPEEDOMETER_TALL_ROWS), "--<<<|-----");
    rig->world->bodies[0].velocity = vec(30, 17);
    ck_assert_contains(gauge(rig, 18, SPEEDOMETER_TALL_ROWS), "-----|>>>--");
    view_rig_free(rig);
}
END_TEST

static struct view_rig *drifters(int players)
{
    struct rules rules = {.players = players};
    rules_set_car(&rules, CAR_DRIFTER);
    return view_rig_new(NULL, rules);
}

static int lit_cells(struct view_rig *rig, double charge)
{
    rig->world->cars[0].boost.charge = charge;
    grid_resize(&rig->grid, 60, 1);
    boost_gauge_draw(&rig->grid, &rig->scene, 0);
    return view_count_glyphs(&rig->grid, "#");
}

START_TEST(it_fills_with_the_charge_and_shows_a_slipstream)
{
    struct view_rig *rig = drifters(1);
    ck_assert_int_eq(lit_cells(rig, 0), 0);
    ck_assert_contains(view_rig_text(rig), "drift to charge");
    ck_assert_int_lt(lit_cells(rig, 0.4), lit_cells(rig, 0.5));
    lit_cells(rig, 1);
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "-|"), 0);
    ck_assert_ptr_null(strstr(view_rig_text(rig), "SLIPSTREAM"));
    rig->world->cars[0].slipstream = 1;
    lit_cells(rig, 1);
    ck_assert_contains(view_rig_text(rig), "SLIPSTREAM");
    view_rig_free(rig);
}

START_TEST(each_player_has_one_with_their_key_in_every_view_and_size)
{
    struct view_rig *rig = drifters(2);
    rig->scene.boost_keys[0] = "F";
    rig->scene.boost_keys[1] = ".";
    rig->scene.follow[1] = 1;
    for (int bits = 0; bits < 16; bits++) {
        rig->scene.split = bits & 1;
        rig->options.kind = bits & 2 ? VIEW_CHASE : VIEW_OVERHEAD;
        rig->options.speedometer = bits & 4;
        grid_resize(&rig->grid, bits & 8 ? 140 : 60, bits & 8 ? 40 : 18);
        ck_assert_contains(view_rig_draw(rig), "[F] BOOST");
        ck_assert_int_eq(strstr(view_rig_text(rig), "[.] BOOST") != NULL, rig->scene.split);
    }
    view_rig_free(rig);
}

START_TEST(the_classic_has_none)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    ck_assert_ptr_null(strstr(view_rig_draw(rig), "BOOST"));
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        it_shows_speed_and_gear_in_either_unit, the_slide_meter_points_the_way_that_the_car_slides,
        it_fills_with_the_charge_and_shows_a_slipstream,
        each_player_has_one_with_their_key_in_every_view_and_size, the_classic_has_none);
}
