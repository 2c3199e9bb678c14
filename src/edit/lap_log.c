#include "driftty/edit/lap_log.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

void lap_log_observe(struct lap_log *log, const struct world *world)
{
    const struct track *track = world->track;
    const struct progress *progress = &world->progress[0];
    if (track->source.node_count == 0)
        return;
    if (!log->nodes) {
        log->count = track->source.node_count;
        log->nodes = LIST_CLONE(track->source.nodes, log->count);
        log->speeds_kmh = MEMORY_NEW(double, log->count);
    }
    const double kmh = real_clamp(floor(vec_length(world->bodies[0].velocity) * KMH_PER_MPS + 0.5),
                                  NODE_MIN_SPEED_KMH, NODE_MAX_SPEED_KMH);
    const int gate = progress->gate - log->laps * track->gate_count;
    while (log->next < log->count && track->waypoints[log->next].gate <= gate)
        log->speeds_kmh[log->next++] = kmh;
    if (progress->laps <= log->laps)
        return;
    /* The first lap begins from a standstill, so the line's speed is taken at the lap's end. */
    log->speeds_kmh[0] = kmh;
    log->next = 0;
    const double seconds = progress->lap_times[log->laps++];
    if (log->best == 0 || seconds < log->best) {
        log->best = seconds;
        for (int i = 0; i < log->count; i++)
            log->nodes[i].speed_kmh = log->speeds_kmh[i];
    }
}

void lap_log_free(struct lap_log *log)
{
    free(log->nodes);
    free(log->speeds_kmh);
    *log = (struct lap_log){0};
}

bool lap_log_fits(const struct lap_log *log, const struct track_source *source)
{
    if (log->best == 0 || log->count != source->node_count)
        return false;
    for (int i = 0; i < log->count; i++)
        if (vec_distance(log->nodes[i].at, source->nodes[i].at) > 0)
            return false;
    return true;
}

void lap_log_apply(const struct lap_log *log, struct track_source *source)
{
    for (int i = 0; i < log->count; i++)
        source->nodes[i].speed_kmh = log->nodes[i].speed_kmh;
}
