#include "driftty/draw/scenery.h"

#include "support/suite.h"
#include "support/view_rig.h"

START_TEST(seeds_give_several_landscapes_unless_the_track_has_its_own)
{
    struct view_rig *plain = view_rig_new(NULL, (struct rules){0});
    struct view_rig *icy = view_rig_new("icelake", (struct rules){0});
    for (uint64_t seed = 1; seed < 5; seed++) {
        for (uint64_t other = 0; other < seed; other++) {
            ck_assert_uint_ne(scenery_theme(&plain->track, seed)->ground,
                              scenery_theme(&plain->track, other)->ground);
            ck_assert_ptr_eq(scenery_theme(&icy->track, seed), scenery_theme(&icy->track, other));
        }
    }
    view_rig_free(plain);
    view_rig_free(icy);
}
END_TEST

START_TEST(every_piece_uses_only_colors_that_exist)
{
    const struct track none = {0};
    for (uint64_t seed = 0; seed < 10; seed++) {
        for (int i = 0; i < THEME_PIECES; i++) {
            const struct piece *piece = &scenery_theme(&none, seed)->pieces[i];
            size_t rows = 0;
            while (rows < PIECE_ROWS && piece->glyphs[rows])
                rows++;
            ck_assert_uint_eq(strspn(piece->row_colors, "abcde"), rows);
            for (int y = 0; y < 2 * PIECE_ROWS && piece->pixels[y]; y++)
                ck_assert_uint_eq(strspn(piece->pixels[y], " abcde"), strlen(piece->pixels[y]));
        }
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(seeds_give_several_landscapes_unless_the_track_has_its_own,
                     every_piece_uses_only_colors_that_exist);
}
