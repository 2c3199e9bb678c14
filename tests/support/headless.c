#include "support/headless.h"

#include <stdio.h>

#include "cli/request.h"
#include "driftty/base/text.h"
#include "support/suite.h"

#define WAIT_S 0.1
enum { MOST_ROWS = 100, MOST_WAITS = 20 };

void headless_start(struct headless *game, bool kiosk)
{
    static struct config config;
    ck_assert(config_load(&config, NULL, NULL));
    ck_assert(config_override(&config, "audio.enabled", "off", NULL));
    ck_assert(config_override(&config, "controls.gamepad", "off", NULL));
    if (!config_chosen(&config, "display.view"))
        ck_assert(config_override(&config, "display.view", "overhead", NULL));
    config.saving = !kiosk;
    *game = (struct headless){
        .terminal = {.name = "xterm", .width = 80, .height = 24, .colors = 256, .utf8 = true}};
    const struct profile profile = kiosk ? kiosk_profile() : app_default_profile();
    game->app = app_new(&config, &profile, &(struct app_options){0}, &game->terminal, NULL);
}

void headless_unchoose_picture(struct headless *game)
{
    game->app->config.overridden[setting_find("display.view") - setting_table] = false;
}

void headless_stop(struct headless *game)
{
    app_free(game->app);
    grid_free(&game->grid);
    buffer_free(&game->text);
}

const char *headless_draw(struct headless *game)
{
    buffer_clear(&game->text);
    if (!game->app->done)
        app_update(game->app, game->app->now);
    if (!game->app->done) {
        grid_resize(&game->grid, game->terminal.width, game->terminal.height);
        app_draw(game->app, &game->grid);
        grid_to_text(&game->grid, &game->text);
    }
    return buffer_text(&game->text);
}

void headless_send(struct headless *game, struct key_event event)
{
    app_key(game->app, &event);
    headless_draw(game);
}

static void wait_until_keys_count(struct headless *game)
{
    for (int i = 0; i < MOST_WAITS && app_guards_keys(game->app) && !game->app->done; i++)
        app_update(game->app, game->app->now + WAIT_S);
}

void headless_press(struct headless *game, uint32_t code)
{
    wait_until_keys_count(game);
    const bool types = code < CODE_UP && text_char_width(code) >= 0;
    headless_send(game, (struct key_event){.code = key_lower_case(code), .text = types ? code : 0});
}

void headless_type(struct headless *game, const char *keys)
{
    while (*keys)
        headless_press(game, text_next(&keys));
}

void headless_go_to(struct headless *game, const char *label)
{
    char wanted[128];
    snprintf(wanted, sizeof wanted, "> %s", label);
    for (int i = 0; !strstr(headless_draw(game), wanted); i++) {
        ck_require(i < MOST_ROWS, "no row \"%s\" in:\n%.3000s", label, game->text.data);
        headless_press(game, CODE_DOWN);
    }
}

void headless_click(struct headless *game, const char *text, int offset)
{
    wait_until_keys_count(game);
    const char *screen = headless_draw(game), *found = strstr(screen, text);
    ck_assert_contains(screen, text);
    struct key_event click = {.kind = KEY_KIND_MOUSE, .code = CODE_MOUSE_LEFT};
    for (; screen < found; screen++) {
        click.x = *screen == '\n' ? 0 : click.x + 1;
        click.y += *screen == '\n';
    }
    click.x += offset;
    headless_send(game, click);
}
