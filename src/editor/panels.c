/* Draws the text round the editor's map: the title, the sidebar, the status and the key hints. */
#include <string.h>

#include "driftty/base/number.h"
#include "editor/editor.h"

enum { TITLE_X = 19, GLYPH_VERTICAL_LINE = 0x2502 };
enum { PROFILE_LABEL_WIDTH = 7, EIGHTHS = 8 };
/* The least range of heights that fills the profile. */
#define PROFILE_LEAST_M 20.0

struct sidebar_row {
    uint32_t key; /* CODE_NONE for a gap */
    const char *label;
};

/* The tools, a gap, and as many commands as fit above the last row, which leads to the rest. */
static struct sidebar_row sidebar_row(const struct editor *self, int row)
{
    static const struct sidebar_row menu = {'?', "More..."};
    const int rows = int_max(self->app->terminal->height, APP_MIN_HEIGHT) - 2;
    if (row < 0 || row >= rows)
        return (struct sidebar_row){0};
    if (row == rows - 1)
        return menu;
    for (enum tool tool = 0; tool < TOOLS; tool++)
        if (editor_tool_name(self, tool) && row-- == 0)
            return (struct sidebar_row){editor_tools[tool].key, editor_tool_name(self, tool)};
    for (int i = 0; i < editor_command_count; i++)
        if ((editor_commands[i].flags & EDITOR_LISTED) && --row == 0)
            return (struct sidebar_row){editor_commands[i].key, editor_commands[i].label};
    return row == 1 ? menu : (struct sidebar_row){0};
}

uint32_t editor_panels_key_at(const struct editor *self, int y)
{
    return sidebar_row(self, y - 1).key;
}

static void draw_sidebar(const struct editor *self, const struct canvas *canvas)
{
    const struct grid *grid = &canvas->grid;
    grid_fill(grid, (struct rect){EDITOR_SIDEBAR - 1, 1, 1, grid->height - 2},
              canvas->unicode ? GLYPH_VERTICAL_LINE : '|', pens[ROLE_RULE]);
    struct sidebar_row row = {0};
    for (int y = 1; y < grid->height - 1 && row.key != '?'; y++) {
        row = sidebar_row(self, y - 1);
        if (row.key == CODE_NONE)
            continue;
        const bool current = row.key == editor_tools[self->tool].key;
        grid_printf(grid, 0, y, pens[current ? ROLE_SELECTED : ROLE_TEXT], "%c  %-*s",
                    current ? '>' : ' ', EDITOR_SIDEBAR - 5, row.label);
        grid_text(grid, 1, y, pens[current ? ROLE_SELECTED : ROLE_ACCENT],
                  editor_key_name(row.key).text);
    }
}

static void draw_title(const struct editor *self, const struct canvas *canvas)
{
    const struct grid *grid = &canvas->grid;
    const struct formatted_text status = text_format(
        "%s%s  x %d y %d", editor_is_dirty(self) ? "unsaved  " : "",
        track_kind_names[self->source.kind], int_round(self->cursor.x), int_round(self->cursor.y));
    const int end = grid_text_right(grid, grid->width - 1, 0, pens[ROLE_BAR], status.text);
    canvas_label(canvas, TITLE_X, 0, int_max(end - TITLE_X - 2, 0), pens[ROLE_BAR_KEY],
                 self->source.title[0] ? self->source.title : "Untitled");
}

static const struct {
    const char *first_hints, *last_hints; /* those for the selection come between */
    const char *advice;
} gestures[] = {
    [GESTURE_MOVE] = {"Arrows move it  Enter drop", "+ finer  Esc put back",
                      "Move it with the arrows. Enter drops it; Esc puts it back."},
    [GESTURE_POLYLINE] = {"Arrows move  Enter next point  U undo", "Esc done",
                          "Enter places the next corner. Esc ends the shape."},
    [GESTURE_PAINT] = {"Arrows draw  U undo", "Enter stop drawing",
                       "Draw with the arrows, and come back to the road to close the loop. Go "
                       "backwards to remove tiles."},
    [GESTURE_ERASE] = {"Arrows erase  U undo", "Enter stop erasing",
                       "Erasing whatever the cursor touches. Enter stops."},
    [GESTURE_PAN] = {"Drag pan", "Esc stop", NULL},
};

static const char *advice(const struct editor *self)
{
    static const char *const roads[TRACK_KINDS] = {
        "Drag, or press Enter and draw with the arrows. Draw from road to road to reroute it.",
        "Enter or a click adds a node, or picks one up.",
        "Enter or a click adds a corner, or picks one up.",
    };
    static const char *const starts[TRACK_KINDS] = {
        "Enter on a straight puts the finish there. D reverses.",
        "Enter puts the finish on the nearest node. D reverses.",
        "Enter or a click puts the player's start there.",
    };
    if (self->gesture == GESTURE_POLYLINE && self->selection.kind == PART_NODE)
        return "Press Enter at each bend. The road closes by itself, so press Esc when it looks "
               "right.";
    if (gestures[self->gesture].advice)
        return gestures[self->gesture].advice;
    if (self->tool == TOOL_ROAD && self->road_outline.empty)
        return self->source.kind == TRACK_TILES
                   ? "Drag, or press Enter and draw a loop with the arrows."
                   : "Move with the arrows, and press Enter at each bend of your road. Or click.";
    if (self->tool == TOOL_ROAD)
        return roads[self->source.kind];
    return self->tool == TOOL_START ? starts[self->source.kind] : editor_tools[self->tool].advice;
}

static void draw_selection(const struct editor *self, const struct grid *grid, struct rect line)
{
    static const char *const names[PART_KINDS] = {
        "", "Node", "Corner", "", "Mover", "Item box", "Player", "Hunter", "Landmark"};
    static const char *const shapes[SHAPE_KINDS] = {"Obstacle", "Wall", "Surface"};
    const struct part part = self->selection;
    const char *name =
        part.kind == PART_SHAPE ? shapes[self->source.shapes[part.index].kind] : names[part.kind];
    int x = grid_text(grid, line.x, line.y, pens[ROLE_STRONG], name);
    if (part.kind != PART_PLAYER)
        x = grid_printf(grid, x, line.y, pens[ROLE_STRONG], " %d", part.index + 1);
    enum property property = editor_selection_property(self, 0);
    for (int i = 1; property != PROPERTIES; property = editor_selection_property(self, i++)) {
        x = grid_text(grid, x + 2, line.y, pens[ROLE_DIM], properties[property].label);
        x = grid_text(grid, x + 1, line.y, pens[ROLE_STRONG],
                      property_text(property, &self->source, part).text);
    }
}

static void draw_ready(const struct editor *self, const struct grid *grid, struct rect line)
{
    const bool arena = self->source.kind == TRACK_ARENA;
    int x = grid_text(grid, line.x, line.y, pens[ROLE_GOOD], "Ready: R races it. ");
    if (!arena)
        x = grid_printf(grid, x, line.y, pens[ROLE_DIM], "%s m. ",
                        number_grouped(int_round(self->length)).text);
    if (self->driven_s > 0)
        grid_printf(grid, x, line.y, pens[ROLE_DIM],
                    arena ? "Hunters arrive in %.1f s." : "A rival laps in %.1f s.",
                    self->driven_s);
}

static void draw_fault(const struct editor *self, const struct canvas *canvas, struct rect *area)
{
    const char *cause = self->faults.list[self->fault].text;
    const struct formatted_text line =
        self->faults.count > 1
            ? text_format("! %d of %d: %s", self->fault + 1, self->faults.count, cause)
            : text_format("! %s", cause);
    canvas_footnote(canvas, area, pens[ROLE_BAD], line.text);
}

/* Only its first sentence, where all of it does not fit. */
static void draw_advice(const struct editor *self, const struct canvas *canvas, struct rect area)
{
    const char *text = advice(self);
    const int rows = canvas_paragraph_rows(area.width, text);
    canvas_paragraph(canvas, area, pens[ROLE_TEXT],
                     rows > area.height ? text_format("%.*s.", (int)strcspn(text, "."), text).text
                                        : text);
}

/* Three rows hold the fault or "Ready", the selection and the advice, which is dropped first. */
static void draw_status(const struct editor *self, const struct canvas *canvas, struct rect area)
{
    const bool faulty = self->faults.count > 0 && editor_map_shows_faults(self);
    if (faulty)
        draw_fault(self, canvas, &area);
    else if (self->length > 0 && self->gesture == GESTURE_NONE)
        draw_ready(self, &canvas->grid, rect_cut_bottom(&area, 1));
    if (area.height > 0 && self->selection.kind && self->gesture != GESTURE_PAINT)
        draw_selection(self, &canvas->grid, rect_cut_top(&area, 1));
    draw_advice(self, canvas, area);
}

/* A column of the profile, so many eighths of a row high. */
static void draw_bar(const struct canvas *canvas, struct rect area, int eighths, struct pen pen)
{
    for (int y = area.y + area.height - 1; eighths > 0; y--, eighths -= EIGHTHS) {
        const int part = int_min(eighths, EIGHTHS);
        grid_put(&canvas->grid, area.x, y,
                 canvas->unicode ? (uint32_t)(GLYPH_FULL_BLOCK - EIGHTHS + part)
                                 : (uint32_t) " __..ooo#"[part],
                 pen);
    }
}

/* The heights of the lap from the finish on, with the decks and the road at the cursor marked. */
static void draw_profile(const struct editor *self, const struct canvas *canvas, struct rect area)
{
    const struct road_outline *road = &self->road_outline;
    double low = HUGE_VAL, high = -HUGE_VAL, length = 0, nearest = HUGE_VAL, at_cursor = 0;
    for (int i = 0; i < road->count; i++) {
        const struct cross_section *section = &road->strips[i].from;
        low = real_min(low, section->height);
        high = real_max(high, section->height);
        if (vec_distance(section->centre, self->cursor) < nearest) {
            nearest = vec_distance(section->centre, self->cursor);
            at_cursor = length;
        }
        length += vec_distance(section->centre, road->strips[i].to.centre);
    }
    high = real_max(high, low + PROFILE_LEAST_M);
    const struct rect labels = rect_cut_left(&area, PROFILE_LABEL_WIDTH);
    grid_printf(&canvas->grid, labels.x, labels.y, pens[ROLE_DIM], "%4d m", int_round(high));
    grid_printf(&canvas->grid, labels.x, labels.y + labels.height - 1, pens[ROLE_DIM], "%4d m",
                int_round(low));
    const double column_m = length / area.width;
    const double per_metre = (EIGHTHS * area.height - 1) / (high - low);
    double along = 0;
    for (int i = 0, x = 0; i < road->count; i++) {
        const struct cross_section *section = &road->strips[i].from;
        along += vec_distance(section->centre, road->strips[i].to.centre);
        for (; x < area.width && (x + 0.5) * column_m < along; x++) {
            const bool marked = x == int_floor(at_cursor / column_m);
            draw_bar(canvas, (struct rect){area.x + x, area.y, 1, area.height},
                     1 + int_round((section->height - low) * per_metre),
                     pens[marked          ? ROLE_ACCENT
                          : section->deck ? ROLE_STRONG
                                          : ROLE_DIM]);
        }
    }
}

static struct formatted_text hints(const struct editor *self)
{
    static const char *const of_property[PROPERTIES + 1] = {
        [PROPERTY_WIDTH] = "[/] width  {/} height  ,/. speed  ",
        [PROPERTY_RADIUS] = "[/] radius  ,/. period  ",
        [PROPERTY_LANDMARK] = "[/] kind  ,/. turn  ",
        [PROPERTY_SURFACE] = "[/] type  ",
        [PROPERTIES] = "",
    };
    const char *selection = of_property[editor_selection_property(self, 0)];
    if (self->gesture != GESTURE_NONE)
        return text_format("%s  %s%s", gestures[self->gesture].first_hints, selection,
                           gestures[self->gesture].last_hints);
    return text_format("Arrows move  Enter %s  %s%s%sShift+Arrows pan  Tab next point  Esc menu",
                       self->tool == TOOL_SELECT ? "pick up" : "use tool",
                       self->faults.count > 0 && !self->road_outline.empty ? "E go to fault  " : "",
                       selection, self->selection.kind ? "X delete  " : "");
}

void editor_panels_draw(const struct editor *self, const struct canvas *canvas)
{
    const struct rect map = editor_map_area(self);
    canvas_page(canvas, "Editor", hints(self).text, 0, 0);
    draw_title(self, canvas);
    draw_sidebar(self, canvas);
    struct rect below = {map.x + 1, map.y + map.height, map.width - 1,
                         canvas->grid.height - 1 - map.y - map.height};
    const struct rect status = rect_cut_bottom(&below, EDITOR_STATUS_ROWS);
    if (below.height > 0 && self->road_outline.count > 0)
        draw_profile(self, canvas, below);
    draw_status(self, canvas, status);
}
