#include "driftty/store/catalog.h"

#include "driftty/race/race.h"
#include "driftty/store/track_file.h"
#include "support/model_player.h"
#include "support/suite.h"
#include "support/track_check.h"

static void load(const struct shipped_track *shipped, struct track *track)
{
    struct warnings warnings = {0};
    struct error error = {0};
    ck_assert_msg(track_file_load_bytes(shipped->name, shipped->bytes, shipped->size, track,
                                        &warnings, &error),
                  "%s", error.text);
    ck_assert_msg(warnings.count == 0, "%s", warnings.kept[0].text);
}

static bool anyone_racing(const struct world *world)
{
    for (int car = 0; car < world->car_count; car++)
        if (world->progress[car].car_state == CAR_RACING)
            return true;
    return false;
}

START_TEST(the_tracks_are_many_valid_and_described)
{
    int counts[TRACK_KINDS] = {0};
    for (const struct shipped_track *shipped = shipped_tracks; shipped->name; shipped++) {
        struct track track;
        load(shipped, &track);
        counts[track.source.kind]++;
        const char *broken = track.gate_count ? track_check_road(&track) : NULL;
        ck_assert_msg(!broken, "%s: %s", shipped->name, broken);
        ck_assert_msg(track.source.title[0] && track.source.about[0], "%s needs a name and about",
                      shipped->name);
        track_free(&track);
    }
    ck_assert_int_ge(counts[TRACK_TILES] + counts[TRACK_CIRCUIT], 18);
    ck_assert_int_ge(counts[TRACK_CIRCUIT], 8);
}

static void race_full_field(const char *name, const struct track *track)
{
    const struct race_plan plan = {
        .rules = {.mode = MODE_RACE, .laps = 1, .cars = RULES_MAX_CARS, .seed = 1},
        .difficulty = DIFFICULTY_NORMAL,
    };
    struct race *race = race_new(track, &plan);
    while (anyone_racing(&race->world))
        race_step(race, NULL);
    for (int car = 0; car < RULES_MAX_CARS; car++)
        ck_assert_msg(race->world.progress[car].car_state == CAR_FINISHED,
                      "%s: car %d did not finish", name, car);
    const double lap = race->world.progress[race_car_in_place(race, 1)].lap_times[0];
    ck_assert_msg(lap >= 15 && lap <= 60, "%s: the winner's lap took %.1f s", name, lap);
    race_free(race);
}

static void drive_by_keyboard(const char *name, const struct track *track)
{
    const struct model_trial trial = {.habit = model_tidy_habits[0], .steering = STEERING_GUIDED};
    struct model_tally tally = {0};
    model_race(&trial, track, 1, &tally);
    ck_assert_msg(tally.finishes == 1 && model_mean_lap(&tally) <= 60,
                  "%s: the keyboard player laps in %.1f s", name, model_mean_lap(&tally));
}

static void on_every_race_track(void (*drive)(const char *name, const struct track *track))
{
    for (const struct shipped_track *shipped = shipped_tracks; shipped->name; shipped++) {
        struct track track;
        load(shipped, &track);
        if (track.source.kind != TRACK_ARENA)
            drive(shipped->name, &track);
        track_free(&track);
    }
}

START_TEST(a_full_field_finishes_every_race_track)
{
    on_every_race_track(race_full_field);
}

START_TEST(a_keyboard_without_releases_finishes_every_race_track)
{
    on_every_race_track(drive_by_keyboard);
}

int main(void)
{
    return SUITE_RUN(the_tracks_are_many_valid_and_described,
                     a_full_field_finishes_every_race_track,
                     a_keyboard_without_releases_finishes_every_race_track);
}
