#include "driftty/screens/screens.h"

#include "support/headless.h"
#include "support/recorded_race.h"
#include "support/suite.h"

#define expect(text) ck_assert_contains(headless_draw(&game), text)

static struct headless game;
static struct recorded_race *recorded;

/* Of a race that is left after 20 s. */
static void watch(int players)
{
    recorded = recorded_race_new(NULL, (struct rules){.laps = 9, .cars = 3, .players = players});
    headless_start(&game, false);
    replay_viewer_open(
        game.app, recorded_race_run(recorded, COUNTDOWN_TICKS + 20 * TICKS_PER_SECOND), NO_CAR);
}

static void stop(void)
{
    headless_stop(&game);
    recorded_race_free(recorded);
}

static void let_pass(double seconds)
{
    for (int tenth = 0; tenth < int_round(10 * seconds); tenth++)
        app_update(game.app, game.app->now + 0.1);
}

START_TEST(it_plays_at_the_chosen_speed_and_stands_still_when_paused)
{
    watch(1);
    let_pass(4.5);
    expect("REPLAY x1    0:01");
    headless_type(&game, "kk");
    let_pass(2);
    expect("REPLAY x4    0:09");
    headless_type(&game, " ");
    let_pass(2);
    expect("PAUSED x4    0:09");
    ck_assert_double_infinite(app_update(game.app, game.app->now));
    headless_type(&game, "jjjjjjjj ");
    let_pass(8);
    expect("REPLAY x1/8  0:10");
    stop();
}

START_TEST(keys_and_the_mouse_seek_within_the_replay)
{
    watch(1);
    headless_type(&game, "hll");
    expect("x1    0:07");
    headless_type(&game, ",");
    expect("PAUSED x1    0:06");
    headless_type(&game, "5");
    expect("x1    0:08");
    headless_click(&game, "- 0:20", 0);
    expect("ENDED x1     0:20");
    headless_type(&game, "l ");
    expect("REPLAY x1    0:00");
    stop();
}

START_TEST(every_car_can_be_followed_and_two_players_together)
{
    watch(2);
    static const char *const turns[] = {"car: both", "car: Ada", "car: Player 2", "car: Blue",
                                        "car: both"};
    for (int i = 0; i < COUNT_OF(turns); i++) {
        expect(turns[i]);
        headless_type(&game, i % 2 ? "c" : "\t");
    }
    headless_type(&game, "q");
    ck_assert(game.app->done);
    stop();
}

START_TEST(trackside_cameras_have_a_caption_and_no_hud)
{
    watch(1);
    let_pass(5);
    expect("km/h");
    headless_type(&game, "t");
    expect(" Lap 1/9 ");
    ck_assert_ptr_null(strstr(headless_draw(&game), "km/h"));
    ck_assert_ptr_null(strstr(headless_draw(&game), "POS"));
    stop();
}

int main(void)
{
    return SUITE_RUN(it_plays_at_the_chosen_speed_and_stands_still_when_paused,
                     keys_and_the_mouse_seek_within_the_replay,
                     trackside_cameras_have_a_caption_and_no_hud,
                     every_car_can_be_followed_and_two_players_together);
}
