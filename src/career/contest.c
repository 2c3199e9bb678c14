#include "driftty/career/career.h"

/* tests/bench/contests_bench.c shows how often the modelled players reach these targets. */
/* clang-format off */
const struct contest contests[CONTESTS] = {
    {"drift", "Drift", "serpent", MODE_DRIFT, CAR_DRIFTER, .cars = 1, .laps = 2,
     .targets = {MEASURE_DRIFT, {0, 15000, 28000, 36000}},
     .task = "Slide for points, over two laps.",
     .advice = "Link the bends to multiply the score. A wall loses the chain."},
    {"pursuit", "Pursuit", "pinball", MODE_PURSUIT, CAR_DRIFTER, DIFFICULTY_EASY,
     .targets = {MEASURE_WAVES, {0, 2, 3, 5}},
     .task = "Clear waves of hunters, with three lives.",
     .advice = "Shoot them, and drift to reload. Shots bounce off the rails."},

    {"ice", "Ice lap", "icelake", MODE_RACE, CAR_RALLY, .cars = 1, .laps = 1,
     .targets = {MEASURE_TIME, {0, 30, 27, 25.8}},
     .task = "Drive one lap from a standing start.",
     .advice = "On the ice, turn in early and wait. Boost out of the slide."},
    {"knockout", "Knockout", "meadow", MODE_KNOCKOUT, CAR_DRIFTER, DIFFICULTY_HARD, .cars = 5,
     .targets = {MEASURE_PLACE, {0, 3, 2, 1}},
     .task = "Outlast four rivals.",
     .advice = "The last car is out whenever the clock runs down. Keep a boost for then."},

    {"duel", "Duel", "airfield", MODE_RACE, CAR_DRIFTER, DIFFICULTY_HARD, .cars = 2, .laps = 2,
     .targets = {MEASURE_GAP, {0, 2, 1, 0}},
     .task = "Beat Vixen over two laps.",
     .advice = "Vixen dives down the inside of a bend, so leave no space there.",
     .field = {1, {RIVAL_VIXEN}, false}},
    {"pursuit", "Pursuit", "floe", MODE_PURSUIT, CAR_RALLY, DIFFICULTY_NORMAL,
     .targets = {MEASURE_WAVES, {0, 2, 4, 5}},
     .task = "Clear waves of hunters, with three lives.",
     .advice = "On the ice every turn is a slide, and every slide reloads."},

    {"drift", "Drift", "spiral", MODE_DRIFT, CAR_MUSCLE, .cars = 1, .laps = 2,
     .targets = {MEASURE_DRIFT, {0, 30000, 41000, 44000}},
     .task = "Slide for points, over two laps.",
     .advice = "Hold one slide to the centre, and another on the way out."},
    {"pursuit", "Pursuit", "furnace", MODE_PURSUIT, CAR_DRIFTER, DIFFICULTY_HARD,
     .targets = {MEASURE_WAVES, {0, 2, 3, 4}},
     .task = "Clear waves of hunters, with three lives.",
     .advice = "These hunters are quick. Keep a furnace between you and them."},

    {"knockout", "Knockout", "eight", MODE_KNOCKOUT, CAR_DRIFTER, DIFFICULTY_HARD, .cars = 8,
     .targets = {MEASURE_PLACE, {0, 5, 3, 1}},
     .task = "Outlast seven rivals.",
     .advice = "The last car is out whenever the clock runs down. Pass early."},
    {"duel", "Duel", "viaduct", MODE_RACE, CAR_DRIFTER, DIFFICULTY_HARD, .cars = 2, .laps = 2,
     .targets = {MEASURE_GAP, {0, 4, 2, 0}},
     .task = "Beat Ace over two laps.",
     .advice = "Ace is very quick, but cracks under pressure. Stay close.",
     .field = {1, {RIVAL_ACE}, false}},
};
/* clang-format on */

struct race_setup contest_setup(const struct contest *contest, uint64_t seed)
{
    struct race_setup setup = {
        .plan.rules = {.mode = contest->mode,
                       .laps = contest->laps,
                       .cars = contest->cars,
                       .players = 1,
                       .seed = seed,
                       .field = contest->field.count ? contest->field : field_shuffled(seed)},
        .plan.difficulty = contest->difficulty,
        .fixed_laps = true,
        .fixed_terms = true,
        .targets = &contest->targets,
    };
    rules_set_car(&setup.plan.rules, contest->car);
    text_copy(setup.track, sizeof setup.track, contest->track);
    return setup;
}
