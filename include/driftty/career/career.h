/* The career: its cups and contests, what the player has earned, the next goal, and its file. */
#ifndef DRIFTTY_CAREER_CAREER_H
#define DRIFTTY_CAREER_CAREER_H

#include "driftty/career/daily.h"
#include "driftty/career/lesson.h"
#include "driftty/session/race_session.h"

enum { CAREER_CUPS = 5, CAREER_CARS = 6, CUP_CONTESTS = 2 };
enum { CONTESTS = CAREER_CUPS * CUP_CONTESTS, CUP_MEDALS = CUP_ROUNDS + CUP_CONTESTS };

struct career_cup {
    const char *name;  /* in the career's file */
    const char *label; /* in the menus */
    enum difficulty difficulty;
    const char *tracks[CUP_ROUNDS]; /* shipped ones */
    struct field field;
};

/* From the easiest to the hardest. */
extern const struct career_cup career_cups[CAREER_CUPS];

/* A short race of another kind that follows a cup, with its own targets for medals. */
struct contest {
    const char *name;  /* in the career's file, under its cup */
    const char *label; /* in the menus; at most 9 cells */
    const char *track; /* a shipped one */
    enum mode mode;
    enum car_kind car;
    enum difficulty difficulty;
    int cars, laps;
    struct targets targets;
    const char *task;   /* at most 44 cells */
    const char *advice; /* at most 80 */
    struct field field; /* where it names nobody, the seed does */
};

extern const struct contest contests[CONTESTS];

/* No setting has any say in it. */
struct race_setup contest_setup(const struct contest *contest, uint64_t seed);

/* Each is better than the one before. */
enum lesson_state { LESSON_OPEN, LESSON_SKIPPED, LESSON_PASSED, LESSON_STATES };

struct cup_progress {
    enum medal trophy;             /* for the best place that it has ended in */
    enum medal medals[CUP_MEDALS]; /* for the best lap on each track, and then for each contest */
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

enum goal_kind { GOAL_LESSON, GOAL_CUP, GOAL_MEDAL, GOAL_CONTEST };

/* Something to play: a lesson, the next race of a cup, a time trial on one of its tracks, or one of
 * the contests that follow it. */
struct goal {
    enum goal_kind kind;
    int index; /* of the lesson or the cup */
    int round; /* whose track it is on; from CUP_ROUNDS on, a contest */
};

/* The first of these: a cup that is under way, a lesson that is neither passed nor skipped, a cup
 * or a contest with no award, and then the least trophy or medal. With all gold, it is the last
 * cup. */
struct goal career_next_goal(const struct career *career);
struct goal career_cup_goal(const struct career *career, int cup);
/* What earns that one of a cup's medals. */
struct goal career_medal_goal(int cup, int round);
/* Null for any other kind of goal. */
const struct contest *career_contest(struct goal goal);
/* The name of the shipped track, for any goal but a lesson. */
const char *career_track(struct goal goal);

/* Of exactly that kind, for tracks and contests. */
int career_count_medals(const struct career *career, enum medal medal);
bool career_has_won_every_cup(const struct career *career);

/* For any goal but a lesson. A cup that is under way keeps the car that it began in. */
struct race_setup career_setup(const struct career *career, struct goal goal, enum car_kind car);
/* Takes what a finished session of that setup earned, which with the autopilot is nothing. True
 * when that is the ending: a win of the last cup, or of the last one that had not been won. */
bool career_add_race(struct career *career, struct goal goal, const struct race_session *session);
void career_restart_cup(struct career *career, int cup);
/* A lesson that has been passed stays so. */
void career_set_lesson(struct career *career, enum lesson_kind lesson, enum lesson_state state);

/* All its medals and trophies. A silver counts as two, and a gold as three. */
int career_medal_total(const struct career *career);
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
