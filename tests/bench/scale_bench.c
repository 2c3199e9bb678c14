/* Whether ten times the player's tracks, or ten times the obstacles, cost only ten times as much.
 * Check is only here to give each figure a home of its own. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "driftty/base/rng.h"
#include "driftty/menus/title_screen.h"
#include "driftty/os/clock.h"
#include "driftty/store/catalog.h"
#include "support/headless.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

#define LOOP "[tiles]\nrow = \"/>\\\"\nrow = \"| |\"\nrow = \"\\-/\"\n"

enum { FEW = 200, MANY = 2000, OBSTACLE_GAP_M = 22 };

static double children_cpu(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

static double seconds_to_run(const char *arguments)
{
    const double before = children_cpu();
    shell_expect("driftty %s >/dev/null", arguments);
    return children_cpu() - before;
}

static void print(const char *job, double few, double many)
{
    printf("%s, %d  %.0f ms\n", job, MANY, many * 1000);
    printf("%s, %d against %d  %.1f times  at most 10\n", job, MANY, FEW, many / few);
    fflush(stdout);
}

static double seconds_to_list(int count)
{
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "own-%d", i);
        text_file_write(catalog_own_path(name).text, LOOP);
    }
    return seconds_to_run("tracks");
}

START_TEST(own_tracks)
{
    const double few = seconds_to_list(FEW);
    print("listing the player's tracks", few, seconds_to_list(MANY));
    struct headless game;
    headless_start(&game, false);
    title_screen_open(game.app);
    headless_click(&game, "More", 0);
    headless_go_to(&game, "Tracks");
    const double before = clock_cpu();
    headless_type(&game, "\r");
    printf("opening the picker on them  %.0f ms  under 100\n", (clock_cpu() - before) * 1000);
    fflush(stdout);
    ck_assert_contains(headless_draw(&game), "by seed");
    headless_stop(&game);
}

/* A square of triangles, with a hunter in the corner opposite the player's. */
static double seconds_to_check(int obstacles)
{
    const int columns = (int)ceil(sqrt(obstacles)), side = (columns + 1) * OBSTACLE_GAP_M;
    struct rng rng = rng_make(1, 0);
    struct buffer text = {0};
    buffer_printf(&text, "[arena]\npoint = 0 0\npoint = %d 0\npoint = %d %d\npoint = 0 %d\n", side,
                  side, side, side);
    buffer_printf(&text, "player = 6 6\nhunter = %d %d\n", side - 6, side - 6);
    for (int i = 0; i < obstacles; i++) {
        const int left = i % columns * OBSTACLE_GAP_M, top = i / columns * OBSTACLE_GAP_M;
        const double x = left + rng_between(&rng, 15, 18);
        const double y = top + rng_between(&rng, 15, 18);
        buffer_printf(&text, "[obstacle]\npoint = %g %g\npoint = %g %g\npoint = %g %g\n", x, y,
                      x + 5, y, x + 2, y + 5);
    }
    text_file_write("a.track", text.data);
    buffer_free(&text);
    return seconds_to_run("check a.track");
}

START_TEST(obstacles)
{
    const double few = seconds_to_check(FEW);
    print("checking an arena of obstacles", few, seconds_to_check(MANY));
}

int main(void)
{
    setenv("CK_VERBOSITY", "silent", 0);
    const int status = SUITE_RUN(own_tracks, obstacles);
    if (status != EXIT_SUCCESS)
        fputs("scale_bench failed; CK_VERBOSITY=normal says why\n", stderr);
    return status;
}
