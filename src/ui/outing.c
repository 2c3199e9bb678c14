#include "driftty/ui/outing.h"

#include <string.h>

#include "driftty/store/ghost_file.h"
#include "driftty/store/replay_file.h"
#include "driftty/store/replay_folder.h"
#include "driftty/store/telemetry.h"

static bool is_trial(const struct outing *outing)
{
    return outing->stage.race->plan.rules.mode == MODE_TRIAL;
}

static void complain(struct app *app, const char *what, const struct error *error)
{
    app_notice(app, "%s: %s", what, app_report(app, error));
}

bool outing_start(struct app *app, struct outing *outing, struct error *error)
{
    struct meeting meeting = outing->meeting;
    for (int player = 0; player < RULES_MAX_PLAYERS; player++)
        memcpy(meeting.plan.names[player], app->config.settings.game.names[player], NAME_SIZE);
    struct track track;
    struct race_plan plan;
    if (!meeting_open(&meeting, &track, &plan, NULL, error))
        return false;
    outing_close(app, outing);
    *outing = (struct outing){.meeting = meeting, .cup = outing->cup};
    outing->cup.rounds = meeting.round;
    stage_open(app, &outing->stage, &track, &plan);
    outing->recording = recording_new(outing->stage.race);
    if (is_trial(outing) && !ghost_load(&outing->ghost, &outing->stage.track, error))
        complain(app, "No ghost", error);
    return true;
}

void outing_report(const struct app *app, const struct outing *outing, bool paused)
{
    if (app->options.telemetry)
        telemetry_write(app->options.telemetry, &outing->stage.race->world, paused,
                        steering_names[controls_steering(app->controls, 0)]);
}

static void follow_ghost(struct outing *outing)
{
    const struct race *race = outing->stage.race;
    for (int player = 0; player < race->plan.rules.players && !race->assisted; player++)
        outing->new_ghost |=
            ghost_follow(&outing->trails[player], &race->world, player, &outing->ghost);
}

void outing_advance(struct app *app, struct outing *outing)
{
    struct race *race = outing->stage.race;
    race->autopilot[0] = race->autopilot[1] = app->config.settings.game.autopilot;
    while (stage_step(app, &outing->stage, true)) {
        recording_add(outing->recording);
        if (is_trial(outing))
            follow_ghost(outing);
        if (race->world.tick % TELEMETRY_TICKS == 0)
            outing_report(app, outing, false);
    }
}

static void keep_replay(struct app *app, const struct outing *outing)
{
    struct error error;
    const bool began = outing->stage.race->world.tick > COUNTDOWN_TICKS;
    if (began && !app->options.kiosk && !replay_folder_keep_last(outing->replay, &error))
        complain(app, "The replay was not kept", &error);
    if (app->options.record_path &&
        !replay_save(outing->replay, app->options.record_path, &app->farewell))
        app->failed = true;
}

static void keep_records(struct app *app, struct outing *outing, int player)
{
    const struct bubble_plan bubble = meeting_bubble(&outing->meeting);
    const struct record_track track =
        records_track(&outing->stage.track, meeting_is_bubble(&outing->meeting) ? &bubble : NULL);
    const struct records records = records_default();
    const char *steering = steering_names[controls_steering(app->controls, player)];
    struct record_outcome *outcome = &outing->outcomes[player];
    struct record_result result;
    struct error error;
    if (!records_result(&result, outing->stage.race, player, steering))
        return;
    if (!records_add(&records, &track, &result, outcome, &error))
        complain(app, "The result was not recorded", &error);
    else if (outcome->notice.text[0])
        complain(app, "Records", &outcome->notice);
}

static void run_to_the_end(struct outing *outing)
{
    struct race *race = outing->stage.race;
    while (!race->world.over) {
        race_step(race, NULL);
        recording_add(outing->recording);
    }
    if (race->plan.rules.mode == MODE_CUP)
        cup_score(&outing->cup, &race->world);
    if (is_trial(outing))
        outing->medals = medals_for_track(&outing->stage.track);
}

void outing_conclude(struct app *app, struct outing *outing)
{
    const struct race *race = outing->stage.race;
    if (outing->replay)
        return;
    if (race_players_done(race))
        run_to_the_end(outing);
    outing->replay = recording_finish(outing->recording);
    for (int player = 0; player < race->plan.rules.players; player++)
        keep_records(app, outing, player);
    struct error error;
    if (outing->new_ghost && !race->assisted &&
        !ghost_save(&outing->ghost, &outing->stage.track, &error))
        complain(app, "The ghost was not kept", &error);
    keep_replay(app, outing);
}

void outing_close(struct app *app, struct outing *outing)
{
    if (!outing->stage.race)
        return;
    outing_conclude(app, outing);
    recording_free(outing->recording);
    ghost_free(&outing->ghost);
    for (int player = 0; player < RULES_MAX_PLAYERS; player++)
        ghost_trail_free(&outing->trails[player]);
    stage_close(&outing->stage);
}
