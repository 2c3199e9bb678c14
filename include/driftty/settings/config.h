/* The settings in force, and the files that they come from. Each layer overrides the one before:
 * the defaults, $XDG_CONFIG_DIRS, the player's file, and overrides from the command line. */
#ifndef DRIFTTY_SETTINGS_CONFIG_H
#define DRIFTTY_SETTINGS_CONFIG_H

#include "driftty/base/buffer.h"
#include "driftty/os/paths.h"
#include "driftty/settings/settings.h"

enum { CONFIG_MAX_BYTES = 4 * 1024 * 1024 };

/* A plain value, with nothing to free. */
struct config {
    struct settings settings; /* in force; change them through config_change */
    struct warnings warnings; /* about the files, with their paths */
    struct path path;         /* the player's file; empty when there is no home or none was read */
    bool saving;              /* clear it for changes that last only until the program ends */
    bool overridden[SETTINGS_MAX];
    bool stored[SETTINGS_MAX];  /* a file or the player has given it a value, even the default */
    bool unsaved[SETTINGS_MAX]; /* changed, and not yet in the file */
};

/* The defaults alone: no file is read, and none is saved. */
void config_start(struct config *config);
/* Starts afresh and reads the files. `path` replaces the player's file; with null, the
 * usual one is read. A wrong line is only a warning, and so is a usual file that cannot be read.
 * It fails only when `path` cannot be read. */
bool config_load(struct config *config, const char *path, struct error *error);
/* Reads one more file, if it is there, and makes it the player's. */
void config_add_file(struct config *config, const char *path);

/* Sets "section.key" for this run only. The error is setting_parse's, without the name. */
bool config_override(struct config *config, const char *name, const char *value,
                     struct error *error);
/* The same from "section.key=value", with an error that names the key. */
bool config_override_pair(struct config *config, const char *pair, struct error *error);
/* Whether the value in force is an override's. */
bool config_overridden(const struct config *config, const char *name);
/* Whether the value in force was chosen: by a file, an override or the player. */
bool config_chosen(const struct config *config, const char *name);
/* Whether the view or the style was. Until then a race is seen from above, in ASCII. */
bool config_has_picture(const struct config *config);
/* Has the next config_change save that key, even if its value stays the same. */
void config_keep(struct config *config, const char *name);

/* Puts `wanted`, a changed copy of the settings, in force and saves the keys that differ, leaving
 * the rest of the file as it is at that moment. On failure the change is still in force, and is
 * saved with the next. */
bool config_change(struct config *config, const struct settings *wanted, struct error *error);

/* Appends the settings as a config file, with a comment on each. */
void config_print(const struct settings *settings, struct buffer *out);

#endif
