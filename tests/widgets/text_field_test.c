#include "driftty/widgets/menu.h"

#include "support/suite.h"

static enum text_field_result press(struct text_field *field, uint32_t code)
{
    const uint32_t text = code >= ' ' && code < CODE_UP && code != CODE_BACKSPACE ? code : 0;
    return text_field_key(field, &(struct key_event){.code = code, .text = text});
}

START_TEST(typing_replaces_the_old_text_and_editing_goes_by_characters)
{
    struct text_field field;
    text_field_start(&field, "old", 4);
    static const uint32_t keys[] = {0xe9, 0x65e5, 'b', 'c', CODE_LEFT, CODE_BACKSPACE, 'a'};
    for (int i = 0; i < COUNT_OF(keys); i++)
        ck_assert_int_eq(press(&field, keys[i]), TEXT_FIELD_TYPING);
    ck_assert_str_eq(field.text, "\u00e9ab");
    ck_assert_int_eq(press(&field, CODE_ENTER), TEXT_FIELD_DONE);
}
END_TEST

START_TEST(a_pasted_control_is_dropped_and_never_ends_the_entry)
{
    struct text_field field;
    text_field_start(&field, "", 8);
    for (const char *c = "a\r\033b"; *c; c++) {
        const struct key_event paste = {.kind = KEY_KIND_PASTE, .text = (uint32_t)*c};
        ck_assert_int_eq(text_field_key(&field, &paste), TEXT_FIELD_TYPING);
    }
    ck_assert_str_eq(field.text, "ab");
}
END_TEST

int main(void)
{
    return SUITE_RUN(typing_replaces_the_old_text_and_editing_goes_by_characters,
                     a_pasted_control_is_dropped_and_never_ends_the_entry);
}
