/* Keeps unsaved work in a file as it goes on, in case the game is ended from outside. Each editor
 * has a file of its own, which stays until the player saves or discards what is in it. */
#ifndef DRIFTTY_EDITOR_RECOVERY_H
#define DRIFTTY_EDITOR_RECOVERY_H

#include "driftty/os/file.h"
#include "editor/editor.h"

/* Call the first after each change. The second writes the file if that is due, and returns when it
 * must be called again. */
void editor_recovery_schedule(struct editor *self);
double editor_recovery_update(struct editor *self);
/* For when the editor ends. If there is unsaved work, the app's exit message says how it went. */
void editor_recovery_save(struct editor *self);
/* The names of the files that no editor has open, oldest first, and where one of them is. */
struct file_list editor_recovery_list(void);
struct path editor_recovery_path(const char *name);
/* "2030-01-31 18:05", from a file's name. */
struct editor_recovery_time {
    char text[32];
};
struct editor_recovery_time editor_recovery_time(const char *name);
/* Opens the file as unsaved work. A failure is shown to the player. */
bool editor_recovery_load(struct editor *self, const char *name);
/* Both let go of the open track's file, if it has one. Closing leaves it for another editor. */
void editor_recovery_remove(struct editor *self);
void editor_recovery_close(struct editor *self);
/* Asks about the newest file, if there is one. */
void editor_recovery_offer(struct editor *self);

#endif
