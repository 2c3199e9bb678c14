/* Messages drawn over the race: start lights, lap splits, drift chains, warnings, the finish, and
 * arrows toward what is out of sight. */
#ifndef DRIFTTY_HUD_NOTICES_H
#define DRIFTTY_HUD_NOTICES_H

#include "driftty/draw/scene.h"
#include "driftty/draw/viewport.h"

enum notice_slot { NOTICE_HEADLINE, NOTICE_DETAIL, NOTICE_CHAIN, NOTICE_GRADE, NOTICE_SLOTS };

struct notice {
    char text[48];
    uint8_t color;
    int end_tick;
};

/* Starts zeroed. Every car has its own, since any may be followed. */
struct notices {
    struct notice cars[WORLD_CARS][NOTICE_SLOTS];
    int perfect_corners[WORLD_CARS]; /* in a row */
};

void notices_observe(struct notices *notices, const struct world *world,
                     const struct events *events);
/* In a small pane the drift chain goes in a bottom corner, clear of the road ahead. */
void notices_draw(const struct notices *notices, const struct grid *grid,
                  const struct view_scene *scene, int pane);
/* The grade of the corner that the car has just taken. */
void notices_draw_grade(const struct notices *notices, const struct grid *grid,
                        const struct world *world, int car);

/* At the edge of an overhead pane of an arena, for hunters and the other player. */
void edge_arrows_draw(const struct viewport *viewport, const struct view_scene *scene, int car);

#endif
