#include "driftty/base/hash.h"
#include "driftty/track/layout.h"
#include "driftty/track/track.h"
#include "support/pursuit_rig.h"
#include "support/suite.h"

#define NARROWEST_LANE_M 20.0
#define START_CLEARANCE_M 8.0

static void check_lanes(const struct track *track, struct polygon island)
{
    const struct polygon boundary = {track->source.boundary, track->source.boundary_count};
    for (const vec2 *point = island.points; point < island.points + island.count; point++) {
        double room = vec_distance(polygon_nearest(boundary, *point), *point);
        for (int i = 0; i < track->obstacle_count; i++)
            if (track->obstacles[i].points != island.points)
                room = real_min(room,
                                vec_distance(polygon_nearest(track->obstacles[i], *point), *point));
        ck_require(room >= NARROWEST_LANE_M, "%s: a lane of %g m", track->source.title, room);
    }
}

START_TEST(every_arena_builds_with_wide_lanes_and_clear_starts)
{
    for (uint64_t seed = 0; seed < 500; seed++) {
        struct track track;
        rig_generated_arena(&track, seed);
        const struct track_source *source = &track.source;
        ck_require(track.obstacle_count >= 4 && track.patch_count >= 3 && source->mover_count == 2,
                   "%s is bare", source->title);
        for (int i = 0; i < track.obstacle_count; i++)
            check_lanes(&track, track.obstacles[i]);
        bool clear = track_disc_fits(&track, 0, source->player.at, START_CLEARANCE_M);
        for (int i = 0; i < source->hunter_count; i++)
            clear = clear && track_disc_fits(&track, 0, source->hunters[i].at, START_CLEARANCE_M);
        ck_require(clear, "%s has a cramped start", source->title);
        track_free(&track);
    }
}
END_TEST

static void hash_arena(uint64_t *hash, const struct track_source *source)
{
    hash_vec(hash, source->player.at);
    for (int i = 0; i < source->hunter_count; i++)
        hash_vec(hash, source->hunters[i].at);
    for (int i = 0; i < source->boundary_count; i++)
        hash_vec(hash, source->boundary[i]);
    for (int i = 0; i < source->shape_count; i++) {
        hash_int(hash, source->shapes[i].surface);
        for (int j = 0; j < source->shapes[i].point_count; j++)
            hash_vec(hash, source->shapes[i].points[j]);
    }
    for (int i = 0; i < source->mover_count; i++) {
        hash_vec(hash, source->movers[i].from);
        hash_vec(hash, source->movers[i].to);
        hash_vec(hash, vec(source->movers[i].radius, source->movers[i].period));
    }
}

/* Players share seeds and keep records by them, so this figure is never to be updated. */
START_TEST(the_arena_that_a_seed_gives_never_changes)
{
    uint64_t hash = HASH_START;
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct track_source source = arena_generate(seed);
        hash_arena(&hash, &source);
        source_free(&source);
    }
    ck_assert_uint_eq(hash, UINT64_C(15101251039066750603));
}
END_TEST

int main(void)
{
    return SUITE_RUN(every_arena_builds_with_wide_lanes_and_clear_starts,
                     the_arena_that_a_seed_gives_never_changes);
}
