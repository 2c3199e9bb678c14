#include "driftty/input/key_help.h"

#include "driftty/base/text.h"
#include "support/suite.h"

START_TEST(the_line_names_the_keys_of_the_scheme_in_force)
{
    struct bindings bindings = bindings_default();
    struct key_help help = {
        .bindings = &bindings, .steering = STEERING_GUIDED, .seats = 1, .car = CAR_DRIFTER};
    ck_assert_str_eq(key_help_line(&help, 60).text,
                     "Up go  Left/Right turn  Down brake  Space handbrake  ? help");
    ck_assert_str_eq(
        key_help_line(&help, 78).text,
        "Up go  Left/Right turn  Down brake  Space handbrake  B view  V style  ? help");
    help.items = true;
    ck_assert_str_eq(
        key_help_line(&help, 78).text,
        "Left/Right turn  Down brake  Space handbrake  E item  B view  V style  ? help");
    help.steering = STEERING_HOLD;
    ck_assert_str_eq(key_help_line(&help, 64).text,
                     "arrows drive  Space handbrake  E item  B view  V style  ? help");
    help.seats = 2;
    ck_assert_str_eq(key_help_line(&help, 20).text, "WASD drive  E item");
    help.seat = 1;
    ck_assert(binding_parse(&bindings.of[1][ACTION_HANDBRAKE], "semicolon", NULL));
    ck_assert_str_eq(key_help_line(&help, 64).text,
                     "arrows drive  ; handbrake  Enter item  B view  V style  ? help");
    help.pad = true;
    ck_assert_str_eq(key_help_key(&help, ACTION_USE).text, "RB");
}
END_TEST

START_TEST(the_rows_list_both_key_sets_for_someone_alone)
{
    const struct bindings bindings = bindings_default();
    const struct key_help help = {.bindings = &bindings, .steering = STEERING_POINT, .seats = 1};
    struct key_help_row rows[KEY_HELP_MAX_ROWS];
    ck_assert_int_gt(key_help_rows(&help, rows), 8);
    ck_assert_str_eq(rows[0].keys.text, "Up, W");
    ck_assert_str_eq(rows[0].meaning, "drive north");
}
END_TEST

static bool mentions(const struct key_help *help, const char *word)
{
    struct key_help_row rows[KEY_HELP_MAX_ROWS];
    bool found = strstr(key_help_line(help, 100).text, word);
    for (int row = key_help_rows(help, rows) - 1; row >= 0; row--)
        found |= strstr(rows[row].meaning, word) != NULL;
    return found;
}

START_TEST(only_a_car_that_has_them_is_told_of_a_boost_and_a_drift_key)
{
    const struct bindings bindings = bindings_default();
    struct key_help help = {.bindings = &bindings, .steering = STEERING_GUIDED, .seats = 1};
    ck_assert(mentions(&help, "handbrake") && !mentions(&help, "drift") &&
              !mentions(&help, "boost"));
    help.car = CAR_RALLY;
    ck_assert(mentions(&help, "drift") && mentions(&help, "boost"));
    ck_assert(!mentions(&help, "hunters") && mentions(&help, "next car"));
    help.no_other_cars = true;
    ck_assert(!mentions(&help, "next car"));
    help.arena = true;
    ck_assert(mentions(&help, "swing") && !mentions(&help, "boost") && mentions(&help, "hunters"));
}
END_TEST

static void check_fit(const struct key_help *help)
{
    for (int width = 0; width <= 60; width += 10)
        ck_require(text_width(key_help_line(help, width).text) <= width, "%s",
                   key_help_line(help, width).text);
    struct key_help_row rows[KEY_HELP_MAX_ROWS];
    const int count = key_help_rows(help, rows);
    ck_require(count <= KEY_HELP_MAX_ROWS, "%d rows", count);
    for (int i = 0; i < count; i++)
        ck_require(text_width(rows[i].keys.text) <= KEY_HELP_KEYS_WIDTH &&
                       text_width(rows[i].meaning) <= KEY_HELP_MEANING_WIDTH,
                   "%s: %s", rows[i].keys.text, rows[i].meaning);
}

START_TEST(everything_fits_its_stated_width)
{
    struct bindings bindings = bindings_default();
    ck_assert(
        binding_parse(&bindings.of[1][ACTION_LEFT], "page-down mouse-middle delete 日", NULL));
    for (int steering = STEERING_HOLD; steering < STEERINGS; steering++) {
        ck_assert_int_le(text_width(key_help_schemes[steering]), 56);
        for (int bits = 0; bits < 64; bits++)
            check_fit(&(struct key_help){&bindings, (enum steering)steering, (bits & 3) == 3,
                                         1 + (bits & 1), bits & 32 ? CAR_DRIFTER : CAR_CLASSIC,
                                         bits & 4, bits & 8, bits & 16, false, !(bits & 12)});
    }
}
END_TEST

START_TEST(a_click_is_listed_only_where_the_mouse_steers_or_aims)
{
    const struct bindings bindings = bindings_default();
    for (int use = 0; use < 3; use++) {
        const struct key_help help = {.bindings = &bindings,
                                      .seats = 2,
                                      .items = true,
                                      .steering = use == 1 ? STEERING_MOUSE : STEERING_GUIDED,
                                      .arena = use == 2};
        struct key_help_row rows[KEY_HELP_MAX_ROWS];
        bool click = false;
        for (int row = key_help_rows(&help, rows) - 1; row >= 0; row--)
            click |= strncmp(rows[row].keys.text, "E, ", 3) == 0;
        ck_assert_int_eq(click, use > 0);
    }
}
END_TEST

START_TEST(a_row_for_a_way_of_steering_is_listed_only_with_it)
{
    const struct bindings bindings = bindings_default();
    for (enum steering steering = STEERING_HOLD; steering < STEERINGS; steering++) {
        for (int pad = 0; pad <= 1; pad++) {
            const struct key_help help = {&bindings, steering, .seats = 1, .pad = pad};
            struct key_help_row rows[KEY_HELP_MAX_ROWS];
            int diagonals = 0, sticks = 0, pointers = 0;
            for (int i = key_help_rows(&help, rows) - 1; i >= 0; i--) {
                diagonals += text_same(rows[i].keys.text, "two together");
                sticks += text_same(rows[i].keys.text, "stick, triggers");
                pointers += text_same(rows[i].keys.text, "mouse");
            }
            ck_assert_int_eq(diagonals, steering == STEERING_POINT);
            ck_assert_int_eq(sticks, pad);
            ck_assert_int_eq(pointers, steering == STEERING_MOUSE);
        }
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_row_for_a_way_of_steering_is_listed_only_with_it,
                     only_a_car_that_has_them_is_told_of_a_boost_and_a_drift_key,
                     the_line_names_the_keys_of_the_scheme_in_force,
                     the_rows_list_both_key_sets_for_someone_alone,
                     everything_fits_its_stated_width,
                     a_click_is_listed_only_where_the_mouse_steers_or_aims);
}
