#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/request.h"
#include "driftty/export/print.h"
#include "driftty/store/replay_file.h"

#define PROGRESS_EVERY_S 0.25

enum { CLOCK_TICKS = 1024 };

struct sim {
    const struct request *request;
    struct race_session session;
    bool silent; /* standard output carries the replay or the sound */
    double races, races_done;
    double progress_at; /* INFINITY where nobody is watching */
    bool progress_shown;
};

static void show_progress(struct sim *sim, const struct world *world)
{
    if (clock_now() < sim->progress_at)
        return;
    double fraction = world_time(world) / PURSUIT_LIMIT_S;
    if (!modes[world->rules.mode].in_arena)
        fraction = 1 - laps_fraction_left(world, 0);
    fprintf(stderr, "\rrace %.0f of %.0f, %3.0f%% done", sim->races_done + 1, sim->races,
            100 * (sim->races_done + real_clamp(fraction, 0, 1)) / sim->races);
    sim->progress_at = clock_now() + PROGRESS_EVERY_S;
    sim->progress_shown = true;
}

static void hide_progress(struct sim *sim)
{
    if (sim->progress_shown)
        fprintf(stderr, "\r%50s\r", "");
    sim->progress_shown = false;
}

static bool run_and_save(struct sim *sim, struct error *error)
{
    struct race_session *session = &sim->session;
    const struct race *race = session->race;
    const char *const *given = sim->request->given;
    struct wav *wav = NULL;
    if (given[FLAG_WAV] &&
        !(wav = wav_open(given[FLAG_WAV], &sim->request->config.settings.audio, error)))
        return false;
    if (given[FLAG_RECORD])
        race_session_record(session);
    while (!race->world.over) {
        race_session_step(session, NULL);
        if (wav)
            wav_step(wav, &race->world, &race->events);
        if (race->world.tick % CLOCK_TICKS == 0)
            show_progress(sim, &race->world);
    }
    race_session_finish(session);
    if (session->replay)
        output_warn_if_cut(session->replay, given[FLAG_RECORD]);
    return (!wav || wav_close(wav, error)) &&
           (!session->replay || replay_file_save(session->replay, given[FLAG_RECORD], error));
}

static void print_result(struct sim *sim)
{
    const struct race_session *session = &sim->session;
    const bool text = sim->request->format == FORMAT_TEXT;
    struct buffer out = {0};
    buffer_add_text(&out, text && sim->races_done > 0 ? "\n" : "");
    (text ? result_print_text : result_print_json)(&session->setup, session->race, &session->cup,
                                                   &out);
    if (isatty(STDOUT_FILENO))
        hide_progress(sim);
    output_finish(&out);
}

/* One race, or all the rounds of a cup. */
static enum status run_rounds(struct sim *sim, struct race_setup setup)
{
    struct race_session *session = &sim->session;
    for (setup.round = 0; setup.round == 0 || race_session_has_next_round(session); setup.round++) {
        /* A file is read once, since it may be a pipe. */
        const bool same_track =
            session->race && setup.track[0] && !race_setup_is_cup(&setup, &session->track);
        struct track track;
        if (!same_track && !request_open_track(sim->request, &setup, &track, NULL))
            return STATUS_FAILED;
        race_session_start(session, &setup, same_track ? NULL : &track);
        struct error error;
        if (!run_and_save(sim, &error)) {
            hide_progress(sim);
            return output_error(&error);
        }
        if (!sim->silent)
            print_result(sim);
        sim->races_done++;
    }
    return STATUS_DONE;
}

static void exit_quietly(int signal_number)
{
    (void)signal_number;
    _exit(STATUS_DONE);
}

enum status command_sim(const struct request *request)
{
    struct sim sim = {
        .request = request,
        .silent = request_writes_stdout(request),
        .races = (double)request->count *
                 (modes[request->setup.plan.rules.mode].is_series ? CUP_ROUNDS : 1),
        .progress_at = isatty(STDERR_FILENO) ? clock_now() + PROGRESS_EVERY_S : (double)INFINITY,
    };
    if (sim.races > 1 && (request->given[FLAG_RECORD] || request->given[FLAG_WAV]))
        return output_usage_error(
            "--record and --wav hold one race, so they go with neither --count nor a cup");
    if (sim.silent) /* a closed pipe ends the program as it does in output_send */
        signal(SIGPIPE, exit_quietly);
    struct race_setup setup = request->setup;
    enum status status = STATUS_DONE;
    for (int i = 0; i < request->count && status == STATUS_DONE; i++, setup.plan.rules.seed++)
        status = run_rounds(&sim, setup);
    hide_progress(&sim);
    race_session_free(&sim.session);
    return status;
}
