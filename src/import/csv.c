/* Takes the points of a CSV file, or of a VBO file, whose table is much the same. The header says
 * which columns hold the position, and the first row of data says what separates them. */
#include <string.h>

#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "import/stages.h"

#define EXPECTED_FORMATS \
    "expected GeoJSON, Overpass JSON, GPX, KML, TCX, VBO, or CSV with columns x,y or lat,lon"
#define DIGITS "0123456789"
#define SEPARATORS ";\t,|"
/* Two columns hold the same position when they are within this many degrees. */
#define SAME_PLACE_DEGREES 0.1
#define MINUTES_PER_DEGREE 60.0

enum { MAX_COLUMNS = 512, FIELD_SIZE = 64, MAX_LINES_ABOVE_HEADER = 500 };

enum axis { AXIS_X, AXIS_Y, AXIS_LONGITUDE, AXIS_LATITUDE, AXIS_HEIGHT, AXES };

/* How well a heading names an axis. */
enum match {
    MATCH_NONE,
    MATCH_OTHER_QUANTITY, /* G Force Lat */
    MATCH_POSSIBLE,       /* home_lat */
    MATCH_PLAIN,          /* lat */
    MATCH_CERTAIN,        /* GpsLat, Latitude (deg) */
};

/* The words of a heading, with a blank on each side. */
static const char *const axis_words[AXES] = {" x easting ", " y northing ",
                                             " lon lng long longitude ", " lat latitude ",
                                             " z alt altitude ele elev elevation height "};
static const char certain_words[] = " gps gnss latitude longitude deg degrees wgs84 ";
static const char plain_words[] = " pos position coord decimal dd m n s e w ";
static const char other_quantity_words[] = " g force gforce acc accel acceleration accelerometer"
                                           " gyro vel velocity speed slip accuracy error ";

struct field {
    char text[FIELD_SIZE];
};

/* It points into the file. */
struct row {
    const char *start, *next;
    int line, next_line;
    bool is_comment;
    int count; /* up to the last field that is not empty */
    struct {
        const char *start, *end;
    } fields[MAX_COLUMNS];
};

struct reader {
    struct routes *routes;
    char separator;
    struct row header; /* with a count of 0 if there is none */
    int columns[2];    /* of the x or longitude, and of the y or latitude */
    int height_column; /* or -1 */
    vec2 scale;
};

/* The quote that closes a field, as in RFC 4180. Null if the field is not quoted properly. */
static const char *closing_quote(const char *field, const char *separators)
{
    const char *quote = *field == '"' ? strchr(field + 1, '"') : NULL;
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    if (!quote)
        return NULL;
    const char after = quote[1 + strspn(quote + 1, " ")];
    return strchr(separators, after) || strchr(separators, quote[1]) ? quote : NULL;
}

/* The first of SEPARATORS that the line has outside quotes, or else a blank. Commas come late,
 * since a file with another separator may use them for decimals. */
static char separator_of(const char *line)
{
    static const char all[] = SEPARATORS " ";
    const char *best = strchr(all, ' ');
    for (const char *at = line; *at && *at != '\r' && *at != '\n'; at++) {
        const char *closing = closing_quote(at, SEPARATORS " \r\n");
        const char *found = strchr(all, *at);
        best = found && found < best ? found : best;
        at = closing ? closing : at;
    }
    return *best;
}

/* A spreadsheet's errors start with # too, and must not drop a point in silence. */
static bool is_comment(const char *line)
{
    static const char *const errors[] = {"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"};
    for (int i = 0; i < COUNT_OF(errors); i++)
        if (text_after(line, errors[i]))
            return false;
    return *line == '#';
}

/* Finds the fields of the row that begins at `row->start`, and where the next row begins. */
static void split(struct row *row, char separator)
{
    const char ends[] = {separator, '\r', '\n', '\0'};
    row->is_comment = is_comment(row->start + strspn(row->start, " \t\""));
    row->count = 0;
    row->next_line = row->line + 1;
    const char *at = row->start + (row->is_comment ? strspn(row->start, " \t#") : 0);
    for (int column = 0;; column++, at++) {
        const char *start = at + strspn(at, " "), *closing = closing_quote(start, ends);
        for (at = start; closing && at < closing; at++)
            row->next_line += *at == '\n';
        const char *end = at += strcspn(at, ends);
        while (start < end && strchr("\" \t", *start))
            start++;
        while (start < end && strchr("\" \t", end[-1]))
            end--;
        if (column < MAX_COLUMNS) {
            row->fields[column].start = start;
            row->fields[column].end = end;
            row->count = start < end ? column + 1 : row->count;
        }
        if (*at != separator)
            break;
    }
    row->next = at + (at[0] == '\r' && at[1] == '\n') + (*at != '\0');
}

/* Moves on to the next row, unless the file ends. With no separator, the row shows its own. */
static bool next_row(struct row *row, char separator)
{
    row->start = row->next;
    row->line = row->next_line;
    split(row, (char)(separator ? separator : separator_of(row->start)));
    return *row->start != '\0';
}

static struct field field_at(const struct row *row, int column)
{
    struct field field = {""};
    if (column < row->count) {
        const int size = (int)(row->fields[column].end - row->fields[column].start);
        memcpy(field.text, row->fields[column].start, (size_t)int_min(size, FIELD_SIZE - 1));
    }
    return field;
}

/* Degrees may be followed by their sign, and by the letter of their hemisphere. */
static bool number_at(const struct row *row, int column, double *value)
{
    struct field field = field_at(row, column);
    char *end = field.text + strspn(field.text, DIGITS "+-.,");
    const char *rest = end + (strncmp(end, "\u00b0", 2) == 0 ? 2 : 0);
    rest += strspn(rest, " ");
    const bool negative = strcmp(rest, "S") == 0 || strcmp(rest, "W") == 0;
    if (negative || strcmp(rest, "N") == 0 || strcmp(rest, "E") == 0 || !*rest)
        *end = '\0';
    if (!number_parse_real(field.text, value))
        return false;
    *value = negative ? -fabs(*value) : *value;
    return true;
}

static bool point_in(const struct reader *reader, const struct row *row, vec2 *point)
{
    return !row->is_comment && number_at(row, reader->columns[0], &point->x) &&
           number_at(row, reader->columns[1], &point->y);
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

/* Takes a word off the front, in lower case and between blanks. "GPSLat" has two. */
static struct field take_word(const char **text)
{
    struct field word = {" "};
    int size = 1;
    for (const char *at = *text; size < FIELD_SIZE - 2; at++) {
        if (!is_upper(*at) && !is_lower(*at) && (*at < '0' || *at > '9'))
            break;
        if (size > 1 && is_upper(*at) && (is_lower(at[-1]) || is_lower(at[1])))
            break;
        word.text[size++] = text_lower(*at);
        if (strcmp(word.text, " gps") == 0)
            break;
    }
    *text += int_max(1, size - 1);
    word.text[size] = ' ';
    return word;
}

static enum match match_of(const struct row *header, int column, enum axis axis)
{
    const struct field heading = field_at(header, column);
    bool named = false, other_quantity = false, unknown = false, certain = false;
    for (const char *at = heading.text; *at;) {
        const struct field word = take_word(&at);
        if (word.text[1] == ' ')
            continue;
        const bool names = strstr(axis_words[axis], word.text);
        const bool is_certain = strstr(certain_words, word.text);
        named |= names;
        certain |= is_certain;
        other_quantity |= strstr(other_quantity_words, word.text) != NULL;
        unknown |= !names && !is_certain && !strstr(plain_words, word.text);
    }
    if (!named || other_quantity)
        return named ? MATCH_OTHER_QUANTITY : MATCH_NONE;
    if (unknown)
        return MATCH_POSSIBLE;
    return certain ? MATCH_CERTAIN : MATCH_PLAIN;
}

/* The first column that names the axis, or for degrees the first that names it best; or -1. */
static int column_for(const struct row *header, enum axis axis)
{
    int found = -1;
    enum match best = MATCH_OTHER_QUANTITY;
    for (int column = 0; column < header->count; column++) {
        const enum match match = match_of(header, column, axis);
        if (match > best && (found < 0 || axis >= AXIS_LONGITUDE)) {
            found = column;
            best = match;
        }
    }
    return found;
}

/* Takes the row as the header if it names a pair of axes. Degrees come before metres. */
static bool take_header(struct reader *reader, const struct row *row)
{
    for (int axis = AXIS_LONGITUDE; axis >= AXIS_X; axis -= 2) {
        const int x = column_for(row, (enum axis)axis), y = column_for(row, (enum axis)(axis + 1));
        if (x >= 0 && y >= 0 && x != y) {
            reader->routes->in_metres = axis == AXIS_X;
            reader->columns[0] = x;
            reader->columns[1] = y;
            reader->header = *row;
            reader->separator = separator_of(row->start);
            return true;
        }
    }
    return false;
}

/* The first column that has the name of an axis of the map in its heading, or -1. */
static int column_with_axis(const struct row *row)
{
    for (int column = 0; column < row->count; column++)
        for (int axis = 0; axis < AXIS_HEIGHT; axis++)
            if (match_of(row, column, (enum axis)axis) != MATCH_NONE)
                return column;
    return -1;
}

/* The header is the last row above the data that names a pair of axes. Until there is one, rows of
 * numbers may be a part of a logger's preamble. */
static bool find_header(struct reader *reader, const char *text)
{
    struct row row = {.next = text, .next_line = 1};
    struct field lone_axis = {""};
    int lone_axis_line = 0, first_point_line = 0;
    vec2 point;
    while (next_row(&row, 0)) {
        if (point_in(reader, &row, &point)) {
            first_point_line = first_point_line ? first_point_line : row.line;
            if (reader->header.count > 0 || row.line > MAX_LINES_ABOVE_HEADER)
                break;
        } else if (!(row.is_comment && first_point_line) && !take_header(reader, &row) &&
                   !first_point_line && row.count > 1 && column_with_axis(&row) >= 0) {
            lone_axis = field_at(&row, column_with_axis(&row));
            lone_axis_line = row.line;
        }
    }
    return reader->header.count > 0 || !lone_axis_line || !first_point_line ||
           ROUTES_FAIL(reader->routes, lone_axis_line,
                       "the header must name both x and y, or both lat and lon, as a position; "
                       "\"%s\" is not enough",
                       lone_axis.text);
}

/* Of several columns of degrees for one place, such as from two receivers, takes the first. Fails
 * if two are named equally well and hold different places. */
static bool settle_column(struct reader *reader, const struct row *row, int which)
{
    const enum axis axis = which ? AXIS_LATITUDE : AXIS_LONGITUDE;
    const struct row *header = &reader->header;
    const int best = reader->columns[which];
    double degrees = 0, other;
    number_at(row, best, &degrees);
    for (int column = header->count - 1; column >= 0; column--) {
        const enum match match = match_of(header, column, axis);
        if (match < MATCH_POSSIBLE || !number_at(row, column, &other))
            continue;
        if (fabs(other - degrees) < SAME_PLACE_DEGREES)
            reader->columns[which] = column;
        else if (other != 0 && match == match_of(header, best, axis))
            return ROUTES_FAIL(reader->routes, header->line,
                               "both \"%s\" (column %d) and \"%s\" (column %d) could be the %s; "
                               "rename or remove one",
                               field_at(header, best).text, best + 1, field_at(header, column).text,
                               column + 1, which ? "latitude" : "longitude");
    }
    return true;
}

/* Under its units, an AiM file may have a row that numbers the columns. */
static bool numbers_the_columns(const struct row *row)
{
    double value;
    for (int column = 0; column < row->count; column++)
        if (!number_at(row, column, &value) || value != column + 1)
            return false;
    return row->count > 3;
}

/* The first row with a fix settles the separator and the columns for the whole file. */
static bool settle_layout(struct reader *reader, struct row row)
{
    vec2 point;
    while (next_row(&row, reader->separator)) {
        const bool as_header = reader->separator && point_in(reader, &row, &point);
        if (!as_header)
            split(&row, separator_of(row.start));
        if (!point_in(reader, &row, &point) || numbers_the_columns(&row) ||
            (point.x == 0 && point.y == 0))
            continue;
        reader->separator = (char)(as_header ? reader->separator : separator_of(row.start));
        return reader->routes->in_metres ||
               (settle_column(reader, &row, 0) && settle_column(reader, &row, 1));
    }
    return true;
}

/* Without its thousands separator, as in 1,200. That is whichever of a point and a comma the row
 * does not use for decimals. */
static struct field height_in(const struct reader *reader, const struct row *row, struct field x)
{
    struct field height = field_at(row, reader->height_column);
    char *sign = height.text + strspn(height.text, "+-" DIGITS);
    const char *decimal = strpbrk(x.text, ".,");
    const bool groups =
        decimal ? *sign == (*decimal == '.' ? ',' : '.') : *sign == reader->separator;
    if (groups && sign - height.text <= 2 && strspn(sign + 1, DIGITS) == 3)
        memmove(sign, sign + 1, strlen(sign));
    return height;
}

static bool read_row(struct reader *reader, const struct row *row)
{
    struct routes *routes = reader->routes;
    const struct field x = field_at(row, reader->columns[0]), y = field_at(row, reader->columns[1]);
    vec2 point;
    const bool has_x = number_at(row, reader->columns[0], &point.x);
    const bool has_y = number_at(row, reader->columns[1], &point.y);
    const bool above_data =
        routes->point_count == 0 && ((!has_x && !has_y) || numbers_the_columns(row));
    if (row->is_comment || row->count == 0 || above_data)
        return true;
    if (routes_means_no_fix(x.text) && routes_means_no_fix(y.text)) {
        routes->without_fix++;
        return true;
    }
    /* Logs that were put end to end repeat their header. */
    if (!has_x && *x.text && text_same(x.text, field_at(&reader->header, reader->columns[0]).text))
        return true;
    if ((!has_x || !has_y) && routes->point_count == 0 && reader->header.count == 0)
        return ROUTES_FAIL(routes, 0, EXPECTED_FORMATS);
    if (!has_x || !has_y)
        return ROUTES_FAIL(routes, row->line, "\"%.40s\" in column %d is not a number",
                           has_x ? y.text : x.text, reader->columns[has_x] + 1);
    if (reader->header.count > 0 && row->count >= 2 * reader->header.count)
        return ROUTES_FAIL(routes, row->line,
                           "there are %d columns under %d headings; with decimal commas, separate "
                           "the columns by semicolons",
                           row->count, reader->header.count);
    if (!routes_add(routes, row->line, vec(point.x * reader->scale.x, point.y * reader->scale.y)))
        return false;
    if (reader->height_column >= 0)
        routes_read_height(routes, row->line, height_in(reader, row, x).text);
    return true;
}

/* Refuses numbers that cannot be what their headings, or the lack of them, make them. */
static bool check_units(const struct reader *reader)
{
    const struct routes *routes = reader->routes;
    const struct box bounds = polyline_bounds(&routes->list->line);
    const bool small = vec_distance(bounds.min, bounds.max) < 1;
    /* Read as metres, degrees would make a loop that is mirrored or stretched. */
    if (routes->in_metres && small && routes->point_count >= 3)
        return ROUTES_FAIL(routes, 0,
                           "as x,y in metres, the loop is under 1 m across; for degrees, head the "
                           "columns lat and lon");
    if (!routes->in_metres && !small && real_max(bounds.min.x, bounds.min.y) < 0 &&
        real_min(bounds.max.x, bounds.max.y) > 0)
        return ROUTES_FAIL(
            routes, reader->header.line,
            "\"%s\" and \"%s\" swing about zero, as g-forces do; head the position's "
            "columns latitude and longitude",
            field_at(&reader->header, reader->columns[1]).text,
            field_at(&reader->header, reader->columns[0]).text);
    return true;
}

bool routes_read_csv(struct routes *routes, const struct buffer *text)
{
    /* VBO counts in minutes of arc, and its longitude grows to the west. */
    const char *vbo = strstr(text->data, ROUTES_VBO_SECTION);
    struct reader reader = {.routes = routes,
                            .header = {.next = text->data, .next_line = 1},
                            .columns = {0, 1},
                            .scale = vbo ? vec(-1 / MINUTES_PER_DEGREE, 1 / MINUTES_PER_DEGREE)
                                         : vec(1, 1)};
    routes->format = vbo ? "VBO" : "CSV";
    routes->in_metres = true;
    routes->closed_implicitly = !vbo;
    if (!routes_begin(routes, 0) || !find_header(&reader, text->data) ||
        !settle_layout(&reader, reader.header))
        return false;
    reader.height_column = column_for(&reader.header, AXIS_HEIGHT);
    for (struct row row = reader.header; next_row(&row, reader.separator);)
        if (!read_row(&reader, &row))
            return false;
    if (routes->point_count > 0)
        return check_units(&reader);
    return ROUTES_FAIL(routes, reader.header.line, "%s",
                       reader.header.count > 0
                           ? "no row under this header has a position in decimal numbers"
                           : EXPECTED_FORMATS);
}
