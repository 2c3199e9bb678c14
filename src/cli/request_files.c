/* The files that a command line names. */
#include <string.h>
#include <unistd.h>

#include "driftty/cli/output.h"
#include "driftty/cli/request.h"
#include "driftty/os/file.h"

static const char *path_of(const struct request *request, int flag)
{
    const char *path = request->given[flag];
    const bool is_name = path && flag == FLAG_TRACK && !strpbrk(path, "./");
    return flags[flag].file == FILE_USE_NONE || is_name ? NULL : path;
}

static bool is_standard_output(const char *path)
{
    return file_same(path, FILE_STANDARD_OUTPUT) && !file_same(path, "/dev/null");
}

bool request_takes_output(const struct request *request)
{
    for (int flag = 0; flag < FLAGS; flag++)
        if (flags[flag].file == FILE_USE_WRITE && request->given[flag] &&
            is_standard_output(request->given[flag]))
            return true;
    return false;
}

static bool is_apart(const struct request *request, int flag, struct error *error)
{
    const char *path = request->given[flag];
    const bool can_share = file_is_stream(path) && !is_standard_output(path);
    for (int other = 0; other < FLAGS && !can_share; other++)
        if (other != flag && path_of(request, other) && file_same(path, path_of(request, other)))
            return error_at(error, path, 0, "--%s would overwrite the file of --%s",
                            flags[flag].name, flags[other].name);
    return true;
}

static bool streams_fit(const struct request *request, struct error *error)
{
    const char *track = request->meeting.track;
    if (request->subcommand == SUBCOMMAND_SIM || request->subcommand == SUBCOMMAND_DUMP)
        return !(request_takes_output(request) && isatty(STDOUT_FILENO)) ||
               error_set(error, "a replay or a sound would garble the terminal; name a file");
    if (request_takes_output(request))
        return error_set(error, "the game draws on standard output; give --record and --telemetry "
                                "a file or a named pipe");
    return !(strchr(track, '/') && file_is_stream(track)) ||
           error_at(error, track, 0, "the game returns to its track, so that cannot be a pipe");
}

bool request_check_files(const struct request *request, struct error *error)
{
    for (int flag = 0; flag < FLAGS; flag++)
        if (flags[flag].file == FILE_USE_WRITE && request->given[flag] &&
            !is_apart(request, flag, error))
            return false;
    return streams_fit(request, error);
}

static bool suits(const struct request *request, const struct meeting *meeting,
                  const struct track *track, struct error *error)
{
    if (track->source.kind != TRACK_ARENA && meeting->plan.rules.mode == MODE_PURSUIT &&
        (request->given[FLAG_MODE] || request->given[FLAG_PARKED]))
        return error_at(
            error, meeting->track, 0,
            "pursuit needs an arena, and this is a road; \"driftty tracks\" lists both");
    /* A drawing helps to find where a car is walled in. */
    return request->subcommand == SUBCOMMAND_DUMP || meeting_admits(meeting, track, error);
}

bool request_open_track(const struct request *request, const struct meeting *meeting,
                        struct track *track)
{
    struct warnings warnings = {0};
    struct error error;
    const bool built = meeting_build(meeting, track, &warnings, &error);
    if (meeting->plan.rules.seed == request->meeting.plan.rules.seed)
        output_warnings(&warnings);
    if (built && suits(request, meeting, track, &error))
        return true;
    if (built)
        track_free(track);
    output_error(&error);
    return false;
}
