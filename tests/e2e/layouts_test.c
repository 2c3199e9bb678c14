/* --layout and --reverse, as a script meets them. */
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

START_TEST(a_config_chooses_the_layout_but_not_for_the_daily_or_with_defaults)
{
    text_file_write("my.ini", "[game]\nlayout = circuit\n");
    ck_assert_contains(shell_expect("driftty dump --format json --config my.ini"),
                       "\"layout\":\"circuit\"");
    ck_assert_contains(shell_expect("driftty dump --format json --config my.ini --defaults"),
                       "\"layout\":\"ring\"");
    ck_assert_contains(shell_expect("driftty dump --format json --config my.ini --daily"),
                       "\"layout\":\"ring\"");
    ck_assert_contains(
        shell_expect("driftty dump --format json --daily --layout bubbles"),
        "\"width\":7,\"height\":7,\"detour\":0.7,\"tile_size\":30,\"layout\":\"bubbles\"");
}
END_TEST

START_TEST(a_dumped_circuit_is_the_same_race_and_replays_verify)
{
    shell_expect("set -- --seed 1 --laps 1 --cars 2 --reverse --format json;"
                 "driftty dump --seed 1 --layout circuit --format track >a.track &&"
                 "driftty sim \"$@\" --track a.track | grep -o 'hash.\\{20\\}' >hash &&"
                 "driftty sim \"$@\" --layout circuit --record a.replay | grep -f hash &&"
                 "driftty sim \"$@\" --layout bubbles --record b.replay &&"
                 "driftty replay --verify a.replay && driftty replay --verify b.replay");
}
END_TEST

START_TEST(printed_text_names_the_layout_and_the_direction)
{
    ck_assert_contains(shell_expect("driftty dump --seed 3 --layout mixed --reverse"),
                       "seed 3 circuit reversed: ");
    ck_assert_contains(shell_expect("driftty dump --seed 3 --layout mixed --mode cup"),
                       "cup 2/5 seed 3 mixed: seed ");
    ck_assert_contains(shell_expect("driftty dump --track oval --reverse --format json"),
                       " reversed\",\"reverse\":true");
}
END_TEST

START_TEST(what_has_no_layout_or_direction_says_so)
{
    ck_assert_contains(shell_expect("! driftty dump --track oval --layout ring 2>&1"),
                       "--layout does not go with --track");
    ck_assert_contains(shell_expect("! driftty sim --mode pursuit --reverse 2>&1"),
                       "an arena has no direction");
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_config_chooses_the_layout_but_not_for_the_daily_or_with_defaults,
                     a_dumped_circuit_is_the_same_race_and_replays_verify,
                     printed_text_names_the_layout_and_the_direction,
                     what_has_no_layout_or_direction_says_so);
}
