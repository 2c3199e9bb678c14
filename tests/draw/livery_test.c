#include "driftty/draw/livery.h"

#include "driftty/game/roster.h"
#include "support/suite.h"
#include "support/view_rig.h"

START_TEST(every_car_has_its_own_colour_and_mark)
{
    for (int i = 0; i < VIEW_PALETTES * RULES_MAX_PLAYERS; i++) {
        const struct rules rules = {.cars = RULES_MAX_CARS, .players = 1 + i % RULES_MAX_PLAYERS};
        const enum view_palette palette = (enum view_palette)(i / RULES_MAX_PLAYERS);
        for (int a = 0; a < rules.cars; a++) {
            for (int b = 0; b < a; b++) {
                ck_assert_int_ne(livery_of(&rules, a, palette).color,
                                 livery_of(&rules, b, palette).color);
                ck_assert_int_ne(livery_of(&rules, a, palette).mark,
                                 livery_of(&rules, b, palette).mark);
            }
        }
    }
}
END_TEST

START_TEST(every_driver_sees_their_own_car_as_a_lone_player_does)
{
    const struct rules shared = {.cars = RULES_MAX_CARS, .players = 5}, alone = {.players = 1};
    const struct livery lone = livery_of(&alone, 0, VIEW_PALETTE_STANDARD);
    for (int own = 0; own < shared.players; own++) {
        for (int car = 0; car < shared.cars; car++) {
            const struct livery seen = livery_seen_from(&shared, car, own, VIEW_PALETTE_STANDARD);
            ck_assert_int_eq(seen.color == lone.color, car == own);
            ck_assert_int_eq(seen.mark, car == own
                                            ? lone.mark
                                            : livery_of(&shared, car, VIEW_PALETTE_STANDARD).mark);
        }
    }
}
END_TEST

START_TEST(a_rivals_mark_is_its_initial)
{
    static const char players[RULES_MAX_PLAYERS][NAME_SIZE] = {""};
    struct rules rules = {.cars = RULES_MAX_CARS};
    for (int kind = CAR_CLASSIC; kind <= CAR_DRIFTER; kind++) {
        rules_set_car(&rules, (enum car_kind)kind);
        struct roster roster;
        roster_fill(&roster, &rules, players);
        ck_assert_str_eq(roster.names[0], kind == CAR_CLASSIC ? "Blue" : "Baron");
        for (int car = 0; car < rules.cars; car++)
            ck_assert_int_eq(livery_of(&rules, car, VIEW_PALETTE_STANDARD).mark,
                             roster.names[car][0]);
    }
}
END_TEST

START_TEST(a_paint_is_no_rivals_colour_and_stays_on_its_car_for_every_driver)
{
    struct rules rules = {.cars = RULES_MAX_CARS, .players = 2};
    const struct rules rivals = {.cars = RULES_MAX_CARS};
    for (int paint = 1; paint < CAR_PAINTS; paint++) {
        rules.looks[1] = (struct car_look){(uint8_t)paint, 42};
        for (enum view_palette palette = 0; palette < VIEW_PALETTES; palette++) {
            for (int own = NO_CAR; own < rules.players; own++) {
                const struct livery seen = livery_seen_from(&rules, 1, own, palette);
                ck_assert(seen.color == car_paints[paint].color && seen.number == 42);
                ck_assert_int_eq(livery_seen_from(&rules, 0, own, palette).number, 0);
            }
            for (int car = 0; car < rivals.cars; car++)
                ck_assert_int_ne(livery_of(&rivals, car, palette).color, car_paints[paint].color);
        }
    }
}

int main(void)
{
    return SUITE_RUN(a_paint_is_no_rivals_colour_and_stays_on_its_car_for_every_driver,
                     every_car_has_its_own_colour_and_mark,
                     every_driver_sees_their_own_car_as_a_lone_player_does,
                     a_rivals_mark_is_its_initial);
}
