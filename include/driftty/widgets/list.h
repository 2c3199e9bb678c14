/* A scrolling list of rows with a cursor. A row is an action, a choice, a slider, a toggle or text.
 * The list holds no values: it asks its owner to describe each row. */
#ifndef DRIFTTY_WIDGETS_LIST_H
#define DRIFTTY_WIDGETS_LIST_H

#include "driftty/widgets/text_field.h"

enum row_kind { ROW_ACTION, ROW_CHOICE, ROW_SLIDER, ROW_TOGGLE, ROW_TEXT };
enum { ROW_TEXT_SIZE = 256 };

struct row {
    enum row_kind kind;
    char label[ROW_TEXT_SIZE];
    char value[ROW_TEXT_SIZE]; /* right-aligned for an action */
    double fraction;           /* a slider's position from 0 to 1; a toggle is on above 0 */
    bool dim;
    const struct text_field *editing; /* shown in place of the value */
};

enum list_result {
    LIST_IGNORED,
    LIST_MOVED,
    LIST_CHOSEN, /* Enter or a click */
    LIST_LESS,
    LIST_MORE,
    LIST_SLIDER_SET, /* a slider was clicked at `fraction` */
};

struct list {
    /* Fills in a zeroed row. */
    void (*describe)(const void *owner, int index, struct row *row);
    const void *owner;
    int count;
    int label_width;  /* of rows that are not actions */
    bool click_moves; /* a click chooses only the row that already has the cursor */
    bool unfocused;   /* its cursor is not shown */

    int cursor, top;
    double fraction;
    struct rect area; /* as last drawn */
};

void row_set(struct row *row, enum row_kind kind, const char *label, const char *value);

/* The result is about the row under the cursor. */
enum list_result list_key(struct list *list, const struct key_event *event);
void list_draw(struct list *list, const struct canvas *canvas, struct rect area);

#endif
