#include "driftty/store/track_json.h"

#include "driftty/store/json.h"

enum { JSON_FORMAT = 1, METRE_DECIMALS = 4, LENGTH_DECIMALS = 1 };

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

static void add_waypoint(struct buffer *out, int index, vec2 at, bool corner)
{
    open_place(out, index, at);
    buffer_add_text(out, kind_field(corner));
}

static void add_tile_road(struct buffer *out, const struct tile *tiles, int count, double size)
{
    json_real(out, ",\"tile_size\":", size);
    buffer_add_text(out, ",\"tiles\":[");
    for (int i = 0; i < count; i++) {
        open_item(out, i);
        json_int(out, "\"x\":", tiles[i].x);
        json_int(out, ",\"y\":", tiles[i].y);
        buffer_add_text(out, i ? kind_field(tiles[i].in != tiles[i].out) : ",\"kind\":\"finish\"}");
    }
    buffer_add_text(out, "],\"waypoints\":[");
    for (int i = 0; i < count; i++)
        add_waypoint(out, i, tile_centre(tiles[i], size), tiles[i].in != tiles[i].out);
    buffer_add_char(out, ']');
}

static void add_circuit(struct buffer *out, const struct track *track)
{
    json_real(out, ",\"runoff\":", track->source.runoff);
    buffer_add_text(out, ",\"waypoints\":[");
    for (int i = 0; i < track->waypoint_count; i++)
        add_waypoint(out, i, track->waypoints[i].at, track->waypoints[i].corner);
    buffer_add_char(out, ']');
}

static void add_place(struct buffer *out, int index, vec2 at)
{
    open_place(out, index, at);
    buffer_add_char(out, '}');
}

static void add_arena(struct buffer *out, const struct track_source *source)
{
    buffer_add_text(out, ",\"boundary\":[");
    for (int i = 0; i < source->boundary_count; i++)
        add_place(out, i, source->boundary[i]);
    buffer_add_text(out, "],\"player\":");
    add_place(out, 0, source->player.at);
    buffer_add_text(out, ",\"hunters\":[");
    for (int i = 0; i < source->hunter_count; i++)
        add_place(out, i, source->hunters[i].at);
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

void track_json_plan(const struct bubble_plan *plan, struct buffer *out)
{
    struct tile tiles[BUBBLE_MAX_TILES];
    const int count = bubble_generate(plan, tiles);
    json_int(out, "{\"format\":", JSON_FORMAT);
    json_seed(out, ",\"seed\":", plan->seed);
    json_int(out, ",\"width\":", plan->width);
    json_int(out, ",\"height\":", plan->height);
    json_real(out, ",\"detour\":", plan->detour);
    add_tile_road(out, tiles, count, plan->tile_size);
    buffer_add_text(out, "}\n");
}

void track_json_track(const struct track *track, const char *name, struct buffer *out)
{
    const struct track_source *source = &track->source;
    json_int(out, "{\"format\":", JSON_FORMAT);
    json_string(out, ",\"name\":", name);
    json_string(out, ",\"title\":", source->title);
    add_summary(out, source->kind, track->length, source->laps);
    if (source->kind == TRACK_TILES)
        add_tile_road(out, track->tiles, track->tile_count, source->tile_size);
    else if (source->kind == TRACK_CIRCUIT)
        add_circuit(out, track);
    else
        add_arena(out, source);
    buffer_add_text(out, "}\n");
}

void track_json_entry_fields(const struct catalog_entry *entry, struct buffer *out)
{
    json_string(out, "\"name\":", entry->name);
    json_string(out, ",\"title\":", entry->title);
    if (entry->broken) {
        json_string(out, ",\"error\":", entry->error.text);
    } else {
        add_summary(out, entry->kind, entry->length, entry->laps);
        json_string(out, ",\"about\":", entry->about);
    }
    json_string(out, ",\"file\":", entry->path);
}
