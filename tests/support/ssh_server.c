#include "support/ssh_server.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <pwd.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driftty/arcade/sshd.h"
#include "driftty/os/paths.h"
#include "support/suite.h"
#include "support/text_file.h"

#define MISSING_FOLDER "Missing privilege separation directory: "

static const struct screen_options wide = {.width = 200};

void ssh_server_require(void)
{
    suite_require_program("sshd");
    suite_require_program("ssh");
    suite_require_program("ssh-keygen");
    const struct passwd *account = getpwuid(getuid());
    if (!account || strstr(account->pw_shell, "nologin") || strstr(account->pw_shell, "false"))
        suite_skip("this account has no login shell");
    if (!sshd_can_open_terminals())
        suite_skip("sshd cannot open a terminal here: new ones are not in the tty group");
}

const char *ssh_server_user(void)
{
    const struct passwd *account = getpwuid(getuid());
    return account ? account->pw_name : "";
}

int loopback_listen(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
              listen(listener, 1) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    fcntl(listener, F_SETFD, FD_CLOEXEC);
    *port = ntohs(address.sin_port);
    return listener;
}

void ssh_key_make(const char *path)
{
    if (access(path, F_OK) == 0)
        return;
    struct screen *keygen = SCREEN_START(wide, "ssh-keygen", "-t", "ed25519", "-N", "", "-f", path);
    ck_assert_msg(screen_wait_for_exit(keygen) == 0, "%s", screen_text(keygen));
    screen_close(keygen);
}

static void write_client_files(int port)
{
    struct buffer text = {0};
    buffer_printf(&text, SSH_SERVER " %s", text_file_read("host_key.pub"));
    text_file_write("known_hosts", text.data);
    buffer_clear(&text);
    buffer_printf(&text,
                  "HostName 127.0.0.1\nPort %d\nHostKeyAlias " SSH_SERVER "\n"
                  "UserKnownHostsFile known_hosts\nGlobalKnownHostsFile /dev/null\n"
                  "StrictHostKeyChecking yes\nUpdateHostKeys no\n"
                  "IdentityFile user_key\nIdentitiesOnly yes\nIdentityAgent none\n"
                  "BatchMode yes\nSendEnv LC_ALL\n",
                  port);
    text_file_write("ssh_config", text.data);
    buffer_free(&text);
}

/* Strict modes would object to a home under /tmp. */
static void write_server_config(int port, const char *lines)
{
    const char *home = getenv("HOME");
    struct buffer text = {0};
    buffer_printf(&text,
                  "ListenAddress 127.0.0.1:%d\nHostKey %s/host_key\nPidFile none\n"
                  "AuthenticationMethods publickey\nAuthorizedKeysFile %s/user_key.pub\n"
                  "StrictModes no\nPermitUserRC no\nPrintMotd no\nPrintLastLog no\n"
                  "AcceptEnv LC_ALL\nSetEnv HOME=%s XDG_CONFIG_DIRS=%s XDG_RUNTIME_DIR=%s "
                  "\"PATH=%s/bin:%s\"\n%s",
                  port, home, home, home, home, home, home, getenv("PATH"), lines);
    text_file_write("sshd_config", text.data);
    buffer_free(&text);
}

/* Run by root, sshd needs an empty folder, which a system that never started it has yet to make. */
static void make_missing_folder(const char *sshd, const char *config)
{
    struct screen *check = SCREEN_START(wide, sshd, "-t", "-f", config);
    screen_wait_for_exit(check);
    const char *complaint = strstr(screen_text(check), MISSING_FOLDER);
    if (complaint) {
        const char *name = complaint + strlen(MISSING_FOLDER);
        char *folder = strndup(name, strcspn(name, "\n"));
        mkdir(folder, 0755);
        free(folder);
    }
    screen_close(check);
}

struct screen *ssh_server_start(const char *lines)
{
    int port = 0;
    close(loopback_listen(&port));
    ssh_key_make("host_key");
    ssh_key_make("user_key");
    write_client_files(port);
    write_server_config(port, lines);

    const char *sshd = suite_require_program("sshd");
    const struct path config = paths_join(getenv("HOME"), "sshd_config");
    make_missing_folder(sshd, config.text);
    struct screen *server = SCREEN_START(wide, sshd, "-D", "-e", "-f", config.text);
    screen_expect(server, "Server listening on 127.0.0.1");
    return server;
}
