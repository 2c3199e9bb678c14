#include "driftty/ui/list.h"

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/ui/intent.h"

enum {
    MARGIN = 2,
    SLIDER_TEXT = 6,
    SLIDER_MAX = 20,
    GLYPH_HEAVY_LINE = 0x2501,
    GLYPH_LINE = 0x2500
};

void row_set(struct row *row, enum row_kind kind, const char *label, const char *value)
{
    row->kind = kind;
    text_copy(row->label, sizeof row->label, label);
    text_copy(row->value, sizeof row->value, value);
}

static struct row row_at(const struct list *list, int index)
{
    struct row row = {0};
    list->describe(list->owner, index, &row);
    return row;
}

static int value_x(const struct list *list)
{
    return list->area.x + MARGIN + list->label_width;
}

static int value_width(const struct list *list)
{
    return list->area.x + list->area.width - 1 - value_x(list);
}

static int slider_width(const struct list *list)
{
    return int_clamp(value_width(list) - SLIDER_TEXT - 2, 2, SLIDER_MAX);
}

static enum list_result click(struct list *list, int x, int y)
{
    const int index = list->top + y - list->area.y;
    if (!rect_contains(list->area, x, y) || index >= list->count)
        return LIST_IGNORED;
    const bool moved = index != list->cursor;
    list->cursor = index;
    const enum row_kind kind = row_at(list, index).kind;
    const int into = x - value_x(list);
    if (kind == ROW_ACTION)
        return moved && list->click_moves ? LIST_MOVED : LIST_CHOSEN;
    if (into < 0)
        return LIST_MOVED;
    if (kind == ROW_CHOICE)
        return into < 2 ? LIST_LESS : LIST_MORE;
    if (kind != ROW_SLIDER)
        return LIST_CHOSEN;
    list->share = real_clamp((into - 1.0) / (slider_width(list) - 1), 0, 1);
    return into <= slider_width(list) + 1 ? LIST_SLID : LIST_MOVED;
}

static int moved_cursor(const struct list *list, enum intent intent, bool wraps)
{
    const int page = int_max(list->area.height - 1, 1);
    const int moves[] = {
        [INTENT_UP] = -1,
        [INTENT_DOWN] = 1,
        [INTENT_PAGE_UP] = -page,
        [INTENT_PAGE_DOWN] = page,
        [INTENT_FIRST] = -list->count,
        [INTENT_LAST] = list->count,
    };
    const int cursor = list->cursor + ((int)intent < COUNT_OF(moves) ? moves[intent] : 0);
    if (wraps && (intent == INTENT_UP || intent == INTENT_DOWN))
        return int_wrap(cursor, list->count);
    return int_clamp(cursor, 0, list->count - 1);
}

enum list_result list_key(struct list *list, const struct key_event *event)
{
    if (list->count == 0)
        return LIST_IGNORED;
    list->cursor = int_clamp(list->cursor, 0, list->count - 1);
    if (intent_is_click(event))
        return click(list, event->x, event->y);
    const enum intent intent = intent_of(event);
    if (intent == INTENT_ACCEPT)
        return LIST_CHOSEN;
    if (intent == INTENT_LEFT || intent == INTENT_RIGHT)
        return intent == INTENT_LEFT ? LIST_LESS : LIST_MORE;
    const int before = list->cursor;
    list->cursor = moved_cursor(list, intent, event->kind == KEY_KIND_KEY);
    return list->cursor == before ? LIST_IGNORED : LIST_MOVED;
}

static void draw_slider(const struct list *list, const struct canvas *canvas, int y,
                        const struct row *row, struct pen pen, struct pen faint)
{
    const int width = slider_width(list);
    const int filled = int_round(real_clamp(row->share, 0, 1) * width);
    int x = grid_text(&canvas->grid, value_x(list), y, faint, "[");
    for (int i = 0; i < width; i++) {
        const uint32_t full = canvas->fancy ? GLYPH_HEAVY_LINE : '=';
        const uint32_t empty = canvas->fancy ? GLYPH_LINE : '-';
        grid_put(&canvas->grid, x++, y, i < filled ? full : empty, i < filled ? pen : faint);
    }
    x = grid_text(&canvas->grid, x, y, faint, "] ");
    canvas_label(canvas, x, y, value_x(list) + value_width(list) + 1 - x, pen, row->value);
}

static void draw_value(const struct list *list, const struct canvas *canvas, int y,
                       const struct row *row, bool selected)
{
    const struct pen pen = inks[selected ? INK_SELECTED : row->dim ? INK_DIM : INK_STRONG];
    const struct pen faint = inks[selected ? INK_SELECTED : INK_RULE];
    const int x = value_x(list);
    const int width = value_width(list);
    if (row->editing) {
        text_field_draw(row->editing, canvas, x, y, width);
    } else if (row->kind == ROW_SLIDER) {
        draw_slider(list, canvas, y, row, pen, faint);
    } else if (row->kind == ROW_TOGGLE) {
        grid_text(&canvas->grid, x, y, pen, row->share > 0 ? "[x] on" : "[ ] off");
    } else {
        const int shown =
            int_min(text_width(row->value), width - (row->kind == ROW_CHOICE ? 4 : 2));
        canvas_label(canvas, x + 2, y, shown, pen, row->value);
        if (row->kind == ROW_CHOICE) {
            grid_put(&canvas->grid, x, y, '<', faint);
            grid_put(&canvas->grid, x + shown + 3, y, '>', faint);
        }
    }
}

static void draw_row(const struct list *list, const struct canvas *canvas, int index)
{
    const struct row row = row_at(list, index);
    const bool selected = index == list->cursor;
    const struct pen pen = inks[selected ? INK_SELECTED : row.dim ? INK_DIM : INK_TEXT];
    const struct rect area = list->area;
    const int y = area.y + index - list->top;
    grid_fill(&canvas->grid, (struct rect){area.x, y, area.width, 1}, ' ', pen);
    if (selected)
        grid_put(&canvas->grid, area.x, y, '>', pen);
    if (row.kind != ROW_ACTION) {
        canvas_label(canvas, area.x + MARGIN, y, list->label_width - 1, pen, row.label);
        draw_value(list, canvas, y, &row, selected);
        return;
    }
    const int shown = int_min(text_width(row.value), area.width * 2 / 3);
    const int x = area.x + area.width - 1 - shown;
    canvas_label(canvas, x, y, shown, selected ? pen : inks[INK_DIM], row.value);
    canvas_label(canvas, area.x + MARGIN, y, x - (shown > 0) - area.x - MARGIN, pen, row.label);
}

static void draw_scroll_marks(const struct list *list, const struct canvas *canvas)
{
    const struct rect area = list->area;
    if (list->top > 0)
        grid_put(&canvas->grid, area.x, area.y, '^', inks[INK_ACCENT]);
    if (list->top + area.height < list->count)
        grid_put(&canvas->grid, area.x, area.y + area.height - 1, 'v', inks[INK_ACCENT]);
}

void list_draw(struct list *list, const struct canvas *canvas, struct rect area)
{
    list->area = area;
    if (list->count == 0 || area.height <= 0)
        return;
    /* A row is kept in sight past the cursor, to carry the scroll mark. */
    const int lead = area.height > 2;
    list->cursor = int_clamp(list->cursor, 0, list->count - 1);
    list->top = int_clamp(list->top, list->cursor + lead + 1 - area.height, list->cursor - lead);
    list->top = int_clamp(list->top, 0, int_max(list->count - area.height, 0));
    for (int i = list->top; i < int_min(list->count, list->top + area.height); i++)
        draw_row(list, canvas, i);
    if (lead)
        draw_scroll_marks(list, canvas);
}
