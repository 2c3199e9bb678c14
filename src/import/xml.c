/* Takes the tracks, routes and lines of a GPX, KML or TCX file, which Expat parses. */
#include "config.h"

#include "import/stages.h"

#ifdef HAVE_IMPORT

#include <expat.h>
#include <stdio.h>
#include <string.h>

#include "driftty/base/number.h"
#include "driftty/base/text.h"

enum { MAX_DEPTH = 64, WORD_SIZE = 64 };

enum element {
    ELEMENT_OTHER,
    ELEMENT_FILE, /* whose name is that of the whole file */
    /* The segments of a GPX track, or the laps of a TCX activity, are one route. */
    ELEMENT_NAMED_ROUTE,
    ELEMENT_ROUTE,
    ELEMENT_PLACEMARK, /* whose name is that of the routes in it */
    ELEMENT_NAME,
    ELEMENT_GPX_POINT,
    ELEMENT_GARMIN_POINT,
    ELEMENT_ELE,
    ELEMENT_COORDINATES,
    ELEMENT_GX_MULTI_TRACK,
    ELEMENT_GX_COORD,
    ELEMENT_TRACKPOINT,
    ELEMENT_LONGITUDE,
    ELEMENT_LATITUDE,
    ELEMENT_ALTITUDE,
};

struct tag {
    const char *name;
    enum element element;
};

/* They are apart because GPX has a course too, which is a heading, and TCX has a Track, which is a
 * part of a lap. Both end with a null name. */
static const struct tag gpx_and_kml_tags[] = {
    {"gpx", ELEMENT_FILE},
    {"metadata", ELEMENT_FILE},
    {"Document", ELEMENT_FILE},
    {"trk", ELEMENT_NAMED_ROUTE},
    {"rte", ELEMENT_NAMED_ROUTE},
    {"Placemark", ELEMENT_PLACEMARK},
    {"LineString", ELEMENT_ROUTE},
    {"LinearRing", ELEMENT_ROUTE},
    {"Track", ELEMENT_ROUTE},
    {"name", ELEMENT_NAME},
    {"trkpt", ELEMENT_GPX_POINT},
    {"rtept", ELEMENT_GPX_POINT},
    {"rpt", ELEMENT_GARMIN_POINT},
    {"ele", ELEMENT_ELE},
    {"coordinates", ELEMENT_COORDINATES},
    {"MultiTrack", ELEMENT_GX_MULTI_TRACK},
    {"coord", ELEMENT_GX_COORD},
    {NULL, ELEMENT_OTHER},
};
static const struct tag tcx_tags[] = {
    {"Course", ELEMENT_NAMED_ROUTE},
    {"Activity", ELEMENT_ROUTE},
    {"name", ELEMENT_NAME},
    {"Trackpoint", ELEMENT_TRACKPOINT},
    {"LongitudeDegrees", ELEMENT_LONGITUDE},
    {"LatitudeDegrees", ELEMENT_LATITUDE},
    {"AltitudeMeters", ELEMENT_ALTITUDE},
    {NULL, ELEMENT_OTHER},
};

struct word {
    char text[WORD_SIZE];
};

struct point_text {
    struct word longitude, latitude, height;
};

struct reader {
    struct routes *routes;
    XML_Parser parser;
    const struct tag *tags; /* of the format */
    int lines_skipped;      /* above the XML */
    bool failed;
    bool has_fix;                     /* of the last point */
    enum element open[MAX_DEPTH + 1]; /* the root is at 1 */
    int depth;
    struct buffer text; /* of the innermost element, and the line where it starts */
    int text_line;
    int first_named; /* the first route of the element with a name that is open */
    char name[SOURCE_NAME_SIZE];
    int first_recorded;           /* the first route of the MultiTrack that is open */
    struct point_text trackpoint; /* that is open */
};

static int line_now(const struct reader *reader)
{
    return reader->lines_skipped + (int)XML_GetCurrentLineNumber(reader->parser);
}

static void require(struct reader *reader, bool succeeded)
{
    if (!succeeded) {
        reader->failed = true;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

/* Takes what comes before one of `ends` off the front, with the blanks around it. */
static struct word take_word(const char **text, const char *ends)
{
    struct word word;
    *text += strspn(*text, BLANKS);
    const size_t size = strcspn(*text, ends);
    snprintf(word.text, sizeof word.text, "%.*s", (int)size, *text);
    *text += size + strspn(*text + size, BLANKS);
    return word;
}

/* The text without the blanks around it. One with blanks inside stays as it is. */
static struct word only_word(const char *text)
{
    const char *rest = text;
    struct word word = take_word(&rest, BLANKS);
    if (*rest)
        text_copy(word.text, sizeof word.text, text);
    return word;
}

/* Leaves out a point that has no fix. */
static bool add_point(struct reader *reader, int line, struct point_text text, const char *expected)
{
    struct routes *routes = reader->routes;
    vec2 point;
    reader->has_fix =
        !routes_means_no_fix(text.longitude.text) || !routes_means_no_fix(text.latitude.text);
    if (!reader->has_fix) {
        routes->without_fix++;
        return true;
    }
    if (!number_parse_real(text.longitude.text, &point.x) ||
        !number_parse_real(text.latitude.text, &point.y))
        return ROUTES_FAIL(routes, line, "%s", expected);
    if (routes->count == 0)
        return ROUTES_FAIL(routes, line, "this point is in no track or route");
    if (!routes_add(routes, line, point))
        return false;
    routes_read_height(routes, line, text.height.text);
    return true;
}

static bool take_comma(const char **text)
{
    const bool found = **text == ',';
    *text += found;
    return found;
}

static bool read_coordinates(struct reader *reader)
{
    static const char expected[] = "expected longitude,latitude or longitude,latitude,height";
    const char *counted = buffer_text(&reader->text);
    int line = reader->text_line;
    for (const char *at = counted + strspn(counted, BLANKS); *at;) {
        for (; counted < at; counted++)
            line += *counted == '\n';
        struct point_text point = {.longitude = take_word(&at, "," BLANKS), .latitude = {"?"}};
        if (take_comma(&at))
            point.latitude = take_word(&at, "," BLANKS);
        if (take_comma(&at))
            point.height = take_word(&at, "," BLANKS);
        if (!routes_means_no_fix(point.height.text) &&
            !number_parse_real(point.height.text, &(double){0}))
            return ROUTES_FAIL(reader->routes, line, "%s", expected);
        if (!add_point(reader, line, point, expected))
            return false;
    }
    return true;
}

static bool read_gx_coord(struct reader *reader)
{
    const char *at = buffer_text(&reader->text);
    const struct word longitude = take_word(&at, "," BLANKS), latitude = take_word(&at, "," BLANKS);
    const struct point_text point = {longitude, latitude, take_word(&at, BLANKS)};
    return add_point(reader, reader->text_line, point, "expected a longitude and a latitude");
}

static struct word attribute(const XML_Char **attributes, const char *name)
{
    while (attributes[0] && !text_same(attributes[0], name))
        attributes += 2;
    return only_word(attributes[0] ? attributes[1] : "");
}

static bool read_gpx_point(struct reader *reader, enum element element, const XML_Char **attributes)
{
    struct routes *routes = reader->routes;
    if (element == ELEMENT_GARMIN_POINT && routes->count > 0) {
        routes->has_garmin_points = routes->list[routes->count - 1].has_garmin_points = true;
        if (!routes->reads_garmin_points)
            return true;
    }
    const struct point_text point = {.longitude = attribute(attributes, "lon"),
                                     .latitude = attribute(attributes, "lat")};
    return add_point(reader, line_now(reader), point, "a point needs numbers for lat and lon");
}

static bool has_name(enum element element)
{
    return element == ELEMENT_NAMED_ROUTE || element == ELEMENT_PLACEMARK;
}

static bool is_route(enum element element)
{
    return element == ELEMENT_NAMED_ROUTE || element == ELEMENT_ROUTE;
}

static bool open_root(struct reader *reader, const char *name)
{
    static const char *const roots[] = {"gpx", "kml", "TrainingCenterDatabase"};
    static const char *const formats[] = {"GPX", "KML", "TCX"};
    const int root = text_find(name, roots, COUNT_OF(roots));
    if (root < 0)
        return ROUTES_FAIL(
            reader->routes, line_now(reader),
            text_same(name, "osm")
                ? "this is OpenStreetMap's XML; ask Overpass for JSON, with [out:json]"
                : "this XML is not GPX, KML or TCX");
    reader->routes->format = formats[root];
    if (text_same(formats[root], "TCX"))
        reader->tags = tcx_tags;
    return true;
}

static bool open_element(struct reader *reader, const char *name, const XML_Char **attributes)
{
    name = strchr(name, ':') ? strchr(name, ':') + 1 : name;
    if (reader->depth == 0 && !open_root(reader, name))
        return false;
    const struct tag *tag = reader->tags;
    while (tag->name && !text_same(tag->name, name))
        tag++;
    const enum element element = tag->element;
    if (reader->depth == MAX_DEPTH)
        return ROUTES_FAIL(reader->routes, line_now(reader), "elements are nested too deeply");
    reader->open[++reader->depth] = element;
    buffer_clear(&reader->text);
    reader->text_line = line_now(reader);
    if (has_name(element)) {
        reader->first_named = reader->routes->count;
        reader->name[0] = '\0';
    }
    if (element == ELEMENT_GX_MULTI_TRACK)
        reader->first_recorded = reader->routes->count;
    if (element == ELEMENT_TRACKPOINT)
        reader->trackpoint = (struct point_text){0};
    if (element == ELEMENT_GPX_POINT || element == ELEMENT_GARMIN_POINT)
        return read_gpx_point(reader, element, attributes);
    return !is_route(element) || routes_begin(reader->routes, line_now(reader));
}

static bool close_element(struct reader *reader)
{
    struct routes *routes = reader->routes;
    const enum element element = reader->open[reader->depth--];
    const enum element parent = reader->open[reader->depth];
    const char *text = buffer_text(&reader->text);
    if (element == ELEMENT_NAME && has_name(parent))
        routes_set_name(reader->name, text);
    if (element == ELEMENT_NAME && parent == ELEMENT_FILE)
        routes_set_name(routes->name, text);
    for (; has_name(element) && reader->first_named < routes->count; reader->first_named++)
        routes_set_name(routes->list[reader->first_named].name, reader->name);
    if (element == ELEMENT_ROUTE && parent == ELEMENT_GX_MULTI_TRACK)
        routes->list[routes->count - 1].follows_pause = routes->count - 1 > reader->first_recorded;
    if (element == ELEMENT_LONGITUDE)
        reader->trackpoint.longitude = only_word(text);
    if (element == ELEMENT_LATITUDE)
        reader->trackpoint.latitude = only_word(text);
    if (element == ELEMENT_ALTITUDE)
        reader->trackpoint.height = only_word(text);
    if (element == ELEMENT_ELE && parent == ELEMENT_GPX_POINT && reader->has_fix)
        routes_read_height(routes, reader->text_line, only_word(text).text);
    if (element == ELEMENT_TRACKPOINT)
        return add_point(reader, line_now(reader), reader->trackpoint,
                         "a Trackpoint needs numbers for LatitudeDegrees and LongitudeDegrees");
    if (element == ELEMENT_COORDINATES && is_route(parent))
        return read_coordinates(reader);
    return element != ELEMENT_GX_COORD || !is_route(parent) || read_gx_coord(reader);
}

static void on_start(void *context, const XML_Char *name, const XML_Char **attributes)
{
    struct reader *reader = context;
    require(reader, !reader->failed && open_element(reader, name, attributes));
}

static void on_end(void *context, const XML_Char *name)
{
    (void)name;
    struct reader *reader = context;
    require(reader, !reader->failed && close_element(reader));
}

static void on_text(void *context, const XML_Char *text, int size)
{
    struct reader *reader = context;
    buffer_add(&reader->text, text, (size_t)size);
}

/* Entities are declared only there, so none is ever expanded or fetched. */
static void on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                       const XML_Char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    struct reader *reader = context;
    require(reader,
            !has_declarations || ROUTES_FAIL(reader->routes, line_now(reader),
                                             "XML entities are not expanded; remove the DOCTYPE"));
}

bool routes_read_xml(struct routes *routes, const struct buffer *text)
{
    struct reader reader = {
        .routes = routes, .parser = XML_ParserCreate("UTF-8"), .tags = gpx_and_kml_tags};
    /* XML allows no blanks before its declaration, but some exports have them. */
    const size_t blanks = strspn(text->data, BLANKS);
    for (size_t i = 0; i < blanks; i++)
        reader.lines_skipped += text->data[i] == '\n';
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    const bool parsed = XML_Parse(reader.parser, text->data + blanks, (int)(text->size - blanks),
                                  XML_TRUE) == XML_STATUS_OK;
    if (!parsed && !reader.failed)
        ROUTES_FAIL(routes, line_now(&reader), "this is not XML: %s",
                    XML_ErrorString(XML_GetErrorCode(reader.parser)));
    XML_ParserFree(reader.parser);
    buffer_free(&reader.text);
    if (!parsed || routes->point_count + routes->without_fix > 0)
        return parsed;
    return ROUTES_FAIL(
        routes, 0, "there is no trkpt, rtept, Trackpoint, LineString or LinearRing, so no route");
}

#endif
