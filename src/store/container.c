#include "store/container.h"

#include <string.h>

#include "driftty/base/hash.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/store/track_file.h"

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

struct bits container_begin(const struct container_kind *kind, struct buffer *file)
{
    buffer_printf(file, FIRST_WORD "%s\n%c", kind->noun, kind->format);
    return (struct bits){.out = file};
}

void container_end(struct buffer *file)
{
    container_put_word(file, checksum_of(file->data, file->size));
}

bool container_end_and_save(struct buffer *file, const char *path, struct error *error)
{
    container_end(file);
    const bool saved = file_save(path, file->data, file->size, error);
    buffer_free(file);
    return saved;
}

/* With the first line and the format. */
static size_t head_bytes(const struct container_kind *kind)
{
    return strlen(FIRST_WORD) + strlen(kind->noun) + 2;
}

/* A file is of the kind even if it is cut short in its first line, or its line ends were changed.
 */
static int format_of(const struct container_kind *kind, const struct buffer *file)
{
    const struct formatted_text line = text_format(FIRST_WORD "%s", kind->noun);
    if (file->size == 0 || strncmp(line.text, file->data,
                                   (size_t)int_min((int)strlen(line.text), (int)file->size)) != 0)
        return CONTAINER_OTHER_KIND;
    const size_t checked = file->size - CONTAINER_WORD_BYTES;
    if (file->size < head_bytes(kind) + CONTAINER_WORD_BYTES ||
        checksum_of(file->data, checked) != container_get_word(file->data + checked))
        return CONTAINER_DAMAGED;
    return (unsigned char)file->data[head_bytes(kind) - 1];
}

int container_format(const struct container_kind *kind, const char *path)
{
    struct buffer file = {0};
    file_read(path, kind->max_bytes, &file, NULL);
    const int format = format_of(kind, &file);
    buffer_free(&file);
    return format;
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
                    struct container *container, struct error *error)
{
    *container = (struct container){0};
    if (!file_read(path, kind->max_bytes, file, error))
        return false;
    const int found = container->format = format_of(kind, file);
    if (found == CONTAINER_OTHER_KIND && container_advice(file))
        return error_at(error, path, 0, "%s", container_advice(file));
    if (found == CONTAINER_OTHER_KIND)
        return error_at(error, path, 0, "this is not a driftty %s%s", kind->noun,
                        file->size ? "" : ": the file is empty");
    if (found == CONTAINER_DAMAGED)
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
    container->bits.bytes = file->data + head_bytes(kind);
    container->bits.size = file->size - head_bytes(kind) - CONTAINER_WORD_BYTES;
    return true;
}

bool container_save(const struct container_kind *kind, const char *path, void *contents,
                    const struct track_source *source, struct error *error)
{
    struct buffer file = {0};
    struct container container = {kind->format, .bits = container_begin(kind, &file)};
    track_file_write(source, &container.track);
    kind->fields(&container, contents);
    buffer_free(&container.track);
    return container_end_and_save(&file, path, error);
}

bool container_load(const struct container_kind *kind, const char *path, void *contents,
                    struct track_source *source, struct error *error)
{
    struct buffer file = {0};
    struct container in;
    bool good = container_open(kind, path, &file, &in, error);
    if (good)
        kind->fields(&in, contents);
    if (good && (in.bits.failed || (in.bits.position + 7) / 8 != in.bits.size))
        good = error_at(error, path, 0, "the %s is damaged: it holds what no %s can", kind->noun,
                        kind->noun);
    struct error cause;
    if (good && source && in.format >= kind->oldest_with_track &&
        !track_file_parse("its track", in.track.data, in.track.size, source, NULL, &cause))
        good = error_at(error, path, 0, "the %s is damaged: %s", kind->noun, cause.text);
    buffer_free(&in.track);
    buffer_free(&file);
    return good;
}

void container_name(struct container *container, char name[NAME_SIZE])
{
    struct buffer text = {0};
    buffer_add_text(&text, name);
    bits_bytes(&container->bits, &text);
    text_clean(name, NAME_SIZE, buffer_text(&text), NAME_WIDTH);
    buffer_free(&text);
}

void container_look(struct container *container, struct car_look *look)
{
    CONTAINER_FIELD(container, look->paint, 0, CAR_PAINTS - 1);
    CONTAINER_FIELD(container, look->number, 0, CAR_MAX_NUMBER);
}
