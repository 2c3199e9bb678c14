/* Guesses which name a misspelt word was meant to be. */
#ifndef DRIFTTY_BASE_SPELLING_H
#define DRIFTTY_BASE_SPELLING_H

/* The index of the first of the nearest names, whatever the letter case; -1 when none is near. */
int spelling_closest(const char *word, const char *const *names, int count);

#endif
