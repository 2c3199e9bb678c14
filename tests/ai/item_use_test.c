#include "ai/tactics.h"

#include "support/rivals.h"
#include "support/suite.h"

#define RIVAL_AT_M 50.0

/* A rival at 30 m/s, and another car that keeps pace with it. */
struct situation {
    const char *what, *sections;
    vec2 other; /* ahead of it, and to its right */
    enum item item;
    bool impatient, used;
};

static const struct situation situations[] = {
    {"thunder on a clear straight", "", {-30, 0}, ITEM_THUNDER, .used = true},
    {"thunder into a car's back", "", {20, 0}, ITEM_THUNDER, .used = false},
    {"thunder before sand",
     "[surface s]\ntype = sand\npoint = 110 -14\npoint = 130 -14\npoint = 130 14\npoint = 110 14\n",
     {-30, 0},
     ITEM_THUNDER,
     .used = false},
    {"oil for a follower", "", {-20, 0}, ITEM_OIL, .used = true},
    {"oil with nobody behind", "", {20, 0}, ITEM_OIL, .used = false},
    {"oil that has been held too long", "", {20, 0}, ITEM_OIL, .impatient = true, .used = true},
    {"a dart at the car ahead", "", {30, 0}, ITEM_DART, .used = true},
    {"a dart that would miss", "", {30, 7}, ITEM_DART, .used = false},
    {"a dart with the only car behind", "", {-30, 0}, ITEM_DART, .used = false},
    {"a dart at a wall",
     "[wall w]\npoint = 70 -3\npoint = 70 3\n",
     {30, 0},
     ITEM_DART,
     .used = false},
};

START_TEST(items_wait_for_their_moment)
{
    for (int i = 0; i < COUNT_OF(situations); i++) {
        const struct situation *situation = &situations[i];
        struct track track = rivals_straight_track(situation->sections);
        struct world world;
        tracks_start_world(&world, &track, (struct rules){.laps = 1, .cars = 2, .items = true});
        tracks_put_car(&world, 0, RIVAL_AT_M, 0, 30);
        tracks_put_car(&world, 1, RIVAL_AT_M + situation->other.x, situation->other.y, 30);
        world.slots[0].item = situation->item;
        struct lanes lanes;
        lanes_build(&lanes, &track, world.cars[0].model, DIFFICULTY_NORMAL, false);
        const struct lane_plan plan = {.cap = lanes.skill.physical.top};
        ck_assert_msg(item_use_now(&lanes, &world, 0, &plan, situation->impatient) ==
                          situation->used,
                      "%s", situation->what);
        lanes_free(&lanes);
        track_free(&track);
    }
}
END_TEST

START_TEST(rivals_use_items_on_each_other)
{
    struct track track = tracks_default(1);
    struct race *race = rivals_start_race(&track, (struct rules){.cars = 8, .items = true});
    ck_assert_int_ge(rivals_run(race, 60, EVENT_SPUN), 2);
    ck_assert_int_ge(rivals_run(race, 60, EVENT_ITEM_USED), 20);
    race_free(race);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(items_wait_for_their_moment, rivals_use_items_on_each_other);
}
