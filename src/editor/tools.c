/* The editor's tools, and the gestures that they start. */
#include <stdlib.h>

#include "editor/editor.h"

enum { FEWEST_IN_LOOP = 3 };

static void begin(struct editor *self, enum gesture gesture, const char *undo_label)
{
    self->gesture = gesture;
    self->undo_label = undo_label;
}

/* Selects a part that was just added. False when the track was too full for it. */
static bool select_added(struct editor *self, struct part part, const char *undo_label)
{
    if (!part.kind) {
        app_notice(self->app, "A track can hold no more of those");
        return false;
    }
    self->selection = part;
    editor_amend(self, undo_label);
    return true;
}

/* While the button is down, the mouse can still move what it has placed. */
static void finish_adding(struct editor *self, struct part part, const char *undo_label)
{
    if (select_added(self, part, undo_label) && self->by_mouse)
        begin(self, GESTURE_MOVE, undo_label);
    else
        history_end_step(&self->history);
    if (part.kind == PART_NODE && !self->by_mouse)
        editor_make_bridges(self);
}

static void continue_polyline(struct editor *self, struct part part)
{
    if (select_added(self, part, "add a point"))
        begin(self, GESTURE_POLYLINE, NULL);
    history_end_step(&self->history);
}

static bool grab(struct editor *self, enum part_kind kind)
{
    if (self->selection.kind == kind)
        begin(self, GESTURE_MOVE, "move");
    return self->selection.kind == kind;
}

static void use_select(struct editor *self)
{
    if (self->selection.kind)
        grab(self, self->selection.kind);
    else if (self->by_mouse)
        begin(self, GESTURE_PAN, NULL);
    else
        app_notice(self->app, "Nothing to pick up here. 1 to 9 choose a tool");
}

static void use_road(struct editor *self)
{
    struct track_source *source = &self->source;
    const struct part loop = {.kind = source->kind == TRACK_ARENA ? PART_BOUNDARY : PART_NODE};
    if (source->kind == TRACK_TILES) {
        tile_brush_begin(&self->tile_brush, tile_brush_square(source, self->cursor));
        begin(self, GESTURE_PAINT, "draw the road");
    } else if (grab(self, loop.kind)) {
        return;
    } else if (edit_chain_length(source, loop) < FEWEST_IN_LOOP) {
        continue_polyline(self, edit_append_point(source, loop, self->cursor));
    } else {
        finish_adding(self, edit_insert_point(source, loop, self->cursor), "add a point");
    }
}

static void use_start(struct editor *self)
{
    struct track_source *source = &self->source;
    if (source->kind == TRACK_ARENA) {
        source->player.at = part_snap(self->cursor);
        finish_adding(self, (struct part){.kind = PART_PLAYER}, "place the player");
    } else if (edit_set_finish(source, self->cursor)) {
        editor_commit(self, "place the finish");
        editor_select_at_cursor(self);
    } else {
        app_notice(self->app, "The finish goes on %s",
                   source->kind == TRACK_TILES ? "a straight tile" : "a node");
    }
}

static void use_shape(struct editor *self)
{
    const enum shape_kind kind = editor_tools[self->tool].shape;
    struct track_source *source = &self->source;
    const struct part near = self->selection;
    const bool same_kind = near.kind == PART_SHAPE && source->shapes[near.index].kind == kind;
    if (same_kind && near.point != PART_WHOLE)
        grab(self, PART_SHAPE);
    else if (same_kind && part_edge_distance(&source->shapes[near.index], self->cursor) <=
                              editor_pick_radius(self))
        finish_adding(self, edit_insert_point(source, near, self->cursor), "add a point");
    else
        continue_polyline(self, edit_add_shape(source, kind, self->surface, self->cursor));
}

/* A new mover's far end stays held. */
static void use_add(struct editor *self)
{
    const struct editor_tool *tool = &editor_tools[self->tool];
    if (grab(self, tool->part))
        return;
    const struct part part = edit_add(&self->source, tool->part, self->cursor);
    if (tool->part != PART_MOVER)
        finish_adding(self, part, tool->undo_label);
    else if (select_added(self, part, tool->undo_label))
        begin(self, GESTURE_MOVE, tool->undo_label);
}

static void use_erase(struct editor *self)
{
    begin(self, GESTURE_ERASE, NULL);
    editor_move_cursor(self, self->cursor);
}

const struct editor_tool editor_tools[TOOLS] = {
    [TOOL_SELECT] = {'1', "Select", "Select",
                     "Enter or a drag moves an object. Tab finds the next.", .use = use_select},
    [TOOL_ROAD] = {'2', "Road", "Boundary", .use = use_road},
    [TOOL_START] = {'3', "Finish", "Player", .use = use_start},
    [TOOL_WALL] = {'4', "Wall", "Wall", "Enter starts a wall, or adds a corner to one.", use_shape,
                   .shape = SHAPE_WALL},
    [TOOL_OBSTACLE] = {'5', "Obstacle", "Obstacle",
                       "Enter starts an obstacle, or adds a corner to its edge.", use_shape,
                       .shape = SHAPE_OBSTACLE},
    [TOOL_SURFACE] = {'6', "Surface", "Surface",
                      "Enter starts a patch of sand, grass, ice or asphalt.", use_shape,
                      .shape = SHAPE_SURFACE},
    [TOOL_MOVER] = {'7', "Mover", "Mover", "Enter places a mover. Then choose where it turns back.",
                    use_add, .part = PART_MOVER, "add a mover"},
    [TOOL_BOX] = {'8', "Item box", "Item box",
                  "Enter places an item box. If you place none, the game adds some.", use_add,
                  .part = PART_BOX, "add a box"},
    [TOOL_ERASE] = {'9', "Erase", "Erase",
                    "Press Enter and sweep with the arrows, or drag, to erase.", .use = use_erase},
    [TOOL_HUNTER] = {'0', NULL, "Hunter", "Enter or a click adds a place where hunters appear.",
                     use_add, .part = PART_HUNTER, "add a hunter"},
    [TOOL_LANDMARK] = {'g', "Landmark", "Landmark",
                       "Enter places a landmark. It is best beyond the end of a straight.", use_add,
                       .part = PART_LANDMARK, "add a landmark"},
};

const char *editor_tool_name(const struct editor *self, enum tool tool)
{
    return self->source.kind == TRACK_ARENA ? editor_tools[tool].arena_name
                                            : editor_tools[tool].road_name;
}

bool editor_on_tiles(const struct editor *self)
{
    return self->source.kind == TRACK_TILES &&
           (self->tool == TOOL_ROAD || self->tool == TOOL_START);
}

/* Pressing again on a polyline's last point, or coming round to its first, completes it. */
static void extend_polyline(struct editor *self)
{
    struct part first = self->selection;
    *(first.kind == PART_SHAPE ? &first.point : &first.index) = 0;
    const struct part near = part_find(&self->source, self->cursor, editor_pick_radius(self));
    if (part_same(near, self->selection) || part_same(near, first))
        editor_end_gesture(self);
    else
        continue_polyline(self, edit_append_point(&self->source, self->selection, self->cursor));
}

void editor_press(struct editor *self)
{
    if (self->gesture == GESTURE_POLYLINE) {
        extend_polyline(self);
    } else if (self->gesture != GESTURE_NONE) {
        editor_end_gesture(self);
    } else {
        history_end_step(&self->history);
        editor_tools[self->tool].use(self);
    }
}

/* The longer leg first, so that a jump of the mouse paints an L. */
static void paint_to(struct editor *self, struct tile goal)
{
    const struct tile start = self->tile_brush.trail[self->tile_brush.count - 1];
    const int east = goal.x - start.x;
    const int south = goal.y - start.y;
    const int steps = abs(east) + abs(south);
    enum tile_brush_result result = TILE_BRUSH_DRAWN;
    for (int i = 0; i < steps && result == TILE_BRUSH_DRAWN; i++) {
        const bool horizontal = abs(east) >= abs(south) ? i < abs(east) : i >= abs(south);
        const enum compass across = east > 0 ? COMPASS_EAST : COMPASS_WEST;
        const enum compass along = south > 0 ? COMPASS_SOUTH : COMPASS_NORTH;
        result = tile_brush_step(&self->tile_brush, &self->source, horizontal ? across : along);
    }
    if (steps > 0)
        editor_amend(self, self->undo_label);
    if (result == TILE_BRUSH_FULL)
        app_notice(self->app, "A track can hold no more tiles that way");
    if (result != TILE_BRUSH_DRAWN)
        editor_end_gesture(self);
}

void editor_move_cursor(struct editor *self, vec2 to)
{
    const vec2 from = self->cursor;
    self->cursor = part_snap(to);
    if (self->gesture == GESTURE_MOVE) {
        part_move(&self->source, self->selection, vec_sub(self->cursor, from));
        editor_amend(self, self->undo_label);
    } else if (self->gesture == GESTURE_PAINT) {
        paint_to(self, tile_brush_square(&self->source, self->cursor));
    } else if (self->gesture == GESTURE_ERASE) {
        editor_select_at_cursor(self);
        editor_delete(self);
    } else if (self->gesture == GESTURE_NONE) {
        history_end_step(&self->history);
        editor_select_at_cursor(self);
    }
}

void editor_end_gesture(struct editor *self)
{
    if (self->gesture == GESTURE_NONE)
        return;
    if (self->gesture == GESTURE_POLYLINE && self->selection.kind == PART_SHAPE) {
        const struct source_shape *shape = &self->source.shapes[self->selection.index];
        if (shape->point_count < shape_fewest_points(shape->kind))
            editor_delete(self);
    } else if (self->gesture == GESTURE_POLYLINE && self->selection.kind == PART_NODE) {
        edit_finish_on_straight(&self->source);
        editor_amend(self, "place the finish");
    }
    tile_brush_end(&self->tile_brush);
    const bool moved = self->history.open || self->gesture == GESTURE_POLYLINE;
    history_end_step(&self->history);
    if (moved && self->selection.kind == PART_NODE)
        editor_make_bridges(self);
    self->gesture = GESTURE_NONE;
    editor_select_at_cursor(self);
}

void editor_cancel_gesture(struct editor *self)
{
    if (self->gesture == GESTURE_MOVE) {
        history_abandon(&self->history, &self->source);
        editor_invalidate(self);
    }
    editor_end_gesture(self);
}

void editor_delete(struct editor *self)
{
    struct track_source *source = &self->source;
    if (part_delete(source, self->selection) ||
        (source->kind == TRACK_TILES &&
         tile_brush_erase(source, tile_brush_square(source, self->cursor))))
        editor_amend(self, "delete");
    else if (self->selection.kind == PART_PLAYER)
        app_notice(self->app, "You can move the player's start, but not delete it");
    editor_select_at_cursor(self);
}
