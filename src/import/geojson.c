/* Takes the lines and polygons of a GeoJSON file, which Jansson parses. */
#include "config.h"

#include "import/routes.h"

#ifdef HAVE_IMPORT

#include <jansson.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"

/* Jansson holds a whole document, in some hundred bytes for each value. */
enum { MAX_MIB = 32, MAX_VALUES = 2000000 };

/* A value that is still to be looked through, and the name of the feature that holds it. */
struct pending {
    json_t *value;
    const char *name;
};

struct reader {
    struct routes *routes;
    struct pending *queue;
    int count;
};

static const char *name_in(json_t *object)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        if (text_same(key, "name") || text_same(key, "title"))
            return json_string_value(json_object_iter_value(at));
    }
    return NULL;
}

static bool is_position(const json_t *value)
{
    return json_is_number(json_array_get(value, 0)) && json_is_number(json_array_get(value, 1));
}

static bool read_line(struct routes *routes, struct pending line)
{
    if (!routes_begin(routes, 0))
        return false;
    routes_set_name(routes->list[routes->count - 1].name, line.name);
    for (size_t i = 0; i < json_array_size(line.value); i++) {
        const json_t *position = json_array_get(line.value, i);
        if (!is_position(position))
            return error_at(routes->error, routes->file, 0,
                            "position %zu of a line is not [longitude, latitude]", i + 1);
        if (!routes_add(routes, 0,
                        vec(json_number_value(json_array_get(position, 0)),
                            json_number_value(json_array_get(position, 1)))))
            return false;
    }
    return true;
}

static void enqueue(struct reader *reader, json_t *value, const char *name)
{
    if (json_is_object(value) || json_is_array(value))
        *LIST_PUSH(reader->queue, reader->count) = (struct pending){value, name};
}

/* Any array of positions is a line, however deep in collections and multi-geometries it lies. */
static bool look_through(struct reader *reader, struct pending pending)
{
    static const char *const members[] = {"features", "geometry", "geometries", "coordinates"};
    if (is_position(json_array_get(pending.value, 0)))
        return read_line(reader->routes, pending);
    for (size_t i = 0; i < json_array_size(pending.value); i++)
        enqueue(reader, json_array_get(pending.value, i), pending.name);
    const char *type = json_string_value(json_object_get(pending.value, "type"));
    if (type && text_same(type, "MultiPoint"))
        return true;
    const char *name = name_in(json_object_get(pending.value, "properties"));
    for (int i = 0; i < COUNT_OF(members); i++)
        enqueue(reader, json_object_get(pending.value, members[i]), name ? name : pending.name);
    return true;
}

/* No fewer than there are, since each but the first follows one of these signs. */
static int count_values(const struct buffer *text)
{
    int count = 1;
    for (size_t i = 0; i < text->size; i++)
        count += text->data[i] == ',' || text->data[i] == '[' || text->data[i] == '{';
    return count;
}

bool routes_read_geojson(struct routes *routes, struct buffer *text)
{
    routes->format = "GeoJSON";
    if (text->size > (size_t)MAX_MIB << 20 || count_values(text) > MAX_VALUES)
        return error_at(routes->error, routes->file, 0,
                        "GeoJSON may have %d MiB and %d values at most; export only the loop",
                        MAX_MIB, MAX_VALUES);
    json_error_t failure;
    json_t *root = json_loadb(text->data, text->size, JSON_DECODE_INT_AS_REAL, &failure);
    if (!root)
        return error_at(routes->error, routes->file, failure.line, "this is not JSON: %s",
                        failure.text);
    routes_set_name(routes->name, name_in(root) ? name_in(root) : "");
    struct reader reader = {.routes = routes};
    enqueue(&reader, root, "");
    bool read = true;
    for (int i = 0; read && i < reader.count; i++)
        read = look_through(&reader, reader.queue[i]);
    free(reader.queue);
    json_decref(root);
    return read && (routes->point_count > 0 ||
                    error_at(routes->error, routes->file, 0,
                             "there is no LineString, MultiLineString or Polygon"));
}

#endif
