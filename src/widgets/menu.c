#include "driftty/widgets/menu.h"

#include "driftty/base/scalar.h"

enum { MARGIN = 2, BRACKET = 2 /* and its blank */ };
enum { SLIDER_TEXT = 6 + 2 * BRACKET + 1, SLIDER_MAX = 20 };

static const struct {
    uint32_t codes[4];
    bool repeats;
} menu_keys[] = {
    [MENU_KEY_UP] = {{CODE_UP, 'k', 'w', CODE_WHEEL_UP}, true},
    [MENU_KEY_DOWN] = {{CODE_DOWN, 'j', 's', CODE_WHEEL_DOWN}, true},
    [MENU_KEY_LEFT] = {{CODE_LEFT, 'h', 'a'}, true},
    [MENU_KEY_RIGHT] = {{CODE_RIGHT, 'l', 'd'}, true},
    [MENU_KEY_PAGE_UP] = {{CODE_PAGE_UP}, true},
    [MENU_KEY_PAGE_DOWN] = {{CODE_PAGE_DOWN}, true},
    [MENU_KEY_FIRST] = {{CODE_HOME}, false},
    [MENU_KEY_LAST] = {{CODE_END}, false},
    [MENU_KEY_NEXT_TAB] = {{CODE_TAB, ']'}, false},
    [MENU_KEY_PREVIOUS_TAB] = {{'['}, false},
    [MENU_KEY_ACCEPT] = {{CODE_ENTER, CODE_SPACE}, false},
    [MENU_KEY_BACK] = {{CODE_ESCAPE, 'q'}, false},
};

static bool is_plain(const struct key_event *event)
{
    return (event->kind == KEY_KIND_KEY || event->kind == KEY_KIND_MOUSE) &&
           event->code != CODE_NONE && !(event->modifiers & ~(unsigned)MODIFIER_SHIFT);
}

enum menu_key menu_key_of(const struct key_event *event)
{
    if (!is_plain(event) || (event->action != KEY_PRESS && event->action != KEY_REPEAT))
        return MENU_KEY_NONE;
    if (event->code == CODE_TAB && event->modifiers)
        return MENU_KEY_PREVIOUS_TAB;
    for (int menu_key = 0; menu_key < COUNT_OF(menu_keys); menu_key++)
        for (int i = 0; i < COUNT_OF(menu_keys[menu_key].codes); i++)
            if (menu_keys[menu_key].codes[i] == key_typed_code(event) &&
                (event->action == KEY_PRESS || menu_keys[menu_key].repeats))
                return (enum menu_key)menu_key;
    return MENU_KEY_NONE;
}

int menu_key_vertical(const struct key_event *event)
{
    return (menu_key_of(event) == MENU_KEY_DOWN) - (menu_key_of(event) == MENU_KEY_UP);
}

int menu_key_horizontal(const struct key_event *event)
{
    return (menu_key_of(event) == MENU_KEY_RIGHT) - (menu_key_of(event) == MENU_KEY_LEFT);
}

uint32_t menu_key_shortcut(const struct key_event *event)
{
    if (event->kind != KEY_KIND_KEY || event->action != KEY_PRESS || !is_plain(event))
        return CODE_NONE;
    return key_typed_code(event);
}

bool menu_key_is_click(const struct key_event *event)
{
    return event->kind == KEY_KIND_MOUSE && event->action == KEY_PRESS &&
           event->code == CODE_MOUSE_LEFT;
}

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
    return int_clamp(value_width(list) - SLIDER_TEXT, 2, SLIDER_MAX);
}

static enum list_result click(struct list *list, int x, int y)
{
    const int index = list->top + y - list->area.y;
    if (!rect_contains(list->area, x, y) || index >= list->count)
        return LIST_IGNORED;
    const bool moved = index != list->cursor;
    list->cursor = index;
    const enum row_kind kind = row_at(list, index).kind;
    const int offset = x - value_x(list);
    if (kind == ROW_ACTION)
        return moved && list->click_moves ? LIST_MOVED : LIST_CHOSEN;
    if (offset < 0)
        return LIST_MOVED;
    if (kind == ROW_CHOICE || (kind == ROW_SLIDER && offset < SLIDER_TEXT))
        return offset < BRACKET ? LIST_LESS : LIST_MORE;
    if (kind != ROW_SLIDER)
        return LIST_CHOSEN;
    list->fraction = real_clamp((offset - SLIDER_TEXT) / (slider_width(list) - 1.0), 0, 1);
    return LIST_SLIDER_SET;
}

static int moved_cursor(const struct list *list, enum menu_key menu_key, bool wraps)
{
    const int page = int_max(list->area.height - 1, 1);
    const int moves[] = {
        [MENU_KEY_UP] = -1,
        [MENU_KEY_DOWN] = 1,
        [MENU_KEY_PAGE_UP] = -page,
        [MENU_KEY_PAGE_DOWN] = page,
        [MENU_KEY_FIRST] = -list->count,
        [MENU_KEY_LAST] = list->count,
    };
    const int cursor = list->cursor + ((int)menu_key < COUNT_OF(moves) ? moves[menu_key] : 0);
    if (wraps && (menu_key == MENU_KEY_UP || menu_key == MENU_KEY_DOWN))
        return int_wrap(cursor, list->count);
    return int_clamp(cursor, 0, list->count - 1);
}

enum list_result list_key(struct list *list, const struct key_event *event)
{
    if (list->count == 0)
        return LIST_IGNORED;
    list->cursor = int_clamp(list->cursor, 0, list->count - 1);
    if (menu_key_is_click(event))
        return click(list, event->x, event->y);
    const enum menu_key menu_key = menu_key_of(event);
    if (menu_key == MENU_KEY_ACCEPT)
        return LIST_CHOSEN;
    if (menu_key == MENU_KEY_LEFT || menu_key == MENU_KEY_RIGHT)
        return menu_key == MENU_KEY_LEFT ? LIST_LESS : LIST_MORE;
    const int before = list->cursor;
    list->cursor = moved_cursor(list, menu_key, event->kind == KEY_KIND_KEY);
    return list->cursor == before ? LIST_IGNORED : LIST_MOVED;
}

static void draw_slider(const struct list *list, const struct canvas *canvas, int y,
                        double fraction, bool selected)
{
    const int width = slider_width(list);
    const int filled = 1 + int_round(real_clamp(fraction, 0, 1) * (width - 1));
    struct rect bar = {value_x(list) + SLIDER_TEXT, y, width, 1};
    grid_fill(&canvas->grid, bar, canvas->unicode ? u'─' : '-',
              pens[selected ? ROLE_SELECTED : ROLE_RULE]);
    bar.width = filled;
    grid_fill(&canvas->grid, bar, canvas->unicode ? u'━' : '=',
              pens[selected ? ROLE_SELECTED : ROLE_ACCENT]);
}

/* Every kind of value starts in the same column, between brackets that show how it is changed. */
static void draw_value(const struct list *list, const struct canvas *canvas, int y,
                       const struct row *row, bool selected)
{
    static const char *const brackets[] = {
        [ROW_CHOICE] = "<>", [ROW_SLIDER] = "<>", [ROW_TOGGLE] = "[]"};
    const int x = value_x(list);
    if (row->editing) {
        text_field_draw(row->editing, canvas, x, y, value_width(list));
        return;
    }
    const bool toggle = row->kind == ROW_TOGGLE;
    const char *text = !toggle ? row->value : row->fraction > 0 ? "on" : "off";
    const enum role role = row->dim                      ? ROLE_DIM
                           : toggle && row->fraction > 0 ? ROLE_GOOD
                                                         : ROLE_STRONG;
    const struct pen faint = pens[selected ? ROLE_SELECTED : ROLE_RULE];
    const int shown =
        int_min(text_width(text), value_width(list) - (row->kind == ROW_TEXT ? 1 : 2) * BRACKET);
    if (row->kind == ROW_SLIDER)
        draw_slider(list, canvas, y, row->fraction, selected);
    canvas_label(canvas, x + BRACKET, y, shown, pens[selected ? ROLE_SELECTED : role], text);
    if (row->kind != ROW_TEXT) {
        grid_put(&canvas->grid, x, y, (uint32_t)brackets[row->kind][0], faint);
        grid_put(&canvas->grid, x + BRACKET + shown + 1, y, (uint32_t)brackets[row->kind][1],
                 faint);
    }
}

static void draw_row(const struct list *list, const struct canvas *canvas, int index)
{
    const struct row row = row_at(list, index);
    const bool selected = index == list->cursor && !list->unfocused;
    const struct pen pen = pens[selected ? ROLE_SELECTED : row.dim ? ROLE_DIM : ROLE_TEXT];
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
    canvas_label(canvas, x, y, shown, selected ? pen : pens[ROLE_DIM], row.value);
    canvas_label(canvas, area.x + MARGIN, y, x - (shown > 0) - area.x - MARGIN, pen, row.label);
}

void list_draw(struct list *list, const struct canvas *canvas, struct rect area)
{
    list->area = area;
    if (list->count == 0 || area.height <= 0)
        return;
    /* A row is kept in sight past the cursor, to carry the scroll mark. */
    const int scroll_margin = area.height > 2;
    list->cursor = int_clamp(list->cursor, 0, list->count - 1);
    list->top = int_clamp(list->top, list->cursor + scroll_margin + 1 - area.height,
                          list->cursor - scroll_margin);
    list->top = int_clamp(list->top, 0, int_max(list->count - area.height, 0));
    for (int i = list->top; i < int_min(list->count, list->top + area.height); i++)
        draw_row(list, canvas, i);
    if (scroll_margin)
        canvas_scroll_marks(canvas, area, list->top > 0, list->top + area.height < list->count);
}

static int tab_width(const struct tabs *tabs, int index)
{
    return text_width(tabs->names[index]) + 2;
}

static bool click_tab(struct tabs *tabs, int x, int y)
{
    struct rect area = {tabs->x, tabs->y, 0, 1};
    for (int i = 0; i < tabs->count; i++) {
        area.width = tab_width(tabs, i);
        if (rect_contains(area, x, y)) {
            tabs->current = i;
            return true;
        }
        area.x += area.width + 1;
    }
    return false;
}

/* Moves to the tab before or after, if the event is one of those two keys. */
static bool step_tab(struct tabs *tabs, const struct key_event *event, enum menu_key back,
                     enum menu_key on)
{
    const int step = (menu_key_of(event) == on) - (menu_key_of(event) == back);
    if (step != 0)
        tabs->current = int_wrap(tabs->current + step, tabs->count);
    return step != 0;
}

bool tabs_key(struct tabs *tabs, const struct key_event *event)
{
    if (menu_key_is_click(event))
        return click_tab(tabs, event->x, event->y);
    return step_tab(tabs, event, MENU_KEY_PREVIOUS_TAB, MENU_KEY_NEXT_TAB);
}

bool tabs_key_or_arrow(struct tabs *tabs, const struct key_event *event)
{
    return step_tab(tabs, event, MENU_KEY_LEFT, MENU_KEY_RIGHT) || tabs_key(tabs, event);
}

bool tabs_press(struct tabs *tabs, const struct key_event *event)
{
    return (tabs_key_or_arrow(tabs, event) && menu_key_is_click(event)) ||
           menu_key_of(event) == MENU_KEY_ACCEPT;
}

int tabs_width(const struct tabs *tabs)
{
    int width = tabs->count - 1;
    for (int i = 0; i < tabs->count; i++)
        width += tab_width(tabs, i);
    return width;
}

void tabs_draw(struct tabs *tabs, const struct canvas *canvas, int x, int y)
{
    tabs->x = x;
    tabs->y = y;
    for (int i = 0; i < tabs->count; i++) {
        const struct pen pen = pens[i == tabs->current ? ROLE_SELECTED : ROLE_BAR];
        x = grid_printf(&canvas->grid, x, y, pen, " %s ", tabs->names[i]) + 1;
    }
}

void tabs_draw_centred(struct tabs *tabs, const struct canvas *canvas, struct rect area)
{
    tabs_draw(tabs, canvas, area.x + (area.width - tabs_width(tabs)) / 2, area.y);
}
