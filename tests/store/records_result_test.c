#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/store/records.h"
#include "driftty/track/layout.h"
#include "driftty/track/tiles.h"
#include "driftty/track/track.h"
#include "support/suite.h"

static const struct bubble_plan plain = {.width = 4, .height = 3, .tile_size = 30};

static struct track build(const struct track_source *source)
{
    struct track track;
    struct track_faults faults = {0};
    ck_assert(track_build(&track, source, &faults));
    return track;
}

static struct record_track identify(const struct track_source *source,
                                    const struct bubble_plan *plan)
{
    struct track track = build(source);
    const struct record_track identity = records_track(&track, plan);
    track_free(&track);
    return identity;
}

START_TEST(a_label_gives_the_layout_the_direction_and_any_size_that_counts)
{
    struct track_source source = layout_source(LAYOUT_BUBBLES, &plain);
    ck_assert_str_eq(identify(&source, &plain).label, "seed 0 bubbles, 4x3, detour 0");
    source_free(&source);
    source = layout_source(LAYOUT_CIRCUIT, &plain);
    reverse_source(&source);
    ck_assert_str_eq(identify(&source, &plain).label, "seed 0 circuit reversed");
    source_free(&source);
}
END_TEST

START_TEST(a_track_is_known_by_its_shape_and_not_its_name_or_place)
{
    struct track_source source = layout_source(LAYOUT_RING, &plain);
    const struct record_track seeded = identify(&source, &plain);
    ck_assert_str_eq(seeded.label, "seed 0, 4x3, detour 0");
    /* Stored records are filed under this. */
    ck_assert_uint_eq(seeded.digest, UINT64_C(12816483339464486553));

    text_copy(source.title, sizeof source.title, "Mine\x1b");
    for (int i = 0; i < source.tile_count; i++)
        source.tiles[i].x++;
    const struct record_track saved = identify(&source, NULL);
    ck_assert_str_eq(saved.label, "Mine");
    ck_assert(saved.digest == seeded.digest && !saved.generated);

    source.tile_size = 31;
    ck_assert(identify(&source, NULL).digest != seeded.digest);
    source.tile_size = 30;
    *LIST_PUSH(source.movers, source.mover_count) =
        (struct source_mover){.from = {70, 75}, .to = {80, 75}, .radius = 2, .period = 4};
    ck_assert(identify(&source, NULL).digest != seeded.digest);
    source_free(&source);
}
END_TEST

static void expect_values(const struct race *race, double lap, double time, double drift)
{
    struct record_result result;
    ck_assert_int_eq(records_result(&result, race, 0, "hold"), lap > 0);
    ck_assert_double_eq(result.values[RECORD_LAP], lap);
    ck_assert_double_eq(result.values[RECORD_TIME], time);
    ck_assert_double_eq(result.values[RECORD_DRIFT], drift);
    ck_assert_str_eq(result.who.name, "Ada");
}

START_TEST(a_result_holds_only_what_the_player_earned)
{
    static struct race race = {.roster.names = {"Ada"}};
    race.world.drifts[0].score = 500;
    expect_values(&race, 0, 0, 0);

    race.world.progress[0] =
        (struct progress){.laps = 2, .lap_times = {21, 19.12345}, .lap_began = 40.12345};
    expect_values(&race, 19.123, 0, 0);
    race.world.progress[0].car_state = CAR_FINISHED;
    expect_values(&race, 19.123, 40.123, 500);
    race.plan.rules.mode = MODE_DRIFT;
    expect_values(&race, 19.123, 0, 500);
    race.plan.rules.mode = MODE_TRIAL;
    expect_values(&race, 19.123, 40.123, 0);
    race.assisted = true;
    expect_values(&race, 0, 0, 0);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_label_gives_the_layout_the_direction_and_any_size_that_counts,
                     a_track_is_known_by_its_shape_and_not_its_name_or_place,
                     a_result_holds_only_what_the_player_earned);
}
