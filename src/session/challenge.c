/* Somebody's best lap, from their ghost or replay, as a time trial to be raced against it. */
#include "driftty/session/race_setup.h"

#include <string.h>

#include "driftty/os/file.h"
#include "driftty/replay/replay.h"
#include "driftty/store/catalog.h"
#include "driftty/store/ghost_file.h"
#include "driftty/store/replay_file.h"
#include "driftty/store/track_file.h"

/* A ghost's last point is up to a step past the line. */
#define SAME_LENGTH_M 1.5

/* Of the player with the best lap, or in a race without players the rival. */
static void record_best_lap(const struct replay *replay, struct playback *playback,
                            struct ghost *ghost)
{
    const struct world *world = &playback->world;
    playback_seek(playback, replay->ticks);
    const struct rules *rules = &world->rules;
    const int car = laps_fastest_car(world, rules->players ? rules->players : rules->cars);
    if (modes[rules->mode].in_arena || laps_best_time(&world->progress[car]) == 0)
        return;
    ghost_from_replay(ghost, replay, car);
    if (strcmp(replay->roster.names[car], "You") != 0) /* a lone player with no name */
        text_copy(ghost->name, sizeof ghost->name, replay->roster.names[car]);
}

static bool read_replay(const char *path, struct ghost *ghost, struct track_source *source,
                        struct error *error)
{
    struct replay replay;
    if (!replay_file_load(&replay, path, error))
        return false;
    struct playback *playback = playback_new(&replay, error);
    if (playback) {
        record_best_lap(&replay, playback, ghost);
        playback_free(playback);
        *source = source_clone(&replay.source);
        error_set(error, "no lap is finished in this replay, so there is none to race");
    }
    replay_free(&replay);
    return ghost->lap_time > 0 || error_at(error, path, 0, "%s", error->text);
}

/* Whether the lap is as long as the track's, and all within its barriers. */
static bool is_lap_of(const struct ghost *ghost, const struct track *track)
{
    const double length = ghost->points[ghost->point_count - 1].distance;
    bool fits = track->source.kind != TRACK_ARENA && !track_has_heights(track) &&
                fabs(length - track->length) < SAME_LENGTH_M;
    struct track_spot spot;
    for (int i = 0; fits && i < ghost->point_count; i++)
        fits = track_locate(track, ghost->points[i].pose.at, &spot);
    return fits;
}

/* By the digest in the file's name, or by the lap's shape where the file has been renamed. */
static bool find_track(const char *path, const struct ghost *ghost, struct track *track)
{
    uint64_t digest = 0;
    const bool named = ghost_file_digest(path, &digest);
    struct catalog catalog = catalog_list();
    bool found = false;
    for (int i = 0; !found && i < catalog.count; i++) {
        if (!catalog_load(catalog.entries[i].name, track, NULL, NULL))
            continue;
        found = named ? records_digest(track) == digest : is_lap_of(ghost, track);
        if (!found)
            track_free(track);
    }
    catalog_free(&catalog);
    return found;
}

static bool settle_track(const char *path, const struct ghost *ghost, struct track *own,
                         struct track *track, struct error *error)
{
    const bool given = track->gate_count > 0 || track->source.kind == TRACK_ARENA;
    const bool has_own = own->gate_count > 0;
    if (given)
        return (has_own ? records_digest(own) == records_digest(track) : is_lap_of(ghost, track)) ||
               error_at(error, path, 0,
                        "this lap was not driven on the track that the flags give%s",
                        has_own ? "; it holds its own, so leave them out" : "");
    if (has_own) {
        *track = *own;
        *own = (struct track){0};
        return true;
    }
    return find_track(path, ghost, track) ||
           error_at(error, path, 0,
                    "this ghost is from driftty 1.0 and holds no track, and none that \"driftty "
                    "tracks\" lists is its own; add the --seed or --track that it was driven on");
}

bool challenge_load(const char *path, struct ghost *ghost, struct race_setup *setup,
                    struct track *track, struct error *error)
{
    if (file_is_stream(path))
        return error_at(error, path, 0, "--ghost needs a file, and this is a pipe or a device");
    struct track_source source = {0};
    struct track own = {0}; /* stays unbuilt for a file that holds none */
    const bool read = replay_file_is_one(path) ? read_replay(path, ghost, &source, error)
                                               : ghost_file_read(path, ghost, &source, error);
    const bool loaded = read &&
                        (source.line == 0 || track_file_build(path, &source, &own, error)) &&
                        settle_track(path, ghost, &own, track, error);
    source_free(&source);
    track_free(&own);
    if (!loaded)
        return false;
    setup->plan.rules.mode = MODE_TRIAL;
    rules_set_car(&setup->plan.rules, ghost->car);
    text_copy(setup->track, sizeof setup->track, path);
    setup->reverse = false;
    setup->hills = HILLS_OFF;
    setup->fixed_terms = true;
    setup->challenge = ghost;
    return true;
}
