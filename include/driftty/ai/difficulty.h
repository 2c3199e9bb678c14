/* How good the rivals are. */
#ifndef DRIFTTY_AI_DIFFICULTY_H
#define DRIFTTY_AI_DIFFICULTY_H

enum difficulty {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_EXPERT,
    DIFFICULTIES,
};

extern const char *const difficulty_names[DIFFICULTIES];

#endif
