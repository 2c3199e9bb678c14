#include "driftty/base/hash.h"

#include "support/suite.h"

/* The lengths lie on both sides of where the padding needs another block. */
START_TEST(hashes_are_those_of_the_standard)
{
    static const struct {
        size_t length;
        const char *hash;
    } cases[] = {
        {0, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
        {3, "78b29cc1311cbcf655ef0fd30d0f55535ccf7ec726bb97d22c627f2c4d2ffdbb"},
        {55, "4360c08f65b8587805be341bb5578175f084778be8516ca7d454bb777c392817"},
        {56, "122c3722de62b26d87b9c9052858242407aa9bf046f765b4f068b91aac77810d"},
        {64, "c474a957abb73dee49898fdd83f1c6bbee90ea6044f30087a106653afd613297"},
        {200, "c9e875a5e4baebf73db63eb8167eb0e13573b3c2a25a9eff6b1c165d507fda6e"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256] = "";
        memset(text, 0xe9, cases[i].length);
        const struct sha256 hash = sha256_of(text);
        ck_assert_str_eq(hash.text, cases[i].hash);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(hashes_are_those_of_the_standard);
}
