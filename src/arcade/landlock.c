#include "driftty/arcade/landlock.h"

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#define NO_LANDLOCK "This system has no Landlock, so a bug in the game could expose your files."

#ifdef SYS_landlock_create_ruleset
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driftty/base/scalar.h"
#include "driftty/os/paths.h"

/* The kernel's interface is spelt out, since a system's header is often older than its kernel. */
enum { ASK_VERSION = 1, RULE_FOR_PATH = 1, ALL_TCP = 3, ALL_SCOPES = 3 };
enum { SINCE_REFER = 2, SINCE_TRUNCATE, SINCE_TCP, SINCE_IOCTL, SINCE_SCOPES, SINCE_CONNECT = 9 };
enum {
    FS_EXECUTE = 1 << 0,
    FS_WRITE = 1 << 1,
    FS_READ = 1 << 2,
    FS_LIST = 1 << 3,
    FS_REMOVE_FOLDER = 1 << 4,
    FS_REMOVE = 1 << 5,
    FS_MAKE_FOLDER = 1 << 7,
    FS_MAKE_FILE = 1 << 8,
    FS_MAKE_SOCKET = 1 << 9,
    FS_REFER = 1 << 13,
    FS_TRUNCATE = 1 << 14,
    FS_IOCTL = 1 << 15,
    FS_CONNECT = 1 << 16,
    FS_OF_FILES = FS_EXECUTE | FS_WRITE | FS_READ | FS_TRUNCATE,
};

struct ruleset {
    uint64_t files, network, scopes;
};

struct __attribute__((packed)) path_rule {
    uint64_t allowed;
    int32_t descriptor;
};

/* No links can be made, which a program that is not confined might follow. */
static const uint64_t rights_for_use[] = {
    [LANDLOCK_READ] = FS_READ | FS_LIST,
    [LANDLOCK_WRITE] = FS_READ | FS_LIST | FS_WRITE | FS_TRUNCATE | FS_MAKE_FILE | FS_MAKE_FOLDER |
                       FS_REMOVE | FS_REMOVE_FOLDER | FS_REFER,
    [LANDLOCK_SOCKETS] = FS_READ | FS_LIST | FS_MAKE_SOCKET | FS_REMOVE | FS_CONNECT,
    [LANDLOCK_RUN] = FS_READ | FS_EXECUTE,
};

static const struct landlock_rule system_rules[] = {
    {"/usr/lib", LANDLOCK_READ},         {"/usr/lib64", LANDLOCK_READ},
    {"/usr/share", LANDLOCK_READ},       {"/etc/terminfo", LANDLOCK_READ},
    {"/etc/ld.so.cache", LANDLOCK_READ}, {"/dev/urandom", LANDLOCK_READ},
    {"/dev/null", LANDLOCK_WRITE},       {"/lib/terminfo", LANDLOCK_READ},
};

static long version(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, ASK_VERSION);
}

static struct ruleset all_rights(void)
{
    const long known = version();
    const uint64_t first_unknown = known >= SINCE_CONNECT    ? FS_CONNECT << 1
                                   : known >= SINCE_IOCTL    ? FS_CONNECT
                                   : known >= SINCE_TRUNCATE ? FS_IOCTL
                                   : known >= SINCE_REFER    ? FS_TRUNCATE
                                                             : FS_REFER;
    return (struct ruleset){first_unknown - 1, known >= SINCE_TCP ? ALL_TCP : 0,
                            known >= SINCE_SCOPES ? ALL_SCOPES : 0};
}

static void allow(int ruleset, const char *path, enum landlock_use use)
{
    /* This is O_PATH, which only _GNU_SOURCE would declare. Opening a pipe must not disturb it. */
    enum { ONLY_THE_PATH = 010000000 };
    struct path_rule rule = {rights_for_use[use] & all_rights().files,
                             open(path, ONLY_THE_PATH | O_CLOEXEC)};
    struct stat status;
    if (rule.descriptor < 0)
        return;
    if (fstat(rule.descriptor, &status) != 0 || !S_ISDIR(status.st_mode))
        rule.allowed &= FS_OF_FILES;
    syscall(SYS_landlock_add_rule, ruleset, RULE_FOR_PATH, &rule, 0);
    close(rule.descriptor);
}

/* A room's server is this program again, wherever it and its libraries are installed. The
 * descriptions of terminals are installed beside curses. */
static void allow_loaded_files(int ruleset)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    char line[2 * PATH_SIZE];
    while (maps && fgets(line, sizeof line, maps)) {
        line[strcspn(line, "\n")] = '\0';
        const char *path = strchr(line, '/');
        if (!path || !strstr(line, " r-xp "))
            continue;
        allow(ruleset, path, LANDLOCK_RUN);
        allow(ruleset, paths_join(paths_parent(path).text, "../share/terminfo").text,
              LANDLOCK_READ);
    }
    if (maps)
        fclose(maps);
}

/* Only a build with the leak sanitizer has this function, and that must read /proc. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__attribute__((weak)) void __lsan_do_leak_check(void);

bool landlock_confine(const struct landlock_rule *rules, int count, struct error *error)
{
    if (version() < 1)
        return true;
    const struct ruleset rights = all_rights();
    const int ruleset = (int)syscall(SYS_landlock_create_ruleset, &rights, sizeof rights, 0);
    allow_loaded_files(ruleset);
    if (__lsan_do_leak_check)
        allow(ruleset, "/proc", LANDLOCK_READ);
    for (int i = 0; i < COUNT_OF(system_rules); i++)
        allow(ruleset, system_rules[i].path, system_rules[i].use);
    for (int i = 0; i < count; i++)
        if (rules[i].path)
            allow(ruleset, rules[i].path, rules[i].use);
    const bool confined = (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                           syscall(SYS_landlock_restrict_self, ruleset, 0) == 0) ||
                          error_set(error, "the game cannot confine itself: %s", strerror(errno));
    close(ruleset);
    return confined;
}

const char *landlock_shortfall(void)
{
    const long known = version();
    if (known < 1)
        return NO_LANDLOCK;
    if (known < SINCE_TCP)
        return "This kernel's Landlock keeps the game from your files, but not from the network.";
    if (known < SINCE_CONNECT)
        return "This kernel's Landlock keeps the game from your files and from TCP, but not from "
               "your programs' sockets.";
    return NULL;
}
#else
bool landlock_confine(const struct landlock_rule *rules, int count, struct error *error)
{
    (void)rules;
    (void)count;
    (void)error;
    return true;
}

const char *landlock_shortfall(void)
{
    return NO_LANDLOCK;
}
#endif
