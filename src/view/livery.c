#include "driftty/view/livery.h"

#include "driftty/game/roster.h"

/* In the order of the rivals' names. */
static const char rival_marks[ROSTER_RIVALS + 1] = "BGRYPOCVLTAS";

struct paint {
    uint8_t color, shade;
};

struct paints {
    struct paint players[RULES_MAX_PLAYERS], hunter, rivals[ROSTER_RIVALS];
};

/* The colour-blind set keeps each name's hue, and parts red from green by blueness and by
 * brightness. White is the first player's alone. */
static const struct paints paints[VIEW_PALETTES] = {
    [VIEW_PALETTE_STANDARD] = {{{231, 67}, {123, 31}},
                               {196, 124},
                               {{33, 25},
                                {40, 28},
                                {196, 124},
                                {226, 136},
                                {212, 132},
                                {208, 130},
                                {45, 31},
                                {135, 91},
                                {154, 106},
                                {36, 29},
                                {214, 136},
                                {247, 242}}},
    [VIEW_PALETTE_COLORBLIND] = {{{231, 67}, {117, 25}},
                                 {208, 130},
                                 {{33, 25},
                                  {43, 30},
                                  {166, 130},
                                  {227, 184},
                                  {175, 132},
                                  {214, 172},
                                  {81, 38},
                                  {99, 56},
                                  {193, 150},
                                  {31, 24},
                                  {178, 136},
                                  {247, 242}}},
};

struct livery livery_of(const struct rules *rules, int car, enum view_palette palette)
{
    const struct paints *set = &paints[palette];
    if (car < rules->players)
        return (struct livery){set->players[car].color, set->players[car].shade,
                               (rules->players == 1 ? "@" : "12")[car]};
    if (rules->mode == MODE_PURSUIT)
        return (struct livery){set->hunter.color, set->hunter.shade, 'X'};
    const int rival = (car - rules->players) % ROSTER_RIVALS;
    return (struct livery){set->rivals[rival].color, set->rivals[rival].shade, rival_marks[rival]};
}

struct pen livery_badge(struct livery livery)
{
    return (struct pen){COLOR_INDEX_BLACK, livery.color, 0};
}
