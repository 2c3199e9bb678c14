/* What one frame of a race shows.
 *
 * A replay shows a world rebuilt from samples, so this is all that is read of one:
 *
 *     track, rules, tick, car_count, box_returns, puddles, shots[].kind
 *     bodies[]    kind, position, velocity
 *     cars[]      model, facing, reversing, surface, command.brake, boost, slipstream; and of
 *                 thunder_ticks, oil_ticks, spin_ticks and no_collision_ticks only whether they
 *                 are 0
 *     gearboxes[] gear
 *     progress[]  car_state, distance, place, wrong_way_ticks, laps, lap_times, lap_began, and
 *                 furthest for a car that is out
 *     drifts[]    score, chain, combo
 *     slots[]     item, and whether roulette_ticks is 0
 *     pursuit     wave, hunters_left, players[], spawns[]
 */
#ifndef DRIFTTY_DRAW_SCENE_H
#define DRIFTTY_DRAW_SCENE_H

#include "driftty/base/number.h"
#include "driftty/draw/camera.h"
#include "driftty/draw/livery.h"
#include "driftty/draw/options.h"
#include "driftty/game/roster.h"
#include "driftty/game/splits.h"

enum { VIEW_PANES = 2 };

/* What to aim for, such as a medal's lap time. */
struct scene_target {
    const char *label;
    struct number_text value;
    uint8_t color;
};

enum ghost_kind { GHOST_BEST_LAP, GHOST_MEDAL, GHOST_KINDS };

struct ghost_car {
    struct livery livery; /* with no mark, there is no ghost */
    struct pose pose;
    int gate;
};

/* What to show in one frame. The first three are needed; of the rest, a null is left out. */
struct view_scene {
    const struct world *world;
    const struct roster *roster;
    const struct view_options *options;
    enum view_detail link_detail; /* the most that the link carries; auto is no limit */

    int follow[VIEW_PANES];        /* the car in each pane */
    bool split;                    /* two panes, left and right */
    bool trackside;                /* in the chase view, from cameras beside the track */
    bool looks_behind[VIEW_PANES]; /* in the chase view */
    bool hud;
    bool shared; /* a room's race, in which the other players are elsewhere */
    int own_car; /* in such a race; NO_CAR for a spectator */

    /* Each player races ghosts that began the lap with them, so these are indexed by car. */
    struct ghost_car ghosts[RULES_MAX_PLAYERS][GHOST_KINDS];
    const struct splits *splits[RULES_MAX_PLAYERS];
    const double *ghost_gaps[RULES_MAX_PLAYERS]; /* seconds behind the ghost; negative when ahead */
    const char *boost_keys[VIEW_PANES];          /* what fires the boost of the car in each pane */
    const char *bend_prompts[VIEW_PANES];        /* the key to press for each pane's coming bend */
    const struct scene_target *target;
    const char *caption; /* such as "seed 12345" */
    const char *hints;   /* the bottom line; see base/hints.h */
    int fps;
};

struct livery scene_livery(const struct view_scene *scene, int car);
/* Whether another member of the room drives that car. Such a name is written on a badge. */
bool scene_is_remote(const struct view_scene *scene, int car);
bool scene_is_hunter(const struct view_scene *scene, int car);
/* A car whose race is over is, unless it is the one followed. One that cannot be hit blinks. */
bool scene_is_transparent(const struct view_scene *scene, int car, int followed);
/* The ghost that the car races, or null. */
const struct ghost_car *scene_ghost(const struct view_scene *scene, int car, enum ghost_kind kind);
/* The hunter that a shot from the car would bend toward, or NO_CAR. */
int scene_gun_target(const struct view_scene *scene, int car);

/* Whether a bridge's deck is over that car or shot. */
bool scene_is_under_deck(const struct world *world, int entity);

#endif
