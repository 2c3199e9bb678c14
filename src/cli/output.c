#include "cli/request.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/store/catalog.h"

void output_send(struct buffer *buffer)
{
    if (fwrite(buffer_text(buffer), 1, buffer->size, stdout) == buffer->size &&
        fflush(stdout) == 0) {
        buffer_clear(buffer);
        return;
    }
    if (errno == EPIPE)
        _Exit(STATUS_DONE);
    fprintf(stderr, "driftty: standard output: %s\n", strerror(errno));
    _Exit(STATUS_FAILED);
}

enum status output_finish(struct buffer *buffer)
{
    output_send(buffer);
    buffer_free(buffer);
    return STATUS_DONE;
}

enum status output_line(const struct error *line)
{
    struct buffer out = {0};
    buffer_printf(&out, "%s\n", line->text);
    return output_finish(&out);
}

void output_add_padded(struct buffer *out, const char *text, int cells)
{
    char clean[CATALOG_NAME_SIZE];
    text_clean(clean, sizeof clean, text, CATALOG_NAME_SIZE);
    buffer_printf(out, "%s%*s", clean, int_max(cells - text_width(clean), 0), "");
}

enum status output_error(const struct error *error)
{
    fprintf(stderr, "driftty: %s\n", error->text);
    return STATUS_FAILED;
}

enum status output_usage_error(const char *text)
{
    fprintf(stderr, "driftty: %s\n", text);
    return STATUS_USAGE;
}

void output_warnings(const struct warnings *warnings)
{
    for (int i = 0; i < warnings->count && i < WARNINGS_KEPT; i++)
        output_error(&warnings->kept[i]);
    if (warnings->count > WARNINGS_KEPT)
        fprintf(stderr, "driftty: and %d more warnings\n", warnings->count - WARNINGS_KEPT);
}

void output_warn_if_cut(const struct replay *replay, const char *path)
{
    struct error warning;
    if (!replay_is_cut(replay, &warning))
        return;
    error_at(&warning, path, 0, "%s", warning.text);
    output_error(&warning);
}
