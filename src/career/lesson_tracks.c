#include "career/lesson_tracks.h"

/* Each has laps enough for the longest attempt, and straights between its bends, so that they can
 * be judged one by one. */
#define TRACK(name, landscape, laps) \
    "[track]\nformat = 1\nname = " name "\nlandscape = " landscape "\nlaps = " #laps "\n"
#define TILES(size) "[tiles]\nsize = " #size "\n"
#define ROW(tiles) "row = \"" tiles "\"\n"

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
    [LESSON_BRAKING] = TRACK("Braking", "city", 2) TILES(17)
        ROW("/->-----------\\")
        ROW("|             |")
        ROW("|             |")
        ROW("|             |")
        ROW("|             |")
        ROW("|             |")
        ROW("|             |")
        ROW("|             |")
        ROW("|             |")
        ROW("|             |")
        ROW("|             |")
        ROW("|             |")
        ROW("\\-------------/"),
    /* Two hairpins. */
    [LESSON_HANDBRAKE] = TRACK("Handbrake", "mountains", 3) TILES(36)
        ROW("/->---\\")
        ROW("\\-----/"),
    /* Straights just too long for a chain to last without a flick. */
    [LESSON_LINKING] = TRACK("Linking", "water", 2) TILES(36)
        ROW("/->--\\")
        ROW("|    |")
        ROW("|    |")
        ROW("|    |")
        ROW("|    |")
        ROW("\\----/"),
    /* Wide bends to charge in, and straights to burn it on. */
    [LESSON_BOOST] = TRACK("Boost", "desert", 4) TILES(44)
        ROW("/-->----\\")
        ROW("\\-------/"),
};
/* clang-format on */
