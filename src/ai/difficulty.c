#include "driftty/ai/difficulty.h"

#define BOOSTED_MPS 64.0

const char *const difficulty_names[DIFFICULTIES] = {"easy", "normal", "hard", "expert"};

const struct limits physical_limits = {
    .top = BOOSTED_MPS, .side = 70, .slip = 0.55, .twist = 4.5, .braking = 0.9};

const struct skill difficulty_skills[DIFFICULTIES] = {
    [DIFFICULTY_EASY] = {{.top = 32, .side = 24, .slip = 0.4, .twist = 2.2, .braking = 0.5},
                         .margin = 1.3,
                         .smoothing = 7,
                         .weave = 3.2,
                         .item_delay = 2.5},
    [DIFFICULTY_NORMAL] = {{.top = 39, .side = 32, .slip = 0.45, .twist = 3, .braking = 0.65},
                           .margin = 1.3,
                           .smoothing = 9,
                           .weave = 3.5,
                           .item_delay = 1.2},
    [DIFFICULTY_HARD] = {{.top = 43, .side = 34, .slip = 0.5, .twist = 3.6, .braking = 0.75},
                         .margin = 1.5,
                         .smoothing = 13,
                         .weave = 4.8,
                         .item_delay = 0.5},
    [DIFFICULTY_EXPERT] = {{.top = 48, .side = 43, .slip = 0.53, .twist = 3.6, .braking = 0.85},
                           .margin = 1.7,
                           .smoothing = 19,
                           .weave = 6,
                           .item_delay = 0.1},
};
