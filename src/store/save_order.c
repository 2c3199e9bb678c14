#include "store/save_order.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"

/* It has a name on each line, the latest first. */
#define FILE_NAME ".order"

/* Some 10,000 names. Those that no longer fit are older than all the rest. */
enum { KEPT_BYTES = 256 << 10, MAX_BYTES = 2 * KEPT_BYTES };

/* Returns the first name, or null. */
static char *read_names(const char *folder, struct buffer *text, char **rest)
{
    const bool read = file_read(paths_join(folder, FILE_NAME).text, MAX_BYTES, text, NULL);
    return read && text->size > 0 ? strtok_r(text->data, "\r\n", rest) : NULL;
}

void save_order_add(const char *folder, const char *name)
{
    struct buffer before = {0}, after = {0};
    buffer_printf(&after, "%s\n", name);
    char *rest = NULL;
    for (const char *line = read_names(folder, &before, &rest);
         line && after.size + strlen(line) < KEPT_BYTES; line = strtok_r(NULL, "\r\n", &rest))
        if (strcmp(line, name) != 0)
            buffer_printf(&after, "%s\n", line);
    file_save(paths_join(folder, FILE_NAME).text, after.data, after.size, NULL);
    buffer_free(&before);
    buffer_free(&after);
}

static int compare_name(const void *name, const void *listed)
{
    return strcmp(name, *(char *const *)listed);
}

int *save_order_read(const char *folder, const struct file_list *files)
{
    int *order = MEMORY_NEW(int, files->count);
    struct buffer text = {0};
    char *rest = NULL;
    int number = MAX_BYTES;
    for (const char *line = read_names(folder, &text, &rest); line && files->count > 0;
         line = strtok_r(NULL, "\r\n", &rest)) {
        char **found =
            bsearch(line, files->names, (size_t)files->count, sizeof *files->names, compare_name);
        if (found)
            order[found - files->names] = number--;
    }
    buffer_free(&text);
    return order;
}
