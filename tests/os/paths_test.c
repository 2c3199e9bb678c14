#include "driftty/os/paths.h"

#include <stdlib.h>

#include "support/suite.h"

static void expect(struct path path, const char *text)
{
    ck_assert_str_eq(path.text, text);
}

START_TEST(only_an_absolute_variable_beats_the_default)
{
    setenv("HOME", "/home/ann/", 1);
    setenv("XDG_CONFIG_HOME", "relative", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    setenv("XDG_STATE_HOME", "", 1);
    expect(paths_user(PATH_CONFIG, "config.ini"), "/home/ann/.config/driftty/config.ini");
    expect(paths_user(PATH_DATA, ""), "/data/driftty");
    expect(paths_user(PATH_STATE, "log"), "/home/ann/.local/state/driftty/log");
    unsetenv("HOME");
    expect(paths_user(PATH_STATE, "log"), "");
    ck_assert(!paths_make_folder("", NULL));
}
END_TEST

START_TEST(system_folders_come_in_order)
{
    setenv("XDG_CONFIG_DIRS", ":/a:relative:/b", 1);
    expect(paths_system_config(0, "c"), "/a/driftty/c");
    expect(paths_system_config(1, "c"), "/b/driftty/c");
    expect(paths_system_config(2, "c"), "");
    unsetenv("XDG_CONFIG_DIRS");
    expect(paths_system_config(0, "c"), "/etc/xdg/driftty/c");
}
END_TEST

START_TEST(a_path_is_never_cut_short)
{
    char name[PATH_SIZE] = "";
    memset(name, 'x', sizeof name - 1);
    expect(paths_join("/a", name), "");
    expect(paths_parent("/a"), "/");
    expect(paths_parent("a"), ".");
}
END_TEST

START_TEST(ssh_is_recognised)
{
    ck_assert(!paths_over_ssh());
    setenv("SSH_CONNECTION", "127.0.0.1 1 127.0.0.1 2", 1);
    ck_assert(paths_over_ssh());
}
END_TEST

int main(void)
{
    return SUITE_RUN(only_an_absolute_variable_beats_the_default, system_folders_come_in_order,
                     a_path_is_never_cut_short, ssh_is_recognised);
}
