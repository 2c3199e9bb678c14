/* What slopes and bridges do to a race. */
#include "driftty/game/world.h"

#include <stdlib.h>

#include "driftty/replay/replay.h"
#include "support/rivals.h"
#include "support/suite.h"
#include "support/text_file.h"
#include "support/track_check.h"

#define FIXTURE TEST_SOURCE_DIR "/tests/fixtures/format2.track"

enum { UPPER, LOWER };

static struct track track;
static struct world world;
static const struct command full_throttle = {.throttle = COMMAND_FULL_PEDAL};

/* From the finish it climbs east at 20% to a crest 900 m on, and falls as steeply. */
static void start_on_a_hill(void)
{
    struct buffer text = {0};
    buffer_add_text(&text, "[road]\n");
    for (int x = 0; x <= 1800; x += 60)
        buffer_printf(&text, "node = %d 0 22 height %d\n", x, (900 - abs(x - 900)) / 5);
    buffer_add_text(&text, "node = 1800 200\nnode = 0 200\n");
    track_check_load(&track, text.data);
    buffer_free(&text);
    tracks_start_world(&world, &track, (struct rules){MODE_RACE, 3, 1, .players = 1});
}

static double speed_after(double distance, double speed, struct command command, double seconds)
{
    tracks_put_car(&world, 0, distance, 0, speed);
    tracks_run(&world, command, seconds, EVENT_LAP);
    return world_speed(&world, 0);
}

START_TEST(a_car_gains_downhill_and_loses_uphill_and_stays_where_it_is_parked)
{
    start_on_a_hill();
    const double drag = world.cars[0].model->drag, pull = 0.2 * CAR_GRAVITY_MPS2;
    const double top = world.cars[0].model->top;
    ck_assert_double_eq_tol(speed_after(200, 20, (struct command){0}, 1), 20 - drag - pull, 0.05);
    ck_assert_double_eq_tol(speed_after(1100, 20, (struct command){0}, 1), 20 - drag + pull, 0.05);
    ck_assert_double_eq_tol(speed_after(200, 40, full_throttle, 3), 0.93 * top, 0.1);
    ck_assert_double_eq_tol(speed_after(1100, 40, full_throttle, 3), 1.07 * top, 0.1);
    ck_assert(speed_after(1100, 0, (struct command){0}, 1) == 0);
    track_free(&track);
}
END_TEST

START_TEST(a_fast_car_goes_light_over_a_crest)
{
    start_on_a_hill();
    speed_after(500, 40, full_throttle, TICK_S);
    const double grip = car_grip_now(&world.cars[0], 40);
    ck_assert_double_lt(world.cars[0].lightness, 0.05);
    speed_after(895, 10, full_throttle, TICK_S);
    ck_assert_double_lt(world.cars[0].lightness, 0.2);
    speed_after(895, 40, full_throttle, TICK_S);
    ck_assert_double_gt(world.cars[0].lightness, 0.9);
    ck_assert_double_lt(car_grip_now(&world.cars[0], 40), 0.85 * grip);
    track_free(&track);
}
END_TEST

static void put_before_bridge(int car, int level, double metres, double speed)
{
    const struct bridge *bridge = &track.bridges[0];
    const int gate = level == UPPER ? bridge->over : bridge->under;
    tracks_put_car(&world, car, track_spot_after(&track, gate, bridge->at).distance - metres, 0,
                   speed);
}

static void start_at_a_bridge(const char *sections)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s%s", text_file_read(FIXTURE), sections);
    track_check_load(&track, text.data);
    buffer_free(&text);
    tracks_start_world(&world, &track,
                       (struct rules){MODE_RACE, 3, 2, .players = 2, .items = true});
}

/* The first car drives through the crossing on that level. */
static int cross(int level, enum event_kind kind)
{
    put_before_bridge(0, level, 30, 30);
    return tracks_run(&world, full_throttle, 1.5, kind);
}

START_TEST(a_car_is_hit_only_on_its_own_level)
{
    for (int i = 0; i < 4; i++) {
        const int own = i % 2, other = i / 2;
        start_at_a_bridge("");
        put_before_bridge(1, other, 0, 0);
        ck_assert_int_eq(cross(own, EVENT_CAR_HIT) > 0, other == own);
        ck_assert_int_eq(world.cars[0].wall_hits, 0);
        ck_assert_int_eq(world.progress[0].laps, 0);
        track_free(&track);
    }
}
END_TEST

START_TEST(oil_and_darts_stay_on_their_level)
{
    for (int i = 0; i < 4; i++) {
        const int own = i % 2, other = i / 2;
        start_at_a_bridge("");
        struct events events = {0};
        const bool same = other == own;
        put_before_bridge(1, other, -5, 0);
        world.slots[1].item = ITEM_OIL;
        item_use(&world, 1, &events);
        put_before_bridge(1, other, -60, 0);
        ck_assert_int_eq(cross(own, EVENT_OILED), same);

        put_before_bridge(1, other, 0, 0);
        put_before_bridge(0, own, 25, 0);
        world.slots[0] = (struct slot){.item = ITEM_DART};
        ck_assert_int_eq(
            tracks_run(&world, (struct command){.buttons = COMMAND_USE}, 0.8, EVENT_SPUN), same);
        track_free(&track);
    }
}
END_TEST

START_TEST(a_slipstream_pulls_only_on_its_own_level)
{
    for (int i = 0; i < 4; i++) {
        const int own = i % 2, other = i / 2;
        start_at_a_bridge("");
        put_before_bridge(1, other, 0, 30);
        put_before_bridge(0, own, 10, 30);
        tracks_run(&world, full_throttle, TICK_S, EVENT_LAP);
        world.cars[0].slipstream = 0;
        /* As if the two roads ran the same way, and the cars were close in the race. */
        world.bodies[1].velocity = world.bodies[0].velocity;
        world.progress[1].distance = world.progress[0].distance + 10;
        slipstream_update(&world, 0);
        ck_assert_int_eq(world.cars[0].slipstream > 0, other == own);
        track_free(&track);
    }
}
END_TEST

START_TEST(a_box_is_on_the_deck_and_all_else_is_on_the_ground)
{
    static const struct {
        const char *section;
        enum event_kind kind;
        int level;
    } things[] = {
        {"[items]\nbox = 0 0\n", EVENT_PICK_UP, UPPER},
        {"[obstacle]\npoint = -3 -3\npoint = 3 -3\npoint = 0 4\n", EVENT_WALL_HIT, LOWER},
        {"[wall]\npoint = -3 0\npoint = 3 0\n", EVENT_WALL_HIT, LOWER},
        {"[mover]\nfrom = 0 0\nto = 0 1\n", EVENT_WALL_HIT, LOWER},
    };
    for (int i = 0; i < COUNT_OF(things); i++) {
        start_at_a_bridge(things[i].section);
        ck_assert_int_eq(cross(!things[i].level, things[i].kind), 0);
        ck_assert_int_gt(cross(things[i].level, things[i].kind), 0);
        track_free(&track);
    }
}
END_TEST

START_TEST(a_rescue_keeps_the_level)
{
    for (int level = UPPER; level <= LOWER; level++) {
        start_at_a_bridge("");
        put_before_bridge(0, level, 0, 0);
        tracks_run(&world, (struct command){.buttons = COMMAND_RESCUE}, 0.1, EVENT_RESCUE);
        ck_assert_int_eq(world.cars[0].rescues, 1);
        ck_assert_double_lt(vec_length(world.bodies[0].position), 5);
        ck_assert_double_eq_tol(world_height(&world, 0), level == UPPER ? 12 : 0, 0.01);
        track_free(&track);
    }
}
END_TEST

START_TEST(a_replay_shows_everything_at_its_height)
{
    track_check_load(&track, text_file_read(FIXTURE));
    struct race *race =
        race_new(&track, &(struct race_plan){.rules = {MODE_RACE, 2, 12, .items = true}});
    struct recording *recording = recording_new(race);
    double heights[4000][2];
    int samples = 0;
    for (; !race->world.over && samples < COUNT_OF(heights); samples++) {
        race_step(race, NULL);
        recording_add(recording);
        heights[samples][0] = world_height(&race->world, 0);
        heights[samples][1] = race->world.cars[0].slope;
    }
    struct playback *playback = playback_new(recording_finish(recording), NULL);
    const struct world *shown = &playback->world;
    for (int i = 0; i < samples; i += 10) {
        playback_seek(playback, i + 1);
        ck_require(fabs(world_height(shown, 0) - heights[i][0]) < 0.2 &&
                       fabs(shown->cars[0].slope - heights[i][1]) < 0.05,
                   "it differs at tick %d", i);
    }
    ck_assert_int_gt(race->world.next_puddle, 0);
    for (int i = 0; i < ITEM_PUDDLES; i++)
        ck_assert_int_eq(shown->puddles[i].gate, race->world.puddles[i].gate);
    playback_free(playback);
    recording_free(recording);
    race_free(race);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_car_gains_downhill_and_loses_uphill_and_stays_where_it_is_parked,
                     a_fast_car_goes_light_over_a_crest, a_car_is_hit_only_on_its_own_level,
                     oil_and_darts_stay_on_their_level, a_slipstream_pulls_only_on_its_own_level,
                     a_box_is_on_the_deck_and_all_else_is_on_the_ground, a_rescue_keeps_the_level,
                     a_replay_shows_everything_at_its_height);
}
