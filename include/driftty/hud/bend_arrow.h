/* The arrow over the picture that shows the coming bend's side and sharpness, and lights up when it
 * is time to turn. */
#ifndef DRIFTTY_HUD_BEND_ARROW_H
#define DRIFTTY_HUD_BEND_ARROW_H

#include "driftty/draw/scene.h"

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
