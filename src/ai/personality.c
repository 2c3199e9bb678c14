#include "ai/personality.h"

#include "driftty/game/roster.h"

/* Both tables are in the roster's order. What one gains on the straights, it gives back in the
 * corners. */
static const struct personality unnamed[ROSTER_RIVALS] = {
    {.straights = 1.00, .corners = 1.000, .lane = 0.00, .clearance = 1.4, .item_hold_time = 6},
    {.straights = 0.96, .corners = 1.025, .lane = -0.06, .clearance = 1.6, .item_hold_time = 9},
    {.straights = 1.05, .corners = 0.985, .lane = 0.06, .clearance = 1.0, .item_hold_time = 3},
    {.straights = 1.02, .corners = 0.990, .lane = -0.12, .clearance = 1.8, .item_hold_time = 5},
    {.straights = 0.95, .corners = 1.022, .lane = 0.09, .clearance = 1.2, .item_hold_time = 4},
    {.straights = 1.06, .corners = 0.980, .lane = -0.03, .clearance = 1.1, .item_hold_time = 2},
    {.straights = 0.98, .corners = 1.010, .lane = 0.12, .clearance = 1.9, .item_hold_time = 10},
    {.straights = 1.03, .corners = 0.985, .lane = -0.09, .clearance = 1.3, .item_hold_time = 8},
    {.straights = 0.97, .corners = 1.020, .lane = 0.03, .clearance = 1.0, .item_hold_time = 3},
    {.straights = 1.01, .corners = 0.995, .lane = 0.15, .clearance = 1.7, .item_hold_time = 7},
    {.straights = 1.04, .corners = 0.985, .lane = -0.15, .clearance = 1.5, .item_hold_time = 4},
    {.straights = 0.99, .corners = 1.005, .lane = 0.00, .clearance = 1.2, .item_hold_time = 12},
};

/* Each row is what the roster says of that rival. */
/* clang-format off */
static const struct personality characters[ROSTER_RIVALS] = {
    {1.00, 1.00,  0.00, 1.0, 6,  .block = 1,    .tow = 0.5, .dive = 0.2},
    {0.96, 1.08, -0.03, 1.4, 9,  .block = 0.3,  .tow = 0.5, .dive = 0.2, .calm = 0.5},
    {1.01, 0.99,  0.03, -0.6, 3, .block = 0.5,  .tow = 0.7, .dive = 0.4},
    {1.00, 1.00, -0.06, 1.2, 5,  .block = 0.3,  .tow = 0.5, .dive = 0.2, .stamina = 0.1},
    {0.99, 1.00,  0.04, 0.8, 4,  .block = 0.3,  .tow = 1,   .saves_boost = true},
    {1.05, 0.90, -0.02, 0.9, 2,  .block = 0.5,  .tow = 0.5, .calm = -0.5},
    {1.00, 1.00,  0.06, 1.2, 10, .block = 0.3,  .tow = 0.5, .dive = 0.2, .stamina = -0.1},
    {1.00, 1.00, -0.04, 0.7, 8,  .block = 0.3,  .tow = 0.5, .dive = 0.9},
    {1.00, 1.00,  0.02, 1.0, 3,  .block = 0.3,  .tow = 0.5, .dive = 0.2, .erratic = 0.07},
    {0.99, 1.01,  0.07, 1.9, 7,  .block = -0.6, .tow = 0.3, .calm = 1},
    {1.02, 1.02, -0.07, 1.1, 4,  .block = 0.3,  .tow = 0.7, .dive = 0.4, .calm = -2},
    {1.00, 1.00,  0.00, 1.0, 12, .block = -1,   .tow = 0.5, .dive = 0.2},
};
/* clang-format on */

static const struct personality neutral = {
    .straights = 1, .corners = 1, .clearance = 1.2, .item_hold_time = 6, .tow = 0.5};

const struct personality *personality_of(const struct rules *rules, int car)
{
    const int rival = car - rules->players;
    if (!car_models[rules->models[car]].traits.has_named_rivals)
        return &unnamed[rival < 0 ? 0 : rival];
    return rival < 0 || rules->cars == 1 ? &neutral : &characters[rival];
}
