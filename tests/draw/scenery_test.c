#include "driftty/draw/landscape.h"

#include "support/suite.h"
#include "support/view_rig.h"

START_TEST(seeds_give_several_landscapes_unless_the_track_has_its_own)
{
    struct view_rig *plain = view_rig_new(NULL, (struct rules){0});
    struct view_rig *icy = view_rig_new("icelake", (struct rules){0});
    for (uint64_t seed = 1; seed < 5; seed++) {
        for (uint64_t other = 0; other < seed; other++) {
            ck_assert_uint_ne(landscape_of(&plain->track, seed)->ground,
                              landscape_of(&plain->track, other)->ground);
            ck_assert_ptr_eq(landscape_of(&icy->track, seed), landscape_of(&icy->track, other));
        }
    }
    view_rig_free(plain);
    view_rig_free(icy);
}
END_TEST

START_TEST(every_sprite_uses_only_colors_that_exist)
{
    const struct track none = {0};
    for (uint64_t seed = 0; seed < 10; seed++) {
        for (int i = 0; i < LANDSCAPE_SPRITES; i++) {
            const struct scenery_sprite *sprite = &landscape_of(&none, seed)->sprites[i];
            size_t rows = 0;
            while (rows < SPRITE_ROWS && sprite->glyphs[rows])
                rows++;
            ck_assert_uint_eq(strspn(sprite->row_colors, "abcde"), rows);
            for (int y = 0; y < 2 * SPRITE_ROWS && sprite->pixels[y]; y++)
                ck_assert_uint_eq(strspn(sprite->pixels[y], " abcde"), strlen(sprite->pixels[y]));
        }
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(seeds_give_several_landscapes_unless_the_track_has_its_own,
                     every_sprite_uses_only_colors_that_exist);
}
