/* An OpenSSH server on loopback, for the account that runs the test. Its keys and both config files
 * are made in the test's home, which is also the home of whatever is run through it. Its
 * folder `bin` is first on the PATH there. */
#ifndef DRIFTTY_TESTS_SSH_SERVER_H
#define DRIFTTY_TESTS_SSH_SERVER_H

#include "support/screen.h"

/* The words of a client's command line up to its options, and the name of the server. */
#define SSH_CLIENT "ssh", "-F", "ssh_config"
#define SSH_SERVER "server"

/* Skips the program where OpenSSH is not installed. */
void ssh_server_require(void);
const char *ssh_server_user(void);
/* `lines` end its sshd_config. The screen shows its log, and closing that stops it. */
struct screen *ssh_server_start(const char *lines);

/* Makes that file and its .pub, unless it is there. */
void ssh_key_make(const char *path);

/* A socket that listens on a free loopback port. */
int loopback_listen(int *port);

#endif
