#include "driftty/draw/landscape.h"

/* From above, grounds are dark or tan, which turn black on a terminal with few colours. Most of a
 * sprite keeps to one colour, since each change of colour along a row costs a dozen bytes. */
/* clang-format off */
const struct landscape_style landscapes[LANDSCAPES] = {
    [LANDSCAPE_FOREST] = {
        .ground = 22, .runoff = 28, .contour = 58, .wall = 248, .rail = {15, 239, 0},
        .sprite_colors = {71, 34, 234, 173, 167},
        .sprites = {
            {{"  /\\", " //\\\\", "///\\\\\\", "  ||"}, "aaad",
             {" bbb", "baabb", "babbbc", "bbbbbc", " bbbcc", "  ccc"}},
            {{" .--.", "(    )", " `||'"}, "aaa",
             {" bb", "babb", "bbbbc", " bbc"}},
            {{"\\|/"}, "a",
             {" bb b", "bbbbbb", " ccccc"}},
            {{"  ____", " /___/\\", " |[]_||"}, "edd",
             {"   ee", "  eeee", " eeeeee", "eeeeeeee", " dcddddc", " ddddcdc", " ddddcdc"}},
        },
        .schemes = {
            [SCHEME_BLOCKS] = {{33, 39, 75, 117, 153}, {28, 64, 106}, 66, 0, 70, 238, {231, 26}, 151},
            [SCHEME_ASCII] = {{17, 17, 17, 17, 17}, {22, 22, 28}, 0, 0, 22, 238, {231, 26}, 151},
            [SCHEME_16_COLORS] = {{12, 12, 12, 6, 6}, {2, 2, 10}, 0, 0, 2, 8, {15, 4}, 7},
            [SCHEME_8_COLORS] = {{6, 6, 6, 6, 6}, {2, 2, 2}, 0, 0, 2, 4, {7, 1}, 7},
        },
        .texture = '.',
        .skyline = {
            {SKY_CLOUD, 7, 0.55, 0.26, 0.5, 0.75, {231}},
            {SKY_PEAK, 12, 1.35, 0.7, 0, 0, {110, 67, 231}},
            {SKY_HILL, 15, 1.3, 0.27, 0, 0, {29}}},
        .props = {{PROP_GREEN_PINE, 0.32, 5, INFINITY}, {PROP_GREEN_OAK, 0.08, 5, INFINITY},
                  {PROP_GOLDEN_OAK, 0.03, 5, INFINITY}, {PROP_COTTAGE, 0.03, 14, INFINITY}},
    },
    [LANDSCAPE_DESERT] = {
        .ground = 137, .runoff = 101, .contour = 138, .wall = 254, .rail = {15, 239, 0},
        .sprite_colors = {230, 22, 94, 180, 166},
        .sprites = {
            {{"  _", "(_|_)", "  |"}, "bbb",
             {"  b", "b b", "bbb b", "  bbb", "  b", "  bcc"}},
            {{"  __", " /  \\_", "/__/__\\"}, "aaa",
             {"  aaa", " aaeee", "eeeeeec", " eeeecc"}},
            {{".-~-."}, "a",
             {" dddd", "dd  dd"}},
            {{"  _____", " |  |  |", "_/ /  \\ \\"}, "aaa",
             {" aaaaa", "aaaaaaa", "eaaaaaec", "eeeeeeec", " eeeeecc", "  ccccc"}},
        },
        .schemes = {
            [SCHEME_BLOCKS] = {{54, 126, 168, 209, 215}, {173, 215, 222}, 132, 0, 143, 238, {230, 30}, 223},
            [SCHEME_ASCII] = {{53, 53, 53, 53, 53}, {94, 130, 136}, 0, 0, 58, 238, {231, 30}, 223},
            [SCHEME_16_COLORS] = {{4, 4, 5, 5, 5}, {3, 3, 11}, 0, 0, 2, 8, {15, 6}, 7},
            [SCHEME_8_COLORS] = {{4, 4, 5, 5, 5}, {3, 3, 3}, 0, 0, 2, 4, {7, 1}, 7},
        },
        .texture = '.',
        .skyline = {
            {SKY_SUN, 1, 0.38, 0.38, 0.48, 0.48, {228}},
            {SKY_CLOUD, 6, 0.9, 0.13, 0.55, 0.8, {211}},
            {SKY_MESA, 9, 0.9, 0.55, 0, 0, {131, 95}},
            {SKY_HILL, 12, 1.5, 0.14, 0, 0, {137}}},
        .props = {{PROP_CACTUS, 0.22, 0, INFINITY}, {PROP_RED_ROCK, 0.12, 0, INFINITY},
                  {PROP_BUTTE, 0.03, 35, INFINITY}},
    },
    [LANDSCAPE_WATER] = {
        .ground = 24, .runoff = 28, .wall = 248, .rail = {15, 239, 0},
        .sprite_colors = {74, 255, 31, 180, 41},
        .sprites = {
            {{"~^~~"}, "a",
             {" cc  cc", "c  cc"}},
            {{"~~", "   ~~~"}, "aa",
             {"aaa", "", "   ccc"}},
            {{"  |\\", "  |_\\", "\\_|__/"}, "bbd",
             {"  b", "  bb", "  bbb", "  bbbb", "dddddd", " dddd"}},
            {{" _\\/_", "  /)\\", ".-'|--."}, "eed",
             {" ee ee", "e eee e", "   d", "   d", " ddddd", "ddddddd"}},
        },
        .schemes = {
            [SCHEME_BLOCKS] = {{27, 33, 39, 81, 159}, {31, 38, 45}, 32, 223, 71, 238, {231, 202}, 153},
            [SCHEME_ASCII] = {{18, 18, 18, 18, 18}, {18, 24, 25}, 0, 0, 22, 238, {231, 202}, 153},
            [SCHEME_16_COLORS] = {{6, 6, 6, 14, 14}, {4, 4, 12}, 0, 11, 2, 8, {15, 1}, 7},
            [SCHEME_8_COLORS] = {{4, 4, 4, 4, 7}, {6, 6, 6}, 0, 3, 2, 4, {7, 1}, 7},
        },
        .texture = '~',
        .skyline = {
            {SKY_SUN, 1, 0.2, 0.2, 0.7, 0.7, {230}},
            {SKY_CLOUD, 9, 0.7, 0.34, 0.2, 0.7, {231}},
            {SKY_PEAK, 5, 1.1, 0.55, 0, 0, {35, 29}},
            {SKY_HILL, 6, 0.8, 0.2, 0, 0, {29}}},
        .props = {{PROP_PALM, 0.7, 3, LANDSCAPE_VERGE_M - 1}, {PROP_YACHT, 0.07, LANDSCAPE_VERGE_M + 6, INFINITY},
                  {PROP_LIGHTHOUSE, 0.012, LANDSCAPE_VERGE_M + 12, INFINITY}},
    },
    [LANDSCAPE_CITY] = {
        .ground = 232, .runoff = 28, .contour = 17, .wall = 37, .rail = {51, 23, 0},
        .sprite_colors = {61, 222, 17, 54, 205},
        .sprites = {
            {{" ____", "|::::|", "|::::|", "|_[]_|"}, "aaaa",
             {"  e", "  a", "aaaaa", "cbcbc", "ccccc", "cbcac", "ccccc", "cacbc"}},
            {{" ______", "|o o  o|", "|______|"}, "aaa",
             {"eeeeeeeee", "ddddddddd", "dbdbdadbd", "ddddddddd", "dadbdbdbd", "ddddddddd"}},
            {{"*", "|"}, "ba",
             {"b", "a", "a"}},
            {{".-----.", "|MOTEL|", "'--.--'"}, "eee",
             {"eeeeeee", "ebbdbbe", "eeeeeee", " a   a", " a   a"}},
        },
        .schemes = {
            [SCHEME_BLOCKS] = {{16, 17, 18, 54, 90}, {16, 17, 18}, 53, 0, 22, 237, {44, 200}, 24},
            [SCHEME_ASCII] = {{16, 16, 16, 16, 16}, {16, 17, 18}, 0, 0, 22, 237, {231, 200}, 30},
            [SCHEME_16_COLORS] = {{16, 16, 16, 5, 5}, {4, 4, 12}, 0, 0, 2, 8, {14, 13}, 6},
            [SCHEME_8_COLORS] = {{16, 16, 16, 5, 5}, {16, 16, 16}, 0, 0, 2, 4, {6, 5}, 6},
        },
        .texture = '.',
        .skyline = {
            {SKY_STAR, 14, 0, 0, 0.45, 1, {189}},
            {SKY_SUN, 1, 0.17, 0.17, 0.72, 0.72, {230}},
            {SKY_TOWER, 30, 0.26, 0.85, 0, 0, {233, 0, 222}}},
        .props = {{PROP_STREET_LAMP, 0.7, 0, 9}, {PROP_NEON_SHOP, 0.07, 14, 45},
                  {PROP_WARM_TOWER, 0.08, 26, 44}, {PROP_COOL_TOWER, 0.07, 26, 44}},
    },
    [LANDSCAPE_MOUNTAINS] = {
        .ground = 60, .runoff = 23, .contour = 96, .wall = 248, .rail = {15, 239, 0},
        .sprite_colors = {189, 255, 23, 103, 216},
        .sprites = {
            {{"  ^", " /^\\", "/^^^\\"}, "aaa",
             {"  b", " bbb", " ccc", "bbbbb", "ccccc", "  c"}},
            {{"   /\\", "  /\\/\\/\\", " /    \\ \\"}, "aaa",
             {"   b", "  bbb", " dbbdd b", "dddddddbd", "ddddddddd"}},
            {{"*"}, "a",
             {" ddd", "ddddd"}},
            {{"  /\\", " /  \\", "/_[]_\\"}, "aae",
             {"  bb", " bbbb", "bbccbb", " ceec", " cccc"}},
        },
        .schemes = {
            [SCHEME_BLOCKS] = {{25, 68, 111, 183, 224}, {153, 195, 231}, 110, 0, 152, 238, {33, 202}, 110},
            [SCHEME_ASCII] = {{17, 17, 17, 17, 17}, {248, 251, 254}, 0, 0, 23, 238, {33, 202}, 32},
            [SCHEME_16_COLORS] = {{4, 4, 12, 12, 12}, {7, 15, 15}, 0, 0, 6, 8, {12, 1}, 4},
            [SCHEME_8_COLORS] = {{4, 4, 4, 6, 6}, {7, 7, 7}, 0, 0, 6, 4, {1, 3}, 1},
        },
        .texture = '.',
        .skyline = {
            {SKY_PEAK, 11, 1.5, 0.98, 0, 0, {103, 60, 231}},
            {SKY_PEAK, 15, 1.1, 0.42, 0, 0, {189, 146}}},
        .props = {{PROP_SNOWY_PINE, 0.36, 5, INFINITY}, {PROP_GREY_ROCK, 0.07, 0, INFINITY},
                  {PROP_CHALET, 0.035, 14, INFINITY}},
    },
};
/* clang-format on */

const struct landscape_style *landscape_of(const struct track *track, uint64_t seed)
{
    const enum landscape chosen = track->source.landscape;
    return &landscapes[chosen != LANDSCAPE_ANY ? chosen
                                               : LANDSCAPE_ANY + 1 + seed % (LANDSCAPES - 1)];
}

struct color_scheme landscape_scheme(const struct landscape_style *landscape,
                                     const struct view_options *options)
{
    const struct color_scheme few =
        landscape->schemes[options->blue_road ? SCHEME_8_COLORS : SCHEME_16_COLORS];
    if (options->style == VIEW_STYLE_BLOCKS)
        return options->ansi_colors || options->blue_road ? few : landscape->schemes[SCHEME_BLOCKS];
    struct color_scheme ascii = landscape->schemes[SCHEME_ASCII];
    /* A terminal that has more colours is given 8 only to save bytes, so its road stays black. */
    if (options->ansi_colors == (options->blue_road ? 8 : 16)) {
        ascii.road = few.road;
        ascii.ground[GROUND_LEVEL] = ascii.ground[GROUND_LIT] = ascii.ground[GROUND_SHADED];
    }
    return ascii;
}
