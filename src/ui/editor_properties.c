#include "driftty/ui/editor_properties.h"

#include <stdio.h>

#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/edit/dial.h"
#include "driftty/edit/place.h"
#include "driftty/ui/dialog.h"
#include "driftty/ui/intent.h"
#include "driftty/ui/list.h"

enum { WIDTH = 44, LABEL_WIDTH = 13, NUMBER_WIDTH = 12 };
/* A row is a dial, or one of these. */
enum { FIELD_NAME = DIALS, FIELD_ABOUT, FIELD_CLEAR_SPEEDS, FIELDS };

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
        row_set(row, ROW_CHOICE, dials[field].label,
                dial_text((enum dial)field, source, self->editor->subject).text);
}

static void typed(struct app *app, void *owner, int button, const char *text)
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
        dial_set((enum dial)field, source, editor->subject, value);
    else
        app_notice(app, "That is not a number");
    editor_commit(editor, field < DIALS ? dials[field].label : "edit the text");
}

static void ask(struct properties *self, const char *title, const char *message, const char *entry,
                int width)
{
    dialog_open(self->editor->app, &(struct dialog){.title = title,
                                                    .message = message,
                                                    .entry = entry,
                                                    .entry_width = width,
                                                    .answered = typed,
                                                    .owner = self});
}

static void ask_number(struct properties *self, enum dial dial)
{
    const struct dial_info *info = &dials[dial];
    char message[ROW_TEXT_SIZE];
    snprintf(message, sizeof message, "From %g to %g%s%s%s.", info->min, info->max, info->unit,
             info->unset ? ", or 0 for " : "", info->unset ? info->unset : "");
    const double value = dial_get(dial, &self->editor->source, self->editor->subject);
    ask(self, info->label, message, number_real(value).text, NUMBER_WIDTH);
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
        place_clear_speeds(source);
        editor_commit(self->editor, "clear the speeds");
        app_notice(self->editor->app, "Rivals now choose their own speeds");
    } else {
        ask_number(self, (enum dial)field);
    }
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct properties *self = state;
    struct editor *editor = self->editor;
    if (intent_of(event) == INTENT_BACK || intent_shortcut(event) == 'p' ||
        (intent_is_click(event) && !rect_contains(self->list.area, event->x, event->y))) {
        history_seal(&editor->history);
        app_pop(app);
        return;
    }
    enum list_result result = list_key(&self->list, event);
    const int field = self->fields[self->list.cursor];
    if (result == LIST_CHOSEN && field == DIAL_SURFACE)
        result = LIST_MORE;
    if (result == LIST_CHOSEN) {
        choose(self, field);
    } else if (field < DIALS && (result == LIST_LESS || result == LIST_MORE)) {
        dial_turn((enum dial)field, &editor->source, editor->subject, result == LIST_MORE ? 1 : -1);
        editor_amend(editor, dials[field].label);
    }
}

/* In the corner furthest from the cursor, so that a change can be watched. */
static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    struct properties *self = state;
    const struct editor *editor = self->editor;
    const struct rect map = editor_map_area(editor);
    struct rect box = {map.x, map.y, WIDTH, self->list.count + 2};
    if (editor->cursor.x < editor->centre.x)
        box.x += map.width - box.width;
    if (editor->cursor.y < editor->centre.y)
        box.y += map.height - box.height;
    list_draw(&self->list, canvas, canvas_box(canvas, box, "Properties"));
    canvas_hints(canvas, "Up/Down move  Left/Right change  Enter type  Esc back");
}

static void add_dials(struct properties *self, enum dial first, enum dial last)
{
    for (enum dial dial = first; dial <= last; dial++)
        if (dial_applies(dial, &self->editor->source, self->editor->subject))
            self->fields[self->list.count++] = (int)dial;
}

void editor_properties_open(struct editor *editor)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .destroy = app_free_state, .overlay = true};
    struct properties *self = MEMORY_NEW(struct properties, 1);
    self->editor = editor;
    self->list = (struct list){.describe = describe, .owner = self, .label_width = LABEL_WIDTH};
    add_dials(self, DIAL_WIDTH, DIAL_SURFACE);
    self->fields[self->list.count++] = FIELD_NAME;
    self->fields[self->list.count++] = FIELD_ABOUT;
    add_dials(self, DIAL_LAPS, DIAL_RUNOFF);
    if (editor->source.kind == TRACK_CIRCUIT)
        self->fields[self->list.count++] = FIELD_CLEAR_SPEEDS;
    app_push(editor->app, &kind, self);
}
