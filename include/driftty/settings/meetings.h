/* The race that the settings describe. */
#ifndef DRIFTTY_SETTINGS_MEETINGS_H
#define DRIFTTY_SETTINGS_MEETINGS_H

#include "driftty/settings/settings.h"
#include "driftty/store/meeting.h"

/* On a generated track, from the settings' seed or a fresh one. */
struct meeting meetings_from(const struct settings *settings, int players);
/* Carries into a meeting whatever the player changed between two states of the settings, and leaves
 * the rest as the command line or a menu chose it. */
void meetings_follow(struct meeting *meeting, const struct settings *before,
                     const struct settings *after);

#endif
