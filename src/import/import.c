#include "driftty/import/import.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "import/stages.h"

/* A day's GPX recording, at a point a second with heart rate and cadence, has about 35 MiB. */
enum { MAX_BYTES = 128 << 20 };

/* A road that does not fit is tried again in a lap that is this much longer. */
#define LENGTHENING 1.5
#define MOST_LENGTHENING 6.0
#define ROUND_LAP_M 100.0
/* Less than these are not worth a word. */
#define NOTABLE_GAP_M 10.0
#define NOTABLE_FRACTION 0.1

/* The last two are refused, with advice on how to convert them. */
static const char *const extensions[] = {".geojson", ".json", ".gpx", ".kml", ".tcx",
                                         ".csv",     ".vbo",  ".kmz", ".fit"};

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && text_find(dot, extensions, COUNT_OF(extensions)) >= 0 ? dot : NULL;
}

bool import_applies(const char *path)
{
    if (!extension_of(path) || !file_exists(path))
        return false;
    /* A track file is one whatever it is called. */
    struct track_source source;
    if (file_is_stream(path) || !track_file_read(path, &source, NULL, NULL))
        return true;
    source_free(&source);
    return false;
}

static void set_title(struct track_source *source, const struct import_options *options,
                      const struct routes *routes, const struct lap *lap)
{
    char stem[CATALOG_NAME_SIZE];
    catalog_name_of(file_is_stream(routes->file) ? "Imported" : routes->file, stem);
    const char *const titles[] = {options->title ? options->title : "", lap->name, routes->name,
                                  stem};
    for (int i = 0; i < COUNT_OF(titles) && !source->title[0]; i++) {
        routes_set_name(source->title, titles[i]);
        const char *extension = extension_of(source->title);
        if (i > 0 && extension)
            source->title[extension - source->title] = '\0';
    }
}

static void describe(struct import_report *report, const struct routes *routes,
                     const struct lap *lap, const struct track_source *source,
                     struct road_plan plan, const struct road_changes *changes)
{
    const double real = polyline_length(&lap->line);
    struct buffer words = {0};
    buffer_printf(&words, "%s, %d points", routes->format, routes->point_count);
    if (routes->without_fix > 0)
        buffer_printf(&words, "; left out %d without a fix", routes->without_fix);
    if (routes->count > 1)
        buffer_printf(&words, "; took the longest loop in %d lines", routes->count);
    if (lap->smoothed)
        buffer_add_text(&words, "; smoothed out GPS noise");
    if (lap->laps > 1)
        buffer_printf(&words, "; took one of %d laps", lap->laps);
    if (lap->left_out > NOTABLE_FRACTION * real)
        buffer_printf(&words, "; left out %.0f m that are no part of the lap", lap->left_out);
    if (lap->gap > NOTABLE_GAP_M)
        buffer_printf(&words, "; closed a gap of %.0f m", lap->gap);
    buffer_printf(&words, "; the real %.0f m became \"%s\", %.0f m by %g m", real, source->title,
                  changes->length, source->nodes[0].width);
    if (changes->pushed)
        buffer_add_text(&words, "; pushed close stretches apart");
    if (changes->finish_moved)
        buffer_add_text(&words, "; moved the finish to the longest straight");
    if (plan.heights)
        buffer_printf(&words, "; %s",
                      plan.heights->count
                          ? "took the file's heights"
                          : "laid it over hills, since the file's heights are missing or level");
    if (changes->bridges > 0)
        buffer_printf(&words, "; made %d bridge%s", changes->bridges,
                      changes->bridges > 1 ? "s" : "");
    error_at(&report->summary, routes->file, 0, "%s", words.data);
    buffer_free(&words);
    if (plan.heights && routes->bad_height.text[0])
        *warnings_add(&report->warnings) = routes->bad_height;
    if (changes->crossings > 0)
        error_at(warnings_add(&report->warnings), routes->file, 0,
                 "the loop crosses itself and %s, so %d crossing%s became two "
                 "bends that nearly touch, and up to %.0f m is driven the other way",
                 plan.heights ? "a bridge does not fit" : "only --hills makes bridges",
                 changes->crossings, changes->crossings > 1 ? "s each" : "",
                 real_min(changes->reversed, changes->length / 2));
}

static bool fit(const struct lap *lap, struct road_plan plan, struct track_source *source,
                struct road_changes *changes)
{
    plan.keeps_crossings = true;
    if (plan.heights && road_fit(&lap->line, plan, source, changes))
        return true;
    plan.keeps_crossings = false;
    return road_fit(&lap->line, plan, source, changes);
}

static bool build(const struct routes *routes, const struct lap *lap,
                  const struct import_options *options, struct track_source *source,
                  struct import_report *report)
{
    const double given = options->keeps_scale ? polyline_length(&lap->line) : options->length;
    const double wanted = given > 0 ? given : IMPORT_USUAL_LAP_M;
    if (wanted < IMPORT_MIN_LAP_M || wanted > IMPORT_MAX_LAP_M)
        return ROUTES_FAIL(routes, 0,
                           "the lap is %.0f m long, and must be from %d to %d; give a --length",
                           wanted, IMPORT_MIN_LAP_M, IMPORT_MAX_LAP_M);
    struct road_plan plan = {wanted, options->width, options->keeps_scale,
                             .heights = options->hills ? &lap->heights : NULL};
    struct road_changes changes;
    while (!fit(lap, plan, source, &changes)) {
        plan.length = ROUND_LAP_M * int_round(plan.length * LENGTHENING / ROUND_LAP_M);
        plan.keeps_scale = false;
        if (plan.length > real_min(IMPORT_MAX_LAP_M, MOST_LENGTHENING * wanted))
            return ROUTES_FAIL(
                routes, 0,
                "the loop is too tangled for a road %g m wide in a lap of %.0f m; try "
                "a longer --length or a narrower --road-width",
                plan.width, wanted);
    }
    if (plan.length > wanted && given > 0) {
        source_free(source);
        return ROUTES_FAIL(
            routes, 0,
            "a road %g m wide does not fit in a lap of %.0f m; give --length %.0f, or "
            "a narrower --road-width",
            plan.width, wanted, plan.length);
    }
    if (plan.length > wanted)
        error_at(warnings_add(&report->warnings), routes->file, 0,
                 "the road does not fit in a lap of %.0f m, so the lap is longer", wanted);
    set_title(source, options, routes, lap);
    source->landscape = options->landscape;
    describe(report, routes, lap, source, plan, &changes);
    return true;
}

/* A Garmin route is read in full unless the file has its lap in another line, such as a track of
 * the same trip. Players' records are kept by the road that such a line gives. */
static bool read_lap(struct routes *routes, struct buffer *bytes, struct lap *lap)
{
    const bool found = routes_read(routes, bytes) && lap_find(lap, routes);
    if (!(lap->route ? lap->route->has_garmin_points : routes->has_garmin_points))
        return found;
    free(lap->line.points);
    *lap = (struct lap){0};
    routes_free(routes);
    *routes = (struct routes){routes->file, routes->error, .reads_garmin_points = true};
    return routes_read(routes, bytes) && lap_find(lap, routes);
}

bool import_bytes(const char *file, struct buffer *bytes, const struct import_options *options,
                  struct track_source *source, struct import_report *report, struct error *error)
{
    *source = (struct track_source){0};
    *report = (struct import_report){0};
    struct routes routes = {.file = file, .error = error};
    struct lap lap = {0};
    const bool found = read_lap(&routes, bytes, &lap);
    if (found && options->hills)
        lap.heights = heights_of_lap(&routes, &lap);
    const bool imported = found && build(&routes, &lap, options, source, report);
    free(lap.heights.points);
    free(lap.line.points);
    routes_free(&routes);
    return imported;
}

bool import_file(const char *path, const struct import_options *options,
                 struct track_source *source, struct import_report *report, struct error *error)
{
    *source = (struct track_source){0};
    struct buffer bytes = {0};
    const bool imported = file_read(path, MAX_BYTES, &bytes, error) &&
                          import_bytes(path, &bytes, options, source, report, error);
    buffer_free(&bytes);
    return imported;
}

bool import_as_track(const char *path, bool hills, struct track_source *source,
                     struct warnings *warnings, struct error *error)
{
    struct import_report report;
    const struct import_options options = {.width = ROAD_DEFAULT_WIDTH_M, .hills = hills};
    if (!import_file(path, &options, source, &report, error))
        return false;
    for (int i = 0; i < report.warnings.count; i++)
        error_set(warnings_add(warnings), "%s", report.warnings.kept[i].text);
    return true;
}
