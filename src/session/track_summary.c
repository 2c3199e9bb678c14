#include "driftty/session/track_summary.h"

/* Laps with and without items are recorded apart. Those like the coming race come first. */
static bool load_best_lap(struct track_summary *summary, const struct storage *storage)
{
    const uint64_t digest = records_digest(&summary->track);
    const bool items = summary->plan.rules.items;
    const enum car_kind car = summary->plan.rules.models[0];
    const bool alike = records_best_lap(storage, digest, car, items, &summary->best);
    const bool found = alike || records_best_lap(storage, digest, car, !items, &summary->best);
    summary->best_had_items = found && (alike ? items : !items);
    return found;
}

void track_summary_load(struct track_summary *summary, const struct race_setup *setup,
                        const struct storage *storage)
{
    track_summary_free(summary);
    summary->built = race_setup_load_track(setup, &summary->track, &summary->error);
    if (!summary->built)
        return;
    summary->plan = race_setup_plan(setup, &summary->track);
    summary->caption = race_setup_caption(setup, &summary->track);
    if (load_best_lap(summary, storage) || modes[summary->plan.rules.mode].has_medals)
        summary->medals = medals_for_track(&summary->track, summary->plan.rules.models[0]);
}

void track_summary_free(struct track_summary *summary)
{
    track_free(&summary->track);
    *summary = (struct track_summary){0};
}
