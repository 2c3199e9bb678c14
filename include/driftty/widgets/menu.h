/* The parts of a menu: what its keys mean, text fields, lists of rows, and tabs or buttons. */
#ifndef DRIFTTY_WIDGETS_MENU_H
#define DRIFTTY_WIDGETS_MENU_H

#include "driftty/term/key.h"
#include "driftty/widgets/canvas.h"

/* Arrows, hjkl, WASD, the wheel and a gamepad all map to these. */
enum menu_key {
    MENU_KEY_NONE,
    MENU_KEY_UP,
    MENU_KEY_DOWN,
    MENU_KEY_LEFT,
    MENU_KEY_RIGHT,
    MENU_KEY_PAGE_UP,
    MENU_KEY_PAGE_DOWN,
    MENU_KEY_FIRST,
    MENU_KEY_LAST,
    MENU_KEY_NEXT_TAB,
    MENU_KEY_PREVIOUS_TAB,
    MENU_KEY_ACCEPT,
    MENU_KEY_BACK,
};

enum menu_key menu_key_of(const struct key_event *event);
/* 1 for Down or Right, -1 for Up or Left, and otherwise 0. */
int menu_key_vertical(const struct key_event *event);
int menu_key_horizontal(const struct key_event *event);
/* The code of a key that has just gone down without Ctrl or Alt; else CODE_NONE. For shortcuts. */
uint32_t menu_key_shortcut(const struct key_event *event);
bool menu_key_is_click(const struct key_event *event);

enum { TEXT_FIELD_SIZE = 256 };
enum text_field_result { TEXT_FIELD_TYPING, TEXT_FIELD_DONE, TEXT_FIELD_CANCELLED };

/* An editable line of text. */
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

/* A scrolling list of rows with a cursor. It holds no values: its owner describes each row. */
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

/* A row of names of which one is current: the tabs of a page, or the buttons of a dialog. */
struct tabs {
    const char *const *names;
    int count, current;
    int x, y; /* as last drawn */
};

/* Tab, Shift-Tab, [ and ], or a click on a name. True when the event picked one. */
bool tabs_key(struct tabs *tabs, const struct key_event *event);
/* The same with Left and Right too, for a screen that has no other use for them. */
bool tabs_key_or_arrow(struct tabs *tabs, const struct key_event *event);
/* For buttons: true when the current one was pressed, by a click or by Enter. */
bool tabs_press(struct tabs *tabs, const struct key_event *event);
int tabs_width(const struct tabs *tabs);
void tabs_draw(struct tabs *tabs, const struct canvas *canvas, int x, int y);
void tabs_draw_centred(struct tabs *tabs, const struct canvas *canvas, struct rect area);

#endif
