#include "store/container.h"

#include <string.h>

#include "driftty/base/hash.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"

#define FIRST_WORD "driftty "

void container_put_word(struct buffer *out, uint64_t word)
{
    for (int i = 0; i < CONTAINER_WORD_BYTES; i++)
        buffer_add_char(out, (char)(word >> 8 * i));
}

static uint64_t checksum_of(const char *bytes, size_t size)
{
    uint64_t hash = HASH_START;
    hash_bytes(&hash, bytes, size);
    return hash;
}

struct bit_writer container_begin(const struct container_kind *kind, struct buffer *file)
{
    buffer_printf(file, FIRST_WORD "%s\n%c", kind->noun, kind->format);
    return (struct bit_writer){.out = file};
}

void container_end(struct buffer *file)
{
    container_put_word(file, checksum_of(file->data, file->size));
}

bool container_save(struct buffer *file, const char *path, struct error *error)
{
    container_end(file);
    const bool saved = file_save(path, file->data, file->size, error);
    buffer_free(file);
    return saved;
}

/* A file passes even if it is cut short within its first line, or its line ends were changed. */
static bool is_of_kind(const struct container_kind *kind, const struct buffer *file)
{
    const struct formatted_text line = text_format(FIRST_WORD "%s", kind->noun);
    return file->size > 0 && strncmp(line.text, file->data,
                                     (size_t)int_min((int)strlen(line.text), (int)file->size)) == 0;
}

/* With the first line and the format. */
static size_t head_bytes(const struct container_kind *kind)
{
    return strlen(FIRST_WORD) + strlen(kind->noun) + 2;
}

/* -1 unless the file is whole. */
static int format_of(const struct container_kind *kind, const struct buffer *file)
{
    const size_t checked = file->size - CONTAINER_WORD_BYTES;
    if (file->size < head_bytes(kind) + CONTAINER_WORD_BYTES ||
        checksum_of(file->data, checked) != container_get_word(file->data + checked))
        return -1;
    return (unsigned char)file->data[head_bytes(kind) - 1];
}

const char *container_advice(const struct buffer *file)
{
    if (text_after(buffer_text(file), FIRST_WORD "ghost\n"))
        return "this is a ghost; race it with \"driftty play --ghost FILE\"";
    if (text_after(buffer_text(file), FIRST_WORD "replay\n"))
        return "this is a replay; watch it with \"driftty replay FILE\"";
    return NULL;
}

bool container_open(const struct container_kind *kind, const char *path, struct buffer *file,
                    struct bit_reader *contents, int *format, struct error *error)
{
    if (!file_read(path, kind->max_bytes, file, error))
        return false;
    if (!is_of_kind(kind, file) && container_advice(file))
        return error_at(error, path, 0, "%s", container_advice(file));
    if (!is_of_kind(kind, file))
        return error_at(error, path, 0, "this is not a driftty %s%s", kind->noun,
                        file->size ? "" : ": the file is empty");
    const int found = format_of(kind, file);
    if (found < 0)
        return error_at(error, path, 0,
                        "the %s is cut short or has been changed: its checksum does not match",
                        kind->noun);
    if (found > kind->format)
        return error_at(error, path, 0,
                        "the %s is in format %d and this driftty reads format %d; try a newer one",
                        kind->noun, found, kind->format);
    if (found < kind->oldest_format)
        return error_at(error, path, 0,
                        "the %s is in format %d and this driftty reads none before format %d",
                        kind->noun, found, kind->oldest_format);
    if (format)
        *format = found;
    *contents = (struct bit_reader){.bytes = file->data + head_bytes(kind),
                                    .size = file->size - head_bytes(kind) - CONTAINER_WORD_BYTES};
    return true;
}

bool container_is_of_kind(const struct container_kind *kind, const char *path)
{
    struct buffer file = {0};
    const bool matches = file_read(path, kind->max_bytes, &file, NULL) && is_of_kind(kind, &file);
    buffer_free(&file);
    return matches;
}

bool container_is_newer(const struct container_kind *kind, const char *path)
{
    struct buffer file = {0};
    const bool newer = file_read(path, kind->max_bytes, &file, NULL) && is_of_kind(kind, &file) &&
                       format_of(kind, &file) > kind->format;
    buffer_free(&file);
    return newer;
}

bool container_check(const struct container_kind *kind, const char *path,
                     const struct bit_reader *contents, struct error *error)
{
    return (!contents->failed && (contents->position + 7) / 8 == contents->size) ||
           error_at(error, path, 0, "the %s is damaged: it holds what no %s can", kind->noun,
                    kind->noun);
}
