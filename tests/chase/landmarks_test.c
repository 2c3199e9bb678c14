#include <string.h>

#include "chase/layers.h"
#include "driftty/store/catalog.h"
#include "driftty/store/records.h"
#include "support/suite.h"
#include "support/view_rig.h"

static vec2 corner_of(const struct source_landmark *landmark, double ahead, double right)
{
    const vec2 way = vec_scale(trig_direction(landmark->heading * TRIG_DEGREE), landmark->size);
    return vec_step(vec_step(landmark->at, way, ahead), vec_right(way), right);
}

static bool stands_on_road(const struct track *track, const struct source_landmark *landmark)
{
    const struct solid *solids = landmark_models[landmark->kind];
    for (int i = 0; i < MODEL_SOLIDS && solids[i].form; i++) {
        const struct solid_face base = solids[i].bottom;
        for (int side = -1; side <= 1 && base.height == 0; side += 2) {
            const double right = side * (base.right + base.half_width);
            const struct segment edge = {corner_of(landmark, base.rear, right),
                                         corner_of(landmark, base.front, right)};
            if (track_encloses(track, edge.a) || track_ray(track, 0, edge) < 1)
                return true;
        }
    }
    return false;
}

START_TEST(every_shipped_track_has_landmarks_off_its_road_that_change_no_digest)
{
    for (const struct shipped_track *shipped = shipped_tracks; shipped->name; shipped++) {
        struct track track;
        ck_assert(catalog_load_shipped(shipped->name, &track, NULL));
        ck_assert_msg(track.source.landmark_count > 0, "%s has no landmark", shipped->name);
        for (int i = 0; i < track.source.landmark_count; i++)
            ck_assert_msg(!stands_on_road(&track, &track.source.landmarks[i]),
                          "landmark %d of %s stands on the road", i + 1, shipped->name);
        const uint64_t digest = records_digest(&track);
        track.source.landmark_count = 0;
        ck_assert_uint_eq(records_digest(&track), digest);
        track_free(&track);
    }
}

/* The car is just past the oval's finish, heading east. */
static struct view_rig *draw_oval(const struct source_landmark *landmark, enum view_kind kind,
                                  enum view_style style)
{
    struct track_source source;
    ck_assert(catalog_read("oval", &source, NULL, NULL, NULL));
    source.landmark_count = 1;
    source.landmarks[0] = *landmark;
    struct view_rig *rig = view_rig_new_on(&source, (struct rules){.cars = 1});
    rig->options.kind = kind;
    rig->options.style = style;
    rig->world->bodies[0].position = vec(25, -10);
    view_rig_run(rig, 0.02);
    view_rig_draw(rig);
    source_free(&source);
    return rig;
}

/* The cells in which two kinds of landmark at one place look different. */
static int difference(struct source_landmark landmark, enum view_kind kind, enum view_style style)
{
    struct view_rig *first = draw_oval(&landmark, kind, style);
    landmark.kind = (enum landmark)((landmark.kind + 1) % LANDMARKS);
    struct view_rig *second = draw_oval(&landmark, kind, style);
    int count = 0;
    for (int y = 0; y < first->grid.height; y++)
        for (int x = 0; x < first->grid.width; x++)
            count += memcmp(grid_at(&first->grid, x, y), grid_at(&second->grid, x, y),
                            sizeof(struct cell)) != 0;
    view_rig_free(first);
    view_rig_free(second);
    return count;
}

START_TEST(each_kind_looks_its_own_from_far_off_and_from_above)
{
    for (enum landmark kind = 0; kind < LANDMARKS; kind++) {
        const enum view_style style = kind % 2 ? VIEW_STYLE_ASCII : VIEW_STYLE_BLOCKS;
        ck_assert_msg(landmark_models[kind][0].form, "%s has no model", landmark_names[kind]);
        const struct source_landmark far = {kind, {230, -10}, 90, 1},
                                     near = {kind, {30, -75}, 0, 1};
        ck_assert_int_ge(difference(far, VIEW_CHASE, style), 8);
        ck_assert_int_ge(difference(near, VIEW_OVERHEAD, style), 20);
    }
}

START_TEST(from_above_a_landmark_never_hides_the_road)
{
    const struct source_landmark on_road = {LANDMARK_CASTLE, {40, 0}, 0, 1};
    ck_assert_int_eq(difference(on_road, VIEW_OVERHEAD, VIEW_STYLE_BLOCKS), 0);
    const struct source_landmark at_barrier = {LANDMARK_CASTLE, {40, -23}, 0, 4};
    ck_assert_int_le(difference(at_barrier, VIEW_OVERHEAD, VIEW_STYLE_BLOCKS), 8);
}

START_TEST(from_above_a_landmark_keeps_to_the_scale_of_the_road)
{
    const struct source_landmark small = {LANDMARK_SKYSCRAPER, {30, -50}, 0, 0.5};
    const int cells = difference(small, VIEW_OVERHEAD, VIEW_STYLE_BLOCKS);
    ck_assert_msg(cells > 15 && cells < 60, "%d cells", cells);
}

int main(void)
{
    return SUITE_RUN(from_above_a_landmark_keeps_to_the_scale_of_the_road,
                     every_shipped_track_has_landmarks_off_its_road_that_change_no_digest,
                     each_kind_looks_its_own_from_far_off_and_from_above,
                     from_above_a_landmark_never_hides_the_road);
}
