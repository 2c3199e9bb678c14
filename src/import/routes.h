/* The routes in a map or GPS file, as it gives them, and a reader for each format. */
#ifndef DRIFTTY_IMPORT_ROUTES_H
#define DRIFTTY_IMPORT_ROUTES_H

#include "driftty/base/buffer.h"
#include "driftty/track/source.h"

/* A day's recording, at one point a second, has 86,400. */
enum { ROUTES_MAX_POINTS = 1000000, ROUTES_MAX = 5000 };

/* A run of points. The pointer and its count are a list in the sense of base/memory.h. */
struct route {
    vec2 *points;
    int count;
    char name[SOURCE_NAME_SIZE];
};

/* Starts zeroed but for `file` and `error`. */
struct routes {
    const char *file;
    struct error *error;

    const char *format;
    char name[SOURCE_NAME_SIZE]; /* of the whole file */
    bool in_metres;              /* x east and y north; otherwise longitude and latitude */
    bool closed_implicitly;      /* the format does not repeat a loop's first point */
    struct route *list;
    int count, point_count;
};

void routes_free(struct routes *routes);

/* For the readers. Each fails past a limit, with an error at that line, or at none for 0. */
bool routes_begin(struct routes *routes, int line);
bool routes_add(struct routes *routes, int line, vec2 point);
/* Makes a name in the file fit to be a title. */
void routes_set_name(char name[SOURCE_NAME_SIZE], const char *text);

/* Each takes UTF-8, which it may change. */
bool routes_read_geojson(struct routes *routes, struct buffer *text);
bool routes_read_xml(struct routes *routes, struct buffer *text); /* GPX or KML */
bool routes_read_csv(struct routes *routes, struct buffer *text);

#endif
