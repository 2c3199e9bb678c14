#include "driftty/race/race.h"

#include "driftty/base/buffer.h"
#include "support/suite.h"
#include "support/track_check.h"

#define OVAL                                                            \
    "[road]\nnode = 0 0\nnode = 200 0\nnode = 260 70\nnode = 200 140\n" \
    "node = -100 140\nnode = -120 70\nnode = -100 0\n"
#define PEN "[wall pen]\npoint = -90 -12\npoint = 9 -12\npoint = 9 12\npoint = -90 12\n"

static struct track_faults inspect(const char *text)
{
    struct track track;
    struct track_faults faults = {0};
    double seconds = 0;
    track_check_load(&track, text);
    const bool playable = playability_check(&track, &seconds, &faults);
    ck_assert_int_eq(playable, faults.count == 0);
    track_free(&track);
    return faults;
}

START_TEST(a_pen_round_the_grid_is_named_by_its_line)
{
    const struct track_faults faults = inspect(OVAL PEN "point = -90 -12\n");
    ck_assert_int_eq(faults.list[0].line, 9);
    ck_assert_contains(faults.list[0].text, "pens in the starting grid");
}

START_TEST(a_pen_with_a_way_out_is_no_fault)
{
    struct track track;
    track_check_load(&track, OVAL PEN);
    ck_assert(playability_check_routes(&track, NULL));
    track_free(&track);
}

START_TEST(a_hunter_that_is_only_far_away_is_not_called_walled_in)
{
    const struct track_faults faults =
        inspect("[arena]\npoint = 0 0\npoint = 9000 0\npoint = 9000 99\npoint = 0 99\n"
                "player = 20 20\nhunter = 8900 20\n");
    ck_assert_int_eq(faults.list[0].line, 7);
    ck_assert_contains(faults.list[0].text, "in 120 s: its way is too long");
}

START_TEST(a_tangle_is_not_blamed_on_a_hunter)
{
    struct buffer text = {0};
    buffer_add_text(&text, "[arena]\npoint = 0 0\npoint = 9000 0\npoint = 9000 9000\n"
                           "point = 0 9000\nplayer = 20 20\nhunter = 60 20\n[wall comb]\n");
    for (int i = 0; i < 2000; i++)
        buffer_printf(&text, "point = %.7f %d\n", 100 + i / 128.0 + i % 2 * 20, 100 + i % 2 * 20);
    const struct track_faults faults = inspect(text.data);
    ck_assert_int_eq(faults.list[0].line, 1);
    ck_assert_contains(faults.list[0].text, "too tangled");
    buffer_free(&text);
}

int main(void)
{
    return SUITE_RUN(a_pen_round_the_grid_is_named_by_its_line, a_pen_with_a_way_out_is_no_fault,
                     a_hunter_that_is_only_far_away_is_not_called_walled_in,
                     a_tangle_is_not_blamed_on_a_hunter);
}
