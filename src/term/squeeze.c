#include "term/squeeze.h"

#include <string.h>

#include "driftty/base/scalar.h"

#define ESC '\033'
#define SI '\017'
#define SAVE_CURSOR '7'

enum { MAX_NUMBERS = 12, LARGEST_NUMBER = 9999 };
/* More of either would be longer than a sequence. */
enum { MOST_LINE_FEEDS = 12, MOST_BACKSPACES = 3 };
enum { SGR_BOLD = 1, SGR_REVERSE = 7, SGR_NO_BOLD = 22, SGR_NO_REVERSE = 27 };
/* A colour is one of these bases plus 0 to 7, or plus one of the offsets. */
enum { SGR_FG = 30, SGR_BG = 40, SGR_INDEXED = 8, SGR_DEFAULT = 9, SGR_BRIGHT = 60 };

struct sequence {
    int numbers[MAX_NUMBERS];
    int count;
    char final; /* 0 for a private sequence */
    size_t size;
};

/* A sequence being written. By hand, since printf would cost more than all the rest. */
struct draft {
    char bytes[48];
    size_t size;
};

static void add_char(struct draft *draft, char c)
{
    draft->bytes[draft->size++] = c;
}

static void add_number(struct draft *draft, int number, char after)
{
    int unit = 1;
    while (unit * 10 <= number)
        unit *= 10;
    for (; unit > 0; unit /= 10)
        add_char(draft, (char)('0' + number / unit % 10));
    add_char(draft, after);
}

static void add_color(struct draft *draft, int base, int stored)
{
    const int color = stored - 1;
    if (color >= 16) {
        add_number(draft, base + SGR_INDEXED, ';');
        add_number(draft, 5, ';');
        add_number(draft, color, ';');
    } else {
        const int offset = color < 0 ? SGR_DEFAULT : color < 8 ? color : SGR_BRIGHT + color - 8;
        add_number(draft, base + offset, ';');
    }
}

/* A blank shows only its background, so its foreground may stay whatever it is. */
static void send_rendition(struct squeeze *squeeze, bool blank, struct buffer *out)
{
    struct rendition want = squeeze->wanted, *sent = &squeeze->sent;
    if (blank && !want.reverse && !sent->reverse) {
        want.fg = sent->fg;
        want.bold = sent->bold;
    }
    if (want.fg == sent->fg && want.bg == sent->bg && want.bold == sent->bold &&
        want.reverse == sent->reverse)
        return;

    struct draft draft = {"\033[", 2};
    /* A VT100 can end bold and reverse only by a reset; whatever has colours can do it singly. */
    if (!want.fg && !want.bg && (sent->bold > want.bold || sent->reverse > want.reverse)) {
        *sent = (struct rendition){0};
        add_number(&draft, 0, ';');
    }
    if (want.bold != sent->bold)
        add_number(&draft, want.bold ? SGR_BOLD : SGR_NO_BOLD, ';');
    if (want.reverse != sent->reverse)
        add_number(&draft, want.reverse ? SGR_REVERSE : SGR_NO_REVERSE, ';');
    if (want.fg != sent->fg)
        add_color(&draft, SGR_FG, want.fg);
    if (want.bg != sent->bg)
        add_color(&draft, SGR_BG, want.bg);
    draft.bytes[draft.size - 1] = 'm';
    buffer_add(out, draft.bytes, draft.size);
    *sent = want;
}

/* Returns how many of the numbers the colour took. */
static int read_color(const int *numbers, int count, struct rendition *wanted)
{
    const bool bright = numbers[0] >= SGR_FG + SGR_BRIGHT;
    const int code = numbers[0] - (bright ? SGR_BRIGHT : 0), offset = code % 10;
    if (code < SGR_FG || code > SGR_BG + SGR_DEFAULT)
        return 1;
    int *stored = code < SGR_BG ? &wanted->fg : &wanted->bg;
    if (offset == SGR_INDEXED && count >= 3) {
        *stored = numbers[2] + 1;
        return 3;
    }
    *stored = offset == SGR_DEFAULT ? 0 : offset + (bright ? 8 : 0) + 1;
    return 1;
}

/* Only bold, reverse and colours are ever asked of curses, so anything else is a part of some
 * terminal's way to say "normal". */
static void read_rendition(const struct sequence *sequence, struct rendition *wanted)
{
    for (int i = 0; i < sequence->count;) {
        const int number = sequence->numbers[i];
        if (number == 0)
            *wanted = (struct rendition){0};
        else if (number == SGR_BOLD || number == SGR_NO_BOLD)
            wanted->bold = number == SGR_BOLD;
        else if (number == SGR_REVERSE || number == SGR_NO_REVERSE)
            wanted->reverse = number == SGR_REVERSE;
        i += read_color(sequence->numbers + i, sequence->count - i, wanted);
    }
}

static struct sequence read_sequence(const char *start)
{
    struct sequence sequence = {.count = 1};
    bool is_private = false;
    const char *at = start + 2;
    for (; *at >= ' ' && *at < '@'; at++) {
        int *number = &sequence.numbers[sequence.count - 1];
        if (*at >= '0' && *at <= '9')
            *number = int_min(*number * 10 + *at - '0', LARGEST_NUMBER);
        else if ((*at == ';' || *at == ':') && sequence.count < MAX_NUMBERS)
            sequence.count++;
        else
            is_private = true;
    }
    if (!is_private)
        sequence.final = *at;
    sequence.size = (size_t)(at - start) + (*at != '\0');
    return sequence;
}

/* Line feeds and a step sideways, which every terminal that has ESC [ H also has. */
static struct draft relative_move(int down, int right)
{
    struct draft draft = {{0}, 0};
    while (down-- > 0)
        add_char(&draft, '\n');
    for (; right < 0 && right >= -MOST_BACKSPACES; right++)
        add_char(&draft, '\b');
    if (right != 0) {
        add_char(&draft, ESC);
        add_char(&draft, '[');
        add_number(&draft, right > 0 ? right : -right, right > 0 ? 'C' : 'D');
    }
    return draft;
}

static void jump(struct squeeze *squeeze, const struct sequence *sequence, const char *bytes,
                 struct buffer *out)
{
    const int row = int_max(sequence->numbers[0], 1), column = int_max(sequence->numbers[1], 1);
    const int down = row - squeeze->row;
    struct draft draft = {{0}, sequence->size};
    if (squeeze->row && down >= 0 && down < (int)sequence->size && down < MOST_LINE_FEEDS)
        draft = relative_move(down, column - squeeze->column);
    if (draft.size < sequence->size)
        buffer_add(out, draft.bytes, draft.size);
    else
        buffer_add(out, bytes, sequence->size);
    squeeze->row = row;
    squeeze->column = column;
}

/* Follows the cursor, and returns whether the sequence does nothing but move it. */
static bool follow(struct squeeze *squeeze, const struct sequence *sequence)
{
    const int amount = int_max(sequence->numbers[0], 1);
    switch (sequence->final) {
    case 'C':
    case 'D':
        squeeze->column += sequence->final == 'C' ? amount : -amount;
        return true;
    case 'G':
        squeeze->column = amount;
        return true;
    case 'B':
    case 'd':
        if (squeeze->row)
            squeeze->row = sequence->final == 'B' ? squeeze->row + amount : amount;
        return true;
    case 'K':
    case 'X':
        return false;
    default:
        squeeze->row = 0;
        return sequence->final == 'A';
    }
}

/* ESC ( B and SI leave the line-drawing set, which is never entered. */
static size_t take_escape(struct squeeze *squeeze, const char *bytes, struct buffer *out)
{
    size_t size = 1 + strspn(bytes + 1, "#()*+");
    size += bytes[size] != '\0';
    if (bytes[1] == SAVE_CURSOR) /* the rendition is saved too, and will come back with it */
        send_rendition(squeeze, true, out);
    if (strncmp(bytes, "\033(B", size) != 0) {
        squeeze->row = 0;
        send_rendition(squeeze, true, out); /* it may scroll, as a line feed may */
        buffer_add(out, bytes, size);
    }
    return size;
}

static size_t take_control(struct squeeze *squeeze, char control, struct buffer *out)
{
    if (control == SI)
        return 1;
    if (control == '\n') /* if it scrolls, the new line takes the rendition in force */
        send_rendition(squeeze, true, out);
    if (control == '\r')
        squeeze->column = 1;
    else if (control == '\b')
        squeeze->column--;
    else
        squeeze->row = control == '\n' && squeeze->row ? squeeze->row + 1 : 0;
    buffer_add_char(out, control);
    return 1;
}

static size_t take_text(struct squeeze *squeeze, const char *bytes, int width, struct buffer *out)
{
    bool blank = true;
    size_t size = 0;
    for (; (unsigned char)bytes[size] >= ' '; size++) {
        const unsigned char byte = (unsigned char)bytes[size];
        blank &= byte == ' ';
        squeeze->column += (byte & 0xc0) != 0x80;
        /* Terminals disagree about the width of much that is neither ASCII nor a block. */
        if (byte >= 0xc0 && strncmp(bytes + size, "\xe2\x96", 2) != 0)
            squeeze->row = 0;
    }
    if (squeeze->column > width)
        squeeze->row = 0;
    send_rendition(squeeze, blank, out);
    buffer_add(out, bytes, size);
    return size;
}

static size_t take_sequence(struct squeeze *squeeze, const char *bytes, int width,
                            struct buffer *out)
{
    const struct sequence sequence = read_sequence(bytes);
    if (sequence.final == 'm') {
        read_rendition(&sequence, &squeeze->wanted);
    } else if (sequence.final == 'H') {
        jump(squeeze, &sequence, bytes, out);
    } else if (sequence.final == 'b' && out->size > 0) {
        /* Many terminals that call themselves xterm cannot repeat a character. */
        const char last[] = {out->data[out->size - 1], '\0'};
        for (int i = 0; i < sequence.numbers[0]; i++)
            take_text(squeeze, last, width, out);
    } else {
        if (!follow(squeeze, &sequence))
            send_rendition(squeeze, true, out);
        buffer_add(out, bytes, sequence.size);
    }
    return sequence.size;
}

void squeeze_run(struct squeeze *squeeze, const char *bytes, size_t size, int width,
                 struct buffer *out)
{
    /* Starting from an absolute position keeps one slip from spoiling every later frame. */
    squeeze->row = 0;
    for (const char *end = bytes + size; bytes < end;) {
        if (bytes[0] == ESC && bytes[1] == '[')
            bytes += take_sequence(squeeze, bytes, width, out);
        else if (bytes[0] == ESC)
            bytes += take_escape(squeeze, bytes, out);
        else if ((unsigned char)bytes[0] < ' ')
            bytes += take_control(squeeze, bytes[0], out);
        else
            bytes += take_text(squeeze, bytes, width, out);
    }
}
