/* Any replay with a right checksum: it is refused with a message, or it can be verified, sought in,
 * seen and heard. */
#include "audio/listener.h"
#include "driftty/base/rng.h"
#include "driftty/os/paths.h"
#include "driftty/replay/replay.h"
#include "driftty/store/replay_file.h"
#include "fuzz/fuzz.h"

enum { VERIFIED_TICKS = COUNTDOWN_TICKS + TICKS_PER_SECOND, SCENES = 2, SCENE_TICKS = 90 };

/* Only the start is run again. Cut short, a valid replay differs at its end, which is no matter. */
static void verify_briefly(struct replay replay)
{
    struct error error;
    replay.ticks = int_min(replay.ticks, VERIFIED_TICKS);
    replay.chunk_count = 1;
    if (!replay_verify(&replay, &error))
        fuzz_require_harmless(error.text);
}

static void hear(const struct world *world, const struct events *events, int car)
{
    const struct listeners listeners = {.first = car, .count = 1};
    struct car_sound sounds[WORLD_CARS];
    listener_cars(world, listeners, sounds);
    for (int i = 0; i < events->count; i++)
        (void)listener_event(world, listeners, &events->list[i]);
}

static void watch(const struct replay *replay, struct playback *playback, uint64_t seed)
{
    struct rng rng = rng_make(seed, 0);
    const struct world *world = &playback->world;
    struct view *view = view_new(world->track, seed);
    for (int scene = 0; scene < SCENES; scene++) {
        const int start = rng_below(&rng, replay->ticks + 1);
        const int car = rng_below(&rng, world->rules.cars);
        view_reset(view);
        for (int tick = start; tick < start + SCENE_TICKS; tick++) {
            playback_seek(playback, tick);
            view_observe(view, world, &playback->events);
            hear(world, &playback->events, car);
        }
        fuzz_draw(view,
                  (struct view_scene){.world = world,
                                      .roster = &replay->roster,
                                      .follow = {car, 1},
                                      .split = world->rules.players > 1},
                  rng_next(&rng));
    }
    view_free(view);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_enter_home();
    const struct path path = paths_user(PATH_DATA, "fuzz.replay");
    fuzz_write_container(path.text, data, size);
    struct replay replay;
    struct error error = {{0}};
    if (replay_file_load(&replay, path.text, &error)) {
        struct world final;
        replay_final_world(&replay, &final);
        verify_briefly(replay);
        struct playback *playback = playback_new(&replay, &error);
        if (playback)
            watch(&replay, playback, fuzz_seed(data, size));
        playback_free(playback);
        replay_free(&replay);
    } else {
        FUZZ_REQUIRE(error.text[0]);
    }
    fuzz_require_harmless(error.text);
    return 0;
}
