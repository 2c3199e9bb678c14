#include "cli/commands.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_OR_JSON = FORMAT_JSON + 1 };

const struct subcommand_info subcommands[SUBCOMMANDS] = {
    [SUBCOMMAND_MENU] = {"", "", "open the title menu", .run = command_menu},
    [SUBCOMMAND_PLAY] = {"play", "[TRACK] [RACE]", "start a race without the menus",
                         .run = command_play},
    [SUBCOMMAND_JOIN] = {"join", "[ROOM] [TRACK] [RACE]", "race other people in a room",
                         .run = command_join, .max_operands = 1},
    [SUBCOMMAND_ROOMS] = {"rooms", "", "list the shared rooms, and who is in them",
                          .run = command_rooms, .formats = TEXT_OR_JSON},
    [SUBCOMMAND_HOST] = {"host", "--allow FILE", "open an arcade, which friends enter with ssh",
                         .run = command_host},
    [SUBCOMMAND_DUMP] = {"dump", "[TRACK]", "print a track", .run = command_dump,
                         .formats = FORMATS, .ignores_user_config = true},
    [SUBCOMMAND_SIM] = {"sim", "[TRACK] [RACE]", "race the rivals with no terminal",
                        .run = command_sim, .formats = TEXT_OR_JSON, .ignores_user_config = true},
    [SUBCOMMAND_REPLAY] = {"replay", "FILE", "show or verify a replay, or print its result",
                           .run = command_replay, .formats = TEXT_OR_JSON, .min_operands = 1,
                           .max_operands = 1},
    [SUBCOMMAND_EDIT] = {"edit", "[TRACK]", "open the track editor", .run = command_edit,
                         .max_operands = 1},
    [SUBCOMMAND_CHECK] = {"check", "FILE...", "validate track files, and have a rival drive each",
                          .run = command_check, .min_operands = 1, .max_operands = INT_MAX},
    [SUBCOMMAND_IMPORT] = {"import", "FILE", "make a track from a map or GPS file",
                           .run = command_import, .min_operands = 1, .max_operands = 1,
                           .ignores_user_config = true},
    [SUBCOMMAND_TRACKS] = {"tracks", "", "list the shipped tracks and your own",
                           .run = command_tracks, .formats = TEXT_OR_JSON},
    [SUBCOMMAND_CARS] = {"cars", "", "list the cars", .run = command_cars, .formats = TEXT_OR_JSON},
    [SUBCOMMAND_RECORDS] = {"records", "", "list the best laps, times and scores",
                            .run = command_records, .formats = TEXT_OR_JSON},
    [SUBCOMMAND_VISITORS] = {"visitors", "", "list, ban or remove your arcade's visitors",
                             .run = command_visitors, .formats = TEXT_OR_JSON},
    [SUBCOMMAND_CONFIG] = {"config", "", "print the current settings as a config file",
                           .run = command_config},
    [SUBCOMMAND_DOCTOR] = {"doctor", "", "examine the terminal, link, sound and gamepad",
                           .run = command_doctor},
    [SUBCOMMAND_RELAY] = {"relay", "", "connect to a room (--via runs this for you)",
                          .run = command_relay},
    [SUBCOMMAND_SERVE] = {"serve", "", "serve a room (join runs this for you)",
                          .run = command_serve, .ignores_user_config = true},
    [SUBCOMMAND_KEYS] = {"keys", "FILE...", "print the keys that --allow would admit",
                         .run = command_keys, .min_operands = 1, .max_operands = INT_MAX,
                         .ignores_user_config = true},
};

enum { SUMMARY_COLUMN = 31 };

#define ONLY(name) (1U << SUBCOMMAND_##name)
#define PLAYED (ONLY(MENU) | ONLY(PLAY))
#define DRIVEN (PLAYED | ONLY(JOIN))
#define RACED (DRIVEN | ONLY(SIM))
#define BUILT (RACED | ONLY(DUMP) | ONLY(EDIT))
#define PRINTED \
    (ONLY(DUMP) | ONLY(SIM) | ONLY(TRACKS) | ONLY(CARS) | ONLY(RECORDS) | ONLY(VISITORS))
#define SHOWN ONLY(CONFIG)
#define STEERED (DRIVEN | ONLY(EDIT) | ONLY(HOST) | SHOWN)
#define DRAWN (STEERED | ONLY(REPLAY))
#define CONFIGURED (BUILT | DRAWN | ONLY(TRACKS) | ONLY(ROOMS) | ONLY(RELAY) | ONLY(DOCTOR))

/* clang-format off */
const struct flag_info flags[FLAGS] = {
    [FLAG_SEED] = {"seed", "S", "generate the track from this number or word",
                   GROUP_TRACK, BUILT | SHOWN, .setting = NULL},
    [FLAG_LAYOUT] = {"layout", "LAYOUT", "ring, bubbles, circuit, eight or mixed (ring)",
                     GROUP_TRACK, BUILT | SHOWN, .setting = "game.layout"},
    [FLAG_WIDTH] = {"width", "N", "tiles across, 3 to 30 (7)",
                    GROUP_TRACK, BUILT | SHOWN, .setting = "game.width"},
    [FLAG_HEIGHT] = {"height", "N", "tiles down, 3 to 30 (7)",
                     GROUP_TRACK, BUILT | SHOWN, .setting = "game.height"},
    [FLAG_DETOUR] = {"detour", "P", "the chance of a detour, 0 to 1 (0.7)",
                     GROUP_TRACK, BUILT | SHOWN, .setting = "game.detour"},
    [FLAG_TILE_SIZE] = {"tile-size", "M", "metres a tile, 15 to 60 (30)",
                        GROUP_TRACK, BUILT | SHOWN, .setting = "game.tile_size"},
    [FLAG_TRACK] = {"track", "NAME|FILE", "a designed track; \"driftty tracks\" lists them",
                    GROUP_TRACK, BUILT, .file = FILE_USE_READ},
    [FLAG_DAILY] = {"daily", NULL, "today's track, the same for everyone",
                    GROUP_TRACK, BUILT, .setting = NULL},
    [FLAG_REVERSE] = {"reverse", NULL, "drive the road the other way",
                      GROUP_TRACK, BUILT, .setting = NULL},
    [FLAG_HILLS] = {"hills", NULL, "add hills to the road",
                    GROUP_TRACK, BUILT | SHOWN | ONLY(IMPORT), .setting = "game.hills"},

    [FLAG_GHOST] = {"ghost", "FILE", "race the best lap of someone's ghost or replay",
                    GROUP_RACE, PLAYED, .file = FILE_USE_READ},
    [FLAG_MODE] = {"mode", "MODE", "race, drift, trial, cup, pursuit or knockout",
                   GROUP_RACE, BUILT | SHOWN, .setting = "game.mode"},
    [FLAG_LAPS] = {"laps", "N", "1 to 99 (3)",
                   GROUP_RACE, RACED | SHOWN, .setting = "game.laps"},
    [FLAG_CARS] = {"cars", "N", "1 to 12, players included (5)",
                   GROUP_RACE, RACED | SHOWN, .setting = "game.cars"},
    [FLAG_CAR] = {"car", "NAME", "everyone's car; \"driftty cars\" lists them (classic)",
                  GROUP_RACE, RACED | SHOWN | ONLY(TRACKS), .setting = "game.car"},
    [FLAG_MIXED] = {"mixed", NULL, "each rival drives its favourite car",
                    GROUP_RACE, RACED | SHOWN, .setting = "game.mixed"},
    [FLAG_SHUFFLE] = {"shuffle", NULL, "the seed picks which rivals race",
                      GROUP_RACE, RACED, .setting = NULL},
    [FLAG_DIFFICULTY] = {"difficulty", "LEVEL", "easy, normal, hard or expert (normal)",
                         GROUP_RACE, RACED | SHOWN, .setting = "game.difficulty"},
    [FLAG_ITEMS] = {"items", NULL, "boxes that hold thunder, oil and darts",
                    GROUP_RACE, RACED | SHOWN, .setting = "game.items"},
    [FLAG_DEFAULTS] = {"defaults", NULL, "ignore your settings for the track and the race",
                       GROUP_RACE, BUILT | SHOWN, .setting = NULL},

    [FLAG_PLAYERS] = {"players", "1|2", "split the screen for two players",
                      GROUP_COMMAND, PLAYED, .setting = NULL},
    [FLAG_AUTOPILOT] = {"autopilot", NULL, "the computer drives your car",
                        GROUP_COMMAND, DRIVEN | SHOWN, .setting = "game.autopilot"},
    [FLAG_RECORD] = {"record", "FILE", "save a replay",
                     GROUP_COMMAND, RACED, .file = FILE_USE_WRITE},
    [FLAG_TELEMETRY] = {"telemetry", "FILE", "the first player's state as JSON, 30 times a second",
                        GROUP_COMMAND, DRIVEN, .file = FILE_USE_WRITE},
    [FLAG_WATCH] = {"watch", NULL, "join as a spectator",
                    GROUP_COMMAND, ONLY(JOIN), .setting = NULL},
    [FLAG_START_AT] = {"start-at", "N", "a new room starts once N drivers are in, 1 to 12",
                       GROUP_COMMAND, ONLY(JOIN), .setting = NULL},
    [FLAG_RACES] = {"races", "N", "leave the room when N races have ended",
                    GROUP_COMMAND, ONLY(JOIN), .setting = NULL},
    [FLAG_VIA] = {"via", "[USER@]HOST", "use that machine's rooms, through ssh",
                  GROUP_COMMAND, ONLY(JOIN) | ONLY(ROOMS), .setting = NULL},
    [FLAG_ALLOW] = {"allow", "FILE", "admit the public keys in this file; may be repeated",
                    GROUP_COMMAND, ONLY(HOST), .file = FILE_USE_READ},
    [FLAG_ANYONE] = {"anyone", NULL, "admit any key",
                     GROUP_COMMAND, ONLY(HOST), .setting = NULL},
    [FLAG_PORT] = {"port", "N", "the port to host on (2222), or to use with --via",
                   GROUP_COMMAND, ONLY(HOST) | ONLY(JOIN) | ONLY(ROOMS), .setting = NULL},
    [FLAG_LISTEN] = {"listen", "ADDRESS", "listen on this address only",
                     GROUP_COMMAND, ONLY(HOST), .setting = NULL},
    [FLAG_FORMAT] = {"format", "FORMAT", "text or json; dump also has track and svg",
                     GROUP_COMMAND, PRINTED | ONLY(REPLAY) | ONLY(ROOMS), .setting = NULL},
    [FLAG_COUNT] = {"count", "N", "repeat for N seeds, counting up from --seed",
                    GROUP_COMMAND, ONLY(DUMP) | ONLY(SIM), .setting = NULL},
    [FLAG_WAV] = {"wav", "FILE", "write the first car's sound",
                  GROUP_COMMAND, ONLY(SIM), .file = FILE_USE_WRITE},
    [FLAG_PARKED] = {"parked", NULL, "time how long each hunter takes to reach a parked car",
                     GROUP_COMMAND, ONLY(SIM), .setting = NULL},
    [FLAG_VERIFY] = {"verify", NULL, "run the replay again; succeed only if it matches",
                     GROUP_COMMAND, ONLY(REPLAY), .setting = NULL},
    [FLAG_LENGTH] = {"length", "M|real", "the lap's length in metres, 300 to 30000 (1800)",
                     GROUP_COMMAND, ONLY(IMPORT), .setting = NULL},
    [FLAG_ROAD_WIDTH] = {"road-width", "M", "the road's width in metres, 10 to 100 (22)",
                         GROUP_COMMAND, ONLY(IMPORT), .setting = NULL},
    [FLAG_NAME] = {"name", "TITLE", "the title of the imported track",
                   GROUP_COMMAND, ONLY(IMPORT), .setting = NULL},
    [FLAG_LANDSCAPE] = {"landscape", "KIND", "forest, desert, water, city, mountains or any",
                        GROUP_COMMAND, ONLY(IMPORT), .setting = NULL},
    [FLAG_BAN] = {"ban", "NAME", "keep a visitor out, and hide their laps",
                  GROUP_COMMAND, ONLY(VISITORS), .setting = NULL},
    [FLAG_UNBAN] = {"unban", "NAME", "let a visitor back in, with their laps",
                    GROUP_COMMAND, ONLY(VISITORS), .setting = NULL},
    [FLAG_REMOVE] = {"remove", "NAME", "delete a visitor, with their records",
                     GROUP_COMMAND, ONLY(VISITORS), .setting = NULL},

    [FLAG_CONFIG] = {"config", "FILE", "use this config file",
                     GROUP_ANYWHERE, CONFIGURED, .file = FILE_USE_READ},
    [FLAG_SET] = {"set", "SECTION.KEY=VALUE", "change any setting for this run only",
                  GROUP_ANYWHERE, CONFIGURED, .setting = NULL},
    [FLAG_VIEW] = {"view", "VIEW", "overhead or chase",
                   GROUP_ANYWHERE, DRAWN, .setting = "display.view"},
    [FLAG_STYLE] = {"style", "STYLE", "ascii or blocks",
                    GROUP_ANYWHERE, DRAWN, .setting = "display.style"},
    [FLAG_COLORS] = {"colors", "N", "auto, none, 8, 16 or 256",
                     GROUP_ANYWHERE, DRAWN | ONLY(DOCTOR), .setting = "display.colors"},
    [FLAG_FPS] = {"fps", "N", "the most frames a second, 1 to 240 (60)",
                  GROUP_ANYWHERE, DRAWN, .setting = "display.fps"},
    [FLAG_STEERING] = {"steering", "SCHEME", "auto, hold, guided, point or mouse",
                       GROUP_ANYWHERE, STEERED | ONLY(DOCTOR), .setting = "controls.steering"},
    [FLAG_AUDIO] = {"audio", "WHEN", "auto, on or off",
                    GROUP_ANYWHERE, DRAWN | ONLY(DOCTOR), .setting = "audio.enabled"},
    [FLAG_KIOSK] = {"kiosk", NULL, "treat this login as a visit to an arcade",
                    GROUP_ANYWHERE, DRIVEN, .setting = NULL},
    [FLAG_IDLE] = {"idle", "SECONDS", "quit after this long without a key (kiosk: 180)",
                   GROUP_ANYWHERE, DRIVEN | ONLY(EDIT) | ONLY(REPLAY), .setting = NULL},
    [FLAG_HELP] = {"help", NULL, "this text",
                   GROUP_ANYWHERE, ~0U, .setting = NULL},
    [FLAG_VERSION] = {"version", NULL, "the version",
                      GROUP_ANYWHERE, ONLY(MENU), .setting = NULL},
};
/* clang-format on */

static bool flag_matters(enum flag flag, enum subcommand subcommand)
{
    return flags[flag].subcommands >> subcommand & 1U;
}

bool flag_applies(enum flag flag, enum subcommand subcommand)
{
    return flags[flag].group == GROUP_ANYWHERE || flag_matters(flag, subcommand);
}

static void print_usage(const struct subcommand_info *info, struct buffer *out)
{
    char words[64];
    snprintf(words, sizeof words, "%s %s", info->name, info->usage);
    const int spare = SUMMARY_COLUMN - (int)strlen("  driftty ") - (int)strlen(words);
    buffer_printf(out, "  driftty %s%s%*s%s\n", words, spare > 0 ? "" : "\n",
                  spare > 0 ? spare : SUMMARY_COLUMN, "", info->summary);
}

/* The flags are in the order of their groups. */
static void print_flags(enum subcommand subcommand, struct buffer *out)
{
    static const char *const headings[GROUPS] = {"TRACK", "RACE", "For some commands", "General"};
    const bool all = subcommand == SUBCOMMAND_MENU;
    const char *last_heading = "";
    for (int i = 0; i < FLAGS; i++) {
        const struct flag_info *flag = &flags[i];
        if (!all && !flag_matters((enum flag)i, subcommand))
            continue;
        const bool grouped =
            all || (flag->group <= GROUP_RACE && flag_matters(FLAG_SEED, subcommand));
        const char *heading = grouped ? headings[flag->group] : "Options";
        if (strcmp(heading, last_heading) != 0)
            buffer_printf(out, "\n%s:\n", heading);
        last_heading = heading;
        char words[64];
        snprintf(words, sizeof words, "--%s %s", flag->name, flag->argument ? flag->argument : "");
        buffer_printf(out, "  %-23s  %s\n", words, flag->help);
    }
}

static const char *manual_page(enum subcommand subcommand)
{
    const unsigned bit = 1U << subcommand;
    return bit & (ONLY(EDIT) | ONLY(CHECK) | ONLY(IMPORT))                ? "driftty-editor"
           : bit & (ONLY(DUMP) | ONLY(SIM) | ONLY(REPLAY))                ? "driftty-scripting"
           : bit & (ONLY(JOIN) | ONLY(ROOMS) | ONLY(RELAY) | ONLY(SERVE)) ? "driftty-rooms"
           : bit & (ONLY(HOST) | ONLY(VISITORS) | ONLY(KEYS))             ? "driftty-host"
                                                                          : "driftty";
}

void flags_print_help(enum subcommand subcommand, struct buffer *out)
{
    buffer_add_text(out, "driftty: drift racing in the terminal\n\nUsage:\n");
    for (int i = 0; i < SUBCOMMANDS; i++)
        if (subcommand == SUBCOMMAND_MENU || i == (int)subcommand)
            print_usage(&subcommands[i], out);
    print_flags(subcommand, out);
    buffer_add_char(out, '\n');
    if (DRIVEN >> subcommand & 1U)
        buffer_add_text(out,
                        "With no TRACK or RACE, play and join give the drifter on a hilly road.\n");
    if (strstr(buffer_text(out), "FILE"))
        buffer_add_text(out, "A FILE of - is standard input or output. ");
    buffer_printf(out, "The manual is %s(6).\n", manual_page(subcommand));
}
