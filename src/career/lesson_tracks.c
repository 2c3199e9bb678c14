#include "career/lesson_tracks.h"

/* Each has laps enough for the longest attempt, and straights between its bends, so that they can
 * be judged one by one. */
#define TRACK(name, landscape, laps) \
    "[track]\nformat = 1\nname = " name "\nlandscape = " landscape "\nlaps = " #laps "\n"
#define TILES(size) "[tiles]\nsize = " #size "\n"
#define ROW(tiles) "row = \"" tiles "\"\n"
#define NODE(x, y) "node = " #x " " #y " 24\n"

/* clang-format off */
const char *const lesson_tracks[LESSONS] = {
    /* Bends both ways, wide enough to take flat out. */
    [LESSON_TIMING] = TRACK("Timing", "forest", 2) TILES(32)
        ROW("/--->---\\")
        ROW("|       |")
        ROW("|       |")
        ROW("|       |")
        ROW("|   /---/")
        ROW("|   |")
        ROW("|   |")
        ROW("|   |")
        ROW("\\---/"),
    /* Long straights into bends too narrow for their speed. */
    [LESSON_BRAKING] = TRACK("Braking", "city", 2) TILES(20)
        ROW("/->-------\\")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("|         |")
        ROW("\\---------/"),
    /* Two hairpins. */
    [LESSON_HANDBRAKE] = TRACK("Handbrake", "mountains", 3) "[road]\nrunoff = 4\n"
        NODE(-20, 0) NODE(30, 0) NODE(60, 0) NODE(74, 6) NODE(80, 20)
        NODE(74, 34) NODE(60, 40) NODE(30, 40) NODE(-30, 40) NODE(-60, 40)
        NODE(-74, 34) NODE(-80, 20) NODE(-74, 6) NODE(-60, 0) NODE(-40, 0),
    /* Straights just too long for a chain to last by itself. */
    [LESSON_LINKING] = TRACK("Linking", "water", 2) TILES(36)
        ROW("/->-\\")
        ROW("|   |")
        ROW("|   |")
        ROW("|   |")
        ROW("\\---/"),
    /* Wide bends to charge in, and straights to burn it on. */
    [LESSON_BOOST] = TRACK("Boost", "desert", 2) TILES(44)
        ROW("/->---\\")
        ROW("|     |")
        ROW("|     |")
        ROW("|     |")
        ROW("|     |")
        ROW("|     |")
        ROW("\\-----/"),
};
/* clang-format on */
