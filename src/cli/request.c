#include "cli/request.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/arcade/sshd.h"
#include "driftty/base/memory.h"

enum { MAX_IDLE_S = 24 * 60 * 60 };

/* A flag, and a run of flags that cannot go with it. */
static const struct {
    enum flag flag, first, last;
    const char *why;
} conflicts[] = {
    {FLAG_TRACK, FLAG_LAYOUT, FLAG_TILE_SIZE, "a designed track has its own shape"},
    {FLAG_DAILY, FLAG_SEED, FLAG_SEED, "the date decides the track"},
    {FLAG_DAILY, FLAG_WIDTH, FLAG_TRACK, "the date decides the track"},
    {FLAG_DAILY, FLAG_COUNT, FLAG_COUNT, "there is one track a day"},
    {FLAG_WATCH, FLAG_AUTOPILOT, FLAG_AUTOPILOT, "a spectator has no car"},
    {FLAG_KIOSK, FLAG_VIA, FLAG_VIA, "a visitor would be answering ssh's prompts"},
    {FLAG_ALLOW, FLAG_ANYONE, FLAG_ANYONE, "either some keys are admitted, or all"},
    {FLAG_GHOST, FLAG_MODE, FLAG_MODE, "a ghost is raced in a time trial"},
    {FLAG_GHOST, FLAG_CARS, FLAG_ITEMS, "a ghost is raced alone, in the car that drove it"},
};

static bool refuse_unknown(const char *what, const char *dashes, const char *word,
                           const char *const *names, int count, struct error *error)
{
    const int near = text_closest(word, names, count);
    if (near >= 0 && names[near][0])
        return error_set(error, "there is no %s %s%.60s; did you mean %s%s?", what, dashes, word,
                         dashes, names[near]);
    return error_set(error, "there is no %s %s%.60s; \"driftty --help\" lists them", what, dashes,
                     word);
}

/* Only whole names count, so that a new flag never changes what an old command line means. */
static int find_flag(const char *word, struct error *error)
{
    if (strcmp(word, "-h") == 0)
        return FLAG_HELP;
    const char *names[FLAGS];
    char name[64];
    text_copy(name, sizeof name, word + strspn(word, "-"));
    name[strcspn(name, "=")] = '\0';
    for (int flag = 0; flag < FLAGS; flag++) {
        names[flag] = flags[flag].name;
        if (strspn(word, "-") == 2 && strcmp(name, names[flag]) == 0)
            return flag;
    }
    if (strspn(word, "-") == 2)
        refuse_unknown("flag", "--", name, names, FLAGS, error);
    else
        error_set(error, "there is no flag %.60s; flags have two dashes, as in --help", word);
    return -1;
}

static const char *expand_dash(const char *word, enum file_use use)
{
    if (use == FILE_USE_NONE || strcmp(word, "-") != 0)
        return word;
    return use == FILE_USE_READ ? FILE_STANDARD_INPUT : FILE_STANDARD_OUTPUT;
}

/* Takes the flag at `*at`, and its value. */
static bool read_flag(struct request *request, int argc, char *const *argv, int *at,
                      struct error *error)
{
    const int flag = find_flag(argv[*at], error);
    if (flag < 0)
        return false;
    const struct flag_info *info = &flags[flag];
    const char *equals = strchr(argv[*at], '=');
    const char *value = equals ? equals + 1 : "";
    if (equals && !info->argument)
        return error_set(error, "--%s takes no value", info->name);
    if (!equals && info->argument && *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0)
        value = argv[++*at];
    if (info->argument && !value[0])
        return error_set(error, "--%s needs %s: %s", info->name, info->argument, info->help);
    request->given[flag] = expand_dash(value, info->file);
    if (flag == FLAG_SET)
        *LIST_PUSH(request->pairs, request->pair_count) = value;
    if (flag == FLAG_ALLOW)
        *LIST_PUSH(request->key_files, request->key_file_count) = request->given[flag];
    return true;
}

static bool read_subcommand(struct request *request, const char *word, struct error *error)
{
    const char *names[SUBCOMMANDS];
    for (int i = 0; i < SUBCOMMANDS; i++) {
        names[i] = subcommands[i].name;
        if (word[0] && strcmp(word, names[i]) == 0) {
            request->subcommand = (enum subcommand)i;
            return true;
        }
    }
    if (strcmp(word, "help") != 0)
        return refuse_unknown("command", "", word, names, SUBCOMMANDS, error);
    request->given[FLAG_HELP] = "";
    return true;
}

bool request_read(struct request *request, int argc, char *const *argv, struct error *error)
{
    request->program = argv[0];
    bool flags_ended = false, understood = true;
    for (int at = 1; understood && at < argc; at++) {
        const char *word = argv[at];
        if (!flags_ended && strcmp(word, "--") == 0)
            flags_ended = true;
        else if (!flags_ended && word[0] == '-' && word[1])
            understood = read_flag(request, argc, argv, &at, error);
        else if (request->subcommand == SUBCOMMAND_MENU)
            understood = read_subcommand(request, word, error);
        else
            *LIST_PUSH(request->operands, request->operand_count) = expand_dash(
                word, request->subcommand == SUBCOMMAND_JOIN ? FILE_USE_NONE : FILE_USE_READ);
    }
    return understood;
}

void request_free(struct request *request)
{
    if (request->profile.visit)
        visit_end(request->profile.visit);
    free(request->profile.visit);
    free(request->operands);
    free(request->pairs);
    free(request->key_files);
}

bool request_has_any(const struct request *request, enum flag first, enum flag last)
{
    for (enum flag flag = first; flag <= last; flag++)
        if (request->given[flag])
            return true;
    return false;
}

/* A line with a track, race or scripting option means what it always has: by default the classic,
 * on a flat ring, and no questions. --set can give such an option too. */
static bool races_as_menus_do(const struct request *request)
{
    const char *const *given = request->given;
    for (int i = 0; i < setting_count; i++)
        if (request->config.overridden[i] && setting_table[i].flags & SETTING_DEFINES_RACE)
            return false;
    /* A kiosk's visitor may yet turn the menu into join. */
    const enum subcommand command = request->subcommand;
    return (command == SUBCOMMAND_MENU || command == SUBCOMMAND_PLAY ||
            command == SUBCOMMAND_JOIN) &&
           !request_has_any(request, FLAG_SEED, LAST_RACE_FLAG) &&
           !request->config.settings.game.autopilot && !given[FLAG_TELEMETRY] &&
           !given[FLAG_RECORD] && !given[FLAG_RACES] && !given[FLAG_START_AT];
}

struct net_address request_address(const struct request *request)
{
    return (struct net_address){request->given[FLAG_VIA],
                                request->config.settings.online_folder,
                                request->program,
                                request->config.settings.online_remote_program,
                                .port = request->port,
                                .visit = request->profile.visit,
                                .host_terms = &request->host_terms,
                                .arcade_port = request->profile.visit ? 0 : sshd_open_port()};
}

static bool is_standard_output(const char *path)
{
    return file_same(path, FILE_STANDARD_OUTPUT) && !file_same(path, "/dev/null");
}

bool request_writes_stdout(const struct request *request)
{
    for (int flag = 0; flag < FLAGS; flag++)
        if (flags[flag].file == FILE_USE_WRITE && request->given[flag] &&
            is_standard_output(request->given[flag]))
            return true;
    return false;
}

static bool check_no_overwrite(const struct request *request, struct error *error)
{
    for (int flag = 0; flag < FLAGS; flag++) {
        const char *path = request->given[flag];
        if (!path || flags[flag].file != FILE_USE_WRITE ||
            (file_is_stream(path) && !is_standard_output(path)))
            continue;
        for (int other = 0; other < FLAGS; other++) {
            const char *value = flags[other].file == FILE_USE_NONE ? NULL : request->given[other];
            const bool is_path = value && (other != FLAG_TRACK || strpbrk(value, "./"));
            if (other != flag && is_path && file_same(path, value))
                return error_at(error, path, 0, "--%s would overwrite the file of --%s",
                                flags[flag].name, flags[other].name);
        }
    }
    return true;
}

/* Refuses to write over the terminal, and pipes where they cannot work. */
static bool check_pipes(const struct request *request, struct error *error)
{
    const char *track = request->setup.track;
    if (request->subcommand == SUBCOMMAND_SIM || request->subcommand == SUBCOMMAND_DUMP)
        return !(request_writes_stdout(request) && isatty(STDOUT_FILENO)) ||
               error_set(error, "a replay or a sound would garble the terminal; name a file");
    if (request_writes_stdout(request))
        return error_set(error, "the game draws on standard output; give --record and --telemetry "
                                "a file or a named pipe");
    return !(strchr(track, '/') && file_is_stream(track)) ||
           error_at(error, track, 0,
                    "a track cannot be a pipe, because the game may read it again");
}

static bool check_usage(const struct request *request, struct error *error)
{
    const struct subcommand_info *info = &subcommands[request->subcommand];
    const char *const *given = request->given;
    for (int flag = 0; flag < FLAGS; flag++)
        if (given[flag] && !flag_applies((enum flag)flag, request->subcommand))
            return error_set(error, "--%s does not go with %s; \"driftty --help\" says what does",
                             flags[flag].name, info->name[0] ? info->name : "play");
    if (given[FLAG_PORT] && !given[FLAG_VIA] && request->subcommand != SUBCOMMAND_HOST)
        return error_set(error, "--port needs --via: this machine's own rooms have no port");
    if (request->operand_count < info->min_operands)
        return error_set(error, "%s needs a file: driftty %s %s", info->name, info->name,
                         info->usage);
    if (request->operand_count > info->max_operands)
        return error_set(error, "%s does not take \"%.60s\"%s", info->name,
                         request->operands[info->max_operands],
                         flag_applies(FLAG_TRACK, request->subcommand)
                             ? "; name a track with --track or --seed"
                             : "");
    /* --reverse and --hills change a track, and do not choose one. */
    if (request->subcommand == SUBCOMMAND_EDIT && request->operand_count > 0 &&
        request_has_any(request, FLAG_SEED, FLAG_DAILY))
        return error_set(error, "%s takes one track: \"%.60s\", or the one that the flags give",
                         info->name, request->operands[0]);
    for (int i = 0; i < COUNT_OF(conflicts); i++)
        for (int other = (int)conflicts[i].first; other <= (int)conflicts[i].last; other++)
            if (given[conflicts[i].flag] && given[other])
                return error_set(error, "--%s does not go with --%s: %s", flags[other].name,
                                 flags[conflicts[i].flag].name, conflicts[i].why);
    return true;
}

static bool load_config(struct request *request, struct error *error)
{
    const char *path = request->given[FLAG_CONFIG];
    if (!path && subcommands[request->subcommand].ignores_user_config)
        config_start(&request->config);
    else if (!config_load(&request->config, path, error))
        return false;
    request->config.saving &= !(path && file_is_stream(path));
    const struct settings defaults = settings_default();
    for (int i = 0; i < setting_count && request->given[FLAG_DEFAULTS]; i++)
        if (setting_table[i].flags & SETTING_DEFINES_RACE)
            setting_parse(&setting_table[i], &request->config.settings,
                          setting_format(&setting_table[i], &defaults).text, NULL);
    return true;
}

static bool override_settings(struct request *request, struct error *error)
{
    for (int i = 0; i < request->pair_count; i++)
        if (!config_override_pair(&request->config, request->pairs[i], error))
            return error_set(error, "--set: %s", error->text);
    for (int flag = 0; flag < FLAGS; flag++) {
        const struct flag_info *info = &flags[flag];
        const char *value = request->given[flag];
        if (value && info->setting &&
            !config_override(&request->config, info->setting, info->argument ? value : "on", error))
            return error_set(error, "--%s: %s", info->name, error->text);
    }
    if (!request->given[FLAG_SEED])
        return true;
    /* As its number, since the setting holds only so long a word. */
    const struct formatted_text seed =
        text_format("%llu", (unsigned long long)number_parse_seed(request->given[FLAG_SEED]));
    return config_override(&request->config, "game.seed", seed.text, error);
}

/* Leaves `value` alone when the flag is absent. */
static bool read_int(const struct request *request, enum flag flag, int low, int high, int *value,
                     struct error *error)
{
    const char *text = request->given[flag];
    if (!text || (number_parse_int(text, value) && *value >= low && *value <= high))
        return true;
    return error_set(error, "--%s: \"%.60s\" is not a whole number from %d to %d", flags[flag].name,
                     text, low, high);
}

static bool read_format(struct request *request, struct error *error)
{
    static const char *const names[FORMATS] = {"text", "json", "track", "svg"};
    const int count = subcommands[request->subcommand].formats;
    const char *text = request->given[FLAG_FORMAT];
    const int format = text ? text_find(text, names, count) : FORMAT_TEXT;
    char allowed[64];
    text_list(allowed, sizeof allowed, names, count);
    request->format = (enum format)format;
    return format >= 0 || error_set(error, "--format: \"%.60s\" is not %s", text, allowed);
}

static bool read_setup(struct request *request, struct error *error)
{
    const char *const *given = request->given;
    int players = request->subcommand == SUBCOMMAND_SIM ? 0 : 1;
    if (!read_int(request, FLAG_PLAYERS, 1, MAX_SEATS, &players, error))
        return false;
    if (given[FLAG_CARS] && request->config.settings.game.cars < players)
        return error_set(error, "--cars: %d players need from %d to %d cars", players, players,
                         RULES_MAX_CARS);

    struct race_setup *setup = &request->setup;
    const struct settings *settings = &request->config.settings;
    if (request->subcommand == SUBCOMMAND_PLAY && races_as_menus_do(request))
        race_setup_default_to_easy(&request->config);
    *setup = races_as_menus_do(request) ? race_setup_make_for_menu(settings, players)
                                        : race_setup_make(settings, players);
    setup->fixed_laps = config_overridden(&request->config, "game.laps");
    setup->plan.rules.parked = given[FLAG_PARKED] != NULL;
    if (given[FLAG_PARKED] && given[FLAG_MODE] && setup->plan.rules.mode != MODE_PURSUIT)
        return error_set(error, "--parked goes only with --mode pursuit");
    if (given[FLAG_PARKED])
        setup->plan.rules.mode = MODE_PURSUIT;
    if (given[FLAG_DAILY]) {
        /* It is the same for everyone, so the config file has no say in its layout or hills. */
        const enum layout chosen = setup->layout;
        race_setup_make_daily(setup, clock_today());
        if (config_overridden(&request->config, "game.layout"))
            setup->layout = chosen;
        if (config_overridden(&request->config, "game.hills"))
            setup->hills = settings->game.hills;
    }
    setup->shuffle |= given[FLAG_SHUFFLE] != NULL;
    setup->reverse = given[FLAG_REVERSE] != NULL;
    const char *track = request->subcommand == SUBCOMMAND_EDIT && request->operand_count
                            ? request->operands[0]
                            : given[FLAG_TRACK];
    if (track && strlen(track) >= sizeof setup->track)
        return error_set(error, "--track: a name has at most %d bytes", PATH_SIZE - 1);
    text_copy(setup->track, sizeof setup->track, track ? track : "");
    return true;
}

enum status request_resolve(struct request *request, struct error *error)
{
    if (request->subcommand == SUBCOMMAND_MENU &&
        (request_has_any(request, FLAG_SEED, LAST_RACE_FLAG) || request->given[FLAG_PLAYERS]))
        request->subcommand = SUBCOMMAND_PLAY;
    if (!check_usage(request, error))
        return STATUS_USAGE;
    if (!load_config(request, error))
        return STATUS_FAILED;
    request->count = 1;
    request->profile = app_default_profile();
    if (!override_settings(request, error) || !read_format(request, error) ||
        !read_int(request, FLAG_COUNT, 1, INT_MAX, &request->count, error) ||
        !read_int(request, FLAG_IDLE, 0, MAX_IDLE_S, &request->idle_seconds, error) ||
        !read_int(request, FLAG_START_AT, 1, ROOM_DRIVERS, &request->start_at, error) ||
        !read_int(request, FLAG_RACES, 1, INT_MAX, &request->races, error) ||
        !read_int(request, FLAG_PORT, 1, UINT16_MAX, &request->port, error) ||
        !read_setup(request, error) || !check_no_overwrite(request, error) ||
        !check_pipes(request, error))
        return STATUS_USAGE;
    if (request->given[FLAG_RECORD] && !file_can_save(request->given[FLAG_RECORD], error))
        return STATUS_FAILED;
    if (request->given[FLAG_KIOSK] && !kiosk_apply(request, error))
        return STATUS_FAILED;
    if (request->profile.may_see_host)
        output_warnings(&request->config.warnings);
    return STATUS_DONE;
}

static bool check_track_for_mode(const struct request *request, const struct race_setup *setup,
                                 const struct track *track, struct error *error)
{
    if (track->source.kind != TRACK_ARENA && modes[setup->plan.rules.mode].in_arena &&
        (request->given[FLAG_MODE] || request->given[FLAG_PARKED]))
        return error_at(
            error, setup->track, 0,
            "pursuit needs an arena, and this is a road; \"driftty tracks\" lists both");
    if (track->source.kind == TRACK_ARENA && setup->reverse)
        return error_set(error, "--reverse needs a road, and an arena has no direction");
    if (track->source.kind == TRACK_ARENA && request->given[FLAG_HILLS])
        return error_set(error, "--hills needs a road, and an arena is always flat");
    /* A drawing helps to find where a car is walled in. */
    return request->subcommand == SUBCOMMAND_DUMP || race_setup_check_track(setup, track, error);
}

bool request_open_track(const struct request *request, const struct race_setup *setup,
                        struct track *track, struct warnings *printed)
{
    struct warnings warnings = {0};
    struct error error;
    const bool built = race_setup_build_track(setup, track, &warnings, &error);
    if (setup->plan.rules.seed == request->setup.plan.rules.seed)
        output_warnings(&warnings);
    if (printed)
        *printed = warnings;
    if (built && check_track_for_mode(request, setup, track, &error))
        return true;
    if (built)
        track_free(track);
    output_error(&error);
    return false;
}
