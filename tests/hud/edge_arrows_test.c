#include "driftty/hud/hud.h"

#include "support/suite.h"
#include "support/view_rig.h"

static const char *signs(struct view_rig *rig, int width)
{
    grid_resize(&rig->grid, width, 20);
    const struct viewport viewport = view_rig_viewport(rig, 1.7, false);
    edge_arrows_draw(&viewport, &rig->scene, 0);
    return view_rig_text(rig);
}

START_TEST(a_hunter_out_of_sight_is_marked_on_its_side)
{
    struct view_rig *rig = view_rig_new("pinball", (struct rules){0});
    rig->world->car_count = 2;
    rig->world->bodies[1] = rig->world->bodies[0];
    ck_assert_ptr_null(strchr(signs(rig, 40), 'X'));
    rig->world->bodies[1].position.x -= 90;
    ck_assert_contains(signs(rig, 40), "\n<X\n");
    rig->world->bodies[1].position.x += 180;
    ck_assert_contains(signs(rig, 40), "                                      X>\n");
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_hunter_out_of_sight_is_marked_on_its_side);
}
