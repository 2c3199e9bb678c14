/* What terminals and their users do to a race that is under way. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "driftty/os/file.h"
#include "support/quick_race.h"
#include "support/suite.h"
#include "support/text_file.h"

#define PLAY TEST_PROGRAM, "play", "--laps", "9", "--tile-size", "60"
#define UPPER_HALF "\u2580"
#define LOWER_HALF "\u2584"
#define ERASE "\033[2J"
/* The idle warning comes after half of it: later than any blink, or any check on the link. */
#define IDLE "--idle", "3"
#define IDLE_WARNING "Still there?"
#define UNPAUSED_RACE_S 0.4
#define MOVING_MPS 8.0
enum { SIGNAL_STATUS = 128, ENDING_KEYS = 0 };

static const struct screen_options usual = {0};

static struct screen *start(struct screen_options options)
{
    quick_race_configure();
    remove("race.replay");
    struct screen *screen =
        SCREEN_START(options, PLAY, "--telemetry", "telemetry", "--record", "race.replay");
    screen_expect(screen, "LAP 1/9");
    return screen;
}

static void quit(struct screen *screen)
{
    screen_type(screen, "\003");
    ck_assert_msg(screen_wait_for_exit(screen) == 0, "it failed:\n%.3000s", screen_text(screen));
    ck_assert_str_eq(screen_damage(screen), "");
    screen_close(screen);
}

static double reported(const char *path, const char *field)
{
    char name[32];
    snprintf(name, sizeof name, "\"%s\":", field);
    const char *found = strstr(text_file_last_line(path), name);
    return found ? strtod(found + strlen(name), NULL) : 0;
}

static void expect_new_frame(struct screen *screen)
{
    const size_t before = screen->output.bytes.size;
    screen_until(screen, screen->output.bytes.size > before && screen_frame_is_whole(screen));
}

/* The frames that answer these keys come after all that was under way. A menu that has opened by
 * itself ignores keys until it can have been seen, and says so. */
static void move_in_the_pause_menu(struct screen *screen)
{
    for (int tries = 0; tries < 5 && !strstr(screen_text(screen), "> Restart"); tries++) {
        screen_type(screen, SCREEN_DOWN);
        screen_until(screen, strstr(screen_text(screen), "> Restart") ||
                                 strstr(screen_text(screen), "Let go"));
        screen_expect_gone(screen, "Let go");
    }
    screen_expect(screen, "> Restart");
    screen_type(screen, SCREEN_UP);
    screen_expect(screen, "> Resume");
    screen_until(screen, screen_frame_is_whole(screen));
}

/* Waits until the race has gone on by itself, and fails if it has ever paused. */
static void expect_no_pause(struct screen *screen)
{
    const double from = reported("telemetry", "t");
    screen_until(screen, reported("telemetry", "t") > from + UNPAUSED_RACE_S);
    ck_assert_ptr_null(strstr(text_file_read("telemetry"), "paused"));
}

/* The race stands still behind the pause menu, and goes on from the same moment. */
static void expect_pause_and_resume(struct screen *screen)
{
    screen_expect(screen, "Resume");
    screen_until(screen, strstr(text_file_last_line("telemetry"), "paused"));
    const double paused_at = reported("telemetry", "t");
    move_in_the_pause_menu(screen);
    ck_assert(reported("telemetry", "t") == paused_at);
    screen_type(screen, "\r");
    screen_expect_gone(screen, "Resume");
    screen_until(screen, !strstr(text_file_last_line("telemetry"), "paused"));
}

/* A cell of two colours may be sent as either half block, so those are made alike. */
static const char *picture(struct screen *screen, struct buffer *out)
{
    buffer_clear(out);
    buffer_add_text(out, screen_text(screen));
    for (char *half = out->data; (half = strstr(half, LOWER_HALF));)
        memcpy(half, UPPER_HALF, sizeof UPPER_HALF - 1);
    return out->data;
}

/* A picture that was built up change by change is the one that Ctrl-L draws afresh. */
static void expect_no_stale_cells(struct screen *screen)
{
    struct buffer before = {0}, after = {0};
    move_in_the_pause_menu(screen);
    picture(screen, &before);
    emulator_write(&screen->emulator, ERASE, strlen(ERASE));
    screen_type(screen, "\f");
    screen_until(screen, strcmp(picture(screen, &after), before.data) == 0);
    buffer_free(&before);
    buffer_free(&after);
}

static int highest_color(const struct screen *screen)
{
    int highest = EMULATOR_DEFAULT_COLOR;
    for (int y = 0; y < screen->emulator.height; y++) {
        for (int x = 0; x < screen->emulator.width; x++) {
            const struct emulator_cell cell = emulator_cell(&screen->emulator, x, y);
            highest = int_max(highest, int_max(cell.fg, cell.bg));
        }
    }
    return highest;
}

static bool sent_only_ascii(const struct screen *screen)
{
    const struct buffer *bytes = &screen->output.bytes;
    for (size_t i = 0; i < bytes->size; i++)
        if ((unsigned char)bytes->data[i] > '~')
            return false;
    return true;
}

static const struct kind {
    const char *name, *term, *locale, *no_color, *style;
    int colors;
    bool ascii;
} kinds[] = {
    {"xterm", "xterm-256color", NULL, "", "blocks", 256, false},
    {"tmux", "tmux-256color", NULL, "", "ascii", 256, true},
    {"screen", "screen", NULL, "", "ascii", 8, true},
    {"linux", "linux", NULL, "", "blocks", 8, true},
    {"vt100", "vt100", NULL, "", "ascii", 0, true},
    {"unknown", "xterm-unheard-of", NULL, "", "ascii", 256, true},
    {"no-color", "xterm-256color", NULL, "1", "blocks", 0, false},
    {"c-locale", "xterm-256color", "C", "", "blocks", 256, true},
};

static void check_picture(struct screen *screen, const struct kind *kind)
{
    screen_expect(screen, "Resume");
    screen_expect(screen, "LAP 1/9");
    screen_expect_gone(screen, "The style stays");
    const int color = highest_color(screen);
    ck_assert_msg(color < kind->colors && color >= kind->colors / 2 - 1, "%s: colour %d",
                  kind->name, color);
    ck_assert_msg(sent_only_ascii(screen) == kind->ascii, "%s: the wrong glyphs", kind->name);
    expect_no_stale_cells(screen);
}

/* They race at once, so as to share one countdown. */
START_TEST(a_moving_race_is_drawn_within_the_means_of_each_terminal)
{
    struct screen *screens[COUNT_OF(kinds)];
    quick_race_configure();
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        const struct kind *kind = &kinds[i];
        const struct screen_options options = {.term = kind->term, .locale = kind->locale};
        setenv("NO_COLOR", kind->no_color, 1);
        text_file_write(kind->name, "");
        screens[i] =
            SCREEN_START(options, PLAY, "--autopilot", "--fps", "15", "--style", kind->style,
                         "--set", "display.detail=full", "--telemetry", kind->name);
    }
    const double deadline = clock_now() + SCREEN_TIMEOUT_S;
    bool paused[COUNT_OF(kinds)] = {0};
    for (int i = 0, left = COUNT_OF(kinds); left > 0; i = (i + 1) % COUNT_OF(kinds)) {
        ck_require(paused[i] || clock_now() < deadline, "%s:\n%.3000s", kinds[i].name,
                   screen_text(screens[i]));
        screen_poll(screens[i]);
        if (!paused[i] && reported(kinds[i].name, "speed") > MOVING_MPS) {
            screen_type(screens[i], "p");
            screen_flush(screens[i]);
            paused[i] = true;
            left--;
        }
    }
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        check_picture(screens[i], &kinds[i]);
        quit(screens[i]);
    }
}
END_TEST

START_TEST(a_terminal_with_wide_blocks_says_why_it_has_none)
{
    struct screen *screen = start((struct screen_options){.features.wide_blocks = true});
    screen_type(screen, "v");
    screen_expect(screen, "draws blocks two cells wide");
    quit(screen);
}
END_TEST

START_TEST(the_c_locale_says_why_it_has_no_blocks)
{
    struct screen *screen = start((struct screen_options){.locale = "C"});
    screen_type(screen, "v");
    screen_expect(screen, "this locale is not UTF-8");
    ck_assert(sent_only_ascii(screen));
    quit(screen);
}
END_TEST

START_TEST(a_window_that_is_too_small_pauses_and_says_so)
{
    static const int sizes[][2] = {{59, 18}, {60, 17}, {20, 5}, {1, 1}, {200, 1}, {1, 60}, {30, 9}};
    struct screen *screen = start(usual);
    screen_resize(screen, 60, 18);
    expect_no_pause(screen);
    screen_expect(screen, "LAP 1/9");
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        screen_resize(screen, sizes[i][0], sizes[i][1]);
        expect_new_frame(screen);
    }
    screen_expect(screen, "30x9");
    screen_resize(screen, 132, 43);
    screen_expect(screen, "Resume");
    expect_no_stale_cells(screen);
    expect_pause_and_resume(screen);
    quit(screen);
}
END_TEST

static const struct ending {
    const char *keys;
    int signal, status;
    bool saves;
} endings[] = {
    {"\003", ENDING_KEYS, 0, true},
    {"\033[99;5u", ENDING_KEYS, 0, true},
    {"pq", ENDING_KEYS, 0, true},
    {"p\033[F\r", ENDING_KEYS, 0, true},
    {"", SIGINT, SIGNAL_STATUS + SIGINT, true},
    {"", SIGTERM, SIGNAL_STATUS + SIGTERM, true},
    {"", SIGQUIT, SIGNAL_STATUS + SIGQUIT, true},
    {"", SIGABRT, SIGNAL_STATUS + SIGABRT, false},
};

START_TEST(every_ending_restores_the_terminal_and_all_but_a_crash_save_the_race)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    for (const struct ending *ending = endings; ending < endings + COUNT_OF(endings); ending++) {
        struct screen *screen = start((struct screen_options){.features = {.kitty = true}});
        screen_until(screen, screen->emulator.kitty_pushes[1] == 1);
        screen_type(screen, ending->keys);
        if (ending->signal)
            pty_signal(&screen->pty, ending->signal);
        ck_assert_int_eq(screen_wait_for_exit(screen), ending->status);
        ck_assert_str_eq(screen_damage(screen), "");
        ck_assert(file_exists("race.replay") == ending->saves);
        screen_close(screen);
    }
}
END_TEST

START_TEST(a_hang_up_saves_the_race_and_ends_it)
{
    struct screen *screen = start(usual);
    pty_hang_up(&screen->pty);
    ck_assert_int_ge(screen_wait_for_exit(screen), 0);
    ck_assert(file_exists("race.replay"));
    screen_close(screen);
}
END_TEST

START_TEST(ctrl_z_gives_the_terminal_back_and_fg_resumes_paused)
{
    struct screen *screen = start(usual);
    screen_type(screen, "\032");
    ck_assert(screen_wait_for_stop(screen));
    ck_assert_str_eq(screen_damage(screen), "");
    screen_resize(screen, 100, 30);
    pty_signal(&screen->pty, SIGCONT);
    screen_expect(screen, "Resume");
    expect_no_stale_cells(screen);
    expect_pause_and_resume(screen);
    quit(screen);
}
END_TEST

START_TEST(ctrl_s_a_paste_and_junk_do_nothing_but_losing_focus_pauses)
{
    struct screen *screen = start(usual);
    screen_type(screen,
                "\023"
                "\033[200~pq?v\r\003\032\033[A\033[201~"
                "\033]0;pq\007\033Pq?p\033\\\033[999;999;999;999p\033[<0;9999;9999M\377\300");
    screen_flush(screen);
    expect_no_pause(screen);
    ck_assert(sent_only_ascii(screen));
    screen_type(screen, "\033[O");
    screen_expect(screen, "Resume");
    screen_type(screen, "\033[I");
    expect_pause_and_resume(screen);
    quit(screen);
}
END_TEST

START_TEST(a_stalled_link_pauses_the_race)
{
    struct screen *screen = start(usual);
    expect_new_frame(screen);
    screen->frozen = true;
    screen_until(screen, strstr(text_file_last_line("telemetry"), "paused"));
    screen->frozen = false;
    expect_pause_and_resume(screen);
    quit(screen);
}
END_TEST

static bool has_slowed(double *fastest)
{
    const double speed = reported("telemetry", "speed");
    *fastest = real_max(*fastest, speed);
    return speed < *fastest - 0.2;
}

/* Neither key repeats, and the second does not end the first. */
START_TEST(where_releases_are_reported_keys_are_held_until_released)
{
    struct screen *screen = start((struct screen_options){.features.kitty = true});
    screen_until(screen, strstr(text_file_last_line("telemetry"), "\"steering\":\"hold\""));
    screen_type(screen, "\033[119u");
    screen_until(screen, reported("telemetry", "speed") > MOVING_MPS);
    screen_type(screen, "\033[100u");
    const double at_the_turn = reported("telemetry", "speed");
    screen_until(screen, reported("telemetry", "heading") > 15);
    ck_assert_double_gt(reported("telemetry", "speed"), at_the_turn + 1);

    screen_type(screen, "\033[100;1:3u\033[119;1:3u");
    double fastest = 0;
    screen_until(screen, has_slowed(&fastest));
    ck_assert(reported("telemetry", "wall_hits") == 0);
    quit(screen);
}
END_TEST

/* Once the text is shown, the next frame is the one with the idle warning. */
static void expect_silence_after(struct screen *screen, const char *text)
{
    screen_expect(screen, text);
    screen_until(screen, screen_frame_is_whole(screen));
    if (!strstr(screen_text(screen), IDLE_WARNING))
        expect_new_frame(screen);
    ck_assert_contains(screen_text(screen), IDLE_WARNING);
    quit(screen);
}

START_TEST(the_pause_screen_a_still_menu_and_the_editor_write_nothing)
{
    quick_race_configure();
    struct screen *screen = SCREEN_START(usual, PLAY, IDLE, "--car=classic");
    screen_expect(screen, "LAP 1/9");
    screen_type(screen, "p");
    expect_silence_after(screen, "Resume");

    screen = SCREEN_START(usual, TEST_PROGRAM, IDLE);
    screen_expect(screen, "Quit");
    screen_type(screen, "\r");
    expect_silence_after(screen, "> Start");

    screen = SCREEN_START(usual, TEST_PROGRAM, "edit", "oval", IDLE);
    expect_silence_after(screen, "A rival laps in");
}
END_TEST

START_TEST(without_a_terminal_it_points_to_sim_and_dump)
{
    static const char *const commands[] = {"\"$0\" play </dev/null", "\"$0\" play >out"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        struct screen *screen = SCREEN_START((struct screen_options){.width = 200}, "sh", "-c",
                                             commands[i], TEST_PROGRAM);
        ck_assert_int_eq(screen_wait_for_exit(screen), 1);
        ck_assert_contains(screen_text(screen), "\"driftty sim\" and \"driftty dump\"");
        ck_assert_str_eq(screen_damage(screen), "");
        screen_close(screen);
    }
    ck_assert_str_eq(text_file_read("out"), "");
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        a_moving_race_is_drawn_within_the_means_of_each_terminal,
        a_terminal_with_wide_blocks_says_why_it_has_none, the_c_locale_says_why_it_has_no_blocks,
        a_window_that_is_too_small_pauses_and_says_so,
        every_ending_restores_the_terminal_and_all_but_a_crash_save_the_race,
        a_hang_up_saves_the_race_and_ends_it, ctrl_z_gives_the_terminal_back_and_fg_resumes_paused,
        ctrl_s_a_paste_and_junk_do_nothing_but_losing_focus_pauses, a_stalled_link_pauses_the_race,
        where_releases_are_reported_keys_are_held_until_released,
        the_pause_screen_a_still_menu_and_the_editor_write_nothing,
        without_a_terminal_it_points_to_sim_and_dump);
}
