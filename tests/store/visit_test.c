/* Who a visitor is, what they and the host can change, and the limits of logins. */
#include "driftty/store/visit.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driftty/base/text.h"
#include "driftty/store/leaderboard.h"
#include "support/suite.h"
#include "support/visitors.h"

#define DAY "2030-01-31"
#define ANN "ssh-ed25519 AAAAann"
#define BOB "ssh-ed25519 AAAAbob"
#define LAPTOP "ssh-ed25519 AAAAlaptop"

static struct error error;
static unsigned free_mib = 1000;

/* Stands in for the system's, so that a test can fill the disk. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int statvfs(const char *restrict path, struct statvfs *restrict disk)
{
    (void)path;
    *disk = (struct statvfs){.f_frsize = 1 << 20, .f_bavail = free_mib};
    return 0;
}

static struct visit visit_of(const char *key)
{
    struct visit visit;
    visit_identify(&visit, key);
    return visit;
}

/* It lasts until the next call. */
static const char *name_of(const char *key)
{
    static struct visit visit;
    visit = visit_of(key);
    return visit.visitor.name;
}

static int count_files(const char *folder)
{
    struct file_list list = file_list(visitors_path(folder).text, "");
    const int count = list.count;
    file_list_free(&list);
    return count;
}

static int count_lines(void)
{
    struct leaderboard leaderboard;
    ck_assert(leaderboard_load(&leaderboard, DAY, NULL));
    free(leaderboard.lines);
    return leaderboard.count;
}

/* A visit in a process of its own, which ends with the test. If it is refused, `error` says why. */
static pid_t log_in(const char *key, const char *address, int max_visitors)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGTERM, SIG_DFL);
        struct visit visit = visit_of(key);
        error = (struct error){""};
        const bool started = visit_start(&visit, address, max_visitors, &error);
        if (!started)
            visit_end(&visit);
        if (write(ends[1], &error, sizeof error) > 0 && started)
            pause();
        _exit(0);
    }
    ck_assert_int_eq(read(ends[0], &error, sizeof error), sizeof error);
    close(ends[0]);
    close(ends[1]);
    return child;
}

static void kill_login(pid_t login)
{
    kill(login, SIGKILL);
    waitpid(login, NULL, 0);
}

START_TEST(a_key_keeps_its_name_and_only_its_hash_is_stored)
{
    const uint64_t id = visitors_add(ANN, "Ann \"#1\"");
    struct visit visit = visit_of(ANN);
    ck_assert(visit_start(&visit, "192.0.2.7", 8, NULL));
    visit_end(&visit);
    ck_assert_str_eq(name_of(ANN), "Ann \"#1\"");
    ck_assert_int_eq(visitor_load(id).visits, 2);
    ck_assert_str_eq(name_of(BOB), "");
    struct buffer file = {0};
    ck_assert(file_read(visitor_path(id, "about.visitor").text, 4096, &file, NULL));
    ck_assert(!strstr(file.data, "AAAA") && !strstr(file.data, "192.0"));
    buffer_free(&file);
}
END_TEST

START_TEST(an_owned_name_is_refused_to_others_until_it_is_given_up)
{
    visitors_add(ANN, "Änn");
    struct visit ann = visit_of(ANN), bob = visit_of(BOB), guest = visit_of(NULL);
    ck_assert(!visit_take_name(&bob, "äNN", &error));
    ck_assert_contains(error.text, "someone else's");
    ck_assert(!visit_take_name(&guest, "Ä\u200bnn", NULL));
    ck_assert(visit_take_name(&guest, "Kim", NULL));
    ck_assert_str_eq(guest.visitor.name, "");
    const char *const given_out[] = {"guest", "Player", "Änn 2", "", "12345-67890"};
    for (int i = 0; i < COUNT_OF(given_out); i++)
        ck_assert(!visit_take_name(&bob, given_out[i], NULL));
    ck_assert(visit_take_name(&ann, "ÄNN", NULL));
    ck_assert(!visit_take_name(&bob, "Änn", NULL));
    ck_assert(visit_take_name(&ann, "Anna", NULL));
    ck_assert_int_eq(count_files("index"), 2);
    ck_assert(visit_take_name(&bob, "Änn", NULL));
}
END_TEST

START_TEST(a_code_adds_one_key_while_it_is_fresh)
{
    const uint64_t id = visitors_add(ANN, "Ann");
    struct visit ann = visit_of(ANN), laptop = visit_of(LAPTOP), bob = visit_of(BOB);
    char code[VISIT_CODE_SIZE];
    ck_assert(visit_make_code(&ann, code, NULL));
    struct visitor stale = visitor_load(id);
    stale.code_until -= VISIT_CODE_MINUTES + 1;
    ck_assert(visitor_save(&stale, NULL));
    ck_assert(!visit_use_code(&laptop, code, NULL));

    ck_assert(visit_make_code(&ann, code, NULL));
    *strchr(code, '-') = ' ';
    ck_assert(visit_is_code(code));
    ck_assert(!visit_use_code(&(struct visit){0}, code, NULL));
    ck_assert(visit_use_code(&laptop, code, NULL));
    ck_assert(!visit_use_code(&bob, code, NULL));
    ck_assert_uint_eq(visit_of(LAPTOP).visitor.id, id);
    ck_assert_str_eq(name_of(ANN), "Ann");

    ck_assert(visit_make_code(&ann, code, NULL));
    for (int i = 0; i < 4; i++)
        ck_assert(!visit_use_code(&bob, "1111111", NULL));
    ck_assert(!visit_use_code(&bob, code, &error));
    ck_assert_contains(error.text, "too many");
}
END_TEST

START_TEST(someone_forgotten_leaves_nothing)
{
    const uint64_t id = visitors_add(ANN, "Ann");
    visitors_add_lap(DAY, id, 20);
    struct visit ann = visit_of(ANN);
    ck_assert(visit_start(&ann, NULL, 8, NULL));
    const pid_t other = log_in(ANN, NULL, 8);
    ck_assert(!visit_forget(&ann, &error));
    ck_assert_contains(error.text, "another login");
    kill_login(other);
    ck_assert(visit_forget(&ann, NULL));
    visit_end(&ann);
    ck_assert(!file_exists(visitor_path(id, "").text));
    ck_assert(!file_exists(leaderboard_ghost_path(DAY, id).text));
    ck_assert_int_eq(count_files("index") + count_lines(), 0);
}
END_TEST

START_TEST(logins_are_limited_for_a_key_an_address_and_the_whole)
{
    pid_t logins[8];
    for (int i = 0; i < COUNT_OF(logins); i++) {
        logins[i] = log_in(i < 4 ? ANN : NULL, i < 4 ? NULL : "192.0.2.7", 8);
        ck_assert_str_eq(error.text, "");
    }
    log_in(BOB, NULL, 8);
    ck_assert_contains(error.text, "this arcade is full, at its limit of 8");
    log_in(ANN, NULL, 9);
    ck_assert_contains(error.text, "you have 4 logins");
    kill_login(logins[0]);
    log_in(BOB, "192.0.2.7", 8);
    ck_assert_contains(error.text, "full for your address");
    logins[0] = log_in(ANN, "192.0.2.8", 8);
    ck_assert_str_eq(error.text, "");
    for (int i = 0; i < COUNT_OF(logins); i++)
        kill_login(logins[i]);
}
END_TEST

START_TEST(a_ban_ends_logins_and_hides_laps_and_outlasts_a_removal)
{
    visitors_add_lap(DAY, visitors_add(ANN, "Ann"), 20);
    const pid_t ann = log_in(ANN, NULL, 8), bob = log_in(BOB, NULL, 8);
    ck_assert(visitors_apply(VISITOR_BAN, "ann", NULL));
    int status = 0;
    waitpid(ann, &status, 0);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    ck_assert_int_eq(waitpid(bob, NULL, WNOHANG), 0);
    kill_login(bob);
    ck_assert_int_eq(count_lines(), 0);
    log_in(ANN, NULL, 8);
    ck_assert_contains(error.text, "banned");

    ck_assert(visitors_apply(VISITOR_UNBAN, "Ann", NULL));
    ck_assert_int_eq(count_lines(), 1);
    ck_assert(visitors_apply(VISITOR_BAN, "Ann", NULL));
    ck_assert(visitors_apply(VISITOR_REMOVE, "Ann", NULL));
    ck_assert(visit_of(ANN).visitor.banned);
    ck_assert(visitors_apply(VISITOR_UNBAN, "Ann", NULL));
    ck_assert_int_eq(count_lines(), 0);
    ck_assert(visitors_apply(VISITOR_REMOVE, "Ann", NULL));
    ck_assert(!visitors_apply(VISITOR_REMOVE, "Ann", &error));
    ck_assert_contains(error.text, "no visitor is called \"Ann\"");
}
END_TEST

/* Bob has locked the slot that Ann had, and has yet to write his ids there. */
START_TEST(a_ban_spares_a_login_that_has_just_taken_over_a_slot)
{
    visitors_add(ANN, "Ann");
    const pid_t ann = log_in(ANN, NULL, 8);
    const int online = open(visitors_path("online").text, O_RDWR);
    uint64_t ids[2];
    ck_assert_int_eq(pread(online, ids, sizeof ids, 0), sizeof ids);
    kill_login(ann);
    const pid_t bob = log_in(BOB, NULL, 8);
    ck_assert_int_eq(pwrite(online, ids, sizeof ids, 0), sizeof ids);
    close(online);
    ck_assert(visitors_apply(VISITOR_BAN, "Ann", NULL));
    kill(bob, SIGKILL);
    int status = 0;
    waitpid(bob, &status, 0);
    ck_assert_int_eq(WTERMSIG(status), SIGKILL);
}
END_TEST

static uint64_t add_absent(const char *name, bool banned)
{
    struct visitor visitor = visitor_load(visitors_add(name, name));
    visitor.banned = banned;
    visitor.last = (struct clock_date){"2001-01-01"};
    ck_assert(visitor_save(&visitor, NULL));
    return visitor.id;
}

/* Each link to a file counts as a copy of it. */
START_TEST(all_of_the_arcades_files_count_toward_its_limit_of_2_gib)
{
    static uint64_t noise[1 << 18];
    for (int i = 0; i < COUNT_OF(noise); i++)
        noise[i] = (uint64_t)i * 0x9e3779b97f4a7c15U;
    const struct path folder = visitor_path(visitors_add(ANN, "Ann"), "ghosts");
    ck_assert(file_save("2mib", noise, sizeof noise, NULL) && paths_make_folder(folder.text, NULL));
    for (int i = 0; i < 1024; i++)
        ck_require(link("2mib", paths_join(folder.text, text_format("%d", i).text).text) == 0,
                   "link %d", i);
    ck_assert(file_save(visitors_path("size").text, "1 0", 3, NULL)); /* from an hour long past */
    struct visit bob = visit_of(BOB);
    ck_assert(!visit_take_name(&bob, "Bob", &error));
    ck_assert_contains(error.text, "holds 2048 MiB");

    ck_assert(visitors_apply(VISITOR_REMOVE, "Ann", NULL));
    ck_assert(file_save(visitors_path("size").text, "1 2048", 6, NULL));
    ck_assert(visit_take_name(&bob, "Bob", NULL));
}
END_TEST

START_TEST(a_full_arcade_keeps_new_people_out_unless_an_absent_visitor_never_raced)
{
    visitors_add(ANN, "Ann");
    add_absent("Banned", true);
    add_absent("Unused", false);
    ck_assert(paths_make_folder(visitor_path(add_absent("Racer", false), "records").text, NULL));
    ck_assert(
        file_save(visitor_path(add_absent("Learner", false), "progress.career").text, "", 0, NULL));
    struct visit ann = visit_of(ANN), bob = visit_of(BOB), third = visit_of(LAPTOP);
    free_mib = 99;
    ck_assert(!visit_take_name(&bob, "Bob", &error));
    ck_assert_contains(error.text, "less than 100 MiB free");
    ck_assert(visit_take_name(&ann, "Anna", NULL));
    free_mib = 100;

    const int folder = open(visitors_path("visitors").text, O_RDONLY);
    for (int people = 5; people < 19999; people++) /* a link is cheaper than a folder */
        ck_require(symlinkat(".", folder, text_format("%d", people).text) == 0, "link %d", people);
    close(folder);
    ck_assert(visit_take_name(&bob, "Bob", NULL));
    ck_assert(!visit_take_name(&third, "Bob", NULL));
    ck_assert_str_eq(name_of("Unused"), "Unused");
    visitors_add("Dee", "Dee");
    ck_assert_str_eq(name_of("Unused"), "");
    ck_assert(!visit_take_name(&third, "Cy", &error));
    ck_assert_contains(error.text, "knows 20000 people");
    ck_assert(visit_take_name(&ann, "Ann", NULL));
}
END_TEST

START_TEST(an_index_entry_that_a_killed_save_left_is_not_believed)
{
    const uint64_t id = visitors_add(ANN, "Ann");
    const struct path path = visitor_path(id, "about.visitor");
    struct buffer before = {0};
    ck_assert(file_read(path.text, 4096, &before, NULL));
    visitors_add(ANN, "Zed");
    ck_assert(file_save(path.text, before.data, before.size, NULL));
    buffer_free(&before);
    ck_assert_uint_ne(visitors_add(BOB, "Zed"), id);
}
END_TEST

START_TEST(a_damaged_file_is_set_aside_and_a_newer_one_left_alone)
{
    const uint64_t id = visitors_add(ANN, "Ann");
    const struct path path = visitor_path(id, "about.visitor");
    static const char cut[] = "[visitor]\nformat = 1\nname = Ann\nvis",
                      newer[] = "[visitor]\nformat = 2\n[end]\n";
    ck_assert(file_save(path.text, cut, strlen(cut), NULL));
    struct visit visit = visit_of(ANN);
    ck_assert(visit_start(&visit, NULL, 8, NULL));
    visit_end(&visit);
    ck_assert(visitor_read(id, &visit.visitor, NULL));
    ck_assert_str_eq(name_of(ANN), "Ann");
    ck_assert(file_exists(visitor_path(id, "about.visitor.damaged-1").text));

    ck_assert(file_save(path.text, newer, strlen(newer), NULL));
    visit = visit_of(ANN);
    ck_assert(!visit_take_name(&visit, "Ann", &error));
    ck_assert_contains(error.text, "from a newer driftty");
    visit = visit_of(BOB);
    ck_assert(!visit_take_name(&visit, "Ann", NULL));
}
END_TEST

START_TEST(format_1_is_read_and_its_hashes_still_match)
{
    struct visitor visitor = {0};
    ck_assert(shared_file_load(&visitor_file_kind,
                               TEST_SOURCE_DIR "/tests/fixtures/format1.visitor", &visitor, NULL,
                               NULL));
    ck_assert_str_eq(visitor.name, "Ann");
    ck_assert_str_eq(visitor.last.text, DAY);
    ck_assert(visitor.visits == 12 && visitor.key_count == 2 && !visitor.banned);
    ck_assert(strcmp(visitor.keys[1].text, visit_of(LAPTOP).key.text) == 0);
    ck_assert(strcmp(visitor_hash("name", "ANN").text, sha256_of("name ann").text) == 0);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_key_keeps_its_name_and_only_its_hash_is_stored,
                     an_owned_name_is_refused_to_others_until_it_is_given_up,
                     a_code_adds_one_key_while_it_is_fresh, someone_forgotten_leaves_nothing,
                     logins_are_limited_for_a_key_an_address_and_the_whole,
                     a_ban_ends_logins_and_hides_laps_and_outlasts_a_removal,
                     a_ban_spares_a_login_that_has_just_taken_over_a_slot,

                     all_of_the_arcades_files_count_toward_its_limit_of_2_gib,
                     a_full_arcade_keeps_new_people_out_unless_an_absent_visitor_never_raced,
                     an_index_entry_that_a_killed_save_left_is_not_believed,
                     a_damaged_file_is_set_aside_and_a_newer_one_left_alone,
                     format_1_is_read_and_its_hashes_still_match);
}
