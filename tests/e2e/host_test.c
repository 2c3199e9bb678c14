/* `driftty host`, with the machine's own sshd and ssh. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "driftty/arcade/sshd.h"
#include "support/arcade.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

#define SSH "ssh -F ssh_config "
#define HOST ARCADE_PROGRAM " host --listen 127.0.0.1 "
#define ASKS_NAME "your name"
#define IN_LOBBY "Race now"
enum { SSH_FAILED = 255 };

static const struct screen_options usual = {0};
static int port;

static struct screen *start_for_ann(const char *flags)
{
    arcade_become_host();
    ssh_key_make("ann");
    char words[256];
    snprintf(words, sizeof words, "--allow ann.pub %s", flags);
    return arcade_start(words, &port);
}

static void give_name(struct screen *screen, const char *name)
{
    screen_expect(screen, ASKS_NAME);
    screen_type(screen, name);
    screen_type(screen, "\r");
    screen_expect_gone(screen, ASKS_NAME);
}

/* A visitor's login has no locale, but the terminal reads UTF-8. */
static void take_blocks(struct screen *screen)
{
    screen_expect(screen, "Choose your picture");
    screen_expect(screen, "\u2580");
    screen_type(screen, "\r");
}

static void expect_failure(struct shell_result result, int status, const char *message)
{
    ck_assert_contains(result.err, message);
    ck_assert_int_eq(result.status, status);
}

START_TEST(only_allowed_keys_come_in_and_an_edit_needs_no_restart)
{
    arcade_become_host();
    ssh_key_make("ann");
    ssh_key_make("bob");
    shell_expect("cp ann.pub \"Ann's 100%% keys\"; cp ann.pub more");
    struct screen *host = arcade_start("--allow \"Ann's 100% keys\" --allow more", &port);
    ck_assert_int_eq(shell_run(SSH "-i ann server rooms").status, 0);
    expect_failure(shell_run(SSH "-i bob server rooms"), SSH_FAILED, "Permission denied");
    screen_expect(host, "no allowed key was refused");
    expect_failure(shell_run(SSH "server rooms"), SSH_FAILED, "ssh-keygen -t ed25519");
    expect_failure(shell_run(SSH "-i ann no-such-user@server rooms"), SSH_FAILED,
                   "@ before the host");
    ck_assert_ptr_null(strstr(shell_run(SSH "-i ann server rooms").err, "@ before the host"));
    screen_expect(host, "the wrong name before the @");

    shell_expect("echo damaged >\"Ann's 100%% keys\"; cp bob.pub more");
    ck_assert_int_eq(shell_run(SSH "-i bob server rooms").status, 0);
    ck_assert_int_eq(shell_run(SSH "-i ann server rooms").status, SSH_FAILED);
    screen_expect(host, "keys:1: there is no public key");
    ck_assert_contains(screen_text(host),
                       shell_expect("ssh-keygen -lf known_hosts | cut -d' ' -f2"));
    arcade_stop(host);

    host = arcade_start("--anyone", &port); /* ssh would refuse a changed host key */
    screen_expect(host, "an account of its own");
    ck_assert_int_eq(shell_run(SSH "-i ann server rooms").status, 0);
    ck_assert(!file_exists(".ssh"));
    arcade_stop(host);
}
END_TEST

START_TEST(a_visitor_reaches_the_game_and_nothing_else)
{
    arcade_become_host();
    ssh_key_make("ann");
    shell_expect("echo \"command=\\\"touch $HOME/ran\\\",port-forwarding $(cat ann.pub)\" >keys");
    struct screen *host = arcade_start("--allow keys", &port);
    expect_failure(shell_run(SSH "-i ann server 'rooms; touch %s/ran'", getenv("HOME")), 1,
                   "answers only");
    expect_failure(shell_run(SSH "-i ann -s server sftp"), SSH_FAILED, "subsystem request failed");
    expect_failure(shell_run(SSH "-i ann -W 127.0.0.1:%d server", port), SSH_FAILED, "prohibited");
    expect_failure(shell_run(SSH "-i ann -oExitOnForwardFailure=yes -R 127.0.0.1:0:127.0.0.1:%d "
                                 "server rooms",
                             port),
                   SSH_FAILED, "forwarding failed");
    ck_assert_int_eq(shell_run(SSH "-i ann -oSetEnv=XDG_DATA_HOME=$HOME/ran server rooms").status,
                     0);
    ck_assert(!file_exists("ran"));
    expect_failure(shell_run(SSH "-i ann server join den"), 1, "put -t after ssh");
    expect_failure(shell_run(SSH "-i ann -T server"), 1, "put -t after ssh");
    arcade_stop(host);
}
END_TEST

/* The host's login has a folder for rooms that the visitors' logins do not know of. */
START_TEST(the_host_meets_visitors_and_sigterm_ends_every_login)
{
    struct screen *host = start_for_ann("--view overhead");
    struct screen *ann = arcade_visit("ann", "join the den");
    screen_expect(ann, ASKS_NAME);
    struct screen *own = SCREEN_START(usual, ARCADE_PROGRAM, "join", "The Den", "--audio", "off",
                                      "--set", "game.name=Hal", "--style", "ascii");
    screen_expect(own, IN_LOBBY);
    give_name(ann, "Ann");
    screen_expect(own, "Ann has joined");
    ck_assert_contains(shell_run(SSH "-i ann server rooms --format json").out,
                       "\"drivers\":[\"Hal\",\"Ann\"]");

    int unused = 0;
    close(loopback_listen(&unused));
    shell_expect("sed 's/^Port .*/Port %d/' ssh_config >wrong_port", unused);
    setenv("DRIFTTY_SSH", "ssh -F wrong_port -i ann", 1);
    struct screen *idle = SCREEN_START(usual, SSH_CLIENT, "-i", "ann", "-v", "-N", SSH_SERVER);
    screen_expect(idle, "Entering interactive session");
    ck_assert_contains(shell_run(ARCADE_PROGRAM " rooms --via server --port %d", port).out,
                       "Hal, Ann");

    pty_signal(&host->pty, SIGTERM);
    ck_assert_int_ne(screen_wait_for_exit(ann), -1);
    ck_assert_str_eq(screen_damage(ann), "");
    ck_assert_contains(screen_text(ann), "The host has closed the arcade");
    ck_assert_int_eq(screen_wait_for_exit(idle), SSH_FAILED);
    ck_assert_int_eq(screen_wait_for_exit(host), 0);
    ck_assert_contains(screen_text(host), "Ann left");
    screen_expect(own, "Ann has left");
    expect_failure(shell_run(SSH "-i ann server rooms"), SSH_FAILED, "refused");
    struct screen *const all[] = {host, ann, own, idle};
    for (int i = 0; i < COUNT_OF(all); i++)
        screen_close(all[i]);
}
END_TEST

START_TEST(a_banned_visitor_is_told_why_the_game_ends)
{
    struct screen *host = start_for_ann("--view overhead");
    struct screen *ann = arcade_visit("ann", "menu");
    give_name(ann, "Ann");
    shell_expect(ARCADE_PROGRAM " visitors --ban Ann");
    screen_expect(ann, "The host has ended your visit");
    screen_close(ann);
    arcade_stop(host);
}
END_TEST

START_TEST(visits_end_when_the_host_is_killed)
{
    struct screen *host = start_for_ann("--view overhead");
    struct screen *ann = arcade_visit("ann", "menu");
    screen_expect(ann, ASKS_NAME);
    pty_signal(&host->pty, SIGKILL);
    ck_assert_int_ne(screen_wait_for_exit(ann), -1);
    ck_assert_str_eq(screen_damage(ann), "");
    ck_assert_contains(screen_text(ann), "The host has closed the arcade");
    screen_close(ann);
    screen_close(host);
}
END_TEST

START_TEST(a_visitor_makes_a_room_while_confined_and_has_none_of_the_hosts_settings)
{
    text_file_write(".config/driftty/config.ini",
                    "[game]\nlaps = 77\ncars = 9\n[arcade]\nwelcome = \"Hi; 100% $HOME\"\n");
    struct screen *host = start_for_ann("--set game.cars=2");
    struct screen *ann = arcade_visit("ann", "join");
    screen_expect(ann, "Hi; 100% $HOME");
    give_name(ann, "Ann");
    take_blocks(ann);
    screen_expect(ann, "< Drifter >");
    const char *settings =
        shell_expect(ARCADE_PROGRAM " config --config .local/state/driftty/host/config.ini");
    ck_assert_contains(settings, "\nlaps = 3\n");
    ck_assert_contains(settings, "\ncars = 2\n");
    screen_close(ann);
    arcade_stop(host);
}
END_TEST

START_TEST(what_keeps_it_from_opening_says_what_to_do)
{
    int busy = 0;
    const int listener = loopback_listen(&busy);
    if (geteuid() == 0)
        expect_failure(shell_run("driftty host --listen 127.0.0.1 --port %d --anyone", busy), 1,
                       "as an ordinary user");
    arcade_become_host();
    expect_failure(shell_run(HOST "--port %d", busy), 2, "github.com/THEIR-NAME.keys");
    expect_failure(shell_run(HOST "--port %d --allow none", busy), 1, "none: ");
    expect_failure(shell_run(HOST "--port %d --anyone", busy), 1, "choose another with --port");
    struct screen *host = arcade_start("--anyone", &port);
    expect_failure(shell_run(HOST "--port %d --anyone", busy), 1, "hosting an arcade already");
    arcade_stop(host);
    close(listener);
}
END_TEST

START_TEST(the_configuration_has_port_2222_on_every_address_by_default)
{
    arcade_become_host();
    static struct sshd setup = {ARCADE_PROGRAM, .settings = ""};
    struct error error;
    ck_assert_msg(sshd_prepare(&setup, &error), "%s", error.text);
    ck_assert_contains(text_file_read(setup.config.text), "\nPort 2222\n");
    ck_assert_ptr_null(strstr(text_file_read(setup.config.text), "ListenAddress"));

    setup.program = "bin/missing";
    ck_assert(!sshd_prepare(&setup, &error));
    ck_assert_contains(error.text, "your login shell");
}
END_TEST

/* Writes the manual's block that begins so to the file `block`, for this account and program. */
static void extract(const char *start)
{
    shell_expect("sed -n '/^%s/,/^.Ed/p' driftty-host.6 | sed -e '$d' -e \"s|/usr/local|$HOME|\" "
                 "-e \"s|/etc/ssh|$HOME|\" -e 's/\\(User.\\)arcade/\\1%s/' >block",
                 start, ssh_server_user());
}

START_TEST(the_manuals_lines_for_port_22_admit_any_key_to_the_game_alone)
{
    arcade_become_host();
    extract("driftty arcade. If");
    shell_expect("mv block arcade.banner");
    extract("Match User");
    char *lines = strdup(text_file_read("block"));
    struct screen *server = ssh_server_start(lines);
    shell_expect("rm user_key.pub" /* which the server's own lines admit */);
    struct screen *visitor = SCREEN_START(usual, SSH_CLIENT, SSH_SERVER);
    give_name(visitor, "Ann");
    expect_failure(shell_run(SSH "server id"), 1, "answers only");
    expect_failure(shell_run(SSH "-oPubkeyAuthentication=no server"), SSH_FAILED, "ssh-keygen");
    screen_close(visitor);
    screen_close(server);
    free(lines);
}
END_TEST

START_TEST(the_manuals_unit_is_valid_and_its_command_opens_an_arcade)
{
    arcade_become_host();
    extract("\\[Unit");
    if (shell_run("command -v systemd-analyze").status == 0)
        ck_assert_str_eq(
            shell_expect("cp block driftty.service; systemd-analyze verify ./driftty.service"), "");
    char *words =
        strdup(shell_expect("sed -n 's/^ExecStart=.*driftty host//p' block | tr -d '\\n'"));
    arcade_stop(arcade_start(words, &port));
    free(words);
}
END_TEST

int main(void)
{
    arcade_require();
    return SUITE_RUN(only_allowed_keys_come_in_and_an_edit_needs_no_restart,
                     a_visitor_reaches_the_game_and_nothing_else,
                     the_host_meets_visitors_and_sigterm_ends_every_login,
                     a_banned_visitor_is_told_why_the_game_ends, visits_end_when_the_host_is_killed,
                     a_visitor_makes_a_room_while_confined_and_has_none_of_the_hosts_settings,
                     what_keeps_it_from_opening_says_what_to_do,
                     the_configuration_has_port_2222_on_every_address_by_default,
                     the_manuals_lines_for_port_22_admit_any_key_to_the_game_alone,
                     the_manuals_unit_is_valid_and_its_command_opens_an_arcade);
}
