#include "driftty/store/track_json.h"

#include "driftty/store/json.h"

enum { METRE_DECIMALS = 4, LENGTH_DECIMALS = 1 };

static const char *kind_field(bool corner)
{
    return corner ? ",\"kind\":\"corner\"}" : ",\"kind\":\"straight\"}";
}

static void open_item(struct buffer *out, int index)
{
    buffer_add_text(out, index ? ",{" : "{");
}

static void open_place(struct buffer *out, int index, vec2 at)
{
    open_item(out, index);
    json_rounded(out, "\"x\":", at.x, METRE_DECIMALS);
    json_rounded(out, ",\"y\":", at.y, METRE_DECIMALS);
}

static void add_tile_road(struct buffer *out, const struct tile *tiles, int count, double size)
{
    buffer_add_text(out, ",\"tiles\":[");
    for (int i = 0; i < count; i++) {
        open_item(out, i);
        json_int(out, "\"x\":", tiles[i].x);
        json_int(out, ",\"y\":", tiles[i].y);
        buffer_add_text(out, i ? kind_field(tiles[i].in != tiles[i].out) : ",\"kind\":\"finish\"}");
    }
    buffer_add_text(out, "],\"waypoints\":[");
    for (int i = 0; i < count; i++) {
        open_place(out, i, tile_centre(tiles[i], size));
        buffer_add_text(out, kind_field(tiles[i].in != tiles[i].out));
    }
    buffer_add_char(out, ']');
}

static void add_circuit(struct buffer *out, const struct track *track)
{
    json_real(out, ",\"runoff\":", track->source.runoff);
    buffer_add_text(out, ",\"waypoints\":[");
    for (int i = 0; i < track->waypoint_count; i++) {
        const struct waypoint *waypoint = &track->waypoints[i];
        open_place(out, i, waypoint->at);
        json_rounded(out, ",\"width\":", 2 * track->gates[waypoint->gate].half_width,
                     METRE_DECIMALS);
        buffer_add_text(out, kind_field(waypoint->corner));
    }
    buffer_add_char(out, ']');
}

static void add_place(struct buffer *out, int index, vec2 at)
{
    open_place(out, index, at);
    buffer_add_char(out, '}');
}

static void add_points(struct buffer *out, const char *before, const vec2 *points, int count)
{
    buffer_printf(out, "%s[", before);
    for (int i = 0; i < count; i++)
        add_place(out, i, points[i]);
    buffer_add_char(out, ']');
}

static void add_arena(struct buffer *out, const struct track_source *source)
{
    add_points(out, ",\"boundary\":", source->boundary, source->boundary_count);
    buffer_add_text(out, ",\"player\":");
    add_place(out, 0, source->player.at);
    buffer_add_text(out, ",\"hunters\":[");
    for (int i = 0; i < source->hunter_count; i++)
        add_place(out, i, source->hunters[i].at);
    buffer_add_char(out, ']');
}

static void add_shapes(struct buffer *out, const struct track_source *source, enum shape_kind kind)
{
    buffer_printf(out, ",\"%ss\":[", shape_kind_names[kind]);
    int listed = 0;
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        if (shape->kind != kind)
            continue;
        open_item(out, listed++);
        json_string(out, "\"name\":", shape->name);
        if (kind == SHAPE_SURFACE)
            json_string(out, ",\"type\":", surface_names[shape->surface]);
        add_points(out, ",\"points\":", shape->points, shape->point_count);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

static void add_movers(struct buffer *out, const struct track_source *source)
{
    buffer_add_text(out, ",\"movers\":[");
    for (int i = 0; i < source->mover_count; i++) {
        const struct source_mover *mover = &source->movers[i];
        open_item(out, i);
        json_string(out, "\"name\":", mover->name);
        buffer_add_text(out, ",\"from\":");
        add_place(out, 0, mover->from);
        buffer_add_text(out, ",\"to\":");
        add_place(out, 0, mover->to);
        json_real(out, ",\"radius\":", mover->radius);
        json_real(out, ",\"period\":", mover->period);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

static void add_summary(struct buffer *out, enum track_kind kind, double length, int laps)
{
    json_string(out, ",\"kind\":", track_kind_names[kind]);
    json_rounded(out, ",\"length\":", length, LENGTH_DECIMALS);
    if (laps)
        json_int(out, ",\"laps\":", laps);
    else
        buffer_add_text(out, ",\"laps\":null");
}

static void add_ring(struct buffer *out, const struct bubble_plan *plan)
{
    json_int(out, ",\"width\":", plan->width);
    json_int(out, ",\"height\":", plan->height);
    json_real(out, ",\"detour\":", plan->detour);
    json_real(out, ",\"tile_size\":", plan->tile_size);
}

void track_json_origin(const struct meeting *meeting, const struct track *track, struct buffer *out)
{
    if (meeting->track[0]) {
        char name[CATALOG_NAME_SIZE];
        catalog_name_of(meeting_track(meeting), name);
        json_string(out, ",\"name\":", name);
        json_string(out, ",\"title\":", track->source.title);
    } else if (meeting_is_bubble(meeting)) {
        const struct bubble_plan plan = meeting_bubble(meeting);
        add_ring(out, &plan);
    }
    if (meeting->day.text[0])
        json_string(out, ",\"date\":", meeting->day.text);
    if (meeting_is_cup(meeting, track)) {
        json_seed(out, ",\"cup_seed\":", meeting->plan.rules.seed);
        json_int(out, ",\"round\":", meeting->round + 1);
    }
}

static void add_bubble(struct buffer *out, const struct bubble_plan *plan)
{
    struct tile tiles[BUBBLE_MAX_TILES];
    const int count = bubble_generate(plan, tiles);
    add_tile_road(out, tiles, count, plan->tile_size);
    add_summary(out, TRACK_TILES, tiles_length(tiles, count, plan->tile_size), 0);
}

static void add_built(struct buffer *out, const struct track *track)
{
    const struct track_source *source = &track->source;
    add_summary(out, source->kind, track->length, source->laps);
    if (source->kind == TRACK_TILES) {
        json_real(out, ",\"tile_size\":", source->tile_size);
        add_tile_road(out, track->tiles, track->tile_count, source->tile_size);
    } else if (source->kind == TRACK_CIRCUIT) {
        add_circuit(out, track);
    } else {
        add_arena(out, source);
    }
    for (int kind = 0; kind < SHAPE_KINDS; kind++)
        add_shapes(out, source, (enum shape_kind)kind);
    add_movers(out, source);
    add_points(out, ",\"boxes\":", track->boxes, track->box_count);
}

void track_json(const struct meeting *meeting, const struct track *track, struct buffer *out)
{
    const struct bubble_plan plan = meeting_bubble(meeting);
    json_int(out, "{\"format\":", JSON_FORMAT);
    if (!meeting->track[0])
        json_seed(out, ",\"seed\":", plan.seed);
    track_json_origin(meeting, track, out);
    if (meeting_is_bubble(meeting))
        add_bubble(out, &plan);
    else
        add_built(out, track);
    buffer_add_text(out, "}\n");
}

void track_json_entry_fields(const struct catalog_entry *entry, struct buffer *out)
{
    json_string(out, "\"name\":", entry->name);
    json_string(out, ",\"title\":", entry->title);
    add_summary(out, entry->kind, entry->length, entry->laps);
    json_string(out, ",\"about\":", entry->about);
    json_string(out, ",\"file\":", entry->path);
}
