#include "driftty/export/track_export.h"

#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "support/suite.h"
#include "support/track_check.h"

START_TEST(everything_on_the_track_is_drawn_where_it_is)
{
    static const vec2 line[] = {{0, 0}, {160, 0.5}, {220, 70}};
    struct track track;
    struct buffer out = {0};
    ck_assert(catalog_load(TEST_SOURCE_DIR "/tests/fixtures/format1.track", &track, NULL, NULL));
    svg_track(&track, line, COUNT_OF(line), &out);
    ck_assert_contains(out.data, "<path class=\"line\" d=\"M0 0L160 0.5L220 70Z\"/>");
    ck_assert_contains(out.data, "<path class=\"obstacle\" d=\"M60 -20L80 -20L70 -8Z\"/>");
    ck_assert_contains(out.data, "<path class=\"barrier\" d=\"M40 165L80 168\"/>");
    ck_assert_contains(out.data, "<path class=\"ice\" d=\"M130 -10L170 -10L150 20Z\"/>");
    ck_assert_contains(out.data, "<circle class=\"mover\" cx=\"-80\" cy=\"100\" r=\"2.5\"/>");
    buffer_free(&out);
    track_free(&track);
}

START_TEST(a_title_stays_text)
{
    struct track track;
    struct buffer out = {0};
    track_check_load(&track, "[track]\nname = <script>R&D\n[arena]\npoint = 0 0\npoint = 40 0\n"
                             "point = 0 30\nplayer = 5 5\nhunter = 20 5\n");
    svg_track(&track, NULL, 0, &out);
    ck_assert_contains(out.data, "<title>&#60;script&#62;R&#38;D</title>");
    ck_assert_ptr_null(strstr(out.data, "<script"));
    buffer_free(&out);
    track_free(&track);
}

int main(void)
{
    return SUITE_RUN(everything_on_the_track_is_drawn_where_it_is, a_title_stays_text);
}
