#include "term/parser.h"

#include "driftty/base/buffer.h"
#include "driftty/base/rng.h"
#include "driftty/base/text.h"
#include "support/suite.h"

static void describe_key(struct key_event key, struct buffer *out)
{
    static const char *const ACTIONS[] = {"", "repeat-", "release-", "move-"};
    static const char *const MODIFIERS[] = {"S-", "A-", "C-"};
    static const char *const KINDS[] = {
        [KEY_KIND_FOCUS_IN] = "focus", [KEY_KIND_FOCUS_OUT] = "blur", [KEY_KIND_PASTE] = "paste"};
    buffer_add_text(out, ACTIONS[key.action]);
    for (int i = 0; i < COUNT_OF(MODIFIERS); i++)
        buffer_add_text(out, key.modifiers >> i & 1 ? MODIFIERS[i] : "");
    buffer_add_text(out, KINDS[key.kind] ? KINDS[key.kind] : key_label(key.code).text);
    if (key.kind == KEY_KIND_MOUSE)
        buffer_printf(out, "@%d,%d", key.x, key.y);
    char text[TEXT_CHAR_SIZE];
    text_encode(key.text, text);
    buffer_printf(out, "%s%s", key.text ? "=" : "", text);
}

static void feed(struct parser *parser, const char *bytes, size_t size, double now,
                 struct buffer *out)
{
    static const char *const REPLIES[] = {"",        "<status>", "<attributes>",
                                          "<kitty>", "<mode>",   "<cursor>"};
    struct parsed parsed;
    while (parser_next(parser, &bytes, &size, now, &parsed)) {
        ck_require((int)parsed.kind < COUNT_OF(REPLIES), "a private kind got out");
        buffer_printf(out, "%s%s", out->size ? " " : "", REPLIES[parsed.kind]);
        if (parsed.kind == PARSED_KEY)
            describe_key(parsed.key, out);
        if (parsed.kind == PARSED_MODE)
            buffer_printf(out, "%d=%d", parsed.mode, parsed.supported);
    }
}

/* However the bytes are split in two. */
static void expect(const char *bytes, const char *events)
{
    const size_t size = strlen(bytes);
    for (size_t split = 0; split <= size; split++) {
        struct parser parser = {0};
        struct buffer out = {0};
        feed(&parser, bytes, split, 1, &out);
        feed(&parser, bytes + split, size - split, 1.01, &out);
        feed(&parser, "", 0, 9, &out);
        ck_require(strcmp(buffer_text(&out), events) == 0, "split at %zu: \"%s\", not \"%s\"",
                   split, buffer_text(&out), events);
        buffer_free(&out);
    }
}

START_TEST(plain_keys)
{
    expect("wW? \r\t\177\b", "w=w S-w=W ?=? space=  enter tab backspace backspace");
    expect("\003\032\033x", "C-c C-z A-x");
    expect("\033[A\033OB\033[1;5C\033[Z", "up down C-right S-tab");
    expect("\033[3~\033[6~\033OP\033OR\033[24~\033[[E", "delete page-down f1 f3 f12 f5");
    expect("\n\033OM\033é\034車🚗", "enter enter A-é C-\\ 車=車 🚗=🚗");
    expect("\033[1~\033[2~\033[4~\033[5~\033[7~\033[8~\033[H\033OF\033[D",
           "home insert end page-up home end home end left");
    expect("\033[11~\033[15~\033[17~\033[21~\033[23~\033OS", "f1 f5 f6 f10 f11 f4");
    expect("\033[27;5;99~\033[27;2;13~\033[1;3A\033[119;9u", "C-c S-enter A-up w");
    expect("éЦφς", "é=é w=Ц f=φ w=ς");
}
END_TEST

START_TEST(kitty_keys)
{
    expect("\033[119u\033[119;1:2u\033[119;1:3u", "w=w repeat-w=w release-w=w");
    expect("\033[1;1:2A\033[1;129:3A\033[3;1:3~", "repeat-up release-up release-delete");
    expect("\033[119;65u\033[119;129u\033[47:63;2u", "w=W w=w S-/=?");
    expect("\033[119;66u\033[119;2u\033[101;1;233u", "S-w=w S-w=W e=é");
    expect("\033[1094::119u\033[1089::99;5u", "w=ц C-c");
    /* Dvorak, German and French: a Latin letter is itself wherever it lies, as on any terminal. */
    expect("\033[99::105;5u\033[122::121;5u\033[113::97u\033[38::49u", "C-c C-z q=q 1=&");
    expect("\033[27u\033[13u\033[57414u\033[57419u\033[57400;129u", "escape enter enter up 1=1");
    expect("\033[57408u\033[57413u\033[57448;5u\033[127u\033[9u", "9=9 +=+ C-ctrl backspace tab");
    expect("\033[57441;2u\033[57358u\033[0u", "S-shift");
}
END_TEST

START_TEST(win32_keys)
{
    expect("\033[87;17;119;1;0;1_\033[87;17;119;1;0;1_\033[87;17;119;0;0;1_\033[87;17;119;1;0;1_",
           "w=w repeat-w=w release-w=w w=w");
    expect("\033[87;17;119;1;0;1_\033[O\033[87;17;119;1;0;1_", "w=w blur w=w");
    expect("\033[87;17;0;1;0;1_\033[65;30;0;0;0;1_\033[87;17;0;1;0;1_", "w release-a repeat-w");
    expect("\033[112;0;0;1;16;1_\033[123;0;0;1;2;1_\033[105;0;57;1;0;1_", "S-f1 A-f12 9=9");
    expect("\033[81;16;0;1;10;1_\033[186;0;59;1;0;1_\033[13;28;13;1;4;1_",
           "A-C-q semicolon=; C-enter");
    expect("\033[0;0;233;1;0;1_\033[0;0;27;1;0;1_", "é=é escape");
    expect("\033[38;72;0;1;288;1_\033[87;17;1062;1;128;1_", "up w=Ц");
    expect("\033[67;46;3;1;8;1_\033[81;16;64;1;9;1_", "C-c q=@");
    expect("\033[0;0;27;1;0;1_\033[0;0;91;1;0;1_\033[0;0;91;0;0;1_\033[0;0;48;1;0;1_\033[0;0;110;1;"
           "0;1_",
           "<status>");
}
END_TEST

START_TEST(mouse_focus_and_replies)
{
    expect("\033[<0;1;2M\033[<32;3;4M\033[<0;3;4m",
           "mouse-left@0,1 move-mouse-left@2,3 release-mouse-left@2,3");
    expect("\033[<35;300;9M\033[<65;1;1M\033[<66;1;1M", "move-none@299,8 wheel-down@0,0");
    expect("\033[M !\"q", "mouse-left@0,1 q=q");
    expect("\033[<6;1;1M\033[<25;1;1M\033[<64;0;0M\033[<64;1;1m\033[<128;1;1M",
           "S-mouse-right@0,0 A-C-mouse-middle@0,0 wheel-up@0,0");
    expect("\033[M#!!", "release-mouse-left@0,0");
    expect("\033[?69;1$y\033[?69;3$y\033[?69;4$y\033[>1;2c", "<mode>69=1 <mode>69=0 <mode>69=0");
    expect("\033[12;40R", "<cursor>");
    expect("\033[O\033[I", "blur focus");
    expect("\033[?0u\033[?2026;2$y\033[?9001;0$y\033[0n\033[?62;22c",
           "<kitty> <mode>2026=1 <mode>9001=0 <status> <attributes>");
}
END_TEST

START_TEST(a_lone_escape_is_a_key_after_a_wait)
{
    struct parser parser = {0};
    struct buffer out = {0};
    feed(&parser, "\033", 1, 1, &out);
    feed(&parser, "", 0, 1.04, &out);
    ck_assert_str_eq(buffer_text(&out), "");
    ck_assert_double_eq_tol(parser_deadline(&parser), 1.05, 1e-9);
    feed(&parser, "", 0, 1.06, &out);
    ck_assert_str_eq(buffer_text(&out), "escape");
    buffer_free(&out);
    expect("\033\033[0n\033\033", "escape <status> escape escape");
}
END_TEST

START_TEST(a_paste_is_never_keys)
{
    expect("\033[200~q\r\003\033[Aé\033[0n\033[201~q", "paste=q paste=  paste=é <status> q=q");
    expect("\033[200~\033[1;1:3A\033[O\033[I\033[201~", "release-up blur focus");
    expect("\033[200~\n\033[201~\033[200~\n\033[201~", "paste=  paste= ");
    expect("\033[200~a\r\nb\nc\td\033[201~",
           "paste=a paste=  paste=b paste=  paste=c paste=  paste=d");
    struct parser parser = {0};
    struct buffer out = {0};
    feed(&parser, "\033[200~", 6, 1, &out);
    feed(&parser, "\003", 1, 3, &out);
    ck_assert_str_eq(buffer_text(&out), "C-c");
    buffer_free(&out);
}
END_TEST

START_TEST(junk_is_dropped_whole)
{
    expect("\033]11;rgb:0/0/0\007\033P1$rq\033\\\033[31m\033[5Aa", "a=a");
    expect("\033[99999999999999999999u\033[55296u\xff\xc3z\033[1;", "z=z");
    expect("\033[1;\003\033]never ends\003", "C-c C-c");
    expect("\033[1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1Ab", "b=b");
}
END_TEST

START_TEST(after_any_bytes_and_a_pause_ctrl_c_gets_through)
{
    static const char *const PIECES[] = {
        "\033", "\033[", "\033O", "\033[200~", ";", ":", "0", "27",
        "1",    "_",     "u",     "M",         "<", "?", "~", "\033[0;0;27;1_"};
    struct rng rng = rng_make(1, 0);
    struct buffer bytes = {0}, out = {0};
    for (int round = 0; round < 3000; round++) {
        struct parser parser = {0};
        buffer_clear(&bytes);
        for (int i = 0; i < 40; i++) {
            if (rng_chance(&rng, 0.2))
                buffer_add_char(&bytes, (char)rng_below(&rng, 256));
            else
                buffer_add_text(&bytes, PIECES[rng_below(&rng, COUNT_OF(PIECES))]);
        }
        feed(&parser, bytes.data, bytes.size, 1, &out);
        feed(&parser, "", 0, 2, &out);
        buffer_clear(&out);
        feed(&parser, "\003", 1, 4, &out);
        ck_require(strcmp(buffer_text(&out), "C-c") == 0, "round %d", round);
    }
    buffer_free(&bytes);
    buffer_free(&out);
}
END_TEST

START_TEST(a_sequence_or_a_paste_may_come_slowly)
{
    struct parser parser = {0};
    struct buffer out = {0};
    feed(&parser, "\033[", 2, 1, &out);
    feed(&parser, "", 0, 1.3, &out);
    feed(&parser, "A\033[200~", 7, 1.3, &out);
    for (int i = 0; i < 3; i++)
        feed(&parser, "q", 1, 2 + 0.7 * i, &out);
    ck_assert_str_eq(buffer_text(&out), "up paste=q paste=q paste=q");
    buffer_free(&out);
}
END_TEST

static void expect_numbered(const char *ending, int first, int last, const char *events)
{
    struct buffer bytes = {0};
    for (int number = first; number <= last; number++)
        buffer_printf(&bytes, "\033[%d%s", number, ending);
    expect(bytes.data, events);
    buffer_free(&bytes);
}

START_TEST(each_numbered_key_is_known_and_its_neighbours_are_not)
{
    expect_numbered("~", 9, 26, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12");
    expect_numbered("u", 57398, 57403, "0=0 1=1 2=2 3=3 4=4");
    expect_numbered("u", 57409, 57416, ".=. /=/ *=* -=- +=+ enter ===");
    expect_numbered("u", 57417, 57450,
                    "left right up down page-up page-down home end insert delete shift ctrl alt "
                    "shift ctrl alt");
    expect_numbered(";0;0;1_", 0x01, 0x2f,
                    "backspace tab enter shift ctrl alt escape space page-up page-down end home "
                    "left up right down insert delete");
    expect_numbered(";0;0;1_", 0x39, 0x41, "9 a");
    expect_numbered(";0;0;1_", 0x5a, 0x60, "z 0");
    expect_numbered(";0;0;1_", 0x6a, 0x70, "* + - . / f1");
    expect_numbered(";0;0;1_", 0x7b, 0xff, "f12 semicolon = comma - . / ` [ \\ ] apostrophe <");
    expect("\033[63743u\033[65345u\033[1M\033[1;2;3;4;5;6;7:1:2:3A", "ａ=ａ S-up");
}
END_TEST

START_TEST(odd_sequences_are_no_keys)
{
    expect("\033[1$$A\033[1<A\033[[F\033[[@\033[27~\033[>0u\033[<0;1;1A\033[?1;1y", "");
    expect("\033[M \033[A", "up");
    expect("\033]4;254;rgb:0/0/0\007\033]4;25\007\xed\xa0\x80\xc1\xf5x", "x=x");
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        plain_keys, kitty_keys, win32_keys, mouse_focus_and_replies,
        a_lone_escape_is_a_key_after_a_wait, a_paste_is_never_keys, junk_is_dropped_whole,
        after_any_bytes_and_a_pause_ctrl_c_gets_through, a_sequence_or_a_paste_may_come_slowly,
        each_numbered_key_is_known_and_its_neighbours_are_not, odd_sequences_are_no_keys);
}
