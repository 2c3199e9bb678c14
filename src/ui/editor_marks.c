#include "driftty/ui/editor_marks.h"

#include <stdio.h>
#include <stdlib.h>

#include "driftty/ui/editor_map.h"
#include "driftty/ui/editor_tools.h"

enum { FAULT_COLOR = 160, CURSOR_COLOR = 214 };
/* How far apart the nodes must look, on the whole, to be shown at all, and to be numbered. */
enum { SHOWN_GAP_COLUMNS = 1, NUMBERED_GAP_COLUMNS = 7 };

struct label {
    char text[16];
};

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

static double node_gap_columns(const struct editor *self, const struct easel *easel)
{
    const struct track_source *source = &self->source;
    double length = 0;
    for (int i = 1; i < source->node_count; i++)
        length += vec_distance(source->nodes[i - 1].at, source->nodes[i].at);
    return source->node_count > 1 ? length / (source->node_count - 1) / easel->camera.scale
                                  : NUMBERED_GAP_COLUMNS;
}

/* The corners of every shape at once would bury the map, as would a crowd of nodes. */
static bool is_shown(const struct editor *self, struct part part, double node_gap)
{
    if (part.kind == PART_SHAPE)
        return self->subject.kind == PART_SHAPE && self->subject.index == part.index;
    return part.kind != PART_NODE || node_gap >= SHOWN_GAP_COLUMNS;
}

static struct label label_of(struct part part, bool numbered)
{
    struct label label = {{looks[part.kind].glyph}};
    if (numbered && part.kind == PART_NODE)
        snprintf(label.text, sizeof label.text, "%d", part.index + 1);
    return label;
}

static void draw_handles(const struct editor *self, const struct easel *easel)
{
    const double gap = node_gap_columns(self, easel);
    const struct handles handles = part_handles(&self->source);
    for (int i = 0; i < handles.count; i++) {
        const struct part part = handles.list[i].part;
        const struct label label = label_of(part, gap >= NUMBERED_GAP_COLUMNS);
        struct pen pen = plate(looks[part.kind].color);
        if (is_subject(self, part))
            pen = plate(COLOR_INDEX_WHITE);
        else if (label.text[0] == 'o')
            pen = (struct pen){looks[part.kind].color, EDITOR_ROAD_COLOR, PEN_BOLD};
        if (is_shown(self, part, gap))
            mark(easel, handles.list[i].at, 0, label.text, pen);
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

/* It shows the handle that it is on, and points outward while it holds something. */
static void draw_cursor(const struct editor *self, const struct easel *easel)
{
    vec2 point = self->cursor;
    struct label label = {"+"};
    if (editor_on_tiles(self))
        point = tile_centre(paving_square(&self->source, point), self->source.tile_size);
    else if (self->subject.kind && self->subject.point != PART_WHOLE &&
             self->gesture != GESTURE_CHAIN)
        label = label_of(self->subject, true);
    const bool holding = self->gesture != GESTURE_NONE && self->gesture != GESTURE_CHAIN;
    const struct cell_index at = camera_cell(&easel->camera, point);
    grid_printf(&easel->grid, at.x - 1, at.y, plate(CURSOR_COLOR), holding ? "<%s>" : "[%s]",
                label.text);
}

void editor_marks_draw(const struct editor *self, const struct easel *easel)
{
    if (self->gesture == GESTURE_CHAIN)
        draw_next_link(self, easel);
    draw_handles(self, easel);
    for (int i = 0; editor_marks_show_faults(self) && i < self->faults.count; i++)
        mark(easel, self->faults.list[i].at, -2, ">>!<<",
             (struct pen){COLOR_INDEX_WHITE, FAULT_COLOR, PEN_BOLD});
    draw_cursor(self, easel);
}
