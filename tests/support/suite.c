#include "support/suite.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "driftty/store/storage.h"

enum { EXIT_SKIPPED = 77, TIMEOUT_S = 240, OPEN_FOLDERS = 16 };

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void suite_remove_folder(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static void enter_new_home(void)
{
    char home[PATH_MAX];
    snprintf(home, sizeof home, "%s/XXXXXX", getenv("DRIFTTY_TEST_HOMES"));
    ck_assert_ptr_nonnull(mkdtemp(home));
    ck_assert_int_eq(chdir(home), 0);
    setenv("HOME", home, 1);
    setenv("XDG_CONFIG_DIRS", home, 1);
    setenv("XDG_RUNTIME_DIR", home, 1);
}

static void clear_environment(void)
{
    static const char *const names[] = {
        "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "SSH_CONNECTION", "SSH_CLIENT",
        "SSH_TTY",         "PULSE_SERVER",  "NO_COLOR",       "TMUX",           "LINES",
        "COLUMNS",         "STY",           "ZELLIJ",
    };
    for (int i = 0; i < COUNT_OF(names); i++)
        unsetenv(names[i]);
}

int suite_run(const char *name, const TTest *const *tests)
{
    /* Short, since a socket's path has a small limit. */
    char homes[] = "/tmp/driftty-XXXXXX";
    if (!mkdtemp(homes)) {
        perror(homes);
        return EXIT_FAILURE;
    }
    setenv("DRIFTTY_TEST_HOMES", homes, 1);
    clear_environment();

    Suite *suite = suite_create(name);
    for (int i = 0; tests[i]; i++) {
        TCase *one = tcase_create(tests[i]->name); /* so that CK_RUN_CASE picks one test */
        tcase_set_timeout(one, TIMEOUT_S);
        tcase_add_checked_fixture(one, enter_new_home, NULL);
        tcase_add_test(one, tests[i]);
        suite_add_tcase(suite, one);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    suite_remove_folder(homes);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

void suite_skip(const char *reason)
{
    printf("skipped: %s\n", reason);
    exit(getenv("DRIFTTY_TESTS_REQUIRED") ? EXIT_FAILURE : EXIT_SKIPPED);
}

const char *suite_require_program(const char *name)
{
    static char found[8][PATH_MAX];
    static int found_count;
    char *path = found[found_count++ % COUNT_OF(found)];
    char folders[8192];
    const char *search = getenv("PATH");
    snprintf(folders, sizeof folders, "%s:/usr/sbin:/usr/local/sbin", search ? search : "");
    for (const char *folder = strtok(folders, ":"); folder; folder = strtok(NULL, ":")) {
        snprintf(path, PATH_MAX, "%s/%s", folder, name);
        if (path[0] == '/' && access(path, X_OK) == 0)
            return path;
    }
    snprintf(path, PATH_MAX, "%s is not installed", name);
    suite_skip(path);
}

const struct storage *home_storage(void)
{
    static struct storage storage;
    storage = storage_default();
    return &storage;
}
