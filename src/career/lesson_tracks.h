/* The text of each lesson's track. They are in no catalogue, and set no records. */
#ifndef DRIFTTY_CAREER_LESSON_TRACKS_H
#define DRIFTTY_CAREER_LESSON_TRACKS_H

#include "driftty/career/lesson.h"

extern const char *const lesson_tracks[LESSONS];

#endif
