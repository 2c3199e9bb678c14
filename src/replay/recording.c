#include "driftty/replay/recording.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

struct recording {
    const struct race *race; /* null once it has ended */
    struct replay replay;
    struct chunk_writer writer;
    size_t size; /* of the chunks that are complete */
};

static void begin_chunk(struct recording *recording)
{
    struct replay *replay = &recording->replay;
    chunk_begin(&recording->writer, LIST_PUSH(replay->chunks, replay->chunk_count));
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
    chunk_writer_init(&recording->writer, &race->world);
    begin_chunk(recording);
    return recording;
}

void recording_free(struct recording *recording)
{
    if (!recording)
        return;
    chunk_writer_free(&recording->writer);
    replay_free(&recording->replay);
    free(recording);
}

static void change_chunk(struct recording *recording)
{
    const struct replay *replay = &recording->replay;
    chunk_end(&recording->writer);
    recording->size += chunk_size(&replay->chunks[replay->chunk_count - 1]);
    if (replay->ticks >= REPLAY_MAX_TICKS || recording->size >= REPLAY_MAX_BYTES)
        recording->race = NULL;
    else
        begin_chunk(recording);
}

void recording_add(struct recording *recording)
{
    if (!recording->race)
        return;
    chunk_add(&recording->writer, recording->race->commands, &recording->race->events);
    if (++recording->replay.ticks % CHUNK_TICKS == 0)
        change_chunk(recording);
}

const struct replay *recording_finish(struct recording *recording)
{
    struct replay *replay = &recording->replay;
    if (!recording->race)
        return replay;
    recording->race = NULL;
    chunk_end(&recording->writer);
    if (replay->chunk_count - 1 > replay_chunk_at(replay->ticks))
        chunk_free(&replay->chunks[--replay->chunk_count]); /* it was begun, and got no step */
    return replay;
}
