#include "driftty/game/car_model.h"

#include "driftty/base/trig.h"
#include "driftty/track/track.h"

const char *const car_names[CAR_AUTO + 1] = {"classic", "drifter", "gripper",
                                             "muscle",  "rally",   "auto"};

/* clang-format off */
#define TOP(mps) .top = (mps), .oiled_top = (mps) / 2
#define WHEEL(lock, turn, centre) \
    .wheel_lock = (lock) * TRIG_DEGREE, .wheel_turn = (turn) * TRIG_DEGREE, \
    .wheel_centre = (centre) * TRIG_DEGREE
#define SHARED \
    .radius = TRACK_CAR_WIDTH_M / 2, .restitution = 0.25, .reverse_top = 12, .reverse = 9, \
    .drag = 1.56, .thunder = 10, .thunder_top_fraction = 1.3
#define ARCADE_TRAITS \
    .has_boost = true, .takes_slipstream = true, .has_corner_grades = true, .slides_wide = true, \
    .has_thick_smoke = true, .has_named_rivals = true

/* A surface is its grip, traction, top speed and slowing. */
const struct car_model car_models[CAR_MODELS] = {
    [CAR_CLASSIC] = {
        "Classic", "The same grip at any speed, and no boost.", {.has_fixed_skills = true}, SHARED,
        .mass = 1, TOP(48.6), .throttle = 13.6, .brake = 18.5, .handbrake = 42.8,
        WHEEL(180, 520, 780), .yaw_gain_at_top = 0.8,
        .handbrake_grip_fraction = 0.35, .handbrake_yaw_fraction = 1,
        .surfaces = {
            [SURFACE_ASPHALT] = {3.0, 1, 48.6, 30}, [SURFACE_GRASS] = {2.4, 0.8, 13, 60},
            [SURFACE_SAND] = {3.0, 0.6, 9, 70},     [SURFACE_ICE] = {1.0, 0.6, 48.6, 30},
        },
        .wall_friction = 0.45, .wall_scrape = 7,
        .gears = 5, .gear_span = 35 / KMH_PER_MPS, .gear_low_revs = {0, 0.42, 0.52, 0.6, 0.66},
        .engine = {.pitch = 1, .roughness = 0.3},
    },
    [CAR_DRIFTER] = {
        "Drifter", "Slides wide and long, and charges its boost quickly.", {ARCADE_TRAITS}, SHARED,
        .mass = 1, TOP(43.0), .throttle = 13.6, .brake = 24, .handbrake = 12,
        .boost = {.charge_time = 1.9, .burn_time = 2.2, .push = 32, .top_fraction = 1.53,
                  .grip_fraction = 0.35},
        WHEEL(150, 520, 780), .yaw_gain_at_top = 0.8,
        .handbrake_grip_fraction = 0.9, .handbrake_yaw_fraction = 1.6,
        .fade = {28, 60, 0.58}, .slip_limit = 0.78, .slide_carry = 0.25,
        .surfaces = {
            [SURFACE_ASPHALT] = {2.4, 1, 43, 13}, [SURFACE_GRASS] = {2.2, 0.8, 13, 60},
            [SURFACE_SAND] = {2.6, 0.6, 9, 70},   [SURFACE_ICE] = {1.0, 0.6, 43, 13},
        },
        .wall_friction = 0.45, .wall_scrape = 7,
        .gears = 5, .gear_span = 31 / KMH_PER_MPS, .gear_low_revs = {0, 0.45, 0.56, 0.64, 0.7},
        .engine = {.pitch = 1.15, .roughness = 0.2},
    },
    [CAR_GRIPPER] = {
        "Gripper", "Light and sure in the bends, but with little boost.", {ARCADE_TRAITS}, SHARED,
        .mass = 0.8, TOP(47.5), .throttle = 16, .brake = 30, .handbrake = 14,
        .boost = {.charge_time = 1.5, .burn_time = 1.8, .push = 24, .top_fraction = 1.38,
                  .grip_fraction = 0.4},
        WHEEL(170, 620, 860), .yaw_gain_at_top = 0.85,
        .handbrake_grip_fraction = 0.7, .handbrake_yaw_fraction = 1.5,
        .fade = {30, 60, 0.5}, .slip_limit = 0.68, .slide_carry = 0.1,
        .surfaces = {
            [SURFACE_ASPHALT] = {3.6, 1, 47.5, 13}, [SURFACE_GRASS] = {2.4, 0.7, 11, 60},
            [SURFACE_SAND] = {3.0, 0.5, 8, 70},   [SURFACE_ICE] = {1.0, 0.5, 47.5, 13},
        },
        .wall_friction = 0.5, .wall_scrape = 8,
        .gears = 6, .gear_span = 28.5 / KMH_PER_MPS,
        .gear_low_revs = {0, 0.55, 0.64, 0.7, 0.75, 0.78},
        .engine = {.pitch = 1.3, .roughness = 0.5},
    },
    [CAR_MUSCLE] = {
        "Muscle", "Heavy and fast, with a long boost. Brake early.", {ARCADE_TRAITS}, SHARED,
        .mass = 1.6, TOP(50.0), .throttle = 15, .brake = 20, .handbrake = 11,
        .boost = {.charge_time = 3.2, .burn_time = 3, .push = 24, .top_fraction = 1.3,
                  .grip_fraction = 0.35},
        WHEEL(135, 420, 640), .yaw_gain_at_top = 0.75,
        .handbrake_grip_fraction = 0.9, .handbrake_yaw_fraction = 1.7,
        .fade = {28, 62, 0.6}, .slip_limit = 0.74, .slide_carry = 0.1,
        .surfaces = {
            [SURFACE_ASPHALT] = {2.3, 1, 50, 13}, [SURFACE_GRASS] = {2.0, 0.7, 13, 60},
            [SURFACE_SAND] = {2.5, 0.5, 9, 70},   [SURFACE_ICE] = {0.9, 0.5, 50, 13},
        },
        .wall_friction = 0.4, .wall_scrape = 6,
        .gears = 4, .gear_span = 45 / KMH_PER_MPS, .gear_low_revs = {0, 0.35, 0.46, 0.55},
        .engine = {.pitch = 0.65, .roughness = 1},
    },
    [CAR_RALLY] = {
        "Rally", "Quick off the mark, and at home on grass, sand and ice.", {ARCADE_TRAITS}, SHARED,
        .mass = 1.1, TOP(44.0), .throttle = 17, .brake = 24, .handbrake = 10,
        .boost = {.charge_time = 1.4, .burn_time = 1.6, .push = 26, .top_fraction = 1.45,
                  .grip_fraction = 0.4},
        WHEEL(165, 580, 820), .yaw_gain_at_top = 0.8,
        .handbrake_grip_fraction = 0.9, .handbrake_yaw_fraction = 1.8,
        .fade = {28, 58, 0.5}, .slip_limit = 0.82, .slide_carry = 0.15,
        .surfaces = {
            [SURFACE_ASPHALT] = {2.6, 1, 44, 13}, [SURFACE_GRASS] = {2.4, 0.9, 28, 30},
            [SURFACE_SAND] = {2.5, 0.9, 30, 30},  [SURFACE_ICE] = {2.0, 0.9, 44, 13},
        },
        .wall_friction = 0.45, .wall_scrape = 7,
        .gears = 6, .gear_span = 26.5 / KMH_PER_MPS,
        .gear_low_revs = {0, 0.5, 0.58, 0.64, 0.68, 0.72},
        .engine = {.pitch = 0.95, .roughness = 0.65},
    },
};
/* clang-format on */
