/* Any ghost with a right checksum: it is refused with a message, or it can be raced against. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "driftty/session/race_setup.h"
#include "driftty/store/ghost_file.h"
#include "driftty/store/records.h"
#include "fuzz/fuzz.h"

enum { MOMENTS = 24, MOMENT_TICKS = TICKS_PER_SECOND / 2 };

/* The same for every input, so it is driven once. */
static struct {
    struct track track;
    struct roster roster;
    struct world moments[MOMENTS];
    struct view *view;
    struct path ghost_path;
} trial;

static void drive_trial(void)
{
    const struct race_setup setup = {
        .plan.rules = {.mode = MODE_TRIAL, .laps = 1, .players = 1},
        .track = "oval",
    };
    FUZZ_REQUIRE(race_setup_load_track(&setup, &trial.track, NULL));
    const struct race_plan plan = race_setup_plan(&setup, &trial.track);
    struct race *race = race_new(&trial.track, &plan);
    for (int i = 0; i < MOMENTS; i++) {
        while (race->world.tick < i * MOMENT_TICKS)
            race_step(race, NULL);
        trial.moments[i] = race->world;
    }
    trial.roster = race->roster;
    race_free(race);
    trial.view = view_new(&trial.track, 0);
    char name[64];
    snprintf(name, sizeof name, "ghosts/%016" PRIx64 ".ghost", records_digest(&trial.track));
    trial.ghost_path = paths_user(PATH_DATA, name);
}

static void race_against(const struct ghost *ghost, uint64_t seed)
{
    for (int i = 0; i < MOMENTS; i++) {
        const struct world *world = &trial.moments[i];
        struct pose pose = {0};
        double gap = 0;
        const bool shown = ghost_pose(ghost, world, 0, &pose, &(int){0});
        const struct view_scene scene = {
            .world = world,
            .roster = &trial.roster,
            .ghosts[0][GHOST_BEST_LAP] = {.livery.mark = shown ? 'g' : '\0', .pose = pose},
            .ghost_gaps = {ghost_gap(ghost, world, 0, &gap) ? &gap : NULL},
        };
        FUZZ_REQUIRE(isfinite(pose.at.x + pose.at.y + pose.heading + gap));
        if (seed % MOMENTS == (uint64_t)i)
            fuzz_draw(trial.view, scene, seed);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_enter_home();
    if (!trial.view)
        drive_trial();
    fuzz_write_container(trial.ghost_path.text, data, size);
    const struct storage storage = storage_default();
    struct ghost ghost;
    struct error error = {{0}};
    if (ghost_file_load(ghost_file_path(&storage, &trial.track, CAR_CLASSIC).text, &ghost,
                        &error)) {
        FUZZ_REQUIRE(ghost.lap_time > 0);
        race_against(&ghost, fuzz_seed(data, size));
        ghost_free(&ghost);
    } else {
        FUZZ_REQUIRE(error.text[0] && ghost.lap_time == 0);
    }
    return 0;
}
