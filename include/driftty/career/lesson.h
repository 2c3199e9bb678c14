/* The career's five lessons: a track for each, the presses that it coaches, and the judging of each
 * bend. */
#ifndef DRIFTTY_CAREER_LESSON_H
#define DRIFTTY_CAREER_LESSON_H

#include "driftty/session/race_setup.h"

enum lesson_kind {
    LESSON_TIMING,
    LESSON_BRAKING,
    LESSON_HANDBRAKE,
    LESSON_LINKING,
    LESSON_BOOST,
    LESSONS,
};

/* An attempt is failed at this many misses. */
enum { LESSON_MISSES = 3 };
enum { LESSON_PRESSES = 4, LESSON_CUES = 3 * LESSON_PRESSES };

enum lesson_move { MOVE_NONE, MOVE_TURN, MOVE_LINK, MOVE_BRAKE, MOVE_HANDBRAKE, MOVE_BOOST };

/* One of the presses that take a bend well. */
struct lesson_press {
    enum lesson_move move;
    double lead;  /* seconds before the bend begins; below 0, after */
    bool at_exit; /* or before it ends */
};

struct lesson_attempt;

struct lesson {
    const char *name;  /* in the career's file */
    const char *label; /* in the menus */
    const char *about; /* what it teaches */
    const char *goal;  /* at most 44 cells */
    int needed;        /* good bends */
    struct lesson_press presses[LESSON_PRESSES];
    /* Why the bend just driven was not a good one, or null if it was. */
    const char *(*find_fault)(const struct lesson_attempt *attempt);
};

extern const struct lesson lessons[LESSONS];

/* What the first car did between the end of one bend and the end of the next. */
struct lesson_bend {
    struct corner corner;
    enum corner_grade grade;
    double top_speed, widest_slip; /* m/s and radians */
    bool crashed, chain_ended;
};

struct lesson_attempt {
    const struct lesson *lesson;
    struct corner previous;
    struct lesson_bend bend;
    int good, missed;
    const char *fault; /* of the last bend, in at most 56 cells; null if it was good */
    double judged_at;  /* on the race clock */
};

/* A press that is coming up, or has just gone by. */
struct lesson_cue {
    enum lesson_move move;
    enum action action;
    double due_in; /* seconds */
};

/* The player alone, in the drifter. The caller frees the track. */
struct race_setup lesson_setup(enum lesson_kind kind, struct track *track);

struct lesson_attempt lesson_start(enum lesson_kind kind, const struct world *world);
/* Call after every step. True when it has judged a bend. */
bool lesson_observe(struct lesson_attempt *attempt, const struct world *world,
                    const struct events *events);
bool lesson_is_passed(const struct lesson_attempt *attempt);
bool lesson_is_over(const struct lesson_attempt *attempt);

/* For the last bend, this one and the next. Returns their number. */
int lesson_cues(const struct lesson_attempt *attempt, const struct world *world,
                struct lesson_cue cues[LESSON_CUES]);

#endif
