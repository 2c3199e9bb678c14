#include "driftty/widgets/canvas.h"

#include "driftty/base/hints.h"
#include "driftty/base/scalar.h"

enum { PAGE_COLOR = 233, BAR_COLOR = 236, AMBER = 214 };
/* In a smaller window a page has thinner margins. */
enum { FULL_MARGIN_COLUMNS = 70, FULL_MARGIN_ROWS = 22 };

const struct pen pens[ROLES] = {
    [ROLE_TEXT] = {252, PAGE_COLOR, 0},
    [ROLE_DIM] = {245, PAGE_COLOR, 0},
    [ROLE_STRONG] = {COLOR_INDEX_WHITE, PAGE_COLOR, PEN_BOLD},
    [ROLE_ACCENT] = {AMBER, PAGE_COLOR, PEN_BOLD},
    [ROLE_GOOD] = {84, PAGE_COLOR, PEN_BOLD},
    [ROLE_BAD] = {203, PAGE_COLOR, PEN_BOLD},
    [ROLE_RULE] = {240, PAGE_COLOR, 0},
    [ROLE_SELECTED] = {COLOR_INDEX_BLACK, AMBER, 0},
    [ROLE_BAR] = {250, BAR_COLOR, 0},
    [ROLE_BAR_KEY] = {AMBER, BAR_COLOR, PEN_BOLD},
};

struct rect canvas_page(const struct canvas *canvas, const char *title, const char *hints,
                        int max_width, int max_height)
{
    const struct grid *grid = &canvas->grid;
    grid_clear(grid, pens[ROLE_TEXT]);
    grid_fill(grid, (struct rect){0, 0, grid->width, 1}, ' ', pens[ROLE_BAR]);
    const int x = grid_text(grid, 1, 0, pens[ROLE_BAR_KEY], "driftty");
    const struct pen strong = {COLOR_INDEX_WHITE, BAR_COLOR, PEN_BOLD};
    grid_text(grid, grid_text(grid, x, 0, pens[ROLE_BAR], " / "), 0, strong, title);
    canvas_hints(canvas, hints);

    const int width = int_min(max_width, grid->width - (grid->width < FULL_MARGIN_COLUMNS ? 2 : 4));
    const int height =
        int_min(max_height, grid->height - (grid->height < FULL_MARGIN_ROWS ? 3 : 4));
    return (struct rect){(grid->width - width) / 2, (grid->height - height + 1) / 2, width, height};
}

void canvas_hints(const struct canvas *canvas, const char *hints)
{
    const struct grid *grid = &canvas->grid;
    const struct grid bar = grid_window(grid, (struct rect){0, grid->height - 1, grid->width, 1});
    const struct hint_style style = {pens[ROLE_BAR_KEY], pens[ROLE_BAR], .keep_last = true};
    grid_clear(&bar, pens[ROLE_BAR]);
    hints_draw(&bar, 1, bar.width - 1, style, hints);
}

void canvas_rule(const struct canvas *canvas, int x, int y, int width)
{
    grid_fill(&canvas->grid, (struct rect){x, y, width, 1}, canvas->unicode ? u'─' : '-',
              pens[ROLE_RULE]);
}

struct rect canvas_box(const struct canvas *canvas, struct rect area, const char *title)
{
    const struct grid *grid = &canvas->grid;
    const uint32_t *corners = canvas->unicode ? U"┌┐└┘" : U"..''";
    const int right = area.x + area.width - 1;
    const int bottom = area.y + area.height - 1;
    grid_fill(grid, area, canvas->unicode ? u'│' : '|', pens[ROLE_RULE]);
    grid_fill(grid, (struct rect){area.x + 1, area.y, area.width - 2, area.height}, ' ',
              pens[ROLE_TEXT]);
    canvas_rule(canvas, area.x, area.y, area.width);
    canvas_rule(canvas, area.x, bottom, area.width);
    for (int i = 0; i < 4; i++)
        grid_put(grid, i % 2 ? right : area.x, i / 2 ? bottom : area.y, corners[i],
                 pens[ROLE_RULE]);
    if (title && title[0]) {
        const int width = int_min(text_width(title), area.width - 6);
        grid_fill(grid, (struct rect){area.x + 2, area.y, width + 2, 1}, ' ', pens[ROLE_TEXT]);
        canvas_label(canvas, area.x + 3, area.y, width, pens[ROLE_ACCENT], title);
    }
    return (struct rect){area.x + 2, area.y + 1, int_max(area.width - 4, 0),
                         int_max(area.height - 2, 0)};
}

void canvas_scroll_marks(const struct canvas *canvas, struct rect area, bool above, bool below)
{
    if (above)
        grid_put(&canvas->grid, area.x, area.y, '^', pens[ROLE_ACCENT]);
    if (below)
        grid_put(&canvas->grid, area.x, area.y + area.height - 1, 'v', pens[ROLE_ACCENT]);
}

struct rect canvas_centre(const struct canvas *canvas, int width, int height)
{
    const int rows = canvas->grid.height - 1;
    width = int_min(width, canvas->grid.width);
    height = int_min(height, rows);
    return (struct rect){(canvas->grid.width - width) / 2, (rows - height) / 2, width, height};
}

void canvas_label(const struct canvas *canvas, int x, int y, int width, struct pen pen,
                  const char *text)
{
    const struct grid line = grid_window(&canvas->grid, (struct rect){x, y, width, 1});
    if (text_width(text) <= width || width < 4) {
        grid_text(&line, 0, 0, pen, text);
        return;
    }
    const struct grid start = grid_window(&line, (struct rect){0, 0, width - 2, 1});
    grid_text(&start, 0, 0, pen, text);
    grid_text(&line, width - 2, 0, pen, "..");
}

void canvas_centred(const struct canvas *canvas, struct rect area, struct pen pen, const char *text)
{
    const struct grid window = grid_window(&canvas->grid, area);
    grid_text_centred(&window, 0, pen, text);
}

/* Where the first line of the text ends. A word longer than a line is broken. */
static const char *line_end(const char *text, int width)
{
    const char *blank = NULL;
    const char *at = text;
    while (*at && *at != '\n') {
        if (*at == ' ')
            blank = at;
        const char *next = at;
        width -= int_max(text_char_width(text_next(&next)), 0);
        if (width < 0 && at > text)
            return blank && blank > text ? blank : at;
        at = next;
    }
    return at;
}

int canvas_paragraph(const struct canvas *canvas, struct rect area, struct pen pen,
                     const char *text)
{
    const struct grid window = grid_window(&canvas->grid, area);
    struct buffer line = {0};
    int rows = 0;
    while (*text) {
        const char *end = line_end(text, area.width);
        buffer_clear(&line);
        buffer_add(&line, text, (size_t)(end - text));
        grid_text(&window, 0, rows++, pen, buffer_text(&line));
        text = end + (*end == ' ' || *end == '\n');
    }
    buffer_free(&line);
    return rows;
}

int canvas_paragraph_rows(int width, const char *text)
{
    return canvas_paragraph(&(struct canvas){0}, (struct rect){.width = width}, pens[ROLE_TEXT],
                            text);
}

void canvas_footnote(const struct canvas *canvas, struct rect *area, struct pen pen,
                     const char *text)
{
    canvas_paragraph(canvas, rect_cut_bottom(area, canvas_paragraph_rows(area->width, text)), pen,
                     text);
}
