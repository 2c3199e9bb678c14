/* An arcade as its visitors meet it, through `driftty host` and the machine's own sshd and ssh.
 * Check is only here to give each figure a home of its own. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "driftty/base/number.h"
#include "driftty/base/rng.h"
#include "driftty/input/controls.h"
#include "driftty/store/visit.h"
#include "support/arcade.h"
#include "support/quick_race.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"
#include "support/usage.h"
#include "support/visitors.h"

#define ON_TITLE "Leaderboards"
#define FRAME_END "\033[5n"
#define CROWD_S 15.0

enum { LOGINS = 9, FEW = 100, MANY = 10000, CROWD = 20, KILLERS = 8, KILLS_EACH = 25 };

static int port;

static void print(const char *figure, double value, const char *target)
{
    printf("%-62s %8.2f  %s\n", figure, value, target);
    fflush(stdout);
}

/* The key's file has their first name. */
static uint64_t add_visitor(const char *name)
{
    ssh_key_make(name);
    return visitors_add(shell_expect("cut -d' ' -f1,2 %s.pub | tr -d '\\n'", name), name);
}

static void leave(struct screen *screen)
{
    screen_type(screen, "\003");
    screen_wait_for_exit(screen);
    screen_close(screen);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_ms(double seconds[LOGINS])
{
    qsort(seconds, LOGINS, sizeof *seconds, compare_times);
    return 1000 * seconds[LOGINS / 2];
}

struct login_times {
    double title, leaderboard;
};

static struct login_times time_logins(int people, uint64_t visitor)
{
    visitors_fill(people);
    visitors_fill_leaderboard(clock_today().text, people);
    visitors_add_lap(clock_today().text, visitor, 25);
    double title[LOGINS], leaderboard[LOGINS];
    for (int i = 0; i < LOGINS; i++) {
        struct screen *screen = arcade_visit("Ann", NULL);
        screen_expect(screen, "Today's best laps");
        title[i] = clock_now() - screen->started_at;
        screen_go_to(screen, "Leaderboards");
        const double typed = clock_now();
        screen_type(screen, "\r");
        screen_expect(screen, "You are ");
        leaderboard[i] = clock_now() - typed;
        ck_assert_contains(screen_text(screen), number_grouped(people + 1).text);
        leave(screen);
    }
    return (struct login_times){median_ms(title), median_ms(leaderboard)};
}

START_TEST(logins)
{
    arcade_become_host();
    const uint64_t ann = add_visitor("Ann");
    struct screen *host = arcade_start("--allow Ann.pub", &port);
    const struct login_times few = time_logins(FEW, ann), many = time_logins(MANY, ann);
    print("from ssh to the title, among 100 people, median of 9, ms", few.title, "at most 1000");
    print("  among 10,000, times that", many.title / few.title, "at most 2");
    print("from Enter to a leaderboard of 100, ms", few.leaderboard, "");
    print("  of 10,000, times that", many.leaderboard / few.leaderboard, "at most 2");
    arcade_stop(host);
}

/* Of the kiosk that this visitor is in, or 0. */
static pid_t process_of(uint64_t visitor)
{
    struct visit watcher;
    visit_watch(&watcher);
    pid_t process = 0;
    for (struct login login = {0}; visit_next_login(&watcher, &login);)
        if (login.visitor == visitor)
            process = login.process;
    visit_end(&watcher);
    return process;
}

/* Real terminals are on other machines, so these only answer each frame's query. */
static void answer_frames(struct screen *const *screens, int count, double seconds, int *frames)
{
    int matched[CROWD] = {0};
    for (const double end = clock_now() + seconds; clock_now() < end; poll(NULL, 0, 5)) {
        for (int i = 0; i < count; i++) {
            char bytes[65536];
            const ssize_t size = read(screens[i]->pty.master, bytes, sizeof bytes);
            for (ssize_t at = 0; at < size; at++) {
                matched[i] = bytes[at] == FRAME_END[matched[i]] ? matched[i] + 1 : bytes[at] == 033;
                if (FRAME_END[matched[i]])
                    continue;
                matched[i] = 0;
                frames[i] += write(screens[i]->pty.master, "\033[0n", 4) > 0;
            }
        }
    }
}

START_TEST(crowd)
{
    arcade_become_host();
    struct screen *host = arcade_start("--anyone --view chase --style blocks --fps 32 "
                                       "--set game.autopilot=on --set game.laps=20",
                                       &port);
    struct screen *screens[CROWD];
    pid_t processes[CROWD];
    int frames[CROWD] = {0};
    for (int i = 0; i < CROWD; i++) {
        const char name[] = {'V', (char)('a' + i), '\0'};
        const uint64_t visitor = add_visitor(name);
        screens[i] = arcade_visit(name, NULL);
        screen_expect(screens[i], ON_TITLE);
        screen_type(screens[i], "\r");
        screen_expect(screens[i], "> Start");
        processes[i] = process_of(visitor);
    }
    for (int i = 0; i < CROWD; i++) {
        screen_type(screens[i], "\r");
        screen_flush(screens[i]);
    }
    answer_frames(screens, CROWD, 8, frames);
    memset(frames, 0, sizeof frames);
    double cpu = 0, fewest = INFINITY, largest = 0;
    for (int i = 0; i < CROWD; i++)
        cpu -= usage_cpu_seconds(processes[i]);
    answer_frames(screens, CROWD, CROWD_S, frames);
    for (int i = 0; i < CROWD; i++) {
        cpu += usage_cpu_seconds(processes[i]);
        fewest = real_min(fewest, frames[i] / CROWD_S);
        largest = real_max(largest, usage_peak_mib(processes[i]));
    }
    print("20 visitors in the chase view: the fewest frames a second", fewest, "at least 30");
    print("  the most memory, MiB", largest, "at most 20");
    print("  their games together, % of a core", 100 * cpu / CROWD_S, "");
    arcade_stop(host);
    for (int i = 0; i < CROWD; i++)
        screen_close(screens[i]);
}

/* What one visitor has been shown as saved, and what may be on its way. */
struct saver {
    char key[NAME_SIZE];
    uint64_t id;
    struct rng rng;
    char shown[MAX_SEATS][NAME_SIZE], typed[MAX_SEATS][NAME_SIZE];
    int serial, saves, races, lost;
};

static struct saver savers[KILLERS];

/* The first name is their own, and the second is a setting. They never stop changing them. */
static void change_names(struct screen *screen, struct saver *saver)
{
    screen_go_to(screen, "Settings");
    screen_type(screen, "\r");
    screen_expect(screen, "Second player");
    const double end = clock_now() + 0.5 * rng_unit(&saver->rng);
    for (int seat = 0;; seat = !seat) {
        char keys[64], row[64];
        snprintf(saver->typed[seat], NAME_SIZE, "V%cx%d", saver->key[1], saver->serial++);
        snprintf(keys, sizeof keys, "\r%s\r%s", saver->typed[seat], seat ? SCREEN_UP : SCREEN_DOWN);
        snprintf(row, sizeof row, "  %-18s%s ", seat ? "Second player" : "Name",
                 saver->typed[seat]);
        screen_type(screen, keys);
        if (!screen_wait_for(screen, row, end - clock_now()))
            return;
        memcpy(saver->shown[seat], saver->typed[seat], NAME_SIZE);
        saver->saves++;
    }
}

/* Returns whether the results were shown. The records are saved as they open. */
static bool race(struct screen *screen, struct saver *saver)
{
    suite_remove_folder(visitor_path(saver->id, "records").text);
    screen_type(screen, "\r");
    screen_expect(screen, "> Start");
    screen_type(screen, "\r");
    quick_race_drive_to_finish(screen);
    screen_type(screen, "p");
    const bool waits = rng_chance(&saver->rng, 0.5);
    return screen_wait_for(screen, "Results",
                           waits ? SCREEN_TIMEOUT_S : 0.02 * rng_unit(&saver->rng));
}

/* Whether the row has the name that was last shown, or the one that was on its way. */
static bool is_name_kept(struct screen *screen, struct saver *saver, int seat)
{
    const char *row = strstr(screen_text(screen), seat ? "  Second player  " : "> Name  ");
    char found[NAME_SIZE] = "";
    ck_assert(row && sscanf(row + strlen("  Second player  "), "%20s", found) == 1);
    const bool kept = !saver->shown[seat][0] || strcmp(found, saver->shown[seat]) == 0 ||
                      strcmp(found, saver->typed[seat]) == 0;
    memcpy(saver->shown[seat], found, NAME_SIZE);
    return kept;
}

/* As the visitor would, by coming back to look. */
static void count_losses(struct saver *saver, bool record_shown)
{
    struct screen *screen = arcade_visit(saver->key, NULL);
    screen_expect(screen, ON_TITLE);
    screen_go_to(screen, "Settings");
    screen_type(screen, "\r");
    screen_expect(screen, "Enter type");
    saver->lost += !is_name_kept(screen, saver, 0) + !is_name_kept(screen, saver, 1);
    leave(screen);
    const struct path records = visitor_path(saver->id, "records");
    saver->races += record_shown;
    struct file_list files = file_list(records.text, ".records");
    saver->lost +=
        record_shown &&
        (files.count != 1 ||
         !strstr(text_file_read(paths_join(records.text, files.names[0]).text), saver->key));
    file_list_free(&files);
}

/* One visit in five is a race, and one is killed as it begins. Every third loses its ssh, and the
 * others their game. */
static bool kill_visits(int index)
{
    struct saver *saver = &savers[index];
    for (int i = 0; i < KILLS_EACH; i++) {
        struct screen *screen = arcade_visit(saver->key, NULL);
        pid_t game = 0;
        screen_until(screen, (game = process_of(saver->id)) > 0);
        bool record_shown = false;
        if (i % 5 == 0) {
            screen_run(screen, 0.02 * rng_unit(&saver->rng));
        } else {
            screen_expect(screen, ON_TITLE);
            if (i % 5 == 1)
                record_shown = race(screen, saver);
            else
                change_names(screen, saver);
        }
        kill(i % 3 == 0 ? screen->pty.job : game, SIGKILL);
        screen_until(screen, !process_of(saver->id));
        screen_close(screen);
        count_losses(saver, record_shown);
        while (process_of(saver->id))
            poll(NULL, 0, 5);
    }
    char counts[64];
    snprintf(counts, sizeof counts, "%d %d %d\n", saver->saves, saver->races, saver->lost);
    text_file_write(paths_join("counts", saver->key).text, counts);
    return true;
}

static double sum_of_counts(int column)
{
    return strtod(shell_expect("awk '{ n += $%d } END { print n }' counts/*", column), NULL);
}

static double count_processes(void)
{
    return strtod(shell_run("ps -U %s -o stat= -o comm= | grep -cE '^[^Z].*(sshd|driftty)'",
                            ssh_server_user())
                      .out,
                  NULL);
}

START_TEST(kills)
{
    arcade_become_host();
    quick_race_configure();
    for (int i = 0; i < KILLERS; i++) {
        savers[i] = (struct saver){{'V', (char)('a' + i)}, .rng = rng_make(1, (uint64_t)i)};
        savers[i].id = add_visitor(savers[i].key);
    }
    struct screen *host = arcade_start("--anyone --config .config/driftty/config.ini", &port);
    const double before = count_processes();
    /* Its lines are read all the while, or it would wait to print them. */
    const pid_t reader = fork();
    ck_require(reader >= 0, "cannot fork");
    if (reader == 0)
        _exit(screen_wait_for(host, "never shown", 3600));
    run_together(KILLERS, kill_visits);
    kill(reader, SIGKILL);
    screen_run(host, 2);
    print("200 killed visits: names and settings shown as saved", sum_of_counts(1), "");
    ck_assert(sum_of_counts(1) > 0 && sum_of_counts(2) > 0);
    print("  records shown as saved", sum_of_counts(2), "");
    print("  lost", sum_of_counts(3), "0");
    print("  processes left", count_processes() - before, "0");
    arcade_stop(host);
}

int main(void)
{
    arcade_require();
    setenv("CK_VERBOSITY", "silent", 0);
    setenv("CK_TIMEOUT_MULTIPLIER", "3", 0);
    const int status = SUITE_RUN(logins, crowd, kills);
    if (status != EXIT_SUCCESS)
        fputs("arcade_bench failed; CK_VERBOSITY=normal says why\n", stderr);
    return status;
}
