#include "import/routes.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"

/* Further from the origin than any map projection puts a place on Earth. */
#define FURTHEST_M 1e8

void routes_free(struct routes *routes)
{
    for (int i = 0; i < routes->count; i++)
        free(routes->list[i].points);
    free(routes->list);
}

bool routes_begin(struct routes *routes, int line)
{
    if (routes->count == ROUTES_MAX)
        return error_at(routes->error, routes->file, line,
                        "there are more than %d lines or tracks; export only the loop", ROUTES_MAX);
    (void)LIST_PUSH(routes->list, routes->count);
    return true;
}

bool routes_add(struct routes *routes, int line, vec2 point)
{
    if (routes->point_count == ROUTES_MAX_POINTS)
        return error_at(routes->error, routes->file, line,
                        "there are more than %d points; export only the loop", ROUTES_MAX_POINTS);
    if (!routes->in_metres && (fabs(point.x) > 360 || fabs(point.y) > 90))
        return error_at(routes->error, routes->file, line,
                        "longitude %g, latitude %g is nowhere on Earth; both must be in degrees, "
                        "and not swapped",
                        point.x, point.y);
    if (fabs(point.x) > FURTHEST_M || fabs(point.y) > FURTHEST_M)
        return error_at(routes->error, routes->file, line,
                        "%g, %g is too far from the origin for metres", point.x, point.y);
    struct route *route = &routes->list[routes->count - 1];
    *LIST_PUSH(route->points, route->count) = point;
    routes->point_count++;
    return true;
}

void routes_set_name(char name[SOURCE_NAME_SIZE], const char *text)
{
    text_clean(name, SOURCE_NAME_SIZE, text, SOURCE_TITLE_WIDTH);
}
