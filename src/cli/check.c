#include "cli/request.h"
#include "driftty/store/track_file.h"

static bool check_file(const char *path)
{
    struct track_source source;
    struct warnings warnings = {0};
    struct error message;
    const bool read = track_file_read(path, &source, &warnings, &message);
    output_warnings(&warnings);
    if (!read) {
        output_error(&message);
        return false;
    }
    struct track_faults faults = {0};
    struct track track;
    double seconds = 0;
    if (track_build(&track, &source, &faults) && playability_check(&track, &seconds, &faults)) {
        if (source.kind == TRACK_ARENA)
            error_at(&message, path, 0, "ok: arena, every hunter arrives within %.1f s", seconds);
        else
            error_at(&message, path, 0, "ok: %s, %.0f m, a rival laps in %.2f s",
                     track_kind_names[source.kind], track.length, seconds);
        output_line(&message);
    }
    for (int i = 0; i < faults.count; i++) {
        error_at(&message, path, faults.list[i].line, "%s", faults.list[i].text);
        output_error(&message);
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
