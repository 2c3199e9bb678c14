#include "term/encoder.h"

#include "driftty/base/scalar.h"

enum { LONGEST_SEQUENCE = 48 };
enum { SGR_RESET = 0, SGR_BOLD = 1, SGR_REVERSE = 7, SGR_NOT_BOLD = 22, SGR_NOT_REVERSE = 27 };
enum { SGR_FG = 30, SGR_BG = 40, SGR_INDEXED = 8, SGR_BRIGHT = 60 };

static char *put_number(char *at, int number)
{
    char *const end = at + control_digits(number);
    for (char *digit = end; digit > at; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

void control_pair(struct control *control, int first, int second, char final)
{
    char bytes[LONGEST_SEQUENCE] = "\033[", *at = bytes + CSI_BYTES;
    if (first != 1)
        at = put_number(at, first);
    if (second != 1) {
        *at++ = ';';
        at = put_number(at, second);
    }
    *at++ = final;
    buffer_add(control->out, bytes, (size_t)(at - bytes));
}

void control_count(struct control *control, int count, char final)
{
    control_pair(control, count, 1, final);
}

/* A move along one axis: `count` times `text`, or else a sequence with that count and `final`. */
struct axis_move {
    int cost, count;
    char final;
    const char *text;
};

static inline struct axis_move sequence_move(int count, char final)
{
    return (struct axis_move){control_count_cost(count), count, final, NULL};
}

static inline struct axis_move shorter(struct axis_move a, struct axis_move b)
{
    return b.cost < a.cost ? b : a;
}

static inline struct axis_move row_move(int down)
{
    if (down >= 0)
        return shorter((struct axis_move){down, down, 0, "\n"}, sequence_move(down, 'B'));
    return down == -1 ? (struct axis_move){2, 1, 0, "\033M"} : sequence_move(-down, 'A');
}

static inline struct axis_move column_move(const struct control *control, int x)
{
    const int left = control->x - x;
    if (x == 0 && left > 0)
        return (struct axis_move){1, 1, 0, "\r"};
    const struct axis_move relative =
        left < 0 ? sequence_move(-left, 'C')
                 : shorter((struct axis_move){left, left, 0, "\b"}, sequence_move(left, 'D'));
    return control->can.column ? shorter(relative, sequence_move(x + 1, 'G')) : relative;
}

static void write_move(struct control *control, struct axis_move move)
{
    if (!move.text)
        control_count(control, move.count, move.final);
    for (int i = 0; move.text && i < move.count; i++)
        buffer_add_text(control->out, move.text);
}

static inline int absolute_cost(int x, int y)
{
    return control_count_cost(y + 1) + (x > 0 ? 1 + control_digits(x + 1) : 0);
}

int control_move_cost(const struct control *control, int x, int y)
{
    const int relative = row_move(y - control->y).cost + column_move(control, x).cost;
    return control->cursor_known ? int_min(absolute_cost(x, y), relative) : absolute_cost(x, y);
}

void control_move(struct control *control, int x, int y)
{
    if (control_move_cost(control, x, y) == absolute_cost(x, y)) {
        control_pair(control, y + 1, x + 1, 'H');
    } else {
        write_move(control, row_move(y - control->y));
        write_move(control, column_move(control, x));
    }
    control->x = x;
    control->y = y;
    control->cursor_known = true;
}

static char *put_parameter(char *at, int number)
{
    at = put_number(at, number);
    *at++ = ';';
    return at;
}

static char *put_color(const struct control *control, char *at, int base, int color)
{
    if (color < 16)
        return put_parameter(at, base + color % 8 + (color >= 8 ? SGR_BRIGHT : 0));
    at = put_number(at, base + SGR_INDEXED);
    memcpy(at, control->can.color_colons ? ":5:" : ";5;", sizeof ";5;");
    return put_parameter(at + 3, color);
}

void control_pen(struct control *control, struct pen pen)
{
    char bytes[LONGEST_SEQUENCE] = "\033[", *at = bytes + CSI_BYTES;
    /* A terminal without colour may know no way to turn an attribute off but to reset them all. */
    const bool reset =
        !control->pen_known || (!control->can.colors && (control->pen.flags & ~pen.flags));
    const int flipped = reset ? pen.flags : pen.flags ^ control->pen.flags;
    if (reset)
        at = put_parameter(at, SGR_RESET);
    if (flipped & PEN_BOLD)
        at = put_parameter(at, pen.flags & PEN_BOLD ? SGR_BOLD : SGR_NOT_BOLD);
    if (flipped & PEN_REVERSE)
        at = put_parameter(at, pen.flags & PEN_REVERSE ? SGR_REVERSE : SGR_NOT_REVERSE);
    if (control->can.colors && (reset || pen.fg != control->pen.fg))
        at = put_color(control, at, SGR_FG, pen.fg);
    if (control->can.colors && (reset || pen.bg != control->pen.bg))
        at = put_color(control, at, SGR_BG, pen.bg);
    if (at > bytes + CSI_BYTES) {
        at[-1] = 'm';
        buffer_add(control->out, bytes, (size_t)(at - bytes));
    }
    control->pen = pen;
    control->pen_known = true;
}
