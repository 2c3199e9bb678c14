#include "driftty/screens/setting_row.h"

#include <stdio.h>

static enum row_kind kind_of(const struct setting *setting)
{
    switch (setting->type) {
    case SETTING_BOOL:
        return ROW_TOGGLE;
    case SETTING_INT:
    case SETTING_REAL:
        return ROW_SLIDER;
    case SETTING_CHOICE:
        return ROW_CHOICE;
    default:
        return ROW_TEXT;
    }
}

void setting_row_describe(const struct setting *setting, const struct settings *settings,
                          struct row *row)
{
    row_set(row, kind_of(setting), setting->label, "");
    snprintf(row->value, sizeof row->value, "%.200s%s%s", setting_format(setting, settings).text,
             setting->unit && setting->unit[0] != '%' ? " " : "",
             setting->unit ? setting->unit : "");
    if (row->kind == ROW_TOGGLE)
        row->fraction = setting_number(setting, settings);
    else if (row->kind == ROW_SLIDER)
        row->fraction =
            (setting_number(setting, settings) - setting->min) / (setting->max - setting->min);
}

bool setting_row_apply(const struct setting *setting, struct settings *settings,
                       const struct list *list, enum list_result result)
{
    const enum row_kind kind = kind_of(setting);
    const struct settings before = *settings;
    if (kind == ROW_TEXT)
        return false;
    if (result == LIST_SLIDER_SET)
        setting_set_number(setting, settings,
                           real_lerp(setting->min, setting->max, list->fraction));
    else if (result == LIST_LESS)
        setting_step(setting, settings, -1);
    else if (result == LIST_MORE || (result == LIST_CHOSEN && kind != ROW_SLIDER))
        setting_step(setting, settings, 1);
    return !setting_same(setting, &before, settings);
}
