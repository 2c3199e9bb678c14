/* Numbers to and from text. The program keeps LC_NUMERIC at C, so none of this follows a locale. */
#ifndef DRIFTTY_BASE_NUMBER_H
#define DRIFTTY_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* Returned by value, so that a call can be one of printf's arguments. */
struct number_text {
    char text[32];
};

/* Each parser must use up the whole text, and leaves `value` alone when it fails. */
bool number_parse_int(const char *text, int *value);
/* A finite decimal, with a point or a comma. */
bool number_parse_real(const char *text, double *value);
/* yes, on, true, 1 and their opposites, in any case. */
bool number_parse_bool(const char *text, bool *value);
/* An unsigned 64-bit decimal stands for itself; any other word is hashed. */
uint64_t number_parse_seed(const char *text);

/* The shortest decimal that reads back as the same value. */
struct number_text number_real(double value);
/* 17.85, or 1:02.30 from a minute on. */
struct number_text number_time(double seconds);
/* 12,345 */
struct number_text number_grouped(int value);
/* 1st, 2nd, 11th */
struct number_text number_ordinal(int value);

#endif
