#include "driftty/arcade/keys.h"

#include <stdio.h>
#include <sys/stat.h>

#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/store/encoding.h"
#include "support/suite.h"
#include "support/text_file.h"

#define FIRST "AAAAC3NzaC1lZDI1NTE5AAAAIPq3"
#define REST "xkT0m1Zr7Yb2Hc9uWd4eLs8aNf5gJi6oKp+QvRt/"
#define KEY "ssh-ed25519 " FIRST REST
#define OTHER "ssh-ed25519 " FIRST "0000m1Zr7Yb2Hc9uWd4eLs8aNf5gJi6oKp+QvRt/"
#define ADMITTED(key) "restrict,pty " key "\n"

static struct buffer keys;
static struct error error;

static bool read_text(const char *text)
{
    text_file_write("keys", text);
    buffer_clear(&keys);
    return keys_read("keys", &keys, &error);
}

START_TEST(a_key_reads_the_same_however_it_was_saved)
{
    static const char *const texts[] = {
        KEY,
        KEY " ann@laptop\n",
        "\357\273\277" KEY "\r\n",
        "# Ann\r\r  " KEY "\tZo\353's laptop\r",
        "ssh-ed25519\302\240" FIRST REST "\n",
        "\"" KEY " ann\"\n",
        "Ann;" KEY ";2026\n",
        "ssh-ed25519\n" FIRST REST " ann\n",
        "> ssh-ed25519 " FIRST " \r\n> " REST " ann\r\n",
        ("---- BEGIN SSH2 PUBLIC KEY ----\nComment: \"ann\"\n" FIRST "\n" REST
         "\n---- END SSH2 PUBLIC KEY ----\n"),
        ("---- BEGIN SSH2 PUBLIC KEY ----\r\nSubject: ann\r\ncomment: made on "
         "\\\r\nMonday\r\n" FIRST REST "\r\n---- END SSH2 PUBLIC KEY ----\r\n"),
        "ssh-ed25519\n" FIRST REST "\nann@laptop.example\n",
        "ssh-ed25519 " FIRST REST " SHA256:not-a-mistake\n# PRIVATE KEY\n",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        ck_assert_msg(read_text(texts[i]), "%s\n%s", texts[i], error.text);
        ck_assert_str_eq(keys.data, ADMITTED(KEY));
    }

    struct buffer wide = {0};
    buffer_add_text(&wide, ENCODING_BYTE_ORDER_MARK KEY "\r\n" OTHER "\r\n");
    encoding_convert(&wide, "UTF-8", "UTF-16LE");
    ck_assert(file_save("keys", wide.data, wide.size, NULL));
    buffer_clear(&keys);
    ck_assert(keys_read("keys", &keys, &error));
    ck_assert_str_eq(keys.data, ADMITTED(KEY) ADMITTED(OTHER));
    buffer_free(&wide);
}
END_TEST

START_TEST(options_and_comments_grant_nothing)
{
    ck_assert(read_text("command=\"echo \\\" " OTHER "\",port-forwarding,environment=\"A=#\" " KEY
                        " # was " OTHER "\n#" OTHER "\n"));
    ck_assert_str_eq(keys.data, ADMITTED(KEY));
}
END_TEST

START_TEST(files_that_were_joined_with_no_line_between_give_both_keys)
{
    ck_assert(read_text(KEY " ann@laptop" OTHER " bob@desk\n"));
    ck_assert_str_eq(keys.data, ADMITTED(KEY) ADMITTED(OTHER));
}
END_TEST

START_TEST(a_fault_names_its_line_and_the_other_keys_still_count)
{
    ck_assert(!read_text(KEY "\r\n\r\nssh-ed25519 " FIRST "\r\n" OTHER "\r\nAnn\r\n"));
    ck_assert_contains(error.text, "keys:3: this key is cut short");
    ck_assert_str_eq(keys.data, ADMITTED(KEY) ADMITTED(OTHER));

    ck_assert(!read_text("Not Found"));
    ck_assert_contains(error.text, "keys:1: there is no public key");
    ck_assert(!read_text("\n"));
    ck_assert_contains(error.text, "ssh-keygen");

    ck_assert_int_eq(mkfifo("pipe", S_IRWXU), 0);
    ck_assert(!keys_read("pipe", &keys, &error));
    ck_assert_contains(error.text, "save them in a file");
    text_file_write("keys", KEY);
    ck_assert_ptr_nonnull(freopen("keys", "r", stdin));
    ck_assert(!keys_read(FILE_STANDARD_INPUT, &keys, &error));
}
END_TEST

START_TEST(what_was_sent_in_place_of_a_key_is_named_and_locks_nobody_out)
{
    static const char *const cases[][2] = {
        {"-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmU", "private key"},
        {"---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----", "private key"},
        {"PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none", "Save public key"},
        {"-----BEGIN PUBLIC KEY-----\nMIIBojAN", "ssh-keygen -i"},
        {"ssh-ed25519-cert-v01@openssh.com AAAAIHNzaC1lZDI1NTE5LWNlcnQ", "certificate"},
        {"256 SHA256:Obtj5spQELntC9e3 ann@laptop (ED25519)", "fingerprint"},
        {"@revoked " OTHER, "revoked"},
        {"> \t@revoked " OTHER, "revoked"},
        {"{\\rtf1\\ansi", "plain text"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!read_text(text_format(KEY "\n%s\n", cases[i][0]).text));
        ck_assert_contains(error.text, "keys:2: ");
        ck_assert_contains(error.text, cases[i][1]);
        ck_assert_str_eq(keys.data, ADMITTED(KEY));
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_key_reads_the_same_however_it_was_saved, options_and_comments_grant_nothing,
                     files_that_were_joined_with_no_line_between_give_both_keys,
                     a_fault_names_its_line_and_the_other_keys_still_count,
                     what_was_sent_in_place_of_a_key_is_named_and_locks_nobody_out);
}
