/* The tables of subcommands and flags, which drive the parser and --help, and the function that
 * runs each subcommand. */
#ifndef DRIFTTY_CLI_COMMANDS_H
#define DRIFTTY_CLI_COMMANDS_H

#include "driftty/base/buffer.h"

enum status { STATUS_DONE, STATUS_FAILED, STATUS_USAGE };

enum subcommand {
    SUBCOMMAND_MENU, /* no word on the command line */
    SUBCOMMAND_PLAY,
    SUBCOMMAND_JOIN,
    SUBCOMMAND_ROOMS,
    SUBCOMMAND_HOST,
    SUBCOMMAND_DUMP,
    SUBCOMMAND_SIM,
    SUBCOMMAND_REPLAY,
    SUBCOMMAND_EDIT,
    SUBCOMMAND_CHECK,
    SUBCOMMAND_IMPORT,
    SUBCOMMAND_TRACKS,
    SUBCOMMAND_CARS,
    SUBCOMMAND_RECORDS,
    SUBCOMMAND_VISITORS,
    SUBCOMMAND_CONFIG,
    SUBCOMMAND_DOCTOR,
    SUBCOMMAND_RELAY,
    SUBCOMMAND_SERVE,
    SUBCOMMAND_KEYS,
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
enum status command_host(const struct request *request);
enum status command_dump(const struct request *request);
enum status command_sim(const struct request *request);
enum status command_replay(const struct request *request);
enum status command_edit(const struct request *request);
enum status command_check(const struct request *request);
enum status command_import(const struct request *request);
enum status command_tracks(const struct request *request);
enum status command_cars(const struct request *request);
enum status command_records(const struct request *request);
enum status command_visitors(const struct request *request);
enum status command_config(const struct request *request);
enum status command_doctor(const struct request *request);
enum status command_relay(const struct request *request);
enum status command_serve(const struct request *request);
enum status command_keys(const struct request *request);

/* In four groups: those of the track, of the race, of some commands, and the general ones. */
enum flag {
    FLAG_SEED,
    FLAG_LAYOUT,
    FLAG_WIDTH,
    FLAG_HEIGHT,
    FLAG_DETOUR,
    FLAG_TILE_SIZE,
    FLAG_TRACK,
    FLAG_DAILY,
    FLAG_REVERSE,
    FLAG_HILLS,
    FLAG_GHOST,
    FLAG_MODE,
    FLAG_LAPS,
    FLAG_CARS,
    FLAG_CAR,
    FLAG_MIXED,
    FLAG_SHUFFLE,
    FLAG_DIFFICULTY,
    FLAG_ITEMS,
    FLAG_DEFAULTS,
    FLAG_PLAYERS,
    FLAG_AUTOPILOT,
    FLAG_RECORD,
    FLAG_TELEMETRY,
    FLAG_WATCH,
    FLAG_START_AT,
    FLAG_RACES,
    FLAG_VIA,
    FLAG_ALLOW,
    FLAG_ANYONE,
    FLAG_PORT,
    FLAG_LISTEN,
    FLAG_FORMAT,
    FLAG_COUNT,
    FLAG_WAV,
    FLAG_PARKED,
    FLAG_VERIFY,
    FLAG_LENGTH,
    FLAG_ROAD_WIDTH,
    FLAG_NAME,
    FLAG_LANDSCAPE,
    FLAG_BAN,
    FLAG_UNBAN,
    FLAG_REMOVE,
    FLAG_CONFIG,
    FLAG_SET,
    FLAG_VIEW,
    FLAG_STYLE,
    FLAG_COLORS,
    FLAG_FPS,
    FLAG_STEERING,
    FLAG_AUDIO,
    FLAG_KIOSK,
    FLAG_IDLE,
    FLAG_HELP,
    FLAG_VERSION,
    FLAGS,
    LAST_TRACK_FLAG = FLAG_HILLS,
    LAST_RACE_FLAG = FLAG_DEFAULTS,
    FIRST_GENERAL_FLAG = FLAG_CONFIG,
};

/* What is done with the file that a value names. A dash there is standard input or output. */
enum file_use { FILE_USE_NONE, FILE_USE_READ, FILE_USE_WRITE };

struct flag_info {
    const char *name;     /* without the dashes */
    const char *argument; /* or null */
    const char *help;
    unsigned used_by;    /* a bit for each subcommand; the others too accept a general flag */
    const char *setting; /* that it overrides, or null */
    enum file_use file;
};

extern const struct flag_info flags[FLAGS];

bool flag_applies(enum flag flag, enum subcommand subcommand);
/* For the menu, it tells of every command. */
void flags_print_help(enum subcommand subcommand, struct buffer *out);

#endif
