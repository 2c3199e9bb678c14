#include "term/encoder.h"

#include <limits.h>
#include <stddef.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"

enum { MOST_PANES = 4 };
/* The next run is picked from this many on each side of the last, in each of the two orders. */
enum { NEIGHBOURS = 3 };
/* The search ends at a run that takes no more bytes than this to go to. */
enum { NEAR_ENOUGH = 4 };
/* A picture that changes this many runs a frame and never scrolls, as the chase view does, is soon
 * searched for panes only once in so many frames. */
enum { BUSY_RUNS = 60, SEARCH_EVERY = 8 };
/* Writing more cells again than this takes longer than moving over them. */
enum { LONGEST_REWRITE = 3 };

/* The pens that can draw some cells. */
struct pens {
    struct pen pen;
    enum {
        PENS_ONE,
        PENS_SWAPPABLE, /* also with its colours swapped, by the inverse glyphs */
        PENS_ANY_FG,    /* any with that background, for blanks */
    } kind;
};

enum order { BY_POSITION, BY_PEN, ORDERS };
enum { BEFORE, AFTER, SIDES };

/* Changed cells, side by side, that one pen can draw. Those not yet drawn are linked in two lists,
 * which both end at run 0. */
struct run {
    int x, y, length;
    struct pens pens;
    int links[ORDERS][SIDES];
};

struct frame {
    struct control *control;
    const struct grid *shown, *wanted;
    struct run *runs;
    int run_count;
};

/* The block that covers just what this one leaves, or 0. */
static uint32_t inverse(uint32_t glyph)
{
#define PAIR(a, b) [(a)-GLYPH_UPPER_HALF] = (b), [(b)-GLYPH_UPPER_HALF] = (a)
    static const uint16_t INVERSES[GLYPH_LAST_BLOCK - GLYPH_UPPER_HALF + 1] = {
        PAIR(u'▀', u'▄'), PAIR(u'▌', u'▐'), PAIR(u'▖', u'▜'), PAIR(u'▗', u'▛'), PAIR(u'▘', u'▟'),
        PAIR(u'▝', u'▙'), PAIR(u'▚', u'▞'), PAIR(u'▇', u'▔'), PAIR(u'▉', u'▕')};
    return glyph_is_block(glyph) ? INVERSES[glyph - GLYPH_UPPER_HALF] : 0;
}

static struct pen swapped(struct pen pen)
{
    return (struct pen){pen.bg, pen.fg, pen.flags};
}

static inline struct pens pens_of(const struct frame *frame, const struct cell *cell)
{
    const bool swappable = inverse(cell->glyph) && !cell->pen.flags && frame->control->can.colors;
    return (struct pens){{cell->pen.fg, cell->pen.bg, cell->pen.flags & (PEN_BOLD | PEN_REVERSE)},
                         term_cell_is_blank(cell) ? PENS_ANY_FG
                         : swappable              ? PENS_SWAPPABLE
                                                  : PENS_ONE};
}

static bool same_pen(struct pen a, struct pen b)
{
    return a.fg == b.fg && a.bg == b.bg && a.flags == b.flags;
}

static inline bool allows(struct pens pens, struct pen pen)
{
    if (pens.kind == PENS_ANY_FG)
        return pen.bg == pens.pen.bg && !(pen.flags & PEN_REVERSE);
    return same_pen(pen, pens.pen) ||
           (pens.kind == PENS_SWAPPABLE && same_pen(swapped(pen), pens.pen));
}

/* Narrows `pens` to those that `others` has too. False if there are none. */
static bool intersect(struct pens *pens, struct pens others)
{
    const struct pens narrow = pens->kind <= others.kind ? *pens : others;
    const struct pens wide = pens->kind <= others.kind ? others : *pens;
    const bool as_it_is = allows(wide, narrow.pen);
    if (!as_it_is && (narrow.kind != PENS_SWAPPABLE || !allows(wide, swapped(narrow.pen))))
        return false;
    pens->pen = as_it_is ? narrow.pen : swapped(narrow.pen);
    pens->kind = narrow.kind == wide.kind ? narrow.kind : PENS_ONE;
    return true;
}

static void add_cell(struct frame *frame, int x, int y)
{
    const struct pens pens = pens_of(frame, grid_at(frame->wanted, x, y));
    struct run *last = &frame->runs[frame->run_count - 1];
    if (last->y == y && last->x + last->length == x && intersect(&last->pens, pens))
        last->length++;
    else
        frame->runs[frame->run_count++] = (struct run){.x = x, .y = y, .length = 1, .pens = pens};
}

static void find_runs(struct frame *frame, int y)
{
    struct cell *old = grid_at(frame->shown, 0, y);
    const struct cell *new = grid_at(frame->wanted, 0, y);
    const int width = frame->wanted->width;
    for (int x = 0; x < width; x++) {
        if (cell_same(&old[x], &new[x]) || new[x].glyph == GLYPH_TAIL)
            continue;
        const bool wide = x + 1 < width && new[x + 1].glyph == GLYPH_TAIL;
        const bool overhang = x + 1 < width && term_cell_leaves_overhang(&old[x], &new[x]);
        add_cell(frame, x, y);
        old[x] = new[x];
        if (wide || (overhang && cell_same(&old[x + 1], &new[x + 1]))) {
            add_cell(frame, ++x, y);
            old[x] = new[x];
        }
    }
}

static void link_after(struct run *runs, enum order order, int before, int index)
{
    runs[before].links[order][AFTER] = index;
    runs[index].links[order][BEFORE] = before;
}

/* A stable sort of the list by one byte of each run's pen. */
static void sort_by(struct run *runs, size_t offset)
{
    int firsts[UINT8_MAX + 1] = {0}, lasts[UINT8_MAX + 1];
    for (int i = runs[0].links[BY_PEN][AFTER]; i; i = runs[i].links[BY_PEN][AFTER]) {
        const uint8_t key = ((const uint8_t *)&runs[i].pens.pen)[offset];
        if (firsts[key])
            link_after(runs, BY_PEN, lasts[key], i);
        else
            firsts[key] = i;
        lasts[key] = i;
    }
    int last = 0;
    for (int key = 0; key <= UINT8_MAX; key++) {
        if (!firsts[key])
            continue;
        link_after(runs, BY_PEN, last, firsts[key]);
        last = lasts[key];
    }
    link_after(runs, BY_PEN, last, 0);
}

/* Swappable runs are filed under the commoner background, so that they meet. */
static void link_runs(const struct frame *frame)
{
    struct run *runs = frame->runs;
    int uses[UINT8_MAX + 1] = {0};
    for (int i = 1; i < frame->run_count; i++)
        uses[runs[i].pens.pen.bg] += runs[i].pens.kind != PENS_SWAPPABLE;
    for (int i = 0; i < frame->run_count; i++) {
        const struct pen pen = runs[i].pens.pen;
        if (runs[i].pens.kind == PENS_SWAPPABLE &&
            (uses[pen.fg] != uses[pen.bg] ? uses[pen.fg] > uses[pen.bg] : pen.fg < pen.bg))
            runs[i].pens.pen = swapped(pen);
        link_after(runs, BY_POSITION, i, (i + 1) % frame->run_count);
        link_after(runs, BY_PEN, i, (i + 1) % frame->run_count);
    }
    sort_by(runs, offsetof(struct pen, flags));
    sort_by(runs, offsetof(struct pen, fg));
    sort_by(runs, offsetof(struct pen, bg));
}

/* Of those pens, the one nearest to the terminal's. */
static inline struct pen nearest_pen(const struct control *control, struct pens pens)
{
    const struct pen now = control->pen, pen = pens.pen;
    if (pens.kind == PENS_ANY_FG)
        return (struct pen){now.fg, pen.bg, now.flags & PEN_BOLD};
    const bool swap = pens.kind == PENS_SWAPPABLE && (pen.fg == now.bg || pen.bg == now.fg);
    return swap ? swapped(pen) : pen;
}

/* The run that is cheapest to go to. `from` holds a run, already drawn, for each order. */
static int pick_next(const struct frame *frame, const int from[ORDERS])
{
    const struct control *control = frame->control;
    int best = 0, least = INT_MAX;
    for (int order = 0; order < ORDERS; order++) {
        for (int side = AFTER; side >= BEFORE; side--) {
            int i = frame->runs[from[order]].links[order][side];
            for (int seen = 0; i && seen < NEIGHBOURS; seen++) {
                const struct run *run = &frame->runs[i];
                int cost = control_pen_cost(control, nearest_pen(control, run->pens));
                if (cost < least)
                    cost += control_move_cost(control, run->x, run->y);
                if (cost < least) {
                    best = i;
                    least = cost;
                }
                if (least <= NEAR_ENOUGH)
                    return best;
                i = run->links[order][side];
            }
        }
    }
    return best;
}

/* Goes right by writing the cells between again, if they are few and the pen suits them. */
static void rewrite_up_to(const struct frame *frame, int x, int y)
{
    struct control *control = frame->control;
    const int gap = x - control->x;
    if (!control->cursor_known || !control->pen_known || y != control->y || gap <= 0 ||
        gap > LONGEST_REWRITE)
        return;
    char text[LONGEST_REWRITE];
    for (int i = 0; i < gap; i++) {
        const struct cell *cell = grid_at(frame->wanted, control->x + i, y);
        if (cell->glyph < ' ' || cell->glyph > '~' || cell_has_marks(cell) ||
            !allows(pens_of(frame, cell), control->pen))
            return;
        text[i] = (char)cell->glyph;
    }
    buffer_add(control->out, text, (size_t)gap);
    control->x = x;
}

/* Writes `count` equal ASCII cells at the cursor. Not every terminal erases in the pen's colour, so
 * only blanks without colour are erased, which leaves the cursor where it is. libvterm wraps early
 * after a repeat that ends by the right edge. */
static void write_ascii(const struct frame *frame, const struct cell *cell, int count,
                        bool ends_run)
{
    struct control *control = frame->control;
    const struct capabilities *can = &control->can;
    int repeats = int_min(count, frame->wanted->width - 2 - control->x) - 1;
    if (!can->repeat || repeats <= control_count_cost(repeats))
        repeats = 0;
    if (!repeats && can->erase && !can->colors && term_cell_is_blank(cell) &&
        control_count_cost(count) * (ends_run ? 1 : 2) < count) {
        control_count(control, count, 'X');
        return;
    }
    buffer_add_char(control->out, (char)cell->glyph);
    if (repeats)
        control_count(control, repeats, 'b');
    for (int i = 1 + repeats; i < count; i++)
        buffer_add_char(control->out, (char)cell->glyph);
    control->x += count;
}

/* Terminals disagree on the width of some characters, so the cursor is not trusted after those. */
static void write_other(struct control *control, struct cell cell)
{
    char text[CELL_TEXT_SIZE];
    if (inverse(cell.glyph) && cell.pen.bg != control->pen.bg)
        cell.glyph = inverse(cell.glyph);
    buffer_add(control->out, text, cell_text(&cell, text));
    control->x++;
    control->cursor_known =
        glyph_is_block(cell.glyph) || (cell.glyph >= u'─' && cell.glyph <= u'╿');
}

static void draw_run(const struct frame *frame, const struct run *run)
{
    struct control *control = frame->control;
    const struct cell *row = grid_at(frame->wanted, 0, run->y);
    const int end = run->x + run->length;
    rewrite_up_to(frame, run->x, run->y);
    control_pen(control, nearest_pen(control, run->pens));
    rewrite_up_to(frame, run->x, run->y);
    for (int x = run->x, count = 1; x < end; x += count, count = 1) {
        if (row[x].glyph == GLYPH_TAIL)
            continue;
        if (!control->cursor_known || control->x != x || control->y != run->y)
            control_move(control, x, run->y);
        if (row[x].glyph > '~' || cell_has_marks(&row[x])) {
            write_other(control, row[x]);
            continue;
        }
        while (x + count < end && cell_same(&row[x + count], &row[x]))
            count++;
        write_ascii(frame, &row[x], count, x + count == end);
    }
    /* After the last column it waits to wrap, and terminals differ on where that is. */
    if (control->x >= frame->wanted->width)
        control->cursor_known = false;
}

/* A run keeps its own links, and `from` keeps them pointing at runs that are still to be drawn. */
static void unlink_run(struct run *runs, int index, const int from[ORDERS])
{
    for (int order = 0; order < ORDERS; order++) {
        const int *links = runs[index].links[order];
        int *from_links = runs[from[order]].links[order];
        link_after(runs, (enum order)order, links[BEFORE], links[AFTER]);
        for (int side = 0; side < SIDES; side++)
            from_links[side] = from_links[side] == index ? links[side] : from_links[side];
    }
}

void encoder_write(struct control *control, const struct grid *shown, const struct grid *wanted)
{
    const unsigned unscrolled = control->unscrolled_frames;
    const bool search = unscrolled < SEARCH_EVERY || unscrolled % SEARCH_EVERY == 0;
    int panes = 0;
    while (search && panes < MOST_PANES && scroll_pane(control, shown, wanted))
        panes++;

    const size_t most_runs = 1 + (size_t)(wanted->width * wanted->height);
    struct frame frame = {control, shown, wanted,
                          memory_resize(NULL, most_runs * sizeof(struct run)), 1};
    frame.runs[0] = (struct run){.y = -1};
    for (int y = 0; y < wanted->height; y++)
        find_runs(&frame, y);
    link_runs(&frame);
    control->unscrolled_frames = panes == 0 && frame.run_count > BUSY_RUNS ? unscrolled + 1 : 0;

    int from[ORDERS] = {0};
    for (int next; (next = pick_next(&frame, from));) {
        const struct run *run = &frame.runs[next];
        /* A blank on the way does not end the search for more of the same pen. */
        const bool on_the_way = run->pens.kind == PENS_ANY_FG && allows(run->pens, control->pen);
        draw_run(&frame, run);
        unlink_run(frame.runs, next, from);
        from[BY_POSITION] = next;
        from[BY_PEN] = on_the_way ? from[BY_PEN] : next;
    }
    free(frame.runs);
}
