#include "driftty/draw/font.h"

#include <string.h>

#include "driftty/draw/raster.h"

/* The first row names each character, over its left edge. */
/* clang-format off */
static const char *const bitmaps[1 + FONT_HEIGHT] = {
    "0   1   2   3   4   5   6   7   8   9   . : s   t   n    d   r   h   ",
    "###  #  ### ### # # ### ### ### ### ###      ## ### #  # ##  ##  # # ",
    "# # ##    #   # # # #   #     # # # # #   # #    #  ## # # # # # # # ",
    "# #  #  ### ### ### ### ###   # ### ###      #   #  # ## # # ##  ### ",
    "# #  #  #     #   #   # # #   # # #   #   #   #  #  #  # # # # # # # ",
    "### ### ### ###   # ### ###   # ### ### #   ##   #  #  # ##  # # # # ",
};
/* clang-format on */

int font_draw(const struct grid *grid, struct cell_index at, int scale,
              const uint8_t colors[FONT_HEIGHT], const char *text)
{
    struct raster raster = {0};
    raster_begin(&raster, grid->width, grid->height);
    for (; *text; text++) {
        const char *name = *text == ' ' ? NULL : strchr(bitmaps[0], *text);
        const size_t pitch = name ? 1 + strspn(name + 1, " ") : 0;
        for (size_t i = 0; i < pitch; i++, at.x += scale)
            for (int y = 0; y < FONT_HEIGHT; y++)
                if (bitmaps[1 + y][(size_t)(name - bitmaps[0]) + i] != ' ')
                    raster_pixels(&raster, (struct rect){at.x, at.y + y * scale, scale, scale},
                                  colors[y]);
    }
    raster_to_cells(&raster, grid, RASTER_HALVES);
    raster_free(&raster);
    return at.x;
}
