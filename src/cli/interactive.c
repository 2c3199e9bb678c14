#include "cli/interactive.h"

#include <signal.h>

#include "cli/output.h"
#include "driftty/app/loop.h"
#include "driftty/app/preferences.h"
#include "driftty/export/telemetry.h"

static void mention_warnings(struct app *app)
{
    const struct warnings *warnings = &app->config.warnings;
    for (int i = 0; i < int_min(warnings->count, WARNINGS_KEPT); i++)
        log_printf(app->log, "%s", warnings->kept[i].text);
    if (warnings->count > 0 && !app->options.kiosk)
        app_notice(app, "%s%s", warnings->kept[0].text,
                   warnings->count > 1 ? " (Settings lists more)" : "");
}

/* The shell should see that a signal ended the program. */
static void die_by(int signal_number)
{
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

enum status interactive_run(const struct request *request,
                            bool (*open)(struct app *app, const void *subject, struct error *error),
                            const void *subject)
{
    struct error error = {{0}};
    struct app_options options = {
        .kiosk = request->given[FLAG_KIOSK] != NULL,
        .idle_limit = request->idle_seconds,
        .record_path = request->given[FLAG_RECORD],
    };
    const struct term_options term_options =
        preferences_term(&request->config.settings, options.kiosk);
    struct term *term = term_open(&term_options, &error);
    if (!term) {
        error_set(&error, "%s; %s no terminal", error.text,
                  request->subcommand == SUBCOMMAND_REPLAY
                      ? "--verify needs"
                      : "\"driftty sim\" and \"driftty dump\" need");
        return output_error(&error);
    }
    const char *telemetry = request->given[FLAG_TELEMETRY];
    if (telemetry && !(options.telemetry = telemetry_open(telemetry, &error))) {
        term_close(term);
        return output_error(&error);
    }

    struct log *log = log_open();
    log_capture_stderr(log);
    struct app *app = app_new(&request->config, &options, term_status(term), log);
    mention_warnings(app);
    if (open(app, subject, &app->exit_message))
        loop_run(app, term);
    else
        app->failed = true;
    const struct error exit_message = app->exit_message;
    bool failed = app->failed;
    app_free(app);
    const int signal_number = term_close(term);
    log_close(log);

    if (exit_message.text[0])
        output_error(&exit_message);
    if (!telemetry_close(options.telemetry, &error))
        failed = output_error(&error) != STATUS_DONE;
    if (signal_number)
        die_by(signal_number);
    return failed ? STATUS_FAILED : STATUS_DONE;
}
