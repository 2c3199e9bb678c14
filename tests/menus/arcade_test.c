/* What an arcade's visitor sees: the welcome, their account, the title and the leaderboards. */
#include "driftty/base/text.h"
#include "driftty/career/leaderboards.h"
#include "driftty/menus/title_screen.h"
#include "driftty/screens/race_screen.h"
#include "menus/screens.h"
#include "support/headless.h"
#include "support/suite.h"
#include "support/visitors.h"

#define ANN "ssh-ed25519 AAAAann"
#define BOB "ssh-ed25519 AAAAbob"

struct login_rig {
    struct headless game;
    struct visit visit;
};

static struct login_rig one, two;

static void stay(struct app *app, const void *owner)
{
    (void)app, (void)owner;
}

static const char *log_in(struct login_rig *rig, const char *key)
{
    headless_start(&rig->game, true);
    struct app *app = rig->game.app;
    visit_identify(&rig->visit, key);
    app->profile.visit = &rig->visit;
    if (app_has_visitor(app))
        profile_use_visitor_files(&app->profile, &app->config);
    title_screen_open(app);
    title_screen_ask_name(app, stay, NULL);
    return headless_draw(&rig->game);
}

static const char *type(struct login_rig *rig, const char *keys)
{
    headless_type(&rig->game, keys);
    return headless_draw(&rig->game);
}

static const char *choose(struct login_rig *rig, const char *label)
{
    headless_go_to(&rig->game, label);
    return type(rig, "\r");
}

static const char *name_of(const struct login_rig *rig)
{
    return rig->game.app->config.settings.game.names[0];
}

START_TEST(a_name_is_asked_once_and_two_logins_keep_both_their_changes)
{
    visitors_add(BOB, "Bob");
    ck_assert_contains(log_in(&one, ANN), "Type your name");
    ck_assert_contains(type(&one, "bob\r"), "bob is someone else's name");
    type(&one, "Ann\r");
    ck_assert_ptr_null(strstr(log_in(&two, ANN), "Type your name"));

    struct login_rig *const rigs[] = {&one, &two};
    for (int i = 0; i < COUNT_OF(rigs); i++)
        career_progress_load(rigs[i]->game.app);
    for (int i = 0; i < COUNT_OF(rigs); i++) {
        struct app *app = rigs[i]->game.app;
        struct settings wanted = app->config.settings;
        if (i == 0)
            wanted.game.car = CAR_RALLY;
        else
            wanted.game.laps = 7;
        app_change_settings(app, &wanted);
        app->career->lessons[i] = LESSON_PASSED;
        career_progress_save(app);
        headless_stop(&rigs[i]->game);
    }

    log_in(&one, ANN);
    log_in(&two, BOB);
    const struct settings *settings = &one.game.app->config.settings;
    const struct career *career = career_progress_load(one.game.app);
    ck_assert(settings->game.car == CAR_RALLY && settings->game.laps == 7);
    ck_assert(career->lessons[0] && career->lessons[1]);
    ck_assert_str_eq(name_of(&one), "Ann");
    ck_assert_int_ne(two.game.app->config.settings.game.laps, 7);
    ck_assert(!career_progress_load(two.game.app)->lessons[0]);
    headless_stop(&one.game);
    headless_stop(&two.game);
}
END_TEST

START_TEST(a_guest_cannot_take_an_owned_name_at_the_welcome_or_in_the_settings)
{
    visitors_add(ANN, "Ann");
    log_in(&one, NULL);
    ck_assert_contains(type(&one, "ANN\r"), "someone else's");
    type(&one, "Kim\r");
    struct settings wanted = one.game.app->config.settings;
    text_copy(wanted.game.names[0], NAME_SIZE, "Ann");
    text_copy(wanted.game.names[1], NAME_SIZE, "Ann");
    app_change_settings(one.game.app, &wanted);
    ck_assert_str_eq(name_of(&one), "Kim");
    ck_assert_str_eq(one.game.app->config.settings.game.names[1], "");
    ck_assert(!one.game.app->config.saving);
    headless_stop(&one.game);
}
END_TEST

START_TEST(the_account_renames_adds_a_key_and_forgets)
{
    const uint64_t id = visitors_add(ANN, "Ann");
    log_in(&one, ANN);
    choose(&one, "More");
    ck_assert_contains(choose(&one, "Account"), "You are Ann");
    type(&one, "\t\rAnna\r");
    ck_assert_str_eq(name_of(&one), "Anna");
    const char *line = strstr(type(&one, "\r\t\t\r"), "Code: ");
    ck_assert_ptr_nonnull(line);
    char code[VISIT_CODE_SIZE];
    text_copy(code, sizeof code, line + strlen("Code: "));

    log_in(&two, BOB);
    type(&two, code);
    ck_assert_contains(type(&two, "\r"), "This key is now yours too, Anna");
    ck_assert_str_eq(name_of(&two), "Anna");
    headless_stop(&two.game);

    ck_assert_contains(type(&one, "\r\r\t\t\t\r"), "for good");
    type(&one, "\t\r");
    ck_assert(one.game.app->done);
    headless_stop(&one.game);
    ck_assert(!file_exists(visitor_path(id, "").text));
}
END_TEST

START_TEST(the_title_has_todays_best_and_says_once_who_has_beaten_you)
{
    const uint64_t ann = visitors_add(ANN, "Ann"), bob = visitors_add(BOB, "Bob");
    visitors_add_lap(clock_today().text, ann, 21.5);
    visitors_add_lap(clock_today().text, bob, 22);
    visitors_add_lap("oval", ann, 20);
    visitors_add_lap("oval", bob, 19);
    const char *title = log_in(&one, ANN);
    ck_assert_contains(title, "Bob beat you on Oval");
    ck_assert_contains(strstr(title, "1 Ann"), "21.50");
    ck_assert_contains(title, "2 Bob");
    headless_stop(&one.game);
    ck_assert_ptr_null(strstr(log_in(&one, ANN), "beat you"));
    headless_stop(&one.game);
}
END_TEST

START_TEST(a_leaderboard_shows_leaders_and_neighbours_and_races_a_ghost)
{
    const struct clock_date today = clock_today();
    visitors_fill(100);
    visitors_fill_leaderboard(today.text, 100);
    const uint64_t ann = visitors_add(ANN, "Ann"), bob = visitors_add(BOB, "Bob");
    visitors_add_lap(today.text, ann, 26.05);
    visitors_add_lap(today.text, bob, 26.02);
    visitors_add_lap("2020-01-31", bob, 30);
    log_in(&one, ANN);
    const char *const parts[] = {"Bob has beaten you. You are 62nd of 102", "1   Driver1 ",
                                 "62 * Ann", "63   Driver61"};
    choose(&one, "Leaderboards");
    for (int i = 0; i < COUNT_OF(parts); i++)
        ck_assert_contains(headless_draw(&one.game), parts[i]);
    ck_assert_contains(type(&one, "\r"), "The ghost is a lap of 26.02 by Bob");
    type(&one, "\033q");
    headless_press(&one.game, CODE_LEFT);
    ck_assert_contains(strstr(headless_draw(&one.game), "Daily 2020-01-31"), "1   Bob");
    ck_assert_contains(type(&one, "\t"), "Nobody has a lap here yet");
    headless_stop(&one.game);
}
END_TEST

/* The autopilot's lap is passed off as the visitor's. */
START_TEST(a_saved_race_goes_to_the_leaderboard_and_the_visitors_own_records)
{
    const uint64_t ann = visitors_add(ANN, "Ann");
    log_in(&one, ANN);
    static struct race_session session;
    struct leaderboard_track today;
    ck_assert(leaderboard_track_load(&today, clock_today().text));
    race_session_start(&session, &today.setup, &today.track);
    race_session_record(&session);
    while (session.race->world.progress[0].laps == 0)
        race_session_step(&session, NULL);
    race_session_finish(&session);
    session.race->assisted = false;
    race_screen_save(one.game.app, &session, false);
    race_session_free(&session);
    ck_assert_contains(headless_draw(&one.game), "Your lap is 1st on the leaderboard");
    ck_assert_uint_gt(file_folder_bytes(visitor_path(ann, "records").text), 0);
    choose(&one, "Daily");
    ck_assert_contains(type(&one, "\t"), "You are 1st of 1.");
    headless_stop(&one.game);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_name_is_asked_once_and_two_logins_keep_both_their_changes,
                     a_guest_cannot_take_an_owned_name_at_the_welcome_or_in_the_settings,
                     the_account_renames_adds_a_key_and_forgets,
                     the_title_has_todays_best_and_says_once_who_has_beaten_you,
                     a_leaderboard_shows_leaders_and_neighbours_and_races_a_ghost,
                     a_saved_race_goes_to_the_leaderboard_and_the_visitors_own_records);
}
