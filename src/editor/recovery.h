/* Keeps unsaved work when the game is ended from outside. Each time makes a file of its own, which
 * stays until the player saves or discards what is in it. */
#ifndef DRIFTTY_EDITOR_RECOVERY_H
#define DRIFTTY_EDITOR_RECOVERY_H

#include "driftty/os/file.h"
#include "editor/editor.h"

/* Does nothing without unsaved work. The app's exit message says how it went. */
void editor_recovery_save(struct editor *self);
/* The names of the files, oldest first, and where one of them is. */
struct file_list editor_recovery_list(void);
struct path editor_recovery_path(const char *name);
/* "2030-01-31 18:05", from a file's name. */
struct editor_recovery_time {
    char text[32];
};
struct editor_recovery_time editor_recovery_time(const char *name);
/* Opens the file as unsaved work. A failure is shown to the player. */
bool editor_recovery_load(struct editor *self, const char *name);
/* Removes the file that the open track came from, if it did. */
void editor_recovery_remove(struct editor *self);
/* Asks about the newest file, if there is one. */
void editor_recovery_offer(struct editor *self);

#endif
