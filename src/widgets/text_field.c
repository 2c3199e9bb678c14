/* An editable line of text. */
#include "driftty/widgets/menu.h"

#include "driftty/base/scalar.h"

static size_t before_cursor(const struct text_field *field)
{
    size_t at = field->cursor;
    while (at > 0 && ((uint8_t)field->text[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

static size_t after_cursor(const struct text_field *field)
{
    const char *at = field->text + field->cursor;
    text_next(&at);
    return (size_t)(at - field->text);
}

static void erase(struct text_field *field, size_t from, size_t to)
{
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->cursor = from;
}

static void insert(struct text_field *field, uint32_t character)
{
    if (text_char_width(character) < 0)
        return;
    if (field->untouched)
        erase(field, 0, strlen(field->text));
    char bytes[TEXT_CHAR_SIZE];
    const size_t size = text_encode(character, bytes);
    if (strlen(field->text) + size >= sizeof field->text ||
        text_width(field->text) + text_width(bytes) > field->max_width)
        return;
    char *at = field->text + field->cursor;
    memmove(at + size, at, strlen(at) + 1);
    memcpy(at, bytes, size);
    field->cursor += size;
}

/* False for a key that means nothing here. */
static bool edit(struct text_field *field, const struct key_event *event)
{
    if (event->code == CODE_BACKSPACE)
        erase(field, before_cursor(field), field->cursor);
    else if (event->code == CODE_DELETE)
        erase(field, field->cursor, after_cursor(field));
    else if (event->code == 'u' && event->modifiers == MODIFIER_CONTROL)
        erase(field, 0, field->cursor);
    else if (event->code == CODE_LEFT)
        field->cursor = before_cursor(field);
    else if (event->code == CODE_RIGHT)
        field->cursor = after_cursor(field);
    else if (event->code == CODE_HOME)
        field->cursor = 0;
    else if (event->code == CODE_END)
        field->cursor = strlen(field->text);
    else if (event->text)
        insert(field, event->text);
    else
        return false;
    return true;
}

void text_field_start(struct text_field *field, const char *text, int max_width)
{
    *field = (struct text_field){.max_width = max_width, .untouched = true};
    text_clean(field->text, sizeof field->text, text, max_width);
    field->cursor = strlen(field->text);
}

enum text_field_result text_field_key(struct text_field *field, const struct key_event *event)
{
    if (event->kind == KEY_KIND_PASTE) {
        insert(field, event->text);
        field->untouched = false;
    }
    if (event->kind != KEY_KIND_KEY || event->action == KEY_RELEASE)
        return TEXT_FIELD_TYPING;
    if (event->code == CODE_ENTER || event->code == CODE_ESCAPE) {
        if (event->action == KEY_PRESS)
            return event->code == CODE_ENTER ? TEXT_FIELD_DONE : TEXT_FIELD_CANCELLED;
    } else if (edit(field, event)) {
        field->untouched = false;
    }
    return TEXT_FIELD_TYPING;
}

void text_field_draw(const struct text_field *field, const struct canvas *canvas, int x, int y,
                     int width)
{
    const struct grid line = grid_window(&canvas->grid, (struct rect){x, y, width, 1});
    const struct pen typed = {COLOR_INDEX_WHITE, pens[ROLE_BAR].bg, PEN_BOLD};
    grid_clear(&line, typed);
    const int cursor = text_width(field->text) - text_width(field->text + field->cursor);
    const int scroll = int_max(cursor + 1 - width, 0);
    grid_text(&line, -scroll, 0, typed, field->text);
    if (grid_contains(&line, cursor - scroll, 0))
        grid_at(&line, cursor - scroll, 0)->pen = pens[ROLE_SELECTED];
}
