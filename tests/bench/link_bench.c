/* Runs the real program on emulated terminals behind simulated links, and measures what it sends.
 * A frame is a burst of output, and lag runs from writing a byte to showing it. An argument picks
 * the cases whose names contain it. DRIFTTY_OLD names an earlier release's program, which is then
 * measured beside this one in the chase view. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"
#include "driftty/os/clock.h"
#include "driftty/term/term.h"
#include "support/screen.h"
#include "support/usage.h"

#define WARM_UP_S 6.0
#define MEASURED_S 20.0
#define KIOSK_MEASURED_S 8.0
#define IDLE_S 3.0
#define FRAME_GAP_S 0.003
#define TURN_S 0.001
#define END_OF_FRAME "\033[?2026l" /* on a terminal with synchronized output */
enum { LEAST_FRAME_BYTES = 24, KEY_TRIES = 20, STARTS = 5 };

#define PLAY TEST_PROGRAM, PLAY_OPTIONS
#define PLAY_OPTIONS                                                                          \
    "play", "--seed", "1", "--autopilot", "--config", "/dev/null", "--audio", "off", "--set", \
        "game.laps=9"
#define MARGINS .features.margins = true
#define SLOW_LINK .kbit = 64, .round_trip = 0.1

/* A target of 0 is none. */
static const struct race_case {
    const char *name, *style;
    struct screen_options options;
    double most_kb, least_fps, most_lag_ms, most_cpu, most_mib;
    enum term_multiplexer multiplexer;
    bool chase, hills;
    const char *fps; /* the cap, or null for 60 */
} CASES[] = {
    {"80x24 local", "ascii", .most_kb = 24, .least_fps = 40, .most_cpu = 2, .most_mib = 10},
    {"80x24 margins", "ascii", {MARGINS}, .most_kb = 16, .least_fps = 40},
    {"160x50 local", "ascii", {.width = 160, .height = 50}, .most_kb = 60, .least_fps = 40},
    {"160x50 margins",
     "ascii",
     {.width = 160, .height = 50, MARGINS},
     .most_kb = 32,
     .least_fps = 40},
    {"80x24 blocks", "blocks", .most_kb = 45, .least_fps = 40},
    {"256 kbit/s, 100 ms",
     "ascii",
     {.kbit = 256, .round_trip = 0.1},
     .least_fps = 20,
     .most_lag_ms = 200},
    {"64 kbit/s, 100 ms", "ascii", {SLOW_LINK}, .least_fps = 24, .most_lag_ms = 200},
    {"64 kbit/s in tmux",
     "ascii",
     {SLOW_LINK},
     .most_lag_ms = 400,
     .multiplexer = TERM_MULTIPLEXER_TMUX},
    {"64 kbit/s in screen",
     "ascii",
     {SLOW_LINK},
     .most_lag_ms = 400,
     .multiplexer = TERM_MULTIPLEXER_SCREEN},
    {"unlimited, 300 ms", "ascii", {.round_trip = 0.3}, .least_fps = 25, .most_lag_ms = 200},
    {"mute terminal", "ascii", {.features.mute = true}, .least_fps = 20},
    {"chase 80x24", "blocks", .least_fps = 55, .most_cpu = 6, .chase = true},
    {"chase 200x55",
     "blocks",
     {.width = 200, .height = 55},
     .least_fps = 55,
     .most_cpu = 25,
     .chase = true},
    {"chase 256k, ascii",
     "ascii",
     {.kbit = 256, .round_trip = 0.1},
     .least_fps = 20,
     .most_lag_ms = 200,
     .chase = true},
    {"chase 256k, blocks",
     "blocks",
     {.kbit = 256, .round_trip = 0.1},
     .least_fps = 20,
     .most_lag_ms = 200,
     .chase = true},
    {"hills, 30 frames", "blocks", .most_kb = 45, .chase = true, .hills = true, .fps = "30"},
    {"hills, 64 kbit/s",
     "blocks",
     {SLOW_LINK},
     .least_fps = 18,
     .most_lag_ms = 200,
     .chase = true,
     .hills = true},
};

static void print(const char *name, const char *figure, double value, const char *bound,
                  double target)
{
    printf("%-20s %-28s %8.1f", name, figure, value);
    if (target > 0)
        printf("  %s %g", bound, target);
    printf("\n");
    fflush(stdout);
}

static int compare(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double percentile(double *values, int count, double fraction)
{
    qsort(values, (size_t)count, sizeof *values, compare);
    return values[(int)(fraction * count)];
}

static void require(bool condition, struct screen *screen, const char *fault)
{
    if (condition)
        return;
    fprintf(stderr, "link_bench: %s:\n%s", fault, screen_text(screen));
    screen_close(screen);
    exit(EXIT_FAILURE);
}

static struct screen *start_race(struct screen_options options, const char *style, bool chase)
{
    return SCREEN_START(options, PLAY, "--style", style, "--view", chase ? "chase" : "overhead");
}

static struct screen *start_chase(const char *program, struct screen_options options,
                                  const char *fps, bool hills)
{
    return SCREEN_START(options, program, PLAY_OPTIONS, "--car", "drifter", "--style", "blocks",
                        "--view", "chase", "--fps", fps ? fps : "60", hills ? "--hills" : NULL);
}

/* Each has its socket and its config file in a folder of its own, and ends with its terminal. */
static struct screen *start_multiplexer(const struct race_case *race)
{
    static const char SCRIPT[] = "d=$(mktemp -d) && cd \"$d\" && trap 'rm -r \"$d\"' EXIT || exit\n"
                                 "echo 'set -s exit-unattached on' >tmux.conf\n"
                                 "printf 'autodetach off\\nterm screen-256color\\n' >screenrc\n"
                                 "mkdir -m 700 sockets && SCREENDIR=$d/sockets \"$@\"";
    if (race->multiplexer == TERM_MULTIPLEXER_TMUX)
        return SCREEN_START(race->options, "sh", "-c", SCRIPT, "sh", "tmux", "-S", "socket", "-f",
                            "tmux.conf", "new-session", PLAY);
    return SCREEN_START(race->options, "sh", "-c", SCRIPT, "sh", "screen", "-c", "screenrc", PLAY);
}

static int count_colors(const struct screen *screen)
{
    bool seen[UINT8_MAX + 1] = {false};
    int count = 0;
    for (int y = 0; y < screen->emulator.height - 1; y++) { /* tmux has the last row */
        for (int x = 0; x < screen->emulator.width; x++) {
            const struct emulator_cell cell = emulator_cell(&screen->emulator, x, y);
            if (cell.glyph == ' ' || cell.fg == EMULATOR_DEFAULT_COLOR || seen[cell.fg])
                continue;
            seen[cell.fg] = true;
            count++;
        }
    }
    return count;
}

static int count_frames(const struct packet *packets, int count)
{
    int frames = 0;
    size_t burst = 0;
    for (int i = 0; i < count; i++) {
        burst += packets[i].size;
        if (i + 1 == count || packets[i + 1].sent_at - packets[i].sent_at > FRAME_GAP_S) {
            frames += burst >= LEAST_FRAME_BYTES;
            burst = 0;
        }
    }
    return frames;
}

static struct screen *start_case(const struct race_case *race)
{
    if (race->hills)
        return start_chase(TEST_PROGRAM, race->options, race->fps, true);
    return race->multiplexer ? start_multiplexer(race)
                             : start_race(race->options, race->style, race->chase);
}

/* Closes the screen. */
static void measure_race(const struct race_case *race, struct screen *screen)
{
    const struct link *link = &screen->output;
    screen_run(screen, WARM_UP_S);
    const int first = link->count;
    const size_t bytes_before = link->bytes.size;
    const double cpu_before = usage_cpu_seconds(screen->pty.job);
    screen_run(screen, MEASURED_S);
    const int count = link->count - first;
    require(screen->pty.state == PTY_RUNNING && count > 0, screen, "the race did not run");

    double *lags = MEMORY_NEW(double, count);
    for (int i = 0; i < count; i++)
        lags[i] = link->packets[first + i].arrives_at - link->packets[first + i].sent_at;
    const double bytes = (double)(link->bytes.size - bytes_before);
    const double cpu = usage_cpu_seconds(screen->pty.job) - cpu_before;
    print(race->name, "output, kB/s", bytes / MEASURED_S / 1000, "<=", race->most_kb);
    print(race->name, "frames a second", count_frames(link->packets + first, count) / MEASURED_S,
          ">=", race->least_fps);
    if (race->most_lag_ms > 0)
        print(race->name, "picture lag p95, ms", percentile(lags, count, 0.95) * 1000,
              "<=", race->most_lag_ms);
    if (race->options.kbit > 0)
        print(race->name, "text colours at the end", count_colors(screen), ">=", 3);
    if (race->most_cpu > 0) {
        print(race->name, "share of a core, %", cpu / MEASURED_S * 100, "<=", race->most_cpu);
        print(race->name, "peak memory, sound off, MiB", usage_peak_mib(screen->pty.job),
              "<=", race->most_mib);
    }
    free(lags);
    screen_type(screen, "\003");
    screen_wait_for_exit(screen);
    screen_close(screen);
}

static void run_together(struct screen *const *screens, int count, double seconds)
{
    for (const double end = clock_now() + seconds; clock_now() < end;)
        for (int i = 0; i < count; i++)
            screen_step(screens[i], clock_now() + TURN_S);
}

/* They run at the same time, so that whatever else loads the machine slows them alike. */
static void measure_processor(const char *name, struct screen_options options, const char *old)
{
    enum { FLAT, HILLS, OLD, PROGRAMS };
    static const char *const FIGURES[] = {"flat, % of a core", "hills, % of a core",
                                          "old, % of a core"};
    const int count = old ? PROGRAMS : OLD;
    struct screen *screens[PROGRAMS];
    double percents[PROGRAMS];
    for (int i = 0; i < count; i++)
        screens[i] = start_chase(i == OLD ? old : TEST_PROGRAM, options, NULL, i == HILLS);
    run_together(screens, count, WARM_UP_S);
    int firsts[PROGRAMS];
    for (int i = 0; i < count; i++) {
        percents[i] = usage_cpu_seconds(screens[i]->pty.job);
        firsts[i] = screens[i]->output.count;
    }
    run_together(screens, count, MEASURED_S);
    for (int i = 0; i < count; i++) {
        require(screens[i]->pty.state == PTY_RUNNING, screens[i], "the race did not run");
        percents[i] = (usage_cpu_seconds(screens[i]->pty.job) - percents[i]) / MEASURED_S * 100;
    }
    for (int i = 0; i < count; i++) {
        const struct link *link = &screens[i]->output;
        const char *sent = link->bytes.data + link->packets[firsts[i] - 1].offset;
        int frames = 0;
        for (; (sent = strstr(sent, END_OF_FRAME)); sent++)
            frames++;
        print(name, FIGURES[i], percents[i], "", 0);
        print(name, "  at frames a second", frames / MEASURED_S, "", 0);
        screen_close(screens[i]);
    }
    for (int i = 0; old && i < OLD; i++)
        print(name, i == FLAT ? "flat, % of the old" : "hills, % of the old",
              percents[i] / percents[OLD] * 100, "<=", i == FLAT ? 50 : 100);
}

static void measure_start(void)
{
    double times[STARTS];
    for (int i = 0; i < STARTS; i++) {
        struct screen *screen = start_race((struct screen_options){0}, "ascii", false);
        require(screen_wait_for(screen, "km/h", SCREEN_TIMEOUT_S), screen, "no race began");
        times[i] = clock_now() - screen->started_at;
        screen_close(screen);
    }
    print("start", "first frame, median ms", percentile(times, STARTS, 0.5) * 1000, "<=", 50);
}

static void measure_idle(const char *name, struct screen *screen)
{
    screen_run(screen, 1);
    const size_t bytes_before = screen->output.bytes.size;
    const double cpu_before = usage_cpu_seconds(screen->pty.job);
    screen_run(screen, IDLE_S);
    print(name, "bytes while idle", (double)(screen->output.bytes.size - bytes_before), "<", 1);
    print(name, "CPU while idle, ms", (usage_cpu_seconds(screen->pty.job) - cpu_before) * 1000, "<",
          1);
    screen_close(screen);
}

/* The key is the one that pauses, since its effect cannot be mistaken. */
static void measure_pause(void)
{
    struct screen *screen = start_race((struct screen_options){0}, "ascii", false);
    screen_run(screen, WARM_UP_S);
    double times[KEY_TRIES];
    for (int i = 0; i < KEY_TRIES; i++) {
        if (i > 0)
            screen_type(screen, "p");
        screen_run(screen, 0.2 + 0.0037 * i); /* out of step with the frames */
        require(!strstr(screen_text(screen), "Resume"), screen, "the race did not go on");
        const double typed_at = clock_now();
        screen_type(screen, "p");
        require(screen_wait_for(screen, "Resume", SCREEN_TIMEOUT_S), screen, "no pause came");
        times[i] = clock_now() - typed_at;
    }
    print("pause", "key to frame, median ms", percentile(times, KEY_TRIES, 0.5) * 1000, "", 0);
    print("pause", "key to frame, p95 ms", percentile(times, KEY_TRIES, 0.95) * 1000, "", 0);

    measure_idle("pause", screen);
}

static void measure_menu(void)
{
    struct screen *screen = SCREEN_START((struct screen_options){0}, TEST_PROGRAM, "--config",
                                         "/dev/null", "--audio", "off", "--style", "ascii");
    screen_run(screen, 1);
    screen_type(screen, "\r");
    require(screen_wait_for(screen, "Laps", SCREEN_TIMEOUT_S), screen, "no set-up came");
    measure_idle("menu", screen);
}

/* The last argument is the subcommand, or null for the title screen. */
static void measure_kiosk(const char *name, const char *style, const char *subcommand)
{
    const struct screen_options largest = {.width = TERM_MAX_WIDTH, .height = TERM_MAX_HEIGHT};
    struct screen *screen =
        SCREEN_START(largest, TEST_PROGRAM, "--kiosk", "--set", "game.seed=1", "--set",
                     "game.autopilot=on", "--set", "game.cars=12", "--style", style, "--config",
                     "/dev/null", "--audio", "off", subcommand);
    require(screen_wait_for(screen, "your name", SCREEN_TIMEOUT_S), screen, "no welcome came");
    screen_type(screen, "Kim\r");
    screen_run(screen, WARM_UP_S);
    const int first = screen->output.count;
    const double cpu_before = usage_cpu_seconds(screen->pty.job);
    screen_run(screen, KIOSK_MEASURED_S);
    const double cpu = usage_cpu_seconds(screen->pty.job) - cpu_before;
    const int frames = count_frames(screen->output.packets + first, screen->output.count - first);
    print(name, "share of a core, %", cpu / KIOSK_MEASURED_S * 100, "<=", 10);
    print(name, "peak memory, MiB", usage_peak_mib(screen->pty.job), "<=", 19);
    print(name, "frames a second", frames / KIOSK_MEASURED_S, "", 0);
    screen_close(screen);
}

int main(int argc, char **argv)
{
    const char *wanted = argc > 1 ? argv[1] : "";
    static const char *const UNSET[] = {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                        "XDG_STATE_HOME", "NO_COLOR"};
    for (int i = 0; i < COUNT_OF(UNSET); i++) /* so that nothing of the user's is read or written */
        unsetenv(UNSET[i]);
    if (strstr("start", wanted))
        measure_start();
    if (strstr("pause", wanted))
        measure_pause();
    if (strstr("menu", wanted))
        measure_menu();
    if (strstr("kiosk", wanted)) {
        measure_kiosk("kiosk title, blocks", "blocks", NULL);
        measure_kiosk("kiosk race", "ascii", "play");
        measure_kiosk("kiosk race, blocks", "blocks", "play");
    }
    const char *old = getenv("DRIFTTY_OLD");
    if (strstr("processor", wanted)) {
        measure_processor("processor 80x24", (struct screen_options){.features.synchronized = true},
                          old);
        measure_processor("processor 160x50",
                          (struct screen_options){160, 50, .features.synchronized = true}, old);
    }
    for (const struct race_case *race = CASES; race < CASES + COUNT_OF(CASES); race++) {
        if (!strstr(race->name, wanted))
            continue;
        measure_race(race, start_case(race));
        if (race->hills && old)
            measure_race(&(struct race_case){"  the old one, flat", .options = race->options,
                                             .most_lag_ms = race->most_lag_ms},
                         start_chase(old, race->options, race->fps, false));
    }
    return EXIT_SUCCESS;
}
