#include "driftty/draw/livery.h"

#include "driftty/game/roster.h"

/* In the order of the rivals' names. */
static const char rival_marks[ROSTER_RIVALS + 1] = "BGRYPOCVLTAS";
static const char player_marks[RULES_MAX_PLAYERS + 1] = "123456789abc";

/* The players after these take the colours of the first rivals who are not on the grid. */
enum { OWN_COLORS = 2 };

struct car_colors {
    uint8_t color, shade;
};

struct livery_colors {
    struct car_colors players[OWN_COLORS], hunter, rivals[ROSTER_RIVALS];
};

/* The colour-blind set keeps each name's hue, and separates red from green by blueness and by
 * brightness. White is the first player's alone. */
/* clang-format off */
static const struct livery_colors livery_colors[VIEW_PALETTES] = {
    [VIEW_PALETTE_STANDARD] = {
        .players = {{231, 67}, {123, 31}},
        .hunter = {196, 88},
        .rivals = {{69, 24}, {40, 28}, {203, 88}, {226, 100}, {212, 89}, {208, 94},
                   {44, 30}, {141, 54}, {154, 64}, {36, 23}, {214, 94}, {248, 241}},
    },
    [VIEW_PALETTE_COLORBLIND] = {
        .players = {{231, 67}, {117, 25}},
        .hunter = {208, 94},
        .rivals = {{33, 18}, {43, 29}, {166, 52}, {227, 100}, {175, 96}, {214, 94},
                   {81, 24}, {99, 54}, {193, 65}, {31, 23}, {178, 58}, {248, 241}},
    },
};
/* clang-format on */

struct livery livery_of(const struct rules *rules, int car, enum view_palette palette)
{
    const struct livery_colors *set = &livery_colors[palette];
    if (car < rules->players) {
        const struct car_colors colors =
            car < OWN_COLORS ? set->players[car]
                             : set->rivals[field_rival(&rules->field, rules->cars - rules->players +
                                                                          car - OWN_COLORS)];
        return (struct livery){colors.color, colors.shade,
                               (rules->players == 1 ? "@" : player_marks)[car]};
    }
    if (modes[rules->mode].has_hunters)
        return (struct livery){set->hunter.color, set->hunter.shade, 'X'};
    const enum rival_id rival = field_rival(&rules->field, car - rules->players);
    return (struct livery){set->rivals[rival].color, set->rivals[rival].shade, rival_marks[rival]};
}

/* The own car and the first trade colours. */
struct livery livery_seen_from(const struct rules *rules, int car, int own,
                               enum view_palette palette)
{
    if (own == NO_CAR || (car != own && car != 0))
        return livery_of(rules, car, palette);
    struct livery livery = livery_of(rules, car == own ? 0 : own, palette);
    livery.mark = (car == own ? "@" : player_marks)[0];
    return livery;
}

struct pen livery_badge(struct livery livery)
{
    return (struct pen){COLOR_INDEX_BLACK, livery.color, 0};
}
