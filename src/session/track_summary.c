#include "driftty/session/track_summary.h"

void track_summary_load(struct track_summary *summary, const struct race_setup *setup)
{
    track_summary_free(summary);
    summary->built = race_setup_load_track(setup, &summary->track, &summary->error);
    if (!summary->built)
        return;
    summary->plan = race_setup_plan(setup, &summary->track);
    summary->caption = race_setup_caption(setup, &summary->track);
    const struct records records = records_default();
    if (records_best_lap(&records, records_digest(&summary->track), false, &summary->best) ||
        modes[summary->plan.rules.mode].has_medals)
        summary->medals = medals_for_track(&summary->track);
}

void track_summary_free(struct track_summary *summary)
{
    track_free(&summary->track);
    *summary = (struct track_summary){0};
}
