/* The import command: a real loop in, and a track file out. */
#include "driftty/import/import.h"
#include "cli/request.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/store/track_file.h"

/* Leaves `value` alone when the flag is absent. */
static bool read_metres(const struct request *request, enum flag flag, double low, double high,
                        double *value, struct error *error)
{
    const char *text = request->given[flag];
    return !text || (number_parse_real(text, value) && *value >= low && *value <= high) ||
           error_set(error, "--%s: \"%.60s\" is not %sa number of metres from %g to %g",
                     flags[flag].name, text, flag == FLAG_LENGTH ? "real, or " : "", low, high);
}

static bool read_options(const struct request *request, struct import_options *options,
                         struct error *error)
{
    const char *length = request->given[FLAG_LENGTH];
    options->title = request->given[FLAG_NAME];
    options->hills = request->given[FLAG_HILLS] != NULL;
    const char *landscape = request->given[FLAG_LANDSCAPE];
    const int choice =
        landscape ? text_find(landscape, landscape_names, LANDSCAPES) : LANDSCAPE_ANY;
    if (choice < 0)
        return error_set(error, "--landscape: \"%.60s\" is not one of %s", landscape,
                         flags[FLAG_LANDSCAPE].help);
    options->landscape = (enum landscape)choice;
    options->keeps_scale = length && text_same(length, "real");
    return (options->keeps_scale || read_metres(request, FLAG_LENGTH, IMPORT_MIN_LAP_M,
                                                IMPORT_MAX_LAP_M, &options->length, error)) &&
           read_metres(request, FLAG_ROAD_WIDTH, ROAD_MIN_WIDTH_M, ROAD_MAX_WIDTH_M,
                       &options->width, error);
}

enum status command_import(const struct request *request)
{
    struct import_options options = {.width = ROAD_DEFAULT_WIDTH_M};
    struct error error;
    if (!read_options(request, &options, &error))
        return output_usage_error(error.text);
    struct track_source source;
    struct import_report report;
    if (!import_file(request->operands[0], &options, &source, &report, &error))
        return output_error(&error);
    output_error(&report.summary);
    output_warnings(&report.warnings);
    struct buffer out = {0};
    track_file_write(&source, &out);
    source_free(&source);
    return output_finish(&out);
}
