/* Real servers, on sockets in the test's home. A shell script stands in for ssh. */
#include "driftty/net/connection.h"

#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/net/serve.h"
#include "driftty/os/file.h"
#include "driftty/room/server.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "net/transport.h"
#include "room/ballot.h"
#include "support/room_process.h"
#include "support/room_sim.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

static const struct net_address here = {.program = TEST_PROGRAM};
static const struct net_address remote = {.via = "ann@host"};
static struct error error;

static struct room_connection *try_join(const struct net_address *address, const char *room,
                                        const char *name)
{
    struct join_request request = room_sim_request(name);
    ck_assert(room_name_parse(request.room, room, NULL));
    return room_connection_open(address, &request, &error);
}

static struct room_connection *join(const struct net_address *address, const char *room,
                                    const char *name)
{
    struct room_connection *connection = try_join(address, room, name);
    ck_assert_msg(connection, "%s", error.text);
    return connection;
}

static const struct lobby *lobby_of(const struct room_connection *connection)
{
    return room_client_lobby(room_connection_client(connection));
}

static bool wait_and_update(struct room_connection *connection)
{
    poll(&(struct pollfd){room_connection_descriptor(connection), POLLIN, 0}, 1, 100);
    return room_connection_update(connection, clock_now(), &error);
}

static int count_sockets(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    const int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}

static void wait_for_no_room(void)
{
    while (count_sockets("*/*.room") > 0)
        poll(NULL, 0, 5);
}

static void log_in_without_runtime_folder(void)
{
    unsetenv("XDG_RUNTIME_DIR");
    setenv("TMPDIR", paths_join(getenv("HOME"), "").text, 1);
}

/* Like sshd, it gives the command to a shell, or to the forced command in a variable. */
static void fake_ssh(const char *script)
{
    text_file_write("wrapper", script);
    char command[2 * PATH_SIZE];
    snprintf(command, sizeof command, "PATH='%s':$PATH sh ./wrapper -p 22",
             paths_parent(TEST_PROGRAM).text);
    setenv("DRIFTTY_SSH", command, 1);
}

START_TEST(a_room_outlives_its_maker_and_ends_after_the_last)
{
    ck_assert_str_eq(shell_expect("driftty rooms; driftty rooms --format json"), "");
    ck_assert(!file_exists("driftty"));
    struct room_connection *ann = join(&here, "../\"-x", "Ann");
    struct room_connection *bob = join(&here, "../\"-X", "Bob");
    ck_assert_int_eq(count_sockets("driftty/*.room"), 1);
    ck_assert_str_eq(shell_expect("driftty rooms"), "../\"-x                lobby    Ann, Bob\n");
    room_connection_close(ann);
    while (lobby_of(bob)->member_count > 1)
        ck_assert(wait_and_update(bob));
    ck_assert_str_eq(shell_expect("driftty rooms --format json"),
                     "{\"format\":1,\"name\":\"../\\\"-x\",\"state\":\"lobby\","
                     "\"drivers\":[\"Bob\"],\"watching\":0}\n");
    room_connection_close(bob);
    wait_for_no_room();
}
END_TEST

static int standings_on_joining(const char *room)
{
    struct room_connection *ann = join(&here, room, "Ann");
    const int count = lobby_of(ann)->standing_count;
    room_connection_close(ann);
    wait_for_no_room();
    return count;
}

START_TEST(a_rooms_standings_survive_its_emptying_for_a_week)
{
    struct room_connection *ann = join(&here, "den", "Ann");
    struct room_client *client = room_connection_client(ann);
    room_client_choose(client, (struct member_choices){.ready = true, .vote = ROOM_NO_VOTE});
    while (lobby_of(ann)->phase != ROOM_RACING)
        ck_assert(wait_and_update(ann));
    room_client_request(client, (struct member_request){REQUEST_VOTE, VOTE_END_RACE, .value = 1});
    while (lobby_of(ann)->races == 0)
        ck_assert(wait_and_update(ann));
    room_connection_close(ann);
    wait_for_no_room();
    ck_assert_int_eq(standings_on_joining("other"), 0);

    const struct path folder = paths_user(PATH_DATA, SERVE_STANDINGS_FOLDER);
    struct file_list files = file_list(folder.text, ".standings");
    ck_assert_int_eq(files.count, 1);
    for (int days = 6; days <= 8; days += 2) {
        const struct timeval then = {.tv_sec = time(NULL) - (time_t)days * 24 * 60 * 60};
        ck_assert_int_eq(
            utimes(paths_join(folder.text, files.names[0]).text, (struct timeval[]){then, then}),
            0);
        ck_assert_int_eq(standings_on_joining("Den"), days < 7 ? 3 : 0);
    }
    file_list_free(&files);
}
END_TEST

START_TEST(the_invitation_is_the_way_that_a_friend_can_come)
{
    static struct visit visit;
    static const struct {
        struct net_address address;
        const char *room, *command;
    } cases[] = {
        {{.via = "bob@far", .port = 9}, "main", "driftty join --via bob@far --port 9"},
        {{.visit = &visit}, "ann's den", "ssh -t -p 2200 ann@192.0.2.2 join 'ann'\\''s den'"},
        {{.arcade_port = 2222}, "main", "ssh -t -p 2222 ann@192.0.2.2 join"},
        {{.folder = "/srv/rooms"}, "den", "driftty join den --set online.folder=/srv/rooms"},
        {{0}, "den", "driftty join den --via ann@192.0.2.2 --port 2200"},
    };
    setenv("SSH_CONNECTION", "192.0.2.1 5000 192.0.2.2 2200", 1);
    setenv("USER", "ann", 1);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct buffer command = {0};
        room_invitation(&cases[i].address, cases[i].room, &command);
        ck_assert_str_eq(command.data, cases[i].command);
        buffer_free(&command);
    }
}
END_TEST

START_TEST(players_who_make_one_room_at_once_end_up_together)
{
    enum { PLAYERS = 6 };
    int all_in[2];
    ck_assert_int_eq(pipe(all_in), 0);
    for (int i = 0; i < PLAYERS; i++) {
        if (fork() != 0)
            continue;
        close(all_in[1]);
        if (i % 2)
            log_in_without_runtime_folder();
        const struct room_connection *connection = try_join(&here, "main", "Ann");
        _exit(!connection || read(all_in[0], &(char){0}, 1) != 0);
    }
    struct room_connection *last = join(&here, "main", "Ann");
    while (lobby_of(last)->member_count <= PLAYERS)
        ck_assert(wait_and_update(last));
    close(all_in[1]);
    for (int status; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    room_connection_close(last);
    wait_for_no_room();
}
END_TEST

START_TEST(logins_with_and_without_a_runtime_folder_have_the_same_rooms)
{
    struct room_connection *ann = join(&here, "main", "Ann");
    log_in_without_runtime_folder();
    struct room_connection *bob = join(&here, "main", "Bob");
    ck_assert_contains(shell_expect("XDG_STATE_HOME=$HOME/state driftty rooms"), "Ann, Bob");
    room_connection_close(ann);
    room_connection_close(bob);
    wait_for_no_room();

    bob = join(&here, "main", "Bob");
    ck_assert_int_eq(count_sockets("driftty-*/*.room"), 1);
    setenv("XDG_RUNTIME_DIR", paths_join(getenv("HOME"), "").text, 1);
    ann = join(&here, "main", "Ann");
    ck_assert_contains(shell_expect("driftty rooms"), "Bob, Ann");
    room_connection_close(ann);
    room_connection_close(bob);
    wait_for_no_room();
}
END_TEST

START_TEST(a_stopped_server_is_said_to_be_left_out)
{
    const struct net_address noted = {.program = room_process_program()};
    struct room_connection *ann = join(&noted, "main", "Ann");
    fake_ssh("exec driftty relay\n");
    kill(room_process_id(), SIGSTOP);
    const struct shell_result result = shell_run("driftty rooms --via host");
    /* Enough callers to fill its queue. */
    for (int i = 0; i < 2 * ROOM_PEERS; i++) {
        int sockets[ROOMS_PER_FOLDER];
        if (folder_connect_to_all(&here, sockets, NULL) == 1)
            close(sockets[0]);
    }
    static struct room_list list;
    const bool fetched = room_list_fetch(&list, &here, NULL);
    kill(room_process_id(), SIGKILL);
    room_connection_close(ann);

    ck_assert_int_eq(result.status, 0);
    ck_assert_contains(result.err, "on the host, a room is not listed: its server does not answer");
    ck_assert(fetched && list.count == 0);
#ifdef __linux__ /* elsewhere a full queue looks like no server at all */
    ck_assert_int_eq(list.warnings.count, 1);
#endif
}
END_TEST

START_TEST(a_killed_server_is_reported_and_the_next_join_works)
{
    const struct net_address noted = {.program = room_process_program()};
    struct room_connection *ann = join(&noted, "main", "Ann");
    struct room_client *client = room_connection_client(ann);
    room_client_choose(client, (struct member_choices){.ready = true});
    while (!room_client_race(client))
        ck_assert(wait_and_update(ann));
    kill(room_process_id(), SIGKILL);
    while (wait_and_update(ann))
        continue;
    ck_assert_str_eq(error.text, "the room's server has gone");
    ck_assert(replay_verify(room_client_race(client)->session.replay, NULL));
    room_connection_close(ann);
    ck_assert_str_eq(shell_expect("driftty rooms"), "");
    room_connection_close(join(&here, "main", "Ann"));
    wait_for_no_room();
}
END_TEST

START_TEST(a_server_that_ends_leaves_a_newer_rooms_socket_alone)
{
    struct room_connection *ann = join(&here, "main", "Ann");
    shell_expect("rm -r driftty");
    struct room_connection *bob = join(&here, "main", "Bob");
    const int socket = room_connection_descriptor(ann);
    ck_assert_int_eq(shutdown(socket, SHUT_WR), 0);
    while (wait_and_update(ann))
        continue;
    room_connection_close(ann);
    ck_assert_contains(shell_expect("driftty rooms"), "Bob");
    room_connection_close(bob);
    wait_for_no_room();
}
END_TEST

START_TEST(a_folder_that_someone_else_could_have_planted_is_refused)
{
    shell_expect("mkdir -m 700 elsewhere && ln -s elsewhere driftty");
    ck_assert(!try_join(&here, "main", "Ann"));
    ck_assert_contains(error.text, "/driftty: this cannot be the folder for rooms: it is a link");
    shell_expect("rm driftty && mkdir -m 770 driftty");
    ck_assert(!try_join(&here, "main", "Ann"));
    ck_assert_contains(error.text, "its mode must be 700");
    ck_assert_int_eq(shell_run("driftty rooms").status, 1);

    shell_expect("mkdir -m 777 open && mkdir open/rooms");
    const struct path folder = paths_join(getenv("HOME"), "open/rooms");
    ck_assert(!try_join(&(struct net_address){.folder = folder.text, .program = TEST_PROGRAM},
                        "main", "Ann"));
    ck_assert_contains(error.text, "anyone could replace it");
}
END_TEST

START_TEST(a_shared_folder_holds_rooms_that_anyone_can_reach)
{
    shell_expect("mkdir -m 1777 shared");
    const struct path folder = paths_join(getenv("HOME"), "shared/");
    struct room_connection *ann =
        join(&(struct net_address){.folder = folder.text, .program = TEST_PROGRAM}, "main", "Ann");
    ck_assert_contains(shell_expect("ls -l shared"), "srw-rw-rw-");
    ck_assert_contains(shell_expect("driftty rooms --set online.folder=$HOME/shared"), "Ann");
    ck_assert_str_eq(shell_expect("driftty rooms"), "");
    room_connection_close(ann);
    wait_for_no_room();
}
END_TEST

START_TEST(a_folder_holds_sixteen_rooms)
{
    struct room_connection *connections[ROOMS_PER_FOLDER];
    for (int i = 0; i < ROOMS_PER_FOLDER; i++)
        connections[i] = join(&here, (char[]){(char)('z' - i), '\0'}, "Ann");
    ck_assert(!try_join(&here, "main", "Ann"));
    ck_assert_contains(error.text, "there are 16 rooms");
    ck_assert_str_eq(shell_expect("driftty rooms | cut -c 1 | tr -d '\\n'"), "klmnopqrstuvwxyz");
    for (int i = 0; i < ROOMS_PER_FOLDER; i++)
        room_connection_close(connections[i]);
    wait_for_no_room();
}
END_TEST

START_TEST(an_arcades_visitor_makes_four_rooms_and_may_join_any)
{
    struct visit pest, other;
    visit_identify(&pest, "one key");
    visit_identify(&other, "another key");
    ck_assert(visit_start(&pest, "192.0.2.1", 10, &error));
    ck_assert(visit_start(&other, "192.0.2.1", 10, &error));
    const struct net_address as_pest = {.program = TEST_PROGRAM, .visit = &pest};
    const struct net_address as_other = {.program = TEST_PROGRAM, .visit = &other};
    struct room_connection *connections[6];
    for (int i = 0; i < 4; i++)
        connections[i] = join(&as_pest, (char[]){(char)('a' + i), '\0'}, "Pest");
    ck_assert(!try_join(&as_pest, "main", "Pest") && !try_join(&as_other, "main", "Pest"));
    ck_assert_contains(error.text, "4 rooms that you made");

    ck_assert(visit_start(&other, "192.0.2.2", 10, &error));
    connections[4] = join(&as_other, "main", "Ann");
    connections[5] = join(&as_pest, "main", "Pest");
    for (int i = 0; i < COUNT_OF(connections); i++)
        room_connection_close(connections[i]);
    wait_for_no_room();
}
END_TEST

static bool kiosk_takes(const struct track *track)
{
    struct join_request request = room_sim_request("Ann");
    text_copy(request.setup.track, sizeof request.setup.track, "brought");
    request.track = track;
    struct room_connection *connection = room_connection_open(&remote, &request, &error);
    room_connection_close(connection);
    wait_for_no_room();
    return connection != NULL;
}

/* Each patch is 4 m across, and `apart` metres beyond the last. */
static bool kiosk_takes_ring(double radius, int patches, int apart)
{
    struct buffer text = {0};
    buffer_add_text(&text, "[road]\n");
    for (int i = 0; i < 16; i++)
        buffer_printf(&text, "node = %.0f %.0f\n", radius * cos(i * M_PI / 8),
                      radius * sin(i * M_PI / 8));
    for (int i = 0, x = 0; i < patches; i++, x += apart)
        buffer_printf(&text,
                      "[surface s%d]\ntype = ice\npoint = %d 0\npoint = %d 0\npoint = %d 4\n", i, x,
                      x + 4, x);
    struct track track;
    ck_assert_msg(track_file_load_bytes("ring", text.data, text.size, &track, NULL, &error), "%s",
                  error.text);
    const bool taken = kiosk_takes(&track);
    track_free(&track);
    buffer_free(&text);
    return taken;
}

START_TEST(a_kiosk_takes_every_shipped_track_but_no_costly_one)
{
    fake_ssh("shift 4; SSH_ORIGINAL_COMMAND=\"$*\" exec driftty --kiosk\n");
    ck_assert_msg(kiosk_takes_ring(2300, 64, 5) && kiosk_takes_ring(300, 6, 0), "%s", error.text);
    ck_assert(!kiosk_takes_ring(2500, 0, 0));
    ck_assert(!kiosk_takes_ring(300, 65, 5));
    ck_assert(!kiosk_takes_ring(300, 7, 0));
    ck_assert_contains(error.text, "too large for an arcade");

    for (const struct shipped_track *shipped = shipped_tracks; shipped->name; shipped++) {
        struct offer offer = {0};
        buffer_add(&offer.text, shipped->bytes, shipped->size);
        ck_assert_msg(offer_check_cost(&offer, "an arcade", &error), "%s: %s", shipped->name,
                      error.text);
        ck_assert_uint_le(offer.text.size, PROPOSAL_TRACK_MAX_BYTES);
        buffer_free(&offer.text);
    }
}
END_TEST

START_TEST(via_runs_the_relay_and_a_kiosk_serves_only_that)
{
    fake_ssh("echo \"$*\" >arguments; shift 4; echo 'You have mail.'\n"
             "SSH_ORIGINAL_COMMAND=\"$*\" exec driftty --kiosk play\n");
    struct room_connection *ann = join(&remote, "main", "Ann");
    ck_assert_str_eq(text_file_read("arguments"), "-p 22 -T ann@host driftty relay\n");
    ck_assert_contains(shell_expect("driftty rooms --via host"), "lobby    Ann\n");
    ck_assert_contains(
        shell_run("driftty rooms --via host --set online.remote_program=/x/driftty").out, "Ann");
    room_connection_close(ann);
    wait_for_no_room();

    const struct shell_result other =
        shell_run("SSH_ORIGINAL_COMMAND='driftty relay; touch ran' driftty --kiosk");
    ck_assert_contains(other.err, "terminal");
    ck_assert(!file_exists("ran"));

    ck_assert_int_eq(chmod("driftty", 0777), 0);
    ck_assert(!try_join(&remote, "main", "Ann"));
    ck_assert_str_eq(error.text, "the host's rooms are not set up properly");
}
END_TEST

START_TEST(via_waits_for_a_link_that_stalls_once_the_host_has_answered)
{
    fake_ssh("driftty relay | { read -r greeting; echo \"$greeting\"; sleep 11; cat; }\n");
    shell_expect("(driftty rooms --via host; echo $? >status) >/dev/null 2>&1 &");
    room_connection_close(join(&remote, "main", "Ann"));
    ck_assert_str_eq(shell_expect("until [ -s status ]; do sleep 0.1; done; cat status"), "0\n");
    wait_for_no_room();
}
END_TEST

START_TEST(only_a_program_called_ssh_is_given_its_options)
{
    static const struct {
        const char *command;
        bool is_ssh;
    } cases[] = {
        {"", true},
        {" ssh -p 2", true},
        {"'./a b/ssh' -v", true},
        {"\"$HOME\"/ssh", true},
        {"./my-ssh", false},
        {"./sshpass ssh", false},
        {"sh ./ssh", false},
    };
    text_file_write("ssh", "#!/bin/sh\necho \"$*\" >arguments; exit 255\n");
    shell_expect(
        "chmod +x ssh; mkdir 'a b'; for to in 'a b' my-ssh sshpass; do cp ssh \"$to\"; done");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        setenv("DRIFTTY_SSH", cases[i].command, 1);
        shell_run("rm -f arguments; PATH=$HOME:$PATH driftty rooms --via host");
        const char *arguments = text_file_read("arguments");
        ck_assert_contains(arguments, "-T host driftty relay\n");
        ck_assert_msg((strstr(arguments, "-oForwardAgent=no") != NULL) == cases[i].is_ssh, "%s",
                      cases[i].command);
    }
}
END_TEST

START_TEST(the_hosts_program_is_found_off_its_path_or_where_the_setting_says)
{
    fake_ssh("shift 4; echo >>logins; echo 'You have mail.'; PATH=$HOME/path exec sh -c \"$*\"\n");
    shell_expect("mkdir -p path .local/bin \"Ann's \\$games\"; ln -s /bin/sh path;"
                 "for to in .local/bin Ann*; do ln -s '" TEST_PROGRAM "' \"$to\"; done");
    const struct net_address named = {.via = "host", .remote_program = "~/Ann's $games/driftty"};
    const struct net_address wrong = {.via = "host", .remote_program = "x; echo >ran"};
    const struct net_address *const addresses[] = {&named, &remote, &wrong};
    for (int i = 0; i < COUNT_OF(addresses); i++) {
        text_file_write("logins", "");
        room_connection_close(join(addresses[i], "main", "Ann"));
        ck_assert_uint_eq(strlen(text_file_read("logins")), (size_t)i + 1);
        wait_for_no_room();
    }
    ck_assert(!file_exists("ran"));

    fake_ssh("exit 127\n");
    ck_assert_contains(shell_run("driftty rooms --via host").err, "online.remote_program can say");
}
END_TEST

START_TEST(ssh_is_heard_when_it_fails_and_a_host_is_never_an_option)
{
    fake_ssh("touch ran; echo 'Permission denied (publickey).' >&2; exit 255\n");
    static const char *const hosts[] = {"-oProxyCommand=x", "a@-b", "a b", "$(x)", "a;b"};
    for (int i = 0; i < COUNT_OF(hosts); i++)
        ck_assert_contains(shell_run("driftty rooms --via='%s'", hosts[i]).err, "not [USER@]HOST");
    ck_assert(!file_exists("ran"));
    const struct shell_result result = shell_run("driftty rooms --via host");
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(result.err, "Permission denied (publickey).\n"
                                 "driftty: ssh could not reach the host, or log in\n");
}
END_TEST

START_TEST(a_replays_result_is_what_sim_printed)
{
    shell_expect("driftty sim --seed 3 --laps 1 --items --record a.replay --format json >sim;"
                 "driftty replay a.replay --format json >replay;"
                 "for file in sim replay; do"
                 "  sed 's/\"laps\":1,.*\"cars\"/\"cars\"/' $file >$file.cut; done;"
                 "grep -q '\"hash\".*\"wall_hits\"' sim.cut && cmp sim.cut replay.cut");
}
END_TEST

START_TEST(names_that_differ_only_in_case_or_blanks_are_one_room)
{
    struct room_connection *ann = join(&here, "Äö 1", "Ann");
    struct room_connection *bob = join(&here, "äÖ\u00a01", "Bob");
    ck_assert_int_eq(lobby_of(bob)->member_count, 2);
    room_connection_close(ann);
    room_connection_close(bob);
    wait_for_no_room();
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_rooms_standings_survive_its_emptying_for_a_week,
                     the_invitation_is_the_way_that_a_friend_can_come,
                     a_room_outlives_its_maker_and_ends_after_the_last,
                     players_who_make_one_room_at_once_end_up_together,
                     logins_with_and_without_a_runtime_folder_have_the_same_rooms,
                     a_stopped_server_is_said_to_be_left_out,
                     a_killed_server_is_reported_and_the_next_join_works,
                     a_server_that_ends_leaves_a_newer_rooms_socket_alone,
                     a_folder_that_someone_else_could_have_planted_is_refused,
                     a_shared_folder_holds_rooms_that_anyone_can_reach,
                     a_folder_holds_sixteen_rooms,
                     an_arcades_visitor_makes_four_rooms_and_may_join_any,
                     a_kiosk_takes_every_shipped_track_but_no_costly_one,
                     via_runs_the_relay_and_a_kiosk_serves_only_that,
                     via_waits_for_a_link_that_stalls_once_the_host_has_answered,
                     only_a_program_called_ssh_is_given_its_options,
                     the_hosts_program_is_found_off_its_path_or_where_the_setting_says,
                     ssh_is_heard_when_it_fails_and_a_host_is_never_an_option,
                     a_replays_result_is_what_sim_printed,
                     names_that_differ_only_in_case_or_blanks_are_one_room);
}
