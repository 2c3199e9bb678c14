/* How each car is told from the others: by a colour, and by a mark that needs no colour. */
#ifndef DRIFTTY_DRAW_LIVERY_H
#define DRIFTTY_DRAW_LIVERY_H

#include "driftty/base/grid.h"
#include "driftty/draw/options.h"
#include "driftty/game/world.h"

struct livery {
    uint8_t color;  /* reads as text on a dark background */
    uint8_t shade;  /* a darker tone of it; a rival's turns black on a terminal with few colours */
    char mark;      /* a rival's initial, @ for the one player here, 1, 2 and on for others, X for a
                       hunter */
    uint8_t stripe; /* the second colour of a paint from the garage; else 0 */
    uint8_t number; /* its racing number, or 0 */
};

struct car_paint {
    const char *name;
    uint8_t color, shade, stripe;
};

/* The first is the standard one, which has no colours of its own. Files hold these indexes. */
extern const struct car_paint car_paints[CAR_PAINTS];

struct livery livery_of(const struct rules *rules, int car, enum view_palette palette);
/* As the driver of car `own` sees it, whose own is a lone player's. NO_CAR changes nothing. */
struct livery livery_seen_from(const struct rules *rules, int car, int own,
                               enum view_palette palette);
/* The same livery with that paint and number. */
struct livery livery_with_look(struct livery livery, struct car_look look);
/* The colour of its stripes and wings. */
uint8_t livery_stripe(struct livery livery);
/* Dark on the car's colour, for its mark. */
struct pen livery_badge(struct livery livery);

#endif
