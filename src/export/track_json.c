#include "driftty/export/track_export.h"

#include "driftty/base/text.h"
#include "driftty/track/tiles.h"

enum { METRE_DECIMALS = 4, HEIGHT_DECIMALS = 2, LENGTH_DECIMALS = 1 };

static const char *kind_name(bool corner)
{
    return corner ? "corner" : "straight";
}

static void open_point(struct json *json, const char *key, vec2 at)
{
    json_open_object(json, key);
    json_add_rounded(json, "x", at.x, METRE_DECIMALS);
    json_add_rounded(json, "y", at.y, METRE_DECIMALS);
}

static void add_elevation(struct json *json, const struct track *track, int waypoint)
{
    if (!track_has_heights(track))
        return;
    const struct waypoint *point = &track->waypoints[waypoint];
    json_add_rounded(json, "elevation", track_height(track, point->gate, point->at),
                     HEIGHT_DECIMALS);
}

static void add_tile_road(struct json *json, const struct track *track, const struct tile *tiles,
                          int count, double size)
{
    json_open_array(json, "tiles");
    for (int i = 0; i < count; i++) {
        json_open_object(json, NULL);
        json_add_int(json, "x", tiles[i].x);
        json_add_int(json, "y", tiles[i].y);
        json_add_string(json, "kind", i ? kind_name(tiles[i].in != tiles[i].out) : "finish");
        json_close(json);
    }
    json_close(json);
    json_open_array(json, "waypoints");
    for (int i = 0; i < count; i++) {
        open_point(json, NULL, tile_centre(tiles[i], size));
        add_elevation(json, track, i);
        json_add_string(json, "kind", kind_name(tiles[i].in != tiles[i].out));
        json_close(json);
    }
    json_close(json);
}

static void add_circuit(struct json *json, const struct track *track)
{
    json_add_real(json, "runoff", track->source.runoff);
    json_open_array(json, "waypoints");
    for (int i = 0; i < track->waypoint_count; i++) {
        const struct waypoint *waypoint = &track->waypoints[i];
        open_point(json, NULL, waypoint->at);
        add_elevation(json, track, i);
        json_add_rounded(json, "width", 2 * track->gates[waypoint->gate].half_width,
                         METRE_DECIMALS);
        json_add_string(json, "kind", kind_name(waypoint->corner));
        json_close(json);
    }
    json_close(json);
}

static void add_point(struct json *json, const char *key, vec2 at)
{
    open_point(json, key, at);
    json_close(json);
}

static void add_points(struct json *json, const char *key, const vec2 *points, int count)
{
    json_open_array(json, key);
    for (int i = 0; i < count; i++)
        add_point(json, NULL, points[i]);
    json_close(json);
}

static void add_arena(struct json *json, const struct track_source *source)
{
    add_points(json, "boundary", source->boundary, source->boundary_count);
    add_point(json, "player", source->player.at);
    json_open_array(json, "hunters");
    for (int i = 0; i < source->hunter_count; i++)
        add_point(json, NULL, source->hunters[i].at);
    json_close(json);
}

static void add_shapes(struct json *json, const struct track_source *source, enum shape_kind kind)
{
    json_open_array(json, text_format("%ss", shape_kind_names[kind]).text);
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        if (shape->kind != kind)
            continue;
        json_open_object(json, NULL);
        json_add_string(json, "name", shape->name);
        if (kind == SHAPE_SURFACE)
            json_add_string(json, "type", surface_names[shape->surface]);
        add_points(json, "points", shape->points, shape->point_count);
        json_close(json);
    }
    json_close(json);
}

static void add_movers(struct json *json, const struct track_source *source)
{
    json_open_array(json, "movers");
    for (int i = 0; i < source->mover_count; i++) {
        const struct source_mover *mover = &source->movers[i];
        json_open_object(json, NULL);
        json_add_string(json, "name", mover->name);
        add_point(json, "from", mover->from);
        add_point(json, "to", mover->to);
        json_add_real(json, "radius", mover->radius);
        json_add_real(json, "period", mover->period);
        json_close(json);
    }
    json_close(json);
}

static void add_bridges(struct json *json, const struct track *track)
{
    json_open_array(json, "bridges");
    for (int i = 0; i < track->bridge_count; i++) {
        const struct bridge *bridge = &track->bridges[i];
        open_point(json, NULL, bridge->at);
        json_add_rounded(json, "elevation", track_height(track, bridge->over, bridge->at),
                         HEIGHT_DECIMALS);
        json_add_rounded(json, "clearance", bridge->clearance, HEIGHT_DECIMALS);
        json_add_rounded(json, "over", track->gates[bridge->over].distance, LENGTH_DECIMALS);
        json_add_rounded(json, "under", track->gates[bridge->under].distance, LENGTH_DECIMALS);
        json_close(json);
    }
    json_close(json);
}

static void add_summary(struct json *json, enum track_kind kind, double length, int laps)
{
    json_add_string(json, "kind", track_kind_names[kind]);
    json_add_rounded(json, "length", length, LENGTH_DECIMALS);
    json_add_rounded(json, "laps", laps ? laps : (double)NAN, 0);
}

void track_json_origin(const struct race_setup *setup, const struct track *track, struct json *json)
{
    if (setup->track[0]) {
        char name[CATALOG_NAME_SIZE];
        catalog_name_of(race_setup_track_name(setup), name);
        json_add_string(json, "name", name);
        json_add_string(json, "title", track->source.title);
    } else if (race_setup_is_bubble(setup)) {
        const struct bubble_plan plan = race_setup_bubble(setup);
        json_add_int(json, "width", plan.width);
        json_add_int(json, "height", plan.height);
        json_add_real(json, "detour", plan.detour);
        json_add_real(json, "tile_size", plan.tile_size);
    }
    if (race_setup_has_layout(setup))
        json_add_string(json, "layout", layout_names[race_setup_layout(setup)]);
    if (track->source.kind != TRACK_ARENA)
        json_add_bool(json, "reverse", setup->reverse);
    if (track->source.kind != TRACK_ARENA && race_setup_has_hills(setup))
        json_add_bool(json, "hills", true);
    if (setup->day.text[0])
        json_add_string(json, "date", setup->day.text);
    if (race_setup_is_cup(setup, track)) {
        json_add_seed(json, "cup_seed", setup->plan.rules.seed);
        json_add_int(json, "round", setup->round + 1);
    }
}

static void add_bubble(struct json *json, const struct race_setup *setup, const struct track *track)
{
    const struct bubble_plan plan = race_setup_bubble(setup);
    struct tile tiles[BUBBLE_MAX_TILES];
    const int count = layout_tiles(race_setup_layout(setup), &plan, tiles);
    if (setup->reverse)
        reverse_tiles(tiles, count);
    add_tile_road(json, track, tiles, count, plan.tile_size);
    add_summary(json, TRACK_TILES, tiles_length(tiles, count, plan.tile_size), 0);
}

static void add_built(struct json *json, const struct track *track)
{
    const struct track_source *source = &track->source;
    add_summary(json, source->kind, track->length, source->laps);
    if (source->kind == TRACK_TILES) {
        json_add_real(json, "tile_size", source->tile_size);
        add_tile_road(json, track, track->tiles, track->tile_count, source->tile_size);
    } else if (source->kind == TRACK_CIRCUIT) {
        add_circuit(json, track);
    } else {
        add_arena(json, source);
    }
    for (int kind = 0; kind < SHAPE_KINDS; kind++)
        add_shapes(json, source, (enum shape_kind)kind);
    add_movers(json, source);
    add_points(json, "boxes", track->boxes, track->box_count);
}

bool track_json_needs_track(const struct race_setup *setup)
{
    return !race_setup_is_bubble(setup) || race_setup_has_hills(setup);
}

void track_json(const struct race_setup *setup, const struct track *track, struct buffer *out)
{
    struct json json = json_start(out);
    json_add_int(&json, "format", JSON_FORMAT);
    if (!setup->track[0])
        json_add_seed(&json, "seed", race_setup_bubble(setup).seed);
    track_json_origin(setup, track, &json);
    if (race_setup_is_bubble(setup))
        add_bubble(&json, setup, track);
    else
        add_built(&json, track);
    if (track_has_heights(track))
        add_bridges(&json, track);
    json_finish(&json);
}

void track_json_entry_fields(const struct catalog_entry *entry, struct json *json)
{
    json_add_string(json, "name", entry->name);
    json_add_string(json, "title", entry->title);
    add_summary(json, entry->kind, entry->length, entry->laps);
    json_add_string(json, "about", entry->about);
    json_add_string(json, "file", entry->path);
}
