#include "driftty/store/ini.h"

#include <iconv.h>
#include <stdio.h>

#include "driftty/base/rng.h"
#include "driftty/base/text.h"
#include "support/suite.h"

enum { LONG = 5000 };

static bool describe_entry(void *context, const struct ini_entry *entry)
{
    if (entry->kind == INI_SECTION)
        buffer_printf(context, "%d[%s]", entry->line, entry->section);
    else if (entry->kind == INI_PAIR)
        buffer_printf(context, "%d<%s.%s=%s>", entry->line, entry->section, entry->key,
                      entry->value);
    else
        buffer_printf(context, "%d!", entry->line);
    return true;
}

static void expect_bytes(const char *bytes, size_t size, const char *expected)
{
    struct buffer seen = {0};
    ini_read(bytes, size, describe_entry, &seen);
    ck_require(strcmp(buffer_text(&seen), expected) == 0, "read %.300s\nnot  %.300s",
               buffer_text(&seen), expected);
    buffer_free(&seen);
}

static void expect(const char *text, const char *expected)
{
    expect_bytes(text, strlen(text), expected);
}

static struct buffer encoded(const char *text, const char *encoding, bool marked)
{
    char plain[256], converted[512], *in = plain, *out = converted;
    size_t left = (size_t)snprintf(plain, sizeof plain, "%s%s", marked ? "\ufeff" : "", text);
    size_t space = sizeof converted;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    ck_assert_uint_eq(iconv(converter, &in, &left, &out, &space), 0);
    iconv_close(converter);
    struct buffer bytes = {0};
    buffer_add(&bytes, converted, sizeof converted - space);
    return bytes;
}

START_TEST(files_as_people_write_them_read_like_a_clean_one)
{
    static const char *const forms[] = {
        "[game]\nlaps=3\nname=Zoë\n",
        "[game]\r\nlaps = 3\r\nname = Zoë",
        "[game]\rlaps = 3\rname = Zoë\r",
        "\xef\xbb\xbf[game]\nlaps: 3\nname: Zoë\n",
        "  [ game ]  \n\tlaps\t=\t3\n      name = Zoë  \n",
        "[game] ; racing\nlaps = 3 # three\nname = Zoë\t;me\n",
        "[game]\nlaps = \"3\"; three\nname = 'Zoë' # me\n",
        "[game]\n\u00a0laps\u00a0=\u00a03\u00a0\nname = \u201cZoë\u201d\n",
        "[game]\nlaps = 3\nname = Zo\xeb\n",
    };
    for (int i = 0; i < COUNT_OF(forms); i++)
        expect(forms[i], "1[game]2<game.laps=3>3<game.name=Zoë>");
}
END_TEST

START_TEST(utf16_reads_in_either_order_with_or_without_its_mark)
{
    static const char little[] = "\xff\xfek\0=\0\xeb\0\x3d\xd8\x97\xde\r\0\n\0";
    static const char big[] = "\xfe\xff\0k\0=\0\xeb\xd8\x3d\xde\x97\0\r\0\n";
    for (size_t skip = 0; skip <= 2; skip += 2) {
        expect_bytes(little + skip, sizeof little - 1 - skip, "1<.k=ë\U0001f697>");
        expect_bytes(big + skip, sizeof big - 1 - skip, "1<.k=ë\U0001f697>");
    }
}
END_TEST

START_TEST(broken_utf16_loses_only_the_broken_character)
{
    static const char text[] = "\xff\xfek\0=\0\x3d\xd8x\0\n\0z\0=\0y\0!";
    expect_bytes(text, sizeof text - 1, "1<.k=\ufffdx>2<.z=y>");
}
END_TEST

START_TEST(what_is_not_utf8_is_windows_1252)
{
    expect("[caf\xe9]\n\x80 = \x8aimon O\x92Neil\nb = \x93 Zo\xeb\x94\nc = x\x81y",
           "1[café]2<café.€=Šimon O’Neil>3<café.b= Zoë>4<café.c=x\ufffdy>");

    struct buffer file = {0};
    buffer_add_text(&file, "[s]\na = Zo\xeb\n");
    ini_set(&file, "s", "b", "車");
    ck_assert_str_eq(file.data, "[s]\na = Zo\xeb\nb = \"車\"\n");
    expect(file.data, "1[s]2<s.a=Zoë>3<s.b=車>");
    buffer_free(&file);
}
END_TEST

START_TEST(a_heading_keeps_its_comment_signs)
{
    expect("[rock #1 ;2] # big", "1[rock #1 ;2]");
}
END_TEST

START_TEST(quotes_keep_blanks_and_a_backslash_is_no_escape)
{
    expect("row = \"/->--\\\"\nrow = \" |  ; \"", "1<.row=/->--\\>2<.row= |  ; >");
    expect("a = \"say \"\"hi\"\"\"\nb = 'Tis\nc = \"Fast\" Ed",
           "1<.a=say \"hi\">2<.b='Tis>3<.c=\"Fast\" Ed>");
}
END_TEST

START_TEST(a_comment_sign_alone_is_a_value)
{
    expect("a = ;\nb = # ; hash\nc = ; nothing\nd =\ne = x#y",
           "1<.a=;>2<.b=#>3<.c=>4<.d=>5<.e=x#y>");
}
END_TEST

START_TEST(empty_sections_and_every_fault_are_reported_by_line)
{
    static const char text[] =
        "[a]\n\n[wall   one]\nwhat\n= 3\nx = \"open\nn\0l = 1\n[b\ny = 2\nend";
    expect_bytes(text, sizeof text - 1, "1[a]3[wall one]4!5!6!7!8!8[b]9<b.y=2>10!");
    expect_bytes(NULL, 0, "");
}
END_TEST

START_TEST(long_lines_are_never_cut)
{
    struct buffer text = {0}, expected = {0};
    for (int length = 40; length < LONG; length += length < 220 ? 1 : 1000) {
        buffer_clear(&text);
        buffer_clear(&expected);
        buffer_printf(&text, "; %0*d = 1\n[%0*d]\nk = %0*d\nz = 1", length, 0, length, 0, length,
                      7);
        buffer_printf(&expected, "2[%0*d]3<%0*d.k=%0*d>4<%0*d.z=1>", length, 0, length, 0, length,
                      7, length, 0);
        expect(text.data, expected.data);
    }
    buffer_free(&text);
    buffer_free(&expected);
}
END_TEST

static bool stop_at_once(void *context, const struct ini_entry *entry)
{
    *(int *)context += entry->line;
    return false;
}

START_TEST(a_visitor_can_stop_the_reading)
{
    int lines = 0;
    ck_assert(!ini_read("[a\nb=1\n", 7, stop_at_once, &lines));
    ck_assert_int_eq(lines, 1);
}
END_TEST

START_TEST(any_text_reads_back_the_same)
{
    static const char *const pieces[] = {" ", "\t", "\"", "'", ";",      "#",      "=",
                                         "[", "\\", "a",  "é", "\u201c", "\u00a0", "\x1b"};
    struct rng rng = rng_make(1, 0);
    struct buffer value = {0}, file = {0}, expected = {0};
    for (int round = 0; round < 5000; round++) {
        buffer_clear(&value);
        for (int count = rng_below(&rng, 6); count > 0; count--)
            buffer_add_text(&value, pieces[rng_below(&rng, COUNT_OF(pieces))]);
        ini_set(&file, "s", "k", buffer_text(&value));
        buffer_clear(&expected);
        buffer_printf(&expected, "1[s]2<s.k=%s>", buffer_text(&value));
        expect(file.data, expected.data);
    }
    buffer_free(&value);
    buffer_free(&file);
    buffer_free(&expected);
}
END_TEST

START_TEST(setting_a_key_changes_nothing_else_in_any_encoding)
{
    static const char *const cases[][2] = {
        {"; hi\n[Game]\n  LAPS=3  # few\nx=1\n", "; hi\n[Game]\n  LAPS=5  # few\nx=1\n"},
        {"[game]\r\nx=1 ; a\r\n\r\n; b\r\n[b]\r\n",
         "[game]\r\nx=1 ; a\r\nlaps = 5\r\n\r\n; b\r\n[b]\r\n"},
        {"[b]\rlaps=\U0001f697", "[b]\rlaps=\U0001f697\r\r[game]\rlaps = 5\r"},
        {"[game]\nlaps=1\nlaps='2';b", "[game]\nlaps=1\nlaps=5 ;b"},
        {"[game]\nlaps = ; few\n", "[game]\nlaps = 5 ; few\n"},
        {"[game]\nlaps =", "[game]\nlaps = 5"},
        {"[game]", "[game]\nlaps = 5\n"},
    };
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (int i = 0; i < COUNT_OF(cases) * 6; i++) {
        struct buffer file = encoded(cases[i / 6][0], encodings[i % 3], i % 2);
        struct buffer expected = encoded(cases[i / 6][1], encodings[i % 3], i % 2);
        ini_set(&file, "game", "laps", "5");
        ck_assert_msg(file.size == expected.size && !memcmp(file.data, expected.data, file.size),
                      "case %d gave %s", i, file.data);
        buffer_free(&file);
        buffer_free(&expected);
    }
}
END_TEST

static bool find_value(void *context, const struct ini_entry *entry)
{
    if (text_same(entry->section, "a") && text_same(entry->key, "a"))
        *(bool *)context = strcmp(entry->value, "new") == 0;
    return true;
}

START_TEST(a_key_can_be_set_in_any_rubbish)
{
    static const char alphabet[] = "aa[[]]==:;# \"'\r\n\n\0\xff\xfe\xc2";
    struct rng rng = rng_make(2, 0);
    struct buffer file = {0};
    for (int round = 0; round < 20000; round++) {
        buffer_clear(&file);
        buffer_add_text(&file, round % 2 ? "[a]\na" : "");
        for (int count = rng_below(&rng, 24); count > 0; count--)
            buffer_add_char(&file, alphabet[rng_below(&rng, COUNT_OF(alphabet) - 1)]);
        ini_set(&file, "a", "a", "new");
        bool found = false;
        ini_read(file.data, file.size, find_value, &found);
        ck_require(found, "round %d: %s", round, file.data);
    }
    buffer_free(&file);
}
END_TEST

START_TEST(a_new_section_starts_on_its_own_line_after_a_byte_order_mark_and_a_nul)
{
    static const char before[] = "\xef\xbb\xbf\0x";
    static const char after[] = "\xef\xbb\xbf\0x\n\n[game]\nlaps = 2\n";
    struct buffer file = {0};
    buffer_add(&file, before, sizeof before - 1);
    ini_set(&file, "game", "laps", "2");
    ck_assert_uint_eq(file.size, sizeof after - 1);
    ck_assert_mem_eq(file.data, after, sizeof after - 1);
    buffer_free(&file);
}

int main(void)
{
    return SUITE_RUN(
        a_new_section_starts_on_its_own_line_after_a_byte_order_mark_and_a_nul,
        files_as_people_write_them_read_like_a_clean_one,
        utf16_reads_in_either_order_with_or_without_its_mark,
        broken_utf16_loses_only_the_broken_character, what_is_not_utf8_is_windows_1252,
        a_heading_keeps_its_comment_signs, quotes_keep_blanks_and_a_backslash_is_no_escape,
        a_comment_sign_alone_is_a_value, empty_sections_and_every_fault_are_reported_by_line,
        long_lines_are_never_cut, a_visitor_can_stop_the_reading, any_text_reads_back_the_same,
        setting_a_key_changes_nothing_else_in_any_encoding, a_key_can_be_set_in_any_rubbish);
}
