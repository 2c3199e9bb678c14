#include "support/emulator.h"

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
    *emulator = (struct emulator){features, .width = width, .height = height};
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
    buffer_free(&emulator->unfinished);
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
        buffer_printf(&emulator->answers, "\033[1;%dR", features.wide_blocks ? 3 : 2);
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

/* libvterm garbles a character that comes in two writes, so the start of one is held back. */
static void write_whole_characters(struct emulator *emulator, const char *bytes, size_t size)
{
    struct buffer *held = &emulator->unfinished;
    buffer_add(held, bytes, size);
    size_t whole = held->size;
    for (size_t back = 1; back <= 3 && back <= held->size; back++) {
        const unsigned char byte = (unsigned char)held->data[held->size - back];
        const size_t length = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : byte >= 0xc0 ? 2 : 0;
        if (length > back)
            whole = held->size - back;
        if ((byte & 0xc0) != 0x80)
            break;
    }
    vterm_input_write(emulator->vterm, buffer_text(held), whole);
    char rest[4];
    const size_t left = held->size - whole;
    memcpy(rest, buffer_text(held) + whole, left);
    buffer_clear(held);
    buffer_add(held, rest, left);
}

void emulator_write(struct emulator *emulator, const char *bytes, size_t size)
{
    struct buffer *sequence = &emulator->sequence;
    write_whole_characters(emulator, bytes, size);
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\033' || (sequence->size == 1 && bytes[i] != '['))
            buffer_clear(sequence);
        if (bytes[i] == '\033' || sequence->size > 0)
            buffer_add_char(sequence, bytes[i]);
        if (sequence->size > 2 && bytes[i] >= '@') {
            handle_csi(emulator, sequence->data + 2, bytes[i]);
            buffer_clear(sequence);
        }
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
