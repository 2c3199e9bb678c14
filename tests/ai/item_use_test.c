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
    {"thunder before sand that hard braking will do for",
     "[surface s]\ntype = sand\npoint = 155 -14\npoint = 175 -14\npoint = 175 14\npoint = 155 14\n",
     {-30, 0},
     ITEM_THUNDER,
     .used = true},
    {"oil for a follower", "", {-20, 0}, ITEM_OIL, .used = true},
    {"oil for a follower on the left", "", {-20, -7}, ITEM_OIL, .used = false},
    {"oil for a follower on the right", "", {-20, 7}, ITEM_OIL, .used = false},
    {"oil for a car far behind", "", {-45, 0}, ITEM_OIL, .used = false},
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

START_TEST(no_item_is_wasted_on_a_car_that_it_cannot_touch_or_speed_up)
{
    struct track track = rivals_straight_track("");
    struct lanes lanes;
    lanes_build(&lanes, &track, &car_models[CAR_CLASSIC], DIFFICULTY_NORMAL, false);
    struct world start;
    tracks_start_world(&start, &track, (struct rules){.laps = 1, .cars = 2, .items = true});
    tracks_put_car(&start, 0, RIVAL_AT_M, 0, 30);
    tracks_put_car(&start, 1, RIVAL_AT_M + 40, 0, 30);
    enum { SPINNING, RESCUED, FINISHED, FAR, OILED, SLIDING, HELD_UP, REASONS };
    for (int reason = 0; reason < REASONS; reason++) {
        struct world world = start;
        struct lane_plan plan = {.cap = lanes.skill.physical.top};
        world.slots[0].item = reason < OILED ? ITEM_DART : ITEM_THUNDER;
        ck_assert(item_use_now(&lanes, &world, 0, &plan, false));
        world.cars[1].spin_ticks = reason == SPINNING;
        world.cars[1].no_collision_ticks = reason == RESCUED;
        world.progress[1].car_state = reason == FINISHED ? CAR_FINISHED : CAR_RACING;
        world.bodies[1].position.x += reason == FAR ? 60 : 0;
        world.cars[0].oil_ticks = reason == OILED;
        car_face(&world.cars[0], reason == SLIDING ? 0.4 : 0);
        plan.cap = reason == HELD_UP ? 30 : plan.cap;
        ck_assert_msg(!item_use_now(&lanes, &world, 0, &plan, false), "reason %d", reason);
    }
    start.slots[0].item = ITEM_DART;
    start.bodies[1].position.y += 10;
    for (int place = 1; place <= 2; place++) {
        start.progress[0].place = place;
        ck_assert_int_eq(item_use_now(&lanes, &start, 0, &(struct lane_plan){0}, true), place == 1);
    }
    lanes_free(&lanes);
    track_free(&track);
}
END_TEST

/* For a rival who is alone, and so finds no good moment for oil. */
static double seconds_until_used(enum difficulty difficulty, struct slot slot)
{
    struct track track = rivals_straight_track("");
    const struct rules rules = {.laps = 1, .cars = 1, .items = true};
    struct race *race = race_new(&track, &(struct race_plan){rules, .difficulty = difficulty});
    tracks_start_world(&race->world, &track, rules);
    tracks_put_car(&race->world, 0, 10, 0, 20);
    race->world.slots[0] = slot;
    while (!rivals_run(race, TICK_S, EVENT_ITEM_USED) && world_time(&race->world) < 20)
        continue;
    const double seconds = world_time(&race->world);
    race_free(race);
    track_free(&track);
    return seconds;
}

START_TEST(a_weaker_rival_is_slower_to_use_an_item_and_none_keeps_one_for_ever)
{
    ck_assert_double_lt(seconds_until_used(DIFFICULTY_EXPERT, (struct slot){ITEM_THUNDER, 0}), 0.5);
    ck_assert_double_gt(seconds_until_used(DIFFICULTY_EASY, (struct slot){ITEM_THUNDER, 0}), 2);
    const struct slot spinning = {ITEM_THUNDER, TICKS_PER_SECOND};
    ck_assert_double_gt(seconds_until_used(DIFFICULTY_NORMAL, spinning), 2);
    ck_assert_double_eq_tol(seconds_until_used(DIFFICULTY_EXPERT, (struct slot){ITEM_OIL, 0}), 6,
                            1);
}
END_TEST

START_TEST(an_item_is_used_along_with_the_other_buttons)
{
    struct track track = rivals_straight_track("");
    struct race *race = rivals_start_race(
        &track, (struct rules){.cars = 1, .items = true, .models = {CAR_DRIFTER}});
    race->world.slots[0].item = ITEM_THUNDER;
    while (!(race->commands[0].buttons & COMMAND_USE) && world_time(&race->world) < 10) {
        tracks_put_car(&race->world, 0, 100, 0, 30);
        race->world.cars[0].boost = (struct boost){.charge = 1};
        race_step(race, NULL);
    }
    ck_assert_int_eq(race->commands[0].buttons, COMMAND_USE | COMMAND_BOOST);
    race_free(race);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(items_wait_for_their_moment, rivals_use_items_on_each_other,
                     no_item_is_wasted_on_a_car_that_it_cannot_touch_or_speed_up,
                     a_weaker_rival_is_slower_to_use_an_item_and_none_keeps_one_for_ever,
                     an_item_is_used_along_with_the_other_buttons);
}
