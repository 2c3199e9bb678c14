/* The subcommands that open an arcade: host, and keys, which its sshd runs at each login. */
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <netinet/in.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "cli/request.h"
#include "driftty/arcade/keys.h"
#include "driftty/arcade/landlock.h"
#include "driftty/arcade/sshd.h"

#define WHO_MAY_COME                                                                            \
    "say who may come: --allow FILE admits the public keys in a file, and --anyone admits any " \
    "key.\n"                                                                                    \
    "A friend's key is their ~/.ssh/id_ed25519.pub, which \"ssh-keygen -t ed25519\" makes.\n"   \
    "If they use GitHub, this gets it:\n"                                                       \
    "    curl https://github.com/THEIR-NAME.keys >>friends.keys\n"                              \
    "    driftty host --allow friends.keys"

/* Prints each file's first fault. It prints the keys too, for the subcommand of that name. */
static enum status read_keys(const char *const *paths, int count, bool print)
{
    enum status status = STATUS_DONE;
    struct buffer keys = {0};
    struct error error;
    for (int i = 0; i < count; i++)
        if (!keys_read(paths[i], &keys, &error))
            status = output_error(&error);
    if (print)
        output_send(&keys);
    buffer_free(&keys);
    return status;
}

enum status command_keys(const struct request *request)
{
    return read_keys(request->operands, request->operand_count, true);
}

/* A machine's name often means nothing to other machines. */
static void print_own_address(void)
{
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        return;
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        const struct sockaddr_in *address = (const void *)each->ifa_addr;
        if (address && address->sin_family == AF_INET &&
            address->sin_addr.s_addr != htonl(INADDR_LOOPBACK)) {
            printf("If they cannot find that name, this machine's address is %s.\n",
                   inet_ntoa(address->sin_addr));
            break;
        }
    }
    freeifaddrs(all);
}

static void print_invitation(const struct sshd *sshd)
{
    const bool everywhere = !sshd->address || !sshd->address[strspn(sshd->address, "0.:")];
    struct utsname machine = {0};
    uname(&machine);
    const struct formatted_text login = text_format("%s@%s", getpwuid(geteuid())->pw_name,
                                                    everywhere ? machine.nodename : sshd->address);
    printf("The arcade is open. Send your friends this line:\n\n    ssh -p %d %s\n\n", sshd->port,
           login.text);
    if (everywhere)
        print_own_address();
    printf("The host key's fingerprint is %s\n"
           "With their own copy: driftty join --via %s --port %d\n"
           "To race them, run \"driftty join\" in another terminal. Ctrl-C closes the arcade.\n",
           sshd->fingerprint, login.text, sshd->port);
    if (landlock_shortfall())
        puts(landlock_shortfall());
    if (sshd->key_file_count == 0)
        puts("Anyone may come, so run this under an account of its own: see driftty-host(6).");
    putchar('\n');
}

/* The arcade goes on when nobody reads its output. */
static void report(const struct sshd *sshd, enum sshd_event event, const char *text)
{
    char now[sizeof "YYYY-MM-DD HH:MM"] = "";
    struct tm parts;
    if (localtime_r(&(time_t){time(NULL)}, &parts))
        strftime(now, sizeof now, "%Y-%m-%d %H:%M", &parts);
    if (event == SSHD_LISTENING)
        print_invitation(sshd);
    else
        printf("%s  %s\n", now, text);
    fflush(stdout);
    if (event == SSHD_REFUSAL) /* an edit may have damaged the key */
        read_keys(sshd->key_files, sshd->key_file_count, false);
}

/* Visitors get none of the host's own settings, unless the command line names them. */
static void write_visitors_config(const struct request *request, struct buffer *file)
{
    const struct config *config = &request->config;
    for (int i = 0; i < setting_count; i++) {
        const struct setting *setting = &setting_table[i];
        if (config->overridden[i] || (request->given[FLAG_CONFIG] && config->stored[i]) ||
            text_after(setting->name, "arcade.") || text_after(setting->name, "online.folder"))
            ini_set(file, setting_section(setting).text, setting_key(setting),
                    setting_format(setting, &config->settings).text);
    }
}

/* A name, or an address with no port: one colon would bring a port, and IPv6 has more. */
static bool is_address(const char *text)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-:%";
    const char *colon = strchr(text, ':');
    return !text[strspn(text, allowed)] && (!colon || strchr(colon + 1, ':'));
}

enum status command_host(const struct request *request)
{
    const char *address = request->given[FLAG_LISTEN];
    if (!request->given[FLAG_ALLOW] && !request->given[FLAG_ANYONE])
        return output_usage_error(WHO_MAY_COME);
    if (address && !is_address(address))
        return output_usage_error("--listen takes an address, such as 127.0.0.1; the port goes in "
                                  "--port");
    if (geteuid() == 0)
        return output_error(&(struct error){
            "visitors would be logging in as root; run this as an ordinary user, such as one "
            "that \"useradd -m -s /bin/sh arcade\" makes"});
    if (read_keys(request->key_files, request->key_file_count, false) != STATUS_DONE)
        return STATUS_FAILED;

    struct buffer config = {0};
    write_visitors_config(request, &config);
    struct sshd sshd = {request->program,        address,
                        request->port,           request->key_files,
                        request->key_file_count, buffer_text(&config),
                        .report = report};
    struct error error;
    const bool served = sshd_prepare(&sshd, &error) && sshd_run(&sshd, &error);
    file_unlock(&sshd.lock);
    buffer_free(&config);
    if (!served)
        return output_error(&error);
    report(&sshd, SSHD_VISIT, "The arcade is closed");
    return STATUS_DONE;
}
