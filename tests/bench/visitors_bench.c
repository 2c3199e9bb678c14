/* What an arcade's storage costs with many people on file, and what a killed visit leaves. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/request.h"
#include "driftty/base/rng.h"
#include "driftty/career/leaderboards.h"
#include "driftty/menus/title_screen.h"
#include "menus/screens.h"
#include "support/visitors.h"

#define KEY "ssh-ed25519 AAAAknown"
#define FIRST_LAP_S 29.0
#define LONGEST_WAIT_S 0.9

enum { FEW = 100, MANY = 10000, RUNS = 21, KILLS = 200 };

static const struct term_status terminal = {
    .name = "xterm", .width = 80, .height = 24, .colors = 256, .utf8 = true};

static void require(bool holds)
{
    if (!holds)
        abort();
}

static struct path enter_new_home(void)
{
    struct path home =
        paths_join(getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", "driftty-visitors-XXXXXX");
    require(mkdtemp(home.text) && setenv("HOME", home.text, 1) == 0);
    unsetenv("XDG_DATA_HOME");
    unsetenv("XDG_CONFIG_HOME");
    return home;
}

static struct request *log_in(void)
{
    static struct request request;
    request = (struct request){.profile = kiosk_profile()};
    config_start(&request.config);
    require(config_override(&request.config, "audio.enabled", "off", NULL) &&
            kiosk_start_visit(&request, KEY, NULL));
    return &request;
}

static void draw(struct app *app, struct grid *grid)
{
    app_update(app, app->now);
    grid_resize(grid, terminal.width, terminal.height);
    app_draw(app, grid);
}

struct costs {
    double title, leaderboard;
};

/* The least processor time of several visits, in milliseconds. */
static struct costs measure_visits(void)
{
    struct costs least = {INFINITY, INFINITY};
    for (int run = 0; run < RUNS; run++) {
        struct grid grid = {0};
        const double start = clock_cpu();
        struct request *request = log_in();
        struct app *app =
            app_new(&request->config, &request->profile, &(struct app_options){0}, &terminal, NULL);
        title_screen_open(app);
        draw(app, &grid);
        const double at_title = clock_cpu();
        leaderboard_screen_open(app);
        draw(app, &grid);
        least.leaderboard = real_min(least.leaderboard, (clock_cpu() - at_title) * 1000);
        least.title = real_min(least.title, (at_title - start) * 1000);
        app_free(app);
        request_free(request);
        grid_free(&grid);
    }
    return least;
}

/* Everyone has a line on today's daily and on every shipped track. */
static struct costs measure_arcade(int people)
{
    const struct path home = enter_new_home();
    visitors_fill(people - 1);
    const uint64_t known = visitors_add(KEY, "Known");
    visitors_fill_leaderboard(clock_today().text, people - 1);
    visitors_add_lap(clock_today().text, known, 25);
    struct catalog catalog = catalog_list();
    for (int i = 0; i < catalog.count; i++) {
        if (catalog.entries[i].kind == TRACK_ARENA)
            continue;
        visitors_fill_leaderboard(catalog.entries[i].name, people - 1);
        visitors_add_lap(catalog.entries[i].name, known, 25);
    }
    catalog_free(&catalog);
    const struct costs costs = measure_visits();
    require(file_remove_folder(home.text, NULL));
    return costs;
}

static void print_costs(const char *what, double few, double many)
{
    printf("visitors: %-22s %6.2f ms with 100, %6.2f with 10,000: %4.2f times, at most 2\n", what,
           few, many, many / few);
}

/* Each round saves a quicker lap, a new name and a setting, and then says so. */
static _Noreturn void save_until_killed(int round, int saved)
{
    struct request *request = log_in();
    struct visit *visit = request->profile.visit;
    for (;; round++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "Known%d", round);
        visitors_add_lap("oval", visit->visitor.id, FIRST_LAP_S - round / 1000.0);
        struct settings wanted = request->config.settings;
        snprintf(wanted.game.names[1], NAME_SIZE, "%d", round);
        require(visit_take_name(visit, name, NULL) &&
                config_change(&request->config, &wanted, NULL) &&
                write(saved, &round, sizeof round) > 0);
    }
}

static bool is_all_kept(int round)
{
    struct request *request = log_in();
    const struct visitor *visitor = &request->profile.visit->visitor;
    struct visitor named;
    struct leaderboard_track oval;
    struct leaderboard lines = {0};
    const bool loaded =
        leaderboard_track_load(&oval, "oval") && leaderboard_load(&lines, oval.leaderboard, NULL);
    const int own = leaderboard_find(&lines, visitor->id);
    const bool kept = loaded && lines.count == FEW + 1 && own >= 0 &&
                      lines.lines[own].milliseconds <= FIRST_LAP_S * 1000 - round &&
                      visitor_find(visitor_hash("name", visitor->name), &named) &&
                      strtol(visitor->name + sizeof "Known" - 1, NULL, 10) >= round &&
                      strtol(request->config.settings.game.names[1], NULL, 10) >= round &&
                      !visit_sees(request->profile.visit, visitor->id);
    free(lines.lines);
    track_free(&oval.track);
    request_free(request);
    return kept;
}

static void kill_visits(void)
{
    const struct path home = enter_new_home();
    visitors_fill_leaderboard("oval", FEW);
    visitors_add_lap("oval", visitors_add(KEY, "Known0"), FIRST_LAP_S);
    struct rng rng = rng_make(1, 0);
    int round = 0, losses = 0;
    for (int i = 0; i < KILLS; i++) {
        int saved[2];
        require(pipe(saved) == 0);
        const pid_t visit = fork();
        require(visit >= 0);
        if (visit == 0)
            save_until_killed(round + 1, saved[1]);
        close(saved[1]);
        /* It is killed somewhere in its second round, however long the disk makes a round. */
        const double start = clock_now();
        require(read(saved[0], &round, sizeof round) > 0);
        const double wait_s = real_min(rng_unit(&rng) * (clock_now() - start), LONGEST_WAIT_S);
        nanosleep(&(struct timespec){.tv_nsec = (long)(wait_s * 1e9)}, NULL);
        int status = 0;
        require(kill(visit, SIGKILL) == 0 && waitpid(visit, &status, 0) == visit);
        while (read(saved[0], &round, sizeof round) > 0)
            continue;
        close(saved[0]);
        losses += WTERMSIG(status) != SIGKILL || !is_all_kept(round);
    }
    printf("visitors: %d visits killed in %d rounds of saving: %d lost anything, at most 0\n",
           KILLS, round, losses);
    require(file_remove_folder(home.text, NULL));
}

int main(void)
{
    kill_visits();
    const struct costs few = measure_arcade(FEW), many = measure_arcade(MANY);
    print_costs("from key to title,", few.title, many.title);
    print_costs("opening a leaderboard,", few.leaderboard, many.leaderboard);
    return EXIT_SUCCESS;
}
