/* The table of flags, which drives the parser and --help. */
#ifndef DRIFTTY_CLI_FLAGS_H
#define DRIFTTY_CLI_FLAGS_H

#include "cli/commands.h"
#include "driftty/base/buffer.h"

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
    FLAG_GHOST,
    FLAG_MODE,
    FLAG_LAPS,
    FLAG_CARS,
    FLAG_CAR,
    FLAG_MIXED,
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
    FLAG_FORMAT,
    FLAG_COUNT,
    FLAG_WAV,
    FLAG_PARKED,
    FLAG_VERIFY,
    FLAG_LENGTH,
    FLAG_ROAD_WIDTH,
    FLAG_NAME,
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
};

enum flag_group { GROUP_TRACK, GROUP_RACE, GROUP_COMMAND, GROUP_ANYWHERE, GROUPS };
/* What is done with the file that a value names. A dash there is standard input or output. */
enum file_use { FILE_USE_NONE, FILE_USE_READ, FILE_USE_WRITE };

struct flag_info {
    const char *name;     /* without the dashes */
    const char *argument; /* or null */
    const char *help;
    enum flag_group group;
    unsigned subcommands; /* a bit for each that takes it */
    const char *setting;  /* that it overrides, or null */
    enum file_use file;
};

extern const struct flag_info flags[FLAGS];

bool flag_applies(enum flag flag, enum subcommand subcommand);
/* For the menu, it tells of every command. */
void flags_print_help(enum subcommand subcommand, struct buffer *out);

#endif
