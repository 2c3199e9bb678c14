#include "driftty/base/text.h"
#include "driftty/cli/output.h"
#include "driftty/cli/session.h"
#include "driftty/ui/dialog.h"
#include "driftty/ui/race_screen.h"
#include "driftty/ui/title_screen.h"

static void greet_visitor(struct app *app, void *owner, int button, const char *text)
{
    const struct request *request = owner;
    char *name = app->config.settings.game.names[0];
    text_clean(name, NAME_SIZE, button == DIALOG_CANCELLED ? "" : text, NAME_WIDTH);
    if (!name[0])
        text_copy(name, NAME_SIZE, "Guest");
    struct error error;
    if (request->subcommand == SUBCOMMAND_PLAY && !race_screen_open(app, &request->meeting, &error))
        dialog_tell(app, "No race", app_report(app, &error));
}

static bool open_game(struct app *app, const void *subject, struct error *error)
{
    const struct request *request = subject;
    if (request->subcommand == SUBCOMMAND_PLAY && !app->options.kiosk)
        return race_screen_open(app, &request->meeting, error);
    title_screen_open(app);
    if (app->options.kiosk)
        dialog_open(app, &(struct dialog){
                             .title = "Welcome",
                             .message = "Type your name, for the record table.",
                             .entry = "",
                             .entry_width = NAME_WIDTH,
                             .answered = greet_visitor,
                             .owner = (void *)request,
                         });
    return true;
}

enum status command_menu(const struct request *request)
{
    return session_run(request, open_game, request);
}

enum status command_play(const struct request *request)
{
    struct track track;
    if (!request_open_track(request, &request->meeting, &track))
        return STATUS_FAILED;
    track_free(&track);
    return command_menu(request);
}
