#include "term/pairs.h"

#include "driftty/base/color.h"

#include <curses.h>
#include <limits.h>

int pairs_get(struct pairs *pairs, uint8_t fg, uint8_t bg)
{
    for (int pair = 1; !pairs->of[bg][fg] && pair < pairs->count; pair++) {
        if (pairs->slots[pair].taken)
            continue;
        init_pair((short)pair, fg, bg);
        pairs->slots[pair].fg = fg;
        pairs->slots[pair].bg = bg;
        pairs->slots[pair].taken = true;
        pairs->of[bg][fg] = (uint8_t)pair;
    }
    return pairs->of[bg][fg];
}

int pairs_nearest(const struct pairs *pairs, uint8_t fg, uint8_t bg)
{
    int best = 0, least = INT_MAX;
    for (int pair = 1; pair < pairs->count; pair++) {
        const uint8_t pair_fg = pairs->slots[pair].fg, pair_bg = pairs->slots[pair].bg;
        const int distance = color_distance(pair_fg, fg) + color_distance(pair_bg, bg) +
                             (pair_fg != fg) + (pair_bg != bg);
        const bool hides_text = pair_fg == pair_bg && fg != bg;
        if (pairs->slots[pair].taken && !hides_text && distance < least) {
            best = pair;
            least = distance;
        }
    }
    return best;
}

void pairs_sweep(struct pairs *pairs, const struct grid *grid)
{
    bool kept[PAIRS_MAX] = {false};
    for (int i = 0; i < grid->width * grid->height; i++)
        kept[pairs->of[grid->cells[i].pen.bg][grid->cells[i].pen.fg]] = true;
    for (int pair = 1; pair < PAIRS_MAX; pair++) {
        if (kept[pair] || !pairs->slots[pair].taken)
            continue;
        pairs->of[pairs->slots[pair].bg][pairs->slots[pair].fg] = 0;
        pairs->slots[pair].taken = false;
    }
}
