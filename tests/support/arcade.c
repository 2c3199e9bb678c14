#include "support/arcade.h"

#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

#ifdef __APPLE__
#define GROUP_ID int
#else
#define GROUP_ID gid_t
#endif

enum { EXIT_SKIPPED = 77 };

/* This skip is never a failure: .ci/run has a stage that gives root an account. */
void arcade_require(void)
{
    if (geteuid() == 0 && !getenv("DRIFTTY_TEST_ACCOUNT")) {
        puts("skipped: as root, DRIFTTY_TEST_ACCOUNT must name an ordinary account");
        exit(EXIT_SKIPPED);
    }
    ssh_server_require();
}

void arcade_become_host(void)
{
    shell_expect("mkdir bin && cp '%s' bin && cp '%s/man/driftty-host.6' .", TEST_PROGRAM,
                 TEST_SOURCE_DIR);
    const char *home = getenv("HOME"), *name = getenv("DRIFTTY_TEST_ACCOUNT");
    setenv("TMPDIR", home ? home : "", 1);
    if (geteuid() != 0)
        return;
    const struct passwd *account = getpwnam(name ? name : "");
    ck_assert_ptr_nonnull(account);
    shell_expect("chown -R %s . && chmod a+x ..", account->pw_name);
    ck_assert(initgroups(account->pw_name, (GROUP_ID)account->pw_gid) == 0 &&
              setgid(account->pw_gid) == 0 && setuid(account->pw_uid) == 0);
}

struct screen *arcade_start(const char *words, int *port)
{
    close(loopback_listen(port));
    char text[1024];
    snprintf(text, sizeof text,
             "HostName 127.0.0.1\nPort %d\nHostKeyAlias " SSH_SERVER "\n"
             "UserKnownHostsFile known_hosts\nGlobalKnownHostsFile /dev/null\n"
             "StrictHostKeyChecking accept-new\nUpdateHostKeys no\nIdentityFile none\n"
             "IdentitiesOnly yes\nIdentityAgent none\nBatchMode yes\n",
             *port);
    text_file_write("ssh_config", text);
    snprintf(text, sizeof text, "exec " ARCADE_PROGRAM " host %s --listen 127.0.0.1 --port %d",
             words, *port);
    struct screen *host =
        SCREEN_START(((struct screen_options){.width = 160, .height = 50}), "sh", "-c", text);
    screen_expect(host, "Ctrl-C closes");
    return host;
}

void arcade_stop(struct screen *host)
{
    screen_type(host, "\003");
    ck_assert_msg(screen_wait_for_exit(host) == 0, "%.3000s", screen_text(host));
    screen_close(host);
}

struct screen *arcade_visit(const char *key, const char *command)
{
    ssh_key_make(key);
    return SCREEN_START((struct screen_options){0}, SSH_CLIENT, "-i", key, "-t", SSH_SERVER,
                        command);
}
