#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "driftty/base/number.h"
#include "driftty/net/connection.h"

enum { SSH_PORT = 22 };

/* Over SSH, the address and port that this login has reached are known to work. */
static struct formatted_text find_own_address(int *port)
{
    char address[64], port_text[8];
    struct utsname machine = {0};
    uname(&machine);
    const char *reached = getenv("SSH_CONNECTION"), *user = getenv("USER");
    const bool known = reached && sscanf(reached, "%*s %*s %63s %7s", address, port_text) == 2 &&
                       number_parse_int(port_text, port);
    const struct passwd *account = user ? NULL : getpwuid(geteuid());
    const char *host = known ? address : machine.nodename;
    return user || account ? text_format("%s@%s", user ? user : account->pw_name, host)
                           : text_format("%s", host);
}

void room_invitation(const struct net_address *address, const char *room, struct buffer *out)
{
    int port = address->via && address->port ? address->port : SSH_PORT;
    const struct formatted_text login =
        address->via ? text_format("%s", address->via) : find_own_address(&port);
    const bool to_arcade = !address->via && (address->visit || address->arcade_port);
    if (to_arcade)
        buffer_printf(out, "ssh -t -p %d %s join",
                      address->arcade_port ? address->arcade_port : port, login.text);
    else
        buffer_add_text(out, "driftty join");
    if (strcmp(room, ROOM_DEFAULT_NAME) != 0) {
        buffer_add_char(out, ' ');
        shell_add_word(out, room);
    }
    if (!to_arcade && !address->via && address->folder && address->folder[0]) {
        buffer_add_text(out, " --set online.folder=");
        shell_add_word(out, address->folder);
    } else if (!to_arcade) {
        buffer_printf(out, " --via %s", login.text);
        if (port != SSH_PORT)
            buffer_printf(out, " --port %d", port);
    }
}
