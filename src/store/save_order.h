/* The order in which a folder's files were saved, kept in a hidden file there. Dates cannot tell
 * it, since the clock may have been wrong. */
#ifndef DRIFTTY_STORE_SAVE_ORDER_H
#define DRIFTTY_STORE_SAVE_ORDER_H

#include "driftty/os/file.h"

/* Makes that file the latest. The caller holds the folder's lock. Failing costs only the order. */
void save_order_add(const char *folder, const char *name);
/* A number for each file, higher for a later save and 0 where it is unknown. The caller frees it.
 */
int *save_order_read(const char *folder, const struct file_list *files);

#endif
