#include "support/room_process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "driftty/base/number.h"
#include "driftty/os/file.h"

const char *room_process_program(void)
{
    static const char script[] =
        "#!/bin/sh\nprintf %s $$ >\"$HOME/server.pid\"\nexec '" TEST_PROGRAM "' \"$@\"\n";
    static struct path path;
    path = paths_join(getenv("HOME"), "server.sh");
    if (!file_save(path.text, script, strlen(script), NULL) || chmod(path.text, S_IRWXU) != 0)
        abort();
    return path.text;
}

pid_t room_process_id(void)
{
    struct buffer text = {0};
    int id = 0;
    if (!file_read(paths_join(getenv("HOME"), "server.pid").text, PATH_SIZE, &text, NULL) ||
        !number_parse_int(buffer_text(&text), &id) || id <= 1)
        abort();
    buffer_free(&text);
    return id;
}
