#include "driftty/screens/race_save.h"

#include "driftty/os/file.h"
#include "driftty/store/replay_file.h"

/* A race that was given up never replaces a finished one, and a countdown replaces nothing. */
static void save_to_record_path(struct app *app, const struct race_session *session, bool complete)
{
    const char *path = app->options.record_path;
    const bool began = session->race->world.tick > COUNTDOWN_TICKS;
    if (!path || (app->recorded_finish && !complete) || (!began && file_exists(path)))
        return;
    static const char subject[] = "--record";
    struct error error;
    if (!replay_file_save(session->replay, path, &error)) {
        app_fail(app, subject, &error);
        return;
    }
    app_withdraw_warning(app, subject);
    app->recorded_finish = complete;
}

void race_save(struct app *app, struct race_session *session, bool complete)
{
    struct error error;
    for (int seat = 0; seat < session->seating.count; seat++) {
        const struct error *notice = &session->outcomes[session->seating.cars[seat]].notice;
        if (!race_session_save_records(session, seat, controls_steering(app->controls, seat),
                                       &error))
            app_warn(app, "The result was not recorded", &error);
        else if (notice->text[0])
            app_warn(app, "Records", notice);
    }
    if (!race_session_save_ghost(session, &error))
        app_warn(app, "The ghost was not kept", &error);
    if (!app->options.kiosk && !race_session_save_replay(session, &error))
        app_warn(app, "The replay was not kept", &error);
    save_to_record_path(app, session, complete);
    if (replay_is_cut(session->replay, &error))
        app_warn(app, "The replay", &error);
}
