/* Any leaderboard with a right checksum: it is refused with a message, or its lines are in order
 * and can be shown. */
#include <stdlib.h>

#include "driftty/base/number.h"
#include "driftty/store/leaderboard.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_enter_home();
    const struct path path = paths_user(PATH_DATA, "lines.leaderboard");
    fuzz_write_container(path.text, data, size);
    struct leaderboard leaderboard;
    struct error error = {{0}};
    FUZZ_REQUIRE(leaderboard_read(&leaderboard, path.text, &error) ||
                 (error.text[0] && leaderboard.count == 0));
    for (int i = 0; i < leaderboard.count; i++) {
        const struct leaderboard_line *line = &leaderboard.lines[i];
        FUZZ_REQUIRE(line->milliseconds >= (i > 0 ? line[-1].milliseconds : 1));
        FUZZ_REQUIRE(leaderboard_find(&leaderboard, line->visitor) <= i);
        fuzz_require_harmless(car_names[line->car]);
        fuzz_require_harmless(number_time(leaderboard_seconds(line)).text);
    }
    free(leaderboard.lines);
    return 0;
}
