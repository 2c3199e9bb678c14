#include "driftty/hud/speedometer.h"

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

int main(void)
{
    return SUITE_RUN(it_shows_speed_and_gear_in_either_unit,
                     the_slide_meter_points_the_way_that_the_car_slides);
}
