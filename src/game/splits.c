#include "driftty/game/splits.h"

#include <string.h>

static void keep_lap(struct best_sectors *best, const double splits[SECTORS])
{
    if (laps_time_beats(splits[SECTORS - 1], best->splits[SECTORS - 1]))
        memcpy(best->splits, splits, sizeof best->splits);
}

static void end_sector(struct splits *splits, double time)
{
    struct best_sectors *best = &splits->best;
    const int sector = splits->passed++ % SECTORS;
    const double taken = time - (sector > 0 ? splits->lap[sector - 1] : 0);
    splits->time = splits->lap[sector] = time;
    splits->gap = best->splits[sector] > 0 ? time - best->splits[sector] : 0;
    splits->best_sector = taken < best->sectors[sector];
    if (laps_time_beats(taken, best->sectors[sector]))
        best->sectors[sector] = taken;
    if (sector == SECTORS - 1)
        keep_lap(best, splits->lap);
}

void splits_update(struct splits *splits, const struct world *world, int car)
{
    const struct progress *progress = &world->progress[car];
    const double travelled = progress->distance - splits->distance;
    const double beyond =
        progress->distance - (splits->passed + 1) * world->track->length / SECTORS;
    const bool at_line = splits->passed % SECTORS == SECTORS - 1;
    splits->distance = progress->distance;
    if (at_line ? progress->laps <= splits->passed / SECTORS
                : beyond < 0 || travelled <= 0 || progress->car_state != CAR_RACING)
        return;
    splits->tick = world->tick;
    end_sector(splits, at_line
                           ? progress->lap_times[progress->laps - 1]
                           : world_time(world) - beyond / travelled * TICK_S - progress->lap_began);
}

void best_sectors_merge(struct best_sectors *best, const struct best_sectors *other)
{
    keep_lap(best, other->splits);
    for (int sector = 0; sector < SECTORS; sector++)
        if (laps_time_beats(other->sectors[sector], best->sectors[sector]))
            best->sectors[sector] = other->sectors[sector];
}

double best_sectors_sum(const struct best_sectors *best)
{
    double sum = 0;
    for (int sector = 0; sector < SECTORS; sector++)
        sum += best->sectors[sector];
    return best->splits[SECTORS - 1] > 0 ? sum : 0;
}
