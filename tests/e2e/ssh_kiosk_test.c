/* The kiosk, behind a real OpenSSH server that has the lines of release 1.1.0's manual. */
#include <stdio.h>
#include <sys/select.h>
#include <unistd.h>

#include "driftty/os/file.h"
#include "support/quick_race.h"
#include "support/ssh_server.h"
#include "support/suite.h"
#include "support/text_file.h"

#define CONFIG ".config/driftty/config.ini"
enum { SSH_FAILED = 255 };

static const struct screen_options usual = {0};

static struct screen *start_kiosk(void)
{
    quick_race_configure();
    return ssh_server_start("Match all\nForceCommand '" TEST_PROGRAM "' --kiosk\n"
                            "DisableForwarding yes\nX11Forwarding no\nAllowAgentForwarding no\n"
                            "PermitTunnel no\nPermitUserRC no\nPermitTTY yes\n");
}

static struct screen *visit(const char *name)
{
    struct screen *screen = SCREEN_START(usual, SSH_CLIENT, SSH_SERVER);
    screen_expect(screen, "Type your name");
    screen_type(screen, name);
    screen_type(screen, "\r");
    screen_expect_gone(screen, "Type your name");
    return screen;
}

/* The connection ends with the game: there is no shell behind it. */
static void leave(struct screen *screen, const char *keys)
{
    screen_type(screen, keys);
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    ck_assert_str_eq(screen_damage(screen), "");
    const char *shown = screen->output.bytes.data;
    ck_assert_msg(!strstr(shown, "/tmp/") && !strstr(shown, "~/"), "a path was shown");
    screen_close(screen);
}

START_TEST(one_visitor_sees_the_record_of_another_under_a_clean_name)
{
    struct screen *server = start_kiosk();
    struct screen *first =
        visit("\033[200~Zo\303\253\033]0;x\007\342\200\256\342\200\254\302\233\033[201~"
              "\001 of the very long name");
    screen_type(first, "\r");
    screen_expect(first, "> Start");
    screen_type(first, "\r");
    quick_race_drive(first);
    screen_expect(first, "Leave");
    ck_assert_ptr_null(strstr(screen_text(first), "Save replay"));

    struct screen *second = visit("Kim");
    screen_go_to(second, "Records");
    screen_type(second, "\r");
    screen_expect(second, "Zo\303\253 of the");
    ck_assert_ptr_null(strstr(screen_text(second), "long name"));
    leave(second, "\003");
    leave(first, "\003");
    ck_assert(!file_exists(".local/share/driftty/replays"));
    screen_close(server);
}
END_TEST

START_TEST(settings_last_for_the_visit_and_nothing_leads_out_of_the_game)
{
    struct screen *server = start_kiosk();
    struct buffer config = {0};
    buffer_add_text(&config, text_file_read(CONFIG));
    struct screen *screen = visit("Ada");
    screen_expect(screen, "Quit");
    ck_assert_ptr_null(strstr(screen_text(screen), "Edit"));
    screen_type(screen, "\032v");
    screen_expect(screen, "Style: blocks");
    screen_go_to(screen, "Settings");
    screen_type(screen, "\r");
    screen_expect(screen, "Second player");
    screen_type(screen, "[");
    screen_expect(screen, "last until you leave");
    leave(screen, "qq");
    ck_assert_str_eq(text_file_read(CONFIG), config.data);

    screen = visit("Kim");
    screen_type(screen, "v");
    screen_expect(screen, "Style: blocks");
    leave(screen, "\034");
    buffer_free(&config);
    screen_close(server);
}
END_TEST

START_TEST(a_remote_command_is_ignored)
{
    struct screen *server = start_kiosk();
    struct screen *screen = SCREEN_START(usual, SSH_CLIENT, "-t", SSH_SERVER, "touch ~/ran");
    screen_expect(screen, "Type your name");
    leave(screen, "\003");

    screen = SCREEN_START(usual, SSH_CLIENT, "-T", SSH_SERVER, "touch ~/ran");
    ck_assert_int_eq(screen_wait_for_exit(screen), 1);
    ck_assert_contains(screen_text(screen), "no terminal");
    ck_assert(!file_exists("ran"));
    screen_close(screen);
    screen_close(server);
}
END_TEST

static bool is_called(int listener, double seconds)
{
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(listener, &readable);
    return select(listener + 1, &readable, NULL, NULL,
                  &(struct timeval){.tv_sec = (time_t)seconds}) == 1;
}

START_TEST(the_lines_refuse_the_forwarding_that_a_plain_server_allows)
{
    int port = 0;
    const int listener = loopback_listen(&port);
    char target[32], reverse[64];
    snprintf(target, sizeof target, "127.0.0.1:%d", port);
    snprintf(reverse, sizeof reverse, "127.0.0.1:0:%s", target);

    struct screen *server = start_kiosk();
    struct screen *screen = SCREEN_START(usual, SSH_CLIENT, "-W", target, SSH_SERVER);
    ck_assert_int_eq(screen_wait_for_exit(screen), SSH_FAILED);
    ck_assert_contains(screen_text(screen), "administratively prohibited");
    screen_close(screen);
    screen = SCREEN_START(usual, SSH_CLIENT, "-N", "-R", reverse, SSH_SERVER);
    screen_expect(screen, "remote port forwarding failed");
    screen_close(screen);
    screen_close(server);
    ck_assert(!is_called(listener, 0));

    server = ssh_server_start("");
    screen = SCREEN_START(usual, SSH_CLIENT, "-W", target, SSH_SERVER);
    ck_assert(is_called(listener, SCREEN_TIMEOUT_S));
    screen_close(screen);
    screen_close(server);
    close(listener);
}
END_TEST

/* The manual's lines would wait for minutes. */
START_TEST(an_idle_visitor_is_warned_and_let_go)
{
    struct screen *server = ssh_server_start("ForceCommand '" TEST_PROGRAM "' --kiosk --idle 2\n");
    struct screen *screen = SCREEN_START(usual, SSH_CLIENT, SSH_SERVER);
    screen_expect(screen, "Still there?");
    screen_expect(screen, "no key for 2 s");
    leave(screen, "");
    screen_close(server);
}
END_TEST

int main(void)
{
    ssh_server_require();
    return SUITE_RUN(one_visitor_sees_the_record_of_another_under_a_clean_name,
                     settings_last_for_the_visit_and_nothing_leads_out_of_the_game,
                     a_remote_command_is_ignored,
                     the_lines_refuse_the_forwarding_that_a_plain_server_allows,
                     an_idle_visitor_is_warned_and_let_go);
}
