/* A small client of the terminal layer, run on an emulated terminal. */
#include "driftty/term/term.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/rng.h"
#include "support/screen.h"
#include "support/suite.h"

#define PASTE "\033[200~changes nothing\033[201~"
#define FRAME_CPU_S 0.002
#define TIMER_S 0.3
enum { EXIT_HUNG_UP = 40, EXIT_NO_TERMINAL = 41 };

static const struct pen PEN = {226, 22, PEN_BOLD};
static const struct screen_options PLAIN = {0};
static const struct screen_options RICH = {.features = {.kitty = true, .synchronized = true}};

/* Shared with the client, for what its screen cannot show. */
static struct counters {
    atomic_int keys_drawn; /* keys and pastes taken before the last frame that was written */
    atomic_int stalls;
    volatile double continued_at;
} * counters;

struct client {
    struct term *term;
    struct term_options options;
    struct grid grid;
    struct buffer story; /* the events so far */
    struct rng noise;
    int noisy_rows; /* that change in every frame */
    int keys, wakes;
    double deadline;
};

static void draw(struct client *client)
{
    static const char *const KEYBOARDS[] = {"plain", "kitty", "win32"};
    const struct term_status *status = term_status(client->term);
    const struct grid *grid = &client->grid;
    grid_resize(&client->grid, status->width, status->height);
    grid_clear(grid, PEN);
    grid_printf(grid, 0, 0, PEN, "%dx%d %s %d colours %s %s detail %d.", status->width,
                status->height, status->name, status->colors, KEYBOARDS[status->keyboard],
                status->answers ? "paced" : "unpaced", (int)status->detail);
    grid_text(grid, 0, grid->height - 1, PEN, status->clipped ? "clipped" : "");
    grid_text(grid, 0, 1, PEN, buffer_text(&client->story));
    grid_text_right(grid, grid->width, grid->height - 1, PEN, "corner");
    for (int y = 2; y < 2 + client->noisy_rows; y++)
        for (int x = 0; x < grid->width; x++)
            grid_put(grid, x, y, '#',
                     (struct pen){(uint8_t)(40 + rng_below(&client->noise, 9)), 22, 0});
    term_show(client->term, grid, client->noisy_rows > 0);
    counters->keys_drawn = client->keys;
}

static void take_key(struct client *client, struct key_event key)
{
    static const char *const ACTIONS[] = {"", "repeat-", "release-", "move-"};
    client->keys++;
    if (key.kind == KEY_KIND_PASTE)
        return;
    buffer_printf(&client->story, "%s%s ", ACTIONS[key.action], key_label(key.code).text);
    if (key.code == 'n')
        client->noisy_rows = client->noisy_rows ? 0 : 2;
    if (key.code == 'b')
        client->noisy_rows = 20;
    if (key.code == '?')
        client->deadline = clock_now() + TIMER_S;
    if (key.code == 'h') {
        draw(client);
        for (;;)
            pause();
    }
    if (key.code == 'w' && key.modifiers) { /* long work, begun while an answer is owed */
        draw(client);
        nanosleep(&(struct timespec){1, 200000000}, NULL);
    }
    if (key.code == 'm')
        client->options.mouse = TERM_MOUSE_MOTION;
    if (key.code >= '0' && key.code <= '4')
        client->options.colors = (enum term_colors)(key.code - '0');
    client->wakes = 0;
    term_configure(client->term, &client->options);
}

static void take_event(struct client *client, const struct term_event *event)
{
    if (event->kind == TERM_EVENT_FRAME) {
        draw(client);
    } else if (event->kind == TERM_EVENT_KEY) {
        take_key(client, event->key);
    } else if (event->kind == TERM_EVENT_STALL) {
        buffer_add_text(&client->story, "stall ");
        counters->stalls++;
    } else if (event->kind == TERM_EVENT_RESUME) {
        buffer_add_text(&client->story,
                        event->time > counters->continued_at ? "resume " : "early ");
    } else if (event->kind == TERM_EVENT_DEADLINE) {
        buffer_printf(&client->story, "woke %d ", client->wakes);
        client->deadline = TERM_FOREVER;
    }
}

static int run_client(const void *options)
{
    struct client client = {.options = {.mouse = TERM_MOUSE_CLICKS}, .deadline = TERM_FOREVER};
    struct error error;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (options)
        client.options = *(const struct term_options *)options;
    printf("prompt$\n");
    fflush(stdout);
    client.term = term_open(&client.options, &error);
    if (!client.term) {
        puts(error.text);
        return EXIT_NO_TERMINAL;
    }
    for (bool stale = true;; client.wakes++) {
        const struct term_event event =
            term_wait(client.term, client.deadline, stale || client.noisy_rows);
        stale = event.kind != TERM_EVENT_FRAME;
        take_event(&client, &event);
        if (event.kind == TERM_EVENT_QUIT || event.kind == TERM_EVENT_HANG_UP)
            return term_close(client.term) + (event.kind == TERM_EVENT_QUIT ? 0 : EXIT_HUNG_UP);
    }
}

static struct screen *start(struct screen_options options)
{
    counters->keys_drawn = counters->stalls = 0;
    struct screen *screen = screen_fork(options, run_client, NULL);
    screen_expect(screen, options.features.mute ? " unpaced" : " paced");
    screen_expect(screen, "corner");
    return screen;
}

/* Returns once the terminal has all of the frame that follows, and the query after it. */
static void type_and_draw(struct screen *screen, const char *key)
{
    const int before = counters->keys_drawn;
    screen_type(screen, key);
    screen_until(screen, counters->keys_drawn > before);
    screen_flush(screen);
}

static void expect_clean_exit(struct screen *screen, int status)
{
    ck_assert_int_eq(screen_wait_for_exit(screen), status);
    ck_assert_str_eq(screen_damage(screen), "");
    ck_assert_ptr_null(strstr(screen_text(screen), "corner"));
    screen_close(screen);
}

static void quit(struct screen *screen)
{
    screen_type(screen, "\003");
    expect_clean_exit(screen, 0);
}

START_TEST(every_kind_of_terminal_is_drawn_on_and_restored)
{
    static const struct {
        const char *term, *expected;
    } CASES[] = {
        {"xterm-256color", "xterm-256color 256 colours"},
        {"tmux-256color", "-256color 256 colours"},
        {"screen", "screen 8 colours"},
        {"linux", "linux 8 colours"},
        {"vt100", "vt100 0 colours"},
        {"xterm-unheard-of", "xterm-256color 256 colours"},
        {"screen.unheard-of", "screen-256color 256 colours"},
        {"xterm-direct", "xterm-256color 256 colours"},
        {"", "xterm-256color 256 colours"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct screen *screen = start((struct screen_options){.term = CASES[i].term});
        screen_expect(screen, CASES[i].expected);
        ck_assert_uint_eq(emulator_cell(&screen->emulator, 79, 23).glyph, 'r');
        ck_assert(strncmp(screen_text(screen), "80x24", 5) == 0);
        quit(screen);
    }
}
END_TEST

static int run_without_terminal(const void *unused)
{
    (void)!freopen("/dev/null", "r", stdin);
    return run_client(unused);
}

START_TEST(what_cannot_show_a_game_is_refused)
{
    struct screen *screen = screen_fork((struct screen_options){.term = "dumb"}, run_client, NULL);
    screen_expect(screen, "cannot move its cursor");
    expect_clean_exit(screen, EXIT_NO_TERMINAL);
    screen = screen_fork(PLAIN, run_without_terminal, NULL);
    screen_expect(screen, "no terminal");
    expect_clean_exit(screen, EXIT_NO_TERMINAL);
}
END_TEST

START_TEST(no_color_is_obeyed_until_the_player_chooses)
{
    setenv("NO_COLOR", "1", 1);
    struct screen *screen = start((struct screen_options){.term = "xterm"});
    ck_assert_int_eq(emulator_cell(&screen->emulator, 0, 0).bg, EMULATOR_DEFAULT_COLOR);
    screen_type(screen, "4");
    screen_expect(screen, "256 colours");
    ck_assert_int_eq(emulator_cell(&screen->emulator, 0, 0).bg, PEN.bg);
    ck_assert_contains(screen_text(screen), "xterm-256color");
    screen_type(screen, "3");
    screen_expect(screen, "16 colours");
    ck_assert_int_eq(emulator_cell(&screen->emulator, 0, 0).fg, 11);
    quit(screen);
}
END_TEST

START_TEST(an_xterm_gets_256_colours_once_it_has_told_of_them)
{
    struct screen *screen =
        start((struct screen_options){.term = "xterm", .features.palette = true});
    screen_expect(screen, "256 colours");
    ck_assert_int_eq(emulator_cell(&screen->emulator, 0, 0).bg, PEN.bg);
    screen_type(screen, "2");
    screen_expect(screen, " 8 colours");
    screen_type(screen, "0");
    screen_expect(screen, "256 colours");
    quit(screen);

    screen = start((struct screen_options){.term = "xterm"});
    screen_expect(screen, " 8 colours plain paced");
    quit(screen);

    setenv("NO_COLOR", "1", 1);
    screen = start((struct screen_options){.term = "xterm", .features.palette = true});
    screen_expect(screen, "xterm-256color 0 colours");
    quit(screen);
}
END_TEST

START_TEST(releases_are_switched_on_only_where_offered)
{
    struct screen *screen = start(RICH);
    screen_expect(screen, "kitty");
    ck_assert_int_eq(screen->emulator.kitty_pushes[1], 1);
    screen_type(screen, "\033[119u\033[119;1:3u");
    screen_expect(screen, "w release-w");
    ck_assert_contains(screen->output.bytes.data, "\033[?2026h");
    screen_type(screen, "\033[99;5:3u");
    screen_expect(screen, "release-c");
    screen_type(screen, "\033[92;5u\033[92;5:3u");
    expect_clean_exit(screen, 0);

    screen = start((struct screen_options){.features.win32 = true});
    ck_assert(screen->emulator.modes[9001]);
    screen_type(screen, "\033[67;46;3;1;8;1_\033[67;46;3;0;8;1_");
    expect_clean_exit(screen, 0);

    screen = start(PLAIN);
    ck_assert(!screen->emulator.modes[9001] && !screen->emulator.kitty_pushes[1]);
    ck_assert_ptr_null(strstr(screen->output.bytes.data, "\033[?2026h"));
    quit(screen);
}
END_TEST

START_TEST(releases_are_believed_only_on_evidence)
{
    struct screen *screen = start((struct screen_options){.features.win32 = true});
    screen_type(screen, "a");
    screen_expect(screen, "plain paced detail 0.\na");
    screen_type(screen, "\033[87;17;119;1;0;1_");
    screen_expect(screen, "win32");
    quit(screen);

    screen =
        start((struct screen_options){.features = {.kitty = true, .kitty_presses_only = true}});
    screen_type(screen, "a");
    screen_expect(screen, "plain paced detail 0.\na");
    quit(screen);

    screen = start(RICH);
    screen_expect(screen, "kitty");
    screen_type(screen, "a");
    screen_expect(screen, "plain");
    screen_type(screen, "\033[97;1:3u");
    screen_expect(screen, "kitty");
    quit(screen);
}
END_TEST

START_TEST(signals_and_crashes_leave_the_terminal_as_it_was)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGSEGV, SIGABRT, SIGBUS};
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct screen_options options = RICH;
        options.round_trip = 0.04;
        struct screen *screen = start(options);
        screen_type(screen, "mn");
        screen_expect(screen, "###");
        ck_assert(screen->emulator.modes[1003]);
        pty_signal(&screen->pty, SIGNALS[i]);
        const int more = i < 3 ? 0 : SIGNALS[i] == SIGHUP ? EXIT_HUNG_UP : 128;
        ck_assert_int_eq(screen_wait_for_exit(screen), SIGNALS[i] + more);
        ck_assert_contains(screen_text(screen), "prompt$");
        expect_clean_exit(screen, SIGNALS[i] + more);
    }
}
END_TEST

START_TEST(a_stuck_program_gives_way_to_a_second_signal)
{
    struct screen *screen = start(RICH);
    screen_type(screen, "h");
    screen_expect(screen, "\nh\n");
    pty_signal(&screen->pty, SIGTERM);
    screen_until(screen, (pty_signal(&screen->pty, SIGTERM), screen->pty.state == PTY_ENDED));
    expect_clean_exit(screen, 128 + SIGTERM);
}
END_TEST

START_TEST(a_kill_that_cannot_be_caught_shows_as_damage)
{
    struct screen *screen = start(RICH);
    pty_signal(&screen->pty, SIGKILL);
    screen_wait_for_exit(screen);
    screen_type(screen, "x");
    const char *damage = screen_damage(screen);
    ck_assert_contains(damage, "mode 25");
    ck_assert_contains(damage, "kitty");
    ck_assert_contains(damage, "line's modes");
    ck_assert_contains(damage, "left for the shell");
    screen_close(screen);
}
END_TEST

START_TEST(quitting_before_the_first_answer_leaves_no_stray_bytes)
{
    struct screen_options options = RICH;
    options.round_trip = 0.2;
    struct screen *screen = screen_fork(options, run_client, NULL);
    screen_expect(screen, "corner");
    pty_signal(&screen->pty, SIGTERM);
    expect_clean_exit(screen, SIGTERM);
}
END_TEST

START_TEST(suspend_restores_and_resume_redraws)
{
    struct screen *screen = start(RICH);
    screen_type(screen, "\033[122;5u\033[122;5:3u");
    ck_assert(screen_wait_for_stop(screen));
    ck_assert_str_eq(screen_damage(screen), "");
    screen_resize(screen, 70, 20);
    counters->continued_at = clock_now();
    pty_signal(&screen->pty, SIGCONT);
    screen_expect(screen, "resume");
    screen_expect(screen, "70x20 xterm-256color 256 colours kitty paced");
    ck_assert_int_eq(screen->emulator.kitty_pushes[1], 1);

    pty_signal(&screen->pty, SIGSTOP);
    ck_assert(screen_wait_for_stop(screen));
    tcsetattr(screen->pty.slave, TCSANOW, &screen->pty.modes_at_start);
    pty_signal(&screen->pty, SIGCONT);
    screen_expect(screen, "resume resume");

    pty_signal(&screen->pty, SIGTSTP);
    ck_assert(screen_wait_for_stop(screen));
    pty_signal(&screen->pty, SIGCONT);
    screen_expect(screen, "resume resume resume");

    pty_signal(&screen->pty, SIGTSTP);
    ck_assert(screen_wait_for_stop(screen));
    pty_signal(&screen->pty, SIGTERM);
    pty_signal(&screen->pty, SIGCONT);
    expect_clean_exit(screen, SIGTERM);
}
END_TEST

START_TEST(suspend_can_be_forbidden_and_ctrl_s_is_just_a_key)
{
    struct screen *screen =
        screen_fork(PLAIN, run_client, &(struct term_options){.forbid_suspend = true});
    screen_expect(screen, "corner");
    pty_signal(&screen->pty, SIGTSTP);
    screen_type(screen, "\032\023a\033[200~\003n\033[201~\033");
    screen_expect(screen, "\ns a escape\n");
    quit(screen);
}
END_TEST

START_TEST(a_hang_up_ends_it_without_a_signal)
{
    struct screen *screen = start(PLAIN);
    pty_hang_up(&screen->pty);
    ck_assert_int_eq(screen_wait_for_exit(screen), EXIT_HUNG_UP + SIGHUP);
    screen_close(screen);
}
END_TEST

START_TEST(any_size_is_drawn_without_debris)
{
    struct screen *screen = start(PLAIN);
    screen_resize(screen, 2, 1);
    screen_expect(screen, "er");
    screen_resize(screen, 300, 100);
    screen_expect(screen, "300x100");
    screen_expect(screen, "corner");
    for (int by_key = 0; by_key < 2; by_key++) {
        screen_flush(screen);
        emulator_write(&screen->emulator, "\033[9Hdebris", strlen("\033[9Hdebris"));
        if (by_key)
            screen_type(screen, "\014");
        else
            pty_signal(&screen->pty, SIGWINCH);
        screen_expect_gone(screen, "debris");
        screen_expect(screen, "corner");
    }
    ck_assert_int_eq(emulator_cell(&screen->emulator, 150, 70).bg, PEN.bg);
    ck_assert_uint_eq(emulator_cell(&screen->emulator, 299, 99).glyph, 'r');
    quit(screen);
}
END_TEST

START_TEST(a_still_picture_writes_nothing_and_sleeps)
{
    struct screen *screen = start(RICH);
    type_and_draw(screen, "a");
    const size_t before = screen->output.bytes.size;
    type_and_draw(screen, PASTE);
    ck_assert_uint_eq(screen->output.bytes.size, before);
    /* The key and its frame are all that wake it before its timer does. */
    screen_type(screen, "?");
    screen_expect(screen, "woke 2");
    quit(screen);
}
END_TEST

START_TEST(a_stall_is_reported_whether_answers_or_writes_stop)
{
    for (int mute = 0; mute < 2; mute++) {
        struct screen *screen = start((struct screen_options){.features.mute = mute});
        screen_type(screen, "b");
        screen_expect(screen, "###");
        screen->frozen = true;
        screen_until(screen, counters->stalls > 0);
        screen->frozen = false;
        screen_expect(screen, "b stall");
        screen_type(screen, "n");
        screen_expect_gone(screen, "###");
        quit(screen);
    }
}
END_TEST

START_TEST(a_lost_answer_does_not_stop_the_picture_for_good)
{
    struct screen *screen = start(PLAIN);
    screen->emulator.features.mute = true;
    type_and_draw(screen, "a");
    screen->emulator.features.mute = false;
    screen_expect(screen, "a stall");
    screen_type(screen, "z");
    screen_expect(screen, "a stall z\n");
    ck_assert_contains(screen_text(screen), " paced");
    quit(screen);
}
END_TEST

/* As when a session is detached from under the program, and later attached again. */
START_TEST(a_terminal_that_answers_again_is_paced_again)
{
    struct screen *screen = start(PLAIN);
    screen->emulator.features.mute = true;
    screen_type(screen, "a");
    screen_until(screen, counters->stalls > 0);
    screen_flush(screen);
    screen->emulator.features.mute = false;
    /* Every query so far is lost, so only input can show that a terminal is there. */
    screen_until(screen, (screen_type(screen, PASTE), strstr(screen_text(screen), "a stall")));
    screen_type(screen, "z");
    screen_expect(screen, "a stall z\n");
    screen_expect(screen, " paced");
    quit(screen);
}
END_TEST

START_TEST(a_busy_program_does_not_blame_the_link)
{
    struct screen *screen = start(PLAIN);
    screen_type(screen, "W");
    screen_expect(screen, "\nw\n");
    screen_type(screen, "z");
    screen_expect(screen, " z\n");
    ck_assert_contains(screen_text(screen), "\nw z\n");
    quit(screen);
}
END_TEST

START_TEST(a_slow_link_loses_detail_and_quits_cleanly)
{
    struct screen *screen = start((struct screen_options){.kbit = 128, .round_trip = 0.05});
    screen_type(screen, "n");
    screen_expect_gone(screen, "detail 0");
    ck_assert_ptr_null(strstr(screen_text(screen), "stall"));
    quit(screen);
}
END_TEST

static int run_probe(const void *unused)
{
    (void)unused;
    struct term_status status;
    puts("before");
    fflush(stdout);
    if (!term_probe(TERM_COLORS_AUTO, &status, NULL))
        return EXIT_NO_TERMINAL;
    printf("answers %d keyboard %d synchronized %d far %d\n", status.answers, (int)status.keyboard,
           status.synchronized, status.round_trip >= 0.1);
    return 0;
}

START_TEST(the_probe_leaves_the_screen_alone)
{
    struct screen_options options = RICH;
    options.round_trip = 0.1;
    struct screen *screen = screen_fork(options, run_probe, NULL);
    screen_expect(screen, "before\nanswers 1 keyboard 1 synchronized 1 far 1\n");
    expect_clean_exit(screen, 0);
    screen = screen_fork((struct screen_options){.features.mute = true}, run_probe, NULL);
    screen_expect(screen, "before\nanswers 0 keyboard 0 synchronized 0 far 0\n");
    expect_clean_exit(screen, 0);
}
END_TEST

START_TEST(a_window_beyond_the_bounds_is_used_from_its_top_left)
{
    struct screen *screen =
        screen_fork(PLAIN, run_client, &(struct term_options){.max_width = 70, .max_height = 20});
    screen_expect(screen, "70x20");
    screen_expect(screen, "clipped");
    ck_assert_ptr_null(strstr(screen->output.bytes.data, "\033[1;24r")); /* curses's own size */
    screen_resize(screen, 70, 18);
    screen_expect(screen, "70x18");
    screen_expect(screen, "corner");
    ck_assert_ptr_null(strstr(screen_text(screen), "clipped"));
    quit(screen);
}
END_TEST

START_TEST(zellij_is_not_taken_for_the_real_terminal)
{
    setenv("ZELLIJ", "0", 1);
    struct screen *screen = screen_fork(RICH, run_probe, NULL);
    screen_expect(screen, "answers 0 keyboard 1");
    expect_clean_exit(screen, 0);
}
END_TEST

struct frame_trial {
    struct term_options options;
    double least_interval;
};

/* Fails if frames come too soon, which no load on the machine can cause. */
static int run_frames(const void *argument)
{
    const struct frame_trial *trial = argument;
    struct term *term = term_open(&trial->options, NULL);
    double first = 0, last = 0;
    for (int frame = 0; frame <= 4;) {
        const struct term_event event = term_wait(term, TERM_FOREVER, true);
        if (event.kind != TERM_EVENT_FRAME)
            continue;
        last = event.time;
        first = frame++ ? first : last;
        for (const double cpu = clock_cpu(); clock_cpu() < cpu + FRAME_CPU_S;)
            continue;
        term_show(term, &(struct grid){0}, true);
    }
    term_close(term);
    return last - first < 3.9 * trial->least_interval;
}

START_TEST(frames_keep_to_the_cap_and_to_their_fraction_of_a_core)
{
    static const struct {
        struct frame_trial trial;
        bool mute;
    } CASES[] = {{{{.fps = 25}, 1 / 25.0}, false},
                 {{{.fps = 60}, 1 / 30.0}, true},
                 {{{.frame_cpu_fraction = 0.05}, FRAME_CPU_S / 0.05}, false}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct screen *screen = screen_fork((struct screen_options){.features.mute = CASES[i].mute},
                                            run_frames, &CASES[i].trial);
        expect_clean_exit(screen, 0);
    }
}
END_TEST

static int run_watcher(const void *options)
{
    void (*const before)(int) = SIG_IGN;
    signal(SIGTERM, before);
    struct term *term = term_open(options, NULL);
    while (term_wait(term, TERM_FOREVER, false).kind != TERM_EVENT_DEADLINE)
        continue;
    const enum term_detail detail = term_status(term)->detail;
    term_close(term);
    return signal(SIGTERM, SIG_DFL) == before ? (int)detail : EXIT_NO_TERMINAL;
}

START_TEST(a_watched_descriptor_ends_the_wait_and_detail_can_be_fixed)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    const struct term_options options = {
        .watched = ends[0], .fixed_detail = true, .detail = TERM_DETAIL_NO_EFFECTS};
    struct screen *screen = screen_fork(PLAIN, run_watcher, &options);
    ck_assert_int_eq(write(ends[1], "", 1), 1);
    expect_clean_exit(screen, TERM_DETAIL_NO_EFFECTS);
    close(ends[0]);
    close(ends[1]);
}
END_TEST

START_TEST(the_screen_is_drawn_again_when_blocks_turn_out_to_be_wide)
{
    struct screen *screen = start((struct screen_options){.features.mute = true});
    screen_flush(screen);
    emulator_write(&screen->emulator, "\033[9Hdebris", strlen("\033[9Hdebris"));
    screen_type(screen, "\033[1;3R");
    screen_expect_gone(screen, "debris");
    quit(screen);
}
END_TEST

static int run_until_blocks_are_known(const void *options)
{
    struct term *term = term_open(options, NULL);
    const struct term_status *status = term_status(term);
    for (bool told = false; !told;) {
        term_configure(term, options);
        told = term_wait(term, TERM_FOREVER, false).kind == TERM_EVENT_STATUS && status->utf8 &&
               status->wide_blocks;
    }
    return term_close(term);
}

START_TEST(a_login_without_a_locale_is_told_what_its_terminal_does_with_blocks)
{
    setenv("SSH_TTY", "/dev/pts/1", 1);
    const struct screen_options terminal = {.locale = "C", .features.wide_blocks = true};
    expect_clean_exit(screen_fork(terminal, run_until_blocks_are_known,
                                  &(struct term_options){.wants_blocks = true}),
                      0);
}
END_TEST

static int run_probe_for_picture(const void *unused)
{
    (void)unused;
    struct term_status status;
    (void)!freopen("/dev/null", "r", stdin);
    term_probe(TERM_COLORS_AUTO, &status, NULL);
    printf("%dx%d, %d colours, utf8 %d, wide %d\n", status.width, status.height, status.colors,
           status.utf8, status.wide_blocks);
    return 0;
}

START_TEST(the_probe_asks_as_often_as_it_takes_on_whichever_descriptor)
{
    setenv("SSH_TTY", "/dev/pts/1", 1);
    const struct screen_options terminal = {
        .term = "xterm", .locale = "C", .features = {.palette = true, .wide_blocks = true}};
    struct screen *screen = screen_fork(terminal, run_probe_for_picture, NULL);
    screen_expect(screen, "80x24, 256 colours, utf8 1, wide 1\n");
    expect_clean_exit(screen, 0);
}
END_TEST

/* It is always behind, as a game is on a machine that cannot keep up. */
static int run_without_rest(const void *unused)
{
    (void)unused;
    struct term *term = term_open(&(struct term_options){0}, NULL);
    struct grid grid = {0};
    grid_resize(&grid, 20, 1);
    for (int frame = 0;;) {
        const enum term_event_kind kind = term_wait(term, 0, true).kind;
        if (kind == TERM_EVENT_QUIT)
            break;
        if (kind == TERM_EVENT_FRAME) {
            grid_text(&grid, 0, 0, PEN, ++frame == 1 ? "first" : frame % 2 ? "later" : "LATER");
            term_show(term, &grid, true);
        }
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    grid_free(&grid);
    return term_close(term);
}

START_TEST(a_program_that_never_sleeps_still_gets_keys_and_sends_each_frame_once)
{
    struct screen *screen = screen_fork(PLAIN, run_without_rest, NULL);
    screen_until(screen, strstr(buffer_text(&screen->output.bytes), "later"));
    ck_assert_ptr_null(strstr(strstr(screen->output.bytes.data, "first") + 1, "first"));
    quit(screen);
}
END_TEST

int main(void)
{
    counters = mmap(NULL, sizeof *counters, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (counters == MAP_FAILED)
        return EXIT_FAILURE;
    return SUITE_RUN(
        every_kind_of_terminal_is_drawn_on_and_restored, what_cannot_show_a_game_is_refused,
        no_color_is_obeyed_until_the_player_chooses,
        an_xterm_gets_256_colours_once_it_has_told_of_them, releases_are_believed_only_on_evidence,
        releases_are_switched_on_only_where_offered,
        signals_and_crashes_leave_the_terminal_as_it_was,
        a_stuck_program_gives_way_to_a_second_signal, a_kill_that_cannot_be_caught_shows_as_damage,
        quitting_before_the_first_answer_leaves_no_stray_bytes, suspend_restores_and_resume_redraws,
        suspend_can_be_forbidden_and_ctrl_s_is_just_a_key, a_hang_up_ends_it_without_a_signal,
        any_size_is_drawn_without_debris, a_still_picture_writes_nothing_and_sleeps,
        a_stall_is_reported_whether_answers_or_writes_stop,
        a_lost_answer_does_not_stop_the_picture_for_good,
        a_terminal_that_answers_again_is_paced_again, a_busy_program_does_not_blame_the_link,
        a_slow_link_loses_detail_and_quits_cleanly, the_probe_leaves_the_screen_alone,
        a_window_beyond_the_bounds_is_used_from_its_top_left,
        zellij_is_not_taken_for_the_real_terminal,
        frames_keep_to_the_cap_and_to_their_fraction_of_a_core,
        a_watched_descriptor_ends_the_wait_and_detail_can_be_fixed,
        the_screen_is_drawn_again_when_blocks_turn_out_to_be_wide,
        a_login_without_a_locale_is_told_what_its_terminal_does_with_blocks,
        the_probe_asks_as_often_as_it_takes_on_whichever_descriptor,
        a_program_that_never_sleeps_still_gets_keys_and_sends_each_frame_once);
}
