#include "cli/commands.h"

#include <stdio.h>

#include "driftty/settings/settings.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

#define MANUAL TEST_SOURCE_DIR "/man/"
#define COMPLETIONS TEST_SOURCE_DIR "/src/cli/completion/"

/* Whether some item of a list in the page names it. */
static bool has_item(const char *page, const char *macro, const char *name)
{
    char wanted[64];
    const int length = snprintf(wanted, sizeof wanted, " %s%s", macro, name);
    for (const char *item = strstr(page, "\n.It "); item; item = strstr(item + 1, "\n.It ")) {
        const char *found = strstr(item, wanted);
        if (found && found < strchr(item + 1, '\n') && strchr(" \n", found[length]))
            return true;
    }
    return false;
}

static void expect_choices(const char *text, const struct flag_info *flag, const char *before,
                           const char *between)
{
    const struct setting *setting = flag->setting ? setting_find(flag->setting) : NULL;
    if (!setting || !flag->argument || setting->type != SETTING_CHOICE)
        return;
    struct buffer list = {0};
    buffer_printf(&list, "-%s%s", flag->name, before);
    for (int i = 0; i <= (int)setting->max; i++)
        buffer_printf(&list, "%s%s", i ? between : "", setting->choices[i]);
    ck_assert_contains(text, list.data);
    buffer_free(&list);
}

START_TEST(the_manual_has_every_command_flag_and_choice)
{
    for (int i = SUBCOMMAND_PLAY; i < SUBCOMMANDS; i++) {
        const char *name = subcommands[i].name;
        ck_assert_msg(has_item(text_file_read(MANUAL "driftty.6"), "Cm ", name), "no %s", name);
        const char *named =
            shell_expect("cat '" MANUAL
                         "'$(driftty %s --help | sed -n 's/.*The manual is \\(.*\\)(6).$/\\1/p').6",
                         name);
        ck_assert_msg(has_item(named, "Cm ", name), "%s --help names the wrong page", name);
    }
    const char *page = shell_expect("grep -h '^\\.It ' '" MANUAL "'*.6");
    for (int i = 0; i < FLAGS; i++) {
        ck_assert_msg(has_item(page, "Fl -", flags[i].name), "no --%s", flags[i].name);
        expect_choices(page, &flags[i], " Cm ", " | ");
    }
}
END_TEST

START_TEST(the_manuals_have_no_other_flag)
{
    ck_assert_str_eq(
        shell_expect(
            "driftty --help >help; cat '%s'/man/driftty*.[56] | grep -o 'Fl -[a-z-]*' | sort -u |"
            "while read -r _ flag; do grep -q -e \"^  -$flag \" help || echo \"$flag\"; done",
            TEST_SOURCE_DIR),
        "");
}
END_TEST

START_TEST(no_page_of_the_manual_is_over_700_lines)
{
    ck_assert_str_eq(shell_expect("awk 'FNR == 701 { print FILENAME }' '" MANUAL "'*.[56]"), "");
}
END_TEST

START_TEST(a_commands_help_leaves_out_flags_that_it_accepts_and_ignores)
{
    ck_assert_str_eq(shell_expect("driftty import --help | grep -o '^  --[a-z-]*' | tr -d ' \\n'"),
                     "--hills--length--road-width--name--landscape--help");
    ck_assert_contains(shell_expect("driftty replay --help"), "--view");
    ck_assert_contains(shell_expect("driftty cars --view chase --fps 30"), "rally");
}
END_TEST

START_TEST(help_gives_the_true_range_of_each_number_within_80_columns)
{
    for (int i = 0; i < FLAGS; i++) {
        const struct setting *setting = flags[i].setting ? setting_find(flags[i].setting) : NULL;
        ck_assert(setting || !flags[i].setting);
        if (!setting || (setting->type != SETTING_INT && setting->type != SETTING_REAL))
            continue;
        char range[64];
        snprintf(range, sizeof range, "%g to %g", setting->min, setting->max);
        ck_assert_contains(flags[i].help, range);
    }
    ck_assert_str_eq(shell_expect("driftty --help | awk 'length > 80'"), "");
}
END_TEST

START_TEST(the_completions_offer_every_choice)
{
    for (int i = 0; i < FLAGS; i++) {
        expect_choices(text_file_read(COMPLETIONS "driftty"), &flags[i], ") words='", " ");
        expect_choices(text_file_read(COMPLETIONS "_driftty"), &flags[i], " '(", " ");
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_manual_has_every_command_flag_and_choice, the_manuals_have_no_other_flag,
                     no_page_of_the_manual_is_over_700_lines,
                     a_commands_help_leaves_out_flags_that_it_accepts_and_ignores,
                     help_gives_the_true_range_of_each_number_within_80_columns,
                     the_completions_offer_every_choice);
}
