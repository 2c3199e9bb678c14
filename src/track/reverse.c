#include "driftty/track/tiles.h"

#include <string.h>

#include "driftty/base/text.h"

static struct tile turned_round(struct tile tile)
{
    return (struct tile){tile.x, tile.y, (enum compass)((tile.out + 2) % COMPASS_POINTS),
                         (enum compass)((tile.in + 2) % COMPASS_POINTS)};
}

void reverse_tiles(struct tile *tiles, int count)
{
    tiles[0] = turned_round(tiles[0]);
    for (int low = 1, high = count - 1; low <= high; low++, high--) {
        const struct tile tile = tiles[low];
        tiles[low] = turned_round(tiles[high]);
        tiles[high] = turned_round(tile);
    }
}

static void reverse_finish(struct track_source *source)
{
    for (int i = 0; i < source->tile_count; i++) {
        struct tile finish = {0};
        if (tile_is_finish(source->tiles[i].glyph, &finish.out))
            source->tiles[i].glyph = tile_glyph(turned_round(finish), true);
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
