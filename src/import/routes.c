/* Tells a file's format, collects the routes that its reader finds, and brings them to metres. */
#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/base/trig.h"
#include "driftty/store/encoding.h"
#include "import/stages.h"

#define METRES_PER_DEGREE 111195.0
/* Further from the origin than any map projection puts a place on Earth. */
#define FURTHEST_M 1e8
#define HIGHEST 30000.0 /* in metres or feet; loggers write more for "unknown" */
/* Unless its route comes within this of latitude and longitude 0, a point there means "no fix". */
#define NEAR_ZERO_DEGREES 0.5
enum { LONE_ZERO_POINTS = 6 };

void routes_free(struct routes *routes)
{
    for (int i = 0; i < routes->count; i++)
        free(routes->list[i].line.points);
    free(routes->list);
    free(routes->heights);
}

bool routes_begin(struct routes *routes, int line)
{
    if (routes->count == ROUTES_MAX)
        return ROUTES_FAIL(routes, line,
                           "there are more than %d lines or tracks; export only the loop",
                           ROUTES_MAX);
    (void)LIST_PUSH(routes->list, routes->count);
    return true;
}

bool routes_add(struct routes *routes, int line, vec2 point)
{
    if (routes->point_count == ROUTES_MAX_POINTS)
        return ROUTES_FAIL(routes, line, "there are more than %d points; export only the loop",
                           ROUTES_MAX_POINTS);
    if (!routes->in_metres && (fabs(point.x) > 360 || fabs(point.y) > 90))
        return ROUTES_FAIL(
            routes, line,
            "longitude %g, latitude %g is nowhere on Earth; both must be in degrees, "
            "and not swapped",
            point.x, point.y);
    if (fabs(point.x) > FURTHEST_M || fabs(point.y) > FURTHEST_M)
        return ROUTES_FAIL(routes, line, "%g, %g is too far from the origin for metres", point.x,
                           point.y);
    polyline_add(&routes->list[routes->count - 1].line, point);
    routes->point_count++;
    return true;
}

void routes_add_height(struct routes *routes, double metres)
{
    const struct polyline *line = routes->count ? &routes->list[routes->count - 1].line : NULL;
    if (line && line->count > 0 && fabs(metres) < HIGHEST)
        *LIST_PUSH(routes->heights, routes->height_count) =
            (struct route_height){line->points[line->count - 1], metres, routes->count};
}

void routes_read_height(struct routes *routes, int line, const char *text)
{
    double metres;
    if (number_parse_real(text, &metres))
        routes_add_height(routes, metres);
    else if (!routes_means_no_fix(text) && !routes->bad_height.text[0])
        error_at(&routes->bad_height, routes->file, line,
                 "\"%.40s\" is not a number; heights like it are left out", text);
}

bool routes_means_no_fix(const char *text)
{
    static const char *const words[] = {"", "-", "NaN", "NA", "N/A", "null", "None"};
    return text_find(text, words, COUNT_OF(words)) >= 0;
}

void routes_set_name(char name[SOURCE_NAME_SIZE], const char *text)
{
    text_clean(name, SOURCE_NAME_SIZE, text, SOURCE_TITLE_WIDTH);
}

#ifdef HAVE_IMPORT

/* What to do with a file that is known by its first bytes, and is not read; or null. */
static const char *advice_for(const struct buffer *file)
{
    static const struct {
        size_t offset;
        const char *signature, *advice;
    } formats[] = {
        {0, "PK\3\4", "this is a zip archive, such as KMZ; unzip it, and import what is inside"},
        {0, "\x1f\x8b", "this file is compressed; gunzip it, and import the result"},
        {8, ".FIT",
         "this is a FIT file; export GPX or TCX instead, or convert it with: "
         "gpsbabel -i garmin_fit -f FILE -o gpx -F lap.gpx"},
        {0, "$G",
         "this is an NMEA log; convert it with: gpsbabel -i nmea -f FILE -o gpx -F lap.gpx"},
        {2, "\x27\x0a", "this is a shapefile; convert it with: " ROUTES_TO_GEOJSON},
        {0, "[track]", "this is a track already; race it with \"driftty play --track FILE\""},
        {0, "driftty ghost\n", "this is a ghost, and not a map or a GPS file"},
        {0, "driftty replay\n", "this is a replay, and not a map or a GPS file"},
        {0, "SQLite format", "this is a database; convert a GeoPackage with: " ROUTES_TO_GEOJSON},
    };
    for (int i = 0; i < COUNT_OF(formats); i++) {
        const size_t offset = formats[i].offset, size = strlen(formats[i].signature);
        /* Only a binary file has its signature further in, and it has a NUL byte too. */
        if (file->size >= offset + size && (offset == 0 || strlen(file->data) < file->size) &&
            memcmp(file->data + offset, formats[i].signature, size) == 0)
            return formats[i].advice;
    }
    return NULL;
}

/* Text that is valid UTF-8 has been saved again since its XML declaration was written. Files that
 * declare one of `vague` are most often in Windows-1252, which is also the last resort. */
static void decode(struct buffer *text)
{
    static const char *const vague[] = {"UTF-8", "UTF-16", "US-ASCII", "ISO-8859-1"};
    encoding_decode_utf16(text);
    /* A logger that loses power leaves NUL bytes, which must not hide the rest of the file. */
    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] == '\0')
            text->data[i] = ' ';
    char declaration[128], name[32];
    if (sscanf(buffer_text(text), " <?xml %127[^>]", declaration) == 1 &&
        strstr(declaration, "encoding") && !text_is_utf8(text->data) &&
        sscanf(strstr(declaration, "encoding"), "encoding = %*1[\"']%31[^\"'/]", name) == 1 &&
        text_find(name, vague, COUNT_OF(vague)) < 0)
        encoding_convert(text, name, "UTF-8");
    if (text_after(encoding_decode_legacy(text), ENCODING_BYTE_ORDER_MARK))
        buffer_drop_front(text, strlen(ENCODING_BYTE_ORDER_MARK));
}

/* JSON has no comments, but such a file is no CSV either, and the JSON reader says what is wrong.
 */
static bool is_json_under_comments(const char *text)
{
    while (*text == '#' || *text == '/') {
        text += strcspn(text, "\r\n");
        text += strspn(text, BLANKS);
    }
    const char *end = *text == '{' ? strrchr(text, '}') : NULL;
    return end && !end[1 + strspn(end + 1, BLANKS)];
}

static bool read_any_format(struct routes *routes, struct buffer *text)
{
    const char *advice = advice_for(text);
    if (advice)
        return ROUTES_FAIL(routes, 0, "%s", advice);
    decode(text);
    const char *start = buffer_text(text) + strspn(buffer_text(text), BLANKS);
    if (!*start)
        return ROUTES_FAIL(routes, 0, "the file is empty");
    if (*start == '{' || is_json_under_comments(start) ||
        (*start == '[' && !strstr(start, ROUTES_VBO_SECTION)))
        return routes_read_json(routes, text);
    return *start == '<' ? routes_read_xml(routes, text) : routes_read_csv(routes, text);
}

#else

static bool read_any_format(struct routes *routes, struct buffer *text)
{
    (void)text;
    return ROUTES_FAIL(
        routes, 0, "this driftty was built with --without-import, so it reads only track files");
}

#endif

static bool is_zero(vec2 point)
{
    return point.x == 0 && point.y == 0;
}

/* Lone zeros are left for the search, which drops every spike. Dropping them now would move the
 * middle of the route, and so change the road that players' records are kept by. */
static void drop_zeros(struct routes *routes, struct polyline *line)
{
    bool are_lone = line->count >= SPIKES_FEWEST_POINTS;
    for (int i = 0, last = -LONE_ZERO_POINTS; i < line->count; i++) {
        if (is_zero(line->points[i])) {
            are_lone &= i - last >= LONE_ZERO_POINTS && i != line->count / 2;
            last = i;
        } else if (vec_length(line->points[i]) <= NEAR_ZERO_DEGREES) {
            return;
        }
    }
    int kept = 0;
    for (int i = 0; i < line->count; i++) {
        routes->without_fix += is_zero(line->points[i]);
        routes->point_count -= is_zero(line->points[i]);
        if (are_lone || !is_zero(line->points[i]))
            line->points[kept++] = line->points[i];
    }
    line->count = kept;
}

/* To metres east and south, on a plane that touches the Earth at the origin. */
static vec2 projected(const struct routes *routes, vec2 origin, vec2 point)
{
    const double east = METRES_PER_DEGREE * trig_cos(origin.y * TRIG_DEGREE) / TRIG_DEGREE;
    const vec2 from = vec_sub(point, origin);
    return routes->in_metres
               ? vec(from.x, -from.y)
               : vec(trig_wrap(from.x * TRIG_DEGREE) * east, -from.y * METRES_PER_DEGREE);
}

static void project(struct routes *routes)
{
    const struct polyline *longest = &routes->list->line;
    for (int i = 1; i < routes->count; i++)
        if (routes->list[i].line.count > longest->count)
            longest = &routes->list[i].line;
    const vec2 origin = longest->points[longest->count / 2];
    for (int i = 0; i < routes->count; i++) {
        struct polyline *line = &routes->list[i].line;
        for (int j = 0; j < line->count; j++)
            line->points[j] = projected(routes, origin, line->points[j]);
    }
    for (int i = 0; i < routes->height_count; i++)
        routes->heights[i].at = projected(routes, origin, routes->heights[i].at);
}

bool routes_read(struct routes *routes, struct buffer *text)
{
    if (!read_any_format(routes, text))
        return false;
    for (int i = 0; i < routes->count && !routes->in_metres; i++)
        drop_zeros(routes, &routes->list[i].line);
    if (routes->point_count == 0)
        return ROUTES_FAIL(routes, 0, "none of the points has a GPS fix");
    project(routes);
    return true;
}
