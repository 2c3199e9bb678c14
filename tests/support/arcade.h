/* `driftty host` on loopback, and visitors who come to it through ssh. It needs an ordinary user:
 * run by root, a test becomes the account that DRIFTTY_TEST_ACCOUNT names. */
#ifndef DRIFTTY_TESTS_ARCADE_H
#define DRIFTTY_TESTS_ARCADE_H

#include "support/screen.h"
#include "support/ssh_server.h"

/* A copy in the test's home, since that account may not be able to reach the build. */
#define ARCADE_PROGRAM "bin/driftty"

/* Skips the program unless there is OpenSSH and an account to run it under. */
void arcade_require(void);
/* Call it first in each test. It copies the program and the manual, as driftty-host.6. */
void arcade_become_host(void);
/* `words` follow "driftty host" in a shell, and a free loopback port is added. It writes ssh_config
 * for SSH_CLIENT and SSH_SERVER, with no key. The screen shows what it prints. */
struct screen *arcade_start(const char *words, int *port);
/* With Ctrl-C, and closes the screen. */
void arcade_stop(struct screen *host);

/* Makes the files `key` and `key`.pub if they are not there. `command` may be null. */
struct screen *arcade_visit(const char *key, const char *command);

#endif
