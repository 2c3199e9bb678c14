/* What replays and sound cost in bytes and processor time. */
#include <limits.h>
#include <stdio.h>
#include <time.h>

#include "driftty/audio/audio.h"
#include "driftty/replay/replay.h"
#include "support/recorded_race.h"

enum { SEEKS = 500 };

static const struct rules usual = {.laps = 3, .cars = 5, .players = 1, .seed = 42};

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double kilobytes(const struct replay *replay)
{
    size_t size = 0;
    for (int i = 0; i < replay->chunk_count; i++)
        size += chunk_size(&replay->chunks[i]);
    return (double)size / 1000;
}

static void measure_seeking(const struct replay *replay)
{
    struct playback *playback = playback_new(replay, NULL);
    struct rng rng = rng_make(1, 0);
    const double began = cpu_seconds();
    for (int i = 0; i < SEEKS; i++)
        playback_seek(playback, rng_below(&rng, replay->ticks));
    printf("replay seek, ms  %.2f  at most 5\n", (cpu_seconds() - began) * 1000 / SEEKS);
    playback_free(playback);
}

static void measure_replays(void)
{
    struct recorded_race *recorded = recorded_race_new(NULL, usual);
    const struct replay *replay = recorded_race_run(recorded, INT_MAX);
    printf("replay of 3 laps and 5 cars, kB  %.0f  at most 200\n", kilobytes(replay));
    measure_seeking(replay);
    recorded_race_free(recorded);

    recorded =
        recorded_race_new(NULL, (struct rules){.laps = 3, .cars = 12, .items = true, .seed = 42});
    printf("replay of 3 laps and 12 cars with items, kB  %.0f  -\n",
           kilobytes(recorded_race_run(recorded, INT_MAX)));
    recorded_race_free(recorded);
}

/* A player who never moves, for longer than a recording lasts. */
static void measure_longest(void)
{
    struct recorded_race *recorded = recorded_race_new(NULL, usual);
    for (int tick = 0; tick < REPLAY_MAX_TICKS + CHUNK_TICKS; tick++)
        recorded_race_step(recorded, &(struct command){0});
    const struct replay *replay = recording_finish(recorded->recording);
    printf("longest replay, hours  %.2f  4\n", replay->ticks * TICK_S / 3600);
    printf("longest replay, MB  %.1f  at most 25\n", kilobytes(replay) / 1000);
    recorded_race_free(recorded);
}

static void measure_sound(void)
{
    struct recorded_race *recorded = recorded_race_new(NULL, usual);
    struct race *race = recorded->race;
    struct wav *wav = wav_open("/dev/null", &audio_defaults, NULL);
    const double began = cpu_seconds();
    while (!race->world.over) {
        race_step(race, NULL);
        wav_step(wav, &race->world, &race->events);
    }
    printf("sound of 5 cars, per cent of a core  %.2f  at most 3\n",
           100 * (cpu_seconds() - began) / (race->world.tick * TICK_S));
    wav_close(wav, NULL);
    recorded_race_free(recorded);
}

int main(void)
{
    measure_replays();
    measure_longest();
    measure_sound();
    return 0;
}
