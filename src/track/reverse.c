#include "driftty/track/reverse.h"

#include <string.h>

#include "driftty/base/text.h"
#include "driftty/track/tiles.h"

static void reverse_finish(struct track_source *source)
{
    for (int i = 0; i < source->tile_count; i++) {
        enum compass way;
        if (tile_is_finish(source->tiles[i].glyph, &way)) {
            const struct tile finish = {.in = (enum compass)((way + 2) % COMPASS_POINTS)};
            source->tiles[i].glyph = tile_glyph(finish, true);
        }
    }
}

/* The first node is the finish, and stays first. */
static void reverse_nodes(struct track_source *source)
{
    for (int low = 1, high = source->node_count - 1; low < high; low++, high--) {
        const struct source_node node = source->nodes[low];
        source->nodes[low] = source->nodes[high];
        source->nodes[high] = node;
    }
}

/* A long title is cut to make space, since replays hold it as a track file would. */
static void reverse_title(char title[SOURCE_NAME_SIZE])
{
    static const char suffix[] = REVERSE_TITLE_SUFFIX;
    const size_t added = sizeof suffix - 1;
    const size_t length = strlen(title);
    if (length > added && strcmp(title + length - added, suffix) == 0) {
        title[length - added] = '\0';
        return;
    }
    char cut[SOURCE_NAME_SIZE];
    text_clean(cut, sizeof cut - added, length ? title : "Untitled",
               SOURCE_TITLE_WIDTH - (int)added);
    memcpy(cut + strlen(cut), suffix, sizeof suffix);
    text_copy(title, SOURCE_NAME_SIZE, cut);
}

void reverse_source(struct track_source *source)
{
    if (source->kind == TRACK_ARENA)
        return;
    reverse_finish(source);
    reverse_nodes(source);
    reverse_title(source->title);
}
