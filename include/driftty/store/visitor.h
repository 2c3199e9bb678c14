/* The people whom an arcade remembers. Each has a folder, and is found by a key, a name or a code
 * in two reads, however many there are. */
#ifndef DRIFTTY_STORE_VISITOR_H
#define DRIFTTY_STORE_VISITOR_H

#include "driftty/base/hash.h"
#include "driftty/game/roster.h"
#include "driftty/os/clock.h"
#include "driftty/os/file.h"
#include "driftty/store/shared_file.h"

enum { VISITOR_MAX_KEYS = 8 };

struct visitor {
    uint64_t id;          /* from the hash of their first key; 0 for a guest with no key */
    char name[NAME_SIZE]; /* empty for someone who is not on file */
    struct sha256 keys[VISITOR_MAX_KEYS];
    int key_count;
    struct sha256 code; /* that adds a key; empty for none */
    int code_until;     /* in minutes since 1970 */
    int visits;
    struct clock_date last;
    bool banned;
};

/* A file in the arcade's data folder, or with "" that folder. */
struct path visitors_path(const char *name);
/* A file in that visitor's folder, likewise. */
struct path visitor_path(uint64_t id, const char *name);

/* `kind` is "key", "name" or "code". Names that are the same have one hash. */
struct sha256 visitor_hash(const char *kind, const char *text);
bool visitor_has_hash(const struct visitor *visitor, struct sha256 hash);
/* False when nobody has the key, the name or the code with that hash. */
bool visitor_find(struct sha256 hash, struct visitor *found);
/* What is legible of them. For an id that is not on file, that is the id alone. */
struct visitor visitor_load(uint64_t id);
/* The same, and false if their file is damaged or newer. */
bool visitor_read(uint64_t id, struct visitor *visitor, struct error *error);
/* False if they are banned. */
bool visitor_check_ban(const struct visitor *visitor, struct error *error);

/* Hold this from before a visitor is loaded until they are saved or deleted. */
bool visitors_lock(struct file_lock *lock, struct error *error);
bool visitor_save(const struct visitor *visitor, struct error *error);
/* With all that is in their folder. */
bool visitor_delete(const struct visitor *visitor, struct error *error);

/* Its contents are a `struct visitor`. */
extern const struct shared_file_kind visitor_file_kind;

#endif
