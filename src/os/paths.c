#include "driftty/os/paths.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/os/process.h"

static const struct {
    const char *variable, *within_home;
} BASES[] = {
    [PATH_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
    [PATH_DATA] = {"XDG_DATA_HOME", ".local/share"},
    [PATH_STATE] = {"XDG_STATE_HOME", ".local/state"},
};

PRINTF_LIKE(1, 2)
static struct path compose(const char *format, ...)
{
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= PATH_SIZE)
        path.text[0] = '\0';
    return path;
}

struct path paths_join(const char *folder, const char *name)
{
    if (!*folder || !*name)
        return compose("%s", folder);
    return compose("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

struct path paths_parent(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return compose("%s", *path ? "." : "");
    return compose("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

struct path paths_absolute(const char *path)
{
    char folder[PATH_SIZE];
    return *path && *path != '/' && getcwd(folder, sizeof folder) ? paths_join(folder, path)
                                                                  : compose("%s", path);
}

static struct path within_ours(struct path base, const char *name)
{
    return paths_join(paths_join(base.text, "driftty").text, name);
}

struct path paths_user(enum path_base base, const char *name)
{
    const char *chosen = process_variable(BASES[base].variable);
    if (*chosen == '/')
        return within_ours(compose("%s", chosen), name);
    return within_ours(paths_join(process_variable("HOME"), BASES[base].within_home), name);
}

/* The index-th absolute entry of a list with colons, or nothing. */
static struct path list_entry(const char *list, int index)
{
    while (*list) {
        const size_t length = strcspn(list, ":");
        if (*list == '/' && index-- == 0)
            return compose("%.*s", (int)length, list);
        list += length + (list[length] == ':');
    }
    return (struct path){""};
}

struct path paths_system_config(int index, const char *name)
{
    const char *list = process_variable("XDG_CONFIG_DIRS");
    return within_ours(list_entry(list_entry(list, 0).text[0] ? list : "/etc/xdg", index), name);
}

static bool make_one(const char *folder, struct error *error)
{
    if (mkdir(folder, S_IRWXU) == 0)
        return true;
    const int cause = errno == EEXIST ? ENOTDIR : errno;
    struct stat status;
    if (stat(folder, &status) == 0 && S_ISDIR(status.st_mode))
        return true;
    return error_at(error, folder, 0, "cannot make this folder: %s", strerror(cause));
}

struct path paths_shorten(const char *path)
{
    const char *home = process_variable("HOME"), *rest = text_after(path, home);
    return strlen(home) > 1 && rest && *rest == '/' ? compose("~%s", rest) : compose("%s", path);
}

bool paths_make_folder(const char *folder, struct error *error)
{
    struct path path = compose("%s", folder);
    if (!*path.text)
        return error_set(error, "there is no folder to save in; set HOME");
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!make_one(path.text, error))
            return false;
        *slash = '/';
    }
    return make_one(path.text, error);
}

bool paths_over_ssh(void)
{
    return *process_variable("SSH_CONNECTION") || *process_variable("SSH_CLIENT") ||
           *process_variable("SSH_TTY");
}
