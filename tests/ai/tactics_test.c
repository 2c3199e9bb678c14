#include "driftty/ai/tactics.h"

#include "support/rivals.h"
#include "support/suite.h"

/* A rival at 30 m/s, and another car that keeps pace with it. */
struct situation {
    const char *what, *sections;
    enum item item;
    double distance; /* of the rival */
    vec2 other;      /* ahead of it, and to its right */
    bool impatient, used;
};

static const struct situation situations[] = {
    {"thunder on a clear straight", "", ITEM_THUNDER, 50, {-30, 0}, .used = true},
    {"thunder into a car's back", "", ITEM_THUNDER, 50, {20, 0}, .used = false},
    {"thunder before sand",
     "[surface s]\ntype = sand\npoint = 110 -14\npoint = 130 -14\npoint = 130 14\npoint = 110 14\n",
     ITEM_THUNDER,
     50,
     {-30, 0},
     .used = false},
    {"oil for a follower", "", ITEM_OIL, 50, {-20, 0}, .used = true},
    {"oil with nobody behind", "", ITEM_OIL, 50, {20, 0}, .used = false},
    {"oil that has been held too long", "", ITEM_OIL, 50, {20, 0}, .impatient = true, .used = true},
    {"a dart at the car ahead", "", ITEM_DART, 50, {30, 0}, .used = true},
    {"a dart that would miss", "", ITEM_DART, 50, {30, 7}, .used = false},
    {"a dart with the only car behind", "", ITEM_DART, 50, {-30, 0}, .used = false},
    {"a dart at a wall",
     "[wall w]\npoint = 70 -3\npoint = 70 3\n",
     ITEM_DART,
     50,
     {30, 0},
     .used = false},
};

START_TEST(items_wait_for_their_moment)
{
    for (int i = 0; i < COUNT_OF(situations); i++) {
        const struct situation *situation = &situations[i];
        struct track track = rivals_strip(situation->sections);
        struct world world;
        tracks_start_world(&world, &track, (struct rules){.laps = 1, .cars = 2, .items = true});
        tracks_put_car(&world, 0, situation->distance, 0, 30);
        tracks_put_car(&world, 1, situation->distance + situation->other.x, situation->other.y, 30);
        world.slots[0].item = situation->item;
        struct course course;
        course_build(&course, &track, &skill_levels[DIFFICULTY_NORMAL], false);
        const struct intent intent = {.cap = skill_limit.top};
        ck_assert_msg(tactics_use_item(&course, &world, 0, &intent, situation->impatient) ==
                          situation->used,
                      "%s", situation->what);
        course_free(&course);
        track_free(&track);
    }
}
END_TEST

START_TEST(rivals_use_items_on_each_other)
{
    struct track track = tracks_default(1);
    struct race *race = rivals_stage(&track, (struct rules){.cars = 8, .items = true});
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
