/* All that --kiosk changes. The rest of the program only reads the profile that this gives. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/request.h"
#include "driftty/arcade/landlock.h"
#include "driftty/arcade/sshd.h"
#include "driftty/base/memory.h"
#include "driftty/net/serve.h"

/* A visitor may cost a tenth of a core and 20 MB. The race itself takes some of that. */
#define FRAME_CPU_FRACTION 0.065
enum { MAX_WIDTH = 160, MAX_HEIGHT = 50, IDLE_S = 180 };
enum { METHODS_MAX_BYTES = 64 << 10, GUESTS_MAX_BYTES = 128 << 20 };

/* What a visitor may ask for after the host's name, with or without "driftty" before it. */
static const struct {
    const char *words;
    enum subcommand subcommand;
    enum format format;
} remote_commands[] = {
    {RELAY_SUBCOMMAND, SUBCOMMAND_RELAY, FORMAT_TEXT},
    {"join", SUBCOMMAND_JOIN, FORMAT_TEXT},
    {"rooms", SUBCOMMAND_ROOMS, FORMAT_TEXT},
    {"rooms --format text", SUBCOMMAND_ROOMS, FORMAT_TEXT},
    {"rooms --format json", SUBCOMMAND_ROOMS, FORMAT_JSON},
    {"rooms --format=json", SUBCOMMAND_ROOMS, FORMAT_JSON},
    {"records", SUBCOMMAND_RECORDS, FORMAT_TEXT},
    {"records --format text", SUBCOMMAND_RECORDS, FORMAT_TEXT},
    {"records --format json", SUBCOMMAND_RECORDS, FORMAT_JSON},
    {"records --format=json", SUBCOMMAND_RECORDS, FORMAT_JSON},
};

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

/* Under ForceCommand, sshd passes on what the visitor asked to run. It is only ever compared, but
 * for a room's name. With a terminal, anything else opens the game. */
static bool read_remote_command(struct request *request, struct error *error)
{
    const char *wanted = getenv("SSH_ORIGINAL_COMMAND");
    if (!wanted)
        return true;
    if (text_after(wanted, RELAY_PROGRAM " "))
        wanted = text_after(wanted, RELAY_PROGRAM " ");
    const char *room = text_after(wanted, "join ");
    if (room && room[0] == '-')
        return error_set(error, "here join takes only the name of a room");
    for (int i = 0; i < COUNT_OF(remote_commands); i++) {
        if (strcmp(room ? "join" : wanted, remote_commands[i].words) != 0)
            continue;
        if (request->subcommand == SUBCOMMAND_MENU) /* a room is made as the menu would */
            request->setup = race_setup_make_for_menu(&request->config.settings, 1);
        request->subcommand = remote_commands[i].subcommand;
        request->format = remote_commands[i].format;
        if (room) {
            request->operand_count = 0;
            *LIST_PUSH(request->operands, request->operand_count) = room;
        }
        if (request->subcommand != SUBCOMMAND_JOIN)
            return true;
    }
    return isatty(STDIN_FILENO) ||
           error_set(error,
                     "there is no terminal to race on; put -t after ssh. Without one an arcade "
                     "answers only \"rooms\" and \"records\", with \"--format json\" if you like");
}

/* The data of `driftty host` is apart from the host's own. A kiosk that another sshd starts has
 * the account to itself. */
static bool meet_host(struct request *request, const char *visits, struct error *error)
{
    struct storage *storage = &request->profile.storage;
    storage->records = visitors_path("records");
    storage->ghosts = visitors_path("ghosts");
    storage->replays = visitors_path("replays");
    request->host_pipe = int_max(open(visits, O_WRONLY | O_NONBLOCK | O_CLOEXEC), 0);
    return request->host_pipe || error_set(error, "the arcade has closed");
}

/* A list of rooms or records is no visit. */
static bool only_prints(const struct request *request)
{
    return request->subcommand == SUBCOMMAND_ROOMS || request->subcommand == SUBCOMMAND_RECORDS;
}

/* Everyone who comes through a proxy on this machine has its address, so that has no limit. */
bool kiosk_start_visit(struct request *request, const char *key, struct error *error)
{
    const char *connection = getenv("SSH_CONNECTION");
    char address[64];
    text_copy(address, sizeof address, connection ? connection : "");
    address[strcspn(address, " ")] = '\0';
    const bool local = !address[0] || text_after(address, "127.") || text_same(address, "::1");
    const int max_visitors = request->config.settings.arcade_max_visitors;
    struct visit *visit = request->profile.visit = MEMORY_NEW(struct visit, 1);
    visit_identify(visit, key);
    if (!visitor_check_ban(&visit->visitor, error) ||
        (!only_prints(request) && !visit_start(visit, local ? NULL : address, max_visitors, error)))
        return false;
    request->profile.storage.max_bytes = GUESTS_MAX_BYTES;
    if (visit->visitor.name[0])
        profile_use_visitor_files(&request->profile, &request->config);
    return true;
}

static void tell_host(const struct request *request, const char *news, const char *detail)
{
    const struct visit *visit = request->profile.visit;
    if (!request->host_pipe || !visit || only_prints(request))
        return;
    const bool forgotten = visit->key.text[0] && !visit->visitor.id;
    const char *unnamed = forgotten ? "Someone who asked to be forgotten" : "Someone new";
    dprintf(request->host_pipe, "%s %s%s\n", visit->visitor.name[0] ? visit->visitor.name : unnamed,
            news, detail);
}

/* With ExposeAuthInfo, sshd lists how the visitor logged in. Gives "TYPE BASE64", or null. */
static const char *read_key(struct buffer *methods)
{
    const char *path = getenv("SSH_USER_AUTH");
    char *rest = NULL;
    if (path && file_read(path, METHODS_MAX_BYTES, methods, NULL) && methods->size > 0)
        for (const char *line = strtok_r(methods->data, "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest))
            if (text_after(line, "publickey "))
                return text_after(line, "publickey ");
    return NULL;
}

/* A rule can name only what exists, so the folders and the log are made first. */
static bool confine(const struct request *request, struct error *error)
{
    const struct storage *storage = &request->profile.storage;
    const struct net_address address = request_address(request);
    const struct path arcade = visitors_path(""), log = paths_user(PATH_STATE, "log");
    const struct path own = paths_user(PATH_DATA, request->host_pipe ? "tracks" : "");
    const struct path rooms = rooms_folder_hold(&address);
    const char *record = request->given[FLAG_RECORD];
    const struct path record_folder = paths_parent(record ? record : "");
    const struct path standings = paths_user(PATH_DATA, SERVE_STANDINGS_FOLDER);
    const struct path folders[] = {standings, arcade, storage->records, storage->ghosts,
                                   paths_parent(log.text)};
    for (int i = 0; i < COUNT_OF(folders); i++)
        paths_make_folder(folders[i].text, NULL);
    const char *const written[] = {log.text, request->given[FLAG_TELEMETRY]};
    for (int i = 0; i < COUNT_OF(written); i++)
        if (written[i] && !file_exists(written[i]))
            close(open(written[i], O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR));

    const bool takes_file = request->subcommand != SUBCOMMAND_JOIN && request->operand_count > 0;
    const struct landlock_rule rules[] = {
        {arcade.text, LANDLOCK_WRITE},
        {storage->records.text, LANDLOCK_WRITE},
        {storage->ghosts.text, LANDLOCK_WRITE},
        {standings.text, LANDLOCK_WRITE},
        {log.text, LANDLOCK_WRITE},
        {own.text, LANDLOCK_READ},
        {rooms.text, LANDLOCK_SOCKETS},
        /* What the host's own command line names. */
        {request->given[FLAG_TRACK], LANDLOCK_READ},
        {request->given[FLAG_GHOST], LANDLOCK_READ},
        {takes_file ? request->operands[0] : NULL, LANDLOCK_READ},
        {request->given[FLAG_TELEMETRY], LANDLOCK_WRITE},
        {record_folder.text, LANDLOCK_WRITE},
    };
    return landlock_confine(rules, COUNT_OF(rules), error);
}

bool kiosk_apply(struct request *request, struct error *error)
{
    request->profile = kiosk_profile();
    request->config.saving = false;
    request->host_terms = race_setup_make_for_menu(&request->config.settings, 1);
    if (race_setup_has_hills(&request->host_terms))
        request->host_terms.hills = HILLS_ON;
    if (!request->given[FLAG_IDLE])
        request->idle_seconds = IDLE_S;
    const char *visits = getenv(SSHD_VISITS_VARIABLE);
    struct buffer methods = {0};
    const char *key = read_key(&methods);
    const bool admitted = (!visits || meet_host(request, visits, error)) &&
                          (!paths_over_ssh() || confine(request, error)) &&
                          read_remote_command(request, error) &&
                          kiosk_start_visit(request, key, error);
    buffer_free(&methods);
    tell_host(request, admitted ? "came" : "was refused: ", admitted ? "" : error->text);
    if (admitted)
        return true;
    request->host_pipe = 0;
    if (error->text[0] == '/') /* a path is not for visitors */
        error_set(error, "the arcade is not set up properly");
    if (request->subcommand == SUBCOMMAND_RELAY) {
        relay_refuse(error->text);
        close(STDERR_FILENO); /* the client prints the reason, so it need not come twice */
    }
    return false;
}

void kiosk_leave(const struct request *request, int signal_number)
{
    tell_host(request, "left", "");
    if (request->host_pipe && !file_exists(getenv(SSHD_VISITS_VARIABLE)))
        fputs("The host has closed the arcade.\n", stderr);
    else if (request->profile.visit && signal_number == SIGTERM)
        fputs("The host has ended your visit.\n", stderr);
}
