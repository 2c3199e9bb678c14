#include <stdio.h>
#include <unistd.h>

#include "driftty/audio/wav.h"
#include "driftty/cli/output.h"
#include "driftty/cli/request.h"
#include "driftty/race/recording.h"
#include "driftty/store/replay_file.h"
#include "driftty/store/result_print.h"

#define PROGRESS_EVERY_S 0.25

enum { CLOCK_TICKS = 1024 };

struct sim {
    const struct request *request;
    struct meeting meeting;
    struct track track; /* empty until it is needed */
    struct cup cup;
    bool silent; /* standard output carries the replay or the sound */
    struct buffer out;
    double races, races_done;
    double progress_at; /* INFINITY where nobody is watching */
    bool progress_shown;
};

static void show_progress(struct sim *sim, const struct world *world)
{
    if (clock_now() < sim->progress_at)
        return;
    double share = world_time(world) / PURSUIT_LIMIT_S;
    if (modes[world->rules.mode].has_laps)
        share = world->progress[0].furthest / (world->track->length * world->rules.laps);
    fprintf(stderr, "\rrace %.0f of %.0f, %3.0f%% done", sim->races_done + 1, sim->races,
            100 * (sim->races_done + real_clamp(share, 0, 1)) / sim->races);
    sim->progress_at = clock_now() + PROGRESS_EVERY_S;
    sim->progress_shown = true;
}

static void hide_progress(struct sim *sim)
{
    if (sim->progress_shown)
        fprintf(stderr, "\r%50s\r", "");
    sim->progress_shown = false;
}

static bool run_and_keep(struct sim *sim, struct race *race, struct error *error)
{
    const char *const *given = sim->request->given;
    struct wav *wav = NULL;
    if (given[FLAG_WAV] &&
        !(wav = wav_open(given[FLAG_WAV], &sim->request->config.settings.audio, error)))
        return false;
    struct recording *recording = given[FLAG_RECORD] ? recording_new(race) : NULL;
    while (!race->world.over) {
        race_step(race, NULL);
        if (recording)
            recording_add(recording);
        if (wav)
            wav_step(wav, &race->world, &race->events);
        if (race->world.tick % CLOCK_TICKS == 0)
            show_progress(sim, &race->world);
    }
    bool kept = !wav || wav_close(wav, error);
    if (recording) {
        kept = kept && replay_save(recording_finish(recording), given[FLAG_RECORD], error);
        recording_free(recording);
    }
    return kept;
}

static void print_result(struct sim *sim, const struct race *race)
{
    if (sim->request->format == FORMAT_JSON) {
        result_print_json(&sim->meeting, race, &sim->cup, &sim->out);
    } else {
        buffer_add_text(&sim->out, sim->races_done > 0 ? "\n" : "");
        result_print_text(&sim->meeting, race, &sim->cup, &sim->out);
    }
    if (isatty(STDOUT_FILENO))
        hide_progress(sim);
    output_send(&sim->out);
}

static bool run_race(struct sim *sim)
{
    if (!sim->track.wall_count && !request_open_track(sim->request, &sim->meeting, &sim->track))
        return false;
    const struct race_plan plan = meeting_plan(&sim->meeting, &sim->track);
    struct race *race = race_new(&sim->track, &plan);
    struct error error;
    const bool kept = run_and_keep(sim, race, &error);
    if (kept && modes[plan.rules.mode].is_series)
        cup_score(&sim->cup, &race->world);
    if (kept && !sim->silent)
        print_result(sim, race);
    if (!kept) {
        hide_progress(sim);
        output_error(&error);
    }
    sim->races_done++;
    race_free(race);
    /* A file is read once, since it may be a pipe. */
    if (!sim->meeting.track[0] || modes[plan.rules.mode].is_series)
        track_free(&sim->track);
    return kept;
}

/* One race, or all the rounds of a cup. */
static bool run_meeting(struct sim *sim)
{
    sim->cup = (struct cup){0};
    do {
        sim->meeting.round = sim->cup.rounds;
        if (!run_race(sim))
            return false;
    } while (sim->cup.rounds > 0 && sim->cup.rounds < CUP_ROUNDS);
    return true;
}

enum status command_sim(const struct request *request)
{
    struct sim sim = {
        .request = request,
        .meeting = request->meeting,
        .silent = request_takes_output(request),
        .races = (double)request->count *
                 (modes[request->meeting.plan.rules.mode].is_series ? CUP_ROUNDS : 1),
        .progress_at = isatty(STDERR_FILENO) ? clock_now() + PROGRESS_EVERY_S : (double)INFINITY,
    };
    if (sim.races > 1 && (request->given[FLAG_RECORD] || request->given[FLAG_WAV]))
        return output_misuse(
            "--record and --wav hold one race, so they go with neither --count nor a cup");
    if (sim.silent)
        output_hand_over();
    bool ran = true;
    for (int i = 0; i < request->count && ran; i++) {
        ran = run_meeting(&sim);
        sim.meeting.plan.rules.seed++;
    }
    hide_progress(&sim);
    track_free(&sim.track);
    buffer_free(&sim.out);
    return ran ? STATUS_DONE : STATUS_FAILED;
}
