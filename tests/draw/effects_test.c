#include "driftty/draw/effects.h"

#include "support/suite.h"
#include "support/view_rig.h"

static int cells_marked(struct view_rig *rig, const struct effects *effects, double later_s,
                        bool skids)
{
    const struct viewport viewport = view_rig_viewport(rig, 1.7, false);
    const int tick = rig->world->tick + int_round(later_s * TICKS_PER_SECOND);
    (skids ? effects_draw_skids : effects_draw_particles)(effects, &viewport, tick);
    return 80 * 24 - view_count_glyphs(&rig->grid, " ");
}

static void slide(struct view_rig *rig, struct effects *effects, vec2 velocity)
{
    struct body *body = &rig->world->bodies[0];
    body->velocity = velocity;
    for (int i = 0; i < TICKS_PER_SECOND / 2; i++) {
        rig->world->tick++;
        body->position = vec_step(body->position, velocity, TICK_S);
        effects_observe(effects, rig->world, &(struct events){0});
    }
}

START_TEST(only_a_slide_leaves_marks_and_smoke_and_both_fade)
{
    static struct effects effects;
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    slide(rig, &effects, vec(40, 0));
    ck_assert_int_eq(cells_marked(rig, &effects, 0, true), 0);
    ck_assert_int_eq(cells_marked(rig, &effects, 0, false), 0);
    slide(rig, &effects, vec(30, 20));
    ck_assert_int_gt(cells_marked(rig, &effects, 2, true), 8);
    ck_assert_int_gt(cells_marked(rig, &effects, 0, false), 2);
    ck_assert_int_eq(cells_marked(rig, &effects, 5, true), 0);
    ck_assert_int_eq(cells_marked(rig, &effects, 1, false), 0);
    view_rig_free(rig);
}
END_TEST

START_TEST(a_wall_hit_throws_sparks)
{
    static struct effects effects;
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    struct events events = {0};
    events_add(&events, EVENT_WALL_HIT, 0, rig->world->bodies[0].position, 20);
    effects_observe(&effects, rig->world, &events);
    ck_assert_int_gt(cells_marked(rig, &effects, 0.2, false), 3);
    view_rig_free(rig);
}
END_TEST

static int cells_after_a_slide(struct car car, vec2 velocity)
{
    static struct effects effects;
    effects = (struct effects){0};
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.cars = 1});
    car.facing = vec(1, 0);
    rig->world->cars[0] = car;
    slide(rig, &effects, velocity);
    const int cells = cells_marked(rig, &effects, 0, false);
    view_rig_free(rig);
    return cells;
}

START_TEST(a_wider_drift_smokes_more_and_a_boost_and_a_slipstream_show_on_a_straight)
{
    const struct car_model *model = &car_models[CAR_DRIFTER];
    const struct car plain = {.model = model};
    ck_assert_int_gt(cells_after_a_slide(plain, vec(32, 24)),
                     cells_after_a_slide(plain, vec(38, 13)));
    ck_assert_int_eq(cells_after_a_slide(plain, vec(40, 0)), 0);
    const struct car boosting = {.model = model, .boost.burning = true};
    ck_assert_int_gt(cells_after_a_slide(boosting, vec(40, 0)), 2);
    const struct car following = {.model = model, .slipstream = 1};
    ck_assert_int_gt(cells_after_a_slide(following, vec(40, 0)), 4);
}
END_TEST

START_TEST(of_many_players_only_the_one_followed_leaves_lasting_marks)
{
    static struct effects effects;
    for (int followed = 0; followed < 2; followed++) {
        effects = (struct effects){.followed = followed};
        struct view_rig *rig = view_rig_new(NULL, (struct rules){.cars = 6});
        rig->world->rules.players = 6;
        slide(rig, &effects, vec(40, 0));
        slide(rig, &effects, vec(30, 20));
        ck_assert_int_eq(cells_marked(rig, &effects, 2, true) > 0, followed == 0);
        view_rig_free(rig);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_wider_drift_smokes_more_and_a_boost_and_a_slipstream_show_on_a_straight,
                     only_a_slide_leaves_marks_and_smoke_and_both_fade, a_wall_hit_throws_sparks,
                     of_many_players_only_the_one_followed_leaves_lasting_marks);
}
