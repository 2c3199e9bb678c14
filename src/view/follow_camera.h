/* The camera that follows a car: how large it draws, and how far it looks ahead. */
#ifndef DRIFTTY_VIEW_FOLLOW_CAMERA_H
#define DRIFTTY_VIEW_FOLLOW_CAMERA_H

#include "driftty/draw/camera.h"

/* Starts zeroed. It pins the car to an anchor cell on the screen and moves that a whole step at a
 * time, so the car never jitters between two cells. */
struct follow_camera {
    struct camera camera;
    struct cell_index cell;   /* the car's position in the world, in steps */
    struct cell_index anchor; /* its position on the screen, in steps */
    int car;
    bool half_rows; /* a step down is half a row */
};

struct follow_camera_goal {
    int car;
    vec2 at;
    vec2 velocity; /* smoothed */
    double top_speed;
    double scale;
    int width, height;
    bool half_rows;
};

/* Metres a column for a pane of that size, at 100 per cent zoom. */
double follow_camera_scale(int width, int height, bool blocks);
/* The smoothed velocity after some seconds more at that velocity. */
vec2 follow_camera_smooth(vec2 smoothed, vec2 velocity, double seconds);
void follow_camera_update(struct follow_camera *follow, const struct follow_camera_goal *goal);

#endif
