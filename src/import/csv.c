/* Takes the points of a CSV file: x and y in metres, or lat and lon. Other columns are ignored. */
#include <stdio.h>
#include <string.h>

#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "import/routes.h"

enum { MAX_COLUMNS = 64 };

enum axis { AXIS_X, AXIS_Y, AXIS_LONGITUDE, AXIS_LATITUDE, AXES };

static const struct {
    const char *word;
    enum axis axis;
} headings[] = {
    {"x", AXIS_X},
    {"easting", AXIS_X},
    {"y", AXIS_Y},
    {"northing", AXIS_Y},
    {"lon", AXIS_LONGITUDE},
    {"lng", AXIS_LONGITUDE},
    {"long", AXIS_LONGITUDE},
    {"longitude", AXIS_LONGITUDE},
    {"lat", AXIS_LATITUDE},
    {"latitude", AXIS_LATITUDE},
};

struct row {
    const char *fields[MAX_COLUMNS];
    int count; /* up to the last that is not empty */
};

struct reader {
    struct routes *routes;
    int line;
    int columns[2];     /* of the x or longitude, and of the y or latitude */
    int column_count;   /* that the header names; 0 without one */
    int lone_axis_line; /* of a header that names one axis of a pair */
};

/* A line with semicolons or tabs may use commas for decimals. */
static char separator_of(const char *line)
{
    for (const char *separator = ";\t,"; *separator; separator++)
        if (strchr(line, *separator))
            return *separator;
    return ' ';
}

static struct row split(char *line)
{
    const char separator = separator_of(line);
    struct row row = {0};
    for (int column = 0; line && column < MAX_COLUMNS; column++) {
        char *start = line + strspn(line, " ");
        const char *closing = *start == '"' ? strchr(start + 1, '"') : NULL;
        char *next = strchr(start + (closing ? closing - start : 0), separator);
        char *end = next ? next : start + strlen(start);
        start += strspn(start, "\"");
        while (end > start && strchr("\" ", end[-1]))
            end--;
        if (end > start)
            row.count = column + 1;
        row.fields[column] = end > start ? start : "";
        *end = '\0';
        line = next ? next + 1 : NULL;
    }
    return row;
}

/* Any word of the heading counts, as in "x_m" and "GPS Latitude (deg)". */
static bool heading_names(const char *heading, const char *wanted)
{
    while (*heading) {
        char word[16];
        const size_t size = strcspn(heading, " _.([");
        snprintf(word, sizeof word, "%.*s", (int)size, heading);
        if (text_same(word, wanted))
            return true;
        heading += size + (heading[size] != '\0');
    }
    return false;
}

/* A title or a comment names no pair of axes, and changes nothing. */
static void read_header(struct reader *reader, const struct row *row)
{
    int found[AXES] = {-1, -1, -1, -1};
    for (int column = row->count - 1; column >= 0; column--)
        for (int i = 0; i < COUNT_OF(headings); i++)
            if (heading_names(row->fields[column], headings[i].word))
                found[headings[i].axis] = column;
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        if (found[axis] >= 0 && found[axis + 1] >= 0 && found[axis] != found[axis + 1]) {
            reader->routes->in_metres = axis == AXIS_X;
            memcpy(reader->columns, &found[axis], sizeof reader->columns);
            reader->column_count = row->count;
        } else if (row->count > 1 && (found[axis] >= 0) != (found[axis + 1] >= 0)) {
            reader->lone_axis_line = reader->line;
        }
    }
}

static const char *field(const struct reader *reader, const struct row *row, int axis)
{
    return reader->columns[axis] < row->count ? row->fields[reader->columns[axis]] : "";
}

/* A spreadsheet's errors start with # too, and must not drop a point in silence. */
static bool is_comment(const char *line)
{
    static const char *const errors[] = {"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"};
    for (int i = 0; i < COUNT_OF(errors); i++)
        if (strncmp(line, errors[i], strlen(errors[i])) == 0)
            return false;
    return *line == '#';
}

static bool read_line(struct reader *reader, char *line)
{
    struct routes *routes = reader->routes;
    const bool comment = is_comment(line + strspn(line, " \t\""));
    const struct row row = split(line + (comment ? strspn(line, " \t#") : 0));
    vec2 point;
    const bool has_x = number_parse_real(field(reader, &row, 0), &point.x);
    const bool has_y = number_parse_real(field(reader, &row, 1), &point.y);
    const bool above_data = routes->point_count == 0 && !has_x && !has_y;
    if (above_data)
        read_header(reader, &row);
    if (above_data || comment || row.count == 0)
        return true;
    if (reader->lone_axis_line > 0 && reader->column_count == 0)
        return error_at(routes->error, routes->file, reader->lone_axis_line,
                        "the header must name both x and y, or both lat and lon");
    if (!has_x || !has_y)
        return error_at(routes->error, routes->file, reader->line,
                        "\"%.40s\" in column %d is not a number", field(reader, &row, has_x),
                        reader->columns[has_x] + 1);
    if (reader->column_count > 0 && row.count >= 2 * reader->column_count)
        return error_at(routes->error, routes->file, reader->line,
                        "there are %d columns under %d headings; with decimal commas, separate "
                        "the columns by semicolons",
                        row.count, reader->column_count);
    return routes_add(routes, reader->line, point);
}

/* Read as metres, such points would make a loop that is mirrored or stretched. */
static bool looks_like_degrees(const struct route *route)
{
    struct box bounds = polygon_bounds((struct polygon){route->points, route->count});
    return vec_distance(bounds.min, bounds.max) < 1;
}

bool routes_read_csv(struct routes *routes, struct buffer *text)
{
    struct reader reader = {.routes = routes, .columns = {0, 1}};
    routes->format = "CSV";
    routes->in_metres = routes->closed_implicitly = true;
    if (!routes_begin(routes, 0))
        return false;
    for (char *line = text->data; *line;) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n') + (*end != '\0');
        *end = '\0';
        reader.line++;
        if (!read_line(&reader, line))
            return false;
        line = next;
    }
    if (routes->point_count == 0)
        return error_at(routes->error, routes->file, 0,
                        "expected GeoJSON, GPX, KML, or CSV with columns x,y or lat,lon");
    return !routes->in_metres || routes->point_count < 3 || !looks_like_degrees(routes->list) ||
           error_at(routes->error, routes->file, 0,
                    "as x,y in metres, the loop is under 1 m across; for degrees, head the "
                    "columns lat and lon");
}
