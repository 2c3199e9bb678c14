#include "driftty/term/status.h"

#include <string.h>

#define LINUX_CONSOLE "linux"

const char *term_why_no_blocks(const struct term_status *status)
{
    if (!status->utf8)
        return "this locale is not UTF-8";
    if (status->wide_blocks)
        return "this terminal draws blocks two cells wide";
    if (strncmp(status->name, LINUX_CONSOLE, strlen(LINUX_CONSOLE)) == 0)
        return "Linux console fonts may lack half blocks";
    return NULL;
}

const char *term_describe_keyboard(const struct term_status *status)
{
    if (status->keyboard == TERM_KEYBOARD_KITTY)
        return "key releases by the kitty keyboard protocol";
    if (status->keyboard == TERM_KEYBOARD_WIN32)
        return "key releases by win32-input-mode";
    if (status->offered_keyboard == TERM_KEYBOARD_KITTY)
        return "the kitty keyboard protocol, but no key releases";
    if (status->offered_keyboard == TERM_KEYBOARD_WIN32)
        return "win32-input-mode offered, but no key releases so far";
    return "no key releases";
}
