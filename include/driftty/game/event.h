/* What happened in a step, for the picture, the sound and the records to act on. */
#ifndef DRIFTTY_GAME_EVENT_H
#define DRIFTTY_GAME_EVENT_H

#include "driftty/base/vec.h"

/* The comment says what `value` holds. Replays store these numbers, so new kinds go at the end. */
enum event_kind {
    EVENT_COUNTDOWN, /* 3, 2, 1, then 0 for go */
    EVENT_WALL_HIT,  /* m/s; a mover counts as a wall */
    EVENT_CAR_HIT,   /* m/s; one for each of the two cars */
    EVENT_LAP,       /* its time */
    EVENT_FINISH,    /* the race time; follows the last lap's event */
    EVENT_TIME_UP,   /* also for a car that is knocked out */
    EVENT_RESCUE,
    EVENT_CHAIN_UP,     /* the new multiplier */
    EVENT_CHAIN_BANKED, /* points */
    EVENT_CHAIN_LOST,   /* points */
    EVENT_PICK_UP,
    EVENT_ITEM_READY, /* enum item */
    EVENT_ITEM_USED,  /* enum item */
    EVENT_OILED,
    EVENT_SPUN,
    EVENT_SHOT_FIRED,
    EVENT_SHOT_BOUNCED, /* also a dart that ends on a wall */
    EVENT_RELOADED,     /* shots loaded */
    EVENT_WAVE,         /* its number */
    EVENT_WAVE_CLEARED, /* points */
    EVENT_HUNTER_DUE,
    EVENT_HUNTER_DESTROYED, /* points; `car` fired the shot */
    EVENT_LIFE_LOST,        /* lives left */
    EVENT_BOOST_READY,      /* the charge: on reaching enough to fire, and again at 1 */
    EVENT_BOOST_FIRED,      /* the charge */
    EVENT_BOOST_LOST,       /* the charge, if it was enough to fire */
    EVENT_CORNER,           /* enum corner_grade; for players only */
    EVENT_KNOCKOUT_WARNING, /* seconds left; for the last car */
    EVENT_KINDS,
};

enum { EVENTS_PER_STEP = 64, NO_CAR = -1 };

struct event {
    enum event_kind kind;
    int car; /* or NO_CAR */
    vec2 at;
    double value;
};

struct events {
    struct event list[EVENTS_PER_STEP];
    int count;
};

/* Nothing in the world depends on events, so those past the capacity are dropped. */
static inline void events_add(struct events *events, enum event_kind kind, int car, vec2 at,
                              double value)
{
    if (events->count < EVENTS_PER_STEP)
        events->list[events->count++] = (struct event){kind, car, at, value};
}

#endif
