/* Whether memory grows over an hour of play through the real screens, in simulated time. Check is
 * only here to give each hour a process and a home of its own. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "driftty/menus/title_screen.h"
#include "support/headless.h"
#include "support/suite.h"
#include "support/text_file.h"

#define CONFIG ".config/driftty/config.ini"
#define LAST_REPLAY ".local/share/driftty/replays/last.replay"
#define HOUR_S 3600.0
#define WARM_UP_S 300.0
#define FRAME_S 0.2
#define WATCHED_S 5.0
#define KIB 1024.0

enum { MOST_SCREENS = 5 };

static double peak_kib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss / KIB;
#else
    return (double)usage.ru_maxrss;
#endif
}

/* False once the results are shown. */
static bool play_for(struct headless *game, double seconds)
{
    for (const double end = game->app->now + seconds; game->app->now < end;) {
        app_update(game->app, game->app->now + FRAME_S);
        if (strstr(headless_draw(game), "/ Results"))
            return false;
    }
    return true;
}

/* The set-up screen opens on the last race's mode. */
static void start_race(struct headless *game, bool next_mode)
{
    headless_press(game, CODE_HOME);
    headless_press(game, CODE_ENTER);
    headless_type(game, next_mode ? "\t\r" : "\r");
}

/* From the title, to the results and a look at the replay, and back. */
static void race_once(struct headless *game)
{
    start_race(game, true);
    ck_require(!play_for(game, HOUR_S), "the race does not end:\n%s", headless_draw(game));
    headless_click(game, "Watch", 0);
    ck_require(play_for(game, WATCHED_S), "the replay is not shown:\n%s", headless_draw(game));
    for (int presses = 0; game->app->screen_count > 1; presses++) {
        ck_require(presses < MOST_SCREENS, "Q does not leave:\n%s", headless_draw(game));
        headless_type(game, "q");
    }
    play_for(game, WATCHED_S);
}

START_TEST(races_back_to_back)
{
    text_file_write(CONFIG, "[game]\nautopilot = on\nitems = on\n");
    struct headless game;
    headless_start(&game, false);
    title_screen_open(game.app);
    int races;
    for (races = 0; races < 2 * MODES; races++)
        race_once(&game);
    const double before = peak_kib(), end = game.app->now + HOUR_S;
    for (races = 0; game.app->now < end; races++)
        race_once(&game);
    printf("an hour of races, peak memory  %.1f MiB  at most 10\n", peak_kib() / KIB);
    printf("an hour of races, growth after two of each mode  %.0f KiB in %d races  at most 512\n",
           peak_kib() - before, races);
    fflush(stdout);
    headless_stop(&game);
}
END_TEST

/* Its recording has to grow, up to REPLAY_MAX_BYTES. Nothing else may. */
START_TEST(one_long_race)
{
    text_file_write(CONFIG, "[game]\nautopilot = on\nitems = on\nseed = 1\nlaps = 99\nwidth = 20\n"
                            "height = 20\n");
    struct headless game;
    headless_start(&game, false);
    title_screen_open(game.app);
    start_race(&game, false);
    play_for(&game, WARM_UP_S);
    const double before = peak_kib();
    ck_require(play_for(&game, HOUR_S), "the race is over within the hour");
    const double growth = peak_kib() - before;
    headless_stop(&game);
    struct stat replay;
    ck_assert_int_eq(stat(LAST_REPLAY, &replay), 0);
    const double recorded = (double)replay.st_size / KIB * HOUR_S / (WARM_UP_S + HOUR_S);
    printf("an hour of one race, its recording  %.0f KiB  none\n", recorded);
    printf("an hour of one race, growth beyond that  %.0f KiB  at most 512\n", growth - recorded);
    fflush(stdout);
}
END_TEST

int main(void)
{
    setenv("CK_VERBOSITY", "silent", 0);
    const int status = SUITE_RUN(races_back_to_back, one_long_race);
    if (status != EXIT_SUCCESS)
        fputs("memory_bench failed; CK_VERBOSITY=normal says why\n", stderr);
    return status;
}
