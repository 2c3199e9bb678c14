/* The races that a room offers for its vote. Each carries its track as text, so that the server
 * and every client build it from the same bytes, and none needs a file. */
#ifndef DRIFTTY_ROOM_BALLOT_H
#define DRIFTTY_ROOM_BALLOT_H

#include "driftty/room/lobby.h"
#include "driftty/session/race_session.h"

enum { OFFER_TRACK_MAX_BYTES = 256 * 1024, PROPOSAL_TRACK_MAX_BYTES = 64 * 1024 };

/* Starts zeroed. */
struct offer {
    struct race_setup setup; /* its track is a name to show, and never a path */
    struct buffer text;      /* in a request to join, empty for a generated track */
    bool one_car;            /* everyone drives the setup's */
    int number;              /* on a server's ballot; no two of its offers have had the same */
};

/* Starts zeroed. */
struct ballot {
    struct offer offers[ROOM_MOST_CHOICES];
    int count;
};

/* The players in a race, by car. */
struct entrants {
    int count;
    char names[ROOM_DRIVERS][NAME_SIZE];
    enum car_kind cars[ROOM_DRIVERS];
    struct car_look looks[ROOM_DRIVERS];
    int known_rivals; /* a bit for each enum rival_id of the standings that races again */
};

/* For the caller to free. It fails too if the offer's mode is not for that kind of track. */
bool offer_build_track(const struct offer *offer, struct track *track, struct error *error);
/* Turns what a room's maker or a driver asked for into an offer, or says why it cannot be raced. */
bool offer_settle(struct offer *terms, struct error *error);
/* Whether a track that a stranger may have brought is affordable: everyone in the room must hold
 * and draw it. The largest generated track is within the limits. `place` is "an arcade", say. */
bool offer_check_cost(const struct offer *terms, const char *place, struct error *error);
/* The terms of a room whose maker has left. */
struct race_setup offer_default_terms(void);
int offer_most_drivers(const struct offer *offer);
/* Puts the entrants on the grid, with no seats. */
bool offer_start(const struct offer *offer, const struct entrants *entrants,
                 struct race_session *session, struct error *error);

/* Three races on those terms. The first is on the terms' own track, but a generated one is
 * replaced when `again` is set. */
void ballot_draw(struct ballot *ballot, const struct offer *terms, bool again, struct rng *rng);
/* Only the round of the cup that comes after that one. */
void ballot_next_round(struct ballot *ballot, struct race_setup setup);
void ballot_free(struct ballot *ballot);

#endif
