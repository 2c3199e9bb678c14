#include "driftty/game/car.h"

#include "driftty/race/race.h"
#include "support/suite.h"
#include "support/tracks.h"

struct rig {
    struct car car;
    struct body body;
    struct gearbox gearbox;
};

/* Holds that speed and slope with the throttle open. Returns the mean revs. */
static double hold(struct rig *rig, vec2 velocity, double slope, double seconds)
{
    const int ticks = int_round(seconds * TICKS_PER_SECOND);
    double sum = 0;
    rig->body.velocity = velocity;
    rig->car.slope = slope;
    for (int tick = 0; tick < ticks; tick++) {
        gearbox_step(&rig->gearbox, &rig->car, &rig->body);
        sum += rig->gearbox.revs;
    }
    return sum / ticks;
}

/* A drifter that faces east, after so long at its top speed. */
static struct rig flat_out_for(double seconds)
{
    struct rig rig = {.car = {&car_models[CAR_DRIFTER], .facing = {1, 0},
                              .command.throttle = COMMAND_FULL_PEDAL}};
    hold(&rig, vec(rig.car.model->top, 0), 0, seconds);
    return rig;
}

START_TEST(the_gears_last_down_a_straight)
{
    ck_assert_int_eq(flat_out_for(1).gearbox.gear, 1);
    ck_assert_int_eq(flat_out_for(5).gearbox.gear, 3);
    ck_assert_int_eq(flat_out_for(7).gearbox.gear, 4);
    ck_assert_int_eq(flat_out_for(30).gearbox.gear, 4);
}

START_TEST(a_slide_drops_a_gear_and_flares_and_the_exit_shifts_up)
{
    struct rig rig = flat_out_for(7);
    const double straight = rig.gearbox.revs;
    struct rig wider = rig;
    const double sliding = hold(&rig, vec(38, 12), 0, 2);
    ck_assert_int_eq(rig.gearbox.gear, 3);
    ck_assert_double_gt(sliding, straight + 0.15);
    ck_assert_double_gt(hold(&wider, vec(30, -26), 0, 2), sliding + 0.1);
    hold(&rig, vec(42, 0), 0, 2);
    ck_assert_int_eq(rig.gearbox.gear, 4);
}

START_TEST(one_slide_after_another_does_not_keep_the_gear_low)
{
    struct rig rig = flat_out_for(0.1);
    for (int slide = 0; slide < 8; slide++) {
        hold(&rig, vec(40, 12), 0, 1);
        hold(&rig, vec(42, 0), 0, 0.2);
    }
    ck_assert_int_eq(rig.gearbox.gear, 3);
}

START_TEST(braking_goes_down_through_the_gears_to_idle)
{
    struct rig rig = flat_out_for(7);
    rig.car.command.throttle = 0;
    hold(&rig, vec(20, 0), 0, 1);
    ck_assert_int_eq(rig.gearbox.gear, 2);
    hold(&rig, vec(0, 0), 0, 1);
    ck_assert_int_eq(rig.gearbox.gear, 0);
    ck_assert_double_lt(hold(&rig, vec(0, 0), 0, 3), 0.01);
}

START_TEST(the_engine_labours_uphill_and_races_downhill_and_on_the_boost)
{
    const vec2 top = vec(car_models[CAR_DRIFTER].top, 0);
    struct rig level = flat_out_for(7), up = level, down = level, boosted = level;
    boosted.car.boost.burning = true;
    const double revs = hold(&level, top, 0, 1);
    ck_assert_double_lt(hold(&up, top, 0.2, 1), revs - 0.06);
    ck_assert_double_gt(hold(&down, top, -0.2, 1), revs + 0.06);
    ck_assert_double_gt(hold(&boosted, top, 0, 1), revs + 0.1);
}

/* The longest time for which the revs stayed within a semitone, in a lap by the autopilot. */
static double longest_note_s(const struct track *track, enum car_kind car)
{
    enum { SAMPLE_TICKS = 6, SAMPLES = 2000 };
    const double semitone = 1.06, idle = 1.0 / 9;
    static double pitches[SAMPLES];
    struct race_plan plan = {.rules = {.laps = 1, .players = 1, .cars = 1, .models = {car}}};
    struct race *race = race_new(track, &plan);
    int count = 0, longest = 0;
    while (!race_players_done(race) && count < SAMPLES) {
        race_step(race, NULL);
        if (world_time(&race->world) > 0 && race->world.tick % SAMPLE_TICKS == 0)
            pitches[count++] = idle + race->world.gearboxes[0].revs;
    }
    race_free(race);
    for (int first = 0; first < count; first++) {
        double low = pitches[first], high = low;
        for (int last = first; last < count && high < low * semitone; last++) {
            longest = int_max(longest, last - first);
            low = real_min(low, pitches[last]);
            high = real_max(high, pitches[last]);
        }
    }
    return longest * SAMPLE_TICKS * TICK_S;
}

START_TEST(no_note_holds_for_four_seconds_of_a_lap)
{
    struct track track;
    for (int index = TRACKS_MEASURED_SEEDS - 2; tracks_measured(index, &track); index++) {
        for (enum car_kind car = 0; car < CAR_MODELS; car++) {
            const double seconds = longest_note_s(&track, car);
            ck_assert_msg(seconds > 0 && seconds < 4, "%s holds a note for %.1f s on %s",
                          car_names[car], seconds, track.source.title);
        }
        track_free(&track);
    }
}

int main(void)
{
    return SUITE_RUN(the_gears_last_down_a_straight,
                     a_slide_drops_a_gear_and_flares_and_the_exit_shifts_up,
                     one_slide_after_another_does_not_keep_the_gear_low,
                     braking_goes_down_through_the_gears_to_idle,
                     the_engine_labours_uphill_and_races_downhill_and_on_the_boost,
                     no_note_holds_for_four_seconds_of_a_lap);
}
