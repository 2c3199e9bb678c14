/* The career: its cups, what the player has earned, the goal that comes next, and its file. */
#ifndef DRIFTTY_CAREER_CAREER_H
#define DRIFTTY_CAREER_CAREER_H

#include "driftty/career/daily.h"
#include "driftty/career/lesson.h"
#include "driftty/session/race_session.h"

enum { CAREER_CUPS = 5, CAREER_CARS = 6 };

struct career_cup {
    const char *name;  /* in the career's file */
    const char *label; /* in the menus */
    enum difficulty difficulty;
    const char *tracks[CUP_ROUNDS]; /* shipped ones */
    struct field field;
};

/* From the easiest to the hardest. */
extern const struct career_cup career_cups[CAREER_CUPS];

/* Each is better than the one before. */
enum lesson_state { LESSON_OPEN, LESSON_SKIPPED, LESSON_PASSED, LESSON_STATES };

struct cup_progress {
    enum medal trophy;             /* for the best place that it has ended in */
    enum medal medals[CUP_ROUNDS]; /* for the best lap on each of its tracks, in any car */
    struct cup standings;          /* of the cup that is under way; else it has no rounds */
    enum car_kind car;             /* likewise */
    bool has_own_field;            /* likewise; a cup begun in 1.1.0 has the roster's first five */
    int changes;                   /* ever made to the standings, so that the newer can be told */
};

/* A plain value, which starts zeroed. */
struct career {
    enum lesson_state lessons[LESSONS];
    struct cup_progress cups[CAREER_CUPS];
    struct daily daily;
    struct car_look look; /* as chosen; career_look gives the one to show */
    int look_changes;     /* so that the newer can be told */
};

enum goal_kind { GOAL_LESSON, GOAL_CUP, GOAL_MEDAL };

/* Something to play: a lesson, the next race of a cup, or a time trial on one of its tracks. */
struct goal {
    enum goal_kind kind;
    int index; /* of the lesson or the cup */
    int round; /* whose track it is on */
};

/* The first of these: a cup that is under way, a lesson that is neither passed nor skipped, a cup
 * with no trophy, and then the least trophy or medal. With all gold, it is the last cup. */
struct goal career_next_goal(const struct career *career);
struct goal career_cup_goal(const struct career *career, int cup);

/* For a cup or a medal. A cup that is under way keeps the car that it began in. */
struct race_setup career_setup(const struct career *career, struct goal goal, enum car_kind car);
/* Takes what a finished session of that setup earned, which with the autopilot is nothing. */
void career_add_race(struct career *career, struct goal goal, const struct race_session *session);
void career_restart_cup(struct career *career, int cup);
/* A lesson that has been passed stays so. */
void career_set_lesson(struct career *career, enum lesson_kind lesson, enum lesson_state state);

/* All its medals and trophies. A silver counts as two, and a gold as three. */
int career_medal_count(const struct career *career);
/* How many of those earn each paint. */
extern const int career_paint_medals[CAR_PAINTS];
/* Each medal earns the next racing number down from CAR_MAX_NUMBER. With none, this is above it. */
int career_lowest_number(const struct career *career);
/* The chosen paint and number, each of which is standard unless it has been earned. */
struct car_look career_look(const struct career *career);

/* Keeps the best of both, and the newer standings and look. */
void career_merge(struct career *career, const struct career *other);

/* Its contents are a `struct career`. */
extern const struct shared_file_kind career_file_kind;
/* As shared_file_load and shared_file_save. Each merges what is stored into the career. */
bool career_file_load(const struct storage *storage, struct career *career, struct error *error);
bool career_file_save(const struct storage *storage, struct career *career, struct error *notice,
                      struct error *error);

#endif
