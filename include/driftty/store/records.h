/* The best laps, race times and scores: for each track a set of top-ten tables, in a file of its
 * own. Any number of games may share them. */
#ifndef DRIFTTY_STORE_RECORDS_H
#define DRIFTTY_STORE_RECORDS_H

#include "driftty/game/splits.h"
#include "driftty/os/clock.h"
#include "driftty/race/race.h"
#include "driftty/store/shared_file.h"
#include "driftty/store/storage.h"
#include "driftty/track/layout.h"

enum { RECORDS_KEPT = 10, RECORDS_MAX_LABELS = 6, RECORD_WORD_SIZE = 16 };

enum record_kind {
    RECORD_LAP,
    RECORD_TIME,
    RECORD_DRIFT,
    RECORD_PURSUIT,
    RECORD_KNOCKOUT,
    RECORD_KINDS
};

extern const char *const record_kind_names[RECORD_KINDS];

struct record_track {
    uint64_t digest;
    char label[SOURCE_NAME_SIZE]; /* "Harbour", or "seed 42, 9x5"; safe to show */
    bool generated;
};

/* What two results must share to be compared. What does not bear on a kind is zero: laps, for one,
 * are compared across modes and fields of rivals. */
struct record_category {
    enum record_kind kind;
    int rules_version;
    enum car_kind car; /* the player's */
    enum mode mode;
    int laps, cars;
    enum difficulty difficulty;
    bool items;
    bool mixed; /* the rivals chose their own cars */
};

struct record_entry {
    double value; /* seconds, points or metres */
    int wave;     /* of a pursuit */
    char name[NAME_SIZE];
    char steering[RECORD_WORD_SIZE];
    struct clock_date date;
};

struct record_table {
    struct record_category category;
    struct record_entry *entries; /* the best first; of equals, the earlier */
    int count;
    struct best_sectors sectors; /* of a table of laps */
};

struct track_records {
    struct record_track track; /* with its latest title, or else its latest seed */
    /* Several seeds and files may give one track. Titles come first, and the last seeds give way.
     */
    char labels[RECORDS_MAX_LABELS][SOURCE_NAME_SIZE];
    int label_count;
    int results;            /* ever added, whether or not they ranked */
    struct clock_date date; /* of the last */
    int order;              /* higher if it was raced later; 0 where only the date tells */
    struct record_table *tables;
    int table_count;
};

struct record_list {
    struct track_records *tracks; /* the most recently raced first */
    int count;
};

/* One player's race. */
struct record_result {
    struct race_plan plan;
    int player;
    double values[RECORD_KINDS]; /* 0 where there is none */
    struct record_entry who;     /* all but the value */
    struct best_sectors sectors;
};

struct record_outcome {
    int ranks[RECORD_KINDS];       /* from 1; 0 for none in the top ten */
    double previous[RECORD_KINDS]; /* the best before it; 0 for none */
    /* Something to tell the player, or empty: a damaged file was set aside, or old seeds were
     * removed. */
    struct error notice;
};

/* Whether its values are seconds, of which less is better, and not points. */
static inline bool record_is_time(enum record_kind kind)
{
    return kind == RECORD_LAP || kind == RECORD_TIME;
}

/* Changes with anything that a car can drive on or hit, and with nothing else. */
uint64_t records_digest(const struct track *track);
/* `plan` is what generated the track, or null for one that goes by its title. */
struct record_track records_track(const struct track *track, const struct bubble_plan *plan);
/* Dated today. False when there is nothing that counts, as after any use of the autopilot. A player
 * who gave up keeps the laps that they completed. */
bool records_result(struct record_result *result, const struct race *race, int player,
                    const char *steering);
/* The table that a player competes in, in a race by this settled plan. */
struct record_category records_category(enum record_kind kind, const struct race_plan *plan,
                                        int player);

/* Null when there is none. */
struct record_table *track_records_find(const struct track_records *stored,
                                        const struct record_category *category);
/* Returns the rank that the entry took, or 0. */
int track_records_enter(struct track_records *stored, const struct record_category *category,
                        const struct record_entry *entry);
void track_records_add_result(struct track_records *stored, const struct record_track *track,
                              const struct record_result *result, struct record_outcome *outcome);
void track_records_free(struct track_records *stored);

/* As shared_file_parse. It fills empty records, all but their digest. */
enum shared_file_state records_file_parse(struct track_records *stored, const struct buffer *file,
                                          const char *path, struct error *error);
void records_file_write(struct track_records *stored, struct buffer *out);

/* A failure leaves what was stored as it was, and the ranks at 0. Past the storage's limit of
 * tracks, the oldest generated ones that were raced only once are removed, with their ghosts. Past
 * its limit of bytes any may be: the oldest first, and generated ones before the others. */
bool records_add(const struct storage *storage, const struct record_track *track,
                 const struct record_result *result, struct record_outcome *outcome,
                 struct error *error);

struct best_lap {
    struct record_entry entry;
    struct best_sectors sectors; /* of all the laps */
};

/* Zeroed when no lap has been driven there in that car, under the present rules. */
struct best_lap records_best_lap(const struct storage *storage, uint64_t digest, enum car_kind car,
                                 bool items);
/* Who drove the lap of that time there, under any rules. False when it is in no table. */
bool records_find_lap(const struct storage *storage, uint64_t digest, double seconds,
                      struct record_entry *found);

/* Every track's records, with what can be read of damaged files. `warnings` may be null. */
struct record_list records_load(const struct storage *storage, struct warnings *warnings);
void record_list_free(struct record_list *list);

#endif
