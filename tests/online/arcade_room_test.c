/* What an arcade keeps of a room's race on a shipped road. */
#include <stdlib.h>

#include "driftty/base/text.h"
#include "driftty/career/leaderboards.h"
#include "driftty/game/corner.h"
#include "online/players.h"
#include "support/visitors.h"

#define ANN "ssh-ed25519 AAAAann"

/* Ann drives a lap of the oval in a room. Returns how many lines its leaderboard then has. */
static int lines_after_race(enum hills hills)
{
    static struct visit visit;
    const uint64_t id = visitors_add(ANN, "Ann");
    log_in(ann, "Ann");
    visit_identify(&visit, ANN);
    ann->app->profile.visit = &visit;
    profile_use_visitor_files(&ann->app->profile, &ann->app->config);

    struct join_request request = request_of(ann, MODE_RACE);
    struct track track;
    text_copy(request.setup.track, sizeof request.setup.track, "oval");
    request.setup.hills = hills;
    request.setup.fixed_laps = true;
    ck_assert(race_setup_build_track(&request.setup, &track, NULL, NULL));
    request.track = &track;
    join_with(ann, request, (struct membership_options){0});
    type(ann, "r");
    wait_for(ann, "LAP 1/1");
    const int car = live_race_followed_car(live_race_of(ann));
    headless_press(ann, CODE_UP);
    for (const double start = now; !shows(ann, "FINISH"); run(0.1)) {
        ck_require(now < start + LONGEST_WAIT_S, "no finish in:\n%.3000s", ann->text.data);
        if (corner_turns(live_race_of(ann)->world, car, 1))
            headless_press(ann, CODE_RIGHT);
    }
    wait_for(ann, "First on record here");
    log_all_out();
    track_free(&track);

    struct leaderboard_track oval;
    struct leaderboard leaderboard;
    ck_assert(leaderboard_track_load(&oval, "oval"));
    ck_assert(leaderboard_load(&leaderboard, oval.leaderboard, NULL));
    ck_assert(leaderboard.count == 0 || leaderboard.lines[0].visitor == id);
    free(leaderboard.lines);
    track_free(&oval.track);
    return leaderboard.count;
}

START_TEST(a_lap_in_a_room_goes_on_the_leaderboard)
{
    ck_assert_int_eq(lines_after_race(HILLS_AUTO), 1);
}
END_TEST

START_TEST(a_lap_over_hills_is_a_record_but_not_on_the_flat_roads_leaderboard)
{
    ck_assert_int_eq(lines_after_race(HILLS_ON), 0);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_lap_in_a_room_goes_on_the_leaderboard,
                     a_lap_over_hills_is_a_record_but_not_on_the_flat_roads_leaderboard);
}
