/* Whole files: read within a limit, saved so that a crash or a full disk loses nothing, locked
 * against other programs, and listed. Every error names the file. */
#ifndef DRIFTTY_OS_FILE_H
#define DRIFTTY_OS_FILE_H

#include <stddef.h>

#include "driftty/base/buffer.h"
#include "driftty/base/error.h"
#include "driftty/os/paths.h"

#define FILE_STANDARD_INPUT "/dev/stdin"
#define FILE_STANDARD_OUTPUT "/dev/stdout"

struct file_lock {
    int descriptor;
    char name[PATH_SIZE + sizeof ".lock"];
};

struct file_list {
    char **names;
    int count;
};

/* False only when nothing is there, so that a file which cannot be read is still reported. */
bool file_exists(const char *path);
/* Whether it is a pipe or a device, which can be neither read twice nor replaced. */
bool file_is_stream(const char *path);
bool file_same(const char *path, const char *other);

/* Replaces the contents of `out`. Refuses a folder, and more than `max_bytes`. A pipe is read to
 * its end, however long that takes, but a named one is given up if no writer comes in two seconds.
 */
bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *error);

/* Writes a new file beside the old one and renames it into place, following symbolic links and
 * keeping the mode. Refuses a read-only file. A device or a pipe is simply written to. What killed
 * saves have left in that folder is removed. */
bool file_save(const char *path, const void *bytes, size_t size, struct error *error);
/* Finds out beforehand what it can of whether a save would work. */
bool file_can_save(const char *path, struct error *error);
/* Saves, after making the folders above the file. */
bool file_save_with_folders(const char *path, const void *bytes, size_t size, struct error *error);

/* Fills `name` with the first of PATH.damaged-1, PATH.damaged-2 and so on that is free. */
void file_name_for_damaged(const char *path, struct buffer *name);
/* Saves a copy under that name, so that a later failure still leaves the original in place.
 * `notice` then tells the player where it is. */
bool file_copy_damaged(const char *path, const struct buffer *contents, struct error *notice,
                       struct error *error);

/* Waits up to ten seconds to be the only holder, for a read, a change and a save of `path`. The
 * lock is on PATH.lock, whose folders are made, and it ends with the process. Unlocking removes
 * that file. */
bool file_lock(struct file_lock *lock, const char *path, struct error *error);
void file_unlock(struct file_lock *lock);
/* Whether anyone holds that lock now, this process included. */
bool file_is_locked(const char *path);

/* The names, without the folder, of the visible files that end in `extension` (".track"), sorted
 * bytewise. A folder that is missing or cannot be read has none. */
struct file_list file_list(const char *folder, const char *extension);
/* Likewise the folders that are in it. */
struct file_list file_list_folders(const char *folder);
void file_list_add(struct file_list *list, const char *name);
void file_list_free(struct file_list *list);

/* The space that the folder's visible files take on the disk, with those of the folders in it. */
size_t file_folder_bytes(const char *folder);
/* With all that is in it. Links are not followed. */
bool file_remove_folder(const char *folder, struct error *error);

#endif
