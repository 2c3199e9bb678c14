#include "driftty/session/race_session.h"

#include "driftty/store/ghost_file.h"

static void free_race(struct race_session *session)
{
    recording_free(session->recording);
    ghost_free(&session->ghost);
    ghost_free(&session->medal_ghost);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        ghost_recorder_free(&session->ghost_recorders[seat]);
    race_free(session->race);
}

/* Whether a seat's sector times can be compared with those of the race that is about to start. */
static bool keeps_sectors(const struct race_session *session, const struct rules *next,
                          const struct track *track, int seat)
{
    const struct race *race = session->race;
    return race && !race->assisted && seat < next->players &&
           race->plan.rules.models[session->seating.cars[seat]] == next->models[seat] &&
           race->plan.rules.items == next->items &&
           (!track || records_digest(track) == records_digest(&session->track));
}

void race_session_start(struct race_session *session, const struct race_setup *setup,
                        struct track *track)
{
    struct race_session next = {.setup = *setup, .track = session->track, .cup = session->cup};
    const struct race_plan plan = race_setup_plan(setup, track ? track : &session->track);
    /* The records have no sectors from a run that ended in its first lap. */
    for (int seat = 0; seat < session->seating.count; seat++)
        if (modes[plan.rules.mode].has_ghost && keeps_sectors(session, &plan.rules, track, seat)) {
            next.splits[seat].best = session->splits[seat].best;
            next.earlier_lap = race_session_best_lap(session);
        }
    free_race(session);
    *session = next;
    if (track) {
        track_free(&session->track);
        session->track = *track;
        *track = (struct track){0};
    }
    session->cup.rounds = session->setup.round;
    session->race = race_new(&session->track, &plan);
    if (modes[plan.rules.mode].has_medals && plan.rules.players > 0)
        session->medals = medals_for_track(&session->track, plan.rules.models[0]);
    session->seating = seating_of_all(int_min(plan.rules.players, MAX_SEATS));
}

void race_session_free(struct race_session *session)
{
    free_race(session);
    track_free(&session->track);
    *session = (struct race_session){0};
}

double race_session_best_lap(const struct race_session *session)
{
    double best = session->earlier_lap;
    for (int seat = 0; seat < session->seating.count; seat++) {
        const double lap =
            laps_best_time(&session->race->world.progress[session->seating.cars[seat]]);
        if (lap > 0 && (best == 0 || lap < best))
            best = lap;
    }
    return best;
}

static bool has_ghost(const struct race_session *session)
{
    return modes[session->race->plan.rules.mode].has_ghost && session->seating.count > 0;
}

void race_session_record(struct race_session *session)
{
    session->recording = recording_new(session->race);
}

bool race_session_load_ghost(struct race_session *session, const struct storage *storage,
                             struct error *error)
{
    const struct track *track = &session->track;
    const struct rules *rules = &session->race->plan.rules;
    const enum car_kind car = rules->models[session->seating.cars[0]];
    const bool loaded =
        !has_ghost(session) ||
        ghost_file_load(ghost_file_path(storage, track, car).text, &session->ghost, error);
    if (has_ghost(session) && !session->setup.challenge)
        ghost_from_rival(&session->medal_ghost, track, car);
    /* A best lap from before records had sectors has them only in its ghost. */
    const struct best_sectors of_ghost = ghost_sectors(&session->ghost, track);
    for (int seat = 0; seat < session->seating.count; seat++) {
        const struct best_lap stored =
            records_best_lap(storage, records_digest(track),
                             rules->models[session->seating.cars[seat]], rules->items);
        best_sectors_merge(&session->splits[seat].best, &stored.sectors);
        best_sectors_merge(&session->splits[seat].best, &of_ghost);
    }
    return loaded;
}

static void step_and_record(struct race_session *session, const struct command *players)
{
    race_step(session->race, players);
    if (session->recording)
        recording_add(session->recording);
}

void race_session_step(struct race_session *session, const struct command *seats)
{
    const struct seating *seating = &session->seating;
    struct command players[RULES_MAX_PLAYERS] = {{0}};
    for (int seat = 0; seats && seat < seating->count; seat++)
        players[seating->cars[seat]] = seats[seat];
    step_and_record(session, seats ? players : NULL);
    for (int seat = 0; seat < seating->count && session->track.gate_count > 0; seat++)
        splits_update(&session->splits[seat], &session->race->world, seating->cars[seat]);
    if (!has_ghost(session) || session->race->assisted)
        return;
    for (int seat = 0; seat < seating->count; seat++) {
        const int car = seating->cars[seat];
        if (ghost_record(&session->ghost_recorders[seat], &session->race->world, car,
                         &session->ghost)) {
            text_copy(session->ghost.name, NAME_SIZE, session->race->plan.names[car]);
            session->new_ghost = true;
        }
    }
}

bool race_session_players_done(const struct race_session *session)
{
    const struct targets *targets = session->setup.targets;
    return race_players_done(session->race) ||
           (targets && targets_end_race(targets, &session->race->world));
}

void race_session_finish(struct race_session *session)
{
    const struct world *world = &session->race->world;
    session->finished = true;
    if (race_players_done(session->race) || session->ended_early) {
        while (!world->over && !session->ended_early)
            step_and_record(session, NULL);
        if (race_setup_is_cup(&session->setup, &session->track))
            cup_score(&session->cup, world);
    }
    if (session->recording)
        session->replay = recording_finish(session->recording);
}

bool race_session_has_next_round(const struct race_session *session)
{
    return session->cup.rounds > 0 && session->cup.rounds < CUP_ROUNDS;
}

bool race_session_save_records(struct race_session *session, const struct storage *storage,
                               int seat, enum steering steering, struct error *error)
{
    const int car = session->seating.cars[seat];
    struct record_result result;
    if (!records_result(&result, session->race, car, steering_names[steering]))
        return true;
    result.sectors = session->splits[seat].best;
    const struct bubble_plan bubble = race_setup_bubble(&session->setup);
    const struct record_track track =
        records_track(&session->track, race_setup_has_layout(&session->setup) ? &bubble : NULL);
    return records_add(storage, &track, &result, &session->outcomes[car], error);
}
