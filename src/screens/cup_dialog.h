/* The question that is asked before a cup is given up, since its points are kept nowhere. */
#ifndef DRIFTTY_SCREENS_CUP_DIALOG_H
#define DRIFTTY_SCREENS_CUP_DIALOG_H

#include "driftty/app/app.h"
#include "driftty/session/race_session.h"

/* From the start of a cup's first race to the end of its last. */
bool cup_dialog_is_needed(const struct race_session *session);
/* Calls `give_up` once the player agrees, or at once if there is no cup to lose. */
void cup_dialog_confirm(struct app *app, const struct race_session *session,
                        void (*give_up)(struct app *app, void *owner), void *owner);

#endif
