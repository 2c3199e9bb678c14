#include "driftty/settings/config.h"

#include <string.h>

#include "driftty/os/file.h"
#include "driftty/store/ini.h"

#define FILE_NAME "config.ini"
#define NEW_FILE_HEADING "; Settings for driftty. \"driftty config\" prints them all.\n"

/* The columns of an unknown name that its warning repeats. */
enum { UNKNOWN_WIDTH = 40 };

static const char *const sections[] = {"game", "display", "controls", "audio", "online", "arcade"};

/* One file as it is being read. */
struct reader {
    struct config *config;
    const char *path;
    int lines[SETTINGS_MAX]; /* where it has set each setting, or 0 */
};

#define WARN(reader, line, ...) \
    error_at(warnings_add(&(reader)->config->warnings), (reader)->path, line, __VA_ARGS__)

static bool is_section(const char *name)
{
    return text_find(name, sections, COUNT_OF(sections)) >= 0;
}

static bool in_section(const struct setting *setting, const char *section)
{
    return text_same(setting_section(setting).text, section);
}

/* With no key, it is the section that is unknown. */
static bool unknown_name_error(const char *section, const char *key, struct error *error)
{
    char known[ERROR_SIZE];
    text_list(known, sizeof known, sections, COUNT_OF(sections));
    if (!key)
        return error_set(error, "unknown section [%.*s]; use %s", UNKNOWN_WIDTH, section, known);
    const char *keys[SETTINGS_MAX];
    const struct setting *candidates[SETTINGS_MAX];
    int count = 0;
    for (int i = 0; i < setting_count; i++) {
        const struct setting *setting = &setting_table[i];
        if (text_same(setting_key(setting), key) || text_same(setting->name, key))
            return error_set(error, "%s belongs in [%s], as %s", key, setting_section(setting).text,
                             setting->name);
        candidates[count] = setting;
        keys[count] = setting_key(setting);
        count += in_section(setting, section);
    }
    if (count == 0)
        return error_set(error, "unknown key \"%.*s\"; every key is in a section: %s",
                         UNKNOWN_WIDTH, key, known);
    const int closest = text_closest(key, keys, count);
    if (closest >= 0)
        return error_set(error, "unknown key \"%.*s\" in [%s]; did you mean %s, which takes %s?",
                         UNKNOWN_WIDTH, key, section, keys[closest],
                         setting_allowed(candidates[closest]).text);
    text_list(known, sizeof known, keys, count);
    return error_set(error, "unknown key \"%.*s\" in [%s]; use %s", UNKNOWN_WIDTH, key, section,
                     known);
}

/* Taking a key from a default is what the player meant. Undoing another line of the file is not. */
static void warn_of_overridden_lines(const struct reader *reader, const struct setting *setting,
                                     int line, const struct settings *before)
{
    for (int i = 0; i < setting_count; i++) {
        const struct setting *other = &setting_table[i];
        if (!reader->lines[i] || setting_same(other, before, &reader->config->settings))
            continue;
        if (other == setting)
            WARN(reader, line, "%s is set twice; line %d is ignored", setting->name,
                 reader->lines[i]);
        else
            WARN(reader, line, "%s takes a key from %s on line %d; a key can do only one thing",
                 setting->name, other->name, reader->lines[i]);
    }
}

/* Suggesting a spelling is slow, so it is skipped for a warning that would not be kept. */
static void warn_of_name(const struct reader *reader, const struct ini_entry *entry)
{
    struct error *warning = warnings_add(&reader->config->warnings);
    if (!warning)
        return;
    unknown_name_error(entry->section, entry->kind == INI_PAIR ? entry->key : NULL, warning);
    error_at(warning, reader->path, entry->line, "%s", warning->text);
}

/* Text and keys are valid whatever a comment or a limit has taken from them. */
static void warn_of_missing_text(const struct reader *reader, const struct setting *setting,
                                 const struct ini_entry *entry)
{
    const bool binding = setting->type == SETTING_BINDING;
    if (binding && !entry->value[0])
        WARN(reader, entry->line,
             "%s now has no key; write none if you mean that, or remove the line for the "
             "default",
             setting->name);
    else if (setting->type == SETTING_NAME && text_width(entry->value) > NAME_WIDTH)
        WARN(reader, entry->line, "%s is cut to \"%s\"; the limit is %d columns", setting->name,
             setting_format(setting, &reader->config->settings).text, NAME_WIDTH);
    else if (binding || setting->type == SETTING_TEXT || setting->type == SETTING_NAME)
        ini_warn_of_comment(entry, reader->path, &reader->config->warnings);
}

static void read_pair(struct reader *reader, const struct ini_entry *entry)
{
    const struct setting *setting =
        setting_find(text_format("%s.%s", entry->section, entry->key).text);
    if (!setting) {
        warn_of_name(reader, entry);
        return;
    }
    struct settings *settings = &reader->config->settings;
    const struct settings before = *settings;
    struct error error;
    if (!setting_parse(setting, settings, entry->value, &error)) {
        const struct formatted_text kept = setting_format(setting, settings);
        WARN(reader, entry->line, "%s: %s; using %s", setting->name, error.text,
             kept.text[0] ? kept.text : "none");
        return;
    }
    warn_of_missing_text(reader, setting, entry);
    if (setting->type == SETTING_BINDING || reader->lines[setting - setting_table])
        warn_of_overridden_lines(reader, setting, entry->line, &before);
    reader->lines[setting - setting_table] = entry->line;
    reader->config->stored[setting - setting_table] = true;
}

/* An unknown section gets one warning, and its keys get none. */
static bool read_entry(void *context, const struct ini_entry *entry)
{
    struct reader *reader = context;
    const bool known = is_section(entry->section);
    if (entry->kind == INI_FAULT)
        WARN(reader, entry->line, "%s", entry->value);
    else if (entry->kind == INI_SECTION && !known)
        warn_of_name(reader, entry);
    else if (entry->kind == INI_PAIR && (known || !entry->section[0]))
        read_pair(reader, entry);
    return true;
}

static bool read_layer(struct config *config, const char *path, struct error *error)
{
    struct buffer bytes = {0};
    const bool readable = file_read(path, CONFIG_MAX_BYTES, &bytes, error);
    if (readable)
        ini_read(bytes.data, bytes.size, read_entry, &(struct reader){config, path, {0}});
    buffer_free(&bytes);
    return readable;
}

static void read_optional_layer(struct config *config, const char *path)
{
    struct error error;
    if (path[0] && file_exists(path) && !read_layer(config, path, &error))
        error_set(warnings_add(&config->warnings), "%s", error.text);
}

void config_add_file(struct config *config, const char *path)
{
    config->saving = true;
    config->path = paths_join(path, "");
    read_optional_layer(config, path);
}

void config_start(struct config *config)
{
    *config = (struct config){.settings = settings_default()};
}

bool config_load(struct config *config, const char *path, struct error *error)
{
    config_start(config);
    int folders = 0;
    while (paths_system_config(folders, FILE_NAME).text[0])
        folders++;
    while (folders-- > 0)
        read_optional_layer(config, paths_system_config(folders, FILE_NAME).text);

    if (path) {
        /* Changes cannot be saved to /dev/null or a pipe. */
        config->saving = !file_is_stream(path);
        text_copy(config->path.text, sizeof config->path.text, path);
        return read_layer(config, path, error);
    }
    config_add_file(config, paths_user(PATH_CONFIG, FILE_NAME).text);
    return true;
}

bool config_override(struct config *config, const char *name, const char *value,
                     struct error *error)
{
    const struct setting *setting = setting_find(name);
    if (!setting)
        return unknown_name_error("", name, error);
    if (!setting_parse(setting, &config->settings, value, error))
        return false;
    config->overridden[setting - setting_table] = true;
    return true;
}

bool config_override_pair(struct config *config, const char *pair, struct error *error)
{
    const char *sign = strchr(pair, '=');
    if (!sign)
        return error_set(error, "\"%.*s\" is not section.key=value, as in game.laps=5",
                         UNKNOWN_WIDTH, pair);
    char name[SETTING_TEXT_SIZE];
    text_clean(name, sizeof name, text_format("%.*s", (int)(sign - pair), pair).text,
               SETTING_TEXT_SIZE);
    const struct setting *setting = setting_find(name);
    char *dot = strchr(name, '.');
    if (!dot)
        return unknown_name_error("", name, error);
    *dot = '\0';
    if (!setting)
        return unknown_name_error(name, is_section(name) ? dot + 1 : NULL, error);
    struct error cause;
    return config_override(config, setting->name, sign + 1 + strspn(sign + 1, " "), &cause) ||
           error_set(error, "%s: %s", setting->name, cause.text);
}

bool config_overridden(const struct config *config, const char *name)
{
    const struct setting *setting = setting_find(name);
    return setting && config->overridden[setting - setting_table];
}

bool config_chosen(const struct config *config, const char *name)
{
    return config_overridden(config, name) || config->stored[setting_find(name) - setting_table];
}

bool config_has_picture(const struct config *config)
{
    return config_chosen(config, "display.view") || config_chosen(config, "display.style");
}

void config_keep(struct config *config, const char *name)
{
    config->unsaved[setting_find(name) - setting_table] = true;
}

/* The file is read again, since an editor or another game may have changed it. */
static bool save_keys(const struct config *config, struct error *error)
{
    const char *path = config->path.text;
    struct buffer file = {0};
    bool saved = true;
    if (file_exists(path))
        saved = file_read(path, CONFIG_MAX_BYTES, &file, error);
    else
        buffer_add_text(&file, NEW_FILE_HEADING);

    for (int i = 0; saved && i < setting_count; i++) {
        const struct setting *setting = &setting_table[i];
        if (config->unsaved[i])
            ini_set(&file, setting_section(setting).text, setting_key(setting),
                    setting_format(setting, &config->settings).text);
    }
    saved = saved && file_save_with_folders(path, file.data, file.size, error);
    buffer_free(&file);
    return saved;
}

bool config_change(struct config *config, const struct settings *wanted, struct error *error)
{
    bool any = false;
    for (int i = 0; i < setting_count; i++) {
        const bool changed = !setting_same(&setting_table[i], &config->settings, wanted);
        config->overridden[i] &= !changed;
        config->unsaved[i] |= changed;
        config->stored[i] |= config->unsaved[i];
        any |= config->unsaved[i];
    }
    config->settings = *wanted;
    if (!any || !config->saving)
        return true;

    struct file_lock lock;
    if (!file_lock(&lock, config->path.text, error))
        return false;
    const bool saved = save_keys(config, error);
    file_unlock(&lock);
    if (saved)
        memset(config->unsaved, 0, sizeof config->unsaved);
    return saved;
}

static void print_setting(const struct setting *setting, const struct settings *settings,
                          struct buffer *out)
{
    if (setting->type != SETTING_BINDING)
        buffer_printf(out, "; %s\n;   %s\n", setting->help, setting_allowed(setting).text);
    else if (setting->target.player == 0)
        buffer_printf(out, "; %s\n", setting->help);
    ini_add_pair(out, setting_key(setting), setting_format(setting, settings).text);
}

void config_print(const struct settings *settings, struct buffer *out)
{
    for (int section = 0; section < COUNT_OF(sections); section++) {
        buffer_printf(out, "%s[%s]\n", section > 0 ? "\n" : "", sections[section]);
        for (int i = 0; i < setting_count; i++)
            if (in_section(&setting_table[i], sections[section]))
                print_setting(&setting_table[i], settings, out);
    }
}
