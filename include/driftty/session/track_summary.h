/* What a list or a menu shows of a setup's track: its shape, and the player's best there. */
#ifndef DRIFTTY_SESSION_TRACK_SUMMARY_H
#define DRIFTTY_SESSION_TRACK_SUMMARY_H

#include "driftty/race/medals.h"
#include "driftty/session/race_setup.h"
#include "driftty/store/records.h"

/* Starts zeroed. */
struct track_summary {
    bool built; /* or else `error` says why not */
    struct error error;
    struct track track;
    struct race_plan plan; /* as it would be raced */
    struct race_caption caption;
    struct record_entry best; /* its value is 0 where no lap is on record */
    bool best_had_items;      /* such a lap earns no medal */
    struct medals medals;     /* worked out only when there is a best lap, or for a time trial */
};

void track_summary_load(struct track_summary *summary, const struct race_setup *setup,
                        const struct storage *storage);
void track_summary_free(struct track_summary *summary);

#endif
