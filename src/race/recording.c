#include "driftty/race/recording.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

struct recording {
    const struct race *race; /* null once it has ended */
    struct replay replay;
    struct reel_writer writer;
    size_t size; /* of the reels that are complete */
};

static void begin_reel(struct recording *recording)
{
    struct replay *replay = &recording->replay;
    reel_begin(&recording->writer, LIST_PUSH(replay->reels, replay->reel_count));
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
    reel_writer_init(&recording->writer, &race->world);
    begin_reel(recording);
    return recording;
}

void recording_free(struct recording *recording)
{
    if (!recording)
        return;
    reel_writer_free(&recording->writer);
    replay_free(&recording->replay);
    free(recording);
}

static void change_reel(struct recording *recording)
{
    const struct replay *replay = &recording->replay;
    reel_end(&recording->writer);
    recording->size += reel_size(&replay->reels[replay->reel_count - 1]);
    if (replay->ticks >= REPLAY_MAX_TICKS || recording->size >= REPLAY_MAX_BYTES)
        recording->race = NULL;
    else
        begin_reel(recording);
}

void recording_add(struct recording *recording)
{
    if (!recording->race)
        return;
    reel_add(&recording->writer, recording->race->commands, &recording->race->events);
    if (++recording->replay.ticks % REEL_TICKS == 0)
        change_reel(recording);
}

const struct replay *recording_finish(struct recording *recording)
{
    struct replay *replay = &recording->replay;
    if (!recording->race)
        return replay;
    recording->race = NULL;
    reel_end(&recording->writer);
    if (replay->reel_count - 1 > replay_reel_at(replay->ticks))
        reel_free(&replay->reels[--replay->reel_count]); /* it was begun, and got no step */
    return replay;
}
