/* The career's contests: short races of other kinds, each with its own targets for medals. */
#ifndef DRIFTTY_CAREER_CONTEST_H
#define DRIFTTY_CAREER_CONTEST_H

#include "driftty/session/race_setup.h"

/* So many follow each cup. */
enum { CUP_CONTESTS = 2, CONTESTS = 10 };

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

#endif
