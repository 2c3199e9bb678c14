#include "driftty/chase/trackside.h"

#include "driftty/race/race.h"
#include "driftty/store/catalog.h"
#include "support/suite.h"

static void follow_a_lap(const char *name, int columns, int rows)
{
    struct track track;
    ck_assert(catalog_load_shipped(name, &track, NULL));
    struct race *race = race_new(&track, &(struct race_plan){.rules = {.laps = 1, .cars = 1}});
    const struct world *world = &race->world;
    struct chase_camera before = trackside_camera(world, 0, columns, rows);
    int cuts = 0, last_cut = 0;
    while (!world->over && world_time(world) < 30) {
        race_step(race, NULL);
        const struct chase_camera camera = trackside_camera(world, 0, columns, rows);
        vec2 cell;
        ck_require(chase_camera_project(&camera, world->bodies[0].position, 0, &cell) &&
                       fabs(cell.x - columns / 2.0) < 1 && fabs(cell.y - 0.6 * rows) < 1,
                   "%s: the car is out of frame at tick %d", name, world->tick);
        if (vec_distance(camera.at, before.at) > 5) {
            ck_assert_int_gt(world->tick - last_cut, TICKS_PER_SECOND);
            last_cut = world->tick;
            cuts++;
        }
        before = camera;
    }
    ck_assert_int_ge(cuts, 3);
    race_free(race);
    track_free(&track);
}

START_TEST(the_car_stays_in_frame_and_the_picture_cuts_now_and_then)
{
    follow_a_lap("harbour", 58, 21);
    follow_a_lap("hairpins", 29, 15);
    follow_a_lap("pinball", 170, 52);
}

int main(void)
{
    return SUITE_RUN(the_car_stays_in_frame_and_the_picture_cuts_now_and_then);
}
