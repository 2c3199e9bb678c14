#include "driftty/draw/livery.h"

#include "driftty/draw/colors.h"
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

/* No rival or hunter has one of these colours. */
const struct car_paint car_paints[CAR_PAINTS] = {
    {.name = "Standard"},
    {"Mint",    158, 65,  29},
    {"Peach",   216, 131, 24},
    {"Sky",     153, 60,  202},
    {"Magenta", 201, 90,  51},
    {"Olive",   142, 58,  230},
    {"Copper",  173, 94,  23},
    {"Lilac",   183, 96,  55},
    {"Cherry",  161, 52,  220},
    {"Gold",    220, 136, 124},
};
/* clang-format on */

static struct livery standard_livery(const struct rules *rules, int car, enum view_palette palette)
{
    const struct livery_colors *set = &livery_colors[palette];
    const int rivals = rules->cars - rules->players;
    struct car_colors colors = set->hunter;
    char mark = 'X';
    if (car < rules->players) {
        colors = car < OWN_COLORS
                     ? set->players[car]
                     : set->rivals[field_rival(&rules->field, rivals + car - OWN_COLORS)];
        mark = (rules->players == 1 ? "@" : player_marks)[car];
    } else if (!modes[rules->mode].has_hunters) {
        const enum rival_id rival = field_rival(&rules->field, car - rules->players);
        colors = set->rivals[rival];
        mark = rival_marks[rival];
    }
    return (struct livery){colors.color, colors.shade, .mark = mark};
}

struct livery livery_with_look(struct livery livery, struct car_look look)
{
    const struct car_paint *paint = &car_paints[look.paint];
    if (look.paint)
        livery = (struct livery){paint->color, paint->shade, livery.mark, .stripe = paint->stripe};
    livery.number = look.number;
    return livery;
}

struct livery livery_of(const struct rules *rules, int car, enum view_palette palette)
{
    const struct livery livery = standard_livery(rules, car, palette);
    return car < rules->players ? livery_with_look(livery, rules->looks[car]) : livery;
}

/* The own car and the first trade their standard colours. */
struct livery livery_seen_from(const struct rules *rules, int car, int own,
                               enum view_palette palette)
{
    if (own == NO_CAR || (car != own && car != 0))
        return livery_of(rules, car, palette);
    struct livery livery = standard_livery(rules, car == own ? 0 : own, palette);
    livery.mark = (car == own ? "@" : player_marks)[0];
    return livery_with_look(livery, rules->looks[car]);
}

uint8_t livery_stripe(struct livery livery)
{
    if (livery.stripe)
        return livery.stripe;
    return livery.color == COLOR_INDEX_WHITE ? COLOR_RED : COLOR_INDEX_WHITE;
}

struct pen livery_badge(struct livery livery)
{
    return (struct pen){COLOR_INDEX_BLACK, livery.color, 0};
}
