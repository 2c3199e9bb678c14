#include "driftty/ui/editor_marks.h"

#include <stdlib.h>

#include "driftty/ui/editor_tools.h"

enum { FAULT_COLOR = 160, CURSOR_COLOR = 214, NUMBERED_GAP_COLUMNS = 5 };

static const struct {
    char glyph;
    uint8_t color;
} looks[PART_KINDS] = {
    [PART_NODE] = {'o', 117},   [PART_BOUNDARY] = {'o', 117}, [PART_SHAPE] = {'o', 223},
    [PART_MOVER] = {'M', 208},  [PART_BOX] = {'?', 207},      [PART_PLAYER] = {'P', 83},
    [PART_HUNTER] = {'H', 203},
};

static struct pen plate(uint8_t color)
{
    return (struct pen){COLOR_INDEX_BLACK, color, 0};
}

static void mark(const struct easel *easel, vec2 point, int offset, const char *text,
                 struct pen pen)
{
    const struct cell_index at = camera_cell(&easel->camera, point);
    grid_text(&easel->grid, at.x + offset, at.y, pen, text);
}

static bool is_subject(const struct editor *self, struct part part)
{
    if (self->subject.point == PART_WHOLE)
        part.point = PART_WHOLE;
    return part_same(part, self->subject);
}

/* The corners of every shape at once would bury the map. */
static bool is_shown(const struct editor *self, struct part part)
{
    return part.kind != PART_SHAPE ||
           (self->subject.kind == PART_SHAPE && self->subject.index == part.index);
}

/* Faults name nodes by number, so a node shows its own where there is room. */
static bool is_numbered(const struct editor *self, const struct easel *easel, struct part part)
{
    if (part.kind != PART_NODE)
        return false;
    const struct source_node *nodes = self->source.nodes;
    const vec2 next = nodes[(part.index + 1) % self->source.node_count].at;
    return part.index < 9 ||
           vec_distance(nodes[part.index].at, next) >= NUMBERED_GAP_COLUMNS * easel->camera.scale;
}

static void draw_handles(const struct editor *self, const struct easel *easel)
{
    const struct handles handles = part_handles(&self->source);
    for (int i = 0; i < handles.count; i++) {
        const struct part part = handles.list[i].part;
        const struct cell_index at = camera_cell(&easel->camera, handles.list[i].at);
        if (!is_shown(self, part) || !grid_contains(&easel->grid, at.x, at.y))
            continue;
        const struct pen pen =
            plate(is_subject(self, part) ? COLOR_INDEX_WHITE : looks[part.kind].color);
        if (is_numbered(self, easel, part))
            grid_printf(&easel->grid, at.x, at.y, pen, "%d", part.index + 1);
        else
            grid_put(&easel->grid, at.x, at.y, (uint32_t)looks[part.kind].glyph, pen);
    }
    free(handles.list);
}

static void draw_next_link(const struct editor *self, const struct easel *easel)
{
    const struct handles handles = part_handles(&self->source);
    for (int i = 0; i < handles.count; i++)
        if (is_subject(self, handles.list[i].part))
            easel_line(easel, (struct segment){handles.list[i].at, self->cursor}, CURSOR_COLOR);
    free(handles.list);
}

bool editor_marks_show_faults(const struct editor *self)
{
    const bool early =
        self->gesture == GESTURE_CHAIN &&
        (self->subject.kind == PART_NODE ? self->subject.index : self->subject.point) < 2;
    return !self->sketch.empty && self->gesture != GESTURE_PAVE && !early;
}

static void draw_cursor(const struct editor *self, const struct easel *easel)
{
    vec2 point = self->cursor;
    if (editor_on_tiles(self))
        point = tile_centre(paving_square(&self->source, point), self->source.tile_size);
    const struct cell_index at = camera_cell(&easel->camera, point);
    if (!grid_contains(&easel->grid, at.x, at.y))
        return;
    /* A handle or a fault under the cursor shows through it. */
    const struct cell under = *grid_at(&easel->grid, at.x, at.y);
    const bool marked =
        (under.pen.fg == COLOR_INDEX_BLACK && under.glyph != '#') || under.glyph == '!';
    const bool two_digits = marked && self->subject.kind == PART_NODE && self->subject.index >= 9 &&
                            under.glyph != 'o' && under.glyph != '!';
    const bool holding = self->gesture != GESTURE_NONE && self->gesture != GESTURE_CHAIN;
    mark(easel, point, -1, holding ? "<" : "[", plate(CURSOR_COLOR));
    if (two_digits) {
        grid_printf(&easel->grid, at.x, at.y, plate(CURSOR_COLOR), "%d%s", self->subject.index + 1,
                    holding ? ">" : "]");
        return;
    }
    grid_put(&easel->grid, at.x, at.y, marked ? under.glyph : '+', plate(CURSOR_COLOR));
    mark(easel, point, 1, holding ? ">" : "]", plate(CURSOR_COLOR));
}

void editor_marks_draw(const struct editor *self, const struct easel *easel)
{
    if (self->gesture == GESTURE_CHAIN)
        draw_next_link(self, easel);
    draw_handles(self, easel);
    for (int i = 0; editor_marks_show_faults(self) && i < self->faults.count; i++)
        mark(easel, self->faults.list[i].at, -1, "!!!",
             (struct pen){COLOR_INDEX_WHITE, FAULT_COLOR, PEN_BOLD});
    draw_cursor(self, easel);
}
