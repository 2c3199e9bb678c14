#include "driftty/hud/gaps.h"

#define MARK_M 10.0
#define SLOWEST_MEAN_MPS 15.0

void gaps_observe(struct gaps *gaps, const struct world *world)
{
    double distance = 0;
    for (int car = 0; car < world->car_count; car++)
        distance = real_max(distance, world->progress[car].distance);
    const double time = world_time(world);
    if (!gaps->started)
        gaps->first = gaps->end = int_floor(distance / MARK_M) + 1;
    for (; gaps->end * MARK_M <= distance; gaps->end++) {
        const double fraction = (gaps->end * MARK_M - gaps->distance) / (distance - gaps->distance);
        gaps->times[gaps->end % GAPS_MARKS] = real_lerp(gaps->time, time, fraction);
    }
    gaps->first = int_max(gaps->first, gaps->end - GAPS_MARKS);
    if (distance >= gaps->distance) {
        gaps->distance = distance;
        gaps->time = time;
    }
    gaps->started = true;
}

/* When the leader would have been there, had it kept one speed. */
static double estimate_passing(const struct world *world, int leader, double distance)
{
    const struct progress *progress = &world->progress[leader];
    const bool finished = progress->car_state == CAR_FINISHED;
    const double reached = finished ? world->rules.laps * world->track->length : progress->distance;
    const double time = finished ? progress->lap_began : world_time(world);
    return time - (reached - distance) / real_max(reached / real_max(time, 1), SLOWEST_MEAN_MPS);
}

double gaps_seconds(const struct gaps *gaps, const struct world *world, int car, int leader)
{
    const struct progress *progress = &world->progress[car];
    if (progress->car_state == CAR_FINISHED)
        return real_max(progress->lap_began - world->progress[leader].lap_began, 0);
    const int mark = int_floor(progress->distance / MARK_M);
    const double passed =
        mark >= gaps->first && mark + 1 < gaps->end
            ? real_lerp(gaps->times[mark % GAPS_MARKS], gaps->times[(mark + 1) % GAPS_MARKS],
                        progress->distance / MARK_M - mark)
            : estimate_passing(world, leader, progress->distance);
    return real_max(world_time(world) - passed, 0);
}
