/* Shows and edits a setting as a row of a list. */
#ifndef DRIFTTY_SCREENS_SETTING_ROW_H
#define DRIFTTY_SCREENS_SETTING_ROW_H

#include "driftty/settings/settings.h"
#include "driftty/widgets/list.h"

void setting_row_describe(const struct setting *setting, const struct settings *settings,
                          struct row *row);
/* Applies the list's result to a toggle, a number or a choice. False when nothing changed. */
bool setting_row_apply(const struct setting *setting, struct settings *settings,
                       const struct list *list, enum list_result result);

#endif
