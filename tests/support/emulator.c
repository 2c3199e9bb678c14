#include "support/emulator.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vterm.h>

enum { MODE_WRAP = 7, MODE_CURSOR = 25, MODE_ALTERNATE = 1049 };
enum { MODE_MARGINS = 69, MODE_SYNCHRONIZED = 2026, MODE_WIN32_INPUT = 9001 };

static void ignore_output(const char *bytes, size_t size, void *user)
{
    (void)bytes;
    (void)size;
    (void)user;
}

static bool starts_on(int mode)
{
    return mode == MODE_WRAP || mode == MODE_CURSOR;
}

void emulator_init(struct emulator *emulator, int width, int height,
                   struct emulator_features features)
{
    *emulator =
        (struct emulator){features, .width = width, .height = height, .region_bottom = INT_MAX};
    for (int mode = 0; mode < EMULATOR_MODES; mode++)
        emulator->modes[mode] = starts_on(mode);
    emulator->vterm = vterm_new(height, width);
    vterm_set_utf8(emulator->vterm, 1);
    vterm_output_set_callback(emulator->vterm, ignore_output, NULL);
    VTermScreen *screen = vterm_obtain_screen(emulator->vterm);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

void emulator_free(struct emulator *emulator)
{
    vterm_free(emulator->vterm);
    buffer_free(&emulator->answers);
    buffer_free(&emulator->sequence);
    buffer_free(&emulator->text);
    buffer_free(&emulator->character);
}

void emulator_resize(struct emulator *emulator, int width, int height)
{
    emulator->width = width;
    emulator->height = height;
    vterm_set_size(emulator->vterm, height, width);
}

static void set_modes(struct emulator *emulator, const char *list, bool on)
{
    for (char *end; *list >= '0' && *list <= '9'; list = end + (*end == ';')) {
        const long mode = strtol(list, &end, 10);
        if (mode < EMULATOR_MODES)
            emulator->modes[mode] = on;
    }
}

static VTermPos cursor(const struct emulator *emulator)
{
    VTermPos position;
    vterm_state_get_cursorpos(vterm_obtain_state(emulator->vterm), &position);
    return position;
}

static void answer(struct emulator *emulator, const char *body)
{
    const struct emulator_features features = emulator->features;
    if (strcmp(body, "5n") == 0) {
        buffer_add_text(&emulator->answers, "\033[0n");
    } else if (strcmp(body, "c") == 0 || strcmp(body, "0c") == 0) {
        buffer_add_text(&emulator->answers, "\033[?62;22c");
    } else if (strcmp(body, "?u") == 0 && features.kitty) {
        const bool pushed = emulator->kitty_pushes[emulator->modes[MODE_ALTERNATE]] > 0;
        const int flags = features.kitty_presses_only ? 1 : 15;
        buffer_printf(&emulator->answers, "\033[?%du", pushed ? flags : 0);
    } else if (strcmp(body, "6n") == 0) {
        const VTermPos at = cursor(emulator);
        const bool wide = features.wide_blocks && emulator_cell(emulator, 0, at.row).glyph > '~';
        buffer_printf(&emulator->answers, "\033[%d;%dR", at.row + 1, at.col + 1 + wide);
    } else if (body[0] == '?' && strstr(body, "$p")) {
        const long mode = strtol(body + 1, NULL, 10);
        const bool known = (mode == MODE_WIN32_INPUT && features.win32) ||
                           (mode == MODE_MARGINS && features.margins) ||
                           (mode == MODE_SYNCHRONIZED && features.synchronized);
        buffer_printf(&emulator->answers, "\033[?%ld;%d$y", mode, known ? 2 : 0);
    }
}

/* `body` is what follows ESC [. */
static void handle_csi(struct emulator *emulator, const char *body, char final)
{
    if (body[0] == '?' && (final == 'h' || final == 'l'))
        set_modes(emulator, body + 1, final == 'h');
    else if (final == 'u' && (body[0] == '>' || body[0] == '<'))
        emulator->kitty_pushes[emulator->modes[MODE_ALTERNATE]] += body[0] == '>' ? 1 : -1;
    else if (!emulator->features.mute)
        answer(emulator, body);
}

static void send_text(const struct emulator *emulator, const char *text)
{
    vterm_input_write(emulator->vterm, text, strlen(text));
}

static void send_in_default_color(const struct emulator *emulator, const char *text)
{
    VTermValue bg;
    char restore[32];
    vterm_state_get_penattr(vterm_obtain_state(emulator->vterm), VTERM_ATTR_BACKGROUND, &bg);
    snprintf(restore, sizeof restore, "\033[48;5;%dm", bg.color.indexed.idx);
    send_text(emulator, "\033[49m");
    send_text(emulator, text);
    send_text(emulator, VTERM_COLOR_IS_DEFAULT_BG(&bg.color) ? "" : restore);
}

static bool has_quirk(const struct emulator *emulator, enum emulator_quirk quirk,
                      const char *finals, char final)
{
    return (emulator->features.quirks & quirk) && strchr(finals, final);
}

static void set_region(struct emulator *emulator, const char *numbers)
{
    char *end;
    emulator->region_top = (int)strtol(numbers, &end, 10);
    emulator->region_bottom = *end == ';' ? (int)strtol(end + 1, NULL, 10) : INT_MAX;
}

/* Gives libvterm what has the same effect as the sequence has on a terminal with these quirks. */
static void send_csi(struct emulator *emulator, const char *text, char final)
{
    const int row = cursor(emulator).row + 1;
    const bool outside = row < emulator->region_top || row > emulator->region_bottom;
    if (final == 'r')
        set_region(emulator, text + 2);
    if (has_quirk(emulator, QUIRK_NO_REPEAT, "b", final) ||
        (outside && has_quirk(emulator, QUIRK_SCROLLS_ONLY_AT_CURSOR, "ST", final)))
        return;
    if (has_quirk(emulator, QUIRK_SHIFTS_IN_DEFAULT_COLOR, "@P", final) ||
        has_quirk(emulator, QUIRK_SCROLLS_IN_DEFAULT_COLOR, "STLM", final) ||
        has_quirk(emulator, QUIRK_ERASES_IN_DEFAULT_COLOR, "XKJ", final))
        send_in_default_color(emulator, text);
    else
        send_text(emulator, text);
    if (emulator->wrote_last_column &&
        has_quirk(emulator, QUIRK_CURSOR_PASSES_LAST_COLUMN, "D", final))
        send_text(emulator, "\033[C");
    emulator->wrote_last_column &= final == 'm';
}

static void take_sequence_byte(struct emulator *emulator, char byte)
{
    struct buffer *sequence = &emulator->sequence;
    buffer_add_char(sequence, byte);
    const bool csi = sequence->data[1] == '[';
    if (sequence->size == 1 || (csi && (sequence->size == 2 || byte < '@')) ||
        (sequence->data[1] == ']' && byte != '\a'))
        return;
    if (emulator->features.palette && strcmp(sequence->data, "\033]4;255;?\a") == 0)
        buffer_add_text(&emulator->answers, "\033]4;255;rgb:eeee/eeee/eeee\a");
    if (csi) {
        send_csi(emulator, sequence->data, byte);
        handle_csi(emulator, sequence->data + 2, byte);
    } else {
        send_text(emulator, sequence->data);
    }
    buffer_clear(sequence);
}

/* libvterm garbles a character that comes in two writes, and in the last column parts a letter from
 * its marks. So the start of one is held back. */
static void take_text_byte(struct emulator *emulator, char byte, bool mark_follows)
{
    struct buffer *held = &emulator->character;
    buffer_add_char(held, byte);
    size_t start = held->size - 1;
    while (start > 0 && (held->data[start] & 0xc0) == 0x80)
        start--;
    const unsigned char first = (unsigned char)held->data[start];
    const size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1;
    if (held->size - start < length || mark_follows)
        return;
    const bool in_last_column = cursor(emulator).col == emulator->width - 1;
    if (byte != '\b' || !emulator->wrote_last_column ||
        !(emulator->features.quirks & QUIRK_CURSOR_PASSES_LAST_COLUMN))
        send_text(emulator, held->data);
    emulator->wrote_last_column = in_last_column && first >= ' ';
    buffer_clear(held);
}

void emulator_write(struct emulator *emulator, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\033') {
            buffer_clear(&emulator->sequence);
            buffer_clear(&emulator->character);
        }
        if (bytes[i] == '\033' || emulator->sequence.size > 0)
            take_sequence_byte(emulator, bytes[i]);
        else
            take_text_byte(emulator, bytes[i], i + 1 < size && bytes[i + 1] == '\314');
    }
}

static int index_of(const VTermColor *color)
{
    const bool usual = VTERM_COLOR_IS_DEFAULT_FG(color) || VTERM_COLOR_IS_DEFAULT_BG(color);
    return usual ? EMULATOR_DEFAULT_COLOR : color->indexed.idx;
}

struct emulator_cell emulator_cell(const struct emulator *emulator, int x, int y)
{
    VTermScreenCell cell = {0};
    vterm_screen_get_cell(vterm_obtain_screen(emulator->vterm), (VTermPos){y, x}, &cell);
    const uint32_t first = cell.chars[0];
    return (struct emulator_cell){
        first == UINT32_MAX ? GLYPH_TAIL
        : first             ? first
                            : ' ',
        index_of(&cell.fg),
        index_of(&cell.bg),
        cell.attrs.bold,
        cell.attrs.reverse,
        {first ? cell.chars[1] : 0, first && cell.chars[1] ? cell.chars[2] : 0}};
}

const char *emulator_text(struct emulator *emulator)
{
    struct grid grid = {0};
    grid_resize(&grid, emulator->width, emulator->height);
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++)
            grid_at(&grid, x, y)->glyph = emulator_cell(emulator, x, y).glyph;
    buffer_clear(&emulator->text);
    grid_to_text(&grid, &emulator->text);
    grid_free(&grid);
    return buffer_text(&emulator->text);
}

static bool pen_is_plain(const struct emulator *emulator)
{
    const VTermState *state = vterm_obtain_state(emulator->vterm);
    VTermValue fg, bg, bold, reverse;
    vterm_state_get_penattr(state, VTERM_ATTR_FOREGROUND, &fg);
    vterm_state_get_penattr(state, VTERM_ATTR_BACKGROUND, &bg);
    vterm_state_get_penattr(state, VTERM_ATTR_BOLD, &bold);
    vterm_state_get_penattr(state, VTERM_ATTR_REVERSE, &reverse);
    return index_of(&fg.color) == EMULATOR_DEFAULT_COLOR &&
           index_of(&bg.color) == EMULATOR_DEFAULT_COLOR && !bold.boolean && !reverse.boolean;
}

const char *emulator_damage(struct emulator *emulator)
{
    struct buffer *text = &emulator->text;
    buffer_clear(text);
    for (int mode = 0; mode < EMULATOR_MODES; mode++)
        if (emulator->modes[mode] != starts_on(mode))
            buffer_printf(text, "mode %d is changed. ", mode);
    if (emulator->kitty_pushes[0] || emulator->kitty_pushes[1])
        buffer_add_text(text, "kitty pushes and pops differ. ");
    if (!pen_is_plain(emulator))
        buffer_add_text(text, "colours or attributes are set. ");
    return buffer_text(text);
}
