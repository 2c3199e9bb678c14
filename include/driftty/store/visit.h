/* One login to an arcade: who it is, what they can change about themselves, and who else is online.
 * An error that does not start with a path is meant for the visitor. */
#ifndef DRIFTTY_STORE_VISIT_H
#define DRIFTTY_STORE_VISIT_H

#include <sys/types.h>

#include "driftty/store/visitor.h"

enum { VISIT_CODE_MINUTES = 10, VISIT_CODE_SIZE = sizeof "12345-67890", VISITS_MAX = 1024 };
#define VISITS_EVERYONE UINT64_MAX

struct visit {
    struct visitor visitor;
    struct sha256 key; /* empty for a guest */
    int online, slot;  /* the open file of who is online, or -1, and this visit's place in it */
    int wrong_codes;
    /* A few bits of a hash, alike for the logins from one address; where that has no limit, for
     * those of one visitor. */
    uint16_t origin;
};

struct login {
    uint64_t visitor;
    pid_t process;
    int slot;
};

/* `key` is "TYPE BASE64", or null. It changes nothing on disk. */
void visit_identify(struct visit *visit, const char *key);
/* Counts the visit, unless a ban or a limit refuses it. `address` is null where it has no limit. A
 * process may have only one visit, which lasts until visit_end or the process's own end. */
bool visit_start(struct visit *visit, const char *address, int max_visitors, struct error *error);
void visit_end(struct visit *visit);
/* For the host: a visit that only sees who is online. */
void visit_watch(struct visit *visit);
/* Steps through the logins of other processes, from a zeroed `login`. False after the last. */
bool visit_next_login(const struct visit *visit, struct login *login);
/* Whether one of those is that visitor's. */
bool visit_sees(const struct visit *visit, uint64_t visitor);
/* For the host: signals the logins of that visitor, or of VISITS_EVERYONE. Returns how many. */
int visits_signal(uint64_t visitor, int signal_number);

/* Whether the name is free, or this visitor's own. */
bool visit_may_use_name(const struct visit *visit, const char *name, struct error *error);
/* Puts someone with a key on file under that name, or renames them. A guest only uses it. */
bool visit_take_name(struct visit *visit, const char *name, struct error *error);
/* A code works once, and replaces the last. */
bool visit_make_code(struct visit *visit, char code[VISIT_CODE_SIZE], struct error *error);
/* Whether the text is meant as a code and not as a name. */
bool visit_is_code(const char *text);
/* Adds this visit's key to the visitor who made the code, and becomes theirs. */
bool visit_use_code(struct visit *visit, const char *code, struct error *error);
/* Refused while they have another login. */
bool visit_forget(struct visit *visit, struct error *error);

/* False when the arcade, or the host's disk, is too full for more people, laps or records. */
bool visitors_have_space(struct error *error);

enum visitor_action { VISITOR_BAN, VISITOR_UNBAN, VISITOR_REMOVE };

/* For the host. A ban or a removal ends that visitor's logins. A ban hides their laps until it is
 * lifted, and it outlasts their removal. */
bool visitors_apply(enum visitor_action action, const char *name, struct error *error);

#endif
