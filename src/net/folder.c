#include "net/transport.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driftty/base/hash.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/room/server.h"

#define SOCKET_EXTENSION ".room"
#define LINK_PREFIX ".local/state/driftty/rooms-"
#define HOLD_FILE "held"
#define LOCK_WITHIN_S 3.0
#define ANSWER_WITHIN_S 5.0

enum { MAX_VISITORS_ROOMS = 4, JOIN_TRIES = 3, EXEC_FAILED = 127 };

struct folder {
    struct path path;
    bool shared;
    DIR *entries; /* null if it does not exist */
    bool locks_link;
    struct file_lock link_lock;
};

/* Where this login would keep the account's rooms. */
static struct path login_folder(void)
{
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    const char *temporary = getenv("TMPDIR");
    struct stat status;
    /* Under su or sudo the variable can be another account's. */
    if (runtime && runtime[0] == '/' && stat(runtime, &status) == 0 && status.st_uid == geteuid())
        return paths_join(runtime, "driftty");
    return paths_join(temporary && temporary[0] == '/' ? temporary : "/tmp",
                      text_format("driftty-%ju", (uintmax_t)geteuid()).text);
}

/* Why the folder cannot be trusted, or null. A shared one is meant to be written to by others, but
 * must not be one that just anybody could have made. */
static const char *find_fault(const struct folder *folder)
{
    struct stat status, parent;
    if (fstat(dirfd(folder->entries), &status) != 0 ||
        fstatat(dirfd(folder->entries), "..", &parent, 0) != 0)
        return strerror(errno);
    if (!folder->shared && status.st_uid != geteuid())
        return "another user owns it";
    if (!folder->shared && (status.st_mode & (S_IRWXG | S_IRWXO)))
        return "other users have access to it, and its mode must be 700";
    if (status.st_uid != geteuid() && status.st_uid != 0 && (parent.st_mode & S_IWOTH))
        return "another user made it where anyone could have; have root own it";
    if ((parent.st_mode & S_IWOTH) && !(parent.st_mode & S_ISVTX))
        return "anyone could replace it, since anyone can write to the folder above it";
    return NULL;
}

static void folder_close(struct folder *folder)
{
    if (folder->entries)
        closedir(folder->entries);
    if (folder->locks_link)
        file_unlock(&folder->link_lock);
}

/* It replaces any that was open. */
static bool open_checked(struct folder *folder, struct path wanted, bool make, struct error *error)
{
    if (folder->entries)
        closedir(folder->entries);
    folder->entries = NULL;
    folder->path = wanted;
    char *path = folder->path.text;
    /* A final slash would have a link followed. */
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/'; end--)
        path[end - 1] = '\0';
    if (make && mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
        return error_at(error, path, 0, "the folder for rooms cannot be made: %s", strerror(errno));
    const int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0 && errno == ENOENT && !folder->shared && !make)
        return true;
    folder->entries = descriptor < 0 ? NULL : fdopendir(descriptor);
    const char *fault = folder->entries                      ? find_fault(folder)
                        : errno == ELOOP || errno == ENOTDIR ? "it is a link or a file"
                                                             : strerror(errno);
    return !fault || error_at(error, path, 0, "this cannot be the folder for rooms: %s", fault);
}

static bool socket_address(const struct folder *folder, const char *name,
                           struct sockaddr_un *address)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    const int length =
        snprintf(address->sun_path, sizeof address->sun_path, "%s/%s", folder->path.text, name);
    return length < (int)sizeof address->sun_path;
}

/* -1 if nobody listens there. With `tidy`, a socket that its server has left behind is removed.
 * A server whose queue is full, as a stopped one's soon is, gives an unconnected socket. */
static int connect_to(const struct folder *folder, const char *name, bool tidy)
{
    struct stat status;
    struct sockaddr_un address;
    if (fstatat(dirfd(folder->entries), name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        !S_ISSOCK(status.st_mode) || !socket_address(folder, name, &address))
        return -1;
    const int descriptor = descriptor_prepare(socket(AF_UNIX, SOCK_STREAM, 0));
    if (descriptor < 0 || connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0 ||
        errno == EAGAIN)
        return descriptor;
    if (tidy && errno == ECONNREFUSED)
        unlinkat(dirfd(folder->entries), name, 0);
    close(descriptor);
    return -1;
}

/* Connects to at most `most` of the rooms whose sockets' names have that part. */
static int connect_to_each(const struct folder *folder, const char *part, bool tidy, int *sockets,
                           int most)
{
    if (!folder->entries)
        return 0;
    int count = 0;
    rewinddir(folder->entries);
    for (const struct dirent *entry; count < most && (entry = readdir(folder->entries));) {
        const char *extension = strrchr(entry->d_name, '.');
        if (extension && strcmp(extension, SOCKET_EXTENSION) == 0 && strstr(entry->d_name, part))
            count += (sockets[count] = connect_to(folder, entry->d_name, tidy)) >= 0;
    }
    return count;
}

static int count_rooms(const struct folder *folder, const char *part, bool tidy)
{
    int sockets[ROOMS_PER_FOLDER];
    const int count = connect_to_each(folder, part, tidy, sockets, ROOMS_PER_FOLDER);
    for (int i = 0; i < count; i++)
        close(sockets[i]);
    return count;
}

/* Logins differ in their variables, and so in their folders. This link leads them all to the one
 * that was last joined. It ignores XDG_STATE_HOME, which they can differ in too, and it has the
 * machine's name, since several machines can share a home. */
static struct path account_link(void)
{
    struct utsname machine = {0};
    uname(&machine);
    const char *home = getenv("HOME");
    return paths_join(home ? home : "", text_format(LINK_PREFIX "%s", machine.nodename).text);
}

static bool is_held(const struct folder *folder)
{
    const int file = openat(dirfd(folder->entries), HOLD_FILE, O_RDONLY | O_CLOEXEC);
    const bool held = file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0;
    if (file >= 0)
        close(file);
    return held;
}

/* The account's folder is the linked one for as long as that has a room, or is held. Only the
 * account's own is ever made. The link is then locked until folder_close, so that two logins who
 * come at once choose alike. With a home that cannot be written to, each login keeps to its own.
 * Close the folder whatever comes of this. */
static bool folder_open(struct folder *folder, const struct net_address *address, bool make,
                        struct error *error)
{
    *folder = (struct folder){.shared = address->folder && address->folder[0]};
    if (folder->shared && address->folder[0] != '/')
        return error_set(error, "online.folder must be a whole path, which begins with a slash");
    if (folder->shared)
        return open_checked(folder, paths_join(address->folder, ""), false, error);
    const struct path link = account_link(), own = login_folder();
    folder->locks_link = make && file_lock(&folder->link_lock, link.text, NULL);
    struct path linked = {""};
    const bool elsewhere = readlink(link.text, linked.text, sizeof linked.text - 1) <= 0 ||
                           strcmp(linked.text, own.text) != 0;
    if (elsewhere && open_checked(folder, linked, false, NULL) && folder->entries &&
        (is_held(folder) || count_rooms(folder, "", false) > 0))
        return true;
    const bool opened = open_checked(folder, own, make, error);
    if (opened && elsewhere && folder->locks_link) {
        unlink(link.text);
        (void)!symlink(own.text, link.text);
    }
    return opened;
}

int folder_connect_to_all(const struct net_address *address, int sockets[ROOMS_PER_FOLDER],
                          struct error *error)
{
    struct folder folder;
    const int count = folder_open(&folder, address, false, error)
                          ? connect_to_each(&folder, "", false, sockets, ROOMS_PER_FOLDER)
                          : -1;
    folder_close(&folder);
    return count;
}

/* The server is a grandchild in a session of its own, so that it outlives this program and its
 * terminal. The listening socket is its standard input, and it holds nothing else of ours. */
static void start_server(const char *program, int listener)
{
    const pid_t child = fork();
    if (child == 0) {
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, NULL);
        if (setsid() < 0 || fork() != 0)
            _exit(0);
        dup2(listener, STDIN_FILENO);
        fcntl(STDIN_FILENO, F_SETFD, 0); /* which dup2 leaves alone if the two are one */
        const int null = open("/dev/null", O_WRONLY);
        dup2(null, STDOUT_FILENO);
        dup2(null, STDERR_FILENO);
        descriptor_close_from(STDERR_FILENO + 1);
        execlp(program, program, "serve", (char *)NULL);
        _exit(EXEC_FAILED);
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
}

static bool can_make_room(const struct folder *folder, const char *program, const char *origin,
                          struct error *error)
{
    if (!program)
        return error_set(error, "there is no such room, and none can be made from here");
    if (origin[0] && count_rooms(folder, origin, true) >= MAX_VISITORS_ROOMS)
        return error_set(error, "%d rooms that you made are open, which is the limit; join one",
                         MAX_VISITORS_ROOMS);
    return count_rooms(folder, "", true) < ROOMS_PER_FOLDER ||
           error_set(error, "there are %d rooms, which is the limit; join one of them",
                     ROOMS_PER_FOLDER);
}

/* The name has the maker's user id, since nobody else can remove a stale socket from a folder with
 * the sticky bit. It also has the origin of a visitor, whose rooms are counted by that. Who can
 * reach it is for the folder's mode to say. */
static int make_room(const struct folder *folder, const char *prefix, const char *origin,
                     const char *program, struct error *error)
{
    const struct formatted_text name =
        text_format("%s%ju%s" SOCKET_EXTENSION, prefix, (uintmax_t)geteuid(), origin);
    struct sockaddr_un address;
    if (!socket_address(folder, name.text, &address)) {
        error_at(error, folder->path.text, 0, "the path is too long for a room's socket");
        return -1;
    }
    const int listener = descriptor_prepare(socket(AF_UNIX, SOCK_STREAM, 0));
    const mode_t mask = umask(S_IXUSR | S_IXGRP | S_IXOTH);
    const bool bound = bind(listener, (struct sockaddr *)&address, sizeof address) == 0;
    umask(mask);
    const int descriptor =
        bound && listen(listener, ROOM_PEERS) == 0 ? connect_to(folder, name.text, false) : -1;
    if (descriptor >= 0)
        start_server(program, listener);
    else
        error_at(error, folder->path.text, 0, "no room can be made there: %s", strerror(errno));
    close(listener);
    return descriptor;
}

static bool lock(int descriptor)
{
    const double deadline = clock_now() + LOCK_WITHIN_S;
    while (flock(descriptor, LOCK_EX | LOCK_NB) != 0)
        if (!clock_wait_to_retry(deadline))
            return false;
    return true;
}

/* A room's name is only ever hashed into a path. Rooms are made under the folder's lock, so two
 * players who make the same one at once end up together. */
static int find_or_make(const struct folder *folder, const char *room,
                        const struct net_address *address, struct error *error)
{
    const int folder_descriptor = dirfd(folder->entries);
    uint64_t hash = HASH_START;
    const struct name_key key = text_name_key(room);
    hash_bytes(&hash, key.text, strlen(key.text));
    char prefix[sizeof "0123456789abcdef-"], origin[sizeof "@0123"] = "";
    if (address->visit)
        snprintf(origin, sizeof origin, "@%04" PRIx16, address->visit->origin);
    snprintf(prefix, sizeof prefix, "%016" PRIx64 "-", hash);
    int descriptor = -1;
    if (connect_to_each(folder, prefix, false, &descriptor, 1))
        return descriptor;
    if (!lock(folder_descriptor))
        error_at(error, folder->path.text, 0, "another program keeps the folder for rooms locked");
    else if (!connect_to_each(folder, prefix, true, &descriptor, 1) &&
             can_make_room(folder, address->program, origin, error))
        descriptor = make_room(folder, prefix, origin, address->program, error);
    flock(folder_descriptor, LOCK_UN);
    return descriptor;
}

/* The file is left open, and so locked. */
struct path rooms_folder_hold(const struct net_address *address)
{
    struct folder folder;
    const bool opened = folder_open(&folder, address, true, NULL);
    if (opened && folder.locks_link)
        flock(openat(dirfd(folder.entries), HOLD_FILE, O_RDONLY | O_CREAT | O_CLOEXEC, S_IRUSR),
              LOCK_SH);
    folder_close(&folder);
    return opened ? folder.path : (struct path){""};
}

/* Whether there is something to read in time, which may be only the end. */
static bool ask(int descriptor, const struct buffer *request)
{
    const double deadline = clock_now() + ANSWER_WITHIN_S;
    struct buffer unsent = {0};
    buffer_add(&unsent, request->data, request->size);
    while (descriptor_send(descriptor, &unsent) && unsent.size > 0 &&
           descriptor_wait(descriptor, POLLOUT, deadline))
        continue;
    buffer_free(&unsent);
    return descriptor_wait(descriptor, POLLIN, deadline);
}

/* A server that was just ending closes without a word, and the next try makes a new one. */
int folder_join(const struct net_address *address, const char *room, const struct buffer *request,
                struct error *error)
{
    bool in_time = true;
    for (int try = 0; try < JOIN_TRIES && in_time; try++) {
        struct folder folder;
        const int descriptor = folder_open(&folder, address, true, error) && folder.entries
                                   ? find_or_make(&folder, room, address, error)
                                   : -1;
        folder_close(&folder);
        if (descriptor < 0)
            break;
        in_time = ask(descriptor, request);
        if (in_time && recv(descriptor, &(char){0}, 1, MSG_PEEK) == 1)
            return descriptor;
        close(descriptor);
        error_set(error, "the server of room %s %s", room,
                  in_time ? "did not start, or is overloaded" : "does not answer");
    }
    return -1;
}
