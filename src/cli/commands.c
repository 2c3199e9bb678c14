#include "cli/commands.h"

#include <limits.h>
#include <string.h>

#include "driftty/base/text.h"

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

const struct flag_info flags[FLAGS] = {
    [FLAG_SEED] = {"seed", "S", "generate the track from this number or word",
                   .used_by = BUILT | SHOWN},
    [FLAG_LAYOUT] = {"layout", "LAYOUT", "ring, bubbles, circuit, eight or mixed (ring)",
                     BUILT | SHOWN, .setting = "game.layout"},
    [FLAG_WIDTH] = {"width", "N", "tiles across, 3 to 30 (7)", BUILT | SHOWN,
                    .setting = "game.width"},
    [FLAG_HEIGHT] = {"height", "N", "tiles down, 3 to 30 (7)", BUILT | SHOWN,
                     .setting = "game.height"},
    [FLAG_DETOUR] = {"detour", "P", "the chance of a detour, 0 to 1 (0.7)", BUILT | SHOWN,
                     .setting = "game.detour"},
    [FLAG_TILE_SIZE] = {"tile-size", "M", "metres a tile, 15 to 60 (30)", BUILT | SHOWN,
                        .setting = "game.tile_size"},
    [FLAG_TRACK] = {"track", "NAME|FILE", "a designed track; \"driftty tracks\" lists them", BUILT,
                    .file = FILE_USE_READ},
    [FLAG_DAILY] = {"daily", NULL, "today's track, the same for everyone", .used_by = BUILT},
    [FLAG_REVERSE] = {"reverse", NULL, "drive the road the other way", .used_by = BUILT},
    [FLAG_HILLS] = {"hills", NULL, "add hills to the road", BUILT | SHOWN | ONLY(IMPORT),
                    .setting = "game.hills"},

    [FLAG_GHOST] = {"ghost", "FILE", "race the best lap of someone's ghost or replay", PLAYED,
                    .file = FILE_USE_READ},
    [FLAG_MODE] = {"mode", "MODE", "race, drift, trial, cup, pursuit or knockout", BUILT | SHOWN,
                   .setting = "game.mode"},
    [FLAG_LAPS] = {"laps", "N", "1 to 99 (3)", RACED | SHOWN, .setting = "game.laps"},
    [FLAG_CARS] = {"cars", "N", "1 to 12, players included (5)", RACED | SHOWN,
                   .setting = "game.cars"},
    [FLAG_CAR] = {"car", "NAME", "everyone's car; \"driftty cars\" lists them (classic)",
                  RACED | SHOWN | ONLY(TRACKS), .setting = "game.car"},
    [FLAG_MIXED] = {"mixed", NULL, "each rival drives its favourite car", RACED | SHOWN,
                    .setting = "game.mixed"},
    [FLAG_SHUFFLE] = {"shuffle", NULL, "the seed picks which rivals race", .used_by = RACED},
    [FLAG_DIFFICULTY] = {"difficulty", "LEVEL", "easy, normal, hard or expert (normal)",
                         RACED | SHOWN, .setting = "game.difficulty"},
    [FLAG_ITEMS] = {"items", NULL, "boxes that hold thunder, oil and darts", RACED | SHOWN,
                    .setting = "game.items"},
    [FLAG_DEFAULTS] = {"defaults", NULL, "ignore your settings for the track and the race",
                       .used_by = BUILT | SHOWN},

    [FLAG_PLAYERS] = {"players", "1|2", "split the screen for two players", .used_by = PLAYED},
    [FLAG_AUTOPILOT] = {"autopilot", NULL, "the computer drives your car", DRIVEN | SHOWN,
                        .setting = "game.autopilot"},
    [FLAG_RECORD] = {"record", "FILE", "save a replay", RACED, .file = FILE_USE_WRITE},
    [FLAG_TELEMETRY] = {"telemetry", "FILE", "the first player's state as JSON, 30 times a second",
                        DRIVEN, .file = FILE_USE_WRITE},
    [FLAG_WATCH] = {"watch", NULL, "join as a spectator", .used_by = ONLY(JOIN)},
    [FLAG_START_AT] = {"start-at", "N", "a new room starts once N drivers are in, 1 to 12",
                       .used_by = ONLY(JOIN)},
    [FLAG_RACES] = {"races", "N", "leave the room when N races have ended", .used_by = ONLY(JOIN)},
    [FLAG_VIA] = {"via", "[USER@]HOST", "use that machine's rooms, through ssh",
                  .used_by = ONLY(JOIN) | ONLY(ROOMS)},
    [FLAG_ALLOW] = {"allow", "FILE", "admit the public keys in this file; may be repeated",
                    ONLY(HOST), .file = FILE_USE_READ},
    [FLAG_ANYONE] = {"anyone", NULL, "admit any key", .used_by = ONLY(HOST)},
    [FLAG_PORT] = {"port", "N", "the port to host on (2222), or to use with --via",
                   .used_by = ONLY(HOST) | ONLY(JOIN) | ONLY(ROOMS)},
    [FLAG_LISTEN] = {"listen", "ADDRESS", "listen on this address only", .used_by = ONLY(HOST)},
    [FLAG_FORMAT] = {"format", "FORMAT", "text or json; dump also has track and svg",
                     .used_by = PRINTED | ONLY(REPLAY) | ONLY(ROOMS)},
    [FLAG_COUNT] = {"count", "N", "repeat for N seeds, counting up from --seed",
                    .used_by = ONLY(DUMP) | ONLY(SIM)},
    [FLAG_WAV] = {"wav", "FILE", "write the first car's sound", ONLY(SIM), .file = FILE_USE_WRITE},
    [FLAG_PARKED] = {"parked", NULL, "time how long each hunter takes to reach a parked car",
                     .used_by = ONLY(SIM)},
    [FLAG_VERIFY] = {"verify", NULL, "run the replay again; succeed only if it matches",
                     .used_by = ONLY(REPLAY)},
    [FLAG_LENGTH] = {"length", "M|real", "the lap's length in metres, 300 to 30000 (1800)",
                     .used_by = ONLY(IMPORT)},
    [FLAG_ROAD_WIDTH] = {"road-width", "M", "the road's width in metres, 10 to 100 (22)",
                         .used_by = ONLY(IMPORT)},
    [FLAG_NAME] = {"name", "TITLE", "the title of the imported track", .used_by = ONLY(IMPORT)},
    [FLAG_LANDSCAPE] = {"landscape", "KIND", "forest, desert, water, city, mountains or any",
                        .used_by = ONLY(IMPORT)},
    [FLAG_BAN] = {"ban", "NAME", "keep a visitor out, and hide their laps",
                  .used_by = ONLY(VISITORS)},
    [FLAG_UNBAN] = {"unban", "NAME", "let a visitor back in, with their laps",
                    .used_by = ONLY(VISITORS)},
    [FLAG_REMOVE] = {"remove", "NAME", "delete a visitor, with their records",
                     .used_by = ONLY(VISITORS)},

    [FLAG_CONFIG] = {"config", "FILE", "use this config file", CONFIGURED, .file = FILE_USE_READ},
    [FLAG_SET] = {"set", "SECTION.KEY=VALUE", "change any setting for this run only",
                  .used_by = CONFIGURED},
    [FLAG_VIEW] = {"view", "VIEW", "overhead or chase", DRAWN, .setting = "display.view"},
    [FLAG_STYLE] = {"style", "STYLE", "ascii or blocks", DRAWN, .setting = "display.style"},
    [FLAG_COLORS] = {"colors", "N", "auto, none, 8, 16 or 256", DRAWN | ONLY(DOCTOR),
                     .setting = "display.colors"},
    [FLAG_FPS] = {"fps", "N", "the most frames a second, 1 to 240 (60)", DRAWN,
                  .setting = "display.fps"},
    [FLAG_STEERING] = {"steering", "SCHEME", "auto, hold, guided, point or mouse",
                       STEERED | ONLY(DOCTOR), .setting = "controls.steering"},
    [FLAG_AUDIO] = {"audio", "WHEN", "auto, on or off", DRAWN | ONLY(DOCTOR),
                    .setting = "audio.enabled"},
    [FLAG_KIOSK] = {"kiosk", NULL, "treat this login as a visit to an arcade", .used_by = DRIVEN},
    [FLAG_IDLE] = {"idle", "SECONDS", "quit after this long without a key (kiosk: 180)",
                   .used_by = DRIVEN | ONLY(EDIT) | ONLY(REPLAY)},
    [FLAG_HELP] = {"help", NULL, "this text", .used_by = ~0U},
    [FLAG_VERSION] = {"version", NULL, "the version", .used_by = ONLY(MENU)},
};

static bool flag_matters(enum flag flag, enum subcommand subcommand)
{
    return flags[flag].used_by >> subcommand & 1U;
}

bool flag_applies(enum flag flag, enum subcommand subcommand)
{
    return flag >= FIRST_GENERAL_FLAG || flag_matters(flag, subcommand);
}

static const char *group_name(enum flag flag)
{
    return flag <= LAST_TRACK_FLAG     ? "TRACK"
           : flag <= LAST_RACE_FLAG    ? "RACE"
           : flag < FIRST_GENERAL_FLAG ? "For some commands"
                                       : "General";
}

static void print_flags(enum subcommand subcommand, struct buffer *out)
{
    const bool all = subcommand == SUBCOMMAND_MENU;
    const char *last_heading = "";
    for (enum flag i = 0; i < FLAGS; i++) {
        const struct flag_info *flag = &flags[i];
        if (!all && !flag_matters(i, subcommand))
            continue;
        const bool grouped = all || (i <= LAST_RACE_FLAG && flag_matters(FLAG_SEED, subcommand));
        const char *heading = grouped ? group_name(i) : "Options";
        if (strcmp(heading, last_heading) != 0)
            buffer_printf(out, "\n%s:\n", heading);
        last_heading = heading;
        const char *argument = flag->argument ? flag->argument : "";
        buffer_printf(out, "  %-23s  %s\n", text_format("--%s %s", flag->name, argument).text,
                      flag->help);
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
    for (enum subcommand i = 0; i < SUBCOMMANDS; i++) {
        const struct subcommand_info *info = &subcommands[i];
        const struct formatted_text usage = text_format("  driftty %s %s", info->name, info->usage);
        const int spare = SUMMARY_COLUMN - (int)strlen(usage.text);
        if (subcommand == SUBCOMMAND_MENU || subcommand == i)
            buffer_printf(out, "%s%s%*s%s\n", usage.text, spare > 0 ? "" : "\n",
                          spare > 0 ? spare : SUMMARY_COLUMN, "", info->summary);
    }
    print_flags(subcommand, out);
    buffer_add_char(out, '\n');
    if (DRIVEN >> subcommand & 1U)
        buffer_add_text(out,
                        "With no TRACK or RACE, play and join give the drifter on a hilly road.\n");
    if (strstr(buffer_text(out), "FILE") && subcommand != SUBCOMMAND_HOST &&
        subcommand != SUBCOMMAND_KEYS)
        buffer_add_text(out, "A FILE of - is standard input or output. ");
    buffer_printf(out, "The manual is %s(6).\n", manual_page(subcommand));
}
