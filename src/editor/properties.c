/* The dialog that edits the properties of the track and of the selection. */
#include "driftty/app/dialog.h"
#include "driftty/base/number.h"
#include "editor/editor.h"

enum { WIDTH = 44, LABEL_WIDTH = 13, NUMBER_WIDTH = 12 };
/* A row is a property, or one of these. */
enum { FIELD_NAME = PROPERTIES, FIELD_ABOUT, FIELD_CLEAR_SPEEDS, FIELDS };

struct properties {
    struct editor *editor;
    int fields[FIELDS];
    struct list list;
};

static void describe(const void *owner, int index, struct row *row)
{
    const struct properties *self = owner;
    const struct track_source *source = &self->editor->source;
    const int field = self->fields[index];
    if (field == FIELD_NAME)
        row_set(row, ROW_TEXT, "Name", source->title);
    else if (field == FIELD_ABOUT)
        row_set(row, ROW_TEXT, "About", source->about);
    else if (field == FIELD_CLEAR_SPEEDS)
        row_set(row, ROW_ACTION, "Clear all node speeds", "");
    else
        row_set(row, ROW_CHOICE, properties[field].label,
                property_text((enum property)field, source, self->editor->selection).text);
}

static void entry_answered(struct app *app, void *owner, int button, const char *text)
{
    const struct properties *self = owner;
    struct editor *editor = self->editor;
    struct track_source *source = &editor->source;
    const int field = self->fields[self->list.cursor];
    double value = 0;
    if (button == DIALOG_CANCELLED)
        return;
    if (field == FIELD_NAME)
        text_clean(source->title, sizeof source->title, text, SOURCE_TITLE_WIDTH);
    else if (field == FIELD_ABOUT)
        text_clean(source->about, sizeof source->about, text, SOURCE_ABOUT_SIZE);
    else if (number_parse_real(text, &value))
        property_set((enum property)field, source, editor->selection, value);
    else
        app_notice(app, "That is not a number");
    editor_commit(editor, field < PROPERTIES ? properties[field].label : "edit the text");
}

static void ask(struct properties *self, const char *title, const char *message, const char *entry,
                int width)
{
    dialog_open(self->editor->app, &(struct dialog){.title = title,
                                                    .message = message,
                                                    .entry = entry,
                                                    .entry_width = width,
                                                    .answered = entry_answered,
                                                    .owner = self});
}

static void choose(struct properties *self, int field)
{
    struct track_source *source = &self->editor->source;
    if (field == FIELD_NAME) {
        ask(self, "Name", "As the list of tracks shows it.", source->title, SOURCE_TITLE_WIDTH);
    } else if (field == FIELD_ABOUT) {
        ask(self, "About", "A sentence for the list of tracks.", source->about,
            SOURCE_ABOUT_SIZE - 1);
    } else if (field == FIELD_CLEAR_SPEEDS) {
        edit_clear_speeds(source);
        editor_commit(self->editor, "clear the speeds");
        app_notice(self->editor->app, "Rivals now choose their own speeds");
    } else {
        const struct property_info *info = &properties[field];
        const struct formatted_text range =
            text_format("From %g to %g%s%s%s.", info->min, info->max, info->unit,
                        info->unset ? ", or 0 for " : "", info->unset ? info->unset : "");
        const double value = property_get((enum property)field, source, self->editor->selection);
        ask(self, info->label, range.text, number_real(value).text, NUMBER_WIDTH);
    }
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct properties *self = state;
    struct editor *editor = self->editor;
    if (menu_key_of(event) == MENU_KEY_BACK || menu_key_shortcut(event) == 'p' ||
        (menu_key_is_click(event) && !rect_contains(self->list.area, event->x, event->y))) {
        history_end_step(&editor->history);
        app_pop(app);
        return;
    }
    const enum list_result result = list_key(&self->list, event);
    const int field = self->fields[self->list.cursor];
    const bool steps = result == LIST_LESS || result == LIST_MORE;
    if (field < PROPERTIES && (steps || (result == LIST_CHOSEN && properties[field].names))) {
        property_step((enum property)field, &editor->source, editor->selection,
                      result == LIST_LESS ? -1 : 1);
        editor_amend(editor, properties[field].label);
    } else if (result == LIST_CHOSEN) {
        choose(self, field);
    }
}

/* In the corner furthest from the cursor, so that a change can be watched. */
static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    struct properties *self = state;
    const struct editor *editor = self->editor;
    struct rect map = editor_map_area(editor);
    map.height = int_max(map.height, self->list.count + 2);
    struct rect box = {map.x, map.y, WIDTH, self->list.count + 2};
    if (editor->cursor.x < editor->centre.x)
        box.x += map.width - box.width;
    if (editor->cursor.y < editor->centre.y)
        box.y += map.height - box.height;
    list_draw(&self->list, canvas, canvas_box(canvas, box, "Properties"));
    canvas_hints(canvas, "Up/Down move  Left/Right change  Enter type  Esc back");
}

static void add_properties(struct properties *self, enum property first, enum property last)
{
    for (enum property property = first; property <= last; property++)
        if (property_applies(property, &self->editor->source, self->editor->selection))
            self->fields[self->list.count++] = (int)property;
}

void editor_properties_open(struct editor *editor)
{
    static const struct screen_kind kind = {.key = key, .draw = draw, .overlay = true};
    struct properties *self = app_open(editor->app, &kind, sizeof *self);
    self->editor = editor;
    self->list = (struct list){.describe = describe, .owner = self, .label_width = LABEL_WIDTH};
    add_properties(self, PROPERTY_WIDTH, PROPERTY_SURFACE);
    self->fields[self->list.count++] = FIELD_NAME;
    self->fields[self->list.count++] = FIELD_ABOUT;
    add_properties(self, PROPERTY_LAPS, PROPERTY_LANDSCAPE);
    if (editor->source.kind == TRACK_CIRCUIT)
        self->fields[self->list.count++] = FIELD_CLEAR_SPEEDS;
}
