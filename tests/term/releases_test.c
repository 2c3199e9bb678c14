#include "term/releases.h"

#include "support/suite.h"

static void send(struct releases *releases, enum key_action action, double now)
{
    releases_take_key(releases, &(struct key_event){.action = action, .code = CODE_LEFT}, now);
}

START_TEST(a_key_that_never_comes_up_ends_the_belief_until_one_does)
{
    struct releases releases = {0};
    ck_assert(!releases_believed(&releases, 0));
    releases_promise(&releases);
    ck_assert(releases_believed(&releases, 100));
    send(&releases, KEY_PRESS, 100);
    ck_assert(releases_believed(&releases, 100.9));
    ck_assert(!releases_believed(&releases, 101));
    releases_promise(&releases);
    ck_assert(!releases_believed(&releases, 102));
    send(&releases, KEY_RELEASE, 103);
    send(&releases, KEY_PRESS, 104);
    ck_assert(releases_believed(&releases, 1000));
}
END_TEST

START_TEST(repeats_keep_the_belief_and_endless_presses_end_it)
{
    struct releases releases = {0};
    releases_promise(&releases);
    for (int i = 0; i < 50; i++) {
        send(&releases, i ? KEY_REPEAT : KEY_PRESS, i * 0.1);
        ck_assert(releases_believed(&releases, i * 0.1));
    }
    for (int i = 0; i < 6; i++)
        send(&releases, KEY_PRESS, 5);
    ck_assert(!releases_believed(&releases, 5));
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_key_that_never_comes_up_ends_the_belief_until_one_does,
                     repeats_keep_the_belief_and_endless_presses_end_it);
}
