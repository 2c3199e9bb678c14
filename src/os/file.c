#include "driftty/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/os/clock.h"

#define TEMPORARY_PREFIX ".driftty-"
#define PIPE_WRITER_TIMEOUT_S 2.0
#define LOCK_TIMEOUT_S 10.0
enum { TEMPORARY_DIGITS = 16 };
enum { MAX_LINKS = 40, NEW_FILE_MODE = 0666, MODE_BITS = 0777 };

/* Reports errno. */
static bool fail(struct error *error, const char *path, const char *verb)
{
    if (!*path)
        return error_set(error, "cannot %s a file without a name; is HOME set?", verb);
    return error_at(error, path, 0, "cannot %s it: %s", verb, strerror(errno));
}

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

void file_name_for_damaged(const char *path, struct buffer *name)
{
    int copy = 0;
    do {
        buffer_clear(name);
        buffer_printf(name, "%s.damaged-%d", path, ++copy);
    } while (access(name->data, F_OK) == 0);
}

bool file_copy_damaged(const char *path, const struct buffer *contents, struct error *notice,
                       struct error *error)
{
    struct buffer aside = {0};
    file_name_for_damaged(path, &aside);
    const bool saved = file_save(aside.data, buffer_text(contents), contents->size, error);
    if (saved)
        error_at(notice, aside.data, 0,
                 "a damaged file was set aside here; what was legible is kept");
    buffer_free(&aside);
    return saved;
}

bool file_is_stream(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

bool file_same(const char *path, const char *other)
{
    struct stat a, b;
    return strcmp(path, other) == 0 || (stat(path, &a) == 0 && stat(other, &b) == 0 &&
                                        a.st_dev == b.st_dev && a.st_ino == b.st_ino);
}

static bool refuse_size(const char *path, size_t max_bytes, struct error *error)
{
    if (max_bytes >= 1024)
        return error_at(error, path, 0, "is too large; the limit is %zu KiB", max_bytes / 1024);
    return error_at(error, path, 0, "is too large; the limit is %zu bytes", max_bytes);
}

static bool read_all(int file, const char *path, size_t max_bytes, struct buffer *out,
                     struct error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return fail(error, path, "read");
    if (S_ISDIR(status.st_mode))
        return error_at(error, path, 0, "is a folder, not a file");
    if (S_ISREG(status.st_mode) && (uintmax_t)status.st_size > max_bytes)
        return refuse_size(path, max_bytes, error);

    const bool named_pipe = S_ISFIFO(status.st_mode) && strcmp(path, FILE_STANDARD_INPUT) != 0;
    const double deadline = clock_now() + PIPE_WRITER_TIMEOUT_S;
    while (out->size <= max_bytes) {
        char block[16384];
        const ssize_t count = read(file, block, sizeof block);
        /* A pipe that its writer has yet to open reads as ended. */
        const bool early = count == 0 && out->size == 0 && named_pipe;
        if (count > 0)
            buffer_add(out, block, (size_t)count);
        else if (count == 0 && !early)
            return true;
        else if (early && !clock_wait_to_retry(deadline))
            return error_at(error, path, 0, "is a pipe that no program is writing to");
        else if (count < 0 && errno == EAGAIN)
            clock_wait_to_retry(INFINITY);
        else if (count < 0 && errno != EINTR)
            return fail(error, path, "read");
    }
    return refuse_size(path, max_bytes, error);
}

bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *error)
{
    buffer_clear(out);
    const int file = strcmp(path, FILE_STANDARD_INPUT) == 0
                         ? dup(STDIN_FILENO)
                         : open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return fail(error, path, "read");
    const bool done = read_all(file, path, max_bytes, out, error);
    close(file);
    if (!done)
        buffer_clear(out);
    return done;
}

static bool write_all(int file, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(file, bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

/* Closes the file, and leaves errno at the first thing that went wrong. */
static bool finish(int file, bool written)
{
    const int cause = errno;
    const bool closed = close(file) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static struct path follow_links(const char *path)
{
    struct path resolved = paths_join(path, "");
    for (int i = 0; i < MAX_LINKS; i++) {
        struct path target = {""};
        if (readlink(resolved.text, target.text, sizeof target.text - 1) <= 0)
            break;
        resolved = *target.text == '/' ? target
                                       : paths_join(paths_parent(resolved.text).text, target.text);
    }
    return resolved;
}

/* Makes the rename itself last. Some file systems refuse, and the file is in place regardless. */
static void sync_folder(const char *folder)
{
    const int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

static bool is_temporary(const char *name)
{
    const char *digits = text_after(name, TEMPORARY_PREFIX);
    return digits && strspn(digits, "0123456789abcdef") == TEMPORARY_DIGITS &&
           !digits[TEMPORARY_DIGITS];
}

/* A save locks its temporary file, so one that can be locked was left by a save that was killed. */
static void remove_abandoned_temporaries(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        if (!is_temporary(entry->d_name))
            continue;
        const struct path path = paths_join(folder, entry->d_name);
        const int file = open(path.text, O_RDWR | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
        if (file < 0)
            continue;
        if (flock(file, LOCK_EX | LOCK_NB) == 0)
            unlink(path.text);
        close(file);
    }
    closedir(entries);
}

/* Tries again if another save removed the file in the moment before it was locked. */
static int open_temporary(const char *folder, struct path *path)
{
    for (;;) {
        *path = paths_join(folder,
                           text_format(TEMPORARY_PREFIX "%016" PRIx64, clock_fresh_seed()).text);
        const int file = open(path->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        if (file < 0 || flock(file, LOCK_EX) != 0 || file_exists(path->text))
            return file;
        close(file);
    }
}

static bool replace(const char *path, const struct stat *old, const void *bytes, size_t size)
{
    const struct path target = follow_links(path);
    const struct path folder = paths_parent(target.text);
    remove_abandoned_temporaries(folder.text);
    struct path temporary;
    const int file = open_temporary(folder.text, &temporary);
    if (file < 0)
        return false;
    if (old)
        fchmod(file, old->st_mode & MODE_BITS);
    if (finish(file, write_all(file, bytes, size) && fsync(file) == 0 &&
                         rename(temporary.text, target.text) == 0)) {
        sync_folder(folder.text);
        return true;
    }
    const int cause = errno;
    unlink(temporary.text);
    errno = cause;
    return false;
}

static bool write_in_place(const char *path, const void *bytes, size_t size)
{
    /* Opened without blocking, so that a pipe which nobody reads is an error and not a hang. */
    const int file = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    return file >= 0 && finish(file, fcntl(file, F_SETFL, 0) == 0 && write_all(file, bytes, size));
}

bool file_save(const char *path, const void *bytes, size_t size, struct error *error)
{
    struct stat old;
    bool saved;
    if (stat(path, &old) != 0)
        saved = errno == ENOENT && replace(path, NULL, bytes, size);
    else if (S_ISREG(old.st_mode))
        saved = access(path, W_OK) == 0 && replace(path, &old, bytes, size);
    else
        saved = write_in_place(path, bytes, size);
    return saved || fail(error, path, "save");
}

bool file_can_save(const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (errno == ENOENT && access(paths_parent(follow_links(path).text).text, W_OK) == 0) ||
               fail(error, path, "save");
    if (S_ISDIR(status.st_mode))
        return error_at(error, path, 0, "is a folder, not a file");
    return access(path, W_OK) == 0 || fail(error, path, "save");
}

bool file_save_with_folders(const char *path, const void *bytes, size_t size, struct error *error)
{
    return paths_make_folder(paths_parent(path).text, error) && file_save(path, bytes, size, error);
}

/* A holder removes the file as it lets go, so a lock on one that has lost its name is worthless. */
static bool still_named(int file, const char *name)
{
    struct stat held, named;
    return fstat(file, &held) == 0 && stat(name, &named) == 0 && held.st_ino == named.st_ino;
}

static bool lock_within(struct file_lock *lock, const char *path, double seconds,
                        struct error *error)
{
    lock->descriptor = -1;
    if (!paths_make_folder(paths_parent(path).text, error))
        return false;
    /* The file itself will not do: a save replaces it, and the lock would stay with the old one. */
    snprintf(lock->name, sizeof lock->name, "%s.lock", path);
    const double deadline = clock_now() + seconds;
    do {
        const int file = open(lock->name, O_RDWR | O_CREAT | O_CLOEXEC, NEW_FILE_MODE);
        if (file < 0)
            return fail(error, path, "lock");
        const bool locked = flock(file, LOCK_EX | LOCK_NB) == 0;
        if (!locked && errno != EWOULDBLOCK && errno != EINTR)
            return finish(file, false) || fail(error, path, "lock");
        if (locked && still_named(file, lock->name)) {
            lock->descriptor = file;
            return true;
        }
        close(file);
    } while (clock_wait_to_retry(deadline));
    errno = EWOULDBLOCK;
    return error_at(error, path, 0, "another driftty keeps it locked");
}

bool file_lock(struct file_lock *lock, const char *path, struct error *error)
{
    return lock_within(lock, path, LOCK_TIMEOUT_S, error);
}

bool file_is_locked(const char *path)
{
    struct file_lock lock;
    const bool locked = !lock_within(&lock, path, 0, NULL) && errno == EWOULDBLOCK;
    file_unlock(&lock);
    return locked;
}

void file_unlock(struct file_lock *lock)
{
    if (lock->descriptor < 0)
        return;
    unlink(lock->name);
    close(lock->descriptor);
    lock->descriptor = -1;
}

static bool is_listed(const char *folder, const char *name, const char *extension, mode_t type)
{
    const size_t length = strlen(name), ending = strlen(extension);
    struct stat status;
    return *name != '.' && length > ending && text_same(name + length - ending, extension) &&
           stat(paths_join(folder, name).text, &status) == 0 && (status.st_mode & S_IFMT) == type;
}

void file_list_add(struct file_list *list, const char *name)
{
    *LIST_PUSH(list->names, list->count) = memory_clone(name, (int)strlen(name) + 1, 1);
}

/* The program keeps LC_COLLATE at C, so alphasort goes by bytes. */
static struct file_list list_of_type(const char *folder, const char *extension, mode_t type)
{
    struct file_list list = {0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (is_listed(folder, entries[i]->d_name, extension, type))
            file_list_add(&list, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return list;
}

struct file_list file_list(const char *folder, const char *extension)
{
    return list_of_type(folder, extension, S_IFREG);
}

struct file_list file_list_folders(const char *folder)
{
    return list_of_type(folder, "", S_IFDIR);
}

void file_list_free(struct file_list *list)
{
    for (int i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (struct file_list){0};
}

size_t file_folder_bytes(const char *folder) /* NOLINT(misc-no-recursion) */
{
    enum { STAT_BLOCK_BYTES = 512 };
    DIR *entries = opendir(folder);
    if (!entries)
        return 0;
    size_t bytes = 0;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        struct stat status;
        if (entry->d_name[0] == '.' ||
            fstatat(dirfd(entries), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        bytes += (size_t)status.st_blocks * STAT_BLOCK_BYTES;
        if (S_ISDIR(status.st_mode))
            bytes += file_folder_bytes(paths_join(folder, entry->d_name).text);
    }
    closedir(entries);
    return bytes;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

bool file_remove_folder(const char *folder, struct error *error)
{
    enum { OPEN_FOLDERS = 8 };
    return nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 ||
           fail(error, folder, "remove");
}
