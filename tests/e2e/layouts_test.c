/* --layout, --reverse and --hills, as a script meets them. */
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

START_TEST(hills_go_into_files_and_replays_and_are_the_same_either_way)
{
    shell_expect("set -- --seed 1 --laps 1 --cars 2 --format json;"
                 "driftty dump --seed 1 --hills --format track >a.track &&"
                 "grep -qx 'format = 2' a.track &&"
                 "driftty sim \"$@\" --track a.track | grep -o 'hash.\\{20\\}' >hash &&"
                 "driftty sim \"$@\" --hills --record a.replay | grep -f hash &&"
                 "driftty replay --verify a.replay");
    shell_expect("heights() { driftty dump --track grandprix --hills --format json \"$@\" |"
                 "  grep -o 'elevation[^,]*' | sort; };"
                 "heights >forwards && test -s forwards && heights --reverse | cmp - forwards");
    ck_assert_contains(shell_expect("driftty dump --seed 3 --hills --format json"), "elevation");
    shell_expect("! driftty dump --seed 3 --format json | grep elevation");
}
END_TEST

START_TEST(on_hills_one_mixed_circuit_in_five_is_an_eight_with_a_bridge)
{
    ck_assert_str_eq(shell_expect("set -- dump --seed 0 --count 20 --layout mixed --format json;"
                                  "driftty \"$@\" --hills | grep -c 'eight.*bridges.*clearance';"
                                  "driftty \"$@\" | grep -c '\"circuit\",\"reverse'"),
                     "2\n10\n");
}
END_TEST

START_TEST(a_config_gives_hills_but_not_to_the_daily_or_with_defaults)
{
    text_file_write("my.ini", "[game]\nhills = yes\n");
    shell_expect("driftty dump --config my.ini | grep hilly &&"
                 "driftty dump --config my.ini --daily --hills | grep hilly &&"
                 "! driftty dump --config my.ini --daily | grep hilly &&"
                 "! driftty dump --config my.ini --defaults | grep hilly");
}
END_TEST

START_TEST(what_has_no_layout_or_direction_says_so)
{
    ck_assert_contains(shell_expect("! driftty dump --track oval --layout ring 2>&1"),
                       "--layout does not go with --track");
    ck_assert_contains(shell_expect("! driftty sim --mode pursuit --reverse 2>&1"),
                       "an arena has no direction");
    ck_assert_contains(shell_expect("! driftty sim --mode pursuit --hills 2>&1"),
                       "an arena is always flat");
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_config_chooses_the_layout_but_not_for_the_daily_or_with_defaults,
                     a_dumped_circuit_is_the_same_race_and_replays_verify,
                     printed_text_names_the_layout_and_the_direction,
                     hills_go_into_files_and_replays_and_are_the_same_either_way,
                     on_hills_one_mixed_circuit_in_five_is_an_eight_with_a_bridge,
                     a_config_gives_hills_but_not_to_the_daily_or_with_defaults,
                     what_has_no_layout_or_direction_says_so);
}
