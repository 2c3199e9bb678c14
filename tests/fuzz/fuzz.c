#include "fuzz/fuzz.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/base/hash.h"
#include "driftty/base/rng.h"
#include "driftty/base/text.h"
#include "driftty/os/paths.h"
#include "store/container.h"

enum { CHECKSUM_BYTES = 8, OPEN_FOLDERS = 16, WIDEST = 130, TALLEST = 40 };

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, condition);
    abort();
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static struct path home;

static void remove_home(void)
{
    nftw(home.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void fuzz_enter_home(void)
{
    static const char *const variables[] = {"HOME", "XDG_CONFIG_DIRS", "XDG_CONFIG_HOME",
                                            "XDG_DATA_HOME", "XDG_STATE_HOME"};
    if (home.text[0])
        return;
    const char *temporary = getenv("TMPDIR");
    home = paths_join(temporary && temporary[0] == '/' ? temporary : "/tmp", "driftty-XXXXXX");
    FUZZ_REQUIRE(mkdtemp(home.text));
    atexit(remove_home);
    for (int i = 0; i < COUNT_OF(variables); i++)
        setenv(variables[i], home.text, 1);
}

/* Not file_save, which waits for the disk. */
void fuzz_write(const char *path, const void *bytes, size_t size)
{
    FUZZ_REQUIRE(paths_make_folder(paths_parent(path).text, NULL));
    remove(path);
    FILE *file = fopen(path, "wb");
    FUZZ_REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void fuzz_write_container(const char *path, const uint8_t *data, size_t size)
{
    struct buffer file = {0};
    buffer_add(&file, data, size < CHECKSUM_BYTES ? size : size - CHECKSUM_BYTES);
    if (size >= CHECKSUM_BYTES)
        container_end(&file);
    fuzz_write(path, buffer_text(&file), file.size);
    buffer_free(&file);
}

uint64_t fuzz_seed(const uint8_t *data, size_t size)
{
    uint64_t hash = HASH_START;
    hash_bytes(&hash, data, size);
    return hash;
}

bool fuzz_same(const struct buffer *a, const struct buffer *b)
{
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}

void fuzz_require_harmless(const char *text)
{
    for (uint32_t character; (character = text_next(&text)) != 0;)
        FUZZ_REQUIRE(character == '\n' || text_char_width(character) >= 0);
}

void fuzz_draw(struct view *view, struct view_scene scene, uint64_t seed)
{
    struct rng rng = rng_make(seed, 0);
    struct view_options options = VIEW_DEFAULTS;
    options.style = (enum view_style)rng_below(&rng, VIEW_STYLES);
    options.kind = (enum view_kind)rng_below(&rng, VIEW_KINDS);
    options.zoom = VIEW_MIN_ZOOM + rng_below(&rng, VIEW_MAX_ZOOM - VIEW_MIN_ZOOM + 1);
    const int width = 1 + rng_below(&rng, WIDEST);
    const int height = 1 + rng_below(&rng, TALLEST);
    struct grid grid = {0};
    grid_resize(&grid, width, height);
    scene.options = &options;
    scene.hud = true;
    view_draw(view, &grid, &scene);
    for (const struct cell *cell = grid.cells; cell < grid.cells + width * height; cell++)
        FUZZ_REQUIRE(cell->glyph == GLYPH_TAIL || text_char_width(cell->glyph) > 0);
    grid_free(&grid);
}
