/* The notice and the warnings that are shown over any screen. */
#include "app/app_parts.h"

#include <stdarg.h>
#include <stdio.h>

#define SHOWN_S 1.5
#define SHOWN_S_PER_CELL 0.04
/* Warnings that come together are mostly about one cause, so each adds only this much. */
#define NEXT_WARNING_S 2.0

static double reading_time(const struct error *message)
{
    return SHOWN_S + SHOWN_S_PER_CELL * text_width(message->text);
}

void app_notice(struct app *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->notice.text, sizeof app->notice.text, format, arguments);
    va_end(arguments);
    app->notice_until = app->now + reading_time(&app->notice);
    app->stale = true;
}

const char *app_log_error(const struct app *app, const struct error *error)
{
    log_printf(app->log, "%s", error->text);
    return app->profile.may_see_host ? error->text
                                     : "That did not work. The server's log says why.";
}

void app_withdraw_warning(struct app *app, const char *subject)
{
    for (int i = 0; i < APP_WARNINGS; i++) {
        if (app->warnings[i].subject && strcmp(app->warnings[i].subject, subject) == 0) {
            app->warnings[i] = (struct app_warning){0};
            app->stale = true;
        }
    }
}

/* There are more slots than the program has subjects. */
static struct app_warning *add_warning(struct app *app, const char *subject,
                                       const struct error *cause)
{
    app_withdraw_warning(app, subject);
    struct app_warning *warning = app->warnings;
    while (warning->subject && warning < &app->warnings[APP_WARNINGS - 1])
        warning++;
    *warning = (struct app_warning){.subject = subject};
    error_set(&warning->message, "%s: %s", subject, app_log_error(app, cause));
    double until = app->now + reading_time(&warning->message);
    for (int i = 0; i < APP_WARNINGS; i++)
        until = real_max(until, app->warnings[i].until + NEXT_WARNING_S);
    warning->until = until;
    app->stale = true;
    return warning;
}

void app_warn(struct app *app, const char *subject, const struct error *cause)
{
    add_warning(app, subject, cause);
}

void app_fail(struct app *app, const char *subject, const struct error *cause)
{
    add_warning(app, subject, cause)->fails_run = true;
}

bool app_exit_report(const struct app *app, struct warnings *report)
{
    bool failed = app->failed;
    for (int i = 0; i < APP_WARNINGS; i++) {
        if (app->warnings[i].subject)
            error_set(warnings_add(report), "%s", app->warnings[i].message.text);
        failed |= app->warnings[i].fails_run;
    }
    if (app->exit_message.text[0])
        error_set(warnings_add(report), "%s", app->exit_message.text);
    return !failed;
}

double messages_update(struct app *app)
{
    if (app->notice.text[0] && app->now >= app->notice_until) {
        app->notice.text[0] = '\0';
        app->stale = true;
    }
    double wake = app->notice.text[0] ? app->notice_until : TERM_FOREVER;
    for (int i = 0; i < APP_WARNINGS; i++) {
        struct app_warning *warning = &app->warnings[i];
        if (warning->until > app->now) {
            wake = real_min(wake, warning->until);
        } else if (warning->until > 0) {
            warning->until = 0;
            warning->subject = warning->fails_run ? warning->subject : NULL;
            app->stale = true;
        }
    }
    return wake;
}

/* Returns the rows that it took. */
static int draw_message(const struct canvas *canvas, int y, const char *text)
{
    const int width = int_min(text_width(text), canvas->grid.width - 6);
    struct rect area = {(canvas->grid.width - width) / 2, y, width, 0};
    area.height = canvas_paragraph(canvas, area, pens[ROLE_SELECTED], text);
    grid_fill(&canvas->grid, (struct rect){area.x - 2, area.y, width + 4, area.height}, ' ',
              pens[ROLE_SELECTED]);
    canvas_paragraph(canvas, area, pens[ROLE_SELECTED], text);
    return area.height;
}

void messages_draw(const struct app *app, const struct canvas *canvas)
{
    int y = 1;
    for (int i = 0; i < APP_WARNINGS; i++)
        if (app->warnings[i].until > 0)
            y += draw_message(canvas, y, app->warnings[i].message.text);
    if (app->notice.text[0])
        draw_message(canvas, y, app->notice.text);
}
