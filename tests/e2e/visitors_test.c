/* An arcade's people through the real program. The variables that sshd would set stand in for it.
 */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/request.h"
#include "driftty/arcade/sshd.h"
#include "driftty/net/connection.h"
#include "support/room_sim.h"
#include "support/screen.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"
#include "support/visitors.h"

#define ANN "ssh-ed25519 AAAAann"
#define BOB "ssh-ed25519 AAAAbob"

static struct screen *log_in(const char *key)
{
    visitors_use_key(key);
    setenv("SSH_CONNECTION", "192.0.2.7 1 192.0.2.1 22", 1);
    struct screen *screen = SCREEN_START((struct screen_options){0}, TEST_PROGRAM, "--kiosk",
                                         "--fps", "5", "--set", "arcade.welcome=Mind the kerbs");
    unsetenv("SSH_CONNECTION");
    return screen;
}

START_TEST(the_host_lists_and_bans_a_visitor_who_is_online)
{
    visitors_add(BOB, "Bob");
    struct screen *ann = log_in(ANN);
    screen_expect(ann, "Type your name");
    screen_type(ann, "Ann\r");
    screen_expect_gone(ann, "Type your name");
    struct screen *bob = log_in(BOB);
    screen_expect(bob, "Online: Ann");
    screen_expect(bob, "Mind the kerbs");
    ck_assert_contains(shell_expect("driftty visitors"), "Bob               2 visits  last ");
    ck_assert_contains(shell_expect("driftty visitors --format json"),
                       "{\"format\":1,\"name\":\"Ann\",\"visits\":1,\"last\":\"");

    ck_assert_str_eq(shell_expect("driftty visitors --ban ann"), "ann is banned.\n");
    ck_assert_int_eq(screen_wait_for_exit(ann), 128 + SIGTERM);
    screen_close(ann);
    ann = log_in(ANN);
    ck_assert_int_eq(screen_wait_for_exit(ann), 1);
    ck_assert_contains(screen_text(ann), "banned you");
    ck_assert_contains(shell_run("SSH_ORIGINAL_COMMAND=rooms driftty --kiosk").err, "banned you");
    ck_assert_contains(shell_expect("driftty visitors | grep Bob"), "online");
    ck_assert_int_eq(shell_run("driftty visitors --remove Kim").status, 1);
    screen_close(ann);
    screen_close(bob);
}
END_TEST

START_TEST(the_host_is_told_that_someone_who_was_forgotten_has_left)
{
    static struct request request;
    visitors_add(ANN, "Ann");
    config_start(&request.config);
    request.host_pipe = open("visits", O_WRONLY | O_CREAT, S_IRWXU);
    setenv(SSHD_VISITS_VARIABLE, "visits", 1);
    ck_assert(kiosk_start_visit(&request, ANN, NULL) && visit_forget(request.profile.visit, NULL));
    kiosk_leave(&request, 0);
    close(request.host_pipe);
    request_free(&request);
    ck_assert_str_eq(shell_expect("cat visits"), "Someone who asked to be forgotten left\n");
}
END_TEST

START_TEST(a_visitor_is_told_that_there_are_no_rooms)
{
    ck_assert_str_eq(shell_expect("USER=arcade SSH_CONNECTION='127.0.0.1 9 127.0.0.1 2222' "
                                  "SSH_ORIGINAL_COMMAND=rooms driftty --kiosk"),
                     "There are no rooms; \"ssh -t -p 2222 arcade@127.0.0.1 join\" makes one.\n");
    ck_assert_str_eq(shell_expect("SSH_ORIGINAL_COMMAND='rooms --format json' driftty --kiosk"),
                     "");
}
END_TEST

START_TEST(records_has_the_leaders_and_the_visitors_neighbours)
{
    visitors_fill(30);
    visitors_fill_leaderboard("oval", 30);
    visitors_add_lap("oval", visitors_add(ANN, "Ann \"A\""), 26.1);
    visitors_use_key(ANN);
    const char *text = shell_expect("SSH_ORIGINAL_COMMAND=records driftty --kiosk");
    ck_assert_contains(text, "Oval\n    1     20.33  Driver1 ");
    ck_assert_contains(text, "Driver10      classic\n   18     26.00  Driver18");
    ck_assert_ptr_null(strstr(text, "Driver20"));
    ck_assert_contains(shell_expect("SSH_ORIGINAL_COMMAND='records --format json' driftty --kiosk"),
                       "{\"rank\":19,\"name\":\"Ann \\\"A\\\"\",\"lap\":26.1,\"car\":\"drifter\"}");
}
END_TEST

static struct room_connection *join_via(const char *key, const char *wanted, const char *given)
{
    if (key)
        visitors_use_key(key);
    else
        unsetenv("SSH_USER_AUTH");
    struct join_request request = room_sim_request(wanted);
    struct error error;
    struct room_connection *connection =
        room_connection_open(&(struct net_address){.via = "arcade"}, &request, &error);
    ck_assert_msg(connection, "%s", error.text);
    ck_assert_str_eq(room_client_state(room_connection_client(connection))->self->name, given);
    return connection;
}

START_TEST(over_via_the_arcade_says_who_is_joining)
{
    text_file_write("ssh", "SSH_ORIGINAL_COMMAND='driftty relay' exec '" TEST_PROGRAM "' --kiosk");
    setenv("DRIFTTY_SSH", "sh ./ssh", 1);
    visitors_add(ANN, "Ann");
    struct room_connection *connections[4];
    connections[0] = join_via(NULL, "ann", "Guest");
    connections[1] = join_via(BOB, "Ann", "Guest 2");
    connections[2] = join_via(ANN, "Someone", "Ann");
    connections[3] = join_via(BOB, "Bob", "Bob");
    ck_assert_contains(shell_expect("driftty visitors"), "Bob");
    for (int i = 0; i < COUNT_OF(connections); i++)
        room_connection_close(connections[i]);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_host_lists_and_bans_a_visitor_who_is_online,
                     the_host_is_told_that_someone_who_was_forgotten_has_left,
                     a_visitor_is_told_that_there_are_no_rooms,
                     records_has_the_leaders_and_the_visitors_neighbours,
                     over_via_the_arcade_says_who_is_joining);
}
