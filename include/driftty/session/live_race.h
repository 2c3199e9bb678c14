/* A session that runs in real time, with controls, a camera and sound: for play, the title's
 * demo and a test drive. It runs whenever it is stepped, shown or not. */
#ifndef DRIFTTY_SESSION_LIVE_RACE_H
#define DRIFTTY_SESSION_LIVE_RACE_H

#include "driftty/audio/audio.h"
#include "driftty/session/race_session.h"
#include "driftty/view/view.h"

/* What a live race borrows from the program. */
struct live_race_io {
    const struct settings *settings;
    struct controls *controls; /* used only when the session has seats */
    struct audio *audio;       /* null for silence */
};

/* Starts zeroed but for `io`, and must not be moved once started. */
struct live_race {
    struct live_race_io io;
    struct race_session session;      /* unused after live_race_show */
    const struct race_session *shown; /* that one, or another's */
    const struct world *world;        /* in the picture */
    struct view *view;
    double clock;  /* the time that the race has been run up to */
    int camera;    /* offset from the car that the camera setting picks */
    bool watching; /* the camera is on the car `watched`, whatever the setting */
    int watched;
    bool overlay; /* pursuit's mesh and paths */
    bool pointer_seen;
    struct cell_index pointer;
};

/* As race_session_start. Times are by clock_now. */
void live_race_start(struct live_race *live, const struct race_setup *setup, struct track *track,
                     double now);
/* In place of that, for a session that its owner steps, and a world that stands for its own. The
 * owner calls live_race_read_controls before each step, and live_race_observe after it. */
void live_race_show(struct live_race *live, const struct race_session *session,
                    const struct world *world, double now);
void live_race_free(struct live_race *live);

/* Takes the next step if it is due. Time lost to a long gap is skipped, not simulated. */
bool live_race_step(struct live_race *live, double now);
void live_race_read_controls(struct live_race *live, const struct world *world,
                             struct command commands[MAX_SEATS]);
/* Gives a step's events to the view and the sound. */
void live_race_observe(struct live_race *live, const struct events *events);
/* Whether the program was stalled for so long that a player has lost control of the car. */
bool live_race_fell_behind(const struct live_race *live, double now);
void live_race_pause(struct live_race *live);
void live_race_resume(struct live_race *live, double now);

/* The car in the first pane. */
int live_race_followed_car(const struct live_race *live);

#endif
