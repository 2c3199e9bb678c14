/* The folder `index` has a file for each hash, which holds a visitor's id. It is written before the
 * visitor's own file and believed only if that agrees, so a save may be killed at any moment. */
#include "driftty/store/visitor.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/base/number.h"
#include "driftty/base/text.h"

#define FILE_NAME "about.visitor"

enum { FILE_MAX_BYTES = 64 << 10, HASHES = VISITOR_MAX_KEYS + 2 };

struct path visitors_path(const char *name)
{
    return paths_join(paths_user(PATH_DATA, "arcade").text, name);
}

struct path visitor_path(uint64_t id, const char *name)
{
    return paths_join(visitors_path(text_format("visitors/%016" PRIx64, id).text).text, name);
}

static bool parse_hash(const char *text, struct sha256 *hash)
{
    if (strspn(text, "0123456789abcdef") != SHA256_DIGITS || text[SHA256_DIGITS])
        return false;
    text_copy(hash->text, sizeof hash->text, text);
    return true;
}

static bool parse_line(void *contents, const struct ini_entry *entry, int format)
{
    (void)format;
    struct visitor *visitor = contents;
    const char *key = entry->key, *value = entry->value;
    if (entry->kind == INI_SECTION)
        return text_same(entry->section, "visitor");
    if (text_same(key, "name")) {
        text_clean_name(visitor->name, NAME_SIZE, value, NAME_WIDTH);
        return true;
    }
    if (text_same(key, "key"))
        return visitor->key_count < VISITOR_MAX_KEYS &&
               parse_hash(value, &visitor->keys[visitor->key_count]) && ++visitor->key_count;
    if (text_same(key, "code"))
        return parse_hash(value, &visitor->code);
    if (text_same(key, "code_until"))
        return shared_file_parse_count(value, 0, INT_MAX, &visitor->code_until);
    if (text_same(key, "visits"))
        return shared_file_parse_count(value, 0, INT_MAX - 1, &visitor->visits);
    if (text_same(key, "last"))
        return date_parse(value, &visitor->last);
    return text_same(key, "banned") && number_parse_bool(value, &visitor->banned);
}

static void write_visitor(const void *contents, struct buffer *out)
{
    const struct visitor *visitor = contents;
    ini_add_quoted(out, "name", visitor->name);
    buffer_printf(out, "banned = %s\nvisits = %d\n", visitor->banned ? "yes" : "no",
                  visitor->visits);
    if (visitor->last.text[0])
        buffer_printf(out, "last = %s\n", visitor->last.text);
    for (int i = 0; i < visitor->key_count; i++)
        buffer_printf(out, "key = %s\n", visitor->keys[i].text);
    if (visitor->code.text[0])
        buffer_printf(out, "code = %s\ncode_until = %d\n", visitor->code.text, visitor->code_until);
}

const struct shared_file_kind visitor_file_kind = {
    .section = "visitor",
    .format = 1,
    .max_bytes = FILE_MAX_BYTES,
    .read = parse_line,
    .write = write_visitor,
};

bool visitor_read(uint64_t id, struct visitor *visitor, struct error *error)
{
    *visitor = (struct visitor){.id = id};
    return shared_file_load(&visitor_file_kind, visitor_path(id, FILE_NAME).text, visitor, NULL,
                            error);
}

struct visitor visitor_load(uint64_t id)
{
    struct visitor visitor;
    visitor_read(id, &visitor, NULL);
    return visitor;
}

bool visitor_check_ban(const struct visitor *visitor, struct error *error)
{
    return !visitor->banned || error_set(error, "the host of this arcade has banned you");
}

struct sha256 visitor_hash(const char *kind, const char *text)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s %s", kind, text_same(kind, "name") ? text_name_key(text).text : text);
    const struct sha256 hash = sha256_of(line.data);
    buffer_free(&line);
    return hash;
}

/* Returns how many there are. */
static int list_hashes(const struct visitor *visitor, struct sha256 hashes[HASHES])
{
    int count = visitor->key_count;
    memcpy(hashes, visitor->keys, sizeof visitor->keys);
    if (visitor->name[0])
        hashes[count++] = visitor_hash("name", visitor->name);
    if (visitor->code.text[0])
        hashes[count++] = visitor->code;
    return count;
}

bool visitor_has_hash(const struct visitor *visitor, struct sha256 hash)
{
    struct sha256 hashes[HASHES];
    for (int i = list_hashes(visitor, hashes) - 1; i >= 0; i--)
        if (strcmp(hashes[i].text, hash.text) == 0)
            return true;
    return false;
}

static struct path index_path(struct sha256 hash)
{
    return paths_join(visitors_path("index").text, hash.text);
}

/* 0 for none. */
static uint64_t read_index(struct sha256 hash)
{
    struct buffer text = {0};
    file_read(index_path(hash).text, FILE_MAX_BYTES, &text, NULL);
    const uint64_t id = strtoull(buffer_text(&text), NULL, 16);
    buffer_free(&text);
    return id;
}

/* A file that cannot be read whole does not contradict the index. */
bool visitor_find(struct sha256 hash, struct visitor *found)
{
    const uint64_t id = read_index(hash);
    return id != 0 && (!visitor_read(id, found, NULL) || visitor_has_hash(found, hash));
}

bool visitors_lock(struct file_lock *lock, struct error *error)
{
    return file_lock(lock, visitors_path("index").text, error);
}

static void remove_from_index(const struct visitor *before, const struct visitor *after)
{
    struct sha256 hashes[HASHES];
    for (int i = list_hashes(before, hashes) - 1; i >= 0; i--)
        if (!visitor_has_hash(after, hashes[i]))
            unlink(index_path(hashes[i]).text);
}

bool visitor_save(const struct visitor *visitor, struct error *error)
{
    const struct formatted_text id = text_format("%016" PRIx64, visitor->id);
    struct sha256 hashes[HASHES];
    for (int i = list_hashes(visitor, hashes) - 1; i >= 0; i--)
        if (read_index(hashes[i]) != visitor->id &&
            !file_save_with_folders(index_path(hashes[i]).text, id.text, strlen(id.text), error))
            return false;
    const struct path path = visitor_path(visitor->id, FILE_NAME);
    struct visitor before = {0};
    struct file_lock lock;
    if (!file_lock(&lock, path.text, error))
        return false;
    const bool saved =
        shared_file_load(&visitor_file_kind, path.text, &before, &(struct error){{0}}, error) &&
        shared_file_save(&visitor_file_kind, path.text, visitor, error);
    file_unlock(&lock);
    if (saved)
        remove_from_index(&before, visitor);
    return saved;
}

bool visitor_delete(const struct visitor *visitor, struct error *error)
{
    if (!file_remove_folder(visitor_path(visitor->id, "").text, error))
        return false;
    remove_from_index(visitor, &(struct visitor){0});
    return true;
}
