#include "view/layers.h"

#include "support/suite.h"
#include "support/view_rig.h"

static int count(struct view_rig *rig, const char *glyphs)
{
    const struct viewport viewport = view_rig_viewport(rig, 1.7, false);
    object_layer_draw_below(&viewport, rig->world);
    object_layer_draw_above(&viewport, rig->world);
    return view_count_glyphs(&rig->grid, glyphs);
}

START_TEST(a_box_is_gone_until_it_returns)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.items = true});
    rig->world->bodies[0].position = rig->track.boxes[0];
    const int boxes = count(rig, "?");
    rig->world->box_returns[0] = 10;
    ck_assert_int_eq(count(rig, "?"), boxes - 1);
    view_rig_free(rig);
}
END_TEST

START_TEST(puddles_darts_and_spawn_warnings_each_have_a_glyph)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    const vec2 here = rig->world->bodies[0].position;
    ck_assert_int_eq(count(rig, "%<!"), 0);
    rig->world->puddles[3] = (struct puddle){true, here, NO_CAR, 0};
    rig->world->pursuit.spawns[2] = (struct hunter_spawn){100, vec(here.x - 30, here.y)};
    world_add_shot(rig->world, (struct shot){.kind = SHOT_DART},
                   &(struct body){.position = {here.x + 20, here.y}, .velocity = {-90, 0}});
    ck_assert_int_gt(count(rig, "%"), 1);
    ck_assert_int_eq(count(rig, "<"), 1);
    ck_assert_int_eq(count(rig, "!"), 1);
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_box_is_gone_until_it_returns,
                     puddles_darts_and_spawn_warnings_each_have_a_glyph);
}
