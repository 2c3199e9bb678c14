#include "cli/interactive.h"
#include "cli/output.h"
#include "driftty/app/dialog.h"
#include "driftty/base/text.h"
#include "driftty/menus/title_screen.h"
#include "driftty/screens/race_screen.h"

/* The race that `play` goes straight to. */
struct first_race {
    const struct race_setup *setup;
    struct track *track;
};

static void greet_visitor(struct app *app, void *owner, int button, const char *text)
{
    const struct first_race *first = owner;
    char *name = app->config.settings.game.names[0];
    text_clean(name, NAME_SIZE, button == DIALOG_CANCELLED ? "" : text, NAME_WIDTH);
    if (!name[0])
        text_copy(name, NAME_SIZE, "Guest");
    if (first)
        race_screen_open_on(app, first->setup, first->track);
}

static bool open_game(struct app *app, const void *subject, struct error *error)
{
    (void)error;
    const struct first_race *first = subject;
    if (first && !app->options.kiosk) {
        race_screen_open_on(app, first->setup, first->track);
        return true;
    }
    title_screen_open(app);
    if (app->options.kiosk)
        dialog_open(app, &(struct dialog){
                             .title = "Welcome",
                             .message = "Type your name, for the record table.",
                             .entry = "",
                             .entry_width = NAME_WIDTH,
                             .answered = greet_visitor,
                             .owner = (void *)first,
                         });
    return true;
}

enum status command_menu(const struct request *request)
{
    return interactive_run(request, open_game, NULL);
}

enum status command_play(const struct request *request)
{
    struct track track;
    if (!request_open_track(request, &request->setup, &track))
        return STATUS_FAILED;
    const enum status status =
        interactive_run(request, open_game, &(struct first_race){&request->setup, &track});
    track_free(&track); /* if no race took it */
    return status;
}
