/* Keeps unsaved work in a file as it goes on, in case the game is ended from outside. Each editor
 * has a file of its own, which stays until the player saves or discards what is in it. */
#ifndef DRIFTTY_EDITOR_AUTOSAVE_H
#define DRIFTTY_EDITOR_AUTOSAVE_H

#include "driftty/os/file.h"
#include "editor/comments.h"

struct autosave {
    struct path path;      /* empty while there is none */
    struct file_lock lock; /* held while there is one, so that no other editor offers it */
    struct buffer written; /* the snapshot that is in it */
    double due;            /* when it is next brought up to date; 0 while nothing has changed */
    bool failing;          /* and the player has been told */
};

/* Call it after each change, and write the file once that is `due`. */
void autosave_schedule(struct autosave *autosave, double now);
bool autosave_write(struct autosave *autosave, const struct track_source *source,
                    const struct comments *comments, struct error *error);
/* Takes over the file that the source was recovered from. */
void autosave_adopt(struct autosave *autosave, const struct path *path,
                    const struct track_source *source);
/* Both let go of the file, if there is one. Closing leaves it for another editor. */
void autosave_remove(struct autosave *autosave);
void autosave_close(struct autosave *autosave);

/* The names of the files that no editor has open, oldest first, and where one of them is. */
struct file_list autosave_list(void);
struct path autosave_path(const char *name);
/* "2030-01-31 18:05", from a file's name. */
struct autosave_time {
    char text[32];
};
struct autosave_time autosave_time(const char *name);

#endif
