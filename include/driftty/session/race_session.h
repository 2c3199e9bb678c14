/* A setup being raced: its track, its race or a cup's rounds, and what is kept of each. It has no
 * clock and no screen. */
#ifndef DRIFTTY_SESSION_RACE_SESSION_H
#define DRIFTTY_SESSION_RACE_SESSION_H

#include "driftty/input/controls.h"
#include "driftty/race/awards.h"
#include "driftty/replay/replay.h"
#include "driftty/session/race_setup.h"

/* Starts zeroed, and must not be moved once started. */
struct race_session {
    struct race_setup setup;
    struct track track;
    struct cup cup; /* lasts from one round to the next */

    struct race *race;
    struct seating seating;      /* the cars that are driven from this terminal */
    struct recording *recording; /* or null */
    struct ghost ghost;          /* of a time trial */
    struct ghost_recorder ghost_recorders[MAX_SEATS];
    bool new_ghost;
    struct ghost medal_ghost; /* of a time trial; whoever shows it sets its lap time */
    struct splits splits[MAX_SEATS];
    struct targets medals; /* of a time trial */
    double earlier_lap;    /* the seats' best in earlier time trials like this one, or 0 */

    bool ended_early; /* by a player who was last and still racing; a cup goes on */
    bool finished;
    const struct replay *replay;                       /* if it was recorded */
    struct record_outcome outcomes[RULES_MAX_PLAYERS]; /* by car, once they are saved */
};

/* Puts the setup's race on the grid instead of the last, with a seat for each of its players. It
 * takes the track over and zeroes the caller's; with null it stays on the track that it has. */
void race_session_start(struct race_session *session, const struct race_setup *setup,
                        struct track *track);
void race_session_free(struct race_session *session);

/* The car of the only seat; NO_CAR with none, or with two. */
static inline int race_session_own_car(const struct race_session *session)
{
    return session->seating.count == 1 ? session->seating.cars[0] : NO_CAR;
}

/* The best of the seats' laps and the earlier lap; 0 for none. */
double race_session_best_lap(const struct race_session *session);

/* Call both before the first step. Only a time trial has ghosts, but the second also loads the best
 * sectors of any road. */
void race_session_record(struct race_session *session);
bool race_session_load_ghost(struct race_session *session, const struct storage *storage,
                             struct error *error);

/* `seats` has a command for each seat; null leaves them all to the autopilot. */
void race_session_step(struct race_session *session, const struct command *seats);
/* As race_players_done, or else a contest has nothing more to offer. */
bool race_session_players_done(const struct race_session *session);
/* Ends the race, once. If the players are done, the rivals are first run to their ends, so that
 * every time in the results was really driven, and a cup's round is scored. */
void race_session_finish(struct race_session *session);
/* Whether a cup has been begun and has a round to go, which is round `cup.rounds`. */
bool race_session_has_next_round(const struct race_session *session);

/* Stores what the finished race earned, if anything. */
bool race_session_save_records(struct race_session *session, const struct storage *storage,
                               int seat, enum steering steering, struct error *error);

#endif
