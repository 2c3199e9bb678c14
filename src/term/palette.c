#include "term/frame_writer.h"

#include "driftty/base/scalar.h"

/* On the scale of a channel, 0 to 255. */
enum {
    BRIGHT_CHANNEL = 140, /* a colour with no channel this strong is dark */
    LIGHT_LUMA = 110,     /* from here on black reads better on it than white */
    TAN_CHANNEL = 215,    /* a colour with this much red is no tan */
    LEAST_CONTRAST = 60,
};

enum { FIRST_SHADE = 0x2591, LAST_SHADE = 0x2593 };

static int luma(struct rgb c)
{
    return (77 * c.r + 150 * c.g + 29 * c.b) >> 8;
}

/* The 16 have no tan. As a background it is better dark than yellow. */
static bool is_tan(struct rgb c)
{
    return c.r < TAN_CHANNEL && c.r > c.g && c.g > c.b && c.b > 0;
}

static void init_color(struct palette *palette, int color)
{
    const int colors = palette->choice.colors;
    palette->patterns[color] = palette->choice.pattern_of
                                   ? palette->choice.pattern_of((uint8_t)color)
                                   : (struct color_pattern){0};
    const struct rgb rgb = color_rgb(color);
    const bool bright = int_max(rgb.r, int_max(rgb.g, rgb.b)) >= BRIGHT_CHANNEL && !is_tan(rgb) &&
                        !palette->patterns[color].glyph;
    int fg = color, bg = color;
    if (colors < PALETTE_SIZE) {
        fg = color_ansi(color);
        if (colors == 8 && fg == ANSI_BRIGHT) /* bold black is often plain black */
            fg = ANSI_WHITE;
        bg = color < ANSI_COLORS ? color : bright ? fg : ANSI_BLACK;
        bg &= colors == 8 ? ANSI_WHITE : ~0;
    }
    palette->fg[color] = (uint8_t)fg;
    palette->bg[color] = (uint8_t)bg;
    palette->bright[color] = bright;
}

void palette_init(struct palette *palette, struct palette_choice choice)
{
    /* The first 16 colours have no dark backgrounds, and take half the bytes to name. */
    if (choice.drop_backgrounds)
        choice.colors = int_min(choice.colors, 16);
    palette->choice = choice;
    for (int color = 0; color < PALETTE_SIZE; color++)
        init_color(palette, color);
}

uint32_t palette_ascii_fallback(uint32_t glyph)
{
    static const struct {
        uint32_t first, last;
        char ascii;
    } RANGES[] = {
        {0x00a0, 0x00a0, ' '}, {0x00b0, 0x00b0, 'o'},  {0x00b7, 0x00b7, '.'}, {0x00d7, 0x00d7, 'x'},
        {0x2010, 0x2015, '-'}, {0x2018, 0x2019, '\''}, {0x201c, 0x201d, '"'}, {0x2022, 0x2022, '*'},
        {0x2026, 0x2026, '.'}, {0x2190, 0x2190, '<'},  {0x2191, 0x2191, '^'}, {0x2192, 0x2192, '>'},
        {0x2193, 0x2193, 'v'}, {0x2500, 0x2501, '-'},  {0x2502, 0x2503, '|'}, {0x2504, 0x257f, '+'},
        {0x2580, 0x2580, '"'}, {0x2581, 0x2584, '_'},  {0x2585, 0x259f, '#'}, {0x25a0, 0x25ff, '*'},
    };
    for (int i = 0; i < COUNT_OF(RANGES); i++)
        if (glyph >= RANGES[i].first && glyph <= RANGES[i].last)
            return (uint32_t)RANGES[i].ascii;
    return '?';
}

static struct cell cell_of(uint32_t glyph, int fg, int bg, int flags)
{
    return (struct cell){.glyph = glyph, .pen = {(uint8_t)fg, (uint8_t)bg, (uint8_t)flags}};
}

static struct cell monochrome(uint32_t glyph, int flags)
{
    if (glyph != ' ')
        return cell_of(glyph, ANSI_WHITE, ANSI_BLACK, flags);
    return cell_of(' ', flags & PEN_REVERSE ? ANSI_WHITE : ANSI_BLACK, ANSI_BLACK,
                   flags & PEN_REVERSE);
}

static bool is_monochrome(const struct palette *palette)
{
    return palette->choice.colors == 0 || palette->choice.drop_color;
}

static struct cell fit_block(const struct palette *palette, int top, int bottom)
{
    static const uint32_t HALVES[2][2] = {{' ', GLYPH_LOWER_HALF},
                                          {GLYPH_UPPER_HALF, GLYPH_FULL_BLOCK}};
    if (is_monochrome(palette))
        return monochrome(HALVES[palette->bright[top]][palette->bright[bottom]], 0);
    const uint8_t fg = palette->bg[top], bg = palette->bg[bottom];
    return cell_of(fg == bg ? ' ' : GLYPH_UPPER_HALF, fg, bg, 0);
}

static bool is_part_block(uint32_t glyph)
{
    return glyph_is_block(glyph) && glyph != GLYPH_FULL_BLOCK &&
           (glyph < FIRST_SHADE || glyph > LAST_SHADE);
}

/* Like a half block, an eighth or a quadrant is two areas of colour rather than text. */
static struct cell fit_part_block(const struct palette *palette, struct cell cell)
{
    const struct cell halves = fit_block(palette, cell.pen.fg, cell.pen.bg);
    if (halves.glyph == ' ' || halves.glyph == GLYPH_FULL_BLOCK)
        return halves;
    return cell_of(cell.glyph, halves.pen.fg, halves.pen.bg,
                   halves.glyph == GLYPH_LOWER_HALF ? PEN_REVERSE : 0);
}

/* One of the 16 that stands out from the background, and is the pen's own if that does. */
static int fg_on(const struct palette *palette, struct pen pen, int bg)
{
    const int fg = palette->fg[pen.fg], bg_luma = luma(color_rgb(bg));
    const bool same_hue = (fg & ANSI_WHITE) == (bg & ANSI_WHITE);
    if (!palette->bright[pen.fg] && bg_luma >= LEAST_CONTRAST)
        return ANSI_BLACK;
    if (!same_hue && abs(luma(color_rgb(fg)) - bg_luma) >= LEAST_CONTRAST)
        return fg;
    return bg_luma >= LIGHT_LUMA ? ANSI_BLACK : ANSI_WHITE + ANSI_BRIGHT;
}

static struct cell fit_text(const struct palette *palette, uint32_t glyph, struct pen pen)
{
    const int bold = palette->choice.drop_backgrounds ? 0 : pen.flags & PEN_BOLD;
    if (is_monochrome(palette))
        return monochrome(glyph, bold | (palette->bright[pen.bg] ? PEN_REVERSE : 0));
    const uint8_t bg = palette->bg[pen.bg];
    if (glyph == ' ')
        return cell_of(glyph, bg, bg, 0);

    const int colors = palette->choice.colors;
    const bool as_it_is = colors == PALETTE_SIZE || bg == ANSI_BLACK;
    const int fg = as_it_is ? palette->fg[pen.fg] : fg_on(palette, pen, bg);
    if (colors == 8 && fg > ANSI_WHITE) /* bold is how these terminals say bright */
        return cell_of(glyph, fg & ANSI_WHITE, bg, PEN_BOLD);
    return cell_of(glyph, fg, bg, colors == 8 && fg == ANSI_BLACK ? 0 : bold);
}

static struct cell fit_cell(const struct palette *palette, struct cell cell)
{
    const struct pen pen = cell.pen;
    if (cell.glyph == GLYPH_UPPER_HALF)
        return fit_block(palette, pen.fg, pen.bg);
    if (cell.glyph == GLYPH_LOWER_HALF)
        return fit_block(palette, pen.bg, pen.fg);
    if (is_part_block(cell.glyph))
        return fit_part_block(palette, cell);
    if (cell.glyph == GLYPH_FULL_BLOCK && palette->bg[pen.fg] == ANSI_BLACK)
        return fit_block(palette, pen.fg, pen.fg);
    const uint32_t glyph = pen.fg == pen.bg ? ' ' : cell.glyph;
    const struct color_pattern pattern = palette->patterns[pen.bg];
    if (glyph == ' ' && pattern.glyph && palette->choice.colors < PALETTE_SIZE &&
        !palette->choice.drop_backgrounds)
        return fit_text(palette, (uint32_t)pattern.glyph, (struct pen){pattern.color, pen.bg, 0});
    return fit_text(palette, glyph, pen);
}

struct cell palette_fit(const struct palette *palette, struct cell cell)
{
    struct cell fitted = fit_cell(palette, cell);
    if (fitted.glyph > '~' && !palette->choice.utf8)
        fitted.glyph = palette_ascii_fallback(fitted.glyph);
    if (glyph_is_block(fitted.glyph))
        fitted.pen.flags |= cell.pen.flags & PEN_NO_SWAP;
    cell.pen = fitted.pen;
    const bool keeps_marks =
        fitted.glyph == cell.glyph && cell.glyph != ' ' && palette->choice.utf8;
    return keeps_marks ? cell : fitted;
}
