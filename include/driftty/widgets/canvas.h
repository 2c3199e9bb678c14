/* What every menu is drawn with: its pens, the page around it, boxes, prose and key hints.
 * Areas are in the coordinates of the whole screen, as mouse events are. */
#ifndef DRIFTTY_WIDGETS_CANVAS_H
#define DRIFTTY_WIDGETS_CANVAS_H

#include "driftty/base/grid.h"

struct canvas {
    struct grid grid;
    bool unicode; /* line and block characters may be used */
};

/* What a piece of text is for. Each has its pen in `pens`. */
enum role {
    ROLE_TEXT,
    ROLE_DIM,
    ROLE_STRONG,
    ROLE_ACCENT,
    ROLE_GOOD,
    ROLE_BAD,
    ROLE_RULE,
    ROLE_SELECTED,
    ROLE_BAR,
    ROLE_BAR_KEY,
    ROLES,
};

extern const struct pen pens[ROLES];

/* Clears the screen, and draws a bar with the title above and one with the hints below. Returns the
 * area for the contents: centred, inside a margin, and at most that large. */
struct rect canvas_page(const struct canvas *canvas, const char *title, const char *hints,
                        int max_width, int max_height);
/* The bottom line, written as base/hints.h says. The last hint stays where the line is short. */
void canvas_hints(const struct canvas *canvas, const char *hints);
/* Clears the area, frames it, and returns its inside less a column of padding on each side. */
struct rect canvas_box(const struct canvas *canvas, struct rect area, const char *title);
void canvas_rule(const struct canvas *canvas, int x, int y, int width);
/* At the area's left edge, where there is more to scroll to. */
void canvas_scroll_marks(const struct canvas *canvas, struct rect area, bool above, bool below);
/* An area of that size, or as much as fits, in the middle above the hints. */
struct rect canvas_centre(const struct canvas *canvas, int width, int height);

/* One line, cut to `width` cells with ".." where it is longer. */
void canvas_label(const struct canvas *canvas, int x, int y, int width, struct pen pen,
                  const char *text);
/* One line, in the middle of the area's first row. */
void canvas_centred(const struct canvas *canvas, struct rect area, struct pen pen,
                    const char *text);
/* Wraps at blanks and newlines, and draws what fits. Returns the rows that all of it needs. */
int canvas_paragraph(const struct canvas *canvas, struct rect area, struct pen pen,
                     const char *text);
/* The same, drawing nothing. */
int canvas_paragraph_rows(int width, const char *text);
/* Cuts the rows that it needs off the bottom of the area, and draws it there. */
void canvas_footnote(const struct canvas *canvas, struct rect *area, struct pen pen,
                     const char *text);

#endif
