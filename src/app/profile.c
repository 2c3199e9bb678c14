/* How a profile follows an arcade's visitor: their files, and their name. */
#include "driftty/app/app.h"

enum { VISITOR_MAX_BYTES = 4 << 20 };

void profile_use_visitor_files(struct profile *profile, struct config *config)
{
    const struct visitor *visitor = &profile->visit->visitor;
    profile->storage.records = visitor_path(visitor->id, "records");
    profile->storage.ghosts = visitor_path(visitor->id, "ghosts");
    profile->storage.career = visitor_path(visitor->id, "progress.career");
    profile->storage.max_bytes = VISITOR_MAX_BYTES;
    profile->keeps_career = true;
    profile->shares_records = profile->shares_ghosts = false;
    memset(config->settings.game.names, 0, sizeof config->settings.game.names);
    config_add_file(config, visitor_path(visitor->id, "config.ini").text);
    text_copy(config->settings.game.names[0], NAME_SIZE, visitor->name);
}

bool app_has_visitor(const struct app *app)
{
    return app->profile.visit && app->profile.visit->visitor.name[0];
}

bool app_take_name(struct app *app, const char *name, struct error *error)
{
    const bool known = app_has_visitor(app);
    if (app->profile.visit && !visit_take_name(app->profile.visit, name, error))
        return false;
    if (!known && app_has_visitor(app))
        profile_use_visitor_files(&app->profile, &app->config);
    text_copy(app->config.settings.game.names[0], NAME_SIZE, name);
    return true;
}

const char *app_visit_error(const struct app *app, const struct error *error)
{
    return error->text[0] == '/' ? app_log_error(app, error) : error->text;
}

void app_check_names(struct app *app, struct settings *wanted)
{
    for (int seat = 0; app->profile.visit && seat < MAX_SEATS; seat++) {
        char *name = wanted->game.names[seat];
        const char *current = app->config.settings.game.names[seat];
        struct error error;
        if (strcmp(name, current) == 0 ||
            (seat == 0 ? app_take_name(app, name, &error)
                       : visit_may_use_name(app->profile.visit, name, &error)))
            continue;
        app_notice(app, "Sorry: %s", app_visit_error(app, &error));
        text_copy(name, NAME_SIZE, current);
    }
}
