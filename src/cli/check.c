#include "cli/request.h"
#include "driftty/store/track_file.h"

static void print_ok(const char *path, const struct track *track, double seconds)
{
    struct error line;
    if (track->source.kind == TRACK_ARENA)
        error_at(&line, path, 0, "ok: arena, every hunter arrives within %.1f s", seconds);
    else
        error_at(&line, path, 0, "ok: %s, %.0f m, a rival laps in %.2f s",
                 track_kind_names[track->source.kind], track->length, seconds);
    output_line(&line);
}

static bool check_file(const char *path)
{
    struct track_source source;
    struct warnings warnings = {0};
    struct error error;
    const bool read = track_file_read(path, &source, &warnings, &error);
    output_warnings(&warnings);
    if (!read) {
        output_error(&error);
        return false;
    }
    struct track_faults faults = {0};
    struct track track;
    double seconds = 0;
    if (track_build(&track, &source, &faults) && playability_check(&track, &seconds, &faults))
        print_ok(path, &track, seconds);
    for (int i = 0; i < faults.count; i++) {
        error_at(&error, path, faults.list[i].line, "%s", faults.list[i].text);
        output_error(&error);
    }
    track_free(&track);
    source_free(&source);
    return faults.count == 0;
}

enum status command_check(const struct request *request)
{
    bool good = true;
    for (int i = 0; i < request->operand_count; i++)
        good &= check_file(request->operands[i]);
    return good ? STATUS_DONE : STATUS_FAILED;
}
