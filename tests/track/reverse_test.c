#include "driftty/track/tiles.h"

#include "driftty/base/text.h"
#include "driftty/store/catalog.h"
#include "driftty/store/records.h"
#include "driftty/track/track.h"
#include "support/suite.h"
#include "support/track_check.h"
#include "support/tracks.h"

static struct track reversed(const struct track *track)
{
    struct track_source source = source_clone(&track->source);
    struct track result;
    reverse_source(&source);
    ck_require(track_build(&result, &source, NULL), "%s does not build", source.title);
    source_free(&source);
    return result;
}

/* Also frees the track. */
static void expect_same_road_backwards(struct track *track)
{
    const char *title = track->source.title;
    struct track back = reversed(track);
    const char *broken = track_check_road(&back);
    ck_require(!broken, "%s: %s", title, broken);
    for (int tenths = 0; tenths < 10; tenths++) {
        const struct track_spot spot = track_spot_at(track, track->length * tenths / 10);
        const struct track_spot same = track_spot_at(&back, -back.length * tenths / 10);
        ck_require(vec_distance(spot.centre, same.centre) < 1 &&
                       vec_dot(spot.direction, same.direction) < -0.95,
                   "%s differs %d tenths round", title, tenths);
    }
    struct track again = reversed(&back);
    ck_assert(records_digest(&back) != records_digest(track));
    ck_assert(records_digest(&again) == records_digest(track));
    ck_assert_str_eq(again.source.title, title);
    track_free(&again);
    track_free(&back);
    track_free(track);
}

START_TEST(every_road_runs_backwards_from_its_finish_with_a_digest_of_its_own)
{
    struct catalog catalog = catalog_scan();
    for (int i = 0; i < catalog.count; i++) {
        struct track track;
        if (catalog.entries[i].kind == TRACK_ARENA)
            continue;
        ck_assert(catalog_load_shipped(catalog.entries[i].name, &track, NULL));
        expect_same_road_backwards(&track);
    }
    catalog_free(&catalog);
    for (int layout = 0; layout < LAYOUTS; layout++) {
        struct track track =
            tracks_of_layout((enum layout)layout, (struct bubble_plan)BUBBLE_DEFAULTS);
        expect_same_road_backwards(&track);
    }
}
END_TEST

START_TEST(reversed_tiles_are_those_of_the_reversed_source)
{
    struct track track = tracks_default(1);
    struct track back = reversed(&track);
    reverse_tiles(track.tiles, track.tile_count);
    ck_assert_mem_eq(track.tiles, back.tiles, (size_t)track.tile_count * sizeof *track.tiles);
    track_free(&back);
    track_free(&track);
}
END_TEST

START_TEST(a_long_title_makes_space_to_say_reversed)
{
    struct track_source source = {0};
    memset(source.title, 'a', SOURCE_TITLE_WIDTH);
    reverse_source(&source);
    ck_assert_int_eq(text_width(source.title), SOURCE_TITLE_WIDTH);
    ck_assert_contains(source.title, "a reversed");
}
END_TEST

int main(void)
{
    return SUITE_RUN(every_road_runs_backwards_from_its_finish_with_a_digest_of_its_own,
                     reversed_tiles_are_those_of_the_reversed_source,
                     a_long_title_makes_space_to_say_reversed);
}
