#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/cli/output.h"
#include "driftty/cli/request.h"
#include "driftty/os/file.h"
#include "driftty/settings/meetings.h"

enum { KIOSK_IDLE_S = 180, MAX_IDLE_S = 24 * 60 * 60 };

/* A flag, and a run of flags that cannot go with it. */
static const struct {
    enum flag flag, first, last;
    const char *why;
} clashes[] = {
    {FLAG_TRACK, FLAG_WIDTH, FLAG_TILE_SIZE, "a designed track has its own shape"},
    {FLAG_DAILY, FLAG_SEED, FLAG_TRACK, "the date decides the track"},
    {FLAG_DAILY, FLAG_COUNT, FLAG_COUNT, "there is one track a day"},
};

static bool check_shape(const struct request *request, struct error *error)
{
    const struct subcommand_info *info = &subcommands[request->subcommand];
    const char *const *given = request->given;
    for (int flag = 0; flag < FLAGS; flag++)
        if (given[flag] && !flag_applies((enum flag)flag, request->subcommand))
            return error_set(error, "--%s does not go with %s; \"driftty --help\" says what does",
                             flags[flag].name, info->name[0] ? info->name : "play");
    if (request->operand_count < info->min_operands)
        return error_set(error, "%s needs a file: driftty %s %s", info->name, info->name,
                         info->usage);
    if (request->operand_count > info->max_operands)
        return error_set(error, "%s does not take \"%.60s\"%s", info->name,
                         request->operands[info->max_operands],
                         flag_applies(FLAG_TRACK, request->subcommand)
                             ? "; name a track with --track or --seed"
                             : "");
    if (request->operand_count > 0 && request_has_group(request, GROUP_TRACK))
        return error_set(error, "%s takes one track: \"%.60s\", or the one that the flags give",
                         info->name, request->operands[0]);
    for (int i = 0; i < COUNT_OF(clashes); i++)
        for (int other = (int)clashes[i].first; other <= (int)clashes[i].last; other++)
            if (given[clashes[i].flag] && given[other])
                return error_set(error, "--%s does not go with --%s: %s", flags[other].name,
                                 flags[clashes[i].flag].name, clashes[i].why);
    return true;
}

static void forget_race_settings(struct config *config)
{
    const struct settings usual = settings_default();
    for (int i = 0; i < setting_count; i++)
        if (setting_table[i].flags & SETTING_DEFINES_RACE)
            setting_parse(&setting_table[i], &config->settings,
                          setting_format(&setting_table[i], &usual).text, NULL);
}

static bool load_config(struct request *request, struct error *error)
{
    const char *path = request->given[FLAG_CONFIG];
    if (!path && subcommands[request->subcommand].same_for_all)
        config_start(&request->config);
    else if (!config_load(&request->config, path, error))
        return false;
    if (request->given[FLAG_DEFAULTS])
        forget_race_settings(&request->config);
    request->config.saving &= !request->given[FLAG_KIOSK] && !(path && file_is_stream(path));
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
    struct number_text seed;
    snprintf(seed.text, sizeof seed.text, "%llu",
             (unsigned long long)number_parse_seed(request->given[FLAG_SEED]));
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
    if (format >= 0) {
        request->format = (enum format)format;
        return true;
    }
    char allowed[64];
    text_list(allowed, sizeof allowed, names, count);
    return error_set(error, "--format: \"%.60s\" is not %s", text, allowed);
}

static bool read_meeting(struct request *request, struct error *error)
{
    const char *const *given = request->given;
    int players = request->subcommand == SUBCOMMAND_SIM ? 0 : 1;
    if (!read_int(request, FLAG_PLAYERS, 1, RULES_MAX_PLAYERS, &players, error))
        return false;
    if (given[FLAG_CARS] && request->config.settings.game.cars < players)
        return error_set(error, "--cars: %d players need from %d to %d cars", players, players,
                         RULES_MAX_CARS);

    struct meeting *meeting = &request->meeting;
    *meeting = meetings_from(&request->config.settings, players);
    meeting->fixed_laps = config_overridden(&request->config, "game.laps");
    meeting->plan.rules.parked = given[FLAG_PARKED] != NULL;
    if (given[FLAG_PARKED] && given[FLAG_MODE] && meeting->plan.rules.mode != MODE_PURSUIT)
        return error_set(error, "--parked goes only with --mode pursuit");
    if (given[FLAG_PARKED])
        meeting->plan.rules.mode = MODE_PURSUIT;
    if (given[FLAG_DAILY])
        meeting_make_daily(meeting, clock_today());
    const char *track = request->subcommand == SUBCOMMAND_EDIT && request->operand_count
                            ? request->operands[0]
                            : given[FLAG_TRACK];
    if (track && strlen(track) >= sizeof meeting->track)
        return error_set(error, "--track: a name has at most %d bytes", PATH_SIZE - 1);
    text_copy(meeting->track, sizeof meeting->track, track ? track : "");
    return true;
}

enum status request_resolve(struct request *request, struct error *error)
{
    if (request->subcommand == SUBCOMMAND_MENU &&
        (request_has_group(request, GROUP_TRACK) || request_has_group(request, GROUP_RACE) ||
         request->given[FLAG_PLAYERS]))
        request->subcommand = SUBCOMMAND_PLAY;
    if (!check_shape(request, error))
        return STATUS_USAGE;
    if (!load_config(request, error))
        return STATUS_FAILED;
    request->count = 1;
    request->idle_seconds = request->given[FLAG_KIOSK] ? KIOSK_IDLE_S : 0;
    if (!override_settings(request, error) || !read_format(request, error) ||
        !read_int(request, FLAG_COUNT, 1, INT_MAX, &request->count, error) ||
        !read_int(request, FLAG_IDLE, 0, MAX_IDLE_S, &request->idle_seconds, error) ||
        !read_meeting(request, error) || !request_check_files(request, error))
        return STATUS_USAGE;
    if (request->given[FLAG_RECORD] && !file_can_save(request->given[FLAG_RECORD], error))
        return STATUS_FAILED;
    if (!request->given[FLAG_KIOSK])
        output_warnings(&request->config.warnings);
    return STATUS_DONE;
}
