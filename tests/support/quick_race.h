/* The shortest race there is, driven from the keyboard of a real terminal: one lap of a small ring
 * that only turns right. */
#ifndef DRIFTTY_TESTS_QUICK_RACE_H
#define DRIFTTY_TESTS_QUICK_RACE_H

#include "support/screen.h"

/* Writes a config file that makes it the default race, with no sound or gamepad. */
void quick_race_configure(void);
/* Waits for the race, and holds Right from the start to the results. Fails the test otherwise. */
void quick_race_drive(struct screen *screen);
/* The same, up to the finish line. */
void quick_race_drive_to_finish(struct screen *screen);
/* Leaves a pause that came by itself, which ignores keys at first. */
void quick_race_resume(struct screen *screen);

#endif
