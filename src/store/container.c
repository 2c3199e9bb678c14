#include "store/container.h"

#include <string.h>

#include "driftty/base/hash.h"
#include "driftty/os/file.h"

enum { CHECKSUM_BYTES = 8 };

static void add_first_line(const struct container_kind *kind, struct buffer *out)
{
    buffer_printf(out, "driftty %s\n", kind->noun);
}

static void compute_checksum(const char *bytes, size_t size, char checksum[CHECKSUM_BYTES])
{
    uint64_t hash = HASH_START;
    hash_bytes(&hash, bytes, size);
    for (int i = 0; i < CHECKSUM_BYTES; i++)
        checksum[i] = (char)(hash >> 8 * i);
}

struct bit_writer container_begin(const struct container_kind *kind, struct buffer *file)
{
    add_first_line(kind, file);
    buffer_add_char(file, (char)kind->format);
    return (struct bit_writer){.out = file};
}

void container_end(struct buffer *file)
{
    char checksum[CHECKSUM_BYTES];
    compute_checksum(file->data, file->size, checksum);
    buffer_add(file, checksum, sizeof checksum);
}

bool container_save(struct buffer *file, const char *path, struct error *error)
{
    container_end(file);
    const bool saved = file_save(path, file->data, file->size, error);
    buffer_free(file);
    return saved;
}

/* The length of the first line, or 0 if the file has another. One that is cut short passes. */
static size_t match_first_line(const struct container_kind *kind, const struct buffer *file)
{
    struct buffer line = {0};
    add_first_line(kind, &line);
    const size_t common = line.size < file->size ? line.size : file->size;
    const size_t length = common && memcmp(line.data, file->data, common) == 0 ? line.size : 0;
    buffer_free(&line);
    return length;
}

static bool is_whole(const struct buffer *file, size_t head_bytes)
{
    if (file->size < head_bytes + CHECKSUM_BYTES)
        return false;
    char checksum[CHECKSUM_BYTES];
    compute_checksum(file->data, file->size - CHECKSUM_BYTES, checksum);
    return memcmp(checksum, file->data + file->size - CHECKSUM_BYTES, CHECKSUM_BYTES) == 0;
}

bool container_open(const struct container_kind *kind, const char *path, struct buffer *file,
                    struct bit_reader *contents, int *format, struct error *error)
{
    if (!file_read(path, kind->max_bytes, file, error))
        return false;
    const size_t line_bytes = match_first_line(kind, file);
    if (!line_bytes)
        return error_at(error, path, 0, "this is not a driftty %s%s", kind->noun,
                        file->size ? "" : ": the file is empty");
    const size_t head_bytes = line_bytes + 1;
    if (!is_whole(file, head_bytes))
        return error_at(error, path, 0,
                        "the %s is cut short or has been changed: its checksum does not match",
                        kind->noun);
    const int found = (unsigned char)file->data[line_bytes];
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
    *contents = (struct bit_reader){.bytes = file->data + head_bytes,
                                    .size = file->size - head_bytes - CHECKSUM_BYTES};
    return true;
}

bool container_is_of_kind(const struct container_kind *kind, const char *path)
{
    struct buffer file = {0};
    const bool matches =
        file_read(path, kind->max_bytes, &file, NULL) && match_first_line(kind, &file);
    buffer_free(&file);
    return matches;
}

bool container_is_newer(const struct container_kind *kind, const char *path)
{
    struct buffer file = {0};
    const size_t line_bytes =
        file_read(path, kind->max_bytes, &file, NULL) ? match_first_line(kind, &file) : 0;
    const bool newer = line_bytes && is_whole(&file, line_bytes + 1) &&
                       (unsigned char)file.data[line_bytes] > kind->format;
    buffer_free(&file);
    return newer;
}

bool container_check(const struct container_kind *kind, const char *path,
                     const struct bit_reader *contents, struct error *error)
{
    if (!contents->failed && (contents->position + 7) / 8 == contents->size)
        return true;
    return error_at(error, path, 0, "the %s is damaged: it holds what no %s can", kind->noun,
                    kind->noun);
}
