#include "driftty/replay/replay.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"

struct recording {
    const struct race *race; /* null once it has ended */
    struct replay replay;
    struct chunk_coder writer;
};

void replay_free(struct replay *replay)
{
    source_free(&replay->source);
    for (int i = 0; i < replay->chunk_count; i++)
        chunk_free(&replay->chunks[i]);
    free(replay->chunks);
    *replay = (struct replay){0};
}

bool replay_build_track(const struct replay *replay, struct track *track, struct error *error)
{
    struct track_faults faults = {0};
    return track_build(track, &replay->source, &faults) ||
           error_set(error, "the replay's track cannot be built: %s", faults.list[0].text);
}

int replay_chunk_at(int tick)
{
    return int_max(tick - 1, 0) / CHUNK_TICKS;
}

void replay_final_world(const struct replay *replay, struct world *world)
{
    const int last = replay->chunk_count - 1;
    struct chunk_coder reader;
    chunk_coder_init(&reader, &replay->plan.rules, &replay->source);
    chunk_open(&reader, &replay->chunks[last]);
    chunk_seek(&reader, replay->ticks - last * CHUNK_TICKS);
    world_init(world, NULL, &replay->plan.rules);
    world->tick = replay->ticks;
    sample_apply(&reader.shape, reader.samples.row, reader.samples.row, 1, world);
    chunk_coder_free(&reader);
}

bool replay_is_cut(const struct replay *replay, struct error *warning)
{
    size_t size = 0;
    for (int i = 0; i < replay->chunk_count; i++)
        size += chunk_size(&replay->chunks[i]);
    const bool too_long = replay->ticks >= REPLAY_MAX_TICKS;
    /* The size is looked at only as a chunk ends. */
    if (!too_long && (size < REPLAY_MAX_BYTES || replay->ticks % CHUNK_TICKS != 0))
        return false;
    error_set(warning, "it holds only the first %d minutes of the race; the limit is %s",
              replay->ticks / TICKS_PER_SECOND / 60, too_long ? "4 hours" : "24 MiB");
    return true;
}

static void begin_chunk(struct recording *recording)
{
    struct replay *replay = &recording->replay;
    chunk_begin(&recording->writer, &recording->race->world,
                LIST_PUSH(replay->chunks, replay->chunk_count));
}

struct recording *recording_new(const struct race *race)
{
    struct recording *recording = MEMORY_NEW(struct recording, 1);
    recording->race = race;
    recording->replay = (struct replay){
        .rules_version = RULES_VERSION,
        .source = source_clone(&race->world.track->source),
        .plan = race->plan,
        .roster = race->roster,
    };
    chunk_coder_init(&recording->writer, &race->world.rules, &race->world.track->source);
    begin_chunk(recording);
    return recording;
}

void recording_free(struct recording *recording)
{
    if (!recording)
        return;
    chunk_coder_free(&recording->writer);
    replay_free(&recording->replay);
    free(recording);
}

void recording_add(struct recording *recording)
{
    const struct race *race = recording->race;
    if (!race)
        return;
    chunk_add(&recording->writer, &race->world, race->commands, &race->events);
    if (++recording->replay.ticks % CHUNK_TICKS != 0)
        return;
    chunk_end(&recording->writer, &race->world);
    if (replay_is_cut(&recording->replay, NULL))
        recording->race = NULL;
    else
        begin_chunk(recording);
}

const struct replay *recording_finish(struct recording *recording)
{
    struct replay *replay = &recording->replay;
    if (!recording->race)
        return replay;
    chunk_end(&recording->writer, &recording->race->world);
    recording->race = NULL;
    if (replay->chunk_count - 1 > replay_chunk_at(replay->ticks))
        chunk_free(&replay->chunks[--replay->chunk_count]); /* it was begun, and got no step */
    return replay;
}

static bool same_stream(const struct chunk *a, const struct chunk *b, enum chunk_stream stream)
{
    const size_t size = a->streams[stream].size;
    return size == b->streams[stream].size &&
           memcmp(buffer_text(&a->streams[stream]), buffer_text(&b->streams[stream]), size) == 0;
}

static bool same_last_check(const struct chunk *again, const struct chunk *recorded)
{
    const struct buffer *ours = &again->streams[CHUNK_CHECKS];
    const struct buffer *theirs = &recorded->streams[CHUNK_CHECKS];
    return ours->size <= theirs->size && ours->data[ours->size - 1] == theirs->data[ours->size - 1];
}

/* Steps the world by a chunk's commands up to tick `end`, and records that again to compare it. */
static bool rerun_chunk(struct world *world, const struct chunk *recorded, int end,
                        struct error *error)
{
    const int start = world->tick;
    struct chunk again = {0};
    struct chunk_coder reader, writer;
    chunk_coder_init(&reader, &world->rules, &world->track->source);
    chunk_coder_init(&writer, &world->rules, &world->track->source);
    chunk_open(&reader, recorded);
    chunk_begin(&writer, world, &again);
    struct command commands[WORLD_CARS] = {0};
    bool same = true;
    while (same && world->tick < end) {
        struct events events;
        chunk_next_commands(&reader, commands);
        world_step(world, commands, &events);
        chunk_add(&writer, world, commands, &events);
        same = same_last_check(&again, recorded);
    }
    chunk_end(&writer, world);
    if (!same || !same_stream(&again, recorded, CHUNK_CHECKS))
        same = error_set(error, "the race differs from its recording at tick %d (race time %.2f s)",
                         world->tick, world_time(world));
    else if (!same_stream(&again, recorded, CHUNK_SAMPLES))
        same = error_set(error, "what it shows from tick %d to %d is not what its commands drive",
                         start, end);
    chunk_coder_free(&reader);
    chunk_coder_free(&writer);
    chunk_free(&again);
    return same;
}

bool replay_rerun(const struct replay *replay, struct track *track, struct world *world,
                  struct error *error)
{
    if (replay->rules_version != RULES_VERSION)
        return error_set(error,
                         "the rules differ: it was driven under version %d and these are "
                         "version %d, so it can be watched but not verified",
                         replay->rules_version, RULES_VERSION);
    if (!replay_build_track(replay, track, error))
        return false;
    world_start(world, track, &replay->plan.rules);
    for (int i = 0; i < replay->chunk_count; i++) {
        const int end = int_min((i + 1) * CHUNK_TICKS, replay->ticks);
        if (!rerun_chunk(world, &replay->chunks[i], end, error)) {
            track_free(track);
            return false;
        }
    }
    return true;
}

bool replay_verify(const struct replay *replay, struct error *error)
{
    struct track track;
    struct world world;
    if (!replay_rerun(replay, &track, &world, error))
        return false;
    track_free(&track);
    return true;
}
