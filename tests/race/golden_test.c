#include "support/golden.h"

#include "support/suite.h"
#include "support/text_file.h"

static void compare(void (*print)(struct buffer *out), const char *path, const char *advice)
{
    struct buffer now = {0};
    print(&now);
    const char *golden = text_file_read(path);
    size_t same = 0;
    size_t line = 0;
    for (; now.data[same] && now.data[same] == golden[same]; same++)
        if (golden[same] == '\n')
            line = same + 1;
    ck_assert_msg(now.data[same] == golden[same], "%s differs; %s\nwas: %.70s\nnow: %.70s", path,
                  advice, golden + line, now.data + line);
    buffer_free(&now);
}

START_TEST(a_seed_gives_the_track_that_it_always_has)
{
    compare(golden_seeds, TEST_SOURCE_DIR "/tests/fixtures/seeds.txt",
            "no line may change, and \"make update-golden\" adds new ones at the end");
}
END_TEST

START_TEST(races_end_on_the_same_bits)
{
    compare(golden_races, TEST_SOURCE_DIR "/tests/fixtures/races.txt",
            "if that is meant, run \"make update-golden\"");
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_seed_gives_the_track_that_it_always_has, races_end_on_the_same_bits);
}
