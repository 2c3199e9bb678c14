/* Rooms as a player meets them: the real program on emulated terminals. Check is only here to give
 * each figure a home of its own. With arguments, this stands in for an ssh with a long round trip.
 */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "driftty/base/number.h"
#include "driftty/base/scalar.h"
#include "driftty/game/rules.h"
#include "support/screen.h"
#include "support/suite.h"
#include "support/usage.h"

#define ROUND_TRIP_S 0.2
#define CROWD_S 15.0
#define QUIET "--audio", "off", "--set", "controls.gamepad=off"

enum { JOINS = 9, KEYS = 7, ROOMS = 4, CROWD = ROOMS * RULES_MAX_CARS };

static const struct screen_options usual = {0};

static void print(const char *figure, double value, const char *target)
{
    printf("%-62s %8.2f  %s\n", figure, value, target);
    fflush(stdout);
}

static void leave(struct screen *screen)
{
    screen_type(screen, "\003");
    screen_wait_for_exit(screen);
    screen_close(screen);
}

START_TEST(joining)
{
    double slowest = 0;
    for (int i = 0; i < JOINS; i++) {
        struct screen *screen =
            SCREEN_START(usual, TEST_PROGRAM, "join", number_grouped(i).text, QUIET, "--seed=1");
        screen_expect(screen, "Race now");
        slowest = real_max(slowest, clock_now() - screen->started_at);
        leave(screen);
    }
    print("from join to the lobby on screen, slowest of 9, ms", slowest * 1000, "at most 300");
}

/* The number that follows the text on the screen. */
static double figure_after(struct screen *screen, const char *text)
{
    const char *found = strstr(screen_text(screen), text);
    return found ? strtod(found + strlen(text), NULL) : (double)NAN;
}

/* From the throttle's key, at rest after the start, until the speedometer moves. Each key comes
 * further between two frames. */
static double mean_key_delay(bool in_room, const char *via)
{
    double total = 0;
    for (int i = 0; i < KEYS; i++) {
        /* A room outlives a race that is left, so each has a name of its own. */
        static int rooms;
        const struct number_text room = number_grouped(rooms++);
        const char *command[] = {
            TEST_PROGRAM,    in_room ? "join" : "play",  QUIET,          "--seed=1", "--cars=1",
            "--car=drifter", in_room ? room.text : NULL, "--start-at=1", via,        NULL};
        struct screen *screen = screen_start(usual, command);
        screen_expect(screen, "TIME");
        screen_until(screen, figure_after(screen, "TIME") > 0.3);
        screen_run(screen, (double)i / KEYS / 60);
        screen_type(screen, SCREEN_UP);
        const double typed = clock_now();
        screen_expect_gone(screen, " 0 km/h");
        total += clock_now() - typed;
        leave(screen);
    }
    return total / KEYS * 1000;
}

START_TEST(key_delay)
{
    const double local = mean_key_delay(false, NULL);
    print("from the throttle to the speedometer, in play, ms", local, "");
    print("  what a room adds to that, ms", mean_key_delay(true, NULL) - local, "at most 20");
    print("  the whole, by --via at a 200 ms round trip, ms", mean_key_delay(true, "--via=host"),
          "at most 35");
}

static void run_crowd(struct screen *const *screens, int count, double seconds)
{
    for (const double end = clock_now() + seconds; clock_now() < end; poll(NULL, 0, 5))
        for (int i = 0; i < count; i++)
            screen_step(screens[i], 0);
}

static double crowd_cpu_seconds(struct screen *const *screens)
{
    double seconds = 0;
    for (int i = 0; i < CROWD; i++)
        seconds += usage_cpu_seconds(screens[i]->pty.job);
    return seconds;
}

START_TEST(crowd)
{
    struct screen *screens[CROWD];
    double times[CROWD];
    for (int i = 0; i < CROWD; i++) {
        screens[i] =
            SCREEN_START(usual, TEST_PROGRAM, "join", number_grouped(i % ROOMS).text, QUIET,
                         "--seed", "1", "--start-at", "12", "--autopilot", "--fps", "30");
        run_crowd(screens, i + 1, 0.02);
    }
    run_crowd(screens, CROWD, 6);
    const double began = clock_now(), cpu = crowd_cpu_seconds(screens);
    int packets[CROWD]; /* a moving picture's frame is one write */
    for (int i = 0; i < CROWD; i++) {
        times[i] = figure_after(screens[i], "TIME");
        packets[i] = screens[i]->output.count;
    }
    run_crowd(screens, CROWD, CROWD_S);
    const double seconds = clock_now() - began;
    double slowest = INFINITY, fewest = INFINITY;
    for (int i = 0; i < CROWD; i++) {
        const double pace = (figure_after(screens[i], "TIME") - times[i]) / seconds;
        slowest = real_min(slowest, isnan(pace) ? 0 : pace);
        fewest = real_min(fewest, (screens[i]->output.count - packets[i]) / seconds);
    }
    print("48 drivers in 4 rooms: the slowest race clock, % of real time", 100 * slowest, "100");
    print("  the fewest frames a second", fewest, "30");
    print("  their programs together, % of a core",
          100 * (crowd_cpu_seconds(screens) - cpu) / seconds, "");
    for (int i = 0; i < CROWD; i++)
        leave(screens[i]);
}

/* False once the sender has closed. */
static bool carry(struct link *link, const struct pollfd *from, int to)
{
    char bytes[4096];
    const ssize_t count = from->revents ? read(from->fd, bytes, sizeof bytes) : 0;
    if (count > 0)
        link_send(link, clock_now(), bytes, (size_t)count);
    while (link->packets && link_next_arrival(link) <= clock_now()) {
        const struct packet *packet = &link->packets[link->delivered++];
        if (write(to, link->bytes.data + packet->offset, packet->size) < 0)
            return false;
    }
    return count > 0 || !from->revents;
}

static int relay_with_delay(void)
{
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0)
        return EXIT_FAILURE;
    if (fork() == 0) {
        dup2(pair[1], STDIN_FILENO);
        dup2(pair[1], STDOUT_FILENO);
        close(pair[0]);
        execl(TEST_PROGRAM, TEST_PROGRAM, "relay", (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(pair[1]);
    struct link up = {.delay = ROUND_TRIP_S / 2}, down = up;
    struct pollfd ends[] = {{STDIN_FILENO, POLLIN, 0}, {pair[0], POLLIN, 0}};
    while (poll(ends, COUNT_OF(ends), 1) >= 0 && carry(&up, &ends[0], pair[0]) &&
           carry(&down, &ends[1], STDOUT_FILENO))
        continue;
    link_free(&up);
    link_free(&down);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return relay_with_delay();
    char *self = realpath(argv[0], NULL);
    struct buffer command = {0};
    buffer_printf(&command, "exec '%s'", self);
    setenv("DRIFTTY_SSH", command.data, 1);
    buffer_free(&command);
    free(self);
    setenv("CK_VERBOSITY", "silent", 0);
    setenv("CK_TIMEOUT_MULTIPLIER", "3", 0);
    const int status = SUITE_RUN(joining, key_delay, crowd);
    if (status != EXIT_SUCCESS)
        fputs("online_bench failed; CK_VERBOSITY=normal says why\n", stderr);
    return status;
}
