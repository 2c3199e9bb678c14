#include "ai/skill.h"

#include "driftty/game/roster.h"

#define BOOSTED_MPS 64.0

const struct limits skill_limit = {
    .top = BOOSTED_MPS, .side = 70, .slip = 0.55, .twist = 4.5, .braking = 0.9};

const struct skill skill_levels[DIFFICULTIES] = {
    [DIFFICULTY_EASY] = {{.top = 32, .side = 24, .slip = 0.4, .twist = 2.2, .braking = 0.5},
                         .margin = 1.3,
                         .foresight = 7,
                         .weave = 3.2,
                         .item_delay = 2.5},
    [DIFFICULTY_NORMAL] = {{.top = 39, .side = 32, .slip = 0.45, .twist = 3, .braking = 0.65},
                           .margin = 1.3,
                           .foresight = 9,
                           .weave = 3.5,
                           .item_delay = 1.2},
    [DIFFICULTY_HARD] = {{.top = 43, .side = 34, .slip = 0.5, .twist = 3.6, .braking = 0.75},
                         .margin = 1.5,
                         .foresight = 13,
                         .weave = 4.8,
                         .item_delay = 0.5},
    [DIFFICULTY_EXPERT] = {{.top = 48, .side = 43, .slip = 0.53, .twist = 3.6, .braking = 0.85},
                           .margin = 1.7,
                           .foresight = 19,
                           .weave = 6,
                           .item_delay = 0.1},
};

/* In the roster's order. What one gains on the straights, it gives back in the corners. */
static const struct personality personalities[ROSTER_RIVALS] = {
    {.straights = 1.00, .corners = 1.000, .lane = 0.00, .clearance = 1.4, .patience = 6},
    {.straights = 0.96, .corners = 1.025, .lane = -0.06, .clearance = 1.6, .patience = 9},
    {.straights = 1.05, .corners = 0.985, .lane = 0.06, .clearance = 1.0, .patience = 3},
    {.straights = 1.02, .corners = 0.990, .lane = -0.12, .clearance = 1.8, .patience = 5},
    {.straights = 0.95, .corners = 1.022, .lane = 0.09, .clearance = 1.2, .patience = 4},
    {.straights = 1.06, .corners = 0.980, .lane = -0.03, .clearance = 1.1, .patience = 2},
    {.straights = 0.98, .corners = 1.010, .lane = 0.12, .clearance = 1.9, .patience = 10},
    {.straights = 1.03, .corners = 0.985, .lane = -0.09, .clearance = 1.3, .patience = 8},
    {.straights = 0.97, .corners = 1.020, .lane = 0.03, .clearance = 1.0, .patience = 3},
    {.straights = 1.01, .corners = 0.995, .lane = 0.15, .clearance = 1.7, .patience = 7},
    {.straights = 1.04, .corners = 0.985, .lane = -0.15, .clearance = 1.5, .patience = 4},
    {.straights = 0.99, .corners = 1.005, .lane = 0.00, .clearance = 1.2, .patience = 12},
};

const struct personality *skill_personality(int rival)
{
    return &personalities[int_clamp(rival, 0, ROSTER_RIVALS - 1)];
}
