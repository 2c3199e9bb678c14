#include "driftty/view/digits.h"

#include "driftty/base/scalar.h"
#include "driftty/view/ink.h"
#include "driftty/view/pixel.h"

/* clang-format off */
static const char *const glyphs[DIGITS_ROWS] = {
    " _     _  _     _  _  _  _  _ ",
    "| |  | _| _||_||_ |_   ||_||_|",
    "|_|  ||_  _|  | _||_|  ||_| _|",
};

static const char *const pixels[] = {
    "### # ####### ################",
    "# ###   #  ## ##  #    ## ## #",
    "# # # ###############  #######",
    "# # # #    #  #  ## #  ## #  #",
    "############  #######  #######",
};
/* clang-format on */

void digits_draw(const struct grid *grid, int x, int y, int digit, uint8_t color, bool blocks)
{
    const int rows = blocks ? COUNT_OF(pixels) : DIGITS_ROWS;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < DIGITS_COLUMNS; column++) {
            const char glyph = (blocks ? pixels : glyphs)[row][digit * DIGITS_COLUMNS + column];
            if (!blocks)
                grid_put(grid, x + column, y + row, (uint32_t)glyph, ink_over(color));
            else if (glyph != ' ')
                pixel_put(grid, x + column, 2 * y + 1 + row, color);
        }
    }
}
