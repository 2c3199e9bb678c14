#include "driftty/arcade/keys.h"

#include <stdint.h>
#include <string.h>

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/store/encoding.h"

#define BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define KEY_START "AAAA" /* of every key in base64, since its type's name is short */
#define LINE_ENDS "\r\n"

enum { BASE64_BITS = 6, BYTE_BITS = 8, LENGTH_BYTES = 4, KEY_MAX_CHARACTERS = 4096 };

/* A key is so many fields, each after its length. The first is the name of its type. */
static const struct key_type {
    const char *name;
    int fields;
} key_types[] = {
    {"ssh-ed25519", 2},
    {"ssh-rsa", 3},
    {"ssh-dss", 5},
    {"ecdsa-sha2-nistp256", 3},
    {"ecdsa-sha2-nistp384", 3},
    {"ecdsa-sha2-nistp521", 3},
    {"sk-ssh-ed25519@openssh.com", 3},
    {"sk-ecdsa-sha2-nistp256@openssh.com", 4},
};

struct reader {
    const char *at;
    int line;
};

static size_t decode(const char *base64, uint8_t bytes[KEY_MAX_CHARACTERS])
{
    static const char digits[] = BASE64;
    size_t size = 0;
    unsigned bits = 0, count = 0;
    for (; *base64; base64++) {
        bits = bits << BASE64_BITS | (unsigned)(strchr(digits, *base64) - digits);
        count += BASE64_BITS;
        if (count >= BYTE_BITS) {
            count -= BYTE_BITS;
            bytes[size++] = (uint8_t)(bits >> count);
        }
    }
    return size;
}

/* Null unless that is exactly one key. */
static const struct key_type *type_of(const char *base64)
{
    uint8_t bytes[KEY_MAX_CHARACTERS] = {0};
    const uint64_t size = decode(base64, bytes);
    uint64_t end = 0;
    int fields = 0;
    for (; end + LENGTH_BYTES <= size; fields++) {
        uint32_t length = 0;
        for (int i = 0; i < LENGTH_BYTES; i++)
            length = length << BYTE_BITS | bytes[end++];
        end += length;
    }
    for (int i = 0; i < COUNT_OF(key_types) && end == size; i++) {
        const char *name = key_types[i].name;
        if (fields == key_types[i].fields && bytes[LENGTH_BYTES - 1] == strlen(name) &&
            memcmp(bytes + LENGTH_BYTES, name, strlen(name)) == 0)
            return &key_types[i];
    }
    return NULL;
}

static void next_line(struct reader *reader)
{
    reader->at += strcspn(reader->at, LINE_ENDS);
    reader->at += strncmp(reader->at, "\r\n", 2) == 0 ? 2 : *reader->at != '\0';
    reader->line++;
}

/* Moves to the line's key, past any options, whose quoted values may hold anything. */
static bool find_key(struct reader *reader)
{
    bool quoted = false;
    char before = ' ';
    for (const char *c = reader->at; !strchr(LINE_ENDS, *c); before = *c++) {
        if (*c == '"' && before != '\\')
            quoted = !quoted && before == '=';
        if (quoted || strchr(BASE64, before))
            continue;
        if (*c == '#')
            break;
        if (text_after(c, KEY_START)) {
            reader->at = c;
            return true;
        }
    }
    return false;
}

/* A key that is not whole may go on in the next lines. On failure the reader stays. */
static bool take_key(struct reader *reader, struct buffer *out)
{
    char key[KEY_MAX_CHARACTERS] = "";
    size_t size = 0, length;
    for (struct reader rest = *reader;
         (length = strspn(rest.at, BASE64)) > 0 && size + length < sizeof key;) {
        memcpy(key + size, rest.at, length);
        size += length;
        rest.at += length;
        const struct key_type *type = type_of(key);
        if (type) {
            buffer_printf(out, KEYS_OPTIONS " %s %s%.*s\n", type->name, key, (int)(-size % 4),
                          "==");
            *reader = rest;
            return true;
        }
        if (!strchr(LINE_ENDS, rest.at[strspn(rest.at, " \t")]))
            break;
        next_line(&rest);
        rest.at += strspn(rest.at, " \t>");
    }
    return false;
}

/* A blank, a comment, a line around PuTTY's key, or a type whose key was wrapped to the next. */
static bool needs_no_key(const char *line)
{
    line += strspn(line, " \t>");
    for (int i = 0; i < COUNT_OF(key_types); i++)
        if (text_after(line, key_types[i].name))
            line += strlen(key_types[i].name);
    line += strspn(line, " \t=");
    return strchr("#" LINE_ENDS, *line) || text_after(line, "---- ") ||
           text_after(line, "Comment:");
}

/* Returns the fault of the line, or null. */
static const char *read_line(struct reader *reader, struct buffer *out)
{
    if (text_after(reader->at, ENCODING_BYTE_ORDER_MARK))
        reader->at += strlen(ENCODING_BYTE_ORDER_MARK);
    if (needs_no_key(reader->at))
        return NULL;
    if (!find_key(reader))
        return "there is no public key on this line; one looks like \"ssh-ed25519 AAAAC3Nz...\", "
               "and a comment begins with #";
    if (!take_key(reader, out))
        return "this key is cut short or damaged; copy it again, whole";
    /* Two files that were joined share a line, if the first lacked its last line break. */
    while (find_key(reader) && take_key(reader, out))
        continue;
    return NULL;
}

static bool read_text(const char *path, const char *text, struct buffer *out, struct error *error)
{
    if (strstr(text, "PRIVATE KEY--") || strstr(text, "PuTTY-User-Key-File"))
        return error_at(error, path, 0,
                        "this is a private key, which its owner should keep secret; ask for the "
                        "public one, whose file ends in .pub");
    const size_t before = out->size;
    bool good = true;
    for (struct reader reader = {text, 1}; *reader.at; next_line(&reader)) {
        const char *fault = read_line(&reader, out);
        if (fault && good)
            good = error_at(error, path, reader.line, "%s", fault);
    }
    return good && (out->size > before ||
                    error_at(error, path, 0,
                             "there is no key in it; a friend who has none makes one with "
                             "\"ssh-keygen -t ed25519\", and sends you ~/.ssh/id_ed25519.pub"));
}

bool keys_read(const char *path, struct buffer *out, struct error *error)
{
    if (file_is_stream(path))
        return error_at(error, path, 0, "keys are read at each login, so save them in a file");
    struct buffer text = {0};
    bool good = file_read(path, KEYS_MAX_BYTES, &text, error);
    if (good) {
        encoding_decode_utf16(&text);
        good = read_text(path, buffer_text(&text), out, error);
    }
    buffer_free(&text);
    return good;
}
