#include "driftty/screens/screens.h"

#include "driftty/base/rng.h"
#include "support/headless.h"
#include "support/suite.h"
#include "support/text_file.h"

#define CONFIG ".config/driftty/config.ini"
#define TO_CONTROLS "\t\t"
#define TO_ABOUT "["
#define expect(text) ck_assert_contains(headless_draw(&game), text)
#define expect_no(text) ck_assert_ptr_null(strstr(headless_draw(&game), text))

static struct headless game;
static const struct settings *settings;
static int restarts;

static void restart(struct app *app, void *owner)
{
    ck_assert_int_eq(app->screen_count, 0);
    ++*(int *)owner;
}

static void open_with(bool kiosk, bool racing)
{
    headless_start(&game, kiosk);
    settings = &game.app->config.settings;
    settings_screen_open(game.app, racing ? restart : NULL, &restarts);
}

static void type_at(const char *label, const char *keys)
{
    headless_go_to(&game, label);
    headless_type(&game, keys);
}

static void expect_setting(const char *name, const char *value)
{
    const struct formatted_text actual = setting_format(setting_find(name), settings);
    ck_assert_str_eq(actual.text, value);
}

START_TEST(every_setting_can_be_reached_in_the_smallest_window)
{
    open_with(false, false);
    game.terminal.width = APP_MIN_WIDTH;
    game.terminal.height = APP_MIN_HEIGHT;
    type_at("More", "\r");
    enum setting_tab tab = TAB_GAME;
    for (int i = 0; i < setting_count; i++) {
        for (; tab < setting_table[i].tab; tab++)
            headless_type(&game, "\t");
        headless_go_to(&game, setting_table[i].label);
    }
    headless_stop(&game);
}
END_TEST

START_TEST(keys_and_clicks_change_a_setting_and_save_it_at_once)
{
    open_with(false, false);
    type_at("Name", "\rZoë; q\r");
    type_at("Laps", "ll");
    type_at("Cars", "\r99\r");
    expect("\"99\" is not a whole number from 1 to 12");
    headless_type(&game, "\r7\033\r8\r");
    game.app->now += 60;
    headless_click(&game, "Display", 0);
    headless_click(&game, "[ on ]", 1);
    ck_assert_contains(text_file_read(CONFIG), "[game]\nname = \"Zoë; q\"\nlaps = 5\ncars = 8\n\n"
                                               "[display]\nskid_marks = off\n");
    headless_stop(&game);
}
END_TEST

START_TEST(the_preview_follows_the_track)
{
    open_with(false, false);
    expect("Sample: ");
    type_at("Seed", "l");
    expect_setting("game.seed", "1");
    headless_press(&game, CODE_END);
    ck_assert_ptr_null(strstr(headless_draw(&game), "Detours"));
    type_at("More", "\r");
    expect("> Width");
    type_at("Detours", "\r0\r");
    expect("Track: 694 m");
    type_at("Width", "l");
    expect("Track: 754 m");
    headless_stop(&game);
}
END_TEST

START_TEST(the_preview_follows_the_hills)
{
    open_with(false, false);
    game.app->config.settings.game.layout = LAYOUT_MIXED;
    type_at("Seed", "\r9\r"); /* which is a figure of eight on hills */
    char flat[sizeof "Track: 1,000 m"];
    text_copy(flat, sizeof flat, strstr(headless_draw(&game), "Track: "));
    type_at("Hills", "l");
    expect_setting("game.hills", "on");
    expect_no(flat);
    headless_stop(&game);
}
END_TEST

START_TEST(a_key_in_use_is_swapped_moved_or_left)
{
    open_with(false, false);
    headless_type(&game, TO_CONTROLS);
    type_at("Throttle ", "\rs");
    expect("\"s\" is already Brake (player 1)");
    headless_type(&game, "\033");
    expect_setting("controls.throttle", "w, pad-a");
    headless_type(&game, "\rs\r");
    expect_setting("controls.throttle", "pad-a, s");
    expect_setting("controls.brake", "pad-b, w");
    headless_type(&game, "+/\r");
    expect_setting("controls.throttle", "pad-a, s, /");
    expect_setting("controls.p2_handbrake", "pad-x, pad-lb");

    type_at("Keys of", "l");
    type_at("Left", "\rq");
    ck_assert_contains(text_file_read(CONFIG), "p2_left = pad-left, q\n");
    type_at("Pause", "\177");
    expect_setting("controls.pause", "escape");

    type_at("Back to defaults", "\r\r");
    expect_setting("controls.pause", "escape");
    type_at("Back to defaults", "\r\t\r");
    const struct bindings defaults = bindings_default();
    ck_assert_mem_eq(&settings->input.bindings, &defaults, sizeof defaults);
    headless_stop(&game);
}
END_TEST

START_TEST(a_rebinding_takes_a_gamepad_button_or_gives_up_by_itself)
{
    open_with(false, false);
    headless_type(&game, TO_CONTROLS);
    type_at("Rescue", "\r");
    game.app->pads[0] = (struct pad_state){.connected = true, .pressed = 1U << PAD_GUIDE};
    headless_draw(&game);
    game.app->pads[0] = (struct pad_state){0};
    const struct binding *rescue = &settings->input.bindings.of[0][ACTION_RESCUE];
    ck_assert(rescue->codes[0] == 'r' && rescue->codes[1] == PAD_CODE(PAD_GUIDE));

    headless_type(&game, "\r");
    expect("Press the new key");
    game.app->now += 11;
    expect_no("Press the new key");
    headless_stop(&game);
}
END_TEST

START_TEST(the_live_display_lights_what_is_pressed)
{
    open_with(false, false);
    headless_type(&game, TO_CONTROLS);
    type_at("Try the controls", "\r");
    expect_no("(*)");
    headless_type(&game, " d");
    expect("(*) Handbrake");
    expect("-|###");
    game.app->now += 2;
    expect_no("(*)");
    headless_type(&game, "\033");
    expect("Keys of");
    headless_stop(&game);
}
END_TEST

START_TEST(a_restart_is_offered_only_for_what_defines_a_race)
{
    static const struct {
        const char *label, *keys;
        int restarts;
    } visits[] = {
        {"Zoom", "lq", 0},   {"Laps", "lhq", 0},   {"Laps", "lql\r", 0},
        {"Laps", "lq\r", 1}, {"Restart", "\r", 1},
    };
    for (int i = 0; i < COUNT_OF(visits); i++) {
        restarts = 0;
        open_with(false, true);
        type_at(visits[i].label, visits[i].keys);
        ck_assert(game.app->done);
        ck_assert_int_eq(restarts, visits[i].restarts);
        headless_stop(&game);
    }
}
END_TEST

START_TEST(warnings_and_files_are_shown_but_never_in_a_kiosk)
{
    text_file_write(CONFIG, "[game]\nlaps = 0\n");
    open_with(false, false);
    expect("1 warning");
    headless_type(&game, TO_ABOUT);
    expect("~/.config/driftty/config.ini:2: game.laps");
    headless_press(&game, CODE_PAGE_DOWN);
    expect("~/.local/share/driftty");
    headless_stop(&game);

    open_with(true, false);
    game.terminal.height = 60;
    type_at("Laps", "l");
    for (int tab = 0; tab < SETTING_TABS; tab++) {
        expect_no("/driftty");
        expect_no("Device");
        headless_type(&game, "\t");
    }
    ck_assert_int_eq(settings->game.laps, 4);
    ck_assert_str_eq(text_file_read(CONFIG), "[game]\nlaps = 0\n");
    headless_stop(&game);
}
END_TEST

START_TEST(whatever_is_pressed_the_file_holds_what_is_in_force)
{
    static const uint32_t codes[] = {CODE_DOWN,  CODE_DOWN,  CODE_DOWN, CODE_LEFT,   CODE_RIGHT,
                                     CODE_ENTER, CODE_ENTER, CODE_TAB,  CODE_DELETE, '+',
                                     '"',        ';',        '5',       's'};
    static struct config saved;
    struct rng rng = rng_make(1, 0);
    text_file_write(CONFIG, "[audio]\nenabled=off\n[controls]\ngamepad=off\n");
    /* A kiosk's screen leaves the host's sound and gamepads alone. */
    open_with(true, false);
    game.app->config.saving = true;
    for (int i = 0; i < 600; i++)
        headless_press(&game, codes[rng_below(&rng, COUNT_OF(codes))]);
    ck_assert(config_load(&saved, NULL, NULL));
    ck_assert_msg(saved.warnings.count == 0, "%s", saved.warnings.kept[0].text);
    for (int i = 0; i < setting_count; i++)
        ck_require(setting_same(&setting_table[i], &saved.settings, settings), "%s",
                   setting_table[i].name);
    headless_stop(&game);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        every_setting_can_be_reached_in_the_smallest_window,
        keys_and_clicks_change_a_setting_and_save_it_at_once, the_preview_follows_the_track,
        the_preview_follows_the_hills, a_key_in_use_is_swapped_moved_or_left,
        a_rebinding_takes_a_gamepad_button_or_gives_up_by_itself,
        the_live_display_lights_what_is_pressed, a_restart_is_offered_only_for_what_defines_a_race,
        warnings_and_files_are_shown_but_never_in_a_kiosk,
        whatever_is_pressed_the_file_holds_what_is_in_force);
}
