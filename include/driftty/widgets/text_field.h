/* An editable line of text. */
#ifndef DRIFTTY_WIDGETS_TEXT_FIELD_H
#define DRIFTTY_WIDGETS_TEXT_FIELD_H

#include "driftty/term/key.h"
#include "driftty/widgets/canvas.h"

enum { TEXT_FIELD_SIZE = 256 };
enum text_field_result { TEXT_FIELD_TYPING, TEXT_FIELD_DONE, TEXT_FIELD_CANCELLED };

struct text_field {
    char text[TEXT_FIELD_SIZE];
    size_t cursor; /* in bytes */
    int max_width;
    bool untouched; /* the first character typed replaces the text */
};

void text_field_start(struct text_field *field, const char *text, int max_width);
/* Takes typed and pasted characters, but never a control character. */
enum text_field_result text_field_key(struct text_field *field, const struct key_event *event);
void text_field_draw(const struct text_field *field, const struct canvas *canvas, int x, int y,
                     int width);

#endif
