#include "config.h"
#include "support/screen.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

#define LOOP "x,y\n300,0\n600,0\n600,200\n300,200\n300,400\n0,400\n0,0\n"

START_TEST(the_track_goes_to_standard_output_and_what_was_done_to_standard_error)
{
    text_file_write("Park Lane.CSV", LOOP);
    const struct shell_result result =
        shell_run("driftty import 'Park Lane.CSV' --length real --road-width 14 >park.track");
    ck_assert_int_eq(result.status, 0);
    ck_assert_contains(result.err, "CSV, 7 points; closed a gap of 300 m; the real 2000 m");
    ck_assert_contains(text_file_read("park.track"), "name = Park Lane\n");
    ck_assert_contains(text_file_read("park.track"), " 14\n");
    ck_assert_contains(shell_expect("driftty check park.track"), "ok: circuit, 19");
    ck_assert_contains(shell_expect("cat Park* | driftty import - --name Mine 2>/dev/null"),
                       "name = Mine\n");
    ck_assert_int_eq(shell_run("driftty import Park* --length 5").status, 2);
    ck_assert_int_eq(shell_run("driftty import Park* --landscape moon").status, 2);
    const char *hilly = shell_expect("driftty import Park* --hills --landscape City 2>/dev/null");
    ck_assert_contains(hilly, "landscape = city\n");
    ck_assert_contains(hilly, " height ");
    ck_assert_int_eq(shell_run("driftty import park.track").status, 1);
}

START_TEST(a_loop_races_as_its_import_does_and_a_track_file_is_one_under_any_name)
{
    text_file_write("loop.csv", LOOP);
    shell_expect("driftty import loop.csv >track.csv 2>/dev/null &&"
                 "driftty sim --seed 1 --laps 1 --track track.csv >a &&"
                 "driftty sim --seed 1 --laps 1 --track loop.csv | cmp - a");
    shell_expect("for name in loop.tcx loop.JSON loop.vbo; do cp loop.csv $name &&"
                 "driftty sim --seed 1 --laps 1 --track $name | cmp - a || exit; done");
}

START_TEST(the_editor_opens_a_loop_and_never_saves_over_it)
{
    text_file_write("loop.csv", LOOP);
    struct screen *screen = SCREEN_START((struct screen_options){0}, TEST_PROGRAM, "edit",
                                         "./loop.csv", "--audio", "off");
    screen_expect(screen, "A rival laps in");
    screen_type(screen, "s");
    screen_expect(screen, "Name it");
    screen_type(screen, "\r");
    screen_expect(screen, "Saved as loop.track");
    screen_close(screen);
    ck_assert_str_eq(text_file_read("loop.csv"), LOOP);
    shell_expect(
        "driftty import loop.csv 2>/dev/null | cmp - .local/share/driftty/tracks/loop.track");
}

int main(void)
{
#ifndef HAVE_IMPORT
    suite_skip("this build has no importer");
#endif
    return SUITE_RUN(the_track_goes_to_standard_output_and_what_was_done_to_standard_error,
                     a_loop_races_as_its_import_does_and_a_track_file_is_one_under_any_name,
                     the_editor_opens_a_loop_and_never_saves_over_it);
}
