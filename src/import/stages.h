/* The stages of an import: read the routes in a file, find one lap among them, and fit a road to
 * that lap. */
#ifndef DRIFTTY_IMPORT_STAGES_H
#define DRIFTTY_IMPORT_STAGES_H

#include "driftty/base/buffer.h"
#include "driftty/track/source.h"

/* It owns its points, which are a list in the sense of base/memory.h. */
struct polyline {
    vec2 *points;
    int count;
    bool closed; /* the last point leads back to the first */
};

/* The index goes round a closed line, and stops at the ends of an open one. */
vec2 polyline_at(const struct polyline *line, int index);
/* The unit vector from `radius` points before that one to as many after it. */
vec2 polyline_direction(const struct polyline *line, int index, int radius);
double polyline_length(const struct polyline *line);
struct box polyline_bounds(const struct polyline *line);

struct polyline polyline_clone(const struct polyline *line);
void polyline_add(struct polyline *line, vec2 point);
/* Keeps `count` points from `first` on, going round if it is closed. */
void polyline_keep(struct polyline *line, int first, int count);
/* Spaces the points evenly, about that far apart, from the first. Returns the exact step. */
double polyline_resample(struct polyline *line, double step);
/* Replaces each point with a weighted mean of those within `radius` points of it. */
void polyline_smooth(struct polyline *line, int radius);

/* A day's recording, at one point a second, has 86,400. */
enum { ROUTES_MAX_POINTS = 1000000, ROUTES_MAX = 5000 };
/* In a shorter route, a point that is far from its neighbours is taken as drawn that way. */
enum { SPIKES_FEWEST_POINTS = 40 };

#define BLANKS " \t\r\n"
#define ROUTES_VBO_SECTION "[column names]"
#define ROUTES_TO_GEOJSON "ogr2ogr -t_srs EPSG:4326 loop.geojson FILE"

/* A run of points, as the file gives it. */
struct route {
    struct polyline line;
    char name[SOURCE_NAME_SIZE];
    bool is_pit_lane;       /* by its tags; its name may say so too */
    bool follows_pause;     /* it goes on with the recording in the route before it */
    bool has_garmin_points; /* between its own, for the road that joins them */
};

/* A point that has a height, and the number of its route. */
struct route_height {
    vec2 at;
    double metres;
    int route;
};

/* Starts zeroed but for the first three. */
struct routes {
    const char *file;
    struct error *error;
    bool reads_garmin_points;

    const char *format;
    char name[SOURCE_NAME_SIZE]; /* of the whole file */
    bool in_metres;              /* x east and y north; otherwise longitude and latitude */
    bool closed_implicitly;      /* the format does not repeat a loop's first point */
    bool is_street_map;          /* so a loop may leave a route at any junction */
    bool has_garmin_points;      /* in any route */
    struct route *list;
    int count, point_count;
    int without_fix; /* points that were left out */
    struct route_height *heights;
    int height_count;
    struct error bad_height; /* of the first that could not be read; or empty */
};

/* The contents tell the format, and are changed to UTF-8. The routes then hold metres, with y
 * pointing south. The caller frees them, also on failure. */
bool routes_read(struct routes *routes, struct buffer *text);
void routes_free(struct routes *routes);

/* Sets the error, at that line or at none for 0, and gives false. */
#define ROUTES_FAIL(routes, line, ...) error_at((routes)->error, (routes)->file, line, __VA_ARGS__)

/* A reader for each kind of text. */
bool routes_read_json(struct routes *routes, const struct buffer *text); /* GeoJSON or Overpass */
bool routes_read_xml(struct routes *routes, const struct buffer *text);  /* GPX, KML or TCX */
bool routes_read_csv(struct routes *routes, const struct buffer *text);  /* or VBO */

/* For the readers. Each fails past a limit, with an error at that line. */
bool routes_begin(struct routes *routes, int line);
bool routes_add(struct routes *routes, int line, vec2 point);
/* Gives the last point a height, unless that is none on Earth. */
void routes_add_height(struct routes *routes, double metres);
/* The same from text, which is left out if it is not a number. */
void routes_read_height(struct routes *routes, int line, const char *text);
/* Whether the text is what a logger writes in place of a coordinate while it has no fix. */
bool routes_means_no_fix(const char *text);
/* Makes a name in the file fit to be a title. */
void routes_set_name(char name[SOURCE_NAME_SIZE], const char *text);

struct lap {
    struct polyline line;      /* closed, in real metres, in driving order; empty for no lap */
    double step;               /* metres from each of its points to the next */
    const struct route *route; /* that it began with; null for a loop through junctions */
    const char *name;          /* that most of it has in the file, or "" */
    int laps;                  /* that the route has */
    double left_out;           /* metres of the route that are part of no lap */
    double gap;                /* metres that had to be bridged */
    bool smoothed;             /* the route had GPS noise */
    bool uses_pit_lane;
    struct polyline heights; /* see heights_of_lap */
};

/* The longest lap that the routes make, alone or joined. The caller frees the line's points, also
 * on failure. */
bool lap_find(struct lap *lap, struct routes *routes);
/* The lap in one line, which it takes over. Without a lap, `gap` is the distance between the
 * line's ends, and `left_out` its length. */
struct lap lap_in_line(struct polyline line, bool closed_implicitly);
/* The longest loop that turns from route to route at points that they share. It ends with its
 * first point, and is empty if there is none. The caller frees it. */
struct polyline junctions_find_loop(const struct routes *routes);

/* The file's heights at even steps round the lap, in the points' x. It is empty if the file has
 * none, or they are all but level. The caller frees it. */
struct polyline heights_of_lap(const struct routes *routes, const struct lap *lap);
/* Gives a circuit's nodes those heights, or else a rolling ground's, smoothed and scaled to show.
 * The first node lies at the fraction `start` of the lap. `gentleness` divides the slopes. */
void heights_apply(const struct polyline *heights, double start, int gentleness,
                   struct track_source *source);

struct road_plan {
    double length, width;
    bool keeps_scale;               /* so the lap may grow a little as it is pushed apart */
    const struct polyline *heights; /* null for a flat road */
    bool keeps_crossings;           /* as bridges, which need heights */
};

/* What had to be changed. */
struct road_changes {
    double length;
    int bridges;
    int crossings;   /* that became two bends */
    double reversed; /* metres that are therefore driven the other way */
    bool pushed;     /* stretches were too close for the road's width */
    bool finish_moved;
};

/* Makes a closed lap into a circuit, moving it as little as it can. False when the road does not
 * fit in that length; then there is nothing to free. Otherwise a rival has driven round it. */
bool road_fit(const struct polyline *lap, struct road_plan plan, struct track_source *source,
              struct road_changes *changes);

#endif
