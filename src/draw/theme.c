#include "driftty/draw/theme.h"

/* Grounds are dark or tan, which turn black where colours are few. Most of a piece keeps to
 * one ink, since each change of colour along a row costs a dozen bytes. */
/* clang-format off */
static const struct theme themes[LANDSCAPES] = {
    [LANDSCAPE_FOREST] = {
        .ground = 22, .runoff = 28, .wall = 248, .rail = {15, 239, 0}, .colors = {71, 34, 234, 173, 167},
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
    [LANDSCAPE_DESERT] = {
        .ground = 137, .runoff = 101, .wall = 254, .rail = {15, 239, 0}, .colors = {230, 22, 94, 180, 166},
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
    [LANDSCAPE_WATER] = {
        .ground = 24, .runoff = 28, .wall = 248, .rail = {15, 239, 0}, .colors = {74, 255, 31, 180, 41},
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
    [LANDSCAPE_CITY] = {
        .ground = 232, .runoff = 22, .wall = 37, .rail = {51, 23, 0}, .colors = {61, 222, 17, 54, 205},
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
    [LANDSCAPE_MOUNTAINS] = {
        .ground = 60, .runoff = 23, .wall = 248, .rail = {15, 239, 0}, .colors = {189, 255, 23, 103, 216},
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

const struct theme *theme_for(const struct track *track, uint64_t seed)
{
    const enum landscape chosen = track->source.landscape;
    return &themes[chosen != LANDSCAPE_ANY ? chosen : LANDSCAPE_ANY + 1 + seed % (LANDSCAPES - 1)];
}
