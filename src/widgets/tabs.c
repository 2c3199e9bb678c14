#include "driftty/widgets/tabs.h"

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/widgets/menu_key.h"

static int width_of(const struct tabs *tabs, int index)
{
    return text_width(tabs->names[index]) + 2;
}

static bool click(struct tabs *tabs, int x, int y)
{
    struct rect area = {tabs->x, tabs->y, 0, 1};
    for (int i = 0; i < tabs->count; i++) {
        area.width = width_of(tabs, i);
        if (rect_contains(area, x, y)) {
            tabs->current = i;
            return true;
        }
        area.x += area.width + 1;
    }
    return false;
}

void tabs_step(struct tabs *tabs, int direction)
{
    tabs->current = int_wrap(tabs->current + direction, tabs->count);
}

bool tabs_key(struct tabs *tabs, const struct key_event *event)
{
    if (menu_key_is_click(event))
        return click(tabs, event->x, event->y);
    const enum menu_key menu_key = menu_key_of(event);
    if (menu_key != MENU_KEY_NEXT_TAB && menu_key != MENU_KEY_PREVIOUS_TAB)
        return false;
    tabs_step(tabs, menu_key == MENU_KEY_NEXT_TAB ? 1 : -1);
    return true;
}

int tabs_width(const struct tabs *tabs)
{
    int width = tabs->count - 1;
    for (int i = 0; i < tabs->count; i++)
        width += width_of(tabs, i);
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
