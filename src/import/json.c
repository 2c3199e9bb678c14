/* Takes the lines and polygons of GeoJSON, or the ways that OpenStreetMap's Overpass API returns.
 * Jansson parses both. */
#include "config.h"

#include "import/stages.h"

#ifdef HAVE_IMPORT

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"

/* Jansson holds a whole document, in some hundred bytes for each value. */
enum { MAX_MIB = 32, MAX_VALUES = 2000000 };

#define MERCATOR_RADIUS_M 6378137.0
enum { MERCATOR_TERMS = 12 };

/* A value that is still to be looked through, and the properties of the feature that holds it. */
struct pending {
    json_t *value;
    json_t *properties;
};

struct reader {
    struct routes *routes;
    struct pending *queue;
    int count;
    const char *crs; /* the name of the coordinate system, or "" */
    double scale;    /* from its units to degrees or real metres */
};

/* The string under that key in any letter case, or "". */
static const char *text_in(json_t *object, const char *key)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (text_same(json_object_iter_key(at), key) && json_is_string(json_object_iter_value(at)))
            return json_string_value(json_object_iter_value(at));
    return "";
}

static const char *name_in(json_t *object)
{
    return text_in(object, *text_in(object, "name") ? "name" : "title");
}

static bool is_pit_lane(const char *tag)
{
    return text_same(tag, "pit_lane") || text_same(tag, "pitlane");
}

/* The tags are OpenStreetMap's, or a feature's properties. */
static bool begin_line(struct routes *routes, json_t *tags)
{
    if (!routes_begin(routes, 0))
        return false;
    struct route *route = &routes->list[routes->count - 1];
    routes_set_name(route->name, name_in(tags));
    route->is_pit_lane =
        is_pit_lane(text_in(tags, "raceway")) || is_pit_lane(text_in(tags, "service"));
    return true;
}

static bool is_position(const json_t *value)
{
    return json_is_number(json_array_get(value, 0)) && json_is_number(json_array_get(value, 1));
}

static bool has_no_fix(const json_t *position)
{
    return json_is_null(position) || (json_is_array(position) && json_array_size(position) == 0) ||
           (json_is_null(json_array_get(position, 0)) && json_is_null(json_array_get(position, 1)));
}

static bool is_line(const json_t *value)
{
    size_t first = 0;
    while (has_no_fix(json_array_get(value, first)))
        first++;
    return is_position(json_array_get(value, first)) ||
           is_position(json_array_get(value, first + 1));
}

/* How many times Web Mercator enlarges the map there. This is cosh, as a series, since libm's is
 * not the same on every machine. */
static double mercator_enlargement(double northing)
{
    const double x = northing / MERCATOR_RADIUS_M;
    double sum = 1, term = 1;
    for (int i = 1; i < MERCATOR_TERMS; i++) {
        term *= x * x / (2 * i * (2 * i - 1));
        sum += term;
    }
    return sum;
}

/* The first point tells degrees from a projection, since files often keep a crs that is stale. */
static bool choose_units(struct reader *reader, vec2 first)
{
    struct routes *routes = reader->routes;
    if (fabs(first.x) <= 360 && fabs(first.y) <= 360)
        return true;
    if (!*reader->crs || strstr(reader->crs, "CRS84") || strstr(reader->crs, ":4326"))
        return ROUTES_FAIL(
            routes, 0,
            "%.0f, %.0f is not in degrees, and the file names no projection; convert it "
            "with: " ROUTES_TO_GEOJSON " -s_srs EPSG:NUMBER",
            first.x, first.y);
    routes->in_metres = true;
    routes->format = "GeoJSON in a projection, taken as metres";
    if (strstr(reader->crs, ":3857") || strstr(reader->crs, ":900913"))
        reader->scale = 1 / mercator_enlargement(real_min(fabs(first.y), 4 * MERCATOR_RADIUS_M));
    return true;
}

static bool read_line(struct reader *reader, struct pending line)
{
    struct routes *routes = reader->routes;
    if (!begin_line(routes, line.properties))
        return false;
    for (size_t i = 0; i < json_array_size(line.value); i++) {
        const json_t *position = json_array_get(line.value, i);
        const vec2 point = vec(json_number_value(json_array_get(position, 0)),
                               json_number_value(json_array_get(position, 1)));
        if (has_no_fix(position))
            routes->without_fix++;
        else if (!is_position(position))
            return ROUTES_FAIL(routes, 0, "position %zu of a line is not [longitude, latitude]",
                               i + 1);
        else if ((routes->point_count == 0 && !choose_units(reader, point)) ||
                 !routes_add(routes, 0, vec_scale(point, reader->scale)))
            return false;
        else if (json_is_number(json_array_get(position, 2)))
            routes_add_height(routes, json_number_value(json_array_get(position, 2)));
    }
    return true;
}

static void enqueue(struct reader *reader, json_t *value, json_t *properties)
{
    if (json_is_object(value) || json_is_array(value))
        *LIST_PUSH(reader->queue, reader->count) = (struct pending){value, properties};
}

/* Any array of positions is a line, however deep in collections and multi-geometries it lies. */
static bool look_through(struct reader *reader, struct pending pending)
{
    static const char *const members[] = {"features", "geometry", "geometries", "coordinates"};
    if (is_line(pending.value))
        return read_line(reader, pending);
    for (size_t i = 0; i < json_array_size(pending.value); i++)
        enqueue(reader, json_array_get(pending.value, i), pending.properties);
    if (text_same(text_in(pending.value, "type"), "MultiPoint"))
        return true;
    json_t *own = json_object_get(pending.value, "properties");
    const bool inherits = !*name_in(own) && pending.properties;
    for (int i = 0; i < COUNT_OF(members); i++)
        enqueue(reader, json_object_get(pending.value, members[i]),
                inherits ? pending.properties : own);
    return true;
}

static bool read_geojson(struct routes *routes, json_t *root)
{
    routes->format = "GeoJSON";
    routes_set_name(routes->name, name_in(root));
    json_t *crs = json_object_get(json_object_get(root, "crs"), "properties");
    struct reader reader = {.routes = routes, .crs = text_in(crs, "name"), .scale = 1};
    bool read = look_through(&reader, (struct pending){root, NULL});
    for (int i = 0; read && i < reader.count; i++)
        read = look_through(&reader, reader.queue[i]);
    free(reader.queue);
    if (!read || routes->point_count > 0)
        return read;
    return ROUTES_FAIL(
        routes, 0,
        "there is no LineString, MultiLineString or Polygon whose positions are numbers");
}

/* Overpass lists nodes, ways and relations, which refer to each other by a type and a number. */
static struct formatted_text key_of(const char *type, const json_t *number)
{
    return text_format("%.8s %.17g", type, json_number_value(number));
}

/* Adds the element to the index, and gives the entry. A query may return one element twice, with
 * its tags in one place and its position in the other, so the two are merged. */
static json_t *index_element(json_t *index, json_t *element, const char *number)
{
    const struct formatted_text key =
        key_of(text_in(element, "type"), json_object_get(element, number));
    if (!json_object_get(index, key.text))
        json_object_set_new(index, key.text, json_object());
    json_t *entry = json_object_get(index, key.text);
    json_object_update_missing(entry, element);
    return entry;
}

/* The members of a circuit or a route are roads, whatever their own tags say. */
static void index_members(struct routes *routes, json_t *index, json_t *relation)
{
    json_t *tags = json_object_get(relation, "tags"),
           *members = json_object_get(relation, "members");
    const char *type = text_in(tags, "type");
    const bool is_course = text_same(type, "circuit") || text_same(type, "route");
    if (is_course && !routes->name[0])
        routes_set_name(routes->name, name_in(tags));
    for (size_t i = 0; i < json_array_size(members); i++) {
        json_t *entry = index_element(index, json_array_get(members, i), "ref");
        if (is_course)
            json_object_set_new(entry, "in course", json_true());
    }
}

/* "out geom" gives a way its positions, and "out body" the numbers of its nodes. Where some are
 * missing, as outside the box of a query, the way is in several lines. */
static bool read_way(struct routes *routes, json_t *way, const json_t *index)
{
    const json_t *geometry = json_object_get(way, "geometry");
    const json_t *nodes = geometry ? geometry : json_object_get(way, "nodes");
    const bool has_pit_role = is_pit_lane(text_in(way, "role"));
    bool in_line = false;
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        node = geometry ? node : json_object_get(index, key_of("node", node).text);
        const json_t *lon = json_object_get(node, "lon"), *lat = json_object_get(node, "lat");
        const bool begins = !in_line;
        in_line = json_is_number(lon) && json_is_number(lat);
        routes->without_fix += !in_line;
        if (!in_line)
            continue;
        if ((begins && !begin_line(routes, json_object_get(way, "tags"))) ||
            !routes_add(routes, 0, vec(json_number_value(lon), json_number_value(lat))))
            return false;
        routes->list[routes->count - 1].is_pit_lane |= has_pit_role;
    }
    return true;
}

static bool read_ways(struct routes *routes, json_t *index, bool only_roads)
{
    for (void *at = json_object_iter(index); at; at = json_object_iter_next(index, at)) {
        json_t *way = json_object_iter_value(at);
        const bool is_road =
            json_object_get(way, "in course") || *text_in(json_object_get(way, "tags"), "highway");
        if ((is_road || !only_roads) && !read_way(routes, way, index))
            return false;
    }
    return true;
}

/* Other ways, such as the outlines of buildings and lakes, count only where there is no road. */
static bool read_overpass(struct routes *routes, json_t *root, const json_t *elements)
{
    routes->format = "Overpass JSON";
    routes->is_street_map = true;
    json_t *index = json_object();
    for (size_t i = 0; i < json_array_size(elements); i++) {
        index_element(index, json_array_get(elements, i), "id");
        index_members(routes, index, json_array_get(elements, i));
    }
    const bool read = read_ways(routes, index, true) &&
                      (routes->point_count > 0 || read_ways(routes, index, false));
    json_decref(index);
    if (!read || routes->point_count > 0)
        return read;
    if (*text_in(root, "remark"))
        return ROUTES_FAIL(routes, 0, "the query failed: %.200s", text_in(root, "remark"));
    return ROUTES_FAIL(
        routes, 0,
        "there is no way with numbers for lat and lon; the query must find ways, and "
        "end with \"out geom;\"");
}

bool routes_read_json(struct routes *routes, const struct buffer *text)
{
    int values =
        1; /* no fewer than there are, since each but the first follows one of these signs */
    for (size_t i = 0; i < text->size; i++)
        values += text->data[i] == ',' || text->data[i] == '[' || text->data[i] == '{';
    if (text->size > (size_t)MAX_MIB << 20 || values > MAX_VALUES)
        return ROUTES_FAIL(routes, 0,
                           "JSON may have %d MiB and %d values at most; export only the loop",
                           MAX_MIB, MAX_VALUES);
    json_error_t failure;
    json_t *root = json_loadb(text->data, text->size, JSON_DECODE_INT_AS_REAL, &failure);
    if (!root)
        return ROUTES_FAIL(routes, failure.line, "this is not JSON: %s", failure.text);
    const json_t *elements = json_object_get(root, "elements");
    const bool read = elements ? read_overpass(routes, root, elements) : read_geojson(routes, root);
    json_decref(root);
    return read;
}

#endif
