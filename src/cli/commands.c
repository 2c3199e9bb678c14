#include "cli/commands.h"

#include <limits.h>

enum { TEXT_OR_JSON = FORMAT_JSON + 1 };

const struct subcommand_info subcommands[SUBCOMMANDS] = {
    [SUBCOMMAND_MENU] = {"", "", "the title menu; Enter, Enter starts a race", .run = command_menu},
    [SUBCOMMAND_PLAY] = {"play", "[TRACK] [RACE]", "go straight to the countdown",
                         .run = command_play},
    [SUBCOMMAND_JOIN] = {"join", "[ROOM] [TRACK] [RACE]", "race whoever else is in a room",
                         .run = command_join, .max_operands = 1},
    [SUBCOMMAND_ROOMS] = {"rooms", "", "list the shared rooms, and who is in them",
                          .run = command_rooms, .formats = TEXT_OR_JSON},
    [SUBCOMMAND_DUMP] = {"dump", "[TRACK]", "print a track", .run = command_dump,
                         .formats = FORMATS, .ignores_user_config = true},
    [SUBCOMMAND_SIM] = {"sim", "[TRACK] [RACE]", "race the rivals with no terminal",
                        .run = command_sim, .formats = TEXT_OR_JSON, .ignores_user_config = true},
    [SUBCOMMAND_REPLAY] = {"replay", "FILE", "show or verify a replay, or print its result",
                           .run = command_replay, .formats = TEXT_OR_JSON, .min_operands = 1,
                           .max_operands = 1},
    [SUBCOMMAND_EDIT] = {"edit", "[TRACK]", "the track editor", .run = command_edit,
                         .max_operands = 1},
    [SUBCOMMAND_CHECK] = {"check", "FILE...", "validate track files, and have a rival drive each",
                          .run = command_check, .min_operands = 1, .max_operands = INT_MAX},
    [SUBCOMMAND_IMPORT] = {"import", "FILE", "make a track of a GeoJSON, GPX, KML or CSV loop",
                           .run = command_import, .min_operands = 1, .max_operands = 1,
                           .ignores_user_config = true},
    [SUBCOMMAND_TRACKS] = {"tracks", "", "list the shipped tracks and your own",
                           .run = command_tracks, .formats = TEXT_OR_JSON},
    [SUBCOMMAND_CARS] = {"cars", "", "list the cars", .run = command_cars, .formats = TEXT_OR_JSON},
    [SUBCOMMAND_RECORDS] = {"records", "", "list the best laps, times and scores",
                            .run = command_records, .formats = TEXT_OR_JSON},
    [SUBCOMMAND_CONFIG] = {"config", "", "print the settings in force, as a config file",
                           .run = command_config},
    [SUBCOMMAND_DOCTOR] = {"doctor", "", "examine the terminal, link, sound and gamepad",
                           .run = command_doctor},
    [SUBCOMMAND_RELAY] = {"relay", "", "the far end of --via, which ssh runs",
                          .run = command_relay},
    [SUBCOMMAND_SERVE] = {"serve", "", "a room's server, which its first player starts",
                          .run = command_serve, .ignores_user_config = true},
};
