#include "term/frame_writer.h"

#include "driftty/draw/landscape.h"
#include "driftty/draw/terrain.h"
#include "support/suite.h"

enum { GRASS = 22, ROAD = 236, RED = 196, SKID = 238, YELLOW = 226, SILVER = 250, AZURE = 33 };

static struct cell look_of(int colors, uint32_t glyph, uint8_t fg, uint8_t bg)
{
    struct palette palette;
    palette_init(&palette, (struct palette_choice){
                               .colors = colors, .utf8 = true, .pattern_of = terrain_pattern});
    return palette_fit(&palette, (struct cell){.glyph = glyph, .pen = {fg, bg, 0}});
}

static bool is_bold(struct cell cell)
{
    return cell.pen.flags & PEN_BOLD;
}

static bool is_reverse(struct cell cell)
{
    return cell.pen.flags & PEN_REVERSE;
}

START_TEST(text_never_vanishes)
{
    static const int COUNTS[] = {0, 8, 16, 256};
    for (int i = 0; i < 3 * COUNT_OF(COUNTS); i++) {
        const int colors = COUNTS[i / 3];
        struct palette palette;
        palette_init(&palette,
                     (struct palette_choice){colors, i % 3 > 0, i % 3 > 1, false, terrain_pattern});
        for (int pen = 0; pen < PALETTE_SIZE * PALETTE_SIZE; pen++) {
            const uint8_t fg = (uint8_t)(pen / PALETTE_SIZE), bg = (uint8_t)pen;
            const struct cell fitted =
                palette_fit(&palette, (struct cell){.glyph = 'x', .pen = {fg, bg, 0}});
            ck_require(fg == bg || (fitted.glyph == 'x' && fitted.pen.fg != fitted.pen.bg),
                       "%d on %d is lost in case %d", fg, bg, i);
            ck_require(!colors || (fitted.pen.fg < colors && fitted.pen.bg < colors),
                       "out of range");
        }
    }
}
END_TEST

START_TEST(few_colours_keep_the_hue_and_blacken_dark_backgrounds)
{
    ck_assert_int_eq(look_of(16, 'x', RED, GRASS).pen.fg, 9);
    ck_assert_int_eq(look_of(16, 'x', RED, GRASS).pen.bg, 0);
    ck_assert_int_eq(look_of(16, 'x', GRASS, ROAD).pen.fg, 2);
    ck_assert_int_eq(look_of(16, 'x', AZURE, ROAD).pen.fg, 12);
    ck_assert_int_eq(look_of(16, 'x', SKID, ROAD).pen.fg, 8);
    ck_assert_int_eq(look_of(8, 'x', RED, ROAD).pen.fg, 1);
    ck_assert(is_bold(look_of(8, 'x', RED, ROAD)));
    ck_assert_int_eq(look_of(8, 'x', ROAD, YELLOW).pen.bg, 3);
    ck_assert_int_eq(look_of(8, 'x', ROAD, YELLOW).pen.fg, 0);
    ck_assert_int_eq(look_of(256, 'x', SKID, GRASS).pen.bg, GRASS);
}
END_TEST

START_TEST(without_colour_brightness_becomes_shape)
{
    ck_assert(is_reverse(look_of(0, 'x', ROAD, YELLOW)));
    static const uint8_t GROUNDS[] = {22, 23, 24, 28, 58, 60, 94, 95, 137, ROAD, 240};
    for (int i = 0; i < COUNT_OF(GROUNDS); i++)
        ck_assert(!is_reverse(look_of(0, 'x', YELLOW, GROUNDS[i])));
    ck_assert_uint_eq(look_of(0, GLYPH_UPPER_HALF, GRASS, ROAD).glyph, ' ');
    ck_assert_uint_eq(look_of(0, GLYPH_UPPER_HALF, SILVER, ROAD).glyph, GLYPH_UPPER_HALF);
    ck_assert_uint_eq(look_of(0, GLYPH_UPPER_HALF, ROAD, SILVER).glyph, GLYPH_LOWER_HALF);
    ck_assert_uint_eq(look_of(0, GLYPH_LOWER_HALF, RED, SILVER).glyph, GLYPH_FULL_BLOCK);
}
END_TEST

START_TEST(a_quadrant_is_two_backgrounds)
{
    ck_assert_uint_eq(look_of(16, U'▘', GRASS, ROAD).glyph, ' ');
    ck_assert_int_eq(look_of(16, U'▘', ROAD, RED).pen.fg, 0);
    ck_assert_uint_eq(look_of(0, U'▘', RED, ROAD).glyph, U'▘');
    ck_assert(!is_reverse(look_of(0, U'▘', RED, ROAD)));
    ck_assert(is_reverse(look_of(0, U'▘', ROAD, RED)));
}
END_TEST

static bool grounds_differ(int colors, uint8_t a, uint8_t b)
{
    const struct cell p = look_of(colors, ' ', SILVER, a), q = look_of(colors, ' ', SILVER, b);
    return p.glyph != q.glyph || p.pen.bg != q.pen.bg;
}

START_TEST(surfaces_differ_from_each_other_and_from_every_landscape)
{
    static const int COUNTS[] = {0, 8, 16, 256};
    const uint8_t sand = terrain_fills[TERRAIN_SAND].color;
    for (int i = 0; i < COUNT_OF(COUNTS); i++) {
        for (int a = 0; a < SURFACES; a++)
            for (int b = 0; b < a; b++)
                ck_assert(grounds_differ(COUNTS[i], terrain_fills[terrain_of_surface[a]].color,
                                         terrain_fills[terrain_of_surface[b]].color));
        for (int kind = LANDSCAPE_ANY + 1; kind < LANDSCAPES; kind++) {
            const struct landscape_style *landscape = &landscapes[kind];
            ck_assert(grounds_differ(COUNTS[i], landscape->runoff, ROAD));
            ck_assert(grounds_differ(COUNTS[i], landscape->runoff, sand));
            ck_assert(grounds_differ(COUNTS[i], landscape->ground, sand));
        }
    }
}
END_TEST

START_TEST(a_picture_in_the_plain_ansi_colours_keeps_them)
{
    for (int colors = 8; colors <= 16; colors += 8) {
        ck_assert_int_eq(look_of(colors, ' ', RED, COLOR_INDEX_BLACK).pen.bg, ANSI_BLACK);
        for (uint8_t color = ANSI_RED; color <= (uint8_t)ANSI_WHITE; color++) {
            ck_assert_int_eq(look_of(colors, ' ', RED, color).pen.bg, color);
            ck_assert_int_eq(look_of(colors, U'▘', color, COLOR_INDEX_BLACK).pen.fg, color);
        }
    }
}
END_TEST

START_TEST(the_ansi_schemes_keep_the_road_the_barriers_and_the_horizon_apart)
{
    for (int i = 0; i < 2 * (LANDSCAPES - 1); i++) {
        const int colors = i % 2 ? 8 : 16;
        const struct color_scheme scheme = landscape_scheme(
            &landscapes[1 + i / 2], &(struct view_options){.style = VIEW_STYLE_BLOCKS,
                                                           .ansi_colors = colors,
                                                           .blue_road = colors == 8});
        const uint8_t ground = scheme.ground[GROUND_LEVEL];
        const uint8_t pairs[][2] = {{scheme.road, COLOR_INDEX_BLACK},
                                    {scheme.road, ANSI_WHITE},
                                    {scheme.road, scheme.runoff},
                                    {scheme.road, ground},
                                    {scheme.road, scheme.barrier_stripes[0]},
                                    {scheme.road, scheme.barrier_stripes[1]},
                                    {scheme.runoff, scheme.barrier_stripes[0]},
                                    {ground, scheme.barrier_stripes[0]},
                                    {ground, scheme.far_barrier},
                                    {ground, scheme.sky[SKY_BANDS - 1]}};
        for (int pair = 0; pair < COUNT_OF(pairs); pair++)
            ck_assert_msg(grounds_differ(colors, pairs[pair][0], pairs[pair][1]),
                          "case %d, pair %d", i, pair);
        const struct color_scheme ascii = landscape_scheme(
            &landscapes[1 + i / 2],
            &(struct view_options){.ansi_colors = colors, .blue_road = colors == 8});
        ck_assert(grounds_differ(colors, ascii.road, COLOR_INDEX_BLACK) &&
                  grounds_differ(colors, ascii.road, ascii.runoff) &&
                  grounds_differ(colors, ascii.road, ascii.ground[GROUND_LEVEL]));
    }
}
END_TEST

START_TEST(a_slow_link_drops_bold_and_colour_and_ascii_stands_in_for_the_rest)
{
    struct palette palette;
    const struct cell cell = {.glyph = U'│', .pen = {RED, GRASS, PEN_BOLD}};
    palette_init(&palette, (struct palette_choice){.colors = 256});
    struct cell look = palette_fit(&palette, cell);
    ck_assert(look.glyph == '|' && is_bold(look) && look.pen.fg == RED);
    palette_init(&palette, (struct palette_choice){256, .drop_backgrounds = true});
    look = palette_fit(&palette, cell);
    ck_assert(!is_bold(look) && look.pen.fg == 9 && look.pen.bg == 0);
    palette_init(&palette, (struct palette_choice){256, true, .drop_color = true});
    ck_assert_int_eq(palette_fit(&palette, cell).pen.fg, 7);
    ck_assert(look_of(256, 'x', RED, RED).glyph == ' ' && look_of(8, 'x', SKID, ROAD).pen.fg == 7);
    palette_init(&palette, (struct palette_choice){.colors = 8});
    ck_assert(!is_bold(
        palette_fit(&palette, (struct cell){.glyph = 'x', .pen = {ROAD, YELLOW, PEN_BOLD}})));
    ck_assert_int_eq(look_of(256, GLYPH_LOWER_HALF, RED, GRASS).pen.bg, RED);
}
END_TEST

START_TEST(text_on_a_bright_background_keeps_its_colour_only_if_that_stands_out)
{
    enum { BLUE = 21, WHITE = 231 };
    ck_assert_int_eq(look_of(16, 'x', RED, YELLOW).pen.fg, 9);
    ck_assert_int_eq(look_of(16, 'x', WHITE, YELLOW).pen.fg, ANSI_BLACK);
    ck_assert_int_eq(look_of(16, 'x', YELLOW, BLUE).pen.fg, 11);
    ck_assert_int_eq(look_of(16, 'x', RED, BLUE).pen.fg, 15);
    ck_assert_int_eq(look_of(16, 'x', GRASS, YELLOW).pen.fg, ANSI_BLACK);
    ck_assert_int_eq(look_of(8, 'x', GRASS, BLUE).pen.fg, ANSI_GREEN);
}
END_TEST

START_TEST(shades_are_text_and_a_dark_full_block_is_ground)
{
    ck_assert(look_of(16, U'░', GRASS, ROAD).glyph == U'░' &&
              look_of(0, U'▓', GRASS, ROAD).glyph == U'▓');
    ck_assert_uint_eq(look_of(16, U'▔', GRASS, ROAD).glyph, ' ');
    ck_assert_uint_eq(look_of(16, GLYPH_FULL_BLOCK, GRASS, YELLOW).glyph, ' ');
    ck_assert_int_eq(look_of(16, GLYPH_FULL_BLOCK, RED, ROAD).pen.fg, 9);
    ck_assert_uint_eq(look_of(0, U'▘', RED, YELLOW).glyph, GLYPH_FULL_BLOCK);
    ck_assert(look_of(256, ' ', RED, GRASS).glyph == ' ' && look_of(16, 'x', RED, 137).pen.bg == 0);
    ck_assert(look_of(16, 'x', ROAD, 214).pen.bg == 11 && look_of(16, 'x', ROAD, 172).pen.bg != 0);
}
END_TEST

int main(void)
{
    return SUITE_RUN(text_never_vanishes, few_colours_keep_the_hue_and_blacken_dark_backgrounds,
                     without_colour_brightness_becomes_shape, a_quadrant_is_two_backgrounds,
                     a_picture_in_the_plain_ansi_colours_keeps_them,
                     the_ansi_schemes_keep_the_road_the_barriers_and_the_horizon_apart,
                     surfaces_differ_from_each_other_and_from_every_landscape,
                     a_slow_link_drops_bold_and_colour_and_ascii_stands_in_for_the_rest,
                     text_on_a_bright_background_keeps_its_colour_only_if_that_stands_out,
                     shades_are_text_and_a_dark_full_block_is_ground);
}
