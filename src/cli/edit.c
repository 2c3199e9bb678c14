#include "driftty/cli/output.h"
#include "driftty/cli/session.h"
#include "driftty/ui/editor_screen.h"

static bool open_editor(struct app *app, const void *subject, struct error *error)
{
    const struct request *request = subject;
    const bool arena =
        request->given[FLAG_MODE] && modes[request->meeting.plan.rules.mode].in_arena;
    if (arena || request->operand_count > 0 || request_has_group(request, GROUP_TRACK))
        return editor_screen_open_on(app, &request->meeting, error);
    editor_screen_open(app);
    return true;
}

enum status command_edit(const struct request *request)
{
    if (request->given[FLAG_KIOSK])
        return output_misuse("edit does not go with --kiosk: visitors cannot save tracks");
    return session_run(request, open_editor, request);
}
