/* What a bug could do in a kiosk: each test becomes a visitor's process, and then tries. */
#include "driftty/arcade/landlock.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "cli/request.h"
#include "driftty/arcade/sshd.h"
#include "driftty/os/file.h"
#include "support/ssh_server.h"
#include "support/suite.h"
#include "support/text_file.h"

#define DATA ".local/share/driftty/"

static void become_visitor(bool hosted)
{
    static struct request request;
    static char program[] = "driftty", flag[] = "--kiosk";
    struct error error;
    setenv("SSH_CONNECTION", "127.0.0.1 1 127.0.0.1 2", 1);
    if (hosted)
        setenv(SSHD_VISITS_VARIABLE, "/dev/null", 1);
    ck_assert(request_read(&request, 2, (char *[]){program, flag}, &error));
    ck_assert_msg(request_resolve(&request, &error) == STATUS_DONE, "%s", error.text);
}

static bool opens(const char *path, int mode)
{
    const int file = open(path, mode, S_IRWXU);
    ck_assert_msg(file >= 0 || errno == EACCES, "%s: %s", path, strerror(errno));
    return file >= 0 && close(file) == 0;
}

static void make_file(const char *path)
{
    ck_assert(file_save_with_folders(path, "x", 1, NULL));
}

START_TEST(a_visitor_can_neither_read_nor_change_the_hosts_files)
{
    static const char *const paths[] = {
        ".ssh/id_ed25519",      ".config/driftty/config.ini", ".local/state/driftty/host/host_key",
        DATA "progress.career", DATA "records/1.records",     DATA "replays/last.replay",
    };
    for (int i = 0; i < COUNT_OF(paths); i++)
        make_file(paths[i]);
    make_file(DATA "tracks/own.track");
    become_visitor(true);

    for (int i = 0; i < COUNT_OF(paths); i++) {
        ck_assert_msg(!opens(paths[i], O_RDONLY) && !opens(paths[i], O_WRONLY), "%s", paths[i]);
        ck_assert_int_ne(unlink(paths[i]), 0);
        ck_assert_int_ne(link(paths[i], DATA "arcade/link"), 0);
    }
    ck_assert(!opens(".", O_RDONLY) && !opens(".profile", O_WRONLY | O_CREAT));
    ck_assert(!opens("/bin/sh", O_RDONLY));
    ck_assert_int_ne(symlink("../../../../.ssh", DATA "arcade/link"), 0);
    ck_assert(opens(DATA "tracks/own.track", O_RDONLY) && !opens(DATA "tracks/own.track", O_RDWR));
    make_file(DATA "arcade/records/1.records");
}
END_TEST

START_TEST(a_kiosk_with_an_account_of_its_own_keeps_that_accounts_records)
{
    make_file(".ssh/id_ed25519");
    make_file(DATA "replays/saved.replay");
    become_visitor(false);
    ck_assert(!opens(".ssh/id_ed25519", O_RDONLY));
    ck_assert(opens(DATA "replays/saved.replay", O_RDONLY));
    make_file(DATA "records/1.records");
    make_file(DATA "ghosts/1.ghost");
}
END_TEST

static bool connects(const void *address, size_t size)
{
    const struct sockaddr *any = address;
    const int end = socket(any->sa_family, SOCK_STREAM, 0);
    const bool connected = connect(end, any, (socklen_t)size) == 0;
    close(end);
    return connected;
}

/* It proves the claim that `driftty host` makes by saying nothing. */
START_TEST(a_visitor_reaches_no_other_process)
{
    if (landlock_shortfall())
        return;
    int port = 0;
    const int tcp = loopback_listen(&port), local = socket(AF_UNIX, SOCK_STREAM, 0);
    const struct sockaddr_in loopback = {.sin_family = AF_INET,
                                         .sin_port = htons((uint16_t)port),
                                         .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const struct sockaddr_un path = {.sun_family = AF_UNIX, .sun_path = "socket"};
    ck_assert(bind(local, (const void *)&path, sizeof path) == 0 && listen(local, 2) == 0);
    ck_assert(connects(&loopback, sizeof loopback) && connects(&path, sizeof path));
    close(accept(tcp, NULL, NULL));

    become_visitor(true);
    ck_assert(!connects(&loopback, sizeof loopback));
    ck_assert(!connects(&path, sizeof path));
    ck_assert_int_ne(kill(getppid(), 0), 0);
}
END_TEST

int main(void)
{
    if (landlock_shortfall() && strstr(landlock_shortfall(), "no Landlock"))
        suite_skip("this system has no Landlock");
    return SUITE_RUN(a_visitor_can_neither_read_nor_change_the_hosts_files,
                     a_kiosk_with_an_account_of_its_own_keeps_that_accounts_records,
                     a_visitor_reaches_no_other_process);
}
