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

/* The arrow over the picture that shows the coming bend's side and sharpness, and lights up when it
 * is time to turn. */
enum bend_sharpness { BEND_GENTLE, BEND_SHARP, BEND_HAIRPIN, BEND_SHARPNESSES };
enum bend_arrow_state { BEND_ARROW_HIDDEN, BEND_ARROW_SHOWN, BEND_ARROW_LIT };

/* Starts zeroed. */
struct bend_arrow {
    enum bend_arrow_state state;
    struct corner bend; /* the first that the car has not entered */
    enum bend_sharpness sharpness;
    double from, until; /* the distances between which that holds */
};

/* It looks along the road only when the car has passed a bend's entry, or has jumped. */
void bend_arrow_update(struct bend_arrow *arrow, const struct world *world, int car);
/* On the bend's side of the pane's top. Under a lit arrow, a `prompt` that is not null replaces the
 * word for the sharpness. */
void bend_arrow_draw(const struct bend_arrow *arrow, const struct grid *grid, enum view_style style,
                     const char *prompt);

#endif
