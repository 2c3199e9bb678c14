/* What comes before sshd runs: the checks, the host key and the configuration. */
#include "driftty/arcade/sshd.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "config.h"
#include "driftty/arcade/keys.h"
#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/os/process.h"
#include "driftty/store/visitor.h"

enum { DEFAULT_PORT = 2222 };

/* Modes are not checked, since no key is read from a home. VERBOSE names each login's process. */
#define FIXED_LINES                                                                          \
    "PidFile none\nLogLevel VERBOSE\nStrictModes no\nPrintMotd no\nPrintLastLog no\n"        \
    "AuthenticationMethods publickey\nPasswordAuthentication no\nAuthorizedKeysFile none\n"  \
    "ExposeAuthInfo yes\nDisableForwarding yes\nX11Forwarding no\nAllowAgentForwarding no\n" \
    "PermitTunnel no\nPermitUserRC no\nPermitUserEnvironment no\nMaxAuthTries 20\n"          \
    "LoginGraceTime 60\nMaxStartups 64\nMaxSessions 4\nClientAliveInterval 30\n"

/* An older sshd does not know these, and runs without them. */
static const char *const newer_lines[] = {"PerSourceMaxStartups 16", "UnusedConnectionTimeout 10"};

/* Visitors find the host's rooms and the arcade's data by the same variables as the host. */
static const char *const passed_variables[] = {"HOME", "TMPDIR", "XDG_DATA_HOME"};

/* sshd can only say this before it has seen a key, so those who are let in read it too. */
#define MAKE_A_KEY "No SSH key yet? Run \"ssh-keygen -t ed25519\"%s.\n"

static struct path own_file(const char *name)
{
    return paths_join(paths_user(PATH_STATE, "host").text, name);
}

/* The whole path of a program on the PATH or in an sbin folder; or empty. */
static struct path find_program(const char *name)
{
    if (strchr(name, '/'))
        return paths_absolute(name);
    const char *variable = getenv("PATH");
    struct buffer folders = {0};
    buffer_printf(&folders, "%s:/usr/local/sbin:/usr/sbin:/sbin", variable ? variable : "");
    char *rest = NULL;
    const char *folder = strtok_r(folders.data, ":", &rest);
    while (folder && access(paths_join(folder, name).text, X_OK) != 0)
        folder = strtok_r(NULL, ":", &rest);
    const struct path found = paths_absolute(paths_join(folder ? folder : "", name).text);
    buffer_free(&folders);
    return found;
}

int sshd_open_port(void)
{
    enum { CONFIG_MAX_BYTES = 1 << 16, DECIMAL = 10 };
    struct buffer config = {0};
    if (file_is_locked(own_file("running").text))
        file_read(own_file("sshd_config").text, CONFIG_MAX_BYTES, &config, NULL);
    const char *line = strstr(buffer_text(&config), "\nPort ");
    const int port = line ? (int)strtol(line + strlen("\nPort "), NULL, DECIMAL) : 0;
    buffer_free(&config);
    return port;
}

bool sshd_can_open_terminals(void)
{
    const struct group *group = getgrnam("tty");
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    const char *name = master >= 0 && grantpt(master) == 0 ? ptsname(master) : NULL;
    struct stat status;
    const bool able = name && stat(name, &status) == 0 &&
                      (!group || status.st_gid == group->gr_gid ||
                       chown(name, status.st_uid, group->gr_gid) == 0);
    if (master >= 0)
        close(master);
    return able;
}

/* Text for sshd_config, and the first path that it could not hold. */
struct writer {
    struct buffer text;
    struct error fault;
};

static const char *checked(struct writer *out, const char *path)
{
    if (strpbrk(path, "\"\\\r\n") && !out->fault.text[0])
        error_at(&out->fault, path, 0,
                 "sshd cannot take a path with a double quote, a backslash or a line break");
    return path;
}

static void add_line(struct writer *out, const char *keyword, const char *path)
{
    buffer_printf(&out->text, "%s \"%s\"\n", keyword, checked(out, path));
}

/* One word of a command, which sshd and the shells split alike. `percent` stands for that sign. */
static void add_word(struct writer *out, const char *path, const char *percent)
{
    buffer_add_text(&out->text, " '");
    for (const char *c = checked(out, path); *c; c++)
        buffer_add_text(&out->text, *c == '\'' ? "'\\''" : *c == '%' ? percent : (char[]){*c, 0});
    buffer_add_char(&out->text, '\'');
}

static bool check_shell(const struct passwd *account, const char *program, struct error *error)
{
    const char *shell = account->pw_shell[0] ? account->pw_shell : "/bin/sh";
    struct writer command = {0};
    struct process_output said;
    buffer_add_text(&command.text, "exec");
    add_word(&command, program, "%");
    buffer_add_text(&command.text, " --version");
    const bool runs = PROCESS_RUN(&said, shell, "-c", command.text.data) &&
                      strstr(said.text, "driftty " DRIFTTY_VERSION);
    buffer_free(&command.text);
    return runs || error_set(error,
                             "sshd starts the game through your login shell, and %s does not run "
                             "it; change that with \"sudo chsh -s /bin/sh %s\"",
                             shell, account->pw_name);
}

static bool make_host_key(struct sshd *sshd, struct error *error)
{
    const struct path key = own_file("host_key");
    struct process_output said;
    const bool made = file_exists(key.text) || PROCESS_RUN(&said, "ssh-keygen", "-q", "-t",
                                                           "ed25519", "-N", "", "-f", key.text);
    return (made && PROCESS_RUN(&said, "ssh-keygen", "-l", "-f", key.text) &&
            sscanf(said.text, "%*s %63s", sshd->fingerprint) == 1) ||
           error_at(error, key.text, 0, "there is no usable host key: %s",
                    said.text[0] ? said.text : "ssh-keygen is missing; install OpenSSH's client");
}

/* sshd runs only a program that root owns, so the shell comes first. */
static void add_keys_command(struct writer *out, const struct sshd *sshd, const char *program)
{
    if (sshd->key_file_count == 0) {
        buffer_add_text(&out->text, "AuthorizedKeysCommand /bin/echo " KEYS_OPTIONS " %t %k\n");
        return;
    }
    buffer_add_text(&out->text, "AuthorizedKeysCommand /bin/sh -c '\"$@\"; exit 0' sh");
    add_word(out, program, "%%");
    buffer_add_text(&out->text, " keys");
    for (int i = 0; i < sshd->key_file_count; i++)
        add_word(out, paths_absolute(sshd->key_files[i]).text, "%%");
    buffer_add_char(&out->text, '\n');
}

/* A visitor chooses no variable, so their terminal counts as UTF-8 until it shows otherwise. */
static void add_kiosk_command(struct writer *out, const struct sshd *sshd, const char *program)
{
    buffer_printf(&out->text, "SetEnv LANG=C.UTF-8 \"%s=%s\" \"XDG_STATE_HOME=%s\"",
                  SSHD_VISITS_VARIABLE, sshd->visits.text, checked(out, visitors_path("").text));
    for (int i = 0; i < COUNT_OF(passed_variables); i++) {
        const char *value = getenv(passed_variables[i]);
        if (value)
            buffer_printf(&out->text, " \"%s=%s\"", passed_variables[i], checked(out, value));
    }
    buffer_add_text(&out->text, "\nForceCommand exec");
    add_word(out, program, "%");
    buffer_add_text(&out->text, " --kiosk --config");
    add_word(out, own_file("config.ini").text, "%");
    buffer_add_char(&out->text, '\n');
}

static bool save_own_file(const char *name, const char *text, struct error *error)
{
    return file_save(own_file(name).text, text, strlen(text), error);
}

static bool write_config(const struct sshd *sshd, const char *program, const char *user,
                         struct error *error)
{
    const struct path key = own_file("host_key");
    struct writer out = {0};
    struct process_output said;
    buffer_printf(&out.text,
                  "# \"driftty host\" writes this anew each time.\nPort %d\n" FIXED_LINES,
                  sshd->port);
    for (int i = 0; i < COUNT_OF(newer_lines); i++)
        if (PROCESS_RUN(&said, sshd->server.text, "-t", "-f", "/dev/null", "-h", key.text, "-o",
                        newer_lines[i]))
            buffer_printf(&out.text, "%s\n", newer_lines[i]);
    if (sshd->address)
        buffer_printf(&out.text, "ListenAddress %s\n", sshd->address);
    add_line(&out, "HostKey", key.text);
    add_line(&out, "AllowUsers", user);
    add_line(&out, "AuthorizedKeysCommandUser", user);
    add_keys_command(&out, sshd, program);
    add_kiosk_command(&out, sshd, program);
    add_line(&out, "Banner", own_file("wrong_user").text);
    add_line(&out, "Match User", user);
    add_line(&out, "Banner", own_file("banner").text);
    const bool good = (!out.fault.text[0] || error_set(error, "%s", out.fault.text)) &&
                      save_own_file("sshd_config", out.text.data, error) &&
                      (PROCESS_RUN(&said, sshd->server.text, "-t", "-f", sshd->config.text) ||
                       error_set(error, "sshd cannot start: %s", said.text));
    buffer_free(&out.text);
    return good;
}

static bool write_visitors_files(const struct sshd *sshd, const char *user, struct error *error)
{
    const char *then = sshd->key_file_count ? ", and send the host its .pub file" : "";
    unlink(sshd->visits.text);
    return save_own_file("banner", text_format(MAKE_A_KEY, then).text, error) &&
           save_own_file("wrong_user", text_format("Put %s@ before the host's name.\n", user).text,
                         error) &&
           save_own_file("config.ini", sshd->settings, error) &&
           (mkfifo(sshd->visits.text, S_IRUSR | S_IWUSR) == 0 ||
            error_at(error, sshd->visits.text, 0, "%s", strerror(errno)));
}

bool sshd_prepare(struct sshd *sshd, struct error *error)
{
    const struct path program = find_program(sshd->program), running = own_file("running");
    const struct passwd *account = getpwuid(geteuid());
    sshd->port = sshd->port ? sshd->port : DEFAULT_PORT;
    sshd->server = find_program("sshd");
    sshd->config = own_file("sshd_config");
    sshd->visits = own_file("visits");
    sshd->lock.descriptor = -1;
    if (!sshd->server.text[0])
        return error_set(error, "hosting needs OpenSSH's server, sshd; install openssh-server "
                                "(apt, dnf, apk) or openssh (pacman, Homebrew)");
    if (!account)
        return error_set(error, "sshd needs an account with a name, and this user has none");
    if (!sshd_can_open_terminals())
        return error_set(error,
                         "sshd could not give visitors a terminal, since new ones here are not in "
                         "the group tty; mount /dev/pts with gid=5, or run \"sudo usermod -aG tty "
                         "%s\" and log in again",
                         account->pw_name);
    return check_shell(account, program.text, error) &&
           (!file_is_locked(running.text) ||
            error_set(error, "this account is hosting an arcade already; end that one first")) &&
           file_lock(&sshd->lock, running.text, error) && make_host_key(sshd, error) &&
           write_visitors_files(sshd, account->pw_name, error) &&
           write_config(sshd, program.text, account->pw_name, error);
}
