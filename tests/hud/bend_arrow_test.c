#include "driftty/hud/hud.h"

#include "driftty/store/catalog.h"
#include "support/suite.h"
#include "support/tracks.h"
#include "support/view_rig.h"

/* Puts the first car that many seconds before the bend, at 40 m/s. */
static void approach(struct world *world, struct corner bend, double seconds)
{
    world->tick = COUNTDOWN_TICKS + TICKS_PER_SECOND;
    tracks_put_car(world, 0, bend.entry - 40 * seconds, 0, 40);
}

START_TEST(the_arrow_shows_and_then_lights_before_every_bend_of_every_lap)
{
    struct view_rig *rig = view_rig_new("grandprix", (struct rules){.cars = 1, .laps = 2});
    struct corner bend = corner_after(&rig->track, rig->world->progress[0].gate);
    struct bend_arrow arrow = {0};
    int lit_ticks = 0, bends = 0;
    while (rig->world->progress[0].car_state == CAR_RACING) {
        race_step(rig->race, NULL);
        if (rig->world->progress[0].distance >= bend.entry) {
            ck_assert_int_gt(lit_ticks, TICKS_PER_SECOND * 3 / 4);
            bend = corner_after(&rig->track, bend.end_gate);
            lit_ticks = 0;
            bends++;
        }
        bend_arrow_update(&arrow, rig->world, 0);
        ck_assert(arrow.state == BEND_ARROW_HIDDEN || arrow.bend.side == bend.side);
        lit_ticks += arrow.state == BEND_ARROW_LIT;
    }
    ck_assert_int_ge(bends, 16);
    view_rig_free(rig);
}
END_TEST

START_TEST(both_views_and_styles_draw_it_in_time_unless_it_is_turned_off)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    const struct corner bend = corner_after(&rig->track, 0);
    for (int i = 0; i < VIEW_KINDS * VIEW_STYLES; i++) {
        rig->options.kind = (enum view_kind)(i / VIEW_STYLES);
        rig->options.style = (enum view_style)(i % VIEW_STYLES);
        approach(rig->world, bend, 2.2);
        ck_assert_ptr_null(strstr(view_rig_draw(rig), "sharp"));
        approach(rig->world, bend, 1.7);
        ck_assert_contains(view_rig_draw(rig), "sharp");
        ck_assert_contains(view_rig_draw(rig), i % VIEW_STYLES ? " ▀█▄  ▀█▄" : " >>   >> ");
    }
    rig->options.bend_arrow = false;
    ck_assert_ptr_null(strstr(view_rig_draw(rig), "sharp"));
    view_rig_free(rig);
}
END_TEST

START_TEST(it_stands_on_the_side_of_the_bend_and_points_that_way)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    struct bend_arrow arrow = {BEND_ARROW_LIT, {.side = -1}, BEND_HAIRPIN, 0, 0};
    grid_resize(&rig->grid, 30, 4);
    bend_arrow_draw(&arrow, &rig->grid, VIEW_STYLE_ASCII, NULL);
    arrow = (struct bend_arrow){BEND_ARROW_LIT, {.side = 1}, BEND_GENTLE, 0, 0};
    bend_arrow_draw(&arrow, &rig->grid, VIEW_STYLE_ASCII, "Press D");
    ck_assert_str_eq(view_rig_text(rig), "   //   //   //      \\\\\n"
                                         "  <<   <<   <<        >>\n"
                                         "   \\\\   \\\\   \\\\      //\n"
                                         "    hairpin         Press D\n");
    view_rig_free(rig);
}
END_TEST

static enum bend_sharpness sharpest_on(const char *name)
{
    struct view_rig *rig = view_rig_new(name, (struct rules){0});
    struct bend_arrow arrow = {0};
    enum bend_sharpness sharpest = BEND_GENTLE;
    for (struct corner bend = corner_after(&rig->track, 0); bend.entry < rig->track.length;
         bend = corner_after(&rig->track, bend.end_gate)) {
        approach(rig->world, bend, 0.1);
        bend_arrow_update(&arrow, rig->world, 0);
        sharpest = arrow.sharpness > sharpest ? arrow.sharpness : sharpest;
    }
    view_rig_free(rig);
    return sharpest;
}

START_TEST(a_bend_is_as_sharp_as_its_tightest_stretch_however_long_it_is)
{
    ck_assert_int_eq(sharpest_on("oval"), BEND_GENTLE);
    ck_assert_int_eq(sharpest_on("castle"), BEND_SHARP);
    ck_assert_int_eq(sharpest_on("hairpins"), BEND_HAIRPIN);
}
END_TEST

START_TEST(a_car_that_stands_across_the_road_is_not_told_of_the_next_bend)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    struct bend_arrow arrow = {0};
    approach(rig->world, corner_after(&rig->track, 0), 0.3);
    rig->world->bodies[0].velocity = vec(0, 0);
    bend_arrow_update(&arrow, rig->world, 0);
    ck_assert_int_eq(arrow.state, BEND_ARROW_LIT);
    car_face(&rig->world->cars[0], rig->world->cars[0].heading - 60 * TRIG_DEGREE);
    bend_arrow_update(&arrow, rig->world, 0);
    ck_assert_int_eq(arrow.state, BEND_ARROW_HIDDEN);
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_car_that_stands_across_the_road_is_not_told_of_the_next_bend,
                     the_arrow_shows_and_then_lights_before_every_bend_of_every_lap,
                     both_views_and_styles_draw_it_in_time_unless_it_is_turned_off,
                     it_stands_on_the_side_of_the_bend_and_points_that_way,
                     a_bend_is_as_sharp_as_its_tightest_stretch_however_long_it_is);
}
