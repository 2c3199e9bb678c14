#include "driftty/cli/request.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/spelling.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"

static bool refuse_unknown(const char *what, const char *dashes, const char *word,
                           const char *const *names, int count, struct error *error)
{
    const int near = spelling_closest(word, names, count);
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

static const char *spell_out(const char *word, enum file_use use)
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
    request->given[flag] = spell_out(value, info->file);
    if (flag == FLAG_SET)
        *LIST_PUSH(request->pairs, request->pair_count) = value;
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

enum status request_read(struct request *request, int argc, char *const *argv, struct error *error)
{
    bool flags_ended = false;
    for (int at = 1; at < argc; at++) {
        const char *word = argv[at];
        bool understood = true;
        if (!flags_ended && strcmp(word, "--") == 0)
            flags_ended = true;
        else if (!flags_ended && word[0] == '-' && word[1])
            understood = read_flag(request, argc, argv, &at, error);
        else if (request->subcommand == SUBCOMMAND_MENU)
            understood = read_subcommand(request, word, error);
        else
            *LIST_PUSH(request->operands, request->operand_count) = spell_out(word, FILE_USE_READ);
        if (!understood)
            return STATUS_USAGE;
    }
    return STATUS_DONE;
}

void request_free(struct request *request)
{
    free(request->operands);
    free(request->pairs);
}

bool request_has_group(const struct request *request, enum flag_group group)
{
    for (int flag = 0; flag < FLAGS; flag++)
        if (request->given[flag] && flags[flag].group == group)
            return true;
    return false;
}
