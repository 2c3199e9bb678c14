/* Any config file: its settings print as a file that reads back the same, and rewriting one key of
 * it changes that setting and no other. */
#include "driftty/base/rng.h"
#include "driftty/settings/config.h"
#include "driftty/store/ini.h"
#include "fuzz/fuzz.h"

static void load(struct config *config, const struct buffer *file)
{
    const struct path path = paths_user(PATH_DATA, "fuzz.ini");
    fuzz_write(path.text, buffer_text(file), file->size);
    FUZZ_REQUIRE(config_load(config, path.text, NULL));
    for (int i = 0; i < int_min(config->warnings.count, WARNINGS_KEPT); i++)
        fuzz_require_harmless(config->warnings.kept[i].text);
}

static void require_reads_as(const struct buffer *file, const struct settings *settings)
{
    static struct config again;
    load(&again, file);
    for (int i = 0; i < setting_count; i++)
        FUZZ_REQUIRE(setting_same(&setting_table[i], &again.settings, settings));
}

static void print_and_read(const struct settings *settings)
{
    struct buffer printed = {0};
    config_print(settings, &printed);
    fuzz_require_harmless(printed.data);
    require_reads_as(&printed, settings);
    buffer_free(&printed);
}

static void rewrite_and_read(struct buffer *file, struct settings settings, uint64_t seed)
{
    struct rng rng = rng_make(seed, 0);
    const struct setting *setting = &setting_table[rng_below(&rng, setting_count)];
    if (setting->type == SETTING_BINDING)
        return; /* giving up a key may hand it back to a line that lost it */
    setting_step(setting, &settings, rng_chance(&rng, 0.5) ? 1 : -1);
    ini_set(file, setting_section(setting).text, setting_key(setting),
            setting_format(setting, &settings).text);
    require_reads_as(file, &settings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct config config;
    struct buffer file = {0};
    fuzz_enter_home();
    buffer_add(&file, data, size);
    load(&config, &file);
    print_and_read(&config.settings);
    rewrite_and_read(&file, config.settings, fuzz_seed(data, size));
    buffer_free(&file);
    return 0;
}
