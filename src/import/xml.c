/* Takes the tracks and routes of a GPX file, or the lines of a KML file, which Expat parses. */
#include "config.h"

#include "import/routes.h"

#ifdef HAVE_IMPORT

#include <expat.h>
#include <stdio.h>
#include <string.h>

#include "driftty/base/number.h"
#include "driftty/base/text.h"

#define BLANKS " \t\r\n"

enum { MAX_DEPTH = 64, LONGEST_NUMBER = 64 };

enum element {
    ELEMENT_OTHER = -1,
    ELEMENT_GPX,
    ELEMENT_METADATA,
    ELEMENT_TRK,
    ELEMENT_RTE,
    ELEMENT_TRKPT,
    ELEMENT_RTEPT,
    ELEMENT_KML,
    ELEMENT_DOCUMENT,
    ELEMENT_PLACEMARK,
    ELEMENT_LINE_STRING,
    ELEMENT_LINEAR_RING,
    ELEMENT_COORDINATES,
    ELEMENT_GX_TRACK,
    ELEMENT_GX_COORD,
    ELEMENT_NAME,
    ELEMENTS,
};

static const char *const element_names[ELEMENTS] = {
    "gpx",       "metadata",   "trk",        "rte",         "trkpt", "rtept", "kml",  "Document",
    "Placemark", "LineString", "LinearRing", "coordinates", "Track", "coord", "name",
};

struct reader {
    struct routes *routes;
    XML_Parser parser;
    bool failed;
    enum element open[MAX_DEPTH + 1]; /* the root is at 1 */
    int depth;
    struct buffer text; /* of the innermost element, and the line where it starts */
    int text_line;
    int first_named; /* the first route of the trk, rte or Placemark that is open */
    char name[SOURCE_NAME_SIZE];
};

static int line_now(const struct reader *reader)
{
    return (int)XML_GetCurrentLineNumber(reader->parser);
}

static void require(struct reader *reader, bool succeeded)
{
    if (!succeeded) {
        reader->failed = true;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static bool fail(const struct reader *reader, int line, const char *cause)
{
    return error_at(reader->routes->error, reader->routes->file, line, "%s", cause);
}

/* Takes a number, and the blanks after it, off the front. */
static bool take_number(const char **text, double *value)
{
    char word[LONGEST_NUMBER];
    const size_t size = strcspn(*text, "," BLANKS);
    snprintf(word, sizeof word, "%.*s", (int)size, *text);
    *text += size + strspn(*text + size, BLANKS);
    return size < sizeof word && number_parse_real(word, value);
}

static bool take_comma(const char **text)
{
    if (**text != ',')
        return false;
    *text += 1 + strspn(*text + 1, BLANKS);
    return true;
}

static bool read_coordinates(struct reader *reader)
{
    const char *counted = buffer_text(&reader->text);
    int line = reader->text_line;
    for (const char *at = counted + strspn(counted, BLANKS); *at;) {
        for (; counted < at; counted++)
            line += *counted == '\n';
        vec2 point;
        double height;
        if (!take_number(&at, &point.x) || !take_comma(&at) || !take_number(&at, &point.y) ||
            (take_comma(&at) && !take_number(&at, &height)))
            return fail(reader, line, "expected longitude,latitude or longitude,latitude,height");
        if (!routes_add(reader->routes, line, point))
            return false;
    }
    return true;
}

static bool read_gx_coord(struct reader *reader)
{
    const char *at = buffer_text(&reader->text);
    at += strspn(at, BLANKS);
    vec2 point;
    return take_number(&at, &point.x) && take_number(&at, &point.y)
               ? routes_add(reader->routes, reader->text_line, point)
               : fail(reader, reader->text_line, "expected a longitude and a latitude");
}

static bool read_attribute(const XML_Char **attributes, const char *name, double *value)
{
    for (; attributes[0]; attributes += 2)
        if (text_same(attributes[0], name))
            return number_parse_real(attributes[1] + strspn(attributes[1], BLANKS), value);
    return false;
}

static bool read_gpx_point(struct reader *reader, const XML_Char **attributes)
{
    vec2 point;
    if (reader->routes->count == 0)
        return fail(reader, line_now(reader), "this point is in no trk or rte");
    if (!read_attribute(attributes, "lon", &point.x) ||
        !read_attribute(attributes, "lat", &point.y))
        return fail(reader, line_now(reader), "a point needs numbers for lat and lon");
    return routes_add(reader->routes, line_now(reader), point);
}

static bool has_name(enum element element)
{
    return element == ELEMENT_TRK || element == ELEMENT_RTE || element == ELEMENT_PLACEMARK;
}

/* The segments of one GPX track make one route, since they only mark pauses in a recording. */
static bool is_route(enum element element)
{
    return element == ELEMENT_TRK || element == ELEMENT_RTE || element == ELEMENT_LINE_STRING ||
           element == ELEMENT_LINEAR_RING || element == ELEMENT_GX_TRACK;
}

static bool open_element(struct reader *reader, enum element element, const XML_Char **attributes)
{
    if (reader->depth == 0 && element != ELEMENT_GPX && element != ELEMENT_KML)
        return fail(reader, line_now(reader), "this XML is neither GPX nor KML");
    if (reader->depth == MAX_DEPTH)
        return fail(reader, line_now(reader), "elements are nested too deeply");
    if (reader->depth == 0)
        reader->routes->format = element == ELEMENT_GPX ? "GPX" : "KML";
    reader->open[++reader->depth] = element;
    buffer_clear(&reader->text);
    reader->text_line = line_now(reader);
    if (has_name(element)) {
        reader->first_named = reader->routes->count;
        reader->name[0] = '\0';
    }
    if (element == ELEMENT_TRKPT || element == ELEMENT_RTEPT)
        return read_gpx_point(reader, attributes);
    return !is_route(element) || routes_begin(reader->routes, line_now(reader));
}

static bool close_element(struct reader *reader)
{
    struct routes *routes = reader->routes;
    const enum element element = reader->open[reader->depth--];
    const enum element parent = reader->open[reader->depth];
    if (element == ELEMENT_NAME && has_name(parent))
        routes_set_name(reader->name, buffer_text(&reader->text));
    if (element == ELEMENT_NAME &&
        (parent == ELEMENT_GPX || parent == ELEMENT_METADATA || parent == ELEMENT_DOCUMENT))
        routes_set_name(routes->name, buffer_text(&reader->text));
    for (; has_name(element) && reader->first_named < routes->count; reader->first_named++)
        routes_set_name(routes->list[reader->first_named].name, reader->name);
    if (element == ELEMENT_COORDINATES && is_route(parent))
        return read_coordinates(reader);
    return element != ELEMENT_GX_COORD || !is_route(parent) || read_gx_coord(reader);
}

static void on_start(void *context, const XML_Char *name, const XML_Char **attributes)
{
    struct reader *reader = context;
    const char *colon = strchr(name, ':');
    const int element = text_find(colon ? colon + 1 : name, element_names, ELEMENTS);
    require(reader, !reader->failed && open_element(reader, (enum element)element, attributes));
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
    require(reader, !has_declarations || fail(reader, line_now(reader),
                                              "XML entities are not expanded; remove the DOCTYPE"));
}

bool routes_read_xml(struct routes *routes, struct buffer *text)
{
    struct reader reader = {
        .routes = routes, .parser = XML_ParserCreate("UTF-8"), .open = {ELEMENT_OTHER}};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    const bool parsed =
        XML_Parse(reader.parser, text->data, (int)text->size, XML_TRUE) == XML_STATUS_OK;
    if (!parsed && !reader.failed)
        error_at(routes->error, routes->file, line_now(&reader), "this is not XML: %s",
                 XML_ErrorString(XML_GetErrorCode(reader.parser)));
    XML_ParserFree(reader.parser);
    buffer_free(&reader.text);
    return parsed &&
           (routes->point_count > 0 ||
            fail(&reader, 0, "there is no trkpt, rtept, LineString or LinearRing, so no route"));
}

#endif
