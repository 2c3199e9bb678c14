/* How each car is told from the others: by a colour, and by a mark that needs no colour. */
#ifndef DRIFTTY_DRAW_LIVERY_H
#define DRIFTTY_DRAW_LIVERY_H

#include "driftty/base/grid.h"
#include "driftty/draw/options.h"
#include "driftty/game/world.h"

struct livery {
    uint8_t color; /* reads as text on a dark background */
    uint8_t shade; /* a darker tone of it; a rival's turns black on a terminal with few colours */
    char mark;     /* a rival's initial, @ for the one player here, 1, 2 and on for others, X for a
                      hunter */
};

struct livery livery_of(const struct rules *rules, int car, enum view_palette palette);
/* As the driver of car `own` sees it, whose own is a lone player's. NO_CAR changes nothing. */
struct livery livery_seen_from(const struct rules *rules, int car, int own,
                               enum view_palette palette);
/* Dark on the car's colour, for its mark. */
struct pen livery_badge(struct livery livery);

#endif
