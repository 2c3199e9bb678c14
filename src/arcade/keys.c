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

#define PRIVATE_KEY "this is a private key, which its owner should keep secret; ask for "

/* What people send in place of a public key, and a text by which to know it. */
static const struct {
    const char *mark, *fault;
} mistakes[] = {
    {"PRIVATE KEY", PRIVATE_KEY "the public one, whose file ends in .pub"},
    {"PuTTY-User-Key-File", PRIVATE_KEY "the file from PuTTYgen's \"Save public key\""},
    {"PUBLIC KEY-", "this key is in PEM form; \"ssh-keygen -i -m PKCS8 -f FILE\" converts it"},
    {"-cert-v01@", "this is a certificate; ask for the plain key, whose file ends in .pub"},
    {"SHA256:", "this is only a key's fingerprint; ask for the key, whose file ends in .pub"},
    {"{\\rtf", "this is rich text; save the file as plain text"},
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

static bool line_has(const char *line, const char *text)
{
    for (; !strchr(LINE_ENDS, *line); line++)
        if (text_after(line, text))
            return true;
    return false;
}

/* In RFC 4716's form, which PuTTY saves, "Name: value" lines come before the key. One that ends in
 * a backslash goes on in the next. */
static void skip_headers(struct reader *reader)
{
    bool continued;
    do {
        const size_t length = strcspn(reader->at, LINE_ENDS);
        continued = length > 0 && reader->at[length - 1] == '\\';
        next_line(reader);
    } while (continued || line_has(reader->at, ":"));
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

/* A blank, a comment, the line after PuTTY's key, or what a mail has wrapped away from a key: its
 * type, or its owner's USER@HOST. */
static bool needs_no_key(const char *line)
{
    line += strspn(line, " \t>");
    const size_t word = strcspn(line, " \t" LINE_ENDS);
    bool wrapped = memchr(line, '@', word) != NULL;
    for (int i = 0; i < COUNT_OF(key_types); i++)
        wrapped |= text_after(line, key_types[i].name) == line + word;
    line += wrapped ? word : 0;
    line += strspn(line, " \t=");
    return strchr("#" LINE_ENDS, *line) || text_after(line, "---- END");
}

/* Returns the fault of the line, or null. */
static const char *read_line(struct reader *reader, struct buffer *out)
{
    if (text_after(reader->at, ENCODING_BYTE_ORDER_MARK))
        reader->at += strlen(ENCODING_BYTE_ORDER_MARK);
    if (line_has(reader->at, "BEGIN SSH2 PUBLIC KEY") && !line_has(reader->at, KEY_START))
        skip_headers(reader);
    const char *line = reader->at;
    if (text_after(line + strspn(line, " \t>"), "@revoked"))
        return "this key is marked as revoked; to keep it out, delete the line";
    const bool has_key = find_key(reader);
    if (has_key && take_key(reader, out)) {
        /* Two files that were joined share a line, if the first lacked its last line break. */
        while (find_key(reader) && take_key(reader, out))
            continue;
        return NULL;
    }
    if (!has_key && needs_no_key(line))
        return NULL;
    for (int i = 0; i < COUNT_OF(mistakes); i++)
        if (line_has(line, mistakes[i].mark))
            return mistakes[i].fault;
    return has_key ? "this key is cut short or damaged; copy it again, whole"
                   : "there is no public key on this line; one looks like \"ssh-ed25519 "
                     "AAAAC3Nz...\", and a comment begins with #";
}

bool keys_read(const char *path, struct buffer *out, struct error *error)
{
    if (file_is_stream(path) || strcmp(path, FILE_STANDARD_INPUT) == 0)
        return error_at(error, path, 0, "keys are read at each login, so save them in a file");
    struct buffer text = {0};
    bool good = file_read(path, KEYS_MAX_BYTES, &text, error);
    encoding_decode_utf16(&text);
    const size_t before = out->size;
    for (struct reader reader = {buffer_text(&text), 1}; *reader.at; next_line(&reader)) {
        const char *fault = read_line(&reader, out);
        if (fault && good)
            good = error_at(error, path, reader.line, "%s", fault);
    }
    buffer_free(&text);
    return good && (out->size > before ||
                    error_at(error, path, 0,
                             "there is no key in it; a friend who has none makes one with "
                             "\"ssh-keygen -t ed25519\", and sends you ~/.ssh/id_ed25519.pub"));
}
