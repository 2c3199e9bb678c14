#include "driftty/ui/editor_menu.h"

#include "driftty/base/memory.h"
#include "driftty/ui/editor_commands.h"
#include "driftty/ui/intent.h"
#include "driftty/ui/list.h"

enum { WIDTH = 50, FRAME_ROWS = 4 };

struct editor_menu {
    struct editor *editor;
    struct list list;
};

static void describe(const void *owner, int index, struct row *row)
{
    (void)owner;
    row_set(row, ROW_ACTION, editor_commands[index].label, editor_commands[index].key_name);
}

static void choose(struct app *app, const struct editor_menu *self, uint32_t command)
{
    app_pop(app);
    editor_command_run(self->editor, command, false);
}

/* The letters beside the rows work here too, so they do not move the cursor as in other menus. */
static void key(struct app *app, void *state, const struct key_event *event)
{
    struct editor_menu *self = state;
    for (int i = 0; i < editor_command_count; i++) {
        if (intent_shortcut(event) == editor_commands[i].key) {
            choose(app, self, editor_commands[i].key);
            return;
        }
    }
    if (intent_of(event) == INTENT_BACK || intent_shortcut(event) == '?' ||
        (intent_is_click(event) && !rect_contains(self->list.area, event->x, event->y)))
        app_pop(app);
    else if (list_key(&self->list, event) == LIST_CHOSEN)
        choose(app, self, editor_commands[self->list.cursor].key);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    struct editor_menu *self = state;
    const int height = int_min(self->list.count + FRAME_ROWS, canvas->grid.height - 3);
    struct rect area = canvas_box(canvas, canvas_centre(canvas, WIDTH, height), "Commands");
    const struct rect help = rect_cut_bottom(&area, 2);
    canvas_rule(canvas, help.x, help.y, help.width);
    canvas_label(canvas, help.x, help.y + 1, help.width, pens[ROLE_DIM],
                 editor_commands[self->list.cursor].help);
    list_draw(&self->list, canvas, area);
    canvas_hints(canvas, "[Up/Down] move  [Enter] choose  [Q] leave the editor  [Esc] back");
}

void editor_menu_open(struct editor *editor)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .destroy = app_free_state, .overlay = true};
    struct editor_menu *self = MEMORY_NEW(struct editor_menu, 1);
    self->editor = editor;
    self->list = (struct list){.describe = describe, .count = editor_command_count};
    app_push(editor->app, &kind, self);
}
