#include "support/model_contest.h"

#include <stdlib.h>

#include "driftty/store/catalog.h"
#include "support/model_hands.h"
#include "support/model_pursuit.h"
#include "support/model_racer.h"

const char *const contest_player_names[CONTEST_PLAYERS] = {"lazy", "skilled", "holds"};

static void step_session(void *session, const struct rig *rig)
{
    race_session_step(session, rig->commands);
}

static void drive_pursuit(enum contest_player player, struct race_session *session)
{
    const struct race_plan *plan = &session->race->plan;
    const struct model_trial trials[CONTEST_PLAYERS] = {
        [CONTEST_LAZY] = {model_tidy_habits[0], .steering = STEERING_GUIDED},
        [CONTEST_SKILLED] = {model_tidy_habits[MODEL_TIDY_HABITS - 1], .steering = STEERING_GUIDED},
        [CONTEST_HOLDS] = model_practised_trial(plan->rules.models[0], STEERING_HOLD),
    };
    const struct model_trial *trial = &trials[player];
    struct rig *rig = rig_race(&session->track, plan, trial->steering, trial->habit.terminal);
    rig->hunters = hunters_new(&rig->world, plan->difficulty);
    struct hands hands = hands_make(&trial->habit, rig, 0, plan->rules.seed);
    while (!race_session_players_done(session)) {
        model_pursuit_play(&hands, &rig->world);
        rig_step(rig);
        step_session(session, rig);
    }
    rig_free(rig);
}

void model_contest_drive(enum contest_player player, struct race_session *session)
{
    const struct race_plan *plan = &session->race->plan;
    const struct model_racer racer = {player == CONTEST_LAZY ? MODEL_LAZY : MODEL_SKILLED,
                                      .holds_keys = player == CONTEST_HOLDS};
    if (modes[plan->rules.mode].has_hunters)
        drive_pursuit(player, session);
    else
        model_racer_run(&racer, &session->track, plan,
                        &(struct model_watcher){step_session, session});
}

void model_contest_run(enum contest_player player, const struct contest *contest, uint64_t seed,
                       struct race_session *session)
{
    struct race_setup setup = contest_setup(contest, seed);
    struct track track;
    if (!catalog_load_shipped(setup.track, &track, NULL))
        abort();
    race_session_start(session, &setup, &track);
    model_contest_drive(player, session);
    race_session_finish(session);
}
