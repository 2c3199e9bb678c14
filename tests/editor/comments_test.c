#include "editor/comments.h"

#include <string.h>

#include "driftty/edit/edit.h"
#include "driftty/edit/history.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "support/suite.h"

static const char commented[] = "; By Ann.\n\n"
                                "[track] ; the basics\n"
                                "format = 1\n"
                                "name = \"A ; b\" # for now\n\n"
                                "[road]\n"
                                "runoff = 8\n" TRACK_FILE_NODE_COMMENT "\n"
                                "node = 0 0 22 ; start\n"
                                "; The hairpin.\n"
                                "node = 200 0 22\n"
                                "node = 200 150 22 ; far\n"
                                "node = 0 150 22\n"
                                "; That closes the loop.\n\n"
                                "; A rock.\n"
                                "[obstacle]\n"
                                "point = 50 50\n"
                                "point = 60 50 ; tip\n"
                                "point = 60 60\n\n"
                                "; A fence.\n"
                                "[wall]\n"
                                "point = 90 50 ; post\n"
                                "point = 90 90\n\n"
                                "[items]\n"
                                "box = 10 0 ; first\n"
                                "box = 20 0 ; second\n\n"
                                "; The end.\n";

static struct track_source source;
static struct comments comments;
static struct buffer text;

static void open_bytes(const void *bytes, size_t size)
{
    source_free(&source);
    comments_free(&comments);
    ck_assert(track_file_parse("t", bytes, size, &source, NULL, NULL));
    comments = comments_read(bytes, size, &source);
}

static void open_text(const char *file)
{
    open_bytes(file, strlen(file));
}

static const char *written(void)
{
    buffer_clear(&text);
    comments_write_track(&comments, &source, &text);
    return text.data;
}

START_TEST(comments_follow_their_parts_through_edits_and_undo)
{
    open_text(commented);
    ck_assert_str_eq(written(), commented);
    struct history history = history_new(&source);
    edit_insert_point(&source, (struct part){PART_NODE, 0, 0}, vec(100, 0));
    part_move(&source, (struct part){PART_NODE, 2, 0}, vec(5, 5));
    edit_set_finish(&source, vec(200, 150));
    edit_reverse_road(&source);
    edit_insert_point(&source, (struct part){PART_SHAPE, 0, 0}, vec(55, 49));
    part_delete(&source, (struct part){PART_BOX, 0, 0});
    ck_assert_contains(written(), "node = 200 150 22 ; far\n; The hairpin.\nnode = 205 5 22\n"
                                  "node = 100 0 22\nnode = 0 0 22 ; start\n");
    ck_assert_contains(written(), "point = 55 49\npoint = 60 50 ; tip\n");
    ck_assert_contains(written(), "[items]\nbox = 20 0 ; second\n\n; The end.\n");
    part_delete(&source, (struct part){PART_SHAPE, 0, 0});
    ck_assert_contains(written(), "point = 60 50 ; tip\n");
    part_delete(&source, (struct part){PART_SHAPE, 0, 0});
    ck_assert_contains(written(), "loop.\n\n; A fence.\n[wall]\npoint = 90 50 ; post\n");
    ck_assert_ptr_null(strstr(written(), "tip"));
    history_record(&history, &source, "edit");
    history_undo(&history, &source);
    ck_assert_str_eq(written(), commented);
    history_free(&history);
}
END_TEST

START_TEST(a_comment_whose_line_is_not_written_is_still_kept)
{
    open_text("# Top\r\n[Tiles]\r\nrow = \"\" ; empty\r\nROW = \"/>\\\" ; caf\xe9\r\n"
              "row = \"\\-/\"\r\n[track]\r\n"
              "landscape = any ; whichever\r\n");
    ck_assert_str_eq(written(), "# Top\n[track]\nformat = 1\n; whichever\n\n[tiles]\nsize = 30\n"
                                "origin = 0 1\nrow = \"/>\\\" ; caf\u00e9\nrow = \"\\-/\"\n"
                                "; empty\n");
}
END_TEST

START_TEST(unknown_keys_and_sections_are_kept_as_comments)
{
    open_text("by = Ann\n[track]\nformat = 1\nlasp = 5 ; or 6\n\n[tiles]\nsize = 30\n"
              "row = \"/>\\\"\nrow = \"\\-/\"\n\n[my notes]\n; Later.\nrow = \"a ; b\"\n");
    static const char expected[] =
        "; by = Ann\n[track]\nformat = 1\n; lasp = 5 ; or 6\n\n[tiles]\nsize = 30\n"
        "row = \"/>\\\"\nrow = \"\\-/\"\n\n; [my notes]\n; Later.\n; row = \"a ; b\"\n";
    ck_assert_str_eq(written(), expected);
    open_text(expected);
    ck_assert_str_eq(written(), expected);
}
END_TEST

static int count_comments(void)
{
    int count = 0;
    for (const char *at = strchr(written(), ';'); at; at = strchr(at + 1, ';'))
        count++;
    return count;
}

START_TEST(every_shipped_track_keeps_its_comments_and_a_second_save_changes_nothing)
{
    for (const struct shipped_track *track = shipped_tracks; track->name; track++) {
        int expected = 0;
        for (size_t i = 0; i < track->size; i++)
            expected += track->bytes[i] == ';';
        open_bytes(track->bytes, track->size);
        ck_assert_int_ge(count_comments(), expected);
        struct buffer first = {0};
        buffer_add_text(&first, written());
        open_text(first.data);
        ck_assert_str_eq(written(), first.data);
        buffer_free(&first);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(comments_follow_their_parts_through_edits_and_undo,
                     a_comment_whose_line_is_not_written_is_still_kept,
                     unknown_keys_and_sections_are_kept_as_comments,
                     every_shipped_track_keeps_its_comments_and_a_second_save_changes_nothing);
}
