/* All that --kiosk changes. The rest of the program only reads the profile that this gives. */
#include <stdlib.h>
#include <string.h>

#include "cli/request.h"
#include "driftty/net/serve.h"

/* A visitor may cost a tenth of a core and 20 MB. The race itself takes some of that. */
#define FRAME_CPU_FRACTION 0.065
enum { MAX_WIDTH = 160, MAX_HEIGHT = 50, IDLE_S = 180 };

struct profile kiosk_profile(void)
{
    return (struct profile){
        .storage = storage_default(),
        .shares_records = true,
        .shares_ghosts = true,
        .starts_at_title = true,
        .max_width = MAX_WIDTH,
        .max_height = MAX_HEIGHT,
        .frame_cpu_fraction = FRAME_CPU_FRACTION,
    };
}

void kiosk_apply(struct request *request)
{
    request->profile = kiosk_profile();
    request->config.saving = false;
    if (!request->given[FLAG_IDLE])
        request->idle_seconds = IDLE_S;
    /* Under ForceCommand, sshd passes on what the visitor asked to run. It is only ever compared.
     */
    const char *wanted = getenv("SSH_ORIGINAL_COMMAND");
    if (wanted && strcmp(wanted, RELAY_COMMAND) == 0)
        request->subcommand = SUBCOMMAND_RELAY;
}
