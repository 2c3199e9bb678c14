/* The editor's commands, and the menu of them. */
#include <stdlib.h>
#include <string.h>

#include "driftty/base/number.h"
#include "editor/editor.h"

static void step_history(struct editor *self, int direction)
{
    const char *verb = direction < 0 ? "Undo" : "Redo";
    if (self->gesture != GESTURE_POLYLINE)
        editor_end_gesture(self);
    const char *what = (direction < 0 ? history_undo : history_redo)(&self->history, &self->source);
    if (!what) {
        app_notice(self->app, "%s: nothing more", verb);
        return;
    }
    app_notice(self->app, "%s: %s", verb, what);
    editor_invalidate(self);
    if (self->gesture == GESTURE_POLYLINE) { /* it goes on from whichever point is now its last */
        const int length = edit_chain_length(&self->source, self->selection);
        *(self->selection.kind == PART_SHAPE ? &self->selection.point : &self->selection.index) =
            length - 1;
        if (length == 0)
            self->gesture = GESTURE_NONE;
    }
    if (self->gesture == GESTURE_NONE)
        editor_select_at_cursor(self);
}

static void select_next(struct editor *self, int direction)
{
    const struct handles handles = part_handles(&self->source);
    int next = direction > 0 ? 0 : -1;
    for (int i = 0; i < handles.count; i++)
        if (part_same(handles.list[i].part, self->selection))
            next = i + direction;
    if (handles.count > 0) {
        const struct handle handle = handles.list[int_wrap(next, handles.count)];
        editor_go_to(self, handle.at);
        self->selection = handle.part;
    }
    free(handles.list);
}

static void next_fault(struct editor *self)
{
    editor_check(self, CHECK_BUILT);
    if (self->faults.count == 0) {
        app_notice(self->app, "There are no faults");
        return;
    }
    if (vec_distance(self->cursor, self->faults.list[self->fault].at) == 0)
        self->fault = (self->fault + 1) % self->faults.count;
    editor_go_to(self, self->faults.list[self->fault].at);
}

enum property editor_selection_property(const struct editor *self, int which)
{
    for (enum property property = 0; property < PROPERTIES; property++)
        if (properties[property].part &&
            property_applies(property, &self->source, self->selection) && which-- == 0)
            return property;
    return PROPERTIES;
}

/* A pair of keys lowers and raises each of the selection's first three properties. */
static void adjust(struct editor *self, uint32_t key)
{
    static const char keys[] = "[],.{}";
    const int place = (int)(strchr(keys, (int)key) - keys);
    const int which = place / 2, direction = place % 2 ? 1 : -1;
    const enum property property = editor_selection_property(self, which);
    if (property == PROPERTIES) {
        app_notice(self->app, "Point at %s first",
                   which == 2 ? "a node or a landmark"
                              : "a node, a mover, a surface or a landmark");
        return;
    }
    property_step(property, &self->source, self->selection, direction);
    editor_amend(self,
                 self->gesture == GESTURE_MOVE ? self->undo_label : properties[property].label);
    if (property == PROPERTY_SURFACE)
        self->surface = self->source.shapes[self->selection.index].surface;
}

static void make_bridges(struct editor *self)
{
    if (!editor_make_bridges(self))
        app_notice(self->app, "There is no crossing where a new bridge fits");
}

static void reverse(struct editor *self)
{
    edit_reverse_road(&self->source);
    editor_commit(self, "reverse");
    editor_select_at_cursor(self);
}

static void copy_lap(struct editor *self)
{
    if (!lap_log_fits(&self->lap, &self->source)) {
        app_notice(self->app, "%s",
                   self->source.kind == TRACK_CIRCUIT
                       ? "Drive a whole lap of this road first: press T"
                       : "Only a circuit has node speeds");
        return;
    }
    lap_log_apply(&self->lap, &self->source);
    editor_commit(self, "copy a lap");
    app_notice(self->app, "Rivals now take the speeds of your %s lap",
               number_time(self->lap.best).text);
}

enum { ANY_TIME = EDITOR_REPEATS | EDITOR_MID_GESTURE };

const struct editor_command editor_commands[] = {
    {'t', "Test drive", "Drive the track. Press T again to come back.", EDITOR_LISTED,
     .run = editor_test_drive},
    {'s', "Save", "Save the track under its name.", EDITOR_LISTED, .run = editor_save},
    {'r', "Race", "Save it, and race it against rivals.", EDITOR_LISTED, .run = editor_race},
    {'u', "Undo", "Undo the last change. There is no limit.", EDITOR_LISTED | ANY_TIME,
     .step = step_history, .direction = -1},
    {'y', "Redo", "Redo the change that you last undid.", EDITOR_LISTED | ANY_TIME,
     .step = step_history, .direction = 1},
    {'p', "Properties", "Name, landscape, laps, widths and sizes.", EDITOR_LISTED,
     .run = editor_properties_open},
    {'w', "Watch rival", "A rival laps while you tune its steering.", EDITOR_LISTED,
     .run = editor_watch_rival},
    {'+', "Zoom in", "The cursor takes finer steps when zoomed in.", EDITOR_LISTED | ANY_TIME,
     .step = editor_zoom, .direction = 1},
    {'-', "Zoom out", "To scroll, drag or hold Shift with an arrow.", EDITOR_LISTED | ANY_TIME,
     .step = editor_zoom, .direction = -1},
    {'f', "Fit", "Show the whole track.", EDITOR_LISTED | EDITOR_MID_GESTURE, .run = editor_fit},
    {'x', "Delete", "Delete what is under the cursor.", EDITOR_LISTED, .run = editor_delete},
    {'d', "Reverse", "Drive the road the other way round.", EDITOR_LISTED, .run = reverse},
    {'e', "Next fault", "Go to the next fault, and see what is wrong.", EDITOR_LISTED,
     .run = next_fault},
    {CODE_TAB, "Next point", "Go to the next node, corner or object.", EDITOR_REPEATS,
     .step = select_next, .direction = 1},
    {'b', "Back a point", "Go to the previous point, as Shift-Tab does.", EDITOR_REPEATS,
     .step = select_next, .direction = -1},
    {']', "Widen", "Widen a node or mover, or pick the next kind.", .flags = ANY_TIME},
    {'[', "Narrow", "Narrow a node or mover, or go back a kind.", .flags = ANY_TIME},
    {'.', "Raise speed or period", "Change a node or mover, or turn a landmark.",
     .flags = ANY_TIME},
    {',', "Lower speed or period", "Change a node or mover, or turn a landmark.",
     .flags = ANY_TIME},
    {'}', "Raise the road", "Raise a node, or make a landmark larger.", .flags = ANY_TIME},
    {'{', "Lower the road", "Lower a node, or make a landmark smaller.", .flags = ANY_TIME},
    {'i', "Make bridges", "Build a bridge where the road crosses itself.", 0, .run = make_bridges},
    {'c', "Copy my lap", "Rivals use the speeds of your best test lap.", 0, .run = copy_lap},
    {'a', "Save as", "Save the track under another name.", EDITOR_LISTED, .run = editor_save_as},
    {'n', "New or open", "Close this track, and open another.", EDITOR_LISTED,
     .run = editor_switch},
    {'q', "Leave", "It asks first if there is unsaved work.", EDITOR_LISTED, .run = editor_leave},
};
const int editor_command_count = COUNT_OF(editor_commands);

struct formatted_text editor_key_name(uint32_t key)
{
    return key == CODE_TAB
               ? text_format("Tab")
               : text_format("%c", (int)(key >= 'a' && key <= 'z' ? key - 'a' + 'A' : key));
}

enum { MENU_WIDTH = 50, MENU_FRAME_ROWS = 4 };

/* The menu has every command in one list, with its key. It is the editor's help as well. */
static void menu_describe(const void *owner, int index, struct row *row)
{
    (void)owner;
    row_set(row, ROW_ACTION, editor_commands[index].label,
            editor_key_name(editor_commands[index].key).text);
}

/* The letters beside the rows work here too, so they do not move the cursor as in other menus. */
static void menu_key(struct app *app, void *state, const struct key_event *event)
{
    struct editor *self = state;
    int chosen = 0;
    while (chosen < editor_command_count && editor_commands[chosen].key != menu_key_shortcut(event))
        chosen++;
    if (chosen == editor_command_count && list_key(&self->menu, event) == LIST_CHOSEN)
        chosen = self->menu.cursor;
    if (chosen < editor_command_count) {
        app_pop(app);
        editor_command_run(self, editor_commands[chosen].key, false);
    } else if (menu_key_of(event) == MENU_KEY_BACK || menu_key_shortcut(event) == '?' ||
               (menu_key_is_click(event) && !rect_contains(self->menu.area, event->x, event->y))) {
        app_pop(app);
    }
}

static void menu_draw(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    struct list *menu = &((struct editor *)state)->menu;
    const int height = int_min(menu->count + MENU_FRAME_ROWS, canvas->grid.height - 3);
    struct rect area = canvas_box(canvas, canvas_centre(canvas, MENU_WIDTH, height), "Commands");
    const struct rect help = rect_cut_bottom(&area, 2);
    canvas_rule(canvas, help.x, help.y, help.width);
    canvas_label(canvas, help.x, help.y + 1, help.width, pens[ROLE_DIM],
                 editor_commands[menu->cursor].help);
    list_draw(menu, canvas, area);
    canvas_hints(canvas, "Up/Down move  Enter choose  Q leave the editor  Esc back");
}

bool editor_command_run(struct editor *self, uint32_t key, bool repeated)
{
    static const struct screen_kind menu = {.key = menu_key, .draw = menu_draw, .overlay = true};
    if (key == '?' && !repeated) {
        editor_end_gesture(self);
        self->menu = (struct list){.describe = menu_describe, .count = editor_command_count};
        app_push(self->app, &menu, self);
        return true;
    }
    for (enum tool tool = 0; tool < TOOLS; tool++) {
        if (key == editor_tools[tool].key && editor_tool_name(self, tool)) {
            editor_end_gesture(self);
            self->tool = tool;
            return true;
        }
    }
    for (int i = 0; i < editor_command_count; i++) {
        const struct editor_command *command = &editor_commands[i];
        if (command->key != key || (repeated && !(command->flags & EDITOR_REPEATS)))
            continue;
        if (!(command->flags & EDITOR_MID_GESTURE)) {
            editor_end_gesture(self);
            history_end_step(&self->history);
        }
        if (command->run)
            command->run(self);
        else if (command->step)
            command->step(self, command->direction);
        else
            adjust(self, key);
        return true;
    }
    return false;
}
