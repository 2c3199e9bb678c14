/* Tries the track in hand, with no records and no replay: the player drives, or a rival laps while
 * its gains are tuned. */
#ifndef DRIFTTY_EDITOR_TEST_DRIVE_H
#define DRIFTTY_EDITOR_TEST_DRIVE_H

#include "editor/editor.h"

void editor_test_drive(struct editor *editor);
void editor_watch_rival(struct editor *editor);

#endif
