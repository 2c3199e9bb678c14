/* What the drifter allows: races found by a search over key presses, against the lazy player's and
 * the expert rival's. Nothing here is timed, so the figures are the same on every machine. */
#include <stdio.h>

#include "support/model_search.h"
#include "support/rivals.h"

/* The search is slow, so only every so many tracks are raced without the boost too. */
enum { LAPS = 3, NO_BOOST_EVERY = 4, TWISTIEST = 5, MOST_TRACKS = 100 };

struct track_times {
    double twist;                          /* radians of corner for each metre */
    double lazy, expert, search, no_boost; /* 0 where it was not raced */
};

static double twist_of(const struct track *track)
{
    double turn = 0;
    for (struct corner corner = corner_after(track, 0); corner.entry < track->length;
         corner = corner_after(track, corner.end_gate))
        turn += corner.turn;
    return turn / track->length;
}

static double search(const struct track *track, bool no_boost, bool no_brakes)
{
    const struct model_search terms = {CAR_DRIFTER, LAPS, no_boost, .no_brakes = no_brakes};
    return model_search_run(&terms, track, NULL).time;
}

static struct track_times race_track(const struct track *track, int index)
{
    struct race_plan plan = {
        .rules = {.laps = LAPS, .cars = 1, .players = 1, .seed = (uint64_t)index + 1}};
    rules_set_car(&plan.rules, CAR_DRIFTER);
    struct rivals_style style = {0};
    return (struct track_times){
        .expert = rivals_watch(track, CAR_DRIFTER, DIFFICULTY_EXPERT, &style),
        .twist = twist_of(track),
        .lazy =
            model_racer_run(&(struct model_racer){.skill = MODEL_LAZY}, track, &plan, NULL).time,
        .search = search(track, false, false),
        .no_boost = index % NO_BOOST_EVERY ? 0 : search(track, true, false),
    };
}

static void report(const char *where, const struct track_times *times, int count)
{
    double found = 0;
    double lazy = 0;
    double expert = 0;
    double no_boost = 0;
    int without = 0;
    for (const struct track_times *track = times; track < times + count; track++) {
        found += log(track->search);
        lazy += log(track->search / track->lazy);
        expert += log(track->expert / track->search);
        without += track->no_boost > 0;
        no_boost += track->no_boost > 0 ? log(track->no_boost / track->search) : 0;
    }
    printf("%s, the search's race  %.1f s  none\n", where, exp(found / count));
    printf("%s, the search against the lazy player  %.1f%% faster  at least 15\n", where,
           100 * (1 - exp(lazy / count)));
    printf("%s, the expert rival against the search  %.1f%% slower  at most 5\n", where,
           100 * (exp(expert / count) - 1));
    printf("%s, the search without boost, on %d tracks  %.1f%% slower  at least 6\n", where,
           without, 100 * (exp(no_boost / without) - 1));
}

/* Of the shipped tracks, since the seeds' are all much alike. */
static void report_twistiest(struct track_times *times, int count)
{
    double sum = 0;
    for (int done = 0; done < TWISTIEST; done++) {
        int most = TRACKS_MEASURED_SEEDS;
        for (int i = most; i < count; i++)
            if (times[i].twist > times[most].twist)
                most = i;
        times[most].twist = 0;
        struct track track;
        tracks_measured(most, &track);
        const double slower = search(&track, false, true) / times[most].search;
        printf("%s, the search without brake and handbrake  %.1f%% slower  none\n",
               track.source.title, 100 * (slower - 1));
        sum += log(slower);
        track_free(&track);
    }
    printf("those five twistiest tracks together  %.1f%% slower  at least 1.5\n",
           100 * (exp(sum / TWISTIEST) - 1));
}

int main(void)
{
    struct track_times times[MOST_TRACKS] = {{0}};
    int count = 0;
    for (struct track track; count < MOST_TRACKS && tracks_measured(count, &track); count++) {
        times[count] = race_track(&track, count);
        track_free(&track);
    }
    report("seeds", times, TRACKS_MEASURED_SEEDS);
    report("shipped", times + TRACKS_MEASURED_SEEDS, count - TRACKS_MEASURED_SEEDS);
    report_twistiest(times, count);
    return 0;
}
