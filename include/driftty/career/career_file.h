/* The career's file in the data folder, which any number of games may share. */
#ifndef DRIFTTY_CAREER_CAREER_FILE_H
#define DRIFTTY_CAREER_CAREER_FILE_H

#include "driftty/career/career.h"

enum career_file_state { CAREER_FILE_WHOLE, CAREER_FILE_DAMAGED, CAREER_FILE_NEWER };

/* Merges what is stored, if anything, into the career. A damaged file is a failure, but what is
 * legible of it is merged. */
bool career_file_load(struct career *career, struct error *error);
/* Merges likewise, and stores the result. A damaged file is first set aside, and `notice` says so;
 * otherwise that is empty. One in a newer format is left alone, and that is a failure. */
bool career_file_save(struct career *career, struct error *notice, struct error *error);

/* Of a damaged text it keeps what is beyond doubt, and of a newer format nothing; `error` then says
 * what is wrong, under the name `path`. */
enum career_file_state career_file_parse(struct career *career, const struct buffer *file,
                                         const char *path, struct error *error);
void career_file_write(const struct career *career, struct buffer *out);

#endif
