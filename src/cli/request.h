/* What a subcommand works with: its command line, parsed and checked, and its output. Results go to
 * standard output, and errors and warnings to standard error. */
#ifndef DRIFTTY_CLI_REQUEST_H
#define DRIFTTY_CLI_REQUEST_H

#include "cli/commands.h"
#include "driftty/app/app.h"
#include "driftty/net/connection.h"

struct request {
    const char *program; /* as it was called */
    enum subcommand subcommand;
    const char *given[FLAGS]; /* the last value of each; "" for a switch; null when absent */
    const char **operands;
    int operand_count;
    const char **pairs; /* of --set */
    int pair_count;
    const char **key_files; /* of --allow */
    int key_file_count;

    struct config config;
    struct profile profile;
    struct race_setup setup;
    struct race_setup host_terms; /* in a kiosk: from its settings, without the visitor's own */
    enum format format;
    int count;
    int idle_seconds;
    int host_pipe;             /* of a visit to `driftty host`; otherwise 0 */
    int start_at, races, port; /* 0 when not given */
};

/* Splits the arguments, which it borrows, into subcommand, flags and operands. Free the request
 * whatever comes of it. */
bool request_read(struct request *request, int argc, char *const *argv, struct error *error);
/* Reads the config, and checks the values and how they go together. */
enum status request_resolve(struct request *request, struct error *error);
void request_free(struct request *request);

/* Whether any flag from the first to the last is given. */
bool request_has_any(const struct request *request, enum flag first, enum flag last);

/* Where its rooms are. It borrows from the request. */
struct net_address request_address(const struct request *request);

/* Whether a file that is to be written is standard output. */
bool request_writes_stdout(const struct request *request);
/* Builds the setup's track for the caller to free, and prints any warnings or failure. The warnings
 * are also put in `printed`, unless that is null. */
bool request_open_track(const struct request *request, const struct race_setup *setup,
                        struct track *track, struct warnings *printed);

struct profile kiosk_profile(void);
/* Makes a resolved request a visitor's, and over SSH confines this process. */
bool kiosk_apply(struct request *request, struct error *error);
/* Tells `driftty host` that its visit is over, and the visitor why. The signal may be 0. */
void kiosk_leave(const struct request *request, int signal_number);
/* Makes a kiosk's request the visit of whoever has that key ("TYPE BASE64"), or with null of a
 * guest. The error is for them: a ban, or a limit. */
bool kiosk_start_visit(struct request *request, const char *key, struct error *error);
/* What `records` prints for a visit. */
enum status request_print_leaderboards(const struct request *request);

/* Writes the buffer out and empties it. It does not return if that fails: the program ends quietly
 * when the reader has gone, and with a message otherwise. */
void output_send(struct buffer *buffer);
/* The same, and frees the buffer. Returns STATUS_DONE. */
enum status output_finish(struct buffer *buffer);
/* Sends one line. Returns STATUS_DONE. */
enum status output_line(const struct error *line);
/* Appends the text without its controls, and blanks to fill that many cells. */
void output_add_padded(struct buffer *out, const char *text, int cells);

/* Returns STATUS_FAILED. */
enum status output_error(const struct error *error);
/* Returns STATUS_USAGE. */
enum status output_usage_error(const char *text);
void output_warnings(const struct warnings *warnings);
void output_warn_if_cut(const struct replay *replay, const char *path);

#endif
