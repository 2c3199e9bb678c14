/* Rooms as players reach them: on a terminal, and through a real OpenSSH server. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/net/connection.h"
#include "driftty/os/paths.h"
#include "support/quick_race.h"
#include "support/room_process.h"
#include "support/room_sim.h"
#include "support/shell.h"
#include "support/ssh_server.h"
#include "support/suite.h"
#include "support/text_file.h"

#define SCRIPTED "--autopilot", "--start-at", "3", "--races", "1", "--record"

static const struct screen_options usual = {0};

static struct screen *start_server(const char *lines)
{
    quick_race_configure();
    shell_expect("mkdir bin && ln -s '" TEST_PROGRAM "' bin/driftty");
    setenv("DRIFTTY_SSH", "ssh -F ssh_config", 1);
    return ssh_server_start(lines);
}

static void expect_exit(struct screen *screen, int status)
{
    ck_assert_msg(screen_wait_for_exit(screen) == status, "%.3000s", screen_text(screen));
    ck_assert_str_eq(screen_damage(screen), "");
    screen_close(screen);
}

START_TEST(scripts_here_over_ssh_and_by_via_record_one_race)
{
    struct screen *server = start_server("");
    struct screen *players[3];
    players[0] = SCREEN_START(usual, TEST_PROGRAM, "join", "den", "--seed", "2",
                              "--set=game.name=Ann", SCRIPTED, "a.replay");
    screen_expect(players[0], "when 3 drivers are in; 1 so far");
    players[1] = SCREEN_START(usual, SSH_CLIENT, "-t", SSH_SERVER, "driftty", "join", "den",
                              "--set=game.name=Bob", SCRIPTED, "$HOME/b.replay");
    screen_expect(players[1], "2 so far");
    players[2] =
        SCREEN_START(usual, TEST_PROGRAM, "join", "DEN", "--via", SSH_SERVER, "--set=game.name=Cy",
                     "--car", "rally", "--telemetry", "c.json", SCRIPTED, "c.replay");
    screen_expect(players[2], "@ Cy");
    const double deadline = clock_now() + 3 * SCREEN_TIMEOUT_S;
    for (int i = 0; players[2]->pty.state == PTY_RUNNING && clock_now() < deadline; i++)
        screen_poll(players[i % COUNT_OF(players)]);
    for (int i = 0; i < COUNT_OF(players); i++)
        expect_exit(players[i], 0);

    shell_expect("for n in a b c; do driftty replay $n.replay --verify &&"
                 " driftty replay $n.replay --format json >$n.result || exit; done;"
                 " cmp a.result b.result && cmp a.result c.result");
    ck_assert_contains(text_file_read("c.result"), "rally");
    ck_assert_contains(text_file_read("c.result"), "classic");
    ck_assert_contains(text_file_read("c.json"), "\"state\":\"finished\"");
    screen_close(server);
}
END_TEST

START_TEST(a_kiosks_visitor_meets_a_player_who_comes_by_via)
{
    struct screen *server = start_server("ForceCommand driftty --kiosk\n");
    struct screen *ann =
        SCREEN_START(usual, TEST_PROGRAM, "join", "--via", SSH_SERVER, "--set=game.name=Ann");
    screen_expect(ann, "Race now");
    struct screen *kim = SCREEN_START(usual, SSH_CLIENT, SSH_SERVER);
    screen_expect(kim, "Type your name");
    screen_type(kim, "Kim\r");
    screen_expect(kim, "In rooms: Ann");
    screen_type(kim, SCREEN_DOWN "\r\rthi \033[200~\033]0;x\007\033[201~there\rr");
    screen_expect(kim, "READY");
    screen_expect(ann, "Kim: hi there");
    screen_type(ann, "r");
    screen_expect(ann, "@ Ann");
    screen_expect(kim, "@ Kim");

    screen_type(ann, "\032");
    ck_assert(screen_wait_for_stop(ann));
    pty_signal(&ann->pty, SIGCONT);
    screen_expect(ann, "Autopilot driving");
    screen_type(ann, SCREEN_UP);
    screen_expect_gone(ann, "Autopilot driving");

    screen_close(kim);
    screen_expect(ann, "Kim has left");
    kim = SCREEN_START(usual, SSH_CLIENT, SSH_SERVER);
    screen_expect(kim, "Type your name");
    screen_type(kim, "Kim\r" SCREEN_DOWN "\r\r");
    screen_expect(kim, "Is that you?"); /* this server does not tell the kiosk of keys */
    screen_type(kim, "\003");
    expect_exit(kim, 0);
    screen_type(ann, "\003");
    expect_exit(ann, 0);
    screen_close(server);
}
END_TEST

static void add_to_ssh_config(const char *lines)
{
    shell_expect("echo '%s' >>ssh_config", lines);
}

START_TEST(via_leaves_out_the_commands_ports_and_agent_of_a_login)
{
    struct screen *server = start_server("");
    shell_expect("rm bin/driftty");
    text_file_write("bin/driftty", "#!/bin/sh\necho \"agent=$SSH_AUTH_SOCK\" >~/seen\n"
                                   "exec '" TEST_PROGRAM "' \"$@\"\n");
    shell_expect("chmod +x bin/driftty; grep -v IdentityAgent ssh_config >new; mv new ssh_config");
    const struct path socket = paths_join(getenv("HOME"), "agent");
    struct screen *agent = SCREEN_START(usual, "ssh-agent", "-D", "-a", socket.text);
    screen_expect(agent, "Agent pid");
    setenv("SSH_AUTH_SOCK", socket.text, 1);
    add_to_ssh_config("ForwardAgent yes");
    shell_run("ssh -F ssh_config " SSH_SERVER " driftty --version");
    ck_assert_contains(text_file_read("seen"), "agent=/");

    int port = 0;
    const int busy = loopback_listen(&port);
    char lines[256];
    snprintf(lines, sizeof lines,
             "RemoteCommand exit 3\nPermitLocalCommand yes\nLocalCommand touch ran\n"
             "ExitOnForwardFailure yes\nLocalForward 127.0.0.1:%d 127.0.0.1:%d",
             port, port);
    add_to_ssh_config(lines);
    const struct shell_result result = shell_run("driftty rooms --via " SSH_SERVER);
    ck_assert_msg(result.status == 0, "%s", result.err);
    ck_assert_str_eq(text_file_read("seen"), "agent=\n");
    ck_assert_int_ne(access("ran", F_OK), 0);
    close(busy);
    screen_close(agent);
    screen_close(server);
}
END_TEST

START_TEST(leaving_a_room_ends_no_other_login)
{
    struct screen *server = start_server("");
    add_to_ssh_config("ControlMaster auto\nControlPath master");
    struct screen *ann = SCREEN_START(usual, TEST_PROGRAM, "join", "--via", SSH_SERVER);
    screen_expect(ann, "Type your name");
    screen_type(ann, "Ann\r");
    screen_expect(ann, "Race now");
    struct screen *login = SCREEN_START(usual, SSH_CLIENT, SSH_SERVER, "echo in; tr a-z A-Z; exit");
    screen_expect(login, "in");
    /* This one goes through the login's connection. */
    ck_assert_contains(shell_run("driftty rooms --via " SSH_SERVER).out, "lobby");
    screen_type(ann, "\003");
    expect_exit(ann, 0);
    screen_type(login, "still here\n\004");
    screen_expect(login, "STILL HERE");
    screen_close(login);
    screen_close(server);
}
END_TEST

/* Returns the process that greets each caller as a later version's room would. */
static pid_t start_later_room(void)
{
    shell_expect("mkdir -m 700 driftty");
    const struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = "driftty/later.room"};
    const int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    ck_assert(listener >= 0 &&
              bind(listener, (const struct sockaddr *)&address, sizeof address) == 0 &&
              listen(listener, 1) == 0);
    const pid_t room = fork();
    ck_assert_int_ge(room, 0);
    if (room > 0) {
        close(listener);
        return room;
    }
    for (int caller; (caller = accept(listener, NULL, NULL)) >= 0;) {
        char request[256];
        if (read(caller, request, sizeof request) > 0)
            dprintf(caller, "driftty-room 99 9.9 answer \n");
        close(caller);
    }
    _exit(EXIT_FAILURE);
}

START_TEST(a_room_of_another_version_is_said_to_be_left_out)
{
    const pid_t room = start_later_room();
    const struct shell_result result = shell_run("driftty rooms --format json");
    ck_assert_int_eq(result.status, 0);
    ck_assert_str_eq(result.out, "");
    ck_assert_contains(
        result.err,
        "a room is not listed: the room runs driftty 9.9 (protocol 99) and this is driftty ");
    ck_assert_contains(shell_run("DRIFTTY_SSH='driftty relay #' driftty rooms --via host").err,
                       "on the host, a room is not listed: the room runs driftty 9.9");
    quick_race_configure();
    struct screen *screen = SCREEN_START(usual, TEST_PROGRAM, "--audio", "off");
    screen_expect(screen, "Race online");
    screen_type(screen, SCREEN_DOWN "\r");
    screen_expect(screen, "The others will know you by it.");
    screen_type(screen, "Ann\r");
    screen_expect(screen, "a room is not listed: the room runs driftty 9.9");
    screen_expect(screen, "Be the first");
    screen_close(screen);
    kill(room, SIGKILL);
}
END_TEST

START_TEST(a_warning_about_the_track_is_seen_over_the_lobby)
{
    text_file_write("a.track", "[road]\nnode = 0 0 24\nnode = 160,0 24\nnode = 220 70 20\n"
                               "node = 140 160 24\nnode = -40 140 24\nnode = -80 40 24\n");
    struct screen *screen =
        SCREEN_START(usual, TEST_PROGRAM, "join", "--audio", "off", "--track", "a.track");
    screen_expect(screen, "Room main");
    screen_expect(screen, "Track: a.track:3: this node is read as x 160, y 24");
    screen_close(screen);
}
END_TEST

START_TEST(a_killed_server_leads_to_the_menu_and_fails_a_script)
{
    quick_race_configure();
    struct join_request request = room_sim_request("Ann");
    text_copy(request.room, sizeof request.room, ROOM_DEFAULT_NAME);
    struct room_connection *maker = room_connection_open(
        &(struct net_address){.program = room_process_program()}, &request, NULL);
    struct screen *player = SCREEN_START(usual, TEST_PROGRAM, "join", "--set=game.name=Bob");
    struct screen *script = SCREEN_START(usual, TEST_PROGRAM, "join", "--watch", "--races", "1");
    screen_expect(player, "1 watching");
    screen_expect(script, "You are watching");
    kill(room_process_id(), SIGKILL);
    screen_expect(script, "server has gone");
    expect_exit(script, 1);
    screen_expect(player, "Disconnected");
    screen_expect(player, "Career");
    screen_type(player, "\003");
    expect_exit(player, 0);
    room_connection_close(maker);

    player = SCREEN_START(usual, TEST_PROGRAM, "join", "--kiosk");
    screen_type(player, "Kim\r");
    screen_expect(player, "Kim has joined");
    screen_type(player, "q");
    screen_expect(player, "Career");
    screen_type(player, "q");
    expect_exit(player, 0);
}
END_TEST

START_TEST(a_bad_request_is_refused_before_any_room_is_made)
{
    static const char *const cases[][2] = {
        {"", "terminal"},
        {"--via host", "terminal"},
        {"a b", "does not take"},
        {"''", "name"},
        {"--mode trial", "driven alone"},
        {"--start-at 13", "from 1 to 12"},
        {"--races 0", "from 1"},
        {"--watch --autopilot", "no car"},
        {"--players 2", "does not go with"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const struct shell_result result =
            shell_run("DRIFTTY_SSH=false driftty join %s", cases[i][0]);
        ck_assert_int_ne(result.status, 0);
        ck_assert_contains(result.err, cases[i][1]);
    }
    ck_assert_int_ne(access("driftty", F_OK), 0);
}
END_TEST

int main(void)
{
    ssh_server_require();
    return SUITE_RUN(scripts_here_over_ssh_and_by_via_record_one_race,
                     a_kiosks_visitor_meets_a_player_who_comes_by_via,
                     via_leaves_out_the_commands_ports_and_agent_of_a_login,
                     leaving_a_room_ends_no_other_login,
                     a_room_of_another_version_is_said_to_be_left_out,
                     a_warning_about_the_track_is_seen_over_the_lobby,
                     a_killed_server_leads_to_the_menu_and_fails_a_script,
                     a_bad_request_is_refused_before_any_room_is_made);
}
