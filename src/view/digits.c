#include "driftty/view/digits.h"

#include "driftty/base/scalar.h"
#include "driftty/view/pixel.h"

/* clang-format off */
static const char *const rows[] = {
    "###  #  ### ### # # ### ### ### ### ###",
    "# # ##    #   # # # #   #     # # # # #",
    "# #  #  ### ### ### ### ###   # ### ###",
    "# #  #  #     #   #   # # #   # # #   #",
    "### ### ### ###   # ### ###   # ### ###",
};
/* clang-format on */

void digits_draw(const struct grid *grid, int x, int y, int digit, uint8_t color)
{
    for (int row = 0; row < COUNT_OF(rows); row++)
        for (int column = 0; column < DIGITS_COLUMNS; column++)
            if (rows[row][digit * (DIGITS_COLUMNS + 1) + column] != ' ')
                pixel_put(grid, x + column, y + row, color);
}
