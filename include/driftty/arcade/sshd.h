/* The machine's own OpenSSH server, run by an ordinary user so that every login is a kiosk. Its
 * configuration and host key are in a folder of ours. */
#ifndef DRIFTTY_ARCADE_SSHD_H
#define DRIFTTY_ARCADE_SSHD_H

#include "driftty/os/file.h"

enum { SSHD_FINGERPRINT_SIZE = 64 };

/* In a visit's environment: the named pipe that takes lines for the host to read. */
#define SSHD_VISITS_VARIABLE "DRIFTTY_VISITS"

enum sshd_event { SSHD_LISTENING, SSHD_VISIT, SSHD_REFUSAL };

struct sshd {
    const char *program;          /* this one, as it was called */
    const char *address;          /* to listen on; null for all */
    int port;                     /* 0 for the default */
    const char *const *key_files; /* with none, any key is admitted */
    int key_file_count;
    const char *settings; /* the text of the config file that visitors start with */
    void (*report)(const struct sshd *sshd, enum sshd_event event, const char *clean_text);

    /* From sshd_prepare. */
    struct path server, config, visits;
    char fingerprint[SSHD_FINGERPRINT_SIZE];
    struct file_lock lock; /* one arcade at a time; unlock it at the end */
};

/* Checks all that would keep visitors out, and writes the files. It listens on nothing. */
bool sshd_prepare(struct sshd *sshd, struct error *error);
/* Runs it until SIGINT, SIGTERM or SIGHUP, and then ends every visit. */
bool sshd_run(const struct sshd *sshd, struct error *error);

/* The port of the arcade that this account has open, or 0. */
int sshd_open_port(void);

/* sshd gives each terminal to the group tty, and drops the login if it cannot. */
bool sshd_can_open_terminals(void);

#endif
