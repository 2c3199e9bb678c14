#include "driftty/app/dialog.h"

#include "driftty/widgets/menu.h"

enum { WIDTH = 52, WIDE = 76, WIDEN_PAST_ROWS = 6 };

struct open_dialog {
    struct dialog dialog;
    struct tabs buttons;
    struct text_field entry;
    char message[];
};

static void answer(struct app *app, struct open_dialog *self, int button)
{
    app_pop(app);
    if (self->dialog.answered)
        self->dialog.answered(app, self->dialog.owner, button, self->entry.text);
    if (self->dialog.confirmed && button == 1)
        self->dialog.confirmed(app, self->dialog.owner);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct open_dialog *self = state;
    if (self->dialog.entry) {
        const enum text_field_result result = text_field_key(&self->entry, event);
        if (result != TEXT_FIELD_TYPING)
            answer(app, self, result == TEXT_FIELD_DONE ? 0 : DIALOG_CANCELLED);
        return;
    }
    if (tabs_press(&self->buttons, event))
        answer(app, self, self->buttons.current);
    else if (menu_key_of(event) == MENU_KEY_BACK)
        answer(app, self, DIALOG_CANCELLED);
}

static int rows_for(const struct open_dialog *self, const struct canvas *canvas, int width)
{
    return canvas_paragraph_rows(int_min(width, canvas->grid.width) - 4, self->message);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    struct open_dialog *self = state;
    const int width = rows_for(self, canvas, WIDTH) > WIDEN_PAST_ROWS ? WIDE : WIDTH;
    const struct rect box = canvas_centre(canvas, width, rows_for(self, canvas, width) + 5);
    struct rect area = canvas_box(canvas, box, self->dialog.title);
    const struct rect last = rect_cut_bottom(&area, 1);
    rect_cut_top(&area, 1);
    canvas_paragraph(canvas, area, pens[ROLE_TEXT], self->message);
    if (self->dialog.entry) {
        text_field_draw(&self->entry, canvas, last.x, last.y, last.width);
        canvas_hints(canvas, "Enter done  Esc cancel");
        return;
    }
    tabs_draw_centred(&self->buttons, canvas, last);
    canvas_hints(canvas, self->buttons.count > 1 ? "Left/Right choose  Enter confirm  Esc cancel"
                                                 : "Enter close");
}

static bool is_typing(const void *state)
{
    const struct open_dialog *self = state;
    return self->dialog.entry != NULL;
}

void dialog_open(struct app *app, const struct dialog *dialog)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .is_typing = is_typing, .overlay = true};
    const size_t message_size = strlen(dialog->message) + 1;
    struct open_dialog *self = app_open(app, &kind, sizeof *self + message_size);
    self->dialog = *dialog;
    memcpy(self->message, dialog->message, message_size);
    if (dialog->entry)
        text_field_start(&self->entry, dialog->entry, dialog->entry_width);
    if (!dialog->buttons[0])
        self->dialog.buttons[0] = "OK";
    self->buttons.names = self->dialog.buttons;
    while (self->buttons.count < DIALOG_BUTTONS && self->dialog.buttons[self->buttons.count])
        self->buttons.count++;
}

void dialog_message(struct app *app, const char *title, const char *message)
{
    dialog_open(app, &(struct dialog){.title = title, .message = message});
}
