#include "driftty/game/track_mesh.h"
#include "driftty/nav/path.h"
#include "driftty/track/layout.h"
#include "driftty/track/track.h"
#include "support/pursuit_rig.h"
#include "support/suite.h"

static struct nav_path path;

static bool find(const struct track *track, vec2 from, vec2 to)
{
    struct nav_mesh mesh;
    track_mesh_build(&mesh, track);
    struct nav_finder *finder = nav_finder_new(&mesh);
    const bool found = nav_path_find(finder, from, to, &path);
    nav_finder_free(finder);
    nav_mesh_free(&mesh);
    return found;
}

START_TEST(a_path_on_a_road_keeps_between_the_barriers)
{
    struct track_source source = layout_source(LAYOUT_RING, &(struct bubble_plan)BUBBLE_DEFAULTS);
    struct track track;
    ck_assert(track_build(&track, &source, NULL));
    const vec2 start = track.gates[0].centre;
    ck_assert(!find(&track, start, vec_lerp(track.bounds.min, track.bounds.max, 0.5)));
    ck_assert(find(&track, start, track_spot_at(&track, track.length / 2).centre));
    for (int i = 1; i < path.count; i++)
        ck_assert(track_ray(&track, 0, (struct segment){path.points[i - 1], path.points[i]}) == 1);
    track_free(&track);
    source_free(&source);
}
END_TEST

START_TEST(only_ground_that_a_mover_never_leaves_is_solid)
{
    const struct track *track =
        rig_quiet_world(1, "[mover still]\nfrom = 100 30\nto = 102 30\nradius = 9\nperiod = 5\n"
                           "[mover busy]\nfrom = 100 90\nto = 100 120\nradius = 9\nperiod = 5\n")
            ->track;
    ck_assert(!find(track, vec(20, 20), vec(101, 30)));
    ck_assert(find(track, vec(20, 20), vec(100, 105)));
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_path_on_a_road_keeps_between_the_barriers,
                     only_ground_that_a_mover_never_leaves_is_solid);
}
