#include "driftty/race/replay.h"

#include <stdlib.h>
#include <string.h>

/* A race being run again, and recorded again to be compared. */
struct rerun {
    struct world world;
    struct reel_reader reader;
    struct reel_writer writer;
};

void replay_free(struct replay *replay)
{
    source_free(&replay->source);
    for (int i = 0; i < replay->reel_count; i++)
        reel_free(&replay->reels[i]);
    free(replay->reels);
    *replay = (struct replay){0};
}

bool replay_build_track(const struct replay *replay, struct track *track, struct error *error)
{
    struct track_faults faults = {0};
    return track_build(track, &replay->source, &faults) ||
           error_set(error, "the replay's track cannot be built: %s", faults.list[0].text);
}

int replay_reel_at(int tick)
{
    return int_max(tick - 1, 0) / REEL_TICKS;
}

void replay_final_world(const struct replay *replay, struct world *world)
{
    const int last = replay->reel_count - 1;
    struct reel_reader reader;
    reel_reader_init(&reader, sample_shape(&replay->plan.rules, &replay->source));
    reel_open(&reader, &replay->reels[last]);
    reel_wind(&reader, replay->ticks - last * REEL_TICKS);
    world_init(world, NULL, &replay->plan.rules);
    world->tick = replay->ticks;
    sample_apply(&reader.shape, reader.samples.row, reader.samples.row, 1, world);
    reel_reader_free(&reader);
}

static bool same_strip(const struct reel *a, const struct reel *b, enum reel_strip strip)
{
    const size_t size = a->strips[strip].size;
    return size == b->strips[strip].size &&
           memcmp(buffer_text(&a->strips[strip]), buffer_text(&b->strips[strip]), size) == 0;
}

static bool same_last_check(const struct reel *again, const struct reel *recorded)
{
    const struct buffer *ours = &again->strips[REEL_CHECKS];
    const struct buffer *theirs = &recorded->strips[REEL_CHECKS];
    return ours->size <= theirs->size && ours->data[ours->size - 1] == theirs->data[ours->size - 1];
}

static bool differs(const struct world *world, struct error *error)
{
    return error_set(error, "the race differs from its recording at tick %d (race time %.2f s)",
                     world->tick, world_time(world));
}

static bool rerun_reel(struct rerun *rerun, const struct reel *recorded, struct reel *again,
                       int end, struct error *error)
{
    struct world *world = &rerun->world;
    const int start = world->tick;
    struct command commands[WORLD_CARS] = {0};
    struct events events;
    reel_open(&rerun->reader, recorded);
    reel_begin(&rerun->writer, again);
    while (world->tick < end) {
        reel_next_commands(&rerun->reader, commands);
        world_step(world, commands, &events);
        reel_add(&rerun->writer, commands, &events);
        if (!same_last_check(again, recorded))
            return differs(world, error);
    }
    reel_end(&rerun->writer);
    if (!same_strip(again, recorded, REEL_CHECKS))
        return differs(world, error);
    return same_strip(again, recorded, REEL_SAMPLES) ||
           error_set(error, "what it shows from tick %d to %d is not what its commands drive",
                     start, end);
}

static bool rerun_reels(struct rerun *rerun, const struct replay *replay, struct error *error)
{
    bool same = true;
    for (int i = 0; i < replay->reel_count && same; i++) {
        struct reel again = {0};
        const int end = int_min((i + 1) * REEL_TICKS, replay->ticks);
        same = rerun_reel(rerun, &replay->reels[i], &again, end, error);
        reel_free(&again);
    }
    return same;
}

bool replay_verify(const struct replay *replay, struct error *error)
{
    if (replay->rules_version != RULES_VERSION)
        return error_set(error,
                         "the rules differ: it was driven under version %d and these are "
                         "version %d, so it can be watched but not verified",
                         replay->rules_version, RULES_VERSION);
    struct track track;
    if (!replay_build_track(replay, &track, error))
        return false;
    struct rerun rerun;
    world_start(&rerun.world, &track, &replay->plan.rules);
    reel_writer_init(&rerun.writer, &rerun.world);
    reel_reader_init(&rerun.reader, rerun.writer.shape);
    const bool same = rerun_reels(&rerun, replay, error);
    reel_reader_free(&rerun.reader);
    reel_writer_free(&rerun.writer);
    track_free(&track);
    return same;
}
