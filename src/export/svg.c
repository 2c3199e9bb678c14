#include "driftty/export/track_export.h"

#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/base/trig.h"

#define LONG_SIDE_PX 1200.0
#define MARGIN_FRACTION 0.05
#define CAPTION_FRACTION 0.075
#define KERB_RADIUS_M 90.0
#define CHEQUER_M 2.0

enum { CHEQUER_ROWS = 2 };

static const char style[] =
    "<style>\n"
    "path{fill:none;stroke-linejoin:round;fill-rule:evenodd}\n"
    ".land{fill:#16261d}\n"
    ".grass{fill:#35683f}.asphalt{fill:#454951}.sand{fill:#c8ac6e}.ice{fill:#a9d3e6}\n"
    ".edge{stroke:#d9dce1;stroke-width:.4}\n"
    ".centre{stroke:#8d929b;stroke-width:.4;stroke-dasharray:4 6}\n"
    ".kerb{stroke:#f2f2f2;stroke-width:1.6}\n"
    ".stripe{stroke:#d8362f;stroke-width:1.6;stroke-dasharray:3 3}\n"
    ".barrier{stroke:#e9ecef;stroke-width:1;stroke-linecap:round}\n"
    ".obstacle{fill:#23262c;stroke:#e9ecef;stroke-width:.8}\n"
    ".sweep{stroke:#ff8c2e;stroke-opacity:.3;stroke-linecap:round}.mover{fill:#ff8c2e}\n"
    ".deck{fill:#7b808a;stroke:#7b808a;stroke-width:.3}.span{fill:#565b64;stroke:#565b64;stroke-"
    "width:.3}\n"
    ".white{fill:#fff}.black{fill:#111}.box{fill:#c77dff}\n"
    ".car{fill:#b8bdc6}.player{fill:#4dd2ff}.hunter{fill:#ff4d5e}\n"
    ".line{stroke:#ffd23f;stroke-width:1}\n"
    "text{font-family:sans-serif;fill:#f2f2f2}.facts{fill:#9db5a5}\n"
    "</style>\n";

/* To the centimetre. */
static struct number_text metres(double value)
{
    return number_real(round(value * 100) / 100);
}

static void add_escaped(struct buffer *out, const char *text)
{
    for (uint32_t character = text_next(&text); character; character = text_next(&text)) {
        if (text_char_width(character) < 0) /* XML has no way to write a control */
            continue;
        char bytes[TEXT_CHAR_SIZE];
        if (character == '<' || character == '>' || character == '&')
            buffer_printf(out, "&#%u;", (unsigned)character);
        else
            buffer_add(out, bytes, text_encode(character, bytes));
    }
}

static void open_path(struct buffer *out, const char *kind)
{
    buffer_printf(out, "<path class=\"%s\" d=\"", kind);
}

static void close_path(struct buffer *out)
{
    buffer_add_text(out, "\"/>\n");
}

static void add_point(struct buffer *out, bool first, vec2 at)
{
    buffer_printf(out, "%c%s %s", first ? 'M' : 'L', metres(at.x).text, metres(at.y).text);
}

static void draw_points(struct buffer *out, const char *kind, const vec2 *points, int count,
                        bool closed)
{
    open_path(out, kind);
    for (int i = 0; i < count; i++)
        add_point(out, i == 0, points[i]);
    buffer_add_text(out, closed ? "Z" : "");
    close_path(out);
}

enum road_line { LEFT_BARRIER, RIGHT_BARRIER, LEFT_EDGE, RIGHT_EDGE, CENTRE_LINE };

static vec2 point_on(const struct gate *gate, enum road_line line)
{
    const vec2 points[] = {gate->left, gate->right, gate->left_edge, gate->right_edge,
                           gate->centre};
    return points[line];
}

static void draw_road_lines(struct buffer *out, const char *kind, const struct track *track,
                            enum road_line first, enum road_line last)
{
    open_path(out, kind);
    for (enum road_line line = first; line <= last; line++) {
        for (int i = 0; i < track->gate_count; i++)
            add_point(out, i == 0, point_on(&track->gates[i], line));
        buffer_add_char(out, 'Z');
    }
    close_path(out);
}

/* All that a car can reach. */
static void draw_enclosure(struct buffer *out, const char *kind, const struct track *track)
{
    if (track->gate_count > 0)
        draw_road_lines(out, kind, track, LEFT_BARRIER, RIGHT_BARRIER);
    else
        draw_points(out, kind, track->source.boundary, track->source.boundary_count, true);
}

/* 1 in a right-hand corner, -1 in a left-hand one, and 0 elsewhere. */
static int cornering(const struct gate *gate)
{
    return (gate->curvature > 1 / KERB_RADIUS_M) - (gate->curvature < -1 / KERB_RADIUS_M);
}

static void draw_kerbs(struct buffer *out, const char *kind, const struct track *track)
{
    open_path(out, kind);
    for (int i = 0; i < track->gate_count; i++) {
        const int turn = cornering(&track->gates[i]);
        if (turn == 0)
            continue;
        const enum road_line inside = turn > 0 ? RIGHT_EDGE : LEFT_EDGE;
        if (i == 0 || cornering(&track->gates[i - 1]) != turn)
            add_point(out, true, point_on(&track->gates[i], inside));
        add_point(out, false, point_on(track_gate(track, i + 1), inside));
    }
    close_path(out);
}

static void draw_finish(struct buffer *out, const struct gate *gate)
{
    const int columns = int_round(vec_distance(gate->left_edge, gate->right_edge) / CHEQUER_M);
    const vec2 across = vec_scale(vec_sub(gate->right_edge, gate->left_edge), 1.0 / columns);
    const vec2 along = vec_scale(gate->forward, CHEQUER_M);
    for (int row = 0; row < CHEQUER_ROWS; row++) {
        for (int column = 0; column < columns; column++) {
            const vec2 at = vec_step(vec_step(gate->left_edge, across, column), along, row - 1);
            const vec2 square[] = {at, vec_add(at, across), vec_add(vec_add(at, across), along),
                                   vec_add(at, along)};
            draw_points(out, (row + column) % 2 ? "black" : "white", square, COUNT_OF(square),
                        true);
        }
    }
}

static void draw_ground(struct buffer *out, const struct track *track)
{
    const bool circuit = track->source.kind == TRACK_CIRCUIT;
    buffer_add_text(out, "<clipPath id=\"ground\" clip-rule=\"evenodd\">");
    draw_enclosure(out, "", track);
    buffer_add_text(out, "</clipPath>\n<g clip-path=\"url(#ground)\">\n");
    draw_enclosure(out, circuit ? "grass" : "asphalt", track);
    if (circuit)
        draw_road_lines(out, "asphalt edge", track, LEFT_EDGE, RIGHT_EDGE);
    if (track->gate_count > 0) {
        draw_road_lines(out, "centre", track, CENTRE_LINE, CENTRE_LINE);
        draw_kerbs(out, "kerb", track);
        draw_kerbs(out, "stripe", track);
    }
    for (int i = 0; i < track->patch_count; i++)
        draw_points(out, surface_names[track->patch_surfaces[i]], track->patches[i].points,
                    track->patches[i].count, true);
    if (track->gate_count > 0)
        draw_finish(out, track->gates);
    buffer_add_text(out, "</g>\n");
}

static void draw_disc(struct buffer *out, const char *kind, vec2 centre, double radius)
{
    buffer_printf(out, "<circle class=\"%s\" cx=\"%s\" cy=\"%s\" r=\"%s\"/>\n", kind,
                  metres(centre.x).text, metres(centre.y).text, metres(radius).text);
}

static void draw_mover(struct buffer *out, const struct source_mover *mover)
{
    open_path(out, "sweep");
    add_point(out, true, mover->from);
    add_point(out, false, mover->to);
    buffer_printf(out, "\" stroke-width=\"%s", metres(2 * mover->radius).text);
    close_path(out);
    draw_disc(out, "mover", mover->from, mover->radius);
}

static void draw_car(struct buffer *out, const char *kind, struct pose pose)
{
    const vec2 nose = vec_scale(trig_direction(pose.heading), TRACK_CAR_WIDTH_M / 2);
    const vec2 tail = vec_sub(pose.at, nose);
    const vec2 triangle[] = {vec_add(pose.at, nose), vec_step(tail, vec_right(nose), 0.7),
                             vec_step(tail, vec_right(nose), -0.7)};
    draw_points(out, kind, triangle, COUNT_OF(triangle), true);
}

static void draw_deck(struct buffer *out, const struct gate *gate, const struct gate *next)
{
    const vec2 deck[] = {gate->left, next->left, next->right, gate->right};
    const vec2 span[] = {gate->left_edge, next->left_edge, next->right_edge, gate->right_edge};
    draw_points(out, "deck", deck, COUNT_OF(deck), true);
    draw_points(out, "span", span, COUNT_OF(span), true);
    draw_points(out, "barrier", &deck[0], 2, false);
    draw_points(out, "barrier", &deck[2], 2, false);
}

/* From the lowest to the highest, each with its part of the line. */
static void draw_decks(struct buffer *out, const struct track *track, const vec2 *line,
                       int line_count)
{
    const int most = int_floor(NODE_MAX_HEIGHT_M / BRIDGE_CLEARANCE_M);
    for (int layer = -most; track->has_node_heights && layer <= most; layer++) {
        for (int i = 0; i < track->gate_count; i++) {
            const struct gate *gate = &track->gates[i];
            if (!gate->deck || int_floor(gate->height / BRIDGE_CLEARANCE_M) != layer)
                continue;
            draw_deck(out, gate, track_gate(track, i + 1));
            if (i > 0 && i + 1 < line_count)
                draw_points(out, "line", &line[i - 1], 3, false);
        }
    }
    if (track_is_deck(track, 0))
        draw_finish(out, track->gates);
}

static void draw_objects(struct buffer *out, const struct track *track, const vec2 *line,
                         int line_count)
{
    const struct track_source *source = &track->source;
    draw_enclosure(out, "barrier", track);
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        const bool solid = shape->kind == SHAPE_OBSTACLE;
        if (shape->kind != SHAPE_SURFACE)
            draw_points(out, solid ? "obstacle" : "barrier", shape->points, shape->point_count,
                        solid);
    }
    for (int i = 0; i < source->mover_count; i++)
        draw_mover(out, &source->movers[i]);
    draw_decks(out, track, line, line_count);
    for (int i = 0; i < track->box_count; i++)
        draw_disc(out, "box", track->boxes[i], 1);
    for (int i = 0; i < source->hunter_count; i++)
        draw_disc(out, "hunter", source->hunters[i].at, TRACK_CAR_WIDTH_M / 2);
    for (int i = 0; i < (track->gate_count > 0 ? TRACK_GRID_SLOTS : 1); i++)
        draw_car(out, i == 0 ? "player" : "car", track->grid[i]);
}

static void draw_text(struct buffer *out, const char *kind, vec2 at, double size, const char *text)
{
    buffer_printf(out, "<text class=\"%s\" x=\"%s\" y=\"%s\" font-size=\"%s\">", kind,
                  metres(at.x).text, metres(at.y).text, metres(size).text);
    add_escaped(out, text);
    buffer_add_text(out, "</text>\n");
}

static void open_page(struct buffer *out, const struct track *track, struct box page)
{
    const vec2 size = vec_sub(page.max, page.min);
    const double scale = LONG_SIDE_PX / real_max(size.x, size.y);
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"%.2f %.2f %.2f %.2f\">\n<title>",
                  int_round(size.x * scale), int_round(size.y * scale), page.min.x, page.min.y,
                  size.x, size.y);
    add_escaped(out, track->source.title);
    buffer_printf(out, "</title>\n%s", style);
    /* Oversize, since the page is rounded to whole pixels. */
    const struct box land = box_grow(page, 1 / scale);
    const vec2 corners[] = {land.min, {land.max.x, land.min.y}, land.max, {land.min.x, land.max.y}};
    draw_points(out, "land", corners, COUNT_OF(corners), true);
}

void svg_track(const struct track *track, const vec2 *line, int line_count, struct buffer *out)
{
    const vec2 size = vec_sub(track->bounds.max, track->bounds.min);
    const double long_side = real_max(size.x, size.y);
    struct box page = box_grow(track->bounds, MARGIN_FRACTION * long_side);
    const double caption = CAPTION_FRACTION * long_side;
    page.max.y += caption;
    open_page(out, track, page);
    draw_ground(out, track);
    if (line_count > 0)
        draw_points(out, "line", line, line_count, true);
    draw_objects(out, track, line, line_count);
    const vec2 at = {track->bounds.min.x, track->bounds.max.y + MARGIN_FRACTION * long_side / 3};
    draw_text(out, "title", vec(at.x, at.y + 0.5 * caption), 0.5 * caption, track->source.title);
    draw_text(
        out, "facts", vec(at.x, at.y + 0.95 * caption), 0.28 * caption,
        text_format("%s, %.0f m round", track_kind_names[track->source.kind], track->length).text);
    buffer_add_text(out, "</svg>\n");
}
