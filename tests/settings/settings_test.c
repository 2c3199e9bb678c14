#include "driftty/settings/settings.h"

#include <stdio.h>

#include "driftty/os/file.h"
#include "support/suite.h"

enum { MANUAL_MAX_BYTES = 1 << 20 };

static struct formatted_text parsed(const char *name, const char *text)
{
    struct settings settings = settings_default();
    const struct settings before = settings;
    struct error error;
    if (setting_parse(setting_find(name), &settings, text, &error))
        return setting_format(setting_find(name), &settings);
    ck_assert(setting_same(setting_find(name), &settings, &before));
    struct formatted_text message;
    snprintf(message.text, sizeof message.text, "%.200s", error.text);
    return message;
}

static void expect_parsed(const char *const cases[][3], int count)
{
    for (int i = 0; i < count; i++) {
        const struct formatted_text result = parsed(cases[i][0], cases[i][1]);
        ck_assert_str_eq(result.text, cases[i][2]);
    }
}

START_TEST(values_read_as_people_write_them)
{
    static const char *const cases[][3] = {
        {"game.items", "YES", "on"},
        {"game.items", "true", "on"},
        {"display.minimap", "0", "off"},
        {"game.detour", "0,35", "0.35"},
        {"game.detour", "35%", "0.35"},
        {"audio.engine", "55 %", "55"},
        {"game.tile_size", "22.5 m", "22.5"},
        {"game.laps", "07", "7"},
        {"Display.Style", "Blocks", "blocks"},
        {"audio.enabled", "no", "off"},
        {"game.name", " \x1b[2JA very long name", "[2JA very lo"},
        {"controls.brake", "J  Pad-B", "j, pad-b"},
    };
    expect_parsed(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(a_wrong_value_changes_nothing_and_says_what_is_allowed)
{
    static const char *const cases[][3] = {
        {"game.laps", "0", "\"0\" is not a whole number from 1 to 99"},
        {"game.laps", "2.5", "\"2.5\" is not a whole number from 1 to 99"},
        {"game.laps", "5%", "\"5%\" is not a whole number from 1 to 99"},
        {"game.laps", "4294967299", "\"4294967299\" is not a whole number from 1 to 99"},
        {"game.detour", "nan", "\"nan\" is not a number from 0 to 1"},
        {"game.detour", "", "\"\" is not a number from 0 to 1"},
        {"game.items", "maybe", "\"maybe\" is not on or off"},
        {"display.style", "1", "\"1\" is not ascii or blocks"},
        {"game.seed", "a\nb", "\"a?b\" is not printable text of at most 127 bytes"},
    };
    expect_parsed(cases, COUNT_OF(cases));
}
END_TEST

START_TEST(every_step_of_every_setting_reads_back_and_touches_no_other)
{
    const struct settings defaults = settings_default();
    for (int i = 0; i < setting_count; i++) {
        const struct setting *setting = &setting_table[i];
        ck_assert_ptr_eq(setting_find(setting->name), setting);
        struct settings stepped = defaults, copy = defaults;
        for (int step = 0; step < 300; step++) {
            ck_require(
                setting_parse(setting, &copy, setting_format(setting, &stepped).text, NULL) &&
                    setting_same(setting, &copy, &stepped),
                "%s", setting->name);
            setting_step(setting, &stepped, step < 101 ? -1 : 1);
        }
        for (int other = 0; other < setting_count; other++)
            ck_require(other == i || setting_same(&setting_table[other], &copy, &defaults),
                       "%s changes %s", setting->name, setting_table[other].name);
    }
}
END_TEST

START_TEST(numbers_step_to_round_values_and_choices_go_round)
{
    struct settings settings = settings_default();
    settings.game.detour = 0.12;
    setting_step(setting_find("game.detour"), &settings, 1);
    ck_assert(settings.game.detour == 0.15);
    settings.fps = 7;
    for (int i = 0; i < 3; i++) {
        setting_step(setting_find("display.fps"), &settings, -1);
        ck_assert_int_eq(settings.fps, i == 0 ? 5 : 1);
    }
    setting_step(setting_find("game.mode"), &settings, -1);
    ck_assert_int_eq(settings.game.mode, MODES - 1);
}
END_TEST

START_TEST(every_action_of_both_players_has_a_key)
{
    int bindings = 0;
    for (int i = 0; i < setting_count; i++) {
        const struct setting *setting = &setting_table[i];
        if (setting->type == SETTING_BINDING) {
            bindings++;
            ck_assert_str_eq(setting_key(setting) + (setting->target.player ? strlen("p2_") : 0),
                             actions[setting->target.action].name);
        }
    }
    ck_assert_int_eq(bindings, ACTIONS + DRIVING_ACTIONS);
}
END_TEST

START_TEST(only_what_defines_a_race_asks_for_a_restart)
{
    const struct settings before = settings_default();
    struct settings after = before;
    after.view.zoom = 150;
    after.game.autopilot = true;
    ck_assert(!settings_differ(&before, &after, SETTING_DEFINES_RACE));
    after.game.laps = 9;
    ck_assert(settings_differ(&before, &after, SETTING_DEFINES_RACE));
    ck_assert(!settings_differ(&before, &after, SETTING_SHAPES_TRACK));
}
END_TEST

/* On one line, without mdoc's quotes and guards. */
static struct buffer read_manual(void)
{
    struct buffer source = {0}, flat = {0};
    ck_assert(file_read(TEST_SOURCE_DIR "/man/driftty-config.5", MANUAL_MAX_BYTES, &source, NULL));
    for (const char *at = source.data; *at; at++)
        if (*at == '\n')
            buffer_add_char(&flat, ' ');
        else if (!strchr("\"\\&", *at))
            buffer_add_char(&flat, *at);
    buffer_free(&source);
    return flat;
}

static void expect_item(const char *manual, const struct setting *setting)
{
    const struct settings defaults = settings_default();
    const struct formatted_text value = setting_format(setting, &defaults);
    char wanted[2 * sizeof value];
    snprintf(wanted, sizeof wanted, ".Ss [%s]", setting_section(setting).text);
    const char *section = strstr(manual, wanted);
    ck_assert_ptr_nonnull(section);
    snprintf(wanted, sizeof wanted, ".It Cm %s No = %s %s ", setting_key(setting),
             value.text[0] ? "Li" : "Qq", value.text);
    const char *item = strstr(section, wanted), *next_section = strstr(section + 1, ".Ss ");
    ck_assert_msg(item && (!next_section || item < next_section), "no %s", wanted);

    if (setting->type == SETTING_CHOICE)
        snprintf(wanted, sizeof wanted, "%s.", setting_allowed(setting).text);
    else if (setting->type == SETTING_INT || setting->type == SETTING_REAL)
        snprintf(wanted, sizeof wanted, "from %g to %g", setting->min, setting->max);
    const char *range = strstr(item, wanted);
    ck_assert_msg(range && range < strstr(item + 1, ".It "), "%s lacks %s", setting->name, wanted);
}

START_TEST(the_manual_gives_every_key_its_default_and_range)
{
    struct buffer manual = read_manual();
    for (int i = 0; i < setting_count; i++)
        expect_item(buffer_text(&manual), &setting_table[i]);
    int items = 0;
    for (const char *at = buffer_text(&manual); (at = strstr(at, ".It Cm ")); at++)
        items++;
    ck_assert_int_eq(items, setting_count);
    buffer_free(&manual);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        values_read_as_people_write_them, a_wrong_value_changes_nothing_and_says_what_is_allowed,
        every_step_of_every_setting_reads_back_and_touches_no_other,
        numbers_step_to_round_values_and_choices_go_round, every_action_of_both_players_has_a_key,
        only_what_defines_a_race_asks_for_a_restart,
        the_manual_gives_every_key_its_default_and_range);
}
