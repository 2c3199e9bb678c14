/* The table of subcommands, and the function that runs each. */
#ifndef DRIFTTY_CLI_COMMANDS_H
#define DRIFTTY_CLI_COMMANDS_H

#include <stdbool.h>

enum status { STATUS_DONE, STATUS_FAILED, STATUS_USAGE };

enum subcommand {
    SUBCOMMAND_MENU, /* no word on the command line */
    SUBCOMMAND_PLAY,
    SUBCOMMAND_JOIN,
    SUBCOMMAND_ROOMS,
    SUBCOMMAND_DUMP,
    SUBCOMMAND_SIM,
    SUBCOMMAND_REPLAY,
    SUBCOMMAND_EDIT,
    SUBCOMMAND_CHECK,
    SUBCOMMAND_IMPORT,
    SUBCOMMAND_TRACKS,
    SUBCOMMAND_CARS,
    SUBCOMMAND_RECORDS,
    SUBCOMMAND_CONFIG,
    SUBCOMMAND_DOCTOR,
    SUBCOMMAND_RELAY,
    SUBCOMMAND_SERVE,
    SUBCOMMANDS,
};

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_TRACK, FORMAT_SVG, FORMATS };

struct request;

struct subcommand_info {
    const char *name, *usage, *summary;
    enum status (*run)(const struct request *request);
    int min_operands, max_operands;
    int formats;              /* it takes the first this many */
    bool ignores_user_config; /* it reads no config file but one that is named */
};

extern const struct subcommand_info subcommands[SUBCOMMANDS];

enum status command_menu(const struct request *request);
enum status command_play(const struct request *request);
enum status command_join(const struct request *request);
enum status command_rooms(const struct request *request);
enum status command_dump(const struct request *request);
enum status command_sim(const struct request *request);
enum status command_replay(const struct request *request);
enum status command_edit(const struct request *request);
enum status command_check(const struct request *request);
enum status command_import(const struct request *request);
enum status command_tracks(const struct request *request);
enum status command_cars(const struct request *request);
enum status command_records(const struct request *request);
enum status command_config(const struct request *request);
enum status command_doctor(const struct request *request);
enum status command_relay(const struct request *request);
enum status command_serve(const struct request *request);

#endif
