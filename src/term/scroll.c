/* Finds parts of the screen that have only moved, and has the terminal move them. */
#include "term/encoder.h"

#include <stdlib.h>

#include "driftty/base/scalar.h"

/* The furthest that a pane is looked for from where it was. */
enum { RANGE_X = 10, RANGE_Y = 5, OFFSETS = (2 * RANGE_X + 1) * (2 * RANGE_Y + 1) };
enum { EDGE_CELLS = 24, MOST_EDGE_ROWS = 40, LEAST_MATCHES = 3, OFFSETS_TRIED = 2 };
/* Estimates, in bytes. A run of changed cells starts with a move, and often a change of pen. */
enum { RUN_COST = 9, SCROLL_COST = 22, MARGINS_COST = 22 };
enum { ROW_COST_IN_MARGINS = 5, ROW_COST_WITHOUT = 13 };

/* What fills the space that a move leaves. Terminals give it the pen's background or their own,
 * whatever terminfo says, so it is always drawn. */
static const struct cell INCOMING = {.glyph = GLYPH_UNKNOWN};

/* The picture in `pane` has moved by dx, dy. */
struct scroll {
    const struct capabilities *can;
    const struct grid *shown, *wanted;
    struct rect pane;
    int dx, dy;
    int saving;
};

struct range {
    int start, end, sum;
};

/* A changed cell at the edge of something, which says where that may have come from. */
struct edge_cell {
    int x, y;
};

/* Keeps every first, second, fourth... so that they are spread over the screen. */
static int find_edge_cells(const struct grid *shown, const struct grid *wanted,
                           struct edge_cell edge_cells[EDGE_CELLS])
{
    int count = 0, seen = 0, step = 1;
    for (int y = 0; y < wanted->height; y += 1 + wanted->height / MOST_EDGE_ROWS) {
        const struct cell *old = grid_at(shown, 0, y), *new = grid_at(wanted, 0, y);
        for (int x = 1; x < wanted->width; x++) {
            if (cell_same(&old[x], &new[x]) || cell_same(&new[x - 1], &new[x]) ||
                (seen++ & (step - 1)))
                continue;
            edge_cells[count++] = (struct edge_cell){x, y};
            if (count < EDGE_CELLS)
                continue;
            for (count = 0; count < EDGE_CELLS / 2; count++)
                edge_cells[count] = edge_cells[2 * count];
            step *= 2;
        }
    }
    return count;
}

/* How many edge cells an offset suits, and the rows between the first and the last of them. */
struct tally {
    int matches, top, bottom;
};

static void count_matches(const struct scroll *scroll, struct edge_cell edge_cell,
                          struct tally tallies[OFFSETS])
{
    const struct grid *shown = scroll->shown;
    const struct cell *new = grid_at(scroll->wanted, edge_cell.x, edge_cell.y);
    const int last_x = int_min(edge_cell.x + RANGE_X, shown->width - 1);
    const int last_y = int_min(edge_cell.y + RANGE_Y, shown->height - 1);
    for (int y = int_max(edge_cell.y - RANGE_Y, 0); y <= last_y; y++) {
        for (int x = int_max(edge_cell.x - RANGE_X, 1); x <= last_x; x++) {
            const struct cell *old = grid_at(shown, x, y);
            if (!cell_same(old, new) || !cell_same(old - 1, new - 1))
                continue;
            struct tally *tally = &tallies[(edge_cell.y - y + RANGE_Y) * (2 * RANGE_X + 1) +
                                           edge_cell.x - x + RANGE_X];
            *tally = (struct tally){tally->matches + 1, tally->matches ? tally->top : edge_cell.y,
                                    edge_cell.y};
        }
    }
}

/* Takes the next of a series of values into the best range so far. */
static void extend_best(struct range *best, struct range *open, int index, int value)
{
    if (open->sum < 0 || open->end != index)
        *open = (struct range){index, index, 0};
    open->sum += value;
    open->end++;
    if (open->sum >= best->sum && open->sum > 0)
        *best = *open;
}

/* The columns in which the move puts more cells right than wrong, judged by the tally's rows. */
static void fit_columns(struct scroll *scroll, struct tally tally)
{
    const struct grid *shown = scroll->shown;
    struct range best = {0}, open = {0};
    for (int x = int_max(scroll->dx, 0); x < shown->width + int_min(scroll->dx, 0); x++) {
        int gain = 0;
        for (int y = tally.top; y <= tally.bottom; y++) {
            const struct cell *new = grid_at(scroll->wanted, x, y);
            gain += cell_same(new, grid_at(shown, x - scroll->dx, y - scroll->dy)) -
                    cell_same(new, grid_at(shown, x, y));
        }
        extend_best(&best, &open, x, gain);
    }
    scroll->pane.x = best.start - int_max(scroll->dx, 0);
    scroll->pane.width = best.sum > 0 ? best.end - best.start + abs(scroll->dx) : 0;
}

/* Of drawing `count` cells over as many old ones, or with a `step` of 0 over copies of one. */
static int draw_cost(const struct cell *new, const struct cell *old, int step, int count)
{
    int cost = 0, last = -2;
    for (int x = 0; x < count; x++, old += step) {
        if (cell_same(&new[x], old))
            continue;
        const bool goes_on = last == x - 1 && new[last].pen.bg == new[x].pen.bg;
        const bool repeats = goes_on && new[x].glyph == ' ' && new[last].glyph == ' ';
        cost += (goes_on ? 0 : RUN_COST) + (new[x].glyph > '~' ? 3 : !repeats);
        last = x;
    }
    return cost;
}

/* Without margins, rows scroll whole. */
static struct rect scrolled_area(const struct scroll *scroll)
{
    const struct rect pane = scroll->pane;
    return scroll->can->margins ? pane
                                : (struct rect){0, pane.y, scroll->shown->width, pane.height};
}

/* The bytes saved on row `y` by shifting it sideways, once it holds what `from_y` holds now. */
static int shift_saving(const struct scroll *scroll, int y, int from_y)
{
    const int dx = scroll->dx, width = scroll->pane.width, kept = width - abs(dx);
    if (dx == 0)
        return 0;
    const struct cell *new = grid_at(scroll->wanted, scroll->pane.x, y);
    const struct cell *old = grid_at(scroll->shown, scroll->pane.x, from_y);
    const bool at_edge = scroll->pane.x + width == scroll->shown->width;
    const int cost = (scroll->can->margins || at_edge ? ROW_COST_IN_MARGINS : ROW_COST_WITHOUT) +
                     draw_cost(new + int_max(dx, 0), old + int_max(-dx, 0), 1, kept) +
                     draw_cost(new + (dx > 0 ? 0 : kept), &INCOMING, 0, abs(dx));
    return int_max(draw_cost(new, old, 1, width) - cost, 0);
}

/* The bytes saved on row `y` if it held these cells in place of its own. */
static int row_saving(const struct scroll *scroll, int y, const struct cell *old, int step)
{
    const struct rect area = scrolled_area(scroll);
    const struct cell *new = grid_at(scroll->wanted, area.x, y);
    if (scroll->dy == 0)
        return 0;
    return draw_cost(new, grid_at(scroll->shown, area.x, y), 1, area.width) -
           draw_cost(new, old, step, area.width);
}

/* Terminals differ on what is left of a wide character that is cut or moved. */
static bool holds_wide(const struct grid *shown, struct rect area)
{
    const int end = int_min(area.x + area.width + 1, shown->width);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < end; x++)
            if (grid_at(shown, x, y)->glyph == GLYPH_TAIL)
                return true;
    return false;
}

static void fit_rows(struct scroll *scroll)
{
    const int dy = scroll->dy, left = scrolled_area(scroll).x;
    struct range best = {0}, open = {0};
    for (int y = int_max(dy, 0); y < scroll->shown->height + int_min(dy, 0); y++)
        extend_best(&best, &open, y,
                    row_saving(scroll, y, grid_at(scroll->shown, left, y - dy), 1) +
                        shift_saving(scroll, y, y - dy));
    if (best.sum == 0)
        return;
    scroll->pane.y = best.start - int_max(dy, 0);
    scroll->pane.height = best.end - best.start + abs(dy);
    scroll->saving = best.sum - (dy ? SCROLL_COST : 0) - (scroll->can->margins ? MARGINS_COST : 0);
    for (int i = 0; i < abs(dy); i++)
        scroll->saving +=
            row_saving(scroll, dy > 0 ? scroll->pane.y + i : best.end + i, &INCOMING, 0);
}

static struct scroll try_offset(struct scroll scroll, int offset, struct tally tally)
{
    scroll.dx = offset % (2 * RANGE_X + 1) - RANGE_X;
    scroll.dy = offset / (2 * RANGE_X + 1) - RANGE_Y;
    if ((scroll.dx && !scroll.can->shift) || (scroll.dy && !scroll.can->scroll))
        return scroll;
    fit_columns(&scroll, tally);
    if (scroll.pane.width < 2)
        return scroll;
    fit_rows(&scroll);
    if (scroll.saving > 0 && holds_wide(scroll.shown, scroll.pane))
        scroll.saving = 0;
    return scroll;
}

static struct scroll find_scroll(struct scroll none)
{
    struct edge_cell edge_cells[EDGE_CELLS];
    struct tally tallies[OFFSETS] = {{0}};
    const int count = find_edge_cells(none.shown, none.wanted, edge_cells);
    for (int i = 0; i < count; i++)
        count_matches(&none, edge_cells[i], tallies);

    struct scroll best = none;
    for (int tried = 0, least = LEAST_MATCHES; tried < OFFSETS_TRIED; tried++) {
        int most = 0;
        for (int offset = 1; offset < OFFSETS; offset++)
            most = tallies[offset].matches > tallies[most].matches ? offset : most;
        if (tallies[most].matches < least)
            break;
        const struct scroll scroll = try_offset(none, most, tallies[most]);
        best = scroll.saving > best.saving ? scroll : best;
        least = int_max(least, 2 * tallies[most].matches / 3);
        tallies[most].matches = 0;
    }
    return best;
}

static void fill(struct cell *cells, int count, struct cell cell)
{
    for (int i = 0; i < count; i++)
        cells[i] = cell;
}

static void scroll_rows(struct control *control, const struct scroll *scroll)
{
    const struct rect area = scrolled_area(scroll);
    const int dy = scroll->dy;
    control_pair(control, area.y + 1, area.y + area.height, 'r');
    control->cursor_known = false;
    control_move(control, area.x, area.y); /* Zellij scrolls only with the cursor in the region */
    control_count(control, abs(dy), dy > 0 ? 'T' : 'S');
    buffer_add_text(control->out, "\033[r");
    control->cursor_known = false;
    for (int i = 0; i < area.height; i++) {
        const int y = dy > 0 ? area.y + area.height - 1 - i : area.y + i;
        struct cell *row = grid_at(scroll->shown, area.x, y);
        if (i < area.height - abs(dy))
            memcpy(row, grid_at(scroll->shown, area.x, y - dy), (size_t)area.width * sizeof *row);
        else
            fill(row, area.width, INCOMING);
    }
}

/* With no margin or edge at the pane's right, what is deleted at one side of it is inserted at the
 * other, so that the rest of the row stays. */
static void shift_row(struct control *control, const struct scroll *scroll, int y)
{
    const int dx = scroll->dx, count = abs(dx), kept = scroll->pane.width - count;
    const int left = scroll->pane.x;
    const bool bounded = scroll->can->margins || left + scroll->pane.width == scroll->shown->width;
    if (dx < 0 || !bounded) {
        control_move(control, dx < 0 ? left : left + kept, y);
        control_count(control, count, 'P');
    }
    if (dx > 0 || !bounded) {
        control_move(control, dx > 0 ? left : left + kept, y);
        control_count(control, count, '@');
    }
    struct cell *row = grid_at(scroll->shown, left, y);
    memmove(row + int_max(dx, 0), row + int_max(-dx, 0), (size_t)kept * sizeof *row);
    fill(row + (dx > 0 ? 0 : kept), count, INCOMING);
}

bool scroll_pane(struct control *control, const struct grid *shown, const struct grid *wanted)
{
    if (!control->can.shift && !control->can.scroll)
        return false;
    const struct scroll scroll =
        find_scroll((struct scroll){.can = &control->can, .shown = shown, .wanted = wanted});
    if (scroll.saving <= 0)
        return false;
    const struct rect pane = scroll.pane;
    const bool margins = control->can.margins && pane.width < shown->width;
    if (margins) {
        buffer_add_text(control->out, "\033[?69h");
        control_pair(control, pane.x + 1, pane.x + pane.width, 's');
        control->cursor_known = false;
    }
    if (scroll.dy)
        scroll_rows(control, &scroll);
    for (int y = pane.y; y < pane.y + pane.height; y++)
        if (shift_saving(&scroll, y, y) > 0 &&
            !holds_wide(shown, (struct rect){0, y, shown->width, 1}))
            shift_row(control, &scroll, y);
    if (margins)
        buffer_add_text(control->out, "\033[?69l");
    return true;
}
