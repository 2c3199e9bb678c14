#include "driftty/session/race_setup.h"

#include <inttypes.h>
#include <stdio.h>

#include "driftty/base/text.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

static struct race_setup usual(void)
{
    const struct settings settings = settings_default();
    return race_setup_make(&settings, 1);
}

/* Runs the command that the results screen would give through `sim`, under a hostile config. */
static void expect_command_reproduces(struct race_setup setup)
{
    struct track track;
    ck_assert(race_setup_load_track(&setup, &track, NULL));
    struct race_plan plan = race_setup_plan(&setup, &track);
    struct race *race = race_new(&track, &plan);
    struct buffer command = {0};
    race_setup_command(&setup, race, &command);
    race_free(race);

    plan.rules.players = 0;
    race = race_new(&track, &plan);
    while (!race->world.over)
        race_step(race, NULL);
    char hash[32];
    snprintf(hash, sizeof hash, "%016" PRIx64, world_hash(&race->world));
    text_file_write(
        "other.ini",
        "[game]\nlayout=bubbles\nwidth=9\ndetour=0\nlaps=7\ncars=2\nitems=on\nmode=drift\n");
    ck_assert_contains(
        shell_expect("driftty sim --config other.ini%s", command.data + strlen("driftty play")),
        hash);
    buffer_free(&command);
    race_free(race);
    track_free(&track);
}

START_TEST(the_command_gives_anyone_the_same_race)
{
    struct race_setup setup = usual();
    expect_command_reproduces(setup);
    race_setup_make_daily(&setup, (struct clock_date){"2031-02-03"});
    setup.plan.rules.laps = 1;
    setup.plan.rules.items = true;
    setup.plan.difficulty = DIFFICULTY_HARD;
    expect_command_reproduces(setup);

    setup = usual();
    text_file_write("it's $HOME.track",
                    "[track]\nlaps = 2\n[tiles]\nrow = \"/>\\\"\nrow = \"\\-/\"\n");
    text_copy(setup.track, sizeof setup.track, "./it's $HOME.track");
    expect_command_reproduces(setup);
    setup.fixed_laps = true;
    expect_command_reproduces(setup);
}
END_TEST

START_TEST(the_menus_draw_the_rivals_from_the_seed_and_a_cup_keeps_them)
{
    const struct settings settings = settings_default();
    struct race_setup setup = race_setup_make_for_menu(&settings, 1);
    const struct track road = {0};
    setup.plan.rules.mode = MODE_CUP;
    unsigned met = 0;
    for (setup.plan.rules.seed = 1; setup.plan.rules.seed <= 20; setup.plan.rules.seed++) {
        setup.round = 0;
        const struct field first = race_setup_plan(&setup, &road).rules.field;
        setup.round = CUP_ROUNDS - 1;
        const struct field last = race_setup_plan(&setup, &road).rules.field;
        for (int n = 0; n < setup.plan.rules.cars - 1; n++) {
            ck_assert_int_eq(field_rival(&first, n), field_rival(&last, n));
            met |= 1U << field_rival(&first, n);
        }
    }
    ck_assert_uint_eq(met, (1U << ROSTER_RIVALS) - 1);

    setup.round = 0;
    setup.plan.rules.mode = MODE_RACE;
    setup.plan.rules.laps = 1;
    expect_command_reproduces(setup);

    struct race_setup same[] = {setup, setup, usual()};
    rules_set_car(&same[0].plan.rules, CAR_CLASSIC);
    race_setup_make_daily(&same[1], (struct clock_date){"2031-02-03"});
    rules_set_car(&same[2].plan.rules, CAR_DRIFTER);
    for (int i = 0; i < COUNT_OF(same); i++)
        ck_assert_int_eq(race_setup_plan(&same[i], &road).rules.field.count, 0);
}

START_TEST(the_command_carries_the_layout_and_the_direction)
{
    struct race_setup setup = usual();
    race_setup_make_daily(&setup, (struct clock_date){"2031-02-04"});
    setup.plan.rules.laps = 1;
    setup.plan.rules.cars = 2;
    for (int layout = 0; layout <= LAYOUT_MIXED; layout++) {
        setup.layout = (enum layout)layout;
        setup.reverse = layout != LAYOUT_BUBBLES;
        expect_command_reproduces(setup);
    }
    text_copy(setup.track, sizeof setup.track, "oval");
    setup.fixed_laps = true;
    expect_command_reproduces(setup);
}
END_TEST

START_TEST(the_menus_take_bubbles_and_circuits_in_turn_unless_the_settings_choose)
{
    struct settings settings = settings_default();
    struct race_setup setup = race_setup_make_for_menu(&settings, 1);
    setup.plan.rules.mode = MODE_CUP;
    for (int i = 0; i < 20; i++) {
        const enum layout first = race_setup_layout(&setup);
        setup.round = 1;
        const enum layout second = race_setup_layout(&setup);
        ck_assert(layout_has_tiles(first) != layout_has_tiles(second) && first != LAYOUT_RING &&
                  second != LAYOUT_RING);
        race_setup_reseed(&setup, &settings);
        ck_assert(layout_has_tiles(race_setup_layout(&setup)) == layout_has_tiles(second));
    }
    ck_assert_int_eq(race_setup_make(&settings, 1).layout, LAYOUT_RING);
    text_copy(settings.game.seed, sizeof settings.game.seed, "42");
    ck_assert_int_eq(race_setup_make_for_menu(&settings, 1).layout, LAYOUT_RING);
    settings.game.layout = LAYOUT_CIRCUIT;
    ck_assert_int_eq(race_setup_make_for_menu(&settings, 1).layout, LAYOUT_CIRCUIT);
}
END_TEST

START_TEST(a_date_and_a_cup_give_the_tracks_that_they_always_have)
{
    struct race_setup setup = usual();
    race_setup_make_daily(&setup, (struct clock_date){"2031-02-03"});
    setup.plan.rules.mode = MODE_CUP;
    struct buffer text = {0};
    for (setup.round = 0; setup.round < 5; setup.round++) {
        const struct bubble_plan plan = race_setup_bubble(&setup);
        buffer_printf(&text, "%" PRIu64 " %dx%d %g; ", plan.seed, plan.width, plan.height,
                      plan.tile_size);
    }
    ck_assert_str_eq(
        text.data,
        "20310203 7x13 30; 5313786 5x15 30; 5221218 9x12 30; 7421895 6x17 30; 8394695 8x16 30; ");
    buffer_free(&text);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_menus_draw_the_rivals_from_the_seed_and_a_cup_keeps_them,
                     the_command_carries_the_layout_and_the_direction,
                     the_menus_take_bubbles_and_circuits_in_turn_unless_the_settings_choose,
                     the_command_gives_anyone_the_same_race,
                     a_date_and_a_cup_give_the_tracks_that_they_always_have);
}
