#include "driftty/view/theme.h"

/* So much of a surface, for each metre of the lap, says where the track must be. */
#define TELLING_M2_PER_M 6.0

enum { THEME_FOREST, THEME_CANYON, THEME_CAUSEWAY, THEME_CITY, THEME_MOUNTAINS, THEMES };

/* Grounds are dark, so that they turn black where colours are few. Most of a piece keeps to
 * one ink, since each change of colour along a row costs a dozen bytes. */
/* clang-format off */
static const struct theme themes[THEMES] = {
    [THEME_FOREST] = {
        .ground = 22, .verge = 28, .wall = 248, .rail = {15, 239, 0}, .inks = {71, 34, 234, 137, 167},
        .pieces = {
            {{"  /\\", " //\\\\", "///\\\\\\", "  ||"}, "aaad",
             {" bbb", "baabb", "babbbc", "bbbbbc", " bbbcc", "  ccc"}},
            {{" .--.", "(    )", " `||'"}, "aaa",
             {" bb", "babb", "bbbbc", " bbc"}},
            {{"\\|/"}, "a",
             {" bb b", "bbbbbb", " ccccc"}},
            {{"  ____", " /___/\\", " |[]_||"}, "edd",
             {"   ee", "  eeee", " eeeeee", "eeeeeeee", " dcddddc", " ddddcdc", " ddddcdc"}},
        },
    },
    [THEME_CANYON] = {
        .ground = 94, .verge = 58, .wall = 248, .rail = {15, 239, 0}, .inks = {222, 106, 58, 136, 173},
        .pieces = {
            {{"  _", "(_|_)", "  |"}, "bbb",
             {"  b", "b b", "bbb b", "  bbb", "  b", "  bcc"}},
            {{"  __", " /  \\_", "/__/__\\"}, "aaa",
             {"  aaa", " aaeee", "eeeeeec", " eeeecc"}},
            {{".-~-."}, "a",
             {" dddd", "dd  dd"}},
            {{"  _____", " |  |  |", "_/ /  \\ \\"}, "aaa",
             {" aaaaa", "aaaaaaa", "eaaaaaec", "eeeeeeec", " eeeeecc", "  ccccc"}},
        },
    },
    [THEME_CAUSEWAY] = {
        .ground = 24, .verge = 28, .wall = 248, .rail = {15, 239, 0}, .inks = {74, 255, 31, 180, 41},
        .pieces = {
            {{"~^~~"}, "a",
             {" cc  cc", "c  cc"}},
            {{"~~", "   ~~~"}, "aa",
             {"aaa", "", "   ccc"}},
            {{"  |\\", "  |_\\", "\\_|__/"}, "bbd",
             {"  b", "  bb", "  bbb", "  bbbb", "dddddd", " dddd"}},
            {{" _\\/_", "  /)\\", ".-'|--."}, "eed",
             {" ee ee", "e eee e", "   d", "   d", " ddddd", "ddddddd"}},
        },
    },
    [THEME_CITY] = {
        .ground = 232, .verge = 22, .wall = 37, .rail = {51, 23, 0}, .inks = {61, 222, 17, 54, 205},
        .pieces = {
            {{" ____", "|::::|", "|::::|", "|_[]_|"}, "aaaa",
             {"  e", "  a", "aaaaa", "cbcbc", "ccccc", "cbcac", "ccccc", "cacbc"}},
            {{" ______", "|o o  o|", "|______|"}, "aaa",
             {"eeeeeeeee", "ddddddddd", "dbdbdadbd", "ddddddddd", "dadbdbdbd", "ddddddddd"}},
            {{"*", "|"}, "ba",
             {"b", "a", "a"}},
            {{".-----.", "|MOTEL|", "'--.--'"}, "eee",
             {"eeeeeee", "ebbdbbe", "eeeeeee", " a   a", " a   a"}},
        },
    },
    [THEME_MOUNTAINS] = {
        .ground = 60, .verge = 23, .wall = 248, .rail = {15, 239, 0}, .inks = {189, 255, 23, 103, 216},
        .pieces = {
            {{"  ^", " /^\\", "/^^^\\"}, "aaa",
             {"  b", " bbb", " ccc", "bbbbb", "ccccc", "  c"}},
            {{"   /\\", "  /\\/\\/\\", " /    \\ \\"}, "aaa",
             {"   b", "  bbb", " dbbdd b", "dddddddbd", "ddddddddd"}},
            {{"*"}, "a",
             {" ddd", "ddddd"}},
            {{"  /\\", " /  \\", "/_[]_\\"}, "aae",
             {"  bb", " bbbb", "bbccbb", " ceec", " cccc"}},
        },
    },
};
/* clang-format on */

static double area_of(const struct track *track, enum surface surface)
{
    double area = 0;
    for (int i = 0; i < track->patch_count; i++)
        if (track->patch_surfaces[i] == surface)
            area += fabs(polygon_area(track->patches[i]));
    return area;
}

const struct theme *theme_for(const struct track *track, uint64_t seed)
{
    const double telling = track->length * TELLING_M2_PER_M;
    if (area_of(track, SURFACE_ICE) > telling)
        return &themes[THEME_MOUNTAINS];
    if (area_of(track, SURFACE_SAND) > telling)
        return &themes[THEME_CANYON];
    return &themes[seed % THEMES];
}
