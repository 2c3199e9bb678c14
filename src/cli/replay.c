#include "cli/interactive.h"
#include "cli/output.h"
#include "driftty/screens/replay_viewer.h"
#include "driftty/store/replay_file.h"

static bool open_viewer(struct app *app, const void *subject, struct error *error)
{
    (void)error;
    replay_viewer_open(app, subject);
    return true;
}

static enum status verify(const struct replay *replay, const char *path)
{
    struct error error;
    if (!replay_verify(replay, &error)) {
        error_at(&error, path, 0, "%s", error.text);
        return output_error(&error);
    }
    error_at(&error, path, 0, "verified: all %d ticks match", replay->ticks);
    struct buffer out = {0};
    buffer_printf(&out, "%s\n", error.text);
    return output_finish(&out);
}

enum status command_replay(const struct request *request)
{
    const char *path = request->operands[0];
    struct replay replay;
    struct error error;
    if (!replay_load(&replay, path, &error))
        return output_error(&error);
    const enum status status = request->given[FLAG_VERIFY]
                                   ? verify(&replay, path)
                                   : interactive_run(request, open_viewer, &replay);
    replay_free(&replay);
    return status;
}
