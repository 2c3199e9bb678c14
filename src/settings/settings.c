#include "driftty/settings/settings.h"

#include <string.h>

#include "driftty/base/number.h"

/* Stepped values are rounded to millionths, so that three steps of 0.05 make 0.15. */
#define STEP_PRECISION 1e6
/* The columns of a wrong value that its error repeats. */
enum { QUOTED_WIDTH = 40 };

bool settings_differ(const struct settings *a, const struct settings *b, unsigned flags)
{
    for (int i = 0; i < setting_count; i++)
        if (setting_table[i].flags & flags && !setting_same(&setting_table[i], a, b))
            return true;
    return false;
}

const struct setting *setting_find(const char *name)
{
    for (int i = 0; i < setting_count; i++)
        if (text_same(name, setting_table[i].name))
            return &setting_table[i];
    return NULL;
}

struct formatted_text setting_section(const struct setting *setting)
{
    return text_format("%.*s", (int)strcspn(setting->name, "."), setting->name);
}

const char *setting_key(const struct setting *setting)
{
    return setting->name + strcspn(setting->name, ".") + 1;
}

/* As strchr does, it leaves it to the caller whether this may be written to. */
static void *field(const struct setting *setting, const struct settings *settings)
{
    return (char *)settings + setting->offset;
}

double setting_number(const struct setting *setting, const struct settings *settings)
{
    const void *value = field(setting, settings);
    if (setting->type == SETTING_BOOL)
        return *(const bool *)value;
    return setting->type == SETTING_REAL ? *(const double *)value : *(const int *)value;
}

static void store_number(const struct setting *setting, struct settings *settings, double number)
{
    void *value = field(setting, settings);
    if (setting->type == SETTING_BOOL)
        *(bool *)value = number > 0;
    else if (setting->type == SETTING_REAL)
        *(double *)value = number;
    else
        *(int *)value = int_round(number);
}

void setting_set_number(const struct setting *setting, struct settings *settings, double value)
{
    const double stepped = round(value / setting->step) * setting->step;
    const double exact = round(stepped * STEP_PRECISION) / STEP_PRECISION;
    store_number(setting, settings, real_clamp(exact + 0.0, setting->min, setting->max));
}

void setting_step(const struct setting *setting, struct settings *settings, int direction)
{
    if (setting->step <= 0)
        return;
    const double value = setting_number(setting, settings);
    if (setting->choices) {
        store_number(setting, settings, int_wrap((int)value + direction, (int)setting->max + 1));
        return;
    }
    /* From between two steps, the next one that way. */
    const double steps = floor(direction * value / setting->step + 1 / STEP_PRECISION) + 1;
    setting_set_number(setting, settings, direction * steps * setting->step);
}

struct formatted_text setting_format(const struct setting *setting, const struct settings *settings)
{
    const void *value = field(setting, settings);
    if (setting->type == SETTING_BINDING)
        return text_format("%s", binding_format(value).text);
    if (setting->type == SETTING_TEXT || setting->type == SETTING_NAME)
        return text_format("%s", (const char *)value);
    const double number = setting_number(setting, settings);
    return text_format("%s",
                       setting->choices ? setting->choices[(int)number] : number_real(number).text);
}

bool setting_same(const struct setting *setting, const struct settings *a, const struct settings *b)
{
    return strcmp(setting_format(setting, a).text, setting_format(setting, b).text) == 0;
}

struct formatted_text setting_allowed(const struct setting *setting)
{
    if (setting->type == SETTING_BOOL)
        return text_format("on or off");
    if (setting->type == SETTING_TEXT)
        return text_format("printable text of at most %zu bytes", setting->size - 1);
    if (setting->type == SETTING_NAME)
        return text_format("up to %d characters", NAME_WIDTH);
    if (setting->type == SETTING_BINDING)
        return text_format("up to %d keys and buttons, or none", BINDING_CODES);
    if (setting->type != SETTING_CHOICE)
        return text_format("a %snumber from %g to %g", setting->type == SETTING_INT ? "whole " : "",
                           setting->min, setting->max);
    struct formatted_text list;
    text_list(list.text, sizeof list.text, setting->choices, (int)setting->max + 1);
    return list;
}

/* A fraction may also be written in per cent. */
static bool parse_number(const struct setting *setting, const char *text, double *number)
{
    const int length = (int)strspn(text, "0123456789+-.,eE");
    if (!number_parse_real(text_format("%.*s", length, text).text, number))
        return false;

    const char *unit = text + length + strspn(text + length, " ");
    if (setting->max <= 1 && strcmp(unit, "%") == 0)
        *number /= 100;
    else if (*unit && !(setting->unit && text_same(unit, setting->unit)))
        return false;
    return *number >= setting->min && *number <= setting->max &&
           (setting->type == SETTING_REAL || *number == floor(*number));
}

/* Where on and off are among the choices, yes and no will do too. */
static bool parse_scalar(const struct setting *setting, struct settings *settings, const char *text)
{
    bool on = false;
    const char *choice = number_parse_bool(text, &on) ? (on ? "on" : "off") : text;
    double number =
        setting->choices ? text_find(choice, setting->choices, (int)setting->max + 1) : 0;
    const bool valid = setting->choices ? number >= 0 : parse_number(setting, text, &number);
    if (valid)
        store_number(setting, settings, number);
    return valid;
}

static bool parse_text(const struct setting *setting, struct settings *settings, const char *text)
{
    if (strlen(text) >= setting->size)
        return false;
    for (const char *rest = text; *rest;)
        if (text_char_width(text_next(&rest)) < 0)
            return false;
    text_copy(field(setting, settings), setting->size, text);
    return true;
}

static bool parse_binding(const struct setting *setting, struct settings *settings,
                          const char *text, struct error *error)
{
    struct binding parsed;
    if (!binding_parse(&parsed, text, error))
        return false;
    *(struct binding *)field(setting, settings) = (struct binding){{CODE_NONE}};
    for (int i = 0; i < BINDING_CODES && parsed.codes[i] != CODE_NONE; i++)
        bindings_assign(&settings->input.bindings, setting->target, parsed.codes[i]);
    return true;
}

bool setting_parse(const struct setting *setting, struct settings *settings, const char *text,
                   struct error *error)
{
    if (setting->type == SETTING_BINDING)
        return parse_binding(setting, settings, text, error);
    if (setting->type == SETTING_NAME) {
        text_clean_name(field(setting, settings), setting->size, text, NAME_WIDTH);
        return true;
    }
    if ((setting->type == SETTING_TEXT ? parse_text : parse_scalar)(setting, settings, text))
        return true;
    char shown[QUOTED_WIDTH + 1];
    text_copy(shown, sizeof shown, text);
    return error_set(error, "\"%s%s\" is not %s", shown, strlen(text) > QUOTED_WIDTH ? "..." : "",
                     setting_allowed(setting).text);
}
