#include "driftty/import/import.h"

#include <glob.h>
#include <stdlib.h>

#include "config.h"
#include "driftty/base/trig.h"
#include "driftty/race/race.h"
#include "driftty/store/encoding.h"
#include "driftty/store/track_file.h"
#include "driftty/track/track.h"
#include "support/real_loop.h"
#include "support/suite.h"
#include "support/text_file.h"

/* Anticlockwise, with a notch in the north-east, from the middle of the south side. */
#define NOTCHED_CSV "x,y\n300,0\n600,0\n600,200\n300,200\n300,400\n0,400\n0,0\n"

struct result {
    struct track track;
    struct import_report report;
};

static const struct import_options usual = {.width = ROAD_DEFAULT_WIDTH_M};
static const struct import_options real_scale = {.keeps_scale = true, .width = 22};

static struct buffer text_of(const char *text)
{
    struct buffer buffer = {0};
    buffer_add_text(&buffer, text);
    return buffer;
}

/* By way of the printed file, and through the same checks as `check`. Frees the text. */
static struct result import(struct buffer text, struct import_options options)
{
    struct result result;
    struct track_source source;
    struct error error = {{0}};
    struct track_faults faults = {0};
    double seconds;
    ck_assert_msg(import_bytes("in.gpx", &text, &options, &source, &result.report, &error), "%s",
                  error.text);
    buffer_clear(&text);
    track_file_write(&source, &text);
    ck_assert(track_file_load_bytes("out", text.data, text.size, &result.track, NULL, NULL));
    ck_assert(playability_check(&result.track, &seconds, &faults));
    source_free(&source);
    buffer_free(&text);
    return result;
}

static void refused_with(struct buffer text, struct import_options options, const char *message)
{
    struct track_source source;
    struct import_report report;
    struct error error;
    ck_assert_msg(!import_bytes("in", &text, &options, &source, &report, &error), "%s", message);
    ck_assert_contains(error.text, message);
    buffer_free(&text);
}

static void refused(const char *text, const char *message)
{
    refused_with(text_of(text), usual, message);
}

static struct buffer file_of(const struct real_loop *loop, const char *head, const char *pattern,
                             const char *tail)
{
    struct buffer text = text_of(head);
    real_loop_print(loop, pattern, &text);
    if (text.data[text.size - 1] == ',')
        text.data[--text.size] = '\0';
    buffer_add_text(&text, tail);
    return text;
}

/* A figure of eight from the tip of its east loop. It crosses itself at the steps 50 and 150, and
 * the pattern has X, Y and Z for a longitude, a latitude and a noisy height. */
static struct buffer eight_of(const char *head, const char *pattern, const char *tail,
                              double peak_step)
{
    enum { STEPS = 200 };
    struct buffer text = text_of(head);
    for (int i = 0; i <= STEPS; i++) {
        const double angle = i * TRIG_TURN / STEPS;
        const vec2 at = real_loop_degrees(vec(700 * trig_cos(angle), 300 * trig_sin(2 * angle)));
        const double values[] = {at.x, at.y,
                                 500 + 6 * trig_cos((i - peak_step) * TRIG_TURN / STEPS) + i % 3};
        for (const char *c = pattern; *c; c++) {
            if (*c >= 'X' && *c <= 'Z')
                buffer_printf(&text, "%.7f", values[*c - 'X']);
            else
                buffer_add_char(&text, *c);
        }
    }
    text.size -= text.data[text.size - 1] == ',';
    buffer_add_text(&text, tail);
    return text;
}

static struct buffer gpx_of(const struct real_loop *loop)
{
    struct buffer text = {0};
    real_loop_gpx(loop, &text);
    return text;
}

static double turning_of(const struct track *track)
{
    double turned = 0;
    for (int i = 0; i < track->gate_count; i++)
        turned += trig_between(track->gates[i].direction, track_gate(track, i + 1)->direction);
    return turned;
}

/* The furthest that a node of one lies from the centre line of the other. */
static double difference(const struct track *a, const struct track *b)
{
    double most = 0;
    for (int i = 0; i < a->source.node_count; i++) {
        struct track_spot spot;
        if (!track_locate(b, a->source.nodes[i].at, &spot))
            return (double)INFINITY;
        most = real_max(most, fabs(spot.offset));
    }
    return most;
}

START_TEST(north_stays_up_and_the_direction_and_the_start_are_the_files)
{
    struct result result = import(text_of(NOTCHED_CSV), usual);
    const struct track *track = &result.track;
    ck_assert_double_eq_tol(track->length, 1800, 30);
    ck_assert_double_eq(track->source.nodes[0].width, 22);
    ck_assert_double_eq_tol(turning_of(track), -TRIG_TURN, 0.1);
    ck_assert_double_eq_tol(track->gates[0].centre.x, 0, 3);
    ck_assert_double_eq_tol(track->gates[0].centre.y, 180, 3);
    ck_assert(track_encloses(track, vec(-200, -180)));
    ck_assert(!track_encloses(track, vec(200, -180)));
    ck_assert_str_eq(track->source.title, "in");
    track_free(&result.track);
}

START_TEST(length_width_and_title_can_be_given)
{
    struct result result =
        import(text_of(NOTCHED_CSV),
               (struct import_options){.length = 900, .width = 12, .title = "A; \"b\""});
    ck_assert_double_eq_tol(result.track.length, 900, 25);
    ck_assert_double_eq(result.track.source.nodes[0].width, 12);
    ck_assert_str_eq(result.track.source.title, "A; \"b\"");
    track_free(&result.track);
    result = import(text_of(NOTCHED_CSV), real_scale);
    ck_assert_double_eq_tol(result.track.length, 2000, 30);
    track_free(&result.track);
}

START_TEST(a_start_in_a_corner_moves_the_finish_to_the_longest_straight)
{
    struct result result = import(text_of("600,200\n300,200\n300,400\n0,400\n0,0\n600,0\n"), usual);
    ck_assert_double_eq_tol(result.track.gates[0].centre.y, 180, 3);
    ck_assert_double_gt(result.track.gates[0].direction.x, 0.99);
    ck_assert_contains(result.report.summary.text, "moved the finish");
    track_free(&result.track);
}

static const struct {
    const char *head, *point, *tail, *title;
} forms[] = {
    {"{\"type\":\"LineString\",\"coordinates\":[", "[X,Y],", "]}", "in"},
    {"\ufeff{\"type\":\"Polygon\",\"coordinates\":[[", "[X,Y,3],", "]]}", "in"},
    {"{\"name\":\"File\",\"features\":[{\"geometry\":{\"type\":\"Point\",\"coordinates\":[1,2]}},"
     "{\"properties\":{\"Name\":\"Ring\\u001b[2J\\n[road]\"},\"geometry\":{\"coordinates\":[[",
     "[X,Y],", "]]}}]}", "Ring[2J[road]"},
    {"<gpx version='1.0'><name>Tour</name><wpt lat='1' lon='2'><name>No</name></wpt><rte>",
     "<rtept lon='X' lat='Y'><name>No</name></rtept>\r\n", "</rte></gpx>", "Tour"},
    {"<?xml version='1.0' encoding='windows-1252'?><gpx><trk><name>\x8aimon &amp; Co</name>",
     "<trkseg><trkpt lat='Y' lon='X'/></trkseg>", "</trk></gpx>", "\u0160imon & Co"},
    {"<kml><Document><name>Lake.kml</name><Placemark><Point><coordinates>1,2</coordinates></Point>"
     "</Placemark><Placemark><LineString><coordinates>",
     "\n\tX,Y,0", "</coordinates></LineString></Placemark></Document></kml>", "Lake"},
    {"<k:kml xmlns:k='k'><k:Placemark><k:name><![CDATA[<b>]]></k:name>"
     "<k:LinearRing><k:coordinates>",
     "X, Y ", "</k:coordinates></k:LinearRing></k:Placemark></k:kml>", "<b>"},
    {"<kml><gx:Track>", "<gx:coord>X Y 3</gx:coord>", "</gx:Track></kml>", "in"},
    {"lat,lon\n", "Y,X\n", "", "in"},
    {"\ufeffMy run\r\n\r\nTime;GPS Longitude (deg);\"LAT\"\r\n", "10:00;X;\"Y\"\r\n", ";;\r\n",
     "in"},
    {"# lng\tlatitude\r", "X\tY\r", "", "in"},
    /* Points without a fix. */
    {"<gpx><trk><trkpt/><trkpt lat='0' lon='0'/><trkpt lat='0' lon='0'/>",
     "<trkpt lat=' Y ' lon='X '><course>9</course></trkpt><trkpt lat='0.0' lon='0'/>",
     "<trkpt lat='NaN' lon='NaN'/></trk></gpx>", "in"},
    {"<kml><gx:Track>", "<gx:coord/><gx:coord>X Y 3</gx:coord>", "</gx:Track></kml>", "in"},
    {"<kml><LineString><coordinates>", "nan,nan,nan X,Y,0 ", "</coordinates></LineString></kml>",
     "in"},
    {"[null,", "[X,Y],[null,null],[0,0],", "]", "in"},
    {"t,lat,lon\n", "1,Y,X\n2,,\n3,0,0\n4,NaN,NaN\n", "", "in"},
    /* Other XML. */
    {"\n  <?xml version='1.0' encoding='windows-1251'?><gpx><rte><name>\xcb\xe5\xf1</name>"
     "<rtept><extensions>",
     "<gpxx:rpt lat='Y' lon='X'/>", "</extensions></rtept></rte></gpx>", "\u041b\u0435\u0441"},
    {"<TrainingCenterDatabase><Activity><Creator><Name>Watch</Name></Creator>",
     "<Lap><Track><Trackpoint/><Trackpoint><Position><LatitudeDegrees> Y </LatitudeDegrees>"
     "<LongitudeDegrees>X</LongitudeDegrees></Position></Trackpoint></Track></Lap>",
     "</Activity></TrainingCenterDatabase>", "in"},
    {"<TrainingCenterDatabase><Course><Name>Hill</Name><Track>",
     "<Trackpoint><LatitudeDegrees>Y</LatitudeDegrees><LongitudeDegrees>X</LongitudeDegrees></"
     "Trackpoint>",
     "</Track><CoursePoint><Name>No</Name><LatitudeDegrees>1</LatitudeDegrees></CoursePoint>"
     "</Course></TrainingCenterDatabase>",
     "Hill"},
    {"{\"elements\":[{\"type\":\"way\",\"tags\":{\"name\":\"Ring\"},\"geometry\":[null,",
     "{\"lat\":Y,\"lon\":X},", "]}]}", "Ring"},
    /* Quoting, and the headers and preambles of lap timers. */
    {"note,lat,lon\n", "\"a; \"\"b\"\",\n5,6\",Y,X\n", "", "in"},
    {"lat,lon,note\n", "Y,X,a; 5\" b\n", "", "in"},
    {"Lat|Lon\n", "Y\u00b0 N|XE\nLat|Lon\n", "", "in"},
    {"G Force Lat,G Force Long,GPS Latitude,GPS Longitude\n", "0.1,0.2,Y,X\n", "", "in"},
    {"Lat,Long,X,Y,GPSLat,gpslon\n0,0,0,0,0,0\n", "0.3,0.2,1,1,Y,X\n", "", "in"},
    {"Made by a timer\nFormat,3\n1,2\n\ntimestamp,latitude,longitude,lateral_acc\nunix "
     "time,deg,deg,G\n"
     ",100: gps,100: gps,calc\n",
     "1,Y,X,0.5\n", "", "in"},
    {"\"Sample Rate\",\"20\"\n\"GPS LatAcc\",\"GPS LonAcc\",\"GPS Latitude\",\"GPS Longitude\"\n"
     "\"g\",\"g\",\"deg\",\"deg\"\n\"1\",\"2\",\"3\",\"4\"\n",
     "\"0.1\",\"0.2\",\"Y\",\"X\"\n", "", "in"},
};

START_TEST(every_format_gives_the_same_track)
{
    struct real_loop loop = real_loop_random(3, 0.2, 150);
    real_loop_add(&loop, loop.points[0]);
    struct buffer metres = text_of("# x_m;y_m;w_tr_right_m;w_tr_left_m\n");
    for (int i = 0; i < loop.count; i++)
        buffer_printf(&metres, "%.2f;%.2f;7.5;7\n", loop.points[i].x, loop.points[i].y);
    for (char *point = metres.data; (point = strchr(point, '.'));)
        *point = ',';
    encoding_convert(&metres, "UTF-8", "UTF-16LE");
    struct result expected = import(metres, usual);
    for (int i = 0; i < COUNT_OF(forms); i++) {
        struct result result =
            import(file_of(&loop, forms[i].head, forms[i].point, forms[i].tail), usual);
        ck_assert_double_lt(difference(&result.track, &expected.track), 1);
        ck_assert_double_lt(
            vec_distance(result.track.gates[0].centre, expected.track.gates[0].centre), 1);
        ck_assert_str_eq(result.track.source.title, forms[i].title);
        track_free(&result.track);
    }
    track_free(&expected.track);
    free(loop.points);
}

static void expect_summary(const char *text, const char *words, double turning)
{
    struct result result = import(text_of(text), usual);
    ck_assert_contains(result.report.summary.text, words);
    ck_assert_double_eq_tol(turning_of(&result.track), turning, 0.1);
    track_free(&result.track);
}

/* A rectangle of 1112 by 556 m at the equator, in pieces, with junctions along its south side. */
#define FEATURE(properties, line) \
    "{\"properties\":{" properties "},\"geometry\":{\"coordinates\":[" line "]}},"
#define SOUTH(name)                                     \
    FEATURE("\"name\":\"" name "\"", "[1,0],[1.002,0]") \
    FEATURE("\"name\":\"" name "\"", "[1.002,0],[1.006,0],[1.01,0]")
#define NORTH(name) FEATURE("\"name\":\"" name "\"", "[1.01,0],[1.01,0.005],[1,0.005],[1,0]")
#define PIT_LINE "[1,0],[1.0003,-0.0002],[1.0017,-0.0002],[1.002,0]"
#define RECTANGLE "the real 3335 m became "

START_TEST(a_pit_lane_is_no_part_of_the_lap_or_its_title)
{
    expect_summary("[" FEATURE("\"name\":\"Pit-Lane\"", PIT_LINE) SOUTH("Pit Straight")
                       NORTH("Ring") "{}]",
                   RECTANGLE "\"Ring\"", -TRIG_TURN);
    expect_summary("[" FEATURE("\"name\":\"Pit\u00a0Lane\"", PIT_LINE) SOUTH("")
                       NORTH("Ring") "{}]",
                   RECTANGLE "\"Ring\"", -TRIG_TURN);
    expect_summary("[" FEATURE("\"raceway\":\"pitlane\"", PIT_LINE) SOUTH("Straight")
                       NORTH("") "{}]",
                   RECTANGLE "\"in\"", -TRIG_TURN);
    /* This one has no name, carries straight on from a piece's end, and rejoins in mid piece. */
    expect_summary("[" FEATURE("", "[1,0],[1.01,0]")
                       FEATURE("", "[1.01,0],[1.01,0.002],[1.01,0.005],[1,0.005],[1,0]")
                           FEATURE("", "[1.01,0],[1.0105,0],[1.01,0.002]") "{}]",
                   RECTANGLE, -TRIG_TURN);
}

START_TEST(the_streets_of_a_district_give_their_outline)
{
    /* Three streets each way, which cross at shared nodes and run on past the last crossing. */
    struct buffer text = text_of("{\"elements\":[");
    for (int street = 1; street <= 3; street++) {
        for (int across = 0; across < 2; across++) {
            buffer_printf(
                &text,
                "{\"type\":\"way\",\"id\":%d,\"tags\":{\"highway\":\"residential\"},\"nodes\":[99",
                2 * street + across);
            for (int i = 0; i < 5; i++)
                buffer_printf(&text, ",%d", across ? 5 * street + i : 5 * i + street);
            buffer_add_text(&text, "]},");
        }
    }
    for (int node = 0; node < 25; node++)
        buffer_printf(&text, "{\"type\":\"node\",\"id\":%d,\"lat\":%g,\"lon\":%g},", node,
                      0.0025 * int_divide(node, 5), 1 + 0.005 * (node % 5));
    buffer_add_text(
        &text,
        "{\"type\":\"way\",\"id\":9,\"tags\":{\"natural\":\"wood\"},\"nodes\":[0,4,24,20,0]}]}");
    struct result result = import(text, usual);
    ck_assert_contains(result.report.summary.text, RECTANGLE);
    track_free(&result.track);
}

START_TEST(a_circuit_relation_gives_its_name_and_says_which_way_is_the_pit_lane)
{
    expect_summary(
        "{\"elements\":[{\"type\":\"relation\",\"tags\":{\"type\":\"circuit\",\"name\":\"Park\"},"
        "\"members\":[{\"type\":\"way\",\"ref\":1,\"role\":\"pit_lane\"},{\"type\":\"way\",\"ref\":"
        "2},{\"type\":\"way\",\"ref\":3}]},"
        "{\"type\":\"way\",\"id\":1,\"nodes\":[1,5,2]},{\"type\":\"way\",\"id\":2,\"nodes\":[2,3,4,"
        "1]},{\"type\":\"way\",\"id\":3,\"nodes\":[1,2]},"
        "{\"type\":\"node\",\"id\":1,\"lon\":1,\"lat\":0},{\"type\":\"node\",\"id\":2,\"lon\":1.01,"
        "\"lat\":0},"
        "{\"type\":\"node\",\"id\":3,\"lon\":1.01,\"lat\":0.005},{\"type\":\"node\",\"id\":4,"
        "\"lon\":1,\"lat\":0.005},"
        "{\"type\":\"node\",\"id\":5,\"lon\":1.005,\"lat\":-0.001}]}",
        RECTANGLE "\"Park\"", -TRIG_TURN);
}

START_TEST(a_paused_recording_a_projection_and_minutes_of_arc_give_the_real_lap)
{
    expect_summary("<kml><gx:MultiTrack><gx:Track><gx:coord>1 0</gx:coord><gx:coord>1.01 "
                   "0</gx:coord></gx:Track>"
                   "<gx:Track><gx:coord>1.01 0.005</gx:coord><gx:coord>1 "
                   "0.005</gx:coord><gx:coord>1 0</gx:coord></gx:Track></gx:MultiTrack></kml>",
                   RECTANGLE, -TRIG_TURN);
    expect_summary("[header]\nlatitude\nlongitude\n\n[column names]\nsats lat long\n\n[data]\n"
                   "8 +0.0 -060.0\n8 +0.0 -060.6\n8 +0.3 -060.6\n8 +0.3 -060.0\n8 +0.0 -060.0\n",
                   RECTANGLE, -TRIG_TURN);
    /* At 60 degrees north, Web Mercator doubles every length. */
    static const char *const cases[][2] = {{"EPSG::25832", "real 4000 m"},
                                           {"EPSG:3857", "real 2000 m"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct buffer text = {0};
        buffer_printf(&text,
                      "{\"crs\":{\"properties\":{\"name\":\"%s\"}},\"coordinates\":"
                      "[[0,8399738],[1000,8399738],[1000,8400738],[0,8400738],[0,8399738]]}",
                      cases[i][0]);
        expect_summary(text.data, cases[i][1], -TRIG_TURN);
        buffer_free(&text);
    }
}

START_TEST(a_walk_whose_noise_is_larger_than_its_steps_is_smoothed)
{
    struct real_loop loop = real_loop_random(5, 0.2, 400);
    struct result clean = import(gpx_of(&loop), real_scale);
    struct real_loop walk = real_loop_recording(&loop, 1, 1.4, 3);
    struct result result = import(gpx_of(&walk), real_scale);
    ck_assert_contains(result.report.summary.text, "smoothed");
    ck_assert_double_eq_tol(result.track.length, clean.track.length, 0.02 * clean.track.length);
    track_free(&result.track);
    track_free(&clean.track);
    free(walk.points);
    free(loop.points);
}

START_TEST(pieces_are_joined_in_any_order_and_direction_and_across_the_date_line)
{
    struct result result =
        import(text_of("{\"type\":\"MultiLineString\",\"coordinates\":["
                       "[[179.995,0],[-179.995,0]], [[179.995,0.005],[179.995,0]],"
                       "[[179.995,0.005],[-179.995,0.005]], [[-179.995,0],[-179.995,0.005]]]}"),
               usual);
    ck_assert_contains(result.report.summary.text, "the real 33");
    ck_assert_double_eq_tol(turning_of(&result.track), -TRIG_TURN, 0.1);
    track_free(&result.track);
}

START_TEST(one_lap_is_taken_from_a_noisy_recording_with_a_way_there_and_back)
{
    static const struct {
        int laps;
        double step, noise;
    } cases[] = {{1, 10, 0}, {1, 5, 2}, {2, 25, 3}, {3, 3, 3}, {5, 10, 5}, {12, 30, 1}};
    struct real_loop loop = real_loop_random(5, 0.2, 400);
    struct result clean = import(gpx_of(&loop), usual);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct real_loop recording =
            real_loop_recording(&loop, cases[i].laps, cases[i].step, cases[i].noise);
        recording.points[recording.count / 3] = vec(-40000, 9000);
        struct result result = import(gpx_of(&recording), usual);
        ck_assert_msg(difference(&result.track, &clean.track) < 10, "%s",
                      result.report.summary.text);
        ck_assert_double_eq_tol(turning_of(&result.track), -TRIG_TURN, 0.1);
        ck_assert_contains(result.report.summary.text, "left out");
        ck_assert(cases[i].laps == 1 || strstr(result.report.summary.text, "took one of"));
        ck_assert_int_eq(result.report.warnings.count, 0);
        track_free(&result.track);
        free(recording.points);
    }
    track_free(&clean.track);
    free(loop.points);
}

START_TEST(a_small_gap_is_closed_and_an_open_route_is_refused_with_its_gap)
{
    struct real_loop loop = real_loop_random(0, 0, 400);
    loop.count = 396;
    struct result result = import(gpx_of(&loop), usual);
    ck_assert_contains(result.report.summary.text, "closed a gap of 39 m");
    track_free(&result.track);
    loop.count = 201;
    refused_with(gpx_of(&loop), usual, "ends 1500 m from");
    for (int i = 200; i >= 0; i--)
        real_loop_add(&loop, loop.points[i]);
    refused_with(gpx_of(&loop), usual, "there and back");
    free(loop.points);
    refused("[[[1,0],[1.001,0],[1,0.001],[1,0]], [[0,0],[0.1,0]]]", "ends 11120 m from");
}

START_TEST(a_crossing_becomes_two_bends_and_the_longer_part_keeps_its_direction)
{
    struct result result = import(
        text_of("x,y\n-400,-300\n0,0\n200,150\n300,0\n200,-150\n0,0\n-400,300\n-700,0\n"), usual);
    ck_assert_int_eq(result.report.warnings.count, 1);
    ck_assert_contains(result.report.warnings.kept[0].text, "1 crossing became two bends");
    ck_assert_double_eq_tol(turning_of(&result.track), -TRIG_TURN, 0.1);
    track_free(&result.track);
}

static const struct import_options hilly = {
    .width = 22, .hills = true, .landscape = LANDSCAPE_CITY};

static double mean_slope(const struct track *track)
{
    double sum = 0;
    for (int i = 0; i < track->gate_count; i++)
        sum += fabs(track->gates[i].slope);
    return sum / track->gate_count;
}

START_TEST(with_hills_every_format_gives_its_heights_and_the_higher_road_is_the_bridge)
{
    static const char *const formats[][3] = {
        {"lon,lat,Altitude (m)\n", "X,Y,Z\n", ""},
        {"lon;z;lat\r\n", "X;Z;Y\r\n", ""},
        {"{\"coordinates\": [", "[X,Y,Z],", "]}"},
        {"<gpx><trk>", "<trkpt lon='X' lat='Y'><ele> Z </ele></trkpt>", "</trk></gpx>"},
        {"<kml><LineString><coordinates>", "X,Y,Z ", "</coordinates></LineString></kml>"},
        {"<kml><gx:Track>", "<gx:coord>X Y Z</gx:coord>", "</gx:Track></kml>"},
        {"<TrainingCenterDatabase><Course>",
         "<Trackpoint><LatitudeDegrees>Y</LatitudeDegrees><LongitudeDegrees>X</LongitudeDegrees>"
         "<AltitudeMeters>Z</AltitudeMeters></Trackpoint>",
         "</Course></TrainingCenterDatabase>"},
    };
    for (int i = 0; i < COUNT_OF(formats); i++) {
        const bool first_is_over = i % 2;
        struct result result = import(
            eight_of(formats[i][0], formats[i][1], formats[i][2], first_is_over ? 10 : 190), hilly);
        ck_assert_contains(result.report.summary.text, "took the file's heights; made 1 bridge");
        ck_assert_int_eq(result.report.warnings.count, 0);
        ck_assert_int_eq(result.track.source.landscape, LANDSCAPE_CITY);
        ck_assert_double_eq_tol(mean_slope(&result.track), 0.12, 0.04);
        const struct bridge *bridge = result.track.bridges;
        ck_assert_int_eq(bridge->over < bridge->under, first_is_over);
        track_free(&result.track);
    }
}

START_TEST(with_hills_a_file_without_heights_gets_rolling_ground_and_a_bridge)
{
    struct result result = import(eight_of("lon,lat,alt\n", "X,Y,0\n", "", 0), hilly);
    ck_assert_contains(result.report.summary.text, "laid it over hills");
    ck_assert_int_eq(result.track.bridge_count, 1);
    ck_assert_double_gt(mean_slope(&result.track), 0.06);
    track_free(&result.track);
    result = import(eight_of("lon,lat,alt\n", "X,Y,Z\n", "", 0), usual);
    ck_assert(!track_has_heights(&result.track) && result.track.bridge_count == 0);
    track_free(&result.track);
}

START_TEST(a_height_may_have_a_thousands_separator)
{
    static const char *const texts[] = {
        "x,y,z\n0,0,980\n600,0,990\n600,400,\"1,020\"\n0,400,\"1,040.5\"\n",
        "x;y;z\n0.0;0;980\n600.0;0;990\n600.0;400;1,020\n0.0;400;1040,5\n",
        "x;y;z\n0,0;0;980,000\n600,0;0;990.000\n600,0;400;1.020\n0,0;400;1.040,5\n",
    };
    struct result plain =
        import(text_of("x,y,z\n0,0,980\n600,0,990\n600,400,1020\n0,400,1040.5\n"), hilly);
    for (int i = 0; i < COUNT_OF(texts); i++) {
        struct result result = import(text_of(texts[i]), hilly);
        ck_assert_int_eq(result.track.source.node_count, plain.track.source.node_count);
        for (int node = 0; node < plain.track.source.node_count; node++)
            ck_assert_double_eq(result.track.source.nodes[node].height,
                                plain.track.source.nodes[node].height);
        track_free(&result.track);
    }
    track_free(&plain.track);
}
END_TEST

START_TEST(a_point_without_a_fix_gives_its_height_to_no_other)
{
    static const char *const gaps[] = {"", "<trkpt lon='' lat=''><ele>0</ele></trkpt>"};
    double heights[COUNT_OF(gaps)];
    for (int i = 0; i < COUNT_OF(gaps); i++) {
        struct buffer text = {0};
        buffer_printf(&text,
                      "<gpx><trk><trkpt lon='7' lat='45'><ele>980</ele></trkpt>"
                      "<trkpt lon='7.008' lat='45'><ele>990</ele></trkpt>"
                      "<trkpt lon='7.008' lat='45.004'><ele>1020</ele></trkpt>%s"
                      "<trkpt lon='7' lat='45.004'><ele>1040</ele></trkpt>"
                      "<trkpt lon='7' lat='45'><ele>980</ele></trkpt></trk></gpx>",
                      gaps[i]);
        struct result result = import(text, hilly);
        ck_assert_contains(result.report.summary.text, "took the file's heights");
        heights[i] = result.track.source.nodes[result.track.source.node_count / 2].height;
        track_free(&result.track);
    }
    ck_assert_double_eq(heights[0], heights[1]);
}

START_TEST(a_height_that_is_not_a_number_is_a_warning_where_heights_are_wanted)
{
    static const char text[] = "x;y;z\n0;0;\n600;0;990,5\n600;400;1.020,5\n0;400;1.040,5\n";
    struct result result = import(text_of(text), hilly);
    ck_assert_int_eq(result.report.warnings.count, 1);
    ck_assert_contains(result.report.warnings.kept[0].text, ":4: \"1.020,5\" is not a number");
    track_free(&result.track);
    result = import(text_of(text), usual);
    ck_assert_int_eq(result.report.warnings.count, 0);
    track_free(&result.track);
}

START_TEST(the_games_own_files_are_refused_by_name)
{
    refused("[track]\nformat = 1\n", "this is a track already");
    refused("driftty ghost\n", "this is a ghost");
    refused("driftty replay\n", "this is a replay");
}

START_TEST(close_stretches_are_pushed_apart_and_the_hairpins_stay)
{
    struct result result = import(text_of("0,0\n450,0\n450,6\n-450,6\n-450,0\n0,0\n"), usual);
    const struct box bounds = result.track.bounds;
    ck_assert_double_gt(bounds.max.x - bounds.min.x, 880);
    ck_assert_contains(result.report.summary.text, "pushed close stretches apart");
    track_free(&result.track);
}

START_TEST(wild_loops_all_pass_check)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        struct real_loop loop = real_loop_random(seed, 1, seed % 2 ? 300 : 25);
        real_loop_add(&loop, loop.points[0]);
        struct result result = import(gpx_of(&loop), usual);
        track_free(&result.track);
        free(loop.points);
    }
}

START_TEST(a_lap_too_short_for_its_road_is_refused_with_one_that_fits)
{
    refused_with(text_of(NOTCHED_CSV), (struct import_options){.length = 300, .width = 100},
                 "does not fit in a lap of 300 m; give --length");
    refused_with(text_of("0,0\n20,0\n20,20\n0,20\n"), real_scale, "must be from 300 to 30000");
}

START_TEST(bad_files_are_refused_by_line_and_cause)
{
    refused(" \n", "in: the file is empty");
    refused("PK\3\4", "zip archive");
    refused("hello\nworld\n", "in: expected GeoJSON, Overpass JSON, GPX");
    refused("// my query\r\n# 2030\r\n{\"elements\": []}\r\n", "in:1: this is not JSON");
    refused("# log\n{\"rate\": 10}\nx,y\n1,2\n3,four\n", "in:5: \"four\" in column 2");
    refused("x,y\n1,2\n3,four\n", "in:3: \"four\" in column 2 is not a number");
    refused("x,y\n1,2\n#DIV/0!,4\n", "in:3: \"#DIV/0!\" in column 1");
    refused("time,lat\n1,45\n", "in:1: the header must name both");
    refused("x,y\n1,5,2,5\n", "in:2: there are 4 columns under 2 headings");
    refused("45.1,7.1\n45.2,7.1\n45.2,7.2\n", "head the columns lat and lon");
    refused("lat,lon\n1,2\n\n136,34\n", "in:4: longitude 34, latitude 136 is nowhere");
    refused("lat,lon\n1,2\n1,2\n1,2\n", "all in one spot");
    refused("{\n\"a\": [1,\n}", "in:3: this is not JSON");
    refused("{\"type\":\"Point\",\"coordinates\":[1,2]}", "there is no LineString");
    refused("[[1,2],[3,\"4\"]]", "position 2 of a line");
    refused("<gpx>\n<trk>\n</gpx>", "in:3: this is not XML");
    refused("<html/>", "in:1: this XML is not GPX, KML or TCX");
    refused("\n\n<osm/>", "in:3: this is OpenStreetMap's XML; ask Overpass for JSON");
    refused("<gpx><trk><trkpt/></trk></gpx>", "none of the points has a GPS fix");
    refused("{\"elements\":[{\"type\":\"way\",\"nodes\":[1,2]}]}", "end with \"out geom;\"");
    refused("{\"elements\":[],\"remark\":\"timed out\"}", "the query failed: timed out");
    refused("[[570410,5540000]]", "names no projection; convert it with: ogr2ogr");
    refused("Lat Accel,Long Accel\n0.1,0.2\n", "in:1: the header must name both");
    refused("Lat,Long\n1,0.5\n-1,0.5\n0.1,-1\n", "in:1: \"Lat\" and \"Long\" swing about zero");
    refused("a_lat,a_lon,b_lat,b_lon\n1,2,3,4.5\n",
            "in:1: both \"a_lon\" (column 2) and \"b_lon\"");
    refused("n,x,y\n\"a\nb\",1,2\nc,3,four\n", "in:4: \"four\" in column 3");
    refused("{\"elements\":[{\"geometry\":[{\"lat\":1,\"lon\":1},{\"lat\":1,\"lon\":2},null]}]}",
            "1 of their nodes have no position");
    refused("// A note\n[[1,\n2,\n3]]", "in: expected GeoJSON");
    struct buffer damaged = {0};
    buffer_add(&damaged, "x,y\n1,2\0\n3,four\n", 16);
    refused_with(damaged, usual, "in:3: \"four\"");
    refused("x,y\n1,2\n3;4\n", "in:3: \"3;4\" in column 1");
    struct buffer fit = {0};
    buffer_add(&fit, "\x0e\x10\x43\x08\x78\x06\0\0.FIT", 12);
    refused_with(fit, usual, "gpsbabel -i garmin_fit");
    refused("<gpx><trk>\n<trkpt lat='1'/>", "in:2: a point needs numbers");
    refused("<gpx><wpt lat='1' lon='2'/></gpx>", "there is no trkpt");
    refused("<kml><LineString><coordinates>\n1,2\n3;4</coordinates>", "in:3: expected longitude");
    refused("<!DOCTYPE gpx [<!ENTITY a 'b'>]><gpx><name>&a;</name></gpx>", "are not expanded");
}

START_TEST(a_bad_fix_is_dropped)
{
    struct buffer circle = text_of("x,y\n");
    for (int i = 0; i < 100; i++) {
        const vec2 at = vec_scale(trig_direction(TRIG_TURN * i / 100), i == 30 ? 2000 : 200);
        buffer_printf(&circle, "%d,%d\n", int_round(at.x), int_round(at.y));
    }
    struct result result = import(circle, real_scale);
    ck_assert_double_eq_tol(result.track.length, TRIG_TURN * 200, 10);
    ck_assert_ptr_null(strstr(result.report.summary.text, "left out"));
    track_free(&result.track);
}

START_TEST(limits_are_stated)
{
    struct buffer text = text_of("<kml>");
    for (int i = 0; i < 100; i++)
        buffer_add_text(&text, "<a>");
    refused_with(text, usual, "nested too deeply");
    text = text_of("<gpx>");
    for (int i = 0; i < 5001; i++)
        buffer_add_text(&text, "<trk/>");
    refused_with(text, usual, "more than 5000 lines");
    text = text_of("[");
    for (int i = 0; i < 1000000; i++)
        buffer_add_text(&text, "{},");
    refused_with(text, usual, "2000000 values at most");
}

/* Records are kept by the road, so it must not move. Each NAME.track is what the release made of
 * the file NAME. */
START_TEST(the_files_that_release_1_1_0_read_give_the_same_roads)
{
    glob_t found;
    ck_assert_int_eq(
        glob(TEST_SOURCE_DIR "/tests/fixtures/release-1.1.0/import/*.track", 0, NULL, &found), 0);
    ck_assert_uint_ge(found.gl_pathc, 15);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *path = found.gl_pathv[i];
        const char *expected = text_file_read(path);
        *strrchr(path, '.') = '\0';
        struct track_source source;
        struct error error;
        ck_assert_msg(import_as_track(path, false, &source, NULL, &error), "%s", error.text);
        struct buffer text = {0};
        track_file_write(&source, &text);
        ck_assert_msg(strcmp(text.data, expected) == 0, "%s gives another road", path);
        buffer_free(&text);
        source_free(&source);
    }
    globfree(&found);
}

int main(void)
{
#ifndef HAVE_IMPORT
    suite_skip("this build has no importer");
#endif
    return SUITE_RUN(
        north_stays_up_and_the_direction_and_the_start_are_the_files,
        length_width_and_title_can_be_given,
        a_start_in_a_corner_moves_the_finish_to_the_longest_straight,
        every_format_gives_the_same_track, a_pit_lane_is_no_part_of_the_lap_or_its_title,
        the_streets_of_a_district_give_their_outline,
        a_circuit_relation_gives_its_name_and_says_which_way_is_the_pit_lane,
        a_paused_recording_a_projection_and_minutes_of_arc_give_the_real_lap,
        a_walk_whose_noise_is_larger_than_its_steps_is_smoothed,
        pieces_are_joined_in_any_order_and_direction_and_across_the_date_line,
        one_lap_is_taken_from_a_noisy_recording_with_a_way_there_and_back,
        a_small_gap_is_closed_and_an_open_route_is_refused_with_its_gap,
        a_crossing_becomes_two_bends_and_the_longer_part_keeps_its_direction,
        with_hills_every_format_gives_its_heights_and_the_higher_road_is_the_bridge,
        with_hills_a_file_without_heights_gets_rolling_ground_and_a_bridge,
        close_stretches_are_pushed_apart_and_the_hairpins_stay, wild_loops_all_pass_check,
        a_lap_too_short_for_its_road_is_refused_with_one_that_fits,
        bad_files_are_refused_by_line_and_cause, a_bad_fix_is_dropped, limits_are_stated,
        the_games_own_files_are_refused_by_name, a_height_may_have_a_thousands_separator,
        a_point_without_a_fix_gives_its_height_to_no_other,
        a_height_that_is_not_a_number_is_a_warning_where_heights_are_wanted,
        the_files_that_release_1_1_0_read_give_the_same_roads);
}
