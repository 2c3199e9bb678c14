#include "screens/cup_dialog.h"

#include <stdio.h>

#include "driftty/app/dialog.h"

bool cup_dialog_is_needed(const struct race_session *session)
{
    const int rounds = session->cup.rounds;
    return !session->setup.fixed_terms && race_setup_is_cup(&session->setup, &session->track) &&
           rounds < CUP_ROUNDS && (rounds > 0 || session->race->world.tick > COUNTDOWN_TICKS);
}

void cup_dialog_confirm(struct app *app, const struct race_session *session,
                        void (*give_up)(struct app *app, void *owner), void *owner)
{
    if (!cup_dialog_is_needed(session)) {
        give_up(app, owner);
        return;
    }
    char message[128];
    snprintf(message, sizeof message, "Races to go: %d of %d. Its points will be lost.",
             CUP_ROUNDS - session->cup.rounds, CUP_ROUNDS);
    dialog_open(app, &(struct dialog){.title = "Give up the cup?",
                                      .message = message,
                                      .buttons = {"Keep racing", "Give it up"},
                                      .confirmed = give_up,
                                      .owner = owner});
}
