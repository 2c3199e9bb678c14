/* The races that a room offers for its vote. Each carries its track as text, so that the server
 * and every client build it from the same bytes, and none needs a file. */
#ifndef DRIFTTY_ROOM_BALLOT_H
#define DRIFTTY_ROOM_BALLOT_H

#include "driftty/room/lobby.h"
#include "driftty/session/race_session.h"

enum { OFFER_TRACK_MAX_BYTES = 256 * 1024 };

/* Starts zeroed. */
struct offer {
    struct race_setup setup; /* its track is a name to show, and never a path */
    struct buffer text;      /* in a request to join, empty for a generated track */
};

/* Starts zeroed. */
struct ballot {
    struct offer offers[ROOM_CHOICES];
    int count;
};

/* The players in a race, by car. */
struct entrants {
    int count;
    char names[ROOM_DRIVERS][NAME_SIZE];
    enum car_kind cars[ROOM_DRIVERS];
};

/* For the caller to free. It fails too if the offer's mode is not for that kind of track. */
bool offer_build_track(const struct offer *offer, struct track *track, struct error *error);
/* Turns what a room's maker asked for into its first offer, or says why it cannot be raced. */
bool offer_settle(struct offer *terms, struct error *error);
/* Whether an arcade can afford the track that a visitor has brought: everyone in the room must hold
 * and draw it. The largest generated track is within the limits. */
bool offer_check_cost(const struct offer *terms, struct error *error);
int offer_most_drivers(const struct offer *offer);
/* Puts the entrants on the grid, with no seats. */
bool offer_start(const struct offer *offer, const struct entrants *entrants,
                 struct race_session *session, struct error *error);

/* Three races on those terms. The first is on the terms' own track, but a generated one is
 * replaced when `again` is set. */
void ballot_draw(struct ballot *ballot, const struct offer *terms, bool again, struct rng *rng);
/* Only the round of the cup that comes after that offer's. */
void ballot_next_round(struct ballot *ballot, int choice);
void ballot_free(struct ballot *ballot);

#endif
