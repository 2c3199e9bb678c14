/* Fits a closed driving line through a corridor, and finds the speeds at which it can be driven.
 * The corridor is the part of the road to race on: clear of walls, off the grass, and to one side
 * of each thing that stands in the way. */
#ifndef DRIFTTY_AI_LINE_H
#define DRIFTTY_AI_LINE_H

#include "driftty/ai/difficulty.h"
#include "driftty/game/car.h"
#include "driftty/track/track.h"

/* Where a car's centre may cross a gate, in metres to the right of its centre. Never empty. */
struct gate_range {
    double left, right;
    bool tight; /* too narrow for the margin */
};

static inline vec2 corridor_point(const struct gate *gate, double offset)
{
    return vec_step(gate->centre, vec_right(gate->forward), offset);
}

static inline double corridor_offset(const struct gate *gate, vec2 point)
{
    return vec_cross(gate->forward, vec_sub(point, gate->centre));
}

static inline bool corridor_is_obstructed(const struct track *track)
{
    return track->wall_count > track->barrier_count;
}

/* One range for each gate, for the caller to free. Where there is space, they leave `margin` metres
 * between a car and a wall. */
struct gate_range *corridor_find(const struct track *track, const struct car_model *model,
                                 double margin);

/* Where the line crosses one gate. */
struct crossing {
    struct gate_range range;
    double aim;    /* an offset that it is drawn toward */
    double pull;   /* how strongly: it strays from the aim over about pull^(-1/4) metres of road */
    double offset; /* set by the fit */
};

/* A line is an array of these, as many as the track has gates. The speeds allow for braking. */
struct node {
    vec2 at, direction;
    double length;    /* to the next node */
    double curvature; /* positive turns right */
    double grip;      /* of the surface */
    double speed;     /* that the level's limits allow, ignoring its top speed */
    double limit;     /* that the car allows, and the track's author */
};

/* A fraction of the way from one node to the next. */
struct line_position {
    int node;
    double fraction;
};

/* Fits a line through the crossings, one for each gate. The caller frees it. */
struct node *line_new(const struct track *track, const struct car_model *model,
                      struct crossing *crossings, const struct skill *skill);
/* The same line, to free, with each node moved along it until it is abreast of the guide's. */
struct node *line_abreast(const struct node *line, const struct node *guide, int count);
/* The position that a point is abreast of, which must be near the given node. */
struct line_position line_position_near(const struct node *line, int count, int near, vec2 point);

static inline struct node line_between(const struct node *a, const struct node *b, double fraction)
{
    return (struct node){
        .at = vec_lerp(a->at, b->at, fraction),
        .direction = vec_lerp(a->direction, b->direction, fraction),
        .length = real_lerp(a->length, b->length, fraction),
        .curvature = real_lerp(a->curvature, b->curvature, fraction),
        .grip = real_lerp(a->grip, b->grip, fraction),
        .speed = real_lerp(a->speed, b->speed, fraction),
        .limit = real_lerp(a->limit, b->limit, fraction),
    };
}

/* The m/s2 that a car loses to the slide which holds it on the line at that speed. */
static inline double line_drag(const struct car_model *model, const struct node *node, double speed)
{
    const double turning = speed * node->curvature;
    const double grip = node->grip * car_grip_fraction(model, speed);
    const double response = grip + model->throttle / real_max(speed, 1);
    return (1 - model->slide_carry) * grip * speed * turning * turning / (response * response);
}

/* Metres to the right of the line. */
static inline double line_offset(const struct node *node, vec2 point)
{
    return vec_cross(node->direction, vec_sub(point, node->at));
}

static inline int line_next(int node, int count)
{
    return node + 1 < count ? node + 1 : 0;
}

#endif
