/* A replay as a file, which holds its track too, and the player's folder of them: the last race,
 * and those that were saved. */
#ifndef DRIFTTY_STORE_REPLAY_FILE_H
#define DRIFTTY_STORE_REPLAY_FILE_H

#include "driftty/replay/replay.h"
#include "driftty/store/storage.h"

/* All or nothing. The folder must exist. */
bool replay_file_save(const struct replay *replay, const char *path, struct error *error);
/* Whether the file says that it is a replay, whatever state it is in. */
bool replay_file_is_one(const char *path);
/* On failure there is nothing to free, and the error names the file. */
bool replay_file_load(struct replay *replay, const char *path, struct error *error);

enum { REPLAY_NAME_SIZE = 256 };

/* What a list shows of a replay. The result is the first car's. */
struct replay_entry {
    char name[REPLAY_NAME_SIZE]; /* of the file */
    bool last;                   /* the last race, which the next will replace */
    int order;                   /* higher if it was saved later; 0 where only the date tells */
    bool damaged;                /* then nothing below is known */
    int64_t date;
    char title[SOURCE_NAME_SIZE];
    char driver[NAME_SIZE];
    struct rules rules;
    enum difficulty difficulty;
    double seconds; /* that it plays for */
    enum car_state car_state;
    int place, score, wave;
    double race_time, best_lap;
};

struct replay_list {
    struct replay_entry *entries;
    int count;
};

/* Of the file of that name. */
struct path replay_folder_path(const struct storage *storage, const char *name);

bool replay_folder_keep_last(const struct storage *storage, const struct replay *replay,
                             struct error *error);
/* Saves it under a new name, made of the date, the track and the mode, and gives that name. */
bool replay_folder_save(const struct storage *storage, const struct replay *replay,
                        char name[REPLAY_NAME_SIZE], struct error *error);
bool replay_folder_delete(const struct storage *storage, const char *name, struct error *error);

/* The last race first, then the latest to be saved. Free `entries`. */
struct replay_list replay_folder_list(const struct storage *storage);

#endif
