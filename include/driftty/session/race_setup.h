/* What is to be raced, and where: all that a command line or the set-up screen decides. */
#ifndef DRIFTTY_SESSION_RACE_SETUP_H
#define DRIFTTY_SESSION_RACE_SETUP_H

#include "driftty/base/buffer.h"
#include "driftty/os/clock.h"
#include "driftty/os/paths.h"
#include "driftty/race/awards.h"
#include "driftty/replay/ghost.h"
#include "driftty/settings/config.h"
#include "driftty/store/records.h"

struct race_setup {
    struct race_plan plan;     /* its seed is the track's too */
    bool fixed_laps;           /* the plan's laps override a track file's */
    char track[PATH_SIZE];     /* a name or a path; empty for a generated track */
    enum layout layout;        /* of a generated road; it may be mixed, but not auto */
    struct bubble_plan bubble; /* the size of a generated track; its seed is not used */
    bool reverse;              /* any road is driven the other way */
    bool shuffle;              /* the seed picks the rivals, except on a daily track */
    enum hills hills;          /* see race_setup_has_hills */
    bool from_menu;            /* or like it; it decides what each auto is */
    struct clock_date day;     /* of a daily track; else empty */
    int round;                 /* of a cup, from 0 */
    /* The settings cannot change it, and no other race follows it. It is opened on a track that is
     * built already, which `track` only names. */
    bool fixed_terms;
    const struct ghost *challenge; /* somebody's lap, shown in place of the player's own; or null */
    const struct targets *targets; /* of a contest; or null */
};

struct race_caption {
    char text[160];
};

/* Short enough to read out to a friend. */
uint64_t race_setup_fresh_seed(void);
/* The car that the settings give, which is never auto. */
enum car_kind race_setup_car(const struct settings *settings, bool from_menu);
/* On a generated track, from the settings' seed or a fresh one. */
struct race_setup race_setup_make(const struct settings *settings, int players);
/* The same for the menus, where the auto layout is mixed and the auto car is the drifter. */
struct race_setup race_setup_make_for_menu(const struct settings *settings, int players);
/* For the menus' race, until a difficulty has been chosen. It is not saved, since the config file
 * also sets the races of scripts. */
void race_setup_default_to_easy(struct config *config);
/* Applies whatever the player changed between two states of the settings, and leaves the rest as
 * the command line or a menu chose it. */
void race_setup_apply_changes(struct race_setup *setup, const struct settings *before,
                              const struct settings *after);
/* The seed is the date as a number, and the size follows from it. It becomes a flat ring. */
void race_setup_make_daily(struct race_setup *setup, struct clock_date day);
/* A fresh seed and a cup's first round; a mixed layout changes over. A daily track is replaced by
 * one of the settings' layout and size. */
void race_setup_reseed(struct race_setup *setup, const struct settings *settings);

/* Whether the track is a road from the seed, and then this round's layout, which is not mixed. */
bool race_setup_has_layout(const struct race_setup *setup);
enum layout race_setup_layout(const struct race_setup *setup);
/* Whether a flat road is laid over hills. */
bool race_setup_has_hills(const struct race_setup *setup);
/* Whether the track is a loop of tiles from the seed, as race_setup_bubble describes. */
bool race_setup_is_bubble(const struct race_setup *setup);
struct bubble_plan race_setup_bubble(const struct race_setup *setup);
/* False in an arena, where a cup is run as a pursuit. */
bool race_setup_is_cup(const struct race_setup *setup, const struct track *track);
/* The name or path of this round's track; empty for a generated one. */
const char *race_setup_track_name(const struct race_setup *setup);

/* The track or the arena of a setup that names none. The caller frees it. */
struct track_source race_setup_generate(const struct race_setup *setup);
/* Gives a designed track the setup's hills and direction. False if it stays as it is. */
bool race_setup_alter(const struct race_setup *setup, struct track_source *source);
/* Builds this round's track, for the caller to free. `warnings` may be null. */
bool race_setup_build_track(const struct race_setup *setup, struct track *track,
                            struct warnings *warnings, struct error *error);
/* Whether the race could be finished there. */
bool race_setup_check_track(const struct race_setup *setup, const struct track *track,
                            struct error *error);
/* Builds and checks. On failure there is nothing to free. */
bool race_setup_load_track(const struct race_setup *setup, struct track *track,
                           struct error *error);
/* This round as it is raced on that track. */
struct race_plan race_setup_plan(const struct race_setup *setup, const struct track *track);

/* "seed 42 circuit", "daily 2030-01-31 ring" or the track's title; after "cup 2/5," in a cup, and
 * before "hilly" and "reversed". */
struct race_caption race_setup_caption(const struct race_setup *setup, const struct track *track);
/* The same for printed text, which scripts read: no comma, and a ring goes by its seed alone. */
struct race_caption race_setup_heading(const struct race_setup *setup, const struct track *track);
/* Appends the word, in quotes if a shell needs them. */
void shell_add_word(struct buffer *out, const char *word);
/* Appends the shell command that starts the same race, or the same cup, for anyone. */
void race_setup_command(const struct race_setup *setup, const struct race *race,
                        struct buffer *out);

/* Loads somebody's best lap from their ghost or replay, makes the setup a time trial against it in
 * its car, and builds its track. A ghost in format 1 holds no track, so that is looked for in the
 * catalogue. If `track` is built already, the lap must be one of it. The ghost must outlive the
 * setup, and the caller frees it and the track whatever comes of this. */
bool challenge_load(const char *path, struct ghost *ghost, struct race_setup *setup,
                    struct track *track, struct error *error);

/* What a list or a menu shows of a setup's track: its shape, and the player's best there. Starts
 * zeroed. */
struct track_summary {
    bool built; /* or else `error` says why not */
    struct error error;
    struct track track;
    struct race_plan plan; /* as it would be raced */
    struct race_caption caption;
    struct record_entry best; /* its value is 0 where no lap is on record */
    bool best_had_items;      /* such a lap earns no medal */
    struct targets medals;    /* worked out only when there is a best lap, or for a time trial */
};

void track_summary_load(struct track_summary *summary, const struct race_setup *setup,
                        const struct storage *storage);
void track_summary_free(struct track_summary *summary);

#endif
