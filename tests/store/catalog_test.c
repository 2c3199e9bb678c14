#include "driftty/store/catalog.h"

#include "support/suite.h"
#include "support/text_file.h"

#define SMALL "[tiles]\nrow = \"/>\\\"\nrow = \"| |\"\nrow = \"\\-/\"\n"

static void check_loads(const char *wanted, const char *title)
{
    struct track track;
    struct error error = {0};
    ck_assert_msg(catalog_load(wanted, &track, NULL, &error), "%s", error.text);
    ck_assert_str_eq(track.source.title, title);
    track_free(&track);
}

static void check_fails(const char *wanted, const char *part)
{
    struct track track;
    struct error error = {0};
    ck_assert(!catalog_load(wanted, &track, NULL, &error));
    ck_assert_contains(error.text, part);
}

START_TEST(race_tracks_come_first_and_the_oval_before_all)
{
    struct catalog catalog = catalog_scan();
    ck_assert_str_eq(catalog.entries[0].name, "oval");
    ck_assert_double_gt(catalog.entries[0].length, 500);
    for (int i = 1; i < catalog.count; i++) {
        ck_assert(!catalog.entries[i].broken && !catalog.entries[i].path);
        ck_assert(catalog.entries[i - 1].kind != TRACK_ARENA ||
                  catalog.entries[i].kind == TRACK_ARENA);
    }
    catalog_free(&catalog);
}

START_TEST(the_players_tracks_follow_with_the_broken_last)
{
    text_file_write(catalog_own_path("a-broken").text, "[tiles]\nsize = big\n");
    text_file_write(catalog_own_path("mine").text, "[track]\nname = My own\nlaps = 7\n" SMALL);
    text_file_write(paths_user(PATH_DATA, "mine.track").text, SMALL);
    text_file_write(paths_user(PATH_DATA, "stray.track").text, SMALL);
    struct catalog catalog = catalog_scan();
    const struct catalog_entry *own = &catalog.entries[catalog.count - 3];
    ck_assert_ptr_null(own[-1].path);
    ck_assert_str_eq(own[0].title, "My own");
    ck_assert_int_eq(own[0].laps, 7);
    ck_assert_str_eq(own[1].title, "stray");
    ck_assert(own[2].broken);
    ck_assert_contains(own[2].error.text, "tracks/a-broken.track:2: size must be");
    catalog_free(&catalog);
}

START_TEST(a_track_is_found_by_name_or_by_path)
{
    text_file_write("here.track", SMALL);
    text_file_write("oval", SMALL);
    text_file_write(catalog_own_path("v1.2").text, SMALL);
    check_loads("HARBOUR", "Harbour");
    check_loads("harbour.track", "Harbour");
    check_loads("here.track", "here");
    check_loads("oval", "Oval");
    check_loads("./oval", "oval");
    check_loads("v1.2", "v1.2");
    check_fails("harbor", "harbor: no such track or file; did you mean harbour?");
    check_fails("qqqqqq", "\"driftty tracks\" lists");
    check_fails("./missing.track", "./missing.track: ");
}

START_TEST(of_two_files_with_one_name_the_first_is_listed)
{
    text_file_write(catalog_own_path("mine").text, "[track]\nname = First\n" SMALL);
    text_file_write(paths_user(PATH_DATA, "mine.track").text, SMALL);
    text_file_write(paths_user(PATH_DATA, "mine.TRACK").text, SMALL);
    struct catalog catalog = catalog_scan();
    ck_assert_str_eq(catalog.entries[catalog.count - 1].title, "First");
    ck_assert_ptr_null(catalog.entries[catalog.count - 2].path);
    catalog_free(&catalog);
}
END_TEST

START_TEST(the_players_file_takes_a_shipped_tracks_place_but_not_in_a_cup)
{
    struct track track;
    text_file_write(catalog_own_path("oval").text, SMALL);
    check_loads("oval", "oval");
    ck_assert(catalog_load_shipped("oval", &track, NULL));
    ck_assert_str_eq(track.source.title, "Oval");
    track_free(&track);
}

START_TEST(a_name_cannot_leave_the_players_folder)
{
    ck_assert_contains(catalog_own_path("../../x").text, "/driftty/tracks/_.-..-x.track");
}

START_TEST(a_list_reads_a_players_file_only_when_it_is_asked_for)
{
    text_file_write(catalog_own_path("mine").text, "nonsense");
    struct catalog catalog = catalog_list();
    text_file_write(catalog_own_path("mine").text, "[track]\nname = Later\n" SMALL);
    ck_assert_str_eq(catalog_entry_at(&catalog, catalog.count - 1)->title, "Later");
    catalog_free(&catalog);
}

int main(void)
{
    return SUITE_RUN(
        race_tracks_come_first_and_the_oval_before_all,
        the_players_tracks_follow_with_the_broken_last, a_track_is_found_by_name_or_by_path,
        the_players_file_takes_a_shipped_tracks_place_but_not_in_a_cup,
        of_two_files_with_one_name_the_first_is_listed, a_name_cannot_leave_the_players_folder,
        a_list_reads_a_players_file_only_when_it_is_asked_for);
}
