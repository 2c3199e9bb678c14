/* The device on a pty of the test's own, and the multiplexers with a script in place of tmux. */
#include "term/tty.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driftty/os/clock.h"
#include "support/suite.h"
#include "support/text_file.h"

#define TIMEOUT_S 20.0

static struct tty tty;
static int master, slave;

static void open_tty(void)
{
    master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    slave = open(ptsname(master), O_RDWR | O_NOCTTY);
    ck_assert(tty_open(&tty, slave));
}

static void close_tty(void)
{
    tty_close(&tty);
    close(slave);
    close(master);
}

static void type(const char *text)
{
    ck_assert_int_eq(write(master, text, strlen(text)), (int)strlen(text));
}

START_TEST(every_byte_arrives_as_typed_and_the_shell_gets_its_modes_back)
{
    static const char KEYS[] = "\023\021\003\026\r\303\251";
    char bytes[sizeof KEYS] = "";
    struct termios before, after;
    open_tty();
    tcgetattr(slave, &before);
    tty_take(&tty);
    tty_take(&tty);
    ck_assert_int_eq(fcntl(slave, F_GETFL) & O_NONBLOCK, 0);
    type(KEYS);
    type("x");
    for (size_t size = 0; size < strlen(KEYS) && !strchr(bytes, 'x');)
        size += tty_wait(&tty, -1, clock_now() + TIMEOUT_S, bytes + size, 1);
    ck_assert_str_eq(bytes, KEYS);
    tcgetattr(slave, &after);
    ck_assert(!(after.c_oflag & OPOST) && !(after.c_lflag & ECHO));
    tty.saved_flags &= ~O_NONBLOCK; /* as on a copy of the shell's descriptor */
    tty_restore(&tty);
    ck_assert_int_eq(fcntl(tty.descriptor, F_GETFL) & O_NONBLOCK, 0);
    tcgetattr(slave, &after);
    ck_assert(after.c_iflag == before.c_iflag && after.c_oflag == before.c_oflag);
    close_tty();
}
END_TEST

START_TEST(what_is_typed_after_the_last_answer_is_left_for_the_shell)
{
    char bytes[8] = "";
    open_tty();
    tty_take(&tty);
    tcgetattr(slave, &tty.saved_modes); /* a shell that edits its own lines */
    tty.timeout = TIMEOUT_S;
    tty.replies_owed = 1;
    type("w\033[?62c\033[0nl");
    tty_restore(&tty);
    tty_wait(&tty, -1, clock_now() + 2, bytes, sizeof bytes - 1);
    ck_assert_str_eq(bytes, "l");
    ck_assert_int_eq(read(master, bytes, sizeof bytes), strlen(TTY_ASK_ATTRIBUTES));
    ck_assert(tty.attributes_owed == 0 && tty.replies_owed == 0);
    close_tty();
}
END_TEST

START_TEST(a_window_without_a_size_takes_the_variables_or_the_usual)
{
    int width, height;
    open_tty();
    setenv("COLUMNS", "100", 1);
    setenv("LINES", "junk", 1);
    tty_size(&tty, &width, &height);
    ck_assert(width == 100 && height == 24);
    unsetenv("COLUMNS");
    tty_size(&tty, &width, &height);
    ck_assert_int_eq(width, 80);
    ioctl(master, TIOCSWINSZ, &(struct winsize){.ws_row = 30, .ws_col = 90});
    tty_size(&tty, &width, &height);
    ck_assert(width == 90 && height == 30);
    close_tty();
}
END_TEST

START_TEST(output_that_does_not_fit_waits_and_comes_whole)
{
    struct buffer expected = {0}, got = {0};
    char bytes[4096];
    open_tty();
    tty_take(&tty);
    for (int i = 0; i < 40000; i++)
        buffer_printf(&expected, "%d ", i);
    buffer_add_text(&tty.unsent, expected.data);
    tty_flush(&tty);
    ck_assert(tty.unsent.size > 0 && tty.blocked_since > 0);
    while (got.size < expected.size) {
        buffer_add(&got, bytes, (size_t)read(master, bytes, sizeof bytes));
        const size_t before = tty.unsent.size;
        tty.blocked_since = before ? -1 : 0;
        tty_flush(&tty);
        ck_require((tty.blocked_since < 0) == (before && tty.unsent.size == before),
                   "only progress ends a blockage");
    }
    ck_assert(strcmp(got.data, expected.data) == 0 && tty.blocked_since == 0 && !tty.gone);
    buffer_free(&expected);
    buffer_free(&got);
    close_tty();
}
END_TEST

START_TEST(a_signal_raises_its_flag_and_wakes_the_loop)
{
    char byte;
    open_tty();
    const int wake = signals_install(&tty);
    ck_assert(raise(SIGPIPE) == 0 && raise(SIGXFSZ) == 0 && read(wake, &byte, 1) < 0);
    ck_assert(raise(SIGWINCH) == 0 && raise(SIGTERM) == 0 && read(wake, &byte, 1) == 1);
    signals_acknowledge();
    ck_assert(read(wake, &byte, 1) < 0 && !signals_raised(SIGNAL_HANG_UP));
    ck_assert(signals_collect(SIGNAL_RESIZE) == SIGWINCH && !signals_collect(SIGNAL_RESIZE));
    ck_assert_int_eq(signals_collect(SIGNAL_QUIT), SIGTERM);
    signals_remove();
    ck_assert(signal(SIGWINCH, SIG_DFL) == SIG_DFL);
    close_tty();
}
END_TEST

/* It prints $REPLY_OF_TMUX when asked, and logs every other command. */
static void enter_tmux(const char *device, const char *passthrough)
{
    char text[128];
    text_file_write("tmux", "#!/bin/sh\nif [ $1 = display ]; then echo \"$REPLY_OF_TMUX\"\n"
                            "else echo \"$*\" >>commands; fi\n");
    text_file_write("commands", "");
    chmod("tmux", 0700);
    snprintf(text, sizeof text, "%s %s", device, passthrough);
    setenv("REPLY_OF_TMUX", text, 1);
    setenv("PATH", ".", 1);
    setenv("TMUX", "socket", 1);
    setenv("TMUX_PANE", "%7", 1);
    multiplexer_open(&tty.multiplexer, slave);
}

START_TEST(passthrough_is_allowed_only_in_our_own_pane_and_only_meanwhile)
{
    open_tty();
    enter_tmux("/dev/another", "off");
    ck_assert_int_eq(tty.multiplexer.kind, TERM_MULTIPLEXER_NONE);
    enter_tmux(ttyname(slave), "on");
    unsetenv("TMUX");
    multiplexer_open(&tty.multiplexer, slave);
    ck_assert_int_eq(tty.multiplexer.kind, TERM_MULTIPLEXER_NONE);
    enter_tmux(ttyname(slave), "on");
    multiplexer_close(&tty.multiplexer);
    ck_assert(tty.multiplexer.kind == TERM_MULTIPLEXER_TMUX && !*text_file_read("commands"));
    enter_tmux(ttyname(slave), "off");
    ck_assert_str_eq(text_file_read("commands"), "set -pot %7 allow-passthrough on\n");
    tty_take(&tty);
    text_file_write("commands", "");
    tty_restore(&tty);
    ck_assert_str_eq(text_file_read("commands"), "set -pqut %7 allow-passthrough\n");
    multiplexer_close(&tty.multiplexer);
    ck_assert_str_eq(text_file_read("commands"), "set -pqut %7 allow-passthrough\n");
    close_tty();
}
END_TEST

START_TEST(tmux_is_sent_a_query_only_when_its_reply_would_come_here)
{
    struct multiplexer *multiplexer = &tty.multiplexer;
    open_tty();
    enter_tmux(ttyname(slave), "on");
    setenv("REPLY_OF_TMUX", "00 110111 1", 1);
    ck_assert(!multiplexer_query(multiplexer));
    ck_assert(!multiplexer->over_ssh && !multiplexer->may_be_nested);
    setenv("REPLY_OF_TMUX", "11 111111 2", 1);
    ck_assert_pstr_eq(multiplexer_query(multiplexer), "\033Ptmux;\033\033[5n\033\\");
    ck_assert(multiplexer->over_ssh && multiplexer->may_be_nested && multiplexer->clients == 2);
    setenv("REPLY_OF_TMUX", "00 111111 1", 1);
    setenv("ZELLIJ", "0", 1);
    ck_assert(multiplexer_query(multiplexer) && multiplexer->may_be_nested);
    ck_assert(multiplexer->over_ssh);
    close_tty();
}
END_TEST

START_TEST(screen_and_zellij_are_known_by_their_variables)
{
    struct multiplexer multiplexer;
    setenv("STY", "", 1);
    multiplexer_open(&multiplexer, -1);
    ck_assert(multiplexer.kind == TERM_MULTIPLEXER_NONE && !multiplexer.over_ssh);
    setenv("STY", "1.pts", 1);
    setenv("SSH_CONNECTION", "client 1 server 22", 1);
    multiplexer_open(&multiplexer, -1);
    ck_assert(multiplexer.kind == TERM_MULTIPLEXER_SCREEN && multiplexer.may_be_nested);
    setenv("ZELLIJ", "0", 1);
    multiplexer_open(&multiplexer, -1);
    ck_assert_int_eq(multiplexer.kind, TERM_MULTIPLEXER_ZELLIJ);
    ck_assert(multiplexer.over_ssh && !multiplexer_query(&multiplexer));
}
END_TEST

START_TEST(keys_meant_for_the_game_never_reach_the_shell_if_no_answer_comes)
{
    for (int asks = 0; asks < 2; asks++) {
        char byte;
        open_tty();
        tty_take(&tty);
        tcgetattr(slave, &tty.saved_modes);
        tty.timeout = asks ? 0.01 : 0;
        type("wwww");
        ck_assert_uint_eq(tty_wait(&tty, -1, clock_now() + TIMEOUT_S, &byte, 1), 1);
        tty_restore(&tty);
        ck_assert(tty_wait(&tty, -1, 0, &byte, 1) == 0 && tty.attributes_owed == 0);
        close_tty();
    }
}
END_TEST

START_TEST(a_terminal_that_takes_nothing_is_slept_on_and_then_given_up)
{
    open_tty();
    tty_take(&tty);
    buffer_printf(&tty.unsent, "%200000d", 1);
    tty_flush(&tty);
    const double began = clock_now(), cpu = clock_cpu();
    tty_finish(&tty);
    ck_assert_double_gt(clock_now() - began, 0.4);
    ck_assert_double_lt(clock_cpu() - cpu, 0.05);
    ck_assert(tty.unsent.size == 0 && tty.blocked_since == 0 && !tty.gone);
    close_tty();
}
END_TEST

START_TEST(waiting_writes_what_is_left_and_sees_the_other_descriptors)
{
    char bytes[8] = "";
    int ends[2];
    open_tty();
    tty_take(&tty);
    ck_assert(pipe(ends) == 0 && write(ends[1], "", 1) == 1);
    buffer_add_char(&tty.unsent, 'a');
    tty_wait(&tty, -1, INFINITY, bytes, 1);
    ck_assert(tty.unsent.size == 0 && !tty.watched_readable);
    tty_wait(&tty, ends[0], INFINITY, bytes, 1);
    ck_assert(!tty.watched_readable);
    buffer_add_char(&tty.unsent, 'b');
    tty_set_blocking(&tty, true);
    ck_assert(tty.unsent.size == 0 && !(fcntl(tty.descriptor, F_GETFL) & O_NONBLOCK));
    const double deadline = clock_now() + 0.05;
    tty_wait(&tty, -1, deadline, bytes, 1);
    ck_assert_double_gt(clock_now(), deadline - 0.001);
    close(ends[0]);
    close(ends[1]);
    close_tty();
}
END_TEST

START_TEST(no_descriptor_is_left_open_or_passed_to_another_program)
{
    open_tty();
    const int wake = signals_install(&tty), device = tty.descriptor;
    ck_assert(fcntl(wake, F_GETFD) == FD_CLOEXEC && fcntl(device, F_GETFD) == FD_CLOEXEC);
    stack_t stack;
    ck_assert(sigaltstack(NULL, &stack) == 0 && !(stack.ss_flags & SS_DISABLE));
    ck_assert_int_eq(raise(SIGWINCH), 0);
    signals_remove();
    ck_assert_int_lt(fcntl(wake, F_GETFD), 0);
    signals_install(&tty);
    ck_assert(!signals_raised(SIGNAL_RESIZE));
    signals_remove();
    close_tty();
    ck_assert_int_lt(fcntl(device, F_GETFD), 0);
}
END_TEST

int main(void)
{
    return SUITE_RUN(every_byte_arrives_as_typed_and_the_shell_gets_its_modes_back,
                     what_is_typed_after_the_last_answer_is_left_for_the_shell,
                     a_window_without_a_size_takes_the_variables_or_the_usual,
                     output_that_does_not_fit_waits_and_comes_whole,
                     a_signal_raises_its_flag_and_wakes_the_loop,
                     passthrough_is_allowed_only_in_our_own_pane_and_only_meanwhile,
                     tmux_is_sent_a_query_only_when_its_reply_would_come_here,
                     screen_and_zellij_are_known_by_their_variables,
                     keys_meant_for_the_game_never_reach_the_shell_if_no_answer_comes,
                     a_terminal_that_takes_nothing_is_slept_on_and_then_given_up,
                     waiting_writes_what_is_left_and_sees_the_other_descriptors,
                     no_descriptor_is_left_open_or_passed_to_another_program);
}
