/* The link as the game sees it from inside a real tmux or screen, each with a socket of its own. */
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "support/quick_race.h"
#include "support/suite.h"
#include "support/text_file.h"

#define TMUX "tmux", "-S", "tmux.socket", "-f", "tmux.conf"
#define SCREEN "screen", "-c", "screenrc"
#define DOCTOR "'" TEST_PROGRAM "' doctor --audio off"
#define PLAY "'" TEST_PROGRAM "' play --autopilot --laps 9"
#define QUERY "\033[5n"
#define ROUND_TRIP_S 0.12

static const struct screen_options FAR = {.height = 40, .round_trip = ROUND_TRIP_S};

/* Each server goes with its client, so a test that fails leaves none behind. After the command, the
 * script shows whatever was left for the shell. */
static void prepare(const char *command)
{
    struct buffer script = {0};
    quick_race_configure();
    text_file_write("tmux.conf", "set -s exit-unattached on\nset -g default-shell /bin/sh\n"
                                 "set -g default-command cat\n");
    text_file_write("screenrc", "autodetach off\nstartup_message off\n");
    mkdir("sockets", 0700);
    setenv("SCREENDIR", "sockets", 1);
    setenv("SSH_CONNECTION", "client 1 server 22", 1);
    buffer_printf(&script,
                  "echo ready\nread -r line\n%s\necho \"status $?\"\n"
                  "read -r line\necho \"read <$line>\"\nread -r line\n",
                  command);
    text_file_write("script", script.data);
    buffer_free(&script);
}

static struct screen *begin(struct screen *screen)
{
    screen_expect(screen, "ready");
    screen_type(screen, "\r");
    return screen;
}

static void finish(struct screen *screen)
{
    screen_expect(screen, "status ");
    screen_type(screen, "clean\r");
    screen_expect(screen, "read <clean>");
    screen_type(screen, "\r");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    screen_close(screen);
}

static void expect_tmux(const char *command, const char *expected)
{
    struct buffer line = {0};
    buffer_printf(&line, "echo \"<$(tmux -S tmux.socket %s)>\"", command);
    struct screen *query = SCREEN_START((struct screen_options){0}, "sh", "-c", line.data);
    ck_assert_int_eq(screen_wait_for_exit(query), 0);
    ck_assert_contains(screen_text(query), expected);
    screen_close(query);
    buffer_free(&line);
}

static int count_queries(const struct screen *screen)
{
    int count = 0;
    for (const char *at = screen->output.bytes.data; (at = strstr(at, QUERY)); at++)
        count++;
    return count;
}

static void expect_true_round_trip(struct screen *screen, const char *label)
{
    screen_expect(screen, "status 0");
    ck_assert_contains(screen_text(screen), label);
    const char *figure = strstr(screen_text(screen), label) + strlen(label);
    ck_assert_double_ge(strtod(figure, NULL), ROUND_TRIP_S * 1000 - 1);
}

START_TEST(doctor_gets_the_true_round_trip_through_both)
{
    prepare(DOCTOR);
    struct screen *screen = begin(SCREEN_START(FAR, TMUX, "new-session", "sh script"));
    expect_true_round_trip(screen, "through tmux, round trip ");
    expect_tmux("show -p", "<>");
    finish(screen);
    screen = begin(SCREEN_START(FAR, SCREEN, "sh", "script"));
    expect_true_round_trip(screen, "through screen, round trip ");
    finish(screen);
}
END_TEST

START_TEST(doctor_gives_no_round_trip_through_zellij)
{
    prepare(DOCTOR);
    setenv("ZELLIJ", "0", 1);
    struct screen *screen = begin(SCREEN_START(FAR, "sh", "script"));
    screen_expect(screen, "status 0");
    screen_expect(screen, "through Zellij; it passes no query on; keeps to 16 kB/s");
    ck_assert_ptr_null(strstr(screen_text(screen), "round trip"));
    finish(screen);
}
END_TEST

START_TEST(a_pane_that_forbids_passthrough_is_obeyed)
{
    prepare("tmux set -p allow-passthrough off\n" DOCTOR);
    struct screen *screen = begin(SCREEN_START(FAR, TMUX, "new-session", "sh script"));
    screen_expect(screen, "status 0");
    screen_expect(screen, "keeps to 16 kB/s");
    expect_tmux("show -p", "<allow-passthrough off>");
    ck_assert_int_eq(count_queries(screen), 0);
    finish(screen);
}
END_TEST

START_TEST(the_option_is_set_for_one_pane_and_put_back_after_a_crash)
{
    prepare("ulimit -c 0\nsh -c \"echo \\$\\$ >pid; exec " PLAY "\"");
    struct screen *screen = begin(SCREEN_START(FAR, TMUX, "new-session", "sh script"));
    screen_expect(screen, "LAP 1/9");
    expect_tmux("show -p", "<allow-passthrough on>");
    expect_tmux("show -g allow-passthrough", "<allow-passthrough off>");
    kill((pid_t)strtol(text_file_read("pid"), NULL, 10), SIGABRT);
    screen_expect(screen, "status ");
    expect_tmux("show -p", "<>");
    finish(screen);
}
END_TEST

START_TEST(no_reply_is_typed_into_another_pane)
{
    prepare("tmux split-window -l 3\n" PLAY);
    struct screen *screen = begin(SCREEN_START(FAR, TMUX, "new-session", "sh script"));
    screen_expect(screen, "TIME  0.");
    ck_assert_int_eq(count_queries(screen), 0);
    screen_type(screen, "\004");
    screen_until(screen, count_queries(screen) > 0);
    screen_type(screen, "\003");
    finish(screen);
}
END_TEST

int main(void)
{
    suite_require_program("tmux");
    suite_require_program("screen");
    return SUITE_RUN(doctor_gets_the_true_round_trip_through_both,
                     doctor_gives_no_round_trip_through_zellij,
                     a_pane_that_forbids_passthrough_is_obeyed,
                     the_option_is_set_for_one_pane_and_put_back_after_a_crash,
                     no_reply_is_typed_into_another_pane);
}
