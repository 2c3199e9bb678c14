/* Where blocks cannot be shown, the picture is ASCII and says why. */
#include "driftty/base/text.h"
#include "driftty/menus/title_screen.h"
#include "support/headless.h"
#include "support/suite.h"

START_TEST(blocks_give_way_to_ascii_with_the_reason)
{
    static const struct {
        const char *name, *reason;
        bool utf8, wide_blocks;
    } cases[] = {{"xterm", "not UTF-8", false, false},
                 {"xterm", "two cells wide", true, true},
                 {"linux", "console fonts", true, false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct headless game;
        headless_start(&game, false);
        game.app->config.settings.view.style = VIEW_STYLE_BLOCKS;
        text_copy(game.terminal.name, sizeof game.terminal.name, cases[i].name);
        game.terminal.utf8 = cases[i].utf8;
        game.terminal.wide_blocks = cases[i].wide_blocks;
        title_screen_open(game.app);
        const char *screen = headless_draw(&game);
        ck_assert_contains(screen, cases[i].reason);
        while (*screen)
            ck_assert_uint_le(text_next(&screen), '~');
        headless_stop(&game);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(blocks_give_way_to_ascii_with_the_reason);
}
