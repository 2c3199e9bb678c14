#include "cli/interactive.h"
#include "cli/output.h"
#include "driftty/editor/screen.h"

static bool open_editor(struct app *app, const void *subject, struct error *error)
{
    const struct request *request = subject;
    const bool arena = request->given[FLAG_MODE] && modes[request->setup.plan.rules.mode].in_arena;
    if (arena || request->operand_count > 0 || request_has_group(request, GROUP_TRACK))
        return editor_screen_open_on(app, &request->setup, error);
    editor_screen_open(app);
    return true;
}

enum status command_edit(const struct request *request)
{
    if (request->given[FLAG_KIOSK])
        return output_misuse("edit does not go with --kiosk: visitors cannot save tracks");
    return interactive_run(request, open_editor, request);
}
