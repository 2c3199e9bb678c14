#include "driftty/base/hints.h"

#define GAP "  "

enum { GAP_COLUMNS = sizeof GAP - 1 };

/* Takes one hint off the front, and the blanks after it. */
static struct formatted_text take_hint(const char **hints)
{
    const char *start = *hints, *gap = strstr(start, GAP);
    const size_t length = gap ? (size_t)(gap - start) : strlen(start);
    *hints += length + strspn(start + length, " ");
    return text_format("%.*s", (int)length, start);
}

static int draw_hint(const struct grid *grid, int x, struct hint_style style,
                     struct formatted_text hint)
{
    const int after = grid_text(grid, x, 0, style.text, hint.text);
    hint.text[strcspn(hint.text, " " HINT_NO_KEY)] = '\0';
    grid_text(grid, x, 0, style.key, hint.text);
    return after + GAP_COLUMNS;
}

int hints_draw(const struct grid *grid, int x, int end, struct hint_style style, const char *hints)
{
    hints += strspn(hints, " ");
    struct formatted_text last = {""};
    for (const char *rest = hints; style.keep_last && *rest;)
        last = take_hint(&rest);
    if (last.text[0])
        end -= GAP_COLUMNS + text_width(last.text);
    while (*hints) {
        const struct formatted_text hint = take_hint(&hints);
        if (x + text_width(hint.text) > end || (style.keep_last && !*hints))
            break;
        x = draw_hint(grid, x, style, hint);
    }
    return last.text[0] ? draw_hint(grid, x, style, last) : x;
}
