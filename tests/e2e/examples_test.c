#include "support/shell.h"
#include "support/suite.h"

START_TEST(the_manuals_examples_run_as_written)
{
    shell_expect("sed -n -e 's/^\\$ //p' -e '/^    /p' '%s/man/driftty-scripting.6' >examples &&"
                 "bash -e -o pipefail examples >log",
                 TEST_SOURCE_DIR);
    ck_assert_contains(shell_expect("cat log"), "seven.replay: verified");
}
END_TEST

START_TEST(the_readmes_scripts_run_as_written)
{
    shell_expect("sed -n '/^## Scripting/,/^## Limits/p' '%s/README.md' |"
                 "grep '^driftty ' >examples && bash -e -o pipefail examples >log",
                 TEST_SOURCE_DIR);
    ck_assert_contains(shell_expect("cat log"), "tile size");
}
END_TEST

/* Writes the page's literal blocks to example1, example2 and so on. */
static void extract_files(const char *page)
{
    shell_expect("awk '/^.Ed/ { on = 0 } on { gsub(/\\\\e/, \"\\\\\"); print >(\"example\" n) }"
                 "/^.Bd/ { on = 1; n++ }' '%s/man/%s'",
                 TEST_SOURCE_DIR, page);
}

START_TEST(the_manuals_files_read_without_a_warning)
{
    extract_files("driftty-config.5");
    ck_assert_contains(shell_expect("driftty config --config example1"), "\nlaps = 5\n");
    extract_files("driftty-track.5");
    ck_assert_str_eq(shell_expect("driftty check example* | grep -c ok:"), "3\n");
}
END_TEST

START_TEST(the_manual_names_every_json_field)
{
    ck_assert_str_eq(
        shell_expect(
            "mkdir -p .local/share/driftty/records && cp '%s/tests/fixtures/format1.records' "
            ".local/share/driftty/records/0000000000000001.records;"
            "sed -n '/^.Sh JSON/,/^.Sh EXIT/p' '%s/man/driftty-scripting.6' |"
            "grep '^.\\(It \\)*Li ' >named;"
            "for words in records tracks 'dump --daily' 'dump --track yard' 'dump --track floe' "
            "'sim --seed 1 --mode cup --laps 1' 'sim --seed 1 --parked' "
            "'sim --seed 1 --mode pursuit'; do "
            "driftty $words --format json; done | jq -r '.. | objects | keys[]' | sort -u |"
            "while read -r field; do grep -qw \"$field\" named || echo \"$field\"; done",
            TEST_SOURCE_DIR, TEST_SOURCE_DIR),
        "");
}
END_TEST

static const char *complete(const char *words)
{
    return shell_expect("bash -c '. \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1));"
                        "_driftty driftty \"${COMP_WORDS[$# - 1]}\" \"${COMP_WORDS[$# - 2]}\"; "
                        "echo \"${COMPREPLY[*]}\"' "
                        "'%s/src/cli/completion/driftty' driftty %s",
                        TEST_SOURCE_DIR, words);
}

START_TEST(bash_completes_commands_flags_tracks_and_settings)
{
    ck_assert_str_eq(complete("d"), "dump doctor\n");
    ck_assert_str_eq(complete("sim --pa"), "--parked\n");
    ck_assert_str_eq(complete("dump --lap"), "\n");
    ck_assert_str_eq(complete("play --track harb"), "harbour\n");
    ck_assert_str_eq(complete("sim --mode = d"), "drift\n");
    ck_assert_str_eq(complete("edit harb"), "harbour\n");
    ck_assert_str_eq(complete("--set audio.ty"), "audio.tyres=\n");
}
END_TEST

int main(void)
{
    suite_require_program("bash");
    suite_require_program("jq");
    return SUITE_RUN(the_manuals_examples_run_as_written, the_readmes_scripts_run_as_written,
                     the_manuals_files_read_without_a_warning, the_manual_names_every_json_field,
                     bash_completes_commands_flags_tracks_and_settings);
}
