#include "menus/career_progress.h"

#include "driftty/base/memory.h"
#include "driftty/career/career.h"

struct career *career_progress_load(struct app *app)
{
    const bool first = !app->career;
    if (first)
        app->career = MEMORY_NEW(struct career, 1);
    struct error error;
    if (app->profile.keeps_career &&
        !career_file_load(&app->profile.storage, app->career, &error) && first)
        app_warn(app, "Career", &error);
    return app->career;
}

void career_progress_save(struct app *app)
{
    if (!app->profile.keeps_career)
        return;
    struct error notice, error;
    if (!career_file_save(&app->profile.storage, app->career, &notice, &error))
        app_warn(app, "The career was not saved", &error);
    else if (notice.text[0])
        app_warn(app, "Career", &notice);
}
