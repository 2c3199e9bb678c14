/* Takes over the terminal for the commands that have screens, and gives it back. */
#ifndef DRIFTTY_CLI_INTERACTIVE_H
#define DRIFTTY_CLI_INTERACTIVE_H

#include "cli/request.h"
#include "driftty/app/app.h"

/* `open` pushes the first screen, or fails with an error. */
enum status interactive_run(const struct request *request,
                            bool (*open)(struct app *app, const void *subject, struct error *error),
                            const void *subject);

#endif
