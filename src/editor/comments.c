#include "editor/comments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/store/ini.h"
#include "driftty/store/track_file.h"

enum { WORD_SIZE = 16 };
enum side { ABOVE, BESIDE, BELOW };

/* A line of a track file, by what it says rather than where it stands. Zeroed, it is the end. */
struct subject {
    struct part part;        /* without a kind, its index is the y of a row of tiles, or 0 */
    char section[WORD_SIZE]; /* the heading's first word */
    char key[WORD_SIZE];     /* empty for the heading */
};

struct comment {
    struct subject subject;
    enum side side;
    struct buffer text; /* as it is to be written, with its blanks and line ends */
};

/* Counts the parts as a file's lines go by. */
struct counter {
    int parts[PART_KINDS];
    int corners; /* of the last shape */
    int row;     /* the y of the next */
};

static struct part next_part(struct counter *counter, const char *section, const char *key)
{
    static const struct {
        const char *section, *key;
        enum part_kind kind;
    } lists[] = {{"road", "node", PART_NODE},
                 {"arena", "point", PART_BOUNDARY},
                 {"arena", "hunter", PART_HUNTER},
                 {"items", "box", PART_BOX},
                 {"scenery", "landmark", PART_LANDMARK}};
    for (int i = 0; i < COUNT_OF(lists); i++)
        if (text_same(section, lists[i].section) && text_same(key, lists[i].key))
            return (struct part){lists[i].kind, counter->parts[lists[i].kind]++, 0};
    if (text_same(section, "tiles") && text_same(key, "row"))
        return (struct part){PART_NONE, counter->row++, 0};

    const bool shape = text_find(section, shape_kind_names, SHAPE_KINDS) >= 0;
    if (!shape && !text_same(section, "mover"))
        return (struct part){0};
    const enum part_kind kind = shape ? PART_SHAPE : PART_MOVER;
    if (!key[0]) {
        counter->parts[kind]++;
        counter->corners = 0;
    }
    return (struct part){kind, counter->parts[kind] - 1,
                         shape && text_same(key, "point") ? counter->corners++ : PART_WHOLE};
}

static struct subject next_subject(struct counter *counter, const struct ini_entry *entry)
{
    struct subject subject = {0};
    snprintf(subject.section, sizeof subject.section, "%.*s", (int)strcspn(entry->section, " "),
             entry->section);
    text_copy(subject.key, sizeof subject.key, entry->key);
    subject.part = next_part(counter, subject.section, subject.key);
    return subject;
}

struct reader {
    struct comments comments;
    struct counter counter;
    struct subject last; /* the last line that the track reader knows */
    int last_line;       /* its number, or 0 */
    int line;            /* the last of any kind that was not blank */
    struct buffer block; /* the comments since `last` */
    bool block_touches_last;
};

static void keep(struct reader *reader, struct subject subject, enum side side, struct buffer *text)
{
    if (text->size > 0)
        *LIST_PUSH(reader->comments.list, reader->comments.count) =
            (struct comment){subject, side, *text};
    *text = (struct buffer){0};
}

/* Comments are about the line below, unless they touch only the line above. */
static void pass_blank_line(struct reader *reader)
{
    if (reader->block_touches_last)
        keep(reader, reader->last, BELOW, &reader->block);
    else if (reader->block.size > 0)
        buffer_add_char(&reader->block, '\n');
    reader->block_touches_last = false;
}

static void take_comment(struct reader *reader, const struct ini_entry *entry)
{
    if (entry->line == reader->last_line) {
        struct buffer text = {0};
        buffer_printf(&text, " %s", entry->value);
        keep(reader, reader->last, BESIDE, &text);
    } else if (entry->line == reader->line && reader->block.data) {
        /* It is beside an unknown line, which ends the block. */
        reader->block.data[reader->block.size - 1] = ' ';
        buffer_printf(&reader->block, "%s\n", entry->value);
    } else if (strcmp(entry->value, TRACK_FILE_NODE_COMMENT) != 0) {
        buffer_printf(&reader->block, "%s\n", entry->value);
    }
}

static bool take_entry(void *context, const struct ini_entry *entry)
{
    struct reader *reader = context;
    if (entry->line > reader->line + 1)
        pass_blank_line(reader);
    if (entry->kind == INI_COMMENT) {
        take_comment(reader, entry);
    } else if (track_file_knows(entry->section, entry->key)) {
        /* What opens the file stays at its top, where [track] is written. */
        const struct subject top = {.section = "track"};
        reader->last = next_subject(&reader->counter, entry);
        keep(reader, reader->last_line ? reader->last : top, ABOVE, &reader->block);
        reader->last_line = entry->line;
        reader->block_touches_last = true;
    } else if (entry->kind == INI_SECTION) { /* the source has nothing of an unknown line */
        buffer_printf(&reader->block, "; [%s]\n", entry->section);
    } else {
        buffer_add_text(&reader->block, "; ");
        ini_add_pair(&reader->block, entry->key, entry->value);
    }
    reader->line = entry->line;
    return true;
}

struct comments comments_read(const void *bytes, size_t size, struct track_source *source)
{
    struct reader reader = {.counter.row = source->origin_y};
    ini_read_with_comments(bytes, size, take_entry, &reader);
    keep(&reader, reader.block_touches_last ? reader.last : (struct subject){0}, BELOW,
         &reader.block);
    for (int i = 0; i < reader.comments.count; i++)
        *LIST_PUSH(source->anchors, source->anchor_count) = reader.comments.list[i].subject.part;
    return reader.comments;
}

void comments_free(struct comments *comments)
{
    for (int i = 0; i < comments->count; i++)
        buffer_free(&comments->list[i].text);
    free(comments->list);
    *comments = (struct comments){0};
}

/* A comment at its anchor, during one writing. */
struct slot {
    struct subject subject;
    const struct comment *comment;
    bool written;
};

struct writer {
    struct slot *slots; /* by subject, and then in the order of the file */
    int count;
    struct counter counter;
    struct subject last;
    const char *plain; /* the file without comments */
    size_t copied;     /* of that */
    struct buffer *out;
};

static int compare_subjects(const struct subject *a, const struct subject *b)
{
    int order = (int)a->part.kind - (int)b->part.kind;
    order = order ? order : a->part.index - b->part.index;
    order = order ? order : a->part.point - b->part.point;
    order = order ? order : strcasecmp(a->section, b->section);
    return order ? order : strcasecmp(a->key, b->key);
}

static int compare_slots(const void *first, const void *second)
{
    const struct slot *a = first, *b = second;
    const int order = compare_subjects(&a->subject, &b->subject);
    return order ? order : (int)(a->comment - b->comment);
}

static int first_slot_from(const struct writer *writer, const struct subject *subject)
{
    int low = 0;
    for (int high = writer->count; low < high;) {
        const int middle = (low + high) / 2;
        if (compare_subjects(&writer->slots[middle].subject, subject) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void copy_up_to(struct writer *writer, size_t end)
{
    buffer_add(writer->out, writer->plain + writer->copied, end - writer->copied);
    writer->copied = end;
}

static void write_side(struct writer *writer, enum side side)
{
    for (int i = first_slot_from(writer, &writer->last);
         i < writer->count && compare_subjects(&writer->slots[i].subject, &writer->last) == 0;
         i++) {
        struct slot *slot = &writer->slots[i];
        if (slot->comment->side == side) {
            buffer_add_text(writer->out, slot->comment->text.data);
            slot->written = true;
        }
    }
}

/* Those whose line was not written: of the same section as the last line, or else all. */
static void write_leftovers(struct writer *writer, bool all)
{
    const struct subject *last = &writer->last;
    const struct subject start = {.part = {last->part.kind, last->part.index, PART_WHOLE}};
    const bool named = last->part.kind == PART_SHAPE || last->part.kind == PART_MOVER;
    for (int i = named && !all ? first_slot_from(writer, &start) : 0; i < writer->count; i++) {
        struct slot *slot = &writer->slots[i];
        if (named && !all && slot->subject.part.index != last->part.index)
            break;
        if (slot->written || !(all || text_same(slot->subject.section, last->section)))
            continue;
        const char *text = slot->comment->text.data;
        if (slot->comment->side == BESIDE)
            buffer_printf(writer->out, "%s\n", text + 1);
        else
            buffer_printf(writer->out, "%s%s", slot->subject.section[0] ? "" : "\n", text);
        slot->written = true;
    }
}

static bool write_entry(void *context, const struct ini_entry *entry)
{
    struct writer *writer = context;
    if (entry->kind == INI_SECTION && writer->last.section[0])
        write_leftovers(writer, false);
    writer->last = next_subject(&writer->counter, entry);
    size_t line_start = entry->value_start;
    while (line_start > 0 && writer->plain[line_start - 1] != '\n')
        line_start--;
    copy_up_to(writer, line_start);
    write_side(writer, ABOVE);
    copy_up_to(writer, entry->line_end);
    write_side(writer, BESIDE);
    copy_up_to(writer, entry->line_end + 1);
    write_side(writer, BELOW);
    return true;
}

void comments_write_track(const struct comments *comments, const struct track_source *source,
                          struct buffer *out)
{
    struct buffer plain = {0};
    track_file_write(source, &plain);
    struct writer writer = {.slots = MEMORY_NEW(struct slot, comments->count),
                            .counter.row = (int)source_tile_bounds(source).min.y,
                            .plain = plain.data,
                            .out = out};
    for (int i = 0; i < comments->count; i++) {
        struct slot slot = {.subject = comments->list[i].subject, .comment = &comments->list[i]};
        const bool deleted = slot.subject.part.kind && !source->anchors[i].kind;
        slot.subject.part = source->anchors[i];
        if (!deleted)
            writer.slots[writer.count++] = slot;
    }
    qsort(writer.slots, (size_t)writer.count, sizeof *writer.slots, compare_slots);
    ini_read(plain.data, plain.size, write_entry, &writer);
    copy_up_to(&writer, plain.size);
    write_leftovers(&writer, false);
    write_leftovers(&writer, true);
    free(writer.slots);
    buffer_free(&plain);
}
